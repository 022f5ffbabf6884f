/* Taps for the bounds: a tap may land anywhere in a box, on texels that are ranges themselves.
 *
 * A nearest tap gives the hull of the texels that the box touches. A linear tap is linear between
 * texel centres, so along a line of texels its extremes lie at the box's ends or at a centre in
 * between. Each line is reduced that way, and then the lines are, in the same way. */
#include "texture/border.h"
#include "texture/columns.h"
#include "texture/filter_error.h"
#include "texture/sweep.h"

/* A box with more texels to a side gives all that the format can hold. */
enum { WIDEST_BOX = 24 };

/* One side of the box, for one row of lanes. */
struct side {
    struct axis axis;
    _Alignas(64) int32_t first[ROW], extra[ROW]; /* texels first to first + extra */
    _Alignas(64) int32_t position[RANGE_ROW];    /* from the first texel's centre */
    _Alignas(64) int32_t too_wide[ROW];
    _Alignas(64) int32_t centred[ROW]; /* every GPU that rounds the position has a texel's centre */
    _Alignas(64) int32_t loss[ROW];    /* filter_error.h */
    int most_extra;
};

/* A range for each lane of a block and each channel. */
struct ranges {
    _Alignas(64) int32_t ends[2][4][BLOCK];
};

/* The texture's two ends differ in their border colours too. */
struct source {
    struct plumb_sampler samplers[2];
    bool exact; /* they are the same */
};

/* The boxes of one row of lanes, or of a whole grid. */
struct box {
    const struct tap *tap;
    int first_row;
    struct side sides[2];
};

/* Whether a linear tap that lands on a stop has exactly its weights, such as 0 beside a centre.
 * That is so wherever the filter works on codes. llvmpipe filters all else in float32
 * (lp_bld_sample_soa.c), as does any filter that is right to under a code. */
static bool has_exact_centres(const struct plumb_texture *texture,
                              const struct plumb_allowances *allow)
{
    const struct plumb_format_info *format = plumb_format_info(texture->low->format);
    const enum plumb_wrap u = texture->sampler.wrap_u, v = texture->sampler.wrap_v;
    return allow->exact_centres && allow->filter_codes >= 1 && format->encoding == PLUMB_UNORM &&
           format->bits == 8 && (u == PLUMB_CLAMP || u == PLUMB_REPEAT) &&
           (v == PLUMB_CLAMP || v == PLUMB_REPEAT);
}

static void find_side(const struct tap *tap, int index, int row, unsigned live,
                      const struct plumb_allowances *allow, struct side *side)
{
    const vint snaps = splat_int(-(tap->linear && has_exact_centres(tap->texture, allow)));
    const float stops = stops_of(tap->texture);
    side->axis = axis_of(tap->texture, index);
    EACH_VECTOR (lane) {
        struct interval coordinate =
            load_interval(tap->at[index] + row * tap->stride[index] + lane);
        struct interval position = tap_position(side->axis, tap->linear ? stops : 0, coordinate,
                                                allow->tap_texels, allow->short_coordinates);
        /* D3D 3.2.4.1 lets the rounding to 8 bits be 0.6 of a step off, which leaves 0.4. */
        const vfloat centre = round_even(position.low);
        const float reach = allow->tap_texels + 0.4f * 0x1p-8f;
        const vint centred = (position.low >= centre - reach) & (position.high <= centre + reach);
        store_int(side->centred + lane, centred);
        const vfloat stop = nearest_stop(position.low, stops);
        const vint landed = (position.high - position.low < 0x1p-8f) & (position.low <= stop) &
                            (stop <= position.high) &
                            ((position.low == position.high) |
                             ((position.low != -1.0f) & (position.high != (float)side->axis.size)));
        store(side->loss + lane,
              pick(landed & splat_int(-(stops > 1)), loss_at_stop(stop), splat(ANY_LOSS)));
        position = pick_interval(snaps & landed, point(stop), position);
        vfloat first = round_down(position.low);
        vint extra =
            to_int((tap->linear ? round_up(position.high) : round_down(position.high)) - first);
        vint too_wide = extra >= WIDEST_BOX;
        store_int(side->first + lane, to_int(first));
        store_int(side->extra + lane, extra & ~too_wide & bits_mask(live >> lane));
        store_int(side->too_wide + lane, too_wide);
        store_interval(side->position + lane,
                       (struct interval){position.low - first, position.high - first});
    }
    side->most_extra = 0;
    for (int lane = 0; lane < ROW; lane++)
        side->most_extra = greatest(side->most_extra, side->extra[lane]);
}

