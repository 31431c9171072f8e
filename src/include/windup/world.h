// A world: entities, their Lua stategraphs and the clock that drives them.
//
// A world owns its context and its Lua state, so two worlds can run on two threads. No Lua error
// escapes these functions: a failure is a status, and a diagnostic with its file and line.
#ifndef WINDUP_WORLD_H
#define WINDUP_WORLD_H

#include <windup/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wu_world wu_world;

// An entity's `GUID`. No other entity of the world ever has the same.
typedef uint64_t wu_entity;

#define WU_DEFAULT_MEMORY_LIMIT ((size_t)1 << 30)

typedef struct wu_world_desc {
    wu_allocator allocator;
    uint64_t seed; // of math.random
    // Bytes, for Lua and the core together; 0 for the default. Scripts may hold three quarters.
    size_t memory_limit;
} wu_world_desc;

// `desc` may be NULL for the defaults. Returns NULL when out of memory.
wu_world *wu_world_create(const wu_world_desc *desc);
void wu_world_destroy(wu_world *world);

// The world's own context, for its diagnostics.
wu_context *wu_world_context(wu_world *world);

// The bytes that count against its memory limit, garbage included.
size_t wu_world_memory(const wu_world *world);

// Adds a folder that `require` and SetStateGraph search: earlier folders first, and all of them
// before the built-in modules, so that a root's "components/health.lua" replaces Windup's.
wu_status wu_world_add_root(wu_world *world, const char *folder);

// Loads the mod in a folder, whole or not at all: before the graphs that it changes, or after.
wu_status wu_world_load_mod(wu_world *world, const char *folder);

// Lets scripts use the host's own copy of Don't Starve's scripts, a folder or a zip (docs/game.md).
wu_status wu_world_use_game(wu_world *world, const char *scripts);

// Runs a Lua file, with `arguments` as its `arg`. The file's folder becomes a root.
wu_status wu_world_run(wu_world *world, const char *path, const char *const *arguments,
                       size_t argument_count);

// Advances the world by whole ticks.
wu_status wu_world_step(wu_world *world, uint32_t ticks);

// Prints a line for each switch, event, action, timeline entry and sound from now on.
wu_status wu_world_trace(wu_world *world);

// The entity's triangles in model space, `fraction` (0 to 1) of a tick past the last. They are
// valid until the next call on this world. WU_STALE if it was removed, WU_INVALID if it has no rig.
wu_status wu_world_draw(wu_world *world, wu_entity entity, float fraction,
                        const wu_draw_list **list);

// The world's Lua state, for a host that adds its own functions. Scripts see its global table.
struct lua_State *wu_world_lua(wu_world *world);

#ifdef __cplusplus
}
#endif

#endif
