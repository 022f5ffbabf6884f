/* Compiles a program in three walks: find what is needed, list the steps, assign the registers. */
#include "program/routine.h"
#include "program/lookup.h"

#include "program/memory.h"
#include "program/segments.h"

#include <stdlib.h>

/* What a value varies with, within a block. */
enum shape { UNIFORM = 0, BY_COLUMN = 1, BY_LINE = 2, WHOLE = 3 };

/* In cheap steps: narrowing the lanes, and the stores and loads between the segments that it cuts.
 */
enum { BRANCH_COST = 24 };

/* Until registers are assigned, a step names values: 2 * id, or 2 * id + 1 for the spread copy. */
struct value {
    bool needed, placed, reaches_quad;
    enum shape shape;
    int uses;
    plumb_id resolved;  /* itself, or the value that it only widens */
    int born, last_use; /* steps */
    int next_to_die;    /* the next value with the same last use, or -1 */
    struct operand place;
};

struct compiler {
    const struct plumb_program *program;
    struct routine_options options;
    struct routine *routine;
    struct step *steps;
    struct value *values;
    int32_t *work;    /* a stack, then the first value to die at each step */
    int32_t *free[2]; /* stacks of registers of one row, and of whole blocks */
    int free_count[2];
    int row_words;
    int output_count;
    uint8_t outputs[PLUMB_OUT_COUNT]; /* slots */
};

static struct value *value_for(const struct compiler *compiler, plumb_id id)
{
    return &compiler->values[2 * (size_t)id];
}

/* It is needed for its own sake. Only an atomic among these has a result. */
static bool has_effect(enum plumb_op op)
{
    return op >= PLUMB_OP_BRANCH && op != PLUMB_OP_CARRY && op != PLUMB_OP_CARRY_ON &&
           op != PLUMB_OP_READ;
}

/* The second pass of the bounds works a disputed number out again, to follow its choice. */
static bool is_folded(const struct compiler *compiler, const struct instruction *instruction)
{
    return instruction->known && !(instruction->disputed && compiler->options.one_row);
}

static plumb_id resolve(const struct compiler *compiler, plumb_id id)
{
    return value_for(compiler, id)->resolved;
}

/* Looks through the operations that only widen a range, if this reading has no use for that, and
 * lists the outputs. */
static void resolve_all(struct compiler *compiler)
{
    const struct plumb_program *program = compiler->program;
    bool widening = compiler->options.ranges && !compiler->options.picture_only;
    for (plumb_id id = 0; id < program->length; id++) {
        const struct instruction *instruction = instruction_at(program, id);
        plumb_id *resolved = &value_for(compiler, id)->resolved;
        if (instruction->op ==
            PLUMB_OP_COMPILED) /* bounds are of the shader, not of one compiler */
            *resolved = resolve(compiler, instruction->operands[widening]);
        else if (widening && instruction->rewritten)
            *resolved = resolve(compiler, instruction->rewritten);
        else if (!widening && only_widens(instruction->op))
            *resolved = resolve(compiler, instruction->operands[0]);
        else
            *resolved = id;
    }
    for (int slot = 0; slot < PLUMB_OUT_COUNT; slot++)
        if (program->outputs[slot] != NO_ID &&
            (!compiler->options.wanted || compiler->options.wanted[slot]))
            compiler->outputs[compiler->output_count++] = (uint8_t)slot;
}

static plumb_id output_id(const struct compiler *compiler, int index)
{
    return resolve(compiler, compiler->program->outputs[compiler->outputs[index]]);
}

static void need(struct compiler *compiler, plumb_id root)
{
    int32_t *stack = compiler->work;
    size_t depth = 0;
    stack[depth++] = (int32_t)root;
    while (depth > 0) {
        plumb_id id = resolve(compiler, (plumb_id)stack[--depth]);
        const struct instruction *instruction = instruction_at(compiler->program, id);
        struct value *value = value_for(compiler, id);
        value->uses++;
        if (value->needed || is_folded(compiler, instruction))
            continue;
        value->needed = true;
        for (int i = 0; i < 3; i++) { /* constant 0, which is also no operand, always has a place */
            stack[depth] = (int32_t)instruction->operands[i];
            depth += instruction->operands[i] != 0;
        }
        if (instruction->op == PLUMB_OP_CARRY)
            stack[depth++] = instruction->immediate;
    }
}