/* In a grid, the second side has a lane for each row. */
LANE_FUNCTION vint side_lanes(const struct box *box, int index, const int32_t *lanes, int i)
{
    return index == 1 && box->tap->grid ? splat_int(lanes[i / ROW]) : load_int(lanes + i % ROW);
}

static struct source source_of(const struct plumb_texture *texture)
{
    const struct plumb_format_info *format = plumb_format_info(texture->low->format);
    struct source source = {{texture->sampler, texture->sampler}, texture->low == texture->high};
    for (int index = 0; index < format->channels && has_border(&texture->sampler); index++) {
        struct interval border =
            border_range(channel_of(format, index), texture->sampler.border[index]);
        source.samplers[0].border[index] = border.low[0];
        source.samplers[1].border[index] = border.high[0];
        source.exact &= border.low[0] == border.high[0];
    }
    return source;
}

/* An exact source fills the lower ends only. */
static void fetch_ranges(const struct tap *tap, const struct source *source, struct spots spots,
                         struct ranges *texels)
{
    const struct plumb_texture *texture = tap->texture;
    for (int end = 0; end < (source->exact ? 1 : 2); end++) {
        int32_t *values[4];
        for (int channel = 0; channel < 4; channel++)
            values[channel] = tap->results[channel] ? texels->ends[end][channel] : NULL;
        LEVEL(fetch)(end ? texture->high : texture->low, &source->samplers[end], spots, values);
    }
}

LANE_FUNCTION struct interval get(const struct ranges *ranges, int channel, int i, bool exact)
{
    return (struct interval){load(ranges->ends[0][channel] + i),
                             load(ranges->ends[!exact][channel] + i)};
}

/* How one channel is read. Most of it is known where the code is copied for an encoding. */
struct reader {
    struct channel channel;
    bool exact, linear;
    bool general;                  /* it has any encoding, and may have a border */
    struct interval border, whole; /* the latter is for a box that is too wide */
    int32_t *results;
};

/* A texel's word at the two ends. */
struct words {
    vint low, high, outside;
};

/* Of a texel, a line of them, or a box: the filter's values, and the hull of the texels. */
struct part {
    struct interval filtered, all;
};

/* The part of a side that lies from texel `step - 1` to texel `step`. */
struct stretch {
    vfloat from, to;
    vint reached;
};

LANE_FUNCTION struct stretch stretch_at(const struct box *box, int index, int step, int i)
{
    const struct side *side = &box->sides[index];
    return (struct stretch){
        confine((vfloat)side_lanes(box, index, side->position, i) - (float)(step - 1), 0, 1),
        confine((vfloat)side_lanes(box, index, side->position + ROW, i) - (float)(step - 1), 0, 1),
        side_lanes(box, index, side->extra, i) >= step};
}

/* A lane whose box has fewer texels repeats its last. */
LANE_FUNCTION vint texel_along(const struct side *side, int step, int lane)
{
    return wrap_texel(side->axis, load_int(side->first + lane) +
                                      lesser_int(load_int(side->extra + lane), splat_int(step)));
}

static __attribute__((noinline)) struct interval
any_texel(struct channel channel, struct interval border, const struct words *words)
{
    return pick_interval(
        words->outside, border,
        (struct interval){decode_in(channel, words->low), decode_in(channel, words->high)});
}

