// A save of each released format must open in every later version. Never remake these files.
#include "fixtures.h"

#include "base/files.h"

static void build_controller(scene *s) {
    wu_node idle = ADD_STATE(s->builder, s->root, .name = "idle", .clip = "stand");
    wu_node combat = wu_add_group(s->builder, s->root, &(wu_group_desc){.name = "combat"});
    ADD_STATE(s->builder, combat, .name = "swing", .clip = "swing", .tags = WU_STRINGS("busy"));
    ADD_STATE(s->builder, s->root, .name = "walk", .clip = "walk");
    ADD_LINK(s->builder, idle, .to = "combat", .when = WU_STRINGS("jump"), .duration = 10 * FRAMES);
    start(s);
}

// It was saved two frames into a 10-frame fade to "walk", which had interrupted the link's blend
// halfway, with "speed" at 2.5 and a timeout of 5 frames.
static void a_save_of_version_1_plays_on(void **state) {
    scene *s = *state;
    build_controller(s);
    wu_file file = {0};
    assert_ok(wu_read_file(s->context, "version1.save", &file));
    assert_ok(wu_restore(s->animator, file.bytes, file.size));
    wu_free(s->context, file.bytes);
    drop_notices(s);

    double captured = (100 + 15) / 2.0;
    assert_near(x_of(s, 0), 0.8 * captured + 0.2 * 1.6, 1e-3);
    assert_near(value_of(s, SPEED), 2.5, 0);
    assert_string_equal(wu_node_path(s->controller, state_of(s, 0).state), "idle");
    step(s, 8);
    assert_notices(s, "right timeout over left");
    assert_string_equal(wu_node_path(s->controller, state_of(s, 0).state), "walk");
}

int main(void) {
    const struct CMUnitTest tests[] = {SCENE_TEST(a_save_of_version_1_plays_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
