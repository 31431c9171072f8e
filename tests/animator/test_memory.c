// Running out of memory.
#include "fixtures.h"
#include "puppet.h"

// The nodes of add_states, in order.
enum {
    WALK = 1,
    COMBAT,
    SWING,
    STAND,
};

static void add_states(wu_builder *builder, wu_node root) {
    ADD_STATE(builder, root, .name = "walk", .clip = "walk", .origin = {"hero.lua", 1});
    ADD_GROUP(builder, root, .name = "combat", .default_child = "swing",
              .tags = WU_STRINGS("armed"));
    ADD_STATE(builder, COMBAT, .name = "swing", .clip = "swing", .timeline = (double[]){0.1},
              .timeline_count = 1);
    ADD_STATE(builder, root, .name = "stand", .clip = "stand", .blend = WU_SOME(1));
    ADD_LINK(builder, root, .queue = WU_QUEUE_ANY, .to = "stand",
             .when = WU_STRINGS("jump", "not #busy"), .duration = 1);
}

// Gives both buffers room, so that the allocation that fails is not a notice's.
static void warm_notices(scene *s) {
    for (int buffer = 0; buffer < 2; buffer++) {
        assert_ok(wu_play(s->animator, SWING));
        assert_ok(wu_play(s->animator, WALK));
        drop_notices(s);
    }
}

// With `interrupting`, a blend is running, so that the next one needs a capture.
static void set_scene(scene *s, bool interrupting) {
    add_states(s->builder, s->root);
    start(s);
    warm_notices(s);
    if (interrupting) {
        assert_ok(wu_cross_fade(s->animator, SWING, 1));
    }
    step(s, 6);
    drop_notices(s);
    s->heap.fail_at = s->heap.allocations + 1;
}

static void check_link(scene *s) {
    wu_node before = current_of(s, 0);
    assert_ok(wu_set_trigger(s->animator, JUMP, true));
    step(s, 1);
    assert_reported(s->context, "out-of-memory", "blend");
    assert_int_equal(current_of(s, 0), before);
    assert_near(state_of(s, 0).progress, before == SWING ? 7 / 30.0 : 0, 1e-9);
    assert_true(value_of(s, JUMP) == 1);

    step(s, 1);
    assert_int_equal(state_of(s, 0).next_state, STAND);
    assert_true(value_of(s, JUMP) == 0);
}

static void check_cross_fade(scene *s) {
    saved before = save(s);
    assert_int_equal(wu_cross_fade(s->animator, STAND, 1), WU_OUT_OF_MEMORY);
    assert_reported(s->context, "out-of-memory", "blend");
    assert_unchanged(s, &before);
    assert_notices(s, "");
}

static void check_go_to(scene *s) {
    bool interrupts = current_of(s, 0) == SWING;
    assert_ok(wu_go_to_state(s->animator, STAND));
    assert_notices(s, interrupts ? "-combat/swing interrupted combat) +stand" : "-walk +stand");
    assert_int_equal(state_of(s, 0).state, STAND);
    assert_near(x_of(s, 0), 100, 0);
}

static void with_no_blend_and_no_capture(void (*check)(scene *s)) {
    for (int interrupting = 0; interrupting < 2; interrupting++) {
        scene s;
        open_scene(&s);
        set_scene(&s, interrupting);
        check(&s);
        close_scene(&s);
    }
}

static void a_link_waits_and_keeps_its_trigger(void **state) {
    (void)state;
    with_no_blend_and_no_capture(check_link);
}

static void a_cross_fade_is_refused(void **state) {
    (void)state;
    with_no_blend_and_no_capture(check_cross_fade);
}

static void go_to_cuts(void **state) {
    (void)state;
    with_no_blend_and_no_capture(check_go_to);
}

static bool went_well(wu_status status) {
    assert_true(status == WU_OK || status == WU_OUT_OF_MEMORY);
    return status == WU_OK;
}

// Releases the controller and the rig, either of which may be NULL.
static bool run_scene(wu_context *context, wu_controller *controller, wu_rig *rig,
                      bool (*play)(scene *s)) {
    scene s = {.context = context, .stage = wu_stage_create(context)};
    bool well = controller && rig && s.stage &&
                went_well(wu_animator_create(s.stage, controller, rig, &s.animator)) && play(&s);
    wu_controller_release(controller);
    wu_rig_release(rig);
    wu_stage_destroy(s.stage);
    return well;
}

