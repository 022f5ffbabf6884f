/* Random command lists on the software GPU alone: each feature by itself, and mixed. */
#include "lists/support/list.h"

#include <plumbline/judge.h>
#include <plumbline/run.h>

#include "base/hash.h"

enum { LEGAL_RUNS = 2, ROUNDS = 6 };

enum { ALONE, THREADED, GENERATING, ENGINES };
static const struct plumb_engine_options options[ENGINES] = {
    [ALONE] = {.threads = 1, .code = PLUMB_INTERPRETED},
    [THREADED] = {.threads = 3},
    [GENERATING] = {.threads = 2, .code = PLUMB_GENERATED}};
static struct plumb_engine *engines[ENGINES];

static bool render(struct list *list, int engine, const struct plumb_profile *profile,
                   enum plumb_reading reading, struct plumb_rendering *rendering)
{
    struct plumb_error error;
    if (!engines[engine])
        assert_succeeds(engines[engine] = plumb_engine_create(&options[engine], &error), error);
    bool ok = plumb_run(engines[engine], &list->plan, profile, reading, PLUMB_EVERY_SURFACE,
                        rendering, &error);
    if (!ok)
        printf("list %d is refused: %s\n", list->seed, error.message);
    return ok;
}

/* Of both ends of every surface. 0 if the list is refused. */
static uint64_t hash_of(struct list *list, int engine, enum plumb_reading reading, bool keep)
{
    struct plumb_rendering rendering = {.keeps_versions = keep};
    uint64_t hash = list && render(list, engine, plumb_profile_at(0), reading, &rendering);
    for (int i = 0; hash && i < list->plan.surface_count; i++) {
        const struct plumb_texture ends = plumb_rendered(&list->plan, &rendering, i);
        hash = hash_word(hash_word(hash, plumb_image_hash(ends.low)), plumb_image_hash(ends.high));
    }
    plumb_rendering_destroy(&rendering);
    return hash;
}

static bool lies_inside(struct list *list, const struct plumb_rendering *run,
                        const struct plumb_rendering *bounds, int number)
{
    for (int i = 0; i < list->plan.surface_count; i++) {
        struct plumb_error error;
        struct plumb_verdict verdict;
        const struct plumb_texture ends = plumb_rendered(&list->plan, bounds, i);
        const struct plumb_image *image = plumb_rendered(&list->plan, run, i).low;
        const struct plumb_evidence evidence = {
            .picture = image, .low = ends.low, .high = ends.high, .capture = image};
        assert_succeeds(plumb_weigh(engines[ALONE], &evidence, &verdict, &error), error);
        if (verdict.outside) {
            const struct plumb_stray *worst = verdict.strays;
            printf("run %d: '%s' has %u outside: (%d, %d)[%d] = %.9g, not %.9g..%.9g\n", number,
                   list->plan.surfaces[i].name, verdict.outside, worst->x, worst->y, worst->channel,
                   worst->value, worst->low, worst->high);
            return false;
        }
    }
    return true;
}

static bool runs_of_profile_lie_inside(struct list *list, const struct plumb_profile *profile)
{
    struct plumb_rendering bounds = {0}, run = {0};
    bool ok = render(list, ALONE, profile, PLUMB_BOUNDS, &bounds);
    for (int i = 0; ok && i <= LEGAL_RUNS; i++) {
        const struct plumb_profile gpu =
            i ? plumb_profile_legal_run(profile, (uint32_t)(LEGAL_RUNS * list->seed + i))
              : *profile;
        ok = render(list, ALONE, &gpu, PLUMB_PICTURE, &run) && lies_inside(list, &run, &bounds, i);
    }
    plumb_rendering_destroy(&bounds);
    plumb_rendering_destroy(&run);
    return ok;
}

/* The drivers' own profiles take a third of the lists each. */
static bool runs_lie_inside(struct list *list)
{
    const char *const names[] = {"llvmpipe", "swiftshader", "nvidia"},
                      *name = names[list->seed / 2 % 3];
    return runs_of_profile_lie_inside(list, plumb_profile_at(0)) &&
           runs_of_profile_lie_inside(list, plumb_profile_named(name));
}

static void the_picture_and_legal_runs_lie_inside_the_bounds(void **state)
{
    (void)state;
    check_lists(runs_lie_inside);
}

static bool has_the_same_bits(struct list *list)
{
    for (int i = 0; i < 2; i++) {
        const enum plumb_reading reading = i ? PLUMB_BOUNDS : PLUMB_PICTURE;
        const uint64_t hash = hash_of(list, ALONE, reading, false);
        if (!hash || hash != hash_of(list, THREADED, reading, false) ||
            hash != hash_of(list, ALONE, reading, true))
            return false;
    }
    return true;
}

static void threads_and_kept_versions_change_no_bit(void **state)
{
    (void)state;
    check_lists(has_the_same_bits);
}

/* Compiling is slow, so only a sweep takes every list. */
static bool generated_code_has_the_same_bits(struct list *list)
{
    for (int i = 0; i < 2 && (list->seed % 13 == 1 || getenv("PLUMB_COUNT")); i++) {
        const enum plumb_reading reading = i ? PLUMB_BOUNDS : PLUMB_PICTURE;
        if (hash_of(list, ALONE, reading, false) != hash_of(list, GENERATING, reading, false))
            return false;
    }
    return true;
}

static void generated_code_changes_no_bit(void **state)
{
    (void)state;
    test_need_generator();
    check_lists(generated_code_has_the_same_bits);
}

static bool a_fault_shows(int seed)
{
    struct list *list = list_compiled(seed, NO_FAULT);
    const uint64_t hash = hash_of(list, ALONE, PLUMB_PICTURE, false);
    bool shows = false;
    for (int i = 0; hash && !shows && i < list->fault_count; i++) {
        struct list *faulty =
            list->faults[i].feature == theme_of(seed) ? list_compiled(seed, i) : NULL;
        const uint64_t other = hash_of(faulty, ALONE, PLUMB_PICTURE, false);
        shows = other && other != hash;
        if (faulty)
            list_destroy(faulty);
    }
    if (list)
        list_destroy(list);
    return shows;
}

static void each_feature_occurs_and_matters(void **state)
{
    (void)state;
    int idle = 0;
    for (int feature = 0; feature < feature_count(); feature++) {
        struct list *list = list_create(2 * feature, NO_FAULT);
        bool matters = false;
        for (int i = 0; list->has[feature] && i < ROUNDS && !matters; i++)
            matters = a_fault_shows(2 * (feature + i * feature_count()));
        if (!matters)
            printf("'%s' %s\n", feature_at(feature)->name,
                   list->has[feature] ? "changes no surface" : "does not occur");
        idle += !matters;
        list_destroy(list);
    }
    assert_int_equal(idle, 0);
}

TEST_MAIN(cmocka_unit_test(the_picture_and_legal_runs_lie_inside_the_bounds),
          cmocka_unit_test(threads_and_kept_versions_change_no_bit),
          cmocka_unit_test(generated_code_changes_no_bit),
          cmocka_unit_test(each_feature_occurs_and_matters))
