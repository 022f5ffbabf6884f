/* Linear comparisons in one image or one cube, which read their texels as quick taps do. Each stage
 * goes over the whole block, since one vector's work is a long chain. */
#include "texture/lookup.h"
#include "texture/scatter.h"

/* Stores the result in each vector's `lanes`, and takes them out of the block's. */
LANE_FUNCTION void compare_words(const struct lookup *lookup, struct channel channel,
                                 const struct scatter *scatter, int32_t words[2][2][BLOCK],
                                 const uint16_t *lanes, struct lookups *block)
{
    const struct depth_test test =
        depth_test_of(lookup->binding.sampler.compare, clamps_reference(lookup));
    const int32_t *const references = block->operands[AT_REFERENCE];
    const size_t stride = block->strides[AT_REFERENCE];
    int32_t *const result = block->results[0];
    EACH_VECTOR_OF (scatter->vectors, i) {
        const vfloat reference = load(references + i / ROW * stride + i % ROW);
        vfloat lit[2][2];
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            lit[k / 2][k % 2] =
                (vfloat)(passes_test(&test, reference,
                                     decode_in(channel, load_int(words[k / 2][k % 2] + i))) &
                         (vint)splat(1));
        const vfloat right = load(scatter->shares[0] + i); /* these sums are all exact */
        store_bits(lanes[i / LANES], result + i,
                   (vint)between_finite(between_finite(lit[0][0], lit[0][1], right),
                                        between_finite(lit[1][0], lit[1][1], right),
                                        load(scatter->shares[1] + i)));
        block->lanes[i / LANES] &= (uint16_t)~lanes[i / LANES];
    }
}

/* A cube's lanes that reach over an edge are taken out of `lanes`. */
static void compare_in(const struct lookup *lookup, const struct tap *tap, uint16_t *lanes,
                       struct lookups *block)
{
    const struct plumb_image *image = tap->texture->low;
    struct scatter scatter;
    _Alignas(64) int32_t words[2][2][BLOCK];
    LEVEL(find_scatter)
    (tap, level_axis(&lookup->binding, 0, 0), level_axis(&lookup->binding, 0, 1), &scatter);
    EACH_VECTOR_OF (plumb_is_cube(lookup->binding.dimension) ? scatter.vectors : 0, i)
        lanes[i / LANES] &=
            (uint16_t)mask_bits((load_int(scatter.to_right + i) != 0) &
                                (load_int(scatter.left[0] + i) != load_int(scatter.left[1] + i)));
    for (int line = 0; line < 2; line++)
        LEVEL(read_scatter)((const int32_t *)image->words, &scatter, line, words[line]);
    const struct channel channel = channel_of(plumb_format_info(image->format), 0);
    if (channel.encoding == PLUMB_FLOAT)
        compare_words(lookup, (struct channel){.encoding = PLUMB_FLOAT, .bits = 32, .mask = -1},
                      &scatter, words, lanes, block);
    else
        compare_words(lookup,
                      (struct channel){.encoding = PLUMB_UNORM, .bits = 24, .mask = channel.mask},
                      &scatter, words, lanes, block);
}

LANE_FUNCTION void load_direction(const struct lookups *block, size_t i, vfloat direction[3])
{
    for (int k = 0; k < 3; k++)
        direction[k] =
            load(block->operands[AT_U + k] + i / ROW * block->strides[AT_U + k] + i % ROW);
}

static void compare_in_cube(const struct lookup *lookup, struct tap tap, struct lookups *block)
{
    _Alignas(64) int32_t faces[BLOCK], uv[2][BLOCK];
    vint present = {0};
    vfloat direction[3], projected[2];
    EACH_VECTOR_OF (block->vectors, i) {
        load_direction(block, i, direction);
        store_int(faces + i, faces_toward(direction));
        present |= splat_int(1) << load_int(faces + i) & bits_mask(block->lanes[i / LANES]);
    }
    for (int axis = 0; axis < 2; axis++) {
        tap.at[axis] = uv[axis];
        tap.stride[axis] = ROW;
    }
    for (int face = 0; face < 6; face++, tap.texture++) {
        if (!any_lane((present & splat_int(1 << face)) != 0))
            continue;
        uint16_t lanes[BLOCK / LANES];
        uint64_t vectors = 0;
        EACH_VECTOR_OF (block->vectors, i) {
            lanes[i / LANES] =
                (uint16_t)(block->lanes[i / LANES] & mask_bits(load_int(faces + i) == face));
            vectors |= (uint64_t)(lanes[i / LANES] != 0) << i / LANES;
        }
        EACH_VECTOR_OF (vectors, i) {
            load_direction(block, i, direction);
            project_on_face(face, direction, projected);
            store(uv[0] + i, projected[0]);
            store(uv[1] + i, projected[1]);
        }
        tap.idle = ~vectors;
        compare_in(lookup, &tap, lanes, block);
    }
}

void LEVEL(shadow_values)(const struct lookup *lookup, const struct plumb_texture *textures,
                          struct lookups *block)
{
    const struct tap tap = {.texture = &textures[lookup->binding.first],
                            .rows = BLOCK_ROWS,
                            .idle = ~block->vectors,
                            .at = {block->operands[AT_U], block->operands[AT_V]},
                            .stride = {(int)block->strides[AT_U], (int)block->strides[AT_V]}};
    uint16_t lanes[BLOCK / LANES];
    memcpy(lanes, block->lanes, sizeof lanes);
    if (plumb_is_cube(lookup->binding.dimension))
        compare_in_cube(lookup, tap, block);
    else
        compare_in(lookup, &tap, lanes, block);
}
