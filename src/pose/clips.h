// Compiling a rig's clips.
#ifndef WU_POSE_CLIPS_H
#define WU_POSE_CLIPS_H

#include "pose/rig.h"

#define WU_MAX_CLIP_BYTES ((size_t)512 << 20) // of all of a rig's clips, compiled

// The last step in making a rig from a checked description. Fails when out of memory, or with a
// diagnostic when the clips are too large.
bool wu_compile_clips(wu_rig *rig, const wu_rig_desc *desc);

#endif
