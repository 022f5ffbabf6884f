/* A legal run's arithmetic: each operation as some correct GPU might do it.
 *
 * It checks the bounds, so it shares none of their reasoning: it builds an ordinary program that
 * really rounds the other way, regroups, or keeps halves. The seed chooses a GPU's habits, and each
 * expression's form chooses what the compiler does there, so one expression has one result. */
#include "program/program.h"

#include <float.h>
#include <math.h>

enum { MOST_TERMS = 24 };

struct run {
    struct plumb_program *program;
    const struct plumb_allowances *allow;
    struct habits gpu;
    uint32_t choices; /* of this expression, used up a few bits at a time */
    int32_t manner;
};

#define NUMBER(value) plumb_float(program, (float)(value))

static uint32_t choose(struct run *run, uint32_t count)
{
    run->choices = scramble(run->choices);
    return run->choices % count;
}

static plumb_id random_share(const struct run *run, plumb_id x, uint32_t salt)
{
    struct plumb_program *program = run->program;
    return EMIT(RANDOM, x, plumb_int(program, (int32_t)scramble(run->gpu.seed + salt)));
}

static plumb_id flushed_below(struct plumb_program *program, plumb_id x, float least)
{
    const struct instruction *maker = instruction_at(program, x);
    while (maker->op == PLUMB_OP_COMPILED)
        maker = instruction_at(program, maker->operands[0]);
    return maker->op == PLUMB_OP_FLUSHED && least == FLT_MIN ? x : EMIT(FLUSHED, x, NUMBER(least));
}

static plumb_id flushed(const struct run *run, plumb_id x)
{
    return run->gpu.flushes ? flushed_below(run->program, x, FLT_MIN) : x;
}

/* Which way to round `x`: a number of that sign. */
static plumb_id direction(const struct run *run, plumb_id x)
{
    struct plumb_program *program = run->program;
    return run->gpu.rounding == TOWARD_ZERO ? EMIT(NEG, x)
           : run->gpu.rounding == AT_RANDOM ? random_share(run, x, 0)
                                            : NUMBER(run->gpu.rounding == UPWARD ? 1 : -1);
}

/* `x` is a result rounded to nearest, and `residual` what that left out. */
static plumb_id rounded(const struct run *run, plumb_id x, plumb_id residual)
{
    struct plumb_program *program = run->program;
    return flushed(
        run, run->gpu.rounding == TO_NEAREST ? x : EMIT(ROUNDED, x, residual, direction(run, x)));
}

static plumb_id as_half(const struct run *run, plumb_id x)
{
    struct plumb_program *program = run->program;
    plumb_id bits = EMIT(TO_HALF, x), inner = EMIT(FROM_HALF, bits);
    plumb_id outer = EMIT(FROM_HALF, EMIT(INT_ADD, bits, plumb_int(program, 1)));
    plumb_id outward =
        run->gpu.rounding == TO_NEAREST
            ? EMIT(LESS, EMIT(ABS, EMIT(SUB, outer, x)), EMIT(ABS, EMIT(SUB, x, inner)))
            : EMIT(LESS, 0, EMIT(MUL, direction(run, x), x));
    plumb_id inexact = EMIT(LESS, EMIT(ABS, inner), EMIT(ABS, x));
    x = EMIT(SELECT, EMIT(AND, inexact, outward), outer, inner);
    return run->gpu.flushes ? flushed_below(program, x, 0x1p-14f) : x;
}

/* A step inside an operation, at the operation's precision. */
static plumb_id stepped(const struct run *run, plumb_id x)
{
    return run->gpu.halves && run->manner & IS_RELAXED ? as_half(run, x) : x;
}

static plumb_id add(const struct run *run, plumb_id a, plumb_id b)
{
    struct plumb_program *program = run->program;
    a = flushed(run, a);
    b = flushed(run, b);
    return stepped(run, rounded(run, EMIT(ADD, a, b), EMIT(RESIDUAL, a, b)));
}

static plumb_id multiply(const struct run *run, plumb_id a, plumb_id b)
{
    struct plumb_program *program = run->program;
    a = flushed(run, a);
    b = flushed(run, b);
    plumb_id product = EMIT(MUL, a, b);
    return stepped(run, rounded(run, product, EMIT(FMA, a, b, EMIT(NEG, product))));
}

