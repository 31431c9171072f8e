#include "random.h"

#include "base/text.h"

#include <stdio.h>

#define PICK(r, array) ((array)[roll((r), COUNT_OF(array))])

static const char *const CLIPS[] = {"walk", "swing", "limp", "stand"};
static const double DURATIONS[] = {0, 1 * FRAMES, 0.11, 0.2, 10 * FRAMES, 0.9};

static uint32_t roll(random_scene *r, uint32_t below) {
    return test_random(&r->seed, below);
}

static bool one_in(random_scene *r, uint32_t odds) {
    return roll(r, odds) == 0;
}

wu_node random_node(random_scene *r) {
    return roll(r, r->node_count);
}

// C leaves the order of an initializer's calls open, so each roll has a statement of its own.
static void add_state(random_scene *r, wu_node parent, const char *name, wu_strings tags) {
    static const double SPEEDS[] = {1, 1, 1, 0, 0.3, 2, 7.5, -1, -2.5};
    static const double TIMELINE[] = {0, 2 * FRAMES, 0.25, 0.25};
    wu_state_desc desc = {.name = name, .tags = tags, .timeline = TIMELINE};
    desc.empty = one_in(r, 10);
    desc.clip = desc.empty || one_in(r, 5) ? NULL : PICK(r, CLIPS);
    desc.loop = roll(r, WU_LOOP_ON + 1);
    desc.speed = (wu_optional)WU_SOME(PICK(r, SPEEDS));
    desc.blend = (wu_optional)WU_SOME(PICK(r, DURATIONS));
    desc.interrupt = roll(r, WU_DESTINATION_THEN_SOURCE + 1);
    desc.timeline_count = roll(r, COUNT_OF(TIMELINE) + 1);
    wu_add_state(r->scene.builder, parent, &desc);
}

static void add_node(random_scene *r, wu_node root) {
    static const char *const TAGS[] = {"busy", "airborne"};
    wu_node parent = root + roll(r, r->node_count - root);
    parent = r->nodes[parent].is_state ? r->nodes[parent].parent : parent;
    wu_node node = r->node_count++;
    r->nodes[node].parent = parent;
    r->nodes[node].layer = r->nodes[root].layer;
    r->nodes[node].is_state = !one_in(r, 3);

    char name[16];
    snprintf(name, sizeof name, "n%u", node);
    wu_strings tags = {.items = &PICK(r, TAGS)};
    tags.count = one_in(r, 3);
    if (r->nodes[node].is_state) {
        add_state(r, parent, name, tags);
    } else {
        ADD_GROUP(r->scene.builder, parent, .name = name, .tags = tags);
    }
}

static void roll_blend(random_scene *r, wu_link_desc *desc) {
    static const double EXIT_TIMES[] = {0, 0.25, 0.5, 0.9, 1, 1.5};
    static const double OFFSETS[] = {0, 0, 0, 0.4, 0.5, 1};
    if (desc->when.count == 0 || one_in(r, 3)) {
        desc->exit_time = (wu_optional)WU_SOME(PICK(r, EXIT_TIMES));
    }
    desc->duration = PICK(r, DURATIONS);
    desc->unit = one_in(r, 4) ? WU_LOOPS : WU_SECONDS;
    desc->offset = PICK(r, OFFSETS);
    desc->interrupt = roll(r, WU_DESTINATION_THEN_SOURCE + 1);
    desc->unordered = one_in(r, 3);
    desc->reenter = one_in(r, 5);
    desc->while_busy = one_in(r, 4);
}

// Entry links only lead down, so that no route can be a cycle.
static void add_link(random_scene *r, wu_node root, wu_node owner, wu_queue_kind queue) {
    static const char *const CONDITIONS[] = {
        "jump",       "jump",      "brief",     "not brief",   "not jump",
        "armed",      "not armed", "speed > 0", "speed <= -1", "combo == 1",
        "combo ~= 2", "not #busy", "#airborne",
    };
    wu_node target = root + 1 + roll(r, r->node_count - root - 1);
    if (queue == WU_QUEUE_ENTRY && r->nodes[target].parent != owner) {
        return;
    }
    char name[16];
    snprintf(name, sizeof name, "n%u", target);
    const char *when[2];
    when[0] = PICK(r, CONDITIONS);
    when[1] = PICK(r, CONDITIONS);
    wu_link_desc desc = {.queue = queue, .when.items = when};
    desc.to = queue != WU_QUEUE_ENTRY && one_in(r, 4) ? NULL : name;
    desc.when.count = queue == WU_QUEUE_ANY && !one_in(r, 8) ? 2 : roll(r, 3);
    desc.mute = one_in(r, 20);
    desc.solo = one_in(r, 20);
    if (queue == WU_QUEUE_ANY || r->nodes[owner].is_state) {
        roll_blend(r, &desc);
    }
    wu_add_link(r->scene.builder, owner, &desc);
}

