// What the C tests share.
#ifndef WU_TEST_SUPPORT_H
#define WU_TEST_SUPPORT_H

#include <windup/base.h>

// cmocka.h needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// An allocator that counts, and can be told to fail.
typedef struct test_heap {
    size_t allocations; // successful or not
    size_t live_blocks;
    size_t fail_at; // the allocation, counted from 1, that fails; 0 for none
} test_heap;

wu_allocator test_allocator(test_heap *heap);
wu_context *test_context(test_heap *heap);

// Runs `attempt` with its first allocation failing, then its second, until it has no more.
// It returns whether it succeeded, and must free what it made either way.
void fail_each_allocation(bool (*attempt)(wu_context *context));

// Seeded random numbers, the same on every platform.
uint32_t test_random(uint64_t *seed, uint32_t below);
float test_random_between(uint64_t *seed, float low, float high);

// Fails unless a pending diagnostic has this code and contains this text.
void assert_reported(const wu_context *context, const char *code, const char *text);
void assert_nothing_reported(const wu_context *context);
void assert_contains(const char *text, const char *part);

// Unlike assert_float_equal, fails for NaN.
#define assert_near(actual, expected, tolerance)                                                   \
    assert_near_at((actual), (expected), (tolerance), __FILE__, __LINE__)
void assert_near_at(double actual, double expected, double tolerance, const char *file, int line);

#endif
