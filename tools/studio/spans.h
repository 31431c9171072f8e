// The rasteriser's inner loops: runs of pixels in one row, blended four at a time.
#ifndef STUDIO_SPANS_H
#define STUDIO_SPANS_H

#include "studio/raster.h"

typedef float studio_floats __attribute__((vector_size(16)));
typedef int32_t studio_ints __attribute__((vector_size(16)));

// To the range from 0 to `most`. Like clamp_to_int, it is defined for NaN.
static inline studio_ints studio_clamp(studio_floats values, float most) {
    studio_ints positive = (studio_ints)values & (values > 0);
    studio_ints is_past = values > most;
    studio_ints limit = (studio_ints)(most - (studio_floats){0});
    studio_floats clamped = (studio_floats)((positive & ~is_past) | (limit & is_past));
    return __builtin_convertvector(clamped, studio_ints);
}

// Channels from 0 to 255, in the order of a pixel's bytes, lowest first.
static inline uint32_t studio_pack(studio_floats channels) {
    studio_ints bytes = studio_clamp(channels + 0.5F, 255);
    return studio_pixel((uint32_t)bytes[2], (uint32_t)bytes[1], (uint32_t)bytes[0],
                        (uint32_t)bytes[3]);
}

// A place in a texture, and how far it moves with each pixel. Both are in fractions of the texture.
typedef struct studio_walk {
    float u, v;
    float step_u, step_v;
} studio_walk;

void studio_fill_span(uint32_t *pixels, int count, uint32_t colour);

// The texture is filtered as by studio_sample, and multiplied by `tint`. It must be followed in
// memory by a row and a texel more, which are read but given no weight.
void studio_texture_span(uint32_t *pixels, int count, const studio_bitmap *texture,
                         const studio_walk *walk, uint32_t tint);

#endif
