// Refusing a controller in which a route could go round Entries and Exits forever.
#include "graph/builder.h"

#include "base/text.h"
#include "graph/route.h"

typedef enum visit {
    UNSEEN,
    ON_PATH,
    FINISHED,
} visit;

typedef struct step {
    wu_waypoint at;
    uint32_t next_link;
    bool exhausted;
} step;

// A depth-first search with its own stack, since a route can be as long as there are groups.
typedef struct walk {
    wu_builder *builder;
    visit *visits;
    step *path;
    uint32_t length;
} walk;

static visit *visit_of(const walk *search, wu_waypoint at) {
    return &search->visits[(size_t)at.node * 2 + at.leaving];
}

// The next place that the step could lead to, whatever the parameters; WU_NONE if there is none.
static wu_waypoint next_way(const wu_controller *controller, step *from) {
    if (from->next_link == WU_NONE) {
        from->exhausted = true;
        return wu_waypoint_fallback(controller, from->at);
    }
    const wu_link *link = &controller->links.items[from->next_link];
    from->next_link = link->next;
    if (!wu_link_is_enabled(controller, link)) {
        return (wu_waypoint){.node = WU_NONE};
    }
    from->exhausted = link->desc.when.count == 0;
    return wu_link_waypoint(controller, link);
}

static void report_cycle(const walk *search, wu_waypoint again) {
    wu_builder *builder = search->builder;
    uint32_t first = search->length - 1;
    while (visit_of(search, search->path[first].at) != visit_of(search, again)) {
        first--;
    }
    wu_text cycle = {.context = builder->context};
    for (uint32_t i = first; i < search->length; i++) {
        wu_waypoint at = search->path[i].at;
        wu_text_append(&cycle, "%s of '%s' -> ", at.leaving ? "Exit" : "Entry",
                       wu_node_subject(builder, at.node).name);
    }
    wu_node culprit = search->path[search->length - 1].at.node;
    wu_build_error(builder, WU_CODE_EXIT_CYCLE, wu_node_subject(builder, culprit),
                   "a cycle of Exits and Entries reaches no state: %sand round again",
                   wu_text_chars(&cycle));
    wu_text_free(&cycle);
}

static void arrive(walk *search, wu_waypoint at) {
    const wu_controller *controller = search->builder->controller;
    if (at.node == WU_NONE || wu_node_at(controller, at.node)->is_state) {
        return;
    }
    visit *seen = visit_of(search, at);
    if (*seen == ON_PATH) {
        report_cycle(search, at);
    } else if (*seen == UNSEEN) {
        *seen = ON_PATH;
        search->path[search->length++] =
            (step){.at = at, .next_link = wu_waypoint_first_link(controller, at)};
    }
}

static void explore(walk *search, wu_waypoint from) {
    arrive(search, from);
    while (search->length > 0 && wu_is_building(search->builder)) {
        step *last = &search->path[search->length - 1];
        if (last->exhausted) {
            *visit_of(search, last->at) = FINISHED;
            search->length--;
        } else {
            arrive(search, next_way(search->builder->controller, last));
        }
    }
}

void wu_reject_route_cycles(wu_builder *builder) {
    uint32_t node_count = builder->controller->nodes.count;
    walk search = {
        .builder = builder,
        .visits = wu_alloc(builder->context, (size_t)node_count * 2, sizeof *search.visits),
        .path = wu_alloc(builder->context, (size_t)node_count * 2, sizeof *search.path),
    };
    if (search.visits && search.path) {
        // Exits only lead outward, so every cycle passes through some Entry.
        for (wu_node node = 0; wu_is_building(builder) && node < node_count; node++) {
            explore(&search, (wu_waypoint){.node = node});
        }
    } else {
        wu_vet_memory(builder, false);
    }
    wu_free(builder->context, search.visits);
    wu_free(builder->context, search.path);
}
