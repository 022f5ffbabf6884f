/* Taps for the picture. */
#include "texture/columns.h"
#include "texture/filter.h"

LANE_FUNCTION void find_nearest(struct axis axis, const int32_t *coordinates, ptrdiff_t stride,
                                int rows, int32_t *texels)
{
    for (int row = 0; row < rows; row++, coordinates += stride, texels += ROW)
        EACH_VECTOR (lane)
            store_int(texels + lane,
                      wrap_texel(axis, nearest_texel(axis, load(coordinates + lane))));
}

/* The commonest scattered tap, in one sweep. Clamping first makes the floor a plain conversion. */
LANE_FUNCTION void find_clamped_indices(const struct tap *tap, int32_t *indices)
{
    const struct plumb_image *image = tap->texture->low;
    const float width = (float)image->width, height = (float)image->height;
    const int32_t *u = tap->at[0], *v = tap->at[1];
    const ptrdiff_t u_stride = tap->stride[0], v_stride = tap->stride[1];
#pragma GCC unroll 4
    for (int rows = tap->rows, stride = image->stride; rows > 0;
         rows--, u += u_stride, v += v_stride, indices += ROW)
        EACH_VECTOR (lane)
            store_int(indices + lane,
                      to_int(confine(load(v + lane) * height, 0, height - 1)) * stride +
                          to_int(confine(load(u + lane) * width, 0, width - 1)));
}

/* The first of 16 texels in a row, if that is what the coordinates are nearest to; or else -1. */
LANE_FUNCTION int find_run(struct axis axis, const int32_t *coordinates)
{
    const int first = nearest_texel(axis, load(coordinates))[0];
    vint breaks = {0};
    EACH_VECTOR (lane)
        breaks |= nearest_texel(axis, load(coordinates + lane)) - count_from(first + lane);
    return all_lanes(breaks == 0) && first <= axis.size - ROW ? first : -1;
}

void LEVEL(find_texel_block)(const struct plumb_texture *texture, int plane, const int32_t *u,
                             const int32_t *v, int32_t room[BLOCK], struct texel_block *block)
{
    const struct plumb_image *image = texture->low;
    const int x = find_run(axis_of(texture, 0), u), y = find_run(axis_of(texture, 1), v);
    if (x >= 0 && y >= 0) {
        *block = (struct texel_block){(const int32_t *)plumb_image_row(image, plane, y) + x,
                                      image->stride};
        return;
    }
    _Alignas(64) int32_t texels[2][ROW];
    find_nearest(axis_of(texture, 0), u, 0, 1, texels[0]);
    find_nearest(axis_of(texture, 1), v, 0, 1, texels[1]);
    EACH_VECTOR (lane) {
        const struct columns columns = columns_at(load_int(texels[0] + lane));
        for (ptrdiff_t row = 0; row < BLOCK_ROWS; row++)
            store_int(room + row * ROW + lane,
                      read_columns(&columns, plumb_image_row(image, plane, texels[1][row])));
    }
    *block = (struct texel_block){room, ROW};
}

void LEVEL(sample_values)(const struct tap *tap, const struct plumb_rules *rules)
{
    if (rules->filter == PLUMB_FILTER_RULE_NVIDIA &&
        is_plain_texture(tap->texture->low->format, &tap->texture->sampler)) {
        LEVEL(nvidia_sample)(tap);
        return;
    }
    if (tap->linear) {
        LEVEL(sample_linear)(tap);
        return;
    }
    _Alignas(64) int32_t texels[2][BLOCK];
    const struct plumb_sampler *sampler = &tap->texture->sampler;
    if (!tap->grid && sampler->wrap_u == PLUMB_CLAMP && sampler->wrap_v == PLUMB_CLAMP) {
        find_clamped_indices(tap, texels[0]);
        LEVEL(fetch)
        (tap->texture->low, sampler, (struct spots){false, tap->rows, texels[0], texels[0]},
         tap->results);
        return;
    }
#pragma GCC unroll 2
    for (int index = 0; index < 2; index++) {
        struct axis axis = axis_of(tap->texture, index);
        if (axis.wrap == PLUMB_CLAMP)
            find_nearest((struct axis){axis.size, PLUMB_CLAMP}, tap->at[index], tap->stride[index],
                         tap->grid ? 1 : tap->rows, texels[index]);
        else
            find_nearest(axis, tap->at[index], tap->stride[index], tap->grid ? 1 : tap->rows,
                         texels[index]);
    }
    LEVEL(fetch)
    (tap->texture->low, &tap->texture->sampler,
     (struct spots){tap->grid, tap->rows, texels[0], texels[1]}, tap->results);
}
