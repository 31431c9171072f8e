#include "pose/recipe.h"

#include "pose/kernels.h"
#include "pose/mirror.h"
#include "pose/posed.h"
#include "pose/reach.h"

#include <math.h>
#include <string.h>

// The poses that scratch is cut into.
typedef struct workspace {
    float *local;     // the layers so far
    float *from, *to; // a layer's mixes, when the kernels cannot read them directly
    float *sample;    // one of a mix's samples
} workspace;

size_t wu_recipe_scratch_floats(const wu_rig *rig) {
    return 4 * rig->layout.float_count + WU_CACHE_LINE / sizeof(float);
}

static workspace divide_scratch(const wu_rig *rig, float *scratch) {
    float *first = scratch + (0 - (uintptr_t)scratch) % WU_CACHE_LINE / sizeof *scratch;
    size_t floats = rig->layout.float_count;
    return (workspace){first, first + floats, first + 2 * floats, first + 3 * floats};
}

// These fill their results in place: returning them costs a twentieth of a pose in stalled copies.
static void read_pose(const float *pose, wu_source *source) {
    source->curves = NULL;
    source->pose = pose;
}

static void read_sample(const wu_rig *rig, const wu_sample *sample, wu_source *source) {
    read_pose(rig->rest, source);
    if (sample->clip < rig->clip_count) {
        source->curves = rig->clips[sample->clip].curves;
        source->time = wu_clamp(sample->time, rig->clips[sample->clip].info.length);
    }
}

// Puts a joint of a sampled pose back where the clip starts it.
static void pin(const wu_rig *rig, const wu_curve *curves, wu_layering layering, uint32_t joint,
                float *pose) {
    size_t at = wu_place_of(&rig->layout, WU_POSITION, joint);
    const float *start =
        wu_curve_of(curves, &rig->layout, WU_POSITION, joint)->knots + joint % WU_LANES;
    const float *reference = layering == WU_LAYER_ADD_REST ? rig->rest + at : start;
    for (size_t row = 0; row < wu_coverage_row(WU_POSITION); row += WU_LANES) {
        pose[at + row] = start[row] - (layering == WU_LAYER_OVER ? 0 : reference[row]);
    }
}

static void take_sample(const wu_rig *rig, const wu_mix *mix, const wu_sample *sample,
                        wu_layering layering, float *pose) {
    wu_pass pass = {.progress = 1, .layering = layering};
    read_sample(rig, sample, &pass.to);
    rig->kernels->output(rig, &pass, pose);
    uint32_t joint = mix->pinned_joint;
    if (pass.to.curves && joint < wu_rig_joint_count(rig)) {
        pin(rig, pass.to.curves, layering, mix->mirror ? rig->joint_partners[joint] : joint, pose);
    }
}

// Until it is settled, a step's coverage is the weight of the sample that it came from.
static void take_heavier_steps(const wu_rig *rig, const float *pose, float weight, float *mean) {
    for (wu_property property = WU_IMAGE; property <= WU_ORDER; property++) {
        for (uint32_t part = 0; part < wu_rig_part_count(rig); part++) {
            size_t at = wu_place_of(&rig->layout, property, part);
            size_t coverage = at + wu_coverage_row(property);
            if (pose[coverage] > 0 && weight >= mean[coverage]) {
                mean[at] = pose[at];
                mean[coverage] = weight;
            }
        }
    }
}

static float weight_on(const wu_rig *rig, const wu_mix *mix, wu_property property, uint32_t part) {
    float total = 0;
    for (uint32_t i = 0; i < mix->sample_count; i++) {
        if (mix->samples[i].clip < wu_rig_clip_count(rig)) {
            const wu_curve *curves = rig->clips[mix->samples[i].clip].curves;
            const wu_curve *curve = wu_curve_of(curves, &rig->layout, property, part);
            total += mix->samples[i].weight * curve->coverage[part % WU_LANES];
        }
    }
    return total;
}

static void settle_steps(const wu_rig *rig, const wu_mix *mix, float *mean) {
    for (wu_property property = WU_IMAGE; property <= WU_ORDER; property++) {
        for (uint32_t part = 0; part < wu_rig_part_count(rig); part++) {
            size_t at = wu_place_of(&rig->layout, property, part);
            size_t coverage = at + wu_coverage_row(property);
            bool shows = mean[coverage] > 0 && weight_on(rig, mix, property, part) >= 0.5F;
            mean[at] = shows ? mean[at] : rig->rest[at];
            mean[coverage] = shows ? 1 : 0;
        }
    }
}

static void take_mean(const wu_rig *rig, const wu_mix *mix, wu_layering layering, float *spare,
                      float *mean) {
    if (mix->sample_count == 1 && mix->samples->weight >= 1) {
        take_sample(rig, mix, mix->samples, layering, mean);
        return;
    }
    memcpy(mean, rig->rest, rig->layout.float_count * sizeof *mean);
    for (uint32_t i = 0; i < mix->sample_count; i++) {
        float weight = wu_clamp(mix->samples[i].weight, WU_MAX_RIG_VALUE);
        take_sample(rig, mix, &mix->samples[i], layering, spare);
        rig->kernels->accumulate(rig, spare, weight, mean);
        take_heavier_steps(rig, spare, weight, mean);
    }
    settle_steps(rig, mix, mean);
}

