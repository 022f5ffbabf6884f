#include "plan/graph.h"

#include <stdlib.h>

struct visitor {
    const struct plumb_plan *plan;
    void (*visit)(void *context, struct resource resource, enum access access);
    void *context;
};

static void visit_input(const struct visitor *visitor, struct plumb_call_input input,
                        enum access access)
{
    const struct plumb_plan_texture *texture = &visitor->plan->textures[input.texture];
    input = spelled_out(visitor->plan, input);
    for (int level = input.first_level; level < input.first_level + input.level_count; level++)
        for (int layer = input.first_layer;
             layer < input.first_layer + input.layer_count && layer < layers_at(texture, level);
             layer++)
            visitor->visit(visitor->context,
                           slice_resource((struct plumb_slice){input.texture, level, layer}),
                           access);
}

/* Those of the call's storage bindings that are `written`, or those that are not. */
static void visit_storage(const struct visitor *visitor, const struct plumb_call *call,
                          bool written)
{
    enum access access = !written ? READS : call->shader->native ? REPLACES : MODIFIES;
    for (const struct plumb_call_image *image = call->images; image; image = image->next)
        if (image->written == written)
            visit_input(visitor,
                        (struct plumb_call_input){.texture = image->texture,
                                                  .first_level = image->level,
                                                  .level_count = 1},
                        access);
    for (const struct plumb_call_buffer *block = call->buffers; block; block = block->next)
        if (block->written == written)
            visitor->visit(visitor->context, buffer_resource(block->buffer), access);
}

static void visit_reads(const struct visitor *visitor, const struct plumb_call *call)
{
    const struct plumb_vertex_input *vertices = call->vertices;
    for (int i = 0; vertices && i < vertices->attribute_count; i++)
        visitor->visit(visitor->context, buffer_resource(vertices->attributes[i].buffer), READS);
    if (vertices && vertices->index_bytes)
        visitor->visit(visitor->context, buffer_resource(vertices->index_buffer), READS);
    for (const struct plumb_call_input *input = call->inputs; input; input = input->next)
        visit_input(visitor, *input, READS);
    visit_storage(visitor, call, false);
}

void plumb_each_access(const struct plumb_plan *plan, const struct plumb_command *command,
                       void (*visit)(void *context, struct resource resource, enum access access),
                       void *context)
{
    const struct visitor visitor = {plan, visit, context};
    if (command->kind > PLUMB_CLEAR)
        visit(context, (struct resource){command->from.slice, command->from.buffer}, READS);
    if (command->kind >= PLUMB_CLEAR) {
        visit(context, (struct resource){command->to.slice, command->to.buffer},
              is_whole(plan, command->to) ? REPLACES : MODIFIES);
        return;
    }
    for (const struct plumb_call *call = command->calls; call; call = call->next)
        visit_reads(&visitor, call);
    for (const struct plumb_call *call = command->calls; call; call = call->next)
        visit_storage(&visitor, call, true);
    for (int i = 0; i < attachment_count(command); i++)
        if (attachment_at(command, i).texture != PLUMB_NONE)
            visit(context, slice_resource(attachment_at(command, i)), MODIFIES);
}

static int slot_of(const struct graph *graph, struct resource resource)
{
    struct plumb_slice slice = resource.slice;
    if (slice.texture == PLUMB_NONE)
        return graph->first_slot[graph->plan->texture_count] + resource.buffer;
    return graph->first_slot[slice.texture] +
           slice.layer * graph->plan->textures[slice.texture].levels + slice.level;
}

int plumb_graph_version(const struct graph *graph, struct resource resource, int command)
{
    int version = graph->newest[slot_of(graph, resource)];
    while (graph->versions[version].writer >= command)
        version = graph->versions[version].previous;
    return version;
}

int plumb_graph_number(const struct graph *graph, const struct plumb_command *command)
{
    int number = graph->command_count - 1;
    while (number >= 0 && graph->nodes[number].command != command)
        number--;
    return number;
}

struct walk {
    struct graph *graph;
    int command;
    size_t writes;
};

static void count_write(void *context, struct resource resource, enum access access)
{
    (void)resource;
    ((struct walk *)context)->writes += access != READS;
}

static void add_version(void *context, struct resource resource, enum access access)
{
    const struct walk *walk = context;
    struct graph *graph = walk->graph;
    int *newest = &graph->newest[slot_of(graph, resource)];
    if (access == READS || graph->versions[*newest].writer == walk->command)
        return;
    graph->versions[graph->version_count] =
        (struct version){.resource = resource, .writer = walk->command, .previous = *newest};
    *newest = graph->version_count++;
}

