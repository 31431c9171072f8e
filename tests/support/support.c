#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *counting_resize(void *user, void *block, size_t size) {
    test_heap *heap = user;
    if (size == 0) {
        heap->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++heap->allocations == heap->fail_at) {
        return NULL;
    }
    heap->live_blocks += block == NULL;
    return realloc(block, size);
}

wu_allocator test_allocator(test_heap *heap) {
    return (wu_allocator){.resize = counting_resize, .user = heap};
}

wu_context *test_context(test_heap *heap) {
    wu_context *context = wu_context_create(&(wu_context_desc){.allocator = test_allocator(heap)});
    assert_non_null(context);
    return context;
}

void fail_each_allocation(bool (*attempt)(wu_context *context)) {
    size_t failures = 0;
    for (size_t fail_at = 2;; fail_at++) { // the first allocation is the context
        test_heap heap = {.fail_at = fail_at};
        wu_context *context = test_context(&heap);
        bool succeeded = attempt(context);
        wu_context_destroy(context);
        assert_int_equal(heap.live_blocks, 0);
        if (heap.allocations < fail_at) {
            assert_true(succeeded);
            break;
        }
        failures += !succeeded;
    }
    assert_true(failures > 0);
}

uint32_t test_random(uint64_t *seed, uint32_t below) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*seed >> 33) % below;
}

float test_random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)test_random(seed, 1 << 20) / (float)(1 << 20);
}

static void print_diagnostics(const wu_context *context) {
    size_t count = 0;
    const wu_diagnostic *list = wu_diagnostics(context, &count);
    for (size_t i = 0; i < count; i++) {
        print_error("  reported: %s [%s]\n", list[i].message, list[i].code);
    }
}

void assert_reported(const wu_context *context, const char *code, const char *text) {
    size_t count = 0;
    const wu_diagnostic *list = wu_diagnostics(context, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(list[i].code, code) == 0 && strstr(list[i].message, text)) {
            return;
        }
    }
    print_diagnostics(context);
    fail_msg("expected a diagnostic with \"%s\" [%s]", text, code);
}

void assert_nothing_reported(const wu_context *context) {
    size_t count = 0;
    wu_diagnostics(context, &count);
    print_diagnostics(context);
    assert_int_equal(count, 0);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("expected \"%s\" in \"%s\"", part, text);
    }
}

void assert_near_at(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("expected %.7g within %g, got %.7g\n", expected, tolerance, actual);
        _fail(file, line);
    }
}
