#include "program/mipmaps.h"
#include "program/program.h"
#include "texture/filter_error.h"
#include "texture/lookup.h"

vec plumb_level_size(struct plumb_program *program, const struct plumb_binding *image, int level)
{
    vec size = {plumb_coordinate_count(image), {0}};
    for (int i = 0; i < size.width; i++)
        size.at[i] = plumb_float(
            program, (float)level_axis(image, level, plumb_is_cube(image->dimension) ? 0 : i).size);
    return size;
}

/* Vulkan's Cube Map Derivative Transformation, without choosing a face: the derivative of the
 * direction over its major coordinate, whose own component is then 0. */
static vec on_face(struct plumb_program *program, vec direction, vec along)
{
    direction.width = 3;
    vec sizes = MAP(ABS, direction), x = part_of(sizes, 0), y = part_of(sizes, 1),
        z = part_of(sizes, 2);
    vec major = MAP(MAX, MAP(MAX, x, y), MAP(MAX, z, NUMBER(0x1p-60f)));
    vec unit = MAP(DIV, direction, major), outward = MAP(MUL, unit, along);
    vec growth = MAP(SELECT, MAP(LESS, z, MAP(MAX, x, y)),
                     MAP(SELECT, MAP(LESS, y, x), part_of(outward, 0), part_of(outward, 1)),
                     part_of(outward, 2));
    return MAP(DIV, MAP(SUB, along, MAP(MUL, unit, growth)), MAP(ADD, major, major));
}

void plumb_texel_steps(struct plumb_program *program, const struct plumb_binding *image,
                       const struct plumb_read *read, vec steps[2])
{
    /* Measured on llvmpipe: a quad may take the face and the direction of any of its pixels. */
    vec direction = read->at;
    for (int i = 0; plumb_is_cube(image->dimension) && read->implicit && i < 3 * 4; i++)
        direction.at[i / 4] = plumb_emit(program, PLUMB_OP_EITHER, direction.at[i / 4],
                                         plumb_quad(program, read->at.at[i / 4], 0, i % 4), 0);
    /* Measured on NVIDIA: given gradients are taken as the steps of such a quad. */
    for (int i = 0; plumb_is_cube(image->dimension) && !read->implicit && i < 3 * 2; i++) {
        plumb_id step = (i % 2 ? read->along_y : read->along_x).at[i / 2];
        direction.at[i / 2] =
            plumb_emit(program, PLUMB_OP_EITHER, direction.at[i / 2],
                       plumb_emit(program, PLUMB_OP_ADD, read->at.at[i / 2], step, 0), 0);
    }
    for (int axis = 0; axis < 2; axis++) {
        vec along = axis ? read->along_y : read->along_x;
        if (plumb_is_cube(image->dimension))
            along = on_face(program, direction, along);
        steps[axis] = MAP(MUL, along, plumb_level_size(program, image, 0));
    }
}

/* `op` over all the components, from the first. */
static vec across(struct plumb_program *program, enum plumb_op op, vec first, vec others)
{
    for (int i = first.width ? 0 : 1; i < others.width; i++)
        first =
            plumb_map(program, op,
                      (const vec[]){first.width ? first : part_of(others, 0), part_of(others, i)});
    return first;
}

vec plumb_scale_factor(struct plumb_program *program, const vec steps[2])
{
    const vec none = {0}, x = MAP(ABS, steps[0]), y = MAP(ABS, steps[1]);
    vec length_x = plumb_length(program, x);
    vec scale = MAP(MAX, length_x, plumb_length(program, y));

    /* Each length may be replaced by anything from its larger component to the sum of both. D3D's
     * ellipse (7.18.11) is no longer than the greatest sum along a row or a column. Vulkan's Scale
     * Factor Operation allows sqrt(2) times as much, which is a profile's lod_stretch. */
    vec lowest = across(program, PLUMB_OP_MAX, none, MAP(MAX, x, y));
    vec sum_x = across(program, PLUMB_OP_ADD, none, x);
    vec highest = MAP(MAX, sum_x, across(program, PLUMB_OP_ADD, none, y));
    highest = across(program, PLUMB_OP_MAX, highest, MAP(ADD, x, y));
    highest = MAP(MUL, highest, NUMBER(1 + plumb_program_profile(program)->allow.lod_stretch));
    const int way = plumb_program_profile(program)->rules.lod == PLUMB_LOD_RULE_IDEAL
                        ? plumb_hazard(program, PLUMB_HAZARD_LEVEL, NULL)
                        : 0;
    scale = MAP(EITHER, MAP(EITHER, way == 1 ? highest : way ? lowest : scale, lowest), highest);
    return MAP(MAX, scale, NUMBER(0x1p-20f));
}

vec plumb_rounded_lod(struct plumb_program *program, vec lod)
{
    vec slack = NUMBER(plumb_program_profile(program)->allow.lod_levels);
    vec lower = MAP(SUB, lod, slack);
    return MAP(EITHER, MAP(EITHER, lod, MAP(ADD, lod, slack)), lower);
}

