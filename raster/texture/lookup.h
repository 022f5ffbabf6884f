/* The general texture unit: any dimension, format and sampler, with the level,
 * the layer and the reference as operands. It follows the Sampling chapter of the Vulkan
 * specification. sample.h is the quick one, for one plain image. */
#ifndef PLUMB_TEXTURE_LOOKUP_H
#define PLUMB_TEXTURE_LOOKUP_H

#include "texture/filter.h"

enum lookup_kind {
    LOOKUP_FILTERED,
    LOOKUP_ANY_WEIGHTS, /* the range of any average of the texels that linear filters would read */
    LOOKUP_GATHERED,    /* the first texel of a linear filter's four, plus the offset */
    LOOKUP_TEXEL,       /* every operand is an integer, and W is the slice or the sample */
};

/* What is the same for every lane. `layers` and `samples` are at least 1. */
struct lookup {
    enum lookup_kind kind;
    bool compares;
    struct plumb_binding binding;
    bool as_nvidia; /* in the picture */
    bool resolves;  /* only so: LOOKUP_TEXEL gives the mean of the samples */
};

/* Floats, except for the three offsets. A cube's direction is U, V and W. With `as_nvidia`,
 * the W of a filter in two dimensions is its line of taps (nvidia/texture/line.h). */
enum { AT_U, AT_V, AT_W, AT_LAYER, AT_LOD, AT_REFERENCE, AT_OFFSET, LOOKUP_OPERANDS = 9 };

/* A texel of one of the draw's textures. A negative coordinate is the border. */
struct place {
    int texture, x, y;
};

/* The texels that the picture reads: at most eight in each of two levels. */
struct weighted_texels {
    int count;
    bool linear;
    float uv[2]; /* within a cube's face */
    struct weighted_texel {
        struct place place;
        int at[2]; /* before wrapping */
        double weight;
    } texels[16];
};

/* `channels` has a bit for each of `rgba` that is wanted. */
void plumb_lookup_value(const struct lookup *lookup, const struct plumb_texture *textures,
                        const int32_t operands[LOOKUP_OPERANDS], unsigned channels, int32_t rgba[4],
                        struct weighted_texels *read);
/* The same for a block of lanes. */
struct lookups {
    const int32_t *operands[LOOKUP_OPERANDS];
    size_t strides[LOOKUP_OPERANDS];
    int32_t *results[4]; /* NULL for a channel that nothing reads */
    uint64_t vectors;
    uint16_t lanes[BLOCK / LANES]; /* by vector: those that are still to be looked up */
};

/* Leaves some lanes as they were, for plumb_lookup_value. */
void LEVEL(lookup_values)(const struct lookup *lookup, const struct plumb_texture *textures,
                          struct lookups *block);
/* For that: the first channel of a linear lookup that is_plain_shadow, and has no offset. */
void LEVEL(shadow_values)(const struct lookup *lookup, const struct plumb_texture *textures,
                          struct lookups *block);
void plumb_lookup_range(const struct lookup *lookup, const struct plumb_texture *textures,
                        const int32_t *const operands[2], const struct plumb_allowances *allow,
                        unsigned channels, int32_t rgba[2][4]);

/* For a lookup that is_plain_shadow, and the lanes `left` of a vector: returns those whose range is
 * surely the one number in `result`. */
unsigned LEVEL(shadow_ranges)(const struct lookup *lookup, const struct plumb_texture *textures,
                              const int32_t *const operands[LOOKUP_OPERANDS],
                              const struct plumb_allowances *allow, unsigned left, vfloat *result);

/* plumb_lookup_value with `as_nvidia`. For LOOKUP_TEXEL, `read` has the texel already. */
void plumb_nvidia_lookup(const struct lookup *lookup, const struct plumb_texture *textures,
                         const int32_t operands[LOOKUP_OPERANDS], unsigned channels,
                         int32_t rgba[4], struct weighted_texels *read);

/* Where the texel `at` of a level and a layer or face is stored. Returns 1, or 3 for the texels
 * around a cube's corner. */
int plumb_lookup_places(const struct lookup *lookup, int level, int layer, const int at[3],
                        struct place places[3]);

/* How many layers or cubes the layer operand chooses among. */
static inline int array_length(const struct plumb_binding *binding)
{
    return binding->dimension == PLUMB_3D
               ? 1
               : binding->layers / (plumb_is_cube(binding->dimension) ? 6 : 1);
}

static inline int images_below(const struct plumb_binding *binding, int level)
{
    int count = 0;
    while (level-- > 0)
        count += plumb_layers_at(binding->dimension, binding->layers, level) * binding->samples;
    return count;
}

static inline struct axis level_axis(const struct plumb_binding *binding, int level, int index)
{
    const struct plumb_sampler *sampler = &binding->sampler;
    if (index == 2)
        return binding->dimension == PLUMB_3D
                   ? (struct axis){greatest(binding->layers >> level, 1), sampler->wrap_w}
                   : (struct axis){greatest(binding->samples, 1), PLUMB_CLAMP};
    return (struct axis){greatest((index ? binding->height : binding->width) >> level, 1),
                         plumb_is_cube(binding->dimension) ? PLUMB_CLAMP
                         : index                           ? sampler->wrap_v
                                                           : sampler->wrap_u};
}

/* Vulkan's Cube Map Face Selection: the axes of the direction that give a face's s, t and major
 * coordinate, and their signs. */
struct cube_face {
    int axes[3], signs[3];
};

