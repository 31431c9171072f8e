// The studio: plays a scene in a window, or acts it out into a picture. Its interface is the Lua
// under lua/, which runs in the world's own state; the C here is only a shell around SDL.
#ifndef STUDIO_STUDIO_H
#define STUDIO_STUDIO_H

#include <windup/world.h>

typedef struct studio_words {
    const char *const *items;
    size_t count;
} studio_words;

// Is told of each frame that the window shows, so that a test can play the user. `lua` is the
// current world's; its registry has the studio's `require` under STUDIO_REQUIRE.
typedef struct studio_watcher {
    void (*on_frame)(void *user, struct lua_State *lua);
    void *user;
} studio_watcher;

#define STUDIO_REQUIRE "studio.require"

typedef struct studio_desc {
    const char *scene;   // a Lua file or an art file; NULL for the arena
    const char *picture; // a PNG file to write the scene's demo to; NULL to open the window
    const char *font;    // a TrueType file; NULL to look for one
    bool is_sheet;       // to write a contact sheet instead
    studio_words more_art;
    studio_words mods;    // folders, loaded before the scene
    studio_words options; // names and values in turn; see lua/studio/options.lua
    const studio_watcher *watcher; // may be NULL
} studio_desc;

// Returns when the window is closed or the picture is written. If the world is a replay, there is
// neither, and the scene gets the recorded inputs. A failure is left in the world's
// context: as a diagnostic if the scene did not load, else as wu_error().
wu_status studio_play(wu_world *world, const studio_desc *desc);

#endif
