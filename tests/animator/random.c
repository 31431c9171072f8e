#include "random.h"

#include "base/text.h"

#include <stdio.h>

#define PICK(r, array) ((array)[roll((r), COUNT_OF(array))])

// An IK pass has its animator visited on every tick, so most controllers do without.
#define IK_LAYER 2

static const char *const CLIPS[] = {"walk", "swing", "limp", "stand"};
static const char *const LAYERS[] = {"base", "arms", "face"};
static const char *const FLOATS[] = {"speed", "lean"};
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

typedef struct random_tree {
    wu_tree_desc desc;
    wu_child_desc children[3];
} random_tree;

// C leaves the order of an initializer's calls open, so each roll has a statement of its own.
static const wu_tree_desc *roll_tree(random_scene *r, random_tree *tree,
                                     const wu_tree_desc *inner) {
    tree->desc = (wu_tree_desc){.x = "speed", .y = "lean", .children = tree->children};
    tree->desc.kind = roll(r, WU_BLEND_DIRECT + 1);
    tree->desc.child_count = 1 + roll(r, COUNT_OF(tree->children));
    for (uint32_t i = 0; i < tree->desc.child_count; i++) {
        tree->children[i] =
            (wu_child_desc){.x = i - 1.0, .y = i % 2, .tree = i == 1 ? inner : NULL};
        tree->children[i].clip = tree->children[i].tree ? NULL : PICK(r, CLIPS);
        tree->children[i].parameter = PICK(r, FLOATS);
    }
    return &tree->desc;
}

static void roll_options(random_scene *r, wu_state_desc *desc) {
    desc->speed_parameter = one_in(r, 5) ? PICK(r, FLOATS) : NULL;
    desc->motion_time = one_in(r, 10) ? PICK(r, FLOATS) : NULL;
    desc->cycle_offset = one_in(r, 5) ? 0.3 : 0;
    desc->cycle_offset_parameter = one_in(r, 8) ? "lean" : NULL;
    desc->mirror = one_in(r, 5);
    desc->mirror_parameter = one_in(r, 8) ? "armed" : NULL;
    desc->root_motion = one_in(r, 4) ? "hip" : NULL;
    desc->holds_values = one_in(r, 4);
    desc->foot_ik = one_in(r, 3);
}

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
    random_tree outer, inner;
    if (desc.clip && one_in(r, 3)) {
        desc.clip = NULL;
        desc.tree = roll_tree(r, &outer, roll_tree(r, &inner, NULL));
    }
    roll_options(r, &desc);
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

static wu_layer_desc roll_layer(random_scene *r, const char *name) {
    static const char *const MASK[] = {"thigh_l", "smile", "knee_r", "hip"};
    wu_layer_desc desc = {.name = name};
    desc.weight = (wu_optional)WU_SOME((1 + roll(r, 4)) / 4.0);
    desc.blending = roll(r, WU_ADDITIVE + 1);
    desc.reference = desc.blending == WU_ADDITIVE ? roll(r, WU_FROM_FIRST_FRAME + 1) : 0;
    desc.mask.count = roll(r, COUNT_OF(MASK) + 1);
    desc.mask.items = desc.mask.count > 0 ? MASK : NULL;
    return desc;
}

static void add_sync_layer(random_scene *r) {
    uint32_t leader = roll(r, r->layer_count);
    wu_layer_desc desc = roll_layer(r, "echo");
    desc.sync = LAYERS[leader];
    desc.timing = one_in(r, 2);
    wu_node root = wu_add_layer(r->scene.builder, &desc);
    for (wu_node node = 0; node < r->node_count; node++) {
        if (r->nodes[node].is_state && r->nodes[node].layer == leader && !one_in(r, 4)) {
            char name[16];
            snprintf(name, sizeof name, "n%u", node);
            random_tree tree;
            const char *clip = one_in(r, 3) ? NULL : PICK(r, CLIPS);
            wu_add_sync_motion(r->scene.builder, root, name, clip,
                               clip ? NULL : roll_tree(r, &tree, NULL));
        }
    }
}

static void add_layer(random_scene *r, uint32_t layer) {
    wu_node root = r->node_count++;
    r->nodes[root].parent = WU_NONE;
    r->nodes[root].layer = layer;
    if (layer > 0) {
        wu_layer_desc desc = roll_layer(r, LAYERS[layer]);
        desc.ik_pass = layer == IK_LAYER;
        wu_add_layer(r->scene.builder, &desc);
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
    ADD_PARAMETER(r->scene.builder, .name = "lean", .type = WU_FLOAT, .initial = 0.6);
    wu_rig_release(r->scene.rig);
    r->scene.rig = make_puppet(r->scene.context, seed);
    r->layer_count = 1 + roll(r, 3);
    for (uint32_t layer = 0; layer < r->layer_count; layer++) {
        add_layer(r, layer);
    }
    r->has_sync_layer = one_in(r, 2);
    if (r->has_sync_layer) {
        add_sync_layer(r);
    }
    start(&r->scene);
}

static void adjust(random_scene *r) {
    wu_animator animator = r->scene.animator;
    uint32_t foot = one_in(r, 2) ? LEFT_FOOT : RIGHT_FOOT;
    uint32_t joint = roll(r, PUPPET_JOINTS);
    float amount = (float)roll(r, 3) / 2;
    const float matrix[16] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, amount, 1, 0, 1};
    wu_ik_goal goal = {.joint = foot, .point = {1, 0.5F}, .pole = {3, 1}, .weight = amount};
    goal.has_pole = one_in(r, 2);
    if (one_in(r, 3)) {
        assert_ok(wu_place_joint(animator, joint, amount == 1 ? matrix : NULL));
    } else if (r->layer_count > IK_LAYER && one_in(r, 2)) {
        assert_ok(wu_set_ik_goal(animator, IK_LAYER, &goal));
    } else {
        assert_ok(wu_set_ground_height(animator, foot, amount));
    }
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
        assert_ok(wu_set_state_tag(animator, layer, "busy", value == 0));
        break;
    case 7:
        assert_ok(wu_set_float(animator, LEAN, value * 0.45 - 0.2));
        break;
    case 8:
        layer = roll(r, r->layer_count + r->has_sync_layer);
        assert_ok(wu_set_layer_weight(animator, layer, value / 3.0));
        break;
    case 9:
        adjust(r);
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
        wu_go_to_state(animator, node);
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
        hash = wu_hash(hash, notices[i].travel, sizeof notices[i].travel);
        hash = wu_hash_string(hash, notices[i].name ? notices[i].name : "");
    }
    for (uint32_t layer = 0; layer < r->layer_count; layer++) {
        wu_state_info info = state_of(s, layer);
        hash = MIX(hash, info.state, info.next_state, info.link, info.progress, info.time);
    }
    for (uint32_t parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        hash = MIX(hash, value_of(s, parameter));
    }
    if (with_poses) {
        puppet_pose poses[] = {pose_of(s->animator, 0), pose_of(s->animator, 0.3F)};
        hash = wu_hash(hash, poses, sizeof poses);
    }
    return hash;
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
