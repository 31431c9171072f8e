// An sg's lifetime and its fields.
#include "script/stategraph/sg.h"

#include "animator/stage.h"
#include "animator/timeline.h"
#include "script/entity/animator.h"
#include "script/guard.h"

#include <math.h>

// The fields that are worked out when they are read, so that they are always current.
typedef enum field {
    INST,
    CURRENT_STATE,
    LAST_STATE,
    STATEMEM,
    TAGS,
    LAST_TAGS,
    TIME_IN_STATE,
    TIMEOUT,
    START_TIME,
    UPDATE_TIME,
    TIMELINE_INDEX,
    STOPPED,
    EVENTS,
    FIELD_COUNT,
} field;

static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "inst",          "currentstate", "laststate",      "statemem",       "tags",
    "lasttags",      "timeinstate",  "timeout",        "statestarttime", "lastupdatetime",
    "timelineindex", "stopped",      "bufferedevents",
};

#define MARK ((const void *)FIELD_NAMES)

// Quicker than luaL_testudata, which looks the metatable up by name.
wu_sg *wu_test_sg(lua_State *L, int index) {
    wu_sg *sg = lua_touserdata(L, index);
    return sg && lua_rawlen(L, index) == sizeof *sg && sg->mark == MARK ? sg : NULL;
}

wu_sg *wu_check_sg(lua_State *L, int index) {
    wu_sg *sg = wu_test_sg(L, index);
    if (!sg) {
        wu_raise(L, "an sg's method was not called on an sg: write inst.sg:Method(), with a colon");
    }
    if (sg->world->is_guest) {
        (void)wu_usable_world(L); // which refuses a finalizer
    }
    return sg;
}

void wu_unbind_layers(wu_sg *base) {
    for (wu_sg *sg = base; sg; sg = sg->next_layer) {
        sg->machine = NULL;
    }
}

static void push_numbered(lua_State *L, wu_sg_value list, wu_node node) {
    lua_getiuservalue(L, 1, (int)list);
    if (lua_istable(L, -1)) {
        lua_rawgeti(L, -1, (lua_Integer)node + 1);
        lua_replace(L, -2);
    }
}

void wu_push_running(lua_State *L, const wu_sg *sg) {
    if (sg->is_inherited) {
        lua_getiuservalue(L, 1, WU_SG_INHERITED);
    } else {
        push_numbered(L, WU_SG_PLAN, sg->node);
    }
}

// A state that a reload has removed stays current until the next switch.
void wu_push_current(lua_State *L, const wu_sg *sg) {
    if (sg->node == WU_NONE && sg->is_inherited) {
        wu_push_running(L, sg);
        lua_getfield(L, -1, "object");
        lua_replace(L, -2);
    } else {
        push_numbered(L, WU_SG_OBJECTS, sg->node);
    }
}

static void push_last(lua_State *L, const wu_sg *sg) {
    if (sg->last_node == WU_NONE) {
        lua_getiuservalue(L, 1, WU_SG_LAST);
    } else {
        push_numbered(L, WU_SG_OBJECTS, sg->last_node);
    }
}

// Even after a success, since a script's own pcall may have caught an error in mid-switch.
void wu_unwind_sg(wu_sg *sg, wu_sg_progress progress, uint32_t switch_depth, bool succeeded) {
    sg->exit_failed |= !succeeded && sg->progress.exits > progress.exits;
    sg->shows_last_tags &= succeeded && progress.switches > 0;
    sg->progress = progress;
    sg->world->switch_depth = switch_depth;
}

void wu_call_for_sg(lua_State *L, wu_sg *sg, lua_CFunction body, int first, int count) {
    wu_world *world = sg->world;
    wu_sg_progress progress = sg->progress;
    uint32_t switch_depth = world->switch_depth;
    int top = lua_gettop(L);

    lua_rawgeti(L, LUA_REGISTRYINDEX, world->describe);
    lua_pushcfunction(L, body);
    lua_pushvalue(L, WU_AT_SG);
    lua_getiuservalue(L, WU_AT_SG, WU_SG_INST);
    lua_getiuservalue(L, WU_AT_SG, WU_SG_OBJECTS);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, first + i);
    }
    bool succeeded = wu_try_above(L, world, sg->entity, top + 1, 0);
    wu_unwind_sg(sg, progress, switch_depth, succeeded);
    if (!succeeded) {
        lua_getiuservalue(L, WU_AT_SG, WU_SG_INST);
        lua_replace(L, top + 1);
        wu_contain(L, top + 1);
    }
    lua_settop(L, top);
}

static void push_statemem(lua_State *L, wu_sg *sg) {
    if (lua_getiuservalue(L, 1, WU_SG_STATEMEM) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, WU_SG_STATEMEM);
        sg->has_statemem = true;
    }
}

