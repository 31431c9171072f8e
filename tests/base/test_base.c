#include "support/support.h"

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/names.h"
#include "base/text.h"

#include <stdio.h>

static bool number_many_names(wu_context *context) {
    wu_names names = {.arena.context = context};
    char name[32];
    bool added = true;
    for (uint32_t i = 0; added && i < 600; i++) {
        (void)snprintf(name, sizeof name, "name %u", i);
        added = wu_names_add(&names, name) == i;
    }
    if (added) {
        assert_int_equal(wu_names_add(&names, "name 77"), 77);
        assert_int_equal(wu_names_find(&names, "name 599"), 599);
        assert_int_equal(wu_names_find(&names, "name 600"), WU_NONE);
    }
    wu_names_free(&names);
    return added;
}

static void names_are_numbered_in_order_and_survive_failed_allocations(void **state) {
    (void)state;
    fail_each_allocation(number_many_names);
}

static const char *nearest_to(const char *wanted) {
    static const char *const NAMES[] = {"idle", "attack", "attack_pre", "tags", "a"};
    wu_nearest nearest = {.wanted = wanted};
    for (size_t i = 0; i < WU_COUNT_OF(NAMES); i++) {
        wu_nearest_consider(&nearest, NAMES[i]);
    }
    return nearest.best;
}

static void only_a_close_name_is_suggested(void **state) {
    (void)state;
    assert_string_equal(nearest_to("idel"), "idle");
    assert_string_equal(nearest_to("ATTACK"), "attack");
    assert_string_equal(nearest_to("atack_pre"), "attack_pre");
    assert_string_equal(nearest_to("tabs"), "tags");
    assert_null(nearest_to("sleep"));
    assert_null(nearest_to("b"));
}

static void malformed_utf8_is_recognised(void **state) {
    (void)state;
    assert_true(wu_is_utf8("a\xC3\xA9\xE6\x94\xBB\xF0\x9F\x90\x96"));
    assert_false(wu_is_utf8("\xC3"));
    assert_false(wu_is_utf8("\xC0\xAF"));
    assert_false(wu_is_utf8("\xED\xA0\x80"));
    assert_false(wu_is_utf8("\xFF"));
}

static void repeats_are_counted_and_the_list_is_bounded(void **state) {
    (void)state;
    test_heap heap = {0};
    wu_context *context = test_context(&heap);
    for (uint32_t i = 0; i < 2 * (WU_MAX_DIAGNOSTICS + 5); i++) {
        wu_report(context, WU_ERROR, WU_CODE_BAD_VALUE, (wu_origin){"a.lua", i / 2}, "wrong");
    }
    size_t count = 0;
    const wu_diagnostic *list = wu_diagnostics(context, &count);
    assert_int_equal(count, WU_MAX_DIAGNOSTICS + 1);
    assert_int_equal(list[3].count, 2);
    assert_string_equal(list[WU_MAX_DIAGNOSTICS].code, "limit");
    assert_int_equal(list[WU_MAX_DIAGNOSTICS].count, 10);
    wu_context_destroy(context);
    assert_int_equal(heap.live_blocks, 0);
}

static void an_unreadable_file_is_named(void **state) {
    (void)state;
    wu_context *context = wu_context_create(NULL);
    wu_file file = {0};
    assert_int_equal(wu_read_file(context, "absent.lua", &file), WU_NOT_FOUND);
    assert_contains(wu_error(context), "cannot read 'absent.lua'");
    assert_int_equal(wu_read_file(context, ".", &file), WU_INVALID);
    assert_contains(wu_error(context), "not a file");
    wu_context_destroy(context);
}

static void there_is_no_error_before_a_failure(void **state) {
    (void)state;
    wu_context *context = wu_context_create(NULL);
    assert_string_equal(wu_error(context), "");
    assert_null(wu_alloc(context, SIZE_MAX, 2));
    assert_string_equal(wu_error(context), "out of memory");
    wu_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_numbered_in_order_and_survive_failed_allocations),
        cmocka_unit_test(only_a_close_name_is_suggested),
        cmocka_unit_test(malformed_utf8_is_recognised),
        cmocka_unit_test(repeats_are_counted_and_the_list_is_bounded),
        cmocka_unit_test(an_unreadable_file_is_named),
        cmocka_unit_test(there_is_no_error_before_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
