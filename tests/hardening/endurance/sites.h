// Telling allocations apart by where they are asked for: the C stack, and the Lua lines above it.
#ifndef WU_TEST_SITES_H
#define WU_TEST_SITES_H

#include <windup/world.h>

#define SITE_SLOTS 16384

// Zeroed, it is empty.
typedef struct sites {
    uint64_t hashes[SITE_SLOTS];
    size_t count;
} sites;

// Call it from an allocator. `world` is NULL if Lua's stack cannot be read.
bool is_new_site(sites *seen, wu_world *world);

#endif
