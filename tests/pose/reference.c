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

static bool was_ambiguous;

bool reference_was_ambiguous(void) {
    bool was = was_ambiguous;
    was_ambiguous = false;
    return was;
}

// Without SSE, cglm's product must not overwrite its factor.
static void multiply(versor left, versor right, versor out) {
    versor product;
    glm_quat_mul(left, right, product);
    glm_quat_copy(product, out);
}

// Not glm_quat_slerp, which forgets the short way when the two are nearly opposite in sign.
static void slerp(versor from, versor to, float t, versor out) {
    versor step;
    glm_quat_conjugate(from, step);
    multiply(step, to, step);
    was_ambiguous |= t > 0 && t < 1 && fabsf(step[3]) < 0.002F;
    if (step[3] < 0) {
        glm_vec4_negate(step);
    }
    vec3 axis = {step[0], step[1], step[2]};
    glm_quatv(step, 2 * atan2f(glm_vec3_norm(axis), step[3]) * t, axis);
    multiply(from, step, out);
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

static void sample_clip(const wu_rig_desc *rig, uint32_t clip, float time, reference_pose *pose) {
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

static bool steps(wu_property property) {
    return property == WU_IMAGE || property == WU_ORDER;
}

static void rest_joint(const wu_joint_desc *joint, reference_pose *pose, uint32_t index) {
    memcpy(pose->at[WU_POSITION][index].value, joint->position, sizeof(vec3));
    memcpy(pose->at[WU_SCALE][index].value, joint->scale, sizeof(vec3));
    memcpy(pose->at[WU_ROTATION][index].value, joint->rotation, sizeof(versor));
    glm_quat_normalize(pose->at[WU_ROTATION][index].value);
}

void reference_rest(const wu_rig_desc *rig, reference_pose *pose) {
    *pose = (reference_pose){0};
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        rest_joint(&rig->joints[i], pose, i);
    }
    for (uint32_t i = 0; i < rig->morph_count; i++) {
        pose->at[WU_WEIGHT][i].value[0] = rig->morphs[i].weight;
    }
    for (uint32_t i = 0; i < rig->part_count; i++) {
        pose->at[WU_OPACITY][i].value[0] = 1 - rig->parts[i].transparency;
        pose->at[WU_IMAGE][i].value[0] = (float)rig->parts[i].image;
        pose->at[WU_ORDER][i].value[0] = rig->parts[i].order;
    }
}

static void subtract(wu_property property, vec4 value, vec4 reference) {
    if (property == WU_ROTATION) {
        versor inverse;
        glm_quat_inv(reference, inverse);
        multiply(inverse, value, value);
    } else if (property == WU_SCALE) {
        glm_vec3_div(value, reference, value);
    } else if (!steps(property)) {
        glm_vec4_sub(value, reference, value);
    }
}

static void take_sample(const wu_rig_desc *rig, wu_sample sample, wu_layering layering,
                        reference_pose *pose) {
    reference_pose reference;
    sample_clip(rig, sample.clip, sample.time, pose);
    if (layering == WU_LAYER_ADD_REST) {
        reference_rest(rig, &reference);
    } else {
        sample_clip(rig, sample.clip, 0, &reference);
    }
    for (wu_property property = 0; layering != WU_LAYER_OVER && property < WU_ANGLE; property++) {
        for (size_t i = 0; i < REFERENCE_ITEMS; i++) {
            if (pose->at[property][i].coverage > 0) {
                subtract(property, pose->at[property][i].value, reference.at[property][i].value);
            }
        }
    }
}

// Adds to a running mean, whose coverage is the sum of its weights.
static void join(wu_property property, reference_property *mean, reference_property item,
                 float weight) {
    float added = item.coverage * weight;
    if (mean->coverage == 0) {
        glm_vec4_copy(item.value, mean->value);
    } else if (added > 0) {
        mix(property, mean->value, item.value, added / (mean->coverage + added), mean->value);
    }
    mean->coverage += added;
}

static reference_property mean_of(wu_property property, size_t item, const wu_mix *recipe,
                                  const reference_pose *samples) {
    reference_property mean = {0};
    uint32_t heaviest = 0;
    float total = 0;
    for (uint32_t i = 0; i < recipe->sample_count; i++) {
        float weight = recipe->samples[i].weight;
        join(property, &mean, samples[i].at[property][item], weight);
        if (samples[i].at[property][item].coverage > 0) {
            heaviest = total == 0 || weight >= recipe->samples[heaviest].weight ? i : heaviest;
            total += weight;
        }
    }
    if (steps(property)) {
        return total >= 0.5F ? samples[heaviest].at[property][item] : (reference_property){0};
    }
    mean.coverage = fminf(mean.coverage, 1);
    return mean;
}

static void take_mix(const wu_rig_desc *rig, const wu_mix *recipe, wu_layering layering,
                     const reference_pose *beneath, reference_pose *pose) {
    reference_pose samples[REFERENCE_SAMPLES];
    for (uint32_t i = 0; i < recipe->sample_count; i++) {
        take_sample(rig, recipe->samples[i], layering, &samples[i]);
    }
    for (wu_property property = 0; property < WU_ANGLE; property++) {
        for (size_t i = 0; i < REFERENCE_ITEMS; i++) {
            reference_property *mean = &pose->at[property][i];
            *mean = mean_of(property, i, recipe, samples);
            if (recipe->beneath) {
                join(property, mean, beneath->at[property][i], 1 - mean->coverage);
            }
        }
    }
}

void reference_layer(const wu_rig_desc *rig, const wu_layer_recipe *layer,
                     const reference_pose *beneath, reference_pose *output) {
    reference_pose to;
    take_mix(rig, &layer->from, layer->layering, beneath, output);
    take_mix(rig, &layer->to, layer->layering, beneath, &to);
    for (wu_property property = 0; property < WU_ANGLE; property++) {
        float progress = steps(property) ? roundf(layer->progress) : layer->progress;
        for (size_t i = 0; i < REFERENCE_ITEMS; i++) {
            output->at[property][i].coverage *= 1 - progress;
            join(property, &output->at[property][i], to.at[property][i], progress);
        }
    }
}

static void add(wu_property property, vec4 value, vec4 difference, float amount) {
    vec4 part;
    if (property == WU_ROTATION) {
        slerp(GLM_QUAT_IDENTITY, difference, amount, part);
        multiply(value, part, value);
    } else if (property == WU_SCALE) {
        glm_vec3_lerp(GLM_VEC3_ONE, difference, amount, part);
        glm_vec3_mul(value, part, value);
    } else {
        glm_vec4_muladds(difference, amount, value);
    }
}

void reference_apply(reference_pose *pose, reference_pose *output, const wu_layer_recipe *layer,
                     const reference_mask *mask) {
    for (wu_property property = 0; property < WU_ANGLE; property++) {
        for (size_t i = 0; i < REFERENCE_ITEMS; i++) {
            float *value = pose->at[property][i].value;
            reference_property *shown = &output->at[property][i];
            float amount = shown->coverage * layer->weight;
            if (amount == 0 || (mask && !mask->has[property][i])) {
                continue;
            }
            if (steps(property)) {
                value[0] = amount < 0.5F ? value[0] : shown->value[0];
            } else if (layer->layering == WU_LAYER_OVER) {
                mix(property, value, shown->value, amount, value);
            } else {
                add(property, value, shown->value, amount);
            }
        }
    }
}

static bool descends(const wu_rig_desc *rig, const char *joint, uint32_t ancestor) {
    if (!joint) {
        return false;
    }
    uint32_t index = find_target(rig, WU_POSITION, joint);
    return index == ancestor || descends(rig, rig->joints[index].parent, ancestor);
}

void reference_mask_add(const wu_rig_desc *rig, uint32_t item, reference_mask *mask) {
    mask->has[WU_WEIGHT][item] = true;
    for (uint32_t i = 0; i < REFERENCE_ITEMS; i++) {
        bool has_joint = i < rig->joint_count && descends(rig, rig->joints[i].name, item);
        bool has_part = i == item || descends(rig, rig->parts[i].joint, item);
        for (wu_property property = 0; property < WU_ANGLE; property++) {
            mask->has[property][i] |=
                property <= WU_SCALE ? has_joint : property > WU_WEIGHT && has_part;
        }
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
