// The flags that say how art is shown, which `play` and `render` share.
#ifndef CLI_SUBJECT_H
#define CLI_SUBJECT_H

#include "cli/world.h"

extern const cli_flag cli_graph_flag;
extern const cli_flag cli_clip_flag;
extern const cli_flag cli_bank_flag;
extern const cli_flag cli_build_flag;
extern const cli_flag cli_facing_flag;
extern const cli_flag cli_map_flag;
extern const cli_flag cli_hide_flag;
extern const cli_flag cli_symbols_flag;
extern const cli_flag cli_turn_flag;
extern const cli_flag cli_tilt_flag;

#define CLI_SUBJECT_FLAGS                                                                          \
    &cli_clip_flag, &cli_bank_flag, &cli_build_flag, &cli_facing_flag, &cli_map_flag,              \
        &cli_hide_flag, &cli_symbols_flag, &cli_turn_flag, &cli_tilt_flag

#endif
