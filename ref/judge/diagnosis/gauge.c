#include "judge/diagnosis/gauge.h"

#include <stdlib.h>
#include <string.h>

struct span_sums {
    float excess, uncured, difference;
    int outside, moved, detailed; /* pixels; the last two are of those outside */
    int changed;
    float fault_squared, change_squared, fault_by_change;
};

/* NaN gives `most`. */
static float limited(float value, float most)
{
    return greater_of(lesser_of(value, most), -most);
}

/* In an order that is the same on every machine, and lets the compiler use vectors. */
static float sum_of(float values[SPAN])
{
    for (int half = SPAN / 2; half > 0; half /= 2)
        for (int i = 0; i < half; i++)
            values[i] += values[half + i];
    return values[0];
}

/* `other` has the picture to be measured. No loop has a branch, so that each takes vectors. */
static struct span_sums sum_span(const struct gauge *gauge, const struct span *own,
                                 const struct span *other, int count)
{
    const float most = gauge->most;
    float excess[SPAN] = {0}, uncured[SPAN] = {0}, differences[SPAN] = {0};
    float faults[SPAN] = {0}, changes[SPAN] = {0}, products[SPAN] = {0};
    int32_t moved[SPAN] = {0}, steps[SPAN] = {0};
    for (int channel = 0; channel < gauge->comparison.channels; channel++) {
        const float *capture = own->capture.at[channel], *was = own->expected.at[channel],
                    *is = other->expected.at[channel], *low = own->low.at[channel],
                    *high = own->high.at[channel];
        float shift[SPAN], beyond[SPAN], fault[SPAN];
        for (int i = 0; i < count; i++) {
            shift[i] = is[i] - was[i];
            fault[i] = limited(capture[i] - was[i], most);
        }
        for (int i = 0; i < count; i++) {
            shift[i] = is[i] == was[i] ? 0 : shift[i];
            fault[i] = own->excess[i] > 0 ? fault[i] : 0;
            moved[i] |= is[i] != was[i];
        }
        for (int i = 0; i < count; i++) {
            beyond[i] = greater_of(distance_up(capture[i], low[i] + shift[i]),
                                   distance_up(high[i] + shift[i], capture[i]));
            shift[i] = limited(shift[i], most);
        }
        for (int i = 0; i < count; i++) {
            excess[i] = greater_of(excess[i], low[i] == low[i] ? beyond[i] : 0);
            faults[i] += fault[i] * fault[i];
            changes[i] += shift[i] * shift[i];
            products[i] += fault[i] * shift[i];
        }
        for (int i = 1; own == other && i < count; i++)
            steps[i] |= (capture[i] != capture[i - 1]) | (was[i] != was[i - 1]);
    }
    struct span_sums sums = {0};
    for (int i = 0; i < count; i++) {
        const float before = own->excess[i], after = excess[i];
        const int32_t outside = before > 0;
        excess[i] = lesser_of(moved[i] ? after : before, most);
        uncured[i] = outside ? excess[i] : 0;
        differences[i] = lesser_of(other->difference[i], most);
        sums.outside += outside;
        sums.moved += outside & moved[i];
        sums.changed += moved[i];
        sums.detailed += outside & steps[i];
    }
    sums.excess = sum_of(excess);
    sums.uncured = sum_of(uncured);
    sums.difference = sum_of(differences);
    sums.fault_squared = sum_of(faults);
    sums.change_squared = sum_of(changes);
    sums.fault_by_change = sum_of(products);
    return sums;
}

static struct span_sums *sums_at(const struct gauge *gauge, int x, int y)
{
    return &gauge->sums[(size_t)y * (size_t)gauge->columns + (size_t)(x / SPAN)];
}

static bool is_the_picture(const struct gauge *gauge, const struct plumb_image *image, int x, int y,
                           int count)
{
    const struct plumb_image *picture = &gauge->comparison.picture;
    return image->format == picture->format && have_same_span(image, picture, x, y, count);
}

static void sum_own_picture(struct gauge *gauge, bool only_different)
{
    const struct plumb_image *picture = gauge->picture;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x += SPAN) {
            struct span_sums *sums = sums_at(gauge, x, y);
            const int count = fewer_of(SPAN, picture->width - x);
            struct span span;
            if (only_different ? sums->difference == 0 && sums->outside == 0
                               : is_the_picture(gauge, &gauge->comparison.capture, x, y, count))
                continue;
            plumb_span_read(&span, &gauge->comparison, x, y, count);
            *sums = sum_span(gauge, &span, &span, count);
        }
    }
}

/* A flat area that is wrong all over fits many causes, so edges count for more. */
static void choose_window(struct gauge *gauge)
{
    const int width = gauge->picture->width, height = gauge->picture->height;
    int best = -1;
    for (int top = 0; top < height; top += SPAN) {
        for (int x = 0; x < width; x += SPAN) {
            const struct plumb_rect window = {x, top, fewer_of(SPAN, width - x),
                                              fewer_of(SPAN, height - top)};
            int worth = 0;
            for (int y = top; y < top + window.height; y++)
                worth += sums_at(gauge, x, y)->outside + 16 * sums_at(gauge, x, y)->detailed;
            if (worth > best)
                gauge->window = window;
            best = worth > best ? worth : best;
        }
    }
}

