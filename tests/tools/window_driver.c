// window_driver SCRIPT PROJECT SCRATCH runs SCRIPT, which has a user's hands and eyes in the global
// `user`, and then plays the arena. SCRATCH is the first root, so a graph saved there is used.
//
// window_driver --record FILE SCENE MOD lends `user` to SCENE instead, and records it being played.
//
// window_driver --view SCRIPT PROJECT SCRATCH is like the first, but plays SCRATCH/art.scml.
#include "cli/recording.h"
#include "studio/studio.h"

#include <SDL.h>
#include <lauxlib.h>
#include <stdio.h>

static bool has_passed;

static SDL_Window *the_window(void) {
    SDL_Window *window = NULL;
    for (Uint32 id = 1; id < 16 && !window; id++) {
        window = SDL_GetWindowFromID(id);
    }
    return window;
}

static int key(lua_State *lua) {
    SDL_Keycode code = SDL_GetKeyFromName(luaL_checkstring(lua, 1));
    SDL_Event event = {.type = lua_toboolean(lua, 2) ? SDL_KEYDOWN : SDL_KEYUP};
    event.key.keysym = (SDL_Keysym){.sym = code, .scancode = SDL_GetScancodeFromKey(code)};
    SDL_PushEvent(&event);
    return 0;
}

static int resize(lua_State *lua) {
    SDL_SetWindowSize(the_window(), (int)luaL_checkinteger(lua, 1), (int)luaL_checkinteger(lua, 2));
    return 0;
}

// How many of the window's pixels have exactly a colour, given as 0xRRGGBBAA.
static int count_pixels(lua_State *lua) {
    lua_Integer rgba = luaL_checkinteger(lua, 1);
    const SDL_Surface *surface = SDL_GetWindowSurface(the_window());
    const Uint32 *pixels = surface->pixels;
    lua_Integer count = 0;
    for (int i = 0; i < surface->h * surface->pitch / 4; i++) {
        count += (pixels[i] & 0xffffff) == rgba >> 8;
    }
    lua_pushinteger(lua, count);
    return 1;
}

static int read_file(lua_State *lua) {
    size_t size = 0;
    char *bytes = SDL_LoadFile(luaL_checkstring(lua, 1), &size);
    luaL_argcheck(lua, bytes, 1, SDL_GetError());
    lua_pushlstring(lua, bytes, size);
    SDL_free(bytes);
    return 1;
}

static int save_file(lua_State *lua) {
    const char *text = luaL_checkstring(lua, 2);
    FILE *file = fopen(luaL_checkstring(lua, 1), "wb");
    luaL_argcheck(lua, file, 1, "cannot write it");
    fputs(text, file);
    fclose(file);
    return 0;
}

static int pass(lua_State *lua) {
    (void)lua;
    has_passed = true;
    return 0;
}

static void lend_user(lua_State *lua, const char *project, const char *scratch) {
    static const luaL_Reg functions[] = {
        {"key", key},        {"resize", resize},  {"count_pixels", count_pixels},
        {"read", read_file}, {"save", save_file}, {"pass", pass},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    lua_pushstring(lua, project);
    lua_setfield(lua, -2, "project");
    lua_pushstring(lua, scratch);
    lua_setfield(lua, -2, "scratch");
    lua_setglobal(lua, "user");
}

static bool add_root(wu_world *world, const char *folder, const char *below) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s", folder, below);
    return wu_world_add_root(world, path) == WU_OK;
}

static int record(const char *path, const char *scene, const char *mod) {
    wu_world *world = wu_world_create(NULL);
    lend_user(wu_world_lua(world), ".", ".");
    cli_setup setup = {.is_scene = true, .script = scene, .mods = {&mod, 1}};
    bool played = cli_record(world, &setup, path) == CLI_OK;
    wu_world_destroy(world);
    return played && has_passed ? 0 : 1;
}

int main(int argc, char **argv) {
    if (argc == 5 && SDL_strcmp(argv[1], "--record") == 0) {
        return record(argv[2], argv[3], argv[4]);
    }
    bool views = argc == 5 && SDL_strcmp(argv[1], "--view") == 0;
    argv += views;
    wu_world *world = argc - views == 4 ? wu_world_create(NULL) : NULL;
    if (!world) {
        fputs("usage: window_driver SCRIPT PROJECT SCRATCH\n", stderr);
        return 2;
    }
    lend_user(wu_world_lua(world), argv[2], argv[3]);
    char art[4096];
    snprintf(art, sizeof art, "%s/art.scml", argv[3]);
    bool played = add_root(world, argv[3], "") && add_root(world, argv[2], "") &&
                  wu_world_run(world, argv[1], NULL, 0) == WU_OK &&
                  studio_play(world, &(studio_desc){.scene = views ? art : NULL}) == WU_OK;
    if (!played) {
        fprintf(stderr, "%s\n", wu_error(wu_world_context(world)));
    }
    wu_world_destroy(world);
    return played && has_passed ? 0 : 1;
}
