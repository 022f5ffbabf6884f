/* sweep_shaders FIRST COUNT API DEVICE [FOLDER]   random shaders on a driver; FOLDER keeps captures
 * sweep_shaders FIRST COUNT saved - FOLDER        judges those captures again
 * sweep_shaders SEED                              prints a shader
 *
 * Each shader is run as it is, which must not be a mismatch, and with a visible fault, which
 * should. Prints a line for each, then the totals. The status is 1 if a right shader was a
 * mismatch. With PLUMB_CAUSES set, each fault that is caught is diagnosed too. */
#include "judge/support/fault.h"
#include "shader/support/random_shader.h"
#include "support/support.h"

#include <plumbline/driver.h>
#include <plumbline/io.h>
#include <plumbline/judge.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A fault is visible if it moves this many pixels of the picture by this many 255ths. */
enum { VISIBLE_PIXELS = 4, VISIBLE_CODES = 8, MAX_TRIES = 64 };

struct sweep {
    const struct plumb_profile *profile;
    struct plumb_engine *engine;
    struct plumb_driver *driver; /* NULL: captures are read */
    const char *folder;
    bool causes;
    int outcomes[PLUMB_INCONCLUSIVE + 1], vouched, planted, caught, passed, legal;
    struct plumb_error error;
};

struct subject {
    struct plumb_frame frame;
    struct plumb_plan plan;
    struct plumb_image picture, capture;
    int places, change;
};

static void close_subject(struct subject *subject)
{
    plumb_image_destroy(&subject->picture);
    plumb_image_destroy(&subject->capture);
    plumb_plan_destroy(&subject->plan);
    plumb_frame_destroy(&subject->frame);
}

static bool open_subject(struct sweep *sweep, struct subject *subject, uint64_t seed, int change)
{
    struct arena arena = {.error = &sweep->error};
    const char *text = random_shader_text(&arena, seed, change, &subject->places);
    subject->change = change;
    bool ok =
        text && random_shader_frame(&subject->frame, seed, text, &sweep->error) &&
        plumb_plan_create(&subject->plan, &subject->frame, &sweep->error) &&
        plumb_render(sweep->engine, &subject->frame, NULL, NULL, &subject->picture, &sweep->error);
    plumb_arena_destroy(&arena);
    return ok;
}

static bool differ_visibly(const struct plumb_image *a, const struct plumb_image *b)
{
    int pixels = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            bool moved = false;
            for (int i = 0; i < 4; i++)
                moved |= abs((int)plumb_image_code(a, x, y, i) -
                             (int)plumb_image_code(b, x, y, i)) >= VISIBLE_CODES;
            pixels += moved;
        }
    }
    return pixels >= VISIBLE_PIXELS;
}

/* Leaves `faulty` empty if no fault that was tried is visible. */
static bool plant(struct sweep *sweep, const struct subject *right, struct subject *faulty,
                  uint64_t seed)
{
    struct test_random random = {seed << 32};
    for (int i = 0; i < MAX_TRIES; i++) {
        if (!open_subject(sweep, faulty, seed, test_random_int(&random, 0, right->places - 1)))
            return false;
        if (differ_visibly(&right->picture, &faulty->picture))
            return true;
        close_subject(faulty);
    }
    return true;
}

/* Fills the subject's capture, and needs no more of it if the captures are read. */
static bool judge_one(struct sweep *sweep, struct plumb_judge *judge, int surface,
                      struct subject *subject, const char *name, struct plumb_verdict *verdict)
{
    struct plumb_error *error = &sweep->error;
    struct plumb_image *capture = &subject->capture;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.png", sweep->folder ? sweep->folder : "", name);
    bool ok = sweep->driver ? plumb_driver_load(sweep->driver, &subject->plan, error) &&
                                  plumb_driver_run(sweep->driver, error) &&
                                  plumb_driver_read(sweep->driver, surface, capture, error) &&
                                  (!sweep->folder || plumb_image_write(capture, path, error))
                            : plumb_image_read(capture, path, NULL, NULL, error);
    return ok && plumb_judge_capture(judge, surface, capture, verdict, error);
}

static int changed_line(uint64_t seed, int change)
{
    struct arena arena = {.error = &(struct plumb_error){0}};
    const char *right = random_shader_text(&arena, seed, NO_CHANGE, &(int){0}),
               *faulty = random_shader_text(&arena, seed, change, &(int){0});
    int line = 1;
    for (; right && faulty && *right && *right == *faulty; right++, faulty++)
        line += *right == '\n';
    plumb_arena_destroy(&arena);
    return line;
}

/* Only the very line is right, though a uniform or another line may draw the same. */
static void report_cause(uint64_t seed, int change, const struct plumb_verdict *verdict)
{
    const int line = changed_line(seed, change);
    const char *grade = verdict->diagnosis.suspect == PLUMB_UNEXPLAINED ? "none" : "wrong";
    for (int i = 0; i < verdict->other_count; i++)
        grade = verdict->others[i].line == line ? "listed" : grade;
    printf("%llu\tcause\t%s\tline %d\t%s\n", (unsigned long long)seed,
           verdict->diagnosis.line == line ? "first" : grade, line, verdict->diagnosis.text);
}

