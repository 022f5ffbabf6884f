/* A tile while it is drawn: 64 x 64 pixels, held as 256 stamps of 4 x 4. A stamp is one row of
 * lanes, so a small triangle is a few vector operations, and a stamp is four whole quads.
 *
 * Fragments wait in a queue of such rows, so that the fragment program runs on full blocks. A row
 * belongs to one stamp, and takes fragments from several triangles while they do not overlap. */
#ifndef PLUMB_PIPELINE_TILE_H
#define PLUMB_PIPELINE_TILE_H

#include "pipeline/geometry.h"
#include "pipeline/output.h"

enum { STAMPS_ACROSS = TILE / STAMP, STAMPS = STAMPS_ACROSS * STAMPS_ACROSS };

/* The fields of a queued row. In the picture, a smooth varying is still multiplied by 1 / w. */
enum { FIELD_INVERSE_W, FIELD_DEPTH, FIELD_FRONT, FIELD_VARYINGS };

struct queued {
    uint16_t stamp;
    uint16_t taken;                 /* lanes that are in use, a quad's helpers included */
    uint16_t covered;               /* in the bounds: possibly */
    uint16_t certain;               /* bounds only */
    uint16_t own_depth, hidden;     /* bounds only: see twins.h */
    uint16_t samples[MOST_SAMPLES]; /* `covered` for each, if the batch shades once for them */
};

/* Samples that are drawn together have a tile each, side by side. */
struct tile {
    const struct geometry_work *work;
    struct workspace *own;
    int x, y, width;
    int row_words; /* ROW or RANGE_ROW: what a stamp takes in each plane, and a field in each row */
    int32_t *color[PLUMB_MAX_TARGETS]; /* their planes follow one another */
    int32_t *depth, *stencil;          /* NULL if the pass has none */

    const struct batch *batch; /* that is being drawn */
    struct window window;      /* the batch's, within the tile; the origin is still the target's */
    int sample_count; /* that it shades once for: its own, and those of the tiles after it; or 0 */
    struct machine fragment, blend;

    struct queued *rows;
    int32_t *fields;
    int row_count, row_limit, field_count;
    int32_t latest[STAMPS]; /* each stamp's last row, or -1 */

    /* Bounds only. */
    size_t doubt_count;
    struct failures failures[2]; /* for the batch's fragment program and its blending */
    uint16_t met[STAMPS];        /* pixels where no more fragments can stand for a twin's */
    bool drawn_on;               /* by an earlier batch */
    bool lost;                   /* one of the batch's triangles may be anywhere */
};

/* Sample n of N is covered where alpha is over (n + 1/2) / N. A legal run takes any order of the
 * samples, and rounds anywhere in the step. */
static inline float coverage_threshold(const struct geometry_work *work)
{
    uint32_t seed = work->pass->profile->rules.legal_run,
             count = (uint32_t)work->geometry->sample_count;
    uint32_t rank = ((uint32_t)work->geometry->sample + (seed ? scramble(seed) >> 8 : 0)) % count;
    return ((float)rank + (seed ? (float)(scramble(seed) & 255) / 256 : 0.5f)) / (float)count;
}

/* The stamp whose first pixel this is. */
static inline int stamp_at(int x, int y)
{
    return (int)((unsigned)y % TILE * STAMPS_ACROSS + (unsigned)x % TILE) / STAMP;
}

static inline int stamp_origin(const struct tile *tile, int stamp, bool along_y)
{
    return along_y ? tile->y + stamp / STAMPS_ACROSS * STAMP
                   : tile->x + stamp % STAMPS_ACROSS * STAMP;
}

static inline int32_t *stamp_in(const struct tile *tile, int32_t *planes, int plane, int stamp)
{
    return planes + (ptrdiff_t)(plane * STAMPS + stamp) * tile->row_words;
}

static inline int32_t *field_of(const struct tile *tile, int row, int field)
{
    return tile->fields + ((ptrdiff_t)row * tile->field_count + field) * tile->row_words;
}

/* The second pass of the bounds needs more of a varying that reaches a derivative. Each varying
 * then has a further field: see struct refining's quad_error. */
static inline int quad_field_count(const struct batch *batch)
{
    return batch->refinement.routine.uses_quads && batch->corner_count == 3 ? batch->varying_count
                                                                            : 0;
}

/* The last fields are a fragment's point on its sheet (bounds/sheets.h). That rests on the two
 * clippers that were measured, and on a depth that is the plane's and nothing more. */
enum { SHEET_FIELDS = 3 };

