// An instance's lifetime, and giving it another controller or rig.
#include "animator/instance.h"

#include "animator/links.h"
#include "animator/playback.h"
#include "animator/stage.h"

#include <math.h>

static bool make_parameters(wu_context *context, wu_instance *made) {
    uint32_t count = made->controller->parameters.count;
    wu_parameters *parameters = &made->parameters;
    if (count == 0) {
        return true;
    }
    parameters->values = wu_alloc(context, count, sizeof(double) + 2 * sizeof(bool));
    if (!parameters->values) {
        return false;
    }
    parameters->used = (bool *)(parameters->values + count);
    parameters->fresh = parameters->used + count;
    for (uint32_t i = 0; i < count; i++) {
        parameters->values[i] = made->controller->parameters.items[i].initial;
    }
    return true;
}

static bool make_machines(wu_context *context, wu_instance *made) {
    const wu_controller *controller = made->controller;
    made->machines = wu_alloc(context, controller->layers.count, sizeof *made->machines);
    bool allocated = made->machines != NULL;
    while (allocated && made->layer_count < controller->layers.count) {
        wu_machine *machine = &made->machines[made->layer_count];
        *machine = (wu_machine){
            .instance = made,
            .layer = made->layer_count++,
            .current = WU_NONE,
            .entered = wu_now(made),
            .timeout = INFINITY,
            .clock.searched = WU_LAP_UNSTARTED,
            .playback = wu_silence,
            .clip_speed = 1,
        };
        allocated = WU_RESERVE(context, machine->tags, controller->most_tags) &&
                    WU_RESERVE(context, machine->last_tags, controller->most_tags);
    }
    return allocated;
}

wu_status wu_make_parts(const wu_instance *like, wu_binding *binding, wu_instance *made) {
    if (!binding) {
        return WU_OUT_OF_MEMORY;
    }
    *made = (wu_instance){
        .handle = like->handle,
        .binding = binding,
        .controller = binding->controller,
        .time = like->time,
    };
    wu_context *context = binding->stage->context;
    if (!make_parameters(context, made) || !make_machines(context, made)) {
        wu_free_parts(made);
        return WU_OUT_OF_MEMORY;
    }
    return WU_OK;
}

void wu_free_parts(wu_instance *instance) {
    wu_context *context = instance->handle.stage->context;
    for (uint32_t layer = 0; layer < instance->layer_count; layer++) {
        wu_machine *machine = &instance->machines[layer];
        wu_drop_blend(machine);
        wu_controller_release(machine->marks_owner);
        wu_free(context, machine->tags.items);
        wu_free(context, machine->last_tags.items);
        wu_free(context, machine->queue.items);
    }
    wu_free(context, instance->machines);
    wu_free(context, instance->parameters.values);
    wu_binding_release(instance->binding);
}

void wu_adopt_parts(wu_instance *instance, const wu_instance *made) {
    wu_free_parts(instance);
    *instance = *made;
    for (uint32_t layer = 0; layer < instance->layer_count; layer++) {
        instance->machines[layer].instance = instance;
    }
    wu_reschedule(instance);
}

wu_instance *wu_instance_create(wu_stage *stage, wu_controller *controller, wu_rig *rig) {
    wu_instance *instance = wu_alloc(stage->context, 1, sizeof *instance);
    if (!instance || !wu_take_slot(stage, instance)) {
        wu_free(stage->context, instance);
        return NULL;
    }
    instance->time = (wu_ramp){.since = (double)stage->tick, .rate = 1};
    wu_instance made;
    if (wu_make_parts(instance, wu_bind(stage, controller, rig), &made) != WU_OK) {
        wu_instance_destroy(instance);
        return NULL;
    }
    wu_adopt_parts(instance, &made);
    return instance;
}

void wu_instance_destroy(wu_instance *instance) {
    if (instance) {
        wu_free_parts(instance);
        wu_vacate_slot(instance->handle);
        wu_free(instance->handle.stage->context, instance);
    }
}

wu_status wu_set_controller(wu_instance *instance, wu_controller *controller) {
    wu_binding *binding = wu_bind(instance->handle.stage, controller, instance->binding->rig);
    wu_instance made;
    wu_status status = wu_make_parts(instance, binding, &made);
    if (status != WU_OK) {
        return status;
    }
    wu_machine *old = &instance->machines[0];
    wu_machine *base = &made.machines[0];
    base->playback = old->playback;
    base->playback.state = WU_NONE;
    base->clip_speed = old->clip_speed;
    base->queue = old->queue;
    old->queue.items = NULL;
    wu_adopt_parts(instance, &made);
    return WU_OK;
}

wu_status wu_set_rig(wu_instance *instance, wu_rig *rig) {
    wu_binding *old = instance->binding;
    if (rig == old->rig) {
        return WU_OK;
    }
    wu_binding *binding = wu_bind(old->stage, old->controller, rig);
    if (!binding) {
        return WU_OUT_OF_MEMORY;
    }
    instance->binding = binding;
    for (uint32_t layer = 0; layer < instance->layer_count; layer++) {
        wu_machine *machine = &instance->machines[layer];
        wu_refit_playback(machine, &machine->playback);
        wu_retime_exit_clock(machine);
        wu_blend *blend = machine->blend;
        if (blend && blend->capture) {
            // A capture only fits the rig that it was taken on.
            wu_pool_give(&old->captures, blend->capture);
            blend->capture = NULL;
            blend->from = machine->playback;
        } else if (blend) {
            wu_refit_playback(machine, &blend->from);
        }
    }
    wu_binding_release(old);
    wu_reschedule(instance);
    return WU_OK;
}
