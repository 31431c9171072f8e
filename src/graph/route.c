#include "graph/route.h"

bool wu_facts_have_tag(const wu_facts *facts, wu_atom tag) {
    for (uint32_t i = 0; i < facts->tag_count; i++) {
        if (facts->tags[i] == tag) {
            return true;
        }
    }
    return false;
}

double wu_condition_value(const wu_facts *facts, const wu_condition *condition) {
    return condition->parameter == WU_NONE ? wu_facts_have_tag(facts, condition->tag)
                                           : facts->values[condition->parameter];
}

static bool holds(const wu_condition *condition, double value) {
    switch (condition->test) {
    case WU_TEST_SET:
        return value != 0;
    case WU_TEST_UNSET:
        return value == 0;
    case WU_TEST_GREATER:
        return value > condition->operand;
    case WU_TEST_LESS:
        return value < condition->operand;
    case WU_TEST_AT_LEAST:
        return value >= condition->operand;
    case WU_TEST_AT_MOST:
        return value <= condition->operand;
    case WU_TEST_EQUAL:
        return value == condition->operand;
    case WU_TEST_UNEQUAL:
        return value != condition->operand;
    }
    return false;
}

const wu_condition *wu_failing_condition(const wu_facts *facts, const wu_link *link) {
    for (uint32_t i = 0; i < link->desc.when.count; i++) {
        const wu_condition *condition = &link->conditions[i];
        if (!holds(condition, wu_condition_value(facts, condition))) {
            return condition;
        }
    }
    return NULL;
}

bool wu_link_is_enabled(const wu_controller *controller, const wu_link *link) {
    const wu_queue *queue = &wu_node_at(controller, link->owner)->queues[link->desc.queue];
    return !link->desc.mute && (link->desc.solo || !queue->has_solo);
}

wu_node wu_link_scope(const wu_controller *controller, const wu_link *link) {
    return link->desc.queue == WU_QUEUE_OWN ? wu_node_at(controller, link->owner)->parent
                                            : link->owner;
}

wu_waypoint wu_link_waypoint(const wu_controller *controller, const wu_link *link) {
    if (link->desc.to) {
        return (wu_waypoint){.node = link->target};
    }
    return (wu_waypoint){.node = wu_link_scope(controller, link), .leaving = true};
}

uint32_t wu_waypoint_first_link(const wu_controller *controller, wu_waypoint at) {
    const wu_node_def *node = wu_node_at(controller, at.node);
    return node->queues[at.leaving ? WU_QUEUE_OWN : WU_QUEUE_ENTRY].first;
}

wu_waypoint wu_waypoint_fallback(const wu_controller *controller, wu_waypoint at) {
    const wu_node_def *node = wu_node_at(controller, at.node);
    if (!at.leaving) {
        return (wu_waypoint){.node = node->default_child};
    }
    return (wu_waypoint){.node = node->depth == 0 ? at.node : WU_NONE};
}

void wu_mark_used(const wu_link *link, bool *used) {
    for (uint32_t i = 0; used && i < link->desc.when.count; i++) {
        const wu_condition *condition = &link->conditions[i];
        if (condition->parameter != WU_NONE && condition->test == WU_TEST_SET) {
            used[condition->parameter] = true;
        }
    }
}

static wu_waypoint next_waypoint(const wu_facts *facts, wu_waypoint at, bool *used) {
    const wu_controller *controller = facts->controller;
    uint32_t index = wu_waypoint_first_link(controller, at);
    for (; index != WU_NONE; index = controller->links.items[index].next) {
        const wu_link *link = &controller->links.items[index];
        if (wu_link_is_enabled(controller, link) && !wu_failing_condition(facts, link)) {
            wu_mark_used(link, used);
            return wu_link_waypoint(controller, link);
        }
    }
    return wu_waypoint_fallback(controller, at);
}

// This ends, because a controller whose waypoints form a cycle is refused when it is built.
wu_waypoint wu_follow_route(const wu_facts *facts, wu_waypoint from, bool *used) {
    while (!wu_node_at(facts->controller, from.node)->is_state) {
        wu_waypoint next = next_waypoint(facts, from, used);
        if (next.node == WU_NONE) {
            break;
        }
        from = next;
    }
    return from;
}
