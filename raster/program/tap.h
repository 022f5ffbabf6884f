/* Hands a SAMPLE step to the texture unit. */
#ifndef PLUMB_PROGRAM_TAP_H
#define PLUMB_PROGRAM_TAP_H

#include "program/machine.h"
#include "texture/sample.h"

/* In place: a copy would read in wide words what was just stored in narrow ones, and stall. */
static inline void aim_tap(struct tap *tap, const struct machine *machine, const struct step *step)
{
    tap->texture = &machine->textures[sample_number(step->immediate)];
    tap->linear =
        tap->texture->sampler.filter == PLUMB_LINEAR && !(step->immediate & SAMPLE_NEAREST);
    tap->grid = step->grid;
    tap->rows = machine->rows;
    tap->live = machine->live.rows;
    tap->idle = machine->idle;
    for (int i = 0; i < 2; i++) {
        tap->at[i] = operand_row(machine, step->operands[i], 0);
        tap->stride[i] = step->operands[i].stride;
    }
    for (int channel = 0; channel < 4; channel++)
        tap->results[channel] =
            step->results[channel] < 0 ? NULL : machine->registers + step->results[channel];
}

/* The same for a step that has a level: on values, and on the ranges of surveys. */
void LEVEL(tap_level_values)(const struct machine *machine, const struct step *step);
void LEVEL(tap_level_surveys)(const struct machine *machine, const struct step *step);

#endif
