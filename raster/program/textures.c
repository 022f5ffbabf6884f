/* The texture functions of shading languages. A plain 2D texture is read by quick taps of single
 * images, and any other by one lookup. Fixed functions round as they are written, so all but a
 * shader's own bias is `precise`. */
#include "nvidia/program/fixed.h"
#include "program/edit.h"
#include "program/lod_rules.h"
#include "program/lookup.h"
#include "program/mipmaps.h"

#include <plumbline/fpu.h>

enum { MOST_ANISOTROPY = 16 };

int plumb_coordinate_count(const struct plumb_binding *image)
{
    return image->dimension == PLUMB_2D || image->dimension == PLUMB_2D_ARRAY ? 2 : 3;
}

static bool is_anisotropic(const struct plumb_binding *image)
{
    return image->sampler.max_anisotropy > 1;
}

bool plumb_needs_lod(const struct plumb_binding *image)
{
    return image->levels > 1 || is_anisotropic(image) ||
           plumb_min_filter(&image->sampler) != image->sampler.filter;
}

static bool is_plain(const struct plumb_binding *image, const struct plumb_read *read)
{
    const struct plumb_format_info *format = plumb_format_info(image->format);
    const bool as_bytes = format->block && format->bits == 8;
    return image->dimension == PLUMB_2D && image->samples <= 1 && !read->reference.width &&
           is_plain_texture(as_bytes ? format->decompressed : image->format, &image->sampler);
}

static vec look_up(struct plumb_program *program, const struct plumb_binding *image,
                   enum lookup_kind kind, const struct plumb_read *read, vec lod)
{
    const int count = plumb_coordinate_count(image);
    const bool arrayed = image->dimension == PLUMB_2D_ARRAY || image->dimension == PLUMB_CUBE_ARRAY;
    plumb_id operands[LOOKUP_OPERANDS] = {[AT_W] = read->sample.at[0],
                                          [AT_LAYER] = arrayed ? read->at.at[count] : 0,
                                          [AT_LOD] = lod.at[0],
                                          [AT_REFERENCE] = read->reference.at[0]};
    for (int i = 0; i < count; i++) {
        operands[AT_U + i] = read->at.at[i];
        operands[AT_OFFSET + i] = part_of(read->offset, i).at[0];
    }
    vec texel = {4, {0}};
    plumb_add_lookup(
        program,
        (struct lookup){.kind = kind,
                        .compares = read->reference.width > 0,
                        .binding = *image,
                        .as_nvidia = has_nvidia_lookups(plumb_program_profile(program))},
        operands, texel.at);
    return texel;
}

static vec swizzled(struct plumb_program *program, const struct plumb_binding *image, vec texel)
{
    for (int i = 0; program->varied.pinned && i < 4; i++)
        texel.at[i] = plumb_pinned(program, texel.at[i]);
    vec result = texel;
    for (int i = 0; i < 4; i++) {
        const enum plumb_swizzle from = image->sampler.swizzle[i];
        if (from >= PLUMB_SWIZZLE_R)
            result.at[i] = texel.at[(from - PLUMB_SWIZZLE_R) % 4];
        else if (from != PLUMB_SWIZZLE_IDENTITY)
            result.at[i] = plumb_shaded_as_integers(image->format)
                               ? plumb_int(program, from == PLUMB_SWIZZLE_ONE)
                               : plumb_float(program, from == PLUMB_SWIZZLE_ONE);
    }
    return result;
}

/* Vulkan's LOD Operation, in two halves. */
static vec biased(struct plumb_program *program, const struct plumb_binding *image,
                  const struct plumb_read *read, vec lod)
{
    return MAP(ADD, MAP(ADD, lod, part_of(read->bias, 0)), NUMBER(image->sampler.lod_bias));
}

static vec clamped(struct plumb_program *program, const struct plumb_binding *image,
                   const struct plumb_read *read, vec lod)
{
    if (read->least_lod.width)
        lod = MAP(MAX, lod, read->least_lod);
    return image->sampler.clamps_lod ? plumb_clamp(program, lod, NUMBER(image->sampler.min_lod),
                                                   NUMBER(image->sampler.max_lod))
                                     : lod;
}

