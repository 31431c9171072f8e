#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 255,
    MOST_EDITS = 4,
    MOST_DIGITS = 64,
    LARGEST_EXPONENT = 9999,
};

void wu_text_vappend(wu_text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int added = vsnprintf(NULL, 0, format, measured);
    va_end(measured);

    size_t size = text->length + (size_t)added + 1;
    char *chars = added < 0 ? NULL : wu_resize(text->context, text->chars, size);
    if (!chars) {
        text->failed = true;
        return;
    }
    (void)vsnprintf(chars + text->length, (size_t)added + 1, format, arguments);
    text->chars = chars;
    text->length += (size_t)added;
}

void wu_text_append(wu_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wu_text_vappend(text, format, arguments);
    va_end(arguments);
}

const char *wu_text_chars(const wu_text *text) {
    return text->chars ? text->chars : "";
}

void wu_text_free(wu_text *text) {
    wu_free(text->context, text->chars);
    *text = (wu_text){.context = text->context};
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    bool is_letter = (a | 0x20) >= 'a' && (a | 0x20) <= 'z';
    return is_letter ? (a | 0x20) == (b | 0x20) : a == b;
}

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replace = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = smaller(replace, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void wu_nearest_consider(wu_nearest *nearest, const char *candidate) {
    size_t wanted_length = strlen(nearest->wanted);
    size_t length = strlen(candidate);
    size_t allowed = smaller((wanted_length + 2) / 3, MOST_EDITS);
    if (wanted_length > LONGEST_COMPARED || length > LONGEST_COMPARED ||
        length > wanted_length + allowed || wanted_length > length + allowed) {
        return;
    }
    size_t distance = edit_distance(nearest->wanted, wanted_length, candidate, length);
    bool resembles = distance <= allowed && distance < wanted_length;
    if (resembles && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

// The length of the well-formed sequence at `bytes`, or 0.
static size_t utf8_sequence_length(const unsigned char *bytes) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t point = bytes[0] & (0xFFU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        point = point << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    return point >= SMALLEST[length] && point <= 0x10FFFF && !surrogate ? length : 0;
}

bool wu_are_strings(wu_strings strings) {
    for (uint32_t i = 0; i < strings.count; i++) {
        if (!strings.items || !strings.items[i]) {
            return false;
        }
    }
    return true;
}

bool wu_is_utf8(const char *text) {
    while (*text) {
        size_t length = utf8_sequence_length((const unsigned char *)text);
        if (length == 0) {
            return false;
        }
        text += length;
    }
    return true;
}

static const char *read_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    char *end = NULL;
    *exponent = strtol(text + 1, &end, 10);
    bool fits = *exponent >= -LARGEST_EXPONENT && *exponent <= LARGEST_EXPONENT;
    return end > text + 1 && fits ? end : NULL;
}

// strtod expects the locale's decimal mark, so it is given a text with none: 1.25 as 125e-2.
const char *wu_read_number(const char *text, double *number) {
    const char *whole = text + (*text == '-' || *text == '+');
    size_t whole_digits = strspn(whole, "0123456789");
    const char *fraction = whole + whole_digits + (whole[whole_digits] == '.');
    size_t fraction_digits = strspn(fraction, "0123456789");
    size_t digits = whole_digits + fraction_digits;
    long exponent = 0;
    const char *end = read_exponent(fraction + fraction_digits, &exponent);
    if (!end || digits == 0 || digits > MOST_DIGITS) {
        return NULL;
    }
    char plain[MOST_DIGITS + 32];
    (void)snprintf(plain, sizeof plain, "%s%.*s%.*se%ld", *text == '-' ? "-" : "",
                   (int)whole_digits, whole, (int)fraction_digits, fraction,
                   exponent - (long)fraction_digits);
    *number = strtod(plain, NULL);
    return isfinite(*number) ? end : NULL;
}

uint64_t wu_hash(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ next[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

uint64_t wu_hash_string(uint64_t hash, const char *text) {
    // With its terminator, so that "ab" then "c" differs from "a" then "bc".
    return wu_hash(hash, text, strlen(text) + 1);
}
