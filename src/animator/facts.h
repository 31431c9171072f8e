// What conditions read: an instance's parameters, and each layer's live tags.
#ifndef WU_ANIMATOR_FACTS_H
#define WU_ANIMATOR_FACTS_H

#include "animator/instance.h"

wu_facts wu_facts_of(const wu_machine *machine);

// `type` is the one that the caller believes the parameter to have.
wu_status wu_set_parameter(wu_instance *instance, uint32_t parameter, wu_parameter_type type,
                           double value);

// Notes that the route is taken. Its triggers are cleared after the last layer's search, or at
// once outside a search. `link` starts the route, and may be NULL.
void wu_consume_route(wu_machine *machine, const wu_link *link, wu_waypoint from);

// A search begins and ends. The second returns whether the next tick needs one for the triggers.
void wu_show_triggers(wu_instance *instance);
bool wu_age_triggers(wu_instance *instance);

bool wu_has_tag(const wu_tags *tags, wu_atom tag);
wu_status wu_hold_tag(wu_machine *machine, const char *name, bool held);

// The live tags become the last tags, and those of the current state and its groups go live.
void wu_renew_tags(wu_machine *machine);

#endif
