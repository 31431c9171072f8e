#include "pose/check.h"

#include "pose/checker.h"
#include "pose/mirror.h"

static void check_count(wu_checker *self, const char *what, const void *items, uint32_t count) {
    if (count > WU_MAX_RIG_ITEMS) {
        wu_fault(self, WU_CODE_LIMIT, "it has %u %s, but the limit is %d", count, what,
                 WU_MAX_RIG_ITEMS);
    }
    wu_check_list(self, what, items, count);
}

static bool check_counts(wu_checker *self) {
    const wu_rig_desc *desc = self->desc;
    check_count(self, "joints", desc->joints, desc->joint_count);
    check_count(self, "morphs", desc->morphs, desc->morph_count);
    check_count(self, "parts", desc->parts, desc->part_count);
    check_count(self, "images", (const void *)desc->images, desc->image_count);
    check_count(self, "clips", desc->clips, desc->clip_count);
    check_count(self, "mirror pairs", desc->mirror, desc->mirror_count);
    check_count(self, "feet", (const void *)desc->feet, desc->foot_count);
    return self->faults == 0;
}

static void check_pixels_per_unit(wu_checker *self) {
    float pixels = self->desc->pixels_per_unit;
    if (wu_check_numbers(self, "pixels_per_unit", &pixels, 1) && pixels != 0 &&
        pixels < 1 / WU_MAX_RIG_VALUE) {
        wu_fault(self, WU_CODE_BAD_VALUE, "pixels_per_unit is %g, but must be at least %g", pixels,
                 1 / WU_MAX_RIG_VALUE);
    }
}

static void add_name(wu_checker *self, wu_names *names, const char *kind, uint32_t index,
                     const char *name, wu_origin origin) {
    wu_checking(self, origin, "%s %u", kind, index + 1);
    if (!wu_check_name(self, name)) {
        return;
    }
    if (wu_names_find(names, name) != WU_NONE) {
        wu_fault(self, WU_CODE_DUPLICATE, "there is already a %s named '%s'", kind, name);
    } else if (wu_names_add(names, name) == WU_NONE) {
        self->out_of_memory = true;
    }
}

static bool add_names(wu_checker *self) {
    const wu_rig_desc *desc = self->desc;
    wu_rig *rig = self->rig;
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        add_name(self, &rig->joint_names, "joint", i, desc->joints[i].name, desc->joints[i].origin);
    }
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        add_name(self, &rig->morph_names, "morph", i, desc->morphs[i].name, desc->morphs[i].origin);
    }
    for (uint32_t i = 0; i < desc->part_count; i++) {
        add_name(self, &rig->part_names, "part", i, desc->parts[i].name, desc->parts[i].origin);
    }
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        wu_default_name fallback = wu_default_clip_name(i);
        const char *name = desc->clips[i].name ? desc->clips[i].name : fallback.text;
        if (!desc->clips[i].bank || wu_names_find(&rig->clip_names, name) == WU_NONE) {
            add_name(self, &rig->clip_names, "clip", i, name, desc->clips[i].origin);
        }
    }
    return !self->out_of_memory;
}

// Makes an item the subject, and returns its number among `names`. That is its index unless an
// earlier name was refused. WU_NONE if its own was.
static uint32_t turn_to(wu_checker *self, const wu_names *names, const char *kind, const char *name,
                        wu_origin origin) {
    uint32_t number = name ? wu_names_find(names, name) : WU_NONE;
    wu_checking(self, origin, "%s '%s'", kind, number == WU_NONE ? "" : name);
    return number;
}

static void check_joint(wu_checker *self, const wu_joint_desc *joint, uint32_t *parents) {
    uint32_t number = turn_to(self, &self->rig->joint_names, "joint", joint->name, joint->origin);
    uint32_t parent = joint->parent ? wu_check_target(self, WU_POSITION, joint->parent) : WU_NONE;
    if (number != WU_NONE) {
        parents[number] = parent;
    }
    wu_check_value(self, "its position", WU_POSITION, joint->position);
    wu_check_value(self, "its angle", WU_ANGLE, &joint->angle);
    if (joint->scale) {
        wu_check_value(self, "its scale", WU_SCALE, joint->scale);
    }
    if (joint->rotation) {
        wu_check_value(self, "its rotation", WU_ROTATION, joint->rotation);
    }
    if (joint->rotation && joint->angle != 0) {
        wu_fault(self, WU_CODE_BAD_RIG, "it has both an angle and a rotation");
    }
}

