/* Most of a frame is far from any shadow's edge. Where every texel that a lookup may touch compares
 * the same way, lookup_ranges.c gives just that answer, whatever the weights. This finds those
 * lanes a vector at a time, from a box and a reference that are a little wider than it would take.
 */
#include "texture/lookup.h"

enum { WIDEST_BOX = 4 };

/* More than a float's roundings of a number up to 1. */
#define SLACK 0x1p-21f

/* Takes out of `lanes` those whose box is large, or leaves a cube's face. */
LANE_FUNCTION struct interval depths_around(const struct lookup *lookup,
                                            const struct plumb_texture *texture,
                                            const struct interval uv[2],
                                            const struct plumb_allowances *allow, vint *lanes)
{
    const bool linear = lookup->binding.sampler.filter == PLUMB_LINEAR;
    const struct axis axes[2] = {level_axis(&lookup->binding, 0, 0),
                                 level_axis(&lookup->binding, 0, 1)};
    vint first[2], last[2];
    for (int i = 0; i < 2; i++) {
        const struct interval at =
            tap_position(axes[i], linear ? 1 : 0, uv[i], fmaxf(allow->tap_texels, 0x1p-8f),
                         allow->short_coordinates);
        first[i] = to_int(round_down(at.low));
        last[i] = to_int(linear ? round_up(at.high) : round_down(at.high));
        *lanes &= (uv[i].low <= uv[i].high) & (largest(at) < FARTHEST_TEXEL) &
                  ((vuint)(last[i] - first[i]) < WIDEST_BOX);
        if (plumb_is_cube(lookup->binding.dimension))
            *lanes &= (first[i] >= 0) & (last[i] < axes[i].size);
    }
    const struct channel channel = channel_of(plumb_format_info(texture->low->format), 0);
    struct interval depths = {splat(INFINITY), splat(-INFINITY)};
    for (vint y = first[1]; any_lane(*lanes & (y <= last[1])); y += 1) {
        const vint line = wrap_texel(axes[1], lesser_int(y, last[1])) * texture->low->stride;
        for (vint x = first[0]; any_lane(*lanes & (x <= last[0])); x += 1) {
            const vint index = line + wrap_texel(axes[0], lesser_int(x, last[0]));
            depths = hull(
                depths, (struct interval){decode_in(channel, gather(texture->low->words, index)),
                                          decode_in(channel, gather(texture->high->words, index))});
        }
    }
    return widen(widen_decoded(channel, depths, allow), largest(depths) * SLACK);
}

/* Takes out of `lanes` those whose direction may point at another face. */
LANE_FUNCTION void project_ranges(int number, const struct interval direction[3],
                                  const struct plumb_allowances *allow, struct interval uv[2],
                                  vint *lanes)
{
    const struct cube_face face = cube_face(number);
    struct interval along[3];
    for (int i = 0; i < 3; i++)
        along[i] =
            face.signs[i] > 0 ? direction[face.axes[i]] : interval_neg(direction[face.axes[i]]);
    const struct interval major = along[2];
    *lanes &= (major.low > 0x1p-100f) & (major.low <= major.high) & (major.high < 0x1p100f);
    for (int i = 0; i < 2; i++) {
        *lanes &= (along[i].low <= along[i].high) & (largest(along[i]) < major.low);
        const struct interval ratio = span(along[i].low / major.low, along[i].low / major.high,
                                           along[i].high / major.low, along[i].high / major.high);
        uv[i] = widen((struct interval){ratio.low * 0.5f + 0.5f, ratio.high * 0.5f + 0.5f},
                      splat(allow->divide_ulp * ULP + SLACK));
    }
}

LANE_FUNCTION struct interval reference_range(const struct lookup *lookup, struct interval given)
{
    if (!clamps_reference(lookup))
        return widen(given, splat(FLT_MIN));
    const float step = 1 / (float)channel_of(plumb_format_info(lookup->binding.format), 0).mask;
    return anything_where(
        is_nan(given.low) | is_nan(given.high),
        widen((struct interval){confine(given.low, 0, 1), confine(given.high, 0, 1)},
              splat(step + SLACK)));
}

unsigned LEVEL(shadow_ranges)(const struct lookup *lookup, const struct plumb_texture *textures,
                              const int32_t *const operands[LOOKUP_OPERANDS],
                              const struct plumb_allowances *allow, unsigned left, vfloat *result)
{
    const struct plumb_binding *binding = &lookup->binding;
    const bool is_cube = plumb_is_cube(binding->dimension);
    const struct interval at[3] = {load_interval(operands[AT_U]), load_interval(operands[AT_V]),
                                   load_interval(operands[AT_W])},
                          given = load_interval(operands[AT_REFERENCE]),
                          reference = reference_range(lookup, given);
    vint unmoved = given.low <= given.high;
    for (int i = 0; i < 2; i++)
        unmoved &=
            (load_int(operands[AT_OFFSET + i]) | load_int(operands[AT_OFFSET + i] + ROW)) == 0;
    const vint faces =
        is_cube ? faces_toward((const vfloat[]){at[0].low, at[1].low, at[2].low}) : splat_int(0);
    vint less = {0}, greater = {0};
    for (left &= mask_bits(unmoved); left;) {
        const int face = faces[__builtin_ctz(left)];
        vint lanes = bits_mask(left) & (faces == face);
        left &= ~mask_bits(lanes);
        struct interval uv[2] = {at[0], at[1]};
        if (is_cube)
            project_ranges(face, at, allow, uv, &lanes);
        const struct interval depths =
            depths_around(lookup, &textures[binding->first + face], uv, allow, &lanes);
        less |= lanes & (reference.high < depths.low);
        greater |= lanes & (reference.low > depths.high);
    }
    *result = pick(less, splat((binding->sampler.compare & PLUMB_LESS) != 0),
                   splat((binding->sampler.compare & PLUMB_GREATER) != 0));
    return mask_bits(less | greater);
}
