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
    const wu_source *source;
    const wu_timeline *timeline;
    wu_playhead head;
} reader;

// Where to sample the curves that share a timeline.
typedef struct cursor {
    size_t knot;              // in floats
    wide fraction, remainder; // of the segment, adding up to 1
} cursor;

KERNEL covered load_covered(wu_property property, const float *rows) {
    return (covered){load_value(property, rows), load(rows + wu_coverage_row(property))};
}

KERNEL void store_covered(wu_property property, float *rows, covered item) {
    store_value(property, rows, item.value);
    store(rows + wu_coverage_row(property), item.coverage);
}

KERNEL cursor cursor_in(wu_property property, reader *self, const wu_curve *curve) {
    if (curve->timeline && curve->timeline != self->timeline) {
        self->timeline = curve->timeline;
        self->head = wu_seek(curve->timeline, self->source->time);
    }
    return (cursor){self->head.segment * wu_coverage_row(property), splat(self->head.fraction),
                    splat(1 - self->head.fraction)};
}

// A step has to keep its value exactly, which the weighted sum, though shorter, does not.
KERNEL wide_value lerp_rows(wu_property property, const float *rows, const cursor *at) {
    wide_value from = load_value(property, rows);
    wide_value to = load_value(property, rows + wu_coverage_row(property));
    return wu_steps(property) ? (wide_value){{from.at[0] + (to.at[0] - from.at[0]) * at->fraction}}
                              : weighted_sum(from, at->remainder, to, at->fraction);
}

KERNEL wide_value sample_curve(wu_property property, const wu_curve *curve, const cursor *at,
                               size_t lane) {
    if (USUALLY(curve->is_plain)) {
        return lerp_rows(property, curve->knots + at->knot + lane, at);
    }
    if (!curve->timeline) {
        return load_value(property, curve->knots + lane);
    }
    wide_value value = lerp_rows(property, curve->knots + at->knot + lane, at);
    if (curve->bends) {
        wide_value bend = lerp_rows(property, curve->bends + 2 * at->knot + lane, at);
        value = weighted_sum(value, splat(1), bend, at->fraction * at->remainder);
    }
    if (property == WU_ROTATION && curve->strays) {
        // A spline can pass through zero.
        value.at[3] = choose(dot(value, value) < SHORTEST_SQUARED, splat(1), value.at[3]);
        value = normalized(value);
    }
    return value;
}

// What an additive layer adds to `reference` to make `value`.
KERNEL wide_value difference(wu_property property, wide_value value, wide_value reference) {
    if (property == WU_ROTATION) {
        const wide *axis = reference.at;
        bool is_unturned = all((axis[0] == 0) & (axis[1] == 0) & (axis[2] == 0));
        return is_unturned ? value : product(conjugate(reference), value);
    }
    for (size_t i = 0; i < wu_components(property); i++) {
        value.at[i] =
            property == WU_SCALE ? value.at[i] / reference.at[i] : value.at[i] - reference.at[i];
    }
    return value;
}

// A scale adds nothing where its reference is zero.
KERNEL wide_value safe_difference(wu_property property, wide_value value, wide_value reference) {
    for (size_t i = 0; property == WU_SCALE && i < wu_components(property); i++) {
        wide_mask is_zero = magnitude(reference.at[i]) < WU_SMALLEST_REFERENCE_SCALE;
        value.at[i] = choose(is_zero, splat(1), value.at[i]);
        reference.at[i] = choose(is_zero, splat(1), reference.at[i]);
    }
    return difference(property, value, reference);
}

// The inverse of difference(), by an amount from 0 to 1. A rotation's has been steadied.
KERNEL wide_value add(wu_property property, wide_value under, wide_value delta, wide amount) {
    if (property == WU_ROTATION) {
        return product(under, part_of_turn(delta, amount));
    }
    for (size_t i = 0; i < wu_components(property); i++) {
        if (property == WU_SCALE) {
            under.at[i] *= delta.at[i] * amount + (1 - amount);
        } else {
            under.at[i] += delta.at[i] * amount;
        }
    }
    return under;
}

KERNEL covered read_source(wu_property property, wu_layering layering, const float *rest,
                           reader *self, place where) {
    if (!self->source->curves) {
        return load_covered(property, self->source->pose + where.at);
    }
    const wu_curve *curve = &self->source->curves[where.block];
    cursor at = cursor_in(property, self, curve);
    wide_value value = sample_curve(property, curve, &at, where.lane);
    if (layering != WU_LAYER_OVER && !wu_steps(property)) {
        const float *reference =
            layering == WU_LAYER_ADD_REST ? rest + where.at : curve->knots + where.lane;
        value = safe_difference(property, value, load_value(property, reference));
    }
    return (covered){value, load(curve->coverage + where.lane)};
}

#endif
