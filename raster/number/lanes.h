/* Lanes: the machine's widest vector, behind one set of operations.
 *
 * Files named *.lanes.c are compiled once for each instruction set. Every function here gives the
 * same bits on all of them; an intrinsic appears only where it matches the plain form below it.
 * A mask is a vint whose lanes are 0 or all ones. */
#ifndef PLUMB_NUMBER_LANES_H
#define PLUMB_NUMBER_LANES_H

#include "number/scalar.h"

#include <float.h>
#include <math.h>

#if defined(__AVX512F__)
#define LANES 16
#define X86(name) _mm512_##name
#define X86_INT __m512i
#elif defined(__AVX2__)
#define LANES 8
#define X86(name) _mm256_##name
#define X86_INT __m256i
#elif defined(__SSE2__)
#define LANES 4
#define X86(name) _mm_##name
#else
#define LANES 4
#endif

#if LANES > 4
#include <immintrin.h>
#elif defined(X86)
#include <emmintrin.h>
#endif

/* Gives a function with external linkage a different name in each compilation. */
#ifndef PLUMB_LEVEL
#define PLUMB_LEVEL base
#endif
#define LEVEL_PASTE(name, level) plumb_##name##_##level
#define LEVEL_EXPAND(name, level) LEVEL_PASTE(name, level)
#define LEVEL(name) LEVEL_EXPAND(name, PLUMB_LEVEL)

#ifdef __OPTIMIZE__
#define LANE_FUNCTION static inline __attribute__((always_inline))
#else
#define LANE_FUNCTION static inline
#endif

/* Visits the vectors of a row: `lane` is the first lane of each. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `lane`
#define EACH_VECTOR(lane) for (int lane = 0; (lane) < ROW; (lane) += LANES)

typedef float vfloat __attribute__((vector_size(4 * LANES)));
typedef int32_t vint __attribute__((vector_size(4 * LANES)));
typedef uint32_t vuint __attribute__((vector_size(4 * LANES)));
typedef double vdouble __attribute__((vector_size(8 * LANES))); /* arithmetic only: no comparing */

#define ALL_LANES ((1u << LANES) - 1)
#define CANONICAL_NAN 0x7fc00000
#define SIGN_BIT INT32_MIN

LANE_FUNCTION vint splat_int(int32_t value)
{
    return (vint){0} + value;
}

LANE_FUNCTION vfloat splat(float value)
{
    return (vfloat)splat_int(bits_of(value));
}

LANE_FUNCTION vint load_int(const void *from)
{
    vint value;
    memcpy(&value, from, sizeof value);
    return value;
}

LANE_FUNCTION vfloat load(const void *from)
{
    return (vfloat)load_int(from);
}

/* Stores go through a type that may alias 32-bit words alone, so that the compiler need not reload
 * every pointer after each. All memory that lanes touch is declared as int32_t or uint32_t. */
LANE_FUNCTION void store_int(void *to, vint value)
{
    typedef int32_t unaligned __attribute__((vector_size(4 * LANES), aligned(4)));
    *(unaligned *)to = value;
}

LANE_FUNCTION void store(void *to, vfloat value)
{
    store_int(to, (vint)value);
}

/* first, first + 1, ... */
LANE_FUNCTION vint count_from(int32_t first)
{
    static const int32_t numbers[ROW] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_int(numbers) + first;
}

LANE_FUNCTION vint pick_int(vint mask, vint yes, vint no)
{
    return (mask & yes) | (~mask & no);
}

LANE_FUNCTION vfloat pick(vint mask, vfloat yes, vfloat no)
{
    return (vfloat)pick_int(mask, (vint)yes, (vint)no);
}

