/* A DRAW command. */
#include "run/draw.h"

#include <stdlib.h>
#include <string.h>

struct builder {
    const struct plumb_run *run;
    struct ready_draw *ready;
    const struct plumb_call **calls;
};

static bool build(const struct builder *builder, const struct plumb_call *call,
                  struct plumb_draw *draw, bool vertex, struct plumb_error *error)
{
    const struct plumb_run *run = builder->run;
    void (*half)(struct plumb_shading *) = !vertex          ? call->shader->fragment
                                           : call->vertices ? call->shader->vertex
                                                            : plumb_screen_vertex;
    if (!half)
        return plumb_fail(error, PLUMB_BAD_INPUT, "the shader '%s' has no %s stage",
                          call->shader->name, vertex ? "vertex" : "fragment");
    struct plumb_program *program = plumb_run_program(run);
    if (!program)
        return plumb_fail_memory(error);
    *(vertex ? &draw->vertex : &draw->fragment) = program;
    error->cause = PLUMB_NO_ERROR;
    half(&(struct plumb_shading){program, run->plan, call,
                                 call->vertices ? draw->interpolation : NULL, error, run, NULL});
    plumb_id y;
    if (vertex && call->state.flip_y && plumb_output_of(program, PLUMB_OUT_POSITION + 1, &y))
        plumb_output(program, PLUMB_OUT_POSITION + 1, plumb_emit(program, PLUMB_OP_NEG, y, 0, 0));
    if (vertex && call->vertices)
        plumb_run_vary_depth(run, call, program);
    if (!vertex)
        plumb_run_vary_nan(run, call, program);
    if (builder->ready->screen)
        plumb_finish_screen_program(run, program,
                                    draw->texture_count - builder->ready->pass.target_count);
    return error->cause == PLUMB_NO_ERROR && plumb_program_check(program, error);
}

static bool build_draw(void *context, int index, struct plumb_error *error)
{
    const struct builder *builder = context;
    const struct plumb_call *call = builder->calls[index];
    struct plumb_draw *draw = &builder->ready->draws[index];
    return (builder->ready->screen || build(builder, call, draw, true, error)) &&
           build(builder, call, draw, false, error);
}

static int sample_count(const struct plumb_run *run)
{
    const struct plumb_command *command = command_of(run);
    int first = 0;
    while (attachment_at(command, first).texture == PLUMB_NONE)
        first++;
    return texture_of(run, attachment_at(command, first))->samples;
}

static bool is_screen_pass(const struct plumb_run *run)
{
    const struct plumb_command *command = command_of(run);
    const struct plumb_call *call = command->calls;
    for (int i = 0; call && i < command->target_count; i++)
        if (!plumb_screen_can_write(texture_of(run, command->targets[i])->format,
                                    plumb_blend_of(&call->state, i)))
            return false;
    return call && !call->next && !call->vertices && call->instance_count == 1 &&
           command->depth.texture == PLUMB_NONE && command->stencil.texture == PLUMB_NONE &&
           !plumb_moves_depth(&call->state.depth) && !call->state.viewport.width &&
           !call->state.scissor.width && !call->state.flip_y && sample_count(run) == 1;
}

/* A screen pass reads what its targets held through textures after the call's own. */
static bool bind_before(const struct plumb_run *run, struct plumb_texture *textures)
{
    const struct plumb_command *command = command_of(run);
    for (int i = 0; i < command->target_count; i++)
        if (!plumb_slice_cleared(run, command->targets[i]) &&
            !plumb_slice_read(run, command->targets[i], 0, &textures[i]))
            return false;
    return true;
}

static bool bind_calls(const struct builder *builder)
{
    const struct plumb_run *run = builder->run;
    struct ready_draw *ready = builder->ready;
    struct plumb_texture *next = ready->textures;
    for (const struct plumb_call *call = command_of(run)->calls; call; call = call->next) {
        struct plumb_draw *draw = &ready->draws[ready->geometry.draw_count];
        builder->calls[ready->geometry.draw_count++] = call;
        *draw = (struct plumb_draw){.state = call->state,
                                    .textures = next,
                                    .texture_count = plumb_texture_count(run->plan, call)};
        if (!plumb_bind_textures(run, call, next) || !plumb_bind_storage(run, call) ||
            !plumb_bind_vertices(run, call, &ready->arena, draw))
            return false;
        next += draw->texture_count;
    }
    if (ready->screen)
        ready->draws->texture_count += ready->pass.target_count;
    return !ready->screen || bind_before(run, next);
}

