#include "reference.h"

#include <string.h>

static uint32_t find_target(const wu_rig_desc *rig, wu_property property, const char *name) {
    for (uint32_t i = 0;; i++) {
        const char *candidate = NULL;
        if (property == WU_WEIGHT) {
            candidate = rig->morphs[i].name;
        } else if (property == WU_OPACITY || property == WU_IMAGE || property == WU_ORDER) {
            candidate = rig->parts[i].name;
        } else {
            candidate = rig->joints[i].name;
        }
        if (strcmp(candidate, name) == 0) {
            return i;
        }
    }
}

// Not glm_quat_slerp, which forgets the short way when the two are nearly opposite in sign.
static void slerp(versor from, versor to, float t, versor out) {
    versor step;
    glm_quat_conjugate(from, step);
    glm_quat_mul(step, to, step);
    if (step[3] < 0) {
        glm_vec4_negate(step);
    }
    vec3 axis = {step[0], step[1], step[2]};
    glm_quatv(step, 2 * atan2f(glm_vec3_norm(axis), step[3]) * t, axis);
    glm_quat_mul(from, step, out);
}

static void mix(wu_property property, vec4 from, vec4 to, float t, vec4 out) {
    if (property == WU_ROTATION) {
        slerp(from, to, t, out);
    } else {
        glm_vec4_lerp(from, to, t, out);
    }
}

static float css_ease(const float curve[4], float u) {
    float s = 0.5F;
    for (int i = 2; i < 24; i++) {
        float step = ldexpf(1, -i);
        s += glm_bezier(s, 0, curve[0], curve[2], 1) < u ? step : -step;
    }
    return glm_bezier(s, 0, curve[1], curve[3], 1);
}

static float ease(const wu_key *key, float u) {
    switch (key->ease) {
    case WU_EASE_STEP:
        return 0;
    case WU_EASE_IN:
        return glm_ease_quad_in(u);
    case WU_EASE_OUT:
        return glm_ease_quad_out(u);
    case WU_EASE_IN_OUT:
        return glm_smoothstep(0, 1, u);
    case WU_EASE_BACK:
        return glm_ease_back_out(u);
    case WU_EASE_CURVE:
        return css_ease(key->curve, u);
    default:
        return u;
    }
}

static void read_key(wu_property property, const wu_key *key, vec4 value) {
    memcpy(value, key->value, sizeof(vec4));
    if (property == WU_ROTATION) {
        glm_quat_normalize(value);
    }
}

static void sample_track(const wu_track_desc *track, float time, vec4 value) {
    const wu_key *key = track->keys;
    const wu_key *last = key + track->key_count - 1;
    while (key < last && key[1].time <= time) {
        key++;
    }
    read_key(track->property, key, value);
    if (key == last || time <= key->time || track->property == WU_IMAGE ||
        track->property == WU_ORDER) {
        return;
    }
    vec4 next;
    read_key(track->property, key + 1, next);
    float duration = key[1].time - key->time;
    float u = (time - key->time) / duration;
    if (key->ease != WU_EASE_CUBIC) {
        mix(track->property, value, next, ease(key, u), value);
        return;
    }
    for (int i = 0; i < 4; i++) {
        value[i] = glm_bezier(u, value[i], value[i] + key->out_tangent[i] * duration / 3,
                              next[i] - key[1].in_tangent[i] * duration / 3, next[i]);
    }
    if (track->property == WU_ROTATION) {
        glm_quat_normalize(value);
    }
}

void reference_sample(const wu_rig_desc *rig, uint32_t clip, float time, reference_pose *pose) {
    *pose = (reference_pose){0};
    const wu_clip_desc *desc = &rig->clips[clip];
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const wu_track_desc *track = &desc->tracks[i];
        wu_property property = track->property == WU_ANGLE ? WU_ROTATION : track->property;
        reference_property *sampled =
            &pose->at[property][find_target(rig, property, track->target)];
        sampled->coverage = 1;
        sample_track(track, glm_clamp(time, 0, desc->length), sampled->value);
        if (track->property == WU_ANGLE) {
            glm_quat(sampled->value, glm_rad(sampled->value[0]), 0, 0, 1);
        }
    }
}

static void blend_property(wu_property property, reference_property *from, reference_property *to,
                           float weight) {
    if (property == WU_IMAGE || property == WU_ORDER) {
        *from = weight < 0.5F ? *from : *to;
        return;
    }
    float coverage = glm_lerp(from->coverage, to->coverage, weight);
    if (from->coverage == 0) {
        glm_vec4_copy(to->value, from->value);
    } else if (to->coverage > 0) {
        mix(property, from->value, to->value, to->coverage * weight / coverage, from->value);
    }
    from->coverage = coverage;
}

void reference_blend(reference_pose *pose, reference_pose *to, float weight) {
    for (wu_property property = 0; property < WU_ANGLE; property++) {
        for (size_t i = 0; i < REFERENCE_ITEMS; i++) {
            blend_property(property, &pose->at[property][i], &to->at[property][i], weight);
        }
    }
}

static void over_rest(reference_pose *pose, wu_property property, uint32_t item, vec4 rest) {
    reference_property *posed = &pose->at[property][item];
    if (posed->coverage > 0) {
        mix(property, rest, posed->value, posed->coverage, rest);
    }
    glm_vec4_copy(rest, posed->value);
}

static void finish_joint(const wu_joint_desc *joint, reference_pose *pose, uint32_t index) {
    vec4 position = {0};
    vec4 scale = {1, 1, 1};
    versor rotation;
    memcpy(position, joint->position, sizeof(vec3));
    glm_quat(rotation, glm_rad(joint->angle), 0, 0, 1);
    if (joint->rotation) {
        memcpy(rotation, joint->rotation, sizeof(versor));
        glm_quat_normalize(rotation);
    }
    if (joint->scale) {
        memcpy(scale, joint->scale, sizeof(vec3));
    }
    over_rest(pose, WU_POSITION, index, position);
    over_rest(pose, WU_ROTATION, index, rotation);
    over_rest(pose, WU_SCALE, index, scale);
}

void reference_finish(const wu_rig_desc *rig, reference_pose *pose) {
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        finish_joint(&rig->joints[i], pose, i);
    }
    for (uint32_t i = 0; i < rig->morph_count; i++) {
        over_rest(pose, WU_WEIGHT, i, (vec4){rig->morphs[i].weight});
    }
    for (uint32_t i = 0; i < rig->part_count; i++) {
        over_rest(pose, WU_OPACITY, i, (vec4){1 - rig->parts[i].transparency});
        over_rest(pose, WU_IMAGE, i, (vec4){(float)rig->parts[i].image});
        over_rest(pose, WU_ORDER, i, (vec4){rig->parts[i].order});
    }
}

void reference_matrix(const wu_rig_desc *rig, reference_pose *pose, uint32_t joint, mat4 matrix) {
    const char *parent = rig->joints[joint].parent;
    glm_mat4_identity(matrix);
    if (parent) {
        reference_matrix(rig, pose, find_target(rig, WU_POSITION, parent), matrix);
    }
    glm_translate(matrix, pose->at[WU_POSITION][joint].value);
    glm_quat_rotate(matrix, pose->at[WU_ROTATION][joint].value, matrix);
    glm_scale(matrix, pose->at[WU_SCALE][joint].value);
}
