// Reporting faults in content.
#ifndef WU_BASE_DIAGNOSTICS_H
#define WU_BASE_DIAGNOSTICS_H

#include "base/codes.h"
#include "base/context.h"

#include <stdarg.h>

// Past this many pending diagnostics, the next says so and the rest add to its count.
#define WU_MAX_DIAGNOSTICS 1000

// The codes' ids, indexed by wu_code and ended by NULL.
extern const char *const wu_code_ids[];

// Adds a diagnostic. An error also becomes wu_error().
WU_PRINTF(5, 6)
void wu_report(wu_context *context, wu_severity severity, wu_code code, wu_origin origin,
               const char *format, ...);
WU_PRINTF(5, 0)
void wu_vreport(wu_context *context, wu_severity severity, wu_code code, wu_origin origin,
                const char *format, va_list arguments);

// Adds a copy of `diagnostic`, whose code is one of wu_code_ids.
void wu_report_copy(wu_context *context, const wu_diagnostic *diagnostic);

// Drops the errors from index `first` on, for a caller that has passed them on another way.
void wu_drop_errors(wu_context *context, size_t first);

#endif
