// Klei's compiled animation: a zip with anim.bin, build.bin and atlases. Its rig is a flipbook.
#ifndef WU_ASSETS_KLEI_KLEI_H
#define WU_ASSETS_KLEI_KLEI_H

#include "assets/art.h"
#include "assets/flipbook.h"
#include "assets/reader.h"
#include "pose/banks.h"

// A symbol's frame, placed by a matrix that takes (x, y) to (ax + cy + tx, bx + dy + ty).
typedef struct wu_element {
    wu_label symbol, layer;
    uint32_t frame;
    float matrix[6]; // a, b, c, d, tx, ty: in pixels, with +y turned up
} wu_element;

typedef struct wu_span {
    uint32_t first, count;
} wu_span;

typedef struct wu_atlas_vertex {
    float position[2]; // in pixels from the pivot, with +y turned up
    float uv[2];       // as a wu_vertex has them
    uint32_t atlas;
} wu_atlas_vertex;

typedef struct wu_symbol_frame {
    const char *symbol;
    wu_span frames;   // those of the symbol that it shows for
    wu_span vertices; // three for each triangle
} wu_symbol_frame;

typedef struct wu_atlas {
    const char *name;
    int64_t entry;   // of the zip; -1 if it is missing
    wu_image *image; // NULL until it is first drawn
} wu_atlas;

typedef struct wu_klei {
    wu_art art;
    wu_arena arena;
    const char *path;

    WU_ARRAY(wu_reel) reels;
    WU_ARRAY(wu_span) frames;      // of elements
    WU_ARRAY(wu_element) elements; // each frame's from front to back
    WU_ARRAY(wu_clip_event) events;

    const char *build; // may be NULL
    WU_ARRAY(wu_symbol_frame) symbol_frames;
    WU_ARRAY(wu_labelled) symbols; // each of those under its symbol, sorted
    WU_ARRAY(wu_atlas_vertex) vertices;
    WU_ARRAY(wu_atlas) atlases;

    void *zip; // kept for the atlases, which take far less room in it
    size_t zip_size;
} wu_klei;

wu_rig *wu_read_klei(wu_context *context, const wu_art_source *source);

// NULL if the rig is from another kind of file.
const wu_klei *wu_klei_of(const wu_rig *rig);

bool wu_klei_has_symbol(const wu_klei *klei, wu_label symbol);

// The vertices of a frame of a symbol; none if the build has no such frame.
wu_span wu_klei_find_symbol(const wu_klei *klei, wu_label symbol, uint32_t frame);

// Decodes it the first time. A missing one gives NULL. False when out of memory.
bool wu_klei_atlas(const wu_klei *klei, uint32_t index, const wu_image **image);

#endif
