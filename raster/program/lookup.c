#include "program/lookup.h"

void plumb_add_lookup(struct plumb_program *program, struct lookup lookup,
                      const plumb_id operands[LOOKUP_OPERANDS], plumb_id rgba[4])
{
    lookup.binding.layers = greatest(lookup.binding.layers, 1);
    lookup.binding.samples = greatest(lookup.binding.samples, 1);
    if (plumb_buffer_reserve(&program->lookups, program->lookup_count + 1, sizeof lookup))
        ((struct lookup *)program->lookups.data)[program->lookup_count] = lookup;
    else
        plumb_fail_memory(&program->error);
    /* The number keeps each from being taken for an earlier one, so their steps stay together. */
    const int32_t number = (int32_t)program->lookup_count << SAMPLE_TEXTURE_SHIFT | SAMPLE_LOOKUP;
    struct instruction sample = {.op = PLUMB_OP_SAMPLE,
                                 .type = plumb_shaded_as_integers(lookup.binding.format)
                                             ? PLUMB_TYPE_INT
                                             : PLUMB_TYPE_FLOAT};
    for (int i = 0; i < 3; i++, operands += 3)
        sample.operands[i] = plumb_program_add(
            program, (struct instruction){.op = PLUMB_OP_OPERANDS,
                                          .operands = {operands[0], operands[1], operands[2]},
                                          .immediate = number | i});
    for (int channel = 0; channel < 4; channel++) {
        sample.immediate = number | channel;
        rgba[channel] = plumb_program_add(program, sample);
    }
    program->lookup_count += program->error.cause == PLUMB_NO_ERROR;
}

/* Results may share registers with operands, so each lane is read before it is written. */
void plumb_lookup_lane(const struct machine *machine, const struct step *step, int row, int lane)
{
    unsigned channels = 0;
    for (int i = 0; i < 4; i++)
        channels |= (unsigned)(step->results[i] >= 0) << i;
    const struct routine *routine = machine->routine;
    const struct lookup *lookup = lookup_of(routine->program, step->immediate);
    const int ends = routine->ranges ? 2 : 1;
    int32_t operands[2][LOOKUP_OPERANDS], rgba[2][4] = {{0}};
    for (int i = 0; i < LOOKUP_OPERANDS; i++)
        for (int end = 0; end < ends; end++)
            operands[end][i] = operand_row(machine, lookup_operand(step, i), row)[end * ROW + lane];

    struct weighted_texels read;
    if (!routine->ranges)
        plumb_lookup_value(lookup, machine->textures, operands[0], channels, rgba[0], &read);
    else if (machine->live.rows[row] >> lane & 1)
        plumb_lookup_range(lookup, machine->textures, (const int32_t *[]){operands[0], operands[1]},
                           &routine->allow, channels, rgba);
    for (int i = 0; i < 4; i++)
        for (int end = 0; channels >> i & 1 && end < ends; end++)
            machine->registers[step->results[i] + (row * ends + end) * ROW + lane] = rgba[end][i];
}

void plumb_run_lookup(const struct machine *machine, const struct step *step, int lanes)
{
    for (int lane = 0; lane < machine->rows * ROW; lane++)
        if (!(machine->idle >> lane / lanes & 1))
            plumb_lookup_lane(machine, step, lane / ROW, lane % ROW);
}
