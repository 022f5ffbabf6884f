#include "pipeline/bounds/edges.h"

#include "pipeline/grid.h"

/* The planes of the view that a corner is surely beyond, and those it may be beyond. Bits 0 to 3
 * are the sides, then come near, far, the plane of the eye, and the clip distances. */
struct outcodes {
    vint surely, maybe;
};

enum { NEAR_AND_FAR = 0x30, BEHIND = 0x40, DISTANCES = 0xff << 7 };

LANE_FUNCTION struct outcodes outcodes_of(const struct interval clip[4])
{
    struct interval w = clip[AT_W];
    struct outcodes codes = {(w.high <= 0.0f) & BEHIND, {0}};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        struct interval least = axis == AT_Z ? point(splat(0)) : interval_neg(w);
        codes.surely |= ((clip[axis].high < least.low) & splat_int(1 << 2 * axis)) |
                        ((clip[axis].low > w.high) & splat_int(2 << 2 * axis));
        codes.maybe |= ((clip[axis].low < least.high) & splat_int(1 << 2 * axis)) |
                       ((clip[axis].high > w.low) & splat_int(2 << 2 * axis));
    }
    return codes;
}

LANE_FUNCTION void add_distances(const struct batch *batch, const int32_t *const records[LANES],
                                 struct outcodes *codes)
{
    for (int i = 0; i < batch->clip_count; i++) {
        for (int lane = 0; lane < LANES; lane++) {
            codes->maybe[lane] |= !(carried_end(records[lane], batch->varying_count + i, 0) >= 0)
                                  << (7 + i);
            codes->surely[lane] |= (carried_end(records[lane], batch->varying_count + i, 1) < 0)
                                   << (7 + i);
        }
    }
}

/* The triangles with two corners in one place, which no GPU draws. */
LANE_FUNCTION unsigned collapsed(const struct batch *batch, const uint32_t *const indices[LANES],
                                 vint places[3][4], unsigned present)
{
    unsigned found = 0;
    for (int j = 0; j < 3; j++) {
        int k = (j + 1) % 3;
        unsigned lanes = present & mask_bits((places[j][RECORD_X] == places[k][RECORD_X]) &
                                             (places[j][RECORD_Y] == places[k][RECORD_Y]));
        for (; lanes; lanes &= lanes - 1) {
            int i = __builtin_ctz(lanes);
            found |= (unsigned)plumb_same_place(batch, indices[i][j], indices[i][k]) << i;
        }
    }
    return found;
}

/* The error of edge `j`, times w, at points up to `x` and `y` pixels from the viewport's centre. */
LANE_FUNCTION vfloat error_at(const vfloat errors[4], vfloat x, vfloat y)
{
    return greater(errors[AT_X] + x * errors[AT_W], errors[AT_Y] + y * errors[AT_W]);
}

/* An edge that SwiftShader cuts is within one reach of the unmoved edge, and that is within another
 * of the moved one. If its ends have a w of each sign their moves do not mix convexly, and the
 * excess is at most twice the smaller one's, in clip space. */
LANE_FUNCTION void allow_for_cut(struct triangle_ranges *ranges, int j, vint cut)
{
    const vfloat a = ranges->w[j], b = ranges->w[(j + 1) % 3];
    ranges->steps[j] += pick(cut, splat(2 * GRID_REACH), splat(0));
    for (int axis = AT_X; axis <= AT_Y; axis++)
        ranges->errors[j][axis] +=
            pick((a < 0.0f) != (b < 0.0f), lesser(magnitude(a), magnitude(b)) * (2 * GRID_REACH),
                 splat(0));
}

