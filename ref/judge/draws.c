/* A frame, command by command. The picture and the bounds advance together, and after each command
 * both take what the GPU left, so only the resources' latest versions are ever in memory. */
#include "judge/judge.h"
#include "run/run.h"

#include <plumbline/fpu.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct turns {
    struct plumb_judge *judge;
    const struct plumb_readback *readback;
    struct plumb_run runs[2]; /* by reading */
    int run_count;
    struct plumb_frame_verdict *frame;
    struct plumb_error *error;
};

static int gravity(enum plumb_outcome outcome)
{
    return outcome == PLUMB_MISMATCH ? 2 : outcome == PLUMB_INCONCLUSIVE;
}

static void note(struct plumb_draw_verdict *draw, int surface, const struct plumb_verdict *verdict)
{
    if (!draw->read_back || gravity(verdict->outcome) > gravity(draw->verdict.outcome))
        *draw = (struct plumb_draw_verdict){surface, true, *verdict};
}

static bool show(const struct turns *turns, const struct plumb_captured *captured)
{
    const struct plumb_judge_options *options = &turns->judge->options;
    struct plumb_evidence evidence;
    return !options->watch || (plumb_judge_evidence(turns->judge, captured->surface,
                                                    captured->image, &evidence, turns->error) &&
                               options->watch(options->context, captured, &evidence, turns->error));
}

/* As a frame of its own, which gives it all that a whole verdict has: a second look, what the scene
 * accepts, and a cause or reasons. */
static bool judge_alone(const struct turns *turns, struct plumb_captured *captured)
{
    const struct plumb_judge *whole = turns->judge;
    struct plumb_plan plan = {0};
    struct plumb_judge *judge = NULL;
    bool ok =
        plumb_plan_isolate(&plan, whole->plan, captured->surface, turns->readback, turns->error);
    plan.blank = true; /* as a clear is */
    ok = ok &&
         (judge = plumb_judge_create(whole->engine, &plan, &whole->profile, &whole->options,
                                     turns->error)) &&
         plumb_judge_capture(judge, captured->surface, captured->image, &captured->verdict,
                             turns->error);
    plumb_judge_destroy(judge);
    plumb_plan_destroy(&plan);
    return ok;
}

static bool weigh_surface(const struct turns *turns, struct plumb_captured *captured)
{
    if (!plumb_judge_weigh(turns->judge, captured, NULL, turns->error) ||
        !plumb_judge_try_sample(turns->judge, captured, turns->error))
        return false;
    captured->verdict.blank = false;
    if (captured->verdict.outcome != PLUMB_INCONCLUSIVE ||
        turns->judge->plan->passes[command_of(turns->runs)->pass].unmodelled)
        return true;
    struct plumb_captured alone = *captured;
    if (!judge_alone(turns, &alone))
        return false;
    if (alone.verdict.outcome != PLUMB_MISMATCH && !*alone.verdict.unmodelled)
        *captured = alone;
    return true;
}

static bool judge_surface(struct turns *turns, int surface, struct plumb_draw_verdict *draw)
{
    const struct plumb_readback *readback = turns->readback;
    struct plumb_image image = {0};
    struct plumb_captured captured = {.surface = surface, .image = &image};
    bool ok = readback->surface(readback->context, surface, &image, turns->error);
    if (ok && image.words && (ok = weigh_surface(turns, &captured))) {
        note(draw, surface, &captured.verdict);
        ok = show(turns, &captured);
    }
    /* A picture that draws its triangles again must find its own depths, as the GPU found its own.
     */
    const struct plumb_run *run = turns->runs;
    const struct graph *graph = &run->rendering->versions->graph;
    const bool keeps_own = turns->run_count > 1 && plumb_format_info(image.format)->depth &&
                           captured.verdict.outcome == PLUMB_PASS &&
                           command_of(run)->kind == PLUMB_DRAW &&
                           !run->plan->passes[command_of(run)->pass].unmodelled &&
                           !graph->versions[graph->surfaces[surface]].read;
    for (int i = keeps_own; ok && image.words && i < turns->run_count; i++)
        ok = plumb_versions_replace(&turns->runs[i], surface, &image);
    plumb_image_destroy(&image);
    return ok;
}

/* A buffer has no picture to set a scale, so a float is decided within 1 part in 128, as about 2
 * codes of a bright colour are, and an integer only if it is exact. */
