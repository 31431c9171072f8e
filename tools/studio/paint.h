// Shapes, images and posed rigs, as triangles on a canvas. False means what it does in canvas.h.
#ifndef STUDIO_PAINT_H
#define STUDIO_PAINT_H

#include "studio/canvas.h"

// How a rig's model space lands on the canvas, and its colouring.
typedef struct studio_placement {
    SDL_FPoint origin;
    SDL_FPoint scale; // pixels a unit, rightward and upward
    SDL_Color multiply;
    SDL_Color add;
} studio_placement;

// Colours given to these functions are not multiplied by alpha.

// A convex polygon with smooth edges. Its corners may go round either way.
bool studio_paint_polygon(studio_canvas *canvas, const SDL_FPoint *corners, size_t count,
                          SDL_Color colour);

// The part `uv` of an image, stretched over `area`.
bool studio_paint_image(studio_canvas *canvas, studio_source source, SDL_FRect uv, SDL_FRect area,
                        SDL_Color colour);

bool studio_paint_rig(studio_canvas *canvas, const wu_draw_list *list,
                      const studio_placement *placement);

// The form of `image` that best covers `pixels` pixels of the canvas with all of it.
studio_source studio_source_for(const wu_image *image, float pixels);

#endif
