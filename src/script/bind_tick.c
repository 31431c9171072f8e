// The phases of a tick that the stage schedules. lua/runtime/tick.lua puts them in order.
#include "animator/advance.h"
#include "animator/links.h"
#include "animator/stage.h"
#include "animator/timeline.h"
#include "script/bind_entity.h"
#include "script/guard.h"
#include "script/notices.h"
#include "script/sg.h"

// Leaves the instance's first sg alone on the stack, if it has one.
static wu_sg *first_layer(lua_State *L, const wu_instance *instance) {
    lua_settop(L, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, wu_world_of(L)->machines);
    lua_rawgeti(L, 1, (lua_Integer)instance->handle.index + 1);
    lua_replace(L, 1);
    return lua_touserdata(L, 1);
}

static wu_sg *next_layer(lua_State *L) {
    lua_getiuservalue(L, 1, WU_SG_NEXT_LAYER);
    lua_replace(L, 1);
    return lua_touserdata(L, 1);
}

static int deliver_body(lua_State *L) {
    wu_deliver_notices(L, 1);
    return 0;
}

static void play(lua_State *L, wu_instance *instance) {
    wu_advance_playback(instance);
    if (wu_world_of(L)->stage->notices.count == 0) {
        return;
    }
    lua_settop(L, 0);
    wu_push_entity(L, instance);
    lua_pushcfunction(L, deliver_body);
    lua_pushvalue(L, 1);
    if (!wu_try(L, 1, 1, 0)) {
        wu_contain(L, 1);
    }
}

static void update(lua_State *L, wu_instance *instance) {
    for (wu_sg *sg = first_layer(L, instance); sg; sg = next_layer(L)) {
        wu_machine *machine = wu_machine_of(sg);
        if (machine && wu_can_update(machine) && !machine->instance->stopped) {
            wu_run_update(L);
        } else if (machine) {
            wu_schedule_update(machine->instance);
        }
    }
}

static void follow_links(lua_State *L, wu_instance *instance) {
    wu_animator handle = instance->handle;
    wu_begin_search(instance);
    for (wu_sg *sg = first_layer(L, instance); sg; sg = next_layer(L)) {
        wu_machine *machine = wu_machine_of(sg);
        wu_scripted_switch order = {.why = "link"};
        if (machine && !machine->instance->stopped && wu_choose_link(machine, &order.planned)) {
            wu_run_switch(L, &order, 0);
        }
    }
    if (wu_instance_of(handle)) {
        wu_end_search(instance);
    }
}

// core.run_phase("playback" | "update" | "links")
static int run_phase(lua_State *L) {
    static const char *const NAMES[] = {"playback", "update", "links", NULL};
    static void (*const VISITS[])(lua_State *, wu_instance *) = {play, update, follow_links};
    wu_phase phase = (wu_phase)luaL_checkoption(L, 1, NULL, NAMES);
    wu_stage *stage = wu_world_of(L)->stage;
    wu_open_phase(stage, phase);
    for (wu_instance *due = wu_next_due(stage, phase); due; due = wu_next_due(stage, phase)) {
        VISITS[phase](L, due);
    }
    return 0;
}

static int get_tick(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)wu_world_of(L)->stage->tick);
    return 1;
}

static int begin_tick(lua_State *L) {
    wu_world *world = wu_world_of(L);
    wu_begin_tick(world->stage);
    world->edit_epoch++;
    return get_tick(L);
}

// core.set_observed(observed): whether switches and timeline entries are worth telling of.
static int set_observed(lua_State *L) {
    wu_world_of(L)->observed = lua_toboolean(L, 1);
    return 0;
}

void wu_bind_tick(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"tick", get_tick},
        {"begin_tick", begin_tick},
        {"run_phase", run_phase},
        {"set_observed", set_observed},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
