/* Which uses of a cell are ordered. Two are if one invocation makes both, or if one workgroup does
 * and passes a barrier between them (Vulkan, Memory Model: happens-before). All others race. */
#include "compute/compute.h"

/* A claim is a job's number plus one, then its kind of use. */
enum { KIND_BITS = 4, KIND_MASK = 15, MANY_JOBS = (1 << (32 - KIND_BITS)) - 1 };

bool plumb_claim(const struct visit *visit, uint32_t cell, int kind)
{
    struct compute_work *work = visit->job->work;
    if (!work->in_parallel || visit->memory->is.shared)
        return true;
    _Atomic uint32_t *claim = &work->shadows[visit->access->memory].claims[cell];
    uint32_t job = visit->job->index + 1, old = atomic_load(claim), wanted;
    do {
        bool alike = (int)(old & KIND_MASK) == kind;
        if (old == 0 || old >> KIND_BITS == job) {
            wanted = job << KIND_BITS | (uint32_t)(old == 0 || alike ? kind : USE_STORE);
        } else if (alike && kind != USE_STORE) {
            wanted = (uint32_t)MANY_JOBS << KIND_BITS | (uint32_t)kind;
        } else {
            work->clashed = true;
            return false;
        }
    } while (wanted != old && !atomic_compare_exchange_weak(claim, &old, wanted));
    return true;
}

bool plumb_claim_row(const struct visit *visit, unsigned lanes, const int32_t cells[ROW])
{
    struct compute_work *work = visit->job->work;
    const struct shadow *shadow = &work->shadows[visit->access->memory];
    if (!work->in_parallel || visit->memory->is.shared)
        return true;
    uint32_t word = 0, bits = 0, clashes = 0;
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t cell = (uint32_t)cells[__builtin_ctz(lanes)];
        if (!shadow->claims_are_bits) {
            clashes |= !plumb_claim(visit, cell, USE_STORE);
            continue;
        }
        if (bits && cell / 32 != word) {
            clashes |= atomic_fetch_or(&shadow->claims[word], bits) & bits;
            bits = 0;
        }
        word = cell / 32;
        bits |= 1u << cell % 32;
    }
    if (bits)
        clashes |= atomic_fetch_or(&shadow->claims[word], bits) & bits;
    if (clashes)
        work->clashed = true;
    return !clashes;
}

static struct history *history_of(const struct visit *visit, uint32_t cell)
{
    return visit->memory->is.shared
               ? &visit->job->histories[cell]
               : &visit->job->work->shadows[visit->access->memory].histories[cell];
}

static uint16_t phase_of(const struct visit *visit)
{
    return visit->job
        ->phases[visit->lane / visit->job->work->group_size][!visit->memory->is.shared];
}

static bool of_other_groups(const struct visit *visit, const struct uses *uses)
{
    uint32_t size = visit->job->work->group_size;
    return uses->spread == BY_MANY_GROUPS ||
           (uses->invocation - 1) / size != invocation_of(visit) / size;
}

/* The phases in which this use races with those, as bits. */
static uint32_t race_with(const struct visit *visit, const struct uses *uses)
{
    if (uses->invocation == 0)
        return 0;
    if (of_other_groups(visit, uses))
        return UINT32_MAX;
    bool alone = uses->spread == BY_ONE && uses->invocation - 1 == invocation_of(visit);
    return uses->phase == phase_of(visit) && !alone ? 1u << phase_of(visit) % 32 : 0;
}

static unsigned mixed(unsigned earlier, int kind)
{
    return earlier == (unsigned)kind ? earlier : USE_MIXED;
}

static void add_use(const struct visit *visit, struct uses *uses, int kind)
{
    uint32_t race = race_with(visit, uses);
    unsigned ever = uses->invocation ? mixed(uses->kind_ever, kind) : (unsigned)kind;
    bool continues = race || (uses->invocation && uses->phase == phase_of(visit));
    unsigned now = race == UINT32_MAX ? ever : continues ? mixed(uses->kind, kind) : (unsigned)kind;
    *uses = (struct uses){.invocation = invocation_of(visit) + 1,
                          .phase = phase_of(visit),
                          .spread = race == UINT32_MAX ? BY_MANY_GROUPS
                                    : race             ? BY_ITS_GROUP
                                                       : BY_ONE,
                          .kind = now & KIND_MASK,
                          .kind_ever = ever & KIND_MASK,
                          .certain = visit->certain && (!continues || uses->certain)};
}

/* Only a round that runs in turn keeps what it finds. */
static void mark(struct compute_work *work, uint32_t *races, uint32_t phases)
{
    if (!(phases & ~*races))
        return;
    if (work->in_parallel) {
        work->clashed = true;
    } else {
        *races |= phases;
        work->found_race = true;
    }
}

static uint32_t *races_of(const struct visit *visit, uint32_t cell)
{
    return &visit->job->work->shadows[visit->access->memory].races[cell - visit->first_cell];
}

/* A race that needs an uncertain address or condition is not the shader's fault. */
static void report(const struct visit *visit, const struct uses *others, bool all_atomic)
{
    if (visit->certain && others->certain)
        note_step(visit->machine, visit->step, all_atomic ? PLUMB_OP_ATOMIC : PLUMB_OP_RACE);
}

static void check_race(const struct visit *visit, uint32_t cell, const struct uses *others)
{
    uint32_t race = race_with(visit, others);
    mark(visit->job->work, races_of(visit, cell), race);
    if (race)
        report(visit, others, visit->step->op == PLUMB_OP_ATOMIC);
}

bool plumb_note_read(const struct visit *visit, uint32_t cell)
{
    const struct compute_work *work = visit->job->work;
    /* No job can write to a cell that several have read, and its history is the first one's. */
    if (work->in_parallel && !visit->memory->is.shared &&
        work->shadows[visit->access->memory].claims[cell] >> KIND_BITS == MANY_JOBS)
        return false;
    struct history *history = history_of(visit, cell);
    check_race(visit, cell, &history->writes);
    add_use(visit, &history->reads, USE_READ);
    return *races_of(visit, cell) >> phase_of(visit) % 32 & 1;
}

enum write_order plumb_note_write(const struct visit *visit, uint32_t cell, int kind, bool changes)
{
    struct history *history = history_of(visit, cell);
    struct uses earlier = history->writes;
    check_race(visit, cell, &history->reads);
    add_use(visit, &history->writes, kind);
    bool alike = history->writes.kind != USE_MIXED;
    if (!race_with(visit, &earlier) || (alike && kind != USE_STORE))
        return IN_ORDER;
    if (changes || !alike)
        report(visit, &earlier, visit->step->op == PLUMB_OP_ATOMIC);
    return alike ? MAY_BE_LOST : IN_ANY_ORDER;
}

void plumb_note_races(struct compute_work *work, int memory, struct box box)
{
    do
        mark(work, &work->shadows[memory].races[box.cell], UINT32_MAX);
    while (plumb_box_step(&box));
}