static plumb_id multiply_add(struct run *run, plumb_id a, plumb_id b, plumb_id c)
{
    struct plumb_program *program = run->program;
    if (choose(run, 2))
        return add(run, multiply(run, a, b), c);
    plumb_id fused = EMIT(FMA, flushed(run, a), flushed(run, b), flushed(run, c));
    return stepped(run, flushed(run, fused));
}

/* A function that is off by up to `ulp`. Our own is off by 1, and so is the product here. */
static plumb_id approximate(const struct run *run, enum plumb_op op, plumb_id a, plumb_id b,
                            float ulp)
{
    struct plumb_program *program = run->program;
    plumb_id x = plumb_operation(
        program,
        (struct instruction){.op = op, .operands = {flushed(run, a), b ? flushed(run, b) : 0}});
    plumb_id factor =
        EMIT(FMA, random_share(run, x, op), NUMBER(fmaxf(ulp - 2, 0) * ULP), NUMBER(1));
    return flushed(run, EMIT(MUL, x, factor));
}

static plumb_id moved(const struct run *run, plumb_id x, float most, uint32_t salt)
{
    struct plumb_program *program = run->program;
    return EMIT(FMA, random_share(run, x, salt), NUMBER(fmaxf(most, 0)), x);
}

static plumb_id logarithm(const struct run *run, plumb_id x)
{
    plumb_id exact = approximate(run, PLUMB_OP_LOG2, x, 0, run->allow->log2_ulp);
    return stepped(run, moved(run, exact, run->allow->log2_absolute, 1));
}

/* ---- Sums and products, regrouped ---- */

struct terms {
    int count;
    struct term {
        plumb_id id;
        bool negative;
    } at[MOST_TERMS];
};

/* The operation behind `id`, if the compiler may take it apart. */
static struct instruction inner_operation(const struct run *run, plumb_id id, bool *negative)
{
    struct instruction inner =
        plumb_as_written(run->program, plumb_look_through(run->program, id, run->manner, negative));
    bool alike = inner.op < PLUMB_OP_CONSTANT && !(run->manner & IS_PRECISE) &&
                 (inner.immediate & ~IS_NESTED_PRODUCT) == run->manner;
    return alike ? inner : (struct instruction){.op = PLUMB_OP_COPY};
}

static void gather(const struct run *run, struct terms *terms, struct term term, int room)
{
    bool negative = term.negative;
    struct instruction inner = inner_operation(run, term.id, &negative);
    if (!run->gpu.rewrites || room - terms->count < 2 ||
        (inner.op != PLUMB_OP_ADD && inner.op != PLUMB_OP_SUB)) {
        terms->at[terms->count++] = term;
        return;
    }
    gather(run, terms, (struct term){inner.operands[0], negative}, room - 1);
    gather(run, terms, (struct term){inner.operands[1], negative != (inner.op == PLUMB_OP_SUB)},
           room);
}

static plumb_id signed_id(struct plumb_program *program, struct term term)
{
    return term.negative ? EMIT(NEG, term.id) : term.id;
}

/* Takes out a term at random, or the first that is known if constants are to be folded first. */
static struct term take(struct run *run, struct terms *terms, bool constant)
{
    int index = (int)choose(run, (uint32_t)terms->count);
    for (int i = terms->count - 1; constant && i >= 0; i--)
        index = instruction_at(run->program, terms->at[i].id)->known ? i : index;
    struct term term = terms->at[index];
    terms->at[index] = terms->at[--terms->count];
    return term;
}

static plumb_id sum_of(struct run *run, struct terms *terms)
{
    struct plumb_program *program = run->program;
    for (bool constants = choose(run, 2); terms->count > 1;) {
        struct term a = take(run, terms, constants), b = take(run, terms, constants);
        bool negative = b.negative;
        struct instruction product = inner_operation(run, b.id, &negative);
        plumb_id left = signed_id(program, (struct term){product.operands[0], negative});
        plumb_id sum = product.op == PLUMB_OP_MUL || product.op == PLUMB_OP_SQUARE
                           ? multiply_add(run, left, product.operands[product.op == PLUMB_OP_MUL],
                                          signed_id(program, a))
                           : add(run, signed_id(program, a), signed_id(program, b));
        terms->at[terms->count++] =
            (struct term){EMIT(COMPILED, sum, 0), false}; /* not to be taken apart */
    }
    return terms->at[0].id;
}

