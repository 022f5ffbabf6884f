#include "texture/survey.h"

#include "texture/border.h"

/* A tap that may reach more cells than this gives all that the format can hold. */
enum { MOST_CELLS = 400 };

static struct cell empty_cell(void)
{
    return (struct cell){(cell_lanes){0} + INFINITY, (cell_lanes){0} - INFINITY};
}

static void take_in(struct cell *all, const struct cell *cell)
{
#ifdef X86
    all->low = _mm_min_ps(all->low, cell->low);
    all->high = _mm_max_ps(all->high, cell->high);
#else
    all->low = lesser(all->low, cell->low);
    all->high = greater(all->high, cell->high);
#endif
}

/* The texels of one cell, in one plane. A cell cut by the right edge repeats its last column. */
struct patch {
    const uint32_t *words;
    ptrdiff_t stride;
    int columns, rows;
};

LANE_FUNCTION vint patch_words(struct patch patch, int row, int lane)
{
    const uint32_t *words = patch.words + row * patch.stride;
    if (patch.columns == CELL)
        return load_int(words + lane);
    return pick_int(count_from(lane) < patch.columns, load_int(words + lane),
                    splat_int((int32_t)words[0]));
}

/* The bits in which some texel differs from the first. */
static vint differing_bits(struct patch patch)
{
    vint differing = {0}, first = splat_int((int32_t)patch.words[0]);
    if (patch.rows == CELL && patch.columns == CELL) {
#pragma GCC unroll 16
        for (int row = 0; row < CELL; row++)
            EACH_VECTOR (lane)
                differing |= load_int(patch.words + row * patch.stride + lane) ^ first;
        return differing;
    }
    for (int row = 0; row < patch.rows; row++)
        EACH_VECTOR (lane)
            differing |= patch_words(patch, row, lane) ^ first;
    return differing;
}

/* Turns a code into an integer that orders as the code's value does, and back. */
LANE_FUNCTION vint ordered(struct channel channel, vint code)
{
    if (channel.encoding != PLUMB_HALF && channel.encoding != PLUMB_FLOAT)
        return code;
    vint extended = (vint)((vuint)code << (32 - channel.bits)) >> (32 - channel.bits);
    return extended ^ (extended >> 31 & (int32_t)((uint32_t)channel.mask >> 1));
}

/* Sets one channel of the cell to the patch's range. NaN makes it infinite. */
static void measure(struct patch patch, struct channel channel, vint differing, int index,
                    struct cell *cell)
{
    vint low = ordered(channel, code_in(channel, splat_int((int32_t)patch.words[0]))), high = low;
    if (any_lane(code_in(channel, differing) != 0)) {
        for (int row = 0; row < patch.rows; row++) {
            EACH_VECTOR (lane) {
                vint key = ordered(channel, code_in(channel, patch_words(patch, row, lane)));
                low = lesser_int(low, key);
                high = greater_int(high, key);
            }
        }
#pragma GCC unroll 4
        for (int step = LANES / 2; step > 0; step /= 2) {
            low = lesser_int(low, permute(low, count_from(0) ^ step));
            high = greater_int(high, permute(high, count_from(0) ^ step));
        }
    }
    vfloat ends =
        decode(channel, ordered(channel, pick_int(count_from(0) == 0, low, high)) & channel.mask);
    bool finite = !any_lane(is_nan(ends));
    cell->low[index] = finite ? ends[0] : -INFINITY;
    cell->high[index] = finite ? ends[1] : INFINITY;
}

static void survey_image(const struct plumb_image *image, const struct survey *survey, int row,
                         struct cell *cells)
{
    const struct plumb_format_info *format = plumb_format_info(image->format);
    for (int first = 0, per_plane = 32 / format->bits; first < format->channels;
         first += per_plane) {
        unsigned wanted =
            survey->channels & ((1u << per_plane) - 1) << first & ((1u << format->channels) - 1);
        struct channel channels[4];
        for (int index = 0; index < 4; index++)
            channels[index] = channel_of(format, index);
        struct patch patch = {plumb_image_row(image, channels[first].plane, row * CELL),
                              image->stride, CELL, least(CELL, image->height - row * CELL)};
        /* Cells of one colour come in runs, and then the last one's range will do. */
        struct cell alone = {{0}, {0}};
        bool level = false;
        for (int column = 0; wanted && column < survey->columns; column++, patch.words += CELL) {
            patch.columns = least(CELL, image->width - column * CELL);
            vint differing = differing_bits(patch);
            bool was_level = level;
            level = !any_lane(differing != 0);
            if (!(level && was_level && patch.words[0] == patch.words[-CELL])) {
                alone = empty_cell();
                for (unsigned rest = wanted; rest; rest &= rest - 1)
                    measure(patch, channels[__builtin_ctz(rest)], differing, __builtin_ctz(rest),
                            &alone);
            }
            take_in(&cells[column], &alone);
        }
    }
}

void LEVEL(survey_row)(const struct plumb_texture *texture, const struct survey *survey, int row)
{
    struct cell *cells = survey->cells + (ptrdiff_t)row * survey->columns;
    for (int column = 0; column < survey->columns; column++)
        cells[column] = empty_cell();
    survey_image(texture->low, survey, row, cells);
    if (texture->high != texture->low)
        survey_image(texture->high, survey, row, cells);
}

