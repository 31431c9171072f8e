// Lua tests that need real files.
#ifndef WU_TEST_ON_DISK_H
#define WU_TEST_ON_DISK_H

// Runs a script, which must succeed and report nothing. It gets the runtime's `require` as
// `runtime`, and `disk`: a new folder, `root`, with `write`, `make_folder` and `make_read_only`.
void run_on_disk(const char *script);

#endif
