// The world that a command works in: its flags, and the report of what went wrong in it.
#ifndef CLI_WORLD_H
#define CLI_WORLD_H

#include "cli/command.h"

#include <windup/world.h>

extern const cli_flag cli_root_flag;
extern const cli_flag cli_seed_flag;
extern const cli_flag cli_trace_flag;

typedef wu_status cli_job(const cli_call *call, wu_world *world);

// Does `job` in a world set up by the three flags, then prints the diagnostics left uncollected.
// Fails if the job did, or if one of them is an error.
cli_exit cli_in_world(const cli_call *call, cli_job *job);

#endif
