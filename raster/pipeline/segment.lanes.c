/* Queues the fragments of lines and points, with their depths and varyings or the ranges of those.
 *
 * A GPU takes a pixel's values where the pixel falls on the line: square to it, or along the minor
 * axis. Past an end it may extrapolate or not. Every value is monotonic along the line, so its
 * range is the hull of what it is at the first and the last such place. */
#include "pipeline/segment.h"

#include "pipeline/bounds/depth_stencil.h"

/* The two vertices' weights, over w, at one place on the line. */
struct weights {
    double of[2];
};

static struct weights weights_at(const struct segment *segment, double along)
{
    const double first = (1 - along) / segment->w[0], second = along / segment->w[1];
    return (struct weights){{first * (1 - segment->cuts[0]) + second * (1 - segment->cuts[1]),
                             first * segment->cuts[0] + second * segment->cuts[1]}};
}

static double major_length(const struct segment *segment)
{
    const int major = major_axis(segment);
    return fabs(segment->ends[1][major] - segment->ends[0][major]);
}

/* The pixels over which a plane's error builds up. */
static double span_of(const struct segment *segment)
{
    return greatest(segment->work->width, segment->work->height) + TILE;
}

/* Widens `along` by where a GPU may take a place to be. An end that is off turns the line, too. */
static void add_place(const struct segment *segment, const double at[2], double along[2])
{
    const struct plumb_allowances *allow = &segment->batch->vertex.allow;
    const double error =
        segment->error + span_of(segment) * (double)(allow->interpolation_ulp * ULP);
    const double length = major_length(segment) - 2 * error;
    double places[3] = {plumb_segment_along(segment, at)}, distance = 0;
    for (int axis = 0; axis < 2; axis++) {
        double run = segment->ends[1][axis] - segment->ends[0][axis],
               offset = at[axis] - segment->ends[0][axis];
        places[1 + axis] = fabs(run) + 2 * error >= length && length > 0 ? offset / run : places[0];
        distance += fabs(offset - run * fmin(fmax(places[0], 0), 1));
    }
    const double slack =
        length > 0 ? (2 * error * (1 + 2 * distance / length) + (double)allow->line_pixels) / length
                   : (double)INFINITY;
    for (int i = 0; i < 3; i++) {
        along[0] = fmin(along[0], fmin(places[i] - slack, segment->kept[1]));
        along[1] = fmax(along[1], fmax(places[i] + slack, segment->kept[0]));
    }
}

/* The weights at the first and the last place that stands for the pixel, and returns how many
 * differ. */
static int find_weights(const struct segment *segment, const double centre[2],
                        const double sample[2], bool of_depth, struct weights weights[2])
{
    double along[2] = {INFINITY, -INFINITY};
    if (segment->batch->corner_count == 1) {
        weights[0] = weights_at(segment, 0);
        return 1;
    }
    if (!segment->work->bounds) {
        weights[0] = weights_at(
            segment, fmin(fmax(plumb_segment_along(segment, of_depth ? sample : centre), 0), 1));
        return 1;
    }
    add_place(segment, centre, along);
    add_place(segment, sample, along);
    for (int i = 0; i < 2; i++)
        weights[i] = weights_at(segment, along[i]);
    return 2;
}

/* The sum of the vertices' values by their weights, which a perspective divides by the weights'
 * own. */
static struct ball interpolate(const struct segment *segment, struct weights weights,
                               const struct ball values[2], bool perspective, double offset)
{
    const double sum = weights.of[0] + weights.of[1], scale = perspective ? 1 / sum : 1;
    struct ball result = {0, 0};
    double terms = offset, leverage = (fabs(weights.of[0]) + fabs(weights.of[1])) / sum;
    for (int end = 0; end < 2; end++) {
        const double weight = weights.of[end] * scale;
        result.middle += weight * values[end].middle;
        result.radius += fabs(weight) * values[end].radius;
        terms += fabs(weight * values[end].middle);
    }
    if (!segment->work->bounds)
        return result;
    /* An error in w changes each weight by that share, which a constant does not feel in
     * perspective. */
    const double moved =
        perspective ? fabs(values[1].middle - values[0].middle) * leverage * leverage : terms;
    /* The planes of value / w and of 1 / w each err by a share of their rise across the target. */
    const double rise = segment->batch->corner_count == 1 || !perspective
                            ? 0
                            : fabs(1 / segment->w[1] - 1 / segment->w[0]) /
                                  fmax(major_length(segment), segment->error) * span_of(segment) /
                                  sum;
    const double noise =
        (double)(segment->batch->vertex.allow.interpolation_ulp * ULP) * (1 + rise);
    result.radius += moved * segment->w_error + terms * (segment->rounding + 2 * noise) * leverage;
    if (!(sum > 0))
        result.radius = NAN;
    return result;
}

