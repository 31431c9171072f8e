// Memory for an immutable object: many allocations that are freed together.
#ifndef WU_BASE_ARENA_H
#define WU_BASE_ARENA_H

#include "base/context.h"

// Enough for the widest vectors that poses use.
#define WU_ARENA_ALIGNMENT 32

typedef struct wu_arena {
    wu_context *context;
    struct wu_arena_chunk *newest;
    bool failed; // sticky, so that a run of allocations can be checked once
} wu_arena;

// Each returns NULL, and sets `failed`, when out of memory.
void *wu_arena_alloc(wu_arena *arena, size_t count, size_t item_size); // zeroed
void *wu_arena_copy(wu_arena *arena, const void *items, size_t count, size_t item_size);
char *wu_arena_string(wu_arena *arena, const char *text); // NULL stays NULL

void wu_arena_free(wu_arena *arena);

#endif
