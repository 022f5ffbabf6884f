/* What compilers make of a shader by default, for the bounds.
 *
 * Vulkan lets a compiler use any identity of real arithmetic, so no finite range holds them all.
 * These are the ones in use: the inexact rules of Mesa 22 and 26 (nir_opt_algebraic.py,
 * nir_opt_reassociate.c, nir_lower_flrp.c), and one of NVIDIA's. A rule needs a
 * place here only if it can leave the range of the formula as written. docs/bounds.md goes through
 * the others. */
#include "program/program.h"

#include <math.h>

/* A longer sum is one whose parts are read many times over, and no compiler flattens that. */
enum { MOST_TERMS = 4096 };

struct plumb_allowances plumb_allowances_for(const struct plumb_allowances *allow, enum plumb_op op,
                                             int32_t manner)
{
    struct plumb_allowances own = *allow;
    /* An exact inner product has no allowance, but in another order both may round. */
    if (manner & IS_NESTED_PRODUCT)
        own.multiply_ulp *= 2.5f;
    /* A sum or a product is one step, which the MEDIUMP after it rounds. The others have steps
     * inside, each to a half. atan's figure is that of Vulkan's table for 16 bits. */
    if (manner & IS_RELAXED &&
        (op == PLUMB_OP_DIV || op == PLUMB_OP_MIX || op == PLUMB_OP_REGROUPED ||
         (op >= PLUMB_OP_SQRT && op <= PLUMB_OP_ATAN2))) {
        own.add_ulp = own.multiply_ulp = allow->mediump_ulp;
        own.divide_ulp += allow->mediump_ulp;
        own.root_ulp += allow->mediump_ulp;
        own.exp2_ulp += allow->mediump_ulp;
        own.log2_ulp += allow->mediump_ulp;
        own.atan_ulp += 5 * allow->mediump_ulp;
    }
    return own;
}

static plumb_id in_manner(struct plumb_program *program, int32_t manner, enum plumb_op op,
                          const plumb_id operands[3])
{
    return plumb_operation(program,
                           (struct instruction){.op = op,
                                                .operands = {operands[0], operands[1], operands[2]},
                                                .immediate = manner});
}

/* One step of a formula, rounded as the shader's own are. */
static plumb_id step(struct plumb_program *program, int32_t manner, enum plumb_op op,
                     const plumb_id operands[3])
{
    plumb_id result = in_manner(program, manner, op, operands);
    return manner & IS_RELAXED ? EMIT(MEDIUMP, result) : result;
}

#define STEP(name, ...) step(program, manner, PLUMB_OP_##name, (const plumb_id[3]){__VA_ARGS__})

/* ---- Patterns ---- */

/* The operation that made `id`, if a compiler may mix it with one in `manner`. */
static struct instruction maker_of(const struct plumb_program *program, plumb_id id, int32_t manner)
{
    bool negative = false;
    struct instruction maker =
        plumb_as_written(program, plumb_look_through(program, id, manner, &negative));
    bool alike = maker.op < PLUMB_OP_CONSTANT && !((maker.immediate ^ manner) & ~IS_NESTED_PRODUCT);
    return alike && !negative ? maker : (struct instruction){.op = PLUMB_OP_COPY};
}

static bool is_number(const struct plumb_program *program, plumb_id id, float value)
{
    bool negative = false;
    id = plumb_look_through(program, id, IS_RELAXED, &negative);
    return is_constant(program, id, negative ? -value : value);
}

static bool is_known(const struct plumb_program *program, plumb_id id)
{
    return instruction_at(program, id)->known;
}

/* The other operand of `maker`, if it is `op` on `id` and something; or NO_ID. */
static plumb_id beside(struct instruction maker, enum plumb_op op, plumb_id id)
{
    if (maker.op != op || (maker.operands[0] != id && maker.operands[1] != id))
        return NO_ID;
    return maker.operands[maker.operands[0] == id];
}

/* t, if `id` is `from` - t; or NO_ID. */
static plumb_id taken_from(const struct plumb_program *program, plumb_id id, float from,
                           int32_t manner)
{
    struct instruction maker = maker_of(program, id, manner);
    return maker.op == PLUMB_OP_SUB && is_number(program, maker.operands[0], from)
               ? maker.operands[1]
               : NO_ID;
}

/* ---- Sums in any order: see number/sum.h ---- */

/* A lone term has no `terms` yet. */
struct sum {
    plumb_id bare, terms;
    float count;
};

