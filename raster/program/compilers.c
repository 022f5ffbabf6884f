/* What a GPU's compiler makes of an operation, by the profile's arithmetic rule. NVIDIA's part was
 * read from the machine code of driver 580. Only the picture follows it: the bounds hold for any
 * compiler (rewrites.c), so one that does otherwise raises no false alarm. The exception is
 * SwiftShader's sine, which only the bounds follow. */
#include "number/half.h"
#include "program/program.h"

/* The instruction whose value the picture has for `id`. One from a branch or loop that has ended
 * cannot be taken apart, and passes for a copy. */
static struct instruction maker_of(const struct plumb_program *program, plumb_id id)
{
    const struct instruction *maker = instruction_at(program, id);
    while (maker->op == PLUMB_OP_COMPILED || maker->op == PLUMB_OP_MEDIUMP)
        maker = instruction_at(program, maker->operands[0]);
    bool open = maker->region == 0 || instruction_at(program, maker->region)->open;
    return open ? *maker : (struct instruction){.op = PLUMB_OP_COPY};
}

static plumb_id negated_if(struct plumb_program *program, plumb_id id, bool negative)
{
    return negative ? EMIT(NEG, id) : id;
}

struct product {
    plumb_id left, right;
    bool negative;
};

static bool find_product(const struct plumb_program *program, plumb_id id, struct product *product)
{
    struct instruction maker = maker_of(program, id);
    bool negative = false;
    for (; maker.op == PLUMB_OP_NEG; negative = !negative)
        maker = maker_of(program, maker.operands[0]);
    *product =
        (struct product){maker.operands[0], maker.operands[maker.op == PLUMB_OP_MUL], negative};
    return maker.op == PLUMB_OP_MUL || maker.op == PLUMB_OP_SQUARE;
}

/* Of two products, the first is fused and the second is rounded. */
static plumb_id fuse(struct plumb_program *program, plumb_id a, plumb_id b, bool subtract)
{
    struct product product;
    bool first = find_product(program, a, &product);
    if (!first && !find_product(program, b, &product))
        return NO_ID;
    plumb_id left = negated_if(program, product.left, product.negative != (subtract && !first));
    plumb_id addend = first ? negated_if(program, b, subtract) : a;
    return EMIT(FMA, left, product.right, addend);
}

/* (x + y * z) - x is y * z, as when one mix feeds another. */
static plumb_id cancel(struct plumb_program *program, plumb_id a, plumb_id b)
{
    struct instruction sum = maker_of(program, a);
    return sum.op == PLUMB_OP_FMA && sum.operands[2] == b
               ? EMIT(MUL, sum.operands[0], sum.operands[1])
               : NO_ID;
}

/* By any instruction before `sum`. One from long ago is taken to have been. */
static bool was_read(const struct plumb_program *program, plumb_id id, plumb_id sum)
{
    bool read = sum < id;
    for (plumb_id later = id + 1, between = 0; !read && later < sum; later++) {
        const struct instruction *instruction = instruction_at(program, later);
        for (int i = 0; i < 3 && !instruction->auxiliary; i++)
            read |= instruction->operands[i] == id;
        read |= (between += !instruction->auxiliary) >= 1024;
    }
    return read;
}

/* A loop is unrolled by four, and what is left by two. If each turn adds the same to a total that
 * it does not read, the turns of one such group add their product at once. */
static plumb_id repeated_sum(struct plumb_program *program, plumb_id sum, plumb_id total,
                             plumb_id term)
{
    plumb_id totals[4] = {total}; /* as it was one turn ago, two turns ago... */
    int turns = 1;
    for (plumb_id earlier = total; earlier != 0 && turns <= 256; turns++) {
        struct instruction maker = plumb_as_written(program, earlier);
        if (earlier != term && (maker.op != PLUMB_OP_ADD || maker.operands[1] != term ||
                                maker_of(program, earlier).op == PLUMB_OP_COPY))
            break;
        earlier = earlier == term ? 0 : maker.operands[0];
        if (turns < 4)
            totals[turns] = earlier;
    }
    int group = turns % 4 == 0 ? 4 : turns % 4 == 2 ? 2 : 1;
    if (group == 1 || (total != term && was_read(program, total, sum)))
        return NO_ID;
    plumb_id count = plumb_float(program, (float)group);
    return EMIT(FMA, term, count, totals[group - 1]);
}

