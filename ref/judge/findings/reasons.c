/* Why a verdict is inconclusive, and what its scene has chosen to leave out of it. */
#include "judge/findings/search.h"
#include "judge/judge.h"
#include "judge/scale.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RUNS = 64 };

/* The judge's bounds beside others, in which some lines are pinned. */
struct pinning {
    const struct plumb_judge *judge;
    int surface;
    struct comparison whole;
    struct scale scale;
    struct plumb_rendering pinned;
    struct plumb_error *error;
};

static bool start_pinning(struct pinning *pinning, const struct plumb_evidence *evidence)
{
    struct plumb_evidence own = *evidence;
    own.capture = own.picture;
    own.capture_bounds = (struct plumb_texture){0};
    pinning->pinned.first_pass_only = true;
    return plumb_comparison_init(&pinning->whole, &own, pinning->error) &&
           plumb_scale_find(pinning->judge->engine, &pinning->whole, &pinning->scale,
                            pinning->error);
}

static void read_widths(struct span *span, const struct comparison *comparison,
                        struct plumb_rect row)
{
    plumb_span_read(span, comparison, row.x, row.y, row.width);
    plumb_span_measure_widths(span, comparison, row.x, row.y, row.width);
}

/* `doubt` is the sum of the widths that are left. If `left_out` is not NULL, it gets a bit for each
 * channel that the lines make wide, and that would be decided without them. */
static bool pin(struct pinning *pinning, struct plumb_variation variation, double *doubt,
                uint8_t *left_out)
{
    const struct plumb_judge *judge = pinning->judge;
    const struct plumb_image *picture = &pinning->whole.picture;
    pinning->pinned.variation = &variation;
    const bool ok = plumb_run(judge->engine, judge->plan, &judge->profile, PLUMB_BOUNDS,
                              pinning->surface, &pinning->pinned, pinning->error);
    pinning->pinned.variation = NULL;
    if (!ok)
        return false;
    const struct plumb_texture ends =
        plumb_rendered(judge->plan, &pinning->pinned, pinning->surface);
    struct comparison narrow = pinning->whole;
    narrow.low.words = ends.low->words;
    narrow.high.words = ends.high->words;
    *doubt = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x += SPAN) {
            const struct plumb_rect row = {x, y, fewer_of(SPAN, picture->width - x), 1};
            struct span before, after;
            struct row_scale own;
            read_widths(&before, &pinning->whole, row);
            read_widths(&after, &narrow, row);
            plumb_scale_row(&pinning->scale, x, y, row.width, &own);
            for (int i = 0; i < row.width * narrow.channels; i++) {
                const int channel = i / row.width, at = i % row.width;
                const float was = before.width.at[channel][at], is = after.width.at[channel][at];
                if (was <= own.visible.at[channel][at] / 4 || was <= pinning->scale.least)
                    continue;
                *doubt += lesser_of(lesser_of(was, is) / own.full.at[channel][at], 1);
                if (left_out && is <= was / 2 && is <= own.widest.at[channel][at])
                    left_out[(size_t)y * (size_t)picture->width + (size_t)(x + at)] |=
                        (uint8_t)(1 << channel);
            }
        }
    }
    return true;
}

