// Reading files: through the context's file reader if the host gave one, or else from the disk.
#ifndef WU_BASE_FILES_H
#define WU_BASE_FILES_H

#include "base/platform.h"

static inline bool wu_reads_disk(const wu_context *context) {
    return !context->files.describe;
}

// WU_NOT_FOUND if there is no such file, WU_INVALID if it cannot be read or is too large.
wu_status wu_read_file(wu_context *context, const char *path, wu_file *file);

// As wu_file_stamp, wu_file_is_fresh and wu_list_folder, which only know the disk.
uint64_t wu_stamp_of(wu_context *context, const char *path);
bool wu_is_fresh(wu_context *context, const char *path);
void wu_visit_folder(wu_context *context, const char *path, wu_name_visitor *visit, void *visitor);

#endif