static plumb_id difference(struct plumb_program *program, plumb_id a, plumb_id b)
{
    plumb_id result = cancel(program, a, b);
    return result != NO_ID ? result : fuse(program, a, b, true);
}

static bool is_literal(const struct plumb_program *program, plumb_id id)
{
    const struct instruction *instruction = instruction_at(program, id);
    return instruction->op == PLUMB_OP_CONSTANT && instruction->immediate != IS_UNIFORM;
}

static bool is_unit(const struct plumb_program *program, plumb_id id)
{
    return is_literal(program, id) && (is_constant(program, id, 1) || is_constant(program, id, -1));
}

/* y * x + addend. If y is a product with a literal, that is multiplied in last. */
static plumb_id literal_last(struct plumb_program *program, plumb_id y, plumb_id x, plumb_id addend)
{
    struct product inner;
    if (!find_product(program, y, &inner) || !is_literal(program, inner.right))
        return EMIT(FMA, y, x, addend);
    const plumb_id rest = EMIT(MUL, inner.left, x);
    return EMIT(FMA, negated_if(program, rest, inner.negative), inner.right, addend);
}

/* x * -1 is -x. A factor that is 1 more or less than some y is multiplied out, as (1 - y) * x is
 * x - y * x, even where y is itself a product. */
static plumb_id product_with(struct plumb_program *program, plumb_id factor, plumb_id x)
{
    if (is_unit(program, factor) && is_constant(program, factor, -1))
        return EMIT(NEG, x);
    const struct instruction written = plumb_as_written(program, factor),
                             compiled = maker_of(program, factor),
                             sum = written.op == PLUMB_OP_MIX ? compiled : written;
    const bool subtracts = sum.op == PLUMB_OP_SUB;
    for (int i = 0; compiled.op != PLUMB_OP_COPY && (subtracts || sum.op == PLUMB_OP_ADD) && i < 2;
         i++) {
        if (!is_unit(program, sum.operands[i]))
            continue;
        const plumb_id y = negated_if(program, sum.operands[!i], subtracts && i == 0);
        const bool less = is_constant(program, sum.operands[i], -1) != (subtracts && i == 1);
        return literal_last(program, y, x, negated_if(program, x, less));
    }
    return NO_ID;
}

/* NO_ID if it stays a plain product. */
static plumb_id multiplied_out(struct plumb_program *program, plumb_id a, plumb_id b)
{
    const plumb_id result = product_with(program, a, b);
    return result != NO_ID ? result : product_with(program, b, a);
}

/* A product with the reciprocal, and that of a reciprocal or a square root is found another way. */
static plumb_id quotient(struct plumb_program *program, plumb_id a, plumb_id b)
{
    struct instruction divisor = maker_of(program, b);
    plumb_id inverse = divisor.op == PLUMB_OP_NVIDIA_RECIPROCAL ? EMIT(COPY, divisor.operands[0])
                       : divisor.op == PLUMB_OP_NVIDIA_SQRT
                           ? EMIT(NVIDIA_RSQRT, divisor.operands[0])
                           : EMIT(NVIDIA_RECIPROCAL, b);
    if (is_unit(program, a))
        return negated_if(program, inverse, is_constant(program, a, -1));
    const plumb_id result = product_with(program, a, inverse);
    return result != NO_ID ? result : EMIT(MUL, a, inverse);
}

/* In mix(a, b, b.w), where b is itself a mix from a, b.w - a.w cancels to a product. That product
 * then stands alone, and is not fused into b.w. */
static plumb_id share_beside(struct plumb_program *program, plumb_id from, plumb_id to,
                             plumb_id share)
{
    const struct instruction inner = maker_of(program, to), own = maker_of(program, share);
    if (inner.op != PLUMB_OP_FMA || own.op != PLUMB_OP_FMA || inner.operands[2] != from ||
        inner.operands[0] != own.operands[0])
        return share;
    const plumb_id product = EMIT(MUL, own.operands[0], own.operands[1]);
    return EMIT(ADD, product, own.operands[2]);
}

