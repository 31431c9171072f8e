#define _XOPEN_SOURCE 700 // NOLINT: the reserved name that asks for S_IFDIR

#include "cli/world.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

const cli_flag cli_root_flag = {"--root", "FOLDER",
                                "Search FOLDER first for modules and graphs; may be repeated"};
const cli_flag cli_seed_flag = {"--seed", "N", "Seed math.random with N (default 0)"};
const cli_flag cli_trace_flag = {"--trace", NULL,
                                 "Print each switch, event, action, timeline entry and sound"};

static void print_diagnostic(const wu_diagnostic *diagnostic) {
    const wu_origin *origin = &diagnostic->origin;
    (void)fputs(origin->file ? origin->file : "windup", stderr);
    if (origin->file && origin->line > 0) {
        (void)fprintf(stderr, ":%" PRIu32, origin->line);
    }
    (void)fprintf(stderr, ": %s: %s [%s]", diagnostic->severity == WU_ERROR ? "error" : "warning",
                  diagnostic->message, diagnostic->code);
    if (diagnostic->count > 1) {
        (void)fprintf(stderr, " (%" PRIu32 " times)", diagnostic->count);
    }
    (void)fputc('\n', stderr);
    if (diagnostic->traceback && diagnostic->traceback[0]) {
        (void)fprintf(stderr, "%s\n", diagnostic->traceback);
    }
}

static cli_exit report(const wu_context *context, wu_status status) {
    (void)fflush(stdout); // so that a shared log keeps the order in which things happened
    size_t count = 0;
    const wu_diagnostic *diagnostics = wu_diagnostics(context, &count);
    bool any_error = false;
    for (size_t i = 0; i < count; i++) {
        print_diagnostic(&diagnostics[i]);
        any_error = any_error || diagnostics[i].severity == WU_ERROR;
    }
    if (any_error) {
        return CLI_FAILED; // a script's failure is among them, so wu_error() would repeat it
    }
    return status == WU_OK ? CLI_OK : cli_fail(wu_error(context));
}

static bool read_seed(const char *text, uint64_t *seed) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

static bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && (info.st_mode & S_IFMT) == S_IFDIR;
}

static cli_exit read_settings(const cli_call *call, wu_world_desc *desc) {
    for (size_t i = 0; i < call->setting_count; i++) {
        const cli_setting *setting = &call->settings[i];
        if (setting->flag == &cli_seed_flag && !read_seed(setting->value, &desc->seed)) {
            return cli_wrong_call(call->command, "--seed needs a whole number from 0, not '%s'",
                                  setting->value);
        }
        if (setting->flag == &cli_root_flag && !is_folder(setting->value)) {
            return cli_wrong_call(call->command, "--root needs a folder, and '%s' is not one",
                                  setting->value);
        }
    }
    return CLI_OK;
}

static wu_status set_up(const cli_call *call, wu_world *world) {
    wu_status status = cli_find(call, &cli_trace_flag) ? wu_world_trace(world) : WU_OK;
    for (size_t i = 0; i < call->setting_count && status == WU_OK; i++) {
        if (call->settings[i].flag == &cli_root_flag) {
            status = wu_world_add_root(world, call->settings[i].value);
        }
    }
    return status;
}

cli_exit cli_in_world(const cli_call *call, cli_job *job) {
    wu_world_desc desc = {0};
    if (read_settings(call, &desc) != CLI_OK) {
        return CLI_WRONG_CALL;
    }
    wu_world *world = wu_world_create(&desc);
    if (!world) {
        return cli_fail("out of memory");
    }
    wu_status status = set_up(call, world);
    if (status == WU_OK) {
        status = job(call, world);
    }
    cli_exit result = report(wu_world_context(world), status);
    wu_world_destroy(world);
    return result;
}
