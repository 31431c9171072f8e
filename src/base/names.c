#include "base/names.h"

#include "base/text.h"

#include <string.h>

// The slot that holds `name`, or the vacant one where it belongs.
static uint32_t *slot_of(const wu_names *names, const char *name) {
    uint32_t mask = names->slot_count - 1;
    uint64_t hash = wu_hash_string(WU_HASH_SEED, name);
    uint32_t at = (uint32_t)(hash ^ hash >> 32) & mask;
    while (names->slots[at] != 0 && strcmp(names->list.items[names->slots[at] - 1], name) != 0) {
        at = (at + 1) & mask;
    }
    return &names->slots[at];
}

// Keeps the table at most half full, so that probes stay short.
static bool make_room(wu_names *names) {
    if (names->list.count < names->slot_count / 2) {
        return true;
    }
    uint32_t slot_count = names->slot_count ? names->slot_count * 2 : 16;
    uint32_t *slots = wu_alloc(names->arena.context, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    wu_free(names->arena.context, names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    for (uint32_t i = 0; i < names->list.count; i++) {
        *slot_of(names, names->list.items[i]) = i + 1;
    }
    return true;
}

uint32_t wu_names_find(const wu_names *names, const char *name) {
    uint32_t held = names->slots ? *slot_of(names, name) : 0;
    return held ? held - 1 : WU_NONE;
}

uint32_t wu_names_add(wu_names *names, const char *name) {
    uint32_t number = wu_names_find(names, name);
    if (number != WU_NONE) {
        return number;
    }
    const char *copy = make_room(names) ? wu_arena_string(&names->arena, name) : NULL;
    if (!copy || !WU_PUSH(names->arena.context, names->list, copy)) {
        return WU_NONE;
    }
    *slot_of(names, name) = names->list.count;
    return names->list.count - 1;
}

const char *wu_names_nearest(const wu_names *names, const char *name) {
    wu_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < names->list.count; i++) {
        wu_nearest_consider(&nearest, names->list.items[i]);
    }
    return nearest.best;
}

void wu_names_free(wu_names *names) {
    wu_free(names->arena.context, (void *)names->list.items);
    wu_free(names->arena.context, names->slots);
    wu_arena_free(&names->arena);
    *names = (wu_names){.arena.context = names->arena.context};
}
