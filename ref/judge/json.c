#include "judge/json.h"

#include "judge/diagnosis/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *plumb_json_text(const char *text)
{
    json_t *value = json_string(text);
    char *ascii = value || !text ? NULL : strdup(text);
    if (ascii) {
        for (char *at = ascii; *at; at++)
            *at = (char)((unsigned char)*at < 0x80 ? *at : '?');
        value = json_string(ascii);
        free(ascii);
    }
    return value;
}

/* A stored code where the format has codes. JSON has no NaN or infinity, so they are strings. */
static json_t *value_json(const struct plumb_verdict *verdict, float value)
{
    if (!isfinite(value))
        return json_string(isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
    double code = round((double)value * verdict->codes);
    if (verdict->codes > 0 && fabs(code) < 0x1p53)
        return json_integer((json_int_t)code);
    return json_real(verdict->codes > 0 ? code : value);
}

json_t *plumb_json_appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *strays_json(const struct plumb_verdict *verdict)
{
    json_t *list = json_array();
    for (int i = 0; i < verdict->stray_count; i++) {
        const struct plumb_stray *stray = &verdict->strays[i];
        list = plumb_json_appended(
            list,
            json_pack("{s:i, s:i, s:i, s:o, s:o, s:o, s:o}", "x", stray->x, "y", stray->y,
                      "channel", stray->channel, "value", value_json(verdict, stray->value), "low",
                      value_json(verdict, stray->low), "high", value_json(verdict, stray->high),
                      "expected", value_json(verdict, stray->expected)));
    }
    return list;
}

static json_t *undefined_json(const struct plumb_verdict *verdict)
{
    json_t *list = json_array();
    for (int i = 0; i < verdict->undefined_count; i++) {
        const struct plumb_undefined_place *place = &verdict->undefined[i];
        list = plumb_json_appended(list, json_pack("{s:s, s:o, s:i}", "operation", place->operation,
                                                   "file", plumb_json_text(place->file), "line",
                                                   place->line));
    }
    return list;
}

static json_t *reason_json(const struct plumb_reason *reason)
{
    char text[PLUMB_REASON_TEXT_SIZE];
    plumb_reason_describe(reason, text);
    const struct plumb_hazard_info *info = plumb_hazard_info(reason->kind);
    return json_pack("{s:s, s:o, s:i, s:o, s:o, s:I, s:s, s:s}", "kind", info->name, "file",
                     plumb_json_text(reason->file), "line", reason->line, "pass",
                     plumb_json_text(reason->pass), "text", plumb_json_text(text), "pixels",
                     (json_int_t)reason->pixels, "source", info->source, "cure", info->cure);
}

static json_t *reasons_json(const struct plumb_verdict *verdict)
{
    json_t *list = json_array();
    for (int i = 0; i < verdict->reason_count; i++)
        list = plumb_json_appended(list, reason_json(&verdict->reasons[i]));
    return list;
}

static json_t *channels_json(unsigned channels)
{
    json_t *list = json_array();
    for (int i = 0; i < 4; i++)
        list = channels >> i & 1 ? plumb_json_appended(list, json_integer(i)) : list;
    return list;
}

static json_t *box_json(struct plumb_rect box)
{
    return box.width ? json_pack("[iiii]", box.x, box.y, box.width, box.height) : json_null();
}

json_t *plumb_verdict_json(const struct plumb_verdict *verdict)
{
    /* clang-format off */
    return json_pack(
        "{s:s, s:o, s:o, s:b, s:[ii], s:s, s:s, s:b, s:I, s:o, s:o, s:o, s:o, s:I, s:o, s:I, s:I, s:f, s:f, s:f, s:o, s:b, s:o, s:f, s:o, s:o, s:o}",
        "verdict", plumb_outcome_name(verdict->outcome),
        "pass", plumb_json_text(verdict->surface),
        "profile", plumb_json_text(verdict->profile),
        "exact", verdict->exact,
        "size", verdict->width, verdict->height,
        "format", plumb_format_info(verdict->format)->name,
        "capture_format", plumb_format_info(verdict->capture_format)->name,
        "coarse_capture", verdict->coarse_capture,
        "outside", (json_int_t)verdict->outside,
        "region", box_json(verdict->region),
        "worst", strays_json(verdict),
        "seen", plumb_seen_json(verdict),
        "cause", plumb_cause_json(verdict),
        "different", (json_int_t)verdict->different,
        "largest_difference", value_json(verdict, verdict->largest_difference),
        "undecided", (json_int_t)verdict->undecided,
        "vouched", (json_int_t)verdict->vouched,
        "undecided_frame", verdict->undecided_frame,
        "undecided_outline", verdict->undecided_outline,
        "undecided_change", verdict->undecided_change,
        "patch", box_json(verdict->patch),
        "blank", verdict->blank,
        "reasons", reasons_json(verdict),
        "left_out", verdict->left_out,
        "unwritten_channels", channels_json(verdict->unwritten_channels),
        "undefined", undefined_json(verdict),
        "unmodelled", *verdict->unmodelled ? plumb_json_text(verdict->unmodelled) : json_null());
    /* clang-format on */
}

/* "pass", "mismatch" or "inconclusive"; or "unread" for a draw that only later ones can judge. */
static const char *draw_outcome_name(const struct plumb_draw_verdict *draw)
{
    return draw->read_back || *draw->verdict.unmodelled ? plumb_outcome_name(draw->verdict.outcome)
                                                        : "unread";
}

static json_t *draw_json(const struct plumb_plan_pass *pass, const struct plumb_draw_verdict *draw)
{
    json_t *value = draw->read_back ? plumb_verdict_json(&draw->verdict) : json_object();
    if (json_object_update_new(
            value, json_pack("{s:s, s:o, s:o, s:o}", "verdict", draw_outcome_name(draw), "draw",
                             plumb_json_text(pass->name), "label",
                             pass->label ? plumb_json_text(pass->label) : json_null(), "unmodelled",
                             pass->unmodelled ? plumb_json_text(pass->unmodelled) : json_null())) ==
        0)
        return value;
    json_decref(value);
    return NULL;
}

json_t *plumb_frame_verdict_json(const struct plumb_plan *plan,
                                 const struct plumb_frame_verdict *frame)
{
    json_t *value = frame->decisive == PLUMB_NONE
                        ? json_object()
                        : draw_json(&plan->passes[frame->decisive], &frame->draws[frame->decisive]);
    bool ok = json_object_update_new(value, json_pack("{s:s, s:b, s:[]}", "verdict",
                                                      plumb_outcome_name(frame->outcome), "blank",
                                                      frame->blank, "draws")) == 0;
    for (int i = 0; ok && i < frame->count; i++)
        ok = json_array_append_new(json_object_get(value, "draws"),
                                   draw_json(&plan->passes[i], &frame->draws[i])) == 0;
    if (ok)
        return value;
    json_decref(value);
    return NULL;
}

static json_t *families_json(unsigned families)
{
    json_t *list = json_array();
    for (unsigned family = PLUMB_DESKTOP; family <= PLUMB_MOBILE; family *= 2)
        list = families & family ? plumb_json_appended(list, json_string(plumb_family_name(family)))
                                 : list;
    return list;
}

static json_t *finding_json(const struct plumb_finding *finding)
{
    json_t *value = reason_json(&finding->reason), *lines = json_array();
    for (int i = 0; i < PLUMB_MAX_OTHER_LINES && finding->other_lines[i]; i++)
        lines = plumb_json_appended(lines, json_integer(finding->other_lines[i]));
    if (json_object_update_new(value,
                               json_pack("{s:o, s:o, s:s?, s:[ii], s:b}", "other_lines", lines,
                                         "families", families_json(finding->families), "view",
                                         *finding->view ? finding->view : NULL, "pixel", finding->x,
                                         finding->y, "accepted", finding->accepted)) == 0)
        return value;
    json_decref(value);
    return NULL;
}

json_t *plumb_findings_json(const struct plumb_findings *findings)
{
    json_t *list = json_array();
    for (int i = 0; i < findings->count; i++)
        list = plumb_json_appended(list, finding_json(&findings->at[i]));
    json_t *needless = json_array();
    for (int i = 0; i < findings->needless_count; i++)
        needless = plumb_json_appended(
            needless, json_pack("{s:o, s:i}", "file", plumb_json_text(findings->needless[i].file),
                                "line", findings->needless[i].line));
    const bool found = findings->outcome == PLUMB_MISMATCH;
    return json_pack("{s:s, s:o, s:i, s:o, s:o, s:o, s:o}", "verdict",
                     found ? "findings" : plumb_outcome_name(findings->outcome), "families",
                     families_json(findings->families), "views", findings->view_count, "findings",
                     list, "needless_accepts", needless, "made_up",
                     *findings->made_up ? plumb_json_text(findings->made_up) : json_null(),
                     "bounds", found ? json_null() : plumb_verdict_json(&findings->verdict));
}