static inline struct cube_face cube_face(int face)
{
    static const struct cube_face faces[6] = {{{2, 1, 0}, {-1, -1, 1}}, {{2, 1, 0}, {1, -1, -1}},
                                              {{0, 2, 1}, {1, 1, 1}},   {{0, 2, 1}, {1, -1, -1}},
                                              {{0, 1, 2}, {1, -1, 1}},  {{0, 1, 2}, {-1, -1, -1}}};
    return faces[face];
}

/* Ties go to z, then to y. */
LANE_FUNCTION vint faces_toward(const vfloat direction[3])
{
    vfloat major = direction[2];
    vint face = splat_int(4);
    for (int axis = 1; axis >= 0; axis--) {
        const vint longer = magnitude(direction[axis]) > magnitude(major);
        major = pick(longer, direction[axis], major);
        face = pick_int(longer, splat_int(2 * axis), face);
    }
    return face - (major < 0.0f);
}

/* A direction's coordinates within a face. */
LANE_FUNCTION void project_on_face(int number, const vfloat direction[3], vfloat uv[2])
{
    const struct cube_face face = cube_face(number);
    for (int i = 0; i < 2; i++) {
        const vfloat across =
            (float)face.signs[i] * direction[face.axes[i]] / magnitude(direction[number / 2]);
        uv[i] = confine(across * 0.5f + 0.5f, 0, 1);
    }
}

static inline int face_toward(const float direction[3])
{
    return faces_toward(
        (const vfloat[]){splat(direction[0]), splat(direction[1]), splat(direction[2])})[0];
}

LANE_FUNCTION vint nearest_layers(const struct plumb_binding *binding, vfloat layer)
{
    return to_int(round_even(confine(layer, 0, (float)array_length(binding) - 1)));
}

static inline int nearest_layer(const struct plumb_binding *binding, float layer)
{
    return nearest_layers(binding, splat(layer))[0];
}

/* The level that the picture reads, in 256ths. */
LANE_FUNCTION vint level_steps(const struct plumb_binding *binding, vfloat lod)
{
    const vfloat level = confine(lod, 0, (float)binding->levels - 1);
    return plumb_mip_filter(&binding->sampler) == PLUMB_LINEAR
               ? to_int(round_even(level * 256.0f))
               : 256 * to_int(round_up(level - 0.5f));
}

/* Along one axis: the first texel that a filter reads, before it is wrapped, and the next one's
 * weight. That has 8 bits, so products of weights are exact. */
struct footing {
    vint first;
    vfloat share;
};

LANE_FUNCTION struct footing footing_along(const struct lookup *lookup, struct axis axis,
                                           bool linear, vfloat coordinate, vint offset)
{
    const vint position = linear_position(axis, coordinate);
    vint first = position >> 8;
    if (!linear && lookup->kind != LOOKUP_GATHERED)
        first = lesser_int(
            nearest_texel(axis, coordinate),
            splat_int(plumb_is_cube(lookup->binding.dimension) ? axis.size - 1 : INT32_MAX));
    return (struct footing){first + confine_int(offset, -PLUMB_MAX_SIDE, PLUMB_MAX_SIDE),
                            linear ? to_float(position & 255) * 0x1p-8f : splat(0)};
}

/* A mask of the lanes whose filter is linear. */
LANE_FUNCTION vint filters_linearly(const struct lookup *lookup, vfloat lod)
{
    const struct plumb_sampler *sampler = &lookup->binding.sampler;
    return splat_int(-(lookup->kind != LOOKUP_GATHERED)) &
           pick_int(lod > 0.0f, splat_int(-(plumb_min_filter(sampler) == PLUMB_LINEAR)),
                    splat_int(-(sampler->filter == PLUMB_LINEAR)));
}

/* A normalised depth meets a reference from 0 to 1 (Vulkan, Depth Compare Operation). */
static inline bool clamps_reference(const struct lookup *lookup)
{
    return plumb_format_info(lookup->binding.format)->encoding == PLUMB_UNORM;
}

struct depth_test {
    vint passes[4]; /* if the reference is less, equal, greater or unordered */
    bool clamps;
};

LANE_FUNCTION struct depth_test depth_test_of(enum plumb_compare compare, bool clamps)
{
    return (struct depth_test){
        .passes = {splat_int(-!!(compare & PLUMB_LESS)), splat_int(-!!(compare & PLUMB_EQUAL)),
                   splat_int(-!!(compare & PLUMB_GREATER)),
                   splat_int(-(compare == PLUMB_NOT_EQUAL || compare == PLUMB_ALWAYS))},
        .clamps = clamps};
}

LANE_FUNCTION vint passes_test(const struct depth_test *test, vfloat reference, vfloat depth)
{
    if (test->clamps)
        reference = confine(reference, 0, 1);
    const vint less = reference<depth, equal = reference == depth, greater = reference> depth;
    return (less & test->passes[0]) | (equal & test->passes[1]) | (greater & test->passes[2]) |
           (~(less | equal | greater) & test->passes[3]);
}

static inline bool depth_passes(enum plumb_compare compare, float reference, float depth)
{
    const struct depth_test test = depth_test_of(compare, false);
    return passes_test(&test, splat(reference), splat(depth))[0];
}

/* A comparison in one image or one cube, with one filter and no border. */
static inline bool is_plain_shadow(const struct lookup *lookup)
{
    const struct plumb_binding *binding = &lookup->binding;
    return lookup->kind == LOOKUP_FILTERED && lookup->compares && binding->levels == 1 &&
           binding->samples == 1 && plumb_format_info(binding->format)->depth &&
           (binding->dimension == PLUMB_2D || binding->dimension == PLUMB_CUBE) &&
           plumb_min_filter(&binding->sampler) == binding->sampler.filter &&
           !has_border(&binding->sampler);
}

#endif
