// A world's lifetime, and the host's calls into its Lua runtime.
#include "animator/stage.h"
#include "script/bind_entity.h"
#include "script/bind_look.h"
#include "script/bind_rig.h"
#include "script/script.h"

#include <lualib.h>
#include <string.h>

static void open_libraries(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
        {LUA_DBLIBNAME, luaopen_debug}, // which lua/runtime/boot.lua keeps from scripts
    };
    for (size_t i = 0; i < WU_COUNT_OF(LIBRARIES); i++) {
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].func, true);
        lua_pop(L, 1);
    }
}

static int new_table_reference(lua_State *L) {
    lua_newtable(L);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static void keep_keys(lua_State *L) {
    static const char *const NAMES[WU_KEY_COUNT] = {
        "onenter", "onexit", "onupdate", "ontimeout", "events", "fn", "sg", "listeners", "brain",
    };
    for (wu_lua_key key = 0; key < WU_KEY_COUNT; key++) {
        lua_pushstring(L, NAMES[key]);
        wu_world_of(L)->keys[key] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

static void push_core(lua_State *L) {
    lua_newtable(L);
    wu_bind_host(L);
    wu_bind_archive(L);
    wu_bind_bit(L);
    wu_bind_guard(L);
    wu_bind_sandbox(L);
    wu_bind_rig(L);
    wu_bind_controller(L);
    wu_bind_controller_file(L);
    wu_bind_entity(L);
    wu_bind_adjustments(L);
    wu_bind_animstate(L);
    wu_bind_look(L);
    wu_bind_spriter(L);
    wu_bind_sg(L);
    wu_bind_sg_save(L);
    wu_bind_sg_watch(L);
    wu_bind_tick(L);
    wu_bind_order(L);
    wu_bind_repeat(L);
}

int wu_boot(lua_State *L) {
    wu_world *world = wu_world_of(L);
    const wu_world_desc *desc = lua_touserdata(L, 1);
    wu_register_world(L, world); // for a host that puts its own allocator in front
    // Made first, these references end up in the array part of the registry, which is quicker.
    keep_keys(L);
    world->describe = new_table_reference(L);
    world->mailbox = new_table_reference(L);
    world->entities = new_table_reference(L);
    world->machines = new_table_reference(L);
    open_libraries(L);
    push_core(L);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, 2, "hooks");
    world->hooks = luaL_ref(L, LUA_REGISTRYINDEX);

    lua_getfield(L, 2, "embedded");
    lua_pushliteral(L, "lua/runtime/boot.lua");
    lua_call(L, 1, 1);
    size_t size = 0;
    const char *source = lua_tolstring(L, -1, &size);
    if (luaL_loadbuffer(L, source, size, "@" WU_BUILT_IN "lua/runtime/boot.lua") != LUA_OK) {
        return lua_error(L);
    }
    lua_pushvalue(L, 2);
    lua_pushinteger(L, (lua_Integer)desc->seed);
    lua_call(L, 2, 0);
    wu_push_hook(L, "describe");
    lua_rawseti(L, LUA_REGISTRYINDEX, world->describe);
    return 0;
}

static bool start_lua(wu_world *world, const wu_world_desc *desc) {
    lua_State *L = world->lua = lua_newstate(wu_resize_for_lua, world);
    if (!L) {
        return false;
    }
    lua_pushcfunction(L, wu_boot);
    lua_pushlightuserdata(L, (void *)desc);
    return lua_pcall(L, 1, 0, 0) == LUA_OK;
}

bool wu_world_open(wu_world *world, const wu_world_desc *desc) {
    memset(world, 0, sizeof *world);
    wu_memory_init(&world->memory, desc->allocator, desc->memory_limit);
    world->edit_epoch = 1;
    world->context = wu_context_create(&(wu_context_desc){{wu_resize_for_core, world}});
    if (!world->context) {
        return false;
    }
    world->stage = wu_stage_create(world->context);
    world->drawer = wu_drawer_create(world->context);
    return world->stage && world->drawer;
}

void wu_world_close(wu_world *world) {
    wu_context *context = world->context;
    if (context) {
        wu_agenda_free(context, &world->mail);
        wu_free(context, world->letters.items);
        wu_free(context, (void *)world->sgs.items);
        wu_drop_looks(world);
        wu_stage_destroy(world->stage);
        wu_drawer_destroy(world->drawer);
        wu_context_destroy(context);
        world->context = NULL;
    }
    wu_slabs_free(&world->memory.slabs);
}

wu_world *wu_world_create(const wu_world_desc *desc) {
    wu_world_desc settings = desc ? *desc : (wu_world_desc){0};
    wu_allocator host = wu_allocator_or_default(settings.allocator);
    wu_world *world = host.resize(host.user, NULL, sizeof *world);
    if (world && !(wu_world_open(world, &settings) && start_lua(world, &settings))) {
        wu_world_destroy(world);
        return NULL;
    }
    return world;
}

void wu_world_destroy(wu_world *world) {
    if (!world) {
        return;
    }
    lua_State *L = world->lua;
    world->lua = NULL; // so that the allocator leaves it alone
    if (L) {
        lua_close(L);
    }
    wu_world_close(world);
    world->memory.host.resize(world->memory.host.user, world, 0);
}

wu_context *wu_world_context(wu_world *world) {
    return world->context;
}

size_t wu_world_memory(const wu_world *world) {
    return world->memory.used;
}

lua_State *wu_world_lua(wu_world *world) {
    return world->lua;
}

// A call from the host to one of the functions in lua/runtime/host.lua.
typedef struct host_call {
    const char *name;
    lua_Integer number;
    const char *text;
    wu_strings more_texts;
} host_call;

static int host_call_body(lua_State *L) {
    const host_call *call = lua_touserdata(L, 1);
    wu_push_hook(L, "call_from_host");
    lua_pushstring(L, call->name);
    if (call->text) {
        lua_pushstring(L, call->text);
    } else {
        lua_pushinteger(L, call->number);
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < call->more_texts.count; i++) {
        lua_pushstring(L, call->more_texts.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_call(L, 3, 2);
    return 2;
}

// On success, `animator` gets the call's result if that is an Animator.
static wu_status call_runtime(wu_world *world, host_call call, wu_animator *animator) {
    lua_State *L = world->lua;
    if (!lua_checkstack(L, 4)) {
        return wu_fail(world->context, WU_OUT_OF_MEMORY, "out of memory");
    }
    int top = lua_gettop(L);
    lua_pushcfunction(L, host_call_body);
    lua_pushlightuserdata(L, &call);
    int outcome = lua_pcall(L, 1, 2, 0);
    wu_status status = WU_OK;
    if (outcome != LUA_OK || !lua_toboolean(L, -2)) {
        status =
            wu_fail(world->context, outcome == LUA_ERRMEM ? WU_OUT_OF_MEMORY : WU_SCRIPT_FAILED,
                    "%s", lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "error");
    } else if (animator && luaL_testudata(L, -1, WU_ANIMATOR_TYPE)) {
        *animator = *(wu_animator *)lua_touserdata(L, -1);
    }
    lua_settop(L, top);
    return status;
}

wu_status wu_world_add_root(wu_world *world, const char *folder) {
    return call_runtime(world, (host_call){.name = "add_root", .text = folder}, NULL);
}

wu_status wu_world_load_mod(wu_world *world, const char *folder) {
    return call_runtime(world, (host_call){.name = "load_mod", .text = folder}, NULL);
}

wu_status wu_world_use_game(wu_world *world, const char *scripts) {
    return call_runtime(world, (host_call){.name = "use_game", .text = scripts}, NULL);
}

wu_status wu_world_run(wu_world *world, const char *path, const char *const *arguments,
                       size_t argument_count) {
    host_call call = {
        .name = "run",
        .text = path,
        .more_texts = {arguments, (uint32_t)argument_count},
    };
    return call_runtime(world, call, NULL);
}

wu_status wu_world_step(wu_world *world, uint32_t ticks) {
    return call_runtime(world, (host_call){.name = "step", .number = ticks}, NULL);
}

wu_status wu_world_trace(wu_world *world) {
    return call_runtime(world, (host_call){.name = "trace"}, NULL);
}

wu_status wu_world_draw(wu_world *world, wu_entity entity, float fraction,
                        const wu_draw_list **list) {
    wu_animator animator = {.stage = world->stage, .index = WU_NONE};
    host_call call = {.name = "animator_of", .number = (lua_Integer)entity};
    wu_status status = call_runtime(world, call, &animator);
    wu_posed posed;
    if (status == WU_OK) {
        status = wu_get_pose(animator, fraction, &posed);
    }
    if (status != WU_OK) {
        return status;
    }
    *list = wu_draw_dressed(world->drawer, animator, &posed, wu_look_at(world, animator.index));
    return *list ? WU_OK : WU_OUT_OF_MEMORY;
}
