/* Queues every fragment that some correct GPU may draw, with the range of its depth and varyings.
 * As for the picture, the work is three flat loops: list the stamps, cover them, and queue them. */
#include "pipeline/bounds/depth_stencil.h"
#include "pipeline/bounds/shared_edges.h"
#include "pipeline/bounds/sheets.h"

struct triangles {
    const uint32_t *indices[LANES];
    struct triangle_ranges ranges;
    unsigned drawn;
    unsigned culled; /* the nominal triangle is */
    struct extent extents[2];
    vint first[2];    /* the first stamp's pixel, whose sample is the origin of every line */
    vfloat origin[2]; /* that sample, from the viewport's centre */
    vint facing;      /* as in struct doubt */
    /* Positive inside the nominal triangle, and scaled so that beyond 1 either way is certain. */
    struct line edges[3];
    vfloat rise[3]; /* within a stamp, at most, plus that 1 */
    struct plane_ranges planes;
    bool has_sheets;
    struct triangle_sheets sheets;
};

static void set_up(struct tile *tile, struct triangles *triangles, const uint32_t *entries,
                   int count)
{
    struct triangle_ranges *ranges = &triangles->ranges;
    LEVEL(load_triangle_ranges)(tile->batch, triangles->indices, count, ranges);
    LEVEL(possible_extents)(ranges, tile->window, triangles->extents);
    tile->lost |= ranges->anywhere != 0;
    triangles->drawn = ranges->placed;
    vfloat span[2];
    for (int axis = 0; axis < 2; axis++) {
        struct extent extent = triangles->extents[axis];
        triangles->drawn &= mask_bits(extent.first <= extent.last);
        triangles->first[axis] = extent.first & -STAMP;
        span[axis] = to_float((extent.last | 1) - triangles->first[axis]);
    }

    struct edges edges;
    LEVEL(edge_functions)(ranges, triangles->first, span, &edges);
    memcpy(triangles->origin, edges.origin, sizeof triangles->origin);
    vint sign = (edges.determinant < 0.0f) | 1,
         certain = magnitude(edges.determinant) > edges.snapping_change + edges.arithmetic_change;
    triangles->facing = sign & certain;
    triangles->culled = mask_bits(sign == culled_sign(&tile->batch->draw->state));
    triangles->drawn &= ~(triangles->culled & mask_bits(certain));
    for (int j = 0; j < 3; j++) {
        /* The lanes' own rounding is a few ULP of the largest term. */
        struct line line = edges.lines[j];
        vfloat terms =
            magnitude(line.at) + magnitude(line.per_x) * span[0] + magnitude(line.per_y) * span[1];
        vfloat scale = to_float(sign) / (edges.slack[j] + terms * (8 * ULP) + FLT_MIN);
        line = triangles->edges[j] =
            (struct line){line.at * scale, line.per_x * scale, line.per_y * scale};
        vfloat rise =
            (greater(line.per_x, splat(0)) + greater(line.per_y, splat(0))) * (float)(STAMP - 1) +
            2.0f;
        triangles->rise[j] = pick(certain, rise, splat(INFINITY));
    }
    LEVEL(set_up_planes)(tile, ranges, &edges, &triangles->planes);
    triangles->has_sheets = sheet_field_count(tile) > 0;
    if (triangles->has_sheets) {
        LEVEL(set_up_sheets)
        (tile, ranges, &edges, &triangles->planes, entries, triangles->drawn, &triangles->sheets);
    }
    for (int n = 0; tile->batch->primitive_varying >= 0 && n < count; n++) {
        struct uncertain_plane *plane =
            &triangles->planes.fields[FIELD_VARYINGS + tile->batch->primitive_varying];
        plane->low[n] = plane->high[n] =
            float_of(primitive_number(tile->batch, triangles->indices[n]));
    }
}

/* A triangle's fragments in one stamp, whose first pixel is (i, j) from the triangle's origin. */
struct fragments {
    uint8_t i, j, triangle;
    uint16_t possible, doubtful;
    size_t first_doubt;
};

