// What CROWD and SPARSE animate, as plain keys that any implementation can take.
//
// Each character cross-fades two clips, overrides half its joints with a third and adds a fourth.
// All four loop in one second, with evenly spaced keys.
#ifndef WU_BENCH_WORKLOAD_H
#define WU_BENCH_WORKLOAD_H

#include <cglm/cglm.h>
#include <stdint.h>

#define FADE 0.3 // where the cross-fade is when timing starts
#define OVERRIDE_WEIGHT 0.7F
#define ADDITIVE_WEIGHT 0.5F

enum {
    JOINTS = 64,
    MOST_KEYS = 31,
    UPPER_BODY = 1, // the joint whose subtree is overridden: 32 of the 64
};

enum {
    FADING_OUT,
    FADING_IN,
    OVERRIDING,
    ADDED, // as its difference from the rig at rest
    CLIPS,
};

typedef struct joint_keys {
    versor rotations[MOST_KEYS];
    vec3 positions[MOST_KEYS], scales[MOST_KEYS];
} joint_keys;

typedef struct workload {
    int position_keys, rotation_keys, scale_keys; // 1 for a constant
    vec3 rest_positions[JOINTS];                  // at rest, nothing is turned or scaled
    bool overridden[JOINTS];
    joint_keys clips[CLIPS][JOINTS];
} workload;

// The frame that characters are at.
typedef struct moment {
    double time; // in seconds
    float fade;
} moment;

void fill_workload(workload *work, bool is_sparse);

// -1 for the root.
static inline int parent_of(int joint) {
    return joint == 0 ? -1 : (joint - 1) / 2;
}

// From 0 to 1. Neighbours are far apart, so that none finds another's keys in the cache.
static inline double phase_of(size_t character) {
    double turns = (double)character * 0.6180339887498949;
    return turns - floor(turns);
}

#endif
