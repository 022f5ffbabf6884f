/* The samples that a line or a point covers (Vulkan, Points and Line Segments; OpenGL 4.6, 14.5).
 *
 * The specifications describe three kinds of line, each a pixel wide:
 *
 *   - the pixels whose diamond it leaves, which is the picture's kind with one sample;
 *   - a rectangle, which is the picture's with several;
 *   - a parallelogram, whose short sides are along the minor axis.
 *
 * All three lie within half a pixel of the segment, and hold the parallelogram except for half a
 * pixel at each end. Those two shapes are the bounds, with the pixels round each end: a line
 * may have one fragment more than its diamonds, and llvmpipe's short diagonals do. */
#include "pipeline/segment.h"

enum line_kind { DIAMONDS, RECTANGLE, PARALLELOGRAM, LINE_KINDS };

/* The ends as seen from a place. For the picture these are multiples of 2^-8 below 2^16, so their
 * products are exact. */
struct view {
    double from[2], to[2], run[2];
    double cross; /* the place's distance from the line, times its length */
    int major;
};

static struct view view_from(const struct segment *segment, const double at[2])
{
    struct view view = {.major = major_axis(segment)};
    for (int axis = 0; axis < 2; axis++) {
        view.from[axis] = segment->ends[0][axis] - at[axis];
        view.to[axis] = segment->ends[1][axis] - at[axis];
        view.run[axis] = segment->ends[1][axis] - segment->ends[0][axis];
    }
    view.cross = view.from[0] * view.run[1] - view.from[1] * view.run[0];
    return view;
}

static double dot(const double a[2], const double b[2])
{
    return a[0] * b[0] + a[1] * b[1];
}

double plumb_segment_along(const struct segment *segment, const double at[2])
{
    const struct view view = view_from(segment, at);
    const double squared = dot(view.run, view.run);
    return squared > 0 ? -dot(view.from, view.run) / squared : 0;
}

/* Ties go as if the line were moved by (-e, -e^2), for a tiny e. That is the top-left rule too. */
static bool in_diamond(const double end[2])
{
    double distance = fabs(end[0]) + fabs(end[1]);
    return distance < 0.5 || (distance == 0.5 && end[0] > 0);
}

static bool in_band(const struct view *view, double limit)
{
    double change = view->run[1] != 0 ? -view->run[1] : view->run[0];
    return fabs(view->cross) < limit || (fabs(view->cross) == limit && view->cross * change < 0);
}

static bool line_covers(const struct view *view, enum line_kind kind)
{
    const int major = view->major;
    if (kind == RECTANGLE) {
        double from = dot(view->from, view->run), to = dot(view->to, view->run);
        bool forward = view->run[0] != 0 ? view->run[0] > 0 : view->run[1] > 0;
        return (forward ? from <= 0 && to > 0 : from < 0 && to >= 0) &&
               in_band(view, 0.5 * sqrt(dot(view->run, view->run)));
    }
    /* A line that enters a diamond and leaves it crosses its diagonal along the minor axis. */
    bool crosses = (view->from[major] <= 0) != (view->to[major] <= 0) &&
                   in_band(view, 0.5 * fabs(view->run[major]));
    return kind == PARALLELOGRAM ? crosses
                                 : (crosses || in_diamond(view->from)) && !in_diamond(view->to);
}

static enum line_kind kind_in_picture(const struct geometry_work *work)
{
    const uint32_t seed = work->pass->profile->rules.legal_run;
    if (seed)
        return (enum line_kind)(scramble(seed) % LINE_KINDS);
    return work->geometry->sample_count > 1 ? RECTANGLE : DIAMONDS;
}

static bool is_within(const struct segment *segment, const double at[2], double distance)
{
    double along = fmin(fmax(plumb_segment_along(segment, at), 0), 1), nearest[2];
    for (int axis = 0; axis < 2; axis++)
        nearest[axis] =
            segment->ends[0][axis] * (1 - along) + segment->ends[1][axis] * along - at[axis];
    return dot(nearest, nearest) <= distance * distance;
}

/* How far from the segment a GPU may cover a sample. An error along both axes is under 1.5 of
 * either. */
static double line_reach(const struct segment *segment)
{
    return 0.5 + 1.5 * (segment->error + (double)segment->batch->vertex.allow.line_pixels);
}

static enum segment_coverage line_may_cover(const struct segment *segment, const double at[2])
{
    const struct view view = view_from(segment, at);
    if (!is_within(segment, at, line_reach(segment))) {
        double nearer_end = fmin(fmax(fabs(view.from[0]), fabs(view.from[1])),
                                 fmax(fabs(view.to[0]), fabs(view.to[1])));
        return nearer_end <= 1 + segment->error ? MAYBE_COVERED : NOT_COVERED;
    }
    const double error = segment->error + (double)segment->batch->vertex.allow.line_pixels,
                 run = view.run[view.major], length = fabs(run),
                 along = -view.from[view.major] * (run < 0 ? -1 : 1);
    bool certain = along > segment->kept[0] * length + 0.5 + error &&
                   along < segment->kept[1] * length - 0.5 - error &&
                   fabs(view.cross) < (0.5 - 2 * error) * length;
    return certain ? SURELY_COVERED : MAYBE_COVERED;
}