static vec filtered(struct plumb_program *program, const struct plumb_binding *image,
                    enum lookup_kind kind, struct plumb_read read, vec lod)
{
    if (!plumb_is_whole_lod(program, lod))
        lod = plumb_rounded_lod(program, lod);
    read.at = plumb_nudge_tap(program, image, 0, true, read.at);
    return look_up(program, image, kind, &read, lod);
}

static vec moved(struct plumb_program *program, vec at, vec by)
{
    for (int i = 0; i < by.width; i++)
        at.at[i] = MAP(ADD, part_of(at, i), part_of(by, i)).at[0];
    return at;
}

static float most_anisotropy(const struct plumb_binding *image)
{
    return fminf(image->sampler.max_anisotropy, MOST_ANISOTROPY);
}

/* Every level of detail that an anisotropic filter may choose, given an isotropic one's. A GPU may
 * round its number of taps up to a power of two (Vulkan, Scale Factor Operation), and so reach half
 * of the footprint's minor axis. That is no less than its area over its major axis. */
static vec anisotropic_lods(struct plumb_program *program, const struct plumb_binding *image,
                            const vec steps[2], vec lod)
{
    int doublings = 0;
    while ((float)(1 << doublings) < most_anisotropy(image))
        doublings++;
    vec lowest = MAP(SUB, lod, NUMBER((float)doublings));
    if (steps[0].width == 2) {
        vec products = MAP(MUL, steps[0], plumb_swizzle(steps[1], "yx"));
        vec area = MAP(ABS, MAP(SUB, part_of(products, 0), part_of(products, 1)));
        vec minor = MAP(SUB, MAP(LOG2, MAP(MAX, area, NUMBER(0x1p-60f))), lod);
        lowest = MAP(MAX, lowest, MAP(SUB, minor, NUMBER(1)));
    }
    return MAP(EITHER, lod, lowest);
}

/* The picture takes the scheme that Vulkan's Texel Anisotropic Filtering gives as an example: up to
 * 16 taps along the longer derivative. The mean is a running one, which keeps a constant. */
static vec along_major_axis(struct plumb_program *program, const struct plumb_binding *image,
                            const struct plumb_read *read, const vec steps[2], vec lod)
{
    const vec one = NUMBER(1), x = plumb_length(program, steps[0]),
              y = plumb_length(program, steps[1]), major = MAP(MAX, x, y);
    vec ratio = MAP(DIV, major, MAP(MAX, MAP(MIN, x, y), one));
    ratio = plumb_clamp(program, ratio, one, NUMBER(most_anisotropy(image)));
    const vec count = MAP(CEIL, ratio),
              axis = MAP(SELECT, MAP(LESS, y, x), read->along_x, read->along_y);
    lod = clamped(program, image, read,
                  biased(program, image, read, MAP(SUB, lod, MAP(LOG2, ratio))));
    vec mean = {4, {0}};
    for (int i = 1; (float)(i - 1) < most_anisotropy(image); i++) {
        const vec number = NUMBER((float)i), taken = MAP(LESS_EQUAL, number, count);
        plumb_branch(program, taken.at[0]);
        struct plumb_read tap = *read;
        vec share = MAP(SUB, MAP(DIV, number, MAP(ADD, count, one)), NUMBER(0.5f));
        tap.at = moved(program, read->at, MAP(MUL, axis, share));
        vec texel = look_up(program, image, LOOKUP_FILTERED, &tap, lod);
        vec next = MAP(ADD, mean, MAP(DIV, MAP(SUB, texel, mean), number));
        plumb_branch_end(program);
        mean = MAP(SELECT, taken, next, mean);
    }
    return mean;
}

/* No specification gives a scheme, so the bounds hold any average of the texels around the pixel.
 * Direct3D's taps stay within half a pixel; Mesa 22's elliptical filter reaches a whole one. */
