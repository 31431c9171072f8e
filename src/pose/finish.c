#include "pose/pose.h"

#include "pose/rig.h"
#include "pose/wide.h"

// A column of a matrix.
typedef float quad __attribute__((vector_size(4 * sizeof(float))));

#undef SHUFFLE
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)

KERNEL quad load_quad(const float *floats) {
    quad vector;
    memcpy(&vector, floats, sizeof vector);
    return vector;
}

KERNEL void store_quad(float *floats, quad vector) {
    memcpy(floats, &vector, sizeof vector);
}

KERNEL quad zip_low(quad a, quad b) {
    return SHUFFLE(a, b, 0, 4, 1, 5);
}

KERNEL quad zip_high(quad a, quad b) {
    return SHUFFLE(a, b, 2, 6, 3, 7);
}

KERNEL quad quad_from(wide row, size_t lane) {
    return load_quad((const float *)&row + lane);
}

// Transposes four rows into the same column of WIDTH matrices.
KERNEL void store_columns(float *column, wide x, wide y, wide z, wide w) {
    for (size_t lane = 0; lane < WIDTH; lane += 4, column += 4 * WU_MATRIX_FLOATS) {
        quad xz_low = zip_low(quad_from(x, lane), quad_from(z, lane));
        quad xz_high = zip_high(quad_from(x, lane), quad_from(z, lane));
        quad yw_low = zip_low(quad_from(y, lane), quad_from(w, lane));
        quad yw_high = zip_high(quad_from(y, lane), quad_from(w, lane));
        store_quad(column, zip_low(xz_low, yw_low));
        store_quad(column + WU_MATRIX_FLOATS, zip_high(xz_low, yw_low));
        store_quad(column + 2 * WU_MATRIX_FLOATS, zip_low(xz_high, yw_high));
        store_quad(column + 3 * WU_MATRIX_FLOATS, zip_high(xz_high, yw_high));
    }
}

// A property of WIDTH items from `first` on, with the rest pose showing where it is not covered.
KERNEL wide_value over_rest(wu_property property, const wu_rig *rig, const float *pose,
                            size_t first) {
    size_t at = wu_place_of(&rig->layout, property, first);
    wide coverage = load(pose + at + wu_coverage_row(property));
    return mix(property, load_value(property, rig->rest + at), load_value(property, pose + at),
               coverage);
}

KERNEL void store_local_matrices(const wu_rig *rig, const float *pose, size_t first,
                                 float *matrices) {
    wide_value position = over_rest(WU_POSITION, rig, pose, first);
    wide_value rotation = over_rest(WU_ROTATION, rig, pose, first);
    wide_value scale = over_rest(WU_SCALE, rig, pose, first);
    wide x = rotation.at[0];
    wide y = rotation.at[1];
    wide z = rotation.at[2];
    wide w = rotation.at[3];
    wide sx = 2 * scale.at[0];
    wide sy = 2 * scale.at[1];
    wide sz = 2 * scale.at[2];
    store_columns(matrices, sx * (0.5F - y * y - z * z), sx * (x * y + z * w), sx * (x * z - y * w),
                  splat(0));
    store_columns(matrices + 4, sy * (x * y - z * w), sy * (0.5F - x * x - z * z),
                  sy * (y * z + x * w), splat(0));
    store_columns(matrices + 8, sz * (x * z + y * w), sz * (y * z - x * w),
                  sz * (0.5F - x * x - y * y), splat(0));
    store_columns(matrices + 12, position.at[0], position.at[1], position.at[2], splat(1));
}

// child = parent * child, for matrices whose last row is 0, 0, 0, 1.
KERNEL void attach(const float *parent, float *child) {
    quad x = load_quad(parent);
    quad y = load_quad(parent + 4);
    quad z = load_quad(parent + 8);
    quad origin = load_quad(parent + 12);
    for (size_t i = 0; i < 4; i++) {
        quad column = load_quad(child + 4 * i);
        quad turned = x * column[0] + y * column[1] + z * column[2];
        store_quad(child + 4 * i, i == 3 ? turned + origin : turned);
    }
}

// The count of a section's items, rounded up to whole blocks, which is what kernels write.
static size_t lanes_of(const wu_rig *rig, wu_property property) {
    return rig->layout.sections[property].block_count * WU_LANES;
}

static void finish_joints(const wu_rig *rig, const float *pose, float *matrices) {
    for (size_t first = 0; first < lanes_of(rig, WU_POSITION); first += WIDTH) {
        store_local_matrices(rig, pose, first, matrices + first * WU_MATRIX_FLOATS);
    }
    for (uint32_t i = 0; i < rig->child_count; i++) {
        uint32_t joint = rig->children[i];
        attach(matrices + rig->parents[joint] * WU_MATRIX_FLOATS,
               matrices + joint * WU_MATRIX_FLOATS);
    }
}

static void finish_morphs(const wu_rig *rig, const float *pose, float *weights) {
    for (size_t i = 0; i < rig->morph_names.list.count; i++) {
        weights[i] = over_rest(WU_WEIGHT, rig, pose, i - i % WIDTH).at[0][i % WIDTH];
    }
}

static float part_value(wu_property property, const wu_rig *rig, const float *pose, size_t part) {
    size_t at = wu_place_of(&rig->layout, property, part);
    float coverage = pose[at + wu_coverage_row(property)];
    return rig->rest[at] * (1 - coverage) + pose[at] * coverage;
}

static void finish_parts(const wu_rig *rig, const float *pose, wu_posed_part *parts) {
    for (size_t i = 0; i < rig->part_names.list.count; i++) {
        float image = part_value(WU_IMAGE, rig, pose, i);
        parts[i] = (wu_posed_part){
            .image = image < 0 ? WU_NONE : (uint32_t)image,
            .order = part_value(WU_ORDER, rig, pose, i),
            .opacity = clamp(part_value(WU_OPACITY, rig, pose, i), 1), // an ease can overshoot
        };
    }
}

wu_posed wu_pose_finish(const wu_rig *rig, const float *pose, void *buffer) {
    float *matrices = buffer;
    float *weights = matrices + lanes_of(rig, WU_POSITION) * WU_MATRIX_FLOATS;
    wu_posed_part *parts = (wu_posed_part *)(weights + rig->morph_names.list.count);
    finish_joints(rig, pose, matrices);
    finish_morphs(rig, pose, weights);
    finish_parts(rig, pose, parts);
    return (wu_posed){
        .matrices = matrices,
        .morph_weights = weights,
        .parts = parts,
        .joint_count = rig->joint_names.list.count,
        .morph_count = rig->morph_names.list.count,
        .part_count = rig->part_names.list.count,
    };
}
