#include "pose/carry.h"

#include "pose/rig.h"

#include <windup/draw.h>

#include <string.h>

// The other rig's number for the same picture. False if it has none.
static bool renumber_image(const wu_rig *from, const wu_rig *to, float *value) {
    const wu_image *image = *value < 0 ? NULL : from->images[(uint32_t)*value];
    *value = -1;
    for (uint32_t i = 0; image && i < to->image_count; i++) {
        if (to->images[i] && to->images[i]->id == image->id) {
            *value = (float)i;
        }
    }
    return !image || *value >= 0;
}

static void carry_property(const wu_rig *from, const float *pose, const wu_rig *to, float *carried,
                           wu_property property) {
    const wu_names *names = wu_rig_targets(from, property);
    for (uint32_t item = 0; item < names->list.count; item++) {
        uint32_t match = wu_names_find(wu_rig_targets(to, property), names->list.items[item]);
        const float *source = pose + wu_place_of(&from->layout, property, item);
        float first = source[0];
        if (match == WU_NONE || source[wu_coverage_row(property)] <= 0 ||
            (property == WU_IMAGE && !renumber_image(from, to, &first))) {
            continue;
        }
        float *target = carried + wu_place_of(&to->layout, property, match);
        for (size_t row = 0; row < wu_block_floats(property); row += WU_LANES) {
            target[row] = row == 0 ? first : source[row];
        }
    }
}

void wu_pose_carry(const wu_rig *from, const float *pose, const wu_rig *to, float *carried) {
    memcpy(carried, to->rest, to->layout.float_count * sizeof *carried);
    for (wu_property property = 0; property < WU_SECTIONS; property++) {
        carry_property(from, pose, to, carried, property);
    }
}

void wu_pose_cover(const wu_rig *rig, float *pose) {
    for (wu_property property = 0; property < WU_SECTIONS; property++) {
        for (size_t item = 0; item < wu_lanes_of(&rig->layout, property); item++) {
            pose[wu_place_of(&rig->layout, property, item) + wu_coverage_row(property)] = 1;
        }
    }
}

void wu_rig_replace_image(wu_rig *rig, uint32_t index, wu_image *image) {
    if (index < rig->image_count) {
        wu_image *old = rig->images[index];
        rig->images[index] = wu_image_retain(image);
        wu_image_release(old);
    }
}
