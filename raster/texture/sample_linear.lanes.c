/* Linear taps for the picture, by the ideal filter. */
#include "texture/columns.h"
#include "texture/filter.h"
#include "texture/scatter.h"
#include "texture/sweep.h"

/* Along one axis: the texel before each tap, the one after it, and the latter's weight in 256ths.
 */
struct footprint {
    _Alignas(64) int32_t texels[2][BLOCK], weight[BLOCK];
    int count; /* of texels that matter: 1 if every weight is 0 */
};

static void find_footprint(const struct tap *tap, int index, struct footprint *footprint)
{
    const struct axis axis = axis_of(tap->texture, index);
    const int32_t *coordinates = tap->at[index];
    vint weights = {0};
    for (int row = 0, rows = tap->grid ? 1 : tap->rows; row < rows;
         row++, coordinates += tap->stride[index]) {
        EACH_VECTOR (lane) {
            int i = row * ROW + lane;
            vint position = linear_position(axis, load(coordinates + lane));
            store_int(footprint->texels[0] + i, wrap_texel(axis, position >> 8));
            store_int(footprint->texels[1] + i, wrap_texel(axis, (position >> 8) + 1));
            store_int(footprint->weight + i, position & 255);
            weights |= position & 255;
        }
    }
    footprint->count = any_lane(weights != 0) ? 2 : 1;
}

LANE_FUNCTION void filter_block(const struct tap *tap, const struct footprint footprints[2],
                                const int32_t *const corners[4], int32_t *result)
{
    const bool grid = tap->grid;
    for (int row = 0, rows = tap->rows; row < rows; row++) {
        EACH_VECTOR (lane) {
            int i = row * ROW + lane;
            vint x = load_int(footprints[0].weight + (grid ? lane : i));
            vint y =
                grid ? splat_int(footprints[1].weight[row]) : load_int(footprints[1].weight + i);
            const vfloat texels[4] = {load(corners[0] + i), load(corners[1] + i),
                                      load(corners[2] + i), load(corners[3] + i)};
            store(result + i, filter_ideal(texels, x, y));
        }
    }
}

/* Corner by corner: for a border, and for a grid of texels' centres. */
static void filter_fetched(const struct tap *tap, const struct footprint footprints[2])
{
    const struct plumb_texture *texture = tap->texture;
    const int across = footprints[0].count, down = footprints[1].count;
    /* The first corner is fetched into the result, where it stays if the others have no weight. */
    _Alignas(64) int32_t others[3][4][BLOCK];
    int32_t *fetched[4][4];
    for (int corner = 0; corner < 4; corner++) {
        for (int channel = 0; channel < 4; channel++)
            fetched[corner][channel] = corner > 0 && tap->results[channel]
                                           ? others[corner - 1][channel]
                                           : tap->results[channel];
        if (corner % 2 < across && corner / 2 < down) {
            struct spots spots = {tap->grid, tap->rows, footprints[0].texels[corner % 2],
                                  footprints[1].texels[corner / 2]};
            LEVEL(fetch)(texture->low, &texture->sampler, spots, fetched[corner]);
        }
    }

    for (int channel = 0; across * down > 1 && channel < 4; channel++) {
        if (!tap->results[channel])
            continue;
        const int32_t *corners[4];
        for (int corner = 0; corner < 4; corner++)
            corners[corner] = fetched[corner & ((across - 1) | (down - 1) << 1)][channel];
        filter_block(tap, footprints, corners, tap->results[channel]);
    }
}

LANE_FUNCTION vfloat between_codes(struct sweep sweep, vfloat a, vfloat b, vfloat share)
{
    return sweep.first.encoding == PLUMB_UNORM ? between_finite(a, b, share) : between(a, b, share);
}

/* A line that has been filtered across serves two rows of pixels, or more if the image is
 * magnified. `across` and `down` say whether any weight along that axis is more than 0. */
