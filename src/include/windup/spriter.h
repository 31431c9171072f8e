// What a Spriter project has beyond joints, parts and clips: boxes, points and character maps.
// Every function accepts a rig of any format, which then has none of them.
#ifndef WINDUP_SPRITER_H
#define WINDUP_SPRITER_H

#include <windup/rig.h>

#ifdef __cplusplus
extern "C" {
#endif

// A box or a point, in model space. A point is a box with no size.
typedef struct wu_box {
    bool is_point;
    float position[2];   // of its pivot
    float angle;         // in degrees, from -180 to 180
    float corners[4][2]; // its own bottom left, bottom right, top right and top left
} wu_box;

// Each box and point is a part that draws nothing. False unless this part is one, and exists in
// this pose.
bool wu_posed_box(const wu_rig *rig, const wu_posed *posed, uint32_t part, wu_box *box);

// Character maps are numbered from 0. WU_NONE for an unknown name; NULL for an index out of range.
uint32_t wu_rig_find_character_map(const wu_rig *rig, const char *name);
const char *wu_rig_character_map_name(const wu_rig *rig, uint32_t map);

// Swaps and hides the images of a copy of a pose's parts, before it is drawn. Of the maps that
// mention an image, the last decides.
void wu_apply_character_maps(const wu_rig *rig, const uint32_t *maps, uint32_t map_count,
                             wu_posed_part *parts, uint32_t part_count);

#ifdef __cplusplus
}
#endif

#endif
