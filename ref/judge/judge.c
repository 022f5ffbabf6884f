/* Renders a plan's picture and bounds when they are first needed, and weighs captures by them. */
#include "judge/judge.h"

#include "judge/diagnosis/diagnosis.h"

#include <plumbline/fpu.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct plumb_judge *plumb_judge_create(struct plumb_engine *engine, const struct plumb_plan *plan,
                                       const struct plumb_profile *profile,
                                       const struct plumb_judge_options *options,
                                       struct plumb_error *error)
{
    if (!plumb_plan_check(plan, error))
        return NULL;
    struct plumb_judge *judge =
        calloc(1, sizeof *judge + 2 * (size_t)plan->surface_count * sizeof(bool));
    if (!judge) {
        plumb_fail_memory(error);
        return NULL;
    }
    judge->engine = engine;
    judge->plan = plan;
    judge->needs = judge->drawn + plan->surface_count;
    judge->profile = *(profile ? profile : plumb_profile_at(0));
    if (options)
        judge->options = *options;
    return judge;
}

void plumb_judge_destroy(struct plumb_judge *judge)
{
    if (!judge)
        return;
    plumb_rendering_destroy(&judge->picture);
    plumb_rendering_destroy(&judge->bounds);
    plumb_rendering_destroy(&judge->stand_in_picture);
    plumb_rendering_destroy(&judge->stand_in_bounds);
    plumb_focus_destroy(&judge->focus);
    free(judge->left_out);
    free(judge);
}

static bool draw_bounds(struct plumb_judge *judge, int surface, struct plumb_error *error)
{
    plumb_focus_destroy(&judge->focus);
    for (int i = judge->capture_count - 1; i >= 0; i--) {
        const struct plumb_captured *captured = &judge->captures[i];
        if (judge->drawn[captured->surface] &&
            !plumb_focus_add(&judge->focus, judge->engine, judge->plan,
                             plumb_rendered(judge->plan, &judge->picture, captured->surface).low,
                             captured->image, error))
            return false;
    }
    judge->bounds.focus = focus_of(&judge->focus);
    return plumb_run(judge->engine, judge->plan, &judge->profile, PLUMB_BOUNDS, surface,
                     &judge->bounds, error);
}

static void forget_drawn(struct plumb_judge *judge)
{
    memset(judge->drawn, 0, (size_t)judge->plan->surface_count * sizeof(bool));
}

static bool draw(struct plumb_judge *judge, int surface, struct plumb_error *error)
{
    forget_drawn(judge);
    plumb_plan_needs(judge->plan, surface, judge->drawn);
    judge->last_drawn = surface;
    const bool ok = plumb_run(judge->engine, judge->plan, &judge->profile, PLUMB_PICTURE, surface,
                              &judge->picture, error) &&
                    (judge->options.exact || draw_bounds(judge, surface, error));
    if (!ok)
        forget_drawn(judge);
    return ok;
}

static bool has_surface(const struct plumb_plan *plan, int surface, struct plumb_error *error)
{
    return (surface >= 0 && surface < plan->surface_count) ||
           plumb_fail(error, PLUMB_BAD_INPUT, "the plan has no surface %d", surface);
}

static const struct plumb_image *stand_in_of(const struct plumb_judge *judge)
{
    return judge->stand_in_picture.versions
               ? plumb_rendered(judge->plan, &judge->stand_in_picture, judge->stand_in).low
               : NULL;
}

const struct plumb_image *plumb_judge_stand_in(struct plumb_judge *judge, int surface,
                                               struct plumb_error *error)
{
    if (!has_surface(judge->plan, surface, error))
        return NULL;
    judge->stand_in = surface;
    return plumb_run(judge->engine, judge->plan, &judge->profile, PLUMB_PICTURE, surface,
                     &judge->stand_in_picture, error) &&
                   plumb_run(judge->engine, judge->plan, &judge->profile, PLUMB_BOUNDS, surface,
                             &judge->stand_in_bounds, error)
               ? stand_in_of(judge)
               : NULL;
}