/* Answers for lane `i`, whose cells are survey->first to survey->last. */
static void answer(struct survey *survey, int i)
{
    struct cell all = empty_cell();
    int left = survey->first[0][i], right = survey->last[0][i];
    for (int y = survey->first[1][i]; y <= survey->last[1][i]; y++)
        for (int x = left; x <= right; x++)
            take_in(&all, &survey->cells[y * survey->columns + x]);
    for (int channel = 0; channel < 4; channel++) {
        int32_t *ends = &survey->answers[channel][i / ROW * RANGE_ROW + i % ROW];
        ends[0] = bits_of(all.low[channel]);
        ends[ROW] = bits_of(all.high[channel]);
    }
}

struct reach {
    vint first, last; /* cells */
    vint outside;     /* it may leave the image */
};

LANE_FUNCTION struct reach find_reach(const struct tap *tap, int index, int row, int lane,
                                      const struct plumb_allowances *allow)
{
    struct axis axis = axis_of(tap->texture, index);
    struct interval position = tap_position(
        axis, tap->linear ? 1 : 0, load_interval(tap->at[index] + row * tap->stride[index] + lane),
        allow->tap_texels, allow->short_coordinates);
    vint first = to_int(round_down(position.low));
    vint last = to_int(tap->linear ? round_up(position.high) : round_down(position.high));
    vint outside = (first < 0) | (last >= axis.size);
    if (axis.wrap == PLUMB_REPEAT || axis.wrap == PLUMB_MIRROR) {
        first &= ~outside;
        last = pick_int(outside, splat_int(axis.size), last);
    }
    return (struct reach){confine_int(first, 0, axis.size - 1) / CELL,
                          confine_int(last, 0, axis.size - 1) / CELL, outside};
}

LANE_FUNCTION vint too_many(const vint first[2], const vint last[2])
{
    return (last[0] - first[0] + 1) * (last[1] - first[1] + 1) > MOST_CELLS;
}

/* Makes the answers cover `reach` in the lanes of `wanted`. */
LANE_FUNCTION void cover(struct survey *survey, int i, const struct reach reach[2], vint wanted)
{
    vint first[2], last[2], stale = {0}, none = load_int(survey->last[0] + i) < 0;
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = load_int(survey->first[axis] + i);
        last[axis] = load_int(survey->last[axis] + i);
        stale |= (reach[axis].first < first[axis]) | (reach[axis].last > last[axis]);
    }
    stale &= wanted;
    if (!any_lane(stale))
        return;

    vint grown_first[2], grown_last[2];
    for (int axis = 0; axis < 2; axis++) {
        grown_first[axis] = lesser_int(first[axis], reach[axis].first);
        grown_last[axis] = greater_int(last[axis], reach[axis].last);
    }
    vint afresh = none | too_many(grown_first, grown_last);
    for (int axis = 0; axis < 2; axis++) {
        store_int(
            survey->first[axis] + i,
            pick_int(stale, pick_int(afresh, reach[axis].first, grown_first[axis]), first[axis]));
        store_int(
            survey->last[axis] + i,
            pick_int(stale, pick_int(afresh, reach[axis].last, grown_last[axis]), last[axis]));
    }
    for (unsigned lanes = mask_bits(stale); lanes; lanes &= lanes - 1)
        answer(survey, i + __builtin_ctz(lanes));
}

void LEVEL(sample_survey)(const struct tap *tap, struct survey *survey,
                          const struct plumb_allowances *allow)
{
    const struct plumb_sampler *sampler = &tap->texture->sampler;
    const struct plumb_format_info *format = plumb_format_info(tap->texture->low->format);
    for (int row = 0; row < tap->rows; row++) {
        EACH_VECTOR (lane) {
            const struct reach reach[2] = {find_reach(tap, 0, row, lane, allow),
                                           find_reach(tap, 1, row, lane, allow)};
            vint near = ~too_many((const vint[]){reach[0].first, reach[1].first},
                                  (const vint[]){reach[0].last, reach[1].last});
            near &= bits_mask((unsigned)tap->live[row] >> lane);
            cover(survey, row * ROW + lane, reach, near);
            vint outside = reach[0].outside | reach[1].outside;

            for (int index = 0; index < 4; index++) {
                if (!tap->results[index])
                    continue;
                struct channel channel = channel_of(format, index);
                struct interval result = point(splat(missing_channel(index)));
                if (index < format->channels) {
                    result = finite_or_anything(
                        load_interval(survey->answers[index] + row * RANGE_ROW + lane));
                    result = pick_interval(near, widen_decoded(channel, result, allow),
                                           whole_range(channel));
                    if (has_border(sampler) && any_lane(outside)) {
                        struct interval border = widen_decoded(
                            channel, border_range(channel, sampler->border[index]), allow);
                        result = pick_interval(outside, hull(result, border), result);
                    }
                }
                store_interval(tap->results[index] + row * RANGE_ROW + lane, result);
            }
        }
    }
}
