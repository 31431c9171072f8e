// Keeps a Lua value while one world is replaced by the next. Only plain data goes in: a field that
// holds a function, a userdata or a table with a metatable is left out.
#ifndef STUDIO_LOCKER_H
#define STUDIO_LOCKER_H

#include <lua.h>
#include <stdbool.h>

// Zeroed, it is empty.
typedef struct studio_locker {
    lua_State *lua;
} studio_locker;

// Stores a copy of the value on top of the stack. Raises if it cannot.
void studio_locker_put(studio_locker *locker, lua_State *lua);

// Pushes what was stored and empties the locker. False, with nothing pushed, if it was empty.
bool studio_locker_take(studio_locker *locker, lua_State *lua);

void studio_locker_empty(studio_locker *locker);

#endif
