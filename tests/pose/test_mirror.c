// Pairs, and reflecting a pose.
#include "fixtures.h"

#include "pose/rig.h"

static bool are_paired(const char *left, const char *right) {
    stage *scene =
        stage_open(&(wu_rig_desc){.joints = LIST(wu_joint_desc, {.name = right}, {.name = left})});
    bool paired = scene->rig->joint_partners[0] == 1 && scene->rig->joint_partners[1] == 0;
    stage_close(scene);
    return paired;
}

static void names_suggest_pairs(void **state) {
    (void)state;
    assert_true(are_paired("leg_l", "leg_r"));
    assert_true(are_paired("hand.L.001", "hand.R.001"));
    assert_true(are_paired("L_foot", "R_foot"));
    assert_true(are_paired("rig:LeftArm", "rig:RightArm"));
    assert_true(are_paired("eye_left", "eye_right"));
    assert_false(are_paired("lib", "rib"));
    assert_false(are_paired("arm_l", "leg_r"));
}

enum {
    HAND_L = 2,
    HAND_R = 4,
    HEAD
};

// Every bone points along its own x, so no joint's axes are the reflection of its partner's.
static stage *open_figure(void) {
    return stage_open(&(wu_rig_desc){
        .joints = LIST(wu_joint_desc, {.name = "spine", .angle = 90},
                       {.name = "arm_l", .parent = "spine", .position = {1, -1}, .angle = -90},
                       {.name = "hand_l", .parent = "arm_l", .position = {2}},
                       {.name = "arm_r", .parent = "spine", .position = {1, 1}, .angle = 90},
                       {.name = "hand_r", .parent = "arm_r", .position = {2}},
                       {.name = "head", .parent = "spine", .position = {2}}),
        .morphs = LIST(wu_morph_desc, {.name = "wink_l"}, {.name = "wink_r"}),
        .clips = LIST(wu_clip_desc,
                      CLIP(OF("arm_l", WU_ANGLE, KEY(0, 0)), OF("wink_l", WU_WEIGHT, KEY(0, 1))),
                      CLIP(OF("spine", WU_POSITION, KEY(0, 1, 2, 3)),
                           OF("spine", WU_ROTATION, KEY(0, 1, 2, 3, 4)),
                           OF("arm_l", WU_POSITION, KEY(0, 3, 1, 2)),
                           OF("arm_r", WU_ROTATION, KEY(0, 4, -1, 2, 1)),
                           OF("arm_r", WU_SCALE, KEY(0, 2, 1, 3)))),
    });
}

static wu_posed show(stage *scene, uint32_t clip, wu_layering layering, bool mirror) {
    wu_layer_recipe layer = {.to = STILL(clip), .progress = 1, .layering = layering, .weight = 1};
    layer.to.mirror = mirror;
    return COMPOSE(scene, layer);
}

static void a_raised_left_arm_becomes_a_raised_right(void **state) {
    (void)state;
    stage *scene = open_figure();
    assert_joint_at(show(scene, 0, WU_LAYER_OVER, false), HAND_L, 1, 3, 0);
    wu_posed posed = show(scene, 0, WU_LAYER_OVER, true);
    assert_joint_at(posed, HAND_R, -1, 3, 0);
    assert_joint_at(posed, HAND_L, 3, 1, 0);
    assert_joint_at(posed, HEAD, 0, 2, 0);
    assert_near(posed.morph_weights[0], 0, 0);
    assert_near(posed.morph_weights[1], 1, 0);
    stage_close(scene);
}

static void every_joint_lands_on_its_partners_reflection(void **state) {
    (void)state;
    stage *scene = open_figure();
    for (wu_layering layering = WU_LAYER_OVER; layering <= WU_LAYER_ADD_REST; layering++) {
        for (uint32_t joint = 0; joint <= HEAD; joint++) {
            const float *at = show(scene, 1, layering, false).matrices + (size_t)joint * 16 + 12;
            vec3 image = {-at[0], at[1], at[2]};
            assert_joint_at(show(scene, 1, layering, true), scene->rig->joint_partners[joint],
                            image[0], image[1], image[2]);
        }
    }
    stage_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_suggest_pairs),
        cmocka_unit_test(a_raised_left_arm_becomes_a_raised_right),
        cmocka_unit_test(every_joint_lands_on_its_partners_reflection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
