// Checking a rig's description.
#ifndef WU_POSE_CHECK_H
#define WU_POSE_CHECK_H

#include "pose/rig.h"

// The first step in making a rig: gives it its names and parents, and reports every error.
// False if there was one, or when out of memory.
bool wu_check_rig_desc(wu_rig *rig, const wu_rig_desc *desc);

#endif
