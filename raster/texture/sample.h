/* The texture unit: one tap for each lane of a block. */
#ifndef PLUMB_TEXTURE_SAMPLE_H
#define PLUMB_TEXTURE_SAMPLE_H

#include "texture/codec.h"

struct tap {
    const struct plumb_texture *texture;
    bool linear;
    bool grid; /* u is one row that holds the columns, and v one row that holds the lines */
    int rows;
    const uint16_t *live;
    uint64_t idle;        /* vectors that it may leave out, as a machine's */
    const int32_t *at[2]; /* u and v */
    int stride[2];
    int32_t *results[4]; /* NULL for a channel that nothing reads */
};

void LEVEL(sample_values)(const struct tap *tap, const struct plumb_rules *rules);
void LEVEL(sample_linear)(const struct tap *tap);
void LEVEL(nvidia_sample)(const struct tap *tap);
void LEVEL(sample_ranges)(const struct tap *tap, const struct plumb_allowances *allow);

/* One plane's words for a block of lanes. */
struct texel_block {
    const int32_t *words;
    ptrdiff_t stride; /* from row to row */
};

/* What a nearest tap reads on a grid, with no border: in the image, or else copied to `room`. */
void LEVEL(find_texel_block)(const struct plumb_texture *texture, int plane, const int32_t *u,
                             const int32_t *v, int32_t room[BLOCK], struct texel_block *block);

/* Texels to fetch, already wrapped: -1 is the border. In a grid, x and y are one row each. */
struct spots {
    bool grid;
    int rows;
    const int32_t *x, *y; /* off a grid, they may be one array, which holds y * stride + x */
};

/* Reads the channels that have a place in `values`, ROW words to a row. */
void LEVEL(fetch)(const struct plumb_image *image, const struct plumb_sampler *sampler,
                  struct spots spots, int32_t *const values[4]);

/* True if a tap on a grid reads one 8-bit colour only, which `texel` then holds, so that there is
 * nothing to filter. `reach` has, for each axis, two rows of texels that enclose all that it reads.
 */
bool LEVEL(is_level)(const struct tap *tap, const int32_t *const reach[2][2], uint32_t *texel);

/* Gives every lane that texel: its values, or with `allow` its ranges. */
void LEVEL(fill_level)(const struct tap *tap, uint32_t texel, const struct plumb_allowances *allow);

struct axis {
    int size;
    enum plumb_wrap wrap;
};

static inline struct axis axis_of(const struct plumb_texture *texture, int index)
{
    return index == 0 ? (struct axis){texture->low->width, texture->sampler.wrap_u}
                      : (struct axis){texture->low->height, texture->sampler.wrap_v};
}

/* Positions are confined to this many texels, so that they fit an int with 8 fraction bits. */
#define FARTHEST_TEXEL 0x1p22f

LANE_FUNCTION vint wrap_texel(struct axis axis, vint texel)
{
    if (axis.wrap == PLUMB_CLAMP)
        return confine_int(texel, 0, axis.size - 1);
    if (axis.wrap == PLUMB_BORDER)
        return texel | ((vuint)texel >= (uint32_t)axis.size);
    if (axis.wrap == PLUMB_MIRROR_CLAMP)
        return lesser_int(texel ^ texel >> 31, splat_int(axis.size - 1));
    int period = axis.wrap == PLUMB_MIRROR ? 2 * axis.size : axis.size;
    if (period & (period - 1))
        texel -= to_int(round_down(to_float(texel) / (float)period)) * period;
    else
        texel &= period - 1;
    return axis.wrap == PLUMB_MIRROR ? lesser_int(texel, period - 1 - texel) : texel;
}

/* A stop is a sixteenth of a texel, on which even the product of two weights is exact in 8 bits.
 * NVIDIA multiplies a level's weight in before it rounds, so among levels only centres are stops.
 */
#define STOPS 16.0f

static inline float stops_of(const struct plumb_texture *texture)
{
    return texture->has_other_levels ? 1 : STOPS;
}

LANE_FUNCTION vfloat nearest_stop(vfloat position, float stops)
{
    return round_even(position * stops) * (1 / stops);
}

/* Where a GPU may take a tap to be, in texels: from the first texel's edge for a nearest tap, from
 * its centre for a linear one, which has `stops` to a texel; the other has 0. `moves` is how far it
 * may land from its coordinate, and `cuts` is the allowance short_coordinates. */
LANE_FUNCTION struct interval tap_position(struct axis axis, float stops,
                                           struct interval coordinate, float moves, bool cuts)
{
    const bool linear = stops > 0;
    float size = (float)axis.size, origin = linear ? 0.5f : 0;
    struct interval position = {coordinate.low * size - origin, coordinate.high * size - origin};
    /* Measured on NVIDIA: a coordinate is cut to 21 or 22 bits before its position is rounded. */
    float cutting = 0x1p-9f + size * (axis.size > 1 << 13 ? 0x1p-22f : 0x1p-21f);
    if (moves > 0) {
        position = widen(position, lesser(largest(position), splat(FARTHEST_TEXEL)) * (4 * ULP));
        /* A GPU with 8 bits lands on a stop from within 0.4 of a step (D3D 3.2.4.1, 19.1.2). */
        const vfloat stop = nearest_stop(position.low, linear ? stops : 1),
                     reach = splat(0.4f * 0x1p-8f - (cutting - 0x1p-9f));
        const vint lands = splat_int(-(linear && moves <= 0x1p-8f)) &
                           (position.low - stop >= -reach) & (position.high - stop <= reach);
        position = pick_interval(lands, hull(position, point(stop)),
                                 widen(position, splat(moves < cutting ? cutting : moves)));
    }
    if (cuts && !linear) { /* toward zero, and a mirror reflects the far end of that step */
        vfloat low = coordinate.low * 0x1p16f, high = coordinate.high * 0x1p16f;
        vint up = (high < 0.0f) | splat_int(-(axis.wrap == PLUMB_MIRROR));
        position =
            hull(position, (struct interval){round_down(low) * (size * 0x1p-16f),
                                             pick(up, round_up(high), high) * (size * 0x1p-16f)});
    }
    bool tiles = axis.wrap == PLUMB_REPEAT || axis.wrap == PLUMB_MIRROR;
    float first = tiles ? -FARTHEST_TEXEL : -1, last = tiles ? FARTHEST_TEXEL : size;
    if (axis.wrap == PLUMB_MIRROR_CLAMP)
        first = -1 - size;
    return (struct interval){
        confine(position.low, first, last),
        pick(is_nan(position.high), splat(last), confine(position.high, first, last))};
}

/* All that a channel of this texture can give. */
LANE_FUNCTION struct interval whole_range(struct channel channel)
{
    if (holds_floats(channel) && !channel.depth)
        return point(splat(NAN));
    if (holds_integers(channel))
        return (struct interval){decode(channel, to_whole(channel, splat(-INFINITY))),
                                 decode(channel, to_whole(channel, splat(INFINITY)))};
    return (struct interval){splat(is_signed(channel) ? -1 : 0), splat(1)};
}

/* The formats and wraps that surveys know, and that NVIDIA's filter was measured with. */
static inline bool is_plain_texture(enum plumb_format format, const struct plumb_sampler *sampler)
{
    return format <= PLUMB_RG16 && sampler->wrap_u != PLUMB_MIRROR_CLAMP &&
           sampler->wrap_v != PLUMB_MIRROR_CLAMP;
}

static inline bool has_border(const struct plumb_sampler *sampler)
{
    return sampler->wrap_u == PLUMB_BORDER || sampler->wrap_v == PLUMB_BORDER;
}

#endif
