// Written in GCC's and Clang's vector notation, which becomes SSE2 or NEON. The arithmetic is that
// of pixels.h: the even and the odd bytes of the pixels are worked on apart, in 16 bits each.
#include "studio/spans.h"

#include <string.h>

enum {
    LANES = 4
};

typedef uint32_t quad __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef uint16_t halves __attribute__((vector_size(16)));

typedef struct split {
    halves even, odd;
} split;

static inline split split_up(quad pixels) {
    return (split){(halves)pixels & 255, (halves)pixels >> 8};
}

static inline quad join(split pixels) {
    return (quad)(pixels.even | pixels.odd << 8);
}

static inline halves doubled(quad amounts) {
    return (halves)(amounts | amounts << 16);
}

// `amount` runs from 0 to 256.
static inline split mixed(split from, split to, halves amount) {
    return (split){((from.even << 8) + (to.even - from.even) * amount) >> 8,
                   ((from.odd << 8) + (to.odd - from.odd) * amount) >> 8};
}

// Rounds first * second / 255.
static inline halves product(halves first, halves second) {
    halves whole = first * second + 128;
    return (whole + (whole >> 8)) >> 8;
}

static inline halves saturated(halves sum) {
    return (sum | -(sum >> 8)) & 255;
}

static inline quad blended(split source, quad behind) {
    halves alpha = doubled((quad)source.odd >> 16);
    halves rest = 256 - alpha - (alpha >> 7);
    split old = split_up(behind);
    return join((split){saturated(source.even + (old.even * rest >> 8)),
                        saturated(source.odd + (old.odd * rest >> 8))});
}

// Over as many of the four as there are.
static inline void blend_into(uint32_t *pixels, int count, split source) {
    quad four;
    if (count >= LANES) {
        memcpy(&four, pixels, sizeof four);
        four = blended(source, four);
        memcpy(pixels, &four, sizeof four);
        return;
    }
    int second = count > 1;
    four = blended(source, (quad){pixels[0], pixels[second], pixels[count - 1], 0});
    pixels[count - 1] = four[2];
    pixels[second] = four[1];
    pixels[0] = four[0];
}

void studio_fill_span(uint32_t *pixels, int count, uint32_t colour) {
    const quad four = {colour, colour, colour, colour};
    int done = 0;
    for (; colour >> 24 == 255 && done + LANES <= count; done += LANES) {
        memcpy(pixels + done, &four, sizeof four);
    }
    for (; done < count; done += LANES) {
        blend_into(pixels + done, count - done, split_up(four));
    }
}

// In 256ths of a texel, from the centre of the first. Like clamp_to_int, it is defined for NaN.
static inline ints place_in(floats fraction, int size) {
    const float last = (float)((size - 1) * 256);
    floats place = fraction * (float)(size * 256) - 127.5F;
    place = (floats)((ints)place & (place > 0));
    ints is_past = place > last;
    place = (floats)(((ints)place & ~is_past) | ((ints)(last - (floats){0}) & is_past));
    return __builtin_convertvector(place, ints);
}

static inline split gather(const uint32_t *texels, ints at) {
    return split_up((quad){texels[at[0]], texels[at[1]], texels[at[2]], texels[at[3]]});
}

static inline split sampled(const studio_bitmap *texture, floats u, floats v) {
    ints x = place_in(u, texture->width);
    ints y = place_in(v, texture->height);
    ints across = x & 255;
    ints down = y & 255;
    ints upper = (y >> 8) * texture->width + (x >> 8);
    ints lower = upper + ((down != 0) & texture->width);
    ints next = (across != 0) & 1;
    const uint32_t *texels = texture->pixels;
    halves amount = doubled((quad)across);
    return mixed(mixed(gather(texels, upper), gather(texels, upper + next), amount),
                 mixed(gather(texels, lower), gather(texels, lower + next), amount),
                 doubled((quad)down));
}

void studio_texture_span(uint32_t *pixels, int count, const studio_bitmap *texture,
                         studio_walk walk, uint32_t tint) {
    const studio_bitmap bitmap = *texture; // which no store to a pixel can then change
    const split tints = split_up((quad){tint, tint, tint, tint});
    floats steps = {0, 1, 2, 3};
    for (int done = 0; done < count; done += LANES) {
        split texels = sampled(&bitmap, walk.u + steps * walk.step_u, walk.v + steps * walk.step_v);
        if (tint != UINT32_MAX) {
            texels = (split){product(texels.even, tints.even), product(texels.odd, tints.odd)};
        }
        blend_into(pixels + done, count - done, texels);
        steps += LANES;
    }
}
