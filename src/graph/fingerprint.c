// A hash of all that decides how a controller runs. A saved animator only fits the same one.
#include "graph/builder.h"

#include "base/text.h"

#include <string.h>

// Byte by byte from the lowest, so that it is the same on every processor.
static uint64_t add_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        for (unsigned shift = 0; shift < 64; shift += 8) {
            hash = wu_hash(hash, &(unsigned char){(unsigned char)(bits >> shift)}, 1);
        }
    }
    return hash;
}

#define ADD_NUMBERS(hash, ...)                                                                     \
    add_numbers((hash), (double[]){__VA_ARGS__}, WU_COUNT_OF(((double[]){__VA_ARGS__})))

static uint64_t add_atom(uint64_t hash, const wu_controller *controller, wu_atom atom) {
    return wu_hash_string(hash, atom == WU_NONE ? "" : wu_atom_name(controller->context, atom));
}

static uint64_t add_node(uint64_t hash, const wu_controller *controller, const wu_node_def *node) {
    const wu_state *state = &node->state;
    uint64_t tags = 0; // a sum, because their order means nothing
    for (uint32_t i = 0; i < node->tag_count; i++) {
        tags += add_atom(WU_HASH_SEED, controller, node->tags[i]);
    }
    hash = add_atom(hash ^ tags, controller, state->clip);
    hash = add_numbers(hash, state->marks, state->mark_count);
    return ADD_NUMBERS(hash, (double)node->id, node->is_state, node->default_child, state->empty,
                       state->loop, state->speed, state->blend.given, state->blend.value,
                       state->interrupt);
}

static uint64_t add_link(uint64_t hash, const wu_link *link) {
    const wu_link_desc *desc = &link->desc;
    for (uint32_t i = 0; i < desc->when.count; i++) {
        hash = wu_hash_string(hash, link->conditions[i].text);
    }
    return ADD_NUMBERS(hash, (double)link->id, link->target, desc->exit_time.given,
                       desc->exit_time.value, desc->duration, desc->unit, desc->offset,
                       desc->interrupt, desc->unordered, desc->reenter, desc->while_busy,
                       desc->solo, desc->mute);
}

uint64_t wu_fingerprint(const wu_controller *controller) {
    uint64_t hash = wu_hash_string(WU_HASH_SEED, controller->desc.name);
    hash = ADD_NUMBERS(hash, controller->desc.blend);
    for (uint32_t i = 0; i < controller->parameters.count; i++) {
        const wu_parameter_desc *parameter = &controller->parameters.items[i];
        hash = wu_hash_string(hash, parameter->name);
        hash = ADD_NUMBERS(hash, parameter->type, parameter->initial, parameter->lifetime.given,
                           parameter->lifetime.value);
    }
    for (wu_node i = 0; i < controller->nodes.count; i++) {
        hash = add_node(hash, controller, wu_node_at(controller, i));
    }
    for (uint32_t i = 0; i < controller->links.count; i++) {
        hash = add_link(hash, &controller->links.items[i]);
    }
    return hash;
}
