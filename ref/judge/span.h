/* A capture beside its bounds, a few pixels at a time, in terms that both formats can express. */
#ifndef PLUMB_JUDGE_SPAN_H
#define PLUMB_JUDGE_SPAN_H

#include "run/codes.h"

#include <plumbline/judge.h>

#include <math.h>
#include <string.h>

enum { SPAN = 64 };

struct colors {
    float at[4][SPAN];
};

/* A change that may have befallen a correct picture on its way into the capture. */
struct capture_fault {
    bool flip_x, flip_y;
    int shift_x, shift_y;
    /* Turns one pixel's bounds into those of the changed pixel. */
    void (*recolor)(float low[4], float high[4]);
    bool rounds; /* `recolor` acts on values that had not yet been stored */
};

enum fit {
    SAME_VALUES,
    FINER_CAPTURE,   /* it is stored as the surface would store it */
    COARSER_CAPTURE, /* the bounds are rounded outward to what it can hold */
};

struct comparison {
    struct plumb_image picture, low, high, capture; /* borrowed */
    struct plumb_image before[PLUMB_MAX_BEFORE];
    int before_count;
    struct plumb_texture capture_bounds, spread;
    const uint8_t *left_out;
    enum plumb_format surface_format; /* the picture's, before it was taken as the capture's */
    bool exact;
    int channels;
    enum fit fit;
    const struct capture_fault *capture_fault; /* or NULL */
};

bool plumb_comparison_init(struct comparison *comparison, const struct plumb_evidence *evidence,
                           struct plumb_error *error);

/* A view of `count` columns from `x` on. */
static inline struct plumb_image columns_of(const struct plumb_image *image, int x, int count)
{
    return (struct plumb_image){.format = image->format,
                                .width = count,
                                .height = image->height,
                                .stride = image->stride,
                                .words = image->words + x};
}

static inline bool have_same_span(const struct plumb_image *a, const struct plumb_image *b, int x,
                                  int y, int count)
{
    for (int plane = 0; plane < plumb_format_info(a->format)->planes; plane++)
        if (memcmp(plumb_image_row(a, plane, y) + x, plumb_image_row(b, plane, y) + x,
                   (size_t)count * sizeof(uint32_t)) != 0)
            return false;
    return true;
}

struct span {
    struct colors capture, low, high, expected;
    /* Each pixel's greatest over its channels. A NaN counts as infinitely far. */
    float excess[SPAN], difference[SPAN];
    struct colors width; /* until it is measured, only what a coarse capture has lost */
};

void plumb_span_read(struct span *span, const struct comparison *comparison, int x, int y,
                     int count);

/* Completes `width`. Colours of an sRGB surface are from then on its codes, as those of
 * plumb_span_read_before are. */
void plumb_span_measure_widths(struct span *span, const struct comparison *comparison, int x, int y,
                               int count);
void plumb_span_read_before(struct colors *colors, const struct comparison *comparison, int index,
                            int x, int y, int count);

/* The span's pixel `index`, in the channel where it is farthest out. Leaves x and y at 0. */
struct plumb_stray plumb_span_stray(const struct span *span, const struct comparison *comparison,
                                    int index);

static inline float greater_of(float a, float b)
{
    return a > b ? a : b;
}

static inline float lesser_of(float a, float b)
{
    return a < b ? a : b;
}

static inline int fewer_of(int a, int b)
{
    return a < b ? a : b;
}

/* Two equal infinities are no distance apart. Anything else that gives NaN is infinitely far. */
static inline float distance_up(float from, float to)
{
    float distance = to - from;
    distance = distance == distance ? distance : INFINITY;
    return from >= to ? 0 : distance;
}

/* Equal values, and two NaNs, are no distance apart. One NaN is infinitely far. */
static inline float distance_between(float a, float b)
{
    return lesser_of(distance_up(a, b) + distance_up(b, a), (a != a) & (b != b) ? 0 : INFINITY);
}

/* A box of no width is empty. */
static inline struct plumb_rect box_around(struct plumb_rect a, struct plumb_rect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    int x = fewer_of(a.x, b.x), y = fewer_of(a.y, b.y);
    return (struct plumb_rect){x, y, -fewer_of(x - a.x - a.width, x - b.x - b.width),
                               -fewer_of(y - a.y - a.height, y - b.y - b.height)};
}

#endif
