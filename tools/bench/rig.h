// The workload's keys as a Windup rig. Joints are named by their numbers.
#ifndef WU_BENCH_RIG_H
#define WU_BENCH_RIG_H

#include "workload.h"

#include <windup/rig.h>

extern const char *const CLIP_NAMES[CLIPS];

// NULL when out of memory.
wu_rig *make_rig(wu_context *context, const workload *work);

#endif
