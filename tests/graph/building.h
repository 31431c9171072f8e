// Short ways to add to a builder: ADD_STATE(builder, root, .name = "idle").
#ifndef WU_TEST_BUILDING_H
#define WU_TEST_BUILDING_H

#include <windup/controller.h>

#define ADD_PARAMETER(builder, ...) wu_add_parameter((builder), &(wu_parameter_desc){__VA_ARGS__})
#define ADD_LAYER(builder, ...) wu_add_layer((builder), &(wu_layer_desc){__VA_ARGS__})
#define ADD_GROUP(builder, parent, ...)                                                            \
    wu_add_group((builder), (parent), &(wu_group_desc){__VA_ARGS__})
#define ADD_STATE(builder, parent, ...)                                                            \
    wu_add_state((builder), (parent), &(wu_state_desc){__VA_ARGS__})
#define ADD_LINK(builder, owner, ...) wu_add_link((builder), (owner), &(wu_link_desc){__VA_ARGS__})

#endif