LANE_FUNCTION void find_errors(struct triangle_ranges *ranges, vfloat sizes[3][4],
                               vfloat radii[3][4], const struct outcodes codes[3],
                               vint places[3][4])
{
    const struct batch *batch = ranges->batch;
    const struct plumb_allowances *allow = &batch->vertex.allow;
    vint maybe = codes[0].maybe | codes[1].maybe | codes[2].maybe;
    ranges->cut_in_depth = mask_bits((maybe & NEAR_AND_FAR) != 0);
    ranges->cut_by_distance = mask_bits((maybe & DISTANCES) != 0);
    const int unprojected = batch->draw->state.depth.clamp ? AT_W : AT_Z;
    ranges->clipping = pick(maybe != 0, splat(allow->clip_ulp * ULP), splat(0));
    ranges->step = allow->vertex_pixels;
    ranges->rounding =
        greater(splat(fabsf(batch->centre[0])), splat(fabsf(batch->centre[1])))[0] * ULP;
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++) {
        int k = (j + 1) % 3;
        vfloat clipping = pick((codes[j].maybe | codes[k].maybe) != 0, ranges->clipping, splat(0)),
               *errors = ranges->errors[j];
#pragma GCC unroll 4
        for (int axis = 0; axis < 4; axis++) {
            /* No drawn corner has a negative z, so its divide errs by a share of the pixel's own
             * depth, however large the far corners' z is. interpolate.h adds that. With the depth
             * clamp a corner may have one. */
            vfloat a = sizes[j][axis], b = sizes[k][axis],
                   projecting =
                       greater(a, b) * (axis >= unprojected ? 0 : allow->viewport_ulp * ULP);
            /* c = a + t (b - a) errs by two roundings of c - a, and one of c. In z and w, c is
             * again the pixel's own size, so that c - a is as large as one end and not both. */
            vfloat moved = axis >= unprojected ? greater(a, b) : a + b;
            errors[axis] = greater(radii[j][axis], radii[k][axis]) + clipping * moved + projecting;
            ranges->widest[axis] = j ? greater(ranges->widest[axis], errors[axis]) : errors[axis];
        }
        ranges->steps[j] = splat(ranges->step);
        if (batch->on_grid)
            allow_for_cut(ranges, j,
                          (places[j][RECORD_X] == UNPLACED) | (places[k][RECORD_X] == UNPLACED));
        vfloat w = lesser(ranges->w[j], ranges->w[k]) - errors[AT_W];
        vfloat error = error_at(errors, splat(batch->scale[0]), splat(batch->scale[1]));
        ranges->reach[j] =
            pick(w > 0.0f, error / w + (ranges->steps[j] + ranges->rounding), splat(INFINITY));
    }

    vfloat widest_w = greater(sizes[0][AT_W], greater(sizes[1][AT_W], sizes[2][AT_W]));
    /* llvmpipe cuts along the sides of the view, and misses them by its clipper's error. */
    for (int axis = AT_X; axis <= AT_Y; axis++)
        ranges->side_errors[axis] =
            ranges->clipping * (greater(sizes[0][axis], greater(sizes[1][axis], sizes[2][axis])) +
                                widest_w * batch->scale[axis]);

    /* SwiftShader clips for coverage, but lays its planes through the snapped corners of the whole
     * triangle. With one behind the eye no pixel is a convex mix of those on the screen, and each
     * corner's step counts as an error in clip space. */
    for (int axis = AT_X; axis <= AT_Y; axis++)
        ranges->widest[axis] +=
            pick(ranges->in_front, splat(0), widest_w * allow->unclipped_pixels);
}

