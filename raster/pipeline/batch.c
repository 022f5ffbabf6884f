/* Turns a draw into a batch: checks its state, and compiles its programs. */
#include "pipeline/geometry.h"

static bool is_within_limits(struct plumb_rect rect)
{
    return rect.width >= 0 && rect.height >= 0 && rect.x >= GUARD_LOW && rect.y >= GUARD_LOW &&
           rect.width <= PLUMB_MAX_SIDE && rect.height <= PLUMB_MAX_SIDE &&
           rect.x <= GUARD_HIGH - rect.width && rect.y <= GUARD_HIGH - rect.height;
}

static struct window window_of(struct plumb_rect rect)
{
    return (struct window){rect.x, rect.y, rect.x + rect.width - 1, rect.y + rect.height - 1};
}

static bool draws_nothing(const struct geometry_work *work, const struct batch *batch)
{
    const struct plumb_state *state = &batch->draw->state;
    return (state->cull == PLUMB_CULL_BOTH && batch->corner_count == 3) ||
           (work->geometry->sample_count > 1 && !work->samples &&
            state->masked_samples >> work->geometry->sample & 1);
}

static struct depth_range depth_range_of(const struct plumb_depth_state *state)
{
    float from = state->has_range ? state->range[0] : 0,
          to = state->has_range ? state->range[1] : 1;
    struct depth_range range = {from != 0 || to != 1, from, to - from, fminf(from, to),
                                fmaxf(from, to),      0};
    /* OpenGL's depth is a half of z / w plus a half, and the range adds its near end. */
    if (range.scale != 0)
        range.offset = (state->negative_one_to_one ? 0.5f : 0) + from / fabsf(range.scale);
    return range;
}

bool plumb_aim_batch(const struct geometry_work *work, struct batch *batch,
                     struct plumb_error *error)
{
    const struct plumb_state *state = &batch->draw->state;
    const struct plumb_rect whole = {0, 0, work->width, work->height};
    struct plumb_rect viewport = state->viewport.width ? state->viewport : whole;
    struct plumb_rect scissor = state->scissor.width ? state->scissor : whole;
    if (!is_within_limits(viewport) || !is_within_limits(scissor))
        return plumb_fail(error, PLUMB_BAD_INPUT,
                          "the viewport or scissor is larger than %d pixels, or too far off",
                          PLUMB_MAX_SIDE);
    batch->scissor = draws_nothing(work, batch) ? (struct window){0, 0, -1, -1}
                                                : overlap(window_of(whole), window_of(scissor));
    batch->window = overlap(batch->scissor, window_of(viewport));
    batch->scale[0] = 0.5f * (float)viewport.width;
    batch->scale[1] = 0.5f * (float)viewport.height;
    batch->centre[0] = batch->scale[0] + (float)viewport.x;
    batch->centre[1] = batch->scale[1] + (float)viewport.y;
    /* A legal run may snap up or down, and not to the nearest, nearly as far as the allowance
     * goes. A corner on a whole pixel stays. */
    const struct plumb_profile *profile = work->pass->profile;
    if (profile->rules.legal_run && profile->rules.triangles == PLUMB_TRIANGLE_RULE_IDEAL)
        for (uint32_t axis = 0; axis < 2; axis++)
            batch->centre[axis] +=
                (float)((int)(scramble(profile->rules.legal_run + axis) % 3) - 1) *
                (profile->allow.vertex_pixels - 0.5f / SUBPIXELS) * 0.75f;
    batch->sample[0] = SUBPIXELS / 2 + work->geometry->sample_x;
    batch->sample[1] = SUBPIXELS / 2 + work->geometry->sample_y;
    batch->reach = work->samples ? SUBPIXELS / 2 : 0;
    for (int axis = 0; axis < 2; axis++)
        batch->to_centre[axis] = 0.5f - (float)batch->sample[axis] / SUBPIXELS;
    batch->to_depth = depth_shift(batch, work->geometry->sample_x);
    /* Snapping, a sixteenth of a pixel of arithmetic, and the rounding of the record itself. */
    if (work->bounds)
        batch->margin =
            (int)(work->pass->profile->allow.vertex_pixels * SUBPIXELS) + SUBPIXELS / 16 + 2;
    return true;
}

static struct routine_options options_for(const struct geometry_work *work, const bool *wanted)
{
    return (struct routine_options){.ranges = work->bounds,
                                    .stamps = true,
                                    .generator = work->engine->generator,
                                    .table = work->routines,
                                    .wanted = wanted};
}

