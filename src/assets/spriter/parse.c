// From XML to a project's arrays, with expat. Elements that GRAMMAR does not list are skipped.
#include "assets/spriter/attributes.h"

#include <expat.h>

#include <math.h>
#include <string.h>

enum {
    MOST_DEPTH = 64,
    CHUNK_BYTES = 1 << 20, // expat copies what it is given
};

// What the parser is inside.
typedef enum scope {
    SKIPPED,
    DOCUMENT,
    ROOT,
    FOLDER,
    ATLAS,
    ENTITY,
    MAP,
    ANIMATION,
    MAINLINE,
    MAINLINE_KEY,
    TIMELINE,
    TIMELINE_KEY,
    EVENTLINE,
    SOUNDLINE,
    SOUNDLINE_KEY,
} scope;

typedef struct parser {
    XML_Parser xml;
    scml_project *project;
    scml_tag tag;
    scope scopes[MOST_DEPTH + 1];
    uint32_t depth;
    uint32_t skipped_lines;
    const char *event; // the name of the open event line
} parser;

#define LAST(kind) (&self->project->kind.items[self->project->kind.count - 1])
#define ADD(kind, item) WU_PUSH(self->project->arena.context, self->project->kind, item)
#define EMPTY_SPAN(kind) ((scml_span){self->project->kind.count, 0})

// One that has no id is known by its place among its siblings.
static scml_element element_at(parser *self, uint32_t place) {
    return (scml_element){wu_scml_id(&self->tag, "id", place), self->tag.line};
}

static scml_file_ref file_ref(scml_tag *tag, const char *folder, const char *file) {
    return (scml_file_ref){wu_scml_id(tag, folder, WU_NONE), wu_scml_id(tag, file, WU_NONE),
                           WU_NONE};
}

static bool read_folder(parser *self, scml_tag *tag) {
    scml_folder folder = {
        .element = element_at(self, self->project->folders.count),
        .name = wu_scml_text(tag, "name"),
        .atlas = wu_scml_id(tag, "atlas", 0),
        .files = EMPTY_SPAN(files),
    };
    return ADD(folders, folder);
}

static scml_region read_region(scml_tag *tag) {
    return (scml_region){
        .x = wu_scml_amount(tag, "ax", 0),
        .y = wu_scml_amount(tag, "ay", 0),
        .width = wu_scml_amount(tag, "aw", 0),
        .height = wu_scml_amount(tag, "ah", 0),
        .left = wu_scml_number(tag, "axoff", 0),
        .top = wu_scml_number(tag, "ayoff", 0),
        .is_turned = wu_scml_is(tag, "arot", "true") || wu_scml_is(tag, "arot", "1"),
    };
}