static enum shape shape_at(const struct compiler *compiler, plumb_id id)
{
    return value_for(compiler, resolve(compiler, id))->shape;
}

static enum shape shape_of(const struct compiler *compiler, const struct instruction *instruction)
{
    const plumb_id *operands = instruction->operands;
    if (!compiler->options.grid)
        return WHOLE;
    if (instruction->op == PLUMB_OP_CARRY_ON)
        return shape_at(compiler, operands[0]);
    if (instruction->op == PLUMB_OP_CARRY) {
        const plumb_id next =
            instruction_at(compiler->program, (plumb_id)instruction->immediate)->operands[1];
        const unsigned shape = shape_at(compiler, operands[0]) | shape_at(compiler, next);
        return shape & BY_LINE ? WHOLE : (enum shape)shape; /* it would be spread only once */
    }
    if (instruction->op > PLUMB_OP_INPUT && instruction->op != PLUMB_OP_LOAD)
        return WHOLE;
    if (instruction->op == PLUMB_OP_INPUT) {
        int slot = instruction->immediate;
        return slot == PLUMB_IN_Y || slot == PLUMB_IN_VARYING + 1 ? BY_LINE : BY_COLUMN;
    }
    return (enum shape)(shape_at(compiler, operands[0]) | shape_at(compiler, operands[1]) |
                        shape_at(compiler, operands[2]));
}

/* A loop's counter is the same in all lanes, so taps that it moves are still loads of whole rows. A
 * carried value hangs on a later one, so this goes round. Where that is slow to settle, all are
 * taken to be whole. */
static void find_shapes(struct compiler *compiler)
{
    enum { MOST_ROUNDS = 6 };
    bool settled = false;
    for (int round = 1; !settled; round++) {
        settled = true;
        for (plumb_id id = 0; id < compiler->program->length; id++) {
            const struct instruction *instruction = instruction_at(compiler->program, id);
            struct value *value = value_for(compiler, id);
            if (!value->needed)
                continue;
            value->shape = instruction->op == PLUMB_OP_CARRY && round == MOST_ROUNDS
                               ? WHOLE
                               : shape_of(compiler, instruction);
            if (instruction->op == PLUMB_OP_CARRY_ON)
                settled &= (shape_at(compiler, instruction->operands[1]) & ~value->shape) == 0;
        }
    }
}

static inline __attribute__((always_inline)) struct step step_for(const struct compiler *compiler,
                                                                  plumb_id id)
{
    const struct instruction *instruction = instruction_at(compiler->program, id);
    struct step step = {.op = instruction->op,
                        .whole = value_for(compiler, id)->shape == WHOLE,
                        .immediate = instruction->immediate,
                        .results = {-1, -1, -1, -1},
                        .source = id};
    enum shape shapes[3];
    for (int i = 0; i < 3; i++) {
        plumb_id operand = resolve(compiler, instruction->operands[i]);
        shapes[i] = value_for(compiler, operand)->shape;
        step.operands[i].offset = 2 * (int32_t)operand;
    }
    step.grid = step.op == PLUMB_OP_SAMPLE && !(shapes[0] & BY_LINE) && !(shapes[1] & BY_COLUMN);
    for (int i = 0; i < 3; i++)
        step.operands[i].offset += step.whole && !(step.grid && i < 2) && shapes[i] == BY_LINE;

    if (step.op == PLUMB_OP_CARRY_ON) {
        step.results[0] = step.operands[0].offset;
        step.operands[0] = step.operands[1];
    } else if (!has_effect(step.op) ||
               (step.op == PLUMB_OP_ATOMIC && value_for(compiler, id)->uses > 1)) {
        step.results[step.op == PLUMB_OP_SAMPLE ? step.immediate & SAMPLE_CHANNEL : 0] =
            2 * (int32_t)id;
    }
    if (step.op == PLUMB_OP_CARRY || step.op == PLUMB_OP_CARRY_ON)
        step.op = PLUMB_OP_COPY;
    return step;
}

