#include "crowd.h"

#include "measure.h"
#include "rig.h"

#include <stdlib.h>

// Long enough that the cross-fade hardly moves while it is timed.
static const double FADE_SECONDS = 600;

static const char *const PHASE = "phase";

static void add_state(wu_builder *builder, wu_node layer, int clip) {
    wu_add_state(builder, layer,
                 &(wu_state_desc){
                     .name = CLIP_NAMES[clip],
                     .clip = CLIP_NAMES[clip],
                     .cycle_offset_parameter = PHASE,
                 });
}

static wu_controller *make_controller(wu_context *context, const wu_rig *rig) {
    wu_builder *builder = wu_builder_create(context, &(wu_controller_desc){.name = "crowd"});
    wu_add_parameter(builder, &(wu_parameter_desc){.name = PHASE, .type = WU_FLOAT});

    wu_node base = wu_add_layer(builder, &(wu_layer_desc){.name = "base"});
    add_state(builder, base, FADING_OUT);
    add_state(builder, base, FADING_IN);

    wu_layer_desc upper = {
        .name = "upper",
        .weight = WU_SOME(OVERRIDE_WEIGHT),
        .mask = WU_STRINGS(wu_rig_joint_name(rig, UPPER_BODY)),
    };
    add_state(builder, wu_add_layer(builder, &upper), OVERRIDING);

    wu_layer_desc breath = {
        .name = "breath",
        .weight = WU_SOME(ADDITIVE_WEIGHT),
        .blending = WU_ADDITIVE,
    };
    add_state(builder, wu_add_layer(builder, &breath), ADDED);
    return wu_builder_finish(builder);
}

mat4 *allocate_matrices(size_t count) {
#ifdef _WIN32 // which has no aligned_alloc
    return malloc(count * JOINTS * sizeof(mat4));
#else
    return aligned_alloc(sizeof(mat4), count * JOINTS * sizeof(mat4));
#endif
}

static bool tick(crowd *self) {
    size_t count = 0;
    bool stepped = wu_stage_step(self->stage) == WU_OK;
    wu_take_notices(self->stage, &count);
    return stepped;
}

// An animator holds what destroying it gives back. Another keeps what they share alive.
static bool weigh_animator(crowd *self) {
    wu_animator pair[2];
    if (wu_animator_create(self->stage, self->controller, self->rig, &pair[0]) != WU_OK ||
        wu_animator_create(self->stage, self->controller, self->rig, &pair[1]) != WU_OK) {
        return false;
    }
    size_t before = self->live_bytes;
    wu_animator_destroy(pair[1]);
    self->own_bytes = before - self->live_bytes;
    return wu_animator_destroy(pair[0]) == WU_OK;
}

// Runs the animators for one loop, to see how far the stage's schedule and notices grow for them.
static bool spawn(crowd *self) {
    size_t before = self->live_bytes;
    uint32_t phase = wu_find_parameter(self->controller, PHASE);
    for (size_t i = 0; i < self->count; i++) {
        wu_animator *animator = &self->animators[i];
        if (wu_animator_create(self->stage, self->controller, self->rig, animator) != WU_OK ||
            wu_set_float(*animator, phase, phase_of(i)) != WU_OK) {
            return false;
        }
        wu_take_notices(self->stage, &(size_t){0});
        self->buffers[i] = self->matrices + i * JOINTS;
    }
    for (int i = 0; i < WU_TICKS_PER_SECOND; i++) {
        if (!tick(self)) {
            return false;
        }
    }
    self->stage_bytes = (self->live_bytes - before) / self->count - self->own_bytes;
    return true;
}

static bool start_fading(crowd *self) {
    wu_node target = wu_find_node(self->controller, 0, CLIP_NAMES[FADING_IN]);
    bool fine = true;
    for (size_t i = 0; fine && i < self->count; i++) {
        fine = wu_cross_fade(self->animators[i], target, FADE_SECONDS) == WU_OK;
    }
    while (fine && moment_of(self).fade < FADE) {
        fine = tick(self);
    }
    return fine;
}

static bool allocate_scratch(crowd *self) {
    for (size_t i = 0; i < self->threads; i++) {
        self->scratch[i] = malloc(wu_scratch_bytes(self->stage));
        if (!self->scratch[i]) {
            return false;
        }
    }
    return true;
}

bool open_crowd(crowd *self, const workload *work, size_t count, size_t threads) {
    *self = (crowd){
        .count = count,
        .threads = threads,
        .animators = calloc(count, sizeof *self->animators),
        .matrices = allocate_matrices(count),
        .buffers = (void **)calloc(count, sizeof *self->buffers),
    };
    self->context =
        wu_context_create(&(wu_context_desc){.allocator = counting_allocator(&self->live_bytes)});
    self->rig = self->context ? make_rig(self->context, work) : NULL;
    self->controller = self->rig ? make_controller(self->context, self->rig) : NULL;
    self->stage = self->controller ? wu_stage_create(self->context) : NULL;
    return self->stage && self->animators && self->matrices && self->buffers &&
           weigh_animator(self) && spawn(self) && start_fading(self) && allocate_scratch(self);
}

void close_crowd(crowd *self) {
    for (size_t i = 0; i < self->threads; i++) {
        free(self->scratch[i]);
    }
    free((void *)self->buffers);
    free(self->matrices);
    free(self->animators);
    wu_stage_destroy(self->stage);
    wu_controller_release(self->controller);
    wu_rig_release(self->rig);
    wu_context_destroy(self->context);
}

static bool pose_share(const share *part) {
    const crowd *self = part->user;
    return wu_pose_batch(self->animators + part->first, self->buffers + part->first, part->count, 0,
                         self->scratch[part->thread], wu_scratch_bytes(self->stage)) == WU_OK;
}

bool play_frame(crowd *self) {
    return tick(self) && split_work(self->threads, self->count, pose_share, self);
}

// The fade began one whole loop after the other clips, so all four are in step.
moment moment_of(const crowd *self) {
    double time = (double)wu_stage_get_tick(self->stage) / WU_TICKS_PER_SECOND;
    return (moment){time, (float)((time - 1) / FADE_SECONDS)};
}
