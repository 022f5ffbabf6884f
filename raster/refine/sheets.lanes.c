/* Taps of depths on one sheet share its error. A lane's first such tap is its anchor: the error
 * there gets a symbol, and so do its two slopes. A tap that may be across a seam is only known to
 * be within the sheet's slope of the anchor. */
#include "refine/sheets.h"
#include "refine/path.h"

#include <stdlib.h>

/* NULL once there are too many textures with sheets. */
static struct anchors *anchors_for(struct walker *walker, const struct plumb_sheets *sheets)
{
    struct anchors *anchors = walker->anchors;
    while (anchors->sheets && anchors->sheets != sheets)
        if (++anchors == walker->anchors + SHEET_TEXTURES)
            return NULL;
    if (anchors->sheets)
        return anchors;
    _Alignas(64) int32_t unit[RANGE_ROW];
    EACH_VECTOR (lane)
        store_interval(unit + lane, (struct interval){splat(-1), splat(1)});
    *anchors = (struct anchors){.sheets = sheets};
    for (int i = 0; i < 3; i++) {
        anchors->errors[i] = walker->forms.all + walker->forms.count - SHEET_FORMS +
                             3 * (anchors - walker->anchors) + i;
        LEVEL(form_from_range)(&walker->forms, anchors->errors[i], unit);
    }
    return anchors;
}

/* Makes the lane's line that of the anchor's errors, if that says more than its range does. */
static bool tie_lane(struct anchor *anchor, struct sheet_point point, int x, int y,
                     const int32_t *range, struct linear *linear, int lane)
{
    const float radius =
        fmaxf(float_of(range[ROW + lane]) - point.nominal, point.nominal - float_of(range[lane]));
    if (!anchor->sheet)
        *anchor = (struct anchor){point.sheet, x, y, point.slope, point.clear, radius + point.own};
    const int away[2] = {x - anchor->x, y - anchor->y}, steps = abs(away[0]) + abs(away[1]);
    const float change = anchor->slope * (float)steps;
    const bool even = (float)steps < anchor->clear;
    if (anchor->sheet != point.sheet || !(2 * (point.own + change) < fminf(radius, anchor->radius)))
        return false;
    linear->centre[lane] = bits_of(point.nominal);
    linear->slopes[0][lane] = bits_of(anchor->radius);
    for (int axis = 0; even && axis < 2; axis++)
        linear->slopes[1 + axis][lane] = bits_of(anchor->slope * (float)away[axis]);
    linear->error[lane] = bits_of(point.own + (even ? 0 : change));
    return true;
}

void LEVEL(tie_to_sheets)(struct walker *walker, const struct step *step, const struct texels *read)
{
    const struct plumb_texture *texture = &walker->machine.textures[sample_number(step->immediate)];
    struct anchors *anchors =
        texture->sheets && step->results[0] >= 0 ? anchors_for(walker, texture->sheets) : NULL;
    if (!anchors)
        return;
    const enum plumb_format format = texture->low->format;
    const float stored =
        plumb_format_info(format)->encoding == PLUMB_FLOAT ? 0 : plumb_format_step(format, 0) + ULP;
    struct form *form = register_form(walker, step->results[0]);
    struct linear linear = {0};
    memcpy(linear.centre, form->centre, sizeof linear.centre);
    memcpy(linear.error, form->own, sizeof linear.error);
    bool any = false;
    for (unsigned lanes = read->lanes; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes), x = read->at[0][lane], y = read->at[1][lane];
        struct sheet_point point = texture->sheets->by_pixel[sheet_index(texture->sheets, x, y)];
        point.own += stored;
        any |= point.sheet && tie_lane(&anchors->by_lane[lane], point, x, y,
                                       walker->machine.registers + step->results[0], &linear, lane);
    }
    if (!any)
        return;
    walker->met_sheets = true;
    for (int i = 0; i < 3; i++)
        LEVEL(form_share)(&walker->forms, anchors->errors[i], false);
    LEVEL(form_combine)(&walker->forms, form, &linear, anchors->errors, 0);
}
