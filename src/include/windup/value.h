// Values that pass between a host and its scripts, with no need of Lua's headers.
//
// A value owns nothing. One that the host gives is copied during the call, and each function that
// gives one says how long it lasts. Threads and failure are as in base.h.
#ifndef WINDUP_VALUE_H
#define WINDUP_VALUE_H

#include <windup/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WU_MAX_VALUE_DEPTH 16     // tables within tables
#define WU_MAX_VALUE_FIELDS 65536 // in all the tables of one value

// An entity's `GUID`. No other entity of the world ever has the same, and none has 0.
typedef uint64_t wu_entity;

typedef enum wu_value_kind {
    WU_NIL,
    WU_BOOLEAN,
    WU_NUMBER, // a whole one, up to 2^53, reaches Lua as an integer
    WU_STRING,
    WU_ENTITY,
    WU_TABLE,
    // From Lua only: a function, a rig or the like, or a table that is inside itself or is past the
    // limits above. It goes back as nil.
    WU_OPAQUE,
} wu_value_kind;

// Zeroed, it is nil. The members of the other kinds are zero.
typedef struct wu_value {
    wu_value_kind kind;
    bool boolean;
    double number;
    const char *string;
    wu_entity entity;
    // From Lua: the table's list, and then its string keys in sorted order. Others are left out.
    const struct wu_field *fields;
    size_t field_count;
} wu_value;

typedef struct wu_field {
    const char *key; // NULL for the next item of the table's list
    wu_value value;
} wu_field;

wu_value wu_nil_value(void);
wu_value wu_boolean_value(bool boolean);
wu_value wu_number_value(double number);
wu_value wu_string_value(const char *string); // nil for NULL
wu_value wu_entity_value(wu_entity entity);   // nil for 0
wu_value wu_table_value(const wu_field *fields, size_t count);

// What a table has under a key; nil if it has nothing, or is no table.
wu_value wu_value_field(wu_value table, const char *key);

#ifdef __cplusplus
}
#endif

#endif
