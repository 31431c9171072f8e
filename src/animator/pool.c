#include "animator/pool.h"

typedef struct wu_spare_block {
    struct wu_spare_block *next;
} spare_block;

bool wu_pool_stock(wu_pool *pool, size_t count) {
    size_t size = pool->block_size > sizeof(spare_block) ? pool->block_size : sizeof(spare_block);
    while (pool->spare_count < count) {
        void *block = wu_alloc(pool->context, 1, size);
        if (!block) {
            return false;
        }
        wu_pool_give(pool, block);
    }
    return true;
}

void *wu_pool_take(wu_pool *pool) {
    if (!wu_pool_stock(pool, 1)) {
        return NULL;
    }
    spare_block *block = pool->spare;
    pool->spare = block->next;
    pool->spare_count--;
    return block;
}

void wu_pool_give(wu_pool *pool, void *block) {
    if (block) {
        *(spare_block *)block = (spare_block){.next = pool->spare};
        pool->spare = block;
        pool->spare_count++;
    }
}

void wu_pool_free(wu_pool *pool) {
    while (pool->spare) {
        wu_free(pool->context, wu_pool_take(pool));
    }
}
