#include "judge/focus.h"

#include "base/hash.h"
#include "judge/doubt.h"
#include "judge/weigh.h"

#include <stdlib.h>

/* A cell is busy unless it is all one value. A frame with few is refined whole, and the sample of
 * any other has about SAMPLED_CELLS of them. REACH is that of a small kernel. */
enum { CELL = 16, FEW_CELLS = 2048, SAMPLED_CELLS = 256, REACH = 2, IN_SAMPLE = 4 };

static struct plumb_rect cell_at(int width, int height, int x, int y)
{
    return (struct plumb_rect){x, y, fewer_of(CELL, width - x), fewer_of(CELL, height - y)};
}

bool plumb_focus_may_pay(const struct plumb_image *picture)
{
    return (int64_t)picture->width * picture->height > (int64_t)FEW_CELLS * CELL * CELL;
}

static int count_busy_cells(const struct plumb_image *picture)
{
    int count = 0;
    for (int y = 0; y < picture->height; y += CELL)
        for (int x = 0; x < picture->width; x += CELL)
            count += !is_constant(picture, cell_at(picture->width, picture->height, x, y));
    return count;
}

static void mark(struct plumb_focus *pixels, struct plumb_rect rect, int reach, uint8_t marks)
{
    const int right = fewer_of(rect.x + rect.width + reach, pixels->width),
              bottom = fewer_of(rect.y + rect.height + reach, pixels->height);
    for (int y = -fewer_of(reach - rect.y, 0); y < bottom; y++)
        for (int x = -fewer_of(reach - rect.x, 0); x < right; x++)
            pixels->marks[(size_t)y * (size_t)pixels->width + (size_t)x] |= marks;
}

/* A recording may draw its frame upside down, and turn it over at the end. */
static void take_in(struct plumb_focus *pixels, const struct plumb_plan *plan,
                    struct plumb_rect rect, uint8_t marks)
{
    mark(pixels, rect, 0, marks);
    mark(pixels, rect, REACH, PLUMB_NEAR_FOCUS);
    rect.y = pixels->height - rect.y - rect.height;
    if (!plan->frame || !plan->frame->recording)
        return;
    mark(pixels, rect, 0, PLUMB_IN_FOCUS);
    mark(pixels, rect, REACH, PLUMB_NEAR_FOCUS);
}

static bool take_sample(struct plumb_focus *pixels, const struct plumb_plan *plan,
                        const struct plumb_image *picture, struct plumb_error *error)
{
    const int width = picture->width, height = picture->height;
    const int busy = plumb_focus_may_pay(picture) ? count_busy_cells(picture) : 0;
    if (busy <= FEW_CELLS)
        return true;
    *pixels = (struct plumb_focus){width, height, calloc((size_t)width, (size_t)height)};
    for (int y = 0; pixels->marks && y < height; y += CELL)
        for (int x = 0; x < width; x += CELL)
            if (hash_word(hash_word(FNV_START, (uint64_t)x), (uint64_t)y) % (uint64_t)busy <
                SAMPLED_CELLS)
                take_in(pixels, plan, cell_at(width, height, x, y), PLUMB_IN_FOCUS | IN_SAMPLE);
    return pixels->marks || plumb_fail_memory(error);
}

bool plumb_focus_add(struct focus *focus, struct plumb_engine *engine,
                     const struct plumb_plan *plan, const struct plumb_image *picture,
                     const struct plumb_image *capture, struct plumb_error *error)
{
    struct plumb_focus *pixels = &focus->pixels;
    if (!focus->is_settled && !take_sample(pixels, plan, picture, error))
        return false;
    focus->is_settled = true;
    if (!pixels->marks)
        return true;
    uint8_t *marks = plumb_mark_differences(engine, picture, capture, error);
    for (int y = 0, at = 0; marks && y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++, at++) {
            if (!(marks[at] & IS_APART))
                continue;
            const ptrdiff_t own =
                plumb_focus_at(pixels, x, y, picture->width, picture->height) - pixels->marks;
            take_in(
                pixels, plan,
                (struct plumb_rect){(int)(own % pixels->width), (int)(own / pixels->width), 1, 1},
                PLUMB_IN_FOCUS);
        }
    }
    free(marks);
    return marks != NULL;
}

void plumb_focus_destroy(struct focus *focus)
{
    free(focus->pixels.marks);
    *focus = (struct focus){0};
}

uint8_t *plumb_focus_unsampled(const struct focus *focus, const struct plumb_image *picture,
                               const uint8_t *left_out, double *share, struct plumb_error *error)
{
    const int width = picture->width, height = picture->height;
    uint8_t *rest = malloc((size_t)width * (size_t)height);
    size_t sampled = 0, at = 0;
    for (int y = 0; rest && y < height; y++) {
        for (int x = 0; x < width; x++, at++) {
            const bool is_in = *plumb_focus_at(&focus->pixels, x, y, width, height) & IN_SAMPLE;
            rest[at] = !is_in ? UINT8_MAX : left_out ? left_out[at] : 0;
            sampled += is_in;
        }
    }
    *share = (double)sampled / width / height;
    if (!rest)
        plumb_fail_memory(error);
    return rest;
}
