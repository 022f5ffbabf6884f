/* Builds a stage's program: fills its uniforms and inputs, runs it, and hands on its outputs. */
#include "plan/call.h"
#include "shader/load/load.h"
#include "shader/lower/formula.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One that the call lacks keeps its initialiser, or is 0. The search starts after the last that was
 * found, since a scene's call lists them in the leaves' order. */
static void fill_uniform(struct lowering *l, const struct plumb_call *call, const struct leaf *leaf,
                         const struct plumb_uniform **hint)
{
    const struct plumb_uniform *uniform = *hint;
    const int count = leaf->columns * leaf->rows;
    int first = 0;
    if ((!uniform || uniform->count < count || strcmp(uniform->name, leaf->glsl_name) != 0) &&
        !plumb_call_numbers(
            call, plumb_call_uniform(call, leaf->glsl_name) ? leaf->glsl_name : leaf->name, count,
            &uniform, &first, l->error)) {
        l->failed = true;
        return;
    }
    *hint = uniform ? uniform->next : *hint;
    plumb_id *words = plumb_lower_storage(l, leaf->variable).at + leaf->offset;
    enum plumb_type kind = spv_id(l->module, leaf->type)->kinds[0];
    for (int i = 0; i < count; i++) {
        uint32_t word = !uniform ? leaf->words[i]
                        : kind == PLUMB_TYPE_BOOL
                            ? plumb_uniform_truth(uniform, first + i)
                            : plumb_uniform_word(uniform, first + i, kind != PLUMB_TYPE_FLOAT);
        float value;
        memcpy(&value, &word, sizeof value);
        words[i] = kind == PLUMB_TYPE_FLOAT ? plumb_uniform_float(l->program, value)
                   : kind == PLUMB_TYPE_INT ? plumb_int(l->program, (int32_t)word)
                                            : plumb_bool(l->program, word != 0);
    }
}

static void fill_leaves(struct lowering *l, struct plumb_shading *shading,
                        const struct user_stage *stage, struct plumb_binding *images)
{
    const struct plumb_uniform *hint = NULL;
    for (const struct leaf *leaf = stage->leaves; leaf < stage->leaves + stage->leaf_count;
         leaf++) {
        if (leaf->used && !leaf->is_image && !l->activities[leaf->variable].blocks)
            fill_uniform(l, shading->call, leaf, &hint);
        if (!leaf->used || !leaf->is_image)
            continue;
        if (plumb_spv_is_storage_image(l->module, leaf->variable)) {
            plumb_bind_image(l, shading, leaf);
            continue;
        }
        images[l->image_count] =
            plumb_shading_input(shading, plumb_call_name(shading->call, leaf->glsl_name));
        l->needs_quads |= l->module->has_implicit_lod && plumb_needs_lod(&images[l->image_count]);
        plumb_lower_storage(l, leaf->variable).at[leaf->offset] = INT(l->image_count++).at[0];
    }
    l->needs_quads = !l->in_vertex && (l->needs_quads || l->module->has_derivatives);
}

static void refuse_builtin(struct lowering *l, const struct port *port, const char *where)
{
    plumb_lower_refuse(l, "the built-in %s is not supported%s",
                       plumb_spv_name(NAMES_BuiltIn, port->marks.builtin), where);
}

/* With no indices, OpenGL has 0 where Vulkan has the first vertex. */
static vec base_vertex(struct lowering *l, const struct plumb_call *call)
{
    if (call->vertices && call->vertices->index_bytes)
        return INT(call->base_vertex);
    return OP(TO_UINT, OP(EITHER, FLOAT(0), FLOAT((float)call->first)));
}

