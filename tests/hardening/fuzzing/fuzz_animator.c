// The input's first byte is the seed of a random scene, and the rest is a wu_save of its animator,
// whose checksum is put right. It is refused with nothing changed, or else plays on and saves
// again.
#include "animator/random.h"
#include "base/text.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHECKSUM_BYTES = 8,
    SCENES = 16,
    TICKS = 6,
};

// From a block of just that size, so that a sanitizer sees any read past its end.
static wu_status restore(const scene *s, const uint8_t *body, size_t size) {
    uint8_t *bytes = malloc(size + CHECKSUM_BYTES);
    memcpy(bytes, body, size);
    uint64_t hash = wu_hash(WU_HASH_SEED, body, size);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++) {
        bytes[size + i] = (uint8_t)(hash >> 8 * i);
    }
    wu_status status = wu_restore(s->animator, bytes, size + CHECKSUM_BYTES);
    free(bytes);
    return status;
}

static void play(random_scene *r) {
    for (int tick = 0; tick < TICKS; tick++) {
        pose_of(r->scene.animator, 0.5F);
        step(&r->scene, 1);
        drop_notices(&r->scene);
        give_random_input(r);
    }
    // Forged clocks can run on to where no honest one gets, so this save may be refused.
    saved later = save(&r->scene);
    wu_status status = wu_restore(r->scene.animator, later.bytes, later.size);
    assert_true(status == WU_OK || status == WU_INVALID);
    assert_unchanged(&r->scene, &later);
}

// A scene is dear to build, so each is kept, and put back as it started.
static random_scene *fresh_scene(uint8_t seed) {
    static random_scene scenes[SCENES];
    static saved starts[SCENES];
    seed %= SCENES;
    random_scene *r = &scenes[seed];
    if (starts[seed].size == 0) {
        open_random_scene(r, seed);
        starts[seed] = save(&r->scene);
    }
    drop_notices(&r->scene);
    assert_ok(wu_restore(r->scene.animator, starts[seed].bytes, starts[seed].size));
    r->seed = seed;
    return r;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { // NOLINT: libFuzzer's name
    if (size <= CHECKSUM_BYTES) {
        return 0;
    }
    random_scene *r = fresh_scene(bytes[0]);
    saved before = save(&r->scene);
    wu_status status = restore(&r->scene, bytes + 1, size - 1 - CHECKSUM_BYTES);
    if (status == WU_OK) {
        play(r);
    } else {
        assert_int_equal(status, WU_INVALID);
        assert_unchanged(&r->scene, &before);
    }
    return 0;
}
