/* Adding instructions. What can be settled now is: known operands are folded, and an operation that
 * changes nothing is left out. Each such rule holds for values and for ranges alike. */
#include "program/program.h"

#include <plumbline/fpu.h>

#include <math.h>

static plumb_id constant(struct plumb_program *program, enum plumb_type type, struct number number)
{
    return plumb_program_add(
        program, (struct instruction){
                     .op = PLUMB_OP_CONSTANT, .type = type, .known = true, .number = number});
}

static plumb_id exactly(struct plumb_program *program, enum plumb_type type, int32_t bits)
{
    return constant(program, type, (struct number){bits, bits, bits});
}

plumb_id plumb_float(struct plumb_program *program, float value)
{
    return exactly(program, PLUMB_TYPE_FLOAT, bits_of(value));
}

plumb_id plumb_uniform_float(struct plumb_program *program, float value)
{
    const plumb_id literal = plumb_float(program, value);
    if (program->profile.rules.arithmetic != PLUMB_ARITHMETIC_RULE_NVIDIA || value == 0)
        return literal;
    struct instruction uniform = *instruction_at(program, literal);
    uniform.immediate = IS_UNIFORM;
    return plumb_program_add(program, uniform);
}

plumb_id plumb_int(struct plumb_program *program, int32_t value)
{
    return exactly(program, PLUMB_TYPE_INT, value);
}

plumb_id plumb_bool(struct plumb_program *program, bool value)
{
    return exactly(program, PLUMB_TYPE_BOOL, -(int32_t)value);
}

plumb_id plumb_nothing(struct plumb_program *program, enum plumb_type type)
{
    struct number empty = {0, bits_of(INFINITY), bits_of(-INFINITY)};
    if (type == PLUMB_TYPE_INT)
        empty = (struct number){0, INT32_MAX, INT32_MIN};
    if (type == PLUMB_TYPE_BOOL)
        empty = (struct number){0, 0, -1};
    return constant(program, type, empty);
}

bool plumb_certain(const struct plumb_program *program, plumb_id id, uint32_t *bits)
{
    PLUMB_DEFAULT_FPU;
    const struct instruction *instruction = instruction_at(program, id);
    struct number number = instruction->number;
    bool same = number.low == number.value && number.high == number.value;
    if (instruction->type == PLUMB_TYPE_FLOAT) /* the two zeros count as one */
        same = float_of(number.low) == float_of(number.high);
    if (!instruction->known || !same)
        return false;
    *bits = (uint32_t)number.value;
    return true;
}

static bool is(const struct plumb_program *program, plumb_id id, int32_t wanted)
{
    uint32_t bits;
    return plumb_certain(program, id, &bits) && bits == (uint32_t)wanted;
}

/* The operand that `op` would give back unchanged, or NO_ID. */
static plumb_id unchanged(const struct plumb_program *program, enum plumb_op op, plumb_id a,
                          plumb_id b, plumb_id c)
{
    const int32_t one = bits_of(1), yes = -1, no = 0;
    switch (op) {
    case PLUMB_OP_ADD:
    case PLUMB_OP_INT_ADD: return is(program, a, 0) ? b : is(program, b, 0) ? a : NO_ID;
    case PLUMB_OP_SUB:
    case PLUMB_OP_INT_SUB: return is(program, b, 0) ? a : NO_ID;
    case PLUMB_OP_MUL: return is(program, a, one) ? b : is(program, b, one) ? a : NO_ID;
    case PLUMB_OP_DIV: return is(program, b, one) ? a : NO_ID;
    case PLUMB_OP_AND:
    case PLUMB_OP_OR: {
        int32_t neutral = op == PLUMB_OP_AND ? yes : no;
        if (a == b || is(program, b, neutral) || is(program, a, ~neutral))
            return a;
        return is(program, a, neutral) || is(program, b, ~neutral) ? b : NO_ID;
    }
    case PLUMB_OP_NOT: {
        const struct instruction *inner = instruction_at(program, a);
        return inner->op == PLUMB_OP_NOT ? inner->operands[0] : NO_ID;
    }
    case PLUMB_OP_SELECT:
    case PLUMB_OP_INT_SELECT:
        return b == c || is(program, a, yes) ? b : is(program, a, no) ? c : NO_ID;
    case PLUMB_OP_EITHER: return a == b ? a : NO_ID;
    case PLUMB_OP_MEDIUMP: return program->profile.allow.mediump_ulp == 0 ? a : NO_ID;
    case PLUMB_OP_MEDIUMP_INT: {
        uint32_t value, least;
        bool fits = plumb_certain(program, a, &value) && plumb_certain(program, b, &least) &&
                    value - least <= UINT16_MAX;
        return fits || program->profile.allow.mediump_ulp == 0 ? a : NO_ID;
    }
    case PLUMB_OP_DIVERGENT:
    case PLUMB_OP_UNWRITTEN:
    case PLUMB_OP_NEGATIVE_BASE:
    case PLUMB_OP_UNORDERED_EDGES: return is(program, b, yes) || is(program, c, no) ? a : NO_ID;
    default: return NO_ID;
    }
}

