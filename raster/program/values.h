/* The one definition of each operation on values. */
#ifndef PLUMB_PROGRAM_VALUES_H
#define PLUMB_PROGRAM_VALUES_H

#include "number/half.h"
#include "number/maths.h"
#include "number/scalar.h"
#include "nvidia/number/functions.h"
#include "nvidia/texture/codes.h"

#include <plumbline/program.h>

LANE_FUNCTION vfloat round_inward(vfloat x)
{
    return with_sign(round_down(magnitude(x)), x);
}

LANE_FUNCTION vint saturate_to_int(vfloat x)
{
    vint whole = to_int(confine(x, -0x1p31f, 0x1.fffffep30f));
    return pick_int(x >= 0x1p31f, splat_int(INT32_MAX), whole & ~is_nan(x));
}

LANE_FUNCTION vint saturate_to_uint(vfloat x)
{
    vint upper = x >= 0x1p31f;
    return saturate_to_int(greater(pick(upper, x - 0x1p31f, x), splat(0))) | (upper & SIGN_BIT);
}

LANE_FUNCTION vfloat from_uint(vint x)
{
    return to_float((vint)((vuint)x >> 16)) * 65536.0f + to_float(x & 0xffff);
}

LANE_FUNCTION vint divide_int(vint a, vint b)
{
    vint trouble = (b == 0) | ((a == INT32_MIN) & (b == -1));
    return a / pick_int(trouble, splat_int(1), b) | (b == 0);
}

LANE_FUNCTION vint divide_uint(vint a, vint b)
{
    return (vint)((vuint)a / (vuint)pick_int(b == 0, splat_int(1), b)) | (b == 0);
}

/* A third each: -1, 1, and spread between them, since errors that all go one way find the most. */
LANE_FUNCTION vfloat random_share(vfloat x, vint seed)
{
    vuint bits = (vuint)pick_int(is_nan(x), splat_int(0), (vint)(x + 0.0f)) ^ (vuint)seed;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 16) * SCRAMBLE_FACTOR;
    return confine(to_float((vint)bits >> 8) * (3 * 0x1p-23f), -1, 1);
}

/* Knuth's two-sum. */
LANE_FUNCTION vfloat sum_residual(vfloat x, vfloat y)
{
    const vfloat sum = x + y, y_part = sum - x;
    return (x - (sum - y_part)) + (y - y_part);
}

/* A little over 2^-24 of x moves it by just one step. */
LANE_FUNCTION vfloat rounded_toward(vfloat x, vfloat residual, vfloat way)
{
    const vint up = (way > 0.0f) & (residual > 0.0f), down = (way < 0.0f) & (residual < 0.0f);
    const vfloat step = splat(0x1.000002p-24f);
    return pick(up | down, fused(magnitude(x), pick(up, step, -step), x), x);
}

