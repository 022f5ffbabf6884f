/* A whole check: each family, each view, and then the bounds. */
#include "judge/findings/views.h"
#include "judge/judge.h"
#include "plan/names.h"

#include <plumbline/fpu.h>

#include <stdio.h>
#include <string.h>

enum { MOST_RUNS = 400 };

/* What a phone does no differently, so that a desktop's findings stand for it. */
#define COMMON_KINDS (KIND(SINE) | KIND(TEXEL_BORDER) | KIND(DERIVATIVE) | KIND(ROUNDING))

struct examination {
    struct plumb_engine *engine;
    const struct plumb_examine_options *options;
    struct plumb_findings *findings;
    struct plumb_error *error;
    struct plumb_frame frames[2]; /* a desktop's and a phone's */
    struct plumb_plan plans[2];
    bool exhausted;
};

static struct plumb_profile profile_of(unsigned family)
{
    struct plumb_profile profile = *plumb_profile_at(0);
    snprintf(profile.name, sizeof profile.name, "%s", plumb_family_name(family));
    if (family == PLUMB_DESKTOP) {
        profile.allow.mediump_ulp = 0;
        profile.allow.invariant_positions = true;
    }
    return profile;
}

static bool search_view(struct examination *examination, const struct plumb_plan *plan,
                        unsigned family, unsigned kinds, const char *view)
{
    const struct plumb_profile profile = profile_of(family);
    struct search_options options = {.engine = examination->engine,
                                     .plan = plan,
                                     .profile = &profile,
                                     .family = family,
                                     .kinds = kinds,
                                     .view = view,
                                     .most_runs = MOST_RUNS};
    if (family == PLUMB_MOBILE && examination->findings->families & PLUMB_DESKTOP)
        options.kinds &= ~COMMON_KINDS;
    return plumb_plan_find(plan, examination->options->pass, &options.surface,
                           examination->error) &&
           plumb_search(&options, examination->findings, &examination->exhausted,
                        examination->error);
}

/* Building the programs tells, and draws nothing. */
static bool has_halves(struct examination *examination, const struct plumb_plan *plan, bool *has)
{
    const struct plumb_profile profile = profile_of(PLUMB_MOBILE);
    struct plumb_rendering rendering = {0};
    int surface;
    const bool ok =
        plumb_plan_find(plan, examination->options->pass, &surface, examination->error) &&
        plumb_run(examination->engine, plan, &profile, PLUMB_PICTURE, surface, &rendering,
                  examination->error);
    *has = rendering.open_methods & PLUMB_OPEN_HALVES;
    plumb_rendering_destroy(&rendering);
    return ok;
}

static bool search_family(struct examination *examination, const struct plumb_plan *plan,
                          unsigned family)
{
    bool halves = false;
    bool ok = (family == PLUMB_DESKTOP || has_halves(examination, plan, &halves)) &&
              search_view(examination, plan, family, ~KIND(LEVEL), NULL);
    int views = 1;
    for (int i = 0; ok && i < VIEW_COUNT; i++) {
        struct view view;
        ok = plumb_view_create(&view, plan, i, examination->error);
        view.kinds &= halves ? ~0u : ~HALF_KINDS;
        views += view.kinds != 0;
        /* Another view may be one that cannot be drawn, as with a loop that then never ends. */
        if (ok && view.kinds &&
            !search_view(examination, &view.plan, family, view.kinds, view.name))
            ok = examination->error->cause == PLUMB_BAD_INPUT;
        plumb_plan_destroy(&view.plan);
    }
    if (views > examination->findings->view_count)
        examination->findings->view_count = views;
    return ok;
}

static bool add_feedback(struct examination *examination, const char *place, const char *pass)
{
    struct plumb_reason reason = {.kind = PLUMB_HAZARD_FEEDBACK};
    plumb_reason_place(&reason, place);
    snprintf(reason.pass, sizeof reason.pass, "%s", pass);
    struct plumb_finding *finding =
        plumb_findings_add(examination->findings, &reason, &(bool){false}, examination->error);
    if (finding)
        finding->families = examination->findings->families;
    return finding != NULL;
}