/* Bit n is lane n's sign. */
LANE_FUNCTION unsigned mask_bits(vint mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((vfloat)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (unsigned)(mask[i] < 0) << i;
    return bits;
#endif
}

LANE_FUNCTION vint bits_mask(unsigned bits)
{
#if LANES == 16
    return (vint)_mm512_movm_epi32((__mmask16)bits);
#else
    return (splat_int((int32_t)bits) & (splat_int(1) << count_from(0))) != 0;
#endif
}

/* The lanes of `bits` in which a <= b, as unsigned numbers. */
LANE_FUNCTION unsigned bits_at_most(unsigned bits, vuint a, uint32_t b)
{
#if LANES == 16
    return _mm512_mask_cmple_epu32_mask((__mmask16)bits, (__m512i)a, _mm512_set1_epi32((int32_t)b));
#else
    return bits & mask_bits(a <= b);
#endif
}

/* Stores the lanes of `bits`. The others may be rewritten as they are. */
LANE_FUNCTION void store_bits(unsigned bits, int32_t *to, vint value)
{
#if LANES == 16
    store_int(to,
              (vint)_mm512_mask_mov_epi32((__m512i)load_int(to), (__mmask16)bits, (__m512i)value));
#else
    store_int(to, pick_int(bits_mask(bits), value, load_int(to)));
#endif
}

/* Stores the lanes of `bits` side by side, and returns how many. It may write LANES words. */
LANE_FUNCTION int append_bits(unsigned bits, int32_t *to, vint value)
{
#if LANES == 16
    store_int(to, (vint)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)value));
    return __builtin_popcount(bits);
#elif LANES == 8
    /* For four lanes: the numbers of those that are set, a nibble each. */
    static const uint16_t lists[16] = {0,   0,    0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                       0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    const uint32_t list = lists[bits & 15] | (lists[bits >> 4] | 0x4444u)
                                                 << 4 * __builtin_popcount(bits & 15);
    store_int(to, (vint)_mm256_permutevar8x32_epi32(
                      (__m256i)value, (__m256i)(splat_int((int32_t)list) >> 4 * count_from(0))));
    return __builtin_popcount(bits);
#else
    int count = 0;
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        to[count] = value[i];
        count += (int)(bits >> i & 1);
    }
    return count;
#endif
}

LANE_FUNCTION bool any_lane(vint mask)
{
    return mask_bits(mask) != 0;
}

LANE_FUNCTION bool all_lanes(vint mask)
{
    return mask_bits(mask) == ALL_LANES;
}

LANE_FUNCTION vint is_nan(vfloat x)
{
    return x != x; // NOLINT(misc-redundant-expression)
}

/* lesser and greater give `b` when either is NaN, or both are zeros. */
LANE_FUNCTION vfloat lesser(vfloat a, vfloat b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return pick(a < b, a, b);
#endif
}

LANE_FUNCTION vfloat greater(vfloat a, vfloat b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return pick(a > b, a, b);
#endif
}

/* NaN gives `low`. */
LANE_FUNCTION vfloat confine(vfloat x, float low, float high)
{
    return lesser(greater(x, splat(low)), splat(high));
}

LANE_FUNCTION vint lesser_int(vint a, vint b)
{
#ifdef X86_INT
    return (vint)X86(min_epi32)((X86_INT)a, (X86_INT)b);
#else
    return pick_int(a < b, a, b);
#endif
}

LANE_FUNCTION vint greater_int(vint a, vint b)
{
#ifdef X86_INT
    return (vint)X86(max_epi32)((X86_INT)a, (X86_INT)b);
#else
    return pick_int(a > b, a, b);
#endif
}

LANE_FUNCTION vint confine_int(vint x, int32_t low, int32_t high)
{
    return lesser_int(greater_int(x, splat_int(low)), splat_int(high));
}

LANE_FUNCTION vfloat magnitude(vfloat x)
{
    return (vfloat)((vint)x & INT32_MAX);
}

/* `x`, which must not be negative, with the sign of `sign`. */
LANE_FUNCTION vfloat with_sign(vfloat x, vfloat sign)
{
    return (vfloat)((vint)x | ((vint)sign & SIGN_BIT));
}

LANE_FUNCTION vfloat to_float(vint x)
{
    return __builtin_convertvector(x, vfloat);
}

/* Toward zero. `x` must fit: machines disagree about the rest. */
LANE_FUNCTION vint to_int(vfloat x)
{
    return __builtin_convertvector(x, vint);
}

#define to_double(x) __builtin_convertvector((x), vdouble)
#define from_double(x) __builtin_convertvector((x), vfloat)

#if LANES == 16
#define X86_ROUND(x, mode) _mm512_roundscale_ps((x), (mode) | _MM_FROUND_NO_EXC)
#elif LANES == 8
#define X86_ROUND(x, mode) _mm256_round_ps((x), (mode) | _MM_FROUND_NO_EXC)
#endif

