#include "script/memory.h"

#include "script/guard.h"

#include <stdio.h>
#include <string.h>

// A sanitizer has to see each block by itself.
#if defined(WU_SANITIZED)
#define IS_SANITIZED true
#else
#define IS_SANITIZED false
#endif

enum {
    SAMPLE_BYTES_WHEN_FULL = 2048,
    LARGEST_LUA_STACK = 16 * 1024 * 1024, // bytes: a million slots
};

// The core's allocator is not told a block's old size, so each block starts with it.
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

typedef struct request {
    void *block;
    size_t old_size, size;
    bool is_traceable; // Lua's stack can be read meanwhile
} request;

static size_t full_level(const wu_memory *memory) {
    return memory->limit / 4 * 3;
}

void wu_memory_init(wu_memory *memory, wu_allocator host, size_t limit) {
    memory->host = wu_allocator_or_default(host);
    memory->uses_slabs = !host.resize && !IS_SANITIZED;
    memory->limit = limit ? limit : WU_DEFAULT_MEMORY_LIMIT;
    memory->calm = memory->limit / 2;
    memory->audit_at = full_level(memory);
}

static void *resize_by_host(wu_memory *memory, void *block, size_t size) {
    memory->is_in_host = true;
    void *resized = memory->host.resize(memory->host.user, block, size);
    memory->is_in_host = false;
    return resized;
}

static void *resize_counted(wu_memory *memory, void *block, size_t old_size, size_t size) {
    void *resized = memory->uses_slabs ? wu_slabs_resize(&memory->slabs, block, old_size, size)
                                       : resize_by_host(memory, block, size);
    if (resized || size == 0) {
        memory->used += size - old_size;
    } else {
        memory->was_short = true;
        memory->place[0] = '\0'; // no line is to blame for the host's shortage
    }
    return resized;
}

static wu_heap_sample *slot_of(wu_memory *memory, const void *block) {
    uint64_t mixed = (uint64_t)(uintptr_t)block * UINT64_C(0x9E3779B97F4A7C15);
    return &memory->samples[(mixed >> 32) % WU_SAMPLE_COUNT];
}

static void note_place(wu_memory *memory, wu_origin origin) {
    memory->place[0] = '\0';
    if (origin.file) {
        (void)snprintf(memory->place, sizeof memory->place, "%s:%d", origin.file, (int)origin.line);
    }
}

// The gaps vary, or they could fall into step with a loop and always miss one of its lines.
static bool is_sample_due(wu_memory *memory) {
    size_t mean = memory->culprit ? SAMPLE_BYTES_WHEN_FULL : memory->limit / WU_SAMPLE_COUNT;
    return memory->unsampled > mean / 128 * (memory->dice >> 24);
}

static void take_sample(wu_world *world, const void *block) {
    wu_memory *memory = &world->memory;
    wu_origin origin = wu_authors_line(world->lua);
    uint64_t site = origin.file ? (uint64_t)(uintptr_t)origin.file * 65599 + origin.line : 0;
    wu_heap_sample *slot = slot_of(memory, block);
    if (site && site == memory->culprit && memory->used > full_level(memory)) {
        note_place(memory, origin);
        memory->stopped = world->guard.owner;
        world->guard.budget = world->guard.budget > 0 ? 0 : world->guard.budget;
        wu_interrupt(world->lua, world);
    } else if (site && !slot->block) {
        *slot = (wu_heap_sample){block, site, memory->unsampled};
    }
    memory->unsampled = 0;
    memory->dice = memory->dice * 1664525U + 1013904223U;
}

// Callbacks cannot have the last sixteenth, which keeps the tick and its diagnostics going.
static bool has_room(const wu_world *world, size_t growth) {
    const wu_memory *memory = &world->memory;
    size_t ceiling = memory->limit - (world->guard.depth > 0 ? memory->limit / 16 : 0);
    return memory->used <= ceiling && growth <= ceiling - memory->used;
}

