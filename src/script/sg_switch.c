// A switch with its callbacks, in their fixed order.
#include "animator/stage.h"
#include "script/guard.h"
#include "script/notices.h"
#include "script/sg.h"

enum {
    MOST_NESTED_SWITCHES = 80, // well inside Lua's own limit on nested C calls
};

// The stack of switch_body.
enum {
    SG = 1,
    PARAMETER,
    ORDER,
    INST,
    PLAN, // the one that the switch is numbered in, which this keeps alive
    TARGET,
};

static void push_target(lua_State *L, const wu_switch *planned) {
    lua_settop(L, INST);
    lua_getiuservalue(L, SG, WU_SG_PLAN);
    lua_rawgeti(L, PLAN, (lua_Integer)planned->state + 1);
}

// After a callback, which may have removed the entity or had its graph compiled again. Returns
// whether the switch can go on.
static bool catch_up(lua_State *L, const wu_sg *sg, wu_switch *planned,
                     const wu_controller **numbered_in) {
    if (!wu_machine_of(sg)) {
        return false;
    }
    const wu_controller *controller = sg->compiled->controller;
    if (controller != *numbered_in) {
        planned->asked = wu_matching_node(*numbered_in, planned->asked, controller);
        planned->state = wu_matching_node(*numbered_in, planned->state, controller);
        planned->link = wu_matching_link(*numbered_in, planned->link, controller);
        *numbered_in = controller;
        push_target(L, planned);
    }
    return planned->state != WU_NONE;
}

// A crowd enters the same few states over and over, so each is looked at once in a tick.
static void notice_edits(lua_State *L, const wu_sg *sg, wu_node state) {
    uint64_t epoch = wu_world_of(L)->edit_epoch;
    if (sg->compiled->checked_in[state] != epoch) {
        sg->compiled->checked_in[state] = epoch;
        wu_push_hook(L, "check_edits");
        lua_pushvalue(L, PLAN);
        lua_pushvalue(L, TARGET);
        lua_pushinteger(L, (lua_Integer)epoch);
        lua_call(L, 3, 0);
    }
}

static void close_windows(lua_State *L, const wu_sg *sg, const char *why) {
    if (sg->has_windows) {
        wu_push_hook(L, "close_windows");
        lua_pushvalue(L, SG);
        lua_pushstring(L, why);
        lua_call(L, 2, 0);
    }
}

static void run_exit(lua_State *L, wu_sg *sg, const wu_scripted_switch *order) {
    if (!order->skips_exit && wu_machine_of(sg) &&
        lua_getiuservalue(L, SG, WU_SG_RUNNING) == LUA_TTABLE) {
        lua_getfield(L, -1, "object");
        lua_getfield(L, -1, "onexit");
        if (lua_toboolean(L, -1)) {
            lua_pushvalue(L, INST);
            lua_getfield(L, TARGET, "name");
            lua_pushstring(L, order->why);
            sg->progress.exits++;
            lua_call(L, 3, 0);
            sg->progress.exits--;
        }
    }
    lua_settop(L, TARGET);
}

// A link or a request cancels the action that the state had pending.
static void fail_pending_action(lua_State *L, const wu_sg *sg, wu_cause cause) {
    if (sg->layer == 0 && (cause == WU_CAUSE_LINK || cause == WU_CAUSE_REQUEST)) {
        wu_push_hook(L, "cancel_action");
        lua_pushvalue(L, INST);
        lua_call(L, 1, 0);
    }
}