static vec anisotropic(struct plumb_program *program, const struct plumb_binding *image,
                       struct plumb_read read, const vec steps[2], vec lod)
{
    vec texel = along_major_axis(program, image, &read, steps, lod);
    vec reach = MAP(SQRT, MAP(ADD, MAP(SQUARE, read.along_x), MAP(SQUARE, read.along_y)));
    read.at = MAP(EITHER, moved(program, read.at, MAP(NEG, reach)), moved(program, read.at, reach));
    lod = biased(program, image, &read, anisotropic_lods(program, image, steps, lod));
    vec any =
        filtered(program, image, LOOKUP_ANY_WEIGHTS, read, clamped(program, image, &read, lod));
    for (int i = 0; i < 4; i++)
        texel.at[i] = in_picture(program, texel.at[i], any.at[i]);
    return texel;
}

/* SwiftShader's taps are the middles of equal parts of the axis, and always linear. */
static vec swiftshader_anisotropic(struct plumb_program *program, const struct plumb_binding *image,
                                   const struct plumb_read *read, const vec steps[2])
{
    struct plumb_binding linear = *image;
    linear.sampler.mip_filter = (enum plumb_other_filter)(plumb_mip_filter(&image->sampler) + 1);
    linear.sampler.min_filter = (enum plumb_other_filter)(PLUMB_LINEAR + 1);
    linear.sampler.filter = PLUMB_LINEAR;
    const struct tap_line line =
        plumb_swiftshader_tap_line(program, read, steps, most_anisotropy(image));
    const vec lod = clamped(program, image, read, biased(program, image, read, line.lod));
    vec mean = {4, {0}};
    for (int i = 1; (float)i <= most_anisotropy(image) + 0.5f; i++) {
        const vec taken = MAP(LESS_EQUAL, NUMBER((float)i), line.count);
        plumb_branch(program, taken.at[0]);
        struct plumb_read tap = *read;
        vec share = MAP(SUB, MAP(DIV, NUMBER((float)i - 0.5f), line.count), NUMBER(0.5f));
        tap.at = moved(program, read->at, MAP(MUL, line.axis, share));
        vec texel = filtered(program, &linear, LOOKUP_FILTERED, tap, lod);
        vec next = i == 1 ? texel : MAP(MIX, mean, texel, NUMBER(1 / (float)i));
        plumb_branch_end(program);
        mean = i == 1 ? next : MAP(SELECT, taken, next, mean);
    }
    return mean;
}

/* Texels to a pixel, for a read that has derivatives. Sets `steps`. */
static vec scale_of(struct plumb_program *program, const struct plumb_binding *image,
                    const struct plumb_read *read, vec steps[2])
{
    bool was_precise = plumb_precise(program, true);
    plumb_texel_steps(program, image, read, steps);
    vec scale = plumb_scale_factor(program, steps);
    plumb_precise(program, was_precise);
    return scale;
}

/* Before any bias. `steps` are set, or left with no width if the read has no use for them. */
static vec base_lod(struct plumb_program *program, const struct plumb_binding *image,
                    const struct plumb_read *read, vec steps[2])
{
    steps[0] = steps[1] = (vec){0};
    return read->along_x.width ? MAP(LOG2, scale_of(program, image, read, steps))
                               : part_of(read->lod, 0);
}

/* NVIDIA's unit takes biases and limits in whole 256ths. */
static plumb_id in_256ths(struct plumb_program *program, plumb_id lod)
{
    return EMIT(TRUNC, EMIT(MUL, lod, FLOAT(256)));
}

static plumb_id nvidia_biased(struct plumb_program *program, const struct plumb_binding *image,
                              const struct plumb_read *read, plumb_id level)
{
    return EMIT(ADD, EMIT(ADD, level, in_256ths(program, part_of(read->bias, 0).at[0])),
                in_256ths(program, FLOAT(image->sampler.lod_bias)));
}