/* To a whole number, ties to even. Like floor and ceiling, it keeps the sign of zero. */
LANE_FUNCTION vfloat round_even(vfloat x)
{
#ifdef X86_ROUND
    return X86_ROUND(x, _MM_FROUND_TO_NEAREST_INT);
#else
    vfloat size = magnitude(x);
    return pick(size < 0x1p23f, with_sign((size + 0x1p23f) - 0x1p23f, x), x);
#endif
}

/* to_int(round_even(x)). */
LANE_FUNCTION vint to_nearest_int(vfloat x)
{
#ifdef X86
    return (vint)X86(cvtps_epi32)(x);
#else
    return to_int(round_even(x));
#endif
}

LANE_FUNCTION vfloat round_down(vfloat x)
{
#ifdef X86_ROUND
    return X86_ROUND(x, _MM_FROUND_TO_NEG_INF);
#else
    vfloat nearest = round_even(x);
    return pick(nearest > x, nearest - 1.0f, nearest);
#endif
}

LANE_FUNCTION vfloat round_up(vfloat x)
{
#ifdef X86_ROUND
    return X86_ROUND(x, _MM_FROUND_TO_POS_INF);
#else
    return -round_down(-x);
#endif
}

/* IEEE 754 fixes the bits of a square root. */
LANE_FUNCTION vfloat square_root(vfloat x)
{
#ifdef X86
    return X86(sqrt_ps)(x);
#else
    for (int i = 0; i < LANES; i++)
        x[i] = __builtin_sqrtf(x[i]);
    return x;
#endif
}

/* a * b + c, rounded once. */
LANE_FUNCTION vfloat fused(vfloat a, vfloat b, vfloat c)
{
#ifdef X86_INT
    return X86(fmadd_ps)(a, b, c);
#else
    /* The product is exact in a double. Rounding the sum to odd makes the second rounding safe. */
    for (int i = 0; i < LANES; i++) {
        double product = (double)a[i] * (double)b[i], sum = product + (double)c[i];
        double part = sum - product, lost = (product - (sum - part)) + ((double)c[i] - part);
        uint64_t bits;
        memcpy(&bits, &sum, sizeof bits);
        if (lost < 0 || lost > 0)
            bits = (bits - ((lost < 0) != (sum < 0))) | 1;
        memcpy(&sum, &bits, sizeof sum);
        a[i] = (float)sum;
    }
    return a;
#endif
}

LANE_FUNCTION vint gather(const void *words, vint index)
{
#if LANES == 16 && defined(__OPTIMIZE__)
    return (vint)_mm512_i32gather_epi32((__m512i)index, words, 4);
#elif LANES == 8 && defined(__OPTIMIZE__)
    /* The gather instruction is slow on many processors, and so is moving lanes one at a time. */
    const volatile union {
        vint all;
        int32_t at[LANES];
    } indices = {index};
#define WORD(n) _mm256_set1_epi32(((const int32_t *)words)[indices.at[n]])
#define PAIR(n) _mm256_blend_epi32(WORD(n), WORD((n) + 1), 0xaa)
#define QUARTER(n) _mm256_blend_epi32(PAIR(n), PAIR((n) + 2), 0xcc)
    return (vint)_mm256_blend_epi32(QUARTER(0), QUARTER(4), 0xf0);
#undef QUARTER
#undef PAIR
#undef WORD
#else
    vint result = {0};
    for (int i = 0; i < LANES; i++)
        result[i] = ((const int32_t *)words)[index[i]];
    return result;
#endif
}

/* Lane n takes lane index[n] of `from`, modulo LANES. */
LANE_FUNCTION vint permute(vint from, vint index)
{
#if LANES == 16
    return (vint)_mm512_permutexvar_epi32((__m512i)index, (__m512i)from);
#elif LANES == 8
    return (vint)_mm256_permutevar8x32_epi32((__m256i)from, (__m256i)index);
#else
    return (vint){from[index[0] & 3], from[index[1] & 3], from[index[2] & 3], from[index[3] & 3]};
#endif
}

