/* A second look at a capture that is inside the bounds, where those decide too little.
 *
 * The bounds hold all that a correct GPU may draw, and more. Legal runs draw some of it, and
 * nothing else. So a capture that is outside the first is wrong, and one that is among the second
 * is right. Neither look here can make a mismatch. */
#include "judge/judge.h"
#include "judge/spread.h"
#include "judge/weigh.h"

#include <math.h>
#include <stdlib.h>

/* A power of two. A large frame has half as many. */
enum { LEGAL_RUNS = 16 };

/* A GPU has habits: one method for all its derivatives, one formula for levels of detail, and on a
 * desktop no halves and one result for one position. */
static const struct habits {
    const char *driver; /* whose profile draws with them; or NULL */
    enum plumb_derivative_rule derivatives;
    enum plumb_lod_rule lod;
    unsigned needs; /* one of these must be open for them to be new */
} known_habits[] = {
    {"llvmpipe", PLUMB_DERIVATIVE_RULE_FINE, PLUMB_LOD_RULE_LLVMPIPE, ~0u},
    {"nvidia", PLUMB_DERIVATIVE_RULE_FINE, PLUMB_LOD_RULE_IDEAL, PLUMB_OPEN_LEVELS},
    {"swiftshader", PLUMB_DERIVATIVE_RULE_FIRST_LINE, PLUMB_LOD_RULE_SWIFTSHADER,
     PLUMB_OPEN_DERIVATIVES | PLUMB_OPEN_LEVELS},
    {NULL, PLUMB_DERIVATIVE_RULE_SECOND_LINE, PLUMB_LOD_RULE_IDEAL, PLUMB_OPEN_DERIVATIVES}};

static struct plumb_profile with_habits(struct plumb_profile profile, const struct habits *habits)
{
    if (profile.rules.derivatives == PLUMB_DERIVATIVE_RULE_ANY)
        profile.rules.derivatives = habits->derivatives;
    if (profile.rules.lod == PLUMB_LOD_RULE_IDEAL)
        profile.rules.lod = habits->lod;
    profile.allow.mediump_ulp = 0;
    profile.allow.invariant_positions = true;
    return profile;
}

/* What the capture differs from is still the judge's own picture. */
static void adopt_if_passed(struct plumb_verdict *verdict, const struct plumb_verdict *trial)
{
    if (trial->outcome != PLUMB_PASS)
        return;
    verdict->outcome = PLUMB_PASS;
    verdict->undecided = trial->undecided;
    verdict->vouched = trial->vouched;
    verdict->disputed = 0;
    verdict->undecided_frame = trial->undecided_frame;
    verdict->undecided_outline = trial->undecided_outline;
    verdict->undecided_change = trial->undecided_change;
    verdict->patch = trial->patch;
}

/* The runs end as soon as they differ too much among themselves. */
static bool try_legal_runs(struct plumb_judge *judge, const struct plumb_profile *profile,
                           struct plumb_captured *captured, struct plumb_error *error)
{
    struct plumb_rendering own = {0}, run = {0};
    struct spread spread = {0};
    struct plumb_evidence evidence;
    struct plumb_verdict trial = {.outcome = PLUMB_PASS};
    bool ok = plumb_judge_evidence(judge, captured->surface, NULL, &evidence, error);
    evidence.left_out = judge->left_out;
    evidence.spread = (struct plumb_texture){.low = &spread.low, .high = &spread.high};
    const uint32_t count = LEGAL_RUNS >> plumb_focus_may_pay(captured->image);
    for (uint32_t i = 0; ok && i <= count && trial.outcome == PLUMB_PASS; i++) {
        const struct plumb_profile gpu = i ? plumb_profile_legal_run(profile, i) : *profile;
        struct plumb_rendering *into = i ? &run : &own;
        if (!plumb_run(judge->engine, judge->plan, &gpu, PLUMB_PICTURE, captured->surface, into,
                       error)) {
            ok = error->cause == PLUMB_BAD_INPUT; /* as when a loop then never ends */
            trial.outcome = PLUMB_INCONCLUSIVE;
            break;
        }
        evidence.picture = plumb_rendered(judge->plan, &own, captured->surface).low;
        evidence.capture = i == count ? captured->image : evidence.picture;
        ok = plumb_spread_add(&spread, judge->engine,
                              plumb_rendered(judge->plan, into, captured->surface).low, error) &&
             (i == 0 || i & (i - 1) || plumb_weigh(judge->engine, &evidence, &trial, error));
    }
    if (ok && profile == &judge->profile && evidence.capture != captured->image)
        captured->verdict.disputed = trial.undecided;
    if (ok)
        adopt_if_passed(&captured->verdict, &trial);
    plumb_spread_destroy(&spread);
    plumb_rendering_destroy(&own);
    plumb_rendering_destroy(&run);
    return ok;
}

