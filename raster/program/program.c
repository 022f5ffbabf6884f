/* A program's storage: its instructions, each kept once, its outputs and its names. */
#include "program/memory.h"

#include <stdlib.h>

const struct plumb_op_info *plumb_op_info(enum plumb_op op)
{
    static const struct plumb_op_info table[PLUMB_OP_COUNT] = {
#define DESCRIBE(NAME, name, operands, type) {#name, operands, PLUMB_TYPE_##type},
        PLUMB_OPERATIONS(DESCRIBE)
#undef DESCRIBE
            {"constant", 0, PLUMB_TYPE_FLOAT},
        {"input", 0, PLUMB_TYPE_FLOAT},
        {"sample", 2, PLUMB_TYPE_FLOAT},
        {"operands", 3, PLUMB_TYPE_FLOAT},
        {"quad", 1, PLUMB_TYPE_FLOAT},
        {"load", 3, PLUMB_TYPE_FLOAT},
        {"branch", 1, PLUMB_TYPE_BOOL},
        {"branch_end", 0, PLUMB_TYPE_BOOL},
        {"carry", 1, PLUMB_TYPE_FLOAT},
        {"loop", 0, PLUMB_TYPE_BOOL},
        {"carry_on", 2, PLUMB_TYPE_FLOAT},
        {"loop_end", 1, PLUMB_TYPE_BOOL},
        {"read", 3, PLUMB_TYPE_FLOAT},
        {"arguments", 3, PLUMB_TYPE_FLOAT},
        {"store", 3, PLUMB_TYPE_FLOAT},
        {"atomic", 3, PLUMB_TYPE_INT},
        {"barrier", 2, PLUMB_TYPE_BOOL},
        {"race", 0, PLUMB_TYPE_BOOL},
    };
    return &table[op];
}

struct plumb_program *plumb_program_create(const struct plumb_profile *profile)
{
    struct plumb_program *program = calloc(1, sizeof *program);
    if (!program)
        return NULL;
    program->profile = *profile;
    for (int slot = 0; slot < PLUMB_OUT_COUNT; slot++)
        program->outputs[slot] = NO_ID;
    plumb_float(program, 0);
    if (program->length == 0) {
        plumb_program_destroy(program);
        return NULL;
    }
    return program;
}

void plumb_program_destroy(struct plumb_program *program)
{
    if (!program)
        return;
    plumb_buffer_free(&program->instructions);
    plumb_buffer_free(&program->labels);
    plumb_buffer_free(&program->varied.hazards);
    plumb_free_memories(program);
    plumb_buffer_free(&program->lookups);
    plumb_buffer_free(&program->table);
    free(program);
}

const struct plumb_profile *plumb_program_profile(const struct plumb_program *program)
{
    return &program->profile;
}

uint32_t plumb_program_length(const struct plumb_program *program)
{
    return program->length - program->auxiliary_count;
}

void plumb_program_for_picture(struct plumb_program *program)
{
    program->picture_only = true;
}

void plumb_program_for_picture_alone(struct plumb_program *program)
{
    program->picture_only = program->untraced = true;
}

void plumb_program_follow_direct3d(struct plumb_program *program)
{
    program->follows_direct3d = true;
}

unsigned plumb_program_open_methods(const struct plumb_program *program)
{
    return program->open_methods;
}

void plumb_program_make_invariant(struct plumb_program *program)
{
    program->invariant = true;
}

bool plumb_program_check(const struct plumb_program *program, struct plumb_error *error)
{
    if (program->error.cause != PLUMB_NO_ERROR) {
        *error = program->error;
        return false;
    }
    return program->nesting == 0 ||
           plumb_fail(error, PLUMB_BAD_INPUT, "a branch or loop has no end");
}

enum { KEY_WORDS = 9 };

/* What makes two instructions the same. */
static void key_of(const struct instruction *in, uint32_t key[KEY_WORDS])
{
    const uint32_t words[KEY_WORDS] = {(uint32_t)in->op << 8 | (uint32_t)in->type << 1 |
                                           in->auxiliary,
                                       in->rewritten,
                                       in->operands[0],
                                       in->operands[1],
                                       in->operands[2],
                                       (uint32_t)in->immediate,
                                       (uint32_t)in->number.value,
                                       (uint32_t)in->number.low,
                                       (uint32_t)in->number.high};
    memcpy(key, words, sizeof words);
}

/* The table's entry for this instruction: its id plus one, or 0. */
static plumb_id *entry_for(const struct plumb_program *program,
                           const struct instruction *instruction)
{
    uint32_t key[KEY_WORDS], other[KEY_WORDS], hash = 0;
    key_of(instruction, key);
    for (int i = 0; i < KEY_WORDS; i++)
        hash = ((hash << 13 | hash >> 19) ^ key[i]) * 0x9e3779b1u;
    for (hash ^= hash >> 15;; hash++) {
        plumb_id *entry = (plumb_id *)program->table.data + (hash & (program->table_size - 1));
        if (*entry == 0)
            return entry;
        key_of(instruction_at(program, *entry - 1), other);
        if (memcmp(key, other, sizeof key) == 0)
            return entry;
    }
}

static bool is_pure(enum plumb_op op)
{
    return op < PLUMB_OP_BRANCH;
}