/* Lane n takes lane index[n] of its own quarter, or four lanes, modulo 4. */
LANE_FUNCTION vint permute_quarters(vint from, vint index)
{
#ifdef X86_INT
    return (vint)X86(permutevar_ps)((vfloat)from, (X86_INT)index);
#else
    return permute(from, index);
#endif
}

/* Four words from each of the LANES / 4 places. */
LANE_FUNCTION vint join_quarters(const int32_t *const *places, ptrdiff_t step, int offset)
{
#define QUARTER(n) _mm_loadu_si128((const __m128i *)(places[(n)*step] + offset))
#if LANES == 16
    __m512i half = _mm512_inserti32x4(_mm512_castsi128_si512(QUARTER(0)), QUARTER(1), 1);
    return (vint)_mm512_inserti32x4(_mm512_inserti32x4(half, QUARTER(2), 2), QUARTER(3), 3);
#elif LANES == 8
    return (vint)_mm256_inserti128_si256(_mm256_castsi128_si256(QUARTER(0)), QUARTER(1), 1);
#else
    (void)step;
    return load_int(places[0] + offset);
#endif
#undef QUARTER
}

/* The same from places that are `stride` words apart. */
LANE_FUNCTION vint load_quarters(const int32_t *first, ptrdiff_t stride)
{
    const int32_t *places[LANES / 4];
    for (int i = 0; i < LANES / 4; i++)
        places[i] = first + i * stride;
    return join_quarters(places, 1, 0);
}

/* Each lane's index less that of its quarter's first. */
LANE_FUNCTION vint within_quarters(vint indices)
{
    return indices - permute_quarters(indices, splat_int(0));
}

/* gather(words, load_int(indices)), where within_quarters is from 0 to 3. It reads four words from
 * each quarter's first. */
LANE_FUNCTION vint gather_close(const int32_t *words, const int32_t *indices)
{
    const int32_t *places[LANES / 4];
    for (size_t i = 0; i < LANES / 4; i++)
        places[i] = words + (uint32_t)indices[4 * i];
    return permute_quarters(join_quarters(places, 1, 0), within_quarters(load_int(indices)));
}

/* gather, from an image that no other thread is writing. Neighbours mostly want neighbours. */
LANE_FUNCTION vint gather_texels(const uint32_t *words, vint index)
{
    _Alignas(64) int32_t indices[LANES];
    store_int(indices, index);
    return LANES > 4 && all_lanes((within_quarters(index) & ~3) == 0)
               ? gather_close((const int32_t *)words, indices)
               : gather(words, index);
}

/* Lane n of words[k] becomes records[n][offset + k]. */
LANE_FUNCTION void load_records(const int32_t *const *records, int offset, vint words[4])
{
#ifdef X86
    vfloat part[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        part[i] = (vfloat)join_quarters(records + i, 4, offset);
    vfloat a = X86(unpacklo_ps)(part[0], part[2]), b = X86(unpacklo_ps)(part[1], part[3]);
    vfloat c = X86(unpackhi_ps)(part[0], part[2]), d = X86(unpackhi_ps)(part[1], part[3]);
    words[0] = (vint)X86(unpacklo_ps)(a, b);
    words[1] = (vint)X86(unpackhi_ps)(a, b);
    words[2] = (vint)X86(unpacklo_ps)(c, d);
    words[3] = (vint)X86(unpackhi_ps)(c, d);
#else
    for (int k = 0; k < 4; k++)
        words[k] = (vint){records[0][offset + k], records[1][offset + k], records[2][offset + k],
                          records[3][offset + k]};
#endif
}

/* Lane n of pair[k] becomes words[indices[n] + k]. */
LANE_FUNCTION void load_pairs(const int32_t *words, const int32_t *indices, vint pair[2])
{
#ifdef X86
    vfloat halves[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++, indices += 2) {
#define PAIR(n) (words + (uint32_t)indices[n])
#define QUARTER(n)                                                                   \
    _mm_loadh_pi((__m128)_mm_loadl_epi64((const __m128i *)PAIR((ptrdiff_t)4 * (n))), \
                 (const __m64 *)PAIR(4 * (n) + 1))
#if LANES == 16
        halves[i] =
            _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_set_m128(QUARTER(1), QUARTER(0))),
                               _mm256_set_m128(QUARTER(3), QUARTER(2)), 1);
#elif LANES == 8
        halves[i] = _mm256_set_m128(QUARTER(1), QUARTER(0));
#else
        halves[i] = QUARTER(0);
#endif
#undef QUARTER
#undef PAIR
    }
    pair[0] = (vint)X86(shuffle_ps)(halves[0], halves[1], 0x88);
    pair[1] = (vint)X86(shuffle_ps)(halves[0], halves[1], 0xdd);
