/* What makes two vertex programs give the same position, to the bit. */
#include "base/hash.h"
#include "program/routine.h"

#include <stdlib.h>

/* Of an expression: its operations alone, and those with their constants and inputs. The second is
 * 0 if that does not settle its value. */
struct hashes {
    uint64_t shape, value;
};

static struct hashes hash_instruction(const struct instruction *instruction,
                                      const struct hashes *earlier, const uint64_t *inputs)
{
    const struct number number = instruction->number;
    if (instruction->known)
        return (struct hashes){
            1, hash_word(hash_word(FNV_START + 1, (uint32_t)number.value),
                         (uint64_t)(uint32_t)number.low << 32 | (uint32_t)number.high)};
    if (instruction->op >= PLUMB_OP_CONSTANT)
        return (struct hashes){instruction->op,
                               instruction->op == PLUMB_OP_INPUT &&
                                       instruction->immediate <= PLUMB_IN_INSTANCE_INDEX
                                   ? inputs[instruction->immediate]
                                   : 0};
    /* A term that a uniform of 0 switches off changes no bit. */
    const struct hashes a = earlier[instruction->operands[0]],
                        b = earlier[instruction->operands[1]], zero = earlier[0];
    if (instruction->op == PLUMB_OP_COMPILED)
        return b;
    if (instruction->op == PLUMB_OP_MUL && (a.value == zero.value || b.value == zero.value))
        return (struct hashes){hash_word(a.shape, b.shape), zero.value};
    if ((instruction->op == PLUMB_OP_ADD || instruction->op == PLUMB_OP_SUB) &&
        b.value == zero.value)
        return (struct hashes){hash_word(a.shape, b.shape), a.value};
    const uint64_t own =
        hash_word(hash_word(FNV_START, instruction->op), (uint32_t)instruction->immediate);
    struct hashes hashes = {own, own};
    for (int i = 0; i < plumb_op_info(instruction->op)->operands; i++) {
        const struct hashes operand = earlier[instruction->operands[i]];
        hashes.shape = hash_word(hashes.shape, operand.shape);
        hashes.value = hashes.value && operand.value ? hash_word(hashes.value, operand.value) : 0;
    }
    return hashes;
}

bool plumb_position_hash(const struct routine *routine, const uint64_t *inputs, uint64_t *hash)
{
    const struct plumb_program *program = routine->program;
    struct hashes *all = calloc(program->length, sizeof *all);
    if (!all)
        return false;
    for (plumb_id id = 0; id < program->length; id++)
        all[id] = hash_instruction(instruction_at(program, id), all, inputs);
    const struct instruction *x = instruction_at(program, program->outputs[PLUMB_OUT_POSITION]);
    const bool invariant =
        keeps_positions(program) || (x->op < PLUMB_OP_CONSTANT && x->immediate & IS_PRECISE);
    *hash = 1;
    for (int slot = 0; *hash && slot < PLUMB_OUT_COUNT; slot++) {
        if (slot < PLUMB_OUT_POSITION + 4)
            *hash = all[program->outputs[slot]].value
                        ? hash_word(*hash, all[program->outputs[slot]].value)
                        : 0;
        else if (!invariant && exists(routine->outputs[slot]))
            *hash = hash_word(*hash, all[program->outputs[slot]].shape);
    }
    free(all);
    return true;
}
