// windup replay
#include "cli/recording.h"

static cli_exit replay(const cli_call *call) {
    wu_world *world = wu_world_create(NULL);
    if (!world) {
        return cli_fail("out of memory");
    }
    cli_exit result = cli_replay(world, call->operands[0], cli_find(call, &cli_trace_flag) != NULL);
    wu_world_destroy(world);
    return result;
}

static const cli_flag *const flags[] = {&cli_trace_flag, NULL};

const cli_command cli_replay_command = {
    .name = "replay",
    .operands = "FILE",
    .summary = "Repeat a recorded run, and name the first tick that differs",
    .details = "FILE comes from --record. No display is needed. The exit status is 0 if the run\n"
               "matched, and 1 if it differed or FILE cannot be read.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = replay,
};
