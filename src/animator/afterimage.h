// When a reload changes what an instance shows, the pose from before fades out over the new one.
// It is only for the eye: no link, event or saved state knows of it.
#ifndef WU_ANIMATOR_AFTERIMAGE_H
#define WU_ANIMATOR_AFTERIMAGE_H

#include "animator/instance.h"

typedef struct wu_afterimage {
    uint64_t tick; // of the stage, so that it fades even if the instance's time stands still
    float pose[];
} wu_afterimage;

// Of what it shows now. NULL if it has no rig, or there is no memory.
wu_afterimage *wu_take_afterimage(const wu_instance *instance);

// Takes it over, and keeps it if the instance now shows something else, or `is_needed` anyway.
void wu_offer_afterimage(wu_instance *instance, wu_afterimage *before, bool is_needed);

void wu_drop_afterimage(wu_instance *instance);

// The layer that goes over all others. The instance must have an afterimage.
wu_layer_recipe wu_afterimage_layer(const wu_instance *instance, double fraction);

#endif
