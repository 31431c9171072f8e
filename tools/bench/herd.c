// HERD: the cost of scripts in a tick, with containment on. herd.lua is the workload.
#include "base/embedded.h"
#include "bench.h"
#include "measure.h"

#include <windup/world.h>

#include <lauxlib.h>
#include <lua.h>

#include <math.h>
#include <stdio.h>

extern const wu_embedded_file bench_scripts[];

enum {
    TICKS_IN_A_ROUND = 300,
    TICK = 1, // the stack, once the workload has run
    BLOWS,
};

typedef struct timing {
    double mean, worst; // seconds a tick
} timing;

static timing time_round(lua_State *L) {
    timing round = {0};
    for (int tick = 0; tick < TICKS_IN_A_ROUND; tick++) {
        double start = seconds_for(1);
        lua_pushvalue(L, TICK);
        lua_call(L, 0, 0);
        double spent = seconds_for(1) - start;
        round.mean += spent / TICKS_IN_A_ROUND;
        round.worst = fmax(round.worst, spent);
    }
    return round;
}

static double lua_bytes(lua_State *L) {
    return lua_gc(L, LUA_GCCOUNT) * 1024.0 + lua_gc(L, LUA_GCCOUNTB);
}

static double garbage_in_a_tick(lua_State *L) {
    lua_gc(L, LUA_GCSTOP);
    double before = lua_bytes(L);
    time_round(L);
    double made = lua_bytes(L) - before;
    lua_gc(L, LUA_GCRESTART);
    return made / TICKS_IN_A_ROUND;
}

static int measure_herd(lua_State *L) {
    const bench_options *options = lua_touserdata(L, 1);
    lua_settop(L, 0);
    if (luaL_loadbuffer(L, bench_scripts->bytes, bench_scripts->size, "@herd.lua") != LUA_OK) {
        return lua_error(L);
    }
    lua_pushinteger(L, (lua_Integer)options->count);
    lua_call(L, 1, 2);

    timing overall = {.mean = INFINITY};
    for (size_t i = 0; i < options->rounds; i++) {
        timing round = time_round(L);
        overall.mean = fmin(overall.mean, round.mean);
        overall.worst = fmax(overall.worst, round.worst);
    }
    double garbage = garbage_in_a_tick(L);
    lua_pushvalue(L, BLOWS);
    lua_call(L, 0, 1);
    if (lua_tointeger(L, -1) < (lua_Integer)options->count) {
        return luaL_error(L, "the herd did not fight");
    }
    printf("HERD: %zu creatures, %zu rounds of %d ticks\n", options->count, options->rounds,
           TICKS_IN_A_ROUND);
    printf("  garbage in a tick, in bytes:    %.0f\n", garbage);
    printf("  worst tick, in microseconds:    %.0f\n", overall.worst * 1e6);
    printf("  best round, microseconds a tick: %.0f\n", overall.mean * 1e6);
    return 0;
}

bool run_herd(const bench_options *options) {
    wu_world *world = wu_world_create(NULL);
    if (!world) {
        (void)fputs("windup-bench: out of memory\n", stderr);
        return false;
    }
    lua_State *L = wu_world_lua(world);
    lua_pushcfunction(L, measure_herd);
    lua_pushlightuserdata(L, (void *)options);
    bool ran = lua_pcall(L, 1, 0, 0) == LUA_OK;
    if (!ran) {
        (void)fprintf(stderr, "windup-bench: %s\n", lua_tostring(L, -1));
    }
    wu_world_destroy(world);
    return ran;
}
