/* The scenes in tight/ are each beyond plain ranges, though correct GPUs agree on them. */
#include "verdicts/support/subject.h"

#include <stdio.h>

enum { RUNS = 6 };

static const char *const names[] = {"facing", "flood", "floor",     "marcher", "mean", "numbers",
                                    "ring",   "root",  "rotations", "smooth",  "twice"};

static void for_each_scene(subject_test *test)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[64];
        snprintf(path, sizeof path, "tests/verdicts/tight/%s.yaml", names[i]);
        assert_true(with_scene_as_subject(test_checkout(path), test, (void *)names[i]));
    }
}

static int last_picture(const struct subject *subject)
{
    return subject->plan.passes[subject->plan.pass_count - 1].picture;
}

static void judge_runs(struct subject *subject, void *name)
{
    struct plumb_error error;
    struct plumb_rendering run = {0};
    const int surface = last_picture(subject);
    for (uint32_t seed = 0; seed <= RUNS; seed++) {
        struct plumb_verdict verdict;
        const struct plumb_profile gpu =
            seed ? plumb_profile_legal_run(plumb_profile_at(0), seed) : *plumb_profile_at(0);
        assert_succeeds(plumb_run(subject->engine, &subject->plan, &gpu, PLUMB_PICTURE, surface,
                                  &run, &error) &&
                            plumb_judge_capture(subject->judge, surface,
                                                plumb_rendered(&subject->plan, &run, surface).low,
                                                &verdict, &error),
                        error);
        if (seed ? verdict.outside > 0 : verdict.outcome != PLUMB_PASS || verdict.vouched > 0)
            fail_msg("%s, run %u: %u outside, %u undecided", (char *)name, seed, verdict.outside,
                     verdict.undecided + verdict.vouched);
    }
    plumb_rendering_destroy(&run);
}

static void the_picture_passes_and_legal_runs_are_inside(void **state)
{
    (void)state;
    for_each_scene(judge_runs);
}

static uint64_t hash_of_bounds(const struct subject *subject, struct plumb_engine_options options)
{
    struct plumb_error error;
    struct plumb_rendering bounds = {0};
    struct plumb_engine *engine = plumb_engine_create(&options, &error);
    assert_succeeds(engine && plumb_run(engine, &subject->plan, plumb_profile_at(0), PLUMB_BOUNDS,
                                        last_picture(subject), &bounds, &error),
                    error);
    const struct plumb_texture ends =
        plumb_rendered(&subject->plan, &bounds, last_picture(subject));
    const uint64_t hash = plumb_image_hash(ends.low) * 3 + plumb_image_hash(ends.high);
    plumb_rendering_destroy(&bounds);
    plumb_engine_destroy(engine);
    return hash;
}

static void compare_engines(struct subject *subject, void *name)
{
    const uint64_t first = hash_of_bounds(subject, (struct plumb_engine_options){.threads = 1});
    for (int level = 0; plumb_simd_level(level); level++)
        if (hash_of_bounds(subject, (struct plumb_engine_options){
                                        .threads = 3, .simd = plumb_simd_level(level)}) != first)
            fail_msg("%s differs with %s", (char *)name, plumb_simd_level(level));
}

static void threads_and_instruction_sets_change_no_bit(void **state)
{
    (void)state;
    for_each_scene(compare_engines);
    /* Its pixels leave a loop at different turns, so that some vectors have no live lane. */
    assert_true(with_scene_as_subject(test_checkout("tests/speed/busy/marcher-small.yaml"),
                                      compare_engines, (void *)"marcher-small"));
}

TEST_MAIN(cmocka_unit_test(the_picture_passes_and_legal_runs_are_inside),
          cmocka_unit_test(threads_and_instruction_sets_change_no_bit))
