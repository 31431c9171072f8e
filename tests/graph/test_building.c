// Building a controller, finding things in it, and the faults that refuse it.
#include "graph/building.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A graph under way, with a parameter of each type and the state "idle".
static test_heap heap;
static wu_context *context;
static wu_builder *builder;
static wu_node root, idle;

static void begin(void) {
    wu_clear_diagnostics(context);
    builder = wu_builder_create(context, &(wu_controller_desc){.name = "hero"});
    ADD_PARAMETER(builder, .name = "speed", .type = WU_FLOAT);
    ADD_PARAMETER(builder, .name = "combo", .type = WU_INT);
    ADD_PARAMETER(builder, .name = "armed", .type = WU_BOOL);
    ADD_PARAMETER(builder, .name = "jump", .type = WU_TRIGGER);
    root = ADD_LAYER(builder, .name = "base");
    idle = ADD_STATE(builder, root, .name = "idle");
}

static int set_up(void **state) {
    (void)state;
    heap = (test_heap){0};
    context = test_context(&heap);
    begin();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    wu_builder_discard(builder);
    wu_context_destroy(context);
    return heap.live_blocks != 0;
}

static wu_controller *finish(void) {
    wu_controller *controller = wu_builder_finish(builder);
    builder = NULL;
    return controller;
}

// Both begin the next graph.
static void assert_refused(const char *code, const char *text) {
    assert_null(finish());
    assert_reported(context, code, text);
    begin();
}

static void assert_accepted(void) {
    wu_controller *controller = finish();
    assert_nothing_reported(context);
    assert_non_null(controller);
    wu_controller_release(controller);
    begin();
}

static void things_are_found_by_path_or_unique_name(void **state) {
    (void)state;
    wu_node combat = ADD_GROUP(builder, root, .name = "combat");
    wu_node jab = ADD_STATE(builder, combat, .name = "jab");
    wu_node rest = ADD_STATE(builder, combat, .name = "rest");
    ADD_STATE(builder, ADD_GROUP(builder, root, .name = "swim"), .name = "rest");
    wu_node wave = ADD_STATE(builder, ADD_LAYER(builder, .name = "arms"), .name = "jab");
    wu_controller *controller = finish();

    assert_int_equal(wu_find_node(controller, 0, "jab"), jab);
    assert_int_equal(wu_find_node(controller, 0, "combat/rest"), rest);
    assert_int_equal(wu_find_node(controller, wu_find_layer(controller, "arms"), "jab"), wave);
    assert_int_equal(wu_find_parameter(controller, "armed"), 2);
    assert_string_equal(wu_node_path(controller, jab), "combat/jab");

    assert_int_equal(wu_find_node(controller, 0, "rest"), WU_NONE);
    assert_contains(wu_error(context), "combat/rest, swim/rest");
    assert_int_equal(wu_find_node(controller, 0, "combat/jap"), WU_NONE);
    assert_contains(wu_error(context), "'combat/jab'");
    assert_int_equal(wu_find_parameter(controller, "sped"), WU_NONE);
    assert_contains(wu_error(context), "'speed'");
    assert_int_equal(wu_find_layer(controller, "arm"), WU_NONE);
    assert_contains(wu_error(context), "'arms'");

    assert_int_equal(wu_find_node(controller, 2, "jab"), WU_NONE);
    assert_null(wu_node_path(controller, wave + 1));
    assert_int_equal(wu_node_id(controller, WU_NONE), 0);
    assert_int_equal(wu_link_id(controller, 0), 0);
    wu_controller_release(controller);
}

static void ids_outlast_edits(void **state) {
    (void)state;
    wu_node run = ADD_STATE(builder, root, .name = "run");
    uint32_t link = ADD_LINK(builder, idle, .to = "run", .when = WU_STRINGS("armed"));
    uint32_t twin = ADD_LINK(builder, idle, .to = "run", .when = WU_STRINGS("jump"));
    uint32_t named = ADD_LINK(builder, idle, .name = "go", .to = "run", .when = WU_STRINGS("jump"));
    wu_controller *before = finish();

    begin();
    wu_node walk = ADD_STATE(builder, root, .name = "walk");
    wu_node moved_run = ADD_STATE(builder, root, .name = "run");
    ADD_LINK(builder, idle, .to = "walk", .when = WU_STRINGS("armed"));
    uint32_t moved_link = ADD_LINK(builder, idle, .to = "run", .when = WU_STRINGS("armed"));
    uint32_t edited =
        ADD_LINK(builder, idle, .name = "go", .to = "walk", .when = WU_STRINGS("speed > 1"));
    wu_controller *after = finish();

    assert_int_equal(wu_node_id(before, run), wu_node_id(after, moved_run));
    assert_int_not_equal(wu_node_id(before, run), wu_node_id(after, walk));
    assert_int_equal(wu_link_id(before, link), wu_link_id(after, moved_link));
    assert_int_equal(wu_link_id(before, named), wu_link_id(after, edited));
    assert_int_not_equal(wu_link_id(before, link), wu_link_id(before, twin));
    assert_in_range(wu_node_id(before, run), 1, UINT64_C(1) << 53);
    wu_controller_release(before);
    wu_controller_release(after);
}

