// The kernels against the plain reference, on seeded random rigs.
#include "fixtures.h"

#include <string.h>

enum {
    RIGS = 40,
    POSES = 50,
};

static void assert_parts_match(wu_posed posed, reference_pose *expected) {
    for (uint32_t i = 0; i < posed.part_count; i++) {
        float opacity = glm_clamp_zo(expected->at[WU_OPACITY][i].value[0]);
        assert_near(posed.parts[i].opacity, opacity, 0.001);
        assert_near(posed.parts[i].order, expected->at[WU_ORDER][i].value[0], 0.001);
        assert_near((int32_t)posed.parts[i].image, expected->at[WU_IMAGE][i].value[0], 0);
    }
}

static void assert_matches(const wu_rig_desc *desc, wu_posed posed, reference_pose *expected,
                           double tolerance) {
    reference_finish(desc, expected);
    for (uint32_t joint = 0; joint < desc->joint_count; joint++) {
        mat4 matrix;
        reference_matrix(desc, expected, joint, matrix);
        for (size_t i = 0; i < 16; i++) {
            assert_near(posed.matrices[(size_t)joint * 16 + i], matrix[i / 4][i % 4], tolerance);
        }
    }
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        assert_near(posed.morph_weights[i], expected->at[WU_WEIGHT][i].value[0], 0.001);
    }
    assert_parts_match(posed, expected);
}

static void sample_both(uint64_t *seed, const wu_rig_desc *desc, const wu_rig *rig, float *pose,
                        reference_pose *expected) {
    uint32_t clip = test_random(seed, RANDOM_CLIPS);
    float time = test_random_between(seed, -0.1F, 2.1F);
    wu_pose_sample(rig, clip, time, pose);
    reference_sample(desc, clip, time, expected);
}

static void compare(uint64_t seed, bool hierarchy, int blends, double tolerance) {
    for (int rig = 0; rig < RIGS; rig++) {
        const wu_rig_desc *desc = random_rig_desc(&seed, hierarchy);
        stage *scene = stage_open(desc);
        for (int i = 0; i < POSES; i++) {
            reference_pose expected;
            reference_pose other;
            sample_both(&seed, desc, scene->rig, scene->pose, &expected);
            for (int blend = 0; blend < blends; blend++) {
                sample_both(&seed, desc, scene->rig, scene->other, &other);
                float weight = test_random_between(&seed, 0, 1);
                wu_pose_blend(scene->rig, scene->pose, scene->other, weight, scene->pose);
                reference_blend(&expected, &other, weight);
            }
            assert_matches(desc, stage_finish(scene), &expected, tolerance);
        }
        stage_close(scene);
    }
}

static void every_kind_of_key_is_sampled_to_a_thousandth(void **state) {
    (void)state;
    compare(1, false, 0, 0.001);
}

// A joint's error in angle is multiplied by the length of the limb below it.
static void joints_in_any_order_follow_their_parents(void **state) {
    (void)state;
    compare(2, true, 0, 0.005);
}

// Each blend of a rotation may add 0.001 radians.
static void blends_of_blends_keep_their_coverage(void **state) {
    (void)state;
    compare(3, false, 2, 0.003);
}

static void assert_finite(wu_posed posed) {
    for (size_t i = 0; i < (size_t)posed.joint_count * 16; i++) {
        assert_true(isfinite(posed.matrices[i]));
    }
    for (size_t i = 0; i < posed.part_count; i++) {
        assert_true(posed.parts[i].image < RANDOM_IMAGES || posed.parts[i].image == WU_NONE);
    }
}

static void a_damaged_pose_is_refused_or_harmless(void **state) {
    (void)state;
    static const float DAMAGE[] = {NAN, INFINITY, -3e38F, 0, 0.5F, -2, 1e9F, RANDOM_IMAGES};
    uint64_t seed = 4;
    stage *scene = stage_open(random_rig_desc(&seed, false));
    uint32_t floats = (uint32_t)wu_pose_floats(scene->rig);
    int refused = 0;
    for (int i = 0; i < 4000; i++) {
        wu_pose_sample(scene->rig, 0, 0.3F, scene->pose);
        float damage = DAMAGE[test_random(&seed, sizeof DAMAGE / sizeof *DAMAGE)];
        scene->pose[test_random(&seed, floats)] = damage;
        if (wu_pose_is_valid(scene->rig, scene->pose, floats * sizeof(float))) {
            assert_true(isfinite(damage));
            assert_finite(stage_blend(scene, 1, 0.25F));
        } else {
            refused++;
        }
    }
    assert_in_range(refused, 1500, 3500);
    stage_close(scene);
}

static void a_saved_pose_needs_its_size_but_no_alignment(void **state) {
    (void)state;
    uint64_t seed = 5;
    stage *scene = stage_open(random_rig_desc(&seed, false));
    size_t size = wu_pose_floats(scene->rig) * sizeof(float);
    char *bytes = test_calloc(size + 1, 1);
    assert_false(wu_pose_is_valid(scene->rig, bytes, size)); // its quaternions are zero
    memcpy(bytes + 1, wu_pose_empty(scene->rig), size);
    assert_true(wu_pose_is_valid(scene->rig, bytes + 1, size));
    assert_false(wu_pose_is_valid(scene->rig, bytes + 1, size - 4));
    test_free(bytes);
    stage_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_key_is_sampled_to_a_thousandth),
        cmocka_unit_test(joints_in_any_order_follow_their_parents),
        cmocka_unit_test(blends_of_blends_keep_their_coverage),
        cmocka_unit_test(a_damaged_pose_is_refused_or_harmless),
        cmocka_unit_test(a_saved_pose_needs_its_size_but_no_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
