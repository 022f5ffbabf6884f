/* What a capture's being inside the bounds leaves unchecked. */
#ifndef PLUMB_JUDGE_DOUBT_H
#define PLUMB_JUDGE_DOUBT_H

#include "judge/scale.h"

/* A pixel's marks. */
enum {
    IS_OUTSIDE = 1,
    IS_DIFFERENT = 2, /* not the picture's value */
    IS_LOOSE = 4,     /* its bounds hold more than one value */
    IS_UNDECIDED = 8, /* they hold values that visibly differ */
    IS_EXCUSED = 16,  /* inside the bounds, it is visibly not the picture, or not in a spread */
    IS_APART = 32,    /* it differs by enough to count, if only faintly */
};

/* A part of a whole. */
struct share {
    double undecided, all;
};

struct doubt {
    uint32_t undecided, vouched, excused;   /* pixels */
    uint32_t foreign;                       /* those that are far from all that a spread has */
    struct share outline;                   /* each pixel counts by its contrast */
    struct share changes[PLUMB_MAX_BEFORE]; /* and here by its distance from each earlier picture */
};

/* Adds a span's pixels, each `weight` times, and sets their marks. Spoils the span. */
void plumb_doubt_add(struct doubt *doubt, const struct comparison *comparison,
                     const struct scale *scale, struct span *span, struct plumb_rect row,
                     uint32_t weight, uint8_t *marks);
void plumb_doubt_merge(struct doubt *doubt, const struct doubt *part);

/* Looks for PLUMB_PATCH_PIXELS excused pixels that touch, by a side or a corner, and gives the box
 * around the first such patch or an empty one. Clears that mark as it goes. */
struct plumb_rect plumb_doubt_find_patch(uint8_t *marks, int width, int height);

#endif