LANE_FUNCTION struct part texel_part(const struct reader *reader, const struct words *words)
{
    const struct interval texel =
        reader->general ? any_texel(reader->channel, reader->border, words)
                        : (struct interval){
                              decode_in(reader->channel, words->low),
                              decode_in(reader->channel, reader->exact ? words->low : words->high)};
    return (struct part){texel, texel};
}

LANE_FUNCTION struct interval joined(const struct reader *reader, struct interval a,
                                     struct interval b)
{
    return reader->channel.encoding == PLUMB_UNORM && !reader->general
               ? (struct interval){lesser(a.low, b.low), greater(a.high, b.high)}
               : hull(a, b);
}

LANE_FUNCTION struct interval lerp(struct interval a, struct interval b, vfloat share)
{
    return (struct interval){a.low + (b.low - a.low) * share, a.high + (b.high - a.high) * share};
}

/* What lies along a side's first stretch, from part a to part b. */
LANE_FUNCTION struct part over_stretch(const struct reader *reader, const struct stretch *stretch,
                                       struct part a, struct part b)
{
    const struct interval start = lerp(a.filtered, b.filtered, stretch->from),
                          end = lerp(a.filtered, b.filtered, stretch->to);
    return (struct part){{lesser(start.low, end.low), greater(start.high, end.high)},
                         joined(reader, a.all, b.all)};
}

/* The same with a later stretch. */
LANE_FUNCTION struct part with_stretch(const struct reader *reader, struct part so_far,
                                       const struct stretch *stretch, struct part a, struct part b)
{
    const struct interval filtered =
        joined(reader, so_far.filtered, over_stretch(reader, stretch, a, b).filtered);
    return (struct part){pick_interval(stretch->reached, filtered, so_far.filtered),
                         joined(reader, so_far.all, b.all)};
}

/* A line of texels 0 to `last`, which is at least 1. */
LANE_FUNCTION struct part line_part(const struct reader *reader, const struct stretch *across,
                                    int last, const struct words *words)
{
    struct part next = texel_part(reader, &words[1]),
                line = over_stretch(reader, &across[1], texel_part(reader, &words[0]), next);
    for (int x = 2; x <= last; x++) {
        const struct part before = next;
        next = texel_part(reader, &words[x]);
        line = with_stretch(reader, line, &across[x], before, next);
    }
    return line;
}

/* A box of lines 0 to `last`. */
LANE_FUNCTION struct part box_part(const struct reader *reader, const struct stretch *down,
                                   int last, const struct part *lines)
{
    struct part box = over_stretch(reader, &down[1], lines[0], lines[last > 0]);
    for (int y = 2; y <= last; y++)
        box = with_stretch(reader, box, &down[y], lines[y - 1], lines[y]);
    return box;
}

/* For the vector at lane i of the box. */
LANE_FUNCTION void finish(const struct reader *reader, const struct box *box, int i,
                          struct part part, const struct plumb_allowances *allow)
{
    struct interval result = part.all;
    if (reader->linear)
        result =
            widen_filtered(reader->channel, part.filtered, result,
                           (struct aiming){side_lanes(box, 0, box->sides[0].centred, i) &
                                               side_lanes(box, 1, box->sides[1].centred, i),
                                           (vfloat)side_lanes(box, 0, box->sides[0].loss, i) +
                                               (vfloat)side_lanes(box, 1, box->sides[1].loss, i)},
                           allow);
    result = pick_interval(side_lanes(box, 0, box->sides[0].too_wide, i) |
                               side_lanes(box, 1, box->sides[1].too_wide, i),
                           reader->whole, widen_decoded(reader->channel, result, allow));
    store_interval(reader->results + (ptrdiff_t)(box->first_row + i / ROW) * RANGE_ROW + i % ROW,
                   result);
}

/* What is the same for all of a tap's boxes. */
struct reading {
    const struct tap *tap;
    struct source source;
    struct plumb_allowances allow;
    struct interval borders[4], wholes[4];
};