static inline int sheet_field_count(const struct tile *tile)
{
    const struct batch *batch = tile->batch;
    const struct plumb_depth_state *depth = &batch->draw->state.depth;
    return tile->work->geometry->sheets && batch->corner_count == 3 && !batch->on_grid &&
                   batch->vertex.allow.vertex_pixels <= 1.0f / SUBPIXELS && !batch->clip_count &&
                   !depth->clamp && depth->bias_units == 0 && depth->bias_slope == 0 &&
                   !exists(batch->fragment.outputs[PLUMB_OUT_DEPTH])
               ? SHEET_FIELDS
               : 0;
}

/* Where the lanes from `lane` on lie within their stamp. */
LANE_FUNCTION vint lane_x(int lane)
{
    return count_from(lane) & (STAMP - 1);
}

LANE_FUNCTION vint lane_y(int lane)
{
    return count_from(lane) >> 2;
}

/* The lanes of the stamp at pixel (x, y) that lie in the window. */
static inline unsigned lanes_in_window(struct window window, int x, int y)
{
    unsigned columns =
        0xfu << greatest(window.left - x, 0) & 0xfu >> greatest(x + STAMP - 1 - window.right, 0);
    unsigned rows = 0xffffu << STAMP * greatest(window.top - y, 0) &
                    0xffffu >> STAMP * greatest(y + STAMP - 1 - window.bottom, 0);
    return columns * 0x1111 & rows;
}

/* For the trace, which draws a tile by hand. The first clears or loads tile number `index`, and the
 * second readies it for a batch. Both are false without memory. */
bool LEVEL(open_tile)(struct tile *tile, const struct geometry_work *work, int index);
bool LEVEL(start_batch)(struct tile *tile, const struct batch *batch);

/* Makes sure that the queue has room for so many more rows. False without memory. */
bool LEVEL(make_room)(struct tile *tile, int rows);

/* A row of `stamp` in which `lanes` are free, or with `overwrite` its last row whatever that holds.
 * Whether it is a new one is a toss-up, so there is no branch on that. */
static inline int claim_row(struct tile *tile, int stamp, unsigned lanes, bool overwrite)
{
    int last = tile->latest[stamp], count = tile->row_count;
    int fresh = last < 0;
    if (!overwrite)
        fresh |= (tile->rows[greatest(last, 0)].taken & lanes) != 0;
    int row = last + ((count - last) & -fresh);
    tile->rows[count] = (struct queued){.stamp = (uint16_t)stamp};
    tile->rows[row].taken |= (uint16_t)lanes;
    tile->latest[stamp] = row;
    tile->row_count = count + fresh;
    return row;
}

/* A block of rows; if they blend, no more than can be blended at once. */
static inline int rows_to_take(const struct tile *tile, int first)
{
    int rows = least(BLOCK_ROWS, tile->row_count - first);
    for (int row = 1; tile->batch->blend_program && row < rows; row++)
        for (int earlier = 0; earlier < row; earlier++)
            if (tile->rows[first + row].stamp == tile->rows[first + earlier].stamp)
                return row;
    return rows;
}

static inline void empty_queue(struct tile *tile)
{
    for (int row = 0; row < tile->row_count; row++)
        tile->latest[tile->rows[row].stamp] = -1;
    tile->row_count = 0;
}

/* The picture: queue some of the batch's triangles, and shade and write what is queued. */
void LEVEL(cover)(struct tile *tile, const uint32_t *entries, int count);
void LEVEL(shade)(struct tile *tile);

/* The same for the bounds. */
void LEVEL(cover_bounds)(struct tile *tile, const uint32_t *entries, int count);
void LEVEL(shade_bounds)(struct tile *tile);

/* Either cover hands lines and points on to this. */
void LEVEL(cover_segments)(struct tile *tile, const uint32_t *entries, int count);

/* For both: runs the fragment program on queued rows, or blends colours with their stamps. */
void LEVEL(run_fragments)(struct tile *tile, int first, int rows);
/* For the bounds, just after that: narrows what it gave. `found` is as in struct refining. */
void LEVEL(refine_fragments)(struct tile *tile, int first, int rows,
                             struct texel_choices *(*found)[ROW]);
/* A row of what a stamp holds in one channel. */
void LEVEL(load_target)(const struct tile *tile, int target, int index, int stamp, int32_t *to);
void LEVEL(run_blend)(struct tile *tile, int first, int rows,
                      struct colors colors[PLUMB_MAX_TARGETS]);

#endif
