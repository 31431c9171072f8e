// A patch of the canvas with a depth buffer and smooth edges, in which one model is painted.
// SDL's renderer has no depth test, so this runs on the processor even with a graphics card.
#ifndef STUDIO_LAYER_H
#define STUDIO_LAYER_H

#include "base/context.h"
#include "studio/raster.h"

#include <windup/draw.h>

// Start zeroed.
typedef struct studio_layer {
    SDL_Rect area;
    WU_ARRAY(uint32_t) colours; // several for each pixel, and one when it is finished
    WU_ARRAY(float) depths;
} studio_layer;

typedef struct studio_corner {
    float x, y;  // on the canvas
    float depth; // greater is nearer
    float u, v;
    float colour[4]; // RGBA from 0 to 255, multiplied by alpha
} studio_corner;

// Clears it, for an area that is not empty. False when out of memory.
bool studio_layer_begin(studio_layer *layer, wu_context *context, SDL_Rect area);

// Paints a triangle, whichever way it faces, where nothing nearer has been painted.
void studio_layer_triangle(studio_layer *layer, const studio_bitmap *texture,
                           const wu_material *material, const studio_corner corners[3]);

// Leaves one colour for each pixel, multiplied by one colour and lit by another.
void studio_layer_finish(studio_layer *layer, SDL_Color tint, SDL_Color light);

void studio_layer_release(studio_layer *layer, wu_context *context);

#endif
