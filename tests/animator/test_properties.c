// What holds for any controller and any inputs.
#include "random.h"

enum {
    SEEDS = 200,
    TICKS = 200,
};

// Counts the cases that a property really met, so that it cannot pass for lack of them.
static uint32_t cases;

static void check_property(void (*check)(random_scene *r, uint64_t seed)) {
    cases = 0;
    for_each_seed(SEEDS, check);
    assert_true(cases >= SEEDS);
}

static bool is_inside(const random_scene *r, wu_node node, wu_node group) {
    while (node != WU_NONE && node != group) {
        node = r->nodes[node].parent;
    }
    return node != WU_NONE;
}

static bool is_root(const random_scene *r, wu_node node) {
    return r->nodes[node].parent == WU_NONE;
}

// A node is entered inside an open group, and a group is left with nothing open inside it.
static void follow_notice(const random_scene *r, const wu_notice *notice, bool *open) {
    bool enters = notice->kind == WU_GROUP_ENTERED || notice->kind == WU_STATE_ENTERED;
    if (!enters && notice->kind != WU_GROUP_EXITED && notice->kind != WU_STATE_EXITED) {
        return;
    }
    wu_node parent = r->nodes[notice->node].parent;
    assert_true(open[notice->node] != enters);
    assert_true(is_root(r, parent) || open[parent]);
    for (wu_node node = 0; node < r->node_count; node++) {
        assert_false(open[node] && r->nodes[node].parent == notice->node);
    }
    open[notice->node] = enters;
    cases += notice->kind == WU_GROUP_EXITED;
}

static bool should_be_open(const random_scene *r, wu_node node) {
    uint32_t layer = r->nodes[node].layer;
    if (r->nodes[node].is_state) {
        return node == current_of(&r->scene, layer);
    }
    wu_state_info info = state_of(&r->scene, layer);
    return !is_root(r, node) &&
           (is_inside(r, info.state, node) || is_inside(r, info.next_state, node));
}

static void check_pairing(random_scene *r, uint64_t seed) {
    (void)seed;
    bool open[MOST_NODES] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        give_random_input(r);
        step(&r->scene, 1);
        size_t count = 0;
        const wu_notice *notices = wu_take_notices(r->scene.stage, &count);
        for (size_t i = 0; i < count; i++) {
            follow_notice(r, &notices[i], open);
        }
        for (wu_node node = 0; node < r->node_count; node++) {
            assert_int_equal(open[node], should_be_open(r, node));
        }
    }
}

static void entries_and_exits_pair(void **state) {
    (void)state;
    check_property(check_pairing);
}

static void check_refusals(random_scene *r, uint64_t seed) {
    (void)seed;
    scene *s = &r->scene;
    for (int tick = 0; tick < TICKS; tick++) {
        give_random_input(r);
        drop_notices(s);
        saved before = save(s);
        wu_node target = random_node(r);
        wu_status status =
            tick % 2 ? wu_request(s->animator, target) : wu_cross_fade(s->animator, target, 0.2);
        if (status != WU_OK) {
            assert_unchanged(s, &before);
            assert_notices(s, "");
            cases += status == WU_NO_ROUTE;
        }
        step(s, 1);
    }
}

static void a_refused_switch_changes_nothing(void **state) {
    (void)state;
    check_property(check_refusals);
}

// The kinds of the layer's notices, as bits.
static uint32_t kinds_in(const wu_notice *notices, size_t count, uint32_t layer) {
    uint32_t kinds = 0;
    for (size_t i = 0; i < count; i++) {
        kinds |= (uint32_t)(notices[i].layer == layer) << notices[i].kind;
    }
    return kinds;
}

static bool has(uint32_t kinds, wu_notice_kind kind) {
    return kinds >> kind & 1;
}

static bool is_blending(const scene *s, uint32_t layer) {
    return state_of(s, layer).next_state != WU_NONE;
}

static void check_continuity(random_scene *r, uint64_t seed) {
    (void)seed;
    scene *s = &r->scene;
    for (int tick = 0; tick < TICKS; tick++) {
        change_random_fact(r);
        if (tick % 7 == 0) {
            puppet_pose shown = pose_of(s->animator, 0);
            wu_cross_fade(s->animator, random_node(r), 0.3);
            assert_same_pose(pose_of(s->animator, 0), shown, 1e-3);
        }
        drop_notices(s);
        puppet_pose foreseen = pose_of(s->animator, 1);
        step(s, 1);
        size_t count = 0;
        const wu_notice *notices = wu_take_notices(s->stage, &count);
        bool was_cut = false;
        for (uint32_t layer = 0; layer < r->layer_count; layer++) {
            was_cut |=
                has(kinds_in(notices, count, layer), WU_STATE_ENTERED) && !is_blending(s, layer);
        }
        if (!was_cut) {
            assert_same_pose(pose_of(s->animator, 0), foreseen, 1e-2);
            cases += has(kinds_in(notices, count, 0), WU_INTERRUPTED);
        }
    }
}

static void only_a_cut_makes_the_pose_jump(void **state) {
    (void)state;
    check_property(check_continuity);
}