/* No plan may hold such a pass: a scene is refused, and a recording's draw is set aside. */
static bool find_feedback(struct examination *examination, const struct plumb_plan *plan)
{
    for (const struct plumb_plan_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++)
        if (pass->unmodelled && strstr(pass->unmodelled, PLUMB_FEEDBACK_WORDS) &&
            !add_feedback(examination, pass->place, pass->name))
            return false;
    return true;
}

static void refine_findings(struct plumb_findings *findings, const struct plumb_plan *plan,
                            int surface)
{
    uint32_t zero_normals = 0;
    for (int i = 0; i < plan->frame->mesh_count; i++)
        zero_normals += plumb_mesh_zero_normals(&plan->frame->meshes[i]);
    for (struct plumb_finding *finding = findings->at;
         finding && finding < findings->at + findings->count; finding++) {
        struct plumb_reason *reason = &finding->reason;
        if (COMMON_KINDS >> reason->kind & 1)
            finding->families = findings->families;
        if (zero_normals && reason->kind == PLUMB_HAZARD_DOMAIN &&
            strcmp(reason->name, "normalize") == 0) {
            reason->kind = PLUMB_HAZARD_ZERO_NORMAL;
            snprintf(reason->name, sizeof reason->name, "%u", (unsigned)zero_normals);
        }
        finding->accepted = plumb_is_accepted(plan, finding);
        memcpy(finding->surface, plan->surfaces[surface].name, sizeof finding->surface);
        if (!finding->accepted)
            findings->outcome = PLUMB_MISMATCH;
    }
}

static bool has_dispatch(const struct plumb_plan *plan)
{
    const struct plumb_command *command = plan->commands;
    while (command && command->kind != PLUMB_DISPATCH)
        command = command->next;
    return command != NULL;
}

/* False too if there is no judge. */
static bool judge_own_picture(struct plumb_judge *judge, int surface, struct plumb_verdict *verdict,
                              struct plumb_error *error)
{
    struct plumb_evidence evidence;
    if (!judge)
        return false;
    judge->needs_proof = true;
    return plumb_judge_evidence(judge, surface, NULL, &evidence, error) &&
           plumb_judge_capture(judge, surface, evidence.picture, verdict, error);
}

/* Legal runs are only samples. That none differs is proved by the bounds, which also find races. */
static bool judge_bounds(struct examination *examination, const struct plumb_plan *plan,
                         int surface)
{
    struct plumb_findings *findings = examination->findings;
    struct plumb_error *error = examination->error;
    const struct plumb_profile profile = profile_of(PLUMB_DESKTOP);
    const struct plumb_judge_options judging = {.skip_diagnosis =
                                                    findings->outcome == PLUMB_MISMATCH};
    struct search_options options = {.engine = examination->engine,
                                     .plan = plan,
                                     .surface = surface,
                                     .profile = &profile,
                                     .family = findings->families};
    struct plumb_judge *judge =
        plumb_judge_create(examination->engine, plan, &profile, &judging, error);
    const bool ok = judge_own_picture(judge, surface, &findings->verdict, error) &&
                    (findings->verdict.undecided == 0 ||
                     plumb_find_races(&options, &judge->bounds.undefined, findings, error));
    plumb_judge_destroy(judge);
    return ok;
}

/* Whether a line that is accepted has a finding, or else makes the bounds too wide. */
static bool is_needed(struct examination *examination, const struct plumb_plan *plan, int surface,
                      const struct plumb_line *line, bool *needed)
{
    struct plumb_plan alone = *plan;
    alone.accepted = line;
    alone.accepted_count = 1;
    for (int i = 0; i < examination->findings->count; i++)
        if ((*needed = plumb_is_accepted(&alone, &examination->findings->at[i])))
            return true;
    const struct plumb_profile profile = profile_of(PLUMB_DESKTOP);
    struct plumb_verdict verdict = {0};
    struct plumb_judge *judge = plumb_judge_create(
        examination->engine, &alone, &profile,
        &(struct plumb_judge_options){.skip_diagnosis = true}, examination->error);
    const bool ok = judge_own_picture(judge, surface, &verdict, examination->error);
    plumb_judge_destroy(judge);
    *needed = verdict.left_out > 0;
    return ok;
}

