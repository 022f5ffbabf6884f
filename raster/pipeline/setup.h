/* Triangle set-up for the picture: edge functions and planes, for a vector of triangles at once. */
#ifndef PLUMB_PIPELINE_SETUP_H
#define PLUMB_PIPELINE_SETUP_H

#include "pipeline/tile.h"

/* at_anchor + per_x * (x - anchor.x) + per_y * (y - anchor.y), in pixels. The anchor is the first
 * corner, or for a large triangle the nearest point in view, so a pixel's value does not depend on
 * the tile that draws it. */
struct planes {
    vfloat at_anchor, per_x, per_y;
};

/* In each member, lane n is triangle n. */
struct setup {
    unsigned drawn; /* a bit for each that is not culled and may cover a sample */
    vint front;     /* a mask */
    /* Its pixels are (i, j) from the first of this stamp, up to (last_x, last_y). */
    vint first_stamp, last_x, last_y;
    vfloat from_anchor[2]; /* to the centre of pixel (0, 0) */
    /* A sample is inside where all three of per_x * i + per_y * j + at_first are at least 0. The
     * fill rule is folded into at_first. Within a stamp, each goes up by `rise` at most. */
    vint per_x[3], per_y[3], at_first[3], rise[3];
    vint to_sample[MOST_SAMPLES][3];    /* what each that is drawn together adds to at_first */
    vfloat sample_depths[MOST_SAMPLES]; /* in place of the depth plane's at_anchor */
    struct planes fields[FIELD_VARYINGS + PLUMB_MAX_VARYINGS]; /* flat: the bits are in at_anchor */
};

/* A mask: the top and left edges, whose function is `per_x` and `per_y`. */
LANE_FUNCTION vint owns_ties(vint per_x, vint per_y)
{
    return (per_x > 0) | ((per_x == 0) & (per_y > 0));
}

/* `corners` holds the three records of each of `count` triangles, with every lane filled. */
void LEVEL(set_up)(const struct tile *tile, const int32_t *corners[3][LANES], int count,
                   struct setup *setup);

#endif