/* The operand of the sum `id` that is a product which nothing else reads, or -1. One step for both
 * saves a trip through memory and changes no bit. */
static int product_operand(const struct compiler *compiler, plumb_id id)
{
    const struct instruction *sum = instruction_at(compiler->program, id);
    for (int i = 0; sum->op == PLUMB_OP_ADD && i < 2; i++) {
        plumb_id operand = resolve(compiler, sum->operands[i]);
        const struct instruction *product = instruction_at(compiler->program, operand);
        const struct value *value = value_for(compiler, operand);
        if (product->op == PLUMB_OP_MUL && !product->known && value->uses == 1 &&
            value->shape == WHOLE && product->region == sum->region)
            return i;
    }
    return -1;
}

/* The value of pow(abs(x), 2) is one product, which needs no call and so cuts no segment. */
static bool is_square(const struct compiler *compiler, const struct step *step)
{
    const struct plumb_program *program = compiler->program;
    return step->op == PLUMB_OP_POW && !compiler->options.ranges &&
           instruction_at(program, (plumb_id)step->operands[0].offset / 2)->op == PLUMB_OP_ABS &&
           is_constant(program, (plumb_id)step->operands[1].offset / 2, 2);
}

static struct step fused_step_for(const struct compiler *compiler, plumb_id id)
{
    struct step step = step_for(compiler, id);
    if (is_square(compiler, &step))
        step.op = PLUMB_OP_SQUARE;
    int product = product_operand(compiler, id);
    if (product >= 0) {
        struct step inner = step_for(compiler, (plumb_id)step.operands[product].offset / 2);
        step.op = PLUMB_OP_MUL_ADD;
        step.immediate = inner.immediate & IS_NESTED_PRODUCT;
        step.operands[2] = step.operands[1 - product];
        step.operands[0] = inner.operands[0];
        step.operands[1] = inner.operands[1];
    }
    return step;
}

static int32_t output_value(const struct compiler *compiler, plumb_id id)
{
    return 2 * (int32_t)id + (value_for(compiler, id)->shape == BY_LINE);
}

/* What a block pays for an instruction, in cheap steps. */
static int cost_of(enum plumb_op op)
{
    if (op > PLUMB_OP_INPUT || is_called(op) || op == PLUMB_OP_INT_DIV || op == PLUMB_OP_UINT_DIV)
        return BRANCH_COST + 1;
    return op == PLUMB_OP_DIV || op == PLUMB_OP_SQRT || op == PLUMB_OP_RSQRT ? 4 : 1;
}

/* A branch is only a hint, and a short one costs more than it can save. */
static void drop_short_branches(struct compiler *compiler)
{
    struct {
        plumb_id start;
        int cost;
    } open[PLUMB_MAX_NESTING + 1] = {{0}}, *inner = open;
    for (plumb_id id = 0; id < compiler->program->length; id++) {
        const enum plumb_op op = instruction_at(compiler->program, id)->op;
        if (op == PLUMB_OP_BRANCH) {
            (++inner)->start = id;
            inner->cost = 0;
        } else if (op == PLUMB_OP_BRANCH_END) {
            if (inner->cost <= BRANCH_COST)
                value_for(compiler, id)->needed = value_for(compiler, inner->start)->needed = false;
            inner--;
            inner->cost += inner[1].cost;
        } else if (value_for(compiler, id)->needed) {
            inner->cost += cost_of(op);
        }
    }
}

