// A file that the build copied into the program; see cmake/embed.cmake.
#ifndef WU_BASE_EMBEDDED_H
#define WU_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct wu_embedded_file {
    const char *path;  // NULL ends a list
    const char *bytes; // followed by a zero byte that `size` does not count
    size_t size;
} wu_embedded_file;

#endif