static bool play_and_restore(scene *s) {
    bool well = went_well(wu_cross_fade(s->animator, COMBAT, 1));
    well &= went_well(wu_set_trigger(s->animator, 0, true));
    for (int tick = 0; tick < 3; tick++) {
        well &= went_well(wu_stage_step(s->stage));
    }
    assert_int_equal(current_of(s, 0), STAND);
    well &= went_well(wu_push_clip(s->animator, 0, "limp", true));
    well &= went_well(wu_set_state_tag(s->animator, 0, "soaked", true));
    well &= went_well(wu_get_pose(s->animator, 0, &(wu_posed){0}));

    saved earlier = save(s);
    well &= went_well(wu_stage_step(s->stage));
    saved later = save(s);
    bool restored = went_well(wu_restore(s->animator, earlier.bytes, earlier.size));
    assert_unchanged(s, restored ? &earlier : &later);
    return well && restored;
}

static bool build_and_play(wu_context *context) {
    wu_builder *builder = wu_builder_create(context, &(wu_controller_desc){.name = "hero"});
    ADD_PARAMETER(builder, .name = "jump", .type = WU_TRIGGER);
    add_states(builder, ADD_LAYER(builder, .name = "base"));
    ADD_STATE(builder, ADD_LAYER(builder, .name = "arms"), .name = "wave", .clip = "missing");
    return run_scene(context, wu_builder_finish(builder), make_rig(context, "hip"),
                     play_and_restore);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    fail_each_allocation(build_and_play);
}

// The base layer's states are numbered 1 and 2.
static wu_controller *build_layers(wu_context *context) {
    const wu_child_desc gaits[] = {{.clip = "walk", .x = -1}, {.clip = "limp", .x = 1}};
    const wu_tree_desc tree = {.x = "speed", .children = gaits, .child_count = 2};
    wu_builder *builder = wu_builder_create(context, &(wu_controller_desc){.name = "hero"});
    ADD_PARAMETER(builder, .name = "speed", .type = WU_FLOAT);
    wu_node root = ADD_LAYER(builder, .name = "base", .ik_pass = true);
    ADD_STATE(builder, root, .name = "move", .tree = &tree, .root_motion = "hip", .foot_ik = true);
    ADD_STATE(builder, root, .name = "swing", .clip = "swing", .speed_parameter = "speed",
              .holds_values = true, .blend = WU_SOME(1));
    wu_node echo = ADD_LAYER(builder, .name = "echo", .sync = "base", .timing = true,
                             .blending = WU_ADDITIVE, .mask = WU_STRINGS("thigh_l", "smile"));
    wu_add_sync_motion(builder, echo, "move", "stand", NULL);
    wu_add_sync_motion(builder, echo, "swing", NULL, &tree);
    return wu_builder_finish(builder);
}

static bool adjust_and_restore(scene *s) {
    bool well = went_well(wu_set_ground_height(s->animator, WU_NONE, 0.5F));
    well &=
        went_well(wu_set_ik_goal(s->animator, 0, &(wu_ik_goal){.joint = LEFT_FOOT, .weight = 1}));
    well &= went_well(wu_place_joint(s->animator, RIGHT_FOOT, (float[16]){0}));
    for (wu_node turn = 0; turn < 4; turn++) {
        well &=
            went_well(turn % 2 ? wu_cross_fade(s->animator, 1, 1) : wu_go_to_state(s->animator, 2));
        well &= went_well(wu_stage_step(s->stage));
        well &= went_well(wu_get_pose(s->animator, 0, &(wu_posed){0}));
    }
    saved before = save(s);
    well &= went_well(wu_restore(s->animator, before.bytes, before.size));
    assert_unchanged(s, &before);
    return well;
}

static bool build_and_compose(wu_context *context) {
    return run_scene(context, build_layers(context), make_puppet(context, 1), adjust_and_restore);
}

static void any_allocation_of_the_compositor_may_fail(void **state) {
    (void)state;
    fail_each_allocation(build_and_compose);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_waits_and_keeps_its_trigger),
        cmocka_unit_test(a_cross_fade_is_refused),
        cmocka_unit_test(go_to_cuts),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_allocation_of_the_compositor_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