static void find_needs(struct compiler *compiler)
{
    const struct plumb_program *program = compiler->program;
    for (int i = 0; i < compiler->output_count; i++)
        need(compiler, output_id(compiler, i));
    for (plumb_id id = 0; id < program->length; id++)
        if (has_effect(instruction_at(program, id)->op))
            need(compiler, id);
    if (!compiler->options.ranges)
        drop_short_branches(compiler);

    find_shapes(compiler);
    for (plumb_id id = 0; id < program->length; id++) {
        if (!value_for(compiler, id)->needed)
            continue;
        struct step step = step_for(compiler, id);
        for (int i = 0; i < 3; i++)
            if (step.operands[i].offset & 1)
                compiler->values[step.operands[i].offset].needed = true;
        int product = product_operand(compiler, id);
        if (product >= 0)
            compiler->values[step.operands[product].offset].needed = false;
    }
    for (int i = 0; i < compiler->output_count; i++)
        if (output_value(compiler, output_id(compiler, i)) & 1)
            compiler->values[output_value(compiler, output_id(compiler, i))].needed = true;
}

static void note_textures(struct routine *routine, int32_t immediate)
{
    int end = sample_number(immediate) + greatest(sample_levels(immediate), 1);
    if (immediate & SAMPLE_LOOKUP) {
        const struct plumb_binding *binding = &lookup_of(routine->program, immediate)->binding;
        end = binding->first + images_below(binding, binding->levels);
        routine->uses_lookups = true;
    }
    routine->texture_count = greatest(routine->texture_count, end);
}

/* How many channels after `last` the step loads from the same texels, or 0. */
static int later_channel(const struct compiler *compiler, const struct step *last,
                         const struct step *step)
{
    if (compiler->options.ranges || step->op != PLUMB_OP_LOAD || last->op != PLUMB_OP_LOAD ||
        !step->whole)
        return 0;
    for (int i = 0; i < 3; i++)
        if (step->operands[i].offset != last->operands[i].offset)
            return 0;
    const struct access *first = access_at(compiler->program, last->immediate),
                        *own = access_at(compiler->program, step->immediate);
    const struct memory *memory = memory_at(compiler->program, own->memory);
    return is_flat_image(memory) && own->memory == first->memory && own->first == first->first &&
                   own->type == first->type &&
                   channel_of(memory->format, own->channel).plane ==
                       channel_of(memory->format, first->channel).plane
               ? greatest(own->channel - first->channel, 0)
               : 0;
}

static void list_step(struct compiler *compiler, plumb_id id)
{
    struct routine *routine = compiler->routine;
    struct step step = fused_step_for(compiler, id);
    struct step *last = &compiler->steps[greatest(routine->step_count - 1, 0)];
    const int later = later_channel(compiler, last, &step);
    if (later > 0 && last->results[later] < 0) {
        last->results[later] = step.results[0];
        return;
    }
    if (step.op == PLUMB_OP_SAMPLE) {
        note_textures(routine, step.immediate);
        int channel = step.immediate & SAMPLE_CHANNEL;
        step.source -= (plumb_id)channel;
        if (last->op == PLUMB_OP_SAMPLE && last->source == step.source) {
            last->results[channel] = step.results[channel];
            return;
        }
    }
    routine->uses_quads |= step.op == PLUMB_OP_QUAD;
    if (step.op != PLUMB_OP_INPUT)
        compiler->steps[routine->step_count++] = step;

    int32_t spread = 2 * (int32_t)id + 1;
    if (compiler->values[spread].needed) {
        compiler->values[spread].shape = WHOLE;
        compiler->steps[routine->step_count++] = (struct step){.op = OP_SPREAD,
                                                               .whole = true,
                                                               .results = {spread, -1, -1, -1},
                                                               .operands = {{spread - 1, 0, false}},
                                                               .source = id};
    }
}

static void list_steps(struct compiler *compiler)
{
    /* Inputs come first, wherever they were asked for, so that no branch skips their spreading. */
    for (int inputs = 1; inputs >= 0; inputs--)
        for (plumb_id id = 0; id < compiler->program->length; id++)
            if (value_for(compiler, id)->needed &&
                (instruction_at(compiler->program, id)->op == PLUMB_OP_INPUT) == inputs)
                list_step(compiler, id);
}

