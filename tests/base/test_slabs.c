#include "support/support.h"

#include "base/slabs.h"

#include <string.h>

enum {
    BLOCK_COUNT = 20000, // enough to fill several pages
};

typedef struct held {
    unsigned char *bytes;
    size_t size;
    unsigned char mark;
} held;

static void assert_marked(const held *block, size_t size) {
    for (size_t i = 0; block->bytes && i < size; i++) {
        assert_int_equal(block->bytes[i], block->mark);
    }
}

static void blocks_keep_their_bytes_through_any_resizing(void **state) {
    (void)state;
    static held blocks[BLOCK_COUNT];
    wu_slabs slabs = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 3 * BLOCK_COUNT; step++) {
        held *block = &blocks[test_random(&seed, BLOCK_COUNT)];
        size_t size = test_random(&seed, 8) == 0 ? 0 : 1 + test_random(&seed, 700);
        block->bytes = wu_slabs_resize(&slabs, block->bytes, block->size, size);
        assert_true((block->bytes != NULL) == (size > 0));
        assert_int_equal((uintptr_t)block->bytes % WU_SLAB_GRAIN, 0);
        assert_marked(block, block->size < size ? block->size : size);
        block->size = size;
        block->mark = (unsigned char)step;
        if (block->bytes) {
            memset(block->bytes, block->mark, size);
        }
    }
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        assert_marked(&blocks[i], blocks[i].size);
        assert_null(wu_slabs_resize(&slabs, blocks[i].bytes, blocks[i].size, 0));
    }
    wu_slabs_free(&slabs);
}

static void a_freed_block_serves_the_next_of_its_size(void **state) {
    (void)state;
    wu_slabs slabs = {0};
    void *first = wu_slabs_resize(&slabs, NULL, 0, 40);
    wu_slabs_resize(&slabs, first, 40, 0);
    assert_ptr_equal(wu_slabs_resize(&slabs, NULL, 0, 48), first);
    wu_slabs_free(&slabs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_bytes_through_any_resizing),
        cmocka_unit_test(a_freed_block_serves_the_next_of_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