static struct sum lone(plumb_id term)
{
    return (struct sum){term, 0, 1};
}

static struct sum negated(struct plumb_program *program, struct sum sum)
{
    return (struct sum){EMIT(NEG, sum.bare), sum.terms ? EMIT(NEG, sum.terms) : 0, sum.count};
}

static struct sum joined(struct plumb_program *program, struct sum a, struct sum b)
{
    if (!a.terms && !b.terms)
        a.terms = EMIT(TERMS, 0, 0, a.bare);
    plumb_id term = !a.terms ? a.bare : !b.terms ? b.bare : 0;
    return (struct sum){EMIT(BARE_ADD, a.bare, b.bare), EMIT(TERMS, a.terms, b.terms, term),
                        a.count + b.count};
}

/* `a` and `b` stand for the operands that are added. */
static struct sum sum_from(struct plumb_program *program, struct instruction written, struct sum a,
                           struct sum b)
{
    int32_t manner = written.immediate;
    if (written.op == PLUMB_OP_FMA)
        a = lone(STEP(MUL, written.operands[0], written.operands[1]));
    return joined(program, a, written.op == PLUMB_OP_SUB ? negated(program, b) : b);
}

static plumb_id second_term(struct instruction sum)
{
    return sum.operands[sum.op == PLUMB_OP_FMA ? 2 : 1];
}

/* The terms of `id`. A sum that has other forms too, such as a mix, stays one term. */
static struct sum terms_of(struct plumb_program *program, plumb_id id, int32_t manner)
{
    bool negative = false;
    struct instruction maker =
        maker_of(program, plumb_look_through(program, id, manner, &negative), manner);
    const struct instruction *rewritten = instruction_at(program, maker.rewritten);
    struct sum sum;
    if (is_sum(maker.op) && rewritten->op == PLUMB_OP_REGROUPED)
        sum = (struct sum){rewritten->operands[0], rewritten->operands[1],
                           float_of(instruction_at(program, rewritten->operands[2])->number.value)};
    else if (is_sum(maker.op) && !maker.rewritten)
        sum = sum_from(program, maker, lone(maker.operands[0]), lone(second_term(maker)));
    else
        return lone(id);
    return sum.count > MOST_TERMS ? lone(id) : negative ? negated(program, sum) : sum;
}

static plumb_id regrouped(struct plumb_program *program, struct sum sum, int32_t manner)
{
    return in_manner(program, manner, PLUMB_OP_REGROUPED,
                     (const plumb_id[]){sum.bare, sum.terms, plumb_float(program, sum.count)});
}

static plumb_id in_any_order(struct plumb_program *program, struct instruction written)
{
    int32_t manner = written.immediate;
    bool fused = written.op == PLUMB_OP_FMA;
    struct sum a = fused ? lone(0) : terms_of(program, written.operands[0], manner);
    struct sum b = terms_of(program, second_term(written), manner);
    /* In halves, the product inside an fma may be rounded too. */
    if (!a.terms && !b.terms && !(fused && manner & IS_RELAXED))
        return 0;
    return regrouped(program, sum_from(program, written, a, b), manner);
}

/* x + b < c becomes x < c - b for constants b and c, which is one order of x + b - c < 0. A c
 * that stands for infinity, such as FLT_MAX, swallows b. */
static plumb_id comparison(struct plumb_program *program, struct instruction written)
{
    for (int side = 0; side < 2; side++) {
        plumb_id limit = written.operands[1 - side], other = written.operands[side];
        if (!is_known(program, limit) || is_number(program, limit, 0) ||
            !(fabsf(float_of(instruction_at(program, limit)->number.value)) < 0x1p120f))
            continue;
        for (int32_t manner = 0; manner <= IS_RELAXED; manner++) {
            struct sum sum = terms_of(program, other, manner);
            if (!sum.terms)
                continue;
            sum = joined(program, sum, lone(EMIT(NEG, limit)));
            plumb_id operands[3] = {0};
            operands[side] = regrouped(program, sum, manner);
            return in_manner(program, 0, written.op, operands);
        }
    }
    return 0;
}

/* ---- Other forms ---- */

