// Sampling and blending written plainly with cglm, straight from a rig's description, to hold the
// vector kernels to. It shares no code with them.
#ifndef WU_TEST_POSE_REFERENCE_H
#define WU_TEST_POSE_REFERENCE_H

#include "pose/recipe.h"

#include <cglm/cglm.h>

#define REFERENCE_ITEMS 24  // the most joints, morphs or parts
#define REFERENCE_SAMPLES 3 // the most in a mix

typedef struct reference_property {
    vec4 value;
    float coverage;
} reference_property;

typedef struct reference_pose {
    reference_property at[WU_ANGLE][REFERENCE_ITEMS];
} reference_pose;

// Whether a mask takes in each property of each item.
typedef struct reference_mask {
    bool has[WU_ANGLE][REFERENCE_ITEMS];
} reference_mask;

void reference_rest(const wu_rig_desc *rig, reference_pose *pose);

// A layer's output. It reads `beneath` in place of any pose that the mixes point to.
void reference_layer(const wu_rig_desc *rig, const wu_layer_recipe *layer,
                     const reference_pose *beneath, reference_pose *output);

// Lays a layer's output on a pose. `mask` may be NULL.
void reference_apply(reference_pose *pose, reference_pose *output, const wu_layer_recipe *layer,
                     const reference_mask *mask);

// Adds the joint, the morph and the part that have this number, and so the same name.
void reference_mask_add(const wu_rig_desc *rig, uint32_t item, reference_mask *mask);

// Whether any blend since the last call was of rotations so nearly opposite that rounding decides
// which way is shorter.
bool reference_was_ambiguous(void);

void reference_matrix(const wu_rig_desc *rig, reference_pose *pose, uint32_t joint, mat4 matrix);

#endif