/* Out of focus the capture is the picture, near enough, and the bounds are the first pass's.
 * Whether GPUs agree there is seen in the sample. */
bool plumb_judge_try_sample(struct plumb_judge *judge, struct plumb_captured *captured,
                            struct plumb_error *error)
{
    struct plumb_evidence evidence;
    struct plumb_verdict whole, sample;
    if (captured->verdict.outcome != PLUMB_INCONCLUSIVE || !focus_of(&judge->focus))
        return true;
    uint8_t *rest = NULL;
    double share;
    bool ok = plumb_judge_evidence(judge, captured->surface, captured->image, &evidence, error) &&
              (evidence.left_out = rest = plumb_focus_unsampled(&judge->focus, evidence.picture,
                                                                judge->left_out, &share, error)) &&
              plumb_weigh(judge->engine, &evidence, &sample, error);
    free(rest);
    if (!ok)
        return false;
    sample.undecided_frame /= share;
    if (!plumb_decides_enough(&sample))
        return true;
    evidence.left_out = judge->left_out;
    evidence.spread = (struct plumb_texture){.low = evidence.picture, .high = evidence.picture};
    if (!plumb_weigh(judge->engine, &evidence, &whole, error))
        return false;
    whole.undecided_frame = fmax(whole.undecided_frame, sample.undecided_frame);
    whole.undecided_outline = fmax(whole.undecided_outline, sample.undecided_outline);
    whole.undecided_change = fmax(whole.undecided_change, sample.undecided_change);
    const uint32_t estimate = (uint32_t)(whole.undecided_frame * whole.width * whole.height + 0.5),
                   wide = whole.undecided + whole.vouched;
    whole.undecided = estimate < wide ? estimate : wide;
    whole.vouched = wide - whole.undecided;
    adopt_if_passed(&captured->verdict, &whole);
    return true;
}

/* The second pass only narrows the first's bounds, and takes many times as long. So it is spared
 * where a capture is outside those. */
static bool try_bounds(const struct plumb_judge *judge, const struct plumb_profile *profile,
                       struct plumb_captured *captured, struct plumb_error *error)
{
    struct plumb_captured trial = *captured;
    struct plumb_judge *other =
        plumb_judge_create(judge->engine, judge->plan, profile, &judge->options, error);
    bool ok = other != NULL;
    for (int pass = 1; ok && pass <= 2 && trial.verdict.outcome != PLUMB_MISMATCH; pass++) {
        other->bounds.first_pass_only = pass == 1;
        other->drawn[trial.surface] = false;
        ok = plumb_judge_weigh(other, &trial, NULL, error) &&
             plumb_judge_leave_out(other, &trial, error);
    }
    if (ok)
        adopt_if_passed(&captured->verdict, &trial.verdict);
    plumb_judge_destroy(other);
    return ok;
}

bool plumb_judge_look_again(struct plumb_judge *judge, struct plumb_captured *captured,
                            struct plumb_error *error)
{
    const struct plumb_verdict *verdict = &captured->verdict;
    if (!plumb_judge_try_sample(judge, captured, error))
        return false;
    if (verdict->outcome != PLUMB_INCONCLUSIVE || judge->options.exact)
        return true;
    const unsigned open = judge->bounds.open_methods;
    const struct habits *end = known_habits + sizeof known_habits / sizeof *known_habits;
    bool defined = false;
    bool ok = judge->needs_proof || plumb_judge_is_defined(judge, captured, &defined, error);
    if (ok && defined)
        ok = try_legal_runs(judge, &judge->profile, captured, error);
    for (const struct habits *each = known_habits; ok && defined && each < end; each++) {
        const struct plumb_profile profile =
            with_habits(each->driver ? *plumb_profile_named(each->driver) : judge->profile, each);
        if (verdict->outcome == PLUMB_INCONCLUSIVE && open & each->needs)
            ok = try_legal_runs(judge, &profile, captured, error);
    }
    for (const struct habits *each = known_habits; ok && each < end && !focus_of(&judge->focus);
         each++) {
        const struct plumb_profile profile = with_habits(judge->profile, each);
        if (verdict->outcome == PLUMB_INCONCLUSIVE && open & each->needs)
            ok = try_bounds(judge, &profile, captured, error);
    }
    return ok;
}
