// The compositor's last step. A buffer holds the matrices, then the morphs' weights, then the
// parts.
#ifndef WU_POSE_POSED_H
#define WU_POSE_POSED_H

#include "pose/recipe.h"

// From a local pose and the recipe's placed joints. `spare` is room for a pose.
void wu_fill_posed(const wu_rig *rig, const float *local, const wu_recipe *recipe, float *spare,
                   void *buffer);

#endif
