// Root motion: a joint's travel, taken out of the pose and handed to the host.
#include "animator/advance.h"

#include "animator/fade.h"
#include "animator/motion.h"
#include "animator/stage.h"

#include <math.h>

static bool travels(const wu_instance *instance, const wu_playback *playback) {
    return !playback->done && wu_root_joint_of(instance, playback->state) != WU_NONE;
}

// A captured source is frozen, and goes nowhere.
static bool source_travels(const wu_machine *machine) {
    const wu_blend *blend = machine->blend;
    return blend && isinf(blend->source_stopped) && travels(machine->instance, &blend->from);
}

bool wu_has_root_motion(const wu_machine *machine) {
    return travels(machine->instance, &machine->playback) || source_travels(machine);
}

// Adds `scale` times the joint's place at a position within one pass.
static void add_place(const wu_instance *instance, const wu_playback *playback, double position,
                      double scale, double *sum) {
    wu_sample samples[WU_MAX_MOTIONS];
    uint32_t count = wu_sample_playback(instance, playback, position, samples);
    uint32_t joint = wu_root_joint_of(instance, playback->state);
    double mirror = wu_is_mirrored(instance, playback->state) ? -1 : 1;
    double place[3] = {0};
    double total = 0;
    for (const wu_sample *sample = samples; sample < samples + count; sample++) {
        float point[3];
        if (wu_joint_travel(instance->binding->rig, sample->clip, joint, sample->time, point)) {
            total += sample->weight;
            for (int axis = 0; axis < 3; axis++) {
                place[axis] += (double)sample->weight * point[axis];
            }
        }
    }
    // As in the pose, clips whose weights add up to more than 1 share the joint.
    for (int axis = 0; axis < 3; axis++) {
        sum[axis] += scale * place[axis] / fmax(total, 1) * (axis == 0 ? mirror : 1);
    }
}

// Adds `scale` times how far the joint has come at a position, each whole loop included.
static void add_distance(const wu_instance *instance, const wu_playback *playback, bool loops,
                         double position, double scale, double *sum) {
    double passes = loops ? floor(position) : 0;
    add_place(instance, playback, fmin(fmax(position - passes, 0), 1), scale, sum);
    if (passes != 0) {
        add_place(instance, playback, 1, scale * passes, sum);
        add_place(instance, playback, 0, -scale * passes, sum);
    }
}

// Returns the position that it has been added up to.
static double add_travel(const wu_instance *instance, const wu_playback *playback, bool loops,
                         double weight, double *sum) {
    double position = wu_ramp_at(&playback->position, wu_now(instance));
    add_distance(instance, playback, loops, position, weight, sum);
    add_distance(instance, playback, loops, playback->heard, -weight, sum);
    return position;
}

void wu_notify_travel(wu_machine *machine) {
    const wu_instance *instance = machine->instance;
    const wu_playback *playback = &machine->playback;
    double mid_tick = wu_now(instance) - instance->time.rate / 2;
    double share = machine->blend ? wu_blend_weight(machine, mid_tick) : 1;
    double sum[3] = {0};
    if (travels(instance, playback)) {
        add_travel(instance, playback, playback->loop && machine->queue.count == 0, share, sum);
    }
    if (machine->blend && source_travels(machine)) {
        wu_playback *from = &machine->blend->from;
        from->heard = add_travel(instance, from, from->loop, 1 - share, sum);
    }
    wu_notice notice = {.kind = WU_ROOT_MOTION, .node = machine->current};
    bool moved = false;
    for (int axis = 0; axis < 3; axis++) {
        notice.travel[axis] = (float)(sum[axis] * machine->weight);
        moved |= notice.travel[axis] != 0;
    }
    if (moved) {
        wu_notify(machine, notice);
    }
}
