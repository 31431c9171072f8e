// Ten times the graph takes about ten times the memory to load.
#include "graph/building.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LINKS_PER_STATE = 4,
};

typedef struct cost {
    size_t allocations, bytes;
} cost;

static void *measuring_resize(void *user, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    cost *total = user;
    total->allocations++;
    total->bytes += size;
    return realloc(block, size);
}

static cost cost_of_loading(uint32_t states, wu_queue_kind queue) {
    cost total = {0};
    wu_context *context =
        wu_context_create(&(wu_context_desc){.allocator = {measuring_resize, &total}});
    wu_builder *builder = wu_builder_create(context, NULL);
    ADD_PARAMETER(builder, .name = "speed");
    wu_node root = ADD_LAYER(builder, .name = "base");
    for (uint32_t i = 0; i < states; i++) {
        char name[16];
        snprintf(name, sizeof name, "s%u", i);
        wu_node added = ADD_STATE(builder, root, .name = name, .tags = WU_STRINGS(name));
        for (uint32_t j = 1; j <= LINKS_PER_STATE; j++) {
            snprintf(name, sizeof name, "s%u", (i + j) % states);
            ADD_LINK(builder, queue == WU_QUEUE_ANY ? root : added, .queue = queue, .to = name,
                     .when = WU_STRINGS("speed > 1"));
        }
    }
    wu_controller *controller = wu_builder_finish(builder);
    assert_non_null(controller);
    wu_controller_release(controller);
    wu_context_destroy(context);
    return total;
}

// An array that doubles may be just full in the small graph and half empty in the large one.
static void assert_linear(wu_queue_kind queue) {
    cost small = cost_of_loading(400, queue);
    cost large = cost_of_loading(4000, queue);
    assert_in_range(large.allocations, small.allocations, 11 * small.allocations);
    assert_in_range(large.bytes, small.bytes, 20 * small.bytes);
}

static void with_links_spread_over_the_states(void **state) {
    (void)state;
    assert_linear(WU_QUEUE_OWN);
}

static void with_one_huge_any_state_queue(void **state) {
    (void)state;
    assert_linear(WU_QUEUE_ANY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_links_spread_over_the_states),
        cmocka_unit_test(with_one_huge_any_state_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
