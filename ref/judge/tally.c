#include "judge/tally.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_worse(const struct plumb_stray *a, const struct plumb_stray *b)
{
    return a->excess != b->excess ? a->excess > b->excess
           : a->y != b->y         ? a->y < b->y
                                  : a->x < b->x;
}

static void keep_stray(struct tally *tally, struct plumb_stray stray)
{
    int at = tally->stray_count;
    for (; at > 0 && is_worse(&stray, &tally->strays[at - 1]); at--)
        if (at < PLUMB_MAX_STRAYS)
            tally->strays[at] = tally->strays[at - 1];
    if (at < PLUMB_MAX_STRAYS)
        tally->strays[at] = stray;
    tally->stray_count = fewer_of(tally->stray_count + 1, PLUMB_MAX_STRAYS);
}

static void note_strays(struct tally *tally, const struct comparison *comparison,
                        const struct span *span, int x, int y, int count)
{
    for (int i = 0; i < count; i++) {
        if (span->excess[i] == 0)
            continue;
        tally->outside++;
        tally->region = box_around(tally->region, (struct plumb_rect){x + i, y, 1, 1});
        if (span->excess[i] >= tally->strays[PLUMB_MAX_STRAYS - 1].excess) {
            struct plumb_stray stray = plumb_span_stray(span, comparison, i);
            stray.x = x + i;
            stray.y = y;
            keep_stray(tally, stray);
        }
    }
}

struct tally_job {
    const struct comparison *comparison;
    const struct scale *scale;
    uint8_t *marks;
    struct tally *bands;
};

/* Marks are mostly 0, and pages that are never written cost nothing. */
static void keep_marks(const struct tally_job *job, int x, int y, const uint8_t *marks, int count)
{
    static const uint8_t none[SPAN];
    if (memcmp(marks, none, (size_t)count) != 0)
        memcpy(job->marks + (size_t)y * (size_t)job->comparison->picture.width + (size_t)x, marks,
               (size_t)count);
}

/* If the block is `level`, its first pixel stands for all. The sums go down the columns, in SIMD
 * lanes. */
static void tally_block(const struct tally_job *job, struct tally *tally, struct plumb_rect block,
                        bool level)
{
    const uint32_t weight = level ? (uint32_t)(block.width * block.height) : 1;
    const int count = level ? 1 : block.width;
    float total[SPAN] = {0}, largest[SPAN] = {0};
    uint8_t marks[SPAN] = {0};
    for (int y = block.y; y < block.y + block.height; y++) {
        if (level && y > block.y) {
            if (job->marks)
                keep_marks(job, block.x, y, marks, block.width);
            continue;
        }
        struct span span;
        plumb_span_read(&span, job->comparison, block.x, y, count);
        uint32_t outside = 0, different = 0;
        for (int i = 0; i < count; i++) {
            float difference = span.difference[i];
            outside += span.excess[i] > 0;
            different += difference > 0;
            total[i] += difference < INFINITY ? difference : 0;
            largest[i] = greater_of(largest[i], difference);
        }
        tally->different += different * weight;
        if (outside)
            note_strays(tally, job->comparison, &span, block.x, y, count);
        if (!job->marks)
            continue;
        plumb_doubt_add(&tally->doubt, job->comparison, job->scale, &span,
                        (struct plumb_rect){block.x, y, count, 1}, weight, marks);
        memset(marks + count, marks[0], (size_t)(block.width - count));
        keep_marks(job, block.x, y, marks, block.width);
    }
    for (int i = 0; i < count; i++) {
        tally->total_difference += (double)total[i] * weight;
        tally->largest_difference = greater_of(tally->largest_difference, largest[i]);
    }
}

static bool are_constant(struct plumb_texture bounds, struct plumb_rect block)
{
    return !bounds.low || (is_constant(bounds.low, block) && is_constant(bounds.high, block));
}

static bool one_pixel_stands_for(const struct comparison *comparison, struct plumb_rect block)
{
    const struct capture_fault *capture_fault = comparison->capture_fault;
    if ((capture_fault && !capture_fault->recolor) || comparison->left_out ||
        !is_constant(&comparison->capture, block) ||
        !is_constant(&comparison->picture, with_border(&comparison->picture, block)) ||
        (!comparison->exact &&
         !(is_constant(&comparison->low, block) && is_constant(&comparison->high, block))) ||
        !are_constant(comparison->capture_bounds, block) ||
        !are_constant(comparison->spread, block))
        return false;
    for (int i = 0; i < comparison->before_count; i++)
        if (!is_constant(&comparison->before[i], block))
            return false;
    struct span span;
    plumb_span_read(&span, comparison, block.x, block.y, 1);
    return span.excess[0] == 0;
}

static void tally_band(void *context, int band, int thread)
{
    (void)thread;
    const struct tally_job *job = context;
    struct tally tally = {0};
    for (int x = 0; x < job->comparison->picture.width; x += SPAN) {
        struct plumb_rect block = block_at(&job->comparison->picture, band, x);
        tally_block(job, &tally, block, one_pixel_stands_for(job->comparison, block));
    }
    job->bands[band] = tally;
}

bool plumb_tally(struct plumb_engine *engine, const struct comparison *comparison,
                 const struct scale *scale, uint8_t *marks, struct tally *tally,
                 struct plumb_error *error)
{
    int bands = band_count(&comparison->picture);
    struct tally_job job = {comparison, scale, marks, calloc((size_t)bands, sizeof *job.bands)};
    *tally = (struct tally){0};
    if (!job.bands)
        return plumb_fail_memory(error);
    plumb_engine_run(engine, bands, tally_band, &job);
    for (const struct tally *band = job.bands; band < job.bands + bands; band++) {
        tally->outside += band->outside;
        tally->different += band->different;
        tally->largest_difference = greater_of(tally->largest_difference, band->largest_difference);
        tally->total_difference += band->total_difference;
        tally->region = box_around(tally->region, band->region);
        plumb_doubt_merge(&tally->doubt, &band->doubt);
        for (int i = 0; i < band->stray_count; i++)
            keep_stray(tally, band->strays[i]);
    }
    free(job.bands);
    return true;
}
