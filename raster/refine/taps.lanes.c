/* Taps along a path. A nearest one may be a choice of texel, and its texel may have alternatives.
 */
#include "program/lookup.h"
#include "program/tap.h"
#include "refine/path.h"

struct landing {
    _Alignas(64) int32_t at[2][RANGE_ROW]; /* the coordinates, with decisions made */
    int32_t texels[2][RANGE_ROW];          /* the first and the last in reach, before wrapping */
    int32_t wrapped[2][ROW];               /* the first */
};

static void land(struct walker *walker, const struct step *step, struct tap *tap,
                 struct landing *landing)
{
    const struct plumb_allowances *allow = &walker->machine.routine->allow;
    for (int index = 0; index < 2; index++) {
        const struct axis axis = axis_of(tap->texture, index);
        int32_t *texels = landing->texels[index], *at = landing->at[index];
        memcpy(at, tap->at[index], sizeof landing->at[index]);
        tap->at[index] = at;
        EACH_VECTOR (lane) {
            const struct interval position = tap_position(
                axis, 0, load_interval(at + lane), allow->tap_texels, allow->short_coordinates);
            store_range(texels + lane, (struct range){to_int(round_down(position.low)),
                                                      to_int(round_down(position.high))});
        }
        EACH_DECISION(walker, step, lane, decision)
        {
            if (decision->kind != (index ? CHOICE_TEXEL_V : CHOICE_TEXEL_U))
                continue;
            const int first = greatest(texels[lane], decision->low),
                      last = least(texels[ROW + lane], decision->high);
            walker->impossible |= (unsigned)(first > last) << lane;
            texels[lane] = first;
            texels[ROW + lane] = greatest(first, last);
            for (int end = 0; end < RANGE_ROW; end += ROW)
                at[end + lane] = bits_of(((float)texels[end + lane] + 0.5f) / (float)axis.size);
        }
        EACH_VECTOR (lane)
            store_int(landing->wrapped[index] + lane, wrap_texel(axis, load_int(texels + lane)));
    }
}

static bool is_decided(const struct path *path, choice_way name)
{
    for (int i = 0; i < path->count; i++)
        if (path->decisions[i].name == name)
            return true;
    return false;
}

static bool fits_path(const struct alternative *alternative, const struct path *path)
{
    for (int i = 0; i < alternative->condition_count; i++)
        if (is_decided(path, alternative->conditions[i] ^ 1))
            return false;
    return true;
}

/* The first open choice that tells two of the alternatives in `left` apart; 0 if there is none. */
static choice_way telling_choice(const struct texel_choices *choices, unsigned left)
{
    const struct alternative *first = &choices->at[__builtin_ctz(left)];
    for (int i = 0; i < first->condition_count; i++)
        for (unsigned rest = left & (left - 1); rest; rest &= rest - 1)
            for (int k = 0; k < choices->at[__builtin_ctz(rest)].condition_count; k++)
                if (choices->at[__builtin_ctz(rest)].conditions[k] == (first->conditions[i] ^ 1))
                    return first->conditions[i] & ~(choice_way)1;
    return 0;
}

/* What a tap's results have beside their ranges. */
struct found {
    _Alignas(64) int32_t blames[2][ROW]; /* on what, and what share */
    int32_t identities[4][ROW];
    int case_count;
    struct texels texels;
};

static void note_cases(struct walker *walker, const struct step *step,
                       const struct texel_choices *choices, unsigned left, int lane,
                       struct found *found)
{
    for (int channel = 0; channel < 4; channel++) {
        if (step->results[channel] < 0)
            continue;
        struct cases *cases = &register_form(walker, step->results[channel])->cases;
        unsigned rest = left;
        cases->tap[lane] = (int32_t)scramble(turn_of(walker, step) +
                                             scramble((uint32_t)step_number(walker, step))) |
                           1;
        for (int i = 0; i < MOST_ALTERNATIVES;
             i++, rest = rest & (rest - 1) ? rest & (rest - 1) : rest) {
            cases->ranges[i][lane] = bits_of(choices->at[__builtin_ctz(rest)].low[channel]);
            cases->ranges[i][ROW + lane] = bits_of(choices->at[__builtin_ctz(rest)].high[channel]);
        }
    }
    found->case_count = greatest(found->case_count, __builtin_popcount(left));
}

