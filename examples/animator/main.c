// The animator from C alone, with no Lua and no files: a gate that lifts while someone is near.
#include <stdio.h>
#include <windup/windup.h>

// A bar two units long on a hinge, with a clip that holds it down and one that lifts it.
static wu_rig *make_rig(wu_context *context) {
    const wu_joint_desc joints[] = {
        {.name = "hinge"},
        {.name = "tip", .parent = "hinge", .position = {2, 0, 0}},
    };
    const wu_key keys[] = {{.time = 0, .ease = WU_EASE_IN_OUT}, {.time = 0.5F, .value = {90}}};
    const wu_track_desc turn = {
        .target = "hinge", .property = WU_ANGLE, .keys = keys, .key_count = 2};
    const wu_clip_event creak = {.time = 0.1F, .name = "creak"};
    const wu_clip_desc clips[] = {
        {.name = "rest", .length = 1, .loop = true},
        {.name = "lift", .tracks = &turn, .track_count = 1, .events = &creak, .event_count = 1},
    };
    wu_rig_desc desc = {.joints = joints, .joint_count = 2, .clips = clips, .clip_count = 2};
    return wu_rig_create(context, &desc);
}

// A builder needs no checks on the way: if anything is wrong, finishing it gives NULL.
static wu_controller *make_controller(wu_context *context) {
    wu_builder *builder = wu_builder_create(context, &(wu_controller_desc){.name = "gate"});
    wu_add_parameter(builder, &(wu_parameter_desc){.name = "near", .type = WU_BOOL});
    wu_node base = wu_add_layer(builder, &(wu_layer_desc){.name = "base"});
    wu_node shut = wu_add_state(builder, base, &(wu_state_desc){.name = "shut", .clip = "rest"});
    wu_node open = wu_add_state(builder, base, &(wu_state_desc){.name = "open", .clip = "lift"});

    wu_link_desc opening = {.to = "open", .when = WU_STRINGS("near")};
    wu_link_desc closing = {.to = "shut", .when = WU_STRINGS("not near"), .duration = 0.3};
    wu_add_link(builder, shut, &opening);
    wu_add_link(builder, open, &closing);
    return wu_builder_finish(builder);
}

static void print_notices(wu_stage *stage, const wu_controller *controller) {
    size_t count = 0;
    const wu_notice *notices = wu_take_notices(stage, &count);
    for (size_t i = 0; i < count; i++) {
        if (notices[i].kind == WU_STATE_ENTERED) {
            printf("enters %s\n", wu_node_path(controller, notices[i].node));
        } else if (notices[i].kind == WU_CLIP_EVENT) {
            printf("%s!\n", notices[i].name);
        }
    }
}

static bool play(wu_stage *stage, wu_controller *controller, wu_rig *rig) {
    wu_animator gate;
    if (wu_animator_create(stage, controller, rig, &gate) != WU_OK) {
        return false;
    }
    uint32_t near = wu_find_parameter(controller, "near");
    size_t tip = wu_rig_find_joint(rig, "tip");
    for (int tick = 1; tick <= 40; tick++) {
        wu_posed pose;
        if (wu_set_bool(gate, near, tick >= 5 && tick < 25) != WU_OK ||
            wu_stage_step(stage) != WU_OK || wu_get_pose(gate, 0, &pose) != WU_OK) {
            return false;
        }
        print_notices(stage, controller);
        if (tick % 10 == 0) {
            const float *matrix = &pose.matrices[16 * tip];
            printf("tick %d: the tip is %.2f high\n", tick, matrix[13]);
        }
    }
    return true;
}

int main(void) {
    wu_context *context = wu_context_create(NULL);
    wu_rig *rig = make_rig(context);
    wu_controller *controller = make_controller(context);
    wu_stage *stage = wu_stage_create(context);

    bool has_played = rig && controller && stage && play(stage, controller, rig);
    if (!has_played) {
        printf("%s\n", wu_error(context));
    }

    wu_stage_destroy(stage);
    wu_controller_release(controller);
    wu_rig_release(rig);
    wu_context_destroy(context);
    return has_played ? 0 : 1;
}
