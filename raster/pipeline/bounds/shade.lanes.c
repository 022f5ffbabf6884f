/* Empties the queue into the tile, for the bounds. Each pixel's depth, stencil and colour are
 * ranges, and fragments act on them in the order of drawing: one that certainly passes replaces
 * them, and one that may pass widens them. */
#include "pipeline/bounds/depth_stencil.h"
#include "pipeline/bounds/shared_edges.h"
#include "pipeline/bounds/sheets.h"
#include "pipeline/bounds/twins.h"

#include <stdlib.h>

static void keep_range(int32_t *to, const int32_t *from, unsigned unknown, bool integers)
{
    EACH_VECTOR (lane) {
        vint mask = bits_mask(unknown >> lane);
        store_range(to + lane, integers
                                   ? any_int_unless(~mask, load_range(from + lane))
                                   : as_range(anything_where(mask, load_interval(from + lane))));
    }
}

static void shade_rows(struct tile *tile, struct shaded shaded, int first, int rows)
{
    const struct machine *machine = &tile->fragment;
    const struct operand *outputs = machine->routine->outputs;
    LEVEL(run_fragments)(tile, first, rows);
    LEVEL(refine_fragments)(tile, first, rows, shaded.choices ? shaded.choices + first : NULL);
    for (int row = 0; row < rows; row++) {
        struct queued *queued = &tile->rows[first + row];
        unsigned unknown = machine->endless.rows[row];
        if (exists(outputs[PLUMB_OUT_DISCARD])) {
            const int32_t *discard = output_row(machine, PLUMB_OUT_DISCARD, row);
            queued->certain &= (uint16_t) ~(row_bits(discard) | unknown);
            queued->covered &= (uint16_t)(~row_bits(discard + ROW) | unknown);
        }
        /* Vulkan, Multisample Coverage: only an alpha of 0 or 1 says which samples are covered. */
        for (int lane = 0; tile->batch->alpha_to_coverage && lane < ROW; lane += LANES) {
            struct interval alpha =
                anything_where(bits_mask(unknown >> lane),
                               load_interval(output_row(machine, PLUMB_OUT_COLOR + 3, row) + lane));
            queued->certain &= (uint16_t) ~(mask_bits(~(alpha.low >= 1.0f)) << lane);
            queued->covered &= (uint16_t) ~(mask_bits(alpha.high <= 0.0f) << lane);
        }
        if (exists(outputs[PLUMB_OUT_DEPTH]))
            keep_range(shaded_row(shaded, first + row, 0),
                       output_row(machine, PLUMB_OUT_DEPTH, row), unknown, false);
        else
            keep_range(shaded_row(shaded, first + row, 0), field_of(tile, first + row, FIELD_DEPTH),
                       0, false);
    }
    for (int target = 0; target < tile->batch->color_count; target++) {
        struct colors colors = LEVEL(output_colors)(machine, target);
        for (int channel = 0; channel < 4; channel++)
            for (int row = 0; row < rows; row++)
                keep_range(shaded_row(shaded, first + row, 1 + 4 * target + channel),
                           colors.channels[channel] + row * colors.strides[channel],
                           machine->endless.rows[row], tile->batch->integer_targets >> target & 1);
    }
}

/* The hull of two ranges of texels, channel by channel within one plane. */
static struct range hull_of_words(const struct plumb_format_info *format, int plane, struct range a,
                                  struct range b)
{
    struct range words = {{0}, {0}};
    for (int index = 0; index < format->channels; index++) {
        struct channel channel = channel_of(format, index);
        if (channel.plane != plane)
            continue;
        struct range x = {code_in(channel, a.low), code_in(channel, a.high)},
                     y = {code_in(channel, b.low), code_in(channel, b.high)};
        struct range codes = {
            pick_int(code_rank(channel, x.low) < code_rank(channel, y.low), x.low, y.low),
            pick_int(code_rank(channel, x.high) > code_rank(channel, y.high), x.high, y.high)};
        if (holds_floats(channel)) {
            vfloat low = decode(channel, x.low);
            codes.low = pick_int(is_nan(low) | (low < decode(channel, y.low)), x.low, y.low);
            codes.high = pick_int(is_nan(low) | (decode(channel, x.high) > decode(channel, y.high)),
                                  x.high, y.high);
        }
        words.low |= code_to_word(channel, codes.low);
        words.high |= code_to_word(channel, codes.high);
    }
    return words;
}

static void write_colors(struct tile *tile, int target, struct colors colors, int first, int rows,
                         const struct lane_set *unknown)
{
    const struct plumb_pass *pass = tile->work->pass;
    const struct plumb_format_info *format = plumb_format_info(pass->targets[target].low->format);
    struct packed packed[2];
    LEVEL(pack_ranges)
    (pass->targets[target].low->format, pass->profile, colors, rows, unknown, packed);
    for (int plane = 0; plane < format->planes; plane++) {
        for (int row = 0; row < rows; row++) {
            const struct queued queued = tile->rows[first + row];
            int32_t *stamp = stamp_in(tile, tile->color[target], plane, queued.stamp);
            EACH_VECTOR (lane) {
                struct range stored = load_range(stamp + lane);
                struct range words = {load_int(packed_row(&packed[0], plane, row) + lane),
                                      load_int(packed_row(&packed[1], plane, row) + lane)};
                if (queued.covered != queued.certain)
                    stored = pick_range(bits_mask((unsigned)queued.covered >> lane),
                                        hull_of_words(format, plane, stored, words), stored);
                store_range(stamp + lane,
                            pick_range(bits_mask((unsigned)queued.certain >> lane), words, stored));
            }
        }
    }
}