/* Narrows a lane's results to the alternatives that its path leaves. Returns the choice among them.
 */
static choice_way choose_among(struct walker *walker, const struct step *step,
                               const struct tap *tap, const struct texel_choices *choices, int lane,
                               struct found *found)
{
    unsigned left = 0;
    for (int i = 0; i < choices->count; i++)
        left |= (unsigned)fits_path(&choices->at[i], walker->paths[lane]) << i;
    walker->impossible |= (unsigned)!left << lane;
    for (int channel = 0; left && channel < 4; channel++) {
        float low = INFINITY, high = -INFINITY;
        for (unsigned rest = left; rest; rest &= rest - 1) {
            low = fminf(low, choices->at[__builtin_ctz(rest)].low[channel]);
            high = fmaxf(high, choices->at[__builtin_ctz(rest)].high[channel]);
        }
        if (tap->results[channel]) {
            tap->results[channel][lane] = bits_of(low);
            tap->results[channel][ROW + lane] = bits_of(high);
        }
    }
    if (!(left & (left - 1)))
        return 0;
    note_cases(walker, step, choices, left, lane, found);
    return telling_choice(choices, left);
}

/* A code that is known stands for every texel that has it. */
static int32_t texel_identity(const struct step *step, const struct plumb_texture *texture, int x,
                              int y, int channel)
{
    if (x < 0 || y < 0 || channel >= plumb_format_info(texture->low->format)->channels)
        return NO_IDENTITY;
    const uint32_t code = plumb_image_code(texture->low, x, y, channel),
                   kind = (uint32_t)sample_number(step->immediate) * 4 + (uint32_t)channel;
    return texture->low == texture->high || code == plumb_image_code(texture->high, x, y, channel)
               ? identity_as_read(2 * kind + 3, code)
               : identity_as_read(2 * kind + 4, (uint32_t)y << 16 | (uint32_t)x);
}

/* Lanes that owe their coordinates to an earlier choice keep that blame. */
static void walk_nearest(struct walker *walker, const struct step *step, struct tap tap,
                         struct found *found)
{
    int32_t(*blames)[ROW] = found->blames;
    struct landing landing;
    _Alignas(64) int32_t names[RANGE_ROW] = {0};
    const struct plumb_alternatives *alternatives = tap.texture->alternatives;
    land(walker, step, &tap, &landing);
    LEVEL(sample_ranges)(&tap, &walker->machine.routine->allow);
    for (int channel = 0; alternatives && channel < 4; channel++)
        if (step->results[channel] >= 0)
            memset(register_form(walker, step->results[channel])->cases.tap, 0,
                   sizeof(int32_t[ROW]));
    unsigned open[3] = {0};
    for (unsigned lanes = walker->machine.live.rows[0]; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes), x = landing.wrapped[0][lane],
                  y = landing.wrapped[1][lane];
        const int across = landing.texels[0][ROW + lane] - landing.texels[0][lane],
                  down = landing.texels[1][ROW + lane] - landing.texels[1][lane];
        if (across || down) {
            open[down > across] |=
                (unsigned)(float_of(blames[1][lane]) < 0.5f && across < 8 && down < 8) << lane;
            continue;
        }
        blames[0][lane] = NO_BLAME;
        found->texels.lanes |= (unsigned)(x >= 0 && y >= 0) << lane;
        found->texels.at[0][lane] = x;
        found->texels.at[1][lane] = y;
        for (int channel = 0; channel < 4; channel++)
            if (tap.results[channel])
                found->identities[channel][lane] = texel_identity(step, tap.texture, x, y, channel);
        const struct texel_choices *choices =
            alternatives && x >= 0 && y >= 0 ? choices_at(alternatives, x, y) : NULL;
        const choice_way name = choices && !(step->notes & REACHES_QUAD)
                                    ? choose_among(walker, step, &tap, choices, lane, found)
                                    : 0;
        names[lane] = (int32_t)(uint32_t)name;
        names[ROW + lane] = (int32_t)(uint32_t)(name >> 32);
        open[2] |= (unsigned)(name != 0) << lane;
    }
    for (int i = 0; i < 3; i++) {
        const int doubt =
            open[i] ? LEVEL(note_doubt)(walker, step, (enum choice_kind)(CHOICE_TEXEL_U + i),
                                        i < 2 ? landing.texels[i] : names)
                    : NO_BLAME;
        for (unsigned lanes = open[i]; lanes; lanes &= lanes - 1) {
            blames[0][__builtin_ctz(lanes)] = doubt;
            blames[1][__builtin_ctz(lanes)] = bits_of(1);
        }
    }
}

