// Routes: from a link or a group, through Entries and Exits, to one state.
#ifndef WU_GRAPH_ROUTE_H
#define WU_GRAPH_ROUTE_H

#include "graph/controller.h"

// What conditions read.
typedef struct wu_facts {
    const wu_controller *controller;
    const double *values; // of the parameters; a bool or trigger is set when it is not 0
    const wu_atom *tags;  // the layer's live tags
    uint32_t tag_count;
} wu_facts;

bool wu_facts_have_tag(const wu_facts *facts, wu_atom tag);
double wu_condition_value(const wu_facts *facts, const wu_condition *condition);

// The first of the link's conditions that does not hold, or NULL.
const wu_condition *wu_failing_condition(const wu_facts *facts, const wu_link *link);

// False if it is muted, or not solo in a queue that has solo links.
bool wu_link_is_enabled(const wu_controller *controller, const wu_link *link);

// The group in which the link's target is looked up first, and which its Exit leaves.
wu_node wu_link_scope(const wu_controller *controller, const wu_link *link);

// A point on a route: about to enter a node, or to leave a group through its Exit.
typedef struct wu_waypoint {
    wu_node node;
    bool leaving;
} wu_waypoint;

wu_waypoint wu_link_waypoint(const wu_controller *controller, const wu_link *link);

// The links that are tried at a waypoint, and where it leads (WU_NONE: nowhere) if none holds.
uint32_t wu_waypoint_first_link(const wu_controller *controller, wu_waypoint at);
wu_waypoint wu_waypoint_fallback(const wu_controller *controller, wu_waypoint at);

// Follows the route, and returns its last waypoint: a state, or the group at which it is refused.
// If `used` is not NULL, sets the flag of each parameter that its links need to be set.
wu_waypoint wu_follow_route(const wu_facts *facts, wu_waypoint from, bool *used);
void wu_mark_used(const wu_link *link, bool *used);

#endif
