// Lets a script make files that are too large to keep as fixtures.
#ifndef WU_TEST_HARDENING_FILES_H
#define WU_TEST_HARDENING_FILES_H

#include <lua.h>

// Defines write_file(path, bytes, size?), which pads with zeros, and write_zip(path, entries).
void lend_file_makers(lua_State *L);

#endif