static bool compile_fragment(const struct geometry_work *work, struct batch *batch,
                             struct plumb_error *error)
{
    const struct plumb_program *program = batch->draw->fragment;
    const struct plumb_state *state = &batch->draw->state;
    bool wanted[PLUMB_OUT_COUNT] = {0};
    for (int target = 0; target < work->pass->target_count; target++) {
        batch->integer_targets |=
            (unsigned)plumb_shaded_as_integers(work->pass->targets[target].low->format) << target;
        for (int slot = PLUMB_OUT_COLOR + 4 * target, end = slot + 4; slot < end; slot++) {
            wanted[slot] = true;
            batch->targets |= (unsigned)(program->outputs[slot] != NO_ID) << target;
        }
    }
    batch->color_count = work->pass->target_count;
    if (batch->color_count > 0 && plumb_blends_two_sources(state)) {
        batch->color_count = 2;
        for (int channel = 0; channel < 4; channel++)
            wanted[PLUMB_OUT_SOURCE1 + channel] = true;
    }
    batch->alpha_to_coverage = state->alpha_to_coverage && work->geometry->sample_count > 1 &&
                               !(batch->integer_targets & 1) &&
                               program->outputs[PLUMB_OUT_COLOR + 3] != NO_ID;
    wanted[PLUMB_OUT_COLOR + 3] |= batch->alpha_to_coverage;
    uint32_t discards = program->outputs[PLUMB_OUT_DISCARD] != NO_ID;
    if (discards)
        plumb_certain(program, program->outputs[PLUMB_OUT_DISCARD], &discards);
    wanted[PLUMB_OUT_DISCARD] = discards;
    wanted[PLUMB_OUT_DEPTH] =
        program->outputs[PLUMB_OUT_DEPTH] != NO_ID && work->geometry->depth.low;
    batch->tests_late =
        wanted[PLUMB_OUT_DISCARD] || wanted[PLUMB_OUT_DEPTH] || batch->alpha_to_coverage ||
        (state->stencil.test && state->two_sided_stencil) || batch->corner_count < 3;
    return plumb_routine_compile(&batch->fragment, program, options_for(work, wanted), error) &&
           plumb_check_textures(&batch->fragment, batch->draw->texture_count, error) &&
           plumb_refinement_compile(&batch->refinement, program, wanted, work->pass, error);
}

/* Two vertices that agree in these inputs land on the same spot, on any GPU. */
static bool find_placing_inputs(struct batch *batch, struct plumb_error *error)
{
    const bool position[PLUMB_OUT_COUNT] = {true, true, true, true};
    struct routine routine;
    bool ok = plumb_routine_compile(&routine, batch->draw->vertex,
                                    (struct routine_options){.wanted = position}, error);
    for (int slot = 0; ok && slot < VERTEX_INPUTS; slot++)
        batch->places[slot] = exists(routine.inputs[slot]);
    plumb_routine_free(&routine);
    return ok;
}

/* Counts what there is no room for, too. */
static void carry(struct batch *batch, int input, int output,
                  enum plumb_interpolation interpolation)
{
    int at = batch->carried_count++;
    if (at >= PLUMB_MAX_VARYINGS)
        return;
    batch->varyings[at] = (uint8_t)(input - PLUMB_IN_VARYING);
    batch->outputs[at] = (uint8_t)output;
    batch->interpolation[at] = (uint8_t)interpolation;
}

static void lay_out_records(struct batch *batch)
{
    const struct plumb_draw *draw = batch->draw;
    const struct operand *inputs = batch->fragment.inputs;
    for (int i = 0; i < PLUMB_MAX_VARYINGS; i++)
        if (exists(inputs[PLUMB_IN_VARYING + i]))
            carry(batch, PLUMB_IN_VARYING + i, PLUMB_OUT_VARYING + i,
                  (enum plumb_interpolation)draw->interpolation[i]);
    for (int slot = PLUMB_IN_POINT_COORD; slot <= PLUMB_IN_PRIMITIVE; slot++)
        if (exists(inputs[slot]))
            carry(batch, slot, PLUMB_OUT_POSITION,
                  slot == PLUMB_IN_PRIMITIVE ? PLUMB_FLAT_INT : PLUMB_FLAT);
    batch->varying_count = batch->carried_count;
    batch->primitive_varying = exists(inputs[PLUMB_IN_PRIMITIVE]) ? batch->varying_count - 1 : -1;

    for (int i = 0; i < PLUMB_MAX_CLIP_DISTANCES; i++)
        if (draw->state.clip_distances >> i & 1)
            carry(batch, PLUMB_IN_VARYING, PLUMB_OUT_CLIP_DISTANCE + i, PLUMB_SMOOTH);
    batch->clip_count = batch->carried_count - batch->varying_count;
    if (batch->corner_count == 1 && draw->vertex->outputs[PLUMB_OUT_POINT_SIZE] != NO_ID)
        carry(batch, PLUMB_IN_VARYING, PLUMB_OUT_POINT_SIZE, PLUMB_FLAT);
}