static bool has_field(lua_State *L, int table, const char *key) {
    bool found = lua_getfield(L, table, key) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void commit(lua_State *L, wu_sg *sg, const wu_switch *planned) {
    wu_commit_switch(wu_machine_of(sg), planned);
    sg->shows_last_tags = true;
    sg->exit_failed = false;
    sg->has_windows = has_field(L, TARGET, "first_windows");
    lua_getiuservalue(L, SG, WU_SG_CURRENT);
    lua_setiuservalue(L, SG, WU_SG_LAST);
    lua_getfield(L, TARGET, "object");
    lua_setiuservalue(L, SG, WU_SG_CURRENT);
    lua_pushvalue(L, TARGET);
    lua_setiuservalue(L, SG, WU_SG_RUNNING);
    lua_pushnil(L);
    lua_setiuservalue(L, SG, WU_SG_STATEMEM);
    lua_pushnil(L);
    lua_setfield(L, INST, "tag_overrides");
}

static void tell_observers(lua_State *L, const char *why) {
    if (wu_world_of(L)->observed) {
        wu_push_hook(L, "observe_switch");
        lua_pushvalue(L, SG);
        lua_pushvalue(L, TARGET);
        lua_pushstring(L, why);
        lua_call(L, 3, 0);
    }
}

static void run_enter(lua_State *L, wu_sg *sg) {
    if (wu_machine_of(sg) && wu_push_callback(L, "onenter")) {
        lua_pushvalue(L, PARAMETER);
        sg->progress.entries++;
        lua_call(L, 2, 0);
        sg->progress.entries--;
    }
}

static void open_windows(lua_State *L, const wu_sg *sg, uint32_t stay) {
    const wu_machine *machine = sg->has_windows ? wu_machine_of(sg) : NULL;
    if (machine && machine->switch_count == stay) {
        wu_push_hook(L, "open_windows");
        lua_pushvalue(L, SG);
        lua_pushvalue(L, TARGET);
        lua_call(L, 2, 0);
    }
}

// Most entities have no listener, brain or handler for it, and are spared making its payload.
static void announce_state(lua_State *L, const wu_sg *sg) {
    if (wu_machine_of(sg) &&
        (has_field(L, INST, "hears_newstate") || has_field(L, PLAN, "handles_newstate"))) {
        wu_push_hook(L, "announce_state");
        lua_pushvalue(L, SG);
        lua_pushvalue(L, TARGET);
        lua_call(L, 2, 0);
    }
}

static void settle(lua_State *L, wu_sg *sg) {
    sg->shows_last_tags = false;
    wu_machine *machine = wu_machine_of(sg);
    if (machine) {
        machine->updates = wu_push_callback(L, "onupdate");
        wu_settle(machine);
    }
}

static void leave_and_enter(lua_State *L, wu_sg *sg, wu_scripted_switch *order) {
    wu_switch *planned = &order->planned;
    const wu_controller *numbered_in = sg->compiled->controller;
    notice_edits(L, sg, planned->state);
    bool was_edited = sg->compiled->controller != numbered_in;
    if (!catch_up(L, sg, planned, &numbered_in)) {
        return;
    }
    if (was_edited) {
        wu_reroute(wu_machine_of(sg), planned);
        push_target(L, planned);
    }
    close_windows(L, sg, order->why);
    run_exit(L, sg, order);
    fail_pending_action(L, sg, planned->cause);
    close_windows(L, sg, order->why); // of a state that those callbacks switched to
    if (!catch_up(L, sg, planned, &numbered_in)) {
        return;
    }
    commit(L, sg, planned);
    uint32_t stay = wu_machine_of(sg)->switch_count;
    tell_observers(L, order->why);
    // A recovery may find notices that a failed callback left waiting.
    if (wu_world_of(L)->stage->notices.count > 0 || order->skips_exit) {
        wu_deliver_notices(L, INST);
    }
    run_enter(L, sg);
    open_windows(L, sg, stay);
    announce_state(L, sg);
    settle(L, sg);
}

static int switch_body(lua_State *L) {
    wu_world *world = wu_world_of(L);
    wu_sg *sg = lua_touserdata(L, SG);
    wu_scripted_switch *order = lua_touserdata(L, ORDER);
    world->guard.sg = sg;
    lua_getiuservalue(L, SG, WU_SG_INST);
    push_target(L, &order->planned);
    wu_count_step(L, ++world->switch_depth, MOST_NESTED_SWITCHES,
                  wu_node_path(sg->compiled->controller, order->planned.state));

    sg->progress.switches++;
    leave_and_enter(L, sg, order);
    sg->progress.switches--;
    if (sg->has_deferred && sg->progress.switches == 0) {
        sg->has_deferred = false;
        wu_push_hook(L, "run_deferred");
        lua_pushvalue(L, SG);
        lua_call(L, 1, 0);
    }
    world->switch_depth--;
    return 0;
}

void wu_run_switch(lua_State *L, wu_scripted_switch *order, int parameter) {
    if (parameter) {
        lua_pushvalue(L, parameter);
    } else {
        lua_pushnil(L);
    }
    lua_pushlightuserdata(L, order);
    wu_call_for_sg(L, switch_body, 2);
}