/* A fragment whose facing is in doubt may take the tests of either face. */
static struct maybe test_by_face(const struct tile *tile, int at, struct maybe covered,
                                 struct range front, struct fragment_depth depth)
{
    const struct maybe faces[2] = {{~front.high, ~front.low}, {front.low, front.high}};
    struct maybe passed = {{0}, {0}};
    for (int face = 0; face < 2; face++) {
        const struct depth_stencil tests = depth_stencil_for(tile, face);
        struct maybe own =
            test_fragment_ranges(tile, &tests, at,
                                 (struct maybe){covered.possibly & faces[face].possibly,
                                                covered.certainly & faces[face].certainly},
                                 depth);
        passed = (struct maybe){passed.possibly | own.possibly, passed.certainly | own.certainly};
    }
    return passed;
}

static struct alternative alternative_at(int32_t ranges[4][RANGE_ROW], int lane)
{
    struct alternative own = {.condition_count = 0};
    for (int channel = 0; channel < 4; channel++) {
        own.low[channel] = float_of(ranges[channel][lane]);
        own.high[channel] = float_of(ranges[channel][ROW + lane]);
    }
    return own;
}

/* Just before a row is written to the first target. A pixel has a fragment's alternatives if that
 * surely replaces it, and those of both if it may. `choices` may be NULL, and is used up. */
static void leave_alternatives(const struct tile *tile, const struct queued *passed,
                               struct colors colors, struct texel_choices *choices[ROW])
{
    const struct plumb_pass *pass = tile->work->pass;
    const struct refinement *refinement = &tile->batch->refinement;
    _Alignas(64) int32_t ranges[2][4][RANGE_ROW];
    const unsigned maybe =
        refinement->alternatives ? passed->covered & ~(unsigned)passed->certain : 0;
    for (int channel = 0; maybe && channel < 4; channel++) {
        LEVEL(load_target)(tile, 0, channel, passed->stamp, ranges[0][channel]);
        memcpy(ranges[1][channel], colors.channels[channel], sizeof ranges[1][channel]);
    }
    for (int lane = 0; lane < ROW; lane++) {
        const int x = stamp_origin(tile, passed->stamp, false) + lane % STAMP,
                  y = stamp_origin(tile, passed->stamp, true) + lane / STAMP;
        struct texel_choices *own = choices ? choices[lane] : NULL;
        struct alternative sides[2];
        bool both = maybe >> lane & 1;
        for (int i = 0; both && i < 2; i++) {
            sides[i] = alternative_at(ranges[i], lane);
            both =
                i ? plumb_alternative_store(&sides[i], refinement->format, pass->profile)
                  : !isnan(sides[i].low[0] + sides[i].low[1] + sides[i].low[2] + sides[i].low[3]);
        }
        if (both)
            tile->own->out_of_memory |=
                !plumb_alternatives_add(pass->alternatives, x, y, own, sides);
        else if (passed->covered >> lane & 1)
            plumb_alternatives_set(pass->alternatives, x, y,
                                   passed->certain >> lane & 1 ? own : NULL);
        if (!(passed->certain >> lane & 1))
            free(own);
    }
}

static void write_first_target(struct tile *tile, struct shaded shaded, struct colors colors,
                               int first, int rows)
{
    for (int row = first; row < first + rows; row++) {
        leave_alternatives(tile, &tile->rows[row], colors,
                           shaded.choices ? shaded.choices[row] : NULL);
        write_colors(tile, 0, colors, row, 1, NULL);
        for (int channel = 0; channel < 4; channel++)
            colors.channels[channel] += colors.strides[channel];
    }
}

/* What is kept beside the depths, for a row that has passed its tests. */
static void note_depths(const struct tile *tile, const struct depth_stencil *tests,
                        const struct queued *passed, int row)
{
    if (!tests->depths || !tests->write_depth)
        return;
    if (tile->work->geometry->depth_writers)
        plumb_note_writers(tile, passed);
    if (tile->work->geometry->sheets)
        LEVEL(note_sheets)(tile, passed, row);
}

