// What every part of Windup shares: a context, statuses and diagnostics.
//
// Threads: nothing is global. A context, and all that was made from it, belongs to one thread at
// a time unless a function says otherwise.
// Failure: a call that fails returns a status other than WU_OK, or NULL, and changes nothing;
// wu_error() then says why. Faults in content, of which one load can find many, are diagnostics.
#ifndef WINDUP_BASE_H
#define WINDUP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Logic runs in whole ticks. A frame, as in "the blow lands on frame 13", is one tick long.
#define WU_TICKS_PER_SECOND 30

// An index that stands for "no such thing".
#define WU_NONE UINT32_MAX

typedef enum wu_status {
    WU_OK,
    WU_OUT_OF_MEMORY,
    WU_INVALID,       // an argument or the data is wrong
    WU_NOT_FOUND,     // nothing has that name
    WU_STALE,         // the handle's object was destroyed
    WU_SCRIPT_FAILED, // a script raised an error
    WU_BUSY,          // refused: the current state is busy
    WU_POLICY,        // refused: the running blend's policy closes the way
    WU_NO_ROUTE,      // refused: the way leads to no state
} wu_status;

// `resize` acts as realloc, and frees the block when `size` is 0. Zeroed, it is the C library's.
typedef struct wu_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} wu_allocator;

// Where an author wrote something. `file` is NULL and `line` 0 when unknown.
typedef struct wu_origin {
    const char *file;
    uint32_t line;
} wu_origin;

typedef enum wu_severity {
    WU_WARNING,
    WU_ERROR,
} wu_severity;

typedef struct wu_diagnostic {
    wu_severity severity;
    const char *code; // a stable id such as "unknown-state"; docs/diagnostics.md lists them
    const char *message;
    const char *traceback; // of a script's error, else NULL
    wu_origin origin;
    uint32_t count;   // repeats are counted, not listed again
    uint32_t earlier; // its count in lists that were cleared: print it only if this is 0
    const char *mod, *graph, *state; // of a script's fault; each NULL if there is none
} wu_diagnostic;

typedef struct wu_context_desc {
    wu_allocator allocator;
} wu_context_desc;

// Holds the allocator and the diagnostics. It must outlive everything made from it.
typedef struct wu_context wu_context;

// `desc` may be NULL for the defaults. Returns NULL when out of memory.
wu_context *wu_context_create(const wu_context_desc *desc);
void wu_context_destroy(wu_context *context);

// Why the last call failed. The text is valid until the next failure.
const char *wu_error(const wu_context *context);

// The pending diagnostics, oldest first, valid until the next call that uses the context.
const wu_diagnostic *wu_diagnostics(const wu_context *context, size_t *count);
void wu_clear_diagnostics(wu_context *context);

// Such as "0.1.0".
const char *wu_version(void);

#ifdef __cplusplus
}
#endif

#endif
