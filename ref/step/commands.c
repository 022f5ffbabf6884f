/* The trace of one command, at one texel. */
#include "step/describe.h"

#include <math.h>

struct tracer {
    struct part *part;
    struct plumb_run runs[2]; /* by enum plumb_reading */
    struct ready_draw ready[2];
    struct plumb_error *error;
};

/* A step that shows what the texel's version holds. */
static bool add_texel(const struct plumb_stepper *stepper, struct plumb_trace *trace,
                      enum plumb_step_kind kind, struct texel texel, int sample,
                      struct plumb_error *error)
{
    struct plumb_texture ends;
    return plumb_read_version(stepper, PLUMB_PICTURE, texel, sample, &ends, error) &&
           plumb_trace_add(
               trace,
               (struct plumb_step){.kind = kind,
                                   .store = plumb_trace_texel(ends.low, texel.x, texel.y)},
               error);
}

/* A trace only reads its targets: what they held if they are loaded, and else just their shape. */
bool plumb_aim_for_trace(struct ready_draw *ready, const struct plumb_run *run, int sample)
{
    const struct plumb_command *command = command_of(run);
    for (int i = 0; i < attachment_count(command); i++) {
        struct plumb_slice slice = attachment_at(command, i);
        struct plumb_run reader = *run;
        struct plumb_texture ends;
        if (slice.texture == PLUMB_NONE || !plumb_draw_uses(run, i))
            continue;
        reader.number += !plumb_draw_loads(ready, i);
        if (!plumb_slice_read(&reader, slice, sample, &ends))
            return false;
        *plumb_draw_target(ready, i) = (struct plumb_image_bounds){(struct plumb_image *)ends.low,
                                                                   (struct plumb_image *)ends.high};
        plumb_draw_choose_sample(ready, sample, texture_of(run, slice)->samples);
    }
    return true;
}

static bool prepare_draw(struct tracer *tracer)
{
    const struct plumb_command *command = tracer->part->texel.writer;
    const struct plumb_slice slice = tracer->part->texel.slice;
    struct plumb_trace *trace = &tracer->part->trace;
    struct ready_draw *ready = tracer->ready;
    trace->target =
        plumb_same_slice(slice, command->depth) ? PLUMB_TRACE_DEPTH : PLUMB_TRACE_STENCIL;
    for (int i = 0; i < command->target_count; i++)
        if (plumb_same_slice(slice, command->targets[i]))
            trace->target = i;
    tracer->runs[PLUMB_PICTURE].is_traced = true;
    for (enum plumb_reading reading = PLUMB_PICTURE; reading <= PLUMB_BOUNDS; reading++)
        if (!plumb_draw_prepare(&ready[reading], &tracer->runs[reading]))
            return false;
    for (int i = 0; i < ready->geometry.draw_count; i++) {
        const struct plumb_draw *picture = &ready[0].draws[i], *bounds = &ready[1].draws[i];
        plumb_share_memories((void *)picture->fragment, (void *)bounds->fragment);
        if (picture->vertex)
            plumb_share_memories((void *)picture->vertex, (void *)bounds->vertex);
    }
    return true;
}

/* A screen pass reads what its targets held by taps, of the last of its textures. */
static bool trace_screen(struct tracer *tracer)
{
    struct ready_draw *ready = tracer->ready;
    struct plumb_trace *trace = &tracer->part->trace;
    if (!plumb_aim_for_trace(ready, tracer->runs, 0) ||
        !plumb_trace_screen(trace, ready->pass.targets[trace->target].low,
                            ready[PLUMB_BOUNDS].draws->fragment, ready[PLUMB_PICTURE].textures,
                            ready[PLUMB_BOUNDS].textures, tracer->error))
        return false;
    const struct plumb_image *before =
        ready->textures[ready->draws->texture_count - ready->pass.target_count + trace->target].low;
    for (int i = 0; i < trace->step_count; i++)
        tracer->part->builds_on_earlier |=
            trace->steps[i].kind == PLUMB_STEP_TAP && trace->steps[i].tap.image == before;
    return true;
}