static plumb_id sum(struct run *run, plumb_id a, plumb_id b, bool subtract)
{
    struct terms terms = {0};
    gather(run, &terms, (struct term){a, false}, MOST_TERMS - 1);
    gather(run, &terms, (struct term){b, subtract}, MOST_TERMS);
    return sum_of(run, &terms);
}

static plumb_id product(struct run *run, plumb_id a, plumb_id b)
{
    bool negative = false, swapped = choose(run, 2);
    struct instruction inner = inner_operation(run, swapped ? b : a, &negative);
    if (!run->gpu.rewrites || inner.op != PLUMB_OP_MUL)
        return multiply(run, a, b);
    uint32_t first = choose(run, 2);
    plumb_id partial = multiply(run, inner.operands[first], swapped ? a : b);
    return signed_id(run->program,
                     (struct term){multiply(run, partial, inner.operands[1 - first]), negative});
}

/* x + b < c is taken as x < c - b. */
static plumb_id comparison(struct run *run, struct instruction written)
{
    plumb_id *operands = written.operands;
    for (int side = 0; side < 2; side++) {
        struct terms terms = {0};
        if (!run->program->precise && instruction_at(run->program, operands[1 - side])->known &&
            choose(run, 2))
            gather(run, &terms, (struct term){operands[side], false}, 2);
        if (terms.count < 2)
            continue;
        struct term moving = take(run, &terms, true);
        moving.negative = !moving.negative;
        operands[1 - side] = add(run, operands[1 - side], signed_id(run->program, moving));
        operands[side] = signed_id(run->program, terms.at[0]);
        break;
    }
    return plumb_operation(
        run->program,
        (struct instruction){.op = written.op,
                             .operands = {flushed(run, operands[0]), flushed(run, operands[1])}});
}

/* ---- The operations ---- */

static plumb_id mix(struct run *run, plumb_id a, plumb_id b, plumb_id t)
{
    struct plumb_program *program = run->program;
    switch (run->manner & IS_PRECISE ? 0 : choose(run, 3)) {
    case 0: return multiply_add(run, b, t, multiply(run, a, add(run, NUMBER(1), EMIT(NEG, t))));
    case 1: return multiply_add(run, add(run, b, EMIT(NEG, a)), t, a);
    default: return multiply_add(run, b, t, multiply_add(run, EMIT(NEG, a), t, a));
    }
}

static plumb_id quotient(struct run *run, plumb_id a, plumb_id b)
{
    struct plumb_program *program = run->program;
    b = flushed(run, b);
    if (run->allow->divide_ulp < 2.5f || (choose(run, 2) && !run->gpu.reciprocates))
        return flushed(run, EMIT(DIV, flushed(run, a), b));
    plumb_id inverse = EMIT(DIV, NUMBER(1), b);
    inverse =
        rounded(run, inverse, EMIT(MUL, EMIT(FMA, EMIT(NEG, inverse), b, NUMBER(1)), inverse));
    return multiply(run, a, stepped(run, inverse));
}

static plumb_id wave(const struct run *run, enum plumb_op op, plumb_id x)
{
    plumb_id exact = approximate(run, op, x, 0, 0);
    return moved(run, exact, run->allow->sine_absolute - 2 * ULP, op);
}

