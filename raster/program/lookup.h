/* The SAMPLE instructions that go to the general texture unit. */
#ifndef PLUMB_PROGRAM_LOOKUP_H
#define PLUMB_PROGRAM_LOOKUP_H

#include "program/machine.h"
#include "texture/lookup.h"

static inline const struct lookup *lookup_of(const struct plumb_program *program, int32_t immediate)
{
    return (const struct lookup *)program->lookups.data + sample_number(immediate);
}

void plumb_add_lookup(struct plumb_program *program, struct lookup lookup,
                      const plumb_id operands[LOOKUP_OPERANDS], plumb_id rgba[4]);

/* In either reading: one lane, and all that are in busy vectors of so many. */
void plumb_lookup_lane(const struct machine *machine, const struct step *step, int row, int lane);
void plumb_run_lookup(const struct machine *machine, const struct step *step, int lanes);

static inline struct operand lookup_operand(const struct step *step, int index)
{
    return argument_of(step, index, LOOKUP_OPERANDS);
}

#endif