static void pair_regions(struct compiler *compiler)
{
    int open[PLUMB_MAX_NESTING] = {0}, depth = 0;
    for (int i = 0; i < compiler->routine->step_count; i++) {
        struct step *step = &compiler->steps[i];
        if (step->op == PLUMB_OP_BRANCH || step->op == PLUMB_OP_LOOP) {
            open[depth++] = i;
        } else if (depth > 0 &&
                   (step->op == PLUMB_OP_BRANCH_END || step->op == PLUMB_OP_LOOP_END)) {
            step->immediate = open[--depth];
            compiler->steps[step->immediate].immediate = i;
        }
    }
}

/* A value from outside a loop that is touched inside it must last until the loop's end. */
static void touch(struct value *value, int at, const struct step *steps, const int *loops,
                  int depth)
{
    for (int i = depth - 1; i >= 0 && loops[i] >= value->born; i--)
        at = steps[loops[i]].immediate;
    value->last_use = greatest(value->last_use, at);
}

static void find_lifetimes(struct compiler *compiler)
{
    int loops[PLUMB_MAX_NESTING] = {0}, depth = 0, count = compiler->routine->step_count;
    for (int i = count - 1; i >= 0; i--)
        for (int k = 0; k < 4; k++)
            if (compiler->steps[i].results[k] >= 0)
                compiler->values[compiler->steps[i].results[k]].born = i;
    for (int i = 0; i < count; i++) {
        const struct step *step = &compiler->steps[i];
        for (int k = 0; k < 3; k++)
            touch(&compiler->values[step->operands[k].offset], i, compiler->steps, loops, depth);
        for (int k = 0; k < 4; k++)
            if (step->results[k] >= 0)
                touch(&compiler->values[step->results[k]], i, compiler->steps, loops, depth);
        if (step->op == PLUMB_OP_LOOP)
            loops[depth++] = i;
        depth -= step->op == PLUMB_OP_LOOP_END && depth > 0;
    }
    for (int i = 0; i < compiler->output_count; i++)
        compiler->values[output_value(compiler, output_id(compiler, i))].last_use = count;
}

/* A loop carries values backward, so this goes round until nothing changes. */
static void find_quad_sources(struct compiler *compiler)
{
    for (bool changed = compiler->routine->uses_quads; changed;) {
        changed = false;
        for (struct step *step = compiler->steps + compiler->routine->step_count;
             step-- > compiler->steps;) {
            bool reaches = step->op == PLUMB_OP_QUAD;
            for (int k = 0; k < 4; k++)
                reaches |= step->results[k] >= 0 && compiler->values[step->results[k]].reaches_quad;
            changed |= reaches && !(step->notes & REACHES_QUAD);
            step->notes |= reaches ? REACHES_QUAD : 0;
            for (int k = 0; reaches && k < 3; k++)
                compiler->values[step->operands[k].offset].reaches_quad = true;
        }
    }
}

static void note_steps(struct compiler *compiler)
{
    find_quad_sources(compiler);
    for (int i = 0, depth = 0; i < compiler->routine->step_count; i++) {
        struct step *step = &compiler->steps[i];
        step->loop_depth = (uint8_t)depth;
        depth += (step->op == PLUMB_OP_LOOP) - (step->op == PLUMB_OP_LOOP_END);
        for (int k = 0; k < 3; k++) {
            const struct value *value = &compiler->values[step->operands[k].offset];
            step->notes |= (uint8_t)(((value->last_use == i ? LAST_USE : 0) |
                                      (value->reaches_quad ? OPERAND_REACHES_QUAD : 0))
                                     << k);
        }
    }
}

