/* The range of a depth or a varying at a pixel.
 *
 * A GPU whose corners are off shows, at p, the surface point that belongs at p + d, where d is a
 * mix of the corners' displacements. So its value is the nominal one plus the gradient times d,
 * plus the same mix of the corners' own errors. Two kinds of GPU have been measured:
 *
 *   - NVIDIA lays its planes through the snapped corners. A covered pixel is inside those, so the
 *     mix is convex: d is at most the snapping step, and the value lies between the corners'.
 *   - llvmpipe lays them through the unsnapped corners. There is no step, but the pixel may be
 *     outside, where the mix extrapolates and magnifies every error by the `leverage`.
 *
 * The range is the hull of the two. */
#ifndef PLUMB_PIPELINE_BOUNDS_INTERPOLATE_H
#define PLUMB_PIPELINE_BOUNDS_INTERPOLATE_H

#include "pipeline/bounds/edges.h"
#include "pipeline/bounds/far_corners.h"
#include "pipeline/tile.h"

/* In these, lane n is triangle n. */
struct uncertain_plane {
    struct line line; /* value / w; for depth and PLUMB_NO_PERSPECTIVE, the value itself */
    vfloat slope;     /* of that line: the sum of both axes' */
    vfloat error; /* of the corners' values; for those two, all that the corners do to value * w */
    vfloat low, high; /* of the corners' values */
    vfloat terms;     /* what the line sums on its way to a pixel, at most */
    vfloat cancelled; /* what set-up in float32 may do to the line, if the triangle is thin */
};

/* In pixels: set-up errs in proportion to a plane's change over (x, y), and over `scatter` in any
 * direction. sliver.lanes.c has the reasons. */
struct thinness {
    vfloat x, y, scatter;
};

struct thinness LEVEL(thinness)(const struct triangle_ranges *ranges, const struct edges *edges);

/* What SwiftShader's set-up may do to a plane whose corners' values are 1, as a multiple of a
 * rounding, and how far a pixel may be from where the plane starts. */
struct anchoring {
    vfloat weights, distance[2];
};

struct anchoring LEVEL(anchoring)(const struct triangle_ranges *ranges, const struct edges *edges);

struct plane_ranges {
    vfloat step;        /* in pixels */
    float rounding;     /* likewise */
    float dividing;     /* the relative error of z / w */
    float depth_offset; /* as in struct depth_range */
    float noise;        /* a plane's error, as a share of its terms */
    vfloat errors[2];   /* of x - p.x * w and of y - p.y * w, for any corner and any p in reach */
    vfloat growth;      /* what those errors may multiply 1 / w by */
    vfloat leverage;    /* infinite if the unsnapped triangle may have no area */
    vfloat helper_leverage;     /* for a quad's pixels that are not covered */
    vfloat cut_step, cut_error; /* how far a cut at near or far may be from the planes' own */
    struct interval bias;
    struct uncertain_plane fields[FIELD_VARYINGS + PLUMB_MAX_VARYINGS];
    unsigned pieced;  /* the triangles whose `far` has a piece */
    unsigned notched; /* the triangles whose `far` has a notch */
    struct far_corners far[LANES];
};

void LEVEL(set_up_planes)(const struct tile *tile, const struct triangle_ranges *ranges,
                          const struct edges *edges, struct plane_ranges *planes);

/* From here on, the lanes are pixels of triangle number `n`. This is what all their fields share.
 */
struct sample_points {
    const struct plane_ranges *planes;
    int n;
    vfloat x, y;
    unsigned helpers;
    vfloat inverse_w, most_inverse_w;
    vfloat helper_leverage;
};

LANE_FUNCTION vfloat line_at(const struct line *line, int n, vfloat x, vfloat y)
{
    return (line->at[n] + line->per_x[n] * x) + line->per_y[n] * y;
}

/* A pixel that is not covered takes its values from a piece of the clipped triangle, which may be
 * far thinner than the whole. The formula is that of leverage_at. */
LANE_FUNCTION vfloat helper_leverage_at(const struct plane_ranges *planes, int n, vfloat x,
                                        vfloat y)
{
    vfloat most = splat(planes->helper_leverage[n]);
    for (int i = 0; planes->pieced >> n & 1 && i < planes->far[n].piece_count; i++) {
        const struct far_piece *piece = &planes->far[n].pieces[i];
        float left = piece->width - planes->step[n];
        vint near = splat_int(-1);
        for (int j = 0; j < 3; j++)
            near &= piece->limits[j][0] * x + piece->limits[j][1] * y + piece->limits[j][2] >= 0.0f;
        float leverage = left > 0 ? 1 + 2 * (1.5f + 2 * planes->step[n]) / left : INFINITY;
        most = pick(near, greater(most, splat(leverage)), most);
    }
    return most;
}

LANE_FUNCTION struct sample_points sample_points_at(const struct plane_ranges *planes, int n,
                                                    vfloat x, vfloat y, unsigned helpers)
{
    const struct uncertain_plane *plane = &planes->fields[FIELD_INVERSE_W];
    vfloat inverse_w = line_at(&plane->line, n, x, y);
    return (struct sample_points){planes,
                                  n,
                                  x,
                                  y,
                                  helpers,
                                  inverse_w,
                                  (magnitude(inverse_w) + plane->slope[n] * planes->step[n]) *
                                      planes->growth[n],
                                  helpers ? helper_leverage_at(planes, n, x, y) : splat(1)};
}

/* `slope` is per pixel, `loose` is what arithmetic on the corners may do to the value, and `terms`
 * is what the plane's noise scales with. */
