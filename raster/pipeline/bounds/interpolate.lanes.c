#include "pipeline/bounds/interpolate.h"

#include "pipeline/bounds/depth_stencil.h"
#include "pipeline/grid.h"

/* Each corner's weight, over w, is the opposite edge's function over the determinant. */
LANE_FUNCTION void plane_through(const struct edges *edges, const vdouble values[3],
                                 struct uncertain_plane *plane)
{
    const struct wide_line *a = &edges->wide[1], *b = &edges->wide[2], *c = &edges->wide[0];
    plane->line.at =
        from_double((values[0] * a->at + values[1] * b->at + values[2] * c->at) * edges->inverse);
    plane->line.per_x = from_double(
        (values[0] * a->per_x + values[1] * b->per_x + values[2] * c->per_x) * edges->inverse);
    plane->line.per_y = from_double(
        (values[0] * a->per_y + values[1] * b->per_y + values[2] * c->per_y) * edges->inverse);
    plane->slope = magnitude(plane->line.per_x) + magnitude(plane->line.per_y);
}

/* For a field that is linear on the screen, given as value * w. */
static void linear_plane(const struct triangle_ranges *ranges, const struct edges *edges,
                         const vdouble values[3], vfloat error, struct uncertain_plane *plane)
{
    plane_through(edges, values, plane);
    /* An error in w moves a point toward the viewport's centre and scales its value, and the two
     * effects add up to a share of what the plane has at that centre. */
    const struct line line = plane->line;
    const vfloat *widest = ranges->widest;
    vfloat at_centre = line.at - line.per_x * edges->origin[0] - line.per_y * edges->origin[1];
    plane->error = error + magnitude(line.per_x) * widest[AT_X] +
                   magnitude(line.per_y) * widest[AT_Y] + magnitude(at_centre) * widest[AT_W];

    struct interval all = {splat(INFINITY), splat(-INFINITY)};
    for (int i = 0; i < 3; i++) {
        vfloat inverse_w = 1.0f / ranges->w[i], value = from_double(values[i]) * inverse_w;
        all = hull(
            all, widen(point(value), 2.0f * (error + magnitude(value) * widest[AT_W]) * inverse_w));
    }
    plane->low = pick(ranges->in_front, all.low, splat(-INFINITY));
    plane->high = pick(ranges->in_front, all.high, splat(INFINITY));
}

static void varying_plane(const struct triangle_ranges *ranges, const struct edges *edges,
                          bool linear, const struct interval corners[3],
                          struct uncertain_plane *plane)
{
    vdouble values[3];
    vfloat error = {0}, size = {0};
    for (int i = 0; i < 3; i++) {
        vfloat w = linear ? magnitude(ranges->w[i]) : splat(1), most = largest(corners[i]);
        values[i] = (to_double(corners[i].low) + to_double(corners[i].high)) * 0.5;
        if (linear)
            values[i] *= ranges->corners[i][AT_W];
        error = greater(error, (corners[i].high - corners[i].low) * 0.5f * w +
                                   (linear ? 2.0f * most * ranges->widest[AT_W] : splat(0)));
        size = greater(size, most * w);
    }
    /* Clipping interpolates it, and set-up multiplies it by a rounded 1 / w. */
    vfloat rounding =
        size * (2.0f * ranges->clipping + ranges->batch->vertex.allow.viewport_ulp * ULP);
    if (linear) {
        linear_plane(ranges, edges, values, error + rounding, plane);
        return;
    }
    plane_through(edges, values, plane);
    struct interval all = widen(hull(corners[0], hull(corners[1], corners[2])), rounding);
    plane->error = error + rounding;
    plane->low = all.low;
    plane->high = all.high;
}