/* A GPU may snap the vertex, and then the square's sides. */
static double point_error(const struct segment *segment)
{
    return segment->work->bounds
               ? segment->error + (double)segment->batch->vertex.allow.vertex_pixels
               : 0;
}

static bool may_be_in_point(const struct segment *segment, double offset)
{
    const double most = segment->size[1] / 2 + point_error(segment);
    return offset >= -most && offset < most;
}

static enum segment_coverage point_covers(const struct segment *segment, const double at[2])
{
    bool possible = true, certain = segment->kept[0] <= segment->kept[1];
    for (int axis = 0; axis < 2; axis++) {
        const double offset = at[axis] - segment->ends[0][axis];
        possible &= may_be_in_point(segment, offset);
        certain &= fabs(offset) < segment->size[0] / 2 - point_error(segment);
    }
    return !possible                           ? NOT_COVERED
           : certain || !segment->work->bounds ? SURELY_COVERED
                                               : MAYBE_COVERED;
}

enum segment_coverage plumb_segment_covers(const struct segment *segment, int x, int y)
{
    const struct batch *batch = segment->batch;
    const struct window pixel = {x, y, x, y};
    if (is_empty(overlap(segment->window, pixel)))
        return NOT_COVERED;
    if (segment->anywhere)
        return MAYBE_COVERED;
    const double centre[2] = {x + 0.5, y + 0.5},
                 sample[2] = {x + (double)batch->sample[0] / SUBPIXELS,
                              y + (double)batch->sample[1] / SUBPIXELS};
    enum segment_coverage coverage;
    if (batch->corner_count == 1) {
        coverage = point_covers(segment, sample);
    } else if (!segment->work->bounds) {
        enum line_kind kind = kind_in_picture(segment->work);
        const struct view view = view_from(segment, kind == DIAMONDS ? centre : sample);
        coverage = line_covers(&view, kind) ? SURELY_COVERED : NOT_COVERED;
    } else {
        /* Diamonds cover all of a pixel's samples, or none. */
        coverage = line_may_cover(segment, sample);
        if (segment->work->geometry->sample_count > 1 &&
            line_may_cover(segment, centre) != coverage)
            coverage = MAYBE_COVERED;
    }
    return coverage && is_empty(overlap(batch->window, pixel)) ? MAYBE_COVERED : coverage;
}

static unsigned point_candidates(const struct segment *segment, int x, int y)
{
    unsigned lanes[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const double first = (axis ? y : x) + (double)segment->batch->sample[axis] / SUBPIXELS;
        for (int i = 0; i < STAMP; i++)
            if (may_be_in_point(segment, first + i - segment->ends[0][axis]))
                lanes[axis] |= axis ? 0xfu << STAMP * i : 0x1111u << i;
    }
    return lanes[0] & lanes[1];
}

/* A covered pixel's centre is within the line's reach of it, or in the square round an end, and a
 * sample is up to half a pixel from there along each axis. The picture's reach is a diamond's. */
unsigned plumb_segment_candidates(const struct segment *segment, int x, int y)
{
    if (segment->anywhere)
        return UINT16_MAX;
    if (segment->batch->corner_count == 1)
        return point_candidates(segment, x, y);
    const struct view view = view_from(segment, (const double[]){x + 0.5, y + 0.5});
    const double reach = segment->work->bounds ? line_reach(segment) + 0.5 : 0.5,
                 offset = segment->work->geometry->sample_x || segment->work->geometry->sample_y
                              ? 0.5
                              : 0,
                 limit = (reach + offset + 0x1p-8) * (fabs(view.run[0]) + fabs(view.run[1]));
    unsigned lanes = 0;
    for (int lane = 0; lane < ROW; lane++) {
        const int right = lane % STAMP, down = lane / STAMP;
        lanes |= (unsigned)!(fabs(view.cross - right * view.run[1] + down * view.run[0]) > limit)
                 << lane;
    }
    return lanes;
}

bool plumb_segment_nears(const struct segment *segment, struct window window)
{
    const double centre[2] = {(window.left + window.right + 1) * 0.5,
                              (window.top + window.bottom + 1) * 0.5};
    const double half_diagonal =
        0.75 * (greatest(window.right - window.left, window.bottom - window.top) + 1);
    return segment->batch->corner_count == 1 ||
           is_within(segment, centre, line_reach(segment) + 1 + half_diagonal);
}