bool plumb_gauge_init(struct gauge *gauge, const struct plumb_evidence *evidence,
                      struct plumb_error *error)
{
    const struct plumb_image *picture = evidence->picture;
    gauge->picture = picture;
    gauge->most = 0x1p20f;
    gauge->columns = (picture->width + SPAN - 1) / SPAN;
    const size_t count = (size_t)gauge->columns * (size_t)picture->height;
    if (!plumb_comparison_init(&gauge->comparison, evidence, error))
        return false;
    if (!(gauge->sums = calloc(count, sizeof *gauge->sums)))
        return plumb_fail_memory(error);
    /* An edge pixel that a correct GPU gives to the other side must not outweigh a faint fault. */
    sum_own_picture(gauge, false);
    double excess = 0, outside = 0;
    for (size_t i = 0; i < count; i++) {
        excess += gauge->sums[i].excess;
        outside += gauge->sums[i].outside;
    }
    gauge->most = (float)fmin(4 * excess / fmax(outside, 1), gauge->most);
    sum_own_picture(gauge, true);
    choose_window(gauge);
    for (int i = 0; i < gauge->window.height; i++)
        plumb_span_read(&gauge->window_rows[i], &gauge->comparison, gauge->window.x,
                        gauge->window.y + i, gauge->window.width);
    return true;
}

/* The scene's own span: one of the window's, which every trial needs, or else read into `room`. */
static const struct span *own_span(const struct gauge *gauge, int x, int y, int count,
                                   struct span *room)
{
    if (x == gauge->window.x && y >= gauge->window.y && y < gauge->window.y + gauge->window.height)
        return &gauge->window_rows[y - gauge->window.y];
    plumb_span_read(room, &gauge->comparison, x, y, count);
    return room;
}

struct totals {
    double excess, uncured, distance, outside, moved, changed;
    double fault_squared, change_squared, fault_by_change;
};

static void add_up(struct totals *totals, struct span_sums sums)
{
    totals->excess += sums.excess;
    totals->uncured += sums.uncured;
    totals->distance += sums.excess + sums.difference / 8;
    totals->outside += sums.outside;
    totals->moved += sums.moved;
    totals->changed += sums.changed;
    totals->fault_squared += sums.fault_squared;
    totals->change_squared += sums.change_squared;
    totals->fault_by_change += sums.fault_by_change;
}

/* Two cosines: between the change and the fault, and between the sets of pixels that they touch. */
static double likeness_of(const struct totals *totals)
{
    const double sizes = sqrt(totals->fault_squared * totals->change_squared);
    return sizes > 0 ? 0.7 * fabs(totals->fault_by_change) / sizes +
                           0.3 * totals->moved / sqrt(totals->outside * totals->changed)
                     : 0;
}

static bool compare_with(const struct gauge *gauge, const struct plumb_image *picture,
                         struct comparison *comparison)
{
    const struct plumb_evidence evidence = {.picture = picture,
                                            .capture = &gauge->comparison.capture};
    return plumb_comparison_init(comparison, &evidence, &(struct plumb_error){0}) &&
           comparison->channels == gauge->comparison.channels;
}

bool plumb_gauge_errors(const struct gauge *gauge, const struct plumb_image *picture,
                        float errors[WINDOW_VALUES])
{
    const struct plumb_rect window = gauge->window;
    struct comparison comparison;
    if (!compare_with(gauge, picture, &comparison))
        return false;
    memset(errors, 0, WINDOW_VALUES * sizeof *errors);
    for (int y = window.y; y < window.y + window.height; y++) {
        const struct span *own = &gauge->window_rows[y - window.y];
        struct span other;
        plumb_span_read(&other, &comparison, window.x, y, window.width);
        for (int channel = 0; channel < comparison.channels; channel++, errors += SPAN)
            for (int i = 0; i < window.width; i++)
                if (own->high.at[channel][i] - own->low.at[channel][i] <= gauge->most)
                    errors[i] = limited(own->capture.at[channel][i] - other.expected.at[channel][i],
                                        16 * gauge->most);
    }
    return true;
}

/* Of every `step`th row. NOT_DRAWN if those have under `least` pixels outside. */
static struct misfit read_rows(const struct gauge *gauge, const struct comparison *comparison,
                               struct plumb_rect rect, int step, int least, double *compared)
{
    const struct plumb_image *picture = &comparison->picture;
    struct totals was = {0}, is = {0};
    for (int y = rect.y; y < rect.y + rect.height; y += step) {
        for (int x = rect.x; x < rect.x + rect.width; x += SPAN) {
            const int count = fewer_of(SPAN, picture->width - x);
            struct span_sums sums = *sums_at(gauge, x, y);
            add_up(&was, sums);
            if (!is_the_picture(gauge, picture, x, y, count)) {
                struct span own, other;
                plumb_span_read(&other, comparison, x, y, count);
                sums = sum_span(gauge, own_span(gauge, x, y, count, &own), &other, count);
                *compared += count;
            }
            add_up(&is, sums);
        }
    }
    if (was.outside < least)
        return NOT_DRAWN;
    return (struct misfit){is.excess / was.excess, is.uncured / was.uncured,
                           is.distance / was.distance, is.moved / was.outside, likeness_of(&is)};
}

struct misfit plumb_gauge_read(const struct gauge *gauge, const struct plumb_image *picture,
                               bool whole, double *compared)
{
    struct comparison comparison;
    if (!compare_with(gauge, picture, &comparison))
        return NOT_DRAWN;
    if (!whole)
        return read_rows(gauge, &comparison, gauge->window, 1, 0, compared);
    /* Most of what fits the window does so by chance, and a few rows show that. */
    const struct plumb_rect frame = {0, 0, picture->width, picture->height};
    const struct misfit sample = read_rows(gauge, &comparison, frame, 17, 200, compared);
    if (isfinite(sample.excess) && sample.excess > 0.7 &&
        (sample.uncured > 0.7 || sample.excess > 10))
        return sample;
    return read_rows(gauge, &comparison, frame, 1, 0, compared);
}
