// Keys and blends, against values worked out by hand.
#include "fixtures.h"

// One joint, resting at x = 2, and one part, resting at image 0.
static stage *open_clips(const wu_clip_desc *clips, uint32_t count) {
    return stage_open(&(wu_rig_desc){
        .joints = LIST(wu_joint_desc, {.name = "arm", .position = {2}}),
        .parts = LIST(wu_part_desc, {.name = "arm"}),
        .images = LIST(wu_image *, NULL, NULL, NULL),
        .clips = clips,
        .clip_count = count,
    });
}

static stage *open_track(wu_property property, const wu_key *keys, uint32_t count) {
    wu_track_desc track = {.target = "arm", .property = property, .keys = keys, .key_count = count};
    return open_clips(&(wu_clip_desc){.tracks = &track, .track_count = 1}, 1);
}

// The value at a quarter of the way from 0 to 1000, over two seconds.
static float eased(wu_key first) {
    stage *scene = open_track(WU_POSITION, LIST(wu_key, first, KEY(2, 1000)));
    float x = x_of(stage_sample(scene, 0, 0.5F));
    assert_near(x_of(stage_sample(scene, 0, 0)), 0, 0);
    assert_near(x_of(stage_sample(scene, 0, 2)), 1000, 0);
    stage_close(scene);
    return x;
}

static void each_ease_follows_its_formula(void **state) {
    (void)state;
    assert_near(eased((wu_key){.ease = WU_EASE_LINEAR}), 250, 0.001);
    assert_near(eased((wu_key){.ease = WU_EASE_STEP}), 0, 0);
    assert_near(eased((wu_key){.ease = WU_EASE_IN}), 62.5, 0.001);
    assert_near(eased((wu_key){.ease = WU_EASE_OUT}), 437.5, 0.001);
    assert_near(eased((wu_key){.ease = WU_EASE_IN_OUT}), 156.25, 0.001);
    assert_near(eased((wu_key){.ease = WU_EASE_BACK}), 817.4097, 0.001);
    // 156.25, and the tangent times the duration times u (1 - u)^2.
    assert_near(eased((wu_key){.ease = WU_EASE_CUBIC, .out_tangent = {64}}), 174.25, 0.001);
    // This curve leaves vertically: x = s^3 and y = 1 - (1 - s)^3.
    assert_near(eased((wu_key){.ease = WU_EASE_CURVE, .curve = {0, 1, 0, 1}}), 949.3307, 0.001);
}

static void a_track_holds_outside_its_keys_and_time_is_clamped(void **state) {
    (void)state;
    stage *scene = open_clips(LIST(
        wu_clip_desc,
        {.length = 3, .tracks = LIST(wu_track_desc, TRACK(WU_POSITION, KEY(1, 5), KEY(2, 7)))},
        {.length = 1, .tracks = LIST(wu_track_desc, TRACK(WU_POSITION, KEY(0, 0), KEY(4, 8)))}));
    assert_near(x_of(stage_sample(scene, 0, 0.5F)), 5, 0);
    assert_near(x_of(stage_sample(scene, 0, 2.5F)), 7, 0);
    assert_near(x_of(stage_sample(scene, 1, INFINITY)), 2, 0);
    assert_near(x_of(stage_sample(scene, 1, -1)), 0, 0);
    assert_near(x_of(stage_sample(scene, 1, NAN)), 0, 0);
    assert_near(x_of(stage_sample(scene, WU_NONE, 0)), 2, 0);
    stage_close(scene);
}

static void an_angle_takes_the_long_way_and_a_rotation_the_short(void **state) {
    (void)state;
    stage *scene = open_track(WU_ANGLE, LIST(wu_key, KEY(0, 0), KEY(1, 2160)));
    for (int i = 0; i <= 100; i++) {
        assert_angle(stage_sample(scene, 0, (float)i / 100), 21.6 * i);
    }
    stage_close(scene);

    scene = open_track(WU_ROTATION, LIST(wu_key, KEY(0, 0, 0, 0, 3), KEY(1, 0, 0, 1, -1)));
    assert_angle(stage_sample(scene, 0, 0.25F), -22.5); // on the way to 270 degrees
    stage_close(scene);
}

static void a_spline_through_the_zero_quaternion_stays_a_rotation(void **state) {
    (void)state;
    stage *scene =
        open_track(WU_ROTATION, LIST(wu_key, {.value = {0, 0, 0, 1}, .ease = WU_EASE_CUBIC},
                                     KEY(1, 0, 0, 0, -1)));
    assert_angle(stage_sample(scene, 0, 0.5F), 0);
    stage_close(scene);
}