static void varying_planes(const struct triangle_ranges *ranges, const struct edges *edges,
                           struct plane_ranges *planes)
{
    const struct batch *batch = ranges->batch;
    vint words[3][4];
    for (int varying = 0; varying < batch->carried_count; varying++) {
        struct interval corners[3];
        for (int i = 0, pair = varying % 2 * 2; i < 3; i++) {
            if (pair == 0)
                load_records(ranges->records[i], RECORD_VARYING_RANGES + 2 * varying, words[i]);
            corners[i] = (struct interval){(vfloat)words[i][pair], (vfloat)words[i][pair + 1]};
        }
        struct uncertain_plane *plane = &planes->fields[FIELD_VARYINGS + varying];
        if (interpolation_of(batch, varying) < PLUMB_FLAT) {
            varying_plane(ranges, edges, interpolation_of(batch, varying) == PLUMB_NO_PERSPECTIVE,
                          corners, plane);
        } else {
            plane->low = corners[0].low;
            plane->high = corners[0].high;
        }
    }
}

/* The sum of the magnitudes of the corners' weights, at most, for a point within `pixels` of a
 * triangle whose determinant may be off by `change`. */
LANE_FUNCTION vfloat leverage_at(const struct edges *edges, vfloat pixels, vfloat change)
{
    vfloat left = magnitude(edges->determinant) - change;
    return pick(left > 0.0f, 1.0f + 2.0f * (edges->change_per_pixel * pixels + change) / left,
                splat(INFINITY));
}

/* Vulkan, Depth Bias Computation: the slope is the gradient's larger component or its length, and
 * the unit is up to two of the format's steps. NVIDIA's is 2^-124 at a depth of 0. */
static struct interval depth_bias(const struct tile *tile, const struct triangle_ranges *ranges,
                                  const struct edges *edges, const struct plane_ranges *planes)
{
    const struct plumb_depth_state *state = &tile->batch->draw->state.depth;
    if (state->bias_units == 0 && state->bias_slope == 0)
        return point(splat(0));
    const struct uncertain_plane *depth = &planes->fields[FIELD_DEPTH];
    const struct plumb_allowances *allow = &tile->batch->vertex.allow;
    struct channel format = depth_stencil_of(tile).depth_format;
    /* Corners beyond the near and far planes are cut off, unless the depth is clamped. */
    struct interval corners = {confine(depth->low, 0, 1),
                               state->clamp ? greater(magnitude(depth->low), magnitude(depth->high))
                                            : confine(depth->high, 0, 1)};
    struct interval depths = window_depths(tile->batch, corners);
    struct interval unit = {bias_unit(format, greater(depths.low, splat(0))),
                            greater(2.0f * bias_unit(format, largest(depths)), splat(0x1p-124f))};
    struct interval bias = interval_mul(unit, point(splat(state->bias_units)), allow);
    if (state->bias_slope == 0)
        return bias;

    /* Snapping stretches the gradient, and the corners' errors tilt it. */
    vfloat stretch =
               leverage_at(edges, splat(0), edges->snapping_change + edges->arithmetic_change),
           steepness = {0};
    for (int j = 0; j < 3; j++)
        steepness += magnitude(edges->lines[j].per_x) + magnitude(edges->lines[j].per_y);
    vfloat farthest =
        greater(magnitude(ranges->w[0]), greater(magnitude(ranges->w[1]), magnitude(ranges->w[2])));
    vfloat error =
        depth->error + farthest * (corners.high + planes->depth_offset) * planes->dividing;
    vfloat tilt = 2.0f * error * steepness / magnitude(edges->determinant), x = depth->line.per_x,
           y = depth->line.per_y;
    struct interval slope = {
        greater(greater(magnitude(x), magnitude(y)) / stretch - tilt, splat(0)),
        (square_root(x * x + y * y) + tilt) * stretch};
    return interval_add(
        bias,
        interval_mul(finite_or_anything(slope),
                     point(splat(state->bias_slope * fabsf(tile->batch->depth_range.scale))),
                     allow),
        allow);
}

