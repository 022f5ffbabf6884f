/* A shortcut to x^y for one y between 0 and 1, as in a gamma curve. It works in pairs of floats, on
 * twice the lanes that doubles have, and says which of them it is sure of.
 *
 * With x = 2^e m, and r a short number near 1 / m, d = m r - 1 is exact and |d| <= 1/16. Then
 * x^y = 2^(e y) r^-y (1 + d)^y: two table entries and a binomial series. The roundings add up to
 * under 2^-32.4 of the result, and the series of maths.lanes.c is within 2^-31.7 of the truth. So
 * that gives the same float wherever an error of 2^-31 either way would. */
#ifndef PLUMB_NUMBER_QUICK_ROOT_H
#define PLUMB_NUMBER_QUICK_ROOT_H

#include "number/lanes.h"

enum { ROOT_OCTAVES = 16, LEAST_ROOT_OCTAVE = -13, ROOT_TERMS = 8 };

/* By the top three bits of m, twice over. */
static const float root_reciprocals[ROW] = {
    30 / 32.0f, 27 / 32.0f, 24 / 32.0f, 22 / 32.0f, 20 / 32.0f, 19 / 32.0f, 18 / 32.0f, 16 / 32.0f,
    30 / 32.0f, 27 / 32.0f, 24 / 32.0f, 22 / 32.0f, 20 / 32.0f, 19 / 32.0f, 18 / 32.0f, 16 / 32.0f};

struct root_tables {
    float octaves[2][ROOT_OCTAVES], eighths[2][ROW]; /* 2^(e y) and r^-y: a float, and the rest */
    float binomials[ROOT_TERMS];                     /* [1] is y */
};

LANE_FUNCTION vfloat root_eighth(const float *table, vint index)
{
    return (vfloat)permute(load_int(table), index);
}

LANE_FUNCTION vfloat root_octave(const float *table, vint index)
{
    return LANES == ROOT_OCTAVES ? root_eighth(table, index)
                                 : pick(index << 28 < 0, root_eighth(table + LANES, index),
                                        root_eighth(table, index));
}

LANE_FUNCTION unsigned quick_root(const struct root_tables *tables, vfloat x, vfloat *result)
{
    const vint eighth = (vint)x >> 20, octave = ((vint)x >> 23) - (127 + LEAST_ROOT_OCTAVE);
    const vfloat m = (vfloat)(((vint)x & 0x7fffff) | 0x3f800000),
                 d = fused(m, root_eighth(root_reciprocals, eighth), splat(-1)),
                 y = splat(tables->binomials[1]);
    vfloat series = splat(tables->binomials[ROOT_TERMS - 1]);
#pragma GCC unroll 8
    for (int i = ROOT_TERMS - 2; i >= 2; i--)
        series = fused(series, d, splat(tables->binomials[i]));
    /* Each `rest` is what the float before it lacks. */
    const vfloat rise = y * d, rise_rest = fused(d * d, series, fused(y, d, -rise));
    const vfloat a = root_octave(tables->octaves[0], octave),
                 b = root_eighth(tables->eighths[0], eighth), scale = a * b,
                 scale_rest =
                     fused(a, root_eighth(tables->eighths[1], eighth),
                           fused(root_octave(tables->octaves[1], octave), b, fused(a, b, -scale)));
    const vfloat sum = fused(scale, rise, scale),
                 rest =
                     fused(scale, rise_rest,
                           fused(scale_rest, rise, scale_rest + fused(scale, rise, scale - sum)));
    const vfloat above = sum + fused(sum, splat(0x1p-31f), rest),
                 below = sum + fused(sum, splat(-0x1p-31f), rest);
    const vint zero = x == 0.0f;
    *result = (vfloat)((vint)above & ~zero);
    return mask_bits(((above == below) & ((octave & -ROOT_OCTAVES) == 0)) | zero);
}

#endif
