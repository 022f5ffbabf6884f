#include "judge/span.h"

#include <math.h>
#include <string.h>

static enum fit fit_of(const struct plumb_format_info *capture,
                       const struct plumb_format_info *surface)
{
    if (capture->encoding == surface->encoding && capture->bits == surface->bits)
        return SAME_VALUES;
    bool finer = capture->encoding == PLUMB_FLOAT ||
                 (capture->encoding == PLUMB_HALF &&
                  (surface->bits == 8 || surface->encoding == PLUMB_UFLOAT)) ||
                 (capture->encoding == surface->encoding && capture->bits > surface->bits);
    return finer ? FINER_CAPTURE : COARSER_CAPTURE;
}

static bool has_long_integers(enum plumb_format format)
{
    return plumb_format_is_integer(format) && plumb_format_info(format)->bits == 32;
}

/* Image files hold unsigned or floating numbers. Any other capture is a GPU's own texels. */
static bool check_formats(const struct comparison *comparison, struct plumb_error *error)
{
    const enum plumb_format capture = comparison->capture.format;
    return comparison->fit == SAME_VALUES ||
           (capture <= PLUMB_RG16 && !has_long_integers(comparison->surface_format)) ||
           plumb_fail(error, PLUMB_BAD_INPUT,
                      "the capture is %s, but the surface is %s: capture it in its own format, as "
                      "a DDS or a raw dump",
                      plumb_format_info(capture)->name,
                      plumb_format_info(comparison->surface_format)->name);
}

/* The format that has the same bytes, as an ordinary image file would hold them. */
static enum plumb_format as_unsigned_bytes(enum plumb_format format)
{
    const struct plumb_format_info *info = plumb_format_info(format);
    if (info->bits != 8 || info->encoding == PLUMB_SNORM)
        return format;
    return info->channels == 4 ? PLUMB_RGBA8 : info->channels == 2 ? PLUMB_RG8 : PLUMB_R8;
}

bool plumb_capture_fits(const struct plumb_image *capture, int width, int height,
                        struct plumb_error *error)
{
    return (capture->width == width && capture->height == height) ||
           plumb_fail(error, PLUMB_BAD_INPUT,
                      "the capture is %d x %d pixels, but the scene draws %d x %d: set the scene's "
                      "`size`, or capture at that size",
                      capture->width, capture->height, width, height);
}

bool plumb_comparison_init(struct comparison *comparison, const struct plumb_evidence *evidence,
                           struct plumb_error *error)
{
    const struct plumb_image *picture = evidence->picture, *capture = evidence->capture;
    bool exact = !evidence->low;
    *comparison = (struct comparison){.picture = *picture,
                                      .low = exact ? *picture : *evidence->low,
                                      .high = exact ? *picture : *evidence->high,
                                      .capture = *capture,
                                      .capture_bounds = evidence->capture_bounds,
                                      .spread = evidence->spread,
                                      .left_out = evidence->left_out,
                                      .surface_format = picture->format,
                                      .exact = exact,
                                      .channels = plumb_format_info(picture->format)->channels};
    if (!plumb_capture_fits(capture, picture->width, picture->height, error))
        return false;
    if (has_long_integers(picture->format)) /* a spread is found in floats */
        comparison->spread = (struct plumb_texture){0};
    for (int i = 0; i < PLUMB_MAX_BEFORE && evidence->before[i]; i++)
        comparison->before[comparison->before_count++] = *evidence->before[i];

    /* An ordinary image file holds an sRGB surface's codes, and integers of 8 bits, as they are. */
    enum plumb_format format = picture->format;
    if (plumb_format_info(capture->format)->encoding == PLUMB_UNORM)
        format = as_unsigned_bytes(format);
    if (capture->format == PLUMB_S8 && !plumb_format_is_integer(format))
        comparison->capture.format = PLUMB_R8;
    comparison->picture.format = comparison->low.format = comparison->high.format = format;
    comparison->fit =
        fit_of(plumb_format_info(comparison->capture.format), plumb_format_info(format));
    return check_formats(comparison, error);
}

static void read_colors(struct colors *colors, const struct plumb_image *image, int channels, int x,
                        int y, int count)
{
    struct plumb_image view = columns_of(image, x, count);
    plumb_image_read_channels(&view, y, 0, channels, (float *)colors->at, SPAN);
    for (int i = 1; channels == 4 && plumb_format_info(image->format)->channels == 1 && i < 3; i++)
        memcpy(colors->at[i], colors->at[0], (size_t)count * sizeof(float)); /* grey */
}

