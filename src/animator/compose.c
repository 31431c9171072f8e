#include "animator/compose.h"

#include "animator/playback.h"
#include "animator/stage.h"
#include "animator/switch.h"
#include "pose/pose.h"

// Two poses, then a finished one.
bool wu_stock_scratch(const wu_binding *binding) {
    const wu_rig *rig = binding->rig;
    size_t floats = rig ? 2 * wu_pose_floats(rig) + wu_posed_bytes(rig) / sizeof(float) + 1 : 0;
    return WU_RESERVE(binding->stage->context, binding->stage->scratch, floats);
}

static void sample(const wu_rig *rig, const wu_playback *playback, double position, float *pose) {
    float length = playback->clip == WU_NONE ? 0 : wu_rig_clip(rig, playback->clip)->length;
    wu_pose_sample(rig, playback->clip, (float)position * length, pose);
}

static void compose_layer(const wu_machine *machine, double time, float *pose, float *scratch) {
    const wu_rig *rig = machine->instance->binding->rig;
    const wu_playback *playback = &machine->playback;
    sample(rig, playback, wu_position_at(playback, time, machine->queue.count > 0), pose);

    const wu_blend *blend = machine->blend;
    if (!blend) {
        return;
    }
    if (!blend->capture) {
        sample(rig, &blend->from, wu_position_at(&blend->from, time, false), scratch);
    }
    const float *from = blend->capture ? blend->capture : scratch;
    wu_pose_blend(rig, from, pose, (float)wu_blend_weight(machine, time), pose);
}

void wu_capture(const wu_machine *machine, float *capture) {
    if (machine->instance->binding->rig) {
        compose_layer(machine, wu_now(machine->instance), capture,
                      wu_stage_of(machine)->scratch.items);
    }
}

wu_status wu_compose(const wu_instance *instance, double fraction, wu_posed *posed) {
    const wu_rig *rig = instance->binding->rig;
    wu_stage *stage = instance->handle.stage;
    if (!rig) {
        return wu_fail(stage->context, WU_INVALID, "there is no rig to pose");
    }
    if (!(fraction >= 0 && fraction <= 1)) {
        return wu_fail(stage->context, WU_INVALID, "a tick's fraction must be from 0 to 1");
    }
    if (!wu_stock_scratch(instance->binding)) {
        return WU_OUT_OF_MEMORY;
    }
    float *pose = stage->scratch.items;
    size_t floats = wu_pose_floats(rig);
    double time = wu_ramp_at(&instance->time, (double)stage->tick + fraction);
    compose_layer(&instance->machines[0], time, pose, pose + floats);
    *posed = wu_pose_finish(rig, pose, pose + 2 * floats);
    return WU_OK;
}
