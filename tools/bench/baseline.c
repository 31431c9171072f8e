#include "baseline.h"

typedef struct transform {
    versor rotation;
    vec3 position, scale;
} transform;

// The key before a time, and how far it is to the next.
typedef struct cursor {
    int key;
    float fraction;
} cursor;

typedef struct cursors {
    cursor position, rotation, scale;
} cursors;

static cursor cursor_at(float time, int key_count) {
    float place = time * (float)(key_count - 1);
    int key = (int)place < key_count - 1 ? (int)place : key_count - 2;
    return (cursor){key, place - (float)key}; // -1 for a constant
}

static inline void sample_vector(vec3 *keys, cursor at, vec3 out) {
    if (at.key < 0) {
        glm_vec3_copy(keys[0], out);
    } else {
        glm_vec3_lerp(keys[at.key], keys[at.key + 1], at.fraction, out);
    }
}

static inline void sample(joint_keys *keys, const cursors *at, transform *out) {
    versor *turns = &keys->rotations[at->rotation.key];
    glm_quat_nlerp(turns[0], turns[1], at->rotation.fraction, out->rotation);
    sample_vector(keys->positions, at->position, out->position);
    sample_vector(keys->scales, at->scale, out->scale);
}

static inline void blend(transform *pose, transform *toward, float weight) {
    glm_vec3_lerp(pose->position, toward->position, weight, pose->position);
    glm_quat_nlerp(pose->rotation, toward->rotation, weight, pose->rotation);
    glm_vec3_lerp(pose->scale, toward->scale, weight, pose->scale);
}

static inline void add(transform *pose, transform *added, vec3 rest_position, float weight) {
    glm_vec3_sub(added->position, rest_position, added->position);
    glm_vec3_muladds(added->position, weight, pose->position);
    glm_quat_nlerp(GLM_QUAT_IDENTITY, added->rotation, weight, added->rotation);
    versor turned; // without SSE, cglm's product must not overwrite its factor
    glm_quat_mul(pose->rotation, added->rotation, turned);
    glm_quat_copy(turned, pose->rotation);
    glm_vec3_lerp(GLM_VEC3_ONE, added->scale, weight, added->scale);
    glm_vec3_mul(pose->scale, added->scale, pose->scale);
}

static inline void make_matrix(transform *pose, mat4 matrix) {
    glm_quat_mat4(pose->rotation, matrix);
    glm_scale(matrix, pose->scale);
    glm_vec4(pose->position, 1, matrix[3]);
}

void pose_baseline(workload *work, moment now, size_t character, mat4 matrices[JOINTS]) {
    double turns = now.time + phase_of(character);
    float time = (float)(turns - floor(turns));
    cursors at = {cursor_at(time, work->position_keys), cursor_at(time, work->rotation_keys),
                  cursor_at(time, work->scale_keys)};
    for (int joint = 0; joint < JOINTS; joint++) {
        transform pose;
        transform other;
        sample(&work->clips[FADING_OUT][joint], &at, &pose);
        sample(&work->clips[FADING_IN][joint], &at, &other);
        blend(&pose, &other, now.fade);
        if (work->overridden[joint]) {
            sample(&work->clips[OVERRIDING][joint], &at, &other);
            blend(&pose, &other, OVERRIDE_WEIGHT);
        }
        sample(&work->clips[ADDED][joint], &at, &other);
        add(&pose, &other, work->rest_positions[joint], ADDITIVE_WEIGHT);

        if (parent_of(joint) < 0) {
            make_matrix(&pose, matrices[joint]);
        } else {
            mat4 local;
            make_matrix(&pose, local);
            glm_mul(matrices[parent_of(joint)], local, matrices[joint]);
        }
    }
}
