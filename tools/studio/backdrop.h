// Whole images. Without a graphics card, a backdrop is the dearest thing in a frame and is nearly
// always where it was in the last, so its pixels are kept.
#ifndef STUDIO_BACKDROP_H
#define STUDIO_BACKDROP_H

#include "studio/canvas.h"

// Stretches an image over `area`, multiplied by `tint`. False has set wu_error().
bool studio_paint_picture(studio_canvas *canvas, const wu_image *image, SDL_FRect area,
                          SDL_Color tint);

#endif