static struct ball field_at(const struct segment *segment, struct weights weights, int field)
{
    const struct batch *batch = segment->batch;
    struct ball values[2] = {{1, 0}, {1, 0}};
    const bool is_varying = field >= FIELD_VARYINGS,
               perspective =
                   is_varying && interpolation_of(batch, field - FIELD_VARYINGS) == PLUMB_SMOOTH;
    for (int end = 0; end < 2; end++) {
        const double w = segment->clip[end][3];
        if (field == FIELD_DEPTH)
            values[end] = (struct ball){segment->clip[end][2], segment->radii[end][2]};
        if (is_varying)
            values[end] = carried_by(segment, end, field - FIELD_VARYINGS);
        if (is_varying && !perspective)
            values[end] = (struct ball){values[end].middle * w,
                                        values[end].radius * fabs(w) +
                                            fabs(values[end].middle) * segment->radii[end][3]};
    }
    return interpolate(segment, weights, values, perspective,
                       field == FIELD_DEPTH ? (double)batch->depth_range.offset : 0);
}

static struct interval interval_of(struct ball ball)
{
    return finite_or_anything((struct interval){splat((float)(ball.middle - ball.radius)),
                                                splat((float)(ball.middle + ball.radius))});
}

/* It may be taken at the pixel's centre or at the sample, and from the vertex snapped or not. */
static struct interval point_coordinate(const struct segment *segment, int axis, double centre,
                                        double sample)
{
    const double vertex = segment->ends[0][axis];
    if (!segment->work->bounds)
        return point(splat((float)(0.5 + (centre - vertex) / segment->size[0])));
    const struct plumb_allowances *allow = &segment->batch->vertex.allow;
    const double error =
        segment->error + (double)allow->vertex_pixels +
        (fabs(vertex) + segment->size[1]) * (double)(2 * allow->interpolation_ulp * ULP);
    const double low = fmin(centre, sample) - vertex - error,
                 high = fmax(centre, sample) - vertex + error;
    return finite_or_anything(
        (struct interval){splat((float)(0.5 + low / segment->size[low > 0])),
                          splat((float)(0.5 + high / segment->size[high < 0]))});
}

/* The words of a field that is the same all over the primitive. False for the others. */
static bool flat_field(const struct segment *segment, int field, int32_t words[2])
{
    const struct batch *batch = segment->batch;
    const int varying = field - FIELD_VARYINGS;
    if (field == FIELD_FRONT || (varying >= 0 && varying == batch->primitive_varying)) {
        words[0] = words[1] = field == FIELD_FRONT ? -1 : primitive_number(batch, segment->indices);
        return true;
    }
    if (varying < 0 || interpolation_of(batch, varying) < PLUMB_FLAT ||
        batch->varyings[varying] >= PLUMB_MAX_VARYINGS)
        return false;
    const int32_t *record = record_of(batch, segment->indices[0]);
    for (int end = 0; end < 2; end++)
        words[end] = record[segment->work->bounds ? RECORD_VARYING_RANGES + 2 * varying + end
                                                  : RECORD_VARYINGS + varying];
    return true;
}

static int coordinate_axis(const struct batch *batch, int field)
{
    return field < FIELD_VARYINGS ? -1
                                  : batch->varyings[field - FIELD_VARYINGS] - PLUMB_MAX_VARYINGS;
}

struct pixel {
    double centre[2], sample[2];
    struct weights weights[2][2]; /* for the varyings, and for the depth */
    int count;                    /* of each that differ */
};

static void find_pixel(const struct segment *segment, int x, int y, struct pixel *pixel)
{
    for (int axis = 0; axis < 2; axis++) {
        pixel->centre[axis] = (axis ? y : x) + 0.5;
        pixel->sample[axis] = (axis ? y : x) + (double)segment->batch->sample[axis] / SUBPIXELS;
    }
    for (int of_depth = 0; of_depth < 2; of_depth++)
        pixel->count =
            find_weights(segment, pixel->centre, pixel->sample, of_depth, pixel->weights[of_depth]);
}