static bool trace_meshes(struct tracer *tracer, int sample)
{
    struct plumb_pass passes[2];
    struct plumb_geometry geometries[2];
    struct plumb_image twins[PLUMB_MAX_TARGETS + 2]; /* bounds need two ends, even of one image */
    for (int i = 0; i < 2; i++) {
        if (!plumb_aim_for_trace(&tracer->ready[i], &tracer->runs[i], sample))
            return false;
        for (int k = 0; i == PLUMB_BOUNDS && k < attachment_count(command_of(tracer->runs)); k++) {
            struct plumb_image_bounds *target = plumb_draw_target(&tracer->ready[i], k);
            if (target->low && target->low == target->high)
                *(target->high = &twins[k]) = *target->low;
        }
        passes[i] = tracer->ready[i].pass;
        geometries[i] = tracer->ready[i].geometry;
    }
    return plumb_trace_triangles(&tracer->part->trace, passes, geometries, tracer->error);
}

/* A blit is a screen pass over its rectangle. */
static bool trace_blit(struct tracer *tracer)
{
    const struct plumb_run *runs = tracer->runs;
    const struct plumb_command *command = command_of(runs);
    const struct plumb_rect rect = rect_of(runs->plan, command->to);
    const struct plumb_image shape = {.format = texture_of(runs, command->to.slice)->format,
                                      .width = rect.width,
                                      .height = rect.height};
    struct plumb_texture sources[2];
    for (int i = 0; i < 2; i++) {
        if (!plumb_slice_read(&runs[i], command->from.slice, 0, &sources[i]))
            return false;
        sources[i].sampler.filter = command->filter;
    }
    struct plumb_trace *trace = &tracer->part->trace;
    trace->x -= rect.x;
    trace->y -= rect.y;
    struct plumb_program *program = plumb_blit_program(runs);
    bool ok = program ? plumb_trace_screen(trace, &shape, program, &sources[PLUMB_PICTURE],
                                           &sources[PLUMB_BOUNDS], tracer->error)
                      : plumb_fail_memory(tracer->error);
    plumb_program_destroy(program);
    return ok;
}

static bool trace_sample(const struct plumb_stepper *stepper, struct tracer *tracer, int sample)
{
    const struct texel texel = tracer->part->texel;
    const struct plumb_command *command = texel.writer;
    struct plumb_trace *trace = &tracer->part->trace;
    struct texel before;
    if (command && command->kind == PLUMB_DRAW)
        return tracer->ready->screen ? trace_screen(tracer) : trace_meshes(tracer, sample);
    if (command && command->kind == PLUMB_DISPATCH)
        return command->calls->shader->native
                   ? add_texel(stepper, trace, PLUMB_STEP_COMPUTED, texel, 0, tracer->error)
                   : plumb_step_dispatch(stepper, trace, command, texel.slice, tracer->error);
    if (plumb_texel_before(stepper, texel, &before))
        return add_texel(stepper, trace, PLUMB_STEP_START, before, sample, tracer->error);
    return command && command->kind == PLUMB_BLIT
               ? trace_blit(tracer)
               : add_texel(stepper, trace, PLUMB_STEP_START, texel, sample, tracer->error);
}

/* The samples' own bounds are not traced, so the mean's range is that of the pixel. */
static struct plumb_step with_bounds(struct plumb_step step, const struct plumb_store_step ends[2])
{
    struct plumb_traced *ranges = step.kind == PLUMB_STEP_STORE ? step.store.exact : step.value.at;
    for (int i = 0; i < 4; i++) {
        if (ends[0].codes[i] == ends[1].codes[i])
            continue;
        ranges[i].low = fmin(ranges[i].low, ends[0].values[i]);
        ranges[i].high = fmax(ranges[i].high, ends[1].values[i]);
    }
    return step;
}

