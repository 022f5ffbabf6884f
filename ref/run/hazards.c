/* A run's variation: giving it to programs, and gathering what they list. */
#include "run/draw.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

struct plumb_program *plumb_run_program(const struct plumb_run *run)
{
    struct plumb_program *program = plumb_program_create(run->profile);
    if (program)
        plumb_program_vary(program, run->rendering->variation);
    if (program && run->reading == PLUMB_PICTURE)
        (run->is_traced ? plumb_program_for_picture : plumb_program_for_picture_alone)(program);
    return program;
}

void plumb_run_vary_depth(const struct plumb_run *run, const struct plumb_call *call,
                          struct plumb_program *program)
{
    const struct plumb_command *command = command_of(run);
    if (!plumb_is_varied(program) || !call->state.depth.test ||
        command->depth.texture == PLUMB_NONE)
        return;
    const int way =
        plumb_hazard(program, PLUMB_HAZARD_DEPTH, run->plan->passes[command->pass].name);
    const enum plumb_format format = texture_of(run, command->depth)->format;
    const char *text = plumb_is_phone(program) ? call->shader->vertex_glsl : NULL;
    if (way)
        plumb_vary_depth(program, way, format == PLUMB_D32F ? 0 : plumb_format_step(format, 0),
                         text ? (uint32_t)hash_bytes(FNV_START, text, strlen(text)) : 0);
}

/* A GPU that blends in floats keeps a NaN that its alpha would have hidden. */
void plumb_run_vary_nan(const struct plumb_run *run, const struct plumb_call *call,
                        struct plumb_program *program)
{
    const struct plumb_command *command = command_of(run);
    if (command->target_count > 0 &&
        !plumb_shaded_as_integers(texture_of(run, command->targets[0])->format))
        plumb_vary_stored_nan(program, plumb_blend_of(&call->state, 0)->enabled);
}

bool plumb_run_gather_hazards(const struct plumb_run *run, const struct plumb_program *program)
{
    struct plumb_rendering *rendering = run->rendering;
    int count = 0;
    const struct plumb_hazard *listed = program ? plumb_program_hazards(program, &count) : NULL;
    if (count == 0)
        return true;
    const int earlier = rendering->hazard_count;
    struct plumb_hazard *all = realloc(rendering->hazards, (size_t)(earlier + count) * sizeof *all);
    if (!all)
        return plumb_fail_memory(run->error);
    rendering->hazards = all;
    for (int i = 0; i < count; i++) {
        int at = 0;
        while (at < earlier && all[at].key != listed[i].key)
            at++;
        if (at < earlier)
            continue;
        all[rendering->hazard_count] = listed[i];
        all[rendering->hazard_count++].pass = command_of(run)->pass;
    }
    return true;
}
