/* The first reading: values, which make the picture. */
#include "program/lookup.h"
#include "program/tap.h"
#include "program/values.h"

/* Operations that cost no more than their loads and stores, and are worth unrolling. */
LANE_FUNCTION bool is_cheap(enum plumb_op op)
{
    return (op <= PLUMB_OP_FRACT && (op != PLUMB_OP_FMA || LANES > 4)) ||
           (op >= PLUMB_OP_LESS && op <= PLUMB_OP_INT_SELECT) || op == PLUMB_OP_FLUSHED ||
           op == PLUMB_OP_RESIDUAL;
}

LANE_FUNCTION void apply(enum plumb_op op, int operands, const struct machine *machine,
                         const struct step *step)
{
    const int32_t *a = operand_row(machine, step->operands[0], 0);
    const int32_t *b = operands > 1 ? operand_row(machine, step->operands[1], 0) : a;
    const int32_t *c = operands > 2 ? operand_row(machine, step->operands[2], 0) : a;
    const ptrdiff_t a_stride = step->operands[0].stride,
                    b_stride = operands > 1 ? step->operands[1].stride : 0,
                    c_stride = operands > 2 ? step->operands[2].stride : 0;
    int32_t *result = machine->registers + step->results[0];
    const int rows = step->whole ? machine->rows : 1;
    if (op == PLUMB_OP_POW) {
        LEVEL(powers)
        (vectors_of_step(machine, step), result, a, (size_t)a_stride, b, (size_t)b_stride);
        return;
    }
    block_function *const on_block = op == PLUMB_OP_SIN    ? LEVEL(sines)
                                     : op == PLUMB_OP_COS  ? LEVEL(cosines)
                                     : op == PLUMB_OP_EXP2 ? LEVEL(exponentials)
                                     : op == PLUMB_OP_LOG2 ? LEVEL(logarithms)
                                                           : NULL;
    if (on_block) {
        on_block(vectors_of_step(machine, step), result, a, (size_t)a_stride);
        return;
    }
#define APPLY_AT(row, lane)                                                                    \
    store_int(result + (row)*ROW + (lane), value_of(op, load_int(a + (row)*a_stride + (lane)), \
                                                    load_int(b + (row)*b_stride + (lane)),     \
                                                    load_int(c + (row)*c_stride + (lane))))
    if (is_cheap(op) && rows == BLOCK_ROWS && !machine->idle) {
#pragma GCC unroll 16
        for (ptrdiff_t row = 0; row < BLOCK_ROWS; row++)
            _Pragma("GCC unroll 4") EACH_VECTOR (lane) APPLY_AT(row, lane);
        return;
    }
    EACH_VECTOR_OF (vectors_of_step(machine, step), first)
        APPLY_AT((ptrdiff_t)(first / ROW), first % ROW);
#undef APPLY_AT
}

static void look_up(const struct machine *machine, const struct step *step)
{
    const struct lookup *lookup = lookup_of(machine->routine->program, step->immediate);
    struct lookups block = {.vectors = busy_vectors(machine)};
    for (int i = 0; i < LOOKUP_OPERANDS; i++) {
        block.operands[i] = operand_row(machine, lookup_operand(step, i), 0);
        block.strides[i] = lookup_operand(step, i).stride;
    }
    for (int i = 0; i < 4; i++)
        block.results[i] = step->results[i] < 0 ? NULL : machine->registers + step->results[i];
    EACH_VECTOR_OF (block.vectors, i)
        block.lanes[i / LANES] = lanes_read(machine, (int)(i / ROW)) >> i % ROW & ALL_LANES;
    LEVEL(lookup_values)(lookup, machine->textures, &block);
    EACH_VECTOR_OF (block.vectors, i)
        for (unsigned left = block.lanes[i / LANES]; left; left &= left - 1)
            plumb_lookup_lane(machine, step, (int)(i / ROW), (int)(i % ROW) + __builtin_ctz(left));
}

const struct step *LEVEL(run_values)(const struct machine *machine, const struct step *step,
                                     const struct step *end)
{
    for (; step < end; step++) {
        switch (step->op) {
#define APPLY(NAME, name, operands, type) \
    case PLUMB_OP_##NAME: apply(PLUMB_OP_##NAME, operands, machine, step); break;
            PLUMB_OPERATIONS(APPLY)
#undef APPLY
        case PLUMB_OP_OPERANDS: break;
        case PLUMB_OP_SAMPLE: {
            if (step->immediate & SAMPLE_LOOKUP) {
                look_up(machine, step);
                break;
            }
            if (sample_levels(step->immediate)) {
                LEVEL(tap_level_values)(machine, step);
                break;
            }
            struct tap tap;
            aim_tap(&tap, machine, step);
            LEVEL(sample_values)(&tap, &machine->routine->program->profile.rules);
            break;
        }
        case PLUMB_OP_LOAD: LEVEL(load_values)(machine, step); break;
        default: return step;
        }
    }
    return end;
}
