/* The one definition of each operation on ranges.
 *
 * A range is two words. Floats are intervals (number/interval.h). Integers are signed intervals.
 * Truths are integers too, and true is -1: so `low` says "possibly" and `high` says "certainly". */
#ifndef PLUMB_PROGRAM_RANGES_H
#define PLUMB_PROGRAM_RANGES_H

#include "number/sum.h"
#include "program/program.h"
#include "program/values.h"

struct range {
    vint low, high;
};

LANE_FUNCTION struct range load_range(const int32_t *lanes)
{
    return (struct range){load_int(lanes), load_int(lanes + ROW)};
}

LANE_FUNCTION void store_range(int32_t *lanes, struct range x)
{
    store_int(lanes, x.low);
    store_int(lanes + ROW, x.high);
}

LANE_FUNCTION struct interval as_interval(struct range x)
{
    return (struct interval){(vfloat)x.low, (vfloat)x.high};
}

LANE_FUNCTION struct range as_range(struct interval x)
{
    return (struct range){(vint)x.low, (vint)x.high};
}

LANE_FUNCTION struct range truth(vint possibly, vint certainly)
{
    return (struct range){possibly, certainly};
}

LANE_FUNCTION struct range pick_range(vint mask, struct range yes, struct range no)
{
    return (struct range){pick_int(mask, yes.low, no.low), pick_int(mask, yes.high, no.high)};
}

LANE_FUNCTION struct range int_hull(struct range a, struct range b)
{
    return (struct range){lesser_int(a.low, b.low), greater_int(a.high, b.high)};
}

LANE_FUNCTION struct range any_int_unless(vint known, struct range x)
{
    return pick_range(known, x, (struct range){splat_int(INT32_MIN), splat_int(INT32_MAX)});
}

LANE_FUNCTION struct range choose(struct range condition, struct range yes, struct range no,
                                  struct range either)
{
    return pick_range(condition.high, yes, pick_range(condition.low, either, no));
}

/* For an integer operation that is monotonic in each operand where `monotonic` holds. */
LANE_FUNCTION struct range int_corners(enum plumb_op op, struct range a, struct range b,
                                       vint monotonic)
{
    vint p = value_of(op, a.low, b.low, a.low), q = value_of(op, a.low, b.high, a.low);
    vint r = value_of(op, a.high, b.low, a.low), s = value_of(op, a.high, b.high, a.low);
    struct range corners = {lesser_int(lesser_int(p, q), lesser_int(r, s)),
                            greater_int(greater_int(p, q), greater_int(r, s))};
    return any_int_unless(monotonic | ((a.low == a.high) & (b.low == b.high)), corners);
}

LANE_FUNCTION vfloat int_size(struct range x)
{
    return largest((struct interval){to_float(x.low), to_float(x.high)});
}

/* The bits in which a range's numbers may differ: the highest in which its ends do, and all below.
 */
LANE_FUNCTION vint open_bits(struct range x)
{
    vint open = x.low ^ x.high;
    for (int shift = 1; shift < 32; shift *= 2)
        open |= open >> shift;
    return open;
}

/* From the bits that are surely set in the result, and those that may be. */
LANE_FUNCTION struct range int_bitwise(enum plumb_op op, struct range a, struct range b)
{
    const vint x = open_bits(a), y = open_bits(b);
    struct range bits = {(a.low ^ b.low) & ~(x | y), (a.low ^ b.low) | x | y};
    if (op != PLUMB_OP_BIT_XOR)
        bits = (struct range){value_of(op, a.low & ~x, b.low & ~y, x),
                              value_of(op, a.low | x, b.low | y, x)};
    bits = any_int_unless((bits.low ^ bits.high) >= 0, bits);
    if (op != PLUMB_OP_BIT_AND)
        return bits;
    /* A mask that keeps all the open bits keeps the order, and none makes a natural number larger.
     */
    bits = pick_range((x >= 0) & (y == 0) & ((b.low & x) == x),
                      (struct range){a.low & b.low, a.high & b.low}, bits);
    bits.high = lesser_int(bits.high, lesser_int(pick_int(a.low >= 0, a.high, bits.high),
                                                 pick_int(b.low >= 0, b.high, bits.high)));
    return bits;
}