static void *resize_watched(wu_world *world, request asked) {
    wu_memory *memory = &world->memory;
    size_t growth = asked.size > asked.old_size ? asked.size - asked.old_size : 0;
    bool is_traceable = asked.is_traceable && world->lua;
    if (growth > 0 && !has_room(world, growth)) {
        note_place(memory, is_traceable ? wu_authors_line(world->lua) : (wu_origin){0});
        memory->was_short = true;
        return NULL;
    }
    wu_heap_sample *old_sample = slot_of(memory, asked.block);
    if (old_sample->block == asked.block) {
        *old_sample = (wu_heap_sample){0};
    }
    void *resized = resize_counted(memory, asked.block, asked.old_size, asked.size);
    if (resized && growth > 0 && is_traceable && world->guard.depth > 0) {
        memory->unsampled += growth;
        if (is_sample_due(memory)) {
            take_sample(world, resized);
        }
    }
    if (growth > 0 && memory->used > memory->audit_at && world->lua) {
        wu_interrupt(world->lua, world);
    }
    // From here on frees are not watched, so no sample could be trusted.
    if (memory->used <= memory->calm && memory->used + asked.old_size - asked.size > memory->calm) {
        memset(memory->samples, 0, sizeof memory->samples);
        memory->culprit = 0;
        memory->audit_at = full_level(memory);
    }
    return resized;
}

static inline bool is_calm(const wu_memory *memory, size_t size) {
    return memory->used <= memory->calm && size <= memory->calm - memory->used;
}

void *wu_resize_for_lua(void *user, void *block, size_t old_size, size_t size) {
    wu_world *world = user;
    if (!block && size == 0) {
        return NULL;
    }
    old_size = block ? old_size : 0;
    if (is_calm(&world->memory, size)) {
        return resize_counted(&world->memory, block, old_size, size);
    }
    // The block that is being moved may be the stack itself.
    bool is_traceable = !block || size >= LARGEST_LUA_STACK;
    return resize_watched(world, (request){block, old_size, size, is_traceable});
}

void *wu_resize_for_core(void *user, void *block, size_t size) {
    wu_world *world = user;
    if (size > SIZE_MAX - sizeof(header)) {
        return NULL;
    }
    header *old = block ? (header *)block - 1 : NULL;
    request asked = {old, old ? old->size : 0, size ? size + sizeof(header) : 0, true};
    header *resized = is_calm(&world->memory, asked.size)
                          ? resize_counted(&world->memory, old, asked.old_size, asked.size)
                          : resize_watched(world, asked);
    if (!resized) {
        return NULL;
    }
    resized->size = asked.size;
    return resized + 1;
}

static uint64_t heaviest_site(const wu_memory *memory) {
    uint64_t heaviest = 0;
    size_t most = 0;
    for (size_t i = 0; i < WU_SAMPLE_COUNT; i++) {
        uint64_t site = memory->samples[i].site;
        size_t bytes = 0;
        for (size_t j = i; site && j < WU_SAMPLE_COUNT; j++) {
            bytes += memory->samples[j].site == site ? memory->samples[j].bytes : 0;
        }
        if (bytes > most) {
            most = bytes;
            heaviest = site;
        }
    }
    return heaviest;
}

void wu_audit_memory(lua_State *L) {
    wu_memory *memory = &wu_world_of(L)->memory;
    if (memory->used <= memory->audit_at) {
        return;
    }
    lua_gc(L, LUA_GCCOLLECT);
    size_t step = memory->limit / 32;
    if (memory->used <= full_level(memory)) {
        memory->culprit = 0;
    } else if (!memory->culprit || memory->used > memory->convicted_at + step) {
        memory->culprit = heaviest_site(memory);
        memory->convicted_at = memory->used;
        memset(memory->samples, 0, sizeof memory->samples);
    }
    size_t next = memory->used + step;
    memory->audit_at = next > full_level(memory) ? next : full_level(memory);
}
