// A controller as a Lua value.
#ifndef WU_SCRIPT_BIND_CONTROLLER_H
#define WU_SCRIPT_BIND_CONTROLLER_H

#include "script/script.h"

typedef struct wu_compiled {
    wu_controller *controller;
    uint64_t checked_in[]; // for each node, the world's edit_epoch when it was last checked
} wu_compiled;

wu_compiled *wu_check_compiled(lua_State *L, int index);

#endif
