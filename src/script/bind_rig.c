#include "script/bind_rig.h"

#include "script/script.h"

#define RIG "Rig"

wu_rig *wu_check_rig(lua_State *L, int index) {
    return *(wu_rig **)luaL_checkudata(L, index, RIG);
}

// core.is_rig(value), which windup.load_rig asks of what a file returns.
static int is_rig(lua_State *L) {
    lua_pushboolean(L, luaL_testudata(L, 1, RIG) != NULL);
    return 1;
}

void wu_bind_rig(lua_State *L) {
    lua_pushcfunction(L, is_rig);
    lua_setfield(L, -2, "is_rig");
}
