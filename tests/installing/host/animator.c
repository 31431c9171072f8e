// A host of the animator alone, in both C and C++. A shoulder turns, and its hand must follow.
#include <windup/animator.h>

#include <math.h>
#include <stdio.h>

// The descriptors are static, since the two languages share no other way to zero one.
static wu_rig *make_arm(wu_context *context) {
    static wu_joint_desc joints[2];
    joints[0].name = "shoulder";
    joints[1].name = "hand";
    joints[1].parent = "shoulder";
    joints[1].position[0] = 2;

    static wu_key keys[2];
    keys[1].time = 1;
    keys[1].value[0] = 60;

    static wu_track_desc track;
    track.target = "shoulder";
    track.property = WU_ANGLE;
    track.keys = keys;
    track.key_count = 2;

    static wu_clip_desc clip;
    clip.name = "raise";
    clip.tracks = &track;
    clip.track_count = 1;

    static wu_rig_desc rig;
    rig.joints = joints;
    rig.joint_count = 2;
    rig.clips = &clip;
    rig.clip_count = 1;
    return wu_rig_create(context, &rig);
}

static wu_controller *make_controller(wu_context *context) {
    static wu_controller_desc controller;
    static wu_layer_desc layer;
    static wu_state_desc state;
    controller.name = "arm";
    layer.name = "base";
    state.name = state.clip = "raise";
    wu_builder *builder = wu_builder_create(context, &controller);
    wu_add_state(builder, wu_add_layer(builder, &layer), &state);
    return wu_builder_finish(builder);
}

// Half a second turns it by 30 degrees.
static bool hand_follows(wu_stage *stage, wu_animator arm) {
    for (int tick = 0; tick < WU_TICKS_PER_SECOND / 2; tick++) {
        wu_stage_step(stage);
    }
    wu_posed posed;
    if (wu_get_pose(arm, 0, &posed) != WU_OK) {
        return false;
    }
    const float *hand = &posed.matrices[16 + 12];
    printf("the hand is at %.3f, %.3f\n", hand[0], hand[1]);
    return fabs(hand[0] - 1.732) < 0.01 && fabs(hand[1] - 1.0) < 0.01;
}

int main(void) {
    wu_context *context = wu_context_create(NULL);
    wu_rig *rig = make_arm(context);
    wu_controller *controller = make_controller(context);
    wu_stage *stage = wu_stage_create(context);
    wu_animator arm;
    bool is_right =
        wu_animator_create(stage, controller, rig, &arm) == WU_OK && hand_follows(stage, arm);
    wu_stage_destroy(stage);
    wu_controller_release(controller);
    wu_rig_release(rig);
    wu_context_destroy(context);
    return is_right ? 0 : 1;
}
