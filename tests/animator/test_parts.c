// A cutout's parts under blends, trees and layers.
#include "fixtures.h"

enum {
    EYE,
    MOUTH,
};

// "blink" and "squint" give the eye the orders 1 and 2 and hide it; "grin" gives the mouth order 3.
static void use_face(scene *s) {
    const wu_key keys[] = {{.value = {0}}, {.value = {1}}, {.value = {2}}, {.value = {3}}};
    const wu_track_desc *tracks = (wu_track_desc[]){
        {.target = "eye", .property = WU_ORDER, .keys = &keys[1], .key_count = 1},
        {.target = "eye", .property = WU_OPACITY, .keys = &keys[0], .key_count = 1},
        {.target = "eye", .property = WU_ORDER, .keys = &keys[2], .key_count = 1},
        {.target = "mouth", .property = WU_ORDER, .keys = &keys[3], .key_count = 1},
    };
    wu_rig_desc desc = {
        .joints = &(wu_joint_desc){.name = "head"},
        .joint_count = 1,
        .parts = (wu_part_desc[]){{.name = "eye", .joint = "head", .image = WU_NONE},
                                  {.name = "mouth", .joint = "head", .image = WU_NONE}},
        .part_count = 2,
        .clips = (wu_clip_desc[]){{.name = "blink", .tracks = &tracks[0], .track_count = 2},
                                  {.name = "squint", .tracks = &tracks[1], .track_count = 2},
                                  {.name = "grin", .tracks = &tracks[3], .track_count = 1}},
        .clip_count = 3,
    };
    wu_rig_release(s->rig);
    s->rig = wu_rig_create(s->context, &desc);
}

static wu_posed_part part_of(const scene *s, uint32_t part, float fraction) {
    wu_posed posed;
    assert_ok(wu_get_pose(s->animator, fraction, &posed));
    return posed.parts[part];
}

static void a_step_changes_halfway_through_a_blend(void **state) {
    scene *s = *state;
    use_face(s);
    ADD_STATE(s->builder, s->root, .name = "blink", .clip = "blink");
    wu_node grin = ADD_STATE(s->builder, s->root, .name = "grin", .clip = "grin");
    start(s);
    assert_ok(wu_cross_fade(s->animator, grin, 5 * FRAMES));
    step(s, 2);
    assert_near(part_of(s, EYE, 0.4F).order, 1, 0);
    assert_near(part_of(s, MOUTH, 0.4F).order, 0, 0);
    assert_near(part_of(s, EYE, 0.6F).order, 0, 0);
    assert_near(part_of(s, MOUTH, 0.6F).order, 3, 0);
    assert_near(part_of(s, EYE, 0.6F).opacity, 0.52, 1e-5);
}

static void a_mask_may_name_a_part(void **state) {
    scene *s = *state;
    use_face(s);
    ADD_STATE(s->builder, s->root, .name = "blink", .clip = "blink");
    ADD_STATE(s->builder, ADD_LAYER(s->builder, .name = "a", .mask = WU_STRINGS("eye")),
              .name = "squint", .clip = "squint");
    ADD_STATE(s->builder, ADD_LAYER(s->builder, .name = "b", .mask = WU_STRINGS("eye")),
              .name = "grin", .clip = "grin");
    start(s);
    assert_near(part_of(s, EYE, 0).order, 2, 0);
    assert_near(part_of(s, MOUTH, 0).order, 0, 0);
}

static void a_step_is_that_of_the_heaviest_clip_that_animates_it(void **state) {
    scene *s = *state;
    use_face(s);
    ADD_PARAMETER(s->builder, .name = "most", .type = WU_FLOAT, .initial = 1);
    ADD_PARAMETER(s->builder, .name = "some", .type = WU_FLOAT, .initial = 0.3);
    const wu_child_desc children[] = {{.clip = "blink", .parameter = "speed"},
                                      {.clip = "grin", .parameter = "most"},
                                      {.clip = "squint", .parameter = "some"}};
    wu_tree_desc tree = {.kind = WU_BLEND_DIRECT, .children = children, .child_count = 3};
    ADD_STATE(s->builder, s->root, .name = "face", .tree = &tree);
    start(s);
    const double orders[][2] = {{0.1, 0}, {0.25, 2}, {0.9, 1}}; // the eye's, by the blink's weight
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        assert_ok(wu_set_float(s->animator, SPEED, orders[i][0]));
        assert_near(part_of(s, EYE, 0).order, orders[i][1], 0);
        assert_near(part_of(s, MOUTH, 0).order, 3, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_step_changes_halfway_through_a_blend),
        SCENE_TEST(a_mask_may_name_a_part),
        SCENE_TEST(a_step_is_that_of_the_heaviest_clip_that_animates_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
