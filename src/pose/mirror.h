// Left and right: a rig's pairs, and a pose's reflection in the plane x = 0.
#ifndef WU_POSE_MIRROR_H
#define WU_POSE_MIRROR_H

#include "pose/checker.h"

// Gives a rig that has its names its partners: those of the description, or those that the names
// suggest.
void wu_check_pairs(wu_checker *self);

// Once the rig has its rest pose and the order of its joints. False when out of memory.
bool wu_prepare_mirror(wu_rig *rig);

// `is_difference` for the output of an additive layer.
void wu_mirror(const wu_rig *rig, bool is_difference, float *pose);

#endif
