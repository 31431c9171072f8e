// What a reload needs of rigs and poses.
#ifndef WU_POSE_CARRY_H
#define WU_POSE_CARRY_H

#include "pose/pose.h"

// A pose of one rig as a pose of another, matched by name. What has no match is left uncovered.
void wu_pose_carry(const wu_rig *from, const float *pose, const wu_rig *to, float *carried);

// Makes every property count in full, so that nothing shows from beneath.
void wu_pose_cover(const wu_rig *rig, float *pose);

// The only change that a rig can undergo. No other thread may be using it.
void wu_rig_replace_image(wu_rig *rig, uint32_t index, wu_image *image);

#endif
