#include "studio/studio.h"

#include "base/embedded.h"
#include "base/platform.h"
#include "base/text.h"
#include "script/fields.h"
#include "studio/shell.h"

#define ARENA "content/arena/scene.lua"

extern const wu_embedded_file studio_lua_files[];

// One call of studio_play.
typedef struct play {
    wu_world *world;
    studio_desc desc;
    studio_shell *shell;
} play;

static bool holds_arena(wu_context *context, const char *folder) {
    wu_text path = {.context = context};
    wu_text_append(&path, "%s/" ARENA, folder);
    bool found = wu_file_stamp(wu_text_chars(&path)) != 0;
    wu_text_free(&path);
    return found;
}

// The folder with content/ and stategraphs/: the executable's own, else the one above that, else
// the source's. NULL if none has them.
static const char *push_home(lua_State *lua, wu_context *context) {
    char *base = SDL_GetBasePath();
    char folder[4096];
    SDL_strlcpy(folder, base ? base : "", sizeof folder);
    SDL_free(base);
    for (int tries = 2; tries > 0; tries--) {
        char *last = SDL_strrchr(folder, '/');
        last = last ? last : SDL_strrchr(folder, '\\');
        if (last) {
            *last = '\0';
        }
        if (last && holds_arena(context, folder)) {
            return lua_pushstring(lua, folder);
        }
    }
    return lua_pushstring(lua, holds_arena(context, STUDIO_SOURCE_DIR) ? STUDIO_SOURCE_DIR : NULL);
}

static const wu_embedded_file *find_file(const char *path) {
    const wu_embedded_file *file = studio_lua_files;
    while (file->path && SDL_strcmp(file->path, path) != 0) {
        file++;
    }
    return file->path ? file : NULL;
}

// The studio's own `require`. Its upvalues are the loaded modules and the table of their globals.
static int require_module(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) {
        return 1;
    }
    const char *stem = luaL_gsub(lua, name, ".", "/");
    const wu_embedded_file *file = find_file(lua_pushfstring(lua, "%s.lua", stem));
    file = file ? file : find_file(lua_pushfstring(lua, "%s/init.lua", stem));
    if (!file) {
        return luaL_error(lua, "the studio has no module '%s'", name);
    }
    const char *chunk_name = lua_pushfstring(lua, "@" WU_BUILT_IN "%s", file->path);
    if (luaL_loadbufferx(lua, file->bytes, file->size, chunk_name, "t") != LUA_OK) {
        return lua_error(lua);
    }
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(1), name);
    return 1;
}

// Sets a field of the table on top of the stack to a module of functions over the shell.
static void add_module(lua_State *lua, int shell, const char *name, const luaL_Reg *functions) {
    lua_newtable(lua);
    lua_pushvalue(lua, shell);
    luaL_setfuncs(lua, functions, 1);
    lua_setfield(lua, -2, name);
}

// The studio's modules see the scripts' globals, through a table that has their own `require`.
static void push_require(lua_State *lua, int shell) {
    lua_newtable(lua);
    int globals = lua_gettop(lua);
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, globals);

    lua_newtable(lua);
    add_module(lua, shell, "studio.system", studio_system_functions);
    add_module(lua, shell, "studio.events", studio_event_functions);
    add_module(lua, shell, "studio.canvas", studio_canvas_functions);
    add_module(lua, shell, "studio.art", studio_art_functions);
    wu_push_hook(lua, "call_from_host");
    lua_setfield(lua, -2, "studio.host");
    wu_push_hook(lua, "require");
    lua_setfield(lua, -2, "runtime");
    wu_push_hook(lua, "replay");
    lua_call(lua, 0, 1);
    lua_setfield(lua, -2, "replay");
    lua_pushvalue(lua, globals);
    lua_pushcclosure(lua, require_module, 2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, globals, "require");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, STUDIO_REQUIRE);
}

static studio_shell *push_shell(lua_State *lua, wu_world *world) {
    studio_shell *shell = lua_newuserdatauv(lua, sizeof *shell, 0);
    *shell = (studio_shell){.world = world, .context = wu_world_context(world)};
    studio_canvas_init(&shell->canvas, shell->context, NULL);
    // Kept for as long as the world, so that it is still there to close after an error.
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, shell);
    return shell;
}

static void close_shell(studio_shell *shell) {
    studio_mixer_close(shell->mixer);
    studio_canvas_release(&shell->canvas);
    studio_window_close(&shell->window);
    shell->world = NULL;
    SDL_Quit();
}

static void set_words(lua_State *lua, const char *key, studio_words words) {
    lua_newtable(lua);
    for (size_t i = 0; i < words.count; i++) {
        lua_pushstring(lua, words.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, key);
}

static void push_desc(lua_State *lua, const studio_desc *desc, const char *home) {
    lua_newtable(lua);
    wu_set_string(lua, "path", desc->scene);
    wu_set_string(lua, "picture", desc->picture);
    wu_set_string(lua, "font", desc->font);
    wu_set_string(lua, "home", home);
    lua_pushboolean(lua, desc->is_sheet);
    lua_setfield(lua, -2, "is_sheet");
    set_words(lua, "more_art", desc->more_art);
    set_words(lua, "mods", desc->mods);
    set_words(lua, "options", desc->options);
}

static int play_protected(lua_State *lua) {
    play *call = lua_touserdata(lua, 1);
    const char *home = push_home(lua, wu_world_context(call->world));
    if (!call->desc.scene && !home) {
        return luaL_error(lua, "cannot find the arena: no " ARENA " beside the executable, in the "
                               "folder above it or in " STUDIO_SOURCE_DIR);
    }
    if (!call->desc.scene) {
        call->desc.scene = lua_pushfstring(lua, "%s/" ARENA, home);
    }
    call->shell = push_shell(lua, call->world);
    call->shell->watcher = call->desc.watcher;
    push_require(lua, lua_gettop(lua));
    lua_pushliteral(lua, "studio.main");
    lua_call(lua, 1, 1);
    push_desc(lua, &call->desc, home);
    lua_call(lua, 1, 0);
    return 0;
}

wu_status studio_play(wu_world *world, const studio_desc *desc) {
    lua_State *lua = wu_world_lua(world);
    play call = {.world = world, .desc = *desc};
    wu_status status = WU_OK;
    lua_pushcfunction(lua, play_protected);
    lua_pushlightuserdata(lua, &call);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
        const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
        status = wu_fail(wu_world_context(world), WU_SCRIPT_FAILED, "%s",
                         message ? message : "the scene raised an error that is not a string");
        lua_pop(lua, 1);
    }
    if (call.shell) {
        close_shell(call.shell);
    }
    return status;
}
