/* What the depths of one large triangle have in common. A GPU may draw the whole of it a little too
 * near or too far, and each depth's range allows for that. But it cannot do the one at this pixel
 * and the other at the next, and a filter of depths sees only the difference. */
#ifndef PLUMB_REFINE_SHEETS_H
#define PLUMB_REFINE_SHEETS_H

#include <plumbline/image.h>

/* A GPU's depth is `nominal`, plus an error of at most `own`, plus the sheet's error there. That
 * changes by at most `slope` with each step along x or y to another pixel of the same sheet, so
 * long as this comes to less than half the width of the depth's range. Within `clear` steps it
 * changes evenly. */
struct sheet_point {
    uint32_t sheet; /* 0 for none */
    float nominal, own, slope, clear;
};

struct plumb_sheets {
    int width;
    uint32_t count; /* of the numbers that earlier passes may have given out */
    struct sheet_point by_pixel[];
};

static inline size_t sheet_index(const struct plumb_sheets *sheets, int x, int y)
{
    return (size_t)y * (size_t)sheets->width + (size_t)x;
}

#endif