static void merge_rows(struct tile *tile, const struct depth_stencil *tests, struct shaded shaded,
                       int first, int rows)
{
    for (int row = first; row < first + rows; row++) {
        struct queued *queued = &tile->rows[row];
        unsigned possibly = 0, certainly = 0;
        EACH_VECTOR (lane) {
            struct maybe covered = {bits_mask((unsigned)queued->covered >> lane),
                                    bits_mask((unsigned)queued->certain >> lane)};
            const int at = queued->stamp * RANGE_ROW + lane;
            const struct fragment_depth depth = {
                load_interval(shaded_row(shaded, row, 0) + lane),
                bits_mask((unsigned)(queued->own_depth & ~tile->met[queued->stamp]) >> lane),
                bits_mask((unsigned)queued->hidden >> lane)};
            struct maybe passed =
                tests_by_face(tile)
                    ? test_by_face(tile, at, covered,
                                   load_range(field_of(tile, row, FIELD_FRONT) + lane), depth)
                    : test_fragment_ranges(tile, tests, at, covered, depth);
            possibly |= mask_bits(passed.possibly) << lane;
            certainly |= mask_bits(passed.certainly) << lane;
        }
        queued->covered = (uint16_t)possibly;
        queued->certain = (uint16_t)certainly;
        tile->met[queued->stamp] |= queued->covered;
        note_depths(tile, tests, queued, row);
    }

    struct colors colors[PLUMB_MAX_TARGETS];
    for (int i = 0; i < 4 * tile->batch->color_count; i++) {
        colors[i / 4].channels[i % 4] = shaded_row(shaded, first, 1 + i);
        colors[i / 4].strides[i % 4] = (ptrdiff_t)shaded.count * RANGE_ROW;
    }
    if (tile->batch->blend_program)
        LEVEL(run_blend)(tile, first, rows, colors);
    const bool by_rows = tile->work->pass->alternatives && tile->batch->targets & 1;
    if (by_rows)
        write_first_target(tile, shaded, colors[0], first, rows);
    for (int target = by_rows; target < tile->work->pass->target_count; target++)
        if (tile->batch->targets >> target & 1)
            write_colors(tile, target, colors[target], first, rows, NULL);
}

/* A triangle that may be anywhere may leave anything in all that the batch writes. */
static void write_anything(struct tile *tile, const struct depth_stencil *tests)
{
    const struct window window = tile->window;
    const struct lane_set all = {{UINT16_MAX}};
    for (int y = window.top & -STAMP; y <= window.bottom; y += STAMP) {
        for (int x = window.left & -STAMP; x <= window.right; x += STAMP) {
            int stamp = stamp_at(x, y);
            uint16_t lanes = (uint16_t)lanes_in_window(window, x, y);
            EACH_VECTOR (lane) {
                vint mask = bits_mask((unsigned)lanes >> lane);
                int at = stamp * RANGE_ROW + lane;
                if (tests->depths && tests->write_depth)
                    store_range(tests->depths + at,
                                pick_range(mask,
                                           int_hull(depth_codes(tile, tests, point(splat(NAN))),
                                                    load_range(tests->depths + at)),
                                           load_range(tests->depths + at)));
                if (tests->stencils && (tests->state.write_mask || tests_by_face(tile)))
                    store_range(tests->stencils + at,
                                pick_range(mask, (struct range){splat_int(0), splat_int(255)},
                                           load_range(tests->stencils + at)));
            }
            tile->rows[0] = (struct queued){.stamp = (uint16_t)stamp, .covered = lanes};
            note_depths(tile, tests, tile->rows, NO_ROW);
            tile->rows[0].certain = lanes;
            if (tile->work->pass->alternatives)
                leave_alternatives(tile, tile->rows, (struct colors){0}, NULL);
            for (int target = 0; target < tile->work->pass->target_count; target++)
                if (tile->batch->targets >> target & 1)
                    write_colors(tile, target, LEVEL(output_colors)(&tile->fragment, target), 0, 1,
                                 &all);
        }
    }
}

void LEVEL(shade_bounds)(struct tile *tile)
{
    const struct depth_stencil tests = depth_stencil_of(tile);
    struct shaded shaded = {NULL, 1 + 4 * tile->batch->color_count, NULL};
    shaded.words =
        reserve(tile->own, &tile->own->shaded, (size_t)tile->row_count * (size_t)shaded.count,
                RANGE_ROW * sizeof(int32_t));
    if (tile->batch->refinement.alternatives && !tile->batch->blend_program &&
        tile->batch->targets & 1 &&
        (shaded.choices = reserve(tile->own, &tile->own->choices, (size_t)tile->row_count,
                                  sizeof *shaded.choices)))
        memset((void *)shaded.choices, 0, (size_t)tile->row_count * sizeof *shaded.choices);
    if (shaded.words && !tile->lost) {
        for (int first = 0; first < tile->row_count; first += BLOCK_ROWS)
            shade_rows(tile, shaded, first, least(BLOCK_ROWS, tile->row_count - first));
        plumb_join_shared_edges(tile, shaded);
        plumb_meet_twins(tile);
        for (int first = 0, rows; first < tile->row_count; first += rows) {
            rows = rows_to_take(tile, first);
            merge_rows(tile, &tests, shaded, first, rows);
        }
    }
    empty_queue(tile);
    if (tile->lost)
        write_anything(tile, &tests);
    tile->lost = false;
    tile->drawn_on = true;
    tile->doubt_count = 0;
}
