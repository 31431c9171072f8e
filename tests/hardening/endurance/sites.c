#include "sites.h"

#include "base/text.h"
#include "yard.h"

#include <execinfo.h>
#include <lua.h>

enum {
    C_FRAMES = 12, // of which the first five or so are allocators
    LUA_FRAMES = 2,
};

static uint64_t add_lua_lines(uint64_t hash, lua_State *L) {
    lua_Debug frame;
    for (int level = 0; level < LUA_FRAMES && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        hash = wu_hash_string(hash, frame.short_src);
        hash = wu_hash(hash, &frame.currentline, sizeof frame.currentline);
    }
    return hash;
}

bool is_new_site(sites *seen, wu_world *world) {
    void *frames[C_FRAMES] = {0};
    backtrace(frames, C_FRAMES);
    uint64_t hash = wu_hash(WU_HASH_SEED, (const void *)frames, sizeof frames);
    hash = (world ? add_lua_lines(hash, wu_world_lua(world)) : hash) | 1;

    size_t at = (hash >> 32) % SITE_SLOTS;
    while (seen->hashes[at] && seen->hashes[at] != hash) {
        at = (at + 1) % SITE_SLOTS;
    }
    if (seen->hashes[at]) {
        return false;
    }
    seen->hashes[at] = hash;
    seen->count++;
    require(seen->count < SITE_SLOTS);
    return true;
}
