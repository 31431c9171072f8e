// The workload written plainly with cglm: keys are indexed directly, rotations are blended by
// normalized lerp, and no joint samples a clip that it does not show.
#ifndef WU_BENCH_BASELINE_H
#define WU_BENCH_BASELINE_H

#include "workload.h"

void pose_baseline(workload *work, moment now, size_t character, mat4 matrices[JOINTS]);

#endif
