/* Runs seeded random scenes on a driver. Every surface of each must be inside its bounds, and the
 * same scene with one visible fault from the catalogue must not be. scripts/sweep-bounds runs it.
 *
 * sweep_bounds FAULTS_DIR KEEP_DIR API DEVICE PROFILE FIRST COUNT [SIDE]
 *
 * A scene with a summary stays in KEEP_DIR, with the capture that is outside or was missed. */
#include "judge/support/fault.h"
#include "judge/support/random_scene.h"
#include "support/support.h"

#include <plumbline/io.h>

#include <stdio.h>
#include <stdlib.h>

struct sweep {
    struct catalogue catalogue;
    struct plumb_engine *engine;
    struct plumb_driver *driver;
    struct plumb_profile profile;
    const char *folder;
    struct plumb_error error;
    int scenes, alarms, inconclusive, vouched, planted, caught, passed, legal;
};

struct trial {
    int seed;
    struct plumb_frame frame;
    struct plumb_plan plan;
    struct plumb_judge *judge;
    int surface;
    struct plumb_image correct;
    bool summary;
};

static void report(struct trial *trial, const char *what, const struct plumb_verdict *verdict)
{
    const struct plumb_stray *worst = verdict->strays;
    printf("%d %s: '%s' has %u outside, %.1f%% of the outline undecided", trial->seed, what,
           verdict->surface, verdict->outside, 100 * verdict->undecided_outline);
    if (verdict->outside)
        printf("; (%d, %d)[%d] = %.9g, not %.9g..%.9g", worst->x, worst->y, worst->channel,
               worst->value, worst->low, worst->high);
    printf("\n");
    trial->summary = true;
}

static bool keep(struct sweep *sweep, const struct trial *trial, const char *name,
                 const struct plumb_image *capture)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%d.%s.dds", sweep->folder, trial->seed, name);
    return plumb_image_write(capture, path, &sweep->error);
}

/* Every surface that the driver drew, in order, up to the first that is outside. */
static bool judge_correct(struct sweep *sweep, struct trial *trial)
{
    struct plumb_error *error = &sweep->error;
    struct plumb_verdict verdict;
    if (!plumb_driver_load_for(sweep->driver, &trial->plan, trial->surface, error) ||
        !plumb_driver_run(sweep->driver, error) ||
        !plumb_driver_read(sweep->driver, trial->surface, &trial->correct, error) ||
        !plumb_judge_capture(trial->judge, trial->surface, &trial->correct, &verdict, error))
        return false;
    sweep->scenes++;
    sweep->vouched += verdict.vouched > 0;
    if (verdict.outcome == PLUMB_INCONCLUSIVE) {
        sweep->inconclusive++;
        report(trial, "inconclusive", &verdict);
    }
    bool ok = true, alarm = false;
    for (int i = 0; ok && !alarm && i < trial->plan.surface_count; i++) {
        struct plumb_image image = {0};
        if (trial->plan.surfaces[i].given || !plumb_driver_has(sweep->driver, i))
            continue;
        ok = plumb_driver_read(sweep->driver, i, &image, error) &&
             plumb_judge_capture(trial->judge, i, &image, &verdict, error);
        if ((alarm = ok && verdict.outcome == PLUMB_MISMATCH)) {
            ok = keep(sweep, trial, verdict.surface, &image);
            report(trial, "FALSE ALARM", &verdict);
        }
        plumb_image_destroy(&image);
    }
    sweep->alarms += alarm;
    return ok;
}

static bool report_miss(struct sweep *sweep, struct trial *trial, const struct plumb_node *fault,
                        const struct plumb_image *image, const struct plumb_verdict *verdict)
{
    bool legal;
    if (!fault_is_legal(sweep->engine, &trial->plan, &sweep->profile, trial->surface,
                        &trial->correct, image, &legal, &sweep->error))
        return false;
    char what[128];
    snprintf(what, sizeof what, "missed %s (%s%s)", fault_text(fault, "name"),
             plumb_outcome_name(verdict->outcome), legal ? ", legal" : "");
    sweep->legal += legal;
    sweep->passed += !legal && verdict->outcome == PLUMB_PASS;
    report(trial, what, verdict);
    return keep(sweep, trial, "right", &trial->correct) && keep(sweep, trial, "faulty", image);
}

static bool try_fault(struct sweep *sweep, struct trial *trial, const struct plumb_node *fault,
                      bool *visible)
{
    struct plumb_error *error = &sweep->error;
    struct plumb_image image;
    struct plumb_verdict verdict;
    bool ok =
        fault_capture(sweep->driver, &trial->frame, fault, &image, error) &&
        (!image.words ||
         visibly_different(sweep->engine, &trial->correct, &image, visible, error)) &&
        (!*visible || plumb_judge_capture(trial->judge, trial->surface, &image, &verdict, error));
    if (ok && *visible) {
        sweep->planted++;
        sweep->caught += verdict.outcome == PLUMB_MISMATCH;
        ok =
            verdict.outcome == PLUMB_MISMATCH || report_miss(sweep, trial, fault, &image, &verdict);
    }
    plumb_image_destroy(&image);
    return ok || plumb_fail_at(error, "%s", fault_text(fault, "name"));
}

