/* Results that ranges leave open, though a language or the shape of a formula settles them. */
#include "program/program.h"

#include <float.h>
#include <math.h>

enum { DEEPEST_SEARCH = 6 };

static struct instruction written_at(const struct plumb_program *program, plumb_id id)
{
    return plumb_as_written(program, plumb_look_through(program, id, IS_RELAXED, &(bool){false}));
}

static bool is_whole_number(const struct plumb_program *program, plumb_id id)
{
    const struct instruction *instruction = instruction_at(program, id);
    return instruction->known &&
           rintf(float_of(instruction->number.value)) == float_of(instruction->number.value);
}

/* A truth under which Direct3D says that the value is NaN (D3D 3.1.3); 0 if there is none. A
 * compiler may multiply a whole power out, and drop a factor of 0. */
static plumb_id nan_when(struct plumb_program *program, plumb_id id, int depth)
{
    const struct instruction maker = written_at(program, id);
    const plumb_id a = maker.operands[0], b = maker.operands[1];
    if (maker.op == PLUMB_OP_SQRT || maker.op == PLUMB_OP_RSQRT || maker.op == PLUMB_OP_LOG2 ||
        (maker.op == PLUMB_OP_POW && !is_whole_number(program, b)))
        return EMIT(LESS, a, plumb_float(program, -FLT_MIN));
    const bool passes_on = maker.op == PLUMB_OP_ADD || maker.op == PLUMB_OP_SUB ||
                           maker.op == PLUMB_OP_DIV || maker.op == PLUMB_OP_SQUARE ||
                           maker.op == PLUMB_OP_ABS || maker.op == PLUMB_OP_EXP2 ||
                           (maker.op == PLUMB_OP_MUL && a != 0 && b != 0);
    if (!passes_on || depth == DEEPEST_SEARCH)
        return 0;
    const plumb_id first = nan_when(program, a, depth + 1),
                   second = b ? nan_when(program, b, depth + 1) : 0;
    return first && second ? EMIT(OR, first, second) : first | second;
}

plumb_id plumb_without_nan(struct plumb_program *program, struct instruction extreme)
{
    plumb_id result = 0;
    for (int i = 0; program->follows_direct3d && i < 2; i++) {
        const plumb_id when = nan_when(program, extreme.operands[i], 0);
        if (when)
            result = EMIT(SELECT, when, extreme.operands[1 - i],
                          result ? result : plumb_operation(program, extreme));
    }
    return result;
}

/* Unlike min and max, it keeps a NaN in its last operand. */
plumb_id plumb_as_extreme(struct plumb_program *program, struct instruction selection)
{
    const struct instruction test = plumb_as_written(program, selection.operands[0]);
    const plumb_id chosen = selection.operands[1], kept = selection.operands[2];
    const bool lesser = test.operands[0] == chosen && test.operands[1] == kept;
    if ((test.op != PLUMB_OP_LESS && test.op != PLUMB_OP_LESS_EQUAL) ||
        (!lesser && (test.operands[1] != chosen || test.operands[0] != kept)))
        return 0;
    const plumb_id extreme = lesser ? EMIT(MIN, chosen, kept) : EMIT(MAX, chosen, kept);
    return EMIT(SELECT, EMIT(LESS_EQUAL, kept, plumb_float(program, INFINITY)), extreme, kept);
}

static bool is_clamped(const struct plumb_program *program, plumb_id id)
{
    const struct instruction upper = written_at(program, id),
                             lower = written_at(program, upper.operands[0]);
    return upper.op == PLUMB_OP_MIN && is_constant(program, upper.operands[1], 1) &&
           lower.op == PLUMB_OP_MAX && lower.operands[1] == 0;
}

bool plumb_is_hermite(const struct plumb_program *program, struct instruction product)
{
    const struct instruction square = plumb_as_written(program, product.operands[0]),
                             rest = plumb_as_written(program, product.operands[1]);
    const struct instruction twice = plumb_as_written(program, rest.operands[1]);
    return product.op == PLUMB_OP_MUL && square.op == PLUMB_OP_SQUARE && rest.op == PLUMB_OP_SUB &&
           is_constant(program, rest.operands[0], 3) && twice.op == PLUMB_OP_MUL &&
           is_constant(program, twice.operands[0], 2) && twice.operands[1] == square.operands[0] &&
           is_clamped(program, square.operands[0]);
}

/* 1 if `id` is a sum of squares with that of `x` among them, 0 if without it, and else -1. */
static int has_square_of(const struct plumb_program *program, plumb_id id, plumb_id x, int depth)
{
    const struct instruction maker = plumb_as_written(program, id);
    if (maker.op == PLUMB_OP_SQUARE)
        return maker.operands[0] == x;
    if (maker.op != PLUMB_OP_ADD || depth == DEEPEST_SEARCH)
        return -1;
    return has_square_of(program, maker.operands[0], x, depth + 1) |
           has_square_of(program, maker.operands[1], x, depth + 1);
}

