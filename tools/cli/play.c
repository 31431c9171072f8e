// windup play
#include "cli/world.h"

static const cli_flag demo_flag = {
    "--demo", "FILE.png", "Open no window: act out the scene's demo, trace it and draw it"};

static cli_exit play(const cli_call *call) {
    const cli_setting *demo = cli_find(call, &demo_flag);
    cli_setup setup = {
        .is_scene = true,
        .script = call->operand_count > 0 ? call->operands[0] : NULL,
        .picture = demo ? demo->value : NULL,
        .traces = demo != NULL,
    };
    return cli_in_world(call, setup);
}

static const cli_flag *const flags[] = {
    &demo_flag, &cli_trace_flag, &cli_seed_flag, &cli_root_flag, &cli_mod_flag, &cli_record_flag,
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
