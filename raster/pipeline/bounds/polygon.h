/* What a clipper leaves of a triangle. The bounds do not clip, but a GPU draws this polygon as a
 * fan, and what its set-up loses depends on the shapes of the fan's pieces. */
#ifndef PLUMB_PIPELINE_BOUNDS_POLYGON_H
#define PLUMB_PIPELINE_BOUNDS_POLYGON_H

#include "pipeline/geometry.h"

enum { AT_X, AT_Y, AT_Z, AT_W, AT_DISTANCES };

/* In clip space, with x and y scaled so that x / w is in pixels from the viewport's centre. */
struct clip_triangle {
    double corners[3][AT_DISTANCES + PLUMB_MAX_CLIP_DISTANCES];
    double errors[4]; /* of any corner */
};

/* A corner may slide with the cut that made it, and with each of the four cuts of the triangle's
 * edges at the near and far planes. */
enum { OWN_SLIDE = 4, SLIDES };

struct polygon {
    int count;
    double origin[2];               /* from the viewport's centre */
    double corners[MAX_CORNERS][2]; /* in pixels from that origin */
    double errors[MAX_CORNERS][2];
    struct clip_corner {
        double at[AT_DISTANCES + PLUMB_MAX_CLIP_DISTANCES];
        double slides[SLIDES][4]; /* how far it may be, either way */
    } clip[MAX_CORNERS];
};

/* NVIDIA clips to the near and far planes alone, and llvmpipe to the sides of the view and the clip
 * distances too. */
enum clip_planes { NEAR_AND_FAR_PLANES = 2, ALL_PLANES = 6 };

void plumb_clipped_polygon(const struct batch *batch, const struct clip_triangle *triangle,
                           enum clip_planes planes, const double origin[2],
                           struct polygon *polygon);

#endif
