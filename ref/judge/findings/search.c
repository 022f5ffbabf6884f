/* The frame is drawn with many hazards taken another way at once. Where that shows, they are split,
 * by kind and then in halves, until one is left. So a shader with no fault costs a few pictures,
 * and each finding has two that differ by it alone. */
#include "judge/findings/search.h"
#include "judge/findings/difference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OF_A_KIND = 6 };

/* Some hazards that follow one another, or that have a way in common. */
struct run_of {
    int first, count;
};

struct search {
    const struct search_options *options;
    struct plumb_profile profile;
    struct plumb_findings *findings;
    struct plumb_error *error;
    bool failed;
    int runs;
    uint32_t accounted;

    int count;
    struct plumb_hazard *hazards; /* by kind, and then as the shaders come to them */
    bool *settled;
    int found[PLUMB_HAZARD_KIND_COUNT];
    struct plumb_choice *choices;

    /* The picture; the one that a trial is set beside, which is the same but for `context`; and the
     * trial's. */
    struct plumb_rendering own, in_context, trial;
    struct context {
        unsigned kinds;
        int way;
    } context;
    struct baseline baseline;
    bool endless; /* the latest trial has a loop that never ends */

    /* The latest finding, whose pixels are not explained until its kind is done with. */
    int latest;
    uint8_t *latest_marks;
};

static int way_count(enum plumb_hazard_kind kind)
{
    switch (kind) {
    case PLUMB_HAZARD_NEAR_DOMAIN:
    case PLUMB_HAZARD_HALF_UNDERFLOW:
    case PLUMB_HAZARD_SINE:
    case PLUMB_HAZARD_LARGE_ANGLE:
    case PLUMB_HAZARD_DERIVATIVE: return 1;
    case PLUMB_HAZARD_UNWRITTEN:
    case PLUMB_HAZARD_UNWRITTEN_OUTPUT:
    case PLUMB_HAZARD_DOMAIN:
    case PLUMB_HAZARD_DEPTH:
    case PLUMB_HAZARD_ROUNDING: return PLUMB_MOST_WAYS;
    default: return 2;
    }
}

static bool is_undefined(enum plumb_hazard_kind kind)
{
    return UNDEFINED_KINDS >> kind & 1;
}

/* What is undefined counts in any pixel. Of the rest, single pixels along an edge do not, unless
 * there are so many that the picture's lines are others. */
static bool shows(const struct search *search, enum plumb_hazard_kind kind,
                  struct difference difference)
{
    const struct plumb_image *picture = &search->baseline.scale.picture;
    if (difference.fresh < difference.pixels / 2)
        return false; /* it is an earlier finding again */
    if (search->options->least_pixels)
        return difference.fresh >= search->options->least_pixels;
    if (is_undefined(kind) || kind == PLUMB_HAZARD_LOOP_COUNTER || kind == PLUMB_HAZARD_LARGE_ANGLE)
        return difference.fresh > 0;
    const bool out_of_range =
        kind == PLUMB_HAZARD_HALF_OVERFLOW || kind == PLUMB_HAZARD_HALF_UNDERFLOW;
    if (difference.solid >= (out_of_range ? 1 : more_than_strays(picture)))
        return true;
    if (search->options->view || difference.fresh < PLUMB_PATCH_PIXELS)
        return false;
    return kind == PLUMB_HAZARD_TEXEL_BORDER
               ? difference.outline > PLUMB_MOST_OF_OUTLINE
               : (kind == PLUMB_HAZARD_SINE || difference.outline > 0.25) &&
                     difference.fresh > PLUMB_MOST_OF_FRAME * picture->width * picture->height;
}

static int compare_choices(const void *a, const void *b)
{
    const uint64_t x = ((const struct plumb_choice *)a)->key,
                   y = ((const struct plumb_choice *)b)->key;
    return (x > y) - (x < y);
}

static bool is_open(const struct search *search, int index, int way)
{
    const enum plumb_hazard_kind kind = search->hazards[index].kind;
    return search->options->kinds >> kind & 1 && !search->settled[index] &&
           way <= way_count(kind) && search->found[kind] < MOST_OF_A_KIND;
}

