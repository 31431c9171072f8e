// The zip as a whole, and looking up what its build holds.
#include "assets/klei/klei.h"

#include "assets/klei/bins.h"
#include "assets/klei/ktex.h"
#include "base/diagnostics.h"

#include <string.h>

static void describe(const wu_art *art, wu_text *text) {
    const wu_klei *klei = (const wu_klei *)art;
    for (uint32_t i = 0; i < klei->atlases.count; i++) {
        const wu_atlas *atlas = &klei->atlases.items[i];
        wu_text_append(text, "atlas: %s%s\n", atlas->name, atlas->entry < 0 ? " (missing)" : "");
    }
}

// It has no `draw`, because which build its frames wear is for a look to say.
static const wu_art_kind KIND = {.format = "Klei", .describe = describe};

static void release(wu_art *art) {
    wu_klei *klei = (wu_klei *)art;
    wu_context *context = klei->arena.context;
    for (uint32_t i = 0; i < klei->atlases.count; i++) {
        wu_image_release(klei->atlases.items[i].image);
    }
    void *blocks[] = {
        klei->reels.items,    klei->frames.items,        klei->elements.items,
        klei->events.items,   klei->symbol_frames.items, klei->symbols.items,
        klei->vertices.items, klei->atlases.items,       klei->zip,
    };
    for (size_t i = 0; i < WU_COUNT_OF(blocks); i++) {
        wu_free(context, blocks[i]);
    }
    wu_arena_free(&klei->arena);
    wu_free(context, klei);
}

static wu_status read_bin(wu_archive *archive, int64_t index, wu_klei *klei,
                          void (*parse)(wu_entry *, wu_klei *)) {
    if (index < 0) {
        return WU_OK;
    }
    wu_entry entry;
    wu_entry_open(&entry, archive, index, WU_MAX_BIN_BYTES);
    parse(&entry, klei);
    return wu_entry_close(&entry);
}

static wu_status check_atlas(wu_archive *archive, wu_atlas *atlas) {
    if (strstr(atlas->name, "../") || strstr(atlas->name, "..\\")) {
        return wu_fail(archive->context, WU_INVALID, "%s: the atlas '%s' is outside the zip",
                       archive->path, atlas->name);
    }
    atlas->entry = wu_archive_find(archive, atlas->name);
    if (atlas->entry >= 0) {
        return wu_read_ktex(archive, atlas->entry, NULL);
    }
    wu_report(archive->context, WU_WARNING, WU_CODE_BAD_IMAGE, (wu_origin){archive->path, 0},
              "the atlas '%s' is missing from the zip, so its symbols are not drawn", atlas->name);
    return WU_OK;
}

static wu_status refuse_empty(const wu_archive *archive) {
    bool is_intermediate = wu_archive_find(archive, "build.xml") >= 0 ||
                           wu_archive_find(archive, "animation.xml") >= 0;
    return wu_fail(archive->context, WU_INVALID, "%s: it has neither anim.bin nor build.bin%s",
                   archive->path,
                   is_intermediate ? ", only the exporter's XML: it was never compiled" : "");
}

static wu_status read_entries(wu_archive *archive, wu_klei *klei) {
    int64_t anim = wu_archive_find(archive, "anim.bin");
    int64_t build = wu_archive_find(archive, "build.bin");
    if (anim < 0 && build < 0) {
        return refuse_empty(archive);
    }
    wu_status status = read_bin(archive, anim, klei, wu_parse_anim);
    if (status == WU_OK) {
        status = read_bin(archive, build, klei, wu_parse_build);
    }
    for (uint32_t i = 0; i < klei->atlases.count && status == WU_OK; i++) {
        status = check_atlas(archive, &klei->atlases.items[i]);
    }
    return status;
}

static wu_status read_zip(const wu_art_source *source, wu_klei *klei) {
    wu_archive archive = {.context = klei->arena.context, .path = source->path};
    klei->path = wu_arena_string(&klei->arena, source->path);
    wu_status status =
        klei->path ? wu_archive_open(&archive, source->bytes, source->size) : WU_OUT_OF_MEMORY;
    if (status != WU_OK) {
        return status;
    }
    status = read_entries(&archive, klei);
    wu_archive_close(&archive);
    if (status != WU_OK || klei->atlases.count == 0) {
        return status;
    }
    klei->zip = wu_resize(archive.context, NULL, source->size);
    if (!klei->zip) {
        return WU_OUT_OF_MEMORY;
    }
    memcpy(klei->zip, source->bytes, source->size);
    klei->zip_size = source->size;
    return WU_OK;
}

wu_rig *wu_read_klei(wu_context *context, const wu_art_source *source) {
    wu_klei *klei = wu_alloc(context, 1, sizeof *klei);
    if (!klei) {
        return NULL;
    }
    klei->art = (wu_art){&KIND, release};
    klei->arena.context = context;
    if (read_zip(source, klei) != WU_OK) {
        release(&klei->art);
        return NULL;
    }
    wu_rig_desc desc = {.build = klei->build, .origin.file = source->path};
    return wu_create_flipbook(context, desc, &klei->art, klei->reels.items, klei->reels.count);
}

const wu_klei *wu_klei_of(const wu_rig *rig) {
    const wu_art *art = wu_rig_art(rig);
    return art && art->kind == &KIND ? (const wu_klei *)art : NULL;
}

static wu_label_index frames_of(const wu_klei *klei, wu_label symbol) {
    return wu_with_label((wu_label_index){klei->symbols.items, klei->symbols.count}, symbol);
}

bool wu_klei_has_symbol(const wu_klei *klei, wu_label symbol) {
    return frames_of(klei, symbol).count > 0;
}

wu_span wu_klei_find_symbol(const wu_klei *klei, wu_label symbol, uint32_t frame) {
    wu_label_index rows = frames_of(klei, symbol);
    wu_symbol_frame found = {0};
    // Durations may overlap, and then the one that starts latest shows.
    for (uint32_t i = 0; i < rows.count; i++) {
        const wu_symbol_frame *each = &klei->symbol_frames.items[rows.items[i].index];
        bool covers =
            frame >= each->frames.first && frame - each->frames.first < each->frames.count;
        if (covers && (found.frames.count == 0 || each->frames.first > found.frames.first)) {
            found = *each;
        }
    }
    return found.vertices;
}

bool wu_klei_atlas(const wu_klei *klei, uint32_t index, const wu_image **image) {
    wu_atlas *atlas = &klei->atlases.items[index];
    wu_archive archive = {.context = klei->arena.context, .path = klei->path};
    // It was checked on loading, so only memory can be lacking now.
    if (!atlas->image && atlas->entry >= 0 &&
        wu_archive_open(&archive, klei->zip, klei->zip_size) == WU_OK) {
        wu_read_ktex(&archive, atlas->entry, &atlas->image);
        wu_archive_close(&archive);
    }
    *image = atlas->image;
    return atlas->image || atlas->entry < 0;
}
