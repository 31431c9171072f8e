// Seeded random controllers and inputs, and digests by which to compare runs.
#ifndef WU_TEST_ANIMATOR_RANDOM_H
#define WU_TEST_ANIMATOR_RANDOM_H

#include "fixtures.h"
#include "puppet.h"

enum {
    MOST_NODES = 48,
    MOST_LINKS = 512,
    UNREAD = PARAMETER_COUNT, // a bool parameter that no link reads
    LEAN,                     // a float parameter for trees and options
};

typedef struct random_scene {
    scene scene;
    uint64_t seed;                    // of the inputs still to come
    uint32_t layer_count, node_count; // a sync layer may come after these
    bool has_sync_layer;
    struct {
        wu_node parent; // WU_NONE for a layer's root
        uint32_t layer;
        bool is_state;
    } nodes[MOST_NODES];
} random_scene;

// Opens and starts a scene with a puppet. The same seed gives the same controller and inputs.
void open_random_scene(random_scene *r, uint64_t seed);

wu_node random_node(random_scene *r);

// Each makes one call or none. Facts are parameters, tags, layer weights and adjustments; an input
// may also be a switch, a timeout or a clip.
void change_random_fact(random_scene *r);
void give_random_input(random_scene *r);

// Takes the notices, and hashes them with the states, the parameters and, if asked, two poses.
uint64_t take_digest(random_scene *r, bool with_poses);

// Runs the check on a fresh scene for each seed, and names the seed if it fails.
void for_each_seed(uint32_t count, void (*check)(random_scene *r, uint64_t seed));
#define PROPERTY_TEST(name) cmocka_unit_test_teardown(name, name_failed_seed)
int name_failed_seed(void **state);

#endif
