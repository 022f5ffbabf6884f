/* Between values and stored codes, one channel at a time. */
#ifndef PLUMB_TEXTURE_CODEC_H
#define PLUMB_TEXTURE_CODEC_H

#include "number/half.h"
#include "number/interval.h"
#include "nvidia/texture/codes.h"

#include <plumbline/image.h>

extern const float plumb_srgb_to_linear[256];

/* Where a channel is in a texel, and how it is stored. */
struct channel {
    enum plumb_encoding encoding;
    int bits, plane, shift;
    int32_t mask;
    bool depth, srgb_alpha;
};

static inline struct channel channel_of(const struct plumb_format_info *format, int index)
{
    bool linear_alpha = format->encoding == PLUMB_SRGB && index == 3;
    int shift = index * format->bits & 31, bits = least(format->bits, 32 - shift);
    return (struct channel){linear_alpha ? PLUMB_UNORM : format->encoding,
                            bits,
                            index * format->bits >> 5,
                            shift,
                            (int32_t)(UINT32_MAX >> (32 - bits)),
                            format->depth,
                            linear_alpha};
}

static inline bool holds_floats(struct channel channel)
{
    return channel.encoding == PLUMB_HALF || channel.encoding == PLUMB_FLOAT ||
           channel.encoding == PLUMB_UFLOAT;
}

static inline bool holds_integers(struct channel channel)
{
    return channel.encoding == PLUMB_UINT || channel.encoding == PLUMB_SINT;
}

static inline bool is_signed(struct channel channel)
{
    return channel.encoding == PLUMB_SNORM || channel.encoding == PLUMB_SINT;
}

/* The greatest code of a channel that does not hold floats. */
static inline uint32_t top_code(struct channel channel)
{
    return (uint32_t)channel.mask >> is_signed(channel);
}

static inline float missing_channel(int index)
{
    return index == 3 ? 1 : 0;
}

LANE_FUNCTION vint code_in(struct channel channel, vint word)
{
    return (vint)((vuint)word >> channel.shift) & channel.mask;
}

/* One texel's code, in every lane. */
LANE_FUNCTION vint code_at(const struct plumb_image *image, struct channel channel, int x, int y)
{
    return code_in(channel, splat_int((int32_t)plumb_image_row(image, channel.plane, y)[x]));
}

LANE_FUNCTION vint code_to_word(struct channel channel, vint code)
{
    return (vint)((vuint)code << channel.shift);
}

/* A code as the 32 bits that a shader reads from an integer format. */
LANE_FUNCTION vint extend_code(struct channel channel, vint code)
{
    int spare = is_signed(channel) ? 32 - channel.bits : 0;
    return (vint)((vuint)code << spare) >> spare;
}

/* Signed integers in the order of the codes' values, for a channel that does not hold floats. */
LANE_FUNCTION vint code_rank(struct channel channel, vint code)
{
    return is_signed(channel) ? extend_code(channel, code) : code ^ SIGN_BIT;
}

/* code / 255, correctly rounded, with no division: 1 / 255 = 0x010101 / 2^24 + 1 / (255 * 2^24),
 * and the first product is exact. */
LANE_FUNCTION vfloat from_unorm8(vint code)
{
    vfloat x = to_float(code);
    if (LANES > 4)
        return fused(x, splat(0x010101p-24f), x * (0x1p-24f / 255));
    return x * 0x010101p-24f + x * (0x1p-24f / 255);
}

LANE_FUNCTION vfloat decode(struct channel channel, vint code)
{
    switch (channel.encoding) {
    case PLUMB_UNORM:
        return channel.bits == 8 ? from_unorm8(code) : to_float(code) / (float)channel.mask;
    case PLUMB_SRGB: return (vfloat)gather(plumb_srgb_to_linear, code);
    case PLUMB_HALF: return from_half(code);
    case PLUMB_UFLOAT: return from_half(code << (15 - channel.bits));
    case PLUMB_SNORM:
        return greater(to_float(extend_code(channel, code)) / (float)top_code(channel), splat(-1));
    case PLUMB_UINT: return to_float((vint)((vuint)code >> 16)) * 0x1p16f + to_float(code & 0xffff);
    case PLUMB_SINT: return to_float(extend_code(channel, code));
    default: return (vfloat)code;
    }
}

/* A channel of whole words. Three times a byte takes one instruction, and each of its 256 products
 * with this float rounds as the quotient by 255 does. */
LANE_FUNCTION vfloat decode_in(struct channel channel, vint word)
{
#ifdef X86_INT
    if (channel.encoding == PLUMB_UNORM && channel.bits == 8)
        return to_float((vint)X86(maddubs_epi16)((X86_INT)word,
                                                 (X86_INT)splat_int(3 << channel.shift))) *
               (channel.shift < 16 ? 0x1.56ac02p-10f : 0x1.56ac02p-26f);
#endif
    if (channel.encoding == PLUMB_HALF)
        return from_half_of(word, channel.shift);
    return decode(channel, code_in(channel, word));
}

