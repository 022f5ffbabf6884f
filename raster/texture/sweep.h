/* A sweep takes one plane of an image to the values of some channels in it. */
#ifndef PLUMB_TEXTURE_SWEEP_H
#define PLUMB_TEXTURE_SWEEP_H

#include "texture/sample.h"

struct sweep {
    struct channel first;
    int index;           /* the first's */
    int count;           /* of channels, which lie side by side in a word */
    int32_t *results[4]; /* NULL for one that nothing reads */
};

LANE_FUNCTION vfloat decode_nth(struct sweep sweep, int n, vint word)
{
    sweep.first.shift += n * sweep.first.bits;
    return decode_in(sweep.first, word);
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `n`
#define EACH_RESULT(sweep, n) \
    _Pragma("GCC unroll 4") for (int n = 0; n < (sweep).count; n++) if ((sweep).results[n])
// NOLINTEND(bugprone-macro-parentheses)

/* The sweep that starts at a channel, with no result if none is left to find. It gives `rows` rows
 * of those that the format lacks at once. */
static inline struct sweep sweep_from(const struct plumb_format_info *format, int index, int rows,
                                      int32_t *const results[4])
{
    struct sweep sweep = {.first = channel_of(format, index), .index = index, .count = 1};
    if ((format->encoding == PLUMB_UNORM && format->bits == 8) || format->encoding == PLUMB_HALF)
        sweep.count = 32 / format->bits;
    for (int n = 0; n < sweep.count; n++, index++) {
        if (index < format->channels)
            sweep.results[n] = results[index];
        for (int i = 0; index >= format->channels && results[index] && i < rows * ROW; i += LANES)
            store(results[index] + i, splat(missing_channel(index)));
    }
    return sweep;
}

LANE_FUNCTION struct sweep sweep_as(struct sweep sweep, enum plumb_encoding encoding, int bits)
{
    sweep.first = (struct channel){.encoding = encoding,
                                   .bits = bits,
                                   .plane = sweep.first.plane,
                                   .mask = (int32_t)(UINT32_MAX >> (32 - bits))};
    sweep.count = 32 / bits;
    return sweep;
}

/* Calls a LANE_FUNCTION whose first argument is a sweep, until all the results `to` are there. The
 * commonest encodings each get a copy of it with no decision left in it. */
#define SWEEP_IMAGE(function, image, rows, to, ...)                                            \
    for (int index_ = 0; index_ < 4;) {                                                        \
        struct sweep each_ = sweep_from(plumb_format_info((image)->format), index_, rows, to); \
        index_ += each_.count;                                                                 \
        if (!each_.results[0] && !each_.results[1] && !each_.results[2] && !each_.results[3])  \
            continue;                                                                          \
        if (each_.count == 4)                                                                  \
            function(sweep_as(each_, PLUMB_UNORM, 8), __VA_ARGS__);                            \
        else if (each_.count == 2)                                                             \
            function(sweep_as(each_, PLUMB_HALF, 16), __VA_ARGS__);                            \
        else if (each_.first.encoding == PLUMB_FLOAT)                                          \
            function(sweep_as(each_, PLUMB_FLOAT, 32), __VA_ARGS__);                           \
        else                                                                                   \
            function((struct sweep){each_.first, each_.index, 1, {each_.results[0]}},          \
                     __VA_ARGS__);                                                             \
    }

#endif
