#define _XOPEN_SOURCE 700 // NOLINT: the reserved name that asks for isatty and mkdir

#include "cli/tool.h"

#include "base/platform.h"
#include "script/script.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#if defined(_WIN32)
#include <direct.h>
#include <io.h>
#define MAKE_FOLDER(path) _mkdir(path)
#define IS_TERMINAL(stream) _isatty(_fileno(stream))
#else
#include <unistd.h>
#define MAKE_FOLDER(path) mkdir(path, 0777)
#define IS_TERMINAL(stream) isatty(fileno(stream))
#endif

static int write_to(lua_State *L, FILE *stream) {
    size_t size = 0;
    const char *text = luaL_checklstring(L, 1, &size);
    (void)fwrite(text, 1, size, stream);
    return 0;
}

static int write_output(lua_State *L) {
    return write_to(L, stdout);
}

static int write_warning(lua_State *L) {
    (void)fflush(stdout);
    return write_to(L, stderr);
}

static int push_outcome(lua_State *L, bool succeeded, const char *verb, const char *path) {
    const char *cause = strerror(errno);
    lua_pushboolean(L, succeeded);
    lua_pushfstring(L, "cannot %s '%s': %s", verb, path, cause);
    return succeeded ? 1 : 2;
}

static int write_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    size_t size = 0;
    const char *text = luaL_checklstring(L, 2, &size);
    FILE *file = wu_open_file(path, "wb");
    bool written = file && fwrite(text, 1, size, file) == size;
    bool closed = file && fclose(file) == 0;
    return push_outcome(L, written && closed, "write", path);
}

static int make_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    return push_outcome(L, MAKE_FOLDER(path) == 0 || cli_is_folder(path), "make the folder", path);
}

static void add_name(void *user, const char *name) {
    lua_State *L = user;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

static int list_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    if (!cli_is_folder(path)) {
        return 0;
    }
    lua_newtable(L);
    wu_list_folder(path, add_name, L);
    return 1;
}

// lua/tools/common/launch.lua says what each of these does.
static void push_system(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"write", write_output},      {"warn", write_warning},      {"write_file", write_file},
        {"make_folder", make_folder}, {"list_folder", list_folder}, {NULL, NULL},
    };
    luaL_newlib(L, FUNCTIONS);
    lua_pushboolean(L, IS_TERMINAL(stdout));
    lua_setfield(L, -2, "is_terminal");
    const char *no_colour = getenv("NO_COLOR");
    lua_pushboolean(L, IS_TERMINAL(stdout) && !(no_colour && *no_colour));
    lua_setfield(L, -2, "wants_colour");
}

static void push_words(lua_State *L, cli_words words) {
    lua_newtable(L);
    for (size_t i = 0; i < words.count; i++) {
        lua_pushstring(L, words.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int launch(lua_State *L) {
    const cli_setup *setup = lua_touserdata(L, 1);
    wu_push_hook(L, "call_from_host");
    lua_pushliteral(L, "launch_tool");
    lua_pushstring(L, setup->tool);
    push_words(L, setup->arguments);
    push_words(L, setup->options);
    push_system(L);
    lua_call(L, 5, 2);
    if (!lua_toboolean(L, -2)) {
        return lua_error(L);
    }
    *setup->tool_exit = (cli_exit)lua_tointeger(L, -1);
    return 0;
}

wu_status cli_start_tool(wu_world *world, const cli_setup *setup) {
    lua_State *L = wu_world_lua(world);
    lua_pushcfunction(L, launch);
    lua_pushlightuserdata(L, (void *)setup);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK) {
        return WU_OK;
    }
    const char *problem = lua_tostring(L, -1);
    return wu_fail(wu_world_context(world), WU_SCRIPT_FAILED, "%s", problem ? problem : "error");
}

cli_exit cli_run_tool(const cli_call *call, const char *name) {
    cli_exit asked = CLI_OK;
    cli_setup setup = {
        .tool = name,
        .tool_exit = &asked,
        .arguments = {call->operands, call->operand_count},
    };
    cli_exit outcome = cli_in_world(call, setup);
    return asked != CLI_OK ? asked : outcome;
}
