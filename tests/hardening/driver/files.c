#include "files.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdio.h>
#include <zip.h>

static int write_file(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    long padded = (long)luaL_optinteger(L, 3, 0);
    FILE *file = fopen(luaL_checkstring(L, 1), "wb");
    if (!file) {
        return luaL_error(L, "cannot create the file");
    }
    bool is_written = fwrite(bytes, 1, size, file) == size;
    if (padded > 0) {
        is_written &= fseek(file, padded - 1, SEEK_SET) == 0 && fputc(0, file) == 0;
    }
    return fclose(file) == 0 && is_written ? 0 : luaL_error(L, "cannot write the file");
}

static int write_zip(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    zip_t *zip = zip_open(luaL_checkstring(L, 1), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (lua_pushnil(L); zip && lua_next(L, 2); lua_pop(L, 1)) {
        size_t size = 0;
        const char *bytes = lua_tolstring(L, -1, &size);
        zip_source_t *source = zip_source_buffer(zip, bytes, size, 0);
        zip_int64_t index = zip_file_add(zip, lua_tostring(L, -2), source, 0);
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    return zip && zip_close(zip) == 0 ? 0 : luaL_error(L, "cannot write the zip");
}

void lend_file_makers(lua_State *L) {
    lua_register(L, "write_file", write_file);
    lua_register(L, "write_zip", write_zip);
}
