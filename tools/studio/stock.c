#include "studio/stock.h"

#include "base/platform.h"

#include <string.h>

typedef struct studio_stock_item {
    struct studio_stock_item *next;
    uint64_t stamp;
    studio_font *font;
    wu_image *image;
    char path[];
} item;

static item *item_for(studio_stock *stock, const char *path) {
    uint64_t stamp = wu_file_stamp(path);
    for (item *each = stock->items; each; each = each->next) {
        if (each->stamp == stamp && strcmp(each->path, path) == 0) {
            return each;
        }
    }
    size_t size = strlen(path) + 1;
    item *added = wu_alloc(stock->context, 1, sizeof *added + size);
    if (added) {
        memcpy(added->path, path, size);
        added->stamp = stamp;
        added->next = stock->items;
        stock->items = added;
    }
    return added;
}

studio_font *studio_stock_font(studio_stock *stock, const char *path) {
    item *found = item_for(stock, path);
    if (found && !found->font) {
        found->font = studio_font_load(stock->context, path);
    }
    return found ? found->font : NULL;
}

wu_image *studio_stock_image(studio_stock *stock, const char *path) {
    item *found = item_for(stock, path);
    if (found && !found->image) {
        found->image = wu_image_load(stock->context, path);
    }
    return found ? found->image : NULL;
}

void studio_stock_release(studio_stock *stock) {
    while (stock->items) {
        item *first = stock->items;
        stock->items = first->next;
        studio_font_free(first->font);
        wu_image_release(first->image);
        wu_free(stock->context, first);
    }
}
