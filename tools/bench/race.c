// CROWD and SPARSE: Windup and the baseline take turns at the same frames.
#include "baseline.h"
#include "crowd.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FRAMES_PER_ROUND = 3,
};

// The baseline's normalized lerps hurry through the middle, which sparse keys make plain.
static const float CROWD_TOLERANCE = 0.001F;
static const float SPARSE_TOLERANCE = 0.005F;

typedef struct race {
    workload *work;
    crowd windup;
    mat4 *expected;
    moment now;
    double windup_seconds, baseline_seconds; // for a frame, in the best round
    float worst_error;
} race;

static bool pose_baseline_share(const share *part) {
    race *self = part->user;
    for (size_t i = part->first; i < part->first + part->count; i++) {
        pose_baseline(self->work, self->now, i, self->expected + i * JOINTS);
    }
    return true;
}

static void compare_matrices(race *self) {
    const float *actual = (const float *)self->windup.matrices;
    const float *expected = (const float *)self->expected;
    for (size_t i = 0; i < self->windup.count * JOINTS * 16; i++) {
        float error = fabsf(actual[i] - expected[i]);
        if (error > self->worst_error || isnan(error)) {
            self->worst_error = error;
        }
    }
}

static bool run_round(race *self) {
    size_t threads = self->windup.threads;
    moment moments[FRAMES_PER_ROUND];
    bool fine = true;

    double start = seconds_for(threads);
    for (int frame = 0; frame < FRAMES_PER_ROUND; frame++) {
        fine = play_frame(&self->windup) && fine;
        moments[frame] = moment_of(&self->windup);
    }
    double middle = seconds_for(threads);
    for (int frame = 0; frame < FRAMES_PER_ROUND; frame++) {
        self->now = moments[frame];
        fine = split_work(threads, self->windup.count, pose_baseline_share, self) && fine;
    }
    double end = seconds_for(threads);

    self->windup_seconds = fmin(self->windup_seconds, (middle - start) / FRAMES_PER_ROUND);
    self->baseline_seconds = fmin(self->baseline_seconds, (end - middle) / FRAMES_PER_ROUND);
    compare_matrices(self);
    return fine;
}

static void print_time(const char *name, double seconds, size_t count) {
    printf("%-9s %8.3f ms a frame, %6.0f ns a character\n", name, seconds * 1e3,
           seconds * 1e9 / (double)count);
}

static bool report(const race *self, const bench_options *options, float tolerance) {
    if (!(self->worst_error <= tolerance)) {
        (void)fprintf(stderr, "windup-bench: the matrices differ from the baseline's by %g\n",
                      self->worst_error);
        return false;
    }
    printf("characters %zu, joints %d, threads %zu, vectors %s, best of %zu rounds\n",
           options->count, JOINTS, options->threads, wu_rig_simd(self->windup.rig),
           options->rounds);
    printf("an instance that is not blending holds %zu bytes, and the stage %zu for each\n",
           self->windup.own_bytes, self->windup.stage_bytes);
    printf("the matrices match the baseline's to %.5f\n", self->worst_error);
    print_time("baseline", self->baseline_seconds, options->count);
    print_time("windup", self->windup_seconds, options->count);
    printf("speed-up %.2f\n", self->baseline_seconds / self->windup_seconds);
    return true;
}

static bool run_race(const bench_options *options, bool is_sparse) {
    workload work;
    fill_workload(&work, is_sparse);
    race self = {
        .work = &work,
        .expected = allocate_matrices(options->count),
        .windup_seconds = INFINITY,
        .baseline_seconds = INFINITY,
    };
    bool fine = open_crowd(&self.windup, &work, options->count, options->threads) && self.expected;
    for (size_t round = 0; fine && round < options->rounds; round++) {
        fine = run_round(&self);
    }
    if (!fine) {
        (void)fprintf(stderr, "windup-bench: the crowd could not be played: %s\n",
                      self.windup.context ? wu_error(self.windup.context) : "out of memory");
    }
    fine = fine && report(&self, options, is_sparse ? SPARSE_TOLERANCE : CROWD_TOLERANCE);
    close_crowd(&self.windup);
    free(self.expected);
    return fine;
}

bool run_crowd(const bench_options *options) {
    return run_race(options, false);
}

bool run_sparse(const bench_options *options) {
    return run_race(options, true);
}
