#include "cli/subject.h"

const cli_flag cli_graph_flag = {"--graph", "GRAPH",
                                 .help = "Put a stategraph, by name or by file, on the art"};
const cli_flag cli_clip_flag = {"--clip", "NAME", .help = "Show this clip; may be repeated"};
const cli_flag cli_bank_flag = {"--bank", "NAME", .help = "Take clips from this bank alone"};
const cli_flag cli_build_flag = {"--build", "BUILD",
                                 .help = "Wear this build: its name, or its file"};
const cli_flag cli_facing_flag = {"--facing", "WAY",
                                  .help = "right, up, left, down, upright, downleft..."};
const cli_flag cli_map_flag = {"--map", "NAME",
                               .help = "Apply a Spriter character map; may be repeated"};
const cli_flag cli_hide_flag = {"--hide", "LAYER",
                                .help = "Hide a layer or a part; may be repeated"};
const cli_flag cli_symbols_flag = {"--symbols", NULL,
                                   .help = "Show the build's symbols instead of clips"};
const cli_flag cli_turn_flag = {"--turn", "DEGREES", "Turn a 3D model about its upright axis", -360,
                                360};
const cli_flag cli_tilt_flag = {"--tilt", "DEGREES", "Look at it from this far above", -90, 90};
