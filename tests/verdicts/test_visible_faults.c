/* No capture with a visible fault passes. The faults are put where they are likeliest to slip
 * through: on the pixels whose bounds are widest, and in colours that those bounds admit. */
#include "verdicts/support/subject.h"

#include <math.h>
#include <stdio.h>

/* A fault is visible if it moves 16 pixels that touch by this much of full white, or of their own
 * value if that is greater. */
#define VISIBLE 0.05f
enum { SIDE = 4, LENGTH = SIDE * SIDE };

struct totals {
    int planted, outcomes[PLUMB_INCONCLUSIVE + 1], right_passes, drivers_own;
};

/* sRGB is seen, and so painted, by its codes. */
static struct plumb_image as_seen(const struct plumb_image *image)
{
    struct plumb_image view = *image;
    view.format = view.format == PLUMB_SRGBA8 ? PLUMB_RGBA8 : view.format;
    return view;
}

static bool differ(float a, float b)
{
    return fabsf(a - b) > VISIBLE * fmaxf(1, fabsf(b));
}

static bool differ_at(const struct plumb_image *capture, const struct plumb_image *picture, int x,
                      int y)
{
    struct plumb_image a = as_seen(capture), b = as_seen(picture);
    for (int channel = 0; channel < 4; channel++)
        if (differ(plumb_image_value(&a, x, y, channel), plumb_image_value(&b, x, y, channel)))
            return true;
    return false;
}

/* The pixels where the capture is visibly neither picture. */
static int count_differing(const struct plumb_image *capture, const struct plumb_image *picture,
                           const struct plumb_image *other)
{
    int count = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            count += differ_at(capture, picture, x, y) && differ_at(capture, other, x, y);
    return count;
}

/* Paint along a tie can be how a driver breaks it. Is most of it so? */
static bool is_a_drivers_own(struct subject *subject, int surface,
                             const struct plumb_image *capture)
{
    static const char *const drivers[] = {"llvmpipe", "nvidia", "swiftshader"};
    struct plumb_error error;
    struct plumb_rendering own = {0};
    struct plumb_evidence evidence;
    assert_succeeds(plumb_judge_evidence(subject->judge, surface, NULL, &evidence, &error), error);
    bool found = false;
    for (size_t i = 0; !found && i < sizeof drivers / sizeof *drivers; i++) {
        assert_succeeds(plumb_run(subject->engine, &subject->plan, plumb_profile_named(drivers[i]),
                                  PLUMB_PICTURE, surface, &own, &error),
                        error);
        found = count_differing(capture, evidence.picture,
                                plumb_rendered(&subject->plan, &own, surface).low) < LENGTH / 2;
    }
    plumb_rendering_destroy(&own);
    return found;
}

static void judge_fault(struct subject *subject, int surface, const struct plumb_image *capture,
                        const char *fault, struct totals *totals)
{
    struct plumb_error error;
    struct plumb_verdict verdict;
    assert_succeeds(plumb_judge_capture(subject->judge, surface, capture, &verdict, &error), error);
    totals->planted++;
    totals->outcomes[verdict.outcome]++;
    if (verdict.outcome != PLUMB_PASS)
        return;
    const bool own = is_a_drivers_own(subject, surface, capture);
    totals->drivers_own += own;
    printf("subject %d passes with %s%s\n", subject->seed, fault,
           own ? ", which is mostly what a driver draws" : "");
}

/* Gives the pixel one of its bounds, if that is visibly wrong, and says so. Else any wrong colour.
 */
static bool spoil(const struct plumb_evidence *evidence, struct plumb_image *capture, int x, int y)
{
    int channels = plumb_format_info(capture->format)->channels;
    for (int i = 0; i < 2 * channels; i++) {
        const struct plumb_image *end = i % 2 ? evidence->high : evidence->low;
        plumb_image_set_code(capture, x, y, i / 2, plumb_image_code(end, x, y, i / 2));
        if (differ_at(capture, evidence->picture, x, y))
            return true;
    }
    struct plumb_image pixel = as_seen(capture);
    pixel.words += x;
    pixel.width = 1;
    float value = plumb_image_value(&pixel, 0, y, 0);
    value = value > 0.5f ? 0 : 1;
    plumb_image_write_row(&pixel, y, 0, &value);
    return false;
}

