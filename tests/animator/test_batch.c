// Posing a crowd at once, on one thread or two.
#include "random.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    CROWD = 12,
    HALF = CROWD / 2,
};

static const float FRACTION = 0.4F;

typedef struct batch {
    const wu_animator *animators;
    void *const *buffers;
    size_t count;
    wu_status status;
} batch;

static void *pose_batch(void *argument) {
    batch *job = argument;
    size_t bytes = wu_scratch_bytes(job->animators->stage);
    void *scratch = malloc(bytes);
    job->status = wu_pose_batch(job->animators, job->buffers, job->count, FRACTION, scratch, bytes);
    free(scratch);
    return NULL;
}

static void pose_on_two_threads(const wu_animator *crowd, void *const *buffers) {
    batch halves[] = {{crowd, buffers, HALF, WU_INVALID},
                      {crowd + HALF, buffers + HALF, HALF, WU_INVALID}};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, pose_batch, &halves[0]), 0);
    pose_batch(&halves[1]);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_ok(halves[0].status);
    assert_ok(halves[1].status);
}

static void stir(random_scene *r, const wu_animator *crowd) {
    for (int tick = 0; tick < 10; tick++) {
        for (size_t i = 0; i < CROWD; i++) {
            r->scene.animator = crowd[i];
            give_random_input(r);
            give_random_input(r);
        }
        step(&r->scene, 1);
        drop_notices(&r->scene);
    }
}

static void check_crowd(random_scene *r, uint64_t seed) {
    (void)seed;
    scene *s = &r->scene;
    wu_animator crowd[CROWD];
    void *buffers[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        assert_ok(wu_animator_create(s->stage, s->controller, s->rig, &crowd[i]));
        buffers[i] = malloc(wu_posed_bytes(s->rig));
    }
    for (int round = 0; round < 6; round++) {
        stir(r, crowd);
        size_t allocations = s->heap.allocations;
        pose_on_two_threads(crowd, buffers);
        assert_int_equal(s->heap.allocations, allocations);
        for (size_t i = 0; i < CROWD; i++) {
            wu_posed posed = wu_posed_in(s->rig, buffers[i]);
            assert_same_pose(read_pose(&posed), pose_of(crowd[i], FRACTION), 0);
        }
    }
    for (size_t i = 0; i < CROWD; i++) {
        free(buffers[i]);
    }
}

static void two_threads_pose_a_crowd_as_single_calls_do(void **state) {
    (void)state;
    for_each_seed(60, check_crowd);
}

static void an_animator_that_cannot_be_posed_is_skipped(void **state) {
    scene *s = *state;
    ADD_STATE(s->builder, s->root, .name = "stand", .clip = "stand");
    start(s);
    wu_animator pair[2] = {[1] = s->animator};
    assert_ok(wu_animator_create(s->stage, NULL, NULL, &pair[0]));
    void *buffers[] = {NULL, malloc(wu_posed_bytes(s->rig))};
    batch job = {pair, buffers, 2, WU_OK};
    pose_batch(&job);
    assert_int_equal(job.status, WU_INVALID);
    assert_near(wu_posed_in(s->rig, buffers[1]).matrices[12], 100, 0);

    assert_ok(wu_animator_destroy(pair[0]));
    pose_batch(&job);
    assert_int_equal(job.status, WU_STALE);
    assert_int_equal(wu_pose_batch(pair + 1, buffers + 1, 1, 0, NULL, 0), WU_INVALID);
    free(buffers[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(two_threads_pose_a_crowd_as_single_calls_do),
        SCENE_TEST(an_animator_that_cannot_be_posed_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
