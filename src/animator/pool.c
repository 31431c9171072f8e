#include "animator/pool.h"

typedef struct wu_spare_block {
    struct wu_spare_block *next;
} spare_block;

bool wu_pool_stock(wu_pool *pool) {
    if (!pool->spare) {
        size_t size = pool->block_size;
        pool->spare =
            wu_alloc(pool->context, 1, size > sizeof(spare_block) ? size : sizeof(spare_block));
    }
    return pool->spare != NULL;
}

void *wu_pool_take(wu_pool *pool) {
    if (!wu_pool_stock(pool)) {
        return NULL;
    }
    spare_block *block = pool->spare;
    pool->spare = block->next;
    return block;
}

void wu_pool_give(wu_pool *pool, void *block) {
    if (block) {
        *(spare_block *)block = (spare_block){.next = pool->spare};
        pool->spare = block;
    }
}

void wu_pool_free(wu_pool *pool) {
    while (pool->spare) {
        wu_free(pool->context, wu_pool_take(pool));
    }
}
