#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name that asks for stat's nanoseconds
#define _DEFAULT_SOURCE         // NOLINT: and for madvise

#include "base/platform.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#endif

#ifdef _WIN32

#include <windows.h>

typedef struct _stat64 file_info;

typedef struct wide_text {
    wchar_t chars[4096];
} wide_text;

// Windows reads narrow paths in a local code page. What is too long becomes "", which no file has.
static const wchar_t *widen(const char *text, wide_text *wide) {
    int room = (int)WU_COUNT_OF(wide->chars);
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->chars, room) ? wide->chars : L"";
}

static bool describe(const char *path, file_info *info) {
    return _wstat64(widen(path, &(wide_text){0}), info) == 0;
}

FILE *wu_open_file(const char *path, const char *mode) {
    return _wfopen(widen(path, &(wide_text){0}), widen(mode, &(wide_text){0}));
}

void wu_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char pattern[sizeof(wide_text)];
    (void)snprintf(pattern, sizeof pattern, "%s/*", path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(pattern, &(wide_text){0}), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        char name[3 * MAX_PATH];
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL)) {
            visit(user, name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

#else

#include <dirent.h>

typedef struct stat file_info;

static bool describe(const char *path, file_info *info) {
    return stat(path, info) == 0;
}

FILE *wu_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

void wu_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        visit(user, entry->d_name);
    }
    (void)closedir(folder);
}

#endif

static wu_status cannot_read(wu_context *context, const char *path) {
    wu_status status = errno == ENOENT || errno == ENOTDIR ? WU_NOT_FOUND : WU_INVALID;
    return wu_fail(context, status, "cannot read '%s': %s", path, strerror(errno));
}

static wu_status read_stream(wu_context *context, FILE *stream, size_t size, wu_file *file) {
    char *bytes = wu_resize(context, NULL, size + 1);
    if (!bytes) {
        return WU_OUT_OF_MEMORY;
    }
    size = fread(bytes, 1, size, stream);
    if (ferror(stream)) {
        wu_free(context, bytes);
        return WU_INVALID;
    }
    bytes[size] = '\0';
    *file = (wu_file){.bytes = bytes, .size = size};
    return WU_OK;
}

wu_status wu_read_file(wu_context *context, const char *path, wu_file *file) {
    file_info info;
    if (!describe(path, &info)) {
        return cannot_read(context, path);
    }
    // A pipe or a device could block, or never end.
    if (!S_ISREG(info.st_mode)) {
        return wu_fail(context, WU_INVALID, "cannot read '%s': it is not a file", path);
    }
    if ((uint64_t)info.st_size > WU_MAX_FILE_BYTES) {
        return wu_fail(context, WU_INVALID, "cannot read '%s': it is larger than %zu MiB", path,
                       WU_MAX_FILE_BYTES >> 20);
    }
    FILE *stream = wu_open_file(path, "rb");
    if (!stream) {
        return cannot_read(context, path);
    }
    wu_status status = read_stream(context, stream, (size_t)info.st_size, file);
    if (status == WU_INVALID) {
        cannot_read(context, path);
    }
    (void)fclose(stream);
    return status;
}

static int64_t modified_nanoseconds(const file_info *info) {
#if defined(__linux__)
    return info->st_mtim.tv_nsec;
#else
    (void)info;
    return 0;
#endif
}

uint64_t wu_file_stamp(const char *path) {
    file_info info;
    if (!describe(path, &info)) {
        return 0;
    }
    int64_t facts[] = {info.st_size, info.st_mtime, modified_nanoseconds(&info),
                       (int64_t)info.st_ino};
    return wu_hash(WU_HASH_SEED, facts, sizeof facts) | 1;
}

bool wu_file_is_fresh(const char *path) {
    static const double COARSEST_SECONDS = 2; // FAT's
    file_info info;
    if (!describe(path, &info)) {
        return false;
    }
    double age = difftime(time(NULL), info.st_mtime);
    return age >= -COARSEST_SECONDS && age <= COARSEST_SECONDS;
}

void *wu_alloc_large_page(bool as_one) {
#if defined(MADV_HUGEPAGE)
    void *page = aligned_alloc(WU_LARGE_PAGE_BYTES, WU_LARGE_PAGE_BYTES);
    if (page && as_one) {
        (void)madvise(page, WU_LARGE_PAGE_BYTES, MADV_HUGEPAGE); // only advice
    }
    return page;
#else
    (void)as_one;
    return malloc(WU_LARGE_PAGE_BYTES);
#endif
}

void wu_free_large_page(void *page) {
    free(page);
}
