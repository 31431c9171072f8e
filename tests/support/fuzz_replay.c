// Gives a fuzzer each file on the command line, with no need of libFuzzer.
#include "base/files.h"
#include "support/fuzz.h"

int main(int argc, char **argv) {
    wu_context *context = wu_context_create(NULL);
    const char *problem = argc > 1 ? NULL : "there are no inputs";
    for (int i = 1; i < argc && !problem; i++) {
        wu_file file = {0};
        if (wu_read_file(context, argv[i], &file) == WU_OK) {
            (void)fprintf(stderr, "%s\n", argv[i]);
            LLVMFuzzerTestOneInput((const uint8_t *)file.bytes, file.size);
            wu_free(context, file.bytes);
        } else {
            problem = wu_error(context);
        }
    }
    if (problem) {
        (void)fprintf(stderr, "%s\n", problem);
    }
    wu_context_destroy(context);
    return problem ? 1 : 0;
}