static void push_tag_set(lua_State *L, const wu_tags *tags) {
    lua_createtable(L, 0, (int)tags->count);
    for (uint32_t i = 0; i < tags->count; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, wu_atom_name(wu_script_context(L), tags->items[i]));
    }
}

static int push_seconds(lua_State *L, double frames) {
    lua_pushnumber(L, frames / WU_TICKS_PER_SECOND);
    return isfinite(frames);
}

static int get_machine_field(lua_State *L, const wu_sg *sg, field which) {
    const wu_machine *machine = wu_machine_of(sg);
    if (!machine) {
        return which == TIME_IN_STATE ? push_seconds(L, 0) : 0;
    }
    double now = wu_now(machine->instance);
    double tick = (double)wu_stage_of(machine)->tick;
    switch (which) {
    case LAST_TAGS:
        if (sg->shows_last_tags) {
            push_tag_set(L, &machine->last_tags);
        }
        return sg->shows_last_tags;
    case TIME_IN_STATE:
        return push_seconds(L, now - machine->entered);
    case TIMEOUT:
        return push_seconds(L, machine->timeout - now);
    case START_TIME:
        return push_seconds(L, tick - (now - machine->entered));
    case UPDATE_TIME:
        return push_seconds(L, tick - (now - machine->updated));
    case TIMELINE_INDEX:
        lua_pushinteger(L, (lua_Integer)machine->next_mark + 1);
        return wu_has_marks_left(machine);
    default:
        lua_pushboolean(L, machine->instance->stopped);
        return 1;
    }
}

static int get_field(lua_State *L, wu_sg *sg, field which) {
    switch (which) {
    case INST:
        lua_getiuservalue(L, 1, WU_SG_INST);
        return 1;
    case CURRENT_STATE:
        wu_push_current(L, sg);
        return 1;
    case LAST_STATE:
        push_last(L, sg);
        return 1;
    case STATEMEM:
        push_statemem(L, sg);
        return 1;
    case EVENTS:
        wu_push_buffered_events(L, sg);
        return 1;
    case TAGS:
        wu_push_hook(L, "live_tags");
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
        return 1;
    default:
        return get_machine_field(L, sg, which);
    }
}

// The upvalue of both metamethods holds the methods, and a number for each computed field.
static int push_member(lua_State *L) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(1));
}

// With the member, of this type, on top of the stack. The sg's own field goes before a method.
static int index_beyond(lua_State *L, int type) {
    if (type == LUA_TNUMBER) {
        return get_field(L, wu_check_sg(L, 1), (field)lua_tointeger(L, -1));
    }
    lua_getiuservalue(L, 1, WU_SG_FIELDS);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 2);
    }
    return 1;
}

static int index_sg(lua_State *L) {
    int type = push_member(L);
    return type == LUA_TFUNCTION ? 1 : index_beyond(L, type);
}

static int index_overridden_sg(lua_State *L) {
    return index_beyond(L, push_member(L));
}

// Once a script has given some sg its own version of a method, all of them must look for one.
static void allow_overrides(lua_State *L) {
    lua_getmetatable(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, index_overridden_sg, 1);
    lua_setfield(L, -2, "__index");
}

static void set_field(lua_State *L, wu_sg *sg, field which) {
    wu_machine *machine = wu_machine_of(sg);
    if (which == STATEMEM) {
        lua_pushvalue(L, 3);
        lua_setiuservalue(L, 1, WU_SG_STATEMEM);
        sg->has_statemem = true;
    } else if (which == LAST_STATE) {
        lua_pushvalue(L, 3);
        lua_setiuservalue(L, 1, WU_SG_LAST);
        sg->last_node = WU_NONE;
    } else if (which != TIMEOUT && which != TIME_IN_STATE) {
        wu_raise(L, "sg.%s is read-only", FIELD_NAMES[which]);
    } else if (machine && which == TIMEOUT) {
        wu_check_status(L, wu_set_timeout(sg->animator, sg->layer, luaL_optnumber(L, 3, INFINITY)));
    } else if (machine) {
        double frames = wu_check_number(L, 3, 0, 1e9) * WU_TICKS_PER_SECOND;
        machine->entered = wu_now(machine->instance) - frames;
        wu_schedule_update(machine->instance);
    }
}

static int assign_sg(lua_State *L) {
    int type = push_member(L);
    if (type == LUA_TNUMBER) {
        set_field(L, wu_check_sg(L, 1), (field)lua_tointeger(L, -1));
        return 0;
    }
    if (!lua_rawequal(L, 2, 2) || lua_isnil(L, 2)) {
        wu_raise(L, "the key of an sg's field cannot be nil or NaN");
    }
    if (type != LUA_TNIL) {
        allow_overrides(L);
    }
    lua_getiuservalue(L, 1, WU_SG_FIELDS);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
    return 0;
}

