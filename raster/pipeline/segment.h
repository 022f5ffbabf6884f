/* Lines and points, for the picture and the bounds alike. A point is a segment whose ends are one.
 *
 *   segment.c         clips one and places it on the screen;
 *   segment_cover.c   says which samples it covers;
 *   segment.lanes.c   interpolates along it, and queues its fragments. */
#ifndef PLUMB_PIPELINE_SEGMENT_H
#define PLUMB_PIPELINE_SEGMENT_H

#include "pipeline/geometry.h"

/* In the picture every radius and error is 0, and the ends are snapped. */
struct segment {
    const struct geometry_work *work;
    const struct batch *batch;
    const uint32_t *indices;
    double clip[2][4], radii[2][4]; /* of its two vertices */

    /* What clipping may leave of it: from 0 at the first vertex to 1 at the second, in clip space.
     */
    double cuts[2];
    double ends[2][2], w[2]; /* there; in pixels */
    double error;            /* how far a GPU may put it from there, in pixels along each axis */
    double w_error;          /* as a share of w */
    double rounding;         /* of a value at an end, as a share of the vertices' larger */
    double kept[2]; /* what clipping surely leaves, from 0 to 1 between `ends`; out of order if
                       nothing */
    double size[2]; /* of a point: the least and the greatest */

    bool anywhere;        /* bounds: nothing else is known */
    struct window window; /* the pixels that it may touch */
};

/* False if it surely touches no pixel. */
bool plumb_place_segment(const struct geometry_work *work, const struct batch *batch,
                         const uint32_t indices[3], struct segment *segment);

enum segment_coverage { NOT_COVERED, MAYBE_COVERED, SURELY_COVERED };

/* For the sample of pixel (x, y). The picture has no maybe. */
enum segment_coverage plumb_segment_covers(const struct segment *segment, int x, int y);

/* The lanes of the stamp at pixel (x, y), less some that it surely does not cover. For a point in
 * the picture, it covers all the rest that are in its window. */
unsigned plumb_segment_candidates(const struct segment *segment, int x, int y);

/* False if it surely covers nothing in the window. */
bool plumb_segment_nears(const struct segment *segment, struct window window);

/* How far along it a place is, square to it: 0 at the first end and 1 at the second. */
double plumb_segment_along(const struct segment *segment, const double at[2]);

/* 0 if it runs at least as far along x as along y, and otherwise 1. */
static inline int major_axis(const struct segment *segment)
{
    return fabs(segment->ends[1][0] - segment->ends[0][0]) <
           fabs(segment->ends[1][1] - segment->ends[0][1]);
}

/* A number, and how far a GPU's may be from it. */
struct ball {
    double middle, radius;
};

static inline struct ball ball_between(float low, float high)
{
    return (struct ball){0.5 * (double)low + 0.5 * (double)high,
                         0.5 * (double)high - 0.5 * (double)low};
}

/* What the record of the segment's vertex number `end` carries at `index`. */
static inline struct ball carried_by(const struct segment *segment, int end, int index)
{
    const int32_t *record = record_of(segment->batch, segment->indices[1 + end]);
    if (segment->work->bounds)
        return ball_between(carried_end(record, index, 0), carried_end(record, index, 1));
    return (struct ball){float_of(record[RECORD_VARYINGS + index]), 0};
}

#endif