static void weigh_word(uint32_t word, struct plumb_word_bounds range, int index,
                       struct plumb_verdict *verdict)
{
    struct plumb_stray stray = {.x = index,
                                .value = (float)(int32_t)word,
                                .low = (float)range.low,
                                .high = (float)range.high};
    bool outside = (int32_t)word < range.low || (int32_t)word > range.high,
         wide = range.low != range.high;
    if (range.is_float) {
        memcpy(&stray.value, &word, sizeof word);
        memcpy(&stray.low, &range.low, sizeof word);
        memcpy(&stray.high, &range.high, sizeof word);
        outside = !isnan(stray.low) && !(stray.value >= stray.low && stray.value <= stray.high);
        wide = stray.low != stray.high &&
               !(stray.high - stray.low <= 0x1p-7f * fmaxf(fabsf(stray.value), 0x1p-8f));
    }
    verdict->undecided += wide;
    if (!outside)
        return;
    verdict->region = (struct plumb_rect){verdict->outside ? verdict->region.x : index, 0, 0, 1};
    verdict->region.width = index + 1 - verdict->region.x;
    verdict->outside++;
    if (verdict->stray_count < PLUMB_MAX_STRAYS)
        verdict->strays[verdict->stray_count++] = stray;
}

static bool judge_buffer(struct turns *turns, const struct plumb_call_buffer *block,
                         struct plumb_draw_verdict *draw)
{
    const struct plumb_readback *readback = turns->readback;
    const struct plumb_run *run = &turns->runs[turns->run_count - 1];
    const int pass = command_of(run)->pass;
    uint32_t *words = NULL;
    const bool ok = readback->buffer(readback->context, pass, block->buffer, &words, turns->error);
    if (ok && words) {
        const struct contents *made = plumb_contents_made(run, buffer_resource(block->buffer));
        struct plumb_verdict verdict = {.exact = turns->judge->options.exact,
                                        .width = (int)(block->size / 4),
                                        .height = 1,
                                        .format = PLUMB_R32F,
                                        .capture_format = PLUMB_R32F};
        snprintf(verdict.surface, sizeof verdict.surface, "%.60s.%.60s",
                 run->plan->passes[pass].name, block->name);
        for (size_t i = 0, at = block->offset / 4; i < block->size / 4; i++, at++)
            weigh_word(words[at],
                       made->bounds ? made->bounds[at]
                                    : (struct plumb_word_bounds){(int32_t)made->words[at],
                                                                 (int32_t)made->words[at], false},
                       (int)i, &verdict);
        verdict.undecided_frame = verdict.undecided / fmax(verdict.width, 1);
        verdict.outcome = verdict.outside                                 ? PLUMB_MISMATCH
                          : verdict.undecided_frame > PLUMB_MOST_OF_FRAME ? PLUMB_INCONCLUSIVE
                                                                          : PLUMB_PASS;
        if (verdict.outside)
            strcpy(verdict.seen.text, "words of a buffer differ");
        plumb_judge_name_doubts(turns->judge, &verdict);
        note(draw, PLUMB_NO_SURFACE, &verdict);
        for (int i = 0; i < turns->run_count; i++)
            plumb_buffer_replace(&turns->runs[i], block->buffer, words);
    }
    free(words);
    return ok;
}

/* Between the command's picture and its bounds. */
static bool find_focus(const struct turns *turns)
{
    struct plumb_judge *judge = turns->judge;
    const struct plumb_plan *plan = judge->plan;
    const struct plumb_readback *readback = turns->readback;
    bool ok = true;
    plumb_focus_destroy(&judge->focus);
    for (int i = 0; ok && i < plan->surface_count; i++) {
        if (plan->surfaces[i].writer != command_of(turns->runs) ||
            command_of(turns->runs)->kind != PLUMB_DRAW)
            continue;
        const struct plumb_image *picture = plumb_rendered(plan, &judge->picture, i).low;
        struct plumb_image image = {0};
        ok = !plumb_focus_may_pay(picture) || plumb_format_info(picture->format)->depth ||
             (readback->surface(readback->context, i, &image, turns->error) &&
              (!image.words ||
               plumb_focus_add(&judge->focus, judge->engine, plan, picture, &image, turns->error)));
        plumb_image_destroy(&image);
    }
    judge->bounds.focus = focus_of(&judge->focus);
    return ok;
}

static bool take_turn(struct turns *turns)
{
    const struct plumb_plan *plan = turns->judge->plan;
    const struct plumb_command *command = command_of(turns->runs);
    for (int i = 0; i < turns->run_count; i++) {
        if (i > 0 && !find_focus(turns))
            return false;
        if (!plumb_run_command(&turns->runs[i]))
            return plumb_fail_in_command(turns->error, plan, command);
    }
    if (command->pass >= turns->frame->count)
        return true;
    struct plumb_draw_verdict *draw = &turns->frame->draws[command->pass];
    const int picture = plan->passes[plan->pass_count - 1].picture;
    for (int i = 0; i < plan->surface_count; i++)
        if (plan->surfaces[i].writer == command && i != picture && !judge_surface(turns, i, draw))
            return false;
    for (const struct plumb_call_buffer *block = command->calls ? command->calls->buffers : NULL;
         block && turns->readback->buffer; block = block->next)
        if (block->written && !judge_buffer(turns, block, draw))
            return false;
    return true;
}