LANE_FUNCTION vfloat to_srgb(vfloat x)
{
    vfloat curve = 1.055f * LEVEL(power)(x, splat(1 / 2.4f)) - 0.055f;
    return pick(x <= 0.0031308f, x * 12.92f, pick(x < 1.0f, curve, x));
}

/* floor(x * (2^bits - 1) + 0.5) for x in 0..1 (D3D 3.2.3.6). */
LANE_FUNCTION vint to_unorm(struct channel channel, vfloat x)
{
    if (channel.bits == 8)
        return to_int(x * 255.0f + 0.5f);
    return __builtin_convertvector(to_double(x) * (double)channel.mask + 0.5, vint);
}

/* The nearest code, with ties away from zero and 0 for a NaN (D3D 3.2.3.4); not yet masked. */
LANE_FUNCTION vint to_snorm(struct channel channel, vfloat x)
{
    vint size = __builtin_convertvector(
        to_double(confine(magnitude(x), 0, 1)) * (double)top_code(channel) + 0.5, vint);
    return pick_int(x < 0.0f, -size, size);
}

/* A float's whole part, or the nearest that the channel holds; 0 for a NaN. */
LANE_FUNCTION vint to_whole(struct channel channel, vfloat x)
{
    const float beyond = (float)((double)top_code(channel) + 1);
    vint over = x >= beyond;
    x = greater(pick(is_nan(x) | over, splat(0), x), splat(is_signed(channel) ? -beyond : 0));
    vint whole = to_int(pick(x >= 0x1p31f, x - 0x1p32f, x));
    return pick_int(over, splat_int((int32_t)top_code(channel)), whole) & channel.mask;
}

/* A negative number has no code, and becomes 0. */
LANE_FUNCTION vfloat without_sign(vfloat x)
{
    return pick(x <= 0.0f, splat(0), x);
}

/* A float target never holds -0, and holds one NaN only: machines differ in both. */
LANE_FUNCTION vfloat canonical(vfloat x)
{
    return pick(is_nan(x), (vfloat)splat_int(CANONICAL_NAN), x + 0.0f);
}

/* Monotonic in x, under every rule. */
LANE_FUNCTION vint encode(struct channel channel, enum plumb_store_rule rule, vfloat x)
{
    switch (channel.encoding) {
    case PLUMB_UNORM:
        if (rule == PLUMB_STORE_RULE_NVIDIA && channel.bits <= 24)
            return channel.srgb_alpha ? nvidia_srgb_alpha(confine(x, 0, 1))
                                      : nvidia_unorm(channel.bits, confine(x, 0, 1));
        return to_unorm(channel, confine(x, 0, 1));
    case PLUMB_SRGB:
        if (rule == PLUMB_STORE_RULE_NVIDIA)
            return nvidia_srgb(confine(x, 0, 1));
        return to_unorm(channel, to_srgb(confine(x, 0, 1)));
    case PLUMB_HALF: {
        vint half = to_half(x);
        return half & (half != 0x8000);
    }
    case PLUMB_UFLOAT: return to_half(without_sign(x)) >> (15 - channel.bits);
    case PLUMB_SNORM: return to_snorm(channel, x) & channel.mask;
    case PLUMB_UINT:
    case PLUMB_SINT: return to_whole(channel, x);
    default: return (vint)canonical(x);
    }
}

struct code_range {
    vint low, high;
};

/* What a shader's integer is stored as. One that does not fit is clamped (D3D 3.2.3.13). */
LANE_FUNCTION vint encode_integer(struct channel channel, vint x)
{
    const int32_t top = (int32_t)top_code(channel);
    if (is_signed(channel))
        return confine_int(x, -top - 1, top) & channel.mask;
    return pick_int((vuint)x > top_code(channel), splat_int(top), x);
}

/* The same for the signed integers from `low` to `high`. Vulkan's Texel Output Format Conversion
 * leaves one that does not fit undefined. */
LANE_FUNCTION struct code_range encode_integer_range(struct channel channel, vint low, vint high)
{
    const int32_t top = (int32_t)top_code(channel);
    vint fits = is_signed(channel)
                    ? (low >= -top - 1) & (high <= top)
                    : ((vuint)low <= (vuint)high) & ((vuint)high <= top_code(channel));
    return (struct code_range){pick_int(fits, low, splat_int(is_signed(channel) ? -top - 1 : 0)) &
                                   channel.mask,
                               pick_int(fits, high, splat_int(top)) & channel.mask};
}

