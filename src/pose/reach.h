// The two-bone solver.
#ifndef WU_POSE_REACH_H
#define WU_POSE_REACH_H

#include "pose/recipe.h"

// Turns two joints of `local`. The recipe gives the joints that the host has placed. A goal out of
// reach is pointed at, and a chain or a goal that makes no sense changes nothing.
void wu_solve_reach(const wu_rig *rig, const wu_recipe *recipe, const wu_reach *reach,
                    float *local);

#endif
