// Spawns, fights, removes and reloads for many ticks, and requires that memory stays flat.
//
// Usage: hardening_soak TICKS
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS_IN_A_ROUND = 4000,
    // Tables and pools keep the largest size that they have had, and names are swept in batches.
    SLACK_BYTES = 16 * 1024,
};

// Each block starts with its size.
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *resize(void *user, void *block, size_t size) {
    size_t *held = user;
    header *old = block ? (header *)block - 1 : NULL;
    *held -= old ? old->size : 0;
    if (size == 0) {
        free(old);
        return NULL;
    }
    header *resized = realloc(old, sizeof *resized + size);
    require(resized);
    resized->size = size;
    *held += size;
    return resized + 1;
}

// The most that is held after any of them, once garbage is collected.
static size_t play_rounds(yard *y, const size_t *held, size_t rounds) {
    size_t most = 0;
    for (size_t round = 0; round < rounds; round++) {
        play_round(y, TICKS_IN_A_ROUND);
        require_ok(y, run_in_yard(y, "collect"));
        most = *held > most ? *held : most;
    }
    return most;
}

int main(int argument_count, char **arguments) {
    require(argument_count == 2);
    size_t rounds = strtoul(arguments[1], NULL, 10) / TICKS_IN_A_ROUND;
    size_t held = 0;
    yard y = {.desc.allocator = {resize, &held}};
    tell_story(&y);

    size_t early = play_rounds(&y, &held, rounds / 3);
    size_t late = play_rounds(&y, &held, rounds - rounds / 3);
    printf("%s\nheld at most %zu bytes in the first third, and %zu after it\n",
           ask_yard(&y, "Brawl.summary").chars, early, late);
    (void)fflush(stdout);
    require(late <= early + SLACK_BYTES);

    require_ok(&y, run_in_yard(&y, "end_brawl"));
    require_ok(&y, run_in_yard(&y, "examine"));
    require_ok(&y, wu_world_destroy(y.world));
    require(held == 0);
    return EXIT_SUCCESS;
}