/* The resolve reads each sample's result from an image of one texel. */
static bool trace_mean(const struct plumb_stepper *stepper, struct plumb_trace *trace,
                       struct texel resolved, const struct plumb_store_step *samples, int count,
                       struct plumb_error *error)
{
    struct plumb_texture bounds, textures[MAX_SAMPLES];
    if (!plumb_read_version(stepper, PLUMB_BOUNDS, resolved, 0, &bounds, error))
        return false;
    const struct plumb_store_step ends[2] = {
        plumb_trace_texel(bounds.low, resolved.x, resolved.y),
        plumb_trace_texel(bounds.high, resolved.x, resolved.y)};
    const enum plumb_format format = bounds.low->format;
    struct plumb_image texels[MAX_SAMPLES] = {0};
    struct plumb_program *program = plumb_resolve_program(
        stepper->profile, &(struct plumb_image){.format = format, .width = 1, .height = 1}, count);
    bool ok = program || plumb_fail_memory(error);
    for (int i = 0; ok && i < count; i++) {
        ok = plumb_image_create(&texels[i], format, 1, 1, error);
        for (int channel = 0; ok && channel < plumb_format_info(format)->channels; channel++)
            plumb_image_set_code(&texels[i], 0, 0, channel, samples[i].codes[channel]);
        textures[i] = (struct plumb_texture){.low = &texels[i], .high = &texels[i]};
    }
    struct plumb_trace mean = {.x = resolved.x, .y = resolved.y};
    ok = ok && plumb_trace_add(trace, (struct plumb_step){.kind = PLUMB_STEP_RESOLVE}, error) &&
         plumb_trace_screen(&mean, bounds.low, program, textures, textures, error);
    for (int i = 0; ok && i < mean.step_count; i++)
        ok = mean.steps[i].kind == PLUMB_STEP_TAP ||
             plumb_trace_add(trace, with_bounds(mean.steps[i], ends), error);
    plumb_trace_destroy(&mean);
    plumb_program_destroy(program);
    for (int i = 0; i < count; i++)
        plumb_image_destroy(&texels[i]);
    return ok;
}

bool plumb_trace_part(const struct plumb_stepper *stepper, struct texel texel, struct part *part,
                      struct plumb_error *error)
{
    const struct plumb_plan *plan = stepper->plan;
    part->texel = plumb_texel_unresolved(stepper, texel);
    part->trace = (struct plumb_trace){.x = texel.x, .y = texel.y};
    const struct plumb_command *command = part->texel.writer;
    const struct plumb_plan_texture *texture = &plan->textures[part->texel.slice.texture];
    const bool averages = command != texel.writer && is_averaged(texture->format);
    part->every_sample =
        averages || (part->every_sample && texture->samples > 1 && command == texel.writer);

    struct tracer tracer = {.part = part, .error = error};
    for (enum plumb_reading reading = PLUMB_PICTURE; reading <= PLUMB_BOUNDS; reading++)
        tracer.runs[reading] = plumb_stepper_run_at(stepper, reading, command, error);
    struct plumb_store_step samples[MAX_SAMPLES];
    bool ok = !command || command->kind != PLUMB_DRAW || prepare_draw(&tracer);
    for (int i = 0; ok && i < (part->every_sample ? texture->samples : 1); i++) {
        const struct plumb_step heading = {.kind = PLUMB_STEP_SAMPLE,
                                           .sample = {i, texture->samples}};
        ok = (texture->samples == 1 || plumb_trace_add(&part->trace, heading, error)) &&
             trace_sample(stepper, &tracer, i);
        samples[i] = part->trace.result;
    }
    for (int i = 0; i < part->trace.step_count; i++)
        part->builds_on_earlier |= part->trace.steps[i].kind == PLUMB_STEP_START;
    ok = ok &&
         (!averages || trace_mean(stepper, &part->trace, texel, samples, texture->samples, error));
    plumb_draw_free(&tracer.ready[PLUMB_PICTURE]);
    plumb_draw_free(&tracer.ready[PLUMB_BOUNDS]);
    return ok || (command && plumb_fail_in_command(error, plan, command));
}