/* The engine clears depth and stencil together, or neither. */
static void find_clears(struct plumb_geometry *geometry, const struct plumb_run *run)
{
    const struct plumb_command *command = command_of(run);
    for (int i = 0; i < attachment_count(command); i++) {
        struct plumb_slice slice = attachment_at(command, i);
        if (slice.texture == PLUMB_NONE)
            continue;
        const union plumb_clear_value *value = plumb_slice_cleared(run, slice);
        if (!value || run->window.width)
            *(i < command->target_count ? &geometry->keep_color[i]
                                        : &geometry->keep_depth_stencil) = true;
        else if (i < command->target_count)
            memcpy(geometry->clear_color[i], value, sizeof *value);
        else if (i == command->target_count)
            geometry->clear_depth = value->floats[0];
        else
            geometry->clear_stencil = stencil_value(value);
    }
}

bool plumb_draw_prepare(struct ready_draw *ready, const struct plumb_run *run)
{
    const struct plumb_command *command = command_of(run);
    size_t calls = 1, textures = PLUMB_MAX_TARGETS;
    for (const struct plumb_call *call = command->calls; call; call = call->next, calls++)
        textures += (size_t)plumb_texture_count(run->plan, call);
    *ready = (struct ready_draw){
        .engine = run->engine,
        .pass = {.reading = run->reading,
                 .profile = run->profile,
                 .refines = !run->rendering->first_pass_only,
                 .focus = run->rendering->focus,
                 .target_count = command->target_count},
        .screen = is_screen_pass(run),
        .arena = {.error = run->error},
        .draws = calloc(calls, sizeof *ready->draws),
        .textures = calloc(textures, sizeof *ready->textures),
    };
    ready->geometry.draws = ready->draws;
    find_clears(&ready->geometry, run);
    struct builder builder = {run, ready, calloc(calls, sizeof(const struct plumb_call *))};
    bool ok =
        ready->draws && ready->textures && builder.calls
            ? bind_calls(&builder) && plumb_engine_try(run->engine, ready->geometry.draw_count,
                                                       build_draw, &builder, run->error)
            : plumb_fail_memory(run->error);
    free((void *)builder.calls);
    return ok;
}

static void free_programs(void *context, int index, int thread)
{
    (void)thread;
    const struct plumb_draw *draw = (const struct plumb_draw *)context + index;
    plumb_program_destroy((struct plumb_program *)draw->vertex);
    plumb_program_destroy((struct plumb_program *)draw->fragment);
}

void plumb_draw_free(struct ready_draw *ready)
{
    if (ready->engine)
        plumb_engine_run(ready->engine, ready->geometry.draw_count, free_programs, ready->draws);
    free(ready->draws);
    free(ready->textures);
    plumb_arena_destroy(&ready->arena);
}

struct plumb_image_bounds *plumb_draw_target(struct ready_draw *ready, int index)
{
    return index < ready->pass.target_count    ? &ready->pass.targets[index]
           : index == ready->pass.target_count ? &ready->geometry.depth
                                               : &ready->geometry.stencil;
}

bool plumb_draw_loads(const struct ready_draw *ready, int index)
{
    return !ready->screen &&
           (index < ready->pass.target_count ? ready->geometry.keep_color[index]
                                             : ready->geometry.keep_depth_stencil);
}

void plumb_draw_choose_sample(struct ready_draw *ready, int sample, int sample_count)
{
    ready->geometry.sample_x = plumb_sample_position(sample, sample_count)[0];
    ready->geometry.sample_y = plumb_sample_position(sample, sample_count)[1];
    ready->geometry.sample = sample;
    ready->geometry.sample_count = sample_count;
}

/* A stencil that nothing reads, and that turns no fragment away, need not be drawn. */
bool plumb_draw_uses(const struct plumb_run *run, int index)
{
    const struct plumb_command *command = command_of(run);
    struct plumb_slice slice = attachment_at(command, index);
    if (slice.texture == PLUMB_NONE || index <= command->target_count)
        return slice.texture != PLUMB_NONE;
    return plumb_tests_stencil(command) || plumb_version_made(run, slice)->needed;
}

