/* A traced tap goes through the texture unit like any other. Its texels and weights are then read
 * off with the filter's own functions. */
#include "trace/trace.h"

#include "nvidia/texture/filter.h"
#include "program/lookup.h"
#include "texture/filter.h"

/* In 256ths of a texel. */
static int position_of(bool as_nvidia, struct axis axis, bool linear, vfloat coordinate)
{
    return as_nvidia ? nvidia_position(axis, coordinate, linear)[0]
           : linear  ? linear_position(axis, coordinate)[0]
                     : nearest_texel(axis, coordinate)[0] * 256;
}

/* The ideal filter's weight for a texel is its result where that one is 1 and the others are 0. */
static float weight_of(bool as_nvidia, int corner, const int position[2])
{
    vint x = splat_int(position[0] & 255), y = splat_int(position[1] & 255), weights[4];
    vfloat texels[4] = {{0}};
    texels[corner] = splat(1);
    nvidia_weights(256, x, y, weights);
    return as_nvidia ? (float)weights[corner][0] / 256 : filter_ideal(texels, x, y)[0];
}

/* Once `wrapped` is set. */
static void read_texel(const struct plumb_texture *picture, const struct plumb_texture *bounds,
                       struct plumb_texel *texel, struct plumb_tap_step *step)
{
    const int x = texel->wrapped[0], y = texel->wrapped[1];
    for (int i = 0; i < 4; i++) {
        bool stored = i < plumb_format_info(picture->low->format)->channels;
        texel->value[i] = !stored          ? missing_channel(i)
                          : x < 0 || y < 0 ? picture->sampler.border[i]
                                           : plumb_image_value(picture->low, x, y, i);
        if (stored && x >= 0 && y >= 0 && step->channels >> i & 1)
            step->texel_doubt =
                fmaxf(step->texel_doubt, plumb_image_value(bounds->high, x, y, i) -
                                             plumb_image_value(bounds->low, x, y, i));
    }
}

static void find_reach(const struct plumb_profile *profile, const struct plumb_texture *picture,
                       struct plumb_tap_step *step)
{
    step->image = picture->low;
    for (int index = 0; index < 2; index++) {
        struct plumb_traced uv = step->uv[index];
        struct interval reach =
            tap_position(axis_of(picture, index), 0,
                         (struct interval){splat((float)uv.low), splat((float)uv.high)},
                         profile->allow.tap_texels, profile->allow.short_coordinates);
        step->reach[index][0] = reach.low[0];
        step->reach[index][1] = reach.high[0];
    }
}

static void describe(const struct plumb_profile *profile, const struct plumb_texture *picture,
                     const struct plumb_texture *bounds, struct plumb_tap_step *step)
{
    const bool as_nvidia = profile->rules.filter == PLUMB_FILTER_RULE_NVIDIA &&
                           is_plain_texture(picture->low->format, &picture->sampler);
    int position[2];
    for (int index = 0; index < 2; index++)
        position[index] = position_of(as_nvidia, axis_of(picture, index), step->linear,
                                      splat((float)step->uv[index].value));
    find_reach(profile, picture, step);
    for (int corner = 0; corner < (step->linear ? 4 : 1); corner++) {
        struct plumb_texel texel = {
            .at = {(position[0] >> 8) + corner % 2, (position[1] >> 8) + corner / 2},
            .weight = step->linear ? weight_of(as_nvidia, corner, position) : 1};
        if (texel.weight == 0)
            continue;
        for (int axis = 0; axis < 2; axis++)
            texel.wrapped[axis] = wrap_texel(axis_of(picture, axis), splat_int(texel.at[axis]))[0];
        read_texel(picture, bounds, &texel, step);
        step->texels[step->texel_count++] = texel;
    }
}

void plumb_evaluate_tap(const struct evaluation *evaluation, int immediate,
                        const struct plumb_allowances *allow, bool exact_texels,
                        const struct number *const uv[2], struct number *const rgba[4],
                        struct plumb_tap_step *step)
{
    const struct plumb_profile *profile = &evaluation->routine->program->profile;
    const struct plumb_texture *picture = &evaluation->pictures[immediate >> SAMPLE_TEXTURE_SHIFT],
                               *bounds = &evaluation->bounds[immediate >> SAMPLE_TEXTURE_SHIFT];
    _Alignas(64) int32_t at[2][ROW], reach[2][RANGE_ROW], values[4][ROW], ranges[4][RANGE_ROW];
    bool pinned = exact_texels;
    for (int axis = 0; axis < 2; axis++) {
        for (int lane = 0; lane < ROW; lane++) {
            struct number coordinate = uv[axis][lane % evaluation->lanes];
            at[axis][lane] = coordinate.value;
            reach[axis][lane] = coordinate.low;
            reach[axis][ROW + lane] = coordinate.high;
            pinned &= coordinate.low == coordinate.high && !isnan(float_of(coordinate.low));
        }
    }
    const uint16_t live[BLOCK_ROWS] = {(uint16_t)((1u << evaluation->lanes) - 1)};
    struct tap tap = {.texture = picture,
                      .linear =
                          picture->sampler.filter == PLUMB_LINEAR && !(immediate & SAMPLE_NEAREST),
                      .rows = 1,
                      .live = live,
                      .at = {at[0], at[1]},
                      .results = {values[0], values[1], values[2], values[3]}};
    LEVEL(sample_values)(&tap, &profile->rules);
    tap.texture = exact_texels ? picture : bounds;
    for (int i = 0; i < 4; i++) {
        tap.at[i % 2] = reach[i % 2];
        tap.results[i] = ranges[i];
    }
    if (!pinned)
        LEVEL(sample_ranges)(&tap, allow);

