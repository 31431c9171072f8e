// The rasteriser's inner loops: runs of pixels in one row, blended four at a time.
#ifndef STUDIO_SPANS_H
#define STUDIO_SPANS_H

#include "studio/raster.h"

// A place in a texture, and how far it moves with each pixel. Both are in fractions of the texture.
typedef struct studio_walk {
    float u, v;
    float step_u, step_v;
} studio_walk;

void studio_fill_span(uint32_t *pixels, int count, uint32_t colour);

// The texture is filtered as by studio_sample, and multiplied by `tint`.
void studio_texture_span(uint32_t *pixels, int count, const studio_bitmap *texture,
                         studio_walk walk, uint32_t tint);

#endif