static bool compile_vertex(const struct geometry_work *work, struct batch *batch,
                           struct plumb_error *error)
{
    const struct plumb_program *program = batch->draw->vertex;
    const struct operand *coordinates = batch->fragment.inputs + PLUMB_IN_POINT_COORD;
    if (batch->corner_count > 1 && (exists(coordinates[0]) || exists(coordinates[1])))
        return plumb_fail(
            error, PLUMB_BAD_INPUT,
            "the fragment program reads gl_PointCoord, and the draw is not of points");
    lay_out_records(batch);
    if (batch->carried_count > PLUMB_MAX_VARYINGS)
        return plumb_fail(error, PLUMB_BAD_INPUT,
                          "varyings and built-ins may hold %d numbers in all", PLUMB_MAX_VARYINGS);
    bool wanted[PLUMB_OUT_COUNT] = {true, true, true, true};
    for (int i = 0; i < batch->carried_count; i++)
        wanted[batch->outputs[i]] = true;
    for (int slot = 0; slot < PLUMB_OUT_COUNT; slot++)
        if (wanted[slot] && program->outputs[slot] == NO_ID)
            return plumb_fail(error, PLUMB_BAD_INPUT, "the vertex program does not write %s",
                              slot < PLUMB_OUT_VARYING ? "the position"
                              : slot >= PLUMB_OUT_CLIP_DISTANCE
                                  ? "a clip distance that is enabled"
                                  : "a varying that the fragment program reads");
    batch->record_words =
        4 * divide_up(work->bounds ? RECORD_VARYING_RANGES + 2 * batch->carried_count
                                   : RECORD_VARYINGS + batch->carried_count,
                      4);
    return plumb_routine_compile(&batch->vertex, program, options_for(work, wanted), error) &&
           plumb_check_textures(&batch->vertex, batch->draw->texture_count, error) &&
           (!work->bounds || find_placing_inputs(batch, error));
}

/* For target n, the program reads the source from inputs 8n on and the target from 8n + 4 on. The
 * second source is read as target 1's. */
static bool compile_blend(const struct geometry_work *work, struct batch *batch,
                          struct plumb_error *error)
{
    const struct plumb_state *state = &batch->draw->state;
    bool needed = false;
    for (int target = 0; target < work->pass->target_count; target++) {
        const struct plumb_blend_state *blend = plumb_blend_of(state, target);
        needed |= batch->targets >> target & 1 && (blend->enabled || blend->keep_channels);
    }
    if (!needed)
        return true;
    struct plumb_program *program = batch->blend_program =
        plumb_program_create(work->pass->profile);
    if (!program)
        return plumb_fail_memory(error);
    for (int target = 0; target < work->pass->target_count; target++) {
        if (!(batch->targets >> target & 1))
            continue;
        struct plumb_vec source = plumb_inputs(program, 8 * target, 4),
                         under = plumb_inputs(program, 8 * target + 4, 4);
        plumb_outputs(program, PLUMB_OUT_COLOR + 4 * target,
                      plumb_blend_target(program, state, target,
                                         work->pass->targets[target].low->format, source,
                                         plumb_inputs(program, 8, 4), under));
    }
    return plumb_routine_compile(&batch->blend, program, options_for(work, NULL), error) &&
           plumb_refinement_compile(&batch->blend_refinement, program, NULL, work->pass, error);
}

bool plumb_compile_batch(const struct geometry_work *work, struct batch *batch,
                         struct plumb_error *error)
{
    const struct plumb_state *state = &batch->draw->state;
    if (!plumb_state_check(state, work->pass->target_count, error))
        return false;
    batch->corner_count = plumb_topology_corners(state->topology);
    batch->depth_range = depth_range_of(&state->depth);
    const enum plumb_triangle_rule rule = work->pass->profile->rules.triangles;
    batch->on_grid = rule == PLUMB_TRIANGLE_RULE_SWIFTSHADER;
    batch->unsnapped_planes = rule == PLUMB_TRIANGLE_RULE_LLVMPIPE && batch->corner_count == 3;
    /* What NVIDIA does with the rest has not been measured, and takes the ideal rule. */
    batch->as_nvidia = !work->bounds && rule == PLUMB_TRIANGLE_RULE_NVIDIA &&
                       batch->corner_count == 3 && !state->clip_distances && !state->depth.clamp;
    if (!plumb_aim_batch(work, batch, error) || !compile_fragment(work, batch, error) ||
        !compile_vertex(work, batch, error) || !compile_blend(work, batch, error))
        return false;
    batch->shades_once = work->samples && !batch->tests_late && !batch->blend_program &&
                         !batch->as_nvidia && !state->masked_samples &&
                         !exists(batch->fragment.inputs[PLUMB_IN_DEPTH]);
    return true;
}
