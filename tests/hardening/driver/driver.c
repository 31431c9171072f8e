// Runs a script under a cap on memory and time. It gets the runtime's `require` as `runtime`, Lua's
// own `libraries`, `draw_world` and the functions of files.h. Usage: hardening_driver SCRIPT
// [ARG...]
#include <windup/windup.h>

#include "files.h"
#include "script/script.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

enum {
    MOST_DRAWN = 64,
    WORLD_BYTES = 900 << 20,
    PROCESS_BYTES = 1200 << 20,
    CPU_SECONDS = 120,
};

#ifdef WU_SANITIZED
#define IS_SANITIZED true
#else
#define IS_SANITIZED false
#endif

static bool are_finite(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool is_placed(const wu_entity_info *info) {
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(info->position[axis]) || !isfinite(info->scale[axis])) {
            return false;
        }
    }
    return isfinite(info->heading);
}

// Each returns what is wrong, or NULL.
static const char *check_pose(wu_world *world, wu_entity entity) {
    wu_posed posed;
    if (wu_entity_get_pose(world, entity, 0.5F, &posed) != WU_OK) {
        return wu_error(wu_world_context(world));
    }
    bool is_finite = are_finite(posed.matrices, (size_t)16 * posed.joint_count) &&
                     are_finite(posed.morph_weights, posed.morph_count);
    return is_finite ? NULL : "its pose is not finite";
}

static const char *check_triangles(wu_world *world, wu_entity entity) {
    const wu_draw_list *list = NULL;
    if (wu_entity_draw(world, entity, 0.5F, &list) != WU_OK) {
        return wu_error(wu_world_context(world));
    }
    for (uint32_t i = 0; i < list->vertex_count; i++) {
        if (!are_finite(list->vertices[i].position, 3)) {
            return "a vertex is not finite";
        }
    }
    return NULL;
}

static const char *check_entity(wu_world *world, wu_entity entity) {
    wu_entity_info info;
    if (wu_entity_get_info(world, entity, &info) != WU_OK) {
        return wu_error(wu_world_context(world));
    }
    if (!is_placed(&info)) {
        return "its position, heading or scale is not finite";
    }
    const char *problem = info.has_rig ? check_pose(world, entity) : NULL;
    return problem || !info.has_rig ? problem : check_triangles(world, entity);
}

// draw_world(): does what a host's renderer does, and returns what was wrong, or nil.
static int draw_world(lua_State *L) {
    wu_world *world = wu_world_of(L);
    wu_entity entities[MOST_DRAWN];
    size_t count = 0;
    bool is_listed = wu_world_entities(world, entities, MOST_DRAWN, &count) == WU_OK;
    const char *problem = is_listed ? NULL : wu_error(wu_world_context(world));
    for (size_t i = 0; !problem && i < count && i < MOST_DRAWN; i++) {
        problem = check_entity(world, entities[i]);
    }
    lua_pushstring(L, problem);
    return 1;
}

// A sanitizer reserves terabytes.
static bool cap_process(void) {
    if (!IS_SANITIZED && setrlimit(RLIMIT_AS, &(struct rlimit){PROCESS_BYTES, PROCESS_BYTES})) {
        return false;
    }
    return setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}) == 0;
}

int main(int argc, char **argv) {
    if (argc < 2 || !cap_process()) {
        return 2;
    }
    wu_world *world = wu_world_create(&(wu_world_desc){.memory_limit = WORLD_BYTES});
    lua_State *L = wu_world_lua(world);
    lua_register(L, "draw_world", draw_world);
    lend_file_makers(L);
    wu_push_hook(L, "require");
    lua_setglobal(L, "runtime");
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setglobal(L, "libraries");
    lua_pushboolean(L, IS_SANITIZED);
    lua_setglobal(L, "IS_SANITIZED");
    lua_pushliteral(L, PROJECT);
    lua_setglobal(L, "PROJECT");

    wu_world_add_root(world, PROJECT "/tests"); // for the art
    wu_status status = wu_world_run(world, argv[1], (const char **)argv + 2, (size_t)argc - 2);
    if (status != WU_OK) {
        (void)fprintf(stderr, "%s\n", wu_error(wu_world_context(world)));
    }
    wu_world_destroy(world);
    return status == WU_OK ? 0 : 1;
}
