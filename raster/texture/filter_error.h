/* How far a GPU's filter may be from the exact average. */
#ifndef PLUMB_TEXTURE_FILTER_ERROR_H
#define PLUMB_TEXTURE_FILTER_ERROR_H

#include "texture/codec.h"
#include "texture/sample.h"

/* In 255ths. SwiftShader's blend of two levels' nearest texels loses up to four units of 16 bits.
 */
static inline float filter_codes_of(enum plumb_encoding encoding,
                                    const struct plumb_allowances *allow)
{
    return encoding == PLUMB_SRGB && allow->float_srgb_filter ? 0x1p-6f : allow->filter_codes;
}

/* How a tap lies among its texels. */
struct aiming {
    vint centred;
    vfloat loss; /* the sum of loss_at_stop for both axes, or at least ANY_LOSS */
};

#define ANY_LOSS 2.0f

/* The most that one step of a filter loses if it rounds down, in codes: 1/2 half way between two
 * texels, and 3/4 at a quarter. */
LANE_FUNCTION vfloat loss_at_stop(vfloat stop)
{
    const vint count = to_int((stop - round_down(stop)) * STOPS) | (int32_t)STOPS;
    return 1.0f - to_float(count & -count) / STOPS;
}

/* A filter's own error. It never leaves the range of its texels (D3D 7.18.16.3). */
LANE_FUNCTION struct interval widen_filtered(struct channel channel, struct interval filtered,
                                             struct interval texels, struct aiming aiming,
                                             const struct plumb_allowances *allow)
{
    /* Wider texels meet weights of tap_texels' precision, and a result of their own. The product
     * of two weights may have 8 bits too, and its rounding meets the range twice. */
    const vint on_stops = aiming.loss < ANY_LOSS;
    float weights = allow->tap_texels > 0 ? fmaxf(allow->tap_texels, 0x1p-8f) : 0;
    vfloat error = pick(on_stops, splat(0), (texels.high - texels.low) * weights) +
                   largest(texels) * (channel.bits == 32 ? 4 * ULP : 0x1p-10f);
    if (channel.bits == 8)
        error = splat(filter_codes_of(channel.encoding, allow) / 255);
    vfloat downward = error;
    if (channel.bits == 8 && channel.encoding == PLUMB_UNORM) {
        /* On stops the weights are exact, and only the two steps round, by up to 0.6 for one (D3D
         * 3.2.3.6). The result may have only 16 bits. */
        const vfloat loss = lesser(aiming.loss, splat(ANY_LOSS));
        error = pick(on_stops, lesser(confine(loss, 0.6f, 1) / 255.0f + 0x1p-14f, error), error);
        downward = allow->cutting_filter ? greater(error, loss / 255.0f + 0x1p-20f) : error;
        /* A filter that is aimed at a texel gives that texel (D3D 19.1.2). A GPU that cuts the
         * position may be a step off, but the texel is a code, so rounding to codes at most doubles
         * that. */
        const vfloat at_centre = lesser(filtered.high - filtered.low + 0x1p-14f, error);
        downward = pick(aiming.centred, at_centre, downward);
        error = pick(aiming.centred, at_centre, error);
    }
    filtered = (struct interval){widen(filtered, downward).low, widen(filtered, error).high};
    if (channel.encoding == PLUMB_SRGB) { /* NVIDIA's does: it cuts dark texels beside bright */
        vfloat lost =
            pick(texels.low < texels.high, texels.high * allow->srgb_filter_share, splat(0));
        filtered.low -= lost;
        texels.low = greater(texels.low - lost, lesser(texels.low, splat(0)));
    }
    return finite_or_anything(anything_where(
        ~(largest(texels) < INFINITY),
        (struct interval){greater(filtered.low, texels.low), lesser(filtered.high, texels.high)}));
}

#endif
