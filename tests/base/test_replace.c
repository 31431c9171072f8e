// Replacing a file's contents.
#define _XOPEN_SOURCE 700 // NOLINT: the reserved name that asks for mkdtemp, symlink and setrlimit

#include "base/files.h"
#include "support/support.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char NAME[] = "Zo\xC3\xAB's.lua";
static const mode_t MODE = S_IRWXU | S_IRGRP;

static test_heap heap;
static wu_context *context;
static char folder[4096];

static int enter_new_folder(void **state) {
    (void)state;
    (void)snprintf(folder, sizeof folder, "%s/scratch-XXXXXX", SCRATCH_DIR);
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    FILE *file = fopen(NAME, "wb");
    assert_non_null(file);
    assert_true(fputs("old", file) >= 0);
    assert_int_equal(fclose(file), 0);
    context = test_context(&heap);
    return chmod(NAME, MODE);
}

// It fails if a draft was left behind.
static int remove_folder(void **state) {
    (void)state;
    wu_context_destroy(context);
    return remove(NAME) || chdir("..") || rmdir(folder);
}

static void assert_holds(const char *bytes, size_t size) {
    wu_file file = {0};
    assert_int_equal(wu_read_file(context, NAME, &file), WU_OK);
    assert_int_equal(file.size, size);
    assert_memory_equal(file.bytes, bytes, size + 1);
    wu_free(context, file.bytes);
}

static void the_bytes_change_and_the_permissions_stay(void **state) {
    (void)state;
    assert_int_equal(wu_replace_file(context, NAME, "a\0\r\n", 4), WU_OK);
    assert_holds("a\0\r\n", 4);
    struct stat info;
    assert_int_equal(stat(NAME, &info), 0);
    assert_int_equal(info.st_mode & ~(mode_t)S_IFMT, MODE);
    assert_int_equal(wu_replace_file(context, NAME, "", 0), WU_OK);
    assert_holds("", 0);
}

static void a_link_stays_a_link(void **state) {
    (void)state;
    assert_int_equal(symlink(NAME, "link"), 0);
    assert_int_equal(wu_replace_file(context, "link", "new", 3), WU_OK);
    assert_holds("new", 3);
    struct stat info;
    assert_int_equal(lstat("link", &info), 0);
    assert_true(S_ISLNK(info.st_mode));
    assert_int_equal(remove("link"), 0);
}

static void only_a_writable_file_is_replaced(void **state) {
    (void)state;
    assert_int_equal(wu_replace_file(context, "missing", "new", 3), WU_NOT_FOUND);
    assert_int_equal(wu_replace_file(context, ".", "new", 3), WU_INVALID);
    assert_true(wu_file_is_writable(NAME));
    assert_int_equal(chmod(NAME, S_IRUSR), 0);
    assert_false(wu_file_is_writable(NAME));
    assert_int_equal(wu_replace_file(context, NAME, "new", 3), WU_INVALID);
    assert_contains(wu_error(context), "read-only");
    assert_holds("old", 3);
}

static void a_file_is_created_only_where_there_is_none(void **state) {
    (void)state;
    assert_int_equal(wu_create_file(context, NAME, "new", 3), WU_INVALID);
    assert_holds("old", 3);
    assert_int_equal(wu_create_file(context, "missing/file", "new", 3), WU_NOT_FOUND);
    assert_int_equal(remove(NAME), 0);
    assert_int_equal(wu_create_file(context, NAME, "new", 3), WU_OK);
    assert_holds("new", 3);
}

// A limit on the size of files stands for a disk that fills up.
static void a_write_that_fails_halfway_leaves_the_old_file(void **state) {
    (void)state;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    wu_status status = wu_replace_file(context, NAME, "too long", 8);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(status, WU_INVALID);
    assert_contains(wu_error(context), NAME);
    assert_holds("old", 3);
}

#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(a_file_is_created_only_where_there_is_none),
        IN_NEW_FOLDER(the_bytes_change_and_the_permissions_stay),
        IN_NEW_FOLDER(a_link_stays_a_link),
        IN_NEW_FOLDER(only_a_writable_file_is_replaced),
        IN_NEW_FOLDER(a_write_that_fails_halfway_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