LANE_FUNCTION struct reader reader_of(const struct reading *reading, struct sweep sweep, int n,
                                      bool exact, bool general)
{
    sweep.first.shift += n * sweep.first.bits;
    return (struct reader){sweep.first,
                           exact,
                           reading->tap->linear,
                           general,
                           reading->borders[sweep.index + n],
                           reading->wholes[sweep.index + n],
                           reading->tap->results[sweep.index + n]};
}

LANE_FUNCTION void read_scattered(struct sweep sweep, const struct reading *reading, bool exact,
                                  bool general, const struct box *box, int lane)
{
    const struct plumb_texture *texture = reading->tap->texture;
    const uint32_t *low = plumb_image_row(texture->low, sweep.first.plane, 0),
                   *high = plumb_image_row(texture->high, sweep.first.plane, 0);
    struct stretch stretches[2][WIDEST_BOX];
    vint texels[2][WIDEST_BOX];
    int last[2];
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        texels[axis][0] = texel_along(&box->sides[axis], 0, lane);
        int step = 0;
        do {
            step++;
            texels[axis][step] = texel_along(&box->sides[axis], step, lane);
            stretches[axis][step] = stretch_at(box, axis, step, lane);
        } while (any_lane(load_int(box->sides[axis].extra + lane) > step));
        last[axis] = step;
    }
    struct words words[WIDEST_BOX * WIDEST_BOX], *next = words;
    for (int y = 0; y <= last[1]; y++) {
        const vint line = texels[1][y] * texture->low->stride;
        for (int x = 0; x <= last[0]; x++, next++) {
            vint index = line + texels[0][x];
            if (general)
                index &= ~(next->outside = (texels[0][x] | texels[1][y]) < 0);
            next->low = gather_texels(low, index);
            if (!exact)
                next->high = gather_texels(high, index);
        }
    }
    for (int n = 0; n < sweep.count; n++) {
        if (!sweep.results[n])
            continue;
        const struct reader reader = reader_of(reading, sweep, n, exact, general);
        struct part lines[WIDEST_BOX];
        for (int y = 0; y <= last[1]; y++)
            lines[y] =
                line_part(&reader, stretches[0], last[0], words + (ptrdiff_t)y * (last[0] + 1));
        finish(&reader, box, lane, box_part(&reader, stretches[1], last[1], lines),
               &reading->allow);
    }
}

/* A grid's rows share their lines, so each is reduced once. */
struct lines {
    int count;
    int32_t texels[WIDEST_BOX * BLOCK_ROWS];
    int first[BLOCK_ROWS]; /* by row: its first among them */
};

static void list_lines(const struct side *side, int rows, struct lines *lines)
{
    lines->count = 0;
    for (int row = 0, start = 0, end = 0; row < rows; row++) { /* the last run, before wrapping */
        const int first = side->first[row] + least(side->extra[row], 0);
        if (first < start || first > end)
            start = end = first;
        lines->first[row] = lines->count - (end - first);
        for (; end <= side->first[row] + side->extra[row]; end++)
            lines->texels[lines->count++] = end;
    }
    for (int i = 0; i < lines->count; i += LANES)
        store_int(lines->texels + i, wrap_texel(side->axis, load_int(lines->texels + i) &
                                                                (count_from(i) < lines->count)));
}