/* An entry of the first list is i | j << 8 | triangle << 16. */
LANE_FUNCTION int list_stamps(const struct triangles *triangles, int n, int32_t *list)
{
    int last_x = triangles->extents[0].last[n] - triangles->first[0][n],
        last_y = triangles->extents[1].last[n] - triangles->first[1][n], count = 0;
    for (int j = 0; j <= last_y; j += STAMP * STAMP) {
        for (int i = 0; i <= last_x; i += STAMP * STAMP) {
            EACH_VECTOR (lane) {
                vint x = lane_x(lane) * STAMP + i, y = lane_y(lane) * STAMP + j,
                     outside = (last_x - x) | (last_y - y);
#pragma GCC unroll 3
                for (int e = 0; e < 3; e++)
                    outside |= (vint)(line_at(&triangles->edges[e], n, to_float(x), to_float(y)) +
                                      triangles->rise[e][n]);
                count += append_bits(~mask_bits(outside) & ALL_LANES, list + count,
                                     x | y << 8 | n << 16);
            }
        }
    }
    return count;
}

/* The few samples that are near an edge get an exact look. Returns those that are clearly inside.
 */
static unsigned look_closely(struct tile *tile, const struct triangles *triangles, unsigned near,
                             struct fragments *fragments)
{
    const int n = fragments->triangle, x = triangles->first[0][n] + fragments->i,
              y = triangles->first[1][n] + fragments->j;
    const struct extent *extents = triangles->extents;
    near &= lanes_in_window((struct window){extents[0].first[n], extents[1].first[n],
                                            extents[0].last[n], extents[1].last[n]},
                            x, y);
    struct doubt *doubts =
        reserve(tile->own, &tile->own->doubts, tile->doubt_count + ROW, sizeof *doubts);
    unsigned inside = 0;
    for (; doubts && near; near &= near - 1) {
        int lane = __builtin_ctz(near);
        struct sample_coverage coverage =
            LEVEL(cover_sample)(&triangles->ranges, n, x + lane % STAMP, y + lane / STAMP);
        inside |= (unsigned)(!coverage.near_edges && coverage.winding) << lane;
        if (coverage.near_edges) {
            fragments->doubtful |= (uint16_t)(1 << lane);
            doubts[tile->doubt_count++] = (struct doubt){triangles->indices[n], NO_ROW,
                                                         (uint16_t)(stamp_at(x, y) * ROW + lane),
                                                         coverage, (int8_t)triangles->facing[n]};
        }
    }
    return inside;
}

LANE_FUNCTION void find_coverage(struct tile *tile, const struct triangles *triangles,
                                 bool windowed, struct fragments *fragments)
{
    const int n = fragments->triangle;
    unsigned inside = 0, near = 0;
    EACH_VECTOR (lane) {
        vfloat x = to_float(lane_x(lane) + fragments->i), y = to_float(lane_y(lane) + fragments->j);
        vfloat a = line_at(&triangles->edges[0], n, x, y),
               b = line_at(&triangles->edges[1], n, x, y),
               c = line_at(&triangles->edges[2], n, x, y);
        vfloat least_in = lesser(a, lesser(b, c));
        inside |= mask_bits((vint)(1.0f - least_in)) << lane;
        near |= (~mask_bits((vint)(least_in + 1.0f)) & ALL_LANES) << lane;
        if (!triangles->facing[n])
            near |= mask_bits(greater(a, greater(b, c)) <= 1.0f) << lane;
    }
    if (near & ~inside)
        inside |= look_closely(tile, triangles, near & ~inside, fragments);
    if (windowed)
        inside &= lanes_in_window(tile->window, triangles->first[0][n] + fragments->i,
                                  triangles->first[1][n] + fragments->j);
    fragments->possible =
        (uint16_t)((triangles->culled >> n & 1 ? 0 : inside) | fragments->doubtful);
}

LANE_FUNCTION struct sample_points sample_points_of(const struct triangles *triangles,
                                                    const struct fragments *fragments, int lane,
                                                    const float shift[2], unsigned helpers)
{
    vfloat x = to_float(lane_x(lane) + fragments->i), y = to_float(lane_y(lane) + fragments->j);
    return sample_points_at(&triangles->planes, fragments->triangle, shift ? x + shift[0] : x,
                            shift ? y + shift[1] : y, helpers >> lane & ALL_LANES);
}

