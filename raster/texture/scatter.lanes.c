#include "texture/scatter.h"

#include "texture/filter.h"

LANE_FUNCTION void find_wrapped(const struct tap *tap, struct axis x, struct axis y,
                                struct scatter *scatter)
{
    const int stride = tap->texture->low->stride;
    const int32_t *u = tap->at[0], *v = tap->at[1];
    const size_t u_stride = (size_t)tap->stride[0], v_stride = (size_t)tap->stride[1];
    uint64_t wrapped = 0, close = 0;
    vint weights[2] = {{0}};
    EACH_VECTOR_OF (scatter->vectors, i) {
        const vint across = linear_position(x, load(u + i / ROW * u_stride + i % ROW)),
                   down = linear_position(y, load(v + i / ROW * v_stride + i % ROW));
        const vint column = across >> 8, line = down >> 8;
        vint upper, lower, to_right, spread;
        if (x.wrap == PLUMB_CLAMP && /* whose taps are seldom at an edge */
            !any_lane(column | line | (x.size - 2 - column) | (y.size - 2 - line))) {
            to_right = splat_int(1);
            upper = line * stride + column;
            lower = upper + stride;
            spread = within_quarters(upper);
        } else {
            const vint left = wrap_texel(x, column);
            to_right = wrap_texel(x, column + 1) - left;
            upper = wrap_texel(y, line) * stride + left;
            lower = wrap_texel(y, line + 1) * stride + left;
            spread = within_quarters(upper) | within_quarters(lower);
            wrapped |= (uint64_t)!all_lanes(to_right == 1) << i / LANES;
        }
        store_int(scatter->left[0] + i, upper);
        store_int(scatter->left[1] + i, lower);
        store_int(scatter->to_right + i, to_right);
        store(scatter->shares[0] + i, to_float(across & 255) * 0x1p-8f);
        store(scatter->shares[1] + i, to_float(down & 255) * 0x1p-8f);
        weights[0] |= across;
        weights[1] |= down;
        close |= (uint64_t)all_lanes((spread & ~3) == 0) << i / LANES;
    }
    scatter->wrapped = wrapped;
    scatter->close = LANES > 4 ? close : 0;
    scatter->across = any_lane((weights[0] & 255) != 0);
    scatter->down = any_lane((weights[1] & 255) != 0);
}

void LEVEL(find_scatter)(const struct tap *tap, struct axis x, struct axis y,
                         struct scatter *scatter)
{
    scatter->vectors = vectors_of_rows(tap->rows) & ~tap->idle;
    if (x.wrap == PLUMB_CLAMP && y.wrap == PLUMB_CLAMP)
        find_wrapped(tap, (struct axis){x.size, PLUMB_CLAMP}, (struct axis){y.size, PLUMB_CLAMP},
                     scatter);
    else if (x.wrap == PLUMB_REPEAT && y.wrap == PLUMB_REPEAT)
        find_wrapped(tap, (struct axis){x.size, PLUMB_REPEAT}, (struct axis){y.size, PLUMB_REPEAT},
                     scatter);
    else
        find_wrapped(tap, x, y, scatter);
}

void LEVEL(read_scatter)(const int32_t *texels, const struct scatter *scatter, int line,
                         int32_t words[2][BLOCK])
{
    const int32_t *left = scatter->left[line];
    EACH_VECTOR_OF (scatter->close, i) {
        for (size_t k = 0; k < LANES; k += 4)
            __builtin_prefetch(texels + left[i + k] + ROW + ROW / 2);
        const vint pair[2] = {gather_close(texels, left + i), gather_close(texels + 1, left + i)};
        store_int(words[0] + i, pair[0]);
        store_int(words[1] + i, pair[1]);
    }
    EACH_VECTOR_OF (scatter->vectors & ~scatter->close, i) {
        vint pair[2];
        load_pairs(texels, left + i, pair);
        store_int(words[0] + i, pair[0]);
        store_int(words[1] + i, pair[1]);
    }
    EACH_VECTOR_OF (scatter->across ? scatter->wrapped : 0, i)
        store_int(words[1] + i,
                  gather(texels, load_int(left + i) + load_int(scatter->to_right + i)));
}