/* Where signed and unsigned order agree within the range. */
LANE_FUNCTION vint one_sign(struct range x)
{
    return (x.low ^ x.high) >= 0;
}

LANE_FUNCTION struct range monotonic(enum plumb_op op, struct range x)
{
    return (struct range){value_of(op, x.low, x.low, x.low), value_of(op, x.high, x.high, x.high)};
}

/* The range of an operation whose allowance may be nothing. */
LANE_FUNCTION struct range exact_range_of(enum plumb_op op, struct range a, struct range b,
                                          struct range c)
{
    struct interval x = as_interval(a), y = as_interval(b);
    vint count_fits = (b.low >= 0) & (b.high < 32), number = ~is_nan(x.low);
    vint no_zero = (b.low > 0) | (b.high < 0);
    if (op == PLUMB_OP_FLOOR || op == PLUMB_OP_CEIL ||
        (op >= PLUMB_OP_LESS && op <= PLUMB_OP_EQUAL)) {
        a = as_range(x = maybe_flushed(x));
        y = maybe_flushed(y);
    }
    switch (op) {
    case PLUMB_OP_NEG: return as_range(interval_neg(x));
    case PLUMB_OP_ABS: return as_range(interval_abs(x));
    case PLUMB_OP_MIN: return as_range(interval_min(x, y));
    case PLUMB_OP_MAX: return as_range(interval_max(x, y));
    case PLUMB_OP_FLOOR:
    case PLUMB_OP_CEIL:
    case PLUMB_OP_TRUNC:
    case PLUMB_OP_ROUND: return monotonic(op, a);
    case PLUMB_OP_LESS: return truth(~(x.low >= y.high), x.high < y.low);
    case PLUMB_OP_LESS_EQUAL: return truth(~(x.low > y.high), x.high <= y.low);
    case PLUMB_OP_EQUAL:
        return truth(~((x.low > y.high) | (x.high < y.low)), (x.low == y.high) & (x.high == y.low));
    case PLUMB_OP_AND: return truth(a.low & b.low, a.high & b.high);
    case PLUMB_OP_OR: return truth(a.low | b.low, a.high | b.high);
    case PLUMB_OP_NOT: return truth(~a.high, ~a.low);
    case PLUMB_OP_SELECT: return choose(a, b, c, as_range(hull(y, as_interval(c))));
    case PLUMB_OP_INT_SELECT: return choose(a, b, c, int_hull(b, c));
    case PLUMB_OP_INT_ADD:
    case PLUMB_OP_INT_SUB: return int_corners(op, a, b, int_size(a) + int_size(b) < 2e9f);
    case PLUMB_OP_INT_MUL: return int_corners(op, a, b, int_size(a) * int_size(b) < 2e9f);
    case PLUMB_OP_INT_DIV: return any_int_unless(no_zero, int_corners(op, a, b, a.low > INT32_MIN));
    case PLUMB_OP_UINT_DIV:
        return any_int_unless(no_zero, int_corners(op, a, b, (a.low | b.low) >= 0));
    case PLUMB_OP_INT_MIN:
        return (struct range){lesser_int(a.low, b.low), lesser_int(a.high, b.high)};
    case PLUMB_OP_INT_MAX:
        return (struct range){greater_int(a.low, b.low), greater_int(a.high, b.high)};
    case PLUMB_OP_BIT_AND:
    case PLUMB_OP_BIT_OR:
    case PLUMB_OP_BIT_XOR: return int_bitwise(op, a, b);
    case PLUMB_OP_SHIFT_LEFT:
        /* It keeps the order also if the bits that it drops, and the new sign, are the same for
         * all. */
        return int_corners(op, a, b,
                           count_fits &
                               ((int_size(a) * (vfloat)(((b.high & 31) + 127) << 23) < 2e9f) |
                                ((b.low == b.high) &
                                 (((vuint)(a.low ^ a.high) >> (vuint)(31 - (b.low & 31))) == 0))));
    case PLUMB_OP_INT_SHIFT_RIGHT: return int_corners(op, a, b, count_fits);
    case PLUMB_OP_UINT_SHIFT_RIGHT: {
        /* A range that spans zero holds both the least and the greatest unsigned number. */
        struct range whole =
            pick_range(one_sign(a), a, (struct range){splat_int(0), splat_int(-1)});
        return int_corners(op, whole, b, count_fits & ((a.low >= 0) | (b.low > 0)));
    }
    case PLUMB_OP_INT_LESS: return truth(a.low < b.high, a.high < b.low);
    case PLUMB_OP_UINT_LESS: {
        vint ordered = one_sign(a) & one_sign(b);
        return truth(~ordered | ((vuint)a.low < (vuint)b.high),
                     ordered & ((vuint)a.high < (vuint)b.low));
    }
    case PLUMB_OP_INT_EQUAL:
        return truth((a.low <= b.high) & (b.low <= a.high), (a.low == b.high) & (a.high == b.low));
    case PLUMB_OP_TO_INT: return any_int_unless(largest(x) <= 0x1p31f, monotonic(op, a));
    case PLUMB_OP_TO_UINT:
        return any_int_unless((x.low > -1.0f) & (x.high < 0x1p32f) & one_sign(monotonic(op, a)),
                              monotonic(op, a));
    case PLUMB_OP_MEDIUMP_INT: {
        struct range kept = {b.low, (vint)((vuint)b.high + UINT16_MAX)};
        return pick_range((a.low >= kept.low) & (a.high <= kept.high), a, int_hull(a, kept));
    }
    case PLUMB_OP_DIVERGENT:
    case PLUMB_OP_UNWRITTEN: return as_range(anything_where(c.low & ~b.high, x));
    case PLUMB_OP_RANDOM: return as_range((struct interval){splat(-1), splat(1)});
    case PLUMB_OP_FLUSHED: {
        const vint most = pick_int(is_nan(y.high), (vint)splat(INFINITY), b.high);
        return as_range(hull(as_interval((struct range){value_of(op, a.low, b.low, most),
                                                        value_of(op, a.high, b.low, most)}),
                             as_interval((struct range){value_of(op, a.low, most, most),
                                                        value_of(op, a.high, most, most)})));
    }
    case PLUMB_OP_RESIDUAL:
        return as_range(finite_or_anything(
            pick_interval((x.low == x.high) & (y.low == y.high), point(sum_residual(x.low, y.low)),
                          widen(point(splat(0)), (largest(x) + largest(y)) * ULP))));
    case PLUMB_OP_ROUNDED: {
        const vint unknown = is_nan(y.low) | is_nan((vfloat)c.low);
        return as_range(finite_or_anything(
            (struct interval){rounded_toward(x.low, pick(unknown, splat(-1), y.low),
                                             pick(unknown, splat(-1), (vfloat)c.low)),
                              rounded_toward(x.high, pick(unknown, splat(1), y.high),
                                             pick(unknown, splat(1), (vfloat)c.high))}));
    }
    case PLUMB_OP_BARE_ADD: return as_range((struct interval){x.low + y.low, x.high + y.high});
    case PLUMB_OP_TERMS: return as_range(interval_terms(x, y, as_interval(c)));
    case PLUMB_OP_TO_BITS: /* an interval does not record the sign of a zero */
        return any_int_unless((x.low > 0.0f) | (x.high < 0.0f),
                              int_hull(a, (struct range){a.high, a.low}));
    case PLUMB_OP_FROM_BITS:
        return as_range(anything_where(~one_sign(a), hull(point(x.low), point(x.high))));
    case PLUMB_OP_TO_HALF: {
        vint below = half_below(x.low), above = half_above(x.high);
        struct range halves = {lesser_int(below, above), greater_int(below, above)};
        struct range all = {splat_int(0), splat_int(0xffff)};
        vint zero = (x.low == 0.0f) & (x.high == 0.0f);
        all.high = pick_int(zero, splat_int(0x8000), all.high);
        return pick_range(number & ((x.low > 0.0f) | (x.high < 0.0f)), halves, all);
    }
    case PLUMB_OP_FROM_HALF:
        return as_range(anything_where((a.low >> 15) != (a.high >> 15),
                                       hull(point(from_half(a.low)), point(from_half(a.high)))));
    case PLUMB_OP_SHORTEN:
        return as_range(anything_where(
            b.low != b.high, (struct interval){shorten(x.low, b.low), shorten(x.high, b.low)}));
    case PLUMB_OP_PIN: {
        const vint end = a.low & ~(b.low & ~(magnitude(x.low) < INFINITY));
        return (struct range){end, end};
    }
    case PLUMB_OP_COMPILED:
    case PLUMB_OP_EITHER: return as_range(hull(x, y));
    default: return a; /* COPY, and those that only warn */
    }
}