// With forward slashes, so that a name that is taken from it is the same from any machine.
static const char *read_path(parser *self, scml_tag *tag) {
    char *path = wu_arena_string(&self->project->arena, wu_scml_attribute(tag, "name"));
    for (char *at = path; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    tag->failed = tag->failed || self->project->arena.failed;
    return path ? path : "";
}

static bool read_file(parser *self, scml_tag *tag) {
    scml_file file = {
        .element = element_at(self, LAST(folders)->files.count++),
        .name = read_path(self, tag),
        .folder = self->project->folders.count - 1,
        .width = wu_scml_amount(tag, "width", 0),
        .height = wu_scml_amount(tag, "height", 0),
        .pivot = {wu_scml_number(tag, "pivot_x", 0), wu_scml_number(tag, "pivot_y", 1)},
        .is_sound = wu_scml_is(tag, "type", "sound"),
        .is_packed = wu_scml_attribute(tag, "aw") != NULL,
        .atlas = wu_scml_id(tag, "atlas", LAST(folders)->atlas),
        .region = read_region(tag),
    };
    return ADD(files, file);
}

static bool read_atlas(parser *self, scml_tag *tag) {
    scml_atlas atlas = {element_at(self, self->project->atlases.count), wu_scml_text(tag, "name")};
    return ADD(atlases, atlas);
}

static bool read_entity(parser *self, scml_tag *tag) {
    scml_entity entity = {
        .element = element_at(self, self->project->entities.count),
        .name = wu_scml_text(tag, "name"),
        .infos = EMPTY_SPAN(infos),
        .animations = EMPTY_SPAN(animations),
    };
    return ADD(entities, entity);
}

static bool read_info(parser *self, scml_tag *tag) {
    scml_info info = {
        .element = element_at(self, LAST(entities)->infos.count++),
        .name = wu_scml_text(tag, "name"),
        .width = wu_scml_number(tag, "w", 0),
        .height = wu_scml_number(tag, "h", 0),
        .pivot = {wu_scml_number(tag, "pivot_x", 0), wu_scml_number(tag, "pivot_y", 1)},
    };
    return ADD(infos, info);
}

static bool read_map(parser *self, scml_tag *tag) {
    scml_map map = {element_at(self, 0), wu_scml_text(tag, "name"), EMPTY_SPAN(swaps)};
    return ADD(maps, map);
}

static bool read_swap(parser *self, scml_tag *tag) {
    scml_swap swap = {
        .element = element_at(self, LAST(maps)->swaps.count++),
        .from = file_ref(tag, "folder", "file"),
        .to = file_ref(tag, "target_folder", "target_file"),
    };
    return ADD(swaps, swap);
}

static bool read_animation(parser *self, scml_tag *tag) {
    scml_animation animation = {
        .element = element_at(self, LAST(entities)->animations.count++),
        .name = wu_scml_text(tag, "name"),
        .entity = self->project->entities.count - 1,
        .length = wu_scml_amount(tag, "length", 0),
        .loops = !wu_scml_is(tag, "looping", "false") && !wu_scml_is(tag, "looping", "0"),
        .mainline = EMPTY_SPAN(mainline),
        .timelines = EMPTY_SPAN(timelines),
        .cues = EMPTY_SPAN(cues),
    };
    if (wu_scml_is(tag, "looping", "ping_pong") || wu_scml_number(tag, "loop_to", 0) != 0) {
        wu_scml_warn(self->project, WU_CODE_BAD_CLIP, tag->line,
                     "'%s' loops from its end to its start: ping_pong and loop_to are ignored",
                     animation.name);
    }
    return ADD(animations, animation);
}

static bool read_mainline_key(parser *self, scml_tag *tag) {
    scml_mainline_key key = {
        .element = {LAST(animations)->mainline.count++, tag->line},
        .time = wu_scml_number(tag, "time", 0),
        .curve = wu_scml_curve(tag),
        .refs = EMPTY_SPAN(refs),
    };
    return ADD(mainline, key);
}

static bool read_ref(parser *self, scml_tag *tag) {
    uint32_t place = LAST(mainline)->refs.count++;
    scml_ref ref = {
        .element = element_at(self, place),
        .timeline = wu_scml_id(tag, "timeline", 0),
        .key = wu_scml_id(tag, "key", 0),
        .parent = wu_scml_id(tag, "parent", WU_NONE),
        .z_index = wu_scml_number(tag, "z_index", 0),
        .is_bone = strcmp(tag->name, "bone_ref") == 0,
    };
    return ADD(refs, ref);
}

static scml_type timeline_type(const scml_tag *tag) {
    static const char *const NAMES[] = {
        [SCML_SPRITE] = "sprite", [SCML_BONE] = "bone",         [SCML_BOX] = "box",
        [SCML_POINT] = "point",   [SCML_SUB_ENTITY] = "entity",
    };
    const char *written = wu_scml_attribute(tag, "object_type");
    for (scml_type type = SCML_SPRITE; type < SCML_OTHER; type++) {
        if (!written || wu_scml_is(tag, "object_type", NAMES[type])) {
            return type;
        }
    }
    wu_scml_warn(tag->project, WU_CODE_BAD_VALUE, 0, "objects of type '%.60s' are not drawn",
                 written);
    return SCML_OTHER;
}

static bool read_timeline(parser *self, scml_tag *tag) {
    scml_timeline timeline = {
        .element = element_at(self, LAST(animations)->timelines.count++),
        .name = wu_scml_text(tag, "name"),
        .type = timeline_type(tag),
        .info = wu_scml_id(tag, "obj", WU_NONE),
        .keys = EMPTY_SPAN(keys),
    };
    return ADD(timelines, timeline);
}

static bool read_key(parser *self, scml_tag *tag) {
    double spin = wu_scml_number(tag, "spin", 1);
    scml_key key = {
        .element = element_at(self, LAST(timelines)->keys.count++),
        .time = wu_scml_number(tag, "time", 0),
        .spin = (spin > 0) - (spin < 0),
        .curve = wu_scml_curve(tag),
        .place = {.scale_x = 1, .scale_y = 1, .alpha = 1},
        .file = {WU_NONE, WU_NONE, WU_NONE},
        .pivot = {NAN, NAN},
        .picture = WU_NONE,
    };
    return ADD(keys, key);
}

static bool read_place(parser *self, scml_tag *tag) {
    LAST(keys)->place = (scml_place){
        .x = wu_scml_number(tag, "x", 0),
        .y = wu_scml_number(tag, "y", 0),
        .angle = wu_scml_number(tag, "angle", 0),
        .scale_x = wu_scml_number(tag, "scale_x", 1),
        .scale_y = wu_scml_number(tag, "scale_y", 1),
        .alpha = wu_scml_number(tag, "a", 1),
    };
    return true;
}

// Early versions of Spriter give a bone's timeline no type.
static bool read_bone(parser *self, scml_tag *tag) {
    LAST(timelines)->type = SCML_BONE;
    return read_place(self, tag);
}

static bool read_object(parser *self, scml_tag *tag) {
    scml_key *key = LAST(keys);
    key->file = file_ref(tag, "folder", "file");
    key->pivot[0] = (float)wu_scml_number(tag, "pivot_x", NAN);
    key->pivot[1] = (float)wu_scml_number(tag, "pivot_y", NAN);
    if (LAST(timelines)->type == SCML_SUB_ENTITY) {
        key->entity_id = wu_scml_id(tag, "entity", 0);
        key->animation_id = wu_scml_id(tag, "animation", 0);
        key->progress = wu_scml_number(tag, "t", 0);
    }
    return read_place(self, tag);
}

static bool read_eventline(parser *self, scml_tag *tag) {
    self->event = wu_scml_text(tag, "name");
    return true;
}

static bool read_cue(parser *self, scml_tag *tag) {
    scml_cue cue = {
        .element = {LAST(animations)->cues.count++, tag->line},
        .time = wu_scml_amount(tag, "time", 0),
        .event = self->scopes[self->depth] == EVENTLINE ? self->event : NULL,
        .sound = {WU_NONE, WU_NONE, WU_NONE},
    };
    return ADD(cues, cue);
}

// A key that does not trigger only changes the volume or the panning.
static bool read_sound(parser *self, scml_tag *tag) {
    if (!wu_scml_is(tag, "trigger", "false") && !wu_scml_is(tag, "trigger", "0")) {
        LAST(cues)->sound = file_ref(tag, "folder", "file");
        LAST(cues)->volume = wu_scml_amount(tag, "volume", 1);
    }
    return true;
}

static bool read_meta(parser *self, scml_tag *tag) {
    (void)tag;
    wu_scml_warn(self->project, WU_CODE_UNKNOWN_KEY, 0, "variables and tags are ignored");
    return true;
}

typedef struct rule {
    const char *name;
    scope inside, opens;
    bool (*read)(parser *self, scml_tag *tag); // false when out of memory; may be NULL
} rule;

static const rule GRAMMAR[] = {
    {"spriter_data", DOCUMENT, ROOT, NULL},
    {"folder", ROOT, FOLDER, read_folder},
    {"file", FOLDER, SKIPPED, read_file},
    {"atlas", ROOT, ATLAS, NULL},
    {"i", ATLAS, SKIPPED, read_atlas},
    {"entity", ROOT, ENTITY, read_entity},
    {"obj_info", ENTITY, SKIPPED, read_info},
    {"character_map", ENTITY, MAP, read_map},
    {"map", MAP, SKIPPED, read_swap},
    {"animation", ENTITY, ANIMATION, read_animation},
    {"mainline", ANIMATION, MAINLINE, NULL},
    {"key", MAINLINE, MAINLINE_KEY, read_mainline_key},
    {"bone_ref", MAINLINE_KEY, SKIPPED, read_ref},
    {"object_ref", MAINLINE_KEY, SKIPPED, read_ref},
    {"timeline", ANIMATION, TIMELINE, read_timeline},
    {"key", TIMELINE, TIMELINE_KEY, read_key},
    {"bone", TIMELINE_KEY, SKIPPED, read_bone},
    {"object", TIMELINE_KEY, SKIPPED, read_object},
    {"eventline", ANIMATION, EVENTLINE, read_eventline},
    {"key", EVENTLINE, SKIPPED, read_cue},
    {"soundline", ANIMATION, SOUNDLINE, NULL},
    {"key", SOUNDLINE, SOUNDLINE_KEY, read_cue},
    {"object", SOUNDLINE_KEY, SKIPPED, read_sound},
    {"meta", ANIMATION, SKIPPED, read_meta},
    {"meta", TIMELINE, SKIPPED, read_meta},
};

static const rule *find_rule(scope inside, const char *name) {
    for (size_t i = 0; i < WU_COUNT_OF(GRAMMAR); i++) {
        if (GRAMMAR[i].inside == inside && strcmp(GRAMMAR[i].name, name) == 0) {
            return &GRAMMAR[i];
        }
    }
    return NULL;
}

static uint32_t current_line(const parser *self) {
    return (uint32_t)XML_GetCurrentLineNumber(self->xml) + self->skipped_lines;
}

static bool enter(parser *self, scml_tag *tag) {
    const rule *found = find_rule(self->scopes[self->depth], tag->name);
    if (!found && self->depth == 0) {
        return wu_scml_refuse(self->project, WU_CODE_BAD_RIG, tag->line,
                              "it is not a Spriter project: it starts with <%.60s>", tag->name);
    }
    if (self->depth == MOST_DEPTH) {
        return wu_scml_refuse(self->project, WU_CODE_LIMIT, tag->line,
                              "its elements are nested beyond the limit of %d", MOST_DEPTH);
    }
    if (found && found->read && (!found->read(self, tag) || tag->failed)) {
        return false;
    }
    self->scopes[++self->depth] = found ? found->opens : SKIPPED;
    return true;
}

static void XMLCALL open_element(void *user, const char *name, const char **attributes) {
    parser *self = user;
    self->tag = (scml_tag){self->project, name, attributes, current_line(self), false};
    if (!enter(self, &self->tag)) {
        XML_SetElementHandler(self->xml, NULL, NULL);
        XML_StopParser(self->xml, XML_FALSE);
    }
}

static void XMLCALL close_element(void *user, const char *name) {
    (void)name;
    ((parser *)user)->depth--;
}

// Its entities could make a small file huge.
static void XMLCALL open_doctype(void *user, const char *name, const char *system_id,
                                 const char *public_id, int has_definitions) {
    (void)name, (void)system_id, (void)public_id;
    parser *self = user;
    if (has_definitions) {
        wu_scml_refuse(self->project, WU_CODE_BAD_RIG, current_line(self),
                       "a Spriter project has no DOCTYPE with definitions");
        XML_StopParser(self->xml, XML_FALSE);
    }
}

// XML allows nothing before its declaration, but editors leave blank lines there.
static size_t skip_preamble(parser *self, const char *bytes, size_t size) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    size_t at = size >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (; at < size && bytes[at] && strchr(" \t\r\n", bytes[at]); at++) {
        self->skipped_lines += bytes[at] == '\n';
    }
    return at;
}

