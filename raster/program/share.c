/* Uniforms are constants, so each draw has programs of its own. But draws that differ only in their
 * uniforms mostly have the same instructions with other numbers, and those compile to the same
 * steps.
 */
#include "program/lookup.h"
#include "program/segments.h"

#include <stdlib.h>

static bool is_alike(const struct instruction *a, const struct instruction *b)
{
    return a->op == b->op && memcmp(a->operands, b->operands, sizeof a->operands) == 0 &&
           a->immediate == b->immediate && a->rewritten == b->rewritten && a->known == b->known &&
           a->disputed == b->disputed && a->region == b->region;
}

static bool reads_same_images(const struct plumb_binding *a, const struct plumb_binding *b)
{
    return a->first + images_below(a, a->levels) == b->first + images_below(b, b->levels);
}

static bool can_lend(const struct routine *lender, const struct plumb_program *program,
                     const bool *wanted)
{
    const struct plumb_program *other = lender->program;
    if (other->length != program->length || other->lookup_count != program->lookup_count ||
        memcmp(other->outputs, program->outputs, sizeof other->outputs) != 0)
        return false;
    bool alike = true;
    for (int slot = 0; slot < PLUMB_OUT_COUNT; slot++)
        alike &= exists(lender->outputs[slot]) ==
                 (program->outputs[slot] != NO_ID && (!wanted || wanted[slot]));
    for (plumb_id id = 0; alike && id < program->length; id++)
        alike = is_alike(instruction_at(other, id), instruction_at(program, id));
    for (uint32_t i = 0; alike && i < program->lookup_count; i++)
        alike = reads_same_images(&((const struct lookup *)other->lookups.data)[i].binding,
                                  &((const struct lookup *)program->lookups.data)[i].binding);
    return alike;
}

static const struct routine *_Atomic *entry_for(struct routine_table *table,
                                                const struct plumb_program *program)
{
    uint32_t hash = program->length;
    for (plumb_id id = 0; id < program->length; id++)
        hash =
            31 * hash + instruction_at(program, id)->op + instruction_at(program, id)->operands[1];
    return &table->lenders[scramble(hash) % ROUTINE_TABLE_SIZE];
}

const struct routine *plumb_find_lender(struct routine_table *table,
                                        const struct plumb_program *program, const bool *wanted)
{
    const struct routine *lender = *entry_for(table, program);
    return lender && can_lend(lender, program, wanted) ? lender : NULL;
}

void plumb_offer_routine(struct routine_table *table, const struct routine *routine)
{
    *entry_for(table, routine->program) = routine;
}

bool plumb_borrow_steps(struct routine *routine, const struct routine *lender)
{
    const struct plumb_program *program = routine->program;
    const struct plumb_allowances allow = routine->allow;
    struct ends *_Atomic *const summaries = routine->summaries;
    const int summary_count = routine->summary_count;
    *routine = *lender;
    routine->program = program;
    routine->allow = allow;
    routine->summaries = summaries;
    routine->summary_count = summary_count;
    routine->steps.allocation = routine->constant_ids.allocation = NULL;
    routine->constants = (struct buffer){0};
    /* A segment's code depends on some of its constants. */
    routine->segments = calloc((size_t)lender->segment_count + 1, sizeof *routine->segments);
    routine->segment_count = routine->segments ? lender->segment_count : 0;
    for (int i = 0; i < routine->segment_count; i++)
        routine->segments[i].contents = lender->segments[i].contents;
    return routine->segments;
}
