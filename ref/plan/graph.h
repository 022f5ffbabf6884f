/* Who writes what, and who reads it: the versions of a plan's resources. The plan must be checked.
 */
#ifndef PLUMB_PLAN_GRAPH_H
#define PLUMB_PLAN_GRAPH_H

#include <plumbline/plan.h>

/* A write that replaces all of a resource does not read what was there. Any other does. */
enum access { READS, MODIFIES, REPLACES };

/* A slice, or if its texture is PLUMB_NONE a buffer. */
struct resource {
    struct plumb_slice slice;
    int buffer;
};

/* Calls `visit` for all that the command reads, and then for all that it writes. */
void plumb_each_access(const struct plumb_plan *plan, const struct plumb_command *command,
                       void (*visit)(void *context, struct resource resource, enum access access),
                       void *context);

struct version {
    struct resource resource;
    int writer;          /* the command's number in the list, or -1 for how the resource starts */
    int previous;        /* the version before it, or -1 */
    bool needed;         /* by the surface that was asked for */
    bool read;           /* by a command that is needed, and not only in a depth test */
    bool read_later;     /* it is, or a version after it */
    bool shown;          /* under a name of its own */
    bool kept;           /* shown, or read after it has been written over */
    bool samples_needed; /* beyond the first */
};

struct graph {
    const struct plumb_plan *plan;
    int command_count, version_count;
    struct node {
        const struct plumb_command *command;
        int first_version; /* of those that it makes. One more node gives where the last end */
        bool needed;
    } * nodes;
    struct version *versions;
    int *surfaces;   /* each one's version */
    int *first_slot; /* by texture; a slot is a slice or a buffer */
    int *newest;     /* by slot */
};

enum { EVERY_COMMAND = -2 }; /* in place of a surface: also those that write only buffers */

/* Marks what `surface`, or PLUMB_EVERY_SURFACE, needs. Destroy it after a failure too. */
bool plumb_graph_create(struct graph *graph, const struct plumb_plan *plan, int surface,
                        struct plumb_error *error);
void plumb_graph_destroy(struct graph *graph);

/* The version that command number `command` finds. With that number plus 1, the one that it leaves.
 */
int plumb_graph_version(const struct graph *graph, struct resource resource, int command);
int plumb_graph_number(const struct graph *graph, const struct plumb_command *command);

/* Parts of plumb_plan_check. The command need not be in the list. */
bool plumb_check_texture(const struct plumb_plan_texture *texture, struct plumb_error *error);
bool plumb_check_command(const struct plumb_plan *plan, const struct plumb_command *command,
                         struct plumb_error *error);

/* Puts the place and name of the command's pass before the error's message, and returns false. */
bool plumb_fail_in_command(struct plumb_error *error, const struct plumb_plan *plan,
                           const struct plumb_command *command);

static inline struct resource slice_resource(struct plumb_slice slice)
{
    return (struct resource){slice, PLUMB_NONE};
}

static inline struct resource buffer_resource(int buffer)
{
    return (struct resource){{PLUMB_NONE, 0, 0}, buffer};
}

static inline int layers_at(const struct plumb_plan_texture *texture, int level)
{
    return texture->dimension == PLUMB_3D ? plumb_level_side(texture->layers, level)
                                          : texture->layers;
}

static inline struct plumb_rect whole_slice(const struct plumb_plan *plan, struct plumb_slice slice)
{
    const struct plumb_plan_texture *texture = &plan->textures[slice.texture];
    return (struct plumb_rect){0, 0, plumb_level_side(texture->width, slice.level),
                               plumb_level_side(texture->height, slice.level)};
}

static inline struct plumb_rect rect_of(const struct plumb_plan *plan, struct plumb_region region)
{
    return region.rect.width ? region.rect : whole_slice(plan, region.slice);
}

/* Where a transfer reads along x or y: from `start`, for `span` texels, which is negative if it
 * mirrors. Vulkan, Image Copies With Scaling. */
struct source_span {
    int start, span;
};

static inline struct source_span source_span(const struct plumb_plan *plan,
                                             const struct plumb_command *transfer, int axis)
{
    const struct plumb_rect from = rect_of(plan, transfer->from);
    const int start = axis ? from.y : from.x, span = axis ? from.height : from.width;
    return transfer->kind == PLUMB_BLIT && transfer->mirror[axis]
               ? (struct source_span){start + span, -span}
               : (struct source_span){start, span};
}

static inline bool is_whole(const struct plumb_plan *plan, struct plumb_region region)
{
    if (region.slice.texture == PLUMB_NONE)
        return region.size == plan->buffers[region.buffer].size;
    struct plumb_rect rect = rect_of(plan, region), whole = whole_slice(plan, region.slice);
    return rect.width == whole.width && rect.height == whole.height;
}

/* Whether a resolve takes the mean of the samples, and not the first. */
static inline bool is_averaged(enum plumb_format format)
{
    const struct plumb_format_info *info = plumb_format_info(format);
    return !info->depth && !plumb_format_is_integer(format);
}

/* Whether any call of the draw can fail its stencil test. */
bool plumb_tests_stencil(const struct plumb_command *draw);

/* The format with the same bits that is sRGB if this one is not, and the reverse. Or else itself.
 */
enum plumb_format plumb_format_twin(enum plumb_format format);

/* The format that the texture's texels are read in. */
static inline enum plumb_format plain_format(const struct plumb_plan_texture *texture)
{
    const struct plumb_format_info *info = plumb_format_info(texture->format);
    return info->block ? info->decompressed : texture->format;
}

/* The input with its counts of levels and layers spelled out. */
static inline struct plumb_call_input spelled_out(const struct plumb_plan *plan,
                                                  struct plumb_call_input input)
{
    const struct plumb_plan_texture *texture = &plan->textures[input.texture];
    input.level_count = input.level_count ? input.level_count : texture->levels - input.first_level;
    input.layer_count = input.layer_count
                            ? input.layer_count
                            : layers_at(texture, input.first_level) - input.first_layer;
    return input;
}

/* A draw's attachments are its targets, then its depth, then its stencil. Some may be PLUMB_NONE.
 */
static inline int attachment_count(const struct plumb_command *command)
{
    return command->kind == PLUMB_DRAW ? command->target_count + 2 : 0;
}

static inline struct plumb_slice attachment_at(const struct plumb_command *command, int index)
{
    return index < command->target_count    ? command->targets[index]
           : index == command->target_count ? command->depth
                                            : command->stencil;
}

#endif
