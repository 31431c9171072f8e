#include "base/atoms.h"

#include "base/text.h"

#include <string.h>

enum {
    FEWEST_SWEPT = 256,
};

typedef struct entry {
    char *name; // NULL when vacant
    uint32_t holds;
    wu_atom next_vacant;
    bool is_marked;
} entry;

struct wu_atoms {
    WU_ARRAY(entry) entries;
    wu_atom first_vacant;
    uint32_t *slots;     // an open hash table of atoms plus one; 0 is vacant
    uint32_t slot_count; // a power of two
    uint32_t kept_count; // by the last sweep
    uint32_t new_count;  // since then
};

// The slot that holds `name`, or the vacant one where it belongs.
static uint32_t *slot_of(const struct wu_atoms *atoms, const char *name) {
    uint32_t mask = atoms->slot_count - 1;
    uint64_t hash = wu_hash_string(WU_HASH_SEED, name);
    uint32_t at = (uint32_t)(hash ^ hash >> 32) & mask;
    while (atoms->slots[at] && strcmp(atoms->entries.items[atoms->slots[at] - 1].name, name) != 0) {
        at = (at + 1) & mask;
    }
    return &atoms->slots[at];
}

static void fill_slots(struct wu_atoms *atoms) {
    memset(atoms->slots, 0, atoms->slot_count * sizeof *atoms->slots);
    for (wu_atom atom = 0; atom < atoms->entries.count; atom++) {
        if (atoms->entries.items[atom].name) {
            *slot_of(atoms, atoms->entries.items[atom].name) = atom + 1;
        }
    }
}

// Keeps the table at most half full, so that probes stay short.
static bool grow_slots(wu_context *context, struct wu_atoms *atoms) {
    if (atoms->entries.count < atoms->slot_count / 2) {
        return true;
    }
    uint32_t slot_count = atoms->slot_count ? atoms->slot_count * 2 : 16;
    uint32_t *slots = wu_alloc(context, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    wu_free(context, atoms->slots);
    atoms->slots = slots;
    atoms->slot_count = slot_count;
    fill_slots(atoms);
    return true;
}

static bool make_vacancy(wu_context *context) {
    if (!context->atoms) {
        context->atoms = wu_alloc(context, 1, sizeof *context->atoms);
        if (!context->atoms) {
            return false;
        }
        context->atoms->first_vacant = WU_NONE;
    }
    struct wu_atoms *atoms = context->atoms;
    if (atoms->first_vacant == WU_NONE && grow_slots(context, atoms) &&
        WU_PUSH(context, atoms->entries, (entry){.next_vacant = WU_NONE})) {
        atoms->first_vacant = atoms->entries.count - 1;
    }
    return atoms->first_vacant != WU_NONE;
}

wu_atom wu_intern(wu_context *context, const char *name) {
    wu_atom atom = wu_find_atom(context, name);
    if (atom != WU_NONE) {
        return atom;
    }
    size_t size = strlen(name) + 1;
    char *copy = make_vacancy(context) ? wu_resize(context, NULL, size) : NULL;
    if (!copy) {
        return WU_NONE;
    }
    struct wu_atoms *atoms = context->atoms;
    atom = atoms->first_vacant;
    atoms->first_vacant = atoms->entries.items[atom].next_vacant;
    atoms->entries.items[atom] = (entry){.name = memcpy(copy, name, size)};
    *slot_of(atoms, name) = atom + 1;
    atoms->new_count++;
    return atom;
}

wu_atom wu_find_atom(const wu_context *context, const char *name) {
    const struct wu_atoms *atoms = context->atoms;
    uint32_t found = atoms && atoms->slots ? *slot_of(atoms, name) : 0;
    return found ? found - 1 : WU_NONE;
}

const char *wu_atom_name(const wu_context *context, wu_atom atom) {
    return atom == WU_NONE ? NULL : context->atoms->entries.items[atom].name;
}

void wu_hold_atom(wu_context *context, wu_atom atom) {
    context->atoms->entries.items[atom].holds++;
}

void wu_release_atom(wu_context *context, wu_atom atom) {
    context->atoms->entries.items[atom].holds--;
}

bool wu_are_atoms_due(const wu_context *context, uint32_t instances_to_mark) {
    const struct wu_atoms *atoms = context->atoms;
    return atoms && atoms->new_count > (size_t)FEWEST_SWEPT + atoms->kept_count + instances_to_mark;
}

void wu_mark_atom(wu_context *context, wu_atom atom) {
    if (atom != WU_NONE) {
        context->atoms->entries.items[atom].is_marked = true;
    }
}

void wu_sweep_atoms(wu_context *context) {
    struct wu_atoms *atoms = context->atoms;
    atoms->kept_count = atoms->new_count = 0;
    for (wu_atom atom = 0; atom < atoms->entries.count; atom++) {
        entry *swept = &atoms->entries.items[atom];
        if (swept->is_marked || swept->holds > 0) {
            swept->is_marked = false;
            atoms->kept_count++;
        } else if (swept->name) {
            wu_free(context, swept->name);
            *swept = (entry){.next_vacant = atoms->first_vacant};
            atoms->first_vacant = atom;
        }
    }
    fill_slots(atoms);
}

void wu_free_atoms(wu_context *context) {
    struct wu_atoms *atoms = context->atoms;
    if (!atoms) {
        return;
    }
    for (wu_atom atom = 0; atom < atoms->entries.count; atom++) {
        wu_free(context, atoms->entries.items[atom].name);
    }
    wu_free(context, atoms->entries.items);
    wu_free(context, atoms->slots);
    wu_free(context, atoms);
}
