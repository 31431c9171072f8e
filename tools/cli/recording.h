// The files and folders behind lua/replay, which itself can only read.
#ifndef CLI_RECORDING_H
#define CLI_RECORDING_H

#include "cli/world.h"

// Fails, and explains, if a recording at `path` would replace a file of another kind.
cli_exit cli_may_record(const char *path);

// Runs `setup` in a new world and reports on it, writing its recording to `path` as it goes.
cli_exit cli_record(wu_world *world, const cli_setup *setup, const char *path);

// Repeats a recording in a new world, and says whether it matched. It changes the working folder.
cli_exit cli_replay(wu_world *world, studio_shell *shell, const char *path, bool traces);

#endif