static bool operands_are_known(const struct plumb_program *program, const plumb_id operands[3])
{
    return instruction_at(program, operands[0])->known &&
           instruction_at(program, operands[1])->known &&
           instruction_at(program, operands[2])->known;
}

static void fold(const struct plumb_program *program, struct instruction *operation)
{
    struct number operands[3];
    for (int i = 0; i < 3; i++)
        operands[i] = instruction_at(program, operation->operands[i])->number;
    struct plumb_allowances allow =
        plumb_allowances_for(&program->profile.allow, operation->op, operation->immediate);
    struct number result = plumb_fold(operation->op, operands, &allow);
    const struct instruction *rewritten = instruction_at(program, operation->rewritten);
    if (operation->rewritten)
        result = (struct number){result.value, rewritten->number.low, rewritten->number.high};
    /* An undefined result, or a warning, is left to run with the pixels, where it is reported. */
    operation->known = rewritten->known && !only_warns(operation->op) &&
                       (operation->type != PLUMB_TYPE_FLOAT || !isnan(float_of(result.low)));
    if (!operation->known)
        return;
    operation->number = result;
    operation->disputed = operation->type != PLUMB_TYPE_FLOAT ||
                          (operation->op >= PLUMB_OP_FLOOR && operation->op <= PLUMB_OP_ROUND) ||
                          rewritten->disputed;
    for (int i = 0; i < 3; i++)
        operation->disputed |= instruction_at(program, operation->operands[i])->disputed;
    operation->disputed &= result.low != result.high;
}

static uint8_t inherited_traits(const struct plumb_program *program, const struct instruction *of)
{
    const plumb_id *ids = of->operands;
    if (of->op == PLUMB_OP_SELECT || of->op == PLUMB_OP_INT_SELECT)
        return (instruction_at(program, ids[1])->traits | instruction_at(program, ids[2])->traits) &
               MAY_BE_UNWRITTEN;
    return of->op == PLUMB_OP_NEG || of->op == PLUMB_OP_MEDIUMP || of->op == PLUMB_OP_COPY
               ? instruction_at(program, ids[0])->traits
               : 0;
}

plumb_id plumb_operation(struct plumb_program *program, struct instruction operation)
{
    const plumb_id *ids = operation.operands;
    operation.type = plumb_op_info(operation.op)->type;
    if (operation.op == PLUMB_OP_COPY || operation.op == PLUMB_OP_PIN)
        operation.type = instruction_at(program, ids[0])->type;
    if (operation.op == PLUMB_OP_INT_SELECT)
        operation.type = instruction_at(program, ids[1] ? ids[1] : ids[2])->type;
    operation.traits = inherited_traits(program, &operation);
    if (operands_are_known(program, ids))
        fold(program, &operation);
    return plumb_program_add(program, operation);
}

