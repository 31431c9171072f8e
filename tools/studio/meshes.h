// A draw list's meshes, with depth and simple lighting.
#ifndef STUDIO_MESHES_H
#define STUDIO_MESHES_H

#include "studio/paint.h"

// Paints the batches that have the depth test. They hide each other, and cover all that is behind.
bool studio_paint_meshes(studio_canvas *canvas, const wu_draw_list *list,
                         const studio_placement *placement);

#endif
