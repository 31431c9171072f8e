// A world: entities, their Lua stategraphs and the clock that drives them.
//
// A world owns its context and its Lua state, so two worlds can run on two threads. No Lua error
// escapes these functions: a failure is a status, and a diagnostic with its file and line.
#ifndef WINDUP_WORLD_H
#define WINDUP_WORLD_H

#include <windup/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wu_world wu_world;

typedef struct wu_world_desc {
    wu_allocator allocator;
    uint64_t seed; // of math.random
} wu_world_desc;

// `desc` may be NULL for the defaults. Returns NULL when out of memory.
wu_world *wu_world_create(const wu_world_desc *desc);
void wu_world_destroy(wu_world *world);

// The world's own context, for its diagnostics.
wu_context *wu_world_context(wu_world *world);

// Adds a folder that `require` and SetStateGraph search: earlier folders first, and all of them
// before the built-in modules, so that a root's "components/health.lua" replaces Windup's.
wu_status wu_world_add_root(wu_world *world, const char *folder);

// Runs a Lua file, with `arguments` as its `arg`. The file's folder becomes a root.
wu_status wu_world_run(wu_world *world, const char *path, const char *const *arguments,
                       size_t argument_count);

// Advances the world by whole ticks.
wu_status wu_world_step(wu_world *world, uint32_t ticks);

// Prints a line for each switch, event, action, timeline entry and sound from now on.
wu_status wu_world_trace(wu_world *world);

// The world's Lua state, for a host that adds its own functions. Scripts see its global table.
struct lua_State *wu_world_lua(wu_world *world);

#ifdef __cplusplus
}
#endif

#endif
