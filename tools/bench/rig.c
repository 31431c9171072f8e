#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PROPERTIES = 3, // position, rotation and scale
};

const char *const CLIP_NAMES[CLIPS] = {"walk", "run", "wave", "breathe"};

typedef struct description {
    char names[JOINTS][12];
    wu_joint_desc joints[JOINTS];
    wu_clip_desc clips[CLIPS];
    wu_track_desc tracks[CLIPS][JOINTS * PROPERTIES];
    wu_key keys[CLIPS][JOINTS][PROPERTIES][MOST_KEYS];
} description;

static void describe_tracks(description *desc, const workload *work, int clip, int joint) {
    const joint_keys *source = &work->clips[clip][joint];
    const int counts[PROPERTIES] = {work->position_keys, work->rotation_keys, work->scale_keys};
    wu_key(*keys)[MOST_KEYS] = desc->keys[clip][joint];
    for (int i = 0; i < MOST_KEYS; i++) {
        memcpy(keys[WU_POSITION][i].value, source->positions[i], sizeof(vec3));
        memcpy(keys[WU_ROTATION][i].value, source->rotations[i], sizeof(versor));
        memcpy(keys[WU_SCALE][i].value, source->scales[i], sizeof(vec3));
    }
    for (int property = 0; property < PROPERTIES; property++) {
        for (int i = 1; i < counts[property]; i++) {
            keys[property][i].time = (float)i / (float)(counts[property] - 1);
        }
        desc->tracks[clip][joint * PROPERTIES + property] = (wu_track_desc){
            .target = desc->names[joint],
            .property = (wu_property)property,
            .keys = keys[property],
            .key_count = (uint32_t)counts[property],
        };
    }
}

static void describe(description *desc, const workload *work) {
    for (int joint = 0; joint < JOINTS; joint++) {
        (void)snprintf(desc->names[joint], sizeof desc->names[joint], "%d", joint);
        desc->joints[joint].name = desc->names[joint];
        desc->joints[joint].parent = parent_of(joint) < 0 ? NULL : desc->names[parent_of(joint)];
        memcpy(desc->joints[joint].position, work->rest_positions[joint], sizeof(vec3));
    }
    for (int clip = 0; clip < CLIPS; clip++) {
        for (int joint = 0; joint < JOINTS; joint++) {
            describe_tracks(desc, work, clip, joint);
        }
        desc->clips[clip] = (wu_clip_desc){
            .name = CLIP_NAMES[clip],
            .length = 1,
            .loop = true,
            .tracks = desc->tracks[clip],
            .track_count = JOINTS * PROPERTIES,
        };
    }
}

wu_rig *make_rig(wu_context *context, const workload *work) {
    description *desc = calloc(1, sizeof *desc);
    if (!desc) {
        return NULL;
    }
    describe(desc, work);
    wu_rig *rig = wu_rig_create(context, &(wu_rig_desc){
                                             .joints = desc->joints,
                                             .joint_count = JOINTS,
                                             .clips = desc->clips,
                                             .clip_count = CLIPS,
                                         });
    free(desc);
    return rig;
}
