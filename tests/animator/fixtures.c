#include "fixtures.h"

#include <stdio.h>
#include <string.h>

static const wu_clip_event WALK[] = {{.time = 0, .name = "left"},
                                     {.time = 5 / 30.0F, .name = "right"}};
static const wu_clip_event SWING[] = {{.time = 0, .name = "start"},
                                      {.time = 8 / 30.0F, .name = "hit"},
                                      {.time = 20 / 30.0F, .name = "end"}};
static const wu_clip_event LIMP[] = {{.time = 0.1F, .name = "ouch"}};

const wu_clip_desc *const BARE_CLIPS = (const wu_clip_desc[CLIP_COUNT]){
    {.name = "walk", .length = 10 / 30.0F, .loop = true, .events = WALK, .event_count = 2},
    {.name = "swing", .length = 20 / 30.0F, .events = SWING, .event_count = 3},
    {.name = "limp", .length = 0.37F, .loop = true, .events = LIMP, .event_count = 1},
    {.name = "stand", .length = 1},
};

wu_rig *make_rig(wu_context *context, const char *joint) {
    static const float REACH[CLIP_COUNT][2] = {{0, 4}, {10, 20}, {-5, -9}, {100, 100}};
    wu_clip_desc *clips = (wu_clip_desc[CLIP_COUNT]){0};
    memcpy(clips, BARE_CLIPS, CLIP_COUNT * sizeof *clips);
    wu_key keys[CLIP_COUNT][3];
    wu_track_desc *tracks = (wu_track_desc[CLIP_COUNT]){0};
    for (size_t i = 0; i < CLIP_COUNT; i++) {
        for (int key = 0; key < 3; key++) {
            keys[i][key] =
                (wu_key){.time = clips[i].length * (float)key / 2, .value = {REACH[i][key % 2]}};
        }
        tracks[i] = (wu_track_desc){.target = joint, .keys = keys[i], .key_count = 3};
        clips[i].tracks = &tracks[i];
        clips[i].track_count = 1;
    }
    wu_rig_desc desc = {
        .joints = &(wu_joint_desc){.name = joint},
        .joint_count = 1,
        .clips = clips,
        .clip_count = CLIP_COUNT,
    };
    return wu_rig_create(context, &desc);
}

void open_scene(scene *s) {
    *s = (scene){0};
    s->context = test_context(&s->heap);
    s->rig = make_rig(s->context, "hip");
    s->stage = wu_stage_create(s->context);
    s->builder = wu_builder_create(s->context, &(wu_controller_desc){.name = "test"});
    ADD_PARAMETER(s->builder, .name = "speed", .type = WU_FLOAT);
    ADD_PARAMETER(s->builder, .name = "combo", .type = WU_INT);
    ADD_PARAMETER(s->builder, .name = "armed", .type = WU_BOOL);
    ADD_PARAMETER(s->builder, .name = "jump", .type = WU_TRIGGER);
    ADD_PARAMETER(s->builder, .name = "brief", .type = WU_TRIGGER, .lifetime = WU_SOME(3 * FRAMES));
    s->root = ADD_LAYER(s->builder, .name = "base");
    assert_nothing_reported(s->context);
}

void close_scene(scene *s) {
    wu_builder_discard(s->builder);
    wu_controller_release(s->controller);
    wu_rig_release(s->rig);
    wu_stage_destroy(s->stage);
    wu_context_destroy(s->context);
    assert_int_equal(s->heap.live_blocks, 0);
}

void start(scene *s) {
    s->controller = wu_builder_finish(s->builder);
    s->builder = NULL;
    if (!s->controller) {
        assert_nothing_reported(s->context);
    }
    assert_ok(wu_animator_create(s->stage, s->controller, s->rig, &s->animator));
}

int set_up_scene(void **state) {
    static scene shared;
    open_scene(&shared);
    *state = &shared;
    return 0;
}

int tear_down_scene(void **state) {
    close_scene(*state);
    return 0;
}

void step(scene *s, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        assert_ok(wu_stage_step(s->stage));
    }
}

void drop_notices(scene *s) {
    size_t count = 0;
    wu_take_notices(s->stage, &count);
}

static int write_word(const scene *s, const wu_notice *notice, char *out, size_t room) {
    const char *path = wu_node_path(s->controller, notice->node);
    switch (notice->kind) {
    case WU_STATE_EXITED:
        return snprintf(out, room, " -%s", path);
    case WU_STATE_ENTERED:
        return snprintf(out, room, " +%s", path);
    case WU_GROUP_EXITED:
        return snprintf(out, room, " %s)", path);
    case WU_GROUP_ENTERED:
        return snprintf(out, room, " (%s", path);
    case WU_INTERRUPTED:
        return snprintf(out, room, " interrupted");
    case WU_TIMELINE:
        return snprintf(out, room, " mark%u", notice->index);
    case WU_TIMEOUT:
        return snprintf(out, room, " timeout");
    case WU_CLIP_EVENT:
        return snprintf(out, room, " %s", notice->name);
    default:
        return snprintf(out, room, notice->kind == WU_CLIP_OVER ? " over" : " done");
    }
}

const char *take_words(scene *s) {
    static char words[4096];
    size_t count = 0;
    size_t length = 0;
    const wu_notice *notices = wu_take_notices(s->stage, &count);
    for (size_t i = 0; i < count; i++) {
        length += (size_t)write_word(s, &notices[i], words + length, sizeof words - length);
        assert_true(length < sizeof words);
    }
    return count > 0 ? words + 1 : "";
}

wu_state_info state_of(const scene *s, uint32_t layer) {
    wu_state_info info;
    assert_ok(wu_get_state(s->animator, layer, &info));
    return info;
}

wu_node current_of(const scene *s, uint32_t layer) {
    wu_state_info info = state_of(s, layer);
    return info.next_state == WU_NONE ? info.state : info.next_state;
}

double value_of(const scene *s, uint32_t parameter) {
    double value = 0;
    assert_ok(wu_get_parameter(s->animator, parameter, &value));
    return value;
}

float x_of(const scene *s, float fraction) {
    wu_posed posed;
    assert_ok(wu_get_pose(s->animator, fraction, &posed));
    return posed.matrices[12];
}

saved save(const scene *s) {
    saved state;
    assert_ok(wu_save(s->animator, state.bytes, sizeof state.bytes, &state.size));
    return state;
}

void assert_unchanged(const scene *s, const saved *before) {
    saved now = save(s);
    assert_int_equal(now.size, before->size);
    assert_memory_equal(now.bytes, before->bytes, now.size);
}
