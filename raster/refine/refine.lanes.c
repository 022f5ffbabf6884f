/* Gathers a block's wide lanes into rows of 16, and runs each row until its searches have ended. A
 * routine that reads its neighbours takes whole quads, each in four lanes side by side. */
#include "refine/search.h"

/* Each run of a lane costs 1, unless it follows alternatives, which would be lost for good. A
 * search that gains earns 8, and a row of searches that do not uses up all that a
 * block starts with. On sheets, one run settles most lanes, and none is denied that. */
enum { NO_LANE = -1, FIRST_CREDIT = 16 * ROW };

struct table {
    struct refining *refining;
    struct walker *walker;
    struct lane_set wide; /* those of the tier in hand */
    int unit;             /* lanes that come and go together: 1, or 4 */
    int next;             /* the block's first unit that has not been looked at */
    int places[ROW];      /* in the block: ROW * row + lane; or NO_LANE */
    int credit;           /* without any, no more choices are followed and no more lanes seated */
    bool gained, out_of_memory;
    struct search searches[ROW];
    _Alignas(64) int32_t inputs[PLUMB_IN_COUNT][2][RANGE_ROW]; /* the range, and its quad's error */
};

static struct ends ends_at(const int32_t *row, int lane)
{
    return (struct ends){row[lane], row[ROW + lane]};
}

/* The lanes of a vector whose range is wider than the aim allows, and than `coarse` does. */
LANE_FUNCTION vint misses(const struct aim *aim, struct range ends, float coarse)
{
    if (aim->type != PLUMB_TYPE_FLOAT)
        return ends.low != ends.high;
    return is_too_wide(aim, as_interval(ends), coarse);
}

/* By tier. A lane that is surely discarded is in neither. */
static void find_wide_lanes(const struct refining *refining, struct lane_set wide[TIERS])
{
    const struct refinement *refinement = refining->refinement;
    const struct machine *machine = refining->machine;
    for (int row = 0; row < machine->rows; row++) {
        const unsigned endless = machine->endless.rows[row];
        unsigned wanted = refining->wanted.rows[row], coarse = endless, fine = 0;
        for (int i = 0; wanted && i < refinement->aim_count; i++) {
            const struct aim *aim = &refinement->aims[i];
            EACH_VECTOR (lane) {
                const struct range ends = load_range(output_row(machine, aim->slot, row) + lane);
                coarse |= mask_bits(misses(aim, ends, COARSE_AIM)) << lane;
                fine |= mask_bits(misses(aim, ends, 0)) << lane;
                if (aim->type == PLUMB_TYPE_BOOL)
                    wanted &= ~(mask_bits(ends.high) << lane) | endless;
            }
        }
        wide[0].rows[row] = (uint16_t)(wanted & coarse);
        wide[1].rows[row] = (uint16_t)(wanted & fine & ~coarse);
    }
}

static void first_outputs(const struct refining *refining, int place, struct ends *outputs)
{
    const struct refinement *refinement = refining->refinement;
    const int row = place / ROW, lane = place % ROW;
    for (int i = 0; i < refinement->aim_count; i++) {
        const struct aim *aim = &refinement->aims[i];
        outputs[i] = refining->machine->endless.rows[row] >> lane & 1
                         ? plumb_ends_anything(aim->type)
                         : ends_at(output_row(refining->machine, aim->slot, row), lane);
    }
}

static int place_in_unit(const struct table *table, int unit, int index)
{
    if (table->unit == 1)
        return unit;
    const int below = table->refining->machine->quad_below, across = below / 2;
    return unit / across * 2 * below + unit % across * 2 + index % 2 + index / 2 * below;
}