/* Room to store one channel of a span, to see what a format makes of it. */
struct scratch {
    struct plumb_image image;
    uint32_t words[4 * SPAN];
    int channel;
    float stored[SPAN];
};

static void store(struct scratch *scratch, enum plumb_format format, int channel,
                  const float *values, int count)
{
    memset(scratch->words, 0, sizeof scratch->words);
    scratch->image = (struct plumb_image){format, count, 1, SPAN, scratch->words, NULL};
    scratch->channel = channel < plumb_format_info(format)->channels ? channel : 0;
    plumb_image_write_row(&scratch->image, 0, scratch->channel, values);
    plumb_image_read_row(&scratch->image, 0, scratch->channel, scratch->stored);
}

/* A value that the surface could never hold, such as NaN or 2 in RGBA8, is left to be outside. */
static void store_as_surface(float *values, enum plumb_format format, int channel, int count)
{
    struct scratch scratch;
    store(&scratch, format, channel, (const float[]){-INFINITY, INFINITY}, 2);
    const float codes = plumb_format_codes(format), least = scratch.stored[0],
                most = scratch.stored[1];
    store(&scratch, format, channel, values, count);
    for (int i = 0; i < count; i++)
        if (codes == 0 ? !(values[i] < least)
                       : values[i] > least - 0.5f / codes && values[i] <= most + 0.5f / codes)
            values[i] = scratch.stored[i];
}

/* To the format's nearest value that is not past each of `values`, going the way of `sign`. Tools
 * that save a deep buffer in 8 bits differ: some round, and some cut. */
static void round_toward(float *values, float sign, enum plumb_format format, int channel,
                         int count)
{
    const struct plumb_format_info *info = plumb_format_info(format);
    if (info->encoding == PLUMB_FLOAT)
        return;
    struct scratch scratch;
    store(&scratch, format, channel, values, count);
    for (int i = 0; i < count; i++) {
        if (!((values[i] - scratch.stored[i]) * sign > 0))
            continue;
        uint32_t code = plumb_image_code(&scratch.image, i, 0, scratch.channel);
        if (info->encoding == PLUMB_HALF) /* it was stored toward zero, as sign and magnitude */
            code = (code + 1) | (sign < 0 ? 0x8000 : 0);
        else if (sign < 0 ? code > 0 : code < (1u << info->bits) - 1)
            code = sign < 0 ? code - 1 : code + 1;
        plumb_image_set_code(&scratch.image, i, 0, scratch.channel, code);
    }
    plumb_image_read_row(&scratch.image, 0, scratch.channel, scratch.stored);
    for (int i = 0; i < count; i++)
        values[i] = isnan(values[i]) ? values[i] : scratch.stored[i];
}

/* From the bounds on an 8-bit code to those on the value that it was rounded from. */
static void undo_rounding(struct span *span, const struct comparison *comparison, int count)
{
    if (comparison->picture.format != PLUMB_RGBA8 && comparison->picture.format != PLUMB_R8)
        return;
    for (int channel = 0; channel < comparison->channels; channel++) {
        for (int i = 0; i < count; i++) {
            span->low.at[channel][i] = greater_of(span->low.at[channel][i] - 0.5f / 255, 0);
            span->high.at[channel][i] = fminf(span->high.at[channel][i] + 0.5f / 255, 1);
        }
    }
}

static void recolor(struct span *span, const struct comparison *comparison, int count)
{
    for (int i = 0; i < count; i++) {
        float low[4] = {0, 0, 0, 1}, high[4] = {0, 0, 0, 1};
        for (int channel = 0; channel < comparison->channels; channel++) {
            low[channel] = span->low.at[channel][i];
            high[channel] = span->high.at[channel][i];
        }
        comparison->capture_fault->recolor(low, high);
        for (int channel = 0; channel < comparison->channels; channel++) {
            span->low.at[channel][i] = low[channel];
            span->high.at[channel][i] = high[channel];
        }
    }
}

/* A pixel that the alteration moved out of the frame cannot be checked, and gets its own bound. */
static void read_moved_capture(struct span *span, const struct comparison *comparison, int x, int y,
                               int count)
{
    const struct capture_fault *capture_fault = comparison->capture_fault;
    int width = comparison->capture.width, height = comparison->capture.height;
    int row = (capture_fault->flip_y ? height - 1 - y : y) + capture_fault->shift_y;
    int left = (capture_fault->flip_x ? width - count - x : x) + capture_fault->shift_x;
    int first = left < 0 ? -left : 0, end = fewer_of(count, width - left);
    span->capture = span->low;
    if (row < 0 || row >= height || end <= first)
        return;
    struct colors moved;
    read_colors(&moved, &comparison->capture, comparison->channels, left + first, row, end - first);
    for (int channel = 0; channel < comparison->channels; channel++)
        for (int i = first; i < end; i++)
            span->capture.at[channel][capture_fault->flip_x ? count - 1 - i : i] =
                moved.at[channel][i - first];
}