bool plumb_is_whole_lod(const struct plumb_program *program, vec lod)
{
    uint32_t bits;
    return plumb_certain(program, lod.at[0], &bits) &&
           float_of((int32_t)bits) == floorf(float_of((int32_t)bits));
}

static plumb_id is_at_stop(struct plumb_program *program, plumb_id coordinate, float size)
{
    const plumb_id place = EMIT(MUL, coordinate, plumb_float(program, size * STOPS));
    return EMIT(LESS, EMIT(ABS, EMIT(SUB, place, EMIT(ROUND, place))),
                plumb_float(program, STOPS * 0x1p-9f));
}

/* A variation moves a tap by half a step of the 8 bits that GPUs keep. Direct3D keeps one
 * that is on a stop (3.2.4.1), and a phone, which may cut those bits, need not. */
static vec varied_tap(struct plumb_program *program, const struct plumb_binding *image, int level,
                      vec at)
{
    const bool linear = image->sampler.filter == PLUMB_LINEAR, phone = plumb_is_phone(program);
    const int way =
        plumb_hazard(program, linear ? PLUMB_HAZARD_FILTER : PLUMB_HAZARD_TEXEL_BORDER, NULL);
    for (int i = 0; i < plumb_coordinate_count(image); i++)
        at.at[i] = plumb_vary_nan_coordinate(program, at.at[i], i);
    for (int i = 0; way && !plumb_is_cube(image->dimension) && i < plumb_coordinate_count(image);
         i++) {
        const float size = (float)level_axis(image, level, i).size,
                    texels =
                        (way == 1 || (way == 3 && i % 2) ? 1 : -1) * (linear ? 0x1p-8f : 0x1p-9f);
        const plumb_id aimed = at.at[i], step = plumb_float(program, texels / size);
        at.at[i] = EMIT(ADD, aimed, step);
        if (linear && !phone)
            at.at[i] = EMIT(SELECT, is_at_stop(program, aimed, size), aimed, at.at[i]);
    }
    return at;
}

vec plumb_nudge_tap(struct plumb_program *program, const struct plumb_binding *image, int level,
                    bool linear, vec at)
{
    if (plumb_is_varied(program))
        return varied_tap(program, image, level, at);
    /* A linear filter itself rounds a position to 8 bits, and NVIDIA's first cuts uv to 21. */
    float texels = plumb_program_profile(program)->allow.tap_texels - (linear ? 0x1p-9f : 0);
    for (int i = 0; !plumb_is_cube(image->dimension) && i < plumb_coordinate_count(image); i++) {
        const float size = (float)level_axis(image, level, i).size;
        const plumb_id aimed = at.at[i];
        at.at[i] = plumb_nudge(program, aimed, texels / size - 0x1p-21f);
        if (linear && texels <= 0x1p-9f && at.at[i] != aimed) /* one at a stop stays there */
            at.at[i] = EMIT(SELECT, is_at_stop(program, aimed, size), aimed, at.at[i]);
    }
    return at;
}

static vec tap_level(struct plumb_program *program, const struct plumb_binding *image, int level,
                     const struct plumb_read *read)
{
    vec uv = {2, {read->at.at[0], read->at.at[1]}}, texel = {4, {0}};
    if (read->offset.at[0] || read->offset.at[1])
        uv = MAP(ADD, uv,
                 MAP(DIV, MAP(FROM_INT, read->offset), plumb_level_size(program, image, level)));
    uv = plumb_nudge_tap(program, image, level, image->sampler.filter == PLUMB_LINEAR, uv);
    plumb_sample(program, image->first + level, false, uv.at[0], uv.at[1], texel.at);
    return texel;
}

/* The share of a level in a blend with the one below. `beyond` is the level wanted less it. */
static vec share_of_level(struct plumb_program *program, vec beyond)
{
    const vec zero = NUMBER(0), one = NUMBER(1);
    return plumb_clamp(program, MAP(ADD, beyond, one), zero, one);
}

/* Blending two levels is a filter too: it has a filter's error, and stays among its texels. */
static vec between_levels(struct plumb_program *program, const struct plumb_binding *image, vec a,
                          vec b, vec share)
{
    vec mixed = MAP(MIX, a, b, share),
        error = NUMBER(filter_codes_of(plumb_format_info(image->format)->encoding,
                                       &plumb_program_profile(program)->allow) /
                       255);
    vec rounded = MAP(EITHER, MAP(EITHER, mixed, MAP(SUB, mixed, error)), MAP(ADD, mixed, error));
    vec low = MAP(MIN, MAP(MIN, a, b), mixed), high = MAP(MAX, MAP(MAX, a, b), mixed);
    /* Measured on NVIDIA: where texels differ, the blend can lie beyond either level's own result,
     * as it does when a texel's weight is rounded to 8 bits after the level's is multiplied in.
     * The range of a - b is a step of those weights wide, unless the texels are nearly alike. */
    vec past = MAP(MIN, NUMBER(0x1p-8f), MAP(ABS, MAP(SUB, a, b)));
    low = MAP(EITHER, low, MAP(MAX, MAP(SUB, low, past), MAP(MIN, low, NUMBER(0))));
    high = MAP(EITHER, high, MAP(MIN, MAP(ADD, high, past), MAP(MAX, high, NUMBER(1))));
    return plumb_clamp(program, rounded, low, high);
}