static void take_inputs(struct table *table, int lane, int place)
{
    const struct refining *refining = table->refining;
    const struct routine *routine = &refining->refinement->routine;
    _Alignas(64) int32_t room[RANGE_ROW];
    for (int slot = 0; slot < routine->input_count; slot++) {
        if (!exists(routine->inputs[slot]))
            continue;
        const int32_t *rows[2] = {refining->input(refining, slot, place / ROW, room),
                                  refining->quad_error && routine->reaches_quad[slot]
                                      ? refining->quad_error(refining, slot, place / ROW)
                                      : NULL};
        for (int i = 0; i < 4; i++)
            table->inputs[slot][i / 2][i % 2 * ROW + lane] =
                rows[i / 2] ? rows[i / 2][i % 2 * ROW + place % ROW] : CANONICAL_NAN;
    }
}

/* Fills the unit at `first` with the block's next that has a wide lane. */
static void seat(struct table *table, int first)
{
    struct refining *refining = table->refining;
    const int below = refining->machine->quad_below;
    for (bool found = false; !found && (table->credit > 0 || table->walker->met_sheets) &&
                             table->next * table->unit < refining->machine->rows * ROW;
         table->next++) {
        for (int i = 0; i < table->unit; i++) {
            const int place = place_in_unit(table, table->next, i),
                      *origin = refining->origins[place / ROW];
            struct ends outputs[MOST_AIMS];
            if (!(table->wide.rows[place / ROW] >> place % ROW & 1))
                continue;
            first_outputs(refining, place, outputs);
            plumb_search_start(&table->searches[first + i], refining->refinement, outputs,
                               origin[0] + place % ROW % below, origin[1] + place % ROW / below,
                               refining->found);
            found = true;
        }
        for (int i = 0; found && i < table->unit; i++)
            take_inputs(table, first + i,
                        table->places[first + i] = place_in_unit(table, table->next, i));
    }
}

/* A quad shares what the least of its errors can be, and each pixel may stray from that. */
static void share_in_quads(struct walker *walker, struct form *form, const int32_t *range,
                           const int32_t *quad_error)
{
    _Alignas(64) int32_t strays[ROW];
    EACH_VECTOR (lane) {
        const struct interval x = load_interval(range + lane);
        const vfloat nominal = load(quad_error + lane);
        vfloat stray = load(quad_error + ROW + lane),
               reach = greater(x.high - nominal, nominal - x.low) * (1 + 2 * ULP);
        stray = pick((stray < INFINITY) & (reach < INFINITY), stray, splat(INFINITY));
        reach = pick(reach < INFINITY, reach, splat(INFINITY));
        for (int other = 1; other <= 2; other++) {
            reach = lesser(reach, (vfloat)permute((vint)reach, count_from(0) ^ other));
            stray = greater(stray, (vfloat)permute((vint)stray, count_from(0) ^ other));
        }
        const vint shares = stray < reach;
        store(form->centre + lane, pick(shares, nominal, load(form->centre + lane)));
        store(strays + lane, pick(shares, stray, load(form->own + lane)));
        store(form->own + lane, pick(shares, reach + stray, splat(0)));
    }
    LEVEL(form_share)(&walker->forms, form, true);
    EACH_VECTOR (lane)
        store(form->own + lane, load(form->own + lane) + load(strays + lane));
}

