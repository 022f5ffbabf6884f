/* Lookups for the bounds. The operands span a box of texels, layers and levels. Along each of its
 * sides a result either is one of the steps, or is linear between them, and then has its extremes
 * at the side's ends or at a step in between. So the sides are reduced one after another. */
#include "texture/border.h"
#include "texture/filter_error.h"
#include "texture/lookup.h"

/* A box with more texels in one level gives all that the format can hold. */
enum { MOST_TEXELS = 2048 };

/* A double holds every float and every integer. It is empty if `low` is above `high`. */
struct ends {
    double low, high;
};

struct found {
    struct ends filtered[4], texels[4];
    unsigned anything; /* a bit for each channel that may be a NaN, or is undefined */
};

/* Steps `first` to `last`. If it is linear, the position is within `at`. */
struct side {
    int first, last;
    bool linear;
    struct ends at;
};

struct box {
    const struct lookup *lookup;
    const struct plumb_texture *textures;
    const int32_t *const *operands;
    const struct plumb_allowances *allow;
    unsigned channels;
    struct channel stored[4];
    int stored_count;
    bool whole; /* its results are integers */
    struct ends reference;

    bool linear;
    int level, layer;
    struct side sides[3];
};

static const struct ends EMPTY = {INFINITY, -INFINITY}, ALL = {-INFINITY, INFINITY};

static struct ends joined(struct ends a, struct ends b)
{
    return (struct ends){b.low < a.low ? b.low : a.low, b.high > a.high ? b.high : a.high};
}

static struct interval interval_of(struct ends x)
{
    return (struct interval){splat((float)x.low), splat((float)x.high)};
}

static struct ends ends_of(struct interval x)
{
    return isnan(x.low[0]) || isnan(x.high[0]) ? ALL : (struct ends){x.low[0], x.high[0]};
}

static struct ends float_operand(const struct box *box, int index)
{
    return ends_of((struct interval){splat(float_of(box->operands[0][index])),
                                     splat(float_of(box->operands[1][index]))});
}

static double within(double x, double low, double high)
{
    return x > low ? (x < high ? x : high) : low;
}

static struct found nothing(void)
{
    return (struct found){{EMPTY, EMPTY, EMPTY, EMPTY}, {EMPTY, EMPTY, EMPTY, EMPTY}, 0};
}

static void take_in(struct found *all, const struct found *one)
{
    for (int i = 0; i < 4; i++) {
        all->filtered[i] = joined(all->filtered[i], one->filtered[i]);
        all->texels[i] = joined(all->texels[i], one->texels[i]);
    }
    all->anything |= one->anything;
}

/* Takes in the next step of a side, and if it is linear the stretch from the step before. */
static void take_step(struct found *all, struct side side, int step, const struct found *before,
                      const struct found *next)
{
    struct found stretch = *next;
    for (int i = 0; side.linear && side.last > side.first && i < 4; i++) {
        const struct ends a = before->filtered[i], b = next->filtered[i];
        stretch.filtered[i] = EMPTY;
        for (int end = 0; step > side.first && end < 2; end++) {
            const double share = within((end ? side.at.high : side.at.low) - (step - 1), 0, 1);
            stretch.filtered[i] =
                joined(stretch.filtered[i], (struct ends){a.low + (b.low - a.low) * share,
                                                          a.high + (b.high - a.high) * share});
        }
    }
    take_in(all, &stretch);
}

/* Two codes as a range of signed integers, which unsigned ones on both sides of 2^31 are not. */
static struct ends integers_between(struct channel channel, vint low, vint high)
{
    const struct ends ends = {extend_code(channel, low)[0], extend_code(channel, high)[0]};
    return ends.low <= ends.high ? ends : (struct ends){INT32_MIN, INT32_MAX};
}

static struct ends compared(const struct box *box, struct ends depth)
{
    const struct ends reference = box->reference;
    const unsigned compare = box->lookup->binding.sampler.compare;
    const unsigned possible =
        (reference.low < depth.high ? PLUMB_LESS : 0u) |
        (reference.high > depth.low ? PLUMB_GREATER : 0u) |
        (reference.low <= depth.high && reference.high >= depth.low ? PLUMB_EQUAL : 0u);
    return (struct ends){!(possible & ~compare), (possible & compare) != 0};
}

static void add_channel(const struct box *box, int index, struct ends value, struct found *found)
{
    if (box->lookup->compares && index == 0)
        value = compared(box, value);
    found->anything |= (unsigned)(value.low == ALL.low && value.high == ALL.high) << index;
    found->texels[index] = found->filtered[index] = joined(found->texels[index], value);
}

