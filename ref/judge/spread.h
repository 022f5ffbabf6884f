/* The least and the greatest that several pictures have at each pixel. */
#ifndef PLUMB_JUDGE_SPREAD_H
#define PLUMB_JUDGE_SPREAD_H

#include <plumbline/raster.h>

/* Start from all zeros. Where any picture had NaN, both ends have it. */
struct spread {
    struct plumb_image low, high;
};

/* Every picture has the format and the size of the first. */
bool plumb_spread_add(struct spread *spread, struct plumb_engine *engine,
                      const struct plumb_image *picture, struct plumb_error *error);
void plumb_spread_destroy(struct spread *spread);

#endif