static void report_cycle(wu_checker *self, uint32_t joint) {
    const wu_rig *rig = self->rig;
    const char *const *names = rig->joint_names.list.items;
    bool numbered_as_given = rig->joint_names.list.count == self->desc->joint_count;
    wu_origin origin = numbered_as_given ? self->desc->joints[joint].origin : self->desc->origin;
    wu_checking(self, origin, "joint '%s'", names[joint]);
    wu_fault(self, WU_CODE_BAD_RIG, "its parents form a cycle: '%s' leads back to it",
             names[rig->parents[joint]]);
}

// Climbs from each joint, marking the way with that joint's number plus one. A climb ends at a
// root or at a mark, and if the mark is its own it has gone round.
static void check_cycles(wu_checker *self) {
    const wu_rig *rig = self->rig;
    uint32_t count = rig->joint_names.list.count;
    uint32_t *marks = wu_alloc(rig->arena.context, count, sizeof *marks);
    self->out_of_memory |= !marks;
    for (uint32_t start = 0; marks && start < count; start++) {
        uint32_t joint = start;
        for (; joint != WU_NONE && marks[joint] == 0; joint = rig->parents[joint]) {
            marks[joint] = start + 1;
        }
        if (joint != WU_NONE && marks[joint] == start + 1) {
            report_cycle(self, joint);
        }
    }
    wu_free(rig->arena.context, marks);
}

static void check_joints(wu_checker *self) {
    uint32_t *parents = wu_arena_alloc(&self->rig->arena, self->desc->joint_count, sizeof *parents);
    if (!parents) {
        self->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < self->desc->joint_count; i++) {
        check_joint(self, &self->desc->joints[i], parents);
    }
    self->rig->parents = parents;
    check_cycles(self);
}

static void check_morph(wu_checker *self, const wu_morph_desc *morph) {
    turn_to(self, &self->rig->morph_names, "morph", morph->name, morph->origin);
    wu_check_value(self, "its weight", WU_WEIGHT, &morph->weight);
}

static void check_part(wu_checker *self, const wu_part_desc *part) {
    turn_to(self, &self->rig->part_names, "part", part->name, part->origin);
    if (part->joint || part->name) {
        wu_check_target(self, WU_POSITION, part->joint ? part->joint : part->name);
    }
    if (part->image != WU_NONE) {
        wu_check_value(self, "its image", WU_IMAGE, &(float){(float)part->image});
    }
    if (part->pivot) {
        wu_check_numbers(self, "its pivot", part->pivot, 2);
    }
    wu_check_value(self, "its order", WU_ORDER, &part->order);
    wu_check_value(self, "its opacity", WU_OPACITY, &(float){1 - part->transparency});
}

static uint32_t check_foot(wu_checker *self, const char *name) {
    const wu_rig *rig = self->rig;
    uint32_t foot = wu_check_name(self, name) ? wu_check_target(self, WU_POSITION, name) : WU_NONE;
    if (foot != WU_NONE && wu_rig_joint_parent(rig, rig->parents[foot]) == WU_NONE) {
        wu_fault(self, WU_CODE_BAD_RIG, "'%s' needs a parent and a grandparent to bend", name);
    }
    return foot;
}

static void check_feet(wu_checker *self) {
    const wu_rig_desc *desc = self->desc;
    uint32_t *feet = wu_arena_alloc(&self->rig->arena, desc->foot_count, sizeof *feet);
    self->out_of_memory |= !feet;
    for (uint32_t i = 0; !self->out_of_memory && i < desc->foot_count; i++) {
        wu_checking(self, desc->origin, "foot %u", i + 1);
        feet[i] = check_foot(self, desc->feet[i]);
    }
    self->rig->feet = feet;
    self->rig->foot_count = desc->foot_count;
}

bool wu_check_rig_desc(wu_rig *rig, const wu_rig_desc *desc) {
    wu_checker self = {.rig = rig, .desc = desc};
    wu_checking(&self, desc->origin, "rig");
    if (!check_counts(&self)) {
        return false;
    }
    check_pixels_per_unit(&self);
    if (!add_names(&self)) {
        return false;
    }
    check_joints(&self);
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        check_morph(&self, &desc->morphs[i]);
    }
    for (uint32_t i = 0; i < desc->part_count; i++) {
        check_part(&self, &desc->parts[i]);
    }
    wu_check_pairs(&self);
    check_feet(&self);
    wu_check_clips(&self);
    return self.faults == 0 && !self.out_of_memory;
}