static bool explain_failure(const parser *self, bool is_at_end) {
    enum XML_Error error = XML_GetErrorCode(self->xml);
    if (error == XML_ERROR_ABORTED) {
        return false; // by a handler, which has said why
    }
    return wu_scml_refuse(self->project, WU_CODE_BAD_RIG, current_line(self), "%s: %s",
                          is_at_end ? "the file is cut short" : "it is not well-formed XML",
                          XML_ErrorString(error));
}

static bool feed(parser *self, const char *bytes, size_t size) {
    for (size_t at = skip_preamble(self, bytes, size); at < size; at += CHUNK_BYTES) {
        int length = size - at < CHUNK_BYTES ? (int)(size - at) : CHUNK_BYTES;
        if (XML_Parse(self->xml, bytes + at, length, XML_FALSE) != XML_STATUS_OK) {
            return explain_failure(self, false);
        }
    }
    return XML_Parse(self->xml, "", 0, XML_TRUE) == XML_STATUS_OK || explain_failure(self, true);
}

bool wu_scml_parse(scml_project *project, const char *bytes, size_t size) {
    parser self = {.xml = XML_ParserCreate(NULL), .project = project, .scopes = {DOCUMENT}};
    if (!self.xml) {
        wu_fail(project->arena.context, WU_OUT_OF_MEMORY, "out of memory");
        return false;
    }
    XML_SetUserData(self.xml, &self);
    XML_SetElementHandler(self.xml, open_element, close_element);
    XML_SetStartDoctypeDeclHandler(self.xml, open_doctype);
    bool parsed = feed(&self, bytes, size);
    XML_ParserFree(self.xml);
    return parsed;
}
