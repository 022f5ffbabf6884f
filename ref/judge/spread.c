#include "judge/spread.h"

#include "judge/span.h"

struct widening {
    struct spread *spread;
    const struct plumb_image *picture;
};

/* `sign` is -1 for the lower end. */
static void widen_end(struct plumb_image end, struct plumb_image picture, int y, float sign)
{
    for (int channel = 0; channel < plumb_format_info(end.format)->channels; channel++) {
        float old[SPAN], new[SPAN];
        plumb_image_read_row(&end, y, channel, old);
        plumb_image_read_row(&picture, y, channel, new);
        for (int x = 0; x < end.width; x++)
            if (isnan(new[x]) || new[x] * sign > old[x] * sign)
                plumb_image_set_code(&end, x, y, channel,
                                     plumb_image_code(&picture, x, y, channel));
    }
}

static void widen_row(void *context, int y, int thread)
{
    (void)thread;
    const struct widening *job = context;
    for (int x = 0; x < job->picture->width; x += SPAN) {
        const int count = fewer_of(SPAN, job->picture->width - x);
        const struct plumb_image picture = columns_of(job->picture, x, count);
        for (int high = 0; high < 2; high++) {
            const struct plumb_image end =
                columns_of(high ? &job->spread->high : &job->spread->low, x, count);
            if (!have_same_span(&end, &picture, 0, y, count))
                widen_end(end, picture, y, high ? 1 : -1);
        }
    }
}

bool plumb_spread_add(struct spread *spread, struct plumb_engine *engine,
                      const struct plumb_image *picture, struct plumb_error *error)
{
    if (!spread->low.words)
        return plumb_image_copy(&spread->low, picture, error) &&
               plumb_image_copy(&spread->high, picture, error);
    plumb_engine_run(engine, picture->height, widen_row, &(struct widening){spread, picture});
    return true;
}

void plumb_spread_destroy(struct spread *spread)
{
    plumb_image_destroy(&spread->low);
    plumb_image_destroy(&spread->high);
}
