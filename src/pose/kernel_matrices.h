// Part of kernels.c: from a local pose to model matrices.
#ifndef WU_POSE_KERNEL_MATRICES_H
#define WU_POSE_KERNEL_MATRICES_H

#include "pose/rig.h"
#include "pose/wide.h"

// The columns of a matrix that fit in one vector.
#define COLUMNS (WIDTH / 4)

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
    wide sx = 2 * scale.at[0];
    wide sy = 2 * scale.at[1];
    wide sz = 2 * scale.at[2];
    store_columns(matrices,
                  transpose(sx * (0.5F - y * y - z * z), sx * (x * y + z * w), sx * (x * z - y * w),
                            splat(0)),
                  transpose(sy * (x * y - z * w), sy * (0.5F - x * x - z * z), sy * (y * z + x * w),
                            splat(0)));
    store_columns(matrices + 8,
                  transpose(sz * (x * z + y * w), sz * (y * z - x * w), sz * (0.5F - x * x - y * y),
                            splat(0)),
                  transpose(position.at[0], position.at[1], position.at[2], splat(1)));
}

KERNEL wide_value load_items(wu_property property, const wu_layout *layout, const float *pose,
                             size_t first) {
    return load_value(property, pose + wu_place_of(layout, property, first));
}

static bool local_matrices(const wu_rig *rig, const float *local, float *matrices) {
    wu_layout layout = rig->layout;
    wide size = splat(0);
    for (size_t first = 0; first < wu_lanes_of(&layout, WU_POSITION); first += WIDTH) {
        wide_value scale = load_items(WU_SCALE, &layout, local, first);
        size += scale.at[0] * scale.at[0] + scale.at[1] * scale.at[1] + scale.at[2] * scale.at[2];
        store_matrices(matrices + first * WU_MATRIX_FLOATS,
                       load_items(WU_POSITION, &layout, local, first),
                       load_items(WU_ROTATION, &layout, local, first), scale);
    }
    return all(size < INFINITY); // only scales multiply from layer to layer
}

// child = parent * child, where the child's last row is 0, 0, 0, 1. Returns a sum of the result.
KERNEL wide multiply(const float *parent, float *child) {
    wide x = load_in_each_quad(parent);
    wide y = load_in_each_quad(parent + 4);
    wide z = load_in_each_quad(parent + 8);
    wide results[4 / COLUMNS];
    for (size_t i = 0; i < 4 / COLUMNS; i++) {
        wide columns = load(child + i * WIDTH);
        results[i] = x * SPREAD(columns, 0);
        if (i == 4 / COLUMNS - 1) {
            results[i] += load_in_last_quad(parent + 12);
        }
        results[i] += y * SPREAD(columns, 1);
        results[i] += z * SPREAD(columns, 2);
        store(child + i * WIDTH, results[i]);
    }
    for (size_t i = 1; i < 4 / COLUMNS; i++) {
        results[0] += results[i];
    }
    return results[0];
}

static bool attach(const wu_rig *rig, const uint32_t *joints, size_t count, float *matrices) {
    const uint32_t *parents = rig->parents;
    wide sum = splat(0);
    for (size_t i = 0; i < count; i++) {
        size_t joint = joints[i];
        sum += multiply(matrices + parents[joint] * WU_MATRIX_FLOATS,
                        matrices + joint * WU_MATRIX_FLOATS);
    }
    return all(magnitude(sum) < INFINITY);
}

#endif