/* Draws with the context, and with the open hazards of `some` taken this way. */
static bool draw(struct search *search, struct run_of some, int way, struct plumb_rendering *into)
{
    const struct search_options *options = search->options;
    struct plumb_variation variation = {.phone = options->family == PLUMB_MOBILE,
                                        .lists = into == &search->own,
                                        .choices = search->choices};
    for (int i = 0; i < search->count; i++) {
        const int taken =
            search->context.kinds >> search->hazards[i].kind & 1 ? search->context.way
            : i >= some.first && i < some.first + some.count && is_open(search, i, way) ? way
                                                                                        : 0;
        if (taken)
            search->choices[variation.choice_count++] =
                (struct plumb_choice){search->hazards[i].key, taken};
    }
    if (variation.choice_count > 1)
        qsort(search->choices, (size_t)variation.choice_count, sizeof *search->choices,
              compare_choices);
    into->variation = &variation;
    search->runs++;
    const bool ok = plumb_run(options->engine, options->plan, &search->profile, PLUMB_PICTURE,
                              options->surface, into, search->error);
    into->variation = NULL;
    search->failed |= !ok && (into == &search->own || search->error->cause != PLUMB_BAD_INPUT);
    return ok;
}

static const struct plumb_image *picture_of(const struct search *search,
                                            const struct plumb_rendering *rendering)
{
    return plumb_rendered(search->options->plan, rendering, search->options->surface).low;
}

static const struct plumb_image *first_picture(const struct search *search)
{
    return picture_of(search, search->context.kinds ? &search->in_context : &search->own);
}

static bool is_over(const struct search *search)
{
    const struct search_options *options = search->options;
    return search->failed || search->runs >= options->most_runs ||
           (options->least_pixels && search->accounted >= options->enough_pixels);
}

static struct difference try_way(struct search *search, struct run_of some, int way)
{
    const struct plumb_image *first = first_picture(search);
    const uint32_t all = (uint32_t)first->width * (uint32_t)first->height;
    search->endless = !draw(search, some, way, &search->trial);
    if (search->endless) {
        memset(search->baseline.marks, 0, all);
        return (struct difference){all, all, all, 1, all, 0, 0};
    }
    return plumb_difference(&search->baseline, first, picture_of(search, &search->trial),
                            search->context.kinds ||
                                !is_undefined(search->hazards[some.first].kind));
}

/* Leaves out those at either end that are not open. */
static struct run_of trimmed(const struct search *search, struct run_of some, int way)
{
    for (; some.count > 0 && !is_open(search, some.first, way); some.count--)
        some.first++;
    while (some.count > 0 && !is_open(search, some.first + some.count - 1, way))
        some.count--;
    return some;
}

static void explain_latest(struct search *search)
{
    if (search->latest != PLUMB_NONE)
        plumb_baseline_explain(&search->baseline, search->latest_marks);
    search->latest = PLUMB_NONE;
}

/* A value that needs more bits goes through several lines, and each alone loses them. */
static bool joins_latest(struct search *search, const struct plumb_reason *reason, size_t pixels)
{
    if (search->latest == PLUMB_NONE || is_undefined(reason->kind))
        return false;
    struct plumb_finding *latest = &search->findings->at[search->latest];
    size_t shared = 0;
    for (size_t i = 0; i < pixels; i++)
        shared += search->latest_marks[i] & search->baseline.marks[i];
    if (strcmp(latest->reason.file, reason->file) != 0 || latest->reason.kind != reason->kind ||
        8 * shared <
            (reason->pixels < latest->reason.pixels ? reason->pixels : latest->reason.pixels))
        return false;
    for (size_t i = 0; i < pixels; i++)
        search->latest_marks[i] |= search->baseline.marks[i];
    int at = 0;
    while (at < PLUMB_MAX_OTHER_LINES && latest->other_lines[at] &&
           latest->other_lines[at] != reason->line)
        at++;
    if (at < PLUMB_MAX_OTHER_LINES && reason->line != latest->reason.line)
        latest->other_lines[at] = reason->line;
    return true;
}

