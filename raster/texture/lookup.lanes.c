/* lookup.c's filter for a vector at a time. Lanes that read the same images are taken together. */
#include "texture/lookup.h"
#include "texture/filter.h"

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

/* What is the same for a block. The commonest lookup gets a copy of the code that knows it. */
struct setting {
    const struct lookup *lookup;
    const struct plumb_texture *textures;
    bool is_cube, compares, clamps_reference;
    bool is_shadow; /* is_plain_shadow, filtered linearly and clamped to the edge */
    int channel_count;
    struct channel channels[4];
    vint passes[4]; /* if the reference is less, equal, greater or unordered */
};

/* Takes out of the group the lanes that reach over a cube's edge. */
LANE_FUNCTION void add_corners(const struct setting *setting, int level, vfloat weight,
                               struct group *group, struct corners *corners)
{
    const struct lookup *lookup = setting->lookup;
    const struct plumb_binding *binding = &lookup->binding;
    const bool is_cube = setting->is_cube;
    const struct plumb_image *image =
        setting->textures[binding->first + images_below(binding, level) + group->layer].low;
    vint texels[2][2], over_edge[2][2];
    vfloat shares[2][2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        struct axis axis = level_axis(binding, level, i);
        axis.wrap = setting->is_shadow ? PLUMB_CLAMP : axis.wrap;
        const vint position = linear_position(axis, group->uv[i]);
        vint first = position >> 8;
        if (!group->linear && lookup->kind != LOOKUP_GATHERED)
            first = lesser_int(nearest_texel(axis, group->uv[i]),
                               splat_int(is_cube ? axis.size - 1 : INT32_MAX));
        first += group->offsets[i];
        shares[i][1] = group->linear ? to_float(position & 255) * 0x1p-8f : splat(0);
        shares[i][0] = 1.0f - shares[i][1];
        for (int k = 0; k < 2; k++) {
            texels[i][k] = wrap_texel(axis, first + k);
            over_edge[i][k] = texels[i][k] != first + k;
        }
    }
    const int count = group->linear ? 4 : 1;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const vint x = texels[0][i % 2], y = texels[1][i / 2],
                   outside = setting->is_shadow ? splat_int(0) : (x | y) < 0;
        const vfloat share = weight * shares[0][i % 2] * shares[1][i / 2];
        if (is_cube)
            group->lanes &= ~((over_edge[0][i % 2] | over_edge[1][i / 2]) & (share > 0.0f));
        corners->at[corners->count++] =
            (struct corner){(y * image->stride + x) & ~outside, outside, share, image};
    }
}

LANE_FUNCTION vint passes(const struct setting *setting, vfloat reference, vfloat depth)
{
    const vint less = reference<depth, equal = reference == depth, greater = reference> depth;
    return (less & setting->passes[0]) | (equal & setting->passes[1]) |
           (greater & setting->passes[2]) | (~(less | equal | greater) & setting->passes[3]);
}

LANE_FUNCTION vfloat texel_at(const struct corner *corner, struct channel channel, float border)
{
    const vint word = gather(plumb_image_row(corner->image, channel.plane, 0), corner->index);
    return pick(corner->outside, splat(border), decode_in(channel, word));
}