static bool draw_samples(const struct plumb_run *run, struct ready_draw *ready)
{
    const struct plumb_command *command = command_of(run);
    struct plumb_image_bounds targets[PLUMB_MAX_TARGETS + 2][MAX_SAMPLES] = {0};
    for (int i = 0; i < attachment_count(command); i++)
        if (plumb_draw_uses(run, i) && !plumb_slice_write(run, attachment_at(command, i),
                                                          plumb_draw_loads(ready, i), targets[i]))
            return false;
    const struct version *depth =
        command->depth.texture == PLUMB_NONE ? NULL : plumb_version_made(run, command->depth);
    const bool refines = run->reading == PLUMB_BOUNDS && ready->pass.refines;
    if ((refines && depth &&
         !(ready->geometry.depth_writers = plumb_slice_depth_writers(run, command->depth))) ||
        (refines && depth && depth->read_later && sample_count(run) == 1 &&
         !(ready->geometry.sheets =
               plumb_slice_sheets(run, command->depth, ready->geometry.keep_depth_stencil))) ||
        (refines && command->target_count > 0 && sample_count(run) == 1 &&
         plumb_version_made(run, command->targets[0])->read &&
         !(ready->pass.alternatives = plumb_slice_alternatives(run, command->targets[0]))))
        return false;
    struct plumb_pass passes[MAX_SAMPLES];
    struct plumb_geometry geometries[MAX_SAMPLES];
    const int count = sample_count(run);
    for (int sample = 0; sample < count; sample++) {
        if (sample > 0 && ready->geometry.depth_writers)
            ready->geometry.depth_writers += (size_t)ready->geometry.depth.low->width *
                                             (size_t)ready->geometry.depth.low->height;
        for (int i = 0; i < attachment_count(command); i++)
            *plumb_draw_target(ready, i) = targets[i][sample];
        plumb_draw_choose_sample(ready, sample, count);
        ready->geometry.forget_depth = !depth || !(sample ? depth->samples_needed : depth->needed);
        passes[sample] = ready->pass;
        geometries[sample] = ready->geometry;
    }
    const struct plumb_draw *draw = ready->draws;
    return ready->screen ? plumb_shade_screen(run->engine, &ready->pass, draw->fragment,
                                              draw->textures, draw->texture_count, run->error)
                         : plumb_draw_samples(run->engine, count, passes, geometries, run->error);
}

static unsigned open_methods(const struct ready_draw *ready, const struct plumb_draw *draw)
{
    const struct plumb_depth_state *depth = &draw->state.depth;
    const bool may_be_again = depth->test && depth->compare != PLUMB_ALWAYS &&
                              depth->compare & PLUMB_EQUAL && ready->geometry.keep_depth_stencil;
    return plumb_program_open_methods(draw->fragment) |
           (draw->vertex ? plumb_program_open_methods(draw->vertex) : 0) |
           (may_be_again && !ready->pass.profile->allow.invariant_positions ? PLUMB_OPEN_POSITIONS
                                                                            : 0);
}

static unsigned unwritten_channels(const struct plumb_draw *draw)
{
    unsigned channels = 0;
    plumb_id id;
    for (int i = 0; i < 4 && !plumb_blend_of(&draw->state, 0)->enabled; i++)
        if (plumb_output_of(draw->fragment, PLUMB_OUT_COLOR + i, &id) &&
            plumb_is_unwritten(draw->fragment, id))
            channels |= 1u << i;
    return channels;
}

bool plumb_run_draw(const struct plumb_run *run)
{
    struct ready_draw ready;
    bool ok = plumb_draw_prepare(&ready, run);
    ready.pass.undefined = &run->rendering->undefined;
    ok = ok && draw_samples(run, &ready);
    run->rendering->unwritten_channels = ready.pass.target_count == 1 ? 15 : 0;
    for (int i = 0; ok && i < ready.geometry.draw_count; i++) {
        run->rendering->open_methods |= open_methods(&ready, &ready.draws[i]);
        run->rendering->unwritten_channels &= unwritten_channels(&ready.draws[i]);
        ok = plumb_run_gather_hazards(run, ready.draws[i].vertex) &&
             plumb_run_gather_hazards(run, ready.draws[i].fragment);
    }
    plumb_draw_free(&ready);
    return ok;
}