static plumb_id mix(struct plumb_program *program, plumb_id from, plumb_id to, plumb_id share)
{
    share = share_beside(program, from, to, share);
    const plumb_id written = EMIT(SUB, to, from), fused = difference(program, to, from),
                   step = fused != NO_ID ? EMIT(COMPILED, fused, written) : written,
                   moved = is_literal(program, from) && is_literal(program, to)
                               ? product_with(program, share, step)
                               : multiplied_out(program, step, share);
    return moved != NO_ID ? EMIT(ADD, moved, from) : EMIT(FMA, share, step, from);
}

static plumb_id as_nvidia(struct plumb_program *program, plumb_id id, struct instruction written)
{
    plumb_id a = written.operands[0], b = written.operands[1], c = written.operands[2];
    switch (written.op) {
    case PLUMB_OP_ADD: {
        plumb_id result = fuse(program, a, b, false);
        return result != NO_ID ? result : repeated_sum(program, id, a, b);
    }
    case PLUMB_OP_SUB: return difference(program, a, b);
    case PLUMB_OP_MUL: return multiplied_out(program, a, b);
    case PLUMB_OP_SQUARE: return multiplied_out(program, a, a);
    case PLUMB_OP_DIV: return quotient(program, a, b);
    case PLUMB_OP_MIX: return mix(program, a, b, c);
    case PLUMB_OP_SQRT: return EMIT(NVIDIA_SQRT, a);
    case PLUMB_OP_RSQRT: return EMIT(NVIDIA_RSQRT, a);
    case PLUMB_OP_SIN: return EMIT(NVIDIA_SIN, a);
    case PLUMB_OP_COS: return EMIT(NVIDIA_COS, a);
    case PLUMB_OP_EXP2: return EMIT(NVIDIA_EXP2, a);
    case PLUMB_OP_LOG2: return EMIT(NVIDIA_LOG2, a);
    case PLUMB_OP_POW: return EMIT(NVIDIA_POW, a, b);
    default: return NO_ID;
    }
}

/* SwiftShader's sine is a polynomial of degree 5 (ShaderCore.cpp), which is exact where the sine is
 * 0 or 1. Its error is at most 0.00019, and at most 0.0027 of the sine times the cosine. */
static plumb_id swiftshader_wave(struct plumb_program *program, plumb_id wave)
{
    const bool was_precise = plumb_precise(program, true);
    plumb_id other = EMIT(SUB, plumb_float(program, 1), EMIT(SQUARE, wave));
    plumb_id error = EMIT(MUL, EMIT(ABS, wave), EMIT(SQRT, EMIT(MAX, other, 0)));
    error =
        EMIT(MIN, EMIT(MUL, error, plumb_float(program, 0.0027f)), plumb_float(program, 0.00019f));
    wave = EMIT(EITHER, EMIT(EITHER, wave, EMIT(SUB, wave, error)), EMIT(ADD, wave, error));
    plumb_precise(program, was_precise);
    return wave;
}

plumb_id plumb_as_compiled(struct plumb_program *program, plumb_id id)
{
    const struct instruction written = *instruction_at(program, id);
    const plumb_id *operands = written.operands;
    plumb_id compiled = NO_ID;
    if (program->profile.rules.arithmetic == PLUMB_ARITHMETIC_RULE_SWIFTSHADER)
        return written.op == PLUMB_OP_SIN || written.op == PLUMB_OP_COS
                   ? swiftshader_wave(program, id)
                   : id;
    const bool phone = program->profile.rules.arithmetic == PLUMB_ARITHMETIC_RULE_PHONE;
    if (program->profile.rules.arithmetic == PLUMB_ARITHMETIC_RULE_NVIDIA)
        compiled = as_nvidia(program, id, written);
    else if (phone && written.op == PLUMB_OP_MEDIUMP)
        compiled = EMIT(SHORTEN, operands[0],
                        plumb_int(program, HALF_ROUNDS | HALF_FLUSHES | HALF_OVERFLOWS));
    else if (written.op == PLUMB_OP_ADD || written.op == PLUMB_OP_SUB)
        compiled = fuse(program, operands[0], operands[1], written.op == PLUMB_OP_SUB);
    return compiled == NO_ID ? id : EMIT(COMPILED, compiled, id);
}
