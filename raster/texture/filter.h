/* The picture's filter: which texels a tap reads, and how their weights combine. */
#ifndef PLUMB_TEXTURE_FILTER_H
#define PLUMB_TEXTURE_FILTER_H

#include "texture/sample.h"

LANE_FUNCTION vint nearest_texel(struct axis axis, vfloat coordinate)
{
    return to_int(
        round_down(confine(coordinate * (float)axis.size, -FARTHEST_TEXEL, FARTHEST_TEXEL)));
}

/* A linear tap's position from the first texel's centre, with 8 fraction bits (D3D 7.18.8). */
LANE_FUNCTION vint linear_position(struct axis axis, vfloat coordinate)
{
    vfloat scaled =
        confine(coordinate * (float)axis.size - 0.5f, -FARTHEST_TEXEL, FARTHEST_TEXEL) * 256.0f;
    return to_nearest_int(scaled);
}

LANE_FUNCTION vfloat between_finite(vfloat a, vfloat b, vfloat share)
{
    return a + (b - a) * share;
}

/* A texel with no weight has no say, even if it is infinite. */
LANE_FUNCTION vfloat between(vfloat a, vfloat b, vfloat share)
{
    return pick(share == 0.0f, a, between_finite(a, b, share));
}

/* `texels` are top left, top right, bottom left, bottom right; x and y are in 256ths. */
LANE_FUNCTION vfloat filter_ideal(const vfloat texels[4], vint x, vint y)
{
    vfloat across = to_float(x) * 0x1p-8f;
    return between(between(texels[0], texels[1], across), between(texels[2], texels[3], across),
                   to_float(y) * 0x1p-8f);
}

#endif
