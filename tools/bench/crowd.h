// The workload played through Windup's public API, as a host would.
#ifndef WU_BENCH_CROWD_H
#define WU_BENCH_CROWD_H

#include "bench.h"
#include "workload.h"

#include <windup/animator.h>

typedef struct crowd {
    size_t count, threads;
    size_t live_bytes;
    size_t own_bytes, stage_bytes; // for each animator, while it is not blending
    wu_context *context;
    wu_rig *rig;
    wu_controller *controller;
    wu_stage *stage;
    wu_animator *animators;
    mat4 *matrices; // JOINTS for each character
    void **buffers; // each character's place in `matrices`
    void *scratch[MOST_THREADS];
} crowd;

// Leaves every character partway through a long cross-fade. Close the crowd even if this fails.
bool open_crowd(crowd *self, const workload *work, size_t count, size_t threads);
void close_crowd(crowd *self);

// One tick of the stage, then every character's matrices.
bool play_frame(crowd *self);

moment moment_of(const crowd *self);

// Room for so many characters' matrices, to be released with free().
mat4 *allocate_matrices(size_t count);

#endif