/* The samples that a clipper may take to be beyond a side of the view. */
LANE_FUNCTION unsigned near_sides(const struct triangles *triangles,
                                  const struct sample_points *points)
{
    const struct batch *batch = triangles->ranges.batch;
    const vfloat at[2] = {points->x, points->y};
    vint near = {0};
    for (int axis = 0; axis < 2; axis++)
        near |= batch->scale[axis] - magnitude(at[axis] + triangles->origin[axis][points->n]) <
                triangles->ranges.side_errors[axis][points->n] * points->most_inverse_w;
    return mask_bits(near);
}

/* Applies the near and far planes and the clip distances, and drops what is surely behind an
 * earlier batch. A doubt stays even so, since its neighbours need it. Returns the lanes that a
 * clipper may cut. */
LANE_FUNCTION unsigned find_depth(const struct tile *tile, const struct depth_stencil *early,
                                  const struct triangles *triangles, int stamp,
                                  struct fragments *fragments, int32_t depths[RANGE_ROW])
{
    const int n = fragments->triangle;
    const float *to_centre = tile->batch->to_centre;
    unsigned helpers = tile->batch->fragment.uses_quads ? ~(unsigned)fragments->possible : 0,
             gone = 0, uncertain = 0;
    EACH_VECTOR (lane) {
        struct sample_points points = sample_points_of(triangles, fragments, lane, NULL, helpers);
        struct interval depth = linear_range(&points, FIELD_DEPTH), bias = triangles->planes.bias;
        if (triangles->ranges.cut_in_depth >> n & 1) {
            struct interval cut = depth_for_clipping(&points, depth);
            gone |= mask_bits((cut.high < 0.0f) | (cut.low > 1.0f)) << lane;
            uncertain |= mask_bits(~((cut.low >= 0.0f) & (cut.high <= 1.0f))) << lane;
        }
        if (tile->batch->to_depth != 0) {
            struct sample_points mirrored = sample_points_of(
                triangles, fragments, lane, (const float[]){tile->batch->to_depth, 0}, UINT16_MAX);
            struct interval there = linear_range(&mirrored, FIELD_DEPTH);
            depth = tile->batch->vertex.allow.other_gpus ? hull(depth, there) : there;
        }
        for (int i = 0; triangles->ranges.cut_by_distance >> n & 1 && i < tile->batch->clip_count;
             i++) {
            struct perspective view = perspective_at(&points);
            struct interval distance = either_kind(
                &points,
                smooth_estimate(&points, &view, FIELD_VARYINGS + tile->batch->varying_count + i));
            gone |= mask_bits(distance.high < 0.0f) << lane;
            uncertain |= mask_bits(~(distance.low >= 0.0f)) << lane;
        }
        if (triangles->ranges.clipping[n] > 0)
            uncertain |= near_sides(triangles, &points) << lane;
        /* A shader that runs once for several samples may see the depth at the pixel's centre. */
        if (exists(tile->batch->fragment.inputs[PLUMB_IN_DEPTH]) &&
            (to_centre[0] != 0 || to_centre[1] != 0)) {
            struct sample_points centres =
                sample_points_of(triangles, fragments, lane, to_centre, UINT16_MAX);
            depth = hull(depth, linear_range(&centres, FIELD_DEPTH));
        }
        depth = window_depths(tile->batch, depth);
        depth = maybe_clamped(
            tile->batch, (struct interval){depth.low + bias.low[n], depth.high + bias.high[n]});
        store_interval(depths + lane, depth);
        if (early) {
            struct range codes = depth_codes(tile, early, depth);
            struct range stored = load_range(early->depths + (ptrdiff_t)stamp * RANGE_ROW + lane);
            vint hidden =
                ~compare_ranges(tile->batch->draw->state.depth.compare, codes, stored).possibly;
            gone |= mask_bits(hidden) << lane & ~(unsigned)fragments->doubtful;
        }
    }
    fragments->possible &= (uint16_t)~gone;
    return uncertain;
}

