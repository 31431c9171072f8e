// Saving and restoring, and the bytes that are refused.
#include "random.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 40,
    CHECKSUM_BYTES = 8,
};

static uint32_t saves_after_interruption;

static uint64_t run(random_scene *r, uint32_t ticks) {
    uint64_t digest = take_digest(r, true);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        give_random_input(r);
        step(&r->scene, 1);
        digest = digest * 31 + take_digest(r, true);
    }
    return digest;
}

// Two fades in a row leave a capture, unless a route refuses them.
static void interrupt_a_blend(random_scene *r) {
    wu_cross_fade(r->scene.animator, random_node(r), 0.5);
    step(&r->scene, 2);
    wu_cross_fade(r->scene.animator, random_node(r), 0.5);
    saves_after_interruption += strstr(take_words(&r->scene), "interrupted") != NULL;
}

static void assert_repeats(random_scene *r, const saved *from, uint64_t inputs, uint64_t digest) {
    drop_notices(&r->scene);
    assert_ok(wu_restore(r->scene.animator, from->bytes, from->size));
    assert_notices(&r->scene, "");
    assert_unchanged(&r->scene, from);
    r->seed = inputs;
    assert_int_equal(run(r, TICKS), digest);
}

static void check_rollback(random_scene *r, uint64_t seed) {
    random_scene elsewhere;
    open_random_scene(&elsewhere, seed);
    run(&elsewhere, (uint32_t)seed % 50);
    for (int round = 0; round < 4; round++) {
        if (round % 2) {
            interrupt_a_blend(r);
        }
        change_random_fact(r);
        drop_notices(&r->scene);
        saved from = save(&r->scene);
        uint64_t inputs = r->seed;
        uint64_t digest = run(r, TICKS);
        assert_repeats(r, &from, inputs, digest);
        assert_repeats(&elsewhere, &from, inputs, digest);
    }
    close_scene(&elsewhere.scene);
}

static void a_restored_run_repeats_on_any_stage(void **state) {
    (void)state;
    saves_after_interruption = 0;
    for_each_seed(200, check_rollback);
    assert_true(saves_after_interruption > 100);
}

// From a block of just that size, so that a sanitizer sees any read past its end.
static wu_status restore_copy(const scene *s, const unsigned char *bytes, size_t size) {
    unsigned char *copy = malloc(size + (size == 0));
    memcpy(copy, bytes, size);
    wu_status status = wu_restore(s->animator, copy, size);
    free(copy);
    return status;
}

static saved save_mid_run(random_scene *r) {
    run(r, TICKS);
    interrupt_a_blend(r);
    assert_ok(wu_push_clip(r->scene.animator, 0, "walk", true));
    return save(&r->scene);
}

static void check_damage(random_scene *r, uint64_t seed) {
    (void)seed;
    saved good = save_mid_run(r);
    saved bad = good;
    for (size_t at = 0; at < good.size; at++) {
        assert_int_equal(restore_copy(&r->scene, good.bytes, at), WU_INVALID);
        for (int bit = 0; bit < 8; bit++) {
            bad.bytes[at] = (unsigned char)(good.bytes[at] ^ 1 << bit);
            assert_int_equal(restore_copy(&r->scene, bad.bytes, bad.size), WU_INVALID);
        }
        bad.bytes[at] = good.bytes[at];
    }
    assert_int_equal(wu_restore(r->scene.animator, NULL, good.size), WU_INVALID);
    assert_unchanged(&r->scene, &good);
}

static void every_truncation_and_bit_flip_is_refused(void **state) {
    (void)state;
    for_each_seed(4, check_damage);
}

static void mend_checksum(saved *bad) {
    size_t body = bad->size - CHECKSUM_BYTES;
    uint64_t hash = wu_hash(WU_HASH_SEED, bad->bytes, body);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++) {
        bad->bytes[body + i] = (unsigned char)(hash >> 8 * i);
    }
}

static void mutate(saved *bad, size_t at, uint64_t *seed) {
    static const double NUMBERS[] = {0, -1, 1e-300, 1e15, -1e15, 1e300, INFINITY, NAN};
    switch (test_random(seed, 5)) {
    case 0:
        memcpy(bad->bytes + at, &NUMBERS[test_random(seed, COUNT_OF(NUMBERS))], sizeof(double));
        break;
    case 1:
        memset(bad->bytes + at, 0xff, sizeof(uint32_t));
        break;
    case 2:
        bad->size = at + CHECKSUM_BYTES;
        break;
    case 3:
        bad->bytes[at] = (unsigned char)test_random(seed, MOST_NODES);
        break;
    default:
        bad->bytes[at] ^= (unsigned char)(1 << test_random(seed, 8));
    }
    mend_checksum(bad);
}

