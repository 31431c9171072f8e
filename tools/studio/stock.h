// Fonts and pictures, each read once for as long as its file stays the same.
#ifndef STUDIO_STOCK_H
#define STUDIO_STOCK_H

#include "studio/font.h"

// Start with {.context = context}. What it gives is valid until it is released.
typedef struct studio_stock {
    wu_context *context;
    struct studio_stock_item *items;
} studio_stock;

// Each returns NULL with wu_error() set if the file cannot be read.
studio_font *studio_stock_font(studio_stock *stock, const char *path);
wu_image *studio_stock_image(studio_stock *stock, const char *path);

void studio_stock_release(studio_stock *stock);

#endif
