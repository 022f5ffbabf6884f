#include "pipeline/bounds/sheets.h"

#include "pipeline/bounds/shared_edges.h"
#include "refine/sheets.h"

/* In pixels. Few of a smaller triangle's pixels have all their neighbours on it. */
enum { LEAST_AREA = 128 };

/* Each clipper's pieces: NVIDIA's, and llvmpipe's if they are others. */
static bool find_creases(const struct triangle_ranges *ranges, const struct edges *edges,
                         const struct plane_ranges *planes, int n, struct creases *creases)
{
    const struct uncertain_plane *depth = &planes->fields[FIELD_DEPTH];
    const double moved = planes->step[n] + planes->rounding;
    const struct corner_errors errors = {depth->error[n],
                                         planes->dividing,
                                         planes->depth_offset,
                                         (double)depth->slope[n] * moved,
                                         {ranges->widest[AT_X][n], ranges->widest[AT_Y][n],
                                          ranges->widest[AT_Z][n], ranges->widest[AT_W][n]},
                                         moved};
    creases->count = 0;
    for (int all = 0; all <= (ranges->clipping[n] > 0); all++) {
        struct polygon polygon;
        LEVEL(clipped_polygon)(ranges, edges, n, all ? ALL_PLANES : NEAR_AND_FAR_PLANES, &polygon);
        if (!plumb_add_creases(creases, &polygon, &errors))
            return false;
    }
    return true;
}

void LEVEL(set_up_sheets)(const struct tile *tile, const struct triangle_ranges *ranges,
                          const struct edges *edges, const struct plane_ranges *planes,
                          const uint32_t *entries, unsigned drawn, struct triangle_sheets *sheets)
{
    const vfloat *w = ranges->w;
    const vint large = ~ranges->in_front |
                       (magnitude(edges->determinant) >= (2.0f * LEAST_AREA) * w[0] * w[1] * w[2]);
    memset(sheets->numbers, 0, sizeof sheets->numbers);
    for (unsigned lanes = drawn & mask_bits(large); lanes; lanes &= lanes - 1) {
        const int n = __builtin_ctz(lanes);
        if (find_creases(ranges, edges, planes, n, &sheets->creases[n]))
            sheets->numbers[n] =
                tile->work->geometry->sheets->count + (entries[n] & ~ENTRY_UNPLACED) + 1;
    }
}

/* What is not the corners' is the pixel's own: set-up, the plane's noise, and the rounding of the
 * nominal depth. llvmpipe's pixel may also lie a step outside the piece that it takes. */
void LEVEL(queue_sheet)(const struct tile *tile, const struct triangle_sheets *sheets,
                        const struct sample_points *points, int row, int lane, unsigned taken,
                        unsigned clear)
{
    const struct batch *batch = tile->batch;
    int32_t *fields = field_of(tile, row, tile->field_count - SHEET_FIELDS) + lane;
    const int n = points->n;
    if (!sheets->numbers[n]) {
        store_bits(taken, fields, splat_int(0));
        return;
    }
    const struct estimate estimate = linear_estimate(points, FIELD_DEPTH);
    const struct interval range = load_interval(field_of(tile, row, FIELD_DEPTH) + lane);
    const vfloat nominal = window_depth(batch, estimate.value);
    const float scale = fabsf(batch->depth_range.scale);
    const struct surroundings around = surroundings_at(&sheets->creases[n], points->x, points->y,
                                                       (range.high - range.low) / (2 * scale));
    const vfloat slope = scale * around.slope;
    const vfloat own =
        scale * (estimate.cancelled + estimate.terms * (points->planes->noise + ULP)) +
        slope * batch->vertex.allow.vertex_pixels * 2.0f;
    const vint unclamped =
        (range.low > batch->depth_range.low) & (range.high < batch->depth_range.high);
    store_bits(taken, fields,
               splat_int((int32_t)sheets->numbers[n]) & bits_mask(clear) & unclamped);
    store_bits(taken, fields + ROW, (vint)nominal);
    store_bits(taken, fields + RANGE_ROW, (vint)own);
    store_bits(taken, fields + RANGE_ROW + ROW, (vint)slope);
    store_bits(taken, fields + 2 * RANGE_ROW, (vint)around.clear);
}

void LEVEL(note_sheets)(const struct tile *tile, const struct queued *passed, int row)
{
    struct plumb_sheets *sheets = tile->work->geometry->sheets;
    const int32_t *fields = row != NO_ROW && sheet_field_count(tile)
                                ? field_of(tile, row, tile->field_count - SHEET_FIELDS)
                                : NULL;
    const unsigned known = fields ? passed->certain & ~(unsigned)passed->own_depth : 0;
    const int x = stamp_origin(tile, passed->stamp, false),
              y = stamp_origin(tile, passed->stamp, true);
    for (unsigned lanes = passed->covered; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        struct sheet_point *point =
            &sheets->by_pixel[sheet_index(sheets, x + lane % STAMP, y + lane / STAMP)];
        if (known >> lane & 1 && fields[lane])
            *point = (struct sheet_point){(uint32_t)fields[lane], float_of(fields[ROW + lane]),
                                          float_of(fields[RANGE_ROW + lane]),
                                          float_of(fields[RANGE_ROW + ROW + lane]),
                                          float_of(fields[2 * RANGE_ROW + lane])};
        else if (point->sheet) /* most of the table is never written, and so takes no memory */
            point->sheet = 0;
    }
}
