#include "judge/doubt.h"

#include <math.h>

/* Where no width shows by itself, a faint edge may still be lost whole. */
static inline float faintest(const struct scale *scale, float visible)
{
    return greater_of(visible / 4, scale->least);
}

static void mark_channel(const struct scale *scale, const struct span *span,
                         const struct row_scale *row, int channel, int count, float *edge,
                         int32_t *marks)
{
    for (int i = 0; i < count; i++) {
        float visible = row->visible.at[channel][i], contrast = row->contrast.at[channel][i];
        float width = span->width.at[channel][i];
        float difference =
            distance_between(span->capture.at[channel][i], span->expected.at[channel][i]);
        int32_t edge_lost =
            (contrast > faintest(scale, visible)) & (difference >= 0.99f * contrast);
        marks[i] |= (width > 0) * IS_LOOSE | (width > row->widest.at[channel][i]) * IS_UNDECIDED |
                    ((difference > visible) | edge_lost) * IS_EXCUSED |
                    (difference > faintest(scale, visible)) * IS_APART;
        edge[i] = greater_of(edge[i], lesser_of(contrast / row->full.at[channel][i], 1));
    }
}

/* A change is unchecked where the pixel is undecided, or would be inside without it. */
static struct share measure_change(const struct comparison *comparison, const struct scale *scale,
                                   const struct span *span, const struct row_scale *row,
                                   const struct colors *before, int count, const int32_t *marks)
{
    float change[SPAN] = {0};
    int32_t needed[SPAN] = {0};
    for (int channel = 0; channel < comparison->channels; channel++) {
        for (int i = 0; i < count; i++) {
            float old = before->at[channel][i];
            float distance = distance_between(old, span->expected.at[channel][i]);
            distance = distance > faintest(scale, row->visible.at[channel][i]) ? distance : 0;
            change[i] = greater_of(change[i], lesser_of(distance / row->full.at[channel][i], 1));
            needed[i] |= (old < span->low.at[channel][i]) | (old > span->high.at[channel][i]);
        }
    }
    float all = 0, undecided = 0;
    for (int i = 0; i < count; i++) {
        all += change[i];
        undecided += (marks[i] & IS_UNDECIDED) || !needed[i] ? change[i] : 0;
    }
    return (struct share){undecided, all};
}

static void add_share(struct share *sum, struct share part, uint32_t weight)
{
    sum->undecided += part.undecided * weight;
    sum->all += part.all * weight;
}

/* What is left out is neither in doubt nor a part of the outline. */
static void leave_out(const struct comparison *comparison, struct span *span, struct row_scale *own,
                      struct plumb_rect row)
{
    const uint8_t *left_out =
        comparison->left_out + (size_t)row.y * (size_t)comparison->picture.width + (size_t)row.x;
    for (int channel = 0; channel < comparison->channels; channel++) {
        for (int i = 0; i < row.width; i++) {
            if (!(left_out[i] >> channel & 1))
                continue;
            span->width.at[channel][i] = own->contrast.at[channel][i] = 0;
            own->visible.at[channel][i] = INFINITY;
        }
    }
}

/* Where the capture is among what legal runs drew, their spread takes the place of the bounds.
 * A patch of others, however faint, is none of theirs. */
static void narrow_to_spread(struct doubt *doubt, uint32_t weight,
                             const struct comparison *comparison, const struct scale *scale,
                             struct span *span, const struct row_scale *own, struct plumb_rect row,
                             int32_t *marks)
{
    struct comparison seen = *comparison;
    seen.low = *comparison->spread.low;
    seen.high = *comparison->spread.high;
    seen.low.format = seen.high.format = comparison->picture.format;
    struct span runs;
    plumb_span_read(&runs, &seen, row.x, row.y, row.width);
    plumb_span_measure_widths(&runs, &seen, row.x, row.y, row.width);
    for (int i = 0; i < row.width; i++) {
        bool was_wide = false, is_wide = false, is_foreign = false;
        for (int channel = 0; channel < comparison->channels; channel++) {
            const float value = span->capture.at[channel][i], widest = own->widest.at[channel][i],
                        low = runs.low.at[channel][i], high = runs.high.at[channel][i],
                        beyond = distance_up(value, low) + distance_up(high, value),
                        width = runs.width.at[channel][i] + beyond;
            is_foreign |= beyond > widest;
            was_wide |= span->width.at[channel][i] > widest;
            if (beyond > faintest(scale, own->visible.at[channel][i])) {
                marks[i] |= IS_EXCUSED;
            } else if (width < span->width.at[channel][i]) {
                span->width.at[channel][i] = width;
                span->low.at[channel][i] = lesser_of(low, value);
                span->high.at[channel][i] = greater_of(high, value);
            }
            is_wide |= span->width.at[channel][i] > widest;
        }
        doubt->vouched += was_wide && !is_wide ? weight : 0;
        doubt->foreign += is_foreign ? weight : 0;
    }
}