/* The picture under the nvidia rule, beside the `ideal` level and result that the bounds have. */
static vec as_nvidia(struct plumb_program *program, const struct plumb_binding *image,
                     const struct plumb_read *read, vec ideal_lod, vec ideal)
{
    struct plumb_read tap = *read;
    vec lod = NUMBER(0);
    if (plumb_needs_lod(image)) {
        const struct nvidia_level level =
            read->along_x.width
                ? plumb_nvidia_level(program, image, read)
                : (struct nvidia_level){in_256ths(program, part_of(read->lod, 0).at[0]), 0};
        lod.at[0] = EMIT(MUL, nvidia_biased(program, image, read, level.lod), FLOAT(0x1p-8f));
        lod.at[0] = in_picture(program, clamped(program, image, read, lod).at[0], ideal_lod.at[0]);
        tap.sample = plumb_scalar(level.line);
    }
    vec texel = look_up(program, image, LOOKUP_FILTERED, &tap, lod);
    for (int i = 0; i < 4; i++)
        texel.at[i] = in_picture(program, texel.at[i], ideal.at[i]);
    return texel;
}

/* Quick taps have NVIDIA's arithmetic for one level, with no offset, of all but 24-bit depths. */
static bool needs_nvidia_lookup(const struct plumb_program *program,
                                const struct plumb_binding *image, const struct plumb_read *read)
{
    return has_nvidia_lookups(plumb_program_profile(program)) &&
           !plumb_shaded_as_integers(image->format) &&
           (plumb_needs_lod(image) || read->offset.at[0] || read->offset.at[1] ||
            (image->format == PLUMB_D24 && image->sampler.filter == PLUMB_LINEAR));
}

/* The error that quick taps allow between levels is in codes, and NVIDIA's grows with the texels.
 */
static bool has_quick_levels(const struct plumb_program *program, const struct plumb_binding *image,
                             const struct plumb_read *read)
{
    const enum plumb_encoding encoding = plumb_format_info(image->format)->encoding;
    return is_plain(image, read) && plumb_min_filter(&image->sampler) == image->sampler.filter &&
           (image->levels == 1 || (encoding != PLUMB_HALF && encoding != PLUMB_FLOAT) ||
            !has_nvidia_lookups(plumb_program_profile(program)));
}

/* Whether every level of detail up to 0 gives this picture the same. */
static bool magnifies_alike(const struct plumb_program *program, const struct plumb_binding *image,
                            const struct plumb_read *read)
{
    return program->untraced && !program->profile.rules.legal_run && !plumb_is_varied(program) &&
           read->along_x.width && !read->bias.at[0] && image->sampler.lod_bias == 0 &&
           !is_anisotropic(image) && has_quick_levels(program, image, read) &&
           !needs_nvidia_lookup(program, image, read);
}

/* A block that only magnifies then needs no logarithm. */
static vec minifying_lod(struct plumb_program *program, const struct plumb_binding *image,
                         const struct plumb_read *read)
{
    vec steps[2];
    const vec scale = scale_of(program, image, read, steps), minifies = MAP(LESS, NUMBER(1), scale);
    plumb_branch(program, minifies.at[0]);
    const vec lod = plumb_lod_by_rule(program, image, read, steps, MAP(LOG2, scale));
    plumb_branch_end(program);
    return MAP(SELECT, minifies, lod, NUMBER(0));
}