static int describe_sg(lua_State *L) {
    wu_push_hook(L, "describe_sg");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

// core.create_sg(inst, animator, fields)
static int create_sg(lua_State *L) {
    const wu_animator *animator = luaL_checkudata(L, 2, WU_ANIMATOR_TYPE);
    luaL_checktype(L, 3, LUA_TTABLE);
    wu_sg *sg = lua_newuserdatauv(L, sizeof *sg, WU_SG_VALUE_COUNT);
    *sg = (wu_sg){
        .mark = MARK,
        .world = wu_world_of(L),
        .animator = *animator,
        .entity = lua_topointer(L, 1),
        .node = WU_NONE,
        .last_node = WU_NONE,
    };
    luaL_setmetatable(L, WU_SG_TYPE);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, WU_SG_INST);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, WU_SG_FIELDS);
    return 1;
}

// Keeps by value what the sg knew by its number in the old plan.
static void leave_plan(lua_State *L, wu_sg *sg, const wu_compiled *next) {
    push_last(L, sg);
    lua_setiuservalue(L, 1, WU_SG_LAST);
    sg->last_node = WU_NONE;
    wu_push_running(L, sg);
    sg->is_inherited = !lua_isnil(L, -1);
    lua_setiuservalue(L, 1, WU_SG_INHERITED);
    wu_renumber_events(sg, next->controller);
}

void wu_look_for_onupdate(wu_machine *machine) {
    if (machine->current != WU_NONE && !machine->updates) {
        machine->updates = true;
        machine->updated = wu_now(machine->instance);
        wu_schedule_update(machine->instance);
    }
}

// core.bind_sg(sg, plan, layer, next_layer_sg?): ties it to a layer of the animator's controller,
// which must be the plan's.
static int bind_sg(lua_State *L) {
    wu_sg *sg = wu_check_sg(L, 1);
    uint32_t layer = (uint32_t)luaL_checkinteger(L, 3) - 1;
    lua_settop(L, 4);
    lua_getfield(L, 2, "controller");
    wu_compiled *compiled = wu_check_compiled(L, -1);
    wu_instance *instance = wu_instance_of(sg->animator);
    luaL_argcheck(L,
                  instance && instance->controller == compiled->controller &&
                      layer < instance->layer_count,
                  2, "it is not the animator's");
    if (sg->compiled) {
        leave_plan(L, sg, compiled);
    }
    sg->compiled = compiled;
    sg->layer = layer;
    sg->machine = &instance->machines[layer];
    wu_look_for_onupdate(sg->machine);
    sg->node = sg->machine->current;
    sg->next_layer = wu_test_sg(L, 4);
    lua_pushvalue(L, 4);
    lua_setiuservalue(L, 1, WU_SG_NEXT_LAYER);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, 1, WU_SG_PLAN);
    lua_getfield(L, 2, "objects");
    lua_setiuservalue(L, 1, WU_SG_OBJECTS);
    return 0;
}

static int detach_sg(lua_State *L) {
    wu_sg *sg = wu_check_sg(L, 1);
    wu_clear_events(L, sg);
    sg->animator = (wu_animator){0};
    sg->machine = NULL;
    return 0;
}

static int heed_entity(lua_State *L) {
    wu_check_sg(L, 1)->heeds_entity = true;
    return 0;
}

// core.current(sg): the plan's record of the current state, or nothing.
static int current(lua_State *L) {
    const wu_machine *machine = wu_machine_of(wu_check_sg(L, 1));
    if (!machine || machine->current == WU_NONE) {
        return 0;
    }
    lua_getiuservalue(L, 1, WU_SG_PLAN);
    lua_rawgeti(L, -1, (lua_Integer)machine->current + 1);
    return 1;
}

// core.tags(sg): a new set of the live tags.
static int live_tags(lua_State *L) {
    const wu_machine *machine = wu_machine_of(wu_check_sg(L, 1));
    push_tag_set(L, machine ? &machine->tags : &(wu_tags){0});
    return 1;
}

static void define_metatable(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", index_sg},
        {"__newindex", assign_sg},
        {"__tostring", describe_sg},
        {NULL, NULL},
    };
    luaL_newmetatable(L, WU_SG_TYPE);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, METAMETHODS, 1);
    // Hidden, so that the metamethods can trust their first argument.
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}

void wu_bind_sg(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"create_sg", create_sg},
        {"bind_sg", bind_sg},
        {"detach_sg", detach_sg},
        {"heed_entity", heed_entity},
        {"current", current},
        {"tags", live_tags},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
    lua_newtable(L);
    for (field which = 0; which < FIELD_COUNT; which++) {
        lua_pushinteger(L, which);
        lua_setfield(L, -2, FIELD_NAMES[which]);
    }
    wu_bind_sg_switch(L);
    wu_bind_sg_events(L);
    wu_bind_sg_methods(L);
    define_metatable(L);
    lua_setfield(L, -2, wu_short_type(WU_SG_TYPE));
}
