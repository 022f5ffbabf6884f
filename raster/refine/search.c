#include "refine/search.h"

#include <stdlib.h>

static bool is_wide(const struct aim *aim, float low, float high)
{
    return is_too_wide(aim, (struct interval){splat(low), splat(high)}, 0)[0];
}

bool plumb_misses_aim(const struct aim *aim, struct ends ends)
{
    return aim->type == PLUMB_TYPE_FLOAT ? is_wide(aim, float_of(ends.low), float_of(ends.high))
                                         : ends.low != ends.high;
}

void plumb_search_start(struct search *search, const struct refinement *refinement,
                        const struct ends *outputs, int x, int y, bool keeps_alternatives)
{
    const struct plumb_alternatives *alternatives = refinement->alternatives;
    search->refinement = refinement;
    search->pixel = name_pixel(alternatives, x, y);
    search->runs = 0;
    search->waiting = 1;
    search->reached = search->met_alternatives = false;
    search->alternative_count = alternatives && keeps_alternatives ? 0 : MOST_ALTERNATIVES + 1;
    search->branches[0].path.count = 0;
    memcpy(search->before, outputs, (size_t)refinement->aim_count * sizeof *outputs);
    memcpy(search->branches[0].outputs, outputs, (size_t)refinement->aim_count * sizeof *outputs);
}

static struct ends overlap_of(enum plumb_type type, struct ends old, struct ends new)
{
    if (type == PLUMB_TYPE_FLOAT) {
        const struct interval both =
            meet((struct interval){splat(float_of(old.low)), splat(float_of(old.high))},
                 (struct interval){splat(float_of(new.low)), splat(float_of(new.high))});
        return (struct ends){bits_of(both.low[0]), bits_of(both.high[0])};
    }
    const struct ends both = {greatest(old.low, new.low), least(old.high, new.high)};
    return both.low <= both.high ? both : old;
}

/* ---- Alternatives ---- */

/* If the two are as good as one, `kept` becomes that, under the conditions that both have. */
static bool absorb(const struct refinement *refinement, struct alternative *kept,
                   const struct alternative *other)
{
    struct alternative both = {.condition_count = 0};
    bool within[2] = {true, true}, narrow = true;
    for (int i = 0; i < refinement->aim_count && refinement->aims[i].slot < 4; i++) {
        const int c = refinement->aims[i].slot;
        both.low[c] = fminf(kept->low[c], other->low[c]);
        both.high[c] = fmaxf(kept->high[c], other->high[c]);
        narrow &= !is_wide(&refinement->aims[i], both.low[c], both.high[c]);
        within[0] &= both.low[c] == kept->low[c] && both.high[c] == kept->high[c];
        within[1] &= both.low[c] == other->low[c] && both.high[c] == other->high[c];
    }
    for (int i = 0; i < kept->condition_count; i++)
        for (int k = 0; k < other->condition_count; k++)
            if (kept->conditions[i] == other->conditions[k] &&
                both.condition_count < kept->condition_count)
                both.conditions[both.condition_count++] = kept->conditions[i];
    if (narrow || within[0] || within[1])
        *kept = both;
    return narrow || within[0] || within[1];
}

static void add_alternative(struct search *search, const struct branch *branch)
{
    const struct refinement *refinement = search->refinement;
    struct alternative own = {.condition_count =
                                  least(branch->path.count, MOST_CONDITIONS - INDEX_BITS)};
    for (int i = 0; i < own.condition_count; i++)
        own.conditions[i] = branch->path.decisions[i].name;
    for (int i = 0; i < refinement->aim_count && refinement->aims[i].slot < 4; i++) {
        own.low[refinement->aims[i].slot] = float_of(branch->outputs[i].low);
        own.high[refinement->aims[i].slot] = float_of(branch->outputs[i].high);
        if (isnan(float_of(branch->outputs[i].low)))
            search->alternative_count = MOST_ALTERNATIVES + 1;
    }
    if (search->alternative_count > MOST_ALTERNATIVES)
        return;
    for (int i = 0; i < search->alternative_count; i++)
        if (absorb(refinement, &search->alternatives[i], &own))
            return;
    if (search->alternative_count++ < MOST_ALTERNATIVES)
        search->alternatives[search->alternative_count - 1] = own;
}

