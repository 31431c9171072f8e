// Poses: pure functions over borrowed buffers. None allocates, and any thread may call them.
//
// A pose is wu_pose_floats() floats with no pointers among them, so it can be copied and saved as
// bytes. It needs only a float's alignment. Each property has a value and a coverage from 0 to 1;
// as far as it is not covered, what lies beneath shows, which in the end is the rig at rest.
#ifndef WU_POSE_POSE_H
#define WU_POSE_POSE_H

#include <windup/rig.h>

size_t wu_pose_floats(const wu_rig *rig);

// The pose that covers nothing. It lasts as long as the rig.
const float *wu_pose_empty(const wu_rig *rig);

// The clip at `time`, which is clamped to its length: a caller that loops wraps it first.
// A clip of WU_NONE gives the empty pose.
void wu_pose_sample(const wu_rig *rig, uint32_t clip, float time, float *pose);

// A cross-fade: `from` at weight 0 and `to` at 1. Rotations take the short way, and steps are
// those of `to` from 0.5 on. `pose` may be either of the two.
void wu_pose_blend(const wu_rig *rig, const float *from, const float *to, float weight,
                   float *pose);

// Lays the pose over the rig at rest and works out its model matrices. The result points into
// `buffer`, which is wu_posed_bytes() long and has a float's alignment.
wu_posed wu_pose_finish(const wu_rig *rig, const float *pose, void *buffer);

// Whether untrusted bytes, at any alignment, are safe to use as a pose of this rig.
bool wu_pose_is_valid(const wu_rig *rig, const void *bytes, size_t size);

// For messages: the name that `name` is probably a misspelling of, or NULL.
const char *wu_rig_nearest_joint(const wu_rig *rig, const char *name);
const char *wu_rig_nearest_morph(const wu_rig *rig, const char *name);
const char *wu_rig_nearest_clip(const wu_rig *rig, const char *name);

#endif