static void note_segments(struct compiler *compiler)
{
    for (int i = 0, last = -1; i < compiler->routine->step_count; i++) {
        struct step *step = &compiler->steps[i];
        if (step->op == OP_SEGMENT)
            last = i + segment_of(compiler->routine, step)->contents.step_count;
        for (int k = 0; i <= last && k < 4; k++)
            if (step->results[k] >= 0 && compiler->values[step->results[k]].last_use > last)
                step->notes |= OUTLIVES_SEGMENT;
    }
}

static struct operand place_constant(struct compiler *compiler, plumb_id id)
{
    struct routine *routine = compiler->routine;
    ((plumb_id *)routine->constant_ids.data)[routine->constant_count] = id;
    return (struct operand){routine->constant_count++ * compiler->row_words, 0, true};
}

static bool fill_constants(struct routine *routine)
{
    const size_t row_words = routine->ranges ? RANGE_ROW : ROW;
    if (!plumb_buffer_reserve(&routine->constants, (size_t)routine->constant_count * row_words,
                              sizeof(int32_t)))
        return false;
    int32_t *words = routine->constants.data;
    for (int i = 0; i < routine->constant_count; i++, words += row_words) {
        struct number number =
            instruction_at(routine->program, ((const plumb_id *)routine->constant_ids.data)[i])
                ->number;
        if (!routine->ranges || routine->picture_only)
            number.low = number.high = number.value;
        for (size_t k = 0; k < row_words; k++)
            words[k] = k < ROW ? number.low : number.high;
    }
    return true;
}

static struct operand place_of(struct compiler *compiler, int32_t index)
{
    struct value *value = &compiler->values[index];
    const struct instruction *instruction = instruction_at(compiler->program, (plumb_id)index / 2);
    if (value->placed)
        return value->place;
    value->placed = true;
    if (is_folded(compiler, instruction))
        return value->place = place_constant(compiler, (plumb_id)index / 2);

    bool whole = value->shape == WHOLE;
    value->place = (struct operand){(int32_t)compiler->routine->register_words,
                                    (uint8_t)(whole ? compiler->row_words : 0), false};
    if (compiler->free_count[whole] > 0)
        value->place.offset = compiler->free[whole][--compiler->free_count[whole]];
    else
        compiler->routine->register_words += /* blocks 4 KiB apart would meet in the cache */
            (size_t)compiler->row_words *
            (whole && !compiler->options.one_row ? BLOCK_ROWS + 1 : 1);
    value->next_to_die = compiler->work[value->last_use];
    compiler->work[value->last_use] = index;
    return value->place;
}

static void release(struct compiler *compiler, int at)
{
    for (int index = compiler->work[at]; index >= 0; index = compiler->values[index].next_to_die) {
        bool whole = compiler->values[index].shape == WHOLE;
        compiler->free[whole][compiler->free_count[whole]++] = compiler->values[index].place.offset;
    }
    compiler->work[at] = -1;
}

static void assign_registers(struct compiler *compiler)
{
    struct routine *routine = compiler->routine;
    for (int i = 0; i <= routine->step_count; i++)
        compiler->work[i] = -1;
    memset(routine->inputs, 0xff, sizeof routine->inputs);
    for (plumb_id id = 0; id < compiler->program->length; id++) {
        const struct instruction *instruction = instruction_at(compiler->program, id);
        if (instruction->op != PLUMB_OP_INPUT || !value_for(compiler, id)->needed)
            continue;
        routine->inputs[instruction->immediate] = place_of(compiler, 2 * (int32_t)id);
        routine->reaches_quad[instruction->immediate] = value_for(compiler, id)->reaches_quad;
        routine->input_count = greatest(routine->input_count, instruction->immediate + 1);
    }
    for (int i = 0; i < routine->step_count; i++) {
        struct step *step = &compiler->steps[i];
        for (int k = 0; k < 3; k++)
            step->operands[k] = place_of(compiler, step->operands[k].offset);
        if (step->op < PLUMB_OP_CONSTANT) /* lane by lane, so it may overwrite an operand */
            release(compiler, i);
        for (int k = 0; k < 4; k++)
            if (step->results[k] >= 0)
                step->results[k] = place_of(compiler, step->results[k]).offset;
        release(compiler, i);
    }
    memset(routine->outputs, 0xff, sizeof routine->outputs);
    for (int i = 0; i < compiler->output_count; i++)
        routine->outputs[compiler->outputs[i]] =
            place_of(compiler, output_value(compiler, output_id(compiler, i)));
}