static unsigned in_notches(const struct far_corners *far, const struct fragments *fragments)
{
    const int x = fragments->i, y = fragments->j;
    const struct window stamp = {x, y, x + STAMP - 1, y + STAMP - 1};
    unsigned lanes = 0;
    for (int i = 0; i < far->notch_count; i++)
        if (!is_empty(overlap(far->notches[i], stamp)))
            lanes |= lanes_in_window(far->notches[i], x, y);
    return lanes;
}

LANE_FUNCTION void store_range_where(unsigned bits, int32_t *to, struct range range)
{
    store_bits(bits, to, range.low);
    store_bits(bits, to + ROW, range.high);
}

LANE_FUNCTION void queue_varyings(const struct tile *tile, const struct triangles *triangles,
                                  const struct fragments *fragments, int row, unsigned taken)
{
    const struct batch *batch = tile->batch;
    const int n = fragments->triangle, facing = triangles->facing[n],
              front = batch->draw->state.clockwise_front ? 1 : -1;
    /* Varyings are taken at the centre, which need not be covered if the sample is elsewhere. */
    const float *to_centre = batch->to_centre;
    unsigned helpers =
        to_centre[0] == 0 && to_centre[1] == 0 ? taken & ~(unsigned)fragments->possible : taken;
    int32_t *fields = field_of(tile, row, 0);
    EACH_VECTOR (lane) {
        struct sample_points points =
            sample_points_of(triangles, fragments, lane, to_centre, helpers);
        struct perspective view = perspective_at(&points);
        if (exists(batch->fragment.inputs[PLUMB_IN_FRONT]) || tests_by_face(tile))
            store_range_where(taken >> lane, fields + (ptrdiff_t)FIELD_FRONT * RANGE_ROW + lane,
                              truth(splat_int(-(facing != -front)), splat_int(-(facing == front))));
        if (exists(batch->fragment.inputs[PLUMB_IN_INVERSE_W]))
            store_range_where(taken >> lane, fields + (ptrdiff_t)FIELD_INVERSE_W * RANGE_ROW + lane,
                              as_range(linear_range(&points, FIELD_INVERSE_W)));
        /* gl_FragCoord.z may be the sample's depth or, as on NVIDIA, the centre's. */
        if (exists(batch->fragment.inputs[PLUMB_IN_DEPTH]) &&
            (to_centre[0] != 0 || to_centre[1] != 0)) {
            int32_t *depth = fields + (ptrdiff_t)FIELD_DEPTH * RANGE_ROW + lane;
            struct interval centre = window_depths(batch, linear_range(&points, FIELD_DEPTH));
            centre.low += triangles->planes.bias.low[n];
            centre.high += triangles->planes.bias.high[n];
            store_range_where(taken >> lane, depth, as_range(hull(load_interval(depth), centre)));
        }
        for (int i = 0, field = FIELD_VARYINGS, count = batch->varying_count; i < count;
             i++, field++) {
            const struct uncertain_plane *plane = &triangles->planes.fields[field];
            struct interval range = {splat(plane->low[n]), splat(plane->high[n])};
            if (interpolation_of(batch, i) < PLUMB_FLAT) {
                const struct estimate estimate = interpolation_of(batch, i) == PLUMB_SMOOTH
                                                     ? smooth_estimate(&points, &view, field)
                                                     : linear_estimate(&points, field);
                range = either_kind(&points, estimate);
                if (quad_field_count(batch))
                    store_range_where(
                        taken >> lane, fields + (ptrdiff_t)(field + count) * RANGE_ROW + lane,
                        (struct range){(vint)estimate.value,
                                       (vint)stray_in_quad(&points, &view, estimate)});
            }
            store_range_where(taken >> lane, fields + (ptrdiff_t)field * RANGE_ROW + lane,
                              as_range(range));
        }
    }
}

