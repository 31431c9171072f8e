#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void fill(uint64_t *seed, float *values, size_t count, float low, float high) {
    for (size_t i = 0; i < count; i++) {
        values[i] = test_random_between(seed, low, high);
    }
}

static void random_value(uint64_t *seed, wu_property property, float value[4]) {
    static const float RANGES[][2] = {
        [WU_POSITION] = {-3, 3},  [WU_ROTATION] = {-1, 1},  [WU_SCALE] = {0.5F, 1.1F},
        [WU_WEIGHT] = {-2, 2},    [WU_OPACITY] = {0, 1},    [WU_IMAGE] = {-1, RANDOM_IMAGES},
        [WU_ORDER] = {-100, 100}, [WU_ANGLE] = {-700, 700},
    };
    fill(seed, value, 4, RANGES[property][0], RANGES[property][1]);
    if (property == WU_IMAGE) {
        value[0] = floorf(value[0]);
    }
}

static void random_keys(uint64_t *seed, wu_track_desc *track, wu_key *keys) {
    track->keys = keys;
    track->key_count = 1 + test_random(seed, RANDOM_KEYS);
    float time = test_random(seed, 2) ? 0 : test_random_between(seed, 0, 0.3F);
    for (wu_key *key = keys; key < keys + track->key_count; key++) {
        *key = (wu_key){.time = time, .ease = test_random(seed, WU_EASE_CUBIC + 1)};
        random_value(seed, track->property, key->value);
        fill(seed, key->curve, 4, 0.05F, 0.95F);
        fill(seed, key->in_tangent, 4, -1, 1);
        fill(seed, key->out_tangent, 4, -1, 1);
        time += test_random_between(seed, 0.02F, 0.5F);
    }
}

// As an exporter bakes it: at the same times as every other track, and straight between them.
static void bake_keys(uint64_t *seed, wu_track_desc *track, wu_key *keys) {
    track->key_count = RANDOM_KEYS;
    for (size_t i = 1; i < RANDOM_KEYS; i++) {
        keys[i] = (wu_key){.time = 0.3F * (float)i};
        for (size_t c = 0; c < 4; c++) {
            keys[i].value[c] = keys[0].value[c] + test_random_between(seed, -0.005F, 0.005F);
        }
    }
    keys[0].time = 0;
    keys[0].ease = WU_EASE_LINEAR;
}

static void random_clip(uint64_t *seed, random_rig *rig, size_t index) {
    const wu_rig_desc *desc = &rig->desc;
    const uint32_t counts[] = {desc->joint_count, desc->joint_count, desc->joint_count,
                               desc->morph_count, desc->part_count,  desc->part_count,
                               desc->part_count};
    wu_clip_desc *clip = &rig->clips[index];
    *clip = (wu_clip_desc){
        .length = test_random_between(seed, 0.5F, 2),
        .tracks = rig->tracks[index],
    };
    uint32_t density = 1 + test_random(seed, 6); // in quarters
    bool is_baked = test_random(seed, 2);
    for (wu_property property = 0; property < WU_ANGLE; property++) {
        for (uint32_t item = 0; item < counts[property]; item++) {
            if (test_random(seed, 4) >= density) {
                continue;
            }
            bool as_angle = property == WU_ROTATION && test_random(seed, 2);
            wu_track_desc *track = &rig->tracks[index][clip->track_count];
            *track = (wu_track_desc){
                .target = rig->names[item],
                .property = as_angle ? WU_ANGLE : property,
            };
            wu_key *keys = rig->keys[index][clip->track_count++];
            random_keys(seed, track, keys);
            if (is_baked && property <= WU_SCALE) {
                bake_keys(seed, track, keys);
            }
        }
    }
}

static void random_item(uint64_t *seed, random_rig *rig, size_t i) {
    (void)snprintf(rig->names[i], sizeof rig->names[i], "n%zu", i);
    rig->joints[i] = (wu_joint_desc){
        .name = rig->names[i],
        .rotation = rig->rotations[i],
        .scale = rig->scales[i],
    };
    fill(seed, rig->joints[i].position, 3, -1, 1);
    fill(seed, rig->rotations[i], 4, -1, 1);
    fill(seed, rig->scales[i], 3, 0.5F, 1.1F);
    rig->morphs[i] = (wu_morph_desc){
        .name = rig->names[i],
        .weight = test_random_between(seed, 0, 1),
    };
    rig->parts[i] = (wu_part_desc){
        .name = rig->names[i],
        .joint = rig->names[0],
        .image = test_random(seed, RANDOM_IMAGES),
        .order = (float)test_random(seed, 5),
        .transparency = test_random_between(seed, 0, 1),
    };
}