static void add_links(random_scene *r, wu_node root, wu_node owner) {
    for (uint32_t left = owner == root ? 0 : roll(r, 4); left > 0; left--) {
        add_link(r, root, owner, WU_QUEUE_OWN);
    }
    for (uint32_t left = r->nodes[owner].is_state ? 0 : roll(r, 3); left > 0; left--) {
        add_link(r, root, owner, WU_QUEUE_ANY);
        add_link(r, root, owner, WU_QUEUE_ENTRY);
        add_link(r, root, owner, WU_QUEUE_ENTRY);
    }
}

static void add_layer(random_scene *r, uint32_t layer) {
    wu_node root = r->node_count++;
    r->nodes[root].parent = WU_NONE;
    r->nodes[root].layer = layer;
    if (layer > 0) {
        ADD_LAYER(r->scene.builder, .name = layer == 1 ? "arms" : "face");
    }
    for (uint32_t left = 4 + roll(r, 12); left > 0; left--) {
        add_node(r, root);
    }
    for (wu_node owner = root; owner < r->node_count; owner++) {
        add_links(r, root, owner);
    }
}

void open_random_scene(random_scene *r, uint64_t seed) {
    *r = (random_scene){.seed = seed};
    open_scene(&r->scene);
    ADD_PARAMETER(r->scene.builder, .name = "unread", .type = WU_BOOL);
    r->layer_count = 1 + roll(r, 3);
    for (uint32_t layer = 0; layer < r->layer_count; layer++) {
        add_layer(r, layer);
    }
    start(&r->scene);
}

void change_random_fact(random_scene *r) {
    wu_animator animator = r->scene.animator;
    uint32_t layer = roll(r, r->layer_count);
    int32_t value = (int32_t)roll(r, 4);
    switch (roll(r, 24)) {
    case 0:
        assert_ok(wu_set_float(animator, SPEED, value - 1.5));
        break;
    case 1:
        assert_ok(wu_set_int(animator, COMBO, value));
        break;
    case 2:
        assert_ok(wu_set_bool(animator, ARMED, value % 2));
        break;
    case 3:
    case 4:
        assert_ok(wu_set_trigger(animator, JUMP, value > 0));
        break;
    case 5:
        assert_ok(wu_set_trigger(animator, BRIEF, true));
        break;
    case 6:
        assert_ok(wu_set_tag(animator, layer, "busy", value == 0));
        break;
    default:
        break;
    }
}

// A switch may be refused, which is part of the run.
void give_random_input(random_scene *r) {
    wu_animator animator = r->scene.animator;
    wu_node node = random_node(r);
    uint32_t layer = r->nodes[node].layer;
    double seconds = PICK(r, DURATIONS);
    const char *clip = PICK(r, CLIPS);
    switch (roll(r, 50)) {
    case 0:
        wu_play(animator, node);
        break;
    case 1:
        wu_cross_fade(animator, node, seconds);
        break;
    case 2:
        wu_go_to(animator, node);
        break;
    case 3:
        wu_request(animator, node);
        break;
    case 4:
        assert_ok(wu_set_timeout(animator, layer, seconds));
        break;
    case 5:
        assert_ok(wu_play_clip(animator, layer, clip, one_in(r, 2)));
        break;
    case 6:
        assert_ok(wu_push_clip(animator, layer, clip, one_in(r, 2)));
        break;
    default:
        change_random_fact(r);
    }
}

#define MIX(hash, ...) wu_hash((hash), (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

uint64_t take_digest(random_scene *r, bool with_poses) {
    const scene *s = &r->scene;
    uint64_t hash = WU_HASH_SEED;
    size_t count = 0;
    const wu_notice *notices = wu_take_notices(s->stage, &count);
    for (size_t i = 0; i < count; i++) {
        hash = MIX(hash, notices[i].kind, notices[i].layer, notices[i].node, notices[i].index);
        hash = wu_hash_string(hash, notices[i].name ? notices[i].name : "");
    }
    for (uint32_t layer = 0; layer < r->layer_count; layer++) {
        wu_state_info info = state_of(s, layer);
        hash = MIX(hash, info.state, info.next_state, info.link, info.progress, info.time);
    }
    for (uint32_t parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        hash = MIX(hash, value_of(s, parameter));
    }
    return with_poses ? MIX(hash, x_of(s, 0), x_of(s, 0.3F)) : hash;
}

static uint32_t running_seed;

void for_each_seed(uint32_t count, void (*check)(random_scene *r, uint64_t seed)) {
    for (running_seed = 1; running_seed <= count; running_seed++) {
        random_scene r;
        open_random_scene(&r, running_seed);
        check(&r, running_seed);
        close_scene(&r.scene);
    }
    running_seed = 0;
}

int name_failed_seed(void **state) {
    (void)state;
    if (running_seed > 0) {
        print_error("failed with seed %u\n", running_seed);
    }
    return 0;
}
