/* How much of what the bounds leave undecided do legal runs really differ on? A line for each
 * subject that is inconclusive, and a summary. See docs/bounds.md.
 *
 * usage: sweep_tightness [SCENE...]    with none, $PLUMB_COUNT random scenes and shaders */
#include "judge/spread.h"
#include "verdicts/support/subject.h"

#include <math.h>
#include <plumbline/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 24, MOST_SUBJECTS = 1 << 16 };

struct totals {
    const char *name; /* of the scene in hand, or NULL */
    int subjects, vouched, inconclusive, runs_inconclusive, runs_differ, outside, ratio_count;
    double seconds[2], slowest; /* of the first pass and the second; their greatest ratio */
    double ratios[MOST_SUBJECTS];
};

/* Summed over pixels and channels, each counting for at most white. */
static double total_width(const struct plumb_image *low, const struct plumb_image *high)
{
    double sum = 0;
    for (int channel = 0; channel < plumb_format_info(low->format)->channels; channel++)
        for (int y = 0; y < low->height; y++)
            for (int x = 0; x < low->width; x++)
                sum += fminf(plumb_image_value(high, x, y, channel) -
                                 plumb_image_value(low, x, y, channel),
                             1);
    return sum;
}

static void time_passes(const struct subject *subject, int surface, struct totals *totals)
{
    double seconds[2];
    for (int both = 0; both < 2; both++) {
        struct plumb_error error;
        struct plumb_rendering bounds = {.first_pass_only = !both};
        const clock_t start = clock();
        assert_succeeds(plumb_run(subject->engine, &subject->plan, plumb_profile_at(0),
                                  PLUMB_BOUNDS, surface, &bounds, &error),
                        error);
        seconds[both] = (double)(clock() - start) / CLOCKS_PER_SEC;
        plumb_rendering_destroy(&bounds);
    }
    totals->seconds[0] += seconds[0];
    totals->seconds[1] += seconds[1] - seconds[0];
    totals->slowest = fmax(totals->slowest, seconds[1] / seconds[0] - 1);
    if (totals->name)
        printf("%s\t%.1f ms, then %.1f ms\n", totals->name, 1e3 * seconds[0],
               1e3 * (seconds[1] - seconds[0]));
}

static void measure(struct subject *subject, void *context)
{
    struct totals *totals = context;
    const struct plumb_plan *plan = &subject->plan;
    const int surface = plan->passes[plan->pass_count - 1].picture;
    struct plumb_error error;
    struct plumb_evidence evidence;
    struct plumb_verdict by_bounds, by_runs;
    struct spread spread = {0};
    struct plumb_rendering run = {0};
    assert_succeeds(plumb_judge_evidence(subject->judge, surface, NULL, &evidence, &error) &&
                        plumb_spread_add(&spread, subject->engine, evidence.picture, &error),
                    error);
    time_passes(subject, surface, totals);
    bool outside = false;
    for (uint32_t i = 1; i <= RUNS; i++) {
        const struct plumb_profile gpu =
            plumb_profile_legal_run(plumb_profile_at(0), RUNS * (uint32_t)subject->seed + i);
        assert_succeeds(
            plumb_run(subject->engine, plan, &gpu, PLUMB_PICTURE, surface, &run, &error), error);
        evidence.capture = plumb_rendered(plan, &run, surface).low;
        assert_succeeds(plumb_spread_add(&spread, subject->engine, evidence.capture, &error) &&
                            plumb_weigh(subject->engine, &evidence, &by_runs, &error),
                        error);
        outside |= by_runs.outside > 0;
    }
    const double widths[2] = {total_width(evidence.low, evidence.high),
                              total_width(&spread.low, &spread.high)};
    if (widths[1] > 0 && totals->ratio_count < MOST_SUBJECTS)
        totals->ratios[totals->ratio_count++] = widths[0] / widths[1];
    evidence.capture = evidence.picture;
    assert_succeeds(
        plumb_judge_capture(subject->judge, surface, evidence.picture, &by_bounds, &error), error);
    evidence.low = &spread.low;
    evidence.high = &spread.high;
    assert_succeeds(plumb_weigh(subject->engine, &evidence, &by_runs, &error), error);

    const bool undecided = by_bounds.outcome == PLUMB_INCONCLUSIVE && !by_bounds.blank;
    totals->subjects++;
    totals->outside += outside;
    totals->vouched += by_bounds.vouched > 0;
    totals->inconclusive += undecided;
    totals->runs_differ += undecided && by_runs.undecided > 0;
    totals->runs_inconclusive += undecided && by_runs.outcome == PLUMB_INCONCLUSIVE;
    if (undecided || outside)
        printf("%s %d\t%u undecided\t%u by legal runs%s\t%.1f times as wide%s\n",
               totals->name        ? totals->name
               : subject->seed % 2 ? "shader"
                                   : "scene",
               subject->seed / 2, by_bounds.undecided, by_runs.undecided,
               by_runs.outcome == PLUMB_INCONCLUSIVE ? ", too many" : "", widths[0] / widths[1],
               outside ? "\tOUTSIDE" : "");
    plumb_rendering_destroy(&run);
    plumb_spread_destroy(&spread);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    static struct totals totals;
    if (argc == 1)
        for_each_subject(1000, measure, &totals);
    for (int i = 1; i < argc; i++)
        if (!with_scene_as_subject(totals.name = argv[i], measure, &totals))
            printf("%s\tdoes not load\n", argv[i]);
    const int count = totals.ratio_count;
    qsort(totals.ratios, (size_t)count, sizeof *totals.ratios, ascending);
    printf("%d subjects, %d with a legal run outside, %d that pass as legal runs vouch for them, "
           "%d inconclusive. In %d of those legal runs "
           "visibly differ, and in %d too much to pass.\n",
           totals.subjects, totals.outside, totals.vouched, totals.inconclusive, totals.runs_differ,
           totals.runs_inconclusive);
    if (count > 0)
        printf("The bounds' width over the runs' spread: median %.1f, 90th percentile %.1f, most "
               "%.1f.\n",
               totals.ratios[count / 2], totals.ratios[count * 9 / 10], totals.ratios[count - 1]);
    printf("The first pass took %.2f s, and the second %.2f s: at worst %.0f times the first.\n",
           totals.seconds[0], totals.seconds[1], totals.slowest);
    return totals.outside > 0;
}
