/* Where a triangle may lie, on any correct GPU.
 *
 * Everything is homogeneous, with no clipping: a corner is (x, y, w), where x / w is
 * in pixels, and the edge from j to k has the function det(p, j, k). The triangle that a GPU draws
 * differs from this nominal one in two ways.
 *
 * Its corners are off in clip space, by the vertex program's error and by the clipper's. A point
 * that it draws is a convex mix of them, so it is off by no more than they are, and on the screen
 * by that much over the w *of that point*. This keeps a floor that crosses the near plane tight:
 * the corners that clipping makes are very uncertain on the screen, but the pixels in view are not.
 *
 * Then its corners are snapped, which moves any point by at most one step. */
#ifndef PLUMB_PIPELINE_BOUNDS_EDGES_H
#define PLUMB_PIPELINE_BOUNDS_EDGES_H

#include "pipeline/bounds/polygon.h"
#include "pipeline/extent.h"

/* Here and below, lane n is triangle n. Only what cancels is in double. */
struct triangle_ranges {
    const struct batch *batch;
    const int32_t *records[3][LANES];
    unsigned placed, anywhere; /* the rest are surely unseen */
    vdouble corners[3][4];     /* x and y from the viewport's centre */
    vfloat w[3];
    vfloat errors[3][4]; /* of edge n, from corner n to the next, and not of corner n */
    vfloat widest[4];    /* of those */
    vfloat reach[3];     /* how far edge n may move in view, in pixels; infinite if w may be 0 */
    vfloat clipping;     /* the clipper's relative error; 0 if no corner can be outside the view */
    vfloat
        side_errors[2]; /* of a cut along a side of the view, in x and in y; like errors, times w */
    vint in_front;      /* every w is surely positive */
    vint flat;          /* every w is surely 1, and every x and y is certain */
    unsigned cut_in_depth;    /* the near or far plane may cut it */
    unsigned cut_by_distance; /* a clip distance may */
    float step;               /* snapping, in pixels */
    vfloat steps[3];          /* the same for edge n, with all that grid.h's clipper adds */
    float rounding;           /* adding the viewport's centre, in pixels */
};

LANE_FUNCTION vfloat widest_step(const struct triangle_ranges *ranges)
{
    return greater(ranges->steps[0], greater(ranges->steps[1], ranges->steps[2]));
}

/* Every one of `indices` must be valid, and the first `count` matter. */
void LEVEL(load_triangle_ranges)(const struct batch *batch, const uint32_t *const indices[LANES],
                                 int count, struct triangle_ranges *ranges);

/* The pixels of `window` that each may touch, along x and along y. */
void LEVEL(possible_extents)(const struct triangle_ranges *ranges, struct window window,
                             struct extent extents[2]);

/* at + per_x * i + per_y * j, for the point (i, j) pixels from an origin. */
struct wide_line {
    vdouble at, per_x, per_y;
};

struct line {
    vfloat at, per_x, per_y;
};

/* The edge functions around an origin, and how far from zero each must be to have a certain sign
 * anywhere up to `span` pixels on. */
struct edges {
    struct wide_line wide[3];
    vdouble inverse; /* of the determinant */
    struct line lines[3];
    vfloat origin[2]; /* from the viewport's centre */
    vfloat slack[3];
    vfloat determinant;                        /* positive if clockwise */
    vfloat snapping_change, arithmetic_change; /* of the determinant, at most */
    vfloat change_per_pixel;                   /* the same if each corner moved one pixel */
};

/* The origin is the sample of the pixel `first`. */
void LEVEL(edge_functions)(const struct triangle_ranges *ranges, const vint first[2],
                           const vfloat span[2], struct edges *edges);

/* What a clipper leaves of triangle `n`, from the origin of `edges`. */
void LEVEL(clipped_polygon)(const struct triangle_ranges *ranges, const struct edges *edges, int n,
                            enum clip_planes planes, struct polygon *polygon);

/* What one sample makes of a triangle. Two triangles that share an edge agree about that edge. */
struct sample_coverage {
    uint8_t near_edges; /* bit n: edge n may pass on either side of the sample */
    int8_t winding;     /* 1 inside the nominal triangle if clockwise, -1 if not, 0 outside */
};

struct sample_coverage LEVEL(cover_sample)(const struct triangle_ranges *ranges, int triangle,
                                           int x, int y);

/* True if the two vertices land on the same spot on any GPU. */
bool plumb_same_place(const struct batch *batch, uint32_t a, uint32_t b);

#endif
