// Building messages, and finding the name that an author probably meant.
#ifndef WU_BASE_TEXT_H
#define WU_BASE_TEXT_H

#include "base/context.h"

#include <stdarg.h>

// A growing string. Start with {.context = context}.
typedef struct wu_text {
    wu_context *context;
    char *chars; // NULL until something is appended
    size_t length;
    bool failed; // an append ran out of memory
} wu_text;

WU_PRINTF(2, 3) void wu_text_append(wu_text *text, const char *format, ...);
WU_PRINTF(2, 0) void wu_text_vappend(wu_text *text, const char *format, va_list arguments);
const char *wu_text_chars(const wu_text *text); // never NULL
void wu_text_free(wu_text *text);

// Keeps the closest of the names that it is shown. Start with {.wanted = name}.
typedef struct wu_nearest {
    const char *wanted;
    const char *best; // NULL while none is close enough to be a misspelling
    size_t distance;
} wu_nearest;

void wu_nearest_consider(wu_nearest *nearest, const char *candidate);

// The end of a message: "; did you mean 'idle'?", or nothing for a NULL `best`.
//     wu_fail(context, WU_NOT_FOUND, "no state '%s'" WU_HINT, name, WU_HINT_FOR(nearest.best));
#define WU_HINT "%s%s%s"
#define WU_HINT_FOR(best) (best) ? "; did you mean '" : "", (best) ? (best) : "", (best) ? "'?" : ""

// Whether none of them is NULL.
bool wu_are_strings(wu_strings strings);

bool wu_is_utf8(const char *text);

// Reads a finite decimal number, whatever the locale. Returns where it ends, or NULL.
const char *wu_read_number(const char *text, double *number);

// 64-bit FNV-1a. Chain calls by passing one's result as the next one's `hash`.
#define WU_HASH_SEED UINT64_C(0xcbf29ce484222325)
uint64_t wu_hash(uint64_t hash, const void *bytes, size_t size);
uint64_t wu_hash_string(uint64_t hash, const char *text);

#endif