static void a_swap_shows_on_its_own_frame_despite_rounding(void **state) {
    (void)state;
    stage *scene =
        open_track(WU_IMAGE, LIST(wu_key, KEY(0, 1), KEY(10.0F / 30, 2), KEY(20.0F / 30, -1)));
    assert_int_equal(stage_sample(scene, 0, 0.333F).parts[0].image, 1);
    assert_int_equal(stage_sample(scene, 0, nextafterf(10.0F / 30, 0)).parts[0].image, 2);
    assert_int_equal(stage_sample(scene, 0, 20.0F / 30).parts[0].image, WU_NONE);
    stage_close(scene);
}

static void keys_that_crowd_together_are_all_found(void **state) {
    (void)state;
    wu_key keys[200] = {KEY(0, 0), KEY(1e-44F, 1)};
    for (int i = 2; i < 200; i++) {
        keys[i] = (wu_key)KEY(i < 199 ? (float)i * 1e-4F : 1000, (float)i);
    }
    stage *scene = open_track(WU_POSITION, keys, 200);
    for (int i = 0; i < 200; i++) {
        assert_near(x_of(stage_sample(scene, 0, keys[i].time)), i, 0.001);
    }
    stage_close(scene);
}

enum {
    AT_10,
    AT_20,
    TURNED,
};

static stage *open_stills(void) {
    return open_clips(
        LIST(wu_clip_desc,
             {.tracks = LIST(wu_track_desc, TRACK(WU_POSITION, KEY(0, 10)),
                             TRACK(WU_IMAGE, KEY(0, 1)), TRACK(WU_ANGLE, KEY(0, 170)))},
             {.tracks = LIST(wu_track_desc, TRACK(WU_POSITION, KEY(0, 20)),
                             TRACK(WU_IMAGE, KEY(0, 2)), TRACK(WU_ANGLE, KEY(0, -150)))},
             {.tracks = LIST(wu_track_desc, TRACK(WU_ANGLE, KEY(0, 90)))}));
}

static wu_posed cross_fade(stage *scene, uint32_t from, uint32_t to, float weight) {
    stage_sample(scene, from, 0);
    return stage_blend(scene, to, weight);
}

static void a_blend_turns_the_short_way_and_steps_halfway(void **state) {
    (void)state;
    stage *scene = open_stills();
    assert_near(x_of(cross_fade(scene, AT_10, AT_20, 0.25F)), 12.5, 1e-5);
    assert_angle(cross_fade(scene, AT_10, AT_20, 0.25F), 180);
    assert_int_equal(cross_fade(scene, AT_10, AT_20, 0.49F).parts[0].image, 1);
    assert_int_equal(cross_fade(scene, AT_10, AT_20, 0.5F).parts[0].image, 2);
    stage_close(scene);
}

static void the_rest_pose_shows_where_a_clip_animates_nothing(void **state) {
    (void)state;
    stage *scene = open_stills();
    assert_near(x_of(cross_fade(scene, AT_10, TURNED, 0.25F)), 8, 1e-5);
    assert_near(x_of(cross_fade(scene, TURNED, AT_10, 0.25F)), 4, 1e-5);
    assert_angle(cross_fade(scene, WU_NONE, AT_10, 0.2F), 34);
    assert_int_equal(cross_fade(scene, AT_10, TURNED, 0.49F).parts[0].image, 1);
    assert_int_equal(cross_fade(scene, AT_10, TURNED, 0.5F).parts[0].image, 0);
    stage_close(scene);
}

static void a_captured_blend_fades_on_from_what_it_showed(void **state) {
    (void)state;
    stage *scene = open_stills();
    assert_near(x_of(cross_fade(scene, AT_10, TURNED, 0.5F)), 6, 1e-5);
    assert_near(x_of(stage_blend(scene, AT_20, 0)), 6, 1e-5);
    assert_near(x_of(stage_blend(scene, AT_20, 0.5F)), 13, 1e-5);
    stage_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ease_follows_its_formula),
        cmocka_unit_test(a_track_holds_outside_its_keys_and_time_is_clamped),
        cmocka_unit_test(an_angle_takes_the_long_way_and_a_rotation_the_short),
        cmocka_unit_test(a_spline_through_the_zero_quaternion_stays_a_rotation),
        cmocka_unit_test(a_swap_shows_on_its_own_frame_despite_rounding),
        cmocka_unit_test(keys_that_crowd_together_are_all_found),
        cmocka_unit_test(a_blend_turns_the_short_way_and_steps_halfway),
        cmocka_unit_test(the_rest_pose_shows_where_a_clip_animates_nothing),
        cmocka_unit_test(a_captured_blend_fades_on_from_what_it_showed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
