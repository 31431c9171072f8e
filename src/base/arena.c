#include "base/arena.h"

#include <string.h>

enum {
    CHUNK_BYTES = 4096,
};

typedef struct wu_arena_chunk {
    struct wu_arena_chunk *older;
    size_t used, size;
    unsigned char bytes[];
} chunk;

static void *take(chunk *from, size_t size, size_t alignment) {
    size_t padding = -(uintptr_t)(from->bytes + from->used) & (alignment - 1);
    if (padding + size > from->size - from->used) {
        return NULL;
    }
    void *block = from->bytes + from->used + padding;
    from->used += padding + size;
    return block;
}

static void *take_from_new_chunk(wu_arena *arena, size_t size, size_t alignment) {
    size_t room = size + alignment > CHUNK_BYTES ? size + alignment : CHUNK_BYTES;
    chunk *added = wu_alloc(arena->context, 1, sizeof *added + room);
    if (!added) {
        arena->failed = true;
        return NULL;
    }
    added->older = arena->newest;
    added->size = room;
    arena->newest = added;
    return take(added, size, alignment);
}

void *wu_arena_alloc(wu_arena *arena, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / 2 / item_size) {
        arena->failed = true;
        return NULL;
    }
    size_t size = count * item_size;
    size_t alignment = item_size == 1 ? 1 : WU_ARENA_ALIGNMENT;
    void *block = arena->newest ? take(arena->newest, size, alignment) : NULL;
    return block ? block : take_from_new_chunk(arena, size, alignment);
}

void *wu_arena_copy(wu_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = wu_arena_alloc(arena, count, item_size);
    if (copy && count > 0) {
        memcpy(copy, items, count * item_size);
    }
    return copy;
}

char *wu_arena_string(wu_arena *arena, const char *text) {
    return text ? wu_arena_copy(arena, text, strlen(text) + 1, 1) : NULL;
}

void wu_arena_free(wu_arena *arena) {
    while (arena->newest) {
        chunk *older = arena->newest->older;
        wu_free(arena->context, arena->newest);
        arena->newest = older;
    }
}