/* a + t (b - a) and a (1 - t) + b t are each taken for a mix, which may then become the other. */
static plumb_id as_mix(struct plumb_program *program, plumb_id first, plumb_id second,
                       int32_t manner)
{
    struct instruction left = maker_of(program, first, manner);
    struct instruction right = maker_of(program, second, manner);
    for (int i = 0; right.op == PLUMB_OP_MUL && i < 2; i++) {
        struct instruction span = maker_of(program, right.operands[i], manner);
        plumb_id t = right.operands[1 - i];
        if (span.op == PLUMB_OP_SUB && span.operands[1] == first)
            return STEP(MIX, first, span.operands[0], t);
        for (int k = 0; left.op == PLUMB_OP_MUL && k < 2; k++)
            if (taken_from(program, left.operands[k], 1, manner) == t)
                return STEP(MIX, left.operands[1 - k], right.operands[i], t);
    }
    return 0;
}

/* 2 t - 1 is mix(-1, 1, t), and 1 - saturate(x) is saturate(1 - x). */
static plumb_id other_difference(struct plumb_program *program, plumb_id a, plumb_id b,
                                 int32_t manner)
{
    for (int side = 0; side < 2; side++) {
        plumb_id one = side ? a : b;
        struct instruction other = maker_of(program, side ? b : a, manner);
        for (int i = 0; other.op == PLUMB_OP_MUL && is_number(program, one, 1) && i < 2; i++) {
            if (!is_number(program, other.operands[i], 2))
                continue;
            plumb_id t = other.operands[1 - i], rest = STEP(SUB, one, t);
            return side ? STEP(SUB, rest, t) : STEP(SUB, t, rest);
        }
    }
    struct instruction top = plumb_as_written(program, b);
    struct instruction bottom = plumb_as_written(program, top.operands[0]);
    if (!is_number(program, a, 1) || top.op != PLUMB_OP_MIN || bottom.op != PLUMB_OP_MAX ||
        !is_number(program, top.operands[1], 1) || !is_number(program, bottom.operands[1], 0))
        return 0;
    struct sum inner = terms_of(program, bottom.operands[0], manner);
    if (!inner.terms)
        return 0;
    plumb_id rest = regrouped(program, joined(program, negated(program, inner), lone(a)), manner);
    return EMIT(MIN, EMIT(MAX, rest, 0), a);
}

/* a / b is a times the reciprocal of b. */
static struct instruction as_product(struct plumb_program *program, struct instruction quotient)
{
    int32_t manner = quotient.immediate;
    quotient.op = PLUMB_OP_MUL;
    quotient.operands[1] = STEP(DIV, plumb_float(program, 1), quotient.operands[1]);
    return quotient;
}

/* (p q) r is (p r) q or (q r) p. Its rounding is IS_NESTED_PRODUCT's, but the first product may now
 * overflow or vanish: in halves it easily does, and otherwise it takes two constants. */
static plumb_id other_product(struct plumb_program *program, plumb_id nested, plumb_id r,
                              int32_t manner)
{
    if (taken_from(program, nested, 2, manner) == r) /* r (2 - r) is mix(r, 1, r) */
        return STEP(MIX, r, plumb_float(program, 1), r);
    bool negative = false;
    struct instruction inner =
        maker_of(program, plumb_look_through(program, nested, manner, &negative), manner);
    if (inner.op == PLUMB_OP_DIV && manner & IS_RELAXED)
        inner = as_product(program, inner);
    plumb_id result = 0;
    for (int i = 0; inner.op == PLUMB_OP_MUL && i < 2; i++) {
        if (!(manner & IS_RELAXED) &&
            !(is_known(program, r) && is_known(program, inner.operands[i])))
            continue;
        plumb_id first = STEP(MUL, inner.operands[i], r);
        const struct instruction *folded = instruction_at(program, first);
        if (!(manner & IS_RELAXED) && folded->known &&
            (fabsf(float_of(folded->number.value)) >= 0x1p-120f || is_number(program, r, 0) ||
             is_number(program, inner.operands[i], 0)))
            continue;
        plumb_id other = STEP(MUL, first, inner.operands[1 - i]);
        result = result ? EMIT(EITHER, result, other) : other;
    }
    return result && negative ? EMIT(NEG, result) : result;
}

/* Measured on NVIDIA: x (k y - 1) is k (x y) - x for a number k, and so with any signs. Then x y is
 * rounded, though k y - 1 may be exact. That form has x twice, so its range is cut to a rounding
 * either side of the written one's. */