static void report(struct sweep *sweep, uint64_t seed, const struct plumb_verdict *verdicts,
                   bool planted, bool legal)
{
    sweep->outcomes[verdicts[0].outcome]++;
    sweep->vouched += verdicts[0].vouched > 0;
    sweep->planted += planted;
    sweep->legal += legal;
    sweep->passed += planted && !legal && verdicts[1].outcome == PLUMB_PASS;
    sweep->caught += planted && verdicts[1].outcome == PLUMB_MISMATCH;
    printf("%llu\t%s\t%s\t%.1f%% undecided", (unsigned long long)seed,
           plumb_outcome_name(verdicts[0].outcome),
           !planted                                ? "unplanted"
           : verdicts[1].outcome == PLUMB_MISMATCH ? "caught"
           : legal                                 ? "legal"
           : verdicts[1].outcome == PLUMB_PASS     ? "passed"
                                                   : "missed",
           100 * verdicts[0].undecided_outline);
    const struct plumb_stray *stray = verdicts[0].strays;
    if (verdicts[0].outside)
        printf("\t%u outside; at %d,%d channel %d is %g, not in %g..%g", verdicts[0].outside,
               stray->x, stray->y, stray->channel, 255 * (double)stray->value,
               255 * (double)stray->low, 255 * (double)stray->high);
    printf("\n");
    fflush(stdout);
}

static bool try_seed(struct sweep *sweep, uint64_t seed)
{
    struct subject subjects[2] = {0};
    struct plumb_verdict verdicts[2] = {0};
    struct plumb_judge *judge = NULL;
    const struct plumb_judge_options options = {.skip_diagnosis = !sweep->causes};
    bool ok = open_subject(sweep, subjects, seed, NO_CHANGE) &&
              (!sweep->driver || plant(sweep, subjects, subjects + 1, seed)) &&
              (judge = plumb_judge_create(sweep->engine, &subjects->plan, sweep->profile, &options,
                                          &sweep->error));
    bool planted = !sweep->driver || subjects[1].picture.words;
    for (int i = 0; ok && i <= planted; i++) {
        char name[64];
        snprintf(name, sizeof name, "%llu%s", (unsigned long long)seed, i ? "-faulty" : "");
        ok = judge_one(sweep, judge, subjects->plan.passes[0].picture, &subjects[i], name,
                       &verdicts[i]);
    }
    if (ok && sweep->causes && sweep->driver && verdicts[1].outcome == PLUMB_MISMATCH)
        report_cause(seed, subjects[1].change, &verdicts[1]);
    bool legal = false;
    if (ok && planted && verdicts[1].outcome != PLUMB_MISMATCH)
        ok = fault_is_legal(sweep->engine, &subjects->plan,
                            sweep->profile ? sweep->profile : plumb_profile_at(0),
                            subjects->plan.passes[0].picture, &subjects[0].capture,
                            &subjects[1].capture, &legal, &sweep->error);
    if (ok)
        report(sweep, seed, verdicts, planted, legal);
    plumb_judge_destroy(judge);
    close_subject(subjects);
    close_subject(subjects + 1);
    return ok || plumb_fail_at(&sweep->error, "seed %llu", (unsigned long long)seed);
}

static int print_shader(uint64_t seed)
{
    struct plumb_error error;
    struct arena arena = {.error = &error};
    const char *text = random_shader_text(&arena, seed, NO_CHANGE, &(int){0});
    int status = text && fputs(text, stdout) >= 0 ? 0 : 2;
    plumb_arena_destroy(&arena);
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return print_shader(strtoull(argv[1], NULL, 10));
    if (argc < 5) {
        fputs("usage: sweep_shaders FIRST COUNT API DEVICE [FOLDER]\n", stderr);
        return 2;
    }
    uint64_t first = strtoull(argv[1], NULL, 10), count = strtoull(argv[2], NULL, 10);
    struct sweep sweep = {.folder = argc > 5 ? argv[5] : NULL, .causes = getenv("PLUMB_CAUSES")};
    const char *name = getenv("PLUMB_PROFILE");
    if (name && !(sweep.profile = plumb_profile_named(name))) {
        fprintf(stderr, "there is no profile '%s'\n", name);
        return 2;
    }
    const struct plumb_driver_options options = {.api = argv[3], .device = argv[4], .threads = 1};
    bool ok = (strcmp(argv[3], "saved") == 0 ||
               (sweep.driver = plumb_driver_open(&options, &sweep.error))) &&
              (sweep.engine =
                   plumb_engine_create(&(struct plumb_engine_options){.threads = 1}, &sweep.error));
    for (uint64_t seed = first; ok && seed < first + count; seed++)
        ok = try_seed(&sweep, seed);
    if (ok)
        printf("%s: %d pass (%d vouched for), %d inconclusive, %d mismatches; %d of %d faults "
               "caught, %d legal, %d others pass\n",
               sweep.driver ? plumb_driver_info(sweep.driver)->name : sweep.folder,
               sweep.outcomes[PLUMB_PASS], sweep.vouched, sweep.outcomes[PLUMB_INCONCLUSIVE],
               sweep.outcomes[PLUMB_MISMATCH], sweep.caught, sweep.planted, sweep.legal,
               sweep.passed);
    else
        fprintf(stderr, "%s\n", sweep.error.message);
    if (sweep.driver)
        plumb_driver_close(sweep.driver);
    plumb_engine_destroy(sweep.engine);
    return !ok ? (sweep.error.cause == PLUMB_NO_DRIVER ? 77 : 2)
               : sweep.outcomes[PLUMB_MISMATCH] > 0;
}