/* False without memory. */
static bool make_steps(struct routine *routine, struct routine_options options)
{
    const struct plumb_program *program = routine->program;
    size_t length = program->length;
    struct compiler compiler = {.program = program,
                                .options = options,
                                .routine = routine,
                                .values = calloc(2 * length, sizeof(struct value)),
                                .work = calloc(8 * length + 1, sizeof(int32_t)),
                                .row_words = options.ranges ? RANGE_ROW : ROW};
    bool ok = compiler.values && compiler.work;
    if (ok) {
        resolve_all(&compiler);
        find_needs(&compiler);
        size_t steps = 1, constants = 1;
        for (size_t i = 0; i < 2 * length; i++) {
            steps += compiler.values[i].needed;
            constants += !compiler.values[i].needed && compiler.values[i].uses > 0;
        }
        ok = plumb_buffer_reserve(&routine->steps, steps, sizeof(struct step)) &&
             plumb_buffer_reserve(&routine->constant_ids, constants, sizeof(plumb_id));
    }
    if (ok) {
        compiler.steps = routine->steps.data;
        list_steps(&compiler);
        ok = !options.generator || plumb_form_segments(routine, options, 2 * length);
    }
    if (ok) {
        compiler.steps = routine->steps.data;
        compiler.free[0] = compiler.work + 4 * length;
        compiler.free[1] = compiler.work + 6 * length;
        pair_regions(&compiler);
        find_lifetimes(&compiler);
        note_segments(&compiler);
        if (options.one_row)
            note_steps(&compiler);
        assign_registers(&compiler);
    }
    free(compiler.values);
    free(compiler.work);
    return ok;
}

bool plumb_routine_compile(struct routine *routine, const struct plumb_program *program,
                           struct routine_options options, struct plumb_error *error)
{
    *routine = (struct routine){.program = program,
                                .allow = program->profile.allow,
                                .ranges = options.ranges,
                                .picture_only = options.picture_only,
                                .generator = options.generator,
                                .textures = options.textures};
    routine->allow.exact_arithmetic |= options.picture_only;
    if (!plumb_program_check(program, error))
        return false;
    if (options.ranges && !options.picture_only && program->picture_only)
        return plumb_fail(error, PLUMB_BAD_INPUT, "the program was built for the picture alone");

    for (int i = 0; !options.stores && i < program->memory_count; i++)
        if (memory_at(program, i)->is.written)
            return plumb_fail(error, PLUMB_BAD_INPUT,
                              "only a compute shader may write to a buffer or an image");
    if (options.ranges && program->access_count > 0 &&
        !(routine->summaries = calloc((size_t)program->access_count, sizeof *routine->summaries)))
        return plumb_fail_memory(error);
    routine->summary_count = routine->summaries ? program->access_count : 0;

    const struct routine *lender =
        options.table ? plumb_find_lender(options.table, program, options.wanted) : NULL;
    if (!(lender ? plumb_borrow_steps(routine, lender) : make_steps(routine, options)) ||
        !fill_constants(routine))
        return plumb_fail_memory(error);
    if (options.table && !lender)
        plumb_offer_routine(options.table, routine);
    return true;
}

void plumb_routine_free(struct routine *routine)
{
    while (routine->summary_count > 0)
        free(routine->summaries[--routine->summary_count]);
    free((void *)routine->summaries);
    routine->summaries = NULL;
    while (routine->segment_count > 0)
        free(routine->segments[--routine->segment_count].parameters);
    free(routine->segments);
    routine->segments = NULL;
    plumb_buffer_free(&routine->steps);
    plumb_buffer_free(&routine->constants);
    plumb_buffer_free(&routine->constant_ids);
}