// Joints are ranked from a random one on, so that parents are listed both before and after.
static void random_parents(uint64_t *seed, random_rig *rig) {
    uint32_t count = rig->desc.joint_count;
    uint32_t root = test_random(seed, count);
    for (uint32_t rank = 1; rank < count; rank++) {
        uint32_t parent = (root + test_random(seed, rank)) % count;
        rig->joints[(root + rank) % count].parent = rig->names[parent];
    }
}

const wu_rig_desc *random_rig_desc(uint64_t *seed, bool hierarchy) {
    static random_rig rig;
    rig.desc = (wu_rig_desc){
        .joints = rig.joints,
        .morphs = rig.morphs,
        .parts = rig.parts,
        .images = rig.images,
        .image_count = RANDOM_IMAGES,
        .clips = rig.clips,
        .clip_count = RANDOM_CLIPS,
    };
    rig.desc.joint_count = 1 + test_random(seed, REFERENCE_ITEMS);
    rig.desc.morph_count = test_random(seed, REFERENCE_ITEMS);
    rig.desc.part_count = test_random(seed, REFERENCE_ITEMS);
    for (size_t i = 0; i < REFERENCE_ITEMS; i++) {
        random_item(seed, &rig, i);
    }
    if (hierarchy) {
        random_parents(seed, &rig);
    }
    for (size_t i = 0; i < RANDOM_CLIPS; i++) {
        random_clip(seed, &rig, i);
    }
    return &rig.desc;
}

stage *stage_open(const wu_rig_desc *desc) {
    stage *self = test_calloc(1, sizeof *self);
    self->context = test_context(&self->heap);
    self->rig = wu_rig_create(self->context, desc);
    assert_nothing_reported(self->context);
    assert_non_null(self->rig);
    self->pose = test_malloc(wu_pose_floats(self->rig) * sizeof(float));
    self->other = test_malloc(wu_pose_floats(self->rig) * sizeof(float));
    self->scratch = test_malloc(wu_recipe_scratch_floats(self->rig) * sizeof(float));
    self->mask = test_calloc(wu_mask_floats(self->rig), sizeof(float));
    self->finished = test_malloc(wu_posed_bytes(self->rig));
    return self;
}

void stage_close(stage *self) {
    wu_rig_release(self->rig);
    wu_context_destroy(self->context);
    assert_int_equal(self->heap.live_blocks, 0);
    test_free(self->pose);
    test_free(self->other);
    test_free(self->scratch);
    test_free(self->mask);
    test_free(self->finished);
    test_free(self);
}

wu_posed stage_compose(stage *self, const wu_recipe *recipe) {
    return wu_pose_recipe(self->rig, recipe, self->scratch, self->finished);
}

wu_posed stage_finish(stage *self) {
    assert_true(wu_pose_is_valid(self->rig, self->pose, wu_pose_floats(self->rig) * sizeof(float)));
    return COMPOSE(self, {.to.beneath = self->pose, .progress = 1, .weight = 1});
}

wu_posed stage_sample(stage *self, uint32_t clip, float time) {
    wu_layer_recipe layer = {.to = MIX({clip, time, 1}), .progress = 1};
    wu_pose_layer(self->rig, &layer, self->scratch, self->pose);
    return stage_finish(self);
}

wu_posed stage_blend(stage *self, uint32_t clip, float weight) {
    memcpy(self->other, self->pose, wu_pose_floats(self->rig) * sizeof(float));
    wu_layer_recipe layer = {.from.beneath = self->other, .to = STILL(clip), .progress = weight};
    wu_pose_layer(self->rig, &layer, self->scratch, self->pose);
    return stage_finish(self);
}

void assert_joint_at(wu_posed posed, uint32_t joint, double x, double y, double z) {
    const float *origin = posed.matrices + (size_t)joint * 16 + 12;
    assert_near(origin[0], x, 0.002);
    assert_near(origin[1], y, 0.002);
    assert_near(origin[2], z, 0.002);
}

void assert_finite(wu_posed posed) {
    for (size_t i = 0; i < (size_t)posed.joint_count * 16; i++) {
        assert_true(isfinite(posed.matrices[i]));
    }
    for (size_t i = 0; i < posed.morph_count; i++) {
        assert_true(isfinite(posed.morph_weights[i]));
    }
    for (size_t i = 0; i < posed.part_count; i++) {
        assert_true(posed.parts[i].image < RANDOM_IMAGES || posed.parts[i].image == WU_NONE);
    }
}

float x_of(wu_posed posed) {
    return posed.matrices[12];
}

void assert_angle(wu_posed posed, double degrees) {
    assert_near(posed.matrices[0], cos(degrees * GLM_PI / 180), 0.001);
    assert_near(posed.matrices[1], sin(degrees * GLM_PI / 180), 0.001);
}
