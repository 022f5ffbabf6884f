/* The second reading: ranges, which make the bounds. */
#include "program/lookup.h"
#include "program/ranges.h"
#include "program/tap.h"
#include "texture/survey.h"

LANE_FUNCTION void apply(enum plumb_op op, const struct machine *machine, const struct step *step)
{
    const struct plumb_allowances allow =
        step->immediate & (IS_RELAXED | IS_NESTED_PRODUCT)
            ? plumb_allowances_for(&machine->routine->allow, op, step->immediate)
            : machine->routine->allow;
    const int32_t *a = operand_row(machine, step->operands[0], 0);
    const int32_t *b = operand_row(machine, step->operands[1], 0);
    const int32_t *c = operand_row(machine, step->operands[2], 0);
    int32_t *result = machine->registers + step->results[0];
    unsigned undefined = 0;
    const size_t strides[] = {step->operands[0].stride, step->operands[1].stride,
                              step->operands[2].stride};
    EACH_VECTOR_OF (vectors_of_step(machine, step), first) {
        const size_t row = first / ROW, lane = first % ROW;
        const unsigned lanes =
            apply_to_ranges(op, result + row * RANGE_ROW + lane, a + row * strides[0] + lane,
                            b + row * strides[1] + lane, c + row * strides[2] + lane, &allow)
            << lane;
        undefined |= step->whole ? lanes & machine->live.rows[row] : lanes;
    }
    if (undefined)
        note_step(machine, step, op);
}

/* One function each keeps the compiler's work, and the machine's stack frame, small. */
#define DEFINE(NAME, name, operands, type)                                            \
    static __attribute__((noinline)) void apply_##name(const struct machine *machine, \
                                                       const struct step *step)       \
    {                                                                                 \
        apply(PLUMB_OP_##NAME, machine, step);                                        \
    }
PLUMB_OPERATIONS(DEFINE)
#undef DEFINE

static void look_up(const struct machine *machine, const struct step *step)
{
    const struct lookup *lookup = lookup_of(machine->routine->program, step->immediate);
    if (!is_plain_shadow(lookup) || (step->results[1] & step->results[2] & step->results[3]) >= 0) {
        plumb_run_lookup(machine, step, LANES);
        return;
    }
    EACH_VECTOR_OF (busy_vectors(machine), first) {
        const int row = (int)(first / ROW), lane = (int)(first % ROW);
        const unsigned live = (unsigned)machine->live.rows[row] >> lane & ALL_LANES;
        const int32_t *operands[LOOKUP_OPERANDS];
        for (int i = 0; i < LOOKUP_OPERANDS; i++)
            operands[i] = operand_row(machine, lookup_operand(step, i), row) + lane;
        vfloat lit;
        const unsigned sure = LEVEL(shadow_ranges)(lookup, machine->textures, operands,
                                                   &machine->routine->allow, live, &lit);
        int32_t *result = machine->registers + step->results[0] + (ptrdiff_t)row * RANGE_ROW + lane;
        for (int end = 0; end < RANGE_ROW; end += ROW)
            store_bits((sure | ~live) & ALL_LANES, result + end, (vint)lit & bits_mask(sure));
        for (unsigned left = live & ~sure; left; left &= left - 1)
            plumb_lookup_lane(machine, step, row, lane + __builtin_ctz(left));
    }
}

const struct step *LEVEL(run_ranges)(const struct machine *machine, const struct step *step,
                                     const struct step *end)
{
    for (; step < end; step++) {
        switch (step->op) {
#define APPLY(NAME, name, operands, type) \
    case PLUMB_OP_##NAME: apply_##name(machine, step); break;
            PLUMB_OPERATIONS(APPLY)
#undef APPLY
        case PLUMB_OP_OPERANDS: break;
        case PLUMB_OP_SAMPLE: {
            if (step->immediate & SAMPLE_LOOKUP) {
                look_up(machine, step);
                break;
            }
            if (sample_levels(step->immediate)) {
                LEVEL(tap_level_surveys)(machine, step);
                break;
            }
            struct tap tap;
            aim_tap(&tap, machine, step);
            if (machine->surveys)
                LEVEL(sample_survey)
            (&tap, &machine->surveys[sample_number(step->immediate)], &machine->routine->allow);
            else LEVEL(sample_ranges)(&tap, &machine->routine->allow);
            break;
        }
        case PLUMB_OP_LOAD: LEVEL(load_ranges)(machine, step); break;
        default: return step;
        }
    }
    return end;
}
