// An entity's side in C: its `Animator` and its `AnimState` each hold the same handle.
#ifndef WU_SCRIPT_BIND_ENTITY_H
#define WU_SCRIPT_BIND_ENTITY_H

#include "animator/instance.h"
#include "script/script.h"

#define WU_ANIMATOR_TYPE "Animator"
#define WU_ANIMSTATE_TYPE "AnimState"

// The instance behind a userdata of that type, or NULL once its entity has been removed. Calls on
// a removed entity do nothing, since it can go in the middle of one of its own callbacks.
wu_instance *wu_check_instance(lua_State *L, int index, const char *type);

// Pushes the entity that owns the instance.
void wu_push_entity(lua_State *L, const wu_instance *instance);

// Makes the metatable of a type, and puts its methods in the core table under the type's name, so
// that the Lua side can add to them.
void wu_define_methods(lua_State *L, const char *type, const luaL_Reg *methods);

#endif
