/* lookup.c's filter for a vector at a time. Lanes that read the same images are taken together. */
#include "texture/lookup.h"

/* The texels that a group reads: in each of two levels, up to four. */
struct corners {
    int count;
    struct corner {
        vint index, outside;
        vfloat weight; /* exact, with its 24 bits */
        const struct plumb_image *image;
    } at[8];
};

struct group {
    vint lanes;
    vfloat uv[2];
    vint offsets[2];
    int layer;
    bool linear;
};

/* Takes out of the group the lanes that reach over a cube's edge. */
LANE_FUNCTION void add_corners(const struct lookup *lookup, const struct plumb_texture *textures,
                               int level, vfloat weight, struct group *group,
                               struct corners *corners)
{
    const struct plumb_binding *binding = &lookup->binding;
    const bool is_cube = plumb_is_cube(binding->dimension);
    const struct plumb_image *image =
        textures[binding->first + images_below(binding, level) + group->layer].low;
    vint texels[2][2], over_edge[2][2];
    vfloat shares[2][2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        const struct axis axis = level_axis(binding, level, i);
        const struct footing footing =
            footing_along(lookup, axis, group->linear, group->uv[i], group->offsets[i]);
        shares[i][1] = footing.share;
        shares[i][0] = 1.0f - footing.share;
        for (int k = 0; k < 2; k++) {
            texels[i][k] = wrap_texel(axis, footing.first + k);
            over_edge[i][k] = texels[i][k] != footing.first + k;
        }
    }
    for (int i = 0; i < (group->linear ? 4 : 1); i++) {
        const vint x = texels[0][i % 2], y = texels[1][i / 2], outside = (x | y) < 0;
        const vfloat share = weight * shares[0][i % 2] * shares[1][i / 2];
        if (is_cube)
            group->lanes &= ~((over_edge[0][i % 2] | over_edge[1][i / 2]) & (share > 0.0f));
        corners->at[corners->count++] =
            (struct corner){(y * image->stride + x) & ~outside, outside, share, image};
    }
}

LANE_FUNCTION vfloat texel_at(const struct corner *corner, struct channel channel, float border)
{
    const vint word = gather(plumb_image_row(corner->image, channel.plane, 0), corner->index);
    return pick(corner->outside, splat(border), decode(channel, code_in(channel, word)));
}

LANE_FUNCTION vfloat filtered(const struct lookup *lookup, const struct corners *corners, int index,
                              vfloat reference)
{
    if (index >= plumb_format_info(lookup->binding.format)->channels)
        return splat(missing_channel(index));
    const struct channel channel =
        channel_of(plumb_format_info(corners->at[0].image->format), index);
    const float border = lookup->binding.sampler.border[index];
    const struct corner *const end = corners->at + corners->count;
    if (lookup->compares && index == 0) { /* a sum of weights is exact in a float */
        const struct depth_test test =
            depth_test_of(lookup->binding.sampler.compare, clamps_reference(lookup));
        vfloat lit = splat(0);
        for (const struct corner *corner = corners->at; corner < end; corner++)
            lit += pick(passes_test(&test, reference, texel_at(corner, channel, border)),
                        corner->weight, splat(0));
        return lit;
    }
    vdouble sum = {0};
    vfloat only = splat(0);
    vint alone = {0};
    for (const struct corner *corner = corners->at; corner < end; corner++) {
        const vfloat texel = texel_at(corner, channel, border);
        only = pick(corner->weight == 1.0f, texel, only);
        alone |= corner->weight == 1.0f;
        sum += to_double(corner->weight) * to_double(pick(corner->weight > 0.0f, texel, splat(0)));
    }
    return pick(alone, only, from_double(sum));
}

/* For the lanes `left` of a vector. Returns those that it has not done. */
static unsigned look_up(const struct lookup *lookup, const struct plumb_texture *textures,
                        const int32_t *const operands[LOOKUP_OPERANDS], int32_t *const results[4],
                        unsigned left)
{
    const struct plumb_binding *binding = &lookup->binding;
    const bool is_cube = plumb_is_cube(binding->dimension);
    const vfloat at[3] = {load(operands[AT_U]), load(operands[AT_V]), load(operands[AT_W])},
                 lod = load(operands[AT_LOD]), reference = load(operands[AT_REFERENCE]);
    struct group group = {
        .uv = {at[0], at[1]},
        .offsets = {load_int(operands[AT_OFFSET]), load_int(operands[AT_OFFSET + 1])}};
    const vint layers = is_cube ? 6 * nearest_layers(binding, load(operands[AT_LAYER])) +
                                      faces_toward(at)
                                : nearest_layers(binding, load(operands[AT_LAYER])),
               steps = level_steps(binding, lod), linear = filters_linearly(lookup, lod);
    const vfloat upper = to_float(steps & 255) * 0x1p-8f;

    unsigned undone = 0;
    while (left) {
        const int first = __builtin_ctz(left), level = steps[first] >> 8;
        group.layer = layers[first];
        group.linear = linear[first];
        group.lanes = (layers == group.layer) & (steps >> 8 == level) & (linear == linear[first]);
        const unsigned alike = mask_bits(group.lanes) & left;
        if (is_cube)
            project_on_face(group.layer % 6, at, group.uv);
        struct corners corners;
        corners.count = 0;
        add_corners(lookup, textures, level, 1.0f - upper, &group, &corners);
        if (mask_bits(upper > 0.0f) & alike)
            add_corners(lookup, textures, level + 1, upper, &group, &corners);
        for (int i = 0; i < 4; i++)
            if (results[i])
                store(results[i], pick(group.lanes, filtered(lookup, &corners, i, reference),
                                       load(results[i])));
        left &= ~alike;
        undone |= alike & ~mask_bits(group.lanes);
    }
    return undone;
}

static bool has_offset(const struct lookups *block)
{
    vint offsets = {0};
    for (int i = AT_OFFSET; i < AT_OFFSET + 2; i++)
        EACH_VECTOR (lane)
            offsets |= load_int(block->operands[i] + lane) | (int32_t)block->strides[i];
    return any_lane(offsets != 0);
}

void LEVEL(lookup_values)(const struct lookup *lookup, const struct plumb_texture *textures,
                          struct lookups *block)
{
    const struct plumb_binding *binding = &lookup->binding;
    if (lookup->kind == LOOKUP_TEXEL || lookup->as_nvidia || binding->dimension == PLUMB_3D ||
        binding->samples > 1 || plumb_shaded_as_integers(binding->format))
        return;
    if (is_plain_shadow(lookup) && binding->sampler.filter == PLUMB_LINEAR && !has_offset(block) &&
        !block->results[1] && !block->results[2] && !block->results[3]) {
        LEVEL(shadow_values)(lookup, textures, block);
        return;
    }
    EACH_VECTOR_OF (block->vectors, at) {
        const int32_t *operands[LOOKUP_OPERANDS];
        int32_t *results[4];
        for (int i = 0; i < LOOKUP_OPERANDS; i++)
            operands[i] = block->operands[i] + at / ROW * block->strides[i] + at % ROW;
        for (int i = 0; i < 4; i++)
            results[i] = block->results[i] ? block->results[i] + at : NULL;
        block->lanes[at / LANES] =
            (uint16_t)look_up(lookup, textures, operands, results, block->lanes[at / LANES]);
    }
}
