/* Which texels a lookup reads, and what the picture makes of them. Weights have 8 bits along each
 * axis and between levels, so their products and the sum are all but exact in double. */
#include "texture/lookup.h"

/* The texel across the edge that `axis` runs over. In half texels from the cube's centre, the faces
 * are at `size`, and the outermost texels at `size - 1`. */
static struct place across_edge(int face, int size, const int at[2], int axis)
{
    const struct cube_face from = cube_face(face);
    int direction[3];
    for (int i = 0; i < 2; i++)
        direction[from.axes[i]] =
            from.signs[i] * (2 * greatest(0, least(at[i], size - 1)) + 1 - size);
    direction[from.axes[2]] = from.signs[2] * (size - 1);
    face = 2 * from.axes[axis] + ((from.signs[axis] < 0) != (at[axis] < 0));
    const struct cube_face to = cube_face(face);
    return (struct place){face, (to.signs[0] * direction[to.axes[0]] + size - 1) / 2,
                          (to.signs[1] * direction[to.axes[1]] + size - 1) / 2};
}

int plumb_lookup_places(const struct lookup *lookup, int level, int layer, const int at[3],
                        struct place places[3])
{
    const struct plumb_binding *binding = &lookup->binding;
    const int first = binding->first + images_below(binding, level);
    int wrapped[3], count = 0;
    for (int i = 0; i < 3; i++) {
        const struct axis axis = level_axis(binding, level, i);
        wrapped[i] =
            at[i] >= 0 && at[i] < axis.size ? at[i] : wrap_texel(axis, splat_int(at[i]))[0];
    }
    for (int i = 0; plumb_is_cube(binding->dimension) && i < 2; i++) {
        if (wrapped[i] == at[i])
            continue;
        places[count] = across_edge(layer % 6, level_axis(binding, level, 0).size, at, i);
        places[count++].texture += first + layer - layer % 6;
    }
    if (count != 1)
        places[count++] = (struct place){first + layer * binding->samples + greatest(wrapped[2], 0),
                                         wrapped[2] < 0 ? -1 : wrapped[0], wrapped[1]};
    return count;
}

static void add_texel(const struct lookup *lookup, int level, int layer, const int at[3],
                      double weight, struct weighted_texels *read)
{
    struct place places[3];
    int count = weight > 0 ? plumb_lookup_places(lookup, level, layer, at, places) : 0;
    if (plumb_shaded_as_integers(lookup->binding.format)) /* these have no average */
        count = least(count, 1);
    for (int i = 0; i < count; i++)
        read->texels[read->count++] =
            (struct weighted_texel){places[i], {at[0], at[1]}, weight / count};
}

static void add_level(const struct lookup *lookup, int level, int layer, const float coordinates[3],
                      const int32_t offset[3], double weight, struct weighted_texels *read)
{
    const struct plumb_binding *binding = &lookup->binding;
    int first[3] = {0};
    double shares[3] = {0};
    for (int i = 0; i < (binding->dimension == PLUMB_3D ? 3 : 2); i++) {
        const struct footing footing =
            footing_along(lookup, level_axis(binding, level, i), read->linear,
                          splat(coordinates[i]), splat_int(offset[i]));
        first[i] = footing.first[0];
        shares[i] = footing.share[0];
    }
    for (int corner = 0; corner < (read->linear ? 8 : 1); corner++) {
        int at[3];
        double share = weight;
        for (int i = 0; i < 3; i++) {
            at[i] = first[i] + (corner >> i & 1);
            share *= corner >> i & 1 ? shares[i] : 1 - shares[i];
        }
        add_texel(lookup, level, layer, at, share, read);
    }
}

/* Turns a direction into coordinates within the face that it returns. */
static int project(float coordinates[3])
{
    const vfloat direction[3] = {splat(coordinates[0]), splat(coordinates[1]),
                                 splat(coordinates[2])};
    const int number = faces_toward(direction)[0];
    vfloat uv[2];
    project_on_face(number, direction, uv);
    coordinates[0] = uv[0][0];
    coordinates[1] = uv[1][0];
    return number;
}

