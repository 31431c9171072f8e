#include "studio/stroke.h"

#include <math.h>

// A stroke is three bands side by side: a solid one, between two that fade out over a pixel.
enum {
    BANDS = 3,
    VERTICES_PER_BAND = 6
};

typedef struct section {
    SDL_Vertex edges[BANDS + 1];
} section;

static SDL_FPoint direction(SDL_FPoint from, SDL_FPoint to) {
    float length = fmaxf(hypotf(to.x - from.x, to.y - from.y), 1e-6F);
    return (SDL_FPoint){(to.x - from.x) / length, (to.y - from.y) / length};
}

static section section_at(const SDL_FPoint *points, size_t count, size_t i, float thickness,
                          SDL_Color colour) {
    SDL_FPoint at = points[i];
    SDL_FPoint before = direction(points[i > 0 ? i - 1 : i], at);
    SDL_FPoint after = direction(at, points[i + 1 < count ? i + 1 : i]);
    SDL_FPoint along =
        direction((SDL_FPoint){0, 0}, (SDL_FPoint){before.x + after.x, before.y + after.y});
    float solid = fmaxf(thickness - 1, 0) / 2;
    const float offsets[BANDS + 1] = {-solid - 1, -solid, solid, solid + 1};
    section cut = {0};
    for (size_t edge = 0; edge <= BANDS; edge++) {
        cut.edges[edge].position =
            (SDL_FPoint){at.x - along.y * offsets[edge], at.y + along.x * offsets[edge]};
    }
    cut.edges[1].color = cut.edges[2].color = colour;
    return cut;
}

// A line thinner than a pixel is drawn fainter instead.
static SDL_Color ink_for(SDL_Color colour, float thickness) {
    float share = (float)colour.a / 255 * fmaxf(0, fminf(thickness, 1));
    return (SDL_Color){(Uint8)((float)colour.r * share), (Uint8)((float)colour.g * share),
                       (Uint8)((float)colour.b * share), (Uint8)(255 * share)};
}

bool studio_paint_stroke(studio_canvas *canvas, const SDL_FPoint *points, size_t count,
                         float thickness, SDL_Color colour) {
    size_t total = (count - 1) * BANDS * VERTICES_PER_BAND;
    if (!WU_RESERVE(canvas->context, canvas->vertices, total)) {
        return false;
    }
    SDL_Color ink = ink_for(colour, thickness);
    SDL_Vertex *next = canvas->vertices.items;
    section from = section_at(points, count, 0, thickness, ink);
    for (size_t i = 1; i < count; i++) {
        section to = section_at(points, count, i, thickness, ink);
        for (size_t band = 0; band < BANDS; band++) {
            const SDL_Vertex quad[VERTICES_PER_BAND] = {
                from.edges[band], from.edges[band + 1], to.edges[band + 1],
                from.edges[band], to.edges[band + 1],   to.edges[band],
            };
            SDL_memcpy(next, quad, sizeof quad);
            next += VERTICES_PER_BAND;
        }
        from = to;
    }
    return studio_canvas_triangles(canvas, (studio_source){0}, canvas->vertices.items, total);
}
