/* The machine runs a routine on one block: each step in turn, over all of the block's lanes. */
#ifndef PLUMB_PROGRAM_MACHINE_H
#define PLUMB_PROGRAM_MACHINE_H

#include "number/lanes.h"
#include "program/routine.h"

#include <plumbline/program.h>

struct survey;

/* A loop that ranges cannot settle may well never end, so they give up sooner. */
enum { RANGE_LOOP_STEPS = PLUMB_MAX_LOOP_STEPS / 16, SURVEY_LOOP_STEPS = 1 << 13 };

/* Which lanes matter: bit n of rows[r] is lane n of row r. */
struct lane_set {
    uint16_t rows[BLOCK_ROWS];
};

struct machine {
    const struct routine *routine;
    int32_t *registers; /* routine->register_words of them; the caller fills the inputs */
    const struct plumb_texture *textures;
    int rows;
    struct lane_set live;
    /* Bit n: vector n of the block has no live lane, nor a quad's neighbour of one, in this branch
     * or turn of a loop. Steps that work lane by lane leave it out, so its registers may hold any
     * bits: a step that reads them must not trust them with an address. */
    uint64_t idle;
    int quad_below; /* lanes from a pixel to the one below it: 4 in a stamp, 16 on the screen */

    /* If not NULL, in place of run_ranges. */
    const struct step *(*run_steps)(const struct machine *machine, const struct step *step,
                                    const struct step *end);

    /* Ranges only. With surveys, a lane stands for a whole rectangle of pixels. */
    struct survey *surveys;
    struct plumb_undefined *undefined;

    /* Set by a run: the lanes whose loop had not ended at the limit. Their outputs mean nothing. */
    const struct instruction *ran_away; /* such a loop, or NULL */
    struct lane_set endless;
};

static inline const int32_t *operand_row(const struct machine *machine, struct operand operand,
                                         int row)
{
    const int32_t *base = operand.constant ? machine->routine->constants.data : machine->registers;
    return base + operand.offset + (ptrdiff_t)row * operand.stride;
}

static inline int32_t *input_row(const struct machine *machine, int slot, int row)
{
    struct operand input = machine->routine->inputs[slot];
    return machine->registers + input.offset + (ptrdiff_t)row * input.stride;
}

static inline const int32_t *output_row(const struct machine *machine, int slot, int row)
{
    return operand_row(machine, machine->routine->outputs[slot], row);
}

LANE_FUNCTION uint64_t busy_vectors(const struct machine *machine)
{
    return ~machine->idle & vectors_of_rows(machine->rows);
}

LANE_FUNCTION uint64_t vectors_of_step(const struct machine *machine, const struct step *step)
{
    return step->whole ? busy_vectors(machine) : vectors_of_rows(1);
}

/* Every lane of each quad of a stamp that has one in `lanes`. */
static inline unsigned whole_quads(unsigned lanes)
{
    lanes |= lanes >> 1;
    return ((lanes | lanes >> STAMP) & 0x0505) * 0x33;
}

/* The lanes of a row whose values may be read: those that are live, and the rest of their quads. */
static inline unsigned lanes_read(const struct machine *machine, int row)
{
    unsigned lanes = machine->live.rows[row];
    if (!machine->routine->uses_quads)
        return lanes;
    if (machine->quad_below == STAMP)
        return whole_quads(lanes);
    lanes |= machine->live.rows[row ^ 1];
    return ((lanes | lanes >> 1) & 0x5555) * 3;
}

/* A QUAD step gives lane n the value of lane (n & kept) | added. */
struct quad_move {
    int kept, added;
};

static inline struct quad_move quad_move_of(int32_t immediate, int below)
{
    const int keep = immediate & 3, set = immediate >> 2;
    return (struct quad_move){~((~keep & 1) | (keep & 2 ? 0 : below)),
                              (set & 1) | (set & 2 ? below : 0)};
}

/* How far a run has come. */
struct progress {
    const struct step *step;
    ptrdiff_t budget; /* of steps that loops may repeat */
    int depth;
    struct lane_set outer[PLUMB_MAX_NESTING];
};

static inline void start_progress(struct machine *machine, struct progress *progress)
{
    progress->step = machine->routine->steps.data;
    progress->budget = machine->surveys           ? SURVEY_LOOP_STEPS
                       : machine->routine->ranges ? RANGE_LOOP_STEPS
                                                  : PLUMB_MAX_LOOP_STEPS;
    progress->depth = 0;
    machine->idle = 0;
    machine->ran_away = NULL;
    machine->endless = (struct lane_set){{0}};
}

void LEVEL(run)(struct machine *machine);
/* Runs up to the next step that touches written memory, and returns it for the caller to do. NULL
 * at the end. */
const struct step *LEVEL(resume)(struct machine *machine, struct progress *progress);

/* For LEVEL(run): these run steps from `step` on, and return the first that needs the machine's
 * own attention: a control step, a move between lanes, or `end`. */
const struct step *LEVEL(run_values)(const struct machine *machine, const struct step *step,
                                     const struct step *end);
const struct step *LEVEL(run_ranges)(const struct machine *machine, const struct step *step,
                                     const struct step *end);

void LEVEL(load_values)(const struct machine *machine, const struct step *step);
void LEVEL(load_ranges)(const struct machine *machine, const struct step *step);

/* Adds a use to the list, which stays sorted and keeps the first few. */
void plumb_note_undefined(struct plumb_undefined *list, struct plumb_undefined_use use);

static inline void note_step(const struct machine *machine, const struct step *step,
                             enum plumb_op op)
{
    const struct instruction *source = instruction_at(machine->routine->program, step->source);
    if (machine->undefined)
        plumb_note_undefined(machine->undefined,
                             (struct plumb_undefined_use){op, source->file, source->line});
}

#endif
