#include "judge/findings/difference.h"

#include <stdlib.h>
#include <string.h>

static size_t pixels_of(const struct plumb_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

bool plumb_baseline_create(struct baseline *baseline, struct plumb_engine *engine,
                           const struct plumb_image *picture, struct plumb_error *error)
{
    *baseline = (struct baseline){.outline = -1,
                                  .explained = calloc(pixels_of(picture), 1),
                                  .marks = calloc(pixels_of(picture), 1)};
    const struct comparison alone = {.picture = *picture, .surface_format = picture->format};
    return baseline->explained && baseline->marks
               ? plumb_scale_find(engine, &alone, &baseline->scale, error)
               : plumb_fail_memory(error);
}

void plumb_baseline_destroy(struct baseline *baseline)
{
    free(baseline->explained);
    free(baseline->marks);
    *baseline = (struct baseline){0};
}

static float edge_at(const struct row_scale *row, int channels, int i)
{
    float edge = 0;
    for (int channel = 0; channel < channels; channel++)
        edge =
            greater_of(edge, lesser_of(row->contrast.at[channel][i] / row->full.at[channel][i], 1));
    return edge;
}

static double whole_outline(const struct scale *scale)
{
    const struct plumb_image *picture = &scale->picture;
    double sum = 0;
    for (int band = 0; band < band_count(picture); band++) {
        for (int x = 0; x < picture->width; x += SPAN) {
            const struct plumb_rect block = block_at(picture, band, x);
            const bool flat = is_constant(picture, with_border(picture, block));
            for (int y = block.y; !flat && y < block.y + block.height; y++) {
                struct row_scale row;
                plumb_scale_row(scale, x, y, block.width, &row);
                for (int i = 0; i < block.width; i++)
                    sum += edge_at(&row, plumb_format_info(picture->format)->channels, i);
            }
        }
    }
    return sum;
}

/* Whether `value` is among what the picture has within a pixel of (x, y). */
static bool is_nearby(const struct plumb_image *picture, int x, int y, int channel, float value,
                      float margin)
{
    const struct plumb_rect around = with_border(picture, (struct plumb_rect){x, y, 1, 1});
    bool below = false, above = false;
    for (int i = 0; i < around.width * around.height; i++) {
        const float other = plumb_image_value(picture, around.x + i % around.width,
                                              around.y + i / around.width, channel);
        below |= other <= value + margin;
        above |= other >= value - margin;
    }
    return below && above;
}

struct comparing {
    struct baseline *baseline;
    struct plumb_image pictures[2];
    bool unexplained_only;
    struct difference found;
};

/* Fills the values and their distances, and returns the greatest of those. */
static float read_span(struct comparing *comparing, struct plumb_rect span, int channels,
                       struct colors values[2], struct colors *distances)
{
    float greatest[SPAN] = {0}, most = 0;
    for (int channel = 0; channel < channels; channel++) {
        for (int side = 0; side < 2; side++) {
            const struct plumb_image view =
                columns_of(&comparing->pictures[side], span.x, span.width);
            plumb_image_read_row(&view, span.y, channel, values[side].at[channel]);
        }
        for (int i = 0; i < span.width; i++) {
            distances->at[channel][i] =
                distance_between(values[0].at[channel][i], values[1].at[channel][i]);
            greatest[i] = greater_of(greatest[i], distances->at[channel][i]);
        }
    }
    for (int i = 0; i < span.width; i++) {
        most = greater_of(most, greatest[i]);
        comparing->found.total += lesser_of(greatest[i], comparing->baseline->scale.range);
    }
    return most;
}

static void compare_span(struct comparing *comparing, struct plumb_rect span)
{
    struct baseline *baseline = comparing->baseline;
    struct difference *found = &comparing->found;
    const struct plumb_image *pictures = comparing->pictures;
    const int channels = plumb_format_info(pictures->format)->channels, y = span.y;
    struct colors values[2], distances;
    struct row_scale row;
    if (read_span(comparing, span, channels, values, &distances) <= baseline->scale.least)
        return;
    plumb_scale_row(&baseline->scale, span.x, y, span.width, &row);
    for (int i = 0, x = span.x; i < span.width; i++, x++) {
        const size_t at = (size_t)y * (size_t)pictures->width + (size_t)x;
        const bool fresh = !comparing->unexplained_only || !baseline->explained[at];
        bool differs = false, solid = false;
        for (int channel = 0; channel < channels; channel++) {
            const float visible = row.visible.at[channel][i];
            if (distances.at[channel][i] <= visible)
                continue;
            differs = true;
            for (int side = 0; fresh && found->solid < more_than_strays(pictures) && side < 2;
                 side++)
                solid = solid || !is_nearby(&pictures[side], x, y, channel,
                                            values[1 - side].at[channel][i], visible);
        }
        baseline->marks[at] = differs;
        found->pixels += differs;
        if (!differs || !fresh)
            continue;
        if (!found->fresh++ || (solid && !found->solid)) {
            found->x = x;
            found->y = y;
        }
        found->solid += solid;
        found->outline += edge_at(&row, channels, i);
    }
}

struct difference plumb_difference(struct baseline *baseline, const struct plumb_image *first,
                                   const struct plumb_image *second, bool unexplained_only)
{
    struct comparing comparing = {baseline, {*first, *second}, unexplained_only, {0}};
    /* sRGB is compared in its codes. */
    comparing.pictures[0].format = comparing.pictures[1].format = baseline->scale.picture.format;
    memset(baseline->marks, 0, pixels_of(first));
    for (int y = 0; y < first->height; y++) {
        for (int x = 0; x < first->width; x += SPAN) {
            const int count = fewer_of(SPAN, first->width - x);
            if (!have_same_span(first, second, x, y, count))
                compare_span(&comparing, (struct plumb_rect){x, y, count, 1});
        }
    }
    if (comparing.found.outline > 0 && baseline->outline < 0)
        baseline->outline = whole_outline(&baseline->scale);
    if (comparing.found.outline > 0)
        comparing.found.outline /= baseline->outline;
    return comparing.found;
}

void plumb_baseline_explain(struct baseline *baseline, const uint8_t *marks)
{
    const struct plumb_image *picture = &baseline->scale.picture;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++, marks++) {
            if (!*marks)
                continue;
            const struct plumb_rect around = with_border(picture, (struct plumb_rect){x, y, 1, 1});
            for (int row = around.y; row < around.y + around.height; row++)
                memset(baseline->explained + (size_t)row * (size_t)picture->width +
                           (size_t)around.x,
                       1, (size_t)around.width);
        }
    }
}