static bool make_room(struct plumb_program *program)
{
    if (plumb_program_length(program) == PLUMB_MAX_INSTRUCTIONS ||
        program->length == 8 * PLUMB_MAX_INSTRUCTIONS)
        return plumb_fail(&program->error, PLUMB_BAD_INPUT,
                          "the shader is longer than %d instructions", PLUMB_MAX_INSTRUCTIONS);
    if (2 * program->length < program->table_size)
        return true;

    uint32_t size = program->table_size ? 2 * program->table_size : 256;
    plumb_buffer_free(&program->table);
    if (!plumb_buffer_reserve(&program->table, size, sizeof(plumb_id)) ||
        !plumb_buffer_reserve(&program->instructions, size / 2, sizeof(struct instruction)))
        return plumb_fail_memory(&program->error);
    program->table_size = size;
    for (plumb_id id = 0; id < program->length; id++)
        if (is_pure(instruction_at(program, id)->op))
            *entry_for(program, instruction_at(program, id)) = id + 1;
    return true;
}

/* Ids depend on the order in which a C compiler evaluates arguments, and this does not. Where the
 * profile says that one expression has one result, it leaves out where the values came from. */
static uint32_t form_of(const struct plumb_program *program, const struct instruction *instruction)
{
    const bool is_run = program->profile.rules.legal_run;
    uint32_t form = scramble(instruction->op);
    if (instruction->op == PLUMB_OP_INPUT && !(is_run && keeps_positions(program)))
        form += (uint32_t)instruction->immediate;
    if (instruction->op == PLUMB_OP_SAMPLE) {
        form += (uint32_t)(instruction->immediate & SAMPLE_LOOKUP
                               ? instruction->immediate & SAMPLE_CHANNEL
                               : instruction->immediate);
        if (is_run && program->profile.allow.repeatable)
            return form;
    }
    for (int i = 0; i < 3 && instruction->operands[i]; i++)
        form = scramble(form ^ instruction_at(program, instruction->operands[i])->form);
    return form;
}

plumb_id plumb_program_add(struct plumb_program *program, struct instruction instruction)
{
    if (program->error.cause != PLUMB_NO_ERROR || !make_room(program))
        return 0;
    instruction.auxiliary = program->auxiliary;
    if (is_pure(instruction.op)) {
        plumb_id *entry = entry_for(program, &instruction);
        plumb_id region = *entry ? instruction_at(program, *entry - 1)->region : 0;
        if (*entry && (region == 0 || instruction_at(program, region)->open))
            return *entry - 1;
        *entry = program->length + 1;
    }
    /* The second pass works a disputed number out where it stands, which a run may skip. */
    const bool is_everywhere =
        (instruction.known && !instruction.disputed) || instruction.op == PLUMB_OP_INPUT;
    instruction.region = is_everywhere ? 0 : program->region;
    instruction.file = program->file;
    instruction.line = program->line;
    if (program->profile.rules.legal_run || program->varied.by)
        instruction.form = form_of(program, &instruction);
    *instruction_at(program, program->length) = instruction;
    program->auxiliary_count += instruction.auxiliary;
    return program->length++;
}

struct instruction plumb_as_written(const struct plumb_program *program, plumb_id id)
{
    const struct instruction *written = instruction_at(program, id);
    if (written->op == PLUMB_OP_COMPILED)
        written = instruction_at(program, written->operands[1]);
    bool open = written->region == 0 || instruction_at(program, written->region)->open;
    return open ? *written : (struct instruction){.op = PLUMB_OP_COPY};
}

plumb_id plumb_look_through(const struct plumb_program *program, plumb_id id, int32_t manner,
                            bool *negative)
{
    for (int depth = 0; depth < 8; depth++) {
        struct instruction written = plumb_as_written(program, id);
        if (written.op != PLUMB_OP_NEG && !(written.op == PLUMB_OP_MEDIUMP && manner & IS_RELAXED))
            break;
        *negative ^= written.op == PLUMB_OP_NEG;
        id = written.operands[0];
    }
    return id;
}

void plumb_output(struct plumb_program *program, int slot, plumb_id id)
{
    if (slot >= 0 && slot < PLUMB_OUT_COUNT)
        program->outputs[slot] = id;
    else
        plumb_fail(&program->error, PLUMB_BAD_INPUT, "a program has no output %d", slot);
}

bool plumb_output_of(const struct plumb_program *program, int slot, plumb_id *id)
{
    if (program->outputs[slot] == NO_ID)
        return false;
    *id = program->outputs[slot];
    return true;
}

void plumb_locate(struct plumb_program *program, const char *file, int line)
{
    program->file = file;
    program->line = line;
    plumb_blame(program, file, line);
}

void plumb_name(struct plumb_program *program, const char *name, enum plumb_type type, int count,
                const plumb_id *ids)
{
    plumb_name_when(program, NO_ID, name, type, count, ids);
}

void plumb_name_when(struct plumb_program *program, plumb_id when, const char *name,
                     enum plumb_type type, int count, const plumb_id *ids)
{
    if (program->label_count == PLUMB_MAX_INSTRUCTIONS)
        return;
    if (!plumb_buffer_reserve(&program->labels, program->label_count + 1, sizeof(struct label))) {
        plumb_fail_memory(&program->error);
        return;
    }
    struct label *label = (struct label *)program->labels.data + program->label_count++;
    *label = (struct label){name, program->file,   program->line, least(count, 4),
                            type, program->length, {0},           when};
    memcpy(label->ids, ids, (size_t)label->count * sizeof *ids);
}