LANE_FUNCTION void read_grid(struct sweep sweep, const struct reading *reading, bool exact,
                             bool general, const struct box *box, const struct lines *lines,
                             int lane)
{
    const struct plumb_texture *texture = reading->tap->texture;
    const int last = greatest(box->sides[0].most_extra, 1);
    struct stretch across[WIDEST_BOX];
    struct columns columns[WIDEST_BOX];
    vint outside[WIDEST_BOX];
    for (int x = 0; x <= last; x++) {
        const vint texel = texel_along(&box->sides[0], x, lane);
        outside[x] = texel < 0;
        columns[x] = columns_at(texel & ~outside[x]);
        across[x] = stretch_at(box, 0, x, lane);
    }
    struct part parts[WIDEST_BOX * BLOCK_ROWS];
    for (int n = 0; n < sweep.count; n++) {
        if (!sweep.results[n])
            continue;
        const struct reader reader = reader_of(reading, sweep, n, exact, general);
        for (int i = 0; i < lines->count; i++) {
            const int y = lines->texels[i];
            const uint32_t *low = plumb_image_row(texture->low, sweep.first.plane, greatest(y, 0)),
                           *high =
                               plumb_image_row(texture->high, sweep.first.plane, greatest(y, 0));
            struct words words[WIDEST_BOX];
            for (int x = 0; x <= last; x++) {
                words[x].low = read_columns(&columns[x], low);
                if (!exact)
                    words[x].high = read_columns(&columns[x], high);
                if (general)
                    words[x].outside = outside[x] | -(y < 0);
            }
            parts[i] = line_part(&reader, across, last, words);
        }
        for (int row = 0; row < reading->tap->rows; row++) {
            const int i = row * ROW + lane, extra = greatest(box->sides[1].extra[row], 0);
            struct stretch down[WIDEST_BOX];
            for (int y = 1; y <= greatest(extra, 1); y++)
                down[y] = stretch_at(box, 1, y, i);
            finish(&reader, box, i, box_part(&reader, down, extra, &parts[lines->first[row]]),
                   &reading->allow);
        }
    }
}

LANE_FUNCTION void read_boxes_as(struct sweep sweep, const struct reading *reading, bool exact,
                                 bool general, const struct box *boxes, int count)
{
    const struct tap *tap = reading->tap;
    if (tap->grid) {
        struct lines lines;
        list_lines(&boxes->sides[1], tap->rows, &lines);
        EACH_VECTOR (lane)
            read_grid(sweep, reading, exact, general, boxes, &lines, lane);
        return;
    }
    for (const struct box *box = boxes; box < boxes + count; box++)
        EACH_VECTOR (lane)
            if (!(tap->idle >> (box->first_row * ROW + lane) / LANES & 1))
                read_scattered(sweep, reading, exact, general, box, lane);
}

/* The commonest encodings each get a copy with no decision left in it. Each is a function of its
 * own, or compilers take minutes over them. */
#define READER(name, sweep_read, exact, general)                                                  \
    static __attribute__((noinline)) void name(struct sweep sweep, const struct reading *reading, \
                                               const struct box *boxes, int count)                \
    {                                                                                             \
        read_boxes_as(sweep_read, reading, exact, general, boxes, count);                         \
    }
READER(read_exact_bytes, sweep_as(sweep, PLUMB_UNORM, 8), true, false)
READER(read_bytes, sweep_as(sweep, PLUMB_UNORM, 8), false, false)
READER(read_halves, sweep_as(sweep, PLUMB_HALF, 16), false, false)
READER(read_floats, sweep_as(sweep, PLUMB_FLOAT, 32), false, false)
READER(read_any, sweep, false, true)
#undef READER

static void sweep_boxes(struct sweep sweep, const struct reading *reading, const struct box *boxes,
                        int count)
{
    if (has_border(reading->source.samplers) ||
        (sweep.count == 1 && sweep.first.encoding != PLUMB_FLOAT))
        read_any(sweep, reading, boxes, count);
    else if (sweep.count == 4)
        (reading->source.exact ? read_exact_bytes : read_bytes)(sweep, reading, boxes, count);
    else
        (sweep.count == 2 ? read_halves : read_floats)(sweep, reading, boxes, count);
}

static void read_boxes(const struct tap *tap, const struct source *source, const struct box *boxes,
                       int count, const struct plumb_allowances *allow)
{
    const struct plumb_format_info *format = plumb_format_info(tap->texture->low->format);
    struct reading reading = {.tap = tap, .source = *source, .allow = *allow};
    for (int i = 0; i < format->channels; i++) {
        reading.borders[i] = (struct interval){splat(source->samplers[0].border[i]),
                                               splat(source->samplers[1].border[i])};
        reading.wholes[i] = whole_range(channel_of(format, i));
        if (has_border(source->samplers))
            reading.wholes[i] = hull(reading.wholes[i], reading.borders[i]);
    }
    /* A range's row is two of a value's. */
    SWEEP_IMAGE(sweep_boxes, tap->texture->low, 2 * tap->rows, tap->results, &reading, boxes, count)
}

