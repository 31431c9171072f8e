// Parameters, conditions, routes, the order of notices, and explanations.
#include "fixtures.h"

#include <math.h>

static void parameters_are_typed(void **state) {
    scene *s = *state;
    uint32_t lives = ADD_PARAMETER(s->builder, .name = "lives", .type = WU_INT, .initial = 3);
    start(s);
    assert_near(value_of(s, lives), 3, 0);
    assert_ok(wu_set_float(s->animator, SPEED, 1.5));
    assert_ok(wu_set_int(s->animator, COMBO, INT32_MIN));
    assert_ok(wu_set_trigger(s->animator, BRIEF, true));

    assert_int_equal(wu_set_int(s->animator, SPEED, 1), WU_INVALID);
    assert_contains(wu_error(s->context), "'speed' is of type float");
    assert_int_equal(wu_set_bool(s->animator, BRIEF, false), WU_INVALID);
    assert_int_equal(wu_set_float(s->animator, SPEED, NAN), WU_INVALID);
    assert_near(value_of(s, SPEED), 1.5, 0);
    assert_near(value_of(s, COMBO), INT32_MIN, 0);
    assert_near(value_of(s, BRIEF), 1, 0);
}

static bool holds_at(const char *condition, int32_t combo) {
    scene s;
    open_scene(&s);
    wu_node idle = ADD_STATE(s.builder, s.root, .name = "idle");
    wu_node run = ADD_STATE(s.builder, s.root, .name = "run");
    ADD_LINK(s.builder, idle, .to = "run", .when = WU_STRINGS("not armed", condition));
    start(&s);
    assert_ok(wu_set_int(s.animator, COMBO, combo));
    step(&s, 1);
    bool held = current_of(&s, 0) == run;
    close_scene(&s);
    return held;
}

static void conditions_compare(void **state) {
    (void)state;
    static const struct {
        const char *condition;
        bool at[3];
    } CASES[] = {
        {"combo > 1", {false, false, true}},  {"combo >= 1", {false, true, true}},
        {"combo < 1", {true, false, false}},  {"combo <= 1", {true, true, false}},
        {"combo == 1", {false, true, false}}, {"combo ~= 1", {true, false, true}},
        {"armed", {false, false, false}},     {"not #busy", {true, true, true}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (int32_t combo = 0; combo < 3; combo++) {
            assert_int_equal(holds_at(CASES[i].condition, combo), CASES[i].at[combo]);
        }
    }
}

static void a_trigger_lasts_until_it_is_used_or_too_old(void **state) {
    scene *s = *state;
    wu_node roots[] = {s->root, ADD_LAYER(s->builder, .name = "arms")};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        wu_node idle = ADD_STATE(s->builder, roots[i], .name = "idle");
        ADD_STATE(s->builder, roots[i], .name = i ? "flap" : "leap");
        ADD_LINK(s->builder, idle, .to = i ? "flap" : "leap", .when = WU_STRINGS("jump", "armed"));
    }
    start(s);
    drop_notices(s);
    assert_ok(wu_set_trigger(s->animator, JUMP, true));
    assert_ok(wu_set_trigger(s->animator, BRIEF, true));
    step(s, 2);
    assert_true(value_of(s, BRIEF) == 1);
    step(s, 1);
    assert_true(value_of(s, BRIEF) == 0);

    step(s, 1000);
    assert_ok(wu_set_bool(s->animator, ARMED, true));
    step(s, 1);
    assert_notices(s, "-idle +leap -idle +flap");
    assert_true(value_of(s, JUMP) == 0);
}

