// Loads its input as a saved machine, with the checksum put right, and plays on from there.
#include "support/fuzz.h"

#include <windup/windup.h>

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>

static void give_up(const char *problem) {
    (void)fprintf(stderr, "%s\n", problem);
    abort();
}

static lua_State *start(void) {
    wu_world *world = wu_world_create(NULL);
    if (wu_world_add_root(world, TESTS "/lua/saving") != WU_OK ||
        wu_world_run(world, TESTS "/saving/fuzz.lua", NULL, 0) != WU_OK) {
        give_up(wu_error(wu_world_context(world)));
    }
    return wu_world_lua(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { // NOLINT: libFuzzer's name
    static lua_State *L;
    L = L ? L : start();
    lua_getglobal(L, "try_save");
    lua_pushlstring(L, (const char *)bytes, size);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        give_up(lua_tostring(L, -1));
    }
    return 0;
}
