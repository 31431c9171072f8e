// Smooth lines through many points.
#ifndef STUDIO_STROKE_H
#define STUDIO_STROKE_H

#include "studio/canvas.h"

// It has square ends, and needs two points at least. False has set wu_error().
bool studio_paint_stroke(studio_canvas *canvas, const SDL_FPoint *points, size_t count,
                         float thickness, SDL_Color colour);

#endif
