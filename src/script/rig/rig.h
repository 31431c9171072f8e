// Rigs in Lua.
#ifndef WU_SCRIPT_RIG_RIG_H
#define WU_SCRIPT_RIG_RIG_H

#include <windup/rig.h>

#include <lua.h>

// Adds the rig functions to the core table, which is on top of the stack.
void wu_bind_rig(lua_State *L);

bool wu_is_rig(lua_State *L, int index);

// The rig at `index`, which Lua keeps alive; retain it to keep it longer. Raises for another value.
wu_rig *wu_check_rig(lua_State *L, int index);

#endif
