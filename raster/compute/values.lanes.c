/* Reads, stores and atomics in the picture. */
#include "compute/compute.h"

static uint32_t combined(enum plumb_atomic atomic, uint32_t old, uint32_t value, uint32_t comparand)
{
    switch (atomic) {
    case PLUMB_ATOMIC_EXCHANGE: return value;
    case PLUMB_ATOMIC_COMPARE_EXCHANGE: return old == comparand ? value : old;
    case PLUMB_ATOMIC_ADD: return old + value;
    case PLUMB_ATOMIC_MIN: return (int32_t)value < (int32_t)old ? value : old;
    case PLUMB_ATOMIC_MAX: return (int32_t)value > (int32_t)old ? value : old;
    case PLUMB_ATOMIC_UNSIGNED_MIN: return value < old ? value : old;
    case PLUMB_ATOMIC_UNSIGNED_MAX: return value > old ? value : old;
    case PLUMB_ATOMIC_AND: return old & value;
    case PLUMB_ATOMIC_OR: return old | value;
    default: return old ^ value;
    }
}

static uint32_t *word_at(const struct memory *memory, int plane, uint32_t cell)
{
    return memory->format ? texel_word(memory, PICTURE_SIDE, plane, cell) : &memory->is.words[cell];
}

static void watch_write(const struct visit *visit, uint32_t cell)
{
    struct watch *watch = visit->job->work->watch;
    if (watch && !watch->recording && watch->memory == visit->access->memory && watch->cell == cell)
        watch->invocation = invocation_of(visit);
}

/* Jobs may share a cell for an atomic whose order cannot be seen. */
static int32_t apply_atomic(const struct visit *visit, uint32_t cell, int row, int lane)
{
    enum plumb_atomic atomic = visit->access->atomic;
    bool any_order = atomic >= PLUMB_ATOMIC_ADD && visit->step->results[0] < 0;
    if (!plumb_claim(visit, cell, any_order ? (int)atomic : USE_STORE))
        return 0;
    uint32_t value = (uint32_t)argument_row(visit->machine, visit->step, 0, 2, row)[lane];
    uint32_t comparand = (uint32_t)argument_row(visit->machine, visit->step, 1, 2, row)[lane];
    uint32_t *word = word_at(visit->memory, 0, cell), old = __atomic_load_n(word, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(word, &old, combined(atomic, old, value, comparand), true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
    watch_write(visit, cell);
    return (int32_t)old;
}

void LEVEL(pack_stored)(const struct visit *visit, struct packed *packed)
{
    const struct memory *memory = visit->memory;
    const int count = stored_value_count(memory), rows = visit->machine->rows;
    const bool is_float = visit->access->type == PLUMB_TYPE_FLOAT;
    struct colors colors = {{NULL}, {0}};
    int i = 0;
    do {
        colors.channels[i] = argument_row(visit->machine, visit->step, i, count, 0);
        colors.strides[i] = argument_of(visit->step, i, count).stride;
    } while (++i < count);
    if (memory->format) {
        LEVEL(pack_texels)
        (memory->format, !is_float, visit->job->work->pass->profile->rules.store, colors, rows,
         packed);
        return;
    }
    for (int row = 0; row < rows; row++) {
        EACH_VECTOR (lane) {
            const vint value = load_int(colors.channels[0] + row * colors.strides[0] + lane);
            store_int(packed_row(packed, 0, row) + lane,
                      is_float ? value_of(PLUMB_OP_TO_BITS, value, value, value) : value);
        }
    }
}

/* Whether each four lanes have four cells in a row. */
static bool is_in_runs(unsigned lanes, const int32_t *cells)
{
    EACH_VECTOR (lane)
        lanes &=
            ~(mask_bits(within_quarters(load_int(cells + lane)) != (count_from(0) & 3)) << lane);
    return lanes == UINT16_MAX;
}

static void store_row(const struct visit *visit, int row, unsigned lanes, const int32_t *cells,
                      struct packed *stored)
{
    const struct memory *memory = visit->memory;
    const bool in_runs = is_in_runs(lanes, cells) && (!memory->format || is_flat_image(memory));
    if (!plumb_claim_row(visit, lanes, cells))
        return;
    for (int plane = 0; plane < (memory->format ? memory->format->planes : 1); plane++) {
        const int32_t *words = packed_row(stored, plane, row);
        uint32_t *const first = word_at(memory, plane, 0);
        for (int lane = 0; in_runs && lane < ROW; lane += 4)
            memcpy(first + (uint32_t)cells[lane], words + lane, 4 * sizeof *words);
        for (unsigned left = in_runs ? 0 : lanes; left; left &= left - 1)
            *word_at(memory, plane, (uint32_t)cells[__builtin_ctz(left)]) =
                (uint32_t)words[__builtin_ctz(left)];
    }
    for (unsigned left = visit->job->work->watch ? lanes : 0; left; left &= left - 1) {
        const struct visit own = visit_of_lane(*visit, __builtin_ctz(left));
        watch_write(&own, (uint32_t)cells[__builtin_ctz(left)]);
    }
}

/* The other lanes read a cell that is this job's, since another job may be writing theirs. */
static void read_row(const struct visit *visit, unsigned lanes, const int32_t *cells,
                     int32_t *results)
{
    vint own = splat_int(cells[__builtin_ctz(lanes)]);
    EACH_VECTOR (lane) {
        vint wanted = bits_mask(lanes >> lane);
        store_int(results + lane,
                  wanted & cell_values(visit->memory, visit->access,
                                       pick_int(wanted, load_int(cells + lane), own)));
    }
}

void LEVEL(touch_values)(const struct visit *visit, int row, unsigned lanes, struct packed *stored)
{
    const struct step *step = visit->step;
    const int32_t *distance = operand_row(visit->machine, step->operands[0], row);
    unsigned inside = lanes & row_bits(operand_row(visit->machine, step->operands[2], row));
    unsigned reached = step->op == PLUMB_OP_READ && !visit->memory->format ? lanes : inside;
    int32_t cells[ROW], results[ROW] = {0};
    EACH_VECTOR (lane)
        store_int(cells + lane, (vint)((vuint)load_int(distance + lane) + visit->access->first));
    for (unsigned left = visit->memory->is.shared && visit->job->work->groups_per_job > 1 ? reached
                                                                                          : 0;
         left; left &= left - 1)
        cells[__builtin_ctz(left)] +=
            (int32_t)visit_of_lane(*visit, __builtin_ctz(left)).first_cell;
    if (step->op == PLUMB_OP_STORE) {
        if (reached)
            store_row(visit, row, reached, cells, stored);
        return;
    }
    for (unsigned left = reached; left; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        if (step->op == PLUMB_OP_ATOMIC) {
            const struct visit own = visit_of_lane(*visit, lane);
            results[lane] = apply_atomic(&own, (uint32_t)cells[lane], row, lane);
        } else if (!plumb_claim(visit, (uint32_t)cells[lane], USE_READ)) {
            reached &= ~(1u << lane);
        }
    }
    if (reached && step->op == PLUMB_OP_READ)
        read_row(visit, reached, cells, results);
    if (step->results[0] < 0)
        return;
    memcpy(visit->machine->registers + step->results[0] + (ptrdiff_t)row * ROW, results,
           sizeof results);
    for (unsigned left = visit->job->work->watch ? lanes : 0; left; left &= left - 1) {
        struct visit own = visit_of_lane(*visit, __builtin_ctz(left));
        int32_t result = results[__builtin_ctz(left)];
        plumb_watch_read(&own, (struct ends){result, result});
    }
}
