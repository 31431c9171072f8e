// A set of strings, each numbered from 0 in the order that it was added.
#ifndef WU_BASE_NAMES_H
#define WU_BASE_NAMES_H

#include "base/arena.h"

// Start with {.arena.context = context}.
typedef struct wu_names {
    wu_arena arena;
    WU_ARRAY(const char *) list; // the strings never move
    uint32_t *slots;             // an open hash table of numbers plus one; 0 is vacant
    uint32_t slot_count;         // a power of two
} wu_names;

// The name's number, adding it if it is new. WU_NONE when out of memory.
uint32_t wu_names_add(wu_names *names, const char *name);

// The name's number, or WU_NONE.
uint32_t wu_names_find(const wu_names *names, const char *name);

// The name that `name` is probably a misspelling of, or NULL.
const char *wu_names_nearest(const wu_names *names, const char *name);

void wu_names_free(wu_names *names);

#endif
