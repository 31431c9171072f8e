// An instance's bank and facing, which choose among the clips that share a name.
#ifndef WU_ANIMATOR_VIEWPOINT_H
#define WU_ANIMATOR_VIEWPOINT_H

#include "animator/instance.h"
#include "animator/stream.h"

// The clip of that name that it would play, or WU_NONE.
uint32_t wu_find_clip(const wu_instance *instance, const char *name);

// Likewise for one of its controller's motions.
static inline uint32_t wu_motion_clip(const wu_instance *instance, uint32_t motion) {
    const wu_binding *binding = instance->binding;
    if (!binding->has_banks) {
        return binding->motion_clips[motion];
    }
    const wu_controller *controller = binding->controller;
    return wu_find_clip(instance,
                        wu_atom_name(controller->context, controller->motions.items[motion].clip));
}

// Playback keeps its place.
void wu_set_viewpoint(wu_instance *instance, wu_viewpoint viewpoint);

// Whether what its base layer plays must be mirrored to face its way.
bool wu_is_turned_over(const wu_instance *instance);

// For saving and restoring.
void wu_visit_viewpoint(wu_stream *stream, wu_instance *instance);

#endif