static void find_far_corners(const struct triangle_ranges *ranges, const struct edges *edges,
                             float span, struct plane_ranges *planes)
{
    planes->pieced = planes->notched = 0;
    for (unsigned lanes = mask_bits(ranges->clipping > 0.0f) & ranges->placed; lanes;
         lanes &= lanes - 1) {
        int n = __builtin_ctz(lanes);
        struct polygon polygon;
        LEVEL(clipped_polygon)(ranges, edges, n, NEAR_AND_FAR_PLANES, &polygon);
        plumb_far_corners(&polygon, span / 2, &planes->far[n]);
        planes->pieced |= (unsigned)(planes->far[n].piece_count > 0) << n;
        planes->notched |= (unsigned)(planes->far[n].notch_count > 0) << n;
    }
}

static bool is_interpolated(const struct batch *batch, int field)
{
    return field < FIELD_VARYINGS ? field == FIELD_DEPTH || field == FIELD_INVERSE_W
                                  : interpolation_of(batch, field - FIELD_VARYINGS) < PLUMB_FLAT;
}

/* Depths are taken from the anchor's before their slopes are worked out, and the others are not. */
static vfloat anchored_terms(const struct triangle_ranges *ranges, const struct anchoring *anchor,
                             int field, const struct uncertain_plane *plane)
{
    if (field == FIELD_DEPTH)
        return magnitude(plane->line.per_x) * anchor->distance[0] +
               magnitude(plane->line.per_y) * anchor->distance[1];
    if (field == FIELD_INVERSE_W)
        return anchor->weights;
    vfloat size = largest((struct interval){plane->low, plane->high});
    if (interpolation_of(ranges->batch, field - FIELD_VARYINGS) == PLUMB_NO_PERSPECTIVE)
        size *= greater(magnitude(ranges->w[0]),
                        greater(magnitude(ranges->w[1]), magnitude(ranges->w[2])));
    return size * anchor->weights;
}

/* A plane's error builds up over the `span` of the target, or from a corner beyond it. */
static void allow_for_set_up(const struct triangle_ranges *ranges, const struct edges *edges,
                             float span, struct plane_ranges *planes)
{
    const struct thinness thin = LEVEL(thinness)(ranges, edges);
    const struct anchoring anchor =
        ranges->batch->on_grid ? LEVEL(anchoring)(ranges, edges) : (struct anchoring){0};
    find_far_corners(ranges, edges, span, planes);
    for (int field = 0; field < FIELD_VARYINGS + ranges->batch->carried_count; field++) {
        if (!is_interpolated(ranges->batch, field))
            continue;
        struct uncertain_plane *plane = &planes->fields[field];
        const vfloat per_x = plane->line.per_x, per_y = plane->line.per_y;
        plane->cancelled =
            (magnitude(per_x * thin.x + per_y * thin.y) + plane->slope * thin.scatter) *
            planes->noise;
        if (ranges->batch->on_grid)
            plane->cancelled += anchored_terms(ranges, &anchor, field, plane) * planes->noise;
        plane->terms = plane->slope * (span + TILE);
        for (unsigned lanes = planes->pieced; lanes; lanes &= lanes - 1) {
            int n = __builtin_ctz(lanes);
            float terms = plumb_far_terms(&planes->far[n], per_x[n], per_y[n]);
            if (terms > plane->terms[n])
                plane->terms[n] = terms;
        }
    }
}

/* How far snapping moves a triangle's corners. One that is on a whole pixel stays there (D3D
 * 3.4.1), as those of a pass over the screen are. A guard band holds such a triangle whole. */