/* A surface that the command reads may be what it draws on if it has the same shape. */
static void offer_before(const struct plumb_judge *judge, int surface,
                         struct plumb_evidence *evidence)
{
    if (surface == PLUMB_NO_SURFACE)
        return;
    const struct plumb_image *before = plumb_rendered(judge->plan, &judge->picture, surface).low;
    const struct plumb_format_info *old = plumb_format_info(before->format),
                                   *new = plumb_format_info(evidence->picture->format);
    if (before->width != evidence->picture->width || before->height != evidence->picture->height ||
        old->channels != new->channels || old->depth || plumb_format_is_integer(before->format))
        return;
    int at = 0;
    while (at < PLUMB_MAX_BEFORE && evidence->before[at] && evidence->before[at] != before)
        at++;
    if (at < PLUMB_MAX_BEFORE)
        evidence->before[at] = before;
}

static void find_before(const struct plumb_judge *judge, int surface,
                        struct plumb_evidence *evidence)
{
    const struct plumb_plan *plan = judge->plan;
    struct plumb_slice slice;
    const struct plumb_command *maker = plumb_plan_maker(plan, surface, &slice);
    if (!maker || (maker->kind == PLUMB_DRAW && !plumb_same_slice(slice, maker->targets[0])))
        return;
    int under = plumb_plan_surface_before(plan, maker, slice);
    if (under != PLUMB_NO_SURFACE) {
        offer_before(judge, under, evidence);
        return;
    }
    int previous = PLUMB_NONE; /* many calls have the same input, and finding one takes a walk */
    for (const struct plumb_call *call = maker->calls; call; call = call->next) {
        for (const struct plumb_call_input *input = call->inputs; input; input = input->next) {
            if (input->texture != previous)
                offer_before(judge,
                             plumb_plan_surface_before(plan, maker, plumb_input_slice(input)),
                             evidence);
            previous = input->texture;
        }
    }
}

bool plumb_judge_evidence(struct plumb_judge *judge, int surface, const struct plumb_image *capture,
                          struct plumb_evidence *evidence, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    *evidence = (struct plumb_evidence){.capture = capture};
    if (!has_surface(judge->plan, surface, error) ||
        (!judge->drawn[surface] && !draw(judge, surface, error)))
        return false;
    evidence->picture = plumb_rendered(judge->plan, &judge->picture, surface).low;
    if (!judge->options.exact) {
        struct plumb_texture bounds = plumb_rendered(judge->plan, &judge->bounds, surface);
        evidence->low = bounds.low;
        evidence->high = bounds.high;
    }
    find_before(judge, surface, evidence);
    /* An exact comparison asks nothing of rounding, but an undefined picture is still no answer. */
    if (capture && capture == stand_in_of(judge) &&
        (!judge->options.exact || judge->stand_in_bounds.undefined.count > 0))
        evidence->capture_bounds =
            plumb_rendered(judge->plan, &judge->stand_in_bounds, judge->stand_in);
    return true;
}

static void name_undefined(const struct plumb_undefined *list, struct plumb_verdict *verdict)
{
    for (int i = 0; i < list->count && verdict->undefined_count < PLUMB_MAX_UNDEFINED; i++) {
        const struct plumb_undefined_use *use = &list->uses[i];
        struct plumb_undefined_place place = {.line = use->file ? use->line : 0};
        snprintf(place.operation, sizeof place.operation, "%s", plumb_op_info(use->op)->name);
        snprintf(place.file, sizeof place.file, "%s", use->file ? use->file : "");
        int at = 0;
        while (at < verdict->undefined_count &&
               memcmp(&verdict->undefined[at], &place, sizeof place) != 0)
            at++;
        verdict->undefined[at] = place;
        verdict->undefined_count += at == verdict->undefined_count;
    }
}

void plumb_judge_name_doubts(const struct plumb_judge *judge, struct plumb_verdict *verdict)
{
    memcpy(verdict->profile, judge->profile.name, sizeof verdict->profile);
    name_undefined(&judge->bounds.undefined, verdict);
}

