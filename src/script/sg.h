// `inst.sg`: the scripts' side of one layer's machine.
//
// The machine in the core is the only record of the state, its tags and its time. This adds the
// Lua objects that go with them. lua/stategraph/instance.lua has the methods that are not hot.
#ifndef WU_SCRIPT_SG_H
#define WU_SCRIPT_SG_H

#include "animator/switch.h"
#include "script/bind_controller.h"

#define WU_SG_TYPE "StateGraphInstance"

// The user values of an sg.
typedef enum wu_sg_value {
    WU_SG_INST = 1,
    WU_SG_CURRENT,
    WU_SG_RUNNING,  // whose timeline and onexit are in force: after a reload, still the old ones
    WU_SG_STATEMEM, // made on first use
    WU_SG_LAST,
    WU_SG_PLAN, // see lua/stategraph/compile.lua
    WU_SG_FIELDS,
    WU_SG_NEXT_LAYER,
    WU_SG_VALUE_COUNT = WU_SG_NEXT_LAYER,
} wu_sg_value;

// How far into a switch an sg is. An error restores it to what it was before the call.
typedef struct wu_sg_progress {
    uint16_t switches, exits, entries; // how many are under way
    bool announcing;                   // a group's callback is running, so switches wait
} wu_sg_progress;

typedef struct wu_sg {
    wu_animator animator; // zeroed once the graph has been replaced
    wu_compiled *compiled;
    uint32_t layer;
    wu_sg_progress progress;
    bool has_windows; // the running state does
    bool shows_last_tags;
    bool exit_failed;   // the current state's onexit has had its chance
    bool has_deferred;  // switches are waiting
    bool has_overrides; // a script has assigned to the name of a method
} wu_sg;

wu_sg *wu_check_sg(lua_State *L, int index);

// NULL once the entity is removed or has another graph. Any callback can make it so, or move the
// machine, so ask again after each.
wu_machine *wu_machine_of(const wu_sg *sg);

// Calls `body` under guard. Its first argument is the sg at index 1, and then come
// `argument_count` from the top of the stack.
void wu_call_for_sg(lua_State *L, lua_CFunction body, int argument_count);

// Pushes a callback of the sg's current state, and its entity. Pushes nothing if it has none.
bool wu_push_callback(lua_State *L, const char *name);

// A switch with what only scripts know of it.
typedef struct wu_scripted_switch {
    wu_switch planned;
    const char *why; // for onexit and the trace
    bool skips_exit;
} wu_scripted_switch;

// Performs a planned switch of the sg at index 1, with its callbacks. `parameter` is the index of
// onenter's argument, or 0.
void wu_run_switch(lua_State *L, wu_scripted_switch *order, int parameter);

// Runs what is due in the sg at index 1: its timeout, its timeline and its onupdate.
void wu_run_update(lua_State *L);

// These add to the table of methods on top of the stack, and the core table beneath it.
void wu_bind_sg_switch(lua_State *L);
void wu_bind_sg_methods(lua_State *L);

#endif