static void run_row(struct table *table)
{
    static const struct path no_path;
    struct walker *walker = table->walker;
    struct machine *machine = &walker->machine;
    const struct routine *routine = machine->routine;
    LEVEL(forms_start)(&walker->forms);
    memset(walker->constants, 0xff, sizeof walker->constants);
    memset(walker->decided, 0, (size_t)routine->step_count);
    for (int i = 0; i < SHEET_TEXTURES; i++)
        walker->anchors[i].sheets = NULL;
    walker->doubt_count = 0;
    walker->impossible = walker->abandoned = machine->live.rows[0] = 0;
    for (int lane = 0; lane < ROW; lane++) {
        const struct search *search = &table->searches[lane];
        const struct path *path = walker->paths[lane] =
            search->waiting ? &search->branches[search->waiting - 1].path : &no_path;
        machine->live.rows[0] |= (uint16_t)((table->places[lane] != NO_LANE) << lane);
        for (int i = 0; i < path->count; i++)
            walker->decided[path->decisions[i].step] |= path->decisions[i].kind != CHOICE_EARLIER;
    }
    for (int slot = 0; slot < routine->input_count; slot++) {
        if (!exists(routine->inputs[slot]))
            continue;
        struct form *form = register_form(walker, routine->inputs[slot].offset);
        memcpy(input_row(machine, slot, 0), table->inputs[slot][0], sizeof table->inputs[slot][0]);
        LEVEL(form_from_range)(&walker->forms, form, table->inputs[slot][0]);
        if (routine->reaches_quad[slot])
            share_in_quads(walker, form, table->inputs[slot][0], table->inputs[slot][1]);
    }
    LEVEL(run)(machine);
}

/* The choice that a wide output owes most to, if that is a good part of it. */
static int find_blame(struct table *table, int lane, const struct ends *outputs)
{
    const struct refinement *refinement = table->refining->refinement;
    int blame = NO_BLAME;
    float most = 0;
    for (int i = 0; i < refinement->aim_count; i++) {
        const struct operand output = refinement->routine.outputs[refinement->aims[i].slot];
        if (output.constant || !plumb_misses_aim(&refinement->aims[i], outputs[i]))
            continue;
        const struct form *form = register_form(table->walker, output.offset);
        const float owed = float_of(form->owed[lane]);
        if (owed_share(form, lane / LANES * LANES)[lane % LANES] >= GOOD_PART &&
            (blame == NO_BLAME || owed > most)) {
            blame = form->blame[lane];
            most = owed;
        }
    }
    return blame;
}

static void advance(struct table *table, int lane)
{
    const struct refinement *refinement = table->refining->refinement;
    const struct walker *walker = table->walker;
    const bool abandoned = walker->abandoned >> lane & 1,
               lost = abandoned || walker->machine.endless.rows[0] >> lane & 1;
    struct ends outputs[MOST_AIMS];
    for (int i = 0; i < refinement->aim_count; i++)
        outputs[i] = lost
                         ? plumb_ends_anything(refinement->aims[i].type)
                         : ends_at(output_row(&walker->machine, refinement->aims[i].slot, 0), lane);
    const int blame = abandoned ? walker->loop_blame[lane]
                      : lost    ? NO_BLAME
                                : find_blame(table, lane, outputs);
    struct search *search = &table->searches[lane];
    const bool affordable = search->met_alternatives || --table->credit > 0;
    plumb_search_advance(
        search, walker->impossible >> lane & 1 ? NULL : outputs,
        affordable && blame >= 0 && blame < walker->doubt_count ? &walker->doubts[blame] : NULL,
        lane);
}

static void hand_back(struct table *table, int lane)
{
    struct refining *refining = table->refining;
    const struct refinement *refinement = refining->refinement;
    const struct search *search = &table->searches[lane];
    const int row = table->places[lane] / ROW, at = table->places[lane] % ROW;
    const bool gained = plumb_search_has_gained(search);
    table->credit +=
        gained ? 8 : 1 - FIRST_CREDIT / ROW - (search->met_alternatives ? search->runs : 0);
    table->gained |= gained;
    if (!search->reached)
        return;
    for (int i = 0; i < refinement->aim_count; i++) {
        const struct operand output = refining->machine->routine->outputs[refinement->aims[i].slot];
        int32_t *ends =
            refining->machine->registers + output.offset + (ptrdiff_t)row * output.stride + at;
        if (!output.constant) {
            ends[0] = search->outputs[i].low;
            ends[ROW] = search->outputs[i].high;
        }
    }
    refining->machine->endless.rows[row] &= (uint16_t) ~(1u << at);
    if (refining->found)
        refining->found[row][at] = plumb_search_alternatives(search, &table->out_of_memory);
}