static struct ends stored_range(const struct box *box, struct place place, int index)
{
    const struct channel channel = box->stored[index];
    if (index >= box->stored_count)
        return (struct ends){missing_channel(index), missing_channel(index)};
    if (place.x < 0 || place.y < 0) {
        const float border = box->lookup->binding.sampler.border[index];
        const vint code = to_whole(channel, splat(border));
        if (box->whole) /* Vulkan's Border Replacement: one that does not fit is undefined */
            return decode(channel, code)[0] == border ? integers_between(channel, code, code) : ALL;
        return ends_of(widen_decoded(channel, border_range(channel, border), box->allow));
    }
    const struct plumb_texture *texture = &box->textures[place.texture];
    const vint low = code_at(texture->low, channel, place.x, place.y),
               high = code_at(texture->high, channel, place.x, place.y);
    if (box->whole)
        return integers_between(channel, low, high);
    return ends_of(widen_decoded(
        channel, (struct interval){decode(channel, low), decode(channel, high)}, box->allow));
}

/* The texel that a cube's corner lacks may be any mixture of the three around it. */
static struct found texel_at(const struct box *box, const int at[3])
{
    struct place places[3];
    struct found found = nothing();
    for (int i = plumb_lookup_places(box->lookup, box->level, box->layer, at, places); i-- > 0;)
        for (int index = 0; index < 4; index++)
            if (box->channels >> index & 1)
                add_channel(box, index, stored_range(box, places[i], index), &found);
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): three deep
static struct found reduce(const struct box *box, int axis, int at[3])
{
    const struct side side = box->sides[axis];
    struct found all = nothing(), before = all;
    for (at[axis] = side.first; at[axis] <= side.last; at[axis]++) {
        const struct found next = axis ? reduce(box, axis - 1, at) : texel_at(box, at);
        take_step(&all, side, at[axis], &before, &next);
        before = next;
    }
    return all;
}

static struct found within_sides(const struct box *box)
{
    double count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *= (double)box->sides[axis].last - box->sides[axis].first + 1;
    if (count <= MOST_TEXELS)
        return reduce(box, 2, (int[3]){0});
    const struct plumb_sampler *sampler = &box->lookup->binding.sampler;
    struct found found = nothing();
    for (int index = 0; index < 4; index++) {
        if (index < box->stored_count)
            add_channel(box, index, box->whole ? ALL : ends_of(whole_range(box->stored[index])),
                        &found);
        if (index >= box->stored_count || has_border(sampler) || sampler->wrap_w == PLUMB_BORDER)
            add_channel(box, index, stored_range(box, (struct place){0, -1, -1}, index), &found);
    }
    return found;
}

/* The picture's own weights have 8 bits, whatever the profile. */
static float tap_texels(const struct box *box)
{
    return fmaxf(box->allow->tap_texels, 0x1p-8f);
}

static struct side side_along(const struct box *box, int index, struct ends coordinate)
{
    const struct plumb_binding *binding = &box->lookup->binding;
    const struct axis axis = level_axis(binding, box->level, index);
    const bool centres = box->linear || box->lookup->kind == LOOKUP_GATHERED;
    coordinate.low += (double)box->operands[0][AT_OFFSET + index] / axis.size;
    coordinate.high += (double)box->operands[1][AT_OFFSET + index] / axis.size;
    struct ends at = ends_of(tap_position(axis, centres ? 1 : 0, interval_of(coordinate),
                                          tap_texels(box), box->allow->short_coordinates));
    const int period = axis.wrap == PLUMB_MIRROR ? 2 * axis.size : axis.size;
    if ((axis.wrap == PLUMB_REPEAT || axis.wrap == PLUMB_MIRROR) &&
        (at.high - at.low > period || fmax(-at.low, at.high) >= FARTHEST_TEXEL))
        at = (struct ends){0, period};
    if (plumb_is_cube(binding->dimension) && !centres)
        at = (struct ends){within(at.low, 0, axis.size - 1), within(at.high, 0, axis.size - 1)};
    const int first = (int)floor(at.low),
              last = (int)(box->linear ? ceil(at.high) : floor(at.high));
    return (struct side){first, greatest(first, last), box->linear, at};
}

static struct found within_layer(struct box *box, const struct ends coordinates[3])
{
    for (int i = 0; i < 3; i++)
        box->sides[i] = i < 2 || box->lookup->binding.dimension == PLUMB_3D
                            ? side_along(box, i, coordinates[i])
                            : (struct side){0};
    return within_sides(box);
}