/* Paints `shape` where the most of it can hide inside the bounds. */
static void paint_over(struct subject *subject, int surface, const struct plumb_evidence *evidence,
                       struct plumb_rect shape, struct totals *totals)
{
    struct plumb_error error;
    struct plumb_image scratch, capture;
    assert_succeeds(plumb_image_copy(&scratch, evidence->picture, &error) &&
                        plumb_image_copy(&capture, evidence->picture, &error),
                    error);
    int most = -1;
    for (int y = 0; y + shape.height <= capture.height; y += 1 + shape.height / 4) {
        for (int x = 0; x + shape.width <= capture.width; x += 1 + shape.width / 4) {
            int hidden = 0;
            for (int i = 0; i < LENGTH && hidden + LENGTH - i > most; i++)
                hidden += spoil(evidence, &scratch, x + i % shape.width, y + i / shape.width);
            if (hidden > most)
                shape = (struct plumb_rect){x, y, shape.width, shape.height};
            most = hidden > most ? hidden : most;
        }
    }
    for (int i = 0; most >= 0 && i < LENGTH; i++)
        spoil(evidence, &capture, shape.x + i % shape.width, shape.y + i / shape.width);
    if (most >= 0)
        judge_fault(subject, surface, &capture, shape.width == SIDE ? "a patch" : "a line", totals);
    plumb_image_destroy(&scratch);
    plumb_image_destroy(&capture);
}

/* The capture is what the pass was given, or the clear colour. */
static void switch_off(struct subject *subject, int surface, const struct plumb_evidence *evidence,
                       struct totals *totals)
{
    struct plumb_error error;
    struct plumb_image clear;
    const struct plumb_image *picture = evidence->picture;
    assert_succeeds(
        plumb_image_create(&clear, picture->format, picture->width, picture->height, &error),
        error);
    const struct plumb_image *capture =
        evidence->before[0] && evidence->before[0]->format == picture->format ? evidence->before[0]
                                                                              : &clear;
    if (count_differing(capture, picture, picture) >= LENGTH)
        judge_fault(subject, surface, capture, "its effect switched off", totals);
    plumb_image_destroy(&clear);
}

static void plant_faults(struct subject *subject, void *context)
{
    static const struct plumb_rect shapes[] = {
        {0, 0, SIDE, SIDE}, {0, 0, LENGTH, 1}, {0, 0, 1, LENGTH}};
    struct totals *totals = context;
    struct plumb_error error;
    struct plumb_evidence evidence;
    struct plumb_verdict verdict;
    int surface = subject->plan.passes[subject->frame.pass_count - 1].picture;
    assert_succeeds(
        plumb_judge_evidence(subject->judge, surface, NULL, &evidence, &error) &&
            plumb_judge_capture(subject->judge, surface, evidence.picture, &verdict, &error),
        error);
    totals->right_passes += verdict.outcome == PLUMB_PASS;
    switch_off(subject, surface, &evidence, totals);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        paint_over(subject, surface, &evidence, shapes[i], totals);
}

static void no_visible_fault_passes(void **state)
{
    (void)state;
    struct totals totals = {0};
    for_each_subject(48, plant_faults, &totals);
    printf("%d right pictures pass. Of %d faults, %d mismatch, %d are inconclusive, %d pass\n",
           totals.right_passes, totals.planted, totals.outcomes[PLUMB_MISMATCH],
           totals.outcomes[PLUMB_INCONCLUSIVE], totals.outcomes[PLUMB_PASS]);
    assert_int_equal(totals.outcomes[PLUMB_PASS], totals.drivers_own);
    assert_true(totals.right_passes > totals.planted / 8); /* over half, so a pass is at stake */
}

TEST_MAIN(cmocka_unit_test(no_visible_fault_passes))
