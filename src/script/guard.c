#include "script/guard.h"

enum {
    BUDGET = 50 * 1000 * 1000, // Lua instructions, for one callback or for loading one file
    BUDGET_STEP = 1000,
    // What a caller pays for a callee that never returned: little, as it is not to blame, but
    // something, or it could call such a one forever.
    RUNAWAY_FEE = BUDGET / 16,
    TRAIL_LENGTH = 24,
};

static void count_instructions(lua_State *L, lua_Debug *frame) {
    (void)frame;
    wu_guard *guard = &wu_world_of(L)->guard;
    if (guard->depth == 0) {
        lua_sethook(L, NULL, 0, 0); // a coroutine that has outlived its callback
        return;
    }
    guard->budget -= BUDGET_STEP;
    // Once it has run out, every instruction raises, so that no pcall can carry on.
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, guard->budget > 0 ? BUDGET_STEP : 1);
    if (guard->budget <= 0) {
        wu_raise(L, "endless loop: stopped after %d instructions", (int)BUDGET);
    }
}

bool wu_try(lua_State *L, int owner, int argument_count, int result_count) {
    wu_world *world = wu_world_of(L);
    wu_guard outer = world->guard;
    const void *identity = lua_topointer(L, owner);
    bool shares_budget = outer.depth > 0 && outer.owner == identity;
    world->guard = (wu_guard){
        .owner = identity,
        .sg = shares_budget ? outer.sg : NULL,
        .depth = outer.depth + 1,
        .budget = shares_budget ? outer.budget : BUDGET,
    };
    if (outer.depth == 0) {
        lua_sethook(L, count_instructions, LUA_MASKCOUNT, BUDGET_STEP);
    }

    int handler = lua_gettop(L) - argument_count;
    lua_rawgeti(L, LUA_REGISTRYINDEX, world->describe);
    lua_insert(L, handler);
    bool succeeded = lua_pcall(L, argument_count, result_count, handler) == LUA_OK;
    lua_remove(L, handler);

    int64_t left = world->guard.budget;
    if (shares_budget) {
        outer.budget = left;
    } else {
        outer.budget -= left > 0 ? BUDGET - left : RUNAWAY_FEE;
    }
    world->guard = outer;
    if (outer.depth == 0) {
        lua_sethook(L, NULL, 0, 0);
    } else if (!succeeded && outer.budget > 0) {
        lua_sethook(L, count_instructions, LUA_MASKCOUNT, BUDGET_STEP);
    }
    return succeeded;
}

void wu_contain(lua_State *L, int owner) {
    owner = lua_absindex(L, owner);
    const wu_guard *guard = &wu_world_of(L)->guard;
    if (guard->depth > 0 && guard->owner == lua_topointer(L, owner)) {
        lua_error(L);
    }
    wu_push_hook(L, "recover");
    lua_pushvalue(L, owner);
    lua_pushvalue(L, -3);
    lua_call(L, 2, 0);
    lua_pop(L, 1);
}

void wu_count_step(lua_State *L, uint32_t count, uint32_t limit, const char *name) {
    if (count + TRAIL_LENGTH <= limit) {
        return;
    }
    wu_push_hook(L, "trail");
    lua_pushstring(L, name);
    lua_pushinteger(L, (lua_Integer)limit - count);
    lua_pushinteger(L, TRAIL_LENGTH);
    lua_call(L, 3, 0);
}

// core.guarded(inst, fn, ...): fn's first result, or nothing if it failed.
static int guarded(lua_State *L) {
    luaL_checkany(L, 2);
    if (wu_try(L, 1, lua_gettop(L) - 2, 1)) {
        return 1;
    }
    wu_contain(L, 1);
    return 0;
}

// core.try(owner, fn, ...): true and fn's first result, or false and its error.
static int try_call(lua_State *L) {
    luaL_checkany(L, 2);
    lua_pushboolean(L, wu_try(L, 1, lua_gettop(L) - 2, 1));
    lua_insert(L, -2);
    return 2;
}

// core.callback_depth(): how many callbacks, and files that are loading, are under way.
static int callback_depth(lua_State *L) {
    lua_pushinteger(L, wu_world_of(L)->guard.depth);
    return 1;
}

void wu_bind_guard(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"guarded", guarded},
        {"try", try_call},
        {"callback_depth", callback_depth},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