void LEVEL(load_triangle_ranges)(const struct batch *batch, const uint32_t *const indices[LANES],
                                 int count, struct triangle_ranges *ranges)
{
    const float scale[4] = {batch->scale[0], batch->scale[1], 1, 1};
    vfloat sizes[3][4], radii[3][4], total = {0}, widest_w = {0};
    vint words[3][4];
    struct outcodes codes[3];
    ranges->batch = batch;
    ranges->in_front = ranges->flat = splat_int(-1);
    for (int i = 0; i < 3; i++) {
        for (int lane = 0; lane < LANES; lane++)
            ranges->records[i][lane] = record_of(batch, indices[lane][i]);
        struct interval clip[4];
        for (int axis = 0; axis < 4; axis += 2) {
            load_records(ranges->records[i], RECORD_CLIP + 2 * axis, words[i]);
            clip[axis] = (struct interval){(vfloat)words[i][0], (vfloat)words[i][1]};
            clip[axis + 1] = (struct interval){(vfloat)words[i][2], (vfloat)words[i][3]};
        }
        load_records(ranges->records[i], 0, words[i]);
#pragma GCC unroll 4
        for (int axis = 0; axis < 4; axis++) {
            ranges->corners[i][axis] = (to_double(clip[axis].low) + to_double(clip[axis].high)) *
                                       (0.5 * (double)scale[axis]);
            sizes[i][axis] = largest(clip[axis]) * scale[axis];
            radii[i][axis] = (clip[axis].high - clip[axis].low) * (0.5f * scale[axis]);
            total += sizes[i][axis];
        }
        ranges->w[i] = from_double(ranges->corners[i][AT_W]);
        ranges->in_front &= clip[AT_W].low > 0.0f;
        ranges->flat &=
            (ranges->w[i] == 1.0f) & (radii[i][AT_X] + radii[i][AT_Y] + radii[i][AT_W] == 0.0f);
        widest_w = greater(widest_w, sizes[i][AT_W]);
        codes[i] = outcodes_of(clip);
        if (batch->draw->state.depth.clamp)
            codes[i] =
                (struct outcodes){codes[i].surely & ~NEAR_AND_FAR, codes[i].maybe & ~NEAR_AND_FAR};
        add_distances(batch, ranges->records[i], &codes[i]);
    }
    unsigned seen =
        ((1u << count) - 1) & mask_bits((codes[0].surely & codes[1].surely & codes[2].surely) == 0);
    seen &= ~collapsed(batch, indices, words, seen);
    /* Beyond these sizes a product of three coordinates does not fit a float. */
    ranges->placed = seen & mask_bits((total < 0x1p42f) & (widest_w > 0x1p-30f));
    ranges->anywhere = seen & ~ranges->placed;
    find_errors(ranges, sizes, radii, codes, words);
}

void LEVEL(possible_extents)(const struct triangle_ranges *ranges, struct window window,
                             struct extent extents[2])
{
    const struct batch *batch = ranges->batch;
    const int first[2] = {window.left, window.top}, last[2] = {window.right, window.bottom};
    vfloat reach = greater(ranges->reach[0], greater(ranges->reach[1], ranges->reach[2]));
    vint bounded = ranges->in_front & bits_mask(ranges->placed);
    for (int axis = 0; axis < 2; axis++) {
        vfloat at[3];
        for (int i = 0; i < 3; i++)
            at[i] = from_double(ranges->corners[i][axis]) / ranges->w[i];
        struct interval pixels = span(at[0], at[1], at[2], at[2]);
        pixels = widen(widen_relative(pixels, splat(4 * ULP)), reach + 2 * ranges->rounding);
        float shift = batch->centre[axis] - (float)batch->sample[axis] / SUBPIXELS;
        vint from = to_int(round_up(confine(pixels.low + shift, (float)first[axis], GUARD_HIGH)));
        vint to = to_int(round_down(-confine(-pixels.high - shift, (float)-last[axis], 1)));
        extents[axis] = (struct extent){pick_int(bounded, from, splat_int(first[axis])),
                                        pick_int(bounded, to, splat_int(last[axis]))};
    }
}

LANE_FUNCTION vfloat steepness(struct line line)
{
    return magnitude(line.per_x) + magnitude(line.per_y);
}

/* With its corners seen from the point, as (x - p.x * w, y - p.y * w), an edge's function is
 * a.x b.y - b.x a.y. Each of the four is off by `error` at most, and `sizes` is their sum. */
LANE_FUNCTION vfloat slack_of(const struct triangle_ranges *ranges, int j, vfloat steep,
                              vfloat error, vfloat sizes)
{
    return steep * (ranges->steps[j] + ranges->rounding) + error * (sizes + 2.0f * error);
}

