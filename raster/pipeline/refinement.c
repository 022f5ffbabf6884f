/* What a pass sets up for its second reading. */
#include "pipeline/engine.h"

#include <math.h>

/* A picture needs to be well within what can be seen. What a later pass reads may be data, so it
 * needs to be near what its format can tell apart. */
static struct aim aim_for(int slot, enum plumb_format format, bool is_read)
{
    const struct plumb_format_info *info = plumb_format_info(format);
    struct aim aim = {slot, PLUMB_TYPE_FLOAT, 0x1p-9f, 0x1p-7f, -INFINITY, INFINITY};
    if (info->encoding == PLUMB_UNORM || info->encoding == PLUMB_SRGB ||
        info->encoding == PLUMB_SNORM) {
        aim.least = info->encoding == PLUMB_SNORM ? -1 : 0;
        aim.most = 1;
    }
    if (plumb_shaded_as_integers(format))
        aim.type = PLUMB_TYPE_INT;
    if (info->encoding == PLUMB_UNORM || info->encoding == PLUMB_SNORM) {
        aim.absolute = is_read ? fmaxf(plumb_format_step(format, slot % 4) / 2, 0x1p-15f) : 0x1p-6f;
        aim.relative = 0;
    } else if (is_read && info->encoding != PLUMB_SRGB) {
        aim.relative = fmaxf(plumb_format_step(format, slot % 4) / 4, 0x1p-14f);
        aim.absolute = aim.relative / 4;
    }
    return aim;
}

bool plumb_refinement_compile(struct refinement *refinement, const struct plumb_program *program,
                              const bool *wanted, const struct plumb_pass *pass,
                              struct plumb_error *error)
{
    *refinement = (struct refinement){.profile = pass->profile};
    if (!pass->refines || pass->reading != PLUMB_BOUNDS)
        return true;
    if (!plumb_routine_compile(
            &refinement->routine, program,
            (struct routine_options){.ranges = true, .one_row = true, .wanted = wanted}, error))
        return false;
    const struct operand *outputs = refinement->routine.outputs;
    for (int slot = 0; slot <= PLUMB_OUT_DISCARD; slot++) {
        const int target = slot / 4 < pass->target_count ? slot / 4 : 0;
        if (!exists(outputs[slot]) ||
            (slot / 4 < pass->target_count &&
             slot % 4 >= plumb_format_info(pass->targets[target].low->format)->channels))
            continue;
        struct aim *aim = &refinement->aims[refinement->aim_count++];
        if (slot == PLUMB_OUT_DISCARD)
            *aim = (struct aim){.slot = slot, .type = PLUMB_TYPE_BOOL};
        else if (slot == PLUMB_OUT_DEPTH || pass->target_count == 0)
            *aim = aim_for(slot, PLUMB_R32F, true);
        else
            *aim = aim_for(slot, pass->targets[target].low->format, pass->alternatives && slot < 4);
    }
    if (pass->target_count > 0) {
        refinement->focus = pass->focus;
        refinement->width = pass->targets[0].low->width;
        refinement->height = pass->targets[0].low->height;
    }
    if (pass->alternatives && !plumb_shaded_as_integers(pass->targets[0].low->format)) {
        refinement->alternatives = pass->alternatives;
        refinement->format = pass->targets[0].low->format;
    }
    return true;
}

unsigned plumb_lanes_in_focus(const struct refinement *refinement, const int origin[2], int across,
                              unsigned lanes)
{
    const int marks = PLUMB_IN_FOCUS | (refinement->alternatives ? PLUMB_NEAR_FOCUS : 0);
    for (unsigned rest = refinement->focus ? lanes : 0; rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        if (!(marks & *plumb_focus_at(refinement->focus, origin[0] + (lane & (across - 1)),
                                      origin[1] + (lane >> __builtin_ctz((unsigned)across)),
                                      refinement->width, refinement->height)))
            lanes &= ~(1u << lane);
    }
    return lanes;
}

void plumb_refinement_free(struct refinement *refinement)
{
    plumb_routine_free(&refinement->routine);
}