static struct interval field_range(const struct segment *segment, const struct pixel *pixel,
                                   int field)
{
    const struct batch *batch = segment->batch;
    const int axis = coordinate_axis(batch, field);
    const struct weights *own = pixel->weights[field == FIELD_DEPTH];
    struct interval range =
        axis >= 0 ? point_coordinate(segment, axis, pixel->centre[axis], pixel->sample[axis])
                  : interval_of(field_at(segment, own[0], field));
    if (pixel->count > 1)
        range = hull(range, interval_of(field_at(segment, own[1], field)));
    if (field == FIELD_DEPTH)
        range = window_depths(batch, range);
    return field == FIELD_DEPTH && segment->work->bounds ? maybe_clamped(batch, range) : range;
}

/* A point's fields are the same all over it, but for its coordinates. */
static void queue_pixels(struct tile *tile, const struct segment *segment, int row, int x, int y,
                         unsigned taken)
{
    const bool is_point = segment->batch->corner_count == 1;
    struct pixel pixels[ROW];
    for (unsigned left = taken; left; left &= left - 1)
        find_pixel(segment, x + __builtin_ctz(left) % STAMP, y + __builtin_ctz(left) / STAMP,
                   &pixels[__builtin_ctz(left)]);
    for (int field = 0; field < tile->field_count; field++) {
        int32_t words[2], *to = field_of(tile, row, field);
        const bool is_flat = flat_field(segment, field, words),
                   varies = !is_point || coordinate_axis(segment->batch, field) >= 0;
        for (unsigned left = taken; left; left &= left - 1) {
            const int lane = __builtin_ctz(left);
            if (!is_flat && (varies || left == taken)) {
                const struct interval range = field_range(segment, &pixels[lane], field);
                words[0] = bits_of(range.low[0]);
                words[1] = bits_of(range.high[0]);
            }
            to[lane] = words[0];
            if (tile->row_words > ROW)
                to[ROW + lane] = words[1];
        }
    }
}

static void cover_stamp(struct tile *tile, const struct segment *segment, struct window window,
                        int x, int y)
{
    unsigned possible = 0, certain = 0;
    unsigned lanes = lanes_in_window(window, x, y) & plumb_segment_candidates(segment, x, y);
    if (segment->batch->corner_count == 1 && !segment->work->bounds) {
        possible = certain = lanes;
        lanes = 0;
    }
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        enum segment_coverage coverage =
            plumb_segment_covers(segment, x + lane % STAMP, y + lane / STAMP);
        possible |= (unsigned)(coverage != NOT_COVERED) << lane;
        certain |= (unsigned)(coverage == SURELY_COVERED) << lane;
    }
    if (!possible || !LEVEL(make_room)(tile, 1))
        return;
    unsigned taken = tile->batch->fragment.uses_quads ? whole_quads(possible) : possible;
    int row = claim_row(tile, stamp_at(x, y), taken, false);
    tile->rows[row].covered |= (uint16_t)possible;
    tile->rows[row].certain |= (uint16_t)certain;
    queue_pixels(tile, segment, row, x, y, taken);
}

void LEVEL(cover_segments)(struct tile *tile, const uint32_t *entries, int count)
{
    for (int i = 0; i < count && !tile->lost && !tile->own->out_of_memory; i++) {
        struct segment segment;
        if (!plumb_place_segment(tile->work, tile->batch, indices_of(tile->batch, entries[i]),
                                 &segment))
            continue;
        tile->lost = segment.anywhere;
        const struct window window = overlap(segment.window, tile->window);
        if (tile->lost || is_empty(window) || !plumb_segment_nears(&segment, window))
            continue;
        if (tile->row_count >= STAMPS)
            (tile->work->bounds ? LEVEL(shade_bounds) : LEVEL(shade))(tile);
        for (int y = window.top & -STAMP; y <= window.bottom; y += STAMP)
            for (int x = window.left & -STAMP; x <= window.right; x += STAMP)
                if (plumb_segment_nears(&segment,
                                        (struct window){x, y, x + STAMP - 1, y + STAMP - 1}))
                    cover_stamp(tile, &segment, window, x, y);
    }
}