bool plumb_judge_leave_out(struct plumb_judge *judge, struct plumb_captured *captured,
                           struct plumb_error *error)
{
    const struct plumb_plan *plan = judge->plan;
    struct plumb_verdict *verdict = &captured->verdict;
    const unsigned channels = (1u << plumb_format_info(verdict->format)->channels) - 1;
    unsigned unwritten =
        judge->last_drawn == captured->surface ? judge->bounds.unwritten_channels & channels : 0;
    unwritten = unwritten == channels ? 0 : unwritten;
    free(judge->left_out);
    judge->left_out = NULL;
    if (verdict->outcome != PLUMB_INCONCLUSIVE || judge->options.exact ||
        (!unwritten && !plan->accepted_count))
        return true;
    const size_t pixels = (size_t)verdict->width * (size_t)verdict->height;
    uint8_t *left_out = judge->left_out = calloc(pixels, 1);
    if (!left_out)
        return plumb_fail_memory(error);
    struct pinning pinning = {.judge = judge, .surface = captured->surface, .error = error};
    struct plumb_evidence evidence;
    bool ok = plumb_judge_evidence(judge, captured->surface, captured->image, &evidence, error) &&
              (!plan->accepted_count ||
               (start_pinning(&pinning, &evidence) &&
                pin(&pinning,
                    (struct plumb_variation){.pinned_count = plan->accepted_count,
                                             .pinned = plan->accepted},
                    &(double){0}, left_out)));
    size_t count = 0;
    for (size_t i = 0; i < pixels; i++) {
        count += (left_out[i] & ~unwritten) != 0;
        left_out[i] |= (uint8_t)unwritten;
    }
    ok = ok && plumb_judge_weigh(judge, captured, left_out, error);
    verdict->left_out = (double)count / (double)pixels;
    verdict->unwritten_channels = unwritten;
    plumb_rendering_destroy(&pinning.pinned);
    return ok;
}

static const char *source_of_doubt(const struct plumb_rendering *listed, struct plumb_line line,
                                   struct plumb_hazard *blamed)
{
    static const char *const sources[PLUMB_HAZARD_KIND_COUNT] = {
        [PLUMB_HAZARD_UNWRITTEN] = "a value that may be unwritten",
        [PLUMB_HAZARD_DIVERGENT] = "a derivative in a branch",
        [PLUMB_HAZARD_SINE] = "a sine",
        [PLUMB_HAZARD_TEXEL_BORDER] = "a nearest tap",
        [PLUMB_HAZARD_HALF_PRECISION] = "mediump arithmetic",
        [PLUMB_HAZARD_DERIVATIVE] = "a derivative",
        [PLUMB_HAZARD_FILTER] = "a linear tap",
        [PLUMB_HAZARD_LEVEL] = "a mipmapped tap"};
    const char *source = "rounding";
    for (int kind = PLUMB_HAZARD_LEVEL + 1; kind >= 0; kind--) {
        for (int i = 0; i < listed->hazard_count; i++) {
            const struct plumb_hazard *hazard = &listed->hazards[i];
            if (!plumb_is_line(line, hazard->file, hazard->line))
                continue;
            *blamed = *hazard;
            if ((int)hazard->kind == kind && sources[kind] && source != sources[PLUMB_HAZARD_LEVEL])
                source = sources[kind];
        }
    }
    return source;
}

static int list_lines(const struct plumb_rendering *listed, struct plumb_line *lines)
{
    int count = 0;
    for (int i = 0; i < listed->hazard_count; i++) {
        const struct plumb_hazard *hazard = &listed->hazards[i];
        int at = 0;
        while (at < count && !plumb_is_line(lines[at], hazard->file, hazard->line))
            at++;
        if (at == count && hazard->file)
            lines[count++] = (struct plumb_line){hazard->file, hazard->line};
    }
    return count;
}

/* Pins the lines from the first on, until half of the doubt is gone. If that never happens, it is
 * in no line. */
static bool blame_line(struct pinning *pinning, struct plumb_reason *reason)
{
    const struct plumb_plan *plan = pinning->judge->plan;
    struct plumb_hazard blamed = {.pass = plumb_plan_pass_of(plan, pinning->surface)};
    double all, left;
    if (!pin(pinning, (struct plumb_variation){.lists = true}, &all, NULL))
        return false;
    struct plumb_rendering listed = pinning->pinned;
    pinning->pinned = (struct plumb_rendering){.first_pass_only = true};
    struct plumb_line *lines = calloc((size_t)listed.hazard_count + 1, sizeof *lines);
    const int count = lines ? list_lines(&listed, lines) : 0;
    int too_few = 0, enough = count + 1;
    bool ok = lines || plumb_fail_memory(pinning->error);
    while (ok && enough - too_few > 1) {
        const int middle = (too_few + enough) / 2;
        ok = pin(pinning, (struct plumb_variation){.pinned_count = middle, .pinned = lines}, &left,
                 NULL);
        *(ok && left <= all / 2 ? &enough : &too_few) = middle;
    }
    const char *source =
        ok && enough <= count ? source_of_doubt(&listed, lines[enough - 1], &blamed) : NULL;
    blamed.kind = source ? PLUMB_HAZARD_WIDE_BOUNDS : PLUMB_HAZARD_COVERAGE;
    blamed.name = source;
    *reason = plumb_reason_for(plan, blamed);
    plumb_rendering_destroy(&listed);
    free(lines);
    return ok;
}

