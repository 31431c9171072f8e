// Each entity's look, which is made when a script first changes it.
#ifndef WU_SCRIPT_ENTITY_LOOK_H
#define WU_SCRIPT_ENTITY_LOOK_H

#include "animator/instance.h"
#include "script/script.h"

// Adds methods to AnimState in the core table, which is on top of the stack.
void wu_bind_look(lua_State *L);

// The instance's, which is made if it has none.
wu_look *wu_open_look(lua_State *L, const wu_instance *instance);

// By the index of the entity's animator. NULL if it has none.
wu_look *wu_look_at(const wu_world *world, uint32_t index);
void wu_drop_look(wu_world *world, uint32_t index);
void wu_drop_looks(wu_world *world);

#endif
