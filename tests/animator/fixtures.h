// The scene that the animator's tests play in: one controller, one rig, one stage.
#ifndef WU_TEST_ANIMATOR_FIXTURES_H
#define WU_TEST_ANIMATOR_FIXTURES_H

#include <windup/animator.h>

#include "graph/building.h"
#include "support/support.h"

#define FRAMES (1.0 / WU_TICKS_PER_SECOND)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define assert_ok(call) assert_int_equal((call), WU_OK)

// Each clip moves the one joint along x, out to its middle and back, so that none has a seam.
//   walk   10 frames, loops   x 0, 4      "left" on frame 0, "right" on 5
//   swing  20 frames          x 10, 20    "start" on frame 0, "hit" on 8, "end" on 20
//   limp   0.37 s, loops      x -5, -9    "ouch" at 0.1 s
//   stand  30 frames          x 100
wu_rig *make_rig(wu_context *context, const char *joint);

// The same clips with no tracks.
#define CLIP_COUNT 4
extern const wu_clip_desc *const BARE_CLIPS;

// The parameters that a scene's builder starts with. BRIEF is a trigger that lasts three frames.
enum {
    SPEED,
    COMBO,
    ARMED,
    JUMP,
    BRIEF,
    PARAMETER_COUNT,
};

typedef struct scene {
    test_heap heap;
    wu_context *context;
    wu_rig *rig;
    wu_stage *stage;
    wu_builder *builder; // until start()
    wu_node root;        // of the base layer
    wu_controller *controller;
    wu_animator animator;
} scene;

void open_scene(scene *s);
void close_scene(scene *s); // fails on a leak

// Finishes the controller and creates the animator, whose first notices are left to be taken.
void start(scene *s);

// A test whose `*state` is an open scene.
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_scene, tear_down_scene)
int set_up_scene(void **state);
int tear_down_scene(void **state);

void step(scene *s, uint32_t ticks);
void drop_notices(scene *s);

// Takes the notices as words: "-idle" and "+run" for states, "group)" and "(group" for groups, and
// "interrupted", "mark0", "timeout", a clip event's name, "over" and "done". Valid until next time.
const char *take_words(scene *s);
#define assert_notices(s, words) assert_string_equal(take_words(s), (words))

wu_state_info state_of(const scene *s, uint32_t layer);
wu_node current_of(const scene *s, uint32_t layer); // during a blend, its destination
double value_of(const scene *s, uint32_t parameter);
float x_of(const scene *s, float fraction);

typedef struct saved {
    unsigned char bytes[16384];
    size_t size;
} saved;

saved save(const scene *s);
void assert_unchanged(const scene *s, const saved *before);

#endif