/* Adds the hazards of these kinds that show in a good part of what is undecided. */
static bool find_reasons(struct plumb_judge *judge, int surface, unsigned kinds,
                         struct plumb_verdict *verdict, struct plumb_error *error)
{
    const struct search_options options = {
        .engine = judge->engine,
        .plan = judge->plan,
        .surface = surface,
        .profile = &judge->profile,
        .family = judge->profile.rules.arithmetic == PLUMB_ARITHMETIC_RULE_PHONE ? PLUMB_MOBILE
                                                                                 : PLUMB_DESKTOP,
        .kinds = kinds,
        .least_pixels = verdict->undecided / 64 + 1,
        .enough_pixels = verdict->undecided / 4 + 1,
        .most_runs = MOST_RUNS};
    struct plumb_findings findings = {0};
    const bool ok =
        plumb_find_races(&options, &judge->bounds.undefined, &findings, error) &&
        (findings.count > 0 || plumb_search(&options, &findings, &(bool){false}, error));
    for (int i = 0; i < findings.count && verdict->reason_count < PLUMB_MAX_REASONS; i++)
        if (!plumb_is_accepted(judge->plan, &findings.at[i]))
            verdict->reasons[verdict->reason_count++] = findings.at[i].reason;
    plumb_findings_destroy(&findings);
    return ok;
}

bool plumb_judge_is_defined(struct plumb_judge *judge, const struct plumb_captured *captured,
                            bool *defined, struct plumb_error *error)
{
    struct plumb_verdict verdict = captured->verdict;
    const bool ok = find_reasons(judge, captured->surface, UNDEFINED_KINDS, &verdict, error);
    *defined = verdict.reason_count == 0;
    return ok;
}

static bool explain_surface(struct plumb_judge *judge, int surface, struct plumb_verdict *verdict,
                            struct plumb_error *error)
{
    struct pinning pinning = {.judge = judge, .surface = surface, .error = error};
    struct plumb_evidence evidence;
    bool ok = plumb_judge_evidence(judge, surface, NULL, &evidence, error) &&
              find_reasons(judge, surface, ~KIND(NEAR_DOMAIN), verdict, error);
    if (ok && verdict->reason_count == 0 && !verdict->blank && evidence.low) {
        ok = start_pinning(&pinning, &evidence) && blame_line(&pinning, verdict->reasons);
        verdict->reasons->pixels = verdict->disputed;
        verdict->reason_count = ok;
    }
    plumb_rendering_destroy(&pinning.pinned);
    return ok;
}

bool plumb_judge_explain(struct plumb_judge *judge, struct plumb_captured *captured, int stand_in,
                         struct plumb_error *error)
{
    struct plumb_verdict *verdict = &captured->verdict;
    struct plumb_evidence evidence;
    struct plumb_captured own = {.surface = captured->surface};
    if (*verdict->unmodelled)
        return true;
    if (!verdict->coarse_capture && stand_in == PLUMB_NO_SURFACE)
        return explain_surface(judge, captured->surface, verdict, error);
    /* The doubt may be all the capture's. */
    if (!plumb_judge_evidence(judge, captured->surface, NULL, &evidence, error))
        return false;
    own.image = evidence.picture;
    if (!plumb_judge_weigh(judge, &own, NULL, error))
        return false;
    if (own.verdict.outcome != PLUMB_PASS || verdict->blank)
        return explain_surface(judge, captured->surface, verdict, error);
    if (stand_in != PLUMB_NO_SURFACE)
        return explain_surface(judge, stand_in, verdict, error);
    verdict->reasons[verdict->reason_count++] =
        (struct plumb_reason){.kind = PLUMB_HAZARD_COARSE_CAPTURE};
    return true;
}