/* NVIDIA's functions are as near the ideal ones as was measured, whatever the profile allows. */
LANE_FUNCTION struct interval nvidia_range_of(enum plumb_op op, struct interval x,
                                              struct interval y)
{
    const struct plumb_allowances own = {.multiply_ulp = 1, PLUMB_NVIDIA_FUNCTION_ERRORS};
    struct range ends = as_range(x);
    switch (op) {
    case PLUMB_OP_NVIDIA_RECIPROCAL: return interval_div(point(splat(1)), x, &own);
    case PLUMB_OP_NVIDIA_SQRT: return interval_sqrt(x, &own);
    case PLUMB_OP_NVIDIA_RSQRT: return interval_rsqrt(x, &own);
    case PLUMB_OP_NVIDIA_SIN:
        return interval_wave(x, as_interval(monotonic(PLUMB_OP_SIN, ends)), 0.25f, &own);
    case PLUMB_OP_NVIDIA_COS:
        return interval_wave(x, as_interval(monotonic(PLUMB_OP_COS, ends)), 0, &own);
    case PLUMB_OP_NVIDIA_EXP2: return interval_exp2(x, &own);
    case PLUMB_OP_NVIDIA_LOG2: return interval_log2(x, &own);
    default: return interval_pow(x, y, &own);
    }
}