static plumb_id multiplied_out(struct plumb_program *program, plumb_id factor, plumb_id x,
                               int32_t manner)
{
    const struct instruction sum = maker_of(program, factor, manner);
    for (int i = 0; (sum.op == PLUMB_OP_ADD || sum.op == PLUMB_OP_SUB) && i < 2; i++) {
        const plumb_id one = sum.operands[i];
        const struct instruction term = maker_of(program, sum.operands[!i], manner);
        if (term.op != PLUMB_OP_MUL || !(is_number(program, one, 1) || is_number(program, one, -1)))
            continue;
        const int k = is_known(program, term.operands[1]);
        if (instruction_at(program, term.operands[k])->op != PLUMB_OP_CONSTANT ||
            is_known(program, term.operands[!k]))
            continue;
        plumb_id parts[3] = {0};
        parts[i] = STEP(MUL, one, x);
        parts[!i] = STEP(MUL, STEP(MUL, term.operands[!k], x), term.operands[k]);
        const plumb_id written = STEP(MUL, factor, x),
                       rounding = EMIT(MUL, EMIT(ABS, parts[!i]), plumb_float(program, ULP));
        const plumb_id other =
            EMIT(MAX, step(program, manner, sum.op, parts), EMIT(SUB, written, rounding));
        return EMIT(MIN, other, EMIT(ADD, written, rounding));
    }
    return 0;
}

/* mix(a + b, a + c, t) is a + mix(b, c, t). */
static plumb_id other_mix(struct plumb_program *program, const plumb_id operands[3], int32_t manner)
{
    struct instruction from = maker_of(program, operands[0], manner);
    struct instruction to = maker_of(program, operands[1], manner);
    for (int i = 0; i < 2 && (from.op == PLUMB_OP_ADD || from.op == PLUMB_OP_SUB); i++) {
        plumb_id a = from.operands[i], b = from.operands[1 - i], c = beside(to, PLUMB_OP_ADD, a);
        if (to.op == PLUMB_OP_SUB && to.operands[0] == a)
            c = EMIT(NEG, to.operands[1]);
        if (c != NO_ID && (i == 0 || from.op == PLUMB_OP_ADD))
            return STEP(ADD, a,
                        STEP(MIX, from.op == PLUMB_OP_SUB ? EMIT(NEG, b) : b, c, operands[2]));
    }
    return 0;
}

static plumb_id other_form(struct plumb_program *program, struct instruction written)
{
    const plumb_id a = written.operands[0], b = written.operands[1];
    const int32_t manner = written.immediate & ~IS_NESTED_PRODUCT;
    plumb_id form = 0;
    switch (written.op) {
    case PLUMB_OP_ADD:
        form = as_mix(program, a, b, manner);
        return form ? form : as_mix(program, b, a, manner);
    case PLUMB_OP_SUB: return other_difference(program, a, b, manner);
    case PLUMB_OP_MUL: {
        for (int i = 0; i < (manner & IS_RELAXED ? 2 : 4); i++) {
            const plumb_id next = (i < 2 ? other_product : multiplied_out)(
                program, written.operands[i % 2], written.operands[!(i % 2)], manner);
            form = form && next ? EMIT(EITHER, form, next) : form | next;
        }
        return form;
    }
    case PLUMB_OP_DIV:
        return manner & IS_RELAXED
                   ? other_product(program, a, as_product(program, written).operands[1], manner)
                   : 0;
    case PLUMB_OP_MIX: return other_mix(program, written.operands, manner);
    case PLUMB_OP_FROM_INT: { /* float(int(x)) is trunc(x), however large x is */
        struct instruction inner = plumb_as_written(program, a);
        return inner.op == PLUMB_OP_TO_INT ? EMIT(TRUNC, inner.operands[0]) : 0;
    }
    default: return 0;
    }
}

plumb_id plumb_as_rewritten(struct plumb_program *program, struct instruction written)
{
    if (program->profile.allow.exact_arithmetic || program->precise)
        return 0;
    if (is_comparison(written.op))
        return comparison(program, written);
    if (written.op == PLUMB_OP_SELECT)
        return plumb_as_extreme(program, written);
    if (written.op == PLUMB_OP_MIN || written.op == PLUMB_OP_MAX)
        return plumb_without_nan(program, written);
    if (!(written.immediate & IS_RELAXED) && plumb_is_hermite(program, written))
        return EMIT(MIN, plumb_operation(program, written), plumb_float(program, 1 + 16 * ULP));
    plumb_id result = is_sum(written.op) ? in_any_order(program, written)
                                         : plumb_as_unit_component(program, written);
    plumb_id other = other_form(program, written);
    if (!other)
        return result;
    return EMIT(EITHER, result ? result : plumb_operation(program, written), other);
}