/* NaN bounds admit anything, but an exact NaN admits only NaN. */
static inline float excess_of(float value, float low, float high, bool exact)
{
    float excess = greater_of(distance_up(value, low), distance_up(high, value));
    return (low != low) & (!exact | (value != value)) ? 0 : excess;
}

static void note_widths(struct span *span, int channel, const float *low, const float *high,
                        int count)
{
    float *width = span->width.at[channel];
    for (int i = 0; i < count; i++)
        width[i] = greater_of(width[i], distance_up(low[i], high[i]));
}

/* A capture that is cut off at 1 says nothing of what lay beyond, so the widths count that too. */
static void round_outward(struct span *span, const struct comparison *comparison, int channel,
                          int count)
{
    float *low = span->low.at[channel], *high = span->high.at[channel];
    float least[SPAN], most[SPAN];
    memcpy(least, low, sizeof least);
    memcpy(most, high, sizeof most);
    round_toward(low, -1, comparison->capture.format, channel, count);
    round_toward(high, 1, comparison->capture.format, channel, count);
    note_widths(span, channel, least, high, count);
    note_widths(span, channel, low, most, count);
}

static void reconcile(struct span *span, const struct comparison *comparison, int count)
{
    const struct capture_fault *capture_fault = comparison->capture_fault;
    bool recolored = capture_fault && capture_fault->recolor,
         coarse = comparison->fit == COARSER_CAPTURE;
    bool outward = (recolored && capture_fault->rounds) || coarse;
    if (outward)
        undo_rounding(span, comparison, count);
    if (recolored)
        recolor(span, comparison, count);
    for (int channel = 0; channel < comparison->channels; channel++) {
        if (coarse) {
            struct scratch scratch;
            store(&scratch, comparison->capture.format, channel, span->expected.at[channel], count);
            memcpy(span->expected.at[channel], scratch.stored, (size_t)count * sizeof(float));
        }
        if (outward)
            round_outward(span, comparison, channel, count);
        else if (comparison->fit == FINER_CAPTURE)
            store_as_surface(span->capture.at[channel], comparison->picture.format, channel, count);
    }
    if (coarse && comparison->exact && !(recolored && capture_fault->rounds))
        span->low = span->high = span->expected;
}

static double whole_number(const struct plumb_image *image, int x, int y, int channel)
{
    const uint32_t code = plumb_image_code(image, x, y, channel);
    return plumb_format_info(image->format)->encoding == PLUMB_SINT ? (double)(int32_t)code : code;
}

/* A float has 24 bits, so what the colours have lost of 32 is measured on the codes. */
static void weigh_long_integers(struct span *span, const struct comparison *comparison, int x,
                                int y, int count)
{
    const int stored = plumb_format_info(comparison->capture.format)->channels;
    for (int channel = 0; channel < fewer_of(comparison->channels, stored); channel++) {
        for (int i = 0; i < count; i++) {
            const double value = whole_number(&comparison->capture, x + i, y, channel),
                         expected = whole_number(&comparison->picture, x + i, y, channel),
                         low = whole_number(&comparison->low, x + i, y, channel),
                         high = whole_number(&comparison->high, x + i, y, channel);
            float *shown = &span->capture.at[channel][i];
            if (value < low)
                *shown = lesser_of(*shown, nextafterf(span->low.at[channel][i], -INFINITY));
            if (value > high)
                *shown = greater_of(*shown, nextafterf(span->high.at[channel][i], INFINITY));
            span->width.at[channel][i] = (float)(high - low);
            span->difference[i] = greater_of(span->difference[i], (float)fabs(value - expected));
        }
    }
}

static bool is_finite_format(enum plumb_format format)
{
    return plumb_format_codes(format) > 0;
}