/* A tap owes its width to its coordinates' blame only if they are off by a good part of a texel. */
static void blame_operands(struct walker *walker, const struct step *step, int count, float texel,
                           int32_t blames[2][ROW])
{
    for (int i = 0; i < count; i++) {
        if (step->operands[i].constant)
            continue;
        struct form *form = register_form(walker, step->operands[i].offset);
        EACH_VECTOR (lane) {
            const vfloat share =
                pick(radius_of(form, lane) > texel / 32, owed_share(form, lane), splat(0));
            const vint more = share > load(blames[1] + lane);
            store_int(blames[0] + lane,
                      pick_int(more, load_int(form->blame + lane), load_int(blames[0] + lane)));
            store(blames[1] + lane, pick(more, share, load(blames[1] + lane)));
        }
        if (step->notes & LAST_USE << i)
            LEVEL(form_release)(&walker->forms, form);
    }
}

void LEVEL(walk_tap)(struct walker *walker, const struct step *step)
{
    struct machine *machine = &walker->machine;
    struct found found = {.case_count = 0};
    int32_t(*blames)[ROW] = found.blames;
    memset(blames[0], 0xff, sizeof blames[0]);
    if (step->immediate & SAMPLE_LOOKUP) {
        const struct plumb_binding *binding =
            &lookup_of(machine->routine->program, step->immediate)->binding;
        for (int i = 0; i < 2; i++)
            blame_operands(walker, step - 3 + i, 3,
                           1 / (float)greatest(binding->width, binding->height), blames);
        plumb_run_lookup(machine, step, LANES);
    } else {
        struct tap tap;
        aim_tap(&tap, machine, step);
        blame_operands(walker, step, 2,
                       1 / (float)greatest(tap.texture->low->width, tap.texture->low->height),
                       blames);
        if (tap.linear)
            LEVEL(sample_ranges)(&tap, &machine->routine->allow);
        else
            walk_nearest(walker, step, tap, &found);
    }
    const bool is_float =
        instruction_at(machine->routine->program, step->source)->type == PLUMB_TYPE_FLOAT;
    for (int channel = 0; channel < 4; channel++) {
        if (step->results[channel] < 0)
            continue;
        struct form *form = register_form(walker, step->results[channel]);
        LEVEL(form_from_range)
        (&walker->forms, form, is_float ? machine->registers + step->results[channel] : no_range);
        form->case_count = found.case_count;
        EACH_VECTOR (lane) {
            const vfloat radius = lesser(load(form->own + lane), splat(0x1p100f));
            store_int(form->blame + lane,
                      pick_int(radius > 0.0f, load_int(blames[0] + lane), splat_int(NO_BLAME)));
            store_int(
                form->identity + lane,
                identity_within(load_range(machine->registers + step->results[channel] + lane),
                                is_float, load_int(found.identities[channel] + lane)));
            store(form->owed + lane, radius * load(blames[1] + lane));
        }
    }
    if (found.texels.lanes)
        LEVEL(tie_to_sheets)(walker, step, &found.texels);
}