/* With no bounds, and no difference that counts, there is nothing to measure. */
static bool mark_if_plain(const struct comparison *comparison, const struct scale *scale,
                          const struct span *span, int count, uint8_t *marks)
{
    if (!comparison->exact || comparison->fit == COARSER_CAPTURE ||
        comparison->capture_bounds.low || comparison->before_count > 0 ||
        comparison->picture.format == PLUMB_SRGBA8)
        return false;
    int counts = 0;
    for (int i = 0; i < count; i++) {
        counts |= span->difference[i] > scale->least;
        marks[i] = span->difference[i] > 0 ? IS_OUTSIDE | IS_DIFFERENT : 0;
    }
    return !counts;
}

void plumb_doubt_add(struct doubt *doubt, const struct comparison *comparison,
                     const struct scale *scale, struct span *span, struct plumb_rect row,
                     uint32_t weight, uint8_t *marks)
{
    if (mark_if_plain(comparison, scale, span, row.width, marks))
        return;
    struct row_scale own;
    float edge[SPAN] = {0}, all = 0, undecided = 0;
    int32_t found[SPAN] = {0};
    plumb_span_measure_widths(span, comparison, row.x, row.y, row.width);
    plumb_scale_row(scale, row.x, row.y, row.width, &own);
    if (comparison->left_out)
        leave_out(comparison, span, &own, row);
    if (comparison->spread.low)
        narrow_to_spread(doubt, weight, comparison, scale, span, &own, row, found);
    for (int channel = 0; channel < comparison->channels; channel++)
        mark_channel(scale, span, &own, channel, row.width, edge, found);
    for (int i = 0; i < row.width; i++) {
        found[i] = span->excess[i] > 0 ? (found[i] & ~IS_EXCUSED) | IS_OUTSIDE : found[i];
        marks[i] = (uint8_t)(found[i] | (span->difference[i] > 0) * IS_DIFFERENT);
        doubt->undecided += found[i] & IS_UNDECIDED ? weight : 0;
        doubt->excused += found[i] & IS_EXCUSED ? weight : 0;
        all += edge[i];
        undecided += found[i] & IS_UNDECIDED ? edge[i] : 0;
    }
    add_share(&doubt->outline, (struct share){undecided, all}, weight);
    for (int i = 0; i < comparison->before_count; i++) {
        struct colors before;
        plumb_span_read_before(&before, comparison, i, row.x, row.y, row.width);
        add_share(&doubt->changes[i],
                  measure_change(comparison, scale, span, &own, &before, row.width, found), weight);
    }
}

void plumb_doubt_merge(struct doubt *doubt, const struct doubt *part)
{
    doubt->undecided += part->undecided;
    doubt->vouched += part->vouched;
    doubt->foreign += part->foreign;
    doubt->excused += part->excused;
    add_share(&doubt->outline, part->outline, 1);
    for (int i = 0; i < PLUMB_MAX_BEFORE; i++)
        add_share(&doubt->changes[i], part->changes[i], 1);
}

/* Gathers the excused pixels that touch the one in `patch`, until there are enough. */
static bool grow_patch(uint8_t *marks, int width, int height,
                       struct plumb_rect patch[PLUMB_PATCH_PIXELS + 8])
{
    int count = 1;
    for (int next = 0; next < count && count < PLUMB_PATCH_PIXELS; next++) {
        for (int i = 0; i < 9; i++) {
            int x = patch[next].x + i % 3 - 1, y = patch[next].y + i / 3 - 1;
            size_t at = (size_t)y * (size_t)width + (size_t)x;
            if (x < 0 || x >= width || y < 0 || y >= height || !(marks[at] & IS_EXCUSED))
                continue;
            marks[at] &= (uint8_t)~IS_EXCUSED;
            patch[count++] = (struct plumb_rect){x, y, 1, 1};
        }
    }
    return count >= PLUMB_PATCH_PIXELS;
}

struct plumb_rect plumb_doubt_find_patch(uint8_t *marks, int width, int height)
{
    for (size_t at = 0; at < (size_t)width * (size_t)height; at++) {
        if (!(marks[at] & IS_EXCUSED))
            continue;
        marks[at] &= (uint8_t)~IS_EXCUSED;
        struct plumb_rect patch[PLUMB_PATCH_PIXELS + 8] = {
            {(int)(at % (size_t)width), (int)(at / (size_t)width), 1, 1}};
        if (!grow_patch(marks, width, height, patch))
            continue;
        for (int i = 1; i < PLUMB_PATCH_PIXELS; i++)
            patch[0] = box_around(patch[0], patch[i]);
        return patch[0];
    }
    return (struct plumb_rect){0};
}