/* A constant `finite` spares the loop all that is there for NaN and infinity. */
static inline __attribute__((always_inline)) void
measure(struct span *span, const struct comparison *comparison, int count, bool finite)
{
    const bool exact = comparison->exact;
    for (int channel = 0; channel < comparison->channels; channel++) {
        const float *value = span->capture.at[channel], *expected = span->expected.at[channel];
        const float *low = span->low.at[channel], *high = span->high.at[channel];
        for (int i = 0; i < count; i++) {
            span->excess[i] = greater_of(span->excess[i],
                                         finite ? greater_of(low[i] - value[i], value[i] - high[i])
                                                : excess_of(value[i], low[i], high[i], exact));
            span->difference[i] = greater_of(
                span->difference[i], finite ? fabsf(value[i] - expected[i])
                                            : excess_of(value[i], expected[i], expected[i], true));
        }
    }
}

void plumb_span_read(struct span *span, const struct comparison *comparison, int x, int y,
                     int count)
{
    read_colors(&span->expected, &comparison->picture, comparison->channels, x, y, count);
    if (comparison->exact) {
        span->low = span->high = span->expected;
    } else {
        read_colors(&span->low, &comparison->low, comparison->channels, x, y, count);
        read_colors(&span->high, &comparison->high, comparison->channels, x, y, count);
    }
    if (comparison->capture_fault)
        read_moved_capture(span, comparison, x, y, count);
    else
        read_colors(&span->capture, &comparison->capture, comparison->channels, x, y, count);
    for (int i = 0; i < count; i++)
        span->excess[i] = span->difference[i] = 0;
    for (int channel = 0; channel < comparison->channels; channel++)
        memset(span->width.at[channel], 0, (size_t)count * sizeof(float));
    if (comparison->fit != SAME_VALUES || comparison->capture_fault)
        reconcile(span, comparison, count);
    else if (has_long_integers(comparison->picture.format))
        weigh_long_integers(span, comparison, x, y, count);

    if (is_finite_format(comparison->picture.format) && comparison->fit == SAME_VALUES &&
        !comparison->capture_fault)
        measure(span, comparison, count, true);
    else
        measure(span, comparison, count, false);
}

static void encode_as_srgb(struct colors *colors, int count)
{
    for (int channel = 0; channel < 3; channel++) {
        struct scratch scratch;
        store(&scratch, PLUMB_SRGBA8, channel, colors->at[channel], count);
        scratch.image.format = PLUMB_RGBA8;
        plumb_image_read_row(&scratch.image, 0, channel, colors->at[channel]);
    }
}

/* Another surface than the judged one, as that would store it if it is sRGB. */
static void read_as_stored(struct colors *colors, const struct comparison *comparison,
                           struct plumb_image image, int x, int y, int count)
{
    bool srgb = comparison->surface_format == PLUMB_SRGBA8, coded = image.format == PLUMB_SRGBA8;
    image.format = srgb && coded ? PLUMB_RGBA8 : image.format;
    read_colors(colors, &image, comparison->channels, x, y, count);
    if (srgb && !coded)
        encode_as_srgb(colors, count);
}

void plumb_span_read_before(struct colors *colors, const struct comparison *comparison, int index,
                            int x, int y, int count)
{
    read_as_stored(colors, comparison, comparison->before[index], x, y, count);
}

void plumb_span_measure_widths(struct span *span, const struct comparison *comparison, int x, int y,
                               int count)
{
    if (comparison->picture.format == PLUMB_SRGBA8) {
        read_as_stored(&span->expected, comparison, comparison->picture, x, y, count);
        read_as_stored(&span->low, comparison, comparison->low, x, y, count);
        read_as_stored(&span->high, comparison, comparison->high, x, y, count);
        read_as_stored(&span->capture, comparison, comparison->capture, x, y, count);
    }
    for (int channel = 0; !comparison->exact && channel < comparison->channels; channel++)
        note_widths(span, channel, span->low.at[channel], span->high.at[channel], count);
    if (!comparison->capture_bounds.low)
        return;
    struct colors low, high;
    read_as_stored(&low, comparison, *comparison->capture_bounds.low, x, y, count);
    read_as_stored(&high, comparison, *comparison->capture_bounds.high, x, y, count);
    for (int channel = 0; channel < comparison->channels; channel++)
        note_widths(span, channel, low.at[channel], high.at[channel], count);
}

struct plumb_stray plumb_span_stray(const struct span *span, const struct comparison *comparison,
                                    int index)
{
    struct plumb_stray stray = {0};
    for (int channel = 0; channel < comparison->channels; channel++) {
        float value = span->capture.at[channel][index];
        float low = span->low.at[channel][index], high = span->high.at[channel][index];
        float excess = excess_of(value, low, high, comparison->exact);
        if (excess > stray.excess)
            stray = (struct plumb_stray){
                0, 0, channel, value, low, high, span->expected.at[channel][index], excess};
    }
    return stray;
}
