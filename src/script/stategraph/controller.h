// A controller as a Lua value.
#ifndef WU_SCRIPT_STATEGRAPH_CONTROLLER_H
#define WU_SCRIPT_STATEGRAPH_CONTROLLER_H

#include "script/script.h"

typedef struct wu_compiled_node {
    uint64_t checked_in; // the world's edit_epoch when it was last checked for edits
    bool has_windows;
} wu_compiled_node;

typedef struct wu_compiled {
    wu_controller *controller;
    bool handles_newstate; // some state, group or layer has a handler for it
    wu_compiled_node nodes[];
} wu_compiled;

wu_compiled *wu_check_compiled(lua_State *L, int index);

#endif
