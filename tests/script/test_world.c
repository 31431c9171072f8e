// A world, as its host sees it.
#include <windup/entity.h>

#include "support/support.h"

#include <lua.h>

#define assert_ok(call) assert_int_equal((call), WU_OK)

static test_heap heap;

static wu_world *create_world(uint64_t seed) {
    wu_world *world =
        wu_world_create(&(wu_world_desc){.allocator = test_allocator(&heap), .seed = seed});
    assert_non_null(world);
    return world;
}

static int set_up(void **state) {
    heap = (test_heap){0};
    *state = create_world(1);
    return 0;
}

static int tear_down(void **state) {
    int left_on_stack = lua_gettop(wu_world_lua(*state));
    wu_world_destroy(*state);
    return left_on_stack != 0 || heap.live_blocks != 0;
}

static uint64_t global(wu_world *world, const char *name) {
    lua_State *L = wu_world_lua(world);
    assert_int_equal(lua_getglobal(L, name), LUA_TNUMBER);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return (uint64_t)value;
}

static void run_scene(wu_world *world) {
    wu_status status = wu_world_run(world, "scene.lua", NULL, 0);
    assert_nothing_reported(wu_world_context(world));
    assert_ok(status);
}

static wu_status draw(wu_world *world, const char *entity, float fraction) {
    const wu_draw_list *list = NULL;
    return wu_entity_draw(world, global(world, entity), fraction, &list);
}

static float cart_x(wu_world *world, float fraction) {
    const wu_draw_list *list = NULL;
    assert_ok(wu_entity_draw(world, global(world, "cart"), fraction, &list));
    assert_int_equal(list->index_count, 6);
    return list->vertices[0].position[0];
}

static void steps_move_tasks_and_drawings(void **state) {
    wu_world *world = *state;
    run_scene(world);
    assert_ok(wu_world_step(world, 0));
    assert_near(cart_x(world, 0), 0, 1e-4);
    assert_ok(wu_world_step(world, 7));
    assert_int_equal(global(world, "ticks"), 7);
    assert_near(cart_x(world, 0), 7, 1e-4);
    assert_near(cart_x(world, 0.25F), 7.25, 1e-4);
}

static void only_a_live_entity_with_a_rig_is_drawn(void **state) {
    wu_world *world = *state;
    run_scene(world);
    assert_int_equal(draw(world, "ghost", 0), WU_INVALID);
    assert_int_equal(draw(world, "cart", 2), WU_INVALID);
    assert_int_equal(draw(world, "dice", 0), WU_STALE);
    assert_ok(wu_world_step(world, 20));
    wu_entity removed = global(world, "cart");
    run_scene(world);
    const wu_draw_list *list = NULL;
    assert_int_equal(wu_entity_draw(world, removed, 0, &list), WU_STALE);
    assert_ok(draw(world, "cart", 0));
}

static void an_overwritten_animator_is_not_drawn(void **state) {
    wu_world *world = *state;
    assert_ok(wu_world_run(world, "impostor.lua", NULL, 0));
    assert_int_not_equal(draw(world, "impostor", 0), WU_OK);
}

static uint64_t require(wu_world *world, const char *module) {
    assert_ok(wu_world_run(world, "roots.lua", &module, 1));
    return global(world, "found");
}

static void earlier_roots_are_searched_first(void **state) {
    wu_world *world = *state;
    assert_ok(wu_world_add_root(world, "first"));
    assert_ok(wu_world_add_root(world, "second"));
    assert_int_equal(require(world, "shared"), 1);
    assert_int_equal(require(world, "extra"), 20);
    assert_int_equal(require(world, "second/shared"), 2); // from the script's own folder
    assert_int_not_equal(wu_world_add_root(world, "third"), WU_OK);
    assert_contains(wu_error(wu_world_context(world)), "'third'");
}

static void a_failed_script_leaves_the_world_usable(void **state) {
    wu_world *world = *state;
    wu_context *context = wu_world_context(world);
    assert_int_equal(wu_world_run(world, "failing.lua", NULL, 0), WU_SCRIPT_FAILED);
    assert_reported(context, "script-error", "the roof fell in");
    size_t count = 0;
    wu_origin origin = wu_diagnostics(context, &count)[0].origin;
    assert_contains(origin.file, "failing.lua");
    assert_int_equal(origin.line, 2);

    assert_int_not_equal(wu_world_run(world, "absent.lua", NULL, 0), WU_OK);
    assert_contains(wu_error(context), "absent.lua");
    wu_clear_diagnostics(context);
    run_scene(world);
}

static void worlds_share_nothing(void **state) {
    wu_world *world = *state;
    wu_world *twin = create_world(1);
    wu_world *other = create_world(2);
    run_scene(world);
    run_scene(other);
    run_scene(twin);
    assert_int_equal(global(twin, "dice"), global(world, "dice"));
    assert_int_not_equal(global(other, "dice"), global(world, "dice"));

    assert_ok(wu_world_step(world, 3));
    assert_ok(wu_world_step(twin, 30));
    assert_int_equal(global(other, "ticks"), 0);
    wu_world_destroy(twin);
    wu_world_destroy(other);
    assert_near(cart_x(world, 0), 3, 1e-4);
}

// A world makes thousands of allocations, so only some are tried. Lua itself retries one that
// fails.
static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    size_t failures = 0;
    for (size_t fail_at = 1;; fail_at += 1 + fail_at / 10) {
        test_heap scarce = {.fail_at = fail_at};
        wu_world *world = wu_world_create(&(wu_world_desc){.allocator = test_allocator(&scarce)});
        failures += !world || wu_world_run(world, "scene.lua", NULL, 0) != WU_OK ||
                    wu_world_step(world, 5) != WU_OK;
        wu_world_destroy(world);
        assert_int_equal(scarce.live_blocks, 0);
        if (scarce.allocations < fail_at) {
            break;
        }
    }
    assert_true(failures > 0);
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(steps_move_tasks_and_drawings),
        WORLD_TEST(only_a_live_entity_with_a_rig_is_drawn),
        WORLD_TEST(earlier_roots_are_searched_first),
        WORLD_TEST(a_failed_script_leaves_the_world_usable),
        WORLD_TEST(worlds_share_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        WORLD_TEST(an_overwritten_animator_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
