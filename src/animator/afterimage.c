#include "animator/afterimage.h"

#include "animator/compose.h"
#include "animator/stage.h"
#include "pose/carry.h"

#include <math.h>
#include <string.h>

static const double FADE_TICKS = 6;

wu_afterimage *wu_take_afterimage(const wu_instance *instance) {
    const wu_rig *rig = instance->binding->rig;
    wu_stage *stage = instance->handle.stage;
    if (!rig || !wu_stock_scratch(stage)) {
        return NULL;
    }
    size_t size = sizeof(wu_afterimage) + wu_pose_floats(rig) * sizeof(float);
    wu_afterimage *taken = wu_alloc(stage->context, 1, size);
    if (taken) {
        taken->tick = stage->tick;
        wu_capture_layers(instance, taken->pose);
        wu_pose_cover(rig, taken->pose);
    }
    return taken;
}

static bool shows_other_than(const wu_instance *instance, const wu_afterimage *before) {
    wu_afterimage *now = wu_take_afterimage(instance);
    size_t size = wu_pose_floats(instance->binding->rig) * sizeof(float);
    bool differs = now && memcmp(now->pose, before->pose, size) != 0;
    wu_free(instance->handle.stage->context, now);
    return differs;
}

void wu_offer_afterimage(wu_instance *instance, wu_afterimage *before, bool is_needed) {
    if (before && (is_needed || shows_other_than(instance, before))) {
        wu_drop_afterimage(instance);
        instance->afterimage = before;
    } else {
        wu_free(instance->handle.stage->context, before);
    }
}

void wu_drop_afterimage(wu_instance *instance) {
    wu_free(instance->handle.stage->context, instance->afterimage);
    instance->afterimage = NULL;
}

wu_layer_recipe wu_afterimage_layer(const wu_instance *instance, double fraction) {
    double age = (double)(instance->handle.stage->tick - instance->afterimage->tick) + fraction;
    return (wu_layer_recipe){
        .to = {.pinned_joint = WU_NONE, .beneath = instance->afterimage->pose},
        .progress = 1,
        .layering = WU_LAYER_OVER,
        .weight = (float)fmax(1 - age / FADE_TICKS, 0),
    };
}
