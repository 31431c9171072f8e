// A world's memory limit, over its Lua state and its core alike.
//
// Whoever asks for the last byte is seldom to blame, so a world that is half full samples its
// allocations. At three quarters it collects, and the line whose samples survive is the culprit:
// callbacks are stopped when they allocate there, and all others go on in the quarter that is left.
#ifndef WU_SCRIPT_MEMORY_H
#define WU_SCRIPT_MEMORY_H

#include "base/slabs.h"

#include <windup/base.h>

#include <lua.h>

#define WU_SAMPLE_COUNT 1024

typedef struct wu_heap_sample {
    const void *block; // NULL when vacant
    uint64_t site;     // stands for the file and line that asked for it
    size_t bytes;      // all that was allocated since the sample before
} wu_heap_sample;

typedef struct wu_memory {
    wu_allocator host;
    bool uses_slabs; // in place of the C library, when the host gave no allocator
    bool is_in_host; // its allocator is running
    bool was_short;  // an allocation was refused; see lua/runtime/repair.lua
    wu_slabs slabs;
    size_t used;
    size_t calm; // up to here, an allocation is only counted
    size_t limit;

    size_t audit_at;     // past this, garbage is collected to see what is really held
    size_t convicted_at; // what was held when the culprit was found
    uint64_t culprit;    // a site, or 0
    const void *stopped; // the owner of the callback that was last stopped for it
    char place[1024];    // "file:line" of that, or of the last refusal; or empty

    size_t unsampled;
    uint32_t dice;
    wu_heap_sample samples[WU_SAMPLE_COUNT];
} wu_memory;

// A `limit` of 0 and a zeroed `host` are the defaults.
void wu_memory_init(wu_memory *memory, wu_allocator host, size_t limit);

// The allocators of the core and of Lua. `user` is the wu_world.
void *wu_resize_for_core(void *user, void *block, size_t size);
void *wu_resize_for_lua(void *user, void *block, size_t old_size, size_t size);

// Collects garbage and looks for a culprit, if that is due. An allocator cannot, so the guard does.
void wu_audit_memory(lua_State *L);

#endif