static void all_faults_are_reported_together_with_their_origins(void **state) {
    (void)state;
    ADD_STATE(builder, root, .name = "idle", .origin = {"hero.lua", 10});
    wu_node combat = ADD_GROUP(builder, root, .name = "combat", .default_child = "jap",
                               .origin = {"hero.lua", 20});
    wu_node jab = ADD_STATE(builder, combat, .name = "jab");
    ADD_LINK(builder, jab, .to = "idel", .when = WU_STRINGS("jump"), .origin = {"hero.lua", 30});
    assert_null(finish());

    size_t count = 0;
    const wu_diagnostic *faults = wu_diagnostics(context, &count);
    assert_int_equal(count, 3);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(faults[i].severity, WU_ERROR);
        assert_string_equal(faults[i].origin.file, "hero.lua");
        assert_int_equal(faults[i].origin.line, 10 * (i + 1));
    }
    assert_reported(context, "duplicate", "'idle'");
    assert_reported(context, "missing-default", "'jab'");
    assert_reported(context, "unknown-state", "'combat/jab'");
    assert_reported(context, "unknown-state", "'idle'");
}

static void conditions_are_checked(void **state) {
    (void)state;
    static const char *const BAD[][2] = {
        {"", "must start with"},
        {"sped > 1", "'speed'"},
        {"speed", "compare it with a number"},
        {"speed == 1", "compare it with >"},
        {"speed > fast", "one number"},
        {"speed > nan", "one number"},
        {"speed > 1 and armed", "one number"},
        {"combo != 1", "~="},
        {"combo > 1.5", "whole number"},
        {"armed == 1", "name alone"},
        {"jump > 0", "name alone"},
        {"not speed > 1", "cannot have 'not'"},
        {"#busy == 1", "#tag"},
    };
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        ADD_LINK(builder, idle, .to = "idle", .when = WU_STRINGS(BAD[i][0]));
        assert_refused("bad-condition", BAD[i][1]);
    }
    ADD_LINK(builder, idle, .to = "idle",
             .when = WU_STRINGS(" speed>=-1e-3 ", "combo ~= -2", "not\tarmed", "not #busy"));
    assert_accepted();
}

static void numbers_are_checked(void **state) {
    (void)state;
    ADD_LINK(builder, idle, .when = WU_STRINGS("jump"), .duration = NAN);
    assert_refused("bad-value", "duration must be a finite number");
    ADD_LINK(builder, idle, .when = WU_STRINGS("jump"), .duration = -1);
    assert_refused("bad-value", "duration cannot be negative");
    ADD_LINK(builder, idle, .exit_time = WU_SOME(INFINITY));
    assert_refused("bad-value", "exit_time");
    ADD_LINK(builder, idle, .when = WU_STRINGS("jump"), .offset = 1.5);
    assert_refused("bad-value", "offset");
    ADD_STATE(builder, root, .name = "run", .speed = WU_SOME(WU_MAX_SPEED + 1));
    assert_refused("bad-value", "speed");
    ADD_STATE(builder, root, .name = "run", .timeline = (double[]){2, 1}, .timeline_count = 2);
    assert_refused("bad-value", "timeline");
    ADD_PARAMETER(builder, .name = "lives", .type = WU_INT, .initial = 0.5);
    assert_refused("bad-value", "not whole");
    ADD_PARAMETER(builder, .name = "hit", .type = WU_TRIGGER, .lifetime = WU_SOME(-1));
    assert_refused("bad-value", "lifetime");
}