/* With a constant `op`, this compiles to that operation alone. */
LANE_FUNCTION struct range range_of(enum plumb_op op, struct range a, struct range b,
                                    struct range c, const struct plumb_allowances *allow)
{
    struct interval x = as_interval(a), y = as_interval(b), z = as_interval(c), result;
    switch (op) {
    case PLUMB_OP_ADD: result = interval_add(x, y, allow); break;
    case PLUMB_OP_SUB: result = interval_add(x, interval_neg(y), allow); break;
    case PLUMB_OP_MUL: result = interval_mul(x, y, allow); break;
    case PLUMB_OP_DIV: result = interval_div(x, y, allow); break;
    case PLUMB_OP_SQUARE: result = interval_square(x, allow); break;
    case PLUMB_OP_FMA:
    case PLUMB_OP_MUL_ADD: result = interval_add(interval_mul(x, y, allow), z, allow); break;
    case PLUMB_OP_MIX: result = interval_mix(x, y, z, allow); break;
    case PLUMB_OP_REGROUPED: return as_range(interval_regrouped(x, y, z.low, allow));
    case PLUMB_OP_FRACT: result = interval_fract(x, allow); break;
    case PLUMB_OP_FROM_INT:
    case PLUMB_OP_FROM_UINT:
        result = pick_interval(one_sign(a) | splat_int(-(op == PLUMB_OP_FROM_INT)),
                               as_interval(monotonic(op, a)),
                               (struct interval){splat(0), splat(0x1p32f)});
        return as_range(allow->exact_arithmetic ? result : interval_converted(result, allow));
    case PLUMB_OP_SQRT: result = interval_sqrt(x, allow); break;
    case PLUMB_OP_RSQRT: result = interval_rsqrt(x, allow); break;
    case PLUMB_OP_SIN:
        result = interval_wave(x, as_interval(monotonic(op, a)), 0.25f, allow);
        break;
    case PLUMB_OP_COS: result = interval_wave(x, as_interval(monotonic(op, a)), 0, allow); break;
    case PLUMB_OP_EXP2: result = interval_exp2(x, allow); break;
    case PLUMB_OP_LOG2: result = interval_log2(x, allow); break;
    case PLUMB_OP_POW: result = interval_pow(x, y, allow); break;
    case PLUMB_OP_ATAN2: result = interval_atan2(x, y, allow); break;
    case PLUMB_OP_NVIDIA_RECIPROCAL:
    case PLUMB_OP_NVIDIA_SQRT:
    case PLUMB_OP_NVIDIA_RSQRT:
    case PLUMB_OP_NVIDIA_SIN:
    case PLUMB_OP_NVIDIA_COS:
    case PLUMB_OP_NVIDIA_EXP2:
    case PLUMB_OP_NVIDIA_LOG2:
    case PLUMB_OP_NVIDIA_POW: result = nvidia_range_of(op, x, y); break;
    case PLUMB_OP_NVIDIA_SRGB:
    case PLUMB_OP_NVIDIA_SRGB_ALPHA:
        result = pick_interval(is_nan(x.low), (struct interval){splat(0), splat(1)},
                               as_interval(monotonic(op, a)));
        break;
    case PLUMB_OP_MEDIUMP: result = interval_mediump(x, allow); break;
    default: return exact_range_of(op, a, b, c);
    }
    if (allow->exact_arithmetic) {
        /* An operand that an operation does not take is the constant 0. The sign of a zero, which
         * an interval does not record, matters only on the cut of atan2. */
        vint certain =
            (x.low == x.high) & (y.low == y.high) & (z.low == z.high) & ~is_nan(result.low);
        if (op == PLUMB_OP_ATAN2)
            certain &= x.low != 0.0f;
        result = pick_interval(certain, point((vfloat)value_of(op, a.low, b.low, c.low)), result);
    }
    return as_range(result);
}