/* The values become those that a tap reads back. Conditions that were dropped may have been all
 * that told two apart, so each also gets the bits of its own number as conditions. */
struct texel_choices *plumb_search_alternatives(const struct search *search, bool *out_of_memory)
{
    const struct refinement *refinement = search->refinement;
    const int count = search->alternative_count;
    if (count < 2 || count > MOST_ALTERNATIVES)
        return NULL;
    const struct plumb_format_info *format = plumb_format_info(refinement->format);
    for (int c = 0; c < format->channels; c++)
        if (c >= refinement->aim_count || refinement->aims[c].slot != c)
            return NULL;
    struct texel_choices *choices = malloc(sizeof *choices + (size_t)count * sizeof *choices->at);
    *out_of_memory |= !choices;
    for (int i = 0; choices && i < count; i++) {
        struct alternative *own = &choices->at[i];
        *own = search->alternatives[i];
        choices->count = count;
        for (int bit = 0; 1 << bit < count; bit++)
            own->conditions[own->condition_count++] =
                name_choice(search->pixel, (uint64_t)bit) | (choice_way)(i >> bit & 1);
        if (!plumb_alternative_store(own, refinement->format, refinement->profile)) {
            free(choices);
            return NULL;
        }
    }
    return choices;
}

/* ---- Branching ---- */

static void reach(struct search *search, const struct branch *branch)
{
    const struct refinement *refinement = search->refinement;
    for (int i = 0; i < refinement->aim_count; i++)
        search->outputs[i] =
            search->reached
                ? plumb_ends_hull(refinement->aims[i].type, search->outputs[i], branch->outputs[i])
                : branch->outputs[i];
    search->reached = true;
    if (search->alternative_count <= MOST_ALTERNATIVES)
        add_alternative(search, branch);
}

/* The operand's range on each side of the step nearest its middle. False if it has none. */
static bool split_operand(enum plumb_op op, float low, float high, struct decision sides[2])
{
    const float half = op == PLUMB_OP_ROUND ? 0.5f : 0;
    const bool cuts = op == PLUMB_OP_TRUNC || op >= PLUMB_OP_TO_INT;
    float at = rintf(low + (high - low) / 2 - half) + half;
    at = cuts && at == 0 ? (high >= 1 ? 1 : -1) : at;
    /* Whether the step's own place goes with what lies below it. */
    const bool below =
        op == PLUMB_OP_CEIL || (cuts && at < 0) || (op == PLUMB_OP_ROUND && rintf(at) < at);
    const float left = below     ? at
                       : at == 0 ? -FLT_MIN
                                 : nextafterf(at, -INFINITY),
                right = !below    ? at
                        : at == 0 ? FLT_MIN
                                  : nextafterf(at, INFINITY);
    sides[0].low = bits_of(-INFINITY);
    sides[0].high = bits_of(left);
    sides[1].low = bits_of(right);
    sides[1].high = bits_of(INFINITY);
    return low <= left && right <= high;
}

static bool split(const struct search *search, const struct doubt *doubt, int lane,
                  struct decision sides[2])
{
    const int32_t low = doubt->range[lane], high = doubt->range[ROW + lane];
    const struct step *step =
        (const struct step *)search->refinement->routine.steps.data + doubt->step;
    sides[0] = sides[1] = (struct decision){doubt->kind, doubt->step, doubt->turn, 0, 0, 0};
    if (doubt->kind == CHOICE_TRUTH) {
        sides[1].low = -1;
    } else if (doubt->kind == CHOICE_OPERAND) {
        if (!split_operand(step->op, float_of(low), float_of(high), sides))
            return false;
    } else if (doubt->kind != CHOICE_EARLIER) {
        sides[0].low = INT32_MIN;
        sides[0].high = low + (high - low) / 2;
        sides[1].low = sides[0].high + 1;
        sides[1].high = INT32_MAX;
    }
    sides[0].name = doubt->kind == CHOICE_EARLIER
                        ? (choice_way)(uint32_t)high << 32 | (uint32_t)low
                        : name_choice(name_choice(search->pixel, (uint64_t)doubt->turn << 32 |
                                                                     (uint32_t)doubt->step << 3 |
                                                                     (doubt->kind + 1)),
                                      (uint32_t)sides[0].high);
    sides[1].name = sides[0].name | 1;
    return true;
}