static void names_are_checked(void **state) {
    (void)state;
    ADD_STATE(builder, root, .name = NULL);
    assert_refused("bad-name", "no name");
    ADD_STATE(builder, root, .name = "a/b");
    assert_refused("bad-name", "'/'");
    ADD_GROUP(builder, root, .name = "\xff");
    assert_refused("bad-name", "UTF-8");
    ADD_PARAMETER(builder, .name = "top speed");
    assert_refused("bad-name", "no condition could name it");
    ADD_PARAMETER(builder, .name = "speed");
    assert_refused("duplicate", "parameter 'speed'");
    ADD_LAYER(builder, .name = "base");
    assert_refused("duplicate", "layer 'base'");

    char name[WU_MAX_NAME_LENGTH + 2] = {0};
    memset(name, 'x', WU_MAX_NAME_LENGTH + 1);
    ADD_STATE(builder, root, .name = name);
    assert_refused("limit", "255 bytes");
    ADD_STATE(builder, root, .name = name + 1);
    assert_accepted();
}

static void structure_is_checked(void **state) {
    (void)state;
    ADD_STATE(builder, idle, .name = "inner");
    assert_refused("bad-value", "not a group");
    ADD_LINK(builder, idle, .queue = WU_QUEUE_ANY, .when = WU_STRINGS("jump"));
    assert_refused("bad-value", "cannot own");
    ADD_LINK(builder, root, .queue = WU_QUEUE_ENTRY, .to = "idle", .duration = 1);
    assert_refused("bad-value", "'duration'");

    wu_node trap = ADD_GROUP(builder, root, .name = "trap");
    ADD_LINK(builder, trap, .queue = WU_QUEUE_ENTRY, .when = WU_STRINGS("armed"));
    ADD_LINK(builder, trap, .to = "trap");
    assert_refused("exit-cycle", "Exit of 'trap'");
}

static void doubtful_links_only_warn(void **state) {
    (void)state;
    ADD_LINK(builder, idle, .to = "idle");
    ADD_LINK(builder, idle, .to = "idle", .when = WU_STRINGS("#bussy"));
    wu_controller *controller = finish();
    assert_non_null(controller);
    assert_reported(context, "ignored-link", "'idle'");
    assert_reported(context, "bad-condition", "'busy'");
    wu_controller_release(controller);
}

static void add_up_to(uint32_t limit, uint32_t count) {
    wu_node parent = root;
    for (uint32_t i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%u", i);
        if (limit == WU_MAX_GROUP_DEPTH) {
            parent = ADD_GROUP(builder, parent, .name = name);
        } else if (limit == WU_MAX_NODES) {
            ADD_STATE(builder, root, .name = name);
        } else {
            ADD_PARAMETER(builder, .name = name);
        }
    }
}

static void limits_can_be_reached_but_not_passed(void **state) {
    (void)state;
    static const struct {
        uint32_t limit, taken;
        const char *text;
    } LIMITS[] = {
        {WU_MAX_GROUP_DEPTH, 0, "64 nested groups"},
        {WU_MAX_NODES, 1, "16384 states"},
        {WU_MAX_PARAMETERS, 4, "4096 parameters"},
    };
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        add_up_to(LIMITS[i].limit, LIMITS[i].limit - LIMITS[i].taken);
        assert_accepted();
        add_up_to(LIMITS[i].limit, LIMITS[i].limit - LIMITS[i].taken + 1);
        assert_refused("limit", LIMITS[i].text);
    }
}

static void a_missing_builder_or_node_may_be_passed_on(void **state) {
    (void)state;
    assert_int_equal(ADD_PARAMETER(NULL, .name = "speed"), WU_NONE);
    assert_int_equal(ADD_LAYER(NULL, .name = "base"), WU_NONE);
    assert_int_equal(ADD_STATE(NULL, 0, .name = "idle"), WU_NONE);
    assert_null(wu_builder_finish(NULL));
    assert_int_equal(ADD_GROUP(builder, WU_NONE, .name = "lost"), WU_NONE);
    assert_int_equal(ADD_LINK(builder, WU_NONE, .to = "idle"), WU_NONE);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(things_are_found_by_path_or_unique_name),
        TEST(ids_outlast_edits),
        TEST(all_faults_are_reported_together_with_their_origins),
        TEST(conditions_are_checked),
        TEST(numbers_are_checked),
        TEST(names_are_checked),
        TEST(structure_is_checked),
        TEST(doubtful_links_only_warn),
        TEST(limits_can_be_reached_but_not_passed),
        TEST(a_missing_builder_or_node_may_be_passed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