void plumb_verdict_set_aside(struct plumb_verdict *verdict, const struct plumb_plan_pass *pass)
{
    verdict->outcome = PLUMB_INCONCLUSIVE;
    snprintf(verdict->unmodelled, sizeof verdict->unmodelled, "%s: %s", pass->name,
             pass->unmodelled);
}

bool plumb_judge_weigh(struct plumb_judge *judge, struct plumb_captured *captured,
                       const uint8_t *left_out, struct plumb_error *error)
{
    struct plumb_evidence evidence;
    struct plumb_verdict *verdict = &captured->verdict;
    if (!plumb_judge_evidence(judge, captured->surface, captured->image, &evidence, error))
        return false;
    evidence.left_out = left_out;
    if (!plumb_weigh(judge->engine, &evidence, verdict, error))
        return false;
    memcpy(verdict->surface, judge->plan->surfaces[captured->surface].name,
           sizeof verdict->surface);
    if (evidence.capture_bounds.low)
        name_undefined(&judge->stand_in_bounds.undefined, verdict);
    plumb_judge_name_doubts(judge, verdict);
    verdict->blank = !judge->plan->blank && plumb_is_blank(evidence.picture);
    return verdict->outcome != PLUMB_MISMATCH || plumb_see(&evidence, verdict, error);
}

/* A buffer on the way, such as a stencil with no mark, may well be blank. The frame's own picture
 * may not, nor all that there is to judge. */
static void refuse_blanks(const struct plumb_plan *plan, struct plumb_captured *captures, int count)
{
    bool all = true;
    for (int i = 0; i < count; i++)
        all &= captures[i].verdict.blank;
    for (int i = 0; i < count; i++) {
        struct plumb_verdict *verdict = &captures[i].verdict;
        verdict->blank &= all || captures[i].surface == plan->passes[plan->pass_count - 1].picture;
        if (verdict->blank && verdict->outcome == PLUMB_PASS)
            verdict->outcome = PLUMB_INCONCLUSIVE;
    }
}

/* How many commands run before the one that makes the surface; -1 for an image. */
static int drawing_order(const struct plumb_plan *plan, int surface)
{
    const struct plumb_command *maker = plumb_plan_maker(plan, surface, NULL);
    int order = 0;
    for (const struct plumb_command *each = plan->commands; maker && each != maker;
         each = each->next)
        order++;
    return maker ? order : -1;
}

/* The doubt of a surface is in the bounds of those that are made from it, as far as it shows. So
 * its own pass's picture speaks for a buffer, and any later surface that passes speaks for its
 * sources. */
static bool is_covered(const struct plumb_judge *judge, const struct plumb_captured *captures,
                       int count, const struct plumb_captured *source)
{
    const struct plumb_plan *plan = judge->plan;
    const struct plumb_command *maker = plumb_plan_maker(plan, source->surface, NULL);
    if (source->verdict.outcome != PLUMB_INCONCLUSIVE || !maker || source->verdict.unmodelled[0] ||
        source->verdict.blank)
        return false;
    const int picture = plan->passes[maker->pass].picture;
    bool covered = false;
    for (int i = 0; !covered && i < count; i++) {
        if (captures[i].surface == picture)
            covered = maker != plumb_plan_maker(plan, picture, NULL);
        const struct plumb_command *user = plumb_plan_maker(plan, captures[i].surface, NULL);
        if (covered || captures[i].verdict.outcome != PLUMB_PASS || !user ||
            user->pass == maker->pass || captures[i].surface != plan->passes[user->pass].picture)
            continue;
        memset(judge->needs, 0, (size_t)plan->surface_count * sizeof(bool));
        plumb_plan_needs(plan, captures[i].surface, judge->needs);
        covered = judge->needs[source->surface];
    }
    return covered;
}

