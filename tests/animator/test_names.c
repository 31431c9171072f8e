// Names that are made up as the game runs: those in use are kept, and the rest cost nothing.
#include "fixtures.h"

#include <stdio.h>

enum {
    NAMES = 3000, // enough for many sweeps
};

static void start_with_two_states(scene *s) {
    open_scene(s);
    ADD_STATE(s->builder, s->root, .name = "walk", .clip = "walk");
    ADD_STATE(s->builder, s->root, .name = "stand", .clip = "stand", .tags = WU_STRINGS("still"));
    start(s);
}

// Returns the most blocks that were held meanwhile.
static size_t make_up_names(scene *s, const char *prefix) {
    size_t most = 0;
    for (int i = 0; i < NAMES; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%d", prefix, i);
        assert_ok(wu_set_state_tag(s->animator, 0, name, true));
        assert_ok(wu_set_state_tag(s->animator, 0, name, false));
        assert_ok(wu_play_clip(s->animator, 0, name, false));
        step(s, 1);
        drop_notices(s);
        wu_clear_diagnostics(s->context);
        most = s->heap.live_blocks > most ? s->heap.live_blocks : most;
    }
    return most;
}

static bool holds(wu_animator animator, const char *tag) {
    bool held = false;
    assert_ok(wu_get_state_tag(animator, 0, tag, &held));
    return held;
}

static void unused_names_are_freed(void **state) {
    (void)state;
    scene s;
    start_with_two_states(&s);
    size_t before = s.heap.live_blocks;
    assert_in_range(make_up_names(&s, "name"), before, before + NAMES / 5);
    close_scene(&s);
}

static void a_controller_keeps_its_names(void **state) {
    (void)state;
    scene s;
    start_with_two_states(&s);
    make_up_names(&s, "name");
    assert_ok(wu_go_to_state(s.animator, 2));
    assert_true(holds(s.animator, "still"));
    assert_near(x_of(&s, 0), 100, 0);
    close_scene(&s);
}

static void an_animator_of_another_stage_keeps_its_names(void **state) {
    (void)state;
    scene s;
    start_with_two_states(&s);
    wu_stage *stage = wu_stage_create(s.context);
    wu_animator other;
    assert_ok(wu_animator_create(stage, NULL, NULL, &other));
    assert_ok(wu_set_state_tag(other, 0, "soaked", true));
    assert_ok(wu_play_clip(other, 0, "shiver", false));
    assert_ok(wu_push_clip(other, 0, "sneeze", false));
    saved before = save(&(scene){.animator = other});

    make_up_names(&s, "name");
    assert_true(holds(other, "soaked"));
    assert_unchanged(&(scene){.animator = other}, &before);
    wu_stage_destroy(stage);
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unused_names_are_freed),
        cmocka_unit_test(a_controller_keeps_its_names),
        cmocka_unit_test(an_animator_of_another_stage_keeps_its_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