/* The faults are tried in a random order, until one shows. */
static bool judge_faulty(struct sweep *sweep, struct trial *trial)
{
    const struct plumb_node *list = sweep->catalogue.faults;
    const struct plumb_node **faults = calloc((size_t)list->count + 1, sizeof(void *));
    if (!faults)
        return plumb_fail_memory(&sweep->error);
    int count = 0;
    for (const struct plumb_node *fault = list->first; fault; fault = fault->next)
        faults[count++] = fault;
    struct test_random random = {~(uint64_t)trial->seed};
    bool ok = true, visible = false;
    while (ok && !visible && count > 0) {
        int chosen = test_random_int(&random, 0, --count);
        ok = try_fault(sweep, trial, faults[chosen], &visible);
        faults[chosen] = faults[count];
    }
    if (ok && !visible && list->count)
        printf("%d shows no fault\n", trial->seed);
    free((void *)faults);
    return ok;
}

static bool run_seed(struct sweep *sweep, int seed, int side)
{
    struct plumb_error *error = &sweep->error;
    struct trial trial = {.seed = seed};
    if (random_scene(&trial.frame, seed, side, sweep->folder, error) &&
        plumb_plan_create(&trial.plan, &trial.frame, error) &&
        plumb_plan_find(&trial.plan, NULL, &trial.surface, error))
        trial.judge =
            plumb_judge_create(sweep->engine, &trial.plan, &sweep->profile,
                               &(struct plumb_judge_options){.skip_diagnosis = true}, error);
    bool ok = trial.judge && judge_correct(sweep, &trial) && judge_faulty(sweep, &trial);
    for (int i = 0; i < 2 && ok && !trial.summary; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%d.%s", sweep->folder, seed, i ? "png" : "yaml");
        remove(path);
    }
    plumb_image_destroy(&trial.correct);
    plumb_judge_destroy(trial.judge);
    plumb_plan_destroy(&trial.plan);
    plumb_frame_destroy(&trial.frame);
    return ok;
}

static bool open_sweep(struct sweep *sweep, char **argv)
{
    const struct plumb_profile *profile = plumb_profile_named(argv[5]);
    if (!profile)
        return plumb_fail(&sweep->error, PLUMB_BAD_INPUT, "there is no profile '%s'", argv[5]);
    sweep->profile = *profile;
    sweep->folder = argv[2];
    sweep->driver = plumb_driver_open(
        &(struct plumb_driver_options){.api = argv[3], .device = argv[4], .threads = 1},
        &sweep->error);
    if (!sweep->driver)
        return false;
    sweep->engine =
        plumb_engine_create(&(struct plumb_engine_options){.threads = 1}, &sweep->error);
    return sweep->engine && catalogue_open(&sweep->catalogue, argv[1], &sweep->error);
}

int main(int argc, char **argv)
{
    if (argc < 8) {
        fputs("usage: sweep_bounds FAULTS_DIR KEEP_DIR API DEVICE PROFILE FIRST COUNT [SIDE]\n",
              stderr);
        return 2;
    }
    int first = (int)strtol(argv[6], NULL, 10), count = (int)strtol(argv[7], NULL, 10);
    int side = argc > 8 ? (int)strtol(argv[8], NULL, 10) : 400;
    struct sweep sweep = {0};
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    if (!open_sweep(&sweep, argv)) {
        fprintf(stderr, "%s\n", sweep.error.message);
        return sweep.error.cause == PLUMB_NO_DRIVER ? 77 : 2;
    }
    int errors = 0;
    for (int seed = first; seed < first + count; seed++) {
        if (!run_seed(&sweep, seed, side)) {
            bool lacking = sweep.error.cause == PLUMB_NO_DRIVER; /* a format or a feature */
            printf("%d %s: %s\n", seed, lacking ? "skipped" : "ERROR", sweep.error.message);
            errors += !lacking;
        }
    }
    printf("%s, %s: %d scenes, %d false alarms, %d inconclusive, %d vouched for; %d of %d planted "
           "faults caught, %d legal, %d others pass\n",
           plumb_driver_info(sweep.driver)->name, sweep.profile.name, sweep.scenes, sweep.alarms,
           sweep.inconclusive, sweep.vouched, sweep.caught, sweep.planted, sweep.legal,
           sweep.passed);
    catalogue_close(&sweep.catalogue);
    plumb_engine_destroy(sweep.engine);
    plumb_driver_close(sweep.driver);
    return errors || !sweep.scenes || sweep.alarms || sweep.caught * 20 < sweep.planted * 19;
}
