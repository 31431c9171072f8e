// Reading glTF 2.0, as text (.gltf) or binary (.glb).
#ifndef WU_ASSETS_GLTF_GLTF_H
#define WU_ASSETS_GLTF_GLTF_H

#include "assets/reader.h"

wu_rig *wu_read_gltf(wu_context *context, const wu_art_source *source);

#endif