struct estimate {
    const struct uncertain_plane *plane;
    vfloat value, slope, loose, terms, cancelled;
};

LANE_FUNCTION struct interval either_kind(const struct sample_points *points,
                                          struct estimate estimate)
{
    const struct uncertain_plane *plane = estimate.plane;
    const vfloat value = estimate.value, slope = estimate.slope, cancelled = estimate.cancelled;
    const struct plane_ranges *planes = points->planes;
    const int n = points->n;
    const vfloat loose = estimate.loose + slope * planes->rounding;
    vfloat snapped = loose + slope * planes->step[n], low = splat(plane->low[n]),
           high = splat(plane->high[n]);
    struct interval inside = {lesser(greater(value - snapped, low), high),
                              greater(lesser(value + snapped, high), low)};
    struct interval range =
        hull(inside, widen(point(value), pick(snapped == 0.0f, snapped,
                                              loose * planes->leverage[n] + cancelled)));
    if (points->helpers)
        range = pick_interval(bits_mask(points->helpers) & (snapped != 0.0f),
                              widen(point(value), snapped * points->helper_leverage + cancelled),
                              range);
    return finite_or_anything(widen(range, estimate.terms * planes->noise));
}

LANE_FUNCTION struct estimate linear_estimate(const struct sample_points *points, int field)
{
    const struct uncertain_plane *plane = &points->planes->fields[field];
    vfloat value = line_at(&plane->line, points->n, points->x, points->y),
           slope = splat(plane->slope[points->n]);
    vfloat size = magnitude(value) + (field == FIELD_DEPTH ? points->planes->depth_offset : 0);
    return (struct estimate){
        plane,
        value,
        slope,
        plane->error[points->n] * points->most_inverse_w +
            (field == FIELD_DEPTH ? size * points->planes->dividing : splat(0)),
        plane->terms[points->n] + size,
        splat(plane->cancelled[points->n])};
}

LANE_FUNCTION struct interval linear_range(const struct sample_points *points, int field)
{
    return either_kind(points, linear_estimate(points, field));
}

/* The depths by which the near and far planes may judge a sample. */
LANE_FUNCTION struct interval depth_for_clipping(const struct sample_points *points,
                                                 struct interval depth)
{
    const struct plane_ranges *planes = points->planes;
    const int n = points->n;
    if (planes->cut_step[n] == 0)
        return depth;
    return widen(depth, planes->fields[FIELD_DEPTH].slope[n] *
                            (planes->cut_step[n] + planes->cut_error[n] * points->most_inverse_w));
}

/* What all of a pixel's smooth varyings share. */
struct perspective {
    vfloat moved_x, moved_y; /* by arithmetic, in pixels */
    vfloat w, most_w;
};

LANE_FUNCTION struct perspective perspective_at(const struct sample_points *points)
{
    const struct plane_ranges *planes = points->planes;
    const struct uncertain_plane *d = &planes->fields[FIELD_INVERSE_W];
    const int n = points->n;
    vfloat moved_x = planes->errors[0][n] * points->most_inverse_w,
           moved_y = planes->errors[1][n] * points->most_inverse_w;
    vfloat drop = d->slope[n] * (planes->step[n] + planes->rounding) +
                  fabsf(d->line.per_x[n]) * moved_x + fabsf(d->line.per_y[n]) * moved_y;
    if (points->helpers)
        drop = pick(bits_mask(points->helpers), drop * points->helper_leverage, drop);
    return (struct perspective){moved_x, moved_y, 1.0f / points->inverse_w,
                                1.0f / greater(splat(0), points->inverse_w - drop)};
}

/* With a = m / d, a(p + e) - a(p) = (grad m - a grad d) . e / d(p + e). */
LANE_FUNCTION struct estimate smooth_estimate(const struct sample_points *points,
                                              const struct perspective *view, int field)
{
    const struct uncertain_plane *m = &points->planes->fields[field],
                                 *d = &points->planes->fields[FIELD_INVERSE_W];
    const int n = points->n;
    vfloat value = line_at(&m->line, n, points->x, points->y) * view->w;
    vfloat per_x = magnitude(m->line.per_x[n] - value * d->line.per_x[n]) * view->most_w;
    vfloat per_y = magnitude(m->line.per_y[n] - value * d->line.per_y[n]) * view->most_w;
    vfloat terms =
        (m->terms[n] + magnitude(value) * d->terms[n]) * view->most_w + 2.0f * magnitude(value);
    return (struct estimate){m,
                             value,
                             per_x + per_y,
                             per_x * view->moved_x + per_y * view->moved_y + m->error[n],
                             terms,
                             (m->cancelled[n] + magnitude(value) * d->cancelled[n]) * view->most_w};
}

/* How far a pixel's error may be from the one at its quad's centre. An error is a mix of the
 * corners', and the mix changes little over half a pixel: by less than half of what the helpers'
 * leverage has above 1, and by what w does. Only the plane's noise is each pixel's own. */
LANE_FUNCTION vfloat stray_in_quad(const struct sample_points *points,
                                   const struct perspective *view, struct estimate estimate)
{
    const struct plane_ranges *planes = points->planes;
    const vfloat leverage = helper_leverage_at(planes, points->n, points->x, points->y);
    const vfloat error =
        (estimate.loose + estimate.slope * (planes->rounding + planes->step[points->n])) *
            leverage +
        estimate.cancelled;
    return error * ((leverage - 1.0f) * 0.5f +
                    2.0f * planes->fields[FIELD_INVERSE_W].slope[points->n] * view->most_w) +
           estimate.terms * planes->noise;
}

#endif
