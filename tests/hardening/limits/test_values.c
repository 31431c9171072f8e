// The limits on what passes between a host and its scripts.
#include <windup/windup.h>

#include "support/support.h"

#include <stdlib.h>

enum {
    MOST_ARGUMENTS = 250,
};

static int open_world(void **state) {
    *state = wu_world_create(NULL);
    return *state == NULL;
}

static int close_world(void **state) {
    return wu_world_destroy(*state) != WU_OK;
}

// Lua's `assert` gives its first argument back.
static wu_value echo(wu_world *world, const wu_value *arguments, size_t count) {
    wu_value result;
    assert_int_equal(wu_world_call(world, "assert", arguments, count, &result), WU_OK);
    return result;
}

static void assert_refused(wu_world *world, const wu_value *arguments, size_t count,
                           const char *words) {
    assert_int_equal(wu_world_call(world, "assert", arguments, count, NULL), WU_INVALID);
    assert_contains(wu_error(wu_world_context(world)), words);
}

static void arguments_of_a_call(void **state) {
    wu_value arguments[MOST_ARGUMENTS + 1] = {wu_number_value(7)};
    assert_near(echo(*state, arguments, MOST_ARGUMENTS).number, 7, 0);
    assert_refused(*state, arguments, MOST_ARGUMENTS + 1, "250 arguments");
}

static void depth_of_a_value(void **state) {
    wu_field levels[WU_MAX_VALUE_DEPTH + 2] = {{.value = wu_number_value(7)}};
    for (size_t depth = 1; depth <= WU_MAX_VALUE_DEPTH + 1; depth++) {
        levels[depth].value = wu_table_value(&levels[depth - 1], 1);
    }
    wu_value back = echo(*state, &levels[WU_MAX_VALUE_DEPTH].value, 1);
    while (back.kind == WU_TABLE) {
        back = back.fields[0].value;
    }
    assert_near(back.number, 7, 0);
    assert_refused(*state, &levels[WU_MAX_VALUE_DEPTH + 1].value, 1, "16 tables deep");
}

static void fields_of_a_value(void **state) {
    wu_field *fields = calloc(WU_MAX_VALUE_FIELDS + 1, sizeof *fields);
    for (size_t i = 0; i <= WU_MAX_VALUE_FIELDS; i++) {
        fields[i].value = wu_boolean_value(true);
    }
    wu_value table = wu_table_value(fields, WU_MAX_VALUE_FIELDS);
    assert_int_equal(echo(*state, &table, 1).field_count, WU_MAX_VALUE_FIELDS);
    table.field_count++;
    assert_refused(*state, &table, 1, "65536 fields");
    free(fields);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_of_a_call),
        cmocka_unit_test(depth_of_a_value),
        cmocka_unit_test(fields_of_a_value),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
