// What a Spriter project has beyond joints, parts and clips: boxes, points and character maps.
// Every function accepts a rig of any format, which then has none of them.
// Names belong to the rig. Lengths are in world units. Threads and failure are as in base.h.
#ifndef WINDUP_SPRITER_H
#define WINDUP_SPRITER_H

#include <windup/look.h>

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

// A map swaps and hides images, in any rig that has one of that name. Of the maps that mention an
// image, the last to be applied decides.
wu_status wu_look_apply_character_map(wu_look *look, const char *name);
void wu_look_remove_character_map(wu_look *look, const char *name); // NULL for all

#ifdef __cplusplus
}
#endif

#endif