/* The options' lines come first. Those of a suite's rule may be meant for another of its scenes. */
static bool list_needless(struct examination *examination, const struct plumb_plan *plan,
                          int surface)
{
    const struct plumb_scene_options *scene = examination->options->scene;
    struct plumb_findings *findings = examination->findings;
    for (int i = scene ? scene->accepted_count : 0;
         i < plan->accepted_count && findings->needless_count < PLUMB_MAX_NEEDLESS; i++) {
        bool needed;
        if (!is_needed(examination, plan, surface, &plan->accepted[i], &needed))
            return false;
        if (needed)
            continue;
        struct plumb_needless_line *needless = &findings->needless[findings->needless_count++];
        snprintf(needless->file, sizeof needless->file, "%s", plan->accepted[i].file);
        needless->line = plan->accepted[i].line;
    }
    return true;
}

static bool examine(struct examination *examination, const char *path)
{
    const struct plumb_examine_options *options = examination->options;
    struct plumb_findings *findings = examination->findings;
    const struct plumb_plan *first = NULL;
    for (int phone = 0; phone < 2; phone++) {
        const unsigned family = phone ? PLUMB_MOBILE : PLUMB_DESKTOP;
        if (!(findings->families & family))
            continue;
        struct plumb_scene_options scene =
            options->scene ? *options->scene : (struct plumb_scene_options){0};
        scene.for_phones = phone;
        if (!plumb_scene_load(&examination->frames[phone], path, &scene, examination->error)) {
            findings->outcome = PLUMB_MISMATCH;
            return strstr(examination->error->message, PLUMB_FEEDBACK_WORDS) &&
                   add_feedback(examination, examination->error->message, "");
        }
        struct plumb_plan *plan = &examination->plans[phone];
        if (!plumb_plan_create(plan, &examination->frames[phone], examination->error) ||
            !find_feedback(examination, plan) || !search_family(examination, plan, family))
            return false;
        first = first ? first : plan;
    }
    if (!first)
        return plumb_fail(examination->error, PLUMB_BAD_INPUT, "there is no such family of GPUs");
    int surface;
    if (!plumb_plan_find(first, options->pass, &surface, examination->error))
        return false;
    memcpy(findings->made_up, first->frame->made_up, sizeof findings->made_up);
    refine_findings(findings, first, surface);
    if ((findings->outcome == PLUMB_PASS || has_dispatch(first)) &&
        !judge_bounds(examination, first, surface))
        return false;
    refine_findings(findings, first, surface);
    if (findings->outcome == PLUMB_PASS &&
        (examination->exhausted || findings->verdict.outcome != PLUMB_PASS))
        findings->outcome = PLUMB_INCONCLUSIVE;
    return list_needless(examination, first, surface);
}

bool plumb_examine(struct plumb_engine *engine, const char *path,
                   const struct plumb_examine_options *options, struct plumb_findings *findings,
                   struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    static const struct plumb_examine_options defaults;
    struct examination examination = {.engine = engine,
                                      .options = options ? options : &defaults,
                                      .findings = findings,
                                      .error = error};
    *findings = (struct plumb_findings){.families = examination.options->families
                                                        ? examination.options->families
                                                        : PLUMB_DESKTOP | PLUMB_MOBILE};
    const bool ok = examine(&examination, path);
    for (int i = 0; i < 2; i++) {
        plumb_plan_destroy(&examination.plans[i]);
        plumb_frame_destroy(&examination.frames[i]);
    }
    return ok;
}