#else
    for (int k = 0; k < 2; k++)
        pair[k] = gather(words + k, load_int(indices));
#endif
}

/* Of a block's lanes as 16 bits to a row: bit n is set if vector n has none. With vectors of four,
 * which are not worth leaving out, it is 0. */
LANE_FUNCTION uint64_t empty_vectors(const uint16_t rows[BLOCK_ROWS])
{
#if LANES == 16
    return _mm256_cmpeq_epi16_mask(_mm256_loadu_si256((const __m256i *)rows),
                                   _mm256_setzero_si256());
#elif LANES == 8
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)rows), _mm256_setzero_si256()));
#else
    (void)rows;
    return 0;
#endif
}

/* The set of all the vectors in so many rows. */
LANE_FUNCTION uint64_t vectors_of_rows(int rows)
{
    return ~(UINT64_MAX << (rows * ROW / LANES - 1) << 1);
}

/* Visits the vectors of a block that have a bit in a set: `first` is the first lane of each. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `first`
#define EACH_VECTOR_OF(set, first)      \
    for (uint64_t left_ = (set), first; \
         left_ && (first = (uint64_t)__builtin_ctzll(left_) * LANES, 1); left_ &= left_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* A row's mask as 16 bits. */
LANE_FUNCTION unsigned row_bits(const int32_t *row)
{
    unsigned bits = 0;
    EACH_VECTOR (lane)
        bits |= mask_bits(load_int(row + lane)) << lane;
    return bits;
}

/* The masks of two rows as 32 bits. */
LANE_FUNCTION uint32_t bits_of_rows(const int32_t *first, const int32_t *second)
{
#if LANES == 8
#define PACKED(row) _mm256_packs_epi32((__m256i)load_int(row), (__m256i)load_int((row) + LANES))
    return (uint32_t)_mm256_movemask_epi8((__m256i)permute(
        (vint)_mm256_packs_epi16(PACKED(first), PACKED(second)), (vint){0, 4, 1, 5, 2, 6, 3, 7}));
#undef PACKED
#else
    return row_bits(first) | row_bits(second) << ROW;
#endif
}

/* Clears the bits of a block's lanes, 16 to a row, whose masks are false. True if any is left. */
LANE_FUNCTION bool narrow_rows(uint16_t lanes[BLOCK_ROWS], int rows, const int32_t *masks,
                               ptrdiff_t stride)
{
#ifdef X86_INT
    if (rows == BLOCK_ROWS) { /* one store, which the wide loads that follow need not wait for */
#define PAIR(n) (int)bits_of_rows(masks + (n)*stride, masks + ((n) + 1) * stride)
        const __m256i left = _mm256_loadu_si256((const __m256i *)lanes) &
                             (stride ? _mm256_setr_epi32(PAIR(0), PAIR(2), PAIR(4), PAIR(6),
                                                         PAIR(8), PAIR(10), PAIR(12), PAIR(14))
                                     : _mm256_set1_epi16((short)row_bits(masks)));
#undef PAIR
        _mm256_storeu_si256((__m256i *)lanes, left);
        return !_mm256_testz_si256(left, left);
    }
#endif
    unsigned left = 0;
    for (int row = 0; row < rows; row++)
        left |= lanes[row] &= (uint16_t)row_bits(masks + row * stride);
    return left != 0;
}

/* Unless it optimises, gcc 12 crashes on converting 16 integers to doubles at once. */
#if LANES == 16 && !defined(__OPTIMIZE__)
static inline vdouble ints_to_double(vint x)
{
    vdouble converted = {0};
    for (int i = 0; i < LANES; i++)
        converted[i] = x[i];
    return converted;
}

#undef to_double
#define to_double(x) \
    _Generic((x), vint : ints_to_double((vint)(x)), default : __builtin_convertvector((x), vdouble))
#endif

#endif