static void notices_come_in_their_fixed_order(void **state) {
    scene *s = *state;
    wu_node nodes[2];
    for (int i = 0; i < 2; i++) {
        wu_node outer = ADD_GROUP(s->builder, s->root, .name = i ? "b" : "a");
        nodes[i] = ADD_STATE(s->builder, ADD_GROUP(s->builder, outer, .name = "in"), .name = "s");
    }
    wu_node other = ADD_STATE(s->builder, ADD_GROUP(s->builder, s->root, .name = "c"), .name = "s");
    start(s);
    assert_notices(s, "(a (a/in +a/in/s");

    assert_ok(wu_cross_fade(s->animator, nodes[1], 10 * FRAMES));
    assert_notices(s, "-a/in/s (b (b/in +b/in/s");
    step(s, 4);
    assert_near(state_of(s, 0).progress, 0.4, 1e-9);

    assert_ok(wu_cross_fade(s->animator, other, 10 * FRAMES));
    assert_notices(s, "-b/in/s interrupted b/in) b) (c +c/s");
    step(s, 9);
    assert_notices(s, "");
    assert_int_equal(state_of(s, 0).state, nodes[0]);
    assert_int_equal(state_of(s, 0).next_state, other);
    step(s, 1);
    assert_notices(s, "a/in) a)");
    assert_int_equal(state_of(s, 0).state, other);
}

static void a_refused_route_keeps_its_trigger_and_the_search_goes_on(void **state) {
    scene *s = *state;
    wu_node cave = ADD_GROUP(s->builder, s->root, .name = "cave");
    wu_node lost = ADD_STATE(s->builder, cave, .name = "lost");
    ADD_STATE(s->builder, cave, .name = "sit");
    ADD_GROUP(s->builder, s->root, .name = "void");
    ADD_LINK(s->builder, lost, .when = WU_STRINGS("jump"));
    ADD_LINK(s->builder, lost, .to = "void", .when = WU_STRINGS("jump"));
    ADD_LINK(s->builder, lost, .to = "sit", .when = WU_STRINGS("armed"));
    ADD_LINK(s->builder, cave, .to = "sit", .when = WU_STRINGS("combo > 0"));
    start(s);
    drop_notices(s);
    assert_ok(wu_set_trigger(s->animator, JUMP, true));
    step(s, 3);
    assert_notices(s, "");
    assert_reported(s->context, "empty-group", "'void'");

    assert_ok(wu_set_bool(s->animator, ARMED, true));
    step(s, 1);
    assert_notices(s, "-cave/lost +cave/sit");
    assert_true(value_of(s, JUMP) == 1);
}

static void a_repeated_refusal_allocates_nothing(void **state) {
    scene *s = *state;
    wu_node idle = ADD_STATE(s->builder, s->root, .name = "idle");
    ADD_GROUP(s->builder, s->root, .name = "void");
    ADD_LINK(s->builder, idle, .to = "void", .when = WU_STRINGS("speed >= 0"));
    start(s);
    step(s, 1);
    size_t warm = s->heap.allocations;
    assert_ok(wu_set_float(s->animator, SPEED, 1));
    step(s, 1);
    assert_int_equal(s->heap.allocations, warm);
}

static void the_busy_tag_gates_links_and_requests(void **state) {
    scene *s = *state;
    wu_node chop = ADD_STATE(s->builder, s->root, .name = "chop", .tags = WU_STRINGS("busy"));
    wu_node leap = ADD_STATE(s->builder, s->root, .name = "leap");
    ADD_LINK(s->builder, chop, .to = "leap", .when = WU_STRINGS("jump"), .duration = 1);
    start(s);
    drop_notices(s);
    assert_ok(wu_set_trigger(s->animator, JUMP, true));
    step(s, 5);
    assert_int_equal(wu_request(s->animator, leap), WU_BUSY);
    assert_notices(s, "");

    assert_ok(wu_set_state_tag(s->animator, 0, "busy", false));
    step(s, 1);
    assert_notices(s, "-chop +leap");
    assert_int_equal(wu_request(s->animator, chop), WU_POLICY);
    assert_ok(wu_go_to_state(s->animator, chop));
    bool busy = false;
    assert_ok(wu_get_state_tag(s->animator, 0, "busy", &busy));
    assert_true(busy);
}

