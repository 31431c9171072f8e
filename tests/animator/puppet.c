#include "puppet.h"

#include "fixtures.h"

#include <math.h>

enum {
    KEY_COUNT = 3,
};

static const wu_joint_desc JOINTS[PUPPET_JOINTS] = {
    {.name = "hip", .position = {0, 2}},
    {.name = "thigh_l", .parent = "hip", .position = {0.3F}, .angle = 10},
    {.name = "knee_l", .parent = "thigh_l", .position = {0.4F, -1}},
    {.name = "foot_l", .parent = "knee_l", .position = {-0.4F, -1}},
    {.name = "thigh_r", .parent = "hip", .position = {-0.3F}, .angle = -10},
    {.name = "knee_r", .parent = "thigh_r", .position = {-0.4F, -1}},
    {.name = "foot_r", .parent = "knee_r", .position = {0.4F, -1}},
};

// What a clip may animate, and the range of its keys.
static const struct {
    const char *target;
    wu_property property;
    float low, high;
} CHANNELS[] = {
    {"hip", WU_POSITION, -3, 3},    {"hip", WU_ANGLE, -30, 30},    {"hip", WU_SCALE, 0.8F, 1.25F},
    {"thigh_l", WU_ANGLE, -40, 40}, {"knee_r", WU_ANGLE, -20, 20}, {"smile", WU_WEIGHT, 0, 1},
    {"hip", WU_OPACITY, 0, 1},      {"hip", WU_ORDER, -5, 5},
};

// Returns how many tracks the clip has. Each ends as it starts.
static uint32_t roll_tracks(uint64_t *seed, float length, wu_key (*keys)[KEY_COUNT],
                            wu_track_desc *tracks) {
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(CHANNELS); i++) {
        if (test_random(seed, 3) == 0) {
            continue;
        }
        for (int key = 0; key < KEY_COUNT; key++) {
            keys[i][key] = keys[i][0];
            keys[i][key].time = length * (float)key / 2;
            for (int axis = 0; key < 2 && axis < 3; axis++) {
                keys[i][key].value[axis] =
                    test_random_between(seed, CHANNELS[i].low, CHANNELS[i].high);
            }
        }
        tracks[count++] = (wu_track_desc){.target = CHANNELS[i].target,
                                          .property = CHANNELS[i].property,
                                          .keys = keys[i],
                                          .key_count = KEY_COUNT};
    }
    return count;
}

wu_rig *make_puppet(wu_context *context, uint64_t seed) {
    wu_clip_desc *clips = (wu_clip_desc[CLIP_COUNT]){0};
    wu_key keys[CLIP_COUNT][COUNT_OF(CHANNELS)][KEY_COUNT] = {0};
    wu_track_desc tracks[CLIP_COUNT][COUNT_OF(CHANNELS)];
    for (size_t i = 0; i < CLIP_COUNT; i++) {
        clips[i] = BARE_CLIPS[i];
        clips[i].tracks = tracks[i];
        clips[i].track_count = roll_tracks(&seed, clips[i].length, keys[i], tracks[i]);
    }
    wu_rig_desc desc = {
        .joints = JOINTS,
        .joint_count = PUPPET_JOINTS,
        .morphs = &(wu_morph_desc){.name = "smile"},
        .morph_count = 1,
        .parts = &(wu_part_desc){.name = "hip", .image = WU_NONE},
        .part_count = 1,
        .clips = clips,
        .clip_count = CLIP_COUNT,
        .feet = (const char *[]){"foot_l", "foot_r"},
        .foot_count = 2,
    };
    return wu_rig_create(context, &desc);
}

puppet_pose read_pose(const wu_posed *posed) {
    puppet_pose pose;
    size_t count = 0;
    for (; count < (size_t)16 * PUPPET_JOINTS; count++) {
        pose.numbers[count] = posed->matrices[count];
    }
    pose.numbers[count++] = posed->morph_weights[0];
    pose.numbers[count++] = posed->parts[0].opacity;
    pose.numbers[count] = posed->parts[0].order;
    for (size_t i = 0; i < COUNT_OF(pose.numbers); i++) {
        assert_true(isfinite(pose.numbers[i]));
    }
    return pose;
}

puppet_pose pose_of(wu_animator animator, float fraction) {
    wu_posed posed;
    assert_ok(wu_get_pose(animator, fraction, &posed));
    return read_pose(&posed);
}

void assert_same_pose(puppet_pose actual, puppet_pose expected, double tolerance) {
    for (size_t i = 0; i < COUNT_OF(actual.numbers); i++) {
        assert_near(actual.numbers[i], expected.numbers[i], tolerance);
    }
}