LANE_FUNCTION void find_lines(const struct triangle_ranges *ranges, const vfloat span[2],
                              struct edges *edges, vfloat sizes[3])
{
    vdouble seen[3][2], determinant = {0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sizes[i] = splat(0);
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            seen[i][axis] = ranges->corners[i][axis] -
                            to_double(edges->origin[axis]) * ranges->corners[i][AT_W];
            vfloat near_side = from_double(seen[i][axis]);
            sizes[i] +=
                greater(magnitude(near_side), magnitude(near_side - span[axis] * ranges->w[i]));
        }
    }
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++) {
        int k = (j + 1) % 3;
        const vdouble *a = seen[j], *b = seen[k], *a_w = &ranges->corners[j][AT_W],
                      *b_w = &ranges->corners[k][AT_W];
        struct wide_line *line = &edges->wide[j];
        line->at = a[0] * b[1] - b[0] * a[1];
        line->per_x = a[1] * *b_w - b[1] * *a_w;
        line->per_y = b[0] * *a_w - a[0] * *b_w;
        edges->lines[j] = (struct line){from_double(line->at), from_double(line->per_x),
                                        from_double(line->per_y)};
        determinant += line->at * ranges->corners[(j + 2) % 3][AT_W];
    }
    edges->determinant = from_double(determinant);
    edges->inverse = 1.0 / determinant;
}

void LEVEL(edge_functions)(const struct triangle_ranges *ranges, const vint first[2],
                           const vfloat span[2], struct edges *edges)
{
    const struct batch *batch = ranges->batch;
    const vfloat *w = ranges->w;
    vfloat furthest[2], sizes[3], steepnesses = {0}, heights = {0};
    for (int axis = 0; axis < 2; axis++) {
        edges->origin[axis] =
            to_float(first[axis]) + ((float)batch->sample[axis] / SUBPIXELS - batch->centre[axis]);
        furthest[axis] =
            greater(magnitude(edges->origin[axis]), magnitude(edges->origin[axis] + span[axis]));
    }
    find_lines(ranges, span, edges, sizes);

    /* A sample near one edge must not be put outside by another, which would hide it from the
     * triangle across the first. But where w varies widely, the widest reach says too little. */
    vfloat error = error_at(ranges->widest, furthest[0], furthest[1]);
    vfloat widest_w = greater(magnitude(w[0]), greater(magnitude(w[1]), magnitude(w[2]))),
           least_w = lesser(w[0], lesser(w[1], w[2]));
    vfloat reach =
        pick(widest_w < 4.0f * least_w,
             1.5f * error / least_w + (widest_step(ranges) + ranges->rounding), splat(0));

    edges->change_per_pixel = splat(0);
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++) {
        vfloat steep = steepness(edges->lines[j]);
        vfloat slack =
            slack_of(ranges, j, steep, error_at(ranges->errors[j], furthest[0], furthest[1]),
                     sizes[j] + sizes[(j + 1) % 3]);
        edges->slack[j] = greater(slack, steep * reach);
        edges->change_per_pixel += steep * magnitude(w[(j + 2) % 3]);
        steepnesses += steep;
        heights += magnitude(edges->lines[j].at);
    }
    edges->arithmetic_change = steepnesses * error + heights * ranges->widest[AT_W] +
                               edges->change_per_pixel * ranges->rounding +
                               8.0f * error * error * widest_w;
    edges->snapping_change =
        ranges->step * (edges->change_per_pixel + 8 * ranges->step * magnitude(w[0] * w[1] * w[2]) +
                        16.0f * error * widest_w * widest_w);
}

void LEVEL(clipped_polygon)(const struct triangle_ranges *ranges, const struct edges *edges, int n,
                            enum clip_planes planes, struct polygon *polygon)
{
    struct clip_triangle triangle;
    for (int axis = 0; axis < 4; axis++) {
        triangle.errors[axis] = ranges->widest[axis][n];
        for (int i = 0; i < 3; i++)
            triangle.corners[i][axis] = ranges->corners[i][axis][n];
    }
    for (int k = 0; k < ranges->batch->clip_count; k++) {
        int index = ranges->batch->varying_count + k;
        for (int i = 0; i < 3; i++)
            triangle.corners[i][AT_DISTANCES + k] =
                0.5 * (double)carried_end(ranges->records[i][n], index, 0) +
                0.5 * (double)carried_end(ranges->records[i][n], index, 1);
    }
    const double origin[2] = {edges->origin[0][n], edges->origin[1][n]};
    plumb_clipped_polygon(ranges->batch, &triangle, planes, origin, polygon);
}

