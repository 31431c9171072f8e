// Upright rectangles with smooth, rounded corners: most of what the interface is made of.
#ifndef STUDIO_BOX_H
#define STUDIO_BOX_H

#include "studio/canvas.h"

// The colour is not multiplied by alpha. False has set wu_error().
bool studio_paint_box(studio_canvas *canvas, SDL_FRect area, float radius, SDL_Color colour);

#endif