// Runs a twin that is also meddled with before each tick, and expects no difference.
static void compare_with_twin(random_scene *r, uint64_t seed, void (*meddle)(random_scene *)) {
    random_scene twin;
    open_random_scene(&twin, seed);
    for (int tick = 1; tick <= 2 * TICKS; tick++) {
        bool is_lull = tick % 100 >= 50;
        if (!is_lull) {
            give_random_input(r);
            give_random_input(&twin);
        }
        meddle(&twin);
        step(&r->scene, 1);
        step(&twin.scene, 1);
        bool with_poses = tick % TICKS == 0;
        assert_int_equal(take_digest(r, with_poses), take_digest(&twin, with_poses));
        cases += is_blending(&r->scene, 0);
    }
    close_scene(&twin.scene);
}

static void ask_questions(random_scene *r) {
    saved before = save(&r->scene);
    x_of(&r->scene, 0.7F);
    for (uint32_t layer = 0; layer < r->layer_count; layer++) {
        size_t count = 0;
        assert_ok(wu_explain(r->scene.animator, layer, NULL, 0, &count));
    }
    assert_unchanged(&r->scene, &before);
}

static void check_questions(random_scene *r, uint64_t seed) {
    compare_with_twin(r, seed, ask_questions);
}

static void asking_changes_nothing(void **state) {
    (void)state;
    check_property(check_questions);
}

static void force_a_search(random_scene *r) {
    assert_ok(wu_set_bool(r->scene.animator, UNREAD, value_of(&r->scene, UNREAD) == 0));
}

static void check_scheduling(random_scene *r, uint64_t seed) {
    compare_with_twin(r, seed, force_a_search);
}

static void scheduled_searches_miss_nothing(void **state) {
    (void)state;
    check_property(check_scheduling);
}

typedef struct forecast {
    uint32_t link;
    bool may_change; // when the clock moves, as it does before the next search
    bool was_blending;
} forecast;

static forecast forecast_of(const random_scene *r, uint32_t layer) {
    wu_candidate candidates[MOST_LINKS];
    size_t count = 0;
    assert_ok(wu_explain(r->scene.animator, layer, candidates, MOST_LINKS, &count));
    forecast told = {.link = WU_NONE, .was_blending = is_blending(&r->scene, layer)};
    for (size_t i = 0; i < count && told.link == WU_NONE; i++) {
        told.may_change |= candidates[i].verdict == WU_VERDICT_EXIT_TIME;
        told.link = candidates[i].verdict == WU_VERDICT_READY ? candidates[i].link : WU_NONE;
    }
    return told;
}

static void check_forecasts(random_scene *r, uint64_t seed) {
    scene *s = &r->scene;
    uint32_t layer = (uint32_t)(seed % r->layer_count);
    for (int tick = 0; tick < TICKS; tick++) {
        give_random_input(r);
        drop_notices(s);
        forecast told = forecast_of(r, layer);
        step(s, 1);
        size_t count = 0;
        const wu_notice *notices = wu_take_notices(s->stage, &count);
        uint32_t kinds = kinds_in(notices, count, layer);
        bool switched = has(kinds, WU_STATE_ENTERED);
        bool blend_lasted = switched ? has(kinds, WU_INTERRUPTED) : is_blending(s, layer);
        if (told.may_change || (told.was_blending && !blend_lasted)) {
            continue;
        }
        assert_int_equal(switched, told.link != WU_NONE);
        if (switched && is_blending(s, layer)) {
            assert_int_equal(state_of(s, layer).link, told.link);
            cases++;
        }
    }
}

static void the_link_explained_as_ready_is_taken(void **state) {
    (void)state;
    check_property(check_forecasts);
}

// Leaves out the ticks that report a diagnostic, whose message takes memory.
static size_t allocations_in_ticks(random_scene *r) {
    size_t total = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        give_random_input(r);
        wu_clear_diagnostics(r->scene.context);
        size_t before = r->scene.heap.allocations;
        step(&r->scene, 1);
        x_of(&r->scene, 0.5F);
        drop_notices(&r->scene);
        size_t reported = 0;
        wu_diagnostics(r->scene.context, &reported);
        total += reported == 0 ? r->scene.heap.allocations - before : 0;
        cases += reported == 0;
    }
    return total;
}

static void check_warmth(random_scene *r, uint64_t seed) {
    (void)seed;
    saved beginning = save(&r->scene);
    uint64_t inputs = r->seed;
    allocations_in_ticks(r);
    assert_ok(wu_restore(r->scene.animator, beginning.bytes, beginning.size));
    r->seed = inputs;
    assert_int_equal(allocations_in_ticks(r), 0);
}

static void a_warm_tick_allocates_nothing(void **state) {
    (void)state;
    check_property(check_warmth);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY_TEST(entries_and_exits_pair),
        PROPERTY_TEST(a_refused_switch_changes_nothing),
        PROPERTY_TEST(only_a_cut_makes_the_pose_jump),
        PROPERTY_TEST(asking_changes_nothing),
        PROPERTY_TEST(scheduled_searches_miss_nothing),
        PROPERTY_TEST(the_link_explained_as_ready_is_taken),
        PROPERTY_TEST(a_warm_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
