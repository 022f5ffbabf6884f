/* Each pixel's own scale: how wide its bounds may be before they hide something that shows.
 * Everything is measured as it is stored, so sRGB in its codes. */
#ifndef PLUMB_JUDGE_SCALE_H
#define PLUMB_JUDGE_SCALE_H

#include "judge/block.h"

struct scale {
    struct plumb_image picture; /* borrowed */
    enum { COLOR_CODES, COLOR_FLOATS, DEPTHS, LABELS } kind;
    float range; /* the widest spread of finite values in any one channel, or 1 if it is flat */
    float least; /* the format's own rounding: no difference this small counts */
};

bool plumb_scale_find(struct plumb_engine *engine, const struct comparison *comparison,
                      struct scale *scale, struct plumb_error *error);

/* How many pixels are more than a few strays. */
static inline uint32_t more_than_strays(const struct plumb_image *picture)
{
    const uint32_t share = (uint32_t)picture->width * (uint32_t)picture->height / 8192;
    return share > PLUMB_PATCH_PIXELS ? share : PLUMB_PATCH_PIXELS;
}

/* One row of a block. */
struct row_scale {
    struct colors contrast; /* the greatest step to one of the four neighbours */
    struct colors visible;  /* a difference above this shows */
    struct colors widest;   /* bounds that are wider are undecided */
    struct colors full;     /* a step this large counts in full, so that no pixel outweighs all */
};

/* `count` pixels from (x, y). */
void plumb_scale_row(const struct scale *scale, int x, int y, int count, struct row_scale *row);

#endif