/* Paths that have ended may already differ so much that no other can help. */
static bool is_hopeless(const struct search *search)
{
    const struct refinement *refinement = search->refinement;
    for (int i = 0; search->reached && search->alternative_count > MOST_ALTERNATIVES &&
                    i < refinement->aim_count;
         i++) {
        struct aim coarse = refinement->aims[i];
        coarse.absolute = fmaxf(coarse.absolute, COARSE_AIM);
        coarse.relative = fmaxf(coarse.relative, COARSE_AIM);
        if (plumb_misses_aim(&coarse, search->outputs[i]))
            return true;
    }
    return false;
}

/* It has if it soon settled or left a list of cases, or took a quarter off some width and left it
 * of use. */
bool plumb_search_has_gained(const struct search *search)
{
    bool gained = (search->met_alternatives && search->runs <= FEW_RUNS) ||
                  (search->alternative_count > 1 && search->alternative_count <= MOST_ALTERNATIVES);
    for (int i = 0; !gained && (search->met_alternatives || !is_hopeless(search)) &&
                    i < search->refinement->aim_count;
         i++) {
        const float now = float_of(search->outputs[i].high) - float_of(search->outputs[i].low),
                    before = float_of(search->before[i].high) - float_of(search->before[i].low);
        const struct aim *aim = &search->refinement->aims[i];
        gained = plumb_misses_aim(aim, search->before[i]) &&
                 (!plumb_misses_aim(aim, search->outputs[i]) ||
                  (aim->type == PLUMB_TYPE_FLOAT && now < INFINITY && !(now > 0.75f * before)));
    }
    return gained;
}

/* Nothing that it may yet come to is new. */
static bool is_within_reached(const struct search *search, const struct branch *branch)
{
    const struct refinement *refinement = search->refinement;
    bool within = search->reached && search->alternative_count > MOST_ALTERNATIVES;
    for (int i = 0; within && i < refinement->aim_count; i++) {
        const struct ends both =
            plumb_ends_hull(refinement->aims[i].type, search->outputs[i], branch->outputs[i]);
        within = both.low == search->outputs[i].low && both.high == search->outputs[i].high;
    }
    return within;
}

void plumb_search_advance(struct search *search, const struct ends *outputs,
                          const struct doubt *doubt, int lane)
{
    const struct refinement *refinement = search->refinement;
    struct branch *branch = &search->branches[--search->waiting];
    struct decision sides[2];
    bool wide = false;
    search->runs++;
    for (int i = 0; outputs && i < refinement->aim_count; i++) {
        branch->outputs[i] = overlap_of(refinement->aims[i].type, branch->outputs[i], outputs[i]);
        wide |= plumb_misses_aim(&refinement->aims[i], branch->outputs[i]);
    }
    if (wide && doubt && !is_within_reached(search, branch) &&
        branch->path.count < MOST_DECISIONS && search->runs + search->waiting + 2 <= MOST_RUNS &&
        split(search, doubt, lane, sides)) {
        branch[1] = *branch;
        search->met_alternatives |= doubt->kind == CHOICE_EARLIER;
        for (int side = 0; side < 2; side++)
            branch[side].path.decisions[branch[side].path.count++] = sides[side];
        search->waiting += 2;
    } else if (outputs) {
        reach(search, branch);
    }
    while (
        search->waiting > 0 &&
        (is_hopeless(search) || is_within_reached(search, &search->branches[search->waiting - 1])))
        reach(search, &search->branches[--search->waiting]);
}
