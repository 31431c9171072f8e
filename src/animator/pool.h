// Blocks of one size, reused instead of freed, so that a warm tick allocates nothing.
#ifndef WU_ANIMATOR_POOL_H
#define WU_ANIMATOR_POOL_H

#include "base/context.h"

typedef struct wu_pool {
    wu_context *context;
    size_t block_size;
    struct wu_spare_block *spare;
    size_t spare_count;
} wu_pool;

// Makes sure that the next `count` takes succeed. False when out of memory.
bool wu_pool_stock(wu_pool *pool, size_t count);
void *wu_pool_take(wu_pool *pool); // NULL when out of memory
void wu_pool_give(wu_pool *pool, void *block);
void wu_pool_free(wu_pool *pool);

#endif