/* False if no direction of the box points at this face. A tie may go to either. */
static bool project(const struct box *box, int number, struct ends coordinates[2])
{
    const struct cube_face face = cube_face(number);
    struct ends along[3];
    for (int i = 0; i < 3; i++) {
        const struct ends x = float_operand(box, face.axes[i]);
        along[i] = face.signs[i] > 0 ? x : (struct ends){-x.high, -x.low};
    }
    struct ends major = {fmax(along[2].low, 0), along[2].high};
    for (int i = 0; i < 2; i++)
        major.low = fmax(major.low, fmax(along[i].low, -along[i].high));
    const double error = box->allow->divide_ulp * ULP;
    for (int i = 0; i < 2; i++) {
        struct ends ratio = {-1, 1};
        if (major.low >= 0x1p-126 && major.high < 0x1p126) /* where a division has a precision */
            ratio = (struct ends){fmin(along[i].low / major.low, along[i].low / major.high),
                                  fmax(along[i].high / major.low, along[i].high / major.high)};
        coordinates[i] = (struct ends){within((ratio.low - error + 1) / 2, 0, 1),
                                       within((ratio.high + error + 1) / 2, 0, 1)};
    }
    return major.low <= major.high || major.low < 0x1p-126 * (major.high > -0x1p-126);
}

/* The steps that a number may round to, with a tie going either way. */
static struct side nearest_steps(struct ends at, int count)
{
    const int first = (int)ceil(within(at.low, 0, count - 1) - 0.5);
    return (struct side){first, greatest(first, (int)floor(within(at.high, 0, count - 1) + 0.5)),
                         false, at};
}

static struct found within_level(struct box *box)
{
    const struct plumb_binding *binding = &box->lookup->binding;
    const struct side layers = nearest_steps(float_operand(box, AT_LAYER), array_length(binding));
    const int faces = plumb_is_cube(binding->dimension) ? 6 : 1;
    struct ends coordinates[3] = {float_operand(box, AT_U), float_operand(box, AT_V),
                                  float_operand(box, AT_W)};
    struct found all = nothing();
    for (box->layer = faces * layers.first; box->layer < faces * (layers.last + 1); box->layer++) {
        if (plumb_is_cube(binding->dimension) && !project(box, box->layer % 6, coordinates))
            continue;
        const struct found one = within_layer(box, coordinates);
        take_in(&all, &one);
    }
    return all;
}

/* Each of `filters`, one after another, errs as a bilinear one does. */
static void add_filter_error(const struct box *box, int filters, struct found *found)
{
    const struct plumb_format_info *format = plumb_format_info(box->lookup->binding.format);
    for (int index = 0; filters > 0 && index < box->stored_count; index++) {
        if (!(box->channels >> index & 1))
            continue;
        struct channel channel = box->stored[index];
        struct interval filtered = interval_of(found->filtered[index]);
        struct plumb_allowances allow = *box->allow;
        allow.tap_texels = tap_texels(box) * (float)filters;
        if (box->lookup
                ->as_nvidia) /* each level and slice rounds its weights to 256ths of the whole */
            allow.tap_texels = fmaxf(allow.tap_texels, 0x1p-8f * (float)filters);
        allow.filter_codes *= (float)(filters << is_signed(channel));
        if (box->lookup->compares)
            channel = (struct channel){.encoding = PLUMB_FLOAT, .bits = 32};
        else if (format->block && !holds_floats(channel))
            channel.bits = 8; /* measured: llvmpipe filters BC4 and BC5 as bytes */
        else if (format->encoding == PLUMB_UNORM && format->bits == 10)
            filtered = widen(filtered, splat((float)filters / 1023)); /* D3D 7.18.16.2 */
        /* Measured on NVIDIA: these are filtered as 16-bit codes, which miss their values. */
        struct interval texels = interval_of(found->texels[index]);
        if (channel.bits == (channel.encoding == PLUMB_SNORM ? 8 : 10) && !holds_floats(channel))
            texels = widen(texels, splat(0x1p-15f));
        found->filtered[index] = ends_of(widen_filtered(
            channel, filtered, texels, (struct aiming){.loss = splat(ANY_LOSS)}, &allow));
        found->anything |= (unsigned)(found->filtered[index].high == INFINITY) << index;
    }
}

