/* Shortcuts to the functions of maths.lanes.c, for machines that fuse a product and a sum. They add
 * up the same series, in half the instructions and with other roundings. Those can change the float
 * only if the double is next to a tie, so each says which lanes it is sure of. */
#ifndef PLUMB_NUMBER_QUICK_MATHS_H
#define PLUMB_NUMBER_QUICK_MATHS_H

#include "number/maths.h"

#define LN2 0.69314718055994530942
/* pi / 2 in two parts; the first has 33 bits, so its multiples up to 2^20 are exact. */
#define QUARTER_TURN_HEAD 0x1.921fb544p0
#define QUARTER_TURN_TAIL 0x1.0b4611a626331p-34

static const double exponential_series[] = {1.0,       1.0,       1.0 / 2,    1.0 / 6,    1.0 / 24,
                                            1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320};
static const double logarithm_series[] = {1.0,     1.0 / 3,  1.0 / 5,  1.0 / 7,
                                          1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15};
static const double sine_series[] = {1.0,          -1.0 / 6,        1.0 / 120,         -1.0 / 5040,
                                     1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800.0};
enum { ROOT_HALF_BITS = 0x3f3504f3 };

#ifdef X86_INT
/* Half of the lanes. */
typedef double vpart __attribute__((vector_size(4 * LANES)));

LANE_FUNCTION vpart part_of_lanes(vfloat x, int upper)
{
#if LANES == 16
    return _mm512_cvtps_pd(upper ? _mm512_extractf32x8_ps(x, 1) : _mm512_castps512_ps256(x));
#else
    return _mm256_cvtps_pd(upper ? _mm256_extractf128_ps(x, 1) : _mm256_castps256_ps128(x));
#endif
}

LANE_FUNCTION vfloat join_parts(const vpart x[2])
{
#if LANES == 16
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(x[0])), _mm512_cvtpd_ps(x[1]),
                              1);
#else
    return _mm256_set_m128(_mm256_cvtpd_ps(x[1]), _mm256_cvtpd_ps(x[0]));
#endif
}

LANE_FUNCTION vpart fused_series(vpart x, const double *c, int terms)
{
    vpart sum = X86(set1_pd)(c[terms - 1]);
#pragma GCC unroll 8
    for (int i = terms - 2; i >= 0; i--)
        sum = X86(fmadd_pd)(sum, x, X86(set1_pd)(c[i]));
    return sum;
}

/* Rounding to a float drops 29 bits. The two ways to a logarithm differ by under 2^4 of the least
 * of those, and to a power, whose exponent is under 2^7, by under 2^12. */
LANE_FUNCTION bool is_near_tie(const vpart x[2])
{
    const vuint dropped = (vuint)X86(shuffle_ps)((vfloat)x[0], (vfloat)x[1], 0x88) << 3;
    return any_lane(dropped - (0x80000000u - (1u << 17)) < 1u << 18);
}

LANE_FUNCTION vint is_positive_normal(vfloat x)
{
    return (x >= FLT_MIN) & (x <= FLT_MAX);
}

LANE_FUNCTION void fused_logarithm(vfloat x, vpart result[2])
{
    const vuint from_root = (vuint)x - ROOT_HALF_BITS;
    const vfloat exponent = to_float((vint)from_root >> 23),
                 mantissa = (vfloat)((from_root & 0x7fffff) + ROOT_HALF_BITS);
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        const vpart m = part_of_lanes(mantissa, i), s = (m - 1.0) / (m + 1.0);
        result[i] = X86(fmadd_pd)(s * (2 / LN2), fused_series(s * s, logarithm_series, 8),
                                  part_of_lanes(exponent, i));
    }
}

LANE_FUNCTION unsigned quick_logarithm(vfloat x, vfloat *result)
{
    vpart wide[2];
    fused_logarithm(x, wide);
    *result = join_parts(wide);
    return is_near_tie(wide) ? 0 : mask_bits(is_positive_normal(x));
}