LANE_FUNCTION void filter_lines(struct sweep sweep, const struct tap *tap,
                                const struct footprint footprints[2], bool across, bool down)
{
    const uint32_t *texels = plumb_image_row(tap->texture->low, sweep.first.plane, 0);
    const ptrdiff_t stride = tap->texture->low->stride;
    EACH_VECTOR (lane) {
        const struct columns left = columns_at(load_int(footprints[0].texels[0] + lane)),
                             right = columns_at(load_int(footprints[0].texels[1] + lane));
        const vfloat share = to_float(load_int(footprints[0].weight + lane)) * 0x1p-8f;
        vfloat lines[2][4] = {{{0}}};
        for (int row = 0, rows = tap->rows, held = -1; row < rows; row++) {
#pragma GCC unroll 2
            for (int i = 0; i <= down; i++) {
                const int y = footprints[1].texels[i][row];
                if (down && y == held) {
                    EACH_RESULT (sweep, n)
                        lines[i][n] = lines[1][n];
                    continue;
                }
                const vint a = read_columns(&left, texels + y * stride),
                           b = across ? read_columns(&right, texels + y * stride) : a;
                EACH_RESULT (sweep, n)
                    lines[i][n] = across ? between_codes(sweep, decode_nth(sweep, n, a),
                                                         decode_nth(sweep, n, b), share)
                                         : decode_nth(sweep, n, a);
                held = i ? y : held;
            }
            const vfloat lower = splat((float)footprints[1].weight[row] * 0x1p-8f);
            EACH_RESULT (sweep, n)
                store(sweep.results[n] + (ptrdiff_t)row * ROW + lane,
                      down ? between_codes(sweep, lines[0][n], lines[1][n], lower) : lines[0][n]);
        }
    }
}

LANE_FUNCTION void filter_grid(struct sweep sweep, const struct tap *tap,
                               const struct footprint footprints[2])
{
    if (sweep.count == 4 && footprints[1].count == 1)
        filter_lines(sweep, tap, footprints, true, false);
    else if (sweep.count == 4 && footprints[0].count == 1)
        filter_lines(sweep, tap, footprints, false, true);
    else
        filter_lines(sweep, tap, footprints, true, true);
}

LANE_FUNCTION void filter_words(struct sweep sweep, const struct scatter *scatter,
                                int32_t words[2][2][BLOCK], bool across, bool down)
{
    EACH_VECTOR_OF (scatter->vectors, i) {
        const vfloat right = load(scatter->shares[0] + i), lower = load(scatter->shares[1] + i);
        vfloat lines[2][4] = {{{0}}};
#pragma GCC unroll 2
        for (int line = 0; line <= down; line++) {
            const vint a = load_int(words[line][0] + i), b = load_int(words[line][1] + i);
            EACH_RESULT (sweep, n)
                lines[line][n] = across ? between_codes(sweep, decode_nth(sweep, n, a),
                                                        decode_nth(sweep, n, b), right)
                                        : decode_nth(sweep, n, a);
        }
        EACH_RESULT (sweep, n)
            store(sweep.results[n] + i,
                  down ? between_codes(sweep, lines[0][n], lines[1][n], lower) : lines[0][n]);
    }
}

LANE_FUNCTION void filter_scatter(struct sweep sweep, const struct plumb_image *image,
                                  const struct scatter *scatter)
{
    const int32_t *texels = (const int32_t *)plumb_image_row(image, sweep.first.plane, 0);
    _Alignas(64) int32_t words[2][2][BLOCK];
    for (int line = 0; line <= scatter->down; line++)
        LEVEL(read_scatter)(texels, scatter, line, words[line]);
    if (scatter->across && scatter->down)
        filter_words(sweep, scatter, words, true, true);
    else if (scatter->across)
        filter_words(sweep, scatter, words, true, false);
    else if (scatter->down)
        filter_words(sweep, scatter, words, false, true);
    else
        filter_words(sweep, scatter, words, false, false);
}

static void sample_scattered(const struct tap *tap)
{
    struct scatter scatter;
    LEVEL(find_scatter)(tap, axis_of(tap->texture, 0), axis_of(tap->texture, 1), &scatter);
    SWEEP_IMAGE(filter_scatter, tap->texture->low, tap->rows, tap->results, tap->texture->low,
                &scatter)
}

void LEVEL(sample_linear)(const struct tap *tap)
{
    const bool bordered = has_border(&tap->texture->sampler);
    if (!tap->grid && !bordered) {
        sample_scattered(tap);
        return;
    }
    struct footprint footprints[2];
    for (int axis = 0; axis < 2; axis++)
        find_footprint(tap, axis, &footprints[axis]);
    const bool centred = footprints[0].count * footprints[1].count == 1;
    const int32_t *const reach[2][2] = {{footprints[0].texels[0], footprints[0].texels[1]},
                                        {footprints[1].texels[0], footprints[1].texels[1]}};
    uint32_t texel;
    if (!centred && LEVEL(is_level)(tap, reach, &texel))
        LEVEL(fill_level)(tap, texel, NULL);
    else if (centred || bordered)
        filter_fetched(tap, footprints);
    else
        SWEEP_IMAGE(filter_grid, tap->texture->low, tap->rows, tap->results, tap, footprints)
}
