// A host of the whole library, in both C and C++. A script calls one of its functions.
#include <windup/windup.h>

#ifdef __cplusplus
#include <lua.hpp>
#else
#include <lauxlib.h>
#endif

static const char SCRIPT[] = "local inst = CreateEntity()\n"
                             "inst:DoTaskInTime(1, function() ring() end)";

static int ring(lua_State *L) {
    *(bool *)lua_touserdata(L, lua_upvalueindex(1)) = true;
    return 0;
}

int main(void) {
    wu_world *world = wu_world_create(NULL);
    if (!world) {
        return 1;
    }
    bool has_rung = false;
    lua_State *L = wu_world_lua(world);
    lua_pushlightuserdata(L, &has_rung);
    lua_pushcclosure(L, ring, 1);
    lua_setglobal(L, "ring");
    bool has_run = !luaL_dostring(L, SCRIPT) && wu_world_step(world, 60) == WU_OK;
    wu_world_destroy(world);
    return has_run && has_rung ? 0 : 1;
}