static bool fill_if_level(const struct box *box, const struct plumb_allowances *allow)
{
    _Alignas(64) int32_t last[2][ROW];
    for (int index = 0; index < 2; index++) {
        const struct side *side = &box->sides[index];
        EACH_VECTOR (lane)
            store_int(last[index] + lane,
                      (load_int(side->first + lane) + load_int(side->extra + lane)) |
                          load_int(side->too_wide + lane));
    }
    const int32_t *const reach[2][2] = {{box->sides[0].first, last[0]},
                                        {box->sides[1].first, last[1]}};
    uint32_t texel;
    if (!LEVEL(is_level)(box->tap, reach, &texel))
        return false;
    LEVEL(fill_level)(box->tap, texel, allow);
    return true;
}

/* A nearest tap is mostly sure of its texel. Gives every lane the first of its box, and returns a
 * bit for each row in which some box holds more. */
static unsigned sample_first_texels(const struct tap *tap, const struct source *source,
                                    const struct plumb_allowances *allow)
{
    _Alignas(64) int32_t texels[2][BLOCK];
    unsigned unsure = 0;
    for (int index = 0; index < 2; index++) {
        const struct axis axis = axis_of(tap->texture, index);
        const int32_t *coordinates = tap->at[index];
        for (int row = 0, rows = tap->grid ? 1 : tap->rows; row < rows;
             row++, coordinates += tap->stride[index]) {
            EACH_VECTOR (lane) {
                struct interval position =
                    tap_position(axis, 0, load_interval(coordinates + lane), allow->tap_texels,
                                 allow->short_coordinates);
                vfloat first = round_down(position.low);
                unsure |= (unsigned)any_lane(first != round_down(position.high)) << row;
                store_int(texels[index] + (ptrdiff_t)row * ROW + lane,
                          wrap_texel(axis, to_int(first)));
            }
        }
    }
    if (tap->grid && unsure)
        return unsure;

    struct ranges fetched;
    fetch_ranges(tap, source, (struct spots){tap->grid, tap->rows, texels[0], texels[1]}, &fetched);
    const struct plumb_format_info *format = plumb_format_info(tap->texture->low->format);
    const bool exact = source->exact;
    for (int index = 0; index < 4; index++) {
        const struct channel channel = channel_of(format, index);
        int32_t *result = tap->results[index];
        for (int row = 0, rows = result ? tap->rows : 0; row < rows; row++, result += RANGE_ROW)
            EACH_VECTOR (lane)
                store_interval(
                    result + lane,
                    widen_decoded(channel, get(&fetched, index, row * ROW + lane, exact), allow));
    }
    return unsure;
}

static bool is_idle_row(const struct tap *tap, int row)
{
    return (~tap->idle >> row * ROW / LANES & vectors_of_rows(1)) == 0;
}

void LEVEL(sample_ranges)(const struct tap *tap, const struct plumb_allowances *allow)
{
    const struct source source = source_of(tap->texture);
    unsigned rows = tap->linear ? (1u << (tap->grid ? 1 : tap->rows)) - 1
                                : sample_first_texels(tap, &source, allow);
    struct box boxes[BLOCK_ROWS];
    int count = 0;
    for (; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        if (!tap->grid && is_idle_row(tap, row))
            continue;
        struct box *box = &boxes[count++];
        box->tap = tap;
        box->first_row = row;
        for (int index = 0; index < 2; index++)
            find_side(tap, index, row, tap->grid ? UINT16_MAX : tap->live[row], allow,
                      &box->sides[index]);
    }
    if (count > 0 && !(tap->grid && fill_if_level(boxes, allow)))
        read_boxes(tap, &source, boxes, count, allow);
}
