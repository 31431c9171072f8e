// A posed rig's parts, as triangles in painting order.
#include "assets/art.h"

#include "pose/rig.h"

#include <math.h>
#include <stdlib.h>

// Counter-clockwise from the bottom left, in fractions of the image.
static const float CORNERS[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const uint32_t QUAD_INDICES[] = {0, 1, 2, 0, 2, 3};

typedef struct shown_part {
    float order;
    uint32_t index;
} shown_part;

struct wu_drawer {
    wu_context *context;
    WU_ARRAY(shown_part) shown;
    WU_ARRAY(wu_vertex) vertices;
    WU_ARRAY(uint32_t) indices;
    WU_ARRAY(wu_batch) batches;
    WU_ARRAY(float) scratch;
    wu_draw_list list;
};

wu_drawer *wu_drawer_create(wu_context *context) {
    wu_drawer *drawer = wu_alloc(context, 1, sizeof *drawer);
    if (drawer) {
        drawer->context = context;
    }
    return drawer;
}

void wu_drawer_destroy(wu_drawer *drawer) {
    if (!drawer) {
        return;
    }
    wu_free(drawer->context, drawer->shown.items);
    wu_free(drawer->context, drawer->vertices.items);
    wu_free(drawer->context, drawer->indices.items);
    wu_free(drawer->context, drawer->batches.items);
    wu_free(drawer->context, drawer->scratch.items);
    wu_free(drawer->context, drawer);
}

static bool start_list(wu_drawer *drawer, size_t parts) {
    drawer->shown.count = 0;
    drawer->vertices.count = 0;
    drawer->indices.count = 0;
    drawer->batches.count = 0;
    return WU_RESERVE(drawer->context, drawer->shown, parts) &&
           WU_RESERVE(drawer->context, drawer->vertices, parts * WU_COUNT_OF(CORNERS)) &&
           WU_RESERVE(drawer->context, drawer->indices, parts * WU_COUNT_OF(QUAD_INDICES)) &&
           WU_RESERVE(drawer->context, drawer->batches, parts);
}

static int back_to_front(const void *a, const void *b) {
    const shown_part *first = a;
    const shown_part *second = b;
    if (first->order != second->order) {
        return first->order < second->order ? -1 : 1;
    }
    return (first->index > second->index) - (first->index < second->index);
}

static void sort_shown_parts(wu_drawer *drawer, const wu_rig *rig, const wu_posed *posed) {
    for (uint32_t i = 0; i < posed->part_count; i++) {
        const wu_posed_part *part = &posed->parts[i];
        if (part->image < rig->image_count && rig->images[part->image] && part->opacity > 0) {
            drawer->shown.items[drawer->shown.count++] = (shown_part){part->order, i};
        }
    }
    if (drawer->shown.count > 1) {
        qsort(drawer->shown.items, drawer->shown.count, sizeof(shown_part), back_to_front);
    }
}

// The last batch if it has this image, else a new one.
static wu_batch *batch_for(wu_drawer *drawer, const wu_image *image) {
    uint32_t count = drawer->batches.count;
    if (count == 0 || drawer->batches.items[count - 1].image->id != image->id) {
        drawer->batches.items[drawer->batches.count++] =
            (wu_batch){.image = image, .first_index = drawer->indices.count};
    }
    return &drawer->batches.items[drawer->batches.count - 1];
}

// Makes a quad of the four vertices that follow the list's last.
static void add_quad(wu_drawer *drawer, const wu_image *image) {
    wu_batch *batch = batch_for(drawer, image);
    for (size_t i = 0; i < WU_COUNT_OF(QUAD_INDICES); i++) {
        drawer->indices.items[drawer->indices.count++] = drawer->vertices.count + QUAD_INDICES[i];
        batch->index_count++;
    }
    drawer->vertices.count += (uint32_t)WU_COUNT_OF(CORNERS);
}

// False if the point is not finite, as nested scales can make it.
static bool transform(const float *matrix, float x, float y, float point[3]) {
    for (size_t i = 0; i < 3; i++) {
        point[i] = matrix[i] * x + matrix[4 + i] * y + matrix[12 + i];
    }
    return isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

static void add_part(wu_drawer *drawer, const wu_rig *rig, const wu_posed *posed, uint32_t index) {
    const wu_part *part = &rig->parts[index];
    const wu_image *image = rig->images[posed->parts[index].image];
    const float *matrix = posed->matrices + part->joint * WU_MATRIX_FLOATS;
    uint8_t alpha = (uint8_t)lroundf(fminf(posed->parts[index].opacity, 1) * UINT8_MAX);

    for (size_t i = 0; i < WU_COUNT_OF(CORNERS); i++) {
        const float *corner = CORNERS[i];
        wu_vertex *vertex = &drawer->vertices.items[drawer->vertices.count + i];
        *vertex = (wu_vertex){
            .uv = {corner[0], 1 - corner[1]},
            .colour = {UINT8_MAX, UINT8_MAX, UINT8_MAX, alpha},
        };
        float x = (corner[0] - part->pivot[0]) * (float)image->width / rig->pixels_per_unit;
        float y = (corner[1] - part->pivot[1]) * (float)image->height / rig->pixels_per_unit;
        if (!transform(matrix, x, y, vertex->position)) {
            return;
        }
    }
    add_quad(drawer, image);
}

const wu_art *wu_rig_art(const wu_rig *rig) {
    return rig->art;
}

void *wu_drawer_scratch(wu_drawer *drawer, size_t bytes) {
    size_t floats = bytes / sizeof(float) + 1;
    return WU_RESERVE(drawer->context, drawer->scratch, floats) ? drawer->scratch.items : NULL;
}

// Each mesh has a batch of its own, for its material.
static bool painted_alike(const wu_batch *a, const wu_batch *b) {
    return a->image->id == b->image->id && !a->depth_test && !b->depth_test;
}

bool wu_add_triangles(wu_drawer *drawer, wu_batch batch, uint32_t vertex_count, wu_room *room) {
    wu_context *context = drawer->context;
    if (!WU_RESERVE(context, drawer->vertices, (size_t)drawer->vertices.count + vertex_count) ||
        !WU_RESERVE(context, drawer->indices, (size_t)drawer->indices.count + batch.index_count)) {
        return false;
    }
    batch.first_index = drawer->indices.count;
    uint32_t count = drawer->batches.count;
    if (count > 0 && painted_alike(&drawer->batches.items[count - 1], &batch)) {
        drawer->batches.items[count - 1].index_count += batch.index_count;
    } else if (!WU_PUSH(context, drawer->batches, batch)) {
        return false;
    }
    *room = (wu_room){
        .vertices = drawer->vertices.items + drawer->vertices.count,
        .indices = drawer->indices.items + drawer->indices.count,
        .first_vertex = drawer->vertices.count,
    };
    drawer->vertices.count += vertex_count;
    drawer->indices.count += batch.index_count;
    return true;
}

const wu_draw_list *wu_draw(wu_drawer *drawer, const wu_rig *rig, const wu_posed *posed) {
    if (posed->joint_count != wu_rig_joint_count(rig) ||
        posed->morph_count != wu_rig_morph_count(rig) ||
        posed->part_count != wu_rig_part_count(rig)) {
        wu_fail(drawer->context, WU_INVALID, "the pose is of another rig");
        return NULL;
    }
    if (!start_list(drawer, posed->part_count)) {
        return NULL;
    }
    sort_shown_parts(drawer, rig, posed);
    for (uint32_t i = 0; i < drawer->shown.count; i++) {
        add_part(drawer, rig, posed, drawer->shown.items[i].index);
    }
    if (rig->art && rig->art->kind->draw && !rig->art->kind->draw(rig->art, posed, drawer)) {
        return NULL;
    }
    drawer->list = (wu_draw_list){
        .vertices = drawer->vertices.items,
        .indices = drawer->indices.items,
        .batches = drawer->batches.items,
        .vertex_count = drawer->vertices.count,
        .index_count = drawer->indices.count,
        .batch_count = drawer->batches.count,
    };
    return &drawer->list;
}