vec plumb_texture_read(struct plumb_program *program, const struct plumb_binding *image,
                       const struct plumb_read *read)
{
    PLUMB_DEFAULT_FPU;
    if (program->editor)
        return plumb_edited_read(program, image, *read, false);
    const struct plumb_profile *profile = plumb_program_profile(program);
    const bool as_swiftshader = profile->rules.lod == PLUMB_LOD_RULE_SWIFTSHADER;
    vec steps[2] = {{0}}, texel = {0}, base = NUMBER(0), lod = base;
    if (plumb_needs_lod(image) && magnifies_alike(program, image, read)) {
        lod = clamped(program, image, read, minifying_lod(program, image, read));
    } else if (plumb_needs_lod(image)) {
        base = base_lod(program, image, read, steps);
        lod = steps[0].width ? plumb_lod_by_rule(program, image, read, steps, base) : base;
        lod = clamped(program, image, read, biased(program, image, read, lod));
    }
    bool was_precise = plumb_precise(program, true);
    const bool stretched = is_anisotropic(image) && steps[0].width;
    if (stretched && as_swiftshader && plumb_coordinate_count(image) == 2)
        texel = swiftshader_anisotropic(program, image, read, steps);
    else if (!stretched || as_swiftshader)
        texel = has_quick_levels(program, image, read)
                    ? plumb_tap_levels(program, image, read, lod)
                    : filtered(program, image, LOOKUP_FILTERED, *read, lod);
    if (stretched && (!as_swiftshader || profile->allow.other_gpus)) {
        const vec any = anisotropic(program, image, *read, steps,
                                    plumb_lod_or_rule(program, image, read, steps, base));
        texel = texel.width ? MAP(EITHER, texel, any) : any;
    }
    if ((!stretched || plumb_coordinate_count(image) == 2) &&
        needs_nvidia_lookup(program, image, read))
        texel = as_nvidia(program, image, read, lod, texel);
    plumb_precise(program, was_precise);
    return swizzled(program, image, texel);
}

vec plumb_texture_resolved(struct plumb_program *program, const struct plumb_binding *image, vec at,
                           vec mean)
{
    PLUMB_DEFAULT_FPU;
    if (!has_nvidia_lookups(plumb_program_profile(program)))
        return mean;
    const vec any_sample = MAP(TO_INT, MAP(EITHER, NUMBER(0), NUMBER((float)image->samples - 1)));
    const plumb_id operands[LOOKUP_OPERANDS] = {at.at[0], at.at[1],
                                                in_picture(program, INT(0), any_sample.at[0])};
    vec texel = {4, {0}};
    plumb_add_lookup(
        program,
        (struct lookup){
            .kind = LOOKUP_TEXEL, .binding = *image, .as_nvidia = true, .resolves = true},
        operands, texel.at);
    for (int i = 0; i < 4; i++)
        texel.at[i] = in_picture(program, texel.at[i], mean.at[i]);
    return texel;
}

vec plumb_texture_size(struct plumb_program *program, const struct plumb_binding *image,
                       plumb_id level)
{
    vec size = plumb_join(INTEGER(image->width), INTEGER(image->height));
    if (image->dimension == PLUMB_3D)
        size = plumb_join(size, INTEGER(image->layers));
    size = MAP(INT_MAX, MAP(INT_SHIFT_RIGHT, size, plumb_scalar(level)), INTEGER(1));
    if (image->dimension == PLUMB_2D_ARRAY || image->dimension == PLUMB_CUBE_ARRAY)
        size = plumb_join(size, INTEGER(greatest(array_length(image), 1)));
    return size;
}

/* A nearest tap at the texel's centre, in each level that `lod` may be. */
static vec fetch_plain(struct plumb_program *program, const struct plumb_binding *image, vec at,
                       vec lod)
{
    vec result = {4, {0}}, defined = plumb_scalar(plumb_bool(program, false));
    for (int level = 0; level < image->levels; level++) {
        vec here = MAP(INT_EQUAL, lod, INTEGER(level)), texel = {4, {0}};
        uint32_t known;
        if (plumb_certain(program, here.at[0], &known) && !known)
            continue;
        vec inside =
            MAP(UINT_LESS, at, plumb_texture_size(program, image, plumb_int(program, level)));
        here = MAP(AND, MAP(AND, here, part_of(inside, 0)), part_of(inside, 1));
        vec centre = MAP(ADD, MAP(FROM_INT, at), NUMBER(0.5f));
        vec uv = MAP(DIV, centre, plumb_level_size(program, image, level));
        plumb_sample(program, image->first + level, true, uv.at[0], uv.at[1], texel.at);
        result = MAP(SELECT, here, texel, result);
        defined = MAP(OR, defined, here);
    }
    return MAP(EITHER, result, MAP(SELECT, defined, result, NUMBER(NAN)));
}