static void find_sampled(const struct lookup *lookup, const int32_t *operands,
                         struct weighted_texels *read)
{
    const struct plumb_binding *binding = &lookup->binding;
    float coordinates[3] = {float_of(operands[AT_U]), float_of(operands[AT_V]),
                            float_of(operands[AT_W])};
    int layer = nearest_layer(binding, float_of(operands[AT_LAYER]));
    if (plumb_is_cube(binding->dimension))
        layer = 6 * layer + project(coordinates);
    memcpy(read->uv, coordinates, sizeof read->uv);

    const float lod = float_of(operands[AT_LOD]);
    read->linear = filters_linearly(lookup, splat(lod))[0];
    const int steps = level_steps(binding, splat(lod))[0];
    for (int i = 0; i < (steps & 255 ? 2 : 1); i++)
        add_level(lookup, (steps >> 8) + i, layer, coordinates, &operands[AT_OFFSET],
                  (i ? steps & 255 : 256 - (steps & 255)) / 256.0, read);
}

/* Outside the texture there is none, and so the picture has 0, as Direct3D and robust contexts do.
 */
static void find_fetched(const struct lookup *lookup, const int32_t *operands,
                         struct weighted_texels *read)
{
    const struct plumb_binding *binding = &lookup->binding;
    const int level = operands[AT_LOD], layer = operands[AT_LAYER];
    bool inside = level >= 0 && level < binding->levels && layer >= 0 &&
                  layer < (binding->dimension == PLUMB_3D ? 1 : binding->layers);
    for (int i = 0; inside && i < 3; i++)
        inside = operands[i] >= 0 && operands[i] < level_axis(binding, level, i).size;
    for (int i = 0; inside && i < 2; i++)
        read->uv[i] = ((float)operands[i] + 0.5f) / (float)level_axis(binding, level, i).size;
    if (inside)
        add_texel(lookup, level, layer, operands, 1, read);
}

/* The bits that a shader would get for one texel's channel, before any comparison. */
static int32_t texel_bits(const struct lookup *lookup, const struct plumb_texture *textures,
                          struct place place, int index)
{
    const bool whole = plumb_shaded_as_integers(lookup->binding.format);
    if (index >= plumb_format_info(lookup->binding.format)->channels)
        return whole ? index == 3 : bits_of(missing_channel(index));
    const struct plumb_image *image = textures[place.texture].low;
    const struct channel channel = channel_of(plumb_format_info(image->format), index);
    if (place.x < 0 || place.y < 0) {
        const vfloat border = splat(lookup->binding.sampler.border[index]);
        return (whole ? extend_code(channel, to_whole(channel, border)) : (vint)border)[0];
    }
    const vint code = code_at(image, channel, place.x, place.y);
    return (whole ? extend_code(channel, code) : (vint)decode(channel, code))[0];
}

static bool passes(const struct lookup *lookup, float reference, float depth)
{
    if (clamps_reference(lookup))
        reference = confine(splat(reference), 0, 1)[0];
    return depth_passes(lookup->binding.sampler.compare, reference, depth);
}

void plumb_lookup_value(const struct lookup *lookup, const struct plumb_texture *textures,
                        const int32_t operands[LOOKUP_OPERANDS], unsigned channels, int32_t rgba[4],
                        struct weighted_texels *read)
{
    read->count = 0;
    read->linear = false;
    read->uv[0] = read->uv[1] = 0;
    if (lookup->kind == LOOKUP_TEXEL)
        find_fetched(lookup, operands, read);
    if (lookup->as_nvidia && !plumb_format_is_integer(lookup->binding.format)) {
        plumb_nvidia_lookup(lookup, textures, operands, channels, rgba, read);
        return;
    }
    if (lookup->kind != LOOKUP_TEXEL)
        find_sampled(lookup, operands, read);

    for (int index = 0; index < 4; index++) {
        double sum = 0;
        int32_t bits = 0;
        for (int i = 0; channels >> index & 1 && i < read->count; i++) {
            bits = texel_bits(lookup, textures, read->texels[i].place, index);
            if (lookup->compares && index == 0)
                bits = bits_of(passes(lookup, float_of(operands[AT_REFERENCE]), float_of(bits)));
            sum += read->texels[i].weight * float_of(bits);
        }
        rgba[index] = read->count == 1 ? bits : bits_of((float)sum);
    }
}
