#include "studio/raster.h"

#include "studio/pixels.h"
#include "studio/spans.h"

#include <math.h>
#include <stdbool.h>

// A quantity that varies linearly over the screen.
typedef struct plane {
    float at_origin, per_x, per_y;
} plane;

typedef struct shading {
    const studio_bitmap *texture;
    plane u, v;
    plane channels[4]; // in the order of a pixel's bytes, lowest first
    uint32_t tint;     // the first corner's
    bool flat;         // every corner has that tint
} shading;

uint32_t studio_sample(const studio_bitmap *bitmap, float u, float v) {
    // In 256ths of a texel, from the centre of the first.
    int x = clamp_to_int(u * (float)(bitmap->width * 256) - 127.5F, 0, (bitmap->width - 1) * 256);
    int y = clamp_to_int(v * (float)(bitmap->height * 256) - 127.5F, 0, (bitmap->height - 1) * 256);
    uint32_t across = (uint32_t)x & 255;
    uint32_t down = (uint32_t)y & 255;
    const uint32_t *upper = bitmap->pixels + (ptrdiff_t)(y >> 8) * bitmap->width + (x >> 8);
    const uint32_t *lower = down ? upper + bitmap->width : upper;
    int next = across != 0;
    return mix(mix(upper[0], upper[next], across), mix(lower[0], lower[next], across), down);
}

static float value_at(plane quantity, float x, float y) {
    return quantity.at_origin + quantity.per_x * x + quantity.per_y * y;
}

static uint32_t tint_at(const shading *shade, float x, float y) {
    uint32_t tint = 0;
    for (int i = 0; i < 4; i++) {
        tint |= (uint32_t)clamp_to_int(value_at(shade->channels[i], x, y) + 0.5F, 0, 255) << 8 * i;
    }
    return tint;
}

static void shade_span(uint32_t *row, int first, int end, float y, const shading *shade) {
    for (int column = first; column < end; column++) {
        float x = (float)column + 0.5F;
        uint32_t colour = tint_at(shade, x, y);
        if (shade->texture) {
            colour = multiply(
                studio_sample(shade->texture, value_at(shade->u, x, y), value_at(shade->v, x, y)),
                colour);
        }
        row[column] = over(colour, row[column]);
    }
}

static void fill_span(uint32_t *row, int first, int end, float y, const shading *shade) {
    if (!shade->flat) {
        shade_span(row, first, end, y, shade);
    } else if (shade->texture) {
        float x = (float)first + 0.5F;
        studio_walk walk = {value_at(shade->u, x, y), value_at(shade->v, x, y), shade->u.per_x,
                            shade->v.per_x};
        studio_texture_span(row + first, end - first, shade->texture, walk, shade->tint);
    } else {
        studio_fill_span(row + first, end - first, shade->tint);
    }
}

static plane plane_through(const SDL_Vertex corners[3], float first, float second, float third) {
    SDL_FPoint a = corners[0].position;
    SDL_FPoint b = {corners[1].position.x - a.x, corners[1].position.y - a.y};
    SDL_FPoint c = {corners[2].position.x - a.x, corners[2].position.y - a.y};
    float area = b.x * c.y - c.x * b.y;
    if (area == 0) {
        return (plane){first, 0, 0};
    }
    float per_x = ((second - first) * c.y - (third - first) * b.y) / area;
    float per_y = ((third - first) * b.x - (second - first) * c.x) / area;
    return (plane){first - per_x * a.x - per_y * a.y, per_x, per_y};
}

static shading shading_of(const studio_bitmap *texture, const SDL_Vertex corners[3]) {
    uint32_t tints[3];
    SDL_FPoint uv[3];
    for (int i = 0; i < 3; i++) {
        SDL_Color colour = corners[i].color;
        tints[i] = studio_pixel(colour.r, colour.g, colour.b, colour.a);
        uv[i] = corners[i].tex_coord;
    }
    shading shade = {
        .texture = texture,
        .u = plane_through(corners, uv[0].x, uv[1].x, uv[2].x),
        .v = plane_through(corners, uv[0].y, uv[1].y, uv[2].y),
        .tint = tints[0],
        .flat = tints[0] == tints[1] && tints[0] == tints[2],
    };
    for (int i = 0; i < 4 && !shade.flat; i++) {
        shade.channels[i] =
            plane_through(corners, (float)(tints[0] >> 8 * i & 255),
                          (float)(tints[1] >> 8 * i & 255), (float)(tints[2] >> 8 * i & 255));
    }
    return shade;
}

static void put_upper_first(SDL_FPoint *first, SDL_FPoint *second) {
    if (second->y < first->y) {
        SDL_FPoint upper = *second;
        *second = *first;
        *first = upper;
    }
}

// Always measured from the upper end, so that two triangles agree on an edge that they share.
static float edge_x(SDL_FPoint upper, SDL_FPoint lower, float y) {
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
}

// The first pixel whose centre is at or past `position`.
static int pixel_from(float position, int first, int count) {
    return clamp_to_int(ceilf(position - 0.5F), first, first + count);
}

void studio_rasterise(studio_bitmap *target, SDL_Rect clip, const studio_bitmap *texture,
                      const SDL_Vertex corners[3]) {
    SDL_FPoint top = corners[0].position;
    SDL_FPoint middle = corners[1].position;
    SDL_FPoint bottom = corners[2].position;
    put_upper_first(&top, &middle);
    put_upper_first(&middle, &bottom);
    put_upper_first(&top, &middle);

    shading shade = shading_of(texture, corners);
    int end = pixel_from(bottom.y, clip.y, clip.h);
    for (int row = pixel_from(top.y, clip.y, clip.h); row < end; row++) {
        float y = (float)row + 0.5F;
        float bent = y < middle.y ? edge_x(top, middle, y) : edge_x(middle, bottom, y);
        int one = pixel_from(bent, clip.x, clip.w);
        int other = pixel_from(edge_x(top, bottom, y), clip.x, clip.w);
        fill_span(target->pixels + (ptrdiff_t)row * target->width, SDL_min(one, other),
                  SDL_max(one, other), y, &shade);
    }
}
