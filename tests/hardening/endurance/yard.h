// A story in chapters that takes a world through all that it can do. yard/yard.lua is its script.
#ifndef WU_TEST_YARD_H
#define WU_TEST_YARD_H

#include <windup/windup.h>

typedef struct yard {
    wu_world_desc desc;
    wu_world *world; // made by the first chapter
    wu_entity fighters[3];
    char saved[2048];
    size_t saved_size;
    double drawn; // a sum over all the vertices of the last drawing
} yard;

typedef struct chapter {
    const char *name;
    wu_status (*tell)(yard *y);
} chapter;

extern const chapter CHAPTERS[]; // ended by one with no name

// All the chapters, which must go well. Then it starts yard/brawl.lua.
void tell_story(yard *y);

// Some ticks of the brawl, and then a reload or the like, and a drawing.
void play_round(yard *y, uint32_t ticks);

// Runs one of the script's functions outside any callback, so that it may step the world.
wu_status run_in_yard(const yard *y, const char *function);

typedef struct yard_text {
    char chars[1024];
} yard_text;

// What one of the script's functions says. Empty until the script has been run.
yard_text ask_yard(const yard *y, const char *function);

// Unlike cmocka's assertions, these serve in a thread or a child process. They end the program.
#define require(condition) require_at((condition), #condition, __FILE__, __LINE__)
void require_at(bool holds, const char *what, const char *file, int line);
#define require_ok(y, status) require_ok_at((y), (status), __FILE__, __LINE__)
void require_ok_at(const yard *y, wu_status status, const char *file, int line);

// Also requires that nothing was reported.
void require_quiet(const yard *y);

#endif