static bool take_turns(struct turns *turns)
{
    struct plumb_judge *judge = turns->judge;
    const struct plumb_plan *plan = judge->plan;
    memset(judge->drawn, true, (size_t)plan->surface_count * sizeof(bool));
    for (int i = 0; i < turns->run_count; i++) {
        struct plumb_run *run = &turns->runs[i];
        *run = (struct plumb_run){.engine = judge->engine,
                                  .plan = plan,
                                  .profile = &judge->profile,
                                  .reading = i ? PLUMB_BOUNDS : PLUMB_PICTURE,
                                  .rendering = i ? &judge->bounds : &judge->picture,
                                  .error = turns->error};
        /* What a command draws over is part of its evidence. */
        run->rendering->keeps_versions = true;
        if (!plumb_run_start(run, EVERY_COMMAND))
            return false;
    }
    for (int number = 0, pass = 0; number < judge->picture.versions->graph.command_count;
         number++) {
        turns->runs[0].number = turns->runs[1].number = number;
        if (command_of(turns->runs)->pass != pass)
            judge->bounds.undefined.count = 0;
        pass = command_of(turns->runs)->pass;
        if (!take_turn(turns))
            return false;
        for (int i = 0; i < turns->run_count; i++)
            plumb_versions_release(&turns->runs[i], false);
    }
    int drawn; /* white on a clear canvas shows nothing over the page, but is not blank */
    if (!plumb_plan_find(plan, "frame.stored", &drawn, &(struct plumb_error){0}))
        drawn = plan->passes[plan->pass_count - 1].picture;
    turns->frame->blank =
        !plan->blank && plumb_is_blank(plumb_rendered(plan, &judge->picture, drawn).low);
    return true;
}

static void sum_up(const struct plumb_plan *plan, struct plumb_frame_verdict *frame)
{
    for (int i = 0; i < frame->count; i++) {
        struct plumb_draw_verdict *draw = &frame->draws[i];
        if (!draw->read_back) {
            draw->surface = PLUMB_NO_SURFACE;
            snprintf(draw->verdict.surface, sizeof draw->verdict.surface, "%s",
                     plan->passes[i].name);
        }
        if (plan->passes[i].unmodelled)
            plumb_verdict_set_aside(&draw->verdict, &plan->passes[i]);
        else if (!draw->read_back)
            continue;
        if (frame->outcome == PLUMB_PASS ||
            gravity(draw->verdict.outcome) > gravity(frame->outcome)) {
            frame->decisive = i;
            frame->outcome = draw->verdict.outcome;
        }
    }
    if (frame->outcome == PLUMB_PASS && (frame->blank || frame->decisive == PLUMB_NONE))
        frame->outcome = PLUMB_INCONCLUSIVE;
}

static bool diagnose(const struct turns *turns, struct plumb_draw_verdict *draw)
{
    const struct plumb_readback *readback = turns->readback;
    struct plumb_image image = {0};
    struct plumb_captured alone = {.surface = draw->surface, .image = &image};
    const bool ok = readback->surface(readback->context, draw->surface, &image, turns->error) &&
                    judge_alone(turns, &alone);
    draw->verdict.diagnosis = alone.verdict.diagnosis;
    draw->verdict.other_count = alone.verdict.other_count;
    draw->verdict.fitting_count = alone.verdict.fitting_count;
    memcpy(draw->verdict.others, alone.verdict.others, sizeof alone.verdict.others);
    plumb_image_destroy(&image);
    return ok;
}

bool plumb_judge_draws(struct plumb_engine *engine, const struct plumb_plan *plan,
                       const struct plumb_readback *readback, const struct plumb_profile *profile,
                       const struct plumb_judge_options *options,
                       struct plumb_frame_verdict *verdict, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    *verdict = (struct plumb_frame_verdict){.outcome = PLUMB_INCONCLUSIVE, .decisive = PLUMB_NONE};
    struct turns turns = {.judge = plumb_judge_create(engine, plan, profile, options, error),
                          .readback = readback,
                          .run_count = options && options->exact ? 1 : 2,
                          .frame = verdict,
                          .error = error};
    if (!turns.judge)
        return false;
    verdict->draws = calloc((size_t)plan->pass_count, sizeof *verdict->draws);
    verdict->count = verdict->draws ? plan->pass_count - 1 : 0;
    bool ok = verdict->draws ? take_turns(&turns) : plumb_fail_memory(error);
    if (ok && verdict->draws) {
        verdict->outcome = PLUMB_PASS;
        sum_up(plan, verdict);
        if (verdict->outcome == PLUMB_MISMATCH && !turns.judge->options.skip_diagnosis &&
            verdict->draws[verdict->decisive].surface != PLUMB_NO_SURFACE)
            ok = diagnose(&turns, &verdict->draws[verdict->decisive]);
    }
    plumb_judge_destroy(turns.judge);
    return ok;
}
