#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name that asks for stat's nanoseconds

#include "base/platform.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#endif

static wu_status cannot_read(wu_context *context, const char *path) {
    wu_status status = errno == ENOENT || errno == ENOTDIR ? WU_NOT_FOUND : WU_INVALID;
    return wu_fail(context, status, "cannot read '%s': %s", path, strerror(errno));
}

static wu_status read_stream(wu_context *context, FILE *stream, size_t size, wu_file *file) {
    char *bytes = wu_resize(context, NULL, size + 1);
    if (!bytes) {
        return WU_OUT_OF_MEMORY;
    }
    size = fread(bytes, 1, size, stream);
    if (ferror(stream)) {
        wu_free(context, bytes);
        return WU_INVALID;
    }
    bytes[size] = '\0';
    *file = (wu_file){.bytes = bytes, .size = size};
    return WU_OK;
}

wu_status wu_read_file(wu_context *context, const char *path, wu_file *file) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return cannot_read(context, path);
    }
    // A pipe or a device could block, or never end.
    if (!S_ISREG(info.st_mode)) {
        return wu_fail(context, WU_INVALID, "cannot read '%s': it is not a file", path);
    }
    if ((uint64_t)info.st_size > WU_MAX_FILE_BYTES) {
        return wu_fail(context, WU_INVALID, "cannot read '%s': it is larger than %zu MiB", path,
                       WU_MAX_FILE_BYTES >> 20);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return cannot_read(context, path);
    }
    wu_status status = read_stream(context, stream, (size_t)info.st_size, file);
    if (status == WU_INVALID) {
        cannot_read(context, path);
    }
    (void)fclose(stream);
    return status;
}

static int64_t modified_nanoseconds(const struct stat *info) {
#if defined(__linux__)
    return info->st_mtim.tv_nsec;
#else
    (void)info;
    return 0;
#endif
}

uint64_t wu_file_stamp(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return 0;
    }
    int64_t facts[] = {info.st_size, info.st_mtime, modified_nanoseconds(&info),
                       (int64_t)info.st_ino};
    return wu_hash(WU_HASH_SEED, facts, sizeof facts) | 1;
}

bool wu_file_is_fresh(const char *path) {
    static const double COARSEST_SECONDS = 2; // FAT's
    struct stat info;
    if (stat(path, &info) != 0) {
        return false;
    }
    double age = difftime(time(NULL), info.st_mtime);
    return age >= -COARSEST_SECONDS && age <= COARSEST_SECONDS;
}
