#include "studio/box.h"

#include "studio/paint.h"
#include "studio/pixels.h"
#include "studio/spans.h"

#include <math.h>

enum {
    CORNER_STEPS = 6
};

// A box along one axis.
typedef struct extent {
    float start, end, radius;
} extent;

static float from_0_to_1(float value) {
    return value > 1 ? 1 : value > 0 ? value : 0;
}

static float share_covered(extent box, int pixel) {
    return from_0_to_1(box.end - (float)pixel) - from_0_to_1(box.start - (float)pixel);
}

// How far a pixel's centre is past the centre of the corners' arcs; negative between them.
static float into_corner(extent box, int pixel) {
    float centre = (float)pixel + 0.5F;
    return SDL_max(box.start - centre, centre - box.end) + box.radius;
}

static uint32_t faded(uint32_t colour, float share) {
    return mix(0, colour, (uint32_t)(from_0_to_1(share) * 256 + 0.5F));
}

static void paint_ends(uint32_t *row, int first, int end, extent across, float up,
                       uint32_t colour) {
    for (int x = first; x < end; x++) {
        float share = share_covered(across, x);
        float out = into_corner(across, x);
        if (out > 0 && up > 0) {
            float inside = across.radius + 0.5F - sqrtf(out * out + up * up);
            share = SDL_min(share, inside);
        }
        row[x] = over(faded(colour, share), row[x]);
    }
}

static void paint_row(studio_canvas *canvas, int y, extent across, extent down, uint32_t colour) {
    SDL_Rect clip = canvas->clip;
    float up = into_corner(down, y);
    float curved = up > 0 ? across.radius : 0;
    int first = clamp_to_int(across.start, clip.x, clip.x + clip.w);
    int end = ceiling_to_int(across.end, first, clip.x + clip.w);
    int full_first = ceiling_to_int(across.start + curved, first, end);
    int full_end = clamp_to_int(across.end - curved, full_first, end);
    uint32_t *row = canvas->picture.pixels + (ptrdiff_t)y * canvas->picture.width;
    colour = faded(colour, share_covered(down, y));
    paint_ends(row, first, full_first, across, up, colour);
    studio_fill_span(row + full_first, full_end - full_first, colour);
    paint_ends(row, full_end, end, across, up, colour);
}

static bool paint_as_polygon(studio_canvas *canvas, extent across, extent down, SDL_Color colour) {
    SDL_FPoint corners[4 * (CORNER_STEPS + 1)];
    size_t count = 0;
    float radius = across.radius;
    for (int quarter = 0; quarter < 4; quarter++) {
        float x = quarter == 0 || quarter == 3 ? across.end - radius : across.start + radius;
        float y = quarter < 2 ? down.end - radius : down.start + radius;
        for (int step = 0; step <= (radius > 0 ? CORNER_STEPS : 0); step++) {
            float angle = ((float)quarter + (float)step / CORNER_STEPS) * 1.5707963F;
            corners[count++] = (SDL_FPoint){x + cosf(angle) * radius, y + sinf(angle) * radius};
        }
    }
    return studio_paint_polygon(canvas, corners, count, colour);
}

bool studio_paint_box(studio_canvas *canvas, SDL_FRect area, float radius, SDL_Color colour) {
    if (!(area.w > 0 && area.h > 0)) {
        return true;
    }
    // Arcs that met would give a polygon two corners in one place.
    radius = fmaxf(fminf(radius, fminf(area.w, area.h) * 0.49F), 0);
    extent across = {area.x, area.x + area.w, radius};
    extent down = {area.y, area.y + area.h, radius};
    if (canvas->renderer) {
        return paint_as_polygon(canvas, across, down, colour);
    }
    uint32_t ink = multiply(studio_pixel(colour.r, colour.g, colour.b, 255),
                            studio_pixel(colour.a, colour.a, colour.a, colour.a));
    SDL_Rect clip = canvas->clip;
    int end = ceiling_to_int(down.end, clip.y, clip.y + clip.h);
    for (int y = clamp_to_int(down.start, clip.y, end); y < end; y++) {
        paint_row(canvas, y, across, down, ink);
    }
    return true;
}