LANE_FUNCTION vfloat filtered(const struct setting *setting, const struct corners *corners,
                              int index, vfloat reference)
{
    if (index >= setting->channel_count)
        return splat(missing_channel(index));
    const struct channel channel = setting->channels[index];
    const float border = setting->lookup->binding.sampler.border[index];
    const struct corner *const end = corners->at + corners->count;
    if (setting->compares && index == 0) { /* a sum of weights is exact in a float */
        vfloat lit = splat(0);
        if (setting->clamps_reference)
            reference = confine(reference, 0, 1);
#pragma GCC unroll 4
        for (int i = 0; i < corners->count; i++)
            lit += (vfloat)(passes(setting, reference, texel_at(&corners->at[i], channel, border)) &
                            (vint)corners->at[i].weight);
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

/* For the vector that starts at lane `at` of the block. */
LANE_FUNCTION void look_up(const struct setting *setting, struct lookups *block, size_t at)
{
#define OPERAND(i) load(block->operands[i] + at / ROW * block->strides[i] + at % ROW)
    const struct lookup *lookup = setting->lookup;
    const struct plumb_binding *binding = &lookup->binding;
    const struct plumb_sampler *sampler = &binding->sampler;
    const vfloat direction[3] = {OPERAND(AT_U), OPERAND(AT_V), OPERAND(AT_W)},
                 lod = OPERAND(AT_LOD), reference = OPERAND(AT_REFERENCE);
    struct group group = {.uv = {direction[0], direction[1]}};
    for (int i = 0; i < 2; i++)
        group.offsets[i] =
            confine_int((vint)OPERAND(AT_OFFSET + i), -PLUMB_MAX_SIDE, PLUMB_MAX_SIDE);
    vint layers = {0}, steps = {0}, linear = splat_int(1);
    if (!setting->is_shadow) {
        layers = nearest_layers(binding, OPERAND(AT_LAYER));
        steps = level_steps(binding, lod);
        linear = pick_int(lod > 0.0f, splat_int(plumb_min_filter(sampler) == PLUMB_LINEAR),
                          splat_int(sampler->filter == PLUMB_LINEAR));
    }
#undef OPERAND
    if (setting->is_cube)
        layers = 6 * layers + faces_toward(direction);
    const vfloat upper = to_float(steps & 255) * 0x1p-8f;

    unsigned undone = 0;
    for (unsigned left = block->lanes[at / LANES]; left;) {
        const int first = __builtin_ctz(left), level = setting->is_shadow ? 0 : steps[first] >> 8;
        group.layer = setting->is_shadow && !setting->is_cube ? 0 : layers[first];
        group.linear = setting->is_shadow || (linear[first] && lookup->kind != LOOKUP_GATHERED);
        group.lanes = layers == group.layer;
        if (!setting->is_shadow)
            group.lanes &= (steps >> 8 == level) & (linear == linear[first]);
        const unsigned alike = mask_bits(group.lanes) & left;
        if (setting->is_cube)
            project_on_face(group.layer % 6, direction, group.uv);
        struct corners corners;
        corners.count = 0;
        add_corners(setting, level, 1.0f - upper, &group, &corners);
        if (!setting->is_shadow && mask_bits(upper > 0.0f) & alike)
            add_corners(setting, level + 1, upper, &group, &corners);
        for (int i = 0; i < (setting->is_shadow ? 1 : 4); i++)
            if (block->results[i])
                store(block->results[i] + at,
                      pick(group.lanes, filtered(setting, &corners, i, reference),
                           load(block->results[i] + at)));
        left &= ~alike;
        undone |= alike & ~mask_bits(group.lanes);
    }
    block->lanes[at / LANES] = (uint16_t)undone;
}

LANE_FUNCTION void look_up_shadows(struct setting setting, bool is_cube, struct lookups *block)
{
    setting.is_cube = is_cube;
    setting.is_shadow = setting.compares = true;
    setting.channel_count = 1;
    EACH_VECTOR_OF (block->vectors, at)
        look_up(&setting, block, at);
}

void LEVEL(lookup_values)(const struct lookup *lookup, const struct plumb_texture *textures,
                          struct lookups *block)
{
    const struct plumb_binding *binding = &lookup->binding;
    const struct plumb_sampler *sampler = &binding->sampler;
    if (lookup->kind == LOOKUP_TEXEL || lookup->as_nvidia || binding->dimension == PLUMB_3D ||
        binding->samples > 1 || plumb_shaded_as_integers(binding->format))
        return;
    struct setting setting = {.lookup = lookup,
                              .textures = textures,
                              .is_cube = plumb_is_cube(binding->dimension),
                              .compares = lookup->compares,
                              .clamps_reference = clamps_reference(lookup),
                              .channel_count = plumb_format_info(binding->format)->channels};
    const float references[4] = {-1, 0, 1, NAN};
    for (int i = 0; i < 4; i++) {
        if (i < setting.channel_count)
            setting.channels[i] =
                channel_of(plumb_format_info(textures[binding->first].low->format), i);
        setting.passes[i] = splat_int(-depth_passes(sampler->compare, references[i], 0));
    }
    const bool is_shadow = is_plain_shadow(lookup) && sampler->filter == PLUMB_LINEAR &&
                           level_axis(binding, 0, 0).wrap == PLUMB_CLAMP &&
                           level_axis(binding, 0, 1).wrap == PLUMB_CLAMP && !block->results[1] &&
                           !block->results[2] && !block->results[3];
    if (is_shadow && setting.is_cube)
        look_up_shadows(setting, true, block);
    else if (is_shadow)
        look_up_shadows(setting, false, block);
    else
        EACH_VECTOR_OF (block->vectors, at)
            look_up(&setting, block, at);
}
