/* How quickly the error of a large triangle's depth can change from pixel to pixel.
 *
 * A GPU draws what its clipper leaves as a fan of flat pieces. Each corner has an error of its own,
 * but pieces that meet share their corners. So the error is continuous, and linear on each piece,
 * where its slope is the corners' errors over the piece's width. A thin piece is a crease. */
#ifndef PLUMB_PIPELINE_BOUNDS_CREASES_H
#define PLUMB_PIPELINE_BOUNDS_CREASES_H

#include "pipeline/bounds/polygon.h"

/* Enough for polygons of seven corners and of five. */
enum { MOST_CREASES = 45 };

/* For one triangle, and the TILE x TILE pixels from its polygons' origin. */
struct creases {
    int count;
    struct crease {
        float slope;
        struct limit {
            float per_x, per_y, at, doubt; /* a pixel is so many steps along x or y outside it */
        } sides[3];
    } at[MOST_CREASES];
};

/* What a corner's depth may be off by: `clip` over its w, `share` of its depth and `offset`, and
 * `fixed`. It may also be moved by `place` in clip space, and then by `pixels`. */
struct corner_errors {
    double clip, share, offset, fixed, place[4], pixels;
};

/* Adds the pieces of a polygon. False if there are too many. */
bool plumb_add_creases(struct creases *creases, const struct polygon *polygon,
                       const struct corner_errors *errors);

/* `slope` holds from a pixel to every other, up to a change of `radius`: a steeper piece counts
 * only as far as it can be reached before that. No seam is nearer than `clear` steps. */
struct surroundings {
    vfloat slope, clear;
};

LANE_FUNCTION struct surroundings surroundings_at(const struct creases *creases, vfloat x, vfloat y,
                                                  vfloat radius)
{
    struct surroundings found = {splat(0), splat(INFINITY)};
    for (const struct crease *crease = creases->at; crease < creases->at + creases->count;
         crease++) {
        vfloat outside = splat(0), inside = splat(INFINITY);
        for (const struct limit *side = crease->sides; side < crease->sides + 3; side++) {
            const vfloat steps = side->per_x * x + side->per_y * y + side->at;
            outside = greater(steps - side->doubt, outside);
            inside = lesser(-steps - side->doubt, inside);
        }
        found.slope = greater(lesser(radius / outside, splat(crease->slope)), found.slope);
        found.clear = lesser(greater(inside, outside), found.clear);
    }
    return found;
}

#endif
