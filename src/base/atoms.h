// An atom is a name's number in a set that the context keeps. Tags and clip names travel between
// controllers, rigs and instances as atoms.
//
// Scripts can make up names for ever, so atoms are collected. Controllers and looks hold theirs.
// Instances copy atoms too often to count them, so a stage marks those before each sweep.
#ifndef WU_BASE_ATOMS_H
#define WU_BASE_ATOMS_H

#include "base/context.h"

typedef uint32_t wu_atom;

// WU_NONE when out of memory. Unless it is held or marked, it lasts until the next sweep.
wu_atom wu_intern(wu_context *context, const char *name);
wu_atom wu_find_atom(const wu_context *context, const char *name); // WU_NONE if there is none
const char *wu_atom_name(const wu_context *context, wu_atom atom); // NULL for WU_NONE

void wu_hold_atom(wu_context *context, wu_atom atom);
void wu_release_atom(wu_context *context, wu_atom atom);

// Whether enough have been made since the last sweep to pay for another.
bool wu_are_atoms_due(const wu_context *context, uint32_t instances_to_mark);
void wu_mark_atom(wu_context *context, wu_atom atom); // may be WU_NONE

// Frees those that are neither held nor marked. It allocates nothing.
void wu_sweep_atoms(wu_context *context);

void wu_free_atoms(wu_context *context);

#endif
