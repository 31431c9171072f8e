// windup new
#include "cli/tool.h"

static const cli_flag types_flag = {
    "--types", NULL, .help = "Write only the editor's definitions, replacing older ones"};

static cli_exit make_project(const cli_call *call) {
    return cli_run_tool(call, "new");
}

static const cli_flag *const flags[] = {&types_flag, NULL};

const cli_command cli_new_command = {
    .name = "new",
    .operands = "FOLDER",
    .summary = "Make a small working project",
    .details =
        "It has a stategraph, art, a scene, a mod, tests and editor settings. If any of its\n"
        "files is already in FOLDER, nothing is written.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = make_project,
};