LANE_FUNCTION bool may_be_misused(enum plumb_op op)
{
    return has_domain(op) || (op >= PLUMB_OP_DIVERGENT && op <= PLUMB_OP_UNORDERED_EDGES);
}

LANE_FUNCTION vint is_narrow(struct interval x)
{
    return x.high - x.low < 0x1p-10f * (1.0f + largest(x));
}

/* The lanes where the shader asks for what a GPU need not define. Operands that are merely
 * uncertain are not its fault. */
LANE_FUNCTION vint is_misused(enum plumb_op op, struct range a, struct range b, struct range c,
                              struct range result)
{
    if (only_widens(op))
        return c.low & ~b.low;
    return is_narrow(as_interval(a)) & is_narrow(as_interval(b)) & is_nan((vfloat)result.low);
}

/* On a vector in the machine's registers. Returns the lanes in which it is misused. */
LANE_FUNCTION unsigned apply_to_ranges(enum plumb_op op, int32_t *result, const int32_t *a,
                                       const int32_t *b, const int32_t *c,
                                       const struct plumb_allowances *allow)
{
    const struct range x = load_range(a), y = load_range(b), z = load_range(c),
                       range = range_of(op, x, y, z, allow);
    store_range(result, range);
    return may_be_misused(op) ? mask_bits(is_misused(op, x, y, z, range)) : 0;
}

#endif