static bool speaks_before(const struct plumb_plan *plan, const struct plumb_captured *a,
                          const struct plumb_captured *b)
{
    enum plumb_outcome outcome = a->verdict.outcome;
    if (outcome != b->verdict.outcome)
        return outcome == PLUMB_MISMATCH || b->verdict.outcome == PLUMB_PASS;
    int lead = drawing_order(plan, b->surface) - drawing_order(plan, a->surface);
    return outcome == PLUMB_PASS ? lead < 0 : lead > 0;
}

static bool judge_all(struct plumb_judge *judge, struct plumb_captured *captures, int count,
                      int *decisive, struct plumb_error *error)
{
    if (focus_of(&judge->focus))
        forget_drawn(judge);
    *decisive = 0;
    /* Captures mostly come in the order of their passes, and drawing the last draws the others. */
    for (int i = count - 1; i >= 0; i--) {
        if (!plumb_judge_weigh(judge, &captures[i], NULL, error) ||
            !plumb_judge_leave_out(judge, &captures[i], error))
            return false;
        const int unmodelled = plumb_plan_unmodelled(judge->plan, captures[i].surface);
        if (unmodelled != PLUMB_NONE)
            plumb_verdict_set_aside(&captures[i].verdict, &judge->plan->passes[unmodelled]);
        else if (captures[i].image != stand_in_of(judge) &&
                 !plumb_judge_look_again(judge, &captures[i], error))
            return false;
    }
    refuse_blanks(judge->plan, captures, count);
    while (is_covered(judge, captures, count, &captures[*decisive]))
        ++*decisive;
    for (int i = *decisive + 1; i < count; i++)
        if (!is_covered(judge, captures, count, &captures[i]) &&
            speaks_before(judge->plan, &captures[i], &captures[*decisive]))
            *decisive = i;
    return true;
}

/* A large frame is first judged with the second pass on a part of it. */
bool plumb_judge_captures(struct plumb_judge *judge, struct plumb_captured *captures, int count,
                          int *decisive, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    *decisive = 0;
    if (count < 1)
        return plumb_fail(error, PLUMB_BAD_INPUT, "there is no capture to judge");
    for (int i = 0; i < count; i++)
        if (!has_surface(judge->plan, captures[i].surface, error))
            return false;
    judge->captures = captures;
    judge->capture_count = judge->needs_proof || stand_in_of(judge) ? 0 : count;
    bool ok = judge_all(judge, captures, count, decisive, error);
    judge->capture_count = 0;
    const struct plumb_verdict *verdict = &captures[*decisive].verdict;
    if (ok && verdict->outcome == PLUMB_INCONCLUSIVE && !*verdict->unmodelled &&
        focus_of(&judge->focus))
        ok = judge_all(judge, captures, count, decisive, error);
    return ok && (judge->options.skip_diagnosis ||
                  plumb_judge_diagnose(judge, &captures[*decisive], error));
}

bool plumb_judge_diagnose(struct plumb_judge *judge, struct plumb_captured *captured,
                          struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    if (captured->verdict.outcome == PLUMB_INCONCLUSIVE)
        return plumb_judge_explain(
            judge, captured,
            captured->image == stand_in_of(judge) ? judge->stand_in : PLUMB_NO_SURFACE, error);
    struct diagnoser diagnoser = {.engine = judge->engine,
                                  .plan = judge->plan,
                                  .profile = &judge->profile,
                                  .surface = captured->surface,
                                  .verdict = &captured->verdict,
                                  .searching = judge->options.searching,
                                  .error = error};
    return captured->verdict.outcome != PLUMB_MISMATCH ||
           (plumb_judge_evidence(judge, captured->surface, captured->image, &diagnoser.evidence,
                                 error) &&
            plumb_diagnose(&diagnoser));
}

bool plumb_judge_capture(struct plumb_judge *judge, int surface, const struct plumb_image *capture,
                         struct plumb_verdict *verdict, struct plumb_error *error)
{
    struct plumb_captured captured = {.surface = surface, .image = capture};
    int decisive;
    if (!plumb_judge_captures(judge, &captured, 1, &decisive, error))
        return false;
    *verdict = captured.verdict;
    return true;
}