/* The latest trial is the one that showed it. */
static void report(struct search *search, int index, struct difference difference)
{
    const struct search_options *options = search->options;
    const struct plumb_image *first = first_picture(search);
    const size_t pixels = (size_t)first->width * (size_t)first->height;
    struct plumb_reason reason = plumb_reason_for(options->plan, search->hazards[index]);
    reason.pixels = difference.pixels;
    if (search->context.kinds & ~KIND(NAN))
        reason.kind = PLUMB_HAZARD_NEAR_DOMAIN;
    search->settled[index] = true;
    search->found[search->hazards[index].kind]++;
    search->accounted += difference.fresh;
    if (joins_latest(search, &reason, pixels))
        return;
    explain_latest(search);
    bool is_new;
    struct plumb_finding *finding =
        plumb_findings_add(search->findings, &reason, &is_new, search->error);
    if (!finding) {
        search->failed = true;
        return;
    }
    finding->families |= options->family;
    search->latest = (int)(finding - search->findings->at);
    memcpy(search->latest_marks, search->baseline.marks, pixels);
    if (!is_new)
        return;
    snprintf(finding->view, sizeof finding->view, "%s", options->view ? options->view : "");
    finding->x = difference.x;
    finding->y = difference.y;
    search->failed |=
        !search->endless && !options->least_pixels &&
        !plumb_finding_show(finding, first, picture_of(search, &search->trial), search->error);
}

/* `some` are of one kind. Returns how many of them show alone. */
static int bisect(struct search *search, struct run_of some, int way, bool *together)
{
    some = trimmed(search, some, way);
    if (some.count == 0 || is_over(search))
        return 0;
    const struct difference difference = try_way(search, some, way);
    if (search->failed || !shows(search, search->hazards[some.first].kind, difference))
        return 0;
    *together = true;
    if (some.count == 1) {
        report(search, some.first, difference);
        return 1;
    }
    const int half = some.count / 2,
              found = bisect(search, (struct run_of){some.first, half}, way, together);
    return found +
           bisect(search, (struct run_of){some.first + half, some.count - half}, way, together);
}

/* Small errors may show only in their sum. The line that adds most to it then stands for all. */
static void blame_greatest(struct search *search, struct run_of all, int way)
{
    struct run_of some = all = trimmed(search, all, way);
    while (some.count > 1 && !is_over(search)) {
        const struct run_of halves[] = {
            trimmed(search, (struct run_of){some.first, some.count / 2}, way),
            trimmed(search,
                    (struct run_of){some.first + some.count / 2, some.count - some.count / 2},
                    way)};
        const double first = try_way(search, halves[0], way).total;
        some = halves[try_way(search, halves[1], way).total > first];
    }
    if (some.count == 1 && !search->failed)
        report(search, some.first, try_way(search, all, way));
}

/* From the first hazard of one of these kinds to the last. */
static struct run_of of_kinds(const struct search *search, unsigned kinds)
{
    struct run_of some = {0, 0};
    for (int i = 0; i < search->count; i++) {
        if (!(kinds >> search->hazards[i].kind & 1))
            continue;
        some.first = some.count ? some.first : i;
        some.count = i + 1 - some.first;
    }
    return some;
}

static void search_kinds(struct search *search, unsigned kinds)
{
    /* One picture for each way says whether any of several kinds may show. */
    bool suspect[PLUMB_MOST_WAYS + 1] = {0};
    for (int way = 1; way <= PLUMB_MOST_WAYS && !is_over(search); way++) {
        const struct run_of all = trimmed(search, of_kinds(search, kinds), way);
        if (all.count == 0)
            continue;
        const struct plumb_hazard *first = &search->hazards[all.first];
        suspect[way] = first->kind == first[all.count - 1].kind;
        const struct difference difference =
            suspect[way] ? (struct difference){0} : try_way(search, all, way);
        for (int i = 0; i < all.count; i++)
            suspect[way] |=
                shows(search, first[i].kind, difference) || difference.fresh < difference.pixels;
    }
    for (int kind = 0; kind < PLUMB_HAZARD_KIND_COUNT; kind++) {
        const struct run_of some = of_kinds(search, kinds & 1u << kind);
        for (int way = 1; way <= PLUMB_MOST_WAYS; way++) {
            bool together = false;
            if (suspect[way] && bisect(search, some, way, &together) == 0 && together &&
                !search->found[kind])
                blame_greatest(search, some, way);
            if (!is_undefined((enum plumb_hazard_kind)kind) && search->found[kind])
                break; /* another way would find it again */
        }
        explain_latest(search);
    }
}

