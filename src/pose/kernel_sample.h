// Part of kernels.c: reading WIDTH items' property from a clip or a pose, into registers.
#ifndef WU_POSE_KERNEL_SAMPLE_H
#define WU_POSE_KERNEL_SAMPLE_H

#include "pose/kernels.h"
#include "pose/wide.h"

// A quaternion whose squared length is less has no direction to speak of.
static const float SHORTEST_SQUARED = 1e-30F;

typedef struct covered {
    wide_value value;
    wide coverage;
} covered;

// Which WIDTH items' property a kernel is at.
typedef struct place {
    size_t block; // among all of the pose's
    size_t lane;  // within the block
    size_t at;    // the index in a pose of the first component
} place;

// A source being read. It keeps its key from one curve to the next, as most share a timeline.
typedef struct reader {
    wu_source source;
    const wu_timeline *timeline;
    size_t segment;
    wide fraction;
} reader;

KERNEL covered load_covered(wu_property property, const float *rows) {
    return (covered){load_value(property, rows), load(rows + wu_coverage_row(property))};
}

KERNEL void store_covered(wu_property property, float *rows, covered item) {
    store_value(property, rows, item.value);
    store(rows + wu_coverage_row(property), item.coverage);
}

KERNEL void seek(reader *self, const wu_timeline *timeline) {
    wu_playhead head = wu_seek(timeline, self->source.time);
    self->timeline = timeline;
    self->segment = head.segment;
    self->fraction = splat(head.fraction);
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

KERNEL wide_value sample_curve(wu_property property, reader *self, const wu_curve *curve,
                               size_t lane) {
    if (!curve->timeline) {
        return load_value(property, curve->knots + lane);
    }
    if (RARELY(curve->timeline != self->timeline)) {
        seek(self, curve->timeline);
    }
    size_t knot = self->segment * wu_coverage_row(property);
    wide u = self->fraction;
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

// What an additive layer adds to `reference` to make `value`.
KERNEL wide_value difference(wu_property property, wide_value value, wide_value reference) {
    if (property == WU_ROTATION) {
        return product(conjugate(reference), value);
    }
    for (size_t i = 0; i < wu_components(property) && !wu_steps(property); i++) {
        if (property == WU_SCALE) {
            wide_mask is_zero = magnitude(reference.at[i]) < WU_SMALLEST_REFERENCE_SCALE;
            value.at[i] = choose(is_zero, splat(1), value.at[i] / reference.at[i]);
        } else {
            value.at[i] -= reference.at[i];
        }
    }
    return value;
}

KERNEL covered read_source(wu_property property, wu_layering layering, const float *rest,
                           reader *self, place where) {
    if (!self->source.curves) {
        return load_covered(property, self->source.pose + where.at);
    }
    const wu_curve *curve = &self->source.curves[where.block];
    wide_value value = sample_curve(property, self, curve, where.lane);
    if (layering != WU_LAYER_OVER) {
        const float *reference =
            layering == WU_LAYER_ADD_REST ? rest + where.at : curve->knots + where.lane;
        value = difference(property, value, load_value(property, reference));
    }
    return (covered){value, load(curve->coverage + where.lane)};
}

#endif
