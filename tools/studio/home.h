// Where the command's own content is: the folder that holds content/ and stategraphs/.
#ifndef STUDIO_HOME_H
#define STUDIO_HOME_H

#include <stdbool.h>

#define STUDIO_ARENA "content/arena/scene.lua"

typedef struct studio_home {
    char path[4096];
} studio_home;

// Tries the executable's folder, the source folder that a build names beside it, and the data
// folder of an installation. If none has the arena it returns false, with the last in `home`.
bool studio_find_home(studio_home *home);

#endif