static bool is_never(const struct plumb_program *program, vec condition)
{
    uint32_t bits;
    return plumb_certain(program, condition.at[0], &bits) && !bits;
}

/* The tap for a `level` that is above i - 1, where `below` is what level i - 1 gave. The branches
 * are nested, so a block pays for no level above its own. */
static vec climb(struct plumb_program *program, const struct plumb_binding *image,
                 const struct plumb_read *read, vec level, int i, vec below)
{
    vec zero = NUMBER(0), one = NUMBER(1), beyond = MAP(SUB, level, NUMBER((float)i));
    vec in_reach = MAP(LESS, beyond, one), higher = MAP(LESS, zero, beyond);
    /* A level that is left behind gives nothing, so a doubt about its reach costs no width. */
    vec result = plumb_scalar(plumb_nothing(program, PLUMB_TYPE_FLOAT));
    if (!is_never(program, in_reach)) {
        plumb_branch(program, in_reach.at[0]);
        vec texel = tap_level(program, image, i, read);
        if (i > 0) {
            vec share = share_of_level(program, beyond);
            texel = MAP(SELECT, MAP(LESS, beyond, zero),
                        between_levels(program, image, below, texel, share), texel);
        }
        plumb_branch_end(program);
        result = MAP(SELECT, in_reach, texel, result);
    }
    if (i + 1 == image->levels || is_never(program, higher))
        return result;
    plumb_branch(program, higher.at[0]);
    vec above = climb(program, image, read, level, i + 1, result);
    plumb_branch_end(program);
    return MAP(SELECT, higher, above, result);
}

static vec tap_chain(struct plumb_program *program, const struct plumb_binding *image,
                     const struct plumb_read *read, vec level)
{
    vec texel = {4, {0}};
    plumb_sample_chain(program, image->first, image->levels, false,
                       (const plumb_id[]){read->at.at[0], read->at.at[1], level.at[0]}, texel.at);
    return texel;
}

/* What climbing gives in the picture, where a pixel has one level of detail and not a range. */
static vec tap_directly(struct plumb_program *program, const struct plumb_binding *image,
                        const struct plumb_read *read, vec level)
{
    if (plumb_mip_filter(&image->sampler) == PLUMB_NEAREST)
        return tap_chain(program, image, read, level);
    const vec upper = MAP(CEIL, level), beyond = MAP(SUB, level, upper),
              blends = MAP(LESS, beyond, NUMBER(0)), texel = tap_chain(program, image, read, upper);
    plumb_branch(program, blends.at[0]);
    const vec below = tap_chain(program, image, read, MAP(FLOOR, level)),
              share = share_of_level(program, beyond);
    const enum plumb_encoding encoding = plumb_format_info(image->format)->encoding;
    /* The picture's blend is clamped only where it is NaN, or a zero with a sign. */
    const vec blend =
        (encoding == PLUMB_UNORM || encoding == PLUMB_SRGB) && !has_border(&image->sampler)
            ? MAP(MIX, below, texel, share)
            : between_levels(program, image, below, texel, share);
    plumb_branch_end(program);
    return MAP(SELECT, blends, blend, texel);
}

/* Offsets, legal runs and variations move a tap by each level's own texels. A known level leaves
 * nothing to climb. */
static bool must_climb(const struct plumb_program *program, const struct plumb_read *read,
                       vec level)
{
    return !program->untraced || read->offset.at[0] || read->offset.at[1] ||
           program->profile.rules.legal_run || plumb_is_varied(program) ||
           instruction_at(program, level.at[0])->known;
}

vec plumb_tap_levels(struct plumb_program *program, const struct plumb_binding *image,
                     const struct plumb_read *read, vec lod)
{
    if (image->levels == 1)
        return tap_level(program, image, 0, read);
    const struct plumb_profile *profile = plumb_program_profile(program);
    if (profile->rules.lod == PLUMB_LOD_RULE_IDEAL || profile->allow.other_gpus ||
        !plumb_is_whole_lod(program, lod))
        lod = plumb_rounded_lod(program, lod);
    vec level = plumb_clamp(program, lod, NUMBER(0), NUMBER((float)(image->levels - 1)));
    if (plumb_mip_filter(&image->sampler) == PLUMB_NEAREST)
        level = MAP(CEIL, MAP(SUB, level, NUMBER(0.5f)));
    if (!must_climb(program, read, level))
        return tap_directly(program, image, read, level);
    return climb(program, image, read, level, 0,
                 plumb_scalar(plumb_nothing(program, PLUMB_TYPE_FLOAT)));
}