static vec builtin_input(struct lowering *l, const struct port *port, const struct plumb_call *call)
{
    const bool screen = !call->vertices;
    struct plumb_program *program = l->program;
    switch (l->in_vertex ? SpvBuiltInMax : port->marks.builtin) {
    case SpvBuiltInFragCoord: {
        vec depth = screen && !call->state.depth.test && !plumb_moves_depth(&call->state.depth)
                        ? FLOAT(0)
                        : plumb_inputs(program, PLUMB_IN_DEPTH, 1);
        const vec centre = plumb_inputs(program, PLUMB_IN_X, 2);
        return plumb_join(plumb_join(l->module->whole_centres ? OP(FLOOR, centre) : centre, depth),
                          plumb_scalar(l->inverse_w));
    }
    case SpvBuiltInFrontFacing:
        if (screen)
            refuse_builtin(l, port, " without a vertex shader");
        return plumb_inputs(program, PLUMB_IN_FRONT, 1);
    case SpvBuiltInPrimitiveId:
        return screen ? INT(0) : plumb_inputs(program, PLUMB_IN_PRIMITIVE, 1);
    case SpvBuiltInPointCoord:
        if (screen || call->state.topology != PLUMB_POINT_LIST)
            refuse_builtin(l, port, " except on points");
        return plumb_inputs(program, PLUMB_IN_POINT_COORD, 2);
    default: break;
    }
    vec instance = l->in_vertex && call->instance_count > 1
                       ? plumb_inputs(program, PLUMB_IN_INSTANCE_INDEX, 1)
                       : INT(0);
    switch (l->in_vertex ? port->marks.builtin : SpvBuiltInMax) {
    case SpvBuiltInVertexId:
    case SpvBuiltInVertexIndex: return plumb_inputs(program, PLUMB_IN_VERTEX_INDEX, 1);
    case SpvBuiltInInstanceId: return instance;
    case SpvBuiltInInstanceIndex: return OP(INT_ADD, instance, INT((int32_t)call->first_instance));
    case SpvBuiltInBaseInstance: return INT((int32_t)call->first_instance);
    case SpvBuiltInBaseVertex: return base_vertex(l, call);
    case SpvBuiltInDrawIndex: return INT(0);
    default: refuse_builtin(l, port, ""); return INT(0);
    }
}

/* The columns of a matrix, or the elements of an array, are bound one by one: "name[0]" and so on.
 */
static void fill_attribute(struct lowering *l, struct plumb_shading *shading,
                           const struct user_stage *stage, const struct port *port)
{
    plumb_id *words = plumb_lower_storage(l, port->variable).at + port->offset;
    const struct spv_id *type = spv_id(l->module, port->type);
    const bool integers = type->kinds[0] == PLUMB_TYPE_INT,
               in_parts = type->code == SpvOpTypeArray || type->code == SpvOpTypeMatrix;
    const int width = (int)plumb_port_width(stage, port);
    for (int part = 0; part < (int)type->size / width; part++) {
        char name[2 * PLUMB_NAME_SIZE];
        snprintf(name, sizeof name, "%s[%d]", port->attribute, part);
        vec value = (integers ? plumb_shading_integer_attribute : plumb_shading_attribute)(
            shading, in_parts ? name : port->attribute);
        for (int i = 0; i < width; i++)
            *words++ = i < value.width ? value.at[i]
                       : integers      ? plumb_int(l->program, i == 3)
                                       : plumb_float(l->program, i == 3);
    }
}

static void fill_input(struct lowering *l, struct plumb_shading *shading, const struct port *port)
{
    plumb_id *words = plumb_lower_storage(l, port->variable).at + port->offset;
    uint32_t size = spv_id(l->module, port->type)->size;
    vec value = {0, {0}};
    if (port->role == PORT_BUILTIN && l->in_compute)
        value = plumb_lower_compute_input(l, port->marks.builtin, shading->groups);
    else if (port->role == PORT_BUILTIN)
        value = builtin_input(l, port, shading->call);
    else if (port->role == PORT_SCREEN)
        value = plumb_inputs(l->program, PLUMB_IN_VARYING, 2);
    for (int i = 0; i < (int)size; i++)
        words[i] = port->role == PORT_VARYING
                       ? plumb_input(l->program, PLUMB_IN_VARYING + port->index + i)
                   : i < value.width ? value.at[i]
                                     : plumb_float(l->program, i == 3);
}

