// Rigs for the pose tests.
#ifndef WU_TEST_POSE_FIXTURES_H
#define WU_TEST_POSE_FIXTURES_H

#include "pose/recipe.h"
#include "reference.h"
#include "support/support.h"

// An array and its count, for two neighbouring fields of a descriptor.
#define LIST(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)

// A key, and a track of the joint or part named "arm".
#define KEY(at, ...)                                                                               \
    {                                                                                              \
        .time = (at), .value = { __VA_ARGS__ }                                                     \
    }
#define TRACK(kind, ...)                                                                           \
    { .target = "arm", .property = (kind), .keys = LIST(wu_key, __VA_ARGS__) }

enum {
    RANDOM_CLIPS = 3,
    RANDOM_KEYS = 6,
    RANDOM_IMAGES = 4,
    RANDOM_TRACKS = REFERENCE_ITEMS * WU_ANGLE,
};

// A description with every kind of track and key, and the storage that it points into.
typedef struct random_rig {
    wu_rig_desc desc;
    char names[REFERENCE_ITEMS][8];
    float rotations[REFERENCE_ITEMS][4], scales[REFERENCE_ITEMS][3];
    wu_joint_desc joints[REFERENCE_ITEMS];
    wu_morph_desc morphs[REFERENCE_ITEMS];
    wu_part_desc parts[REFERENCE_ITEMS];
    wu_image *images[RANDOM_IMAGES];
    wu_clip_desc clips[RANDOM_CLIPS];
    wu_track_desc tracks[RANDOM_CLIPS][RANDOM_TRACKS];
    wu_key keys[RANDOM_CLIPS][RANDOM_TRACKS][RANDOM_KEYS];
} random_rig;

// Valid until the next call. Without `hierarchy`, every joint is a root.
const wu_rig_desc *random_rig_desc(uint64_t *seed, bool hierarchy);

// A track of any target, and a clip of such tracks.
#define OF(name, kind, ...)                                                                        \
    { .target = (name), .property = (kind), .keys = LIST(wu_key, __VA_ARGS__) }
#define CLIP(...)                                                                                  \
    { .tracks = LIST(wu_track_desc, __VA_ARGS__) }

// A mix of { clip, time, weight } samples, and one of a single clip at its start.
#define MIX(...)                                                                                   \
    { .samples = LIST(wu_sample, __VA_ARGS__), .pinned_joint = WU_NONE }
#define STILL(clip) MIX({(clip), 0, 1})

// Poses a list of layers.
#define COMPOSE(scene, ...)                                                                        \
    stage_compose(scene, &(wu_recipe){.layers = LIST(wu_layer_recipe, __VA_ARGS__)})

// A rig in a context of its own, and room to pose it.
typedef struct stage {
    test_heap heap;
    wu_context *context;
    wu_rig *rig;
    float *pose, *other, *scratch, *mask;
    void *finished;
} stage;

stage *stage_open(const wu_rig_desc *desc);
void stage_close(stage *self); // fails if anything leaked

wu_posed stage_compose(stage *self, const wu_recipe *recipe);

// These three show `pose`, and check that it is valid.
wu_posed stage_finish(stage *self);
wu_posed stage_sample(stage *self, uint32_t clip, float time);
wu_posed stage_blend(stage *self, uint32_t clip, float weight); // toward the start of the clip

void assert_joint_at(wu_posed posed, uint32_t joint, double x, double y, double z);
void assert_finite(wu_posed posed);

// Of the first joint.
float x_of(wu_posed posed);
void assert_angle(wu_posed posed, double degrees);

#endif
