/* A call's inputs. The engine's textures are the images of each in turn, in a binding's order. */
#include "run/draw.h"

#include <string.h>

static struct plumb_binding binding_of(const struct plumb_plan *plan,
                                       const struct plumb_call_input *input, int first)
{
    const struct plumb_plan_texture *texture = &plan->textures[input->texture];
    const struct plumb_call_input whole = spelled_out(plan, *input);
    const struct plumb_rect size = whole_slice(plan, plumb_input_slice(input));
    return (struct plumb_binding){.first = first,
                                  .levels = whole.level_count,
                                  .width = size.width,
                                  .height = size.height,
                                  .layers = whole.layer_count,
                                  .samples = texture->samples,
                                  .dimension = plumb_input_dimension(plan, input),
                                  .format = texture->format,
                                  .sampler = input->sampler};
}

static int images_in(const struct plumb_binding *binding, int level)
{
    return plumb_layers_at(binding->dimension, binding->layers, level) * binding->samples;
}

/* How many textures the inputs before `end` take. */
static int count_until(const struct plumb_plan *plan, const struct plumb_call *call,
                       const struct plumb_call_input *end)
{
    int count = 0;
    for (const struct plumb_call_input *input = call->inputs; input != end; input = input->next) {
        const struct plumb_binding binding = binding_of(plan, input, 0);
        for (int level = 0; level < binding.levels; level++)
            count += images_in(&binding, level);
    }
    return count;
}

int plumb_texture_count(const struct plumb_plan *plan, const struct plumb_call *call)
{
    return count_until(plan, call, NULL);
}

bool plumb_bind_textures(const struct plumb_run *run, const struct plumb_call *call,
                         struct plumb_texture *textures)
{
    for (const struct plumb_call_input *input = call->inputs; input; input = input->next) {
        const struct plumb_binding binding = binding_of(run->plan, input, 0);
        for (int level = 0; level < binding.levels; level++) {
            for (int i = 0; i < images_in(&binding, level); i++, textures++) {
                const struct plumb_slice slice = {input->texture, input->first_level + level,
                                                  input->first_layer + i / binding.samples};
                if (!plumb_slice_read(run, slice, i % binding.samples, textures))
                    return false;
                textures->sampler = input->sampler;
                textures->has_other_levels = binding.levels > 1;
            }
        }
    }
    return true;
}

struct plumb_binding plumb_shading_input(struct plumb_shading *shading, const char *name)
{
    for (const struct plumb_call_input *input = shading->call->inputs; input; input = input->next)
        if (strcmp(input->name, name) == 0)
            return binding_of(shading->plan, input,
                              count_until(shading->plan, shading->call, input));
    plumb_shading_lacks(shading, "input", name);
    return (struct plumb_binding){.levels = 1, .width = 1, .height = 1};
}

struct plumb_binding plumb_shading_picture(struct plumb_shading *shading, const char *name)
{
    const struct plumb_binding binding = plumb_shading_input(shading, name);
    if (binding.dimension != PLUMB_2D || binding.samples > 1 || binding.sampler.compares ||
        (plumb_format_is_integer(binding.format) && binding.format != PLUMB_S8))
        plumb_fail(shading->error, PLUMB_BAD_INPUT,
                   "its input '%s' must be a 2D image, with no integers and no `compare`", name);
    return binding;
}
