#include "pose/pose.h"

#include "pose/rig.h"
#include "pose/wide.h"

#include <float.h>

// Each side counts as far as it covers the property. So where only one does, its value stays and
// its coverage fades, which lets what lies beneath come through.
KERNEL void blend_lanes(wu_property property, const float *from, const float *to, float weight,
                        float *out) {
    size_t coverage_row = wu_coverage_row(property);
    wide arriving = load(to + coverage_row) * weight;
    wide coverage = load(from + coverage_row) * (1 - weight) + arriving;
    wide share = arriving / (coverage + FLT_MIN); // 0, not NaN, where neither covers it
    wide_value value = mix(property, load_value(property, from), load_value(property, to), share);
    store_value(property, out, value);
    store(out + coverage_row, coverage);
}

KERNEL void blend_section(wu_property property, const wu_rig *rig, const float *from,
                          const float *to, float weight, float *pose) {
    wu_section section = rig->layout.sections[property];
    for (size_t i = 0; i < section.block_count; i++) {
        for (size_t lane = 0; lane < WU_LANES; lane += WIDTH) {
            size_t at = section.first_float + i * wu_block_floats(property) + lane;
            blend_lanes(property, from + at, to + at, weight, pose + at);
        }
    }
}

void wu_pose_blend(const wu_rig *rig, const float *from, const float *to, float weight,
                   float *pose) {
    weight = clamp(weight, 1);
    blend_section(WU_POSITION, rig, from, to, weight, pose);
    blend_section(WU_ROTATION, rig, from, to, weight, pose);
    blend_section(WU_SCALE, rig, from, to, weight, pose);
    blend_section(WU_WEIGHT, rig, from, to, weight, pose);
    blend_section(WU_OPACITY, rig, from, to, weight, pose);

    // The steps end the pose. Their coverage steps with them.
    size_t steps = rig->layout.sections[WU_IMAGE].first_float;
    const float *nearer = weight < 0.5F ? from : to;
    memmove(pose + steps, nearer + steps, (rig->layout.float_count - steps) * sizeof *pose);
}