/* False if no lane is left to run. */
static bool fill_seats(struct table *table)
{
    bool any = false;
    for (int first = 0; first < ROW; first += table->unit) {
        bool busy = false;
        for (int i = 0; i < table->unit; i++)
            busy |= table->searches[first + i].waiting > 0;
        for (int i = 0; !busy && i < table->unit; i++)
            table->places[first + i] = NO_LANE;
        if (!busy)
            seat(table, first);
        any |= table->places[first] != NO_LANE;
    }
    return any;
}

/* Idle lanes, and registers of branches that are skipped, have a say in which symbols are kept. So
 * they must not hold what some other block has left, which depends on the threads. */
static void start_clean(struct table *table)
{
    struct walker *walker = table->walker;
    const struct routine *routine = walker->machine.routine;
    memset(walker->machine.registers, 0, routine->register_words * sizeof(int32_t));
    for (int i = 0; i < walker->forms.count; i++)
        memset(&walker->forms.all[i], 0, offsetof(struct form, terms));
    for (int slot = 0; slot < routine->input_count; slot++)
        for (int i = 0; exists(routine->inputs[slot]) && i < 4 * ROW; i++)
            if (table->places[i % ROW] == NO_LANE)
                table->inputs[slot][i / RANGE_ROW][i % RANGE_ROW] = 0;
}

static size_t in_lines(size_t bytes)
{
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static bool refine_tier(struct refining *refining, struct lane_set wide, int *failures,
                        struct buffer *memory)
{
    const struct routine *routine = &refining->refinement->routine;
    const int registers = (int)(routine->register_words / RANGE_ROW),
              forms = registers + 3 + CONSTANT_FORMS + SHEET_FORMS;
    const size_t sizes[] = {in_lines(sizeof(struct table)), in_lines(sizeof(struct walker)),
                            (size_t)forms * sizeof(struct form),
                            routine->register_words * sizeof(int32_t),
                            (size_t)routine->step_count + 1};
    if (!plumb_buffer_reserve(memory, sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4], 1))
        return false;
    char *at = memory->data;
    struct table *table = (void *)at;
    struct walker *walker = table->walker = (void *)(at += sizes[0]);
    walker->forms = (struct forms){.all = (void *)(at += sizes[1]), .count = forms};
    walker->machine = (struct machine){.routine = routine,
                                       .registers = (void *)(at += sizes[2]),
                                       .textures = refining->machine->textures,
                                       .rows = 1,
                                       .run_steps = LEVEL(walk)};
    walker->decided = (void *)(at + sizes[3]);
    walker->register_count = registers;
    walker->met_sheets = false;
    table->refining = refining;
    table->unit = routine->uses_quads ? 4 : 1;
    table->wide = wide;
    table->next = 0;
    table->credit = FIRST_CREDIT >> least(*failures, 3);
    table->gained = false;
    table->out_of_memory = false;
    for (int lane = 0; lane < ROW; lane++)
        table->searches[lane].waiting = 0;

    for (bool first = true; fill_seats(table); first = false) {
        if (first)
            start_clean(table);
        run_row(table);
        for (int lane = 0; lane < ROW; lane++) {
            if (table->searches[lane].waiting == 0)
                continue;
            advance(table, lane);
            if (table->searches[lane].waiting == 0)
                hand_back(table, lane);
        }
    }
    *failures = table->gained ? 0 : *failures + (table->credit <= 0);
    return !table->out_of_memory;
}

bool LEVEL(refine)(struct refining *refining, struct buffer *memory)
{
    struct lane_set wide[TIERS] = {0};
    find_wide_lanes(refining, wide);
    for (int tier = 0; tier < TIERS; tier++)
        if (memcmp(&wide[tier], &(struct lane_set){0}, sizeof *wide) != 0 &&
            !refine_tier(refining, wide[tier], &refining->failures->by_tier[tier], memory))
            return false;
    return true;
}
