#include "pose/pose.h"

#include "pose/rig.h"
#include "pose/wide.h"

#include <float.h>

// A key that is only a rounding error ahead has been reached, so a swap on frame 10 shows on it.
static const float REACH = 1 + 2 * FLT_EPSILON;

// A quaternion whose squared length is less has no direction to speak of.
static const float SHORTEST_SQUARED = 1e-30F;

// Where a time falls in a timeline. It is kept from one curve to the next, as most share theirs.
typedef struct playhead {
    float time;
    const wu_timeline *timeline;
    size_t segment;
    float fraction;
} playhead;

// The last segment that starts at or before `time`.
KERNEL size_t find_segment(const wu_timeline *timeline, float time) {
    uint32_t bucket = wu_bucket_of(timeline, time);
    size_t low = timeline->buckets[bucket];
    size_t high = timeline->buckets[bucket + 1];
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        bool reached = timeline->segments[middle].start <= time;
        low = reached ? middle : low;
        high = reached ? high : middle - 1;
    }
    return low;
}

KERNEL void seek(playhead *head, const wu_timeline *timeline) {
    head->timeline = timeline;
    head->segment = find_segment(timeline, head->time * REACH);
    const wu_segment *segment = &timeline->segments[head->segment];
    float elapsed = head->time - segment->start;
    head->fraction = elapsed > 0 ? elapsed * segment->rate : 0;
}

// Unlike mix(), this keeps a held value exactly, as an image's index needs.
KERNEL wide_value lerp_rows(wu_property property, const float *rows, wide fraction) {
    wide_value from = load_value(property, rows);
    wide_value to = load_value(property, rows + wu_coverage_row(property));
    for (size_t i = 0; i < WU_MAX_COMPONENTS; i++) {
        from.at[i] += (to.at[i] - from.at[i]) * fraction;
    }
    return from;
}

KERNEL wide_value curve_value(wu_property property, const wu_curve *curve, const playhead *head,
                              size_t lane) {
    size_t knot = head->segment * wu_coverage_row(property);
    wide u = splat(head->fraction);
    wide_value value = lerp_rows(property, curve->knots + knot + lane, u);
    if (curve->bends) {
        wide_value bend = lerp_rows(property, curve->bends + 2 * knot + lane, u);
        value = weighted_sum(value, splat(1), bend, u * (1 - u));
        if (property == WU_ROTATION) { // a spline can pass through zero
            value.at[3] = choose(dot(value, value) < SHORTEST_SQUARED, splat(1), value.at[3]);
        }
    }
    return property == WU_ROTATION ? normalized(value) : value;
}

KERNEL void sample_block(wu_property property, const wu_curve *curve, playhead *head,
                         float *block) {
    if (curve->timeline && curve->timeline != head->timeline) {
        seek(head, curve->timeline);
    }
    for (size_t lane = 0; lane < WU_LANES; lane += WIDTH) {
        wide_value value = curve->timeline ? curve_value(property, curve, head, lane)
                                           : load_value(property, curve->knots + lane);
        store_value(property, block + lane, value);
        store(block + wu_coverage_row(property) + lane, load(curve->coverage + lane));
    }
}

KERNEL void sample_section(wu_property property, const wu_rig *rig, const wu_clip *clip,
                           playhead *head, float *pose) {
    wu_section section = rig->layout.sections[property];
    const wu_curve *curves = clip->curves + section.first_block;
    for (size_t i = 0; i < section.block_count; i++) {
        sample_block(property, &curves[i], head,
                     pose + section.first_float + i * wu_block_floats(property));
    }
}

void wu_pose_sample(const wu_rig *rig, uint32_t clip, float time, float *pose) {
    if (clip >= rig->clip_names.list.count) {
        memcpy(pose, rig->rest, rig->layout.float_count * sizeof *pose);
        return;
    }
    const wu_clip *sampled = &rig->clips[clip];
    playhead head = {.time = clamp(time, sampled->info.length)};
    sample_section(WU_POSITION, rig, sampled, &head, pose);
    sample_section(WU_ROTATION, rig, sampled, &head, pose);
    sample_section(WU_SCALE, rig, sampled, &head, pose);
    sample_section(WU_WEIGHT, rig, sampled, &head, pose);
    sample_section(WU_OPACITY, rig, sampled, &head, pose);
    sample_section(WU_IMAGE, rig, sampled, &head, pose);
    sample_section(WU_ORDER, rig, sampled, &head, pose);
}