/* A word of an output. One that only discarded pixels come to has no value. */
static plumb_id written(struct lowering *l, const struct port *port, uint32_t index)
{
    uint32_t size = spv_id(l->module, port->type)->size;
    plumb_id id =
        index < size ? plumb_lower_storage(l, port->variable).at[port->offset + index] : 0;
    plumb_lower_note_read(l, port->variable, plumb_port_name(port), &id, 1);
    return id == UNSET ? 0 : id;
}

static void give_builtin(struct lowering *l, const struct port *port, bool has_depth)
{
    uint32_t builtin = port->marks.builtin;
    if (builtin == SpvBuiltInPosition && port->marks.invariant)
        plumb_program_make_invariant(l->program);
    if (l->in_vertex && builtin == SpvBuiltInPosition) /* for the hazard of its depth */
        plumb_blame(l->program, l->activities[port->variable].stored.file,
                    l->activities[port->variable].stored.line);
    if (l->in_vertex && builtin == SpvBuiltInPosition)
        for (uint32_t i = 0; i < 4; i++)
            plumb_output(l->program, PLUMB_OUT_POSITION + (int)i, written(l, port, i));
    else if (!l->in_vertex && builtin == SpvBuiltInFragDepth && has_depth)
        plumb_output(l->program, PLUMB_OUT_DEPTH, written(l, port, 0));
    else if (l->in_vertex && builtin == SpvBuiltInPointSize)
        plumb_output(l->program, PLUMB_OUT_POINT_SIZE, written(l, port, 0));
    else if (l->in_vertex && builtin == SpvBuiltInClipDistance)
        for (uint32_t i = 0; i < spv_id(l->module, port->type)->size; i++)
            plumb_output(l->program, PLUMB_OUT_CLIP_DISTANCE + (int)i, written(l, port, i));
    else
        refuse_builtin(l, port,
                       builtin == SpvBuiltInFragDepth ? " on the screen without a depth test" : "");
}

/* A channel that the shader leaves out is undefined. */
static plumb_id left_out(struct lowering *l, const struct port *port, uint32_t channel,
                         bool integers)
{
    plumb_id value = plumb_lower_left_out(
        l, port ? port->variable : 0, port ? plumb_port_name(port) : "a target",
        plumb_lower_defined_if(l, plumb_bool(l->program, false),
                               plumb_float(l->program, channel == 3)));
    return integers ? plumb_emit(l->program, PLUMB_OP_TO_INT, value, 0, 0) : value;
}

static void give_colors(struct lowering *l, struct plumb_shading *shading,
                        const struct user_stage *stage, const struct port *port)
{
    const struct spv_id *type = spv_id(l->module, port->type);
    const uint32_t width = plumb_port_width(stage, port);
    const bool integers = type->kinds[0] == PLUMB_TYPE_INT,
               two_sources = plumb_blends_two_sources(&shading->call->state);
    for (uint32_t part = 0; part < type->size / width; part++) {
        const int target = port->index + (int)part;
        if (port->marks.second_source ? !two_sources : two_sources && target > 0)
            continue;
        plumb_shading_target(shading, plumb_port_name(port), target, integers);
        const int slot =
            port->marks.second_source ? PLUMB_OUT_SOURCE1 : PLUMB_OUT_COLOR + 4 * target;
        for (uint32_t i = 0; i < 4; i++)
            plumb_output(l->program, slot + (int)i,
                         i < width ? written(l, port, part * width + i)
                                   : left_out(l, port, i, integers));
    }
}

static void give_output(struct lowering *l, struct plumb_shading *shading,
                        const struct user_stage *stage, const struct port *port)
{
    if (port->role == PORT_BUILTIN)
        give_builtin(l, port, shading->call->shader->vertex || shading->call->state.depth.test);
    if (port->role == PORT_TARGET)
        give_colors(l, shading, stage, port);
    for (uint32_t i = 0; port->role == PORT_VARYING && i < spv_id(l->module, port->type)->size; i++)
        plumb_output(l->program, PLUMB_OUT_VARYING + port->index + (int)i, written(l, port, i));
}

