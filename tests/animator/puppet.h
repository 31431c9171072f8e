// A rig with something of every kind to compose: two legs, a morph and a part.
#ifndef WU_TEST_ANIMATOR_PUPPET_H
#define WU_TEST_ANIMATOR_PUPPET_H

#include <windup/animator.h>

enum {
    LEFT_FOOT = 3,
    RIGHT_FOOT = 6,
    PUPPET_JOINTS,
};

// Its clips are BARE_CLIPS, each with seamless tracks for a random share of the properties.
wu_rig *make_puppet(wu_context *context, uint64_t seed);

// The matrices, the morph's weight, and the part's opacity and order.
typedef struct puppet_pose {
    float numbers[16 * PUPPET_JOINTS + 3];
} puppet_pose;

// Both fail unless every number is finite.
puppet_pose read_pose(const wu_posed *posed);
puppet_pose pose_of(wu_animator animator, float fraction);

void assert_same_pose(puppet_pose actual, puppet_pose expected, double tolerance);

#endif