/* A domain that is left only when other lines round another way, or whose NaN shows only on a GPU
 * that keeps it. */
static void search_domains_in(struct search *search, struct context context)
{
    const struct run_of domains = trimmed(search, of_kinds(search, KIND(DOMAIN)), PLUMB_WAY_FINITE);
    if (domains.count == 0 || of_kinds(search, context.kinds).count == 0 ||
        !(context.kinds & (search->options->kinds | KIND(NAN))) || is_over(search))
        return;
    search->context = context;
    bool together = false;
    if (draw(search, (struct run_of){0, 0}, 0, &search->in_context) &&
        bisect(search, domains, PLUMB_WAY_FINITE, &together) == 0 && together)
        blame_greatest(search, domains, PLUMB_WAY_FINITE);
    explain_latest(search);
    search->context = (struct context){0};
}

static bool start(struct search *search)
{
    search->profile.rules.arithmetic = PLUMB_ARITHMETIC_RULE_IEEE;
    if (!draw(search, (struct run_of){0, 0}, 0, &search->own) ||
        !plumb_baseline_create(&search->baseline, search->options->engine,
                               picture_of(search, &search->own), search->error))
        return false;
    const struct plumb_image *picture = picture_of(search, &search->own);
    const size_t room = (size_t)search->own.hazard_count + 1;
    search->hazards = calloc(room, sizeof *search->hazards);
    search->settled = calloc(room, sizeof *search->settled);
    search->choices = calloc(room, sizeof *search->choices);
    search->latest_marks = calloc((size_t)picture->width, (size_t)picture->height);
    if (!search->hazards || !search->settled || !search->choices || !search->latest_marks)
        return plumb_fail_memory(search->error);
    for (unsigned kind = 0; kind < PLUMB_HAZARD_KIND_COUNT; kind++)
        for (int i = 0; i < search->own.hazard_count; i++)
            if (search->own.hazards[i].kind == kind)
                search->hazards[search->count++] = search->own.hazards[i];
    return true;
}

bool plumb_search(const struct search_options *options, struct plumb_findings *findings,
                  bool *exhausted, struct plumb_error *error)
{
    const unsigned ranges = KIND(LOOP_COUNTER) | KIND(HALF_OVERFLOW) | KIND(HALF_UNDERFLOW);
    struct search search = {.options = options,
                            .profile = *options->profile,
                            .findings = findings,
                            .error = error,
                            .latest = PLUMB_NONE};
    search.failed = !start(&search);
    search_kinds(&search, UNDEFINED_KINDS);
    for (int way = 1; way <= 2; way++)
        search_domains_in(&search, (struct context){KIND(NAN), way});
    search_kinds(&search, ranges);
    for (int way = 1; way <= 2; way++) {
        search_domains_in(&search, (struct context){KIND(ROUNDING), way});
        search_domains_in(&search, (struct context){KIND(HALF_PRECISION), way});
    }
    search_kinds(&search, ~(UNDEFINED_KINDS | ranges | KIND(NAN)));
    *exhausted |= search.runs >= options->most_runs;

    plumb_rendering_destroy(&search.own);
    plumb_rendering_destroy(&search.in_context);
    plumb_rendering_destroy(&search.trial);
    plumb_baseline_destroy(&search.baseline);
    free(search.hazards);
    free(search.settled);
    free(search.choices);
    free(search.latest_marks);
    return !search.failed;
}
