/* From evidence to a verdict, and to the maps that show it. */
#include "judge/weigh.h"
#include "judge/tally.h"

#include <plumbline/fpu.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct weighing {
    struct comparison comparison;
    struct scale scale;
    struct tally tally;
    uint8_t *marks; /* the caller frees them, after a failure too */
};

static bool read_evidence(struct plumb_engine *engine, const struct plumb_evidence *evidence,
                          bool with_doubt, struct weighing *weighing, struct plumb_error *error)
{
    const struct comparison *comparison = &weighing->comparison;
    *weighing = (struct weighing){0};
    if (!plumb_comparison_init(&weighing->comparison, evidence, error))
        return false;
    if (!with_doubt && comparison->exact && comparison->fit != COARSER_CAPTURE &&
        !comparison->capture_bounds.low)
        return plumb_tally(engine, comparison, NULL, NULL, &weighing->tally, error);
    if (!(weighing->marks =
              calloc((size_t)comparison->picture.width, (size_t)comparison->picture.height)))
        return plumb_fail_memory(error);
    return plumb_scale_find(engine, comparison, &weighing->scale, error) &&
           plumb_tally(engine, comparison, &weighing->scale, weighing->marks, &weighing->tally,
                       error);
}

static void state_doubt(const struct weighing *weighing, struct plumb_verdict *verdict)
{
    const struct doubt *doubt = &weighing->tally.doubt;
    verdict->undecided = doubt->undecided;
    verdict->vouched = doubt->vouched;
    verdict->undecided_frame = doubt->undecided / ((double)verdict->width * verdict->height);
    /* A picture with no edge has only its doubts to show, so any at all are the whole outline. */
    verdict->undecided_outline = doubt->outline.all > 0
                                     ? doubt->outline.undecided / doubt->outline.all
                                     : doubt->undecided > 0;
    for (const struct share *each = doubt->changes; each < doubt->changes + PLUMB_MAX_BEFORE;
         each++)
        if (each->all > 0)
            verdict->undecided_change =
                fmax(verdict->undecided_change, each->undecided / each->all);
    if (doubt->excused >= PLUMB_PATCH_PIXELS)
        verdict->patch = plumb_doubt_find_patch(weighing->marks, verdict->width, verdict->height);
}

bool plumb_decides_enough(const struct plumb_verdict *verdict)
{
    return verdict->undecided_frame <= PLUMB_MOST_OF_FRAME &&
           verdict->undecided_outline <= PLUMB_MOST_OF_OUTLINE &&
           verdict->undecided_change <= PLUMB_MOST_OF_CHANGE && verdict->patch.width == 0;
}

bool plumb_weigh(struct plumb_engine *engine, const struct plumb_evidence *evidence,
                 struct plumb_verdict *verdict, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    struct weighing weighing;
    const struct comparison *comparison = &weighing.comparison;
    const struct tally *tally = &weighing.tally;
    bool ok = read_evidence(engine, evidence, false, &weighing, error);
    if (ok) {
        bool coarse = comparison->fit == COARSER_CAPTURE;
        enum plumb_format compared =
            coarse ? comparison->capture.format : comparison->picture.format;
        *verdict = (struct plumb_verdict){
            .exact = comparison->exact,
            .width = comparison->picture.width,
            .height = comparison->picture.height,
            .format = evidence->picture->format,
            .capture_format = evidence->capture->format,
            .coarse_capture = coarse,
            .codes = compared == PLUMB_SRGBA8 ? 0 : plumb_format_codes(compared),
            .outside = tally->outside,
            .region = tally->region,
            .stray_count = tally->stray_count,
            .different = tally->different,
            .largest_difference = tally->largest_difference,
        };
        memcpy(verdict->strays, tally->strays, sizeof tally->strays);
        state_doubt(&weighing, verdict);
        const bool is_known = tally->doubt.foreign < more_than_strays(&comparison->picture);
        verdict->outcome = tally->outside                              ? PLUMB_MISMATCH
                           : is_known && plumb_decides_enough(verdict) ? PLUMB_PASS
                                                                       : PLUMB_INCONCLUSIVE;
    }
    free(weighing.marks);
    return ok;
}

uint8_t *plumb_mark_differences(struct plumb_engine *engine, const struct plumb_image *picture,
                                const struct plumb_image *capture, struct plumb_error *error)
{
    struct weighing weighing;
    if (read_evidence(engine, &(struct plumb_evidence){.picture = picture, .capture = capture},
                      true, &weighing, error))
        return weighing.marks;
    free(weighing.marks);
    return NULL;
}

struct map_job {
    struct weighing weighing;
    enum plumb_map_kind kind;
    struct plumb_image *map;
};

static uint32_t opaque(uint32_t red, uint32_t green, uint32_t blue)
{
    return red | green << 8 | blue << 16 | UINT32_C(255) << 24;
}

/* The picture in dark greys, so that each mark stands out. One channel, such as depth, is
 * stretched over its range by folding: only its shapes matter here. */
static uint32_t faint(const struct weighing *weighing, const struct colors *color, int i)
{
    float level = color->at[0][i];
    if (weighing->comparison.channels == 4)
        level = (0.3f * level + 0.6f * color->at[1][i] + 0.1f * color->at[2][i]) * color->at[3][i];
    else
        level = fabsf(remainderf(level / weighing->scale.range, 2));
    uint32_t grey = 16 + (uint32_t)(72 * (level > 0 ? fminf(level, 1) : 0));
    return opaque(grey, grey, grey);
}

static void draw_row(void *context, int y, int thread)
{
    (void)thread;
    const struct map_job *job = context;
    const bool difference = job->kind == PLUMB_MAP_DIFFERENCE;
    const uint8_t *marks = job->weighing.marks + (size_t)y * (size_t)job->map->width;
    uint32_t *words = plumb_image_row(job->map, 0, y);
    for (int x = 0; x < job->map->width; x += SPAN) {
        struct colors color = {0};
        struct plumb_image view =
            columns_of(&job->weighing.scale.picture, x, fewer_of(SPAN, job->map->width - x));
        for (int channel = 0; channel < job->weighing.comparison.channels; channel++)
            plumb_image_read_row(&view, y, channel, color.at[channel]);
        for (int i = 0; i < view.width; i++) {
            if (marks[x + i] & (difference ? IS_OUTSIDE : IS_UNDECIDED))
                words[x + i] = difference ? opaque(255, 48, 48) : opaque(255, 184, 0);
            else if (marks[x + i] & (difference ? IS_DIFFERENT : IS_LOOSE))
                words[x + i] = opaque(32, 60, 116);
            else
                words[x + i] = faint(&job->weighing, &color, i);
        }
    }
}

bool plumb_draw_map(struct plumb_engine *engine, const struct plumb_evidence *evidence,
                    enum plumb_map_kind kind, struct plumb_image *map, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    struct plumb_evidence whole = *evidence;
    whole.capture = whole.capture ? whole.capture : whole.picture;
    struct map_job job = {.kind = kind, .map = map};
    bool ok =
        read_evidence(engine, &whole, true, &job.weighing, error) &&
        plumb_image_create(map, PLUMB_RGBA8, whole.picture->width, whole.picture->height, error);
    if (ok)
        plumb_engine_run(engine, map->height, draw_row, &job);
    free(job.weighing.marks);
    return ok;
}