/* The other operand, if `id` is the greater of that and a number of at least `least`; or 0. */
static plumb_id floored(const struct plumb_program *program, plumb_id id, float least)
{
    const struct instruction maker = plumb_as_written(program, id);
    for (int i = 0; maker.op == PLUMB_OP_MAX && i < 2; i++) {
        const struct instruction *floor = instruction_at(program, maker.operands[i]);
        if (floor->known && float_of(floor->number.low) >= least)
            return maker.operands[!i];
    }
    return 0;
}

/* x * inversesqrt(max(dot(v, v), tiny)), or x / max(length(v), tiny), for a component x of v. */
static bool is_safely_normalised(const struct plumb_program *program, struct instruction written)
{
    for (int i = 0; written.op == PLUMB_OP_MUL && i < 2; i++) {
        const struct instruction root = plumb_as_written(program, written.operands[i]);
        if (root.op == PLUMB_OP_RSQRT &&
            has_square_of(program, floored(program, root.operands[0], FLT_MIN),
                          written.operands[!i], 0) > 0)
            return true;
    }
    if (written.op != PLUMB_OP_DIV)
        return false;
    const struct instruction length =
        plumb_as_written(program, floored(program, written.operands[1], 0x1p-63f));
    return length.op == PLUMB_OP_SQRT &&
           has_square_of(program, length.operands[0], written.operands[0], 0) > 0;
}

/* Where v may be 0, ranges divide its doubt by `tiny`. */
plumb_id plumb_as_unit_component(struct plumb_program *program, struct instruction written)
{
    if (written.immediate & IS_RELAXED || !is_safely_normalised(program, written))
        return 0;
    const struct plumb_allowances *allow = &program->profile.allow;
    const float most =
        1 +
        (allow->root_ulp + allow->divide_ulp + 4 * (allow->add_ulp + allow->multiply_ulp)) * ULP;
    const plumb_id plain = plumb_operation(program, written);
    return EMIT(
        SELECT, EMIT(LESS_EQUAL, plain, plumb_float(program, INFINITY)),
        EMIT(MIN, EMIT(MAX, plain, plumb_float(program, -most)), plumb_float(program, most)),
        plain);
}

/* What `id` adds to `base`, times `sign`; or NO_ID. */
static plumb_id offset_from(const struct plumb_program *program, plumb_id id, plumb_id base,
                            int sign)
{
    bool negative = false;
    const struct instruction sum =
        plumb_as_written(program, plumb_look_through(program, id, IS_RELAXED, &negative));
    if (base == 0 && negative && sign < 0)
        return plumb_look_through(program, id, IS_RELAXED, &negative);
    if (negative || sum.op != (sign > 0 ? PLUMB_OP_ADD : PLUMB_OP_SUB))
        return NO_ID;
    return sum.operands[0] == base               ? sum.operands[1]
           : sign > 0 && sum.operands[1] == base ? sum.operands[0]
                                                 : NO_ID;
}

/* A truth under which `to` is not below `from`. Rounding is monotonic, so c - w and c + w are in
 * order if w is not negative, though their ranges overlap. */
static plumb_id in_order(struct plumb_program *program, plumb_id from, plumb_id to)
{
    const plumb_id centres[] = {from, to, 0, written_at(program, from).operands[0]};
    for (int i = 0; i < 4; i++) {
        const plumb_id below = from == centres[i] ? 0 : offset_from(program, from, centres[i], -1),
                       above = to == centres[i]  ? 0
                               : centres[i] == 0 ? to
                                                 : offset_from(program, to, centres[i], 1);
        if (below != NO_ID && above != NO_ID)
            return EMIT(AND, EMIT(LESS_EQUAL, 0, below), EMIT(LESS_EQUAL, 0, above));
    }
    return EMIT(LESS_EQUAL, from, to);
}

/* Drivers divide by the width of 0, and clamp the infinity. A width of next to nothing does the
 * same, and leaves only a rise of next to nothing in doubt. */
plumb_id plumb_step_share(struct plumb_program *program, plumb_id from, plumb_id to, plumb_id rise,
                          plumb_id width)
{
    const struct instruction *known = instruction_at(program, width);
    if (known->known && float_of(known->number.value) == 0) /* llvmpipe's compiler makes it 0 */
        return EMIT(EITHER, 0, plumb_float(program, 1));
    if (!program->profile.allow.equal_edges ||
        (known->known && (float_of(known->number.low) > 0 || float_of(known->number.high) < 0)) ||
        (program->picture_only && !(known->known && instruction_at(program, rise)->known)))
        return 0;
    program->auxiliary = true;
    const plumb_id least = plumb_float(program, 0x1p-60f), ordered = in_order(program, from, to);
    rise = EMIT(SELECT, EMIT(LESS, width, least), EMIT(EITHER, rise, EMIT(ADD, rise, least)), rise);
    const plumb_id share = plumb_operation(
        program,
        (struct instruction){
            .op = PLUMB_OP_DIV,
            .operands = {rise, EMIT(SELECT, ordered, EMIT(MAX, width, least), width)},
            .immediate =
                program->relaxed && program->profile.allow.mediump_ulp > 0 ? IS_RELAXED : 0});
    const plumb_id clamped = EMIT(MIN, EMIT(MAX, share, 0), plumb_float(program, 1));
    program->auxiliary = false;
    return clamped;
}