/* A corner as one sample sees it. */
struct offset {
    double x, y, w;
};

/* True if both ends are more than `reach` pixels to one side of the sample, along x or along y. */
static bool passes_by(struct offset a, struct offset b, double reach)
{
    double ra = reach * a.w, rb = reach * b.w;
    return (a.x > ra && b.x > rb) || (a.x < -ra && b.x < -rb) || (a.y > ra && b.y > rb) ||
           (a.y < -ra && b.y < -rb);
}

/* From the record, which is exact for a vertex on the grid. */
static struct offset exact_offset(const struct batch *batch, const int32_t *record, int x, int y)
{
    return (struct offset){record[RECORD_X] - (x * SUBPIXELS + batch->sample[0]),
                           record[RECORD_Y] - (y * SUBPIXELS + batch->sample[1]), 1};
}

struct sample_coverage LEVEL(cover_sample)(const struct triangle_ranges *ranges, int triangle,
                                           int x, int y)
{
    const struct batch *batch = ranges->batch;
    float at_x = (float)x + ((float)batch->sample[0] / SUBPIXELS - batch->centre[0]);
    float at_y = (float)y + ((float)batch->sample[1] / SUBPIXELS - batch->centre[1]);
    struct offset offsets[3];
    for (int i = 0; i < 3; i++) {
        double w = ranges->corners[i][AT_W][triangle];
        offsets[i] = (struct offset){ranges->corners[i][AT_X][triangle] - (double)at_x * w,
                                     ranges->corners[i][AT_Y][triangle] - (double)at_y * w, w};
    }
    struct sample_coverage coverage = {0, 0};
    int sides = 0;
    double determinant = 0;
    for (int j = 0; j < 3; j++) {
        /* Each of these is exactly the negative of the neighbour's, or equal to it. */
        struct offset a = offsets[j], b = offsets[(j + 1) % 3];
        determinant += (a.x * b.y - b.x * a.y) * offsets[(j + 2) % 3].w;
        const int32_t *from = ranges->records[j][triangle],
                      *to = ranges->records[(j + 1) % 3][triangle];
        const bool exact = is_on_grid(batch, from) && is_on_grid(batch, to);
        if (exact) {
            a = exact_offset(batch, from, x, y);
            b = exact_offset(batch, to, x, y);
        }
        double at = a.x * b.y - b.x * a.y, per_x = a.y * b.w - b.y * a.w,
               per_y = b.x * a.w - a.x * b.w;
        float sizes = (float)((fabs(a.x) + fabs(a.y)) + (fabs(b.x) + fabs(b.y))),
              reach = ranges->reach[j][triangle];
        vfloat error = error_at(ranges->errors[j], splat(fabsf(at_x)), splat(fabsf(at_y)));
        float slack = slack_of(ranges, j, splat((float)(fabs(per_x) + fabs(per_y))), error,
                               splat(sizes))[triangle];
        if (!exact && fabs(at) <= (double)slack && !(reach < INFINITY && passes_by(a, b, reach)))
            coverage.near_edges |= (uint8_t)(1 << j);
        /* A sample on the line is taken to be just to its right, or failing that just below. */
        double side = at != 0 ? at : per_x != 0 ? per_x : per_y;
        sides += (side > 0) - (side < 0);
    }
    /* With the other sign, the sample sees the part of the triangle that is behind the eye. */
    if ((sides == 3 || sides == -3) && (ranges->in_front[triangle] || sides * determinant > 0))
        coverage.winding = (int8_t)(sides / 3);
    return coverage;
}