static void assert_verdicts(const scene *s, const wu_verdict *expected, size_t expected_count) {
    wu_candidate candidates[8];
    size_t count = 0;
    assert_ok(wu_explain(s->animator, 0, candidates, COUNT_OF(candidates), &count));
    assert_int_equal(count, expected_count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(candidates[i].verdict, expected[i]);
    }
}

#define ASSERT_VERDICTS(s, ...)                                                                    \
    assert_verdicts((s), (wu_verdict[]){__VA_ARGS__}, COUNT_OF(((wu_verdict[]){__VA_ARGS__})))

static void explain_gives_each_link_its_verdict(void **state) {
    scene *s = *state;
    wu_node idle = ADD_STATE(s->builder, s->root, .name = "idle");
    wu_node run = ADD_STATE(s->builder, s->root, .name = "run");
    ADD_GROUP(s->builder, s->root, .name = "void");
    wu_strings armed = WU_STRINGS("armed");
    ADD_LINK(s->builder, idle, .to = "run", .when = WU_STRINGS("armed", "speed > 2"));
    ADD_LINK(s->builder, idle, .to = "run", .when = armed, .mute = true);
    ADD_LINK(s->builder, idle, .to = "run", .exit_time = WU_SOME(1));
    ADD_LINK(s->builder, idle, .to = "void", .when = armed);
    ADD_LINK(s->builder, idle, .to = "idle", .when = armed);
    ADD_LINK(s->builder, idle, .to = "run", .when = armed, .duration = 1, .interrupt = WU_SOURCE);
    ADD_LINK(s->builder, idle, .to = "run", .when = armed);
    ADD_LINK(s->builder, run, .to = "idle", .when = armed);
    start(s);
    assert_ok(wu_set_bool(s->animator, ARMED, true));
    assert_ok(wu_set_float(s->animator, SPEED, 1.5));
    ASSERT_VERDICTS(s, WU_VERDICT_CONDITION, WU_VERDICT_DISABLED, WU_VERDICT_EXIT_TIME,
                    WU_VERDICT_NO_ROUTE, WU_VERDICT_SAME_STATE, WU_VERDICT_READY,
                    WU_VERDICT_OUTRANKED);

    wu_candidate first;
    size_t count = 0;
    assert_ok(wu_explain(s->animator, 0, &first, 1, &count));
    assert_int_equal(count, 7);
    assert_string_equal(first.condition, "speed > 2");
    assert_near(first.value, 1.5, 0);

    step(s, 1);
    ASSERT_VERDICTS(s, WU_VERDICT_CONDITION, WU_VERDICT_DISABLED, WU_VERDICT_EXIT_TIME,
                    WU_VERDICT_NO_ROUTE, WU_VERDICT_READY, WU_VERDICT_RUNNING, WU_VERDICT_ORDERED,
                    WU_VERDICT_POLICY);
    assert_ok(wu_set_state_tag(s->animator, 0, "busy", true));
    ASSERT_VERDICTS(s, WU_VERDICT_BUSY, WU_VERDICT_DISABLED, WU_VERDICT_BUSY, WU_VERDICT_BUSY,
                    WU_VERDICT_BUSY, WU_VERDICT_RUNNING, WU_VERDICT_BUSY, WU_VERDICT_BUSY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(parameters_are_typed),
        cmocka_unit_test(conditions_compare),
        SCENE_TEST(a_trigger_lasts_until_it_is_used_or_too_old),
        SCENE_TEST(notices_come_in_their_fixed_order),
        SCENE_TEST(a_refused_route_keeps_its_trigger_and_the_search_goes_on),
        SCENE_TEST(a_repeated_refusal_allocates_nothing),
        SCENE_TEST(the_busy_tag_gates_links_and_requests),
        SCENE_TEST(explain_gives_each_link_its_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