static struct found within_levels(struct box *box, struct ends lod, enum plumb_filter filter)
{
    const struct plumb_binding *binding = &box->lookup->binding;
    const bool any_weights = box->lookup->kind == LOOKUP_ANY_WEIGHTS;
    struct side levels = nearest_steps(lod, binding->levels);
    if (any_weights || plumb_mip_filter(&binding->sampler) == PLUMB_LINEAR) {
        lod = (struct ends){floor(within(lod.low, 0, binding->levels - 1) * 256) / 256,
                            ceil(within(lod.high, 0, binding->levels - 1) * 256) / 256};
        levels = (struct side){(int)lod.low, (int)ceil(fmax(lod.low, lod.high)), true, lod};
    }
    box->linear = any_weights || (filter == PLUMB_LINEAR && box->lookup->kind != LOOKUP_GATHERED);
    struct found all = nothing(), before = all;
    for (box->level = levels.first; box->level <= levels.last; box->level++) {
        const struct found next = within_level(box);
        take_step(&all, levels, box->level, &before, &next);
        before = next;
    }
    if (any_weights)
        memcpy(all.filtered, all.texels, sizeof all.texels);
    add_filter_error(box,
                     box->linear * (binding->dimension == PLUMB_3D ? 2 : 1) +
                         (levels.linear && levels.last > levels.first),
                     &all);
    return all;
}

static struct found sampled(struct box *box)
{
    const struct plumb_sampler *sampler = &box->lookup->binding.sampler;
    const struct ends lod = float_operand(box, AT_LOD);
    const enum plumb_filter minifying = plumb_min_filter(sampler);
    if (minifying == sampler->filter)
        return within_levels(box, lod, minifying);
    /* OpenGL 4.6, 8.15: a linear filter may go on magnifying for half a level before nearest ones.
     */
    const double last_magnified = sampler->filter == PLUMB_LINEAR ? 0.5 : 0;
    struct found all = lod.low <= last_magnified
                           ? within_levels(box, (struct ends){0, 0}, sampler->filter)
                           : nothing();
    if (lod.high > 0) {
        const struct found minified = within_levels(box, lod, minifying);
        take_in(&all, &minified);
    }
    return all;
}

/* False if the integer operand may be outside 0 to `count` - 1. */
static bool index_side(const struct box *box, int index, int count, struct side *side)
{
    *side = (struct side){.first = box->operands[0][index], .last = box->operands[1][index]};
    return side->first >= 0 && side->last < count;
}

/* Outside the texture, only robust contexts promise anything. */
static struct found fetched(struct box *box)
{
    const struct plumb_binding *binding = &box->lookup->binding;
    const struct found undefined = {.anything = 15};
    struct found all = nothing();
    struct side levels, layers;
    if (!index_side(box, AT_LOD, binding->levels, &levels) ||
        !index_side(box, AT_LAYER, binding->dimension == PLUMB_3D ? 1 : binding->layers, &layers))
        return undefined;
    for (box->level = levels.first; box->level <= levels.last; box->level++) {
        for (int i = 0; i < 3; i++)
            if (!index_side(box, i, level_axis(binding, box->level, i).size, &box->sides[i]))
                return undefined;
        for (box->layer = layers.first; box->layer <= layers.last; box->layer++) {
            const struct found one = within_sides(box);
            take_in(&all, &one);
        }
    }
    return all;
}

/* A GPU may compare in the texture's own format, to which it converts the reference by either
 * neighbour (Vulkan, Conversion From Floating-Point to Normalized Fixed-Point). */
static struct ends reference_range(const struct box *box)
{
    const struct ends given = float_operand(box, AT_REFERENCE);
    if (!clamps_reference(box->lookup))
        return given.low == ALL.low ? given : ends_of(maybe_flushed(interval_of(given)));
    const double top = box->stored[0].mask;
    return ends_of(interval_of((struct ends){floor(within(given.low, 0, 1) * top) / top,
                                             ceil(within(given.high, 0, 1) * top) / top}));
}

void plumb_lookup_range(const struct lookup *lookup, const struct plumb_texture *textures,
                        const int32_t *const operands[2], const struct plumb_allowances *allow,
                        unsigned channels, int32_t rgba[2][4])
{
    struct box box = {.lookup = lookup,
                      .textures = textures,
                      .operands = operands,
                      .allow = allow,
                      .channels = channels,
                      .stored_count = plumb_format_info(lookup->binding.format)->channels,
                      .whole = plumb_shaded_as_integers(lookup->binding.format)};
    for (int i = 0; i < box.stored_count; i++)
        box.stored[i] =
            channel_of(plumb_format_info(textures[lookup->binding.first].low->format), i);
    if (lookup->compares)
        box.reference = reference_range(&box);

    const struct found found = lookup->kind == LOOKUP_TEXEL ? fetched(&box) : sampled(&box);
    for (int i = 0; i < 4; i++) {
        const struct ends ends = found.anything >> i & 1 ? ALL : found.filtered[i];
        for (int end = 0; end < 2; end++) {
            const double value = end ? ends.high : ends.low;
            rgba[end][i] = box.whole                 ? (int32_t)within(value, INT32_MIN, INT32_MAX)
                           : found.anything >> i & 1 ? CANONICAL_NAN
                                                     : bits_of((float)value);
        }
    }
}