static vfloat corner_moves(const struct triangle_ranges *ranges)
{
    const struct batch *batch = ranges->batch;
    if (batch->vertex.allow.vertex_pixels > 1.0f / SUBPIXELS)
        return splat(ranges->step);
    vint stay = ranges->in_front & ~bits_mask(ranges->cut_in_depth | ranges->cut_by_distance);
    vfloat most = splat(0);
    for (int i = 0; i < 3 * 2 && any_lane(stay); i++) {
        const int axis = i % 2;
        const vfloat w = ranges->w[i / 2];
        const vdouble exact = ranges->corners[i / 2][axis] / ranges->corners[i / 2][AT_W] +
                              (double)batch->centre[axis];
        const vfloat at = from_double(exact), size = magnitude(at - batch->centre[axis]),
                     off = magnitude(from_double(exact - to_double(round_even(at))));
        const vfloat doubt =
            (ranges->widest[axis] + size * ranges->widest[AT_W]) / w + ranges->rounding;
        stay &= (off + pick(ranges->flat & (off == 0.0f), splat(0), doubt) < 0.1f / SUBPIXELS) &
                (size <= 3 * batch->scale[axis]);
        most = greater(most, off);
    }
    return pick(stay, most, splat(ranges->step));
}

void LEVEL(set_up_planes)(const struct tile *tile, const struct triangle_ranges *ranges,
                          const struct edges *edges, struct plane_ranges *planes)
{
    const struct batch *batch = tile->batch;
    /* These rules say which corners the planes pass through. But llvmpipe snaps its cut along a
     * clip distance, which is judged by that distance's plane. */
    const bool known = has_whole_planes(batch) || (batch->unsnapped_planes && !batch->clip_count &&
                                                   !batch->vertex.allow.other_gpus);
    planes->step = known ? splat(0) : corner_moves(ranges);
    planes->cut_step = widest_step(ranges) - planes->step;
    planes->cut_error = pick(
        ranges->in_front | splat_int(-!batch->on_grid), splat(0),
        (magnitude(ranges->w[0]) + magnitude(ranges->w[1]) + magnitude(ranges->w[2])) * GRID_REACH);
    planes->rounding = ranges->rounding;
    planes->dividing = batch->vertex.allow.viewport_ulp * ULP;
    planes->noise = batch->vertex.allow.interpolation_ulp * ULP;
    for (int axis = 0; axis < 2; axis++)
        planes->errors[axis] =
            ranges->widest[axis] +
            (magnitude(edges->origin[axis]) + (float)TILE) * ranges->widest[AT_W];
    planes->leverage = leverage_at(edges, widest_step(ranges), edges->arithmetic_change);
    planes->helper_leverage = leverage_at(edges, 1.5f + widest_step(ranges),
                                          edges->arithmetic_change + edges->snapping_change);

    const vdouble one = (vdouble){0} + 1.0, ones[3] = {one, one, one};
    const vdouble depths[3] = {ranges->corners[0][AT_Z], ranges->corners[1][AT_Z],
                               ranges->corners[2][AT_Z]};
    struct uncertain_plane *inverse_w = &planes->fields[FIELD_INVERSE_W];
    linear_plane(ranges, edges, depths, ranges->widest[AT_Z], &planes->fields[FIELD_DEPTH]);
    struct uncertain_plane *depth = &planes->fields[FIELD_DEPTH];
    planes->depth_offset = batch->depth_range.offset;
    depth->low -= (magnitude(depth->low) + planes->depth_offset) * planes->dividing;
    depth->high += (magnitude(depth->high) + planes->depth_offset) * planes->dividing;
    linear_plane(ranges, edges, ones, splat(batch->vertex.allow.divide_ulp * ULP), inverse_w);
    planes->growth = 1.0f + 2.0f * (magnitude(inverse_w->line.per_x) * planes->errors[0] +
                                    magnitude(inverse_w->line.per_y) * planes->errors[1]);
    varying_planes(ranges, edges, planes);
    allow_for_set_up(ranges, edges, (float)greatest(tile->work->width, tile->work->height), planes);
    planes->bias = depth_bias(tile, ranges, edges, planes);
    const struct plumb_depth_state *state = &batch->draw->state.depth;
    if (state->bias_clamp != 0)
        planes->bias = anything_where(is_nan(planes->bias.low),
                                      (struct interval){clamp_bias(state, planes->bias.low),
                                                        clamp_bias(state, planes->bias.high)});
}