static void check_mutations(random_scene *r, uint64_t seed) {
    saved good = save_mid_run(r);
    uint32_t accepted = 0;
    for (size_t at = 0; at < good.size - CHECKSUM_BYTES; at++) {
        assert_ok(wu_restore(r->scene.animator, good.bytes, good.size));
        saved bad = good;
        mutate(&bad, at, &seed);
        wu_status status = restore_copy(&r->scene, bad.bytes, bad.size);
        if (status == WU_OK) {
            accepted++;
            run(r, 4);
            assert_true(isfinite(x_of(&r->scene, 1)));
        } else {
            assert_int_equal(status, WU_INVALID);
            assert_unchanged(&r->scene, &good);
        }
    }
    assert_true(accepted > 0);
}

static void a_mutation_with_a_mended_checksum_is_refused_or_runs(void **state) {
    (void)state;
    for_each_seed(24, check_mutations);
}

static void a_save_of_another_controller_is_refused(void **state) {
    (void)state;
    scene scenes[2];
    for (int i = 0; i < 2; i++) {
        open_scene(&scenes[i]);
        wu_node idle = ADD_STATE(scenes[i].builder, scenes[i].root, .name = "idle");
        ADD_LINK(scenes[i].builder, idle, .when = WU_STRINGS("jump"), .duration = i);
        start(&scenes[i]);
    }
    saved first = save(&scenes[0]);
    assert_int_equal(wu_restore(scenes[1].animator, first.bytes, first.size), WU_INVALID);
    assert_contains(wu_error(scenes[1].context), "another controller");
    close_scene(&scenes[0]);
    close_scene(&scenes[1]);
}

static void a_save_of_another_rig_is_refused(void **state) {
    scene *s = *state;
    start(s);
    saved first = save(s);
    wu_rig *rigs[] = {make_rig(s->context, "hinge"), NULL};
    for (int i = 0; i < 2; i++) {
        wu_animator other;
        assert_ok(wu_animator_create(s->stage, s->controller, rigs[i], &other));
        wu_rig_release(rigs[i]);
        assert_int_equal(wu_restore(other, first.bytes, first.size), WU_INVALID);
        assert_contains(wu_error(s->context), "another rig");
    }
}

static void a_save_of_a_lookalike_rig_is_refused(void **state) {
    scene *s = *state;
    wu_animator animators[2];
    for (int i = 0; i < 2; i++) {
        wu_joint_desc joints[] = {{.name = "hip"}, {.name = "arm", .parent = i ? "hip" : NULL}};
        wu_rig *rig = wu_rig_create(s->context, &(wu_rig_desc){.joints = joints, .joint_count = 2});
        assert_ok(wu_animator_create(s->stage, NULL, rig, &animators[i]));
        wu_rig_release(rig);
    }
    s->animator = animators[0];
    saved first = save(s);
    assert_int_equal(wu_restore(animators[1], first.bytes, first.size), WU_INVALID);
}

static void saving_tells_the_room_that_it_needs(void **state) {
    scene *s = *state;
    start(s);
    size_t needed = 0;
    assert_ok(wu_save(s->animator, NULL, 0, &needed));
    assert_int_equal(needed, save(s).size);
    for (size_t capacity = 0; capacity < needed; capacity++) {
        saved room = {0};
        room.bytes[capacity] = 0xAB;
        assert_int_equal(wu_save(s->animator, room.bytes, capacity, &room.size), WU_INVALID);
        assert_int_equal(room.size, needed);
        assert_int_equal(room.bytes[capacity], 0xAB);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(a_restored_run_repeats_on_any_stage),
        PROPERTY_TEST(every_truncation_and_bit_flip_is_refused),
        PROPERTY_TEST(a_mutation_with_a_mended_checksum_is_refused_or_runs),
        cmocka_unit_test(a_save_of_another_controller_is_refused),
        SCENE_TEST(a_save_of_another_rig_is_refused),
        SCENE_TEST(a_save_of_a_lookalike_rig_is_refused),
        SCENE_TEST(saving_tells_the_room_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
