// Reading the motions that lua/stategraph/motions.lua describes.
#ifndef WU_SCRIPT_STATEGRAPH_MOTION_H
#define WU_SCRIPT_STATEGRAPH_MOTION_H

#include "script/script.h"

// The table's field `tree`, or NULL. Its memory is left on the stack, for Lua to collect.
const wu_tree_desc *wu_field_tree(lua_State *L, int table);

#endif