vec plumb_texture_fetch(struct plumb_program *program, const struct plumb_binding *image,
                        const struct plumb_read *read)
{
    PLUMB_DEFAULT_FPU;
    if (program->editor)
        return plumb_edited_read(program, image, *read, true);
    struct plumb_read texel = {.at = read->at, .sample = read->sample};
    for (int i = 0; i < read->offset.width; i++)
        texel.at.at[i] = MAP(INT_ADD, part_of(read->at, i), part_of(read->offset, i)).at[0];
    const vec lod = part_of(read->lod, 0);
    return swizzled(program, image,
                    is_plain(image, read)
                        ? fetch_plain(program, image, plumb_swizzle(texel.at, "xy"), lod)
                        : look_up(program, image, LOOKUP_TEXEL, &texel, lod));
}

plumb_id plumb_texture_gather(struct plumb_program *program, const struct plumb_binding *image,
                              const struct plumb_read *read, int channel, int corner)
{
    PLUMB_DEFAULT_FPU;
    const int x = corner == 1 || corner == 2, y = corner < 2;
    vec offset = plumb_join(part_of(read->offset, 0), part_of(read->offset, 1)), texel = {4, {0}};
    if (is_plain(image, read) &&
        !has_nvidia_lookups(plumb_program_profile(
            program))) { /* the texels are the nearest to the points half a texel away */
        vec half = plumb_floats(program, 2, (const float[]){(float)x - 0.5f, (float)y - 0.5f});
        vec texels = MAP(ADD, half, MAP(FROM_INT, offset));
        vec at = MAP(ADD, plumb_swizzle(read->at, "xy"),
                     MAP(DIV, texels, plumb_level_size(program, image, 0)));
        plumb_sample(program, image->first, true, at.at[0], at.at[1], texel.at);
    } else {
        struct plumb_read one = *read;
        one.offset = MAP(INT_ADD, offset, plumb_join(INTEGER(x), INTEGER(y)));
        texel = filtered(program, image, LOOKUP_GATHERED, one, NUMBER(0));
    }
    return swizzled(program, image, texel).at[channel & 3];
}

vec plumb_texture_query_lod(struct plumb_program *program, const struct plumb_binding *image,
                            const struct plumb_read *read)
{
    PLUMB_DEFAULT_FPU;
    vec steps[2], lod = base_lod(program, image, read, steps);
    if (is_anisotropic(image) && steps[0].width)
        lod = anisotropic_lods(program, image, steps, lod);
    if (steps[0].width) /* Mesa 26 answers with the exact logarithm, and samples by its own */
        lod = plumb_lod_or_rule(program, image, read, steps, lod);
    /* With no derivative the level is minus infinity. Each GPU has its least, and ours is -20. */
    lod = MAP(EITHER, lod, MAP(SELECT, MAP(LESS, lod, NUMBER(-19)), NUMBER(-0x1p100f), lod));
    lod = biased(program, image, read, lod);
    vec level = plumb_clamp(program, plumb_rounded_lod(program, clamped(program, image, read, lod)),
                            NUMBER(0), NUMBER((float)(image->levels - 1)));
    if (plumb_mip_filter(&image->sampler) == PLUMB_NEAREST)
        level = MAP(ROUND, level);
    return plumb_join(level, plumb_rounded_lod(program, lod));
}

vec plumb_texture_lod(struct plumb_program *program, struct plumb_binding image, vec uv,
                      plumb_id lod)
{
    return plumb_texture_read(program, &image,
                              &(struct plumb_read){.at = uv, .lod = plumb_scalar(lod)});
}

vec plumb_texture(struct plumb_program *program, struct plumb_binding image, vec uv)
{
    struct plumb_read read = {.at = uv, .implicit = true};
    uv.width = plumb_coordinate_count(&image);
    if (plumb_needs_lod(&image)) {
        read.along_x = plumb_derive(program, uv, 0, PLUMB_FOR_LEVELS);
        read.along_y = plumb_derive(program, uv, 1, PLUMB_FOR_LEVELS);
    }
    return plumb_texture_read(program, &image, &read);
}
