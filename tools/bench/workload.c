#include "workload.h"

// From -1 to 1, back where it started after one second, and different for each `seed`.
static float sway(int seed, int key, int key_count) {
    float time = key_count > 1 ? (float)key / (float)(key_count - 1) : 0;
    return sinf(2 * GLM_PIf * time + (float)seed * 2.4F);
}

static void fill_joint(workload *work, int clip, int joint) {
    joint_keys *keys = &work->clips[clip][joint];
    int seed = (clip * JOINTS + joint) * 9;
    for (int key = 0; key < MOST_KEYS; key++) {
        vec3 turn;
        for (int i = 0; i < 3; i++) {
            keys->positions[key][i] =
                work->rest_positions[joint][i] + 0.05F * sway(seed + i, key, work->position_keys);
            keys->scales[key][i] = 1 + 0.05F * sway(seed + 3 + i, key, work->scale_keys);
            turn[i] = 0.3F * sway(seed + 6 + i, key, work->rotation_keys);
        }
        glm_quatv(keys->rotations[key], glm_vec3_norm(turn), turn);
    }
}

void fill_workload(workload *work, bool is_sparse) {
    work->position_keys = work->scale_keys = is_sparse ? 1 : MOST_KEYS;
    work->rotation_keys = is_sparse ? 6 : MOST_KEYS;
    for (int joint = 0; joint < JOINTS; joint++) {
        glm_vec3_copy((vec3){joint % 2 ? 0.1F : -0.1F, 0.2F, 0}, work->rest_positions[joint]);
        work->overridden[joint] =
            joint == UPPER_BODY || (joint > 0 && work->overridden[parent_of(joint)]);
        for (int clip = 0; clip < CLIPS; clip++) {
            fill_joint(work, clip, joint);
        }
    }
}