static void give_outputs(struct lowering *l, struct plumb_shading *shading,
                         const struct user_stage *stage)
{
    const struct user_shader *user = (const struct user_shader *)shading->call->shader;
    const int colors = plumb_blends_two_sources(&shading->call->state) ? 2 : user->target_count;
    for (uint32_t i = 0; l->in_vertex && i < 4; i++)
        plumb_output(l->program, PLUMB_OUT_POSITION + (int)i, 0);
    for (int i = 0; i < stage->port_count; i++)
        if (stage->ports[i].output)
            give_output(l, shading, stage, &stage->ports[i]);
    plumb_id given;
    for (int i = 0; !l->in_vertex && i < 4 * colors; i++)
        if (!plumb_output_of(l->program, PLUMB_OUT_COLOR + i, &given))
            plumb_output(
                l->program, PLUMB_OUT_COLOR + i,
                left_out(l, NULL, (uint32_t)i % 4, plumb_shading_takes_integers(shading, i / 4)));
    if (l->in_vertex && plumb_is_varied(l->program) &&
        shading->call->state.topology == PLUMB_POINT_LIST &&
        !plumb_output_of(l->program, PLUMB_OUT_POINT_SIZE, &given))
        plumb_output(l->program, PLUMB_OUT_POINT_SIZE,
                     OP(MUL,
                        OP(ABS, plumb_scalar(plumb_lower_left_out(l, 0, "gl_PointSize",
                                                                  FLOAT(0.125).at[0]))),
                        FLOAT(8))
                         .at[0]);
    uint32_t known;
    plumb_id discard = l->state[SPV_DISCARD_SLOT];
    if (!l->in_vertex && (!plumb_certain(l->program, discard, &known) || known))
        plumb_output(l->program, PLUMB_OUT_DISCARD, discard);
}

static void build(struct plumb_shading *shading, enum plumb_shader_stage which)
{
    const struct user_shader *user = (const struct user_shader *)shading->call->shader;
    const struct user_stage *stage = &user->stages[which];
    struct plumb_binding *images = calloc((size_t)stage->leaf_count + 1, sizeof *images);
    struct lowering lowering = {.program = shading->program,
                                .module = &stage->module,
                                .source = stage->language == PLUMB_SPIRV ? NULL : &stage->source,
                                .place = {stage->path, 0},
                                .blamed = {stage->path, 0},
                                .path_of_stage = stage->path,
                                .error = shading->error,
                                .images = images,
                                .in_vertex = which != PLUMB_FRAGMENT_STAGE,
                                .in_compute = which == PLUMB_COMPUTE_STAGE},
                    *l = &lowering;
    if (!images)
        plumb_fail_memory(shading->error);
    if (images && plumb_lower_begin(l)) {
        bool flat = l->in_vertex || !shading->call->vertices;
        l->inverse_w = flat ? FLOAT(1).at[0] : plumb_input(l->program, PLUMB_IN_INVERSE_W);
        plumb_bind_blocks(l, shading);
        fill_leaves(l, shading, stage, images);
        for (int i = 0; i < stage->port_count; i++)
            if (stage->ports[i].role == PORT_ATTRIBUTE)
                fill_attribute(l, shading, stage, &stage->ports[i]);
            else if (!stage->ports[i].output && stage->ports[i].role != PORT_UNUSED)
                fill_input(l, shading, &stage->ports[i]);
        plumb_lower_entry(l);
        l->place = (struct place){stage->path, 0};
        if (!l->failed && !l->in_compute)
            give_outputs(l, shading, stage);
    }
    /* Once the program has failed, its ids mean nothing, and nor does any later complaint. */
    if (plumb_program_length(l->program) < PLUMB_MAX_INSTRUCTIONS)
        plumb_program_check(l->program, shading->error);
    plumb_lower_end(l);
    free(images);
}

void plumb_user_vertex(struct plumb_shading *shading)
{
    const struct user_shader *user = (const struct user_shader *)shading->call->shader;
    memcpy(shading->interpolation, user->interpolation, sizeof user->interpolation);
    build(shading, PLUMB_VERTEX_STAGE);
}

void plumb_user_fragment(struct plumb_shading *shading)
{
    build(shading, PLUMB_FRAGMENT_STAGE);
}

void plumb_user_compute(struct plumb_shading *shading)
{
    build(shading, PLUMB_COMPUTE_STAGE);
}