LANE_FUNCTION void queue_fragments(struct tile *tile, const struct depth_stencil *early,
                                   const struct triangles *triangles, struct fragments fragments)
{
    const struct batch *batch = tile->batch;
    int stamp = stamp_at(triangles->first[0][fragments.triangle] + fragments.i,
                         triangles->first[1][fragments.triangle] + fragments.j);
    _Alignas(64) int32_t depths[RANGE_ROW];
    unsigned uncertain = find_depth(tile, early, triangles, stamp, &fragments, depths);
    if (!fragments.possible)
        return;
    if (triangles->planes.notched >> fragments.triangle & 1)
        uncertain |= in_notches(&triangles->planes.far[fragments.triangle], &fragments);
    unsigned taken =
        batch->fragment.uses_quads ? whole_quads(fragments.possible) : fragments.possible;
    int row = claim_row(tile, stamp, taken, false);
    tile->rows[row].covered |= fragments.possible;
    tile->rows[row].certain |= (uint16_t)(fragments.possible & ~uncertain);
    EACH_VECTOR (lane)
        store_range_where(taken >> lane, field_of(tile, row, FIELD_DEPTH) + lane,
                          load_range(depths + lane));
    if (batch->fragment.input_count > PLUMB_IN_INVERSE_W || tests_by_face(tile))
        queue_varyings(tile, triangles, &fragments, row, taken);
    for (int lane = 0; triangles->has_sheets && lane < ROW; lane += LANES) {
        const struct sample_points points = sample_points_of(triangles, &fragments, lane, NULL, 0);
        LEVEL(queue_sheet)
        (tile, &triangles->sheets, &points, row, lane, taken >> lane,
         (fragments.possible & ~(unsigned)fragments.doubtful) >> lane);
    }

    for (unsigned lanes = fragments.doubtful; lanes; lanes &= lanes - 1, fragments.first_doubt++)
        if (fragments.possible >> __builtin_ctz(lanes) & 1)
            ((struct doubt *)tile->own->doubts.data)[fragments.first_doubt].row = row;
}

static void cover_triangles(struct tile *tile, const struct depth_stencil *early,
                            const struct triangles *triangles)
{
    const bool windowed =
        tile->window.right - tile->window.left + tile->window.bottom - tile->window.top <
        2 * (TILE - 1);
    int32_t list[2 * STAMPS + ROW];
    struct fragments covered[2 * STAMPS + 1];
    for (unsigned drawn = triangles->drawn; drawn;) {
        int listed = 0, kept = 0;
        for (; drawn && listed <= STAMPS; drawn &= drawn - 1)
            listed += list_stamps(triangles, __builtin_ctz(drawn), list + listed);
        for (int i = 0; i < listed; i++) {
            struct fragments *fragments = &covered[kept];
            *fragments = (struct fragments){
                (uint8_t)list[i], (uint8_t)(list[i] >> 8), (uint8_t)(list[i] >> 16), 0, 0,
                tile->doubt_count};
            find_coverage(tile, triangles, windowed, fragments);
            kept += fragments->possible != 0;
        }
        if (!LEVEL(make_room)(tile, kept))
            return;
        for (int i = 0; i < kept; i++)
            queue_fragments(tile, early, triangles, covered[i]);
    }
}

/* True if a fragment that fails against the depths there now will fail later too, and to no effect.
 */
static bool can_test_early(const struct tile *tile, const struct depth_stencil *tests)
{
    return tests->depths && !tests_by_face(tile) &&
           !exists(tile->batch->fragment.outputs[PLUMB_OUT_DEPTH]) &&
           (depth_direction(tile->batch->draw->state.depth.compare) != 0 || !tests->write_depth) &&
           (!tests->stencils || (tests->state.on_fail == PLUMB_STENCIL_KEEP &&
                                 tests->state.on_depth_fail == PLUMB_STENCIL_KEEP));
}

void LEVEL(cover_bounds)(struct tile *tile, const uint32_t *entries, int count)
{
    const struct batch *batch = tile->batch;
    if (batch->corner_count < 3) {
        LEVEL(cover_segments)(tile, entries, count);
        return;
    }
    const struct depth_stencil tests = depth_stencil_of(tile);
    bool worth_testing = tile->drawn_on || tile->work->geometry->keep_depth_stencil;
    struct triangles triangles;
    for (int first = 0; first < count && !tile->lost && !tile->own->out_of_memory; first += LANES) {
        for (int i = 0; i < LANES; i++)
            triangles.indices[i] = indices_of(batch, entries[least(first + i, count - 1)]);
        set_up(tile, &triangles, entries + first, least(LANES, count - first));
        cover_triangles(tile, worth_testing && can_test_early(tile, &tests) ? &tests : NULL,
                        &triangles);
    }
}