/* Floats count the half turns. Where that gives one more than doubles do, the sine rounds to 1. */
LANE_FUNCTION unsigned quick_sine(vfloat x, unsigned quarters, vfloat *result)
{
    const vint small = magnitude(x) < 1024.0f;
    const vfloat half_turns = round_even(fused((vfloat)((vint)x & small), splat((float)(1 / PI)),
                                               splat(0.5f * (float)quarters))),
                 steps = fused(half_turns, splat(2), splat(0.0f - (float)quarters));
    vpart wide[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        const vpart taken = part_of_lanes(steps, i),
                    r = X86(fnmadd_pd)(taken, X86(set1_pd)(QUARTER_TURN_TAIL),
                                       X86(fnmadd_pd)(taken, X86(set1_pd)(QUARTER_TURN_HEAD),
                                                      part_of_lanes(x, i)));
        wide[i] = r * fused_series(r * r, sine_series, 7);
    }
    *result = (vfloat)((vuint)join_parts(wide) ^ (vuint)to_int(half_turns) << 31);
    return is_near_tie(wide) ? 0 : mask_bits(small);
}

LANE_FUNCTION unsigned quick_exponential(vfloat x, vfloat *result)
{
    const vfloat whole = round_even(confine(x, -125, 126)), rest = x - whole;
    vpart wide[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        wide[i] = fused_series(part_of_lanes(rest, i) * LN2, exponential_series, 9);
    const vint vanishes = x < -161.0f;
    *result = (vfloat)(((vuint)join_parts(wide) + ((vuint)to_int(whole) << 23)) & ~(vuint)vanishes);
    return is_near_tie(wide) ? 0 : mask_bits((magnitude(x) <= 125.0f) | vanishes);
}

/* A power comes in two stages, and this passes from one to the other. */
struct quick_exponent {
    vpart wide[2];
};

LANE_FUNCTION void find_quick_exponent(vfloat x, vfloat y, struct quick_exponent *exponent)
{
    fused_logarithm(x, exponent->wide);
    exponent->wide[0] *= part_of_lanes(y, 0);
    exponent->wide[1] *= part_of_lanes(y, 1);
}

/* The series is cut short, so the two ways must split the exponent at the same whole number. */
LANE_FUNCTION unsigned quick_power(vfloat x, const struct quick_exponent *exponent, vfloat *result)
{
    const vfloat rough = join_parts(exponent->wide), whole = round_even(confine(rough, -125, 126));
    vpart wide[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        wide[i] = fused_series((exponent->wide[i] - part_of_lanes(whole, i)) * LN2,
                               exponential_series, 9);
    const vint vanishes = rough < -161.0f, fits = magnitude(rough - whole) < 0.4999f;
    *result = (vfloat)(((vuint)join_parts(wide) + ((vuint)to_int(whole) << 23)) & ~(vuint)vanishes);
    return is_near_tie(wide) ? 0 : mask_bits(is_positive_normal(x) & (fits | vanishes));
}
#else /* none is sure of any lane */
LANE_FUNCTION unsigned quick_logarithm(vfloat x, vfloat *result)
{
    *result = splat(0);
    (void)x;
    return 0;
}

LANE_FUNCTION unsigned quick_exponential(vfloat x, vfloat *result)
{
    return quick_logarithm(x, result);
}

LANE_FUNCTION unsigned quick_sine(vfloat x, unsigned quarters, vfloat *result)
{
    (void)quarters;
    return quick_logarithm(x, result);
}

struct quick_exponent {
    char nothing;
};

LANE_FUNCTION void find_quick_exponent(vfloat x, vfloat y, struct quick_exponent *exponent)
{
    (void)x, (void)y, (void)exponent;
}

LANE_FUNCTION unsigned quick_power(vfloat x, const struct quick_exponent *exponent, vfloat *result)
{
    *result = splat(0);
    (void)x, (void)exponent;
    return 0;
}
#endif

#endif
