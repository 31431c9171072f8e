// Reading the table that lua/rig/ makes into a rig's descriptors.
#ifndef WU_SCRIPT_RIG_RIG_DESC_H
#define WU_SCRIPT_RIG_RIG_DESC_H

#include <windup/rig.h>

#include <lua.h>

// The name of the metatable of a userdata that holds a wu_image pointer.
#define WU_IMAGE_TYPE WU_TYPE_PREFIX "Image"

// The result points into the table, and into memory that this leaves on the stack for Lua to
// collect, so that an error leaks nothing.
wu_rig_desc wu_read_rig_desc(lua_State *L, int table);

#endif