/* NO_ID if it has only one result. */
static plumb_id float_operation(struct run *run, struct instruction written)
{
    struct plumb_program *program = run->program;
    const struct plumb_allowances *allow = run->allow;
    const plumb_id a = written.operands[0], b = written.operands[1], c = written.operands[2];
    switch (written.op) {
    case PLUMB_OP_ADD:
    case PLUMB_OP_SUB: return sum(run, a, b, written.op == PLUMB_OP_SUB);
    case PLUMB_OP_MUL: return product(run, a, b);
    case PLUMB_OP_SQUARE: return multiply(run, a, a);
    case PLUMB_OP_FMA: return multiply_add(run, a, b, c);
    case PLUMB_OP_MIX: return mix(run, a, b, c);
    case PLUMB_OP_DIV: return quotient(run, a, b);
    case PLUMB_OP_FLOOR: return EMIT(FLOOR, flushed(run, a));
    case PLUMB_OP_CEIL: return EMIT(CEIL, flushed(run, a));
    case PLUMB_OP_FRACT: return add(run, a, EMIT(NEG, EMIT(FLOOR, flushed(run, a))));
    case PLUMB_OP_SQRT:
    case PLUMB_OP_RSQRT: return approximate(run, written.op, a, 0, allow->root_ulp);
    case PLUMB_OP_SIN:
    case PLUMB_OP_COS: return wave(run, written.op, a);
    case PLUMB_OP_EXP2: return approximate(run, PLUMB_OP_EXP2, a, 0, allow->exp2_ulp);
    case PLUMB_OP_LOG2: return logarithm(run, a);
    case PLUMB_OP_POW:
        return approximate(run, PLUMB_OP_EXP2, multiply(run, b, logarithm(run, a)), 0,
                           allow->exp2_ulp);
    case PLUMB_OP_ATAN2: return approximate(run, PLUMB_OP_ATAN2, a, b, allow->atan_ulp);
    case PLUMB_OP_EITHER: return choose(run, 2) ? b : NO_ID;
    case PLUMB_OP_MEDIUMP: return run->gpu.halves ? as_half(run, a) : NO_ID;
    case PLUMB_OP_DIVERGENT:
    case PLUMB_OP_UNWRITTEN:
        return EMIT(SELECT, EMIT(OR, b, EMIT(NOT, c)), a, choose(run, 2) ? NUMBER(0.6180f) : 0);
    default: return NO_ID;
    }
}

static struct run run_for(struct plumb_program *program, plumb_id id, struct habits gpu)
{
    return (struct run){.program = program,
                        .allow = &program->profile.allow,
                        .gpu = gpu,
                        .choices = scramble(gpu.seed) ^ instruction_at(program, id)->form,
                        .manner = instruction_at(program, id)->immediate & ~IS_NESTED_PRODUCT};
}

plumb_id plumb_with_habits(struct plumb_program *program, plumb_id id, struct habits habits)
{
    const struct instruction written = *instruction_at(program, id);
    struct run run = run_for(program, id, habits);
    if (program->profile.allow.exact_arithmetic)
        return id;
    if (is_comparison(written.op))
        return comparison(&run, written);
    if (written.op == PLUMB_OP_MEDIUMP_INT && habits.halves)
        return plumb_wrap_short(program, written);
    plumb_id result = float_operation(&run, written);
    return result == NO_ID ? id : EMIT(COMPILED, result, id);
}

static struct habits habits_of(const struct plumb_profile *profile)
{
    const uint32_t seed = profile->rules.legal_run, bits = scramble(seed);
    return (struct habits){.seed = seed,
                           .rounding = (enum rounding)(bits % ROUNDING_COUNT),
                           .flushes = bits >> 8 & 1,
                           .halves = bits >> 9 & 3 && profile->allow.mediump_ulp >= 0x1p13f,
                           .rewrites = bits >> 11 & 3};
}

/* A product with a uniform of 0. */
static bool is_switched_off(const struct plumb_program *program, plumb_id id, int depth)
{
    const struct instruction written = plumb_as_written(program, id);
    return written.known ? written.number.low == 0 && written.number.high == 0
                         : written.op == PLUMB_OP_MUL && depth > 0 &&
                               (is_switched_off(program, written.operands[0], depth - 1) ||
                                is_switched_off(program, written.operands[1], depth - 1));
}

plumb_id plumb_as_legal_run(struct plumb_program *program, plumb_id id)
{
    /* Such a term must not change how the rest of a position is worked out. */
    const struct instruction written = *instruction_at(program, id);
    if (keeps_positions(program) && (written.op == PLUMB_OP_ADD || written.op == PLUMB_OP_SUB) &&
        is_switched_off(program, written.operands[1], 4))
        return written.operands[0];
    return plumb_with_habits(program, id, habits_of(&program->profile));
}

plumb_id plumb_nudge(struct plumb_program *program, plumb_id x, float most)
{
    if (!program->profile.rules.legal_run || !(most > 0))
        return x;
    struct run run = run_for(program, x, habits_of(&program->profile));
    program->auxiliary = true;
    x = moved(&run, x, most, 2);
    program->auxiliary = false;
    return x;
}
