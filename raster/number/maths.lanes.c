#include "number/maths.h"

#include "number/quick_maths.h"
#include "number/quick_root.h"

/* Adding and then subtracting this rounds a double to a whole number. */
#define ROUNDER 0x1.8p52

/* c[0] + c[1] x + c[2] x^2 ..., in pairs, so that the longest chain of operations is half as long.
 */
LANE_FUNCTION vdouble polynomial(const vdouble *x, const double *c, int terms)
{
    int i = (terms - 1) & ~1;
    vdouble square = *x * *x, sum = terms % 2 ? (vdouble){0} + c[i] : *x * c[i + 1] + c[i];
#pragma GCC unroll 8
    for (i -= 2; i >= 0; i -= 2)
        sum = sum * square + (*x * c[i + 1] + c[i]);
    return sum;
}

#define POLYNOMIAL(x, c) polynomial(&(x), c, (int)(sizeof(c) / sizeof *(c)))

/* For |x| >= 2^20: the angle r within a quarter turn of 0 such that sin(r) = sin(x + quarters * pi
 * / 2). Multiplies by just those bits of 2 / pi that matter modulo 4 (Payne and Hanek). */
static double reduce_large(float x, unsigned quarters)
{
    static const uint32_t two_over_pi[] = {0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                           0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    uint32_t bits = (uint32_t)bits_of(x);
    uint64_t mantissa = (bits & 0x7fffff) | 0x800000, window[3];
    unsigned first_bit = (bits >> 23 & 0xff) - 120;
    for (unsigned i = 0; i < 3; i++) {
        const uint32_t *pair = &two_over_pi[first_bit / 32 + i];
        window[i] = (uint32_t)(((uint64_t)pair[0] << 32 | pair[1]) >> (32 - first_bit % 32));
    }
    /* The angle in quarter turns, with 62 fraction bits. */
    uint64_t angle =
        (mantissa * window[0] << 32) + mantissa * window[1] + (mantissa * window[2] >> 32);
    angle = (x < 0 ? 0 - angle : angle) + ((uint64_t)quarters << 62);
    if ((angle + (UINT64_C(1) << 62)) >> 63)
        angle = (UINT64_C(1) << 63) - angle; /* sin(r) = sin(pi - r) */
    return (double)(int64_t)angle * (0x1p-63 * PI);
}

/* sin(x + quarters * pi / 2), for 0 or 1 quarters. */
static __attribute__((noinline)) vfloat plain_sine(vfloat x, unsigned quarters)
{
    vint small = magnitude(x) < 0x1p20f, finite = magnitude(x) < INFINITY;
    vdouble angle = to_double(pick(small, x, splat(0)));
    vdouble half_turns = (angle * (1 / PI) + (0.5 * quarters) + ROUNDER) - ROUNDER;
    vdouble steps = half_turns * 2.0 - (double)quarters;
    vdouble r = (angle - steps * QUARTER_TURN_HEAD) - steps * QUARTER_TURN_TAIL;
    for (unsigned large = mask_bits(finite & ~small); large; large &= large - 1)
        r[__builtin_ctz(large)] = reduce_large(x[__builtin_ctz(large)], quarters);

    vdouble square = r * r;
    vuint odd = (vuint) __builtin_convertvector(half_turns, vint) << 31;
    vfloat result = (vfloat)((vuint)from_double(r * POLYNOMIAL(square, sine_series)) ^ odd);
    return pick(finite, result, splat(NAN));
}

LANE_FUNCTION vfloat shifted_sine(vfloat x, unsigned quarters)
{
    vfloat quick;
    return quick_sine(x, quarters, &quick) == ALL_LANES ? quick : plain_sine(x, quarters);
}

/* Defines a function for one vector and for a block, where the work of several vectors overlaps. */
#define ELEMENTARY(name, of_x)                                                                 \
    vfloat LEVEL(name)(vfloat x)                                                               \
    {                                                                                          \
        return of_x;                                                                           \
    }                                                                                          \
    void LEVEL(name##s)(uint64_t vectors, int32_t * results, const int32_t *xs, size_t stride) \
    {                                                                                          \
        EACH_VECTOR_OF (vectors, i) {                                                          \
            const vfloat x = load(xs + i / ROW * stride + i % ROW);                            \
            store(results + i, of_x);                                                          \
        }                                                                                      \
    }

ELEMENTARY(sine, shifted_sine(x, 0))
ELEMENTARY(cosine, shifted_sine(x, 1))

LANE_FUNCTION vfloat two_to_the(const vdouble *x)
{
    vfloat rough = from_double(*x), whole = round_even(confine(rough, -160, 160));
    vdouble r = (*x - to_double(whole)) * LN2;

    /* 2^whole as two floats, since one cannot reach the denormals. */
    vint half = to_int(whole) >> 1, rest = to_int(whole) - half;
    vdouble scale =
        to_double((vfloat)((half + 127) << 23)) * to_double((vfloat)((rest + 127) << 23));
    vfloat result = from_double(POLYNOMIAL(r, exponential_series) * scale);
    return pick(rough > 160.0f, splat(INFINITY), pick(rough < -160.0f, splat(0), result));
}

static __attribute__((noinline)) vfloat plain_exponential(vfloat x)
{
    vdouble wide = to_double(x);
    return two_to_the(&wide);
}

LANE_FUNCTION vfloat exponential_of(vfloat x)
{
    vfloat quick;
    return quick_exponential(x, &quick) == ALL_LANES ? quick : plain_exponential(x);
}

ELEMENTARY(exponential, exponential_of(x))

/* With x = m 2^e and m within a factor of sqrt 2 of 1, ln m = 2 atanh((m - 1) / (m + 1)). */
LANE_FUNCTION vdouble wide_logarithm(vfloat x)
{
    vint denormal = x < FLT_MIN;
    vint from_root = (vint)magnitude(pick(denormal, x * 0x1p24f, x)) - ROOT_HALF_BITS;
    vfloat exponent = to_float((from_root >> 23) - (denormal & 24));
    exponent = pick(x < INFINITY, exponent, x);
    exponent = pick(x == 0.0f, splat(-INFINITY), pick(x < 0.0f, splat(NAN), exponent));

    vdouble m = to_double((vfloat)((from_root & 0x7fffff) + ROOT_HALF_BITS));
    vdouble s = (m - 1.0) / (m + 1.0), square = s * s;
    return s * POLYNOMIAL(square, logarithm_series) * (2 / LN2) + to_double(exponent);
}

static __attribute__((noinline)) vfloat plain_logarithm(vfloat x)
{
    return from_double(wide_logarithm(x));
}

LANE_FUNCTION vfloat logarithm_of(vfloat x)
{
    vfloat quick;
    return quick_logarithm(x, &quick) == ALL_LANES ? quick : plain_logarithm(x);
}

ELEMENTARY(logarithm, logarithm_of(x))

/* The commonest powers take one correctly rounded operation, and so does a base of 0. */
LANE_FUNCTION vint is_brief(vfloat x, vfloat y)
{
    return (y == 1.0f) | (y == 2.0f) | (y == 0.5f) | ((x == 0.0f) & (y > 0.0f));
}

LANE_FUNCTION vfloat brief_power(vfloat x, vfloat y)
{
    vfloat result = pick(y == 1.0f, x, x * x);
    if (any_lane(y == 0.5f))
        result = pick(y == 0.5f, square_root(x), result);
    return pick(x < 0.0f, splat(NAN), magnitude(result));
}

static __attribute__((noinline)) vfloat plain_power(vfloat x, vfloat y)
{
    vdouble exponent = wide_logarithm(x) * to_double(y);
    return two_to_the(&exponent);
}

LANE_FUNCTION vfloat finish_power(vfloat x, vfloat y, const struct quick_exponent *exponent)
{
    const vint brief = is_brief(x, y);
    vfloat result;
    if ((quick_power(x, exponent, &result) | mask_bits(brief)) != ALL_LANES)
        result = plain_power(x, y);
    return any_lane(brief) ? pick(brief, brief_power(x, y), result) : result;
}

vfloat LEVEL(power)(vfloat x, vfloat y)
{
    if (all_lanes(is_brief(x, y)))
        return brief_power(x, y);
    struct quick_exponent exponent;
    find_quick_exponent(x, y, &exponent);
    return finish_power(x, y, &exponent);
}

#ifdef X86_INT
/* Each entry of `to` is a base to the power y. Halving the exponent's fraction makes the series
 * good to 2^-40. */
static void tabulate_powers(const float bases[ROW], double y, float to[2][ROW])
{
    EACH_VECTOR (lane) {
        const vdouble exponent = wide_logarithm(load(bases + lane)) * y;
        const vfloat whole = round_even(from_double(exponent));
        const vdouble r = (exponent - to_double(whole)) * (LN2 / 2),
                      root = POLYNOMIAL(r, exponential_series),
                      power = root * root * to_double((vfloat)((to_int(whole) + 127) << 23));
        const vfloat parts[2] = {from_double(power),
                                 from_double(power - to_double(from_double(power)))};
        for (int i = 0; i < 2; i++)
            memcpy(to[i] + lane, &parts[i], sizeof parts[i]);
    }
}

/* A frame has one gamma, so each thread keeps the last tables that it made. */
static const struct root_tables *root_tables_for(float y)
{
    static _Thread_local struct root_tables tables;
    if (tables.binomials[1] == y)
        return &tables;
    float octaves[ROOT_OCTAVES];
    for (int i = 0; i < ROOT_OCTAVES; i++)
        octaves[i] = float_of((127 + LEAST_ROOT_OCTAVE + i) << 23);
    tabulate_powers(octaves, y, tables.octaves);
    tabulate_powers(root_reciprocals, -y, tables.eighths);
    double binomial = 1;
    for (int i = 1; i < ROOT_TERMS; i++)
        tables.binomials[i] = (float)(binomial *= ((double)y - (i - 1)) / i);
    return &tables;
}

/* Takes the quick way if the row `y` is one number that has it. Returns the vectors that are left.
 */
static uint64_t quick_roots(uint64_t vectors, int32_t *results, const int32_t *x, size_t stride,
                            const int32_t *y)
{
    const float first = float_of(*y);
    EACH_VECTOR (lane)
        if (!all_lanes(load(y + lane) == first) || !(first > 0x1p-8f && first < 1) || first == 0.5f)
            return vectors;
    const struct root_tables tables = *root_tables_for(first);
    uint64_t left = 0;
    EACH_VECTOR_OF (vectors, i) {
        vfloat root;
        _Alignas(64) int32_t unsure[LANES];
        const bool sure =
            quick_root(&tables, load(x + i / ROW * stride + i % ROW), &root) == ALL_LANES;
        store(sure ? results + i : unsure, root); /* the results may be in place of x */
        left |= (uint64_t)!sure << i / LANES;
    }
    return left;
}
#endif

/* Those that have the same bits as the one a row before, as in a picture's flat parts. Where the
 * first does not, the rest are not looked at. */
static uint64_t repeated_vectors(uint64_t vectors, const int32_t *x, size_t stride)
{
    uint64_t repeats = 0;
    EACH_VECTOR_OF (vectors &vectors << ROW / LANES, i) {
        const int32_t *own = x + i / ROW * stride + i % ROW;
        repeats |= (uint64_t)all_lanes(load_int(own) == load_int(own - stride)) << i / LANES;
        if (!repeats)
            break;
    }
    return repeats;
}

/* One vector's work is one long chain, too long for the processor to start on the next. */
void LEVEL(powers)(uint64_t vectors, int32_t *results, const int32_t *x, size_t x_stride,
                   const int32_t *y, size_t y_stride)
{
#define OPERANDS(i) \
    load(x + (i) / ROW * x_stride + (i) % ROW), load(y + (i) / ROW * y_stride + (i) % ROW)
    struct quick_exponent exponents[BLOCK / LANES];
    const uint64_t repeats = y_stride == 0 ? repeated_vectors(vectors, x, x_stride) : 0;
    vectors &= ~repeats;
#ifdef X86_INT
    if (y_stride == 0)
        vectors = quick_roots(vectors, results, x, x_stride, y);
#endif
    uint64_t brief = 0;
    EACH_VECTOR_OF (vectors, i)
        brief |= (uint64_t)all_lanes(is_brief(OPERANDS(i))) << i / LANES;
    EACH_VECTOR_OF (vectors & ~brief, i)
        find_quick_exponent(OPERANDS(i), &exponents[i / LANES]);
    EACH_VECTOR_OF (vectors & ~brief, i)
        store(results + i, finish_power(OPERANDS(i), &exponents[i / LANES]));
    EACH_VECTOR_OF (brief, i)
        store(results + i, brief_power(OPERANDS(i)));
    EACH_VECTOR_OF (repeats, i)
        store_int(results + i, load_int(results + i - ROW));
#undef OPERANDS
}

vfloat LEVEL(arctangent)(vfloat y, vfloat x)
{
    static const double series[] = {1.0,      -1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9, -1.0 / 11,
                                    1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21};
    vint steep = magnitude(y) > magnitude(x), behind = (vint)x < 0;
    vfloat rise = pick(steep, magnitude(x), magnitude(y)),
           run = pick(steep, magnitude(y), magnitude(x));
    vint endless = run == INFINITY;
    rise = pick(endless, pick(rise == INFINITY, splat(1), splat(0)), rise);
    run = pick(endless | (run == 0.0f), splat(1), run);

    /* Above tan(pi / 8), atan t = pi / 4 + atan((t - 1) / (t + 1)). */
    vfloat eighths = pick(rise / run > 0.41421357f, splat(1), splat(0));
    vdouble t =
        (to_double(rise) - to_double(eighths * run)) / (to_double(run) + to_double(eighths * rise));
    vdouble square = t * t;

    /* Unfold the octant: pi / 2 - a where steep, then pi - a where x is negative. */
    eighths = pick(steep, 2.0f - eighths, eighths);
    eighths = pick(behind, 4.0f - eighths, eighths);
    vfloat sign = pick(steep ^ behind, splat(-1), splat(1));
    vfloat angle = from_double(to_double(eighths) * (PI / 4) +
                               to_double(sign) * t * POLYNOMIAL(square, series));
    return pick(is_nan(x) | is_nan(y), splat(NAN), with_sign(magnitude(angle), y));
}