static bool is_plain(const wu_mix *mix) {
    return !mix->mirror && !mix->beneath && mix->pinned_joint == WU_NONE;
}

static void work_out_mix(const wu_rig *rig, const wu_mix *mix, wu_layering layering, float *spare,
                         float *pose) {
    take_mean(rig, mix, layering, spare, pose);
    if (mix->mirror) {
        wu_mirror(rig, layering != WU_LAYER_OVER, pose);
    }
    rig->kernels->underlay(rig, mix->beneath ? mix->beneath : rig->rest, pose);
}

// A lone clip or pose is read where it lies. Anything more is first worked out in `room`.
static inline void read_mix(const wu_rig *rig, const wu_mix *mix, wu_layering layering,
                            float *spare, float *room, wu_source *source) {
    if (mix->sample_count == 0) {
        read_pose(mix->beneath ? mix->beneath : rig->rest, source);
    } else if (mix->sample_count == 1 && mix->samples->weight >= 1 && is_plain(mix)) {
        read_sample(rig, mix->samples, source);
    } else {
        work_out_mix(rig, mix, layering, spare, room);
        read_pose(room, source);
    }
}

// A tree that is between two clips is a cross-fade, which needs no poses in between.
static bool is_between_two(const wu_mix *mix) {
    return mix->sample_count == 2 && is_plain(mix) &&
           fabsf(mix->samples[0].weight + mix->samples[1].weight - 1) <= FLT_EPSILON;
}

static inline void plan_pass(const wu_rig *rig, const wu_layer_recipe *layer,
                             const workspace *space, wu_pass *pass) {
    pass->progress = wu_clamp(layer->progress, 1);
    pass->layering = layer->layering;
    pass->weight = wu_clamp(layer->weight, 1);
    pass->mask = layer->mask;
    if (pass->progress == 1 && is_between_two(&layer->to)) {
        const wu_sample *two = layer->to.samples;
        read_sample(rig, &two[0], &pass->from);
        read_sample(rig, &two[1], &pass->to);
        pass->progress = wu_clamp(two[1].weight, 1);
        return;
    }
    if (pass->progress < 1) {
        read_mix(rig, &layer->from, layer->layering, space->sample, space->from, &pass->from);
    }
    read_mix(rig, &layer->to, layer->layering, space->sample, space->to, &pass->to);
}

void wu_pose_layer(const wu_rig *rig, const wu_layer_recipe *layer, float *scratch, float *pose) {
    workspace space = divide_scratch(rig, scratch);
    wu_pass pass = {0};
    plan_pass(rig, layer, &space, &pass);
    rig->kernels->output(rig, &pass, pose);
}

// Returns the pose that results: `local`, or `shown` if there is nothing to solve.
static const float *solve_reaches(const wu_rig *rig, const wu_recipe *recipe,
                                  const wu_reach *reaches, uint32_t count, const float *shown,
                                  float *local) {
    if (count > 0 && shown != local) {
        shown = memcpy(local, shown, rig->layout.float_count * sizeof *local);
    }
    for (uint32_t i = 0; i < count; i++) {
        wu_solve_reach(rig, recipe, &reaches[i], local);
    }
    return shown;
}

static bool shows_nothing(const wu_layer_recipe *layer) {
    bool is_empty = layer->progress >= 1 && layer->to.sample_count == 0 && !layer->to.beneath;
    return is_empty || layer->weight <= 0;
}

// Prefetches `buffer_bytes` of the buffer that the pose is for. A large crowd's are in no cache, so
// each layer's work hides the wait for a part.
static inline const float *apply_layers(const wu_rig *rig, const wu_recipe *recipe,
                                        const workspace *space, const char *buffer,
                                        size_t buffer_bytes) {
    const float *shown = rig->rest;
    size_t bytes_each = recipe->layer_count > 0 ? buffer_bytes / recipe->layer_count : 0;
    for (uint32_t i = 0; i < recipe->layer_count; i++) {
        for (size_t at = i * bytes_each; at < (i + 1) * bytes_each; at += WU_CACHE_LINE) {
            __builtin_prefetch(buffer + at, 1);
        }
        const wu_layer_recipe *layer = &recipe->layers[i];
        if (!shows_nothing(layer)) {
            wu_pass pass = {0};
            plan_pass(rig, layer, space, &pass);
            rig->kernels->apply(rig, &pass, shown, space->local);
            shown = space->local;
        }
        shown = solve_reaches(rig, recipe, layer->reaches, layer->reach_count, shown, space->local);
    }
    return shown;
}

void wu_pose_layers(const wu_rig *rig, const wu_recipe *recipe, float *scratch, float *pose) {
    workspace space = divide_scratch(rig, scratch);
    memcpy(pose, apply_layers(rig, recipe, &space, NULL, 0),
           rig->layout.float_count * sizeof *pose);
}

wu_posed wu_pose_recipe(const wu_rig *rig, const wu_recipe *recipe, float *scratch, void *buffer) {
    workspace space = divide_scratch(rig, scratch);
    const float *shown = apply_layers(rig, recipe, &space, buffer, wu_posed_bytes(rig));
    shown = solve_reaches(rig, recipe, recipe->reaches, recipe->reach_count, shown, space.local);
    wu_fill_posed(rig, shown, recipe, space.sample, buffer);
    return wu_posed_in(rig, buffer);
}
