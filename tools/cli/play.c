// windup play
#include "cli/world.h"
#include "studio/studio.h"

#include <stdlib.h>

static const cli_flag demo_flag = {
    "--demo", "FILE.png", "Open no window: act out the scene's demo, trace it and draw it"};

static wu_status play_scene(const cli_call *call, wu_world *world) {
    const cli_setting *demo = cli_find(call, &demo_flag);
    const char *font = getenv("WINDUP_FONT");
    studio_desc desc = {
        .scene = call->operand_count > 0 ? call->operands[0] : NULL,
        .picture = demo ? demo->value : NULL,
        .font = font && font[0] ? font : NULL,
    };
    wu_status status = demo && !cli_find(call, &cli_trace_flag) ? wu_world_trace(world) : WU_OK;
    return status == WU_OK ? studio_play(world, &desc) : status;
}

static cli_exit play(const cli_call *call) {
    return cli_in_world(call, play_scene);
}

static const cli_flag *const flags[] = {&demo_flag, &cli_trace_flag, &cli_seed_flag, &cli_root_flag,
                                        NULL};

const cli_command cli_play_command = {
    .name = "play",
    .operands = "[SCENE]",
    .summary = "Play a scene in a window; with none, the arena",
    .details = "SCENE is a Lua file. A stategraph that is saved while it plays is reloaded.\n"
               "WINDUP_FONT may name a TrueType file to write with.",
    .flags = flags,
    .max_operands = 1,
    .run = play,
};
