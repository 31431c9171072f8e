// One update of a state: its timeout, its timeline, then its onupdate.
#include "animator/timeline.h"
#include "script/guard.h"
#include "script/sg.h"

enum {
    SG = 1,
    MOST_SWITCHES_IN_AN_UPDATE = 1000,
};

// Returns whether the update goes on, as it does if ontimeout re-entered the same state.
static bool run_timeout(lua_State *L, const wu_sg *sg) {
    wu_machine *machine = wu_machine_of(sg);
    wu_node before = machine->current;
    if (!wu_take_timeout(machine) || !wu_push_callback(L, "ontimeout")) {
        return true;
    }
    lua_call(L, 1, 0);
    machine = wu_machine_of(sg);
    return machine && machine->current == before;
}

static void run_entry(lua_State *L, uint32_t mark) {
    lua_getiuservalue(L, SG, WU_SG_RUNNING);
    lua_rawgeti(L, -1, (lua_Integer)mark + 1);
    if (wu_world_of(L)->observed) {
        wu_push_hook(L, "observe_entry");
        lua_pushvalue(L, SG);
        lua_pushvalue(L, -4);
        lua_pushvalue(L, -4);
        lua_call(L, 3, 0);
    }
    lua_getfield(L, -1, "fn");
    lua_getiuservalue(L, SG, WU_SG_INST);
    lua_call(L, 1, 0);
    lua_settop(L, SG);
}

// Returns whether an entry left the state, so that the rest of its entries were dropped.
static bool run_timeline(lua_State *L, const wu_sg *sg, uint32_t (*take)(wu_machine *)) {
    wu_machine *machine = wu_machine_of(sg);
    uint32_t switch_count = machine->switch_count;
    for (uint32_t mark = take(machine); mark != WU_NONE; mark = take(machine)) {
        run_entry(L, mark);
        machine = wu_machine_of(sg);
        if (!machine || machine->switch_count != switch_count) {
            return true;
        }
    }
    return false;
}

static void run_onupdate(lua_State *L, const wu_sg *sg, double frames) {
    wu_machine *machine = wu_machine_of(sg);
    machine->updates = wu_push_callback(L, "onupdate");
    if (machine->updates) {
        lua_pushnumber(L, frames / WU_TICKS_PER_SECOND);
        lua_call(L, 2, 0);
    }
}

// Returns whether a timeline entry switched, in which case the new state is updated at once.
static bool update_state(lua_State *L, const wu_sg *sg, double frames) {
    if (run_timeline(L, sg, wu_take_early_mark)) {
        return true;
    }
    if (!run_timeout(L, sg)) {
        return false;
    }
    if (run_timeline(L, sg, wu_take_mark)) {
        return true;
    }
    run_onupdate(L, sg, frames);
    return false;
}

static int update_body(lua_State *L) {
    const wu_sg *sg = lua_touserdata(L, SG);
    wu_world_of(L)->guard.sg = sg;
    wu_machine *machine = wu_machine_of(sg);
    for (uint32_t round = 1; machine && machine->current != WU_NONE; round++) {
        wu_count_step(L, round, MOST_SWITCHES_IN_AN_UPDATE,
                      wu_node_path(machine->instance->controller, machine->current));
        machine = update_state(L, sg, wu_take_elapsed(machine)) ? wu_machine_of(sg) : NULL;
    }
    return 0;
}

void wu_run_update(lua_State *L) {
    const wu_sg *sg = lua_touserdata(L, SG);
    wu_call_for_sg(L, update_body, 0);
    wu_machine *machine = wu_machine_of(sg);
    if (machine) {
        wu_schedule_update(machine->instance);
    }
}