/* What is known decides branches, so it is rewritten for the picture too. */
static plumb_id add_written(struct plumb_program *program, struct instruction written)
{
    if (rounds(written.op))
        written.immediate =
            (program->relaxed && program->profile.allow.mediump_ulp > 0) * IS_RELAXED |
            program->precise * IS_PRECISE;
    if (written.op == PLUMB_OP_MUL && written.operands[0] == written.operands[1])
        written = (struct instruction){.op = PLUMB_OP_SQUARE,
                                       .operands = {written.operands[0]},
                                       .immediate = written.immediate};
    for (int i = 0; written.op == PLUMB_OP_MUL && i < 2; i++) {
        plumb_id factor = plumb_look_through(program, written.operands[i], 0, &(bool){false});
        enum plumb_op inner = plumb_as_written(program, factor).op;
        if (!program->precise && (inner == PLUMB_OP_MUL || inner == PLUMB_OP_SQUARE))
            written.immediate |= IS_NESTED_PRODUCT;
    }
    if (!program->picture_only || operands_are_known(program, written.operands)) {
        program->auxiliary = true;
        written.rewritten = plumb_as_rewritten(program, written);
        program->auxiliary = false;
    }
    return plumb_operation(program, written);
}

/* A 0 that is a sum of uniforms, such as 1 - u, may not be one to a compiler that regroups it. */
static bool has_terms(const struct plumb_program *program, plumb_id id)
{
    id = plumb_look_through(program, id, IS_RELAXED, &(bool){false});
    return !program->precise && is_sum(plumb_as_written(program, id).op);
}

plumb_id plumb_emit(struct plumb_program *program, enum plumb_op op, plumb_id a, plumb_id b,
                    plumb_id c)
{
    PLUMB_DEFAULT_FPU;
    if (op >= PLUMB_OP_BARE_ADD || a >= program->length || b >= program->length ||
        c >= program->length)
        plumb_fail(&program->error, PLUMB_BAD_INPUT, "plumb_emit: no such operation or operand");
    if (program->error.cause != PLUMB_NO_ERROR)
        return 0;

    plumb_id same = unchanged(program, op, a, b, c);
    if (same != NO_ID && !(is_sum(op) && has_terms(program, same == a ? b : a)))
        return same;
    struct instruction written = {.op = op, .operands = {a, b, c}};
    const bool selects = op == PLUMB_OP_SELECT || op == PLUMB_OP_INT_SELECT;
    for (int i = 0; program->varied.pinned && i < (selects ? 1 : 3); i++)
        written.operands[i] = plumb_pinned(program, written.operands[i]);
    plumb_id result = add_written(program, written);
    if (program->varied.pinned)
        return selects ? result : plumb_pinned(program, result);
    if (program->profile.rules.legal_run || program->varied.by) {
        program->auxiliary = true;
        result = (program->varied.by ? plumb_as_varied : plumb_as_legal_run)(program, result);
        program->auxiliary = false;
    } else if (same != NO_ID) {
        result = EMIT(COMPILED, same, result);
    } else if (program->profile.rules.arithmetic != PLUMB_ARITHMETIC_RULE_IEEE) {
        result = plumb_as_compiled(program, result);
    }
    return program->relaxed && rounds(op) ? plumb_emit(program, PLUMB_OP_MEDIUMP, result, 0, 0)
                                          : result;
}

void plumb_relax(struct plumb_program *program, bool relaxed)
{
    program->relaxed = relaxed;
    if (relaxed && program->profile.allow.mediump_ulp > 0)
        program->open_methods |= PLUMB_OPEN_HALVES;
}

bool plumb_precise(struct plumb_program *program, bool precise)
{
    bool was = program->precise;
    program->precise = precise;
    return was;
}

plumb_id plumb_input(struct plumb_program *program, int slot)
{
    if (slot < 0 || slot >= PLUMB_IN_COUNT)
        plumb_fail(&program->error, PLUMB_BAD_INPUT, "a program has no input %d", slot);
    else if (program->replaced_inputs[slot])
        return program->replaced_inputs[slot];
    return plumb_program_add(program,
                             (struct instruction){.op = PLUMB_OP_INPUT, .immediate = slot});
}

void plumb_replace_input(struct plumb_program *program, int slot, plumb_id id)
{
    if (slot >= 0 && slot < PLUMB_IN_COUNT)
        program->replaced_inputs[slot] = id;
}

