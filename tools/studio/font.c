#include "studio/font.h"

#include "base/files.h"
#include "studio/paint.h"

#include <math.h>
#include <stb_truetype.h>

enum {
    PAGE_GLYPHS = 128,
    MAX_PAGES = 48,   // resizing a window goes through many sizes
    OVERSAMPLING = 2, // across, so that a glyph stays crisp between two pixels
    REPLACEMENT_CHARACTER = 0xfffd,
};

// A run of characters at one size, in one image.
typedef struct page {
    wu_image *atlas; // NULL while the slot is free
    int size, first;
    stbtt_packedchar glyphs[PAGE_GLYPHS];
} page;

struct studio_font {
    wu_context *context;
    wu_file file;
    stbtt_fontinfo info;
    page pages[MAX_PAGES];
    size_t pages_made;
    int advances[PAGE_GLYPHS]; // of the first page, which is nearly all that is measured
};

static uint32_t big_endian(const unsigned char *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

// Catches a file that was cut short, which stb_truetype would read past the end of.
static bool tables_fit(const unsigned char *bytes, size_t size, size_t start) {
    const size_t header = 12;
    const size_t record = 16;
    if (start + header > size) {
        return false;
    }
    size_t end = start + header + record * big_endian(bytes + start + 4, 2);
    bool fit = end <= size;
    for (size_t at = start + header; at < end && fit; at += record) {
        fit = (uint64_t)big_endian(bytes + at + 8, 4) + big_endian(bytes + at + 12, 4) <= size;
    }
    return fit;
}

static bool parse(studio_font *font) {
    const unsigned char *bytes = (const unsigned char *)font->file.bytes;
    int start = font->file.size >= 16 ? stbtt_GetFontOffsetForIndex(bytes, 0) : -1;
    return start >= 0 && tables_fit(bytes, font->file.size, (size_t)start) &&
           stbtt_InitFont(&font->info, bytes, start);
}

static int advance_of(const studio_font *font, int character) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font->info, character, &advance, NULL);
    return advance;
}

studio_font *studio_font_load(wu_context *context, const char *path) {
    studio_font *font = wu_alloc(context, 1, sizeof *font);
    if (!font) {
        return NULL;
    }
    font->context = context;
    if (wu_read_file(context, path, &font->file) == WU_OK) {
        if (parse(font)) {
            for (int i = 0; i < PAGE_GLYPHS; i++) {
                font->advances[i] = advance_of(font, i);
            }
            return font;
        }
        wu_fail(context, WU_INVALID, "cannot read '%s': it is not a whole TrueType font", path);
    }
    studio_font_free(font);
    return NULL;
}

void studio_font_free(studio_font *font) {
    if (!font) {
        return;
    }
    for (size_t i = 0; i < MAX_PAGES; i++) {
        wu_image_release(font->pages[i].atlas);
    }
    wu_free(font->context, font->file.bytes);
    wu_free(font->context, font);
}

static int next_character(const char **text) {
    unsigned char lead = (unsigned char)*(*text)++;
    if (lead < 0xc0) {
        return lead < 0x80 ? lead : REPLACEMENT_CHARACTER;
    }
    int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    int character = lead & 0x3f >> following;
    for (; following > 0 && (**text & 0xc0) == 0x80; following--) {
        character = character << 6 | (*(*text)++ & 0x3f);
    }
    return following == 0 ? character : REPLACEMENT_CHARACTER;
}

float studio_text_width(const studio_font *font, int size, const char *text) {
    float width = 0;
    while (*text) {
        int next = next_character(&text);
        width += (float)(next < PAGE_GLYPHS ? font->advances[next] : advance_of(font, next));
    }
    return width * stbtt_ScaleForMappingEmToPixels(&font->info, (float)size);
}

static bool pack(const studio_font *font, page *into, uint8_t *coverage, int side) {
    stbtt_pack_context packer;
    if (!stbtt_PackBegin(&packer, coverage, side, side, 0, 1, NULL)) {
        return false;
    }
    stbtt_PackSetOversampling(&packer, OVERSAMPLING, 1);
    bool fitted = stbtt_PackFontRange(&packer, (const unsigned char *)font->file.bytes, 0,
                                      STBTT_POINT_SIZE((float)into->size), into->first, PAGE_GLYPHS,
                                      into->glyphs);
    stbtt_PackEnd(&packer);
    return fitted;
}

// In place, from the end: one byte of coverage becomes the four of a white pixel.
static void spread_to_rgba(uint8_t *pixels, size_t count) {
    while (count-- > 0) {
        pixels[4 * count + 3] = pixels[count];
        SDL_memset(pixels + 4 * count, 255, 3);
    }
}

static wu_image *bake(const studio_font *font, page *into) {
    for (int side = into->size * 8; side <= WU_MAX_IMAGE_SIDE; side += side / 2) {
        size_t count = (size_t)side * (size_t)side;
        uint8_t *pixels = wu_alloc(font->context, count, 4);
        if (!pixels) {
            return NULL;
        }
        if (pack(font, into, pixels, side)) {
            spread_to_rgba(pixels, count);
            wu_image *atlas =
                wu_image_create(font->context, (uint32_t)side, (uint32_t)side, pixels);
            wu_free(font->context, pixels);
            return atlas;
        }
        wu_free(font->context, pixels);
    }
    wu_fail(font->context, WU_INVALID, "text of %d pixels is too large to draw", into->size);
    return NULL;
}

static const page *find_page(studio_font *font, int size, int first) {
    for (const page *known = font->pages; known < font->pages + MAX_PAGES; known++) {
        if (known->atlas && known->size == size && known->first == first) {
            return known;
        }
    }
    page *oldest = &font->pages[font->pages_made++ % MAX_PAGES];
    wu_image_release(oldest->atlas);
    *oldest = (page){.size = size, .first = first};
    oldest->atlas = bake(font, oldest);
    return oldest->atlas ? oldest : NULL;
}

static bool paint_glyph(studio_canvas *canvas, const page *from, int character, SDL_FPoint *pen,
                        SDL_Color colour) {
    int side = (int)from->atlas->width;
    stbtt_aligned_quad quad;
    stbtt_GetPackedQuad(from->glyphs, side, side, character - from->first, &pen->x, &pen->y, &quad,
                        0);
    SDL_FRect uv = {quad.s0, quad.t0, quad.s1 - quad.s0, quad.t1 - quad.t0};
    SDL_FRect area = {quad.x0, quad.y0, quad.x1 - quad.x0, quad.y1 - quad.y0};
    return studio_paint_image(canvas, (studio_source){.image = from->atlas}, uv, area, colour);
}

bool studio_paint_text(studio_canvas *canvas, studio_font *font, int size, const char *text,
                       SDL_FPoint pen, SDL_Color colour) {
    pen.y = roundf(pen.y);
    while (*text) {
        int character = next_character(&text);
        const page *from = find_page(font, size, character - character % PAGE_GLYPHS);
        if (!from || !paint_glyph(canvas, from, character, &pen, colour)) {
            return false;
        }
    }
    return true;
}