/* Where a profile's rule is exact, it is so only for the formats that were measured. */
static inline float unmeasured_store_codes(const struct plumb_profile *profile)
{
    return profile->allow.store_codes > 0 ? profile->allow.store_codes : 0.6f; /* D3D 3.2.3.4 */
}

LANE_FUNCTION struct code_range encode_snorm_range(struct channel channel, struct interval x,
                                                   float slack)
{
    const int32_t top = (int32_t)top_code(channel);
    x = (struct interval){confine(x.low, -1, 1),
                          pick(is_nan(x.low), splat(1), confine(x.high, -1, 1))};
    vint low = to_int(round_up(x.low * (float)top - slack)),
         high = to_int(round_down(x.high * (float)top + slack));
    if (channel.bits > 8) { /* either neighbour, as below */
        low = to_snorm(channel, x.low) + ((x.low != 0.0f) & (x.low < 1.0f));
        high = to_snorm(channel, x.high) - ((x.high != 0.0f) & (x.high > -1.0f));
    }
    return (struct code_range){greater_int(low, splat_int(-top)) & channel.mask,
                               lesser_int(high, splat_int(top)) & channel.mask};
}

/* The least and the greatest code that a GPU may store for a value in `x`. */
LANE_FUNCTION struct code_range encode_range(struct channel channel, struct interval x,
                                             const struct plumb_profile *profile)
{
    vint anything = is_nan(x.low);
    if (channel.encoding == PLUMB_FLOAT)
        return (struct code_range){(vint)canonical(maybe_flushed(x).low),
                                   (vint)canonical(maybe_flushed(x).high)};
    if (channel.encoding == PLUMB_HALF) {
        vint low = half_below(x.low), high = half_above(x.high);
        return (struct code_range){low & (low != 0x8000), high & (high != 0x8000)};
    }
    if (channel.encoding == PLUMB_UFLOAT) {
        const int cut = greatest(15 - channel.bits, 0);
        return (struct code_range){half_below(without_sign(x.low)) >> cut,
                                   (half_above(without_sign(x.high)) + (1 << cut) - 1) >> cut};
    }
    if (channel.encoding == PLUMB_SNORM)
        return encode_snorm_range(channel, x, unmeasured_store_codes(profile));
    if (holds_integers(channel))
        return (struct code_range){to_whole(channel, pick(anything, splat(-INFINITY), x.low)),
                                   to_whole(channel, pick(anything, splat(INFINITY), x.high))};

    x = (struct interval){confine(x.low, 0, 1), pick(anything, splat(1), confine(x.high, 0, 1))};
    float slack =
        channel.encoding == PLUMB_SRGB ? profile->allow.srgb_codes : profile->allow.store_codes;
    /* Either neighbour, as Vulkan allows: llvmpipe keeps the top bits of a 16-bit code. */
    if (channel.bits % 8)
        slack = 0.999f;
    if (slack == 0 && !channel.depth)
        return (struct code_range){encode(channel, profile->rules.store, x.low),
                                   encode(channel, profile->rules.store, x.high)};
    if (channel.bits > 10) {
        /* A float cannot hold a fraction of these codes: allow either neighbour. */
        vint low = to_unorm(channel, x.low), high = to_unorm(channel, x.high);
        return (struct code_range){low + ((low > 0) & (x.low < 1.0f)),
                                   high - ((high < channel.mask) & (x.high > 0.0f))};
    }
    if (channel.encoding == PLUMB_SRGB)
        x = (struct interval){to_srgb(x.low), to_srgb(x.high)};
    return (struct code_range){to_int(round_up(x.low * (float)channel.mask - slack)),
                               to_int(x.high * (float)channel.mask + slack)};
}

/* What a GPU may read from texels whose exact values are in `x`. Zero and one are exact. Only
 * a border colour takes `x` beyond them. */
LANE_FUNCTION struct interval widen_decoded(struct channel channel, struct interval x,
                                            const struct plumb_allowances *allow)
{
    if (allow->exact_arithmetic || holds_floats(channel) || holds_integers(channel))
        return x;
    if (channel.encoding == PLUMB_SNORM)
        return widen(x, largest(x) * (allow->multiply_ulp * ULP));
    /* code * (1 / 255) rounds twice. The sRGB curve's slope at the value v is below 2.28 sqrt(v).
     */
    struct interval error = {magnitude(x.low) * (allow->multiply_ulp * ULP),
                             x.high * (allow->multiply_ulp * ULP)};
    if (channel.encoding == PLUMB_SRGB) {
        float scale = allow->srgb_codes * 2.28f / 255;
        error =
            (struct interval){square_root(magnitude(x.low)) * scale, square_root(x.high) * scale};
    }
    return (struct interval){
        pick(x.low < 1.0f, x.low - error.low, x.low),
        pick(x.high > 1.0f, x.high + error.high, lesser(splat(1), x.high + error.high))};
}

#endif
