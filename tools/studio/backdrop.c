#include "studio/backdrop.h"

#include "studio/paint.h"

#include <math.h>
#include <string.h>

static bool fills(SDL_FRect area, SDL_Rect clip) {
    return !SDL_RectEmpty(&clip) && area.x <= (float)clip.x && area.y <= (float)clip.y &&
           area.x + area.w >= (float)(clip.x + clip.w) &&
           area.y + area.h >= (float)(clip.y + clip.h);
}

static bool is_opaque(const wu_image *image) {
    uint8_t alpha = 255;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        alpha &= image->pixels[4 * i + 3];
    }
    return alpha == 255;
}

static bool is_kept(const studio_canvas *canvas, SDL_FRect area) {
    const studio_backdrop *kept = &canvas->backdrop;
    return SDL_RectEquals(&kept->clip, &canvas->clip) && kept->area.x == area.x &&
           kept->area.y == area.y && kept->area.w == area.w && kept->area.h == area.h;
}

static void copy_rows(studio_canvas *canvas, bool to_canvas) {
    SDL_Rect clip = canvas->clip;
    for (ptrdiff_t y = 0; y < clip.h; y++) {
        uint32_t *kept = canvas->backdrop.pixels.items + y * clip.w;
        uint32_t *shown = canvas->picture.pixels + (clip.y + y) * canvas->picture.width + clip.x;
        memcpy(to_canvas ? shown : kept, to_canvas ? kept : shown, (size_t)clip.w * sizeof *kept);
    }
}

static bool paint(studio_canvas *canvas, const wu_image *image, SDL_FRect area, SDL_Color tint) {
    studio_source source = studio_source_for(image, fabsf(area.w * area.h));
    return studio_paint_image(canvas, source, (SDL_FRect){0, 0, 1, 1}, area, tint);
}

static bool paint_and_keep(studio_canvas *canvas, const wu_image *image, SDL_FRect area,
                           SDL_Color tint) {
    studio_backdrop *kept = &canvas->backdrop;
    size_t count = (size_t)canvas->clip.w * (size_t)canvas->clip.h;
    if (!WU_RESERVE(canvas->context, kept->pixels, count) || !paint(canvas, image, area, tint)) {
        return false;
    }
    copy_rows(canvas, false);
    kept->area = area;
    kept->clip = canvas->clip;
    return true;
}

bool studio_paint_picture(studio_canvas *canvas, const wu_image *image, SDL_FRect area,
                          SDL_Color tint) {
    studio_backdrop *kept = &canvas->backdrop;
    bool is_plain = (tint.r & tint.g & tint.b & tint.a) == 255;
    if (canvas->renderer || !is_plain || !fills(area, canvas->clip)) {
        return paint(canvas, image, area, tint);
    }
    if (kept->image_id != image->id) {
        kept->image_id = image->id;
        kept->is_opaque = is_opaque(image);
        kept->clip = (SDL_Rect){0};
    }
    if (!kept->is_opaque) {
        return paint(canvas, image, area, tint);
    }
    if (!is_kept(canvas, area)) {
        return paint_and_keep(canvas, image, area, tint);
    }
    copy_rows(canvas, true);
    return true;
}