    for (int i = 0; i < 4; i++)
        for (int lane = 0; lane < evaluation->lanes; lane++)
            rgba[i][lane] =
                pinned ? certain(values[i][lane])
                       : (struct number){values[i][lane], ranges[i][lane], ranges[i][ROW + lane]};
    if (!step)
        return;
    step->linear = tap.linear;
    for (int i = 0; i < 4; i++) {
        step->uv[i % 2] = plumb_traced_of(uv[i % 2][evaluation->own], PLUMB_TYPE_FLOAT);
        step->result[i] = plumb_traced_of(rgba[i][evaluation->own], PLUMB_TYPE_FLOAT);
    }
    describe(profile, picture, bounds, step);
}

static void look_up(const struct evaluation *evaluation, const struct lookup *lookup,
                    const struct number *const *operands, int lane, int32_t rgba[4],
                    struct weighted_texels *read)
{
    int32_t values[LOOKUP_OPERANDS];
    for (int i = 0; i < LOOKUP_OPERANDS; i++)
        values[i] = operands[i][lane].value;
    plumb_lookup_value(lookup, evaluation->pictures, values, 15, rgba, read);
}

void plumb_evaluate_lookup(const struct evaluation *evaluation, int immediate,
                           const struct plumb_allowances *allow, bool exact_texels,
                           const struct number *const *operands, struct number *const rgba[4])
{
    const struct lookup *lookup = lookup_of(evaluation->routine->program, immediate);
    for (int lane = 0; lane < evaluation->lanes; lane++) {
        int32_t low[LOOKUP_OPERANDS], high[LOOKUP_OPERANDS], values[4], ranges[2][4];
        struct weighted_texels read;
        bool pinned = exact_texels;
        for (int i = 0; i < LOOKUP_OPERANDS; i++) {
            low[i] = operands[i][lane].low;
            high[i] = operands[i][lane].high;
            pinned &= low[i] == high[i] && (i > AT_V || !isnan(float_of(low[i])));
        }
        look_up(evaluation, lookup, operands, lane, values, &read);
        if (!pinned)
            plumb_lookup_range(lookup, exact_texels ? evaluation->pictures : evaluation->bounds,
                               (const int32_t *[]){low, high}, allow, 15, ranges);
        for (int i = 0; i < 4; i++)
            rgba[i][lane] = pinned ? certain(values[i])
                                   : (struct number){values[i], ranges[0][i], ranges[1][i]};
    }
}

/* A texel at a cube's corner is listed for the corner too, so its weights are added. */
static void add_texel(const struct evaluation *evaluation, const struct weighted_texel *from,
                      struct plumb_tap_step *step)
{
    const struct place place = from->place;
    struct plumb_texel *texel = step->texels, *end = texel + step->texel_count;
    while (texel < end && (texel->wrapped[0] != place.x || texel->wrapped[1] != place.y))
        texel++;
    if (texel == step->texels + 4)
        return;
    if (texel == end) {
        *texel = (struct plumb_texel){{from->at[0], from->at[1]}, {place.x, place.y}, 0, {0}};
        read_texel(&evaluation->pictures[place.texture], &evaluation->bounds[place.texture], texel,
                   step);
        step->texel_count++;
    }
    texel->weight += (float)from->weight;
}

bool plumb_report_lookup(const struct evaluation *evaluation, int immediate,
                         const struct number *const *operands, struct number *const rgba[4],
                         struct plumb_step step, struct plumb_error *error)
{
    const struct plumb_program *program = evaluation->routine->program;
    const struct lookup *lookup = lookup_of(program, immediate);
    const bool projected = plumb_is_cube(lookup->binding.dimension) || lookup->kind == LOOKUP_TEXEL;
    struct weighted_texels read;
    look_up(evaluation, lookup, operands, evaluation->own, (int32_t[4]){0}, &read);
    if (read.count == 0) /* outside the texture */
        read.texels[read.count++] = (struct weighted_texel){
            {lookup->binding.first, -1, -1},
            {operands[AT_U][evaluation->own].value, operands[AT_V][evaluation->own].value},
            0};
    step.tap.linear = read.linear;
    for (int i = 0; i < 4; i++) {
        step.tap.uv[i % 2] = plumb_traced_of(projected ? certain(bits_of(read.uv[i % 2]))
                                                       : operands[i % 2][evaluation->own],
                                             PLUMB_TYPE_FLOAT);
        step.tap.result[i] = plumb_traced_of(
            rgba[i][evaluation->own],
            plumb_shaded_as_integers(lookup->binding.format) ? PLUMB_TYPE_INT : PLUMB_TYPE_FLOAT);
    }
    for (unsigned left = (1u << read.count) - 1; left;) {
        const int texture = read.texels[__builtin_ctz(left)].place.texture;
        struct plumb_step part = step;
        find_reach(&program->profile, &evaluation->pictures[texture], &part.tap);
        for (int i = 0; i < read.count; i++) {
            if (read.texels[i].place.texture == texture) {
                add_texel(evaluation, &read.texels[i], &part.tap);
                left &= ~(1u << i);
            }
        }
        if (!plumb_trace_add(evaluation->trace, part, error))
            return false;
    }
    return true;
}
