// What a rig keeps of its Spriter project.
#ifndef WU_SPRITER_ART_H
#define WU_SPRITER_ART_H

#include "assets/art.h"
#include "assets/spriter/project.h"
#include "base/names.h"

#include <windup/look.h>

// What a part shows: an image, a box or a point, about one pivot. A rig has an image for each,
// and the first of them are the project's files about their own pivots.
typedef struct scml_picture {
    scml_type type;
    uint32_t file;  // of an image
    float pivot[2]; // as in a key, for an image
    float size[2];  // of a box
} scml_picture;

typedef struct scml_replacement {
    uint32_t map, from, to; // `to` is WU_NONE to hide the picture
    uint32_t rank;          // of two for one picture, the lower counts
} scml_replacement;

typedef struct scml_art {
    wu_art art;
    wu_context *context;
    WU_ARRAY(scml_picture) pictures;
    wu_names maps;
    WU_ARRAY(scml_replacement) replacements; // by map, and then by picture
} scml_art;

// NULL when out of memory.
scml_art *wu_scml_create_art(wu_context *context);
void wu_scml_release_art(wu_art *art);

// The image that the look's character maps put in this one's place, or WU_NONE if they hide it.
uint32_t wu_scml_map_image(const wu_rig *rig, const wu_look *look, uint32_t image);

// Gives each of the project's keys its picture, and lists what the character maps replace. False
// after an error's diagnostic, or when out of memory (pictures.c).
bool wu_scml_list_pictures(scml_project *project, scml_art *art);

#endif