/* With a constant `op`, this compiles to that operation alone. */
LANE_FUNCTION vint value_of(enum plumb_op op, vint a, vint b, vint c)
{
    vfloat x = (vfloat)a, y = (vfloat)b, z = (vfloat)c;
    switch (op) {
    case PLUMB_OP_ADD: return (vint)(x + y);
    case PLUMB_OP_SUB: return (vint)(x - y);
    case PLUMB_OP_MUL: return (vint)(x * y);
    case PLUMB_OP_DIV: return (vint)(x / y);
    case PLUMB_OP_SQUARE: return (vint)(x * x);
    case PLUMB_OP_FMA: return (vint)fused(x, y, z);
    case PLUMB_OP_MUL_ADD: return (vint)(x * y + z);
    case PLUMB_OP_MIX: return (vint)(x * (1.0f - z) + y * z);
    case PLUMB_OP_NEG: return a ^ SIGN_BIT;
    case PLUMB_OP_ABS: return (vint)magnitude(x);
    case PLUMB_OP_MIN: return (vint)pick(is_nan(y), x, lesser(x, y));
    case PLUMB_OP_MAX: return (vint)pick(is_nan(y), x, greater(x, y));
    case PLUMB_OP_FLOOR: return (vint)round_down(x);
    case PLUMB_OP_CEIL: return (vint)round_up(x);
    case PLUMB_OP_TRUNC: return (vint)round_inward(x);
    case PLUMB_OP_ROUND: return (vint)round_even(x);
    case PLUMB_OP_FRACT: return (vint)(x - round_down(x));
    case PLUMB_OP_SQRT: return (vint)square_root(x);
    case PLUMB_OP_RSQRT: return (vint)(1.0f / square_root(x));
    case PLUMB_OP_SIN: return (vint)LEVEL(sine)(x);
    case PLUMB_OP_COS: return (vint)LEVEL(cosine)(x);
    case PLUMB_OP_EXP2: return (vint)LEVEL(exponential)(x);
    case PLUMB_OP_LOG2: return (vint)LEVEL(logarithm)(x);
    case PLUMB_OP_POW: return (vint)LEVEL(power)(x, y);
    case PLUMB_OP_ATAN2: return (vint)LEVEL(arctangent)(x, y);
    case PLUMB_OP_LESS: return x < y;
    case PLUMB_OP_LESS_EQUAL: return x <= y;
    case PLUMB_OP_EQUAL: return x == y;
    case PLUMB_OP_AND:
    case PLUMB_OP_BIT_AND: return a & b;
    case PLUMB_OP_OR:
    case PLUMB_OP_BIT_OR: return a | b;
    case PLUMB_OP_NOT: return ~a;
    case PLUMB_OP_SELECT:
    case PLUMB_OP_INT_SELECT: return pick_int(a, b, c);
    case PLUMB_OP_INT_ADD: return (vint)((vuint)a + (vuint)b);
    case PLUMB_OP_INT_SUB: return (vint)((vuint)a - (vuint)b);
    case PLUMB_OP_INT_MUL: return (vint)((vuint)a * (vuint)b);
    case PLUMB_OP_INT_DIV: return divide_int(a, b);
    case PLUMB_OP_UINT_DIV: return divide_uint(a, b);
    case PLUMB_OP_INT_MIN: return lesser_int(a, b);
    case PLUMB_OP_INT_MAX: return greater_int(a, b);
    case PLUMB_OP_BIT_XOR: return a ^ b;
    case PLUMB_OP_SHIFT_LEFT: return (vint)((vuint)a << (vuint)(b & 31));
    case PLUMB_OP_INT_SHIFT_RIGHT: return a >> (b & 31);
    case PLUMB_OP_UINT_SHIFT_RIGHT: return (vint)((vuint)a >> (vuint)(b & 31));
    case PLUMB_OP_INT_LESS: return a < b;
    case PLUMB_OP_UINT_LESS: return (vuint)a < (vuint)b;
    case PLUMB_OP_INT_EQUAL: return a == b;
    case PLUMB_OP_TO_INT: return saturate_to_int(x);
    case PLUMB_OP_TO_UINT: return saturate_to_uint(x);
    case PLUMB_OP_FROM_INT: return (vint)to_float(a);
    case PLUMB_OP_FROM_UINT: return (vint)from_uint(a);
    case PLUMB_OP_TO_BITS: return pick_int(is_nan(x), splat_int(CANONICAL_NAN), a);
    case PLUMB_OP_TO_HALF: return to_half(x);
    case PLUMB_OP_FROM_HALF: return (vint)from_half(a);
    case PLUMB_OP_SHORTEN: return (vint)shorten(x, b);
    case PLUMB_OP_RANDOM: return (vint)random_share(x, b);
    case PLUMB_OP_FLUSHED: return a & ~(magnitude(x) < y);
    case PLUMB_OP_RESIDUAL: return (vint)sum_residual(x, y);
    case PLUMB_OP_ROUNDED: return (vint)rounded_toward(x, y, z);
    case PLUMB_OP_NVIDIA_RECIPROCAL: return (vint)LEVEL(nvidia_reciprocal)(x);
    case PLUMB_OP_NVIDIA_SQRT: return (vint)LEVEL(nvidia_sqrt)(x);
    case PLUMB_OP_NVIDIA_RSQRT: return (vint)LEVEL(nvidia_rsqrt)(x);
    case PLUMB_OP_NVIDIA_SIN: return (vint)LEVEL(nvidia_sine)(x);
    case PLUMB_OP_NVIDIA_COS: return (vint)LEVEL(nvidia_cosine)(x);
    case PLUMB_OP_NVIDIA_EXP2: return (vint)LEVEL(nvidia_exp2)(x);
    case PLUMB_OP_NVIDIA_LOG2: return (vint)LEVEL(nvidia_log2)(x);
    case PLUMB_OP_NVIDIA_POW: return (vint)LEVEL(nvidia_exp2)(y * LEVEL(nvidia_log2)(x));
    case PLUMB_OP_NVIDIA_SRGB: return (vint)nvidia_srgb_value(nvidia_srgb(confine(x, 0, 1)));
    case PLUMB_OP_NVIDIA_SRGB_ALPHA:
        return (vint)(to_float(nvidia_srgb_alpha(confine(x, 0, 1))) / 255.0f);
    default: return a; /* FROM_BITS, COPY, COMPILED and those that only widen a range */
    }
}

#endif