void plumb_sample_chain(struct plumb_program *program, int texture, int levels, bool nearest,
                        const plumb_id at[3], plumb_id rgba[4])
{
    if (texture < 0 || texture > UINT16_MAX) {
        plumb_fail(&program->error, PLUMB_BAD_INPUT, "a program has no texture %d", texture);
        texture = 0;
    }
    for (int channel = 0; channel < 4; channel++) {
        int32_t immediate = levels << SAMPLE_LEVELS_SHIFT | texture << SAMPLE_TEXTURE_SHIFT |
                            (nearest ? SAMPLE_NEAREST : 0) | channel;
        rgba[channel] =
            plumb_program_add(program, (struct instruction){.op = PLUMB_OP_SAMPLE,
                                                            .operands = {at[0], at[1], at[2]},
                                                            .immediate = immediate});
    }
}

void plumb_sample(struct plumb_program *program, int texture, bool nearest, plumb_id u, plumb_id v,
                  plumb_id rgba[4])
{
    plumb_sample_chain(program, texture, 0, nearest, (const plumb_id[]){u, v, 0}, rgba);
}

plumb_id plumb_quad(struct plumb_program *program, plumb_id id, int keep, int set)
{
    if (instruction_at(program, id)->known)
        return id;
    return plumb_program_add(program,
                             (struct instruction){.op = PLUMB_OP_QUAD,
                                                  .operands = {id},
                                                  .immediate = (keep & 3) | (set & 3) << 2});
}

static void open_region(struct plumb_program *program, enum plumb_op op, plumb_id condition)
{
    if (++program->nesting > PLUMB_MAX_NESTING)
        plumb_fail(&program->error, PLUMB_BAD_INPUT,
                   "branches and loops are nested more than %d deep", PLUMB_MAX_NESTING);
    program->region = plumb_program_add(
        program, (struct instruction){.op = op, .operands = {condition}, .open = true});
}

static void close_region(struct plumb_program *program, enum plumb_op opener, enum plumb_op op,
                         plumb_id condition)
{
    if (program->error.cause != PLUMB_NO_ERROR)
        return;
    struct instruction *region = instruction_at(program, program->region);
    if (region->op != opener) {
        plumb_fail(&program->error, PLUMB_BAD_INPUT, "%s has no start", plumb_op_info(op)->name);
        return;
    }
    region->open = false;
    program->region = region->region;
    program->nesting--;
    plumb_program_add(program, (struct instruction){.op = op, .operands = {condition}});
}

void plumb_branch(struct plumb_program *program, plumb_id condition)
{
    open_region(program, PLUMB_OP_BRANCH, condition);
}

void plumb_branch_end(struct plumb_program *program)
{
    close_region(program, PLUMB_OP_BRANCH, PLUMB_OP_BRANCH_END, 0);
}

void plumb_loop(struct plumb_program *program, int count, plumb_id *carried)
{
    for (int i = 0; i < count; i++)
        carried[i] = plumb_program_add(
            program, (struct instruction){.op = PLUMB_OP_CARRY,
                                          .type = instruction_at(program, carried[i])->type,
                                          .traits = instruction_at(program, carried[i])->traits &
                                                    MAY_BE_UNWRITTEN,
                                          .operands = {carried[i]}});
    open_region(program, PLUMB_OP_LOOP, 0);
}

/* A carried value changes at the end of the turn, so whatever is read there must be a copy. */
static plumb_id settled(struct plumb_program *program, plumb_id id)
{
    bool changes = instruction_at(program, id)->op == PLUMB_OP_CARRY;
    return changes ? EMIT(COPY, id) : id;
}

void plumb_loop_end(struct plumb_program *program, int count, const plumb_id *carried,
                    const plumb_id *next, plumb_id again)
{
    PLUMB_DEFAULT_FPU;
    again = settled(program, again);
    for (int i = 0; i < count; i++)
        settled(program, next[i]); /* made now, before any is overwritten, and found again below */
    for (int i = 0; i < count; i++) {
        plumb_id id = plumb_program_add(
            program, (struct instruction){.op = PLUMB_OP_CARRY_ON,
                                          .operands = {carried[i], settled(program, next[i])}});
        if (id == 0)
            continue;
        instruction_at(program, carried[i])->immediate = (int32_t)id;
        instruction_at(program, carried[i])->traits |=
            instruction_at(program, next[i])->traits & MAY_BE_UNWRITTEN;
    }
    close_region(program, PLUMB_OP_LOOP, PLUMB_OP_LOOP_END, again);
}