static void add_starts(struct graph *graph)
{
    const struct plumb_plan *plan = graph->plan;
    for (int texture = 0; texture <= plan->texture_count; texture++) {
        bool buffers = texture == plan->texture_count;
        int levels = buffers ? 1 : plan->textures[texture].levels;
        int count = buffers ? plan->buffer_count : levels * plan->textures[texture].layers;
        for (int i = 0; i < count; i++, graph->version_count++) {
            graph->versions[graph->version_count] = (struct version){
                .resource =
                    buffers ? buffer_resource(i)
                            : slice_resource((struct plumb_slice){texture, i % levels, i / levels}),
                .writer = -1,
                .previous = -1};
            graph->newest[graph->version_count] = graph->version_count;
        }
    }
}

static void need(struct graph *graph, int version)
{
    graph->versions[version].needed = true;
    if (graph->versions[version].writer >= 0)
        graph->nodes[graph->versions[version].writer].needed = true;
}

static void need_what_is_read(void *context, struct resource resource, enum access access)
{
    const struct walk *walk = context;
    struct graph *graph = walk->graph;
    const struct plumb_command *command = graph->nodes[walk->command].command;
    if (access == REPLACES)
        return;
    int number = plumb_graph_version(graph, resource, walk->command);
    struct version *version = &graph->versions[number];
    need(graph, number);
    version->read |= access == READS && !(command->kind == PLUMB_DRAW &&
                                          plumb_same_slice(command->depth, resource.slice) &&
                                          resource.slice.texture != PLUMB_NONE);
    version->samples_needed |= command->kind != PLUMB_RESOLVE;
    /* A copy may stand for its source, and a command may read what it also writes. */
    version->kept |=
        access == READS && (command->kind == PLUMB_COPY || command->kind == PLUMB_RESOLVE ||
                            plumb_graph_version(graph, resource, walk->command + 1) != number);
}

static void find_needs(struct graph *graph, int surface)
{
    const struct plumb_plan *plan = graph->plan;
    for (int i = 0; i < plan->surface_count; i++) {
        const struct plumb_surface *named = &plan->surfaces[i];
        graph->surfaces[i] = plumb_graph_version(graph, slice_resource(named->slice),
                                                 plumb_graph_number(graph, named->writer) + 1);
        if (surface == PLUMB_EVERY_SURFACE || surface == i)
            need(graph, graph->surfaces[i]);
    }
    for (int i = 0; surface == EVERY_COMMAND && i < graph->version_count; i++)
        need(graph, i);
    for (struct walk walk = {graph, graph->command_count - 1, 0}; walk.command >= 0; walk.command--)
        if (graph->nodes[walk.command].needed)
            plumb_each_access(plan, graph->nodes[walk.command].command, need_what_is_read, &walk);
    for (int i = graph->version_count - 1; i >= 0; i--) {
        struct version *version = &graph->versions[i];
        if ((version->read_later |= version->read) && version->previous >= 0)
            graph->versions[version->previous].read_later = true;
    }
    for (int i = 0; i < plan->surface_count; i++) {
        struct version *version = &graph->versions[graph->surfaces[i]];
        version->shown |= version->needed && (!plan->transient || surface < 0 || surface == i);
        version->kept |= version->shown;
    }
}

bool plumb_graph_create(struct graph *graph, const struct plumb_plan *plan, int surface,
                        struct plumb_error *error)
{
    *graph = (struct graph){.plan = plan,
                            .first_slot = calloc((size_t)plan->texture_count + 1, sizeof(int)),
                            .surfaces = calloc((size_t)plan->surface_count + 1, sizeof(int))};
    if (!graph->first_slot || !graph->surfaces)
        return plumb_fail_memory(error);
    for (int i = 0; i < plan->texture_count; i++)
        graph->first_slot[i + 1] =
            graph->first_slot[i] + plan->textures[i].levels * plan->textures[i].layers;
    size_t slots = (size_t)graph->first_slot[plan->texture_count] + (size_t)plan->buffer_count;
    struct walk walk = {.graph = graph};
    for (const struct plumb_command *command = plan->commands; command; command = command->next) {
        plumb_each_access(plan, command, count_write, &walk);
        graph->command_count++;
    }
    if (walk.writes > 1 << 24)
        return plumb_fail(error, PLUMB_BAD_INPUT, "a plan may make at most 16,777,216 versions");
    graph->nodes = calloc((size_t)graph->command_count + 1, sizeof *graph->nodes);
    graph->versions = calloc(slots + walk.writes + 1, sizeof *graph->versions);
    graph->newest = calloc(slots + 1, sizeof *graph->newest);
    if (!graph->nodes || !graph->versions || !graph->newest)
        return plumb_fail_memory(error);

    add_starts(graph);
    for (const struct plumb_command *command = plan->commands; command;
         command = command->next, walk.command++) {
        graph->nodes[walk.command] =
            (struct node){.command = command, .first_version = graph->version_count};
        plumb_each_access(plan, command, add_version, &walk);
    }
    graph->nodes[walk.command].first_version = graph->version_count;
    find_needs(graph, surface);
    return true;
}

void plumb_graph_destroy(struct graph *graph)
{
    free(graph->nodes);
    free(graph->versions);
    free(graph->surfaces);
    free(graph->first_slot);
    free(graph->newest);
    *graph = (struct graph){0};
}
