// Sampling and blending written plainly with cglm, straight from a rig's description, to hold the
// vector kernels to. It shares no code with them.
#ifndef WU_TEST_POSE_REFERENCE_H
#define WU_TEST_POSE_REFERENCE_H

#include <windup/rig.h>

#include <cglm/cglm.h>

#define REFERENCE_ITEMS 24 // the most joints, morphs or parts

typedef struct reference_property {
    vec4 value;
    float coverage;
} reference_property;

typedef struct reference_pose {
    reference_property at[WU_ANGLE][REFERENCE_ITEMS];
} reference_pose;

void reference_sample(const wu_rig_desc *rig, uint32_t clip, float time, reference_pose *pose);
void reference_blend(reference_pose *pose, reference_pose *to, float weight);

// Lays the pose over the rig at rest, after which every value counts.
void reference_finish(const wu_rig_desc *rig, reference_pose *pose);
void reference_matrix(const wu_rig_desc *rig, reference_pose *pose, uint32_t joint, mat4 matrix);

#endif
