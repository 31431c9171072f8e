// Rigs disagree about which way a right-hand joint's axes point, so reflecting each local
// transform is not enough. Each joint has a correction: the turn from its partner's reflected axes
// at rest to its own. With it, a symmetric rig at rest is its own mirror image.
#include "pose/mirror.h"

#include "pose/local.h"

#include <string.h>

static versors load_quaternion(const float *floats) {
    return (versors){{floats[0], floats[1], floats[2], floats[3]}};
}

static versors reflected(versors rotation) {
    return (versors){{rotation.x, -rotation.y, -rotation.z, rotation.w}};
}

static void find_model_rotations(const wu_rig *rig, float (*rotations)[4]) {
    for (uint32_t joint = 0; joint < wu_rig_joint_count(rig); joint++) {
        versors own = wu_get_rotation(rig, rig->rest, joint);
        memcpy(rotations[joint], own.raw, sizeof own);
    }
    for (uint32_t i = 0; i < rig->child_count; i++) {
        uint32_t joint = rig->children[i];
        versors model = glms_quat_normalize(glms_quat_mul(
            load_quaternion(rotations[rig->parents[joint]]), load_quaternion(rotations[joint])));
        memcpy(rotations[joint], model.raw, sizeof model);
    }
}

bool wu_prepare_mirror(wu_rig *rig) {
    uint32_t count = wu_rig_joint_count(rig);
    float(*corrections)[4] = wu_arena_alloc(&rig->arena, count, sizeof *corrections);
    float(*model)[4] = corrections ? wu_alloc(rig->arena.context, count, sizeof *model) : NULL;
    if (!model) {
        return false;
    }
    find_model_rotations(rig, model);
    for (uint32_t joint = 0; joint < count; joint++) {
        versors image = reflected(load_quaternion(model[rig->joint_partners[joint]]));
        versors turn = glms_quat_mul(glms_quat_conjugate(image), load_quaternion(model[joint]));
        memcpy(corrections[joint], turn.raw, sizeof turn);
    }
    rig->mirror_corrections = (const float *)corrections;
    wu_free(rig->arena.context, (void *)model);
    return true;
}

static void swap_pairs(const wu_rig *rig, wu_property property, const uint32_t *partners,
                       float *pose) {
    for (uint32_t item = 0; item < wu_rig_targets(rig, property)->list.count; item++) {
        if (partners[item] <= item) {
            continue;
        }
        float *own = pose + wu_place_of(&rig->layout, property, item);
        float *other = pose + wu_place_of(&rig->layout, property, partners[item]);
        for (size_t row = 0; row < wu_block_floats(property); row += WU_LANES) {
            glm_swapf(own + row, other + row);
        }
    }
}

static versors correction_of(const wu_rig *rig, uint32_t joint) {
    return joint == WU_NONE ? GLMS_QUAT_IDENTITY
                            : load_quaternion(rig->mirror_corrections + (size_t)4 * joint);
}

static void reflect_joint(const wu_rig *rig, bool is_difference, uint32_t joint, float *pose) {
    versors own = correction_of(rig, joint);
    versors into_parent = glms_quat_conjugate(correction_of(rig, rig->parents[joint]));

    vec3s position = wu_get_vector(rig, pose, WU_POSITION, joint);
    position.x = -position.x;
    position = glms_quat_rotatev(into_parent, position);
    wu_set_item(rig, pose, WU_POSITION, joint, position.raw);

    // A difference turns the joint about its own axes, not its parent's.
    versors rotation = glms_quat_mul(reflected(wu_get_rotation(rig, pose, joint)), own);
    rotation = glms_quat_mul(is_difference ? glms_quat_conjugate(own) : into_parent, rotation);
    wu_set_item(rig, pose, WU_ROTATION, joint, rotation.raw);
}

void wu_mirror(const wu_rig *rig, bool is_difference, float *pose) {
    swap_pairs(rig, WU_POSITION, rig->joint_partners, pose);
    swap_pairs(rig, WU_ROTATION, rig->joint_partners, pose);
    swap_pairs(rig, WU_SCALE, rig->joint_partners, pose);
    swap_pairs(rig, WU_WEIGHT, rig->morph_partners, pose);
    for (uint32_t joint = 0; joint < wu_rig_joint_count(rig); joint++) {
        reflect_joint(rig, is_difference, joint, pose);
    }
}
