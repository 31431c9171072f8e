// The functions of entity.h that save and load a machine. lua/saving does the work.
#include <windup/entity.h>

#include "script/host/runtime_call.h"
#include "script/host/value.h"

typedef struct transfer {
    wu_function *translate;
    void *user;
    const void *bytes;
    size_t size;
} transfer;

static void push_transfer(lua_State *L, const void *user) {
    const transfer *self = user;
    wu_push_host_function(L, self->translate, self->user);
    lua_pushlstring(L, self->bytes, self->size);
}

static void keep_bytes(lua_State *L, void *user) {
    transfer *self = user;
    const char *bytes = luaL_checklstring(L, -1, &self->size);
    self->bytes = wu_arena_copy(wu_start_result(wu_world_of(L)), bytes, self->size, 1);
    if (!self->bytes) {
        wu_raise_out_of_memory(L);
    }
}

wu_status wu_entity_save_machine(wu_world *world, wu_entity entity, wu_function *name_of,
                                 void *user, const void **bytes, size_t *size) {
    if (!bytes || !size) {
        return WU_REFUSE_NULL_IN(world);
    }
    transfer saved = {name_of, user, "", 0};
    wu_runtime_call call = {
        .name = "entity_save",
        WU_ARGUMENTS(wu_live_entity(entity)),
        .push = push_transfer,
        .read = keep_bytes,
        .user = &saved,
    };
    wu_status status = wu_call_runtime(world, call);
    *bytes = status == WU_OK ? saved.bytes : NULL;
    *size = status == WU_OK ? saved.size : 0;
    return status;
}

wu_status wu_entity_load_machine(wu_world *world, wu_entity entity, const void *bytes, size_t size,
                                 wu_function *value_of, void *user) {
    wu_runtime_call call = {
        .name = "entity_load",
        WU_ARGUMENTS(wu_live_entity(entity)),
        .push = push_transfer,
        .user = &(transfer){value_of, user, bytes, size},
    };
    return bytes ? wu_call_runtime(world, call) : WU_REFUSE_NULL_IN(world);
}
