/* IEEE 754 half precision. */
#ifndef PLUMB_NUMBER_HALF_H
#define PLUMB_NUMBER_HALF_H

#include "number/lanes.h"

/* Reads the low 16 bits. */
LANE_FUNCTION vfloat from_half(vint half)
{
#if LANES == 16
    return _mm512_cvtph_ps(_mm512_cvtepi32_epi16((__m512i)half));
#elif LANES == 8
    const __m256i low = (__m256i)(half & 0xffff);
    return _mm256_cvtph_ps(
        _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
#else
    vint size = half & 0x7fff;
    vint normal =
        (size << 13) + pick_int(size >= 0x7c00, splat_int(224 << 23), splat_int(112 << 23));
    vfloat value = pick(size < 0x400, to_float(size) * 0x1p-24f, (vfloat)normal);
    return with_sign(value, (vfloat)((vuint)half << 16));
#endif
}

/* The low 16 bits, or the high. Asking for both shares most of the work. */
LANE_FUNCTION vfloat from_half_of(vint word, bool upper)
{
#if LANES == 8
    const __m256i order = _mm256_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15, 0,
                                           1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15),
                  sorted =
                      _mm256_permute4x64_epi64(_mm256_shuffle_epi8((__m256i)word, order), 0xd8);
    return _mm256_cvtph_ps(upper ? _mm256_extracti128_si256(sorted, 1)
                                 : _mm256_castsi256_si128(sorted));
#else
    return from_half(upper ? (vint)((vuint)word >> 16) : word);
#endif
}

#if LANES == 16
#define X86_TO_HALF(x) _mm512_cvtps_ph(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)
#elif LANES == 8
#define X86_TO_HALF(x) _mm256_cvtps_ph(x, _MM_FROUND_TO_ZERO)
#endif

/* Toward zero, so overflow gives the largest finite half (D3D 3.2.2). */
LANE_FUNCTION vint to_half(vfloat x)
{
#ifdef X86_INT
    const vint rounded = (vint)X86(cvtepu16_epi32)(X86_TO_HALF(x));
    return pick_int(is_nan(x), splat_int(0x7e00), rounded);
#else
    vfloat size = confine(magnitude(x), 0, 65504);
    vint denormal = to_int(lesser(size, splat(1)) * 0x1p24f);
    vint half = pick_int(size < 0x1p-14f, denormal, ((vint)size >> 13) - (112 << 10));
    half = pick_int(magnitude(x) == INFINITY, splat_int(0x7c00), half);
    return pick_int(is_nan(x), splat_int(0x7e00), half | ((vint)x >> 16 & 0x8000));
#endif
}

/* What a float may lose to a half. */
enum {
    HALF_ROUNDS = 1,
    HALF_TRUNCATES = 2,
    HALF_FLUSHES = 4,
    HALF_OVERFLOWS = 8,
    HALF_SATURATES = 16
};

/* It never falls as x rises. */
LANE_FUNCTION vfloat shorten(vfloat x, vint losses)
{
    const vuint bits = (vuint)x,
                carry = (0xfff + (bits >> 13 & 1)) & (vuint)((losses & HALF_ROUNDS) != 0);
    vfloat y = pick((losses & (HALF_ROUNDS | HALF_TRUNCATES)) != 0,
                    (vfloat)((bits + carry) & ~0x1fffu), x);
    y = pick(((losses & HALF_FLUSHES) != 0) & (magnitude(y) < 0x1p-14f), splat(0), y);
    y = pick(((losses & HALF_OVERFLOWS) != 0) & (magnitude(y) >= 65520.0f),
             with_sign(splat(INFINITY), y), y);
    y = pick((losses & HALF_SATURATES) != 0, confine(y, -65504, 65504), y);
    return pick(is_nan(x), x, y);
}

/* The half at or below `x`, and the one at or above. */
LANE_FUNCTION vint half_below(vfloat x)
{
    vint half = to_half(x);
    return half + ((from_half(half) > x) & 1);
}

LANE_FUNCTION vint half_above(vfloat x)
{
    vint half = to_half(x);
    return half + ((from_half(half) < x) & 1);
}

#endif
