// The window that shows a canvas.
#ifndef STUDIO_WINDOW_H
#define STUDIO_WINDOW_H

#include "studio/canvas.h"

// Zeroed, it is closed.
typedef struct studio_window {
    SDL_Window *handle;
    SDL_Renderer *renderer; // NULL if no graphics card suits the canvas
} studio_window;

typedef struct studio_window_size {
    int width, height; // in pixels
    float density;     // pixels to one of the desktop's points
} studio_window_size;

// `width` and `height` are in points, and shrink to fit the desktop. Fails if there is no display.
wu_status studio_window_open(studio_window *window, wu_context *context, const char *title,
                             int width, int height);
void studio_window_close(studio_window *window);

studio_window_size studio_window_measure(const studio_window *window);

// Of the display that the window is on, in frames a second.
int studio_window_refresh_rate(const studio_window *window);

// Shows what was painted. It may or may not wait for the display.
void studio_window_present(studio_window *window, const studio_canvas *canvas);

#endif
