// Part of kernels.c: from a local pose to model matrices.
#ifndef WU_POSE_KERNEL_MATRICES_H
#define WU_POSE_KERNEL_MATRICES_H

#include "pose/rig.h"
#include "pose/wide.h"

// What takes the place of an infinity.
static const float OVERFLOWED = 1e30F;

// Four vectors, whose quads are each one column of a matrix.
typedef struct transposed {
    wide at[4];
} transposed;

// Vector i gets the column of item i, and with AVX that of item i + 4 beside it.
KERNEL transposed transpose(wide x, wide y, wide z, wide w) {
    wide xy_low = SHUFFLE_QUADS(x, y, 0, 1, 0, 1);
    wide xy_high = SHUFFLE_QUADS(x, y, 2, 3, 2, 3);
    wide zw_low = SHUFFLE_QUADS(z, w, 0, 1, 0, 1);
    wide zw_high = SHUFFLE_QUADS(z, w, 2, 3, 2, 3);
    return (transposed){{
        SHUFFLE_QUADS(xy_low, zw_low, 0, 2, 0, 2),
        SHUFFLE_QUADS(xy_low, zw_low, 1, 3, 1, 3),
        SHUFFLE_QUADS(xy_high, zw_high, 0, 2, 0, 2),
        SHUFFLE_QUADS(xy_high, zw_high, 1, 3, 1, 3),
    }};
}

// Stores two neighbouring columns of WIDTH matrices.
KERNEL void store_columns(float *column, transposed left, transposed right) {
    for (size_t i = 0; i < 4; i++, column += WU_MATRIX_FLOATS) {
#if WIDTH == 8
        store(column, _mm256_permute2f128_ps(left.at[i], right.at[i], 0x20));
        store(column + 4 * WU_MATRIX_FLOATS, _mm256_permute2f128_ps(left.at[i], right.at[i], 0x31));
#else
        store(column, left.at[i]);
        store(column + 4, right.at[i]);
#endif
    }
}

KERNEL void store_matrices(float *matrices, wide_value position, wide_value rotation,
                           wide_value scale) {
    wide x = rotation.at[0];
    wide y = rotation.at[1];
    wide z = rotation.at[2];
    wide w = rotation.at[3];
    wide twice = 2 / dot(rotation, rotation);
    wide sx = twice * scale.at[0];
    wide sy = twice * scale.at[1];
    wide sz = twice * scale.at[2];
    wide zero = splat(0);
    store_columns(matrices,
                  transpose(scale.at[0] - sx * (y * y + z * z), sx * (x * y + z * w),
                            sx * (x * z - y * w), zero),
                  transpose(sy * (x * y - z * w), scale.at[1] - sy * (x * x + z * z),
                            sy * (y * z + x * w), zero));
    store_columns(matrices + 8,
                  transpose(sz * (x * z + y * w), sz * (y * z - x * w),
                            scale.at[2] - sz * (x * x + y * y), zero),
                  transpose(position.at[0], position.at[1], position.at[2], splat(1)));
}

static bool local_matrices(const wu_rig *rig, const float *local, float *matrices) {
    const wu_section *sections = rig->layout.sections;
    const float *positions = local + sections[WU_POSITION].first_float;
    const float *rotations = local + sections[WU_ROTATION].first_float;
    const float *scales = local + sections[WU_SCALE].first_float;
    wide limit = splat(rig->safe_scale_squared);
    wide_mask is_safe = limit > 0;
    for (size_t blocks = sections[WU_POSITION].block_count; blocks > 0; blocks--) {
        for (size_t lane = 0; lane < WU_LANES; lane += WIDTH) {
            wide_value scale = load_value(WU_SCALE, scales + lane);
            const wide *s = scale.at;
            is_safe &= s[0] * s[0] + s[1] * s[1] + s[2] * s[2] < limit;
            store_matrices(matrices, load_value(WU_POSITION, positions + lane),
                           load_value(WU_ROTATION, rotations + lane), scale);
            matrices += WIDTH * WU_MATRIX_FLOATS;
        }
        positions += wu_block_floats(WU_POSITION);
        rotations += wu_block_floats(WU_ROTATION);
        scales += wu_block_floats(WU_SCALE);
    }
    return all(is_safe);
}

// child = parent * child, where the child's last row is 0, 0, 0, 1.
KERNEL void multiply(const float *parent, float *child) {
    wide x = load_in_each_quad(parent);
    wide y = load_in_each_quad(parent + 4);
    wide z = load_in_each_quad(parent + 8);
    wide origin = load_in_last_quad(parent + 12);
    for (size_t at = 0; at < WU_MATRIX_FLOATS; at += WIDTH) {
        wide columns = load(child + at);
        wide sum = x * SPREAD(columns, 0);
        if (at + WIDTH == WU_MATRIX_FLOATS) {
            sum += origin;
        }
        store(child + at, sum + y * SPREAD(columns, 1) + z * SPREAD(columns, 2));
    }
}

static void attach(const wu_attachment *attachments, size_t count, float *matrices) {
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        multiply(matrices + attachments[i].parent, matrices + attachments[i].child);
    }
}

static void make_finite(float *matrices, size_t count) {
    for (size_t at = 0; at < count * WU_MATRIX_FLOATS; at += WIDTH) {
        wide entries = load(matrices + at);
        wide overflowed = choose(magnitude(entries) == INFINITY,
                                 times_sign_of(splat(OVERFLOWED), entries), splat(0));
        store(matrices + at, choose(magnitude(entries) < INFINITY, entries, overflowed));
    }
}

#endif
