/* A routine is a program made ready for one reading: dead code is gone, known values are in a
 * table, and every other value has a place in a small file of registers. */
#ifndef PLUMB_PROGRAM_ROUTINE_H
#define PLUMB_PROGRAM_ROUTINE_H

#include "program/program.h"

/* Turns a value that varies only from line to line into a whole block. */
#define OP_SPREAD PLUMB_OP_COUNT
/* Comes before the steps of the segment that it has the number of: see segments.h. */
#define OP_SEGMENT (PLUMB_OP_COUNT + 1)

/* Triangles are shaded in stamps of 4 x 4 pixels, each one row of lanes. */
enum { STAMP = 4 };

struct operand {
    int32_t offset;   /* in words; negative where an input or output does not exist */
    uint8_t stride;   /* words from row to row: 0 if every row is the same */
    uint8_t constant; /* in the routine's table, not in the registers */
};

/* A step's notes. The first two are shifted by the number of an operand. */
enum {
    LAST_USE = 1,             /* nothing reads the operand afterwards */
    OPERAND_REACHES_QUAD = 8, /* a neighbouring pixel may read the operand, or what is made of it */
    REACHES_QUAD = 64,        /* likewise, a result */
    OUTLIVES_SEGMENT = 128,   /* a result is read after the step's segment */
};

struct step {
    enum plumb_op op;
    bool whole;                /* runs on every row, and not on one */
    bool grid;                 /* SAMPLE: u is one row of columns, and v is one row of lines */
    uint8_t notes, loop_depth; /* a loop holds its end, and not its start */
    /* As the instruction's. BRANCH, LOOP_END: the step at the region's other end. */
    int32_t immediate;
    /* Offsets, negative for a channel that nothing reads. Only SAMPLE has four; and a LOAD of
     * values from an image, for the channels from its access's on. */
    int32_t results[4];
    struct operand operands[3];
    plumb_id source;
};

/* A lookup, a STORE or an ATOMIC has `count` values, three to each of the steps just before it. */
static inline struct operand argument_of(const struct step *step, int index, int count)
{
    return step[index / 3 - divide_up(count, 3)].operands[index % 3];
}

/* Routines with the same options that may lend their steps to later ones, and must outlive their
 * use. It starts as zeros, and any number of threads may compile with it. */
enum { ROUTINE_TABLE_SIZE = 64 };
struct routine_table {
    const struct routine *_Atomic lenders[ROUTINE_TABLE_SIZE];
};

struct routine_options {
    bool ranges;
    /* The block is a rectangle of the screen. What depends on x alone is then computed once for its
     * 16 columns, and what depends on y alone once for its 16 lines. */
    bool grid;
    bool picture_only; /* ranges that need hold the picture alone, and not every correct GPU */
    bool one_row;      /* for the second pass of the bounds, which runs one row at a time */
    bool stores;       /* the caller does the steps that touch written memory */
    bool stamps;       /* each row is a stamp */
    struct generator *generator; /* or NULL: all is interpreted */
    /* If not NULL, the textures that it will run with. Generated code can then do some taps. */
    const struct plumb_texture *textures;
    int texture_count;
    struct routine_table *table; /* or NULL */
    const bool *wanted;          /* by output slot; NULL for all that the program writes */
};

struct ends;

struct routine {
    const struct plumb_program *program;
    struct plumb_allowances allow;
    bool ranges, picture_only, uses_quads, uses_lookups;
    int step_count, summary_count;
    int input_count, texture_count; /* one more than the highest that it reads */
    size_t register_words;
    struct buffer steps, constants;
    struct buffer constant_ids; /* the instruction of each */
    int constant_count;
    struct generator *generator;
    const struct plumb_texture *textures; /* as in its options */
    struct segment *segments;
    int segment_count;
    struct ends *_Atomic *summaries; /* by access, for plumb_load_box */
    struct operand inputs[PLUMB_IN_COUNT], outputs[PLUMB_OUT_COUNT];
    bool reaches_quad[PLUMB_IN_COUNT]; /* as a step's note, for each input */
};

/* The program must outlive the routine. Free the routine after a failure too. */
bool plumb_routine_compile(struct routine *routine, const struct plumb_program *program,
                           struct routine_options options, struct plumb_error *error);
/* For a vertex program, given a hash of each input's data. Two with the same hash give the same
 * positions on any one GPU. It is 0 if they pass through a loop, a table or a texture. False
 * without memory. */
bool plumb_position_hash(const struct routine *routine, const uint64_t *inputs, uint64_t *hash);

/* share.c, for plumb_routine_compile. A routine that borrows has no constants yet. */
const struct routine *plumb_find_lender(struct routine_table *table,
                                        const struct plumb_program *program, const bool *wanted);
bool plumb_borrow_steps(struct routine *routine, const struct routine *lender);
void plumb_offer_routine(struct routine_table *table, const struct routine *routine);

void plumb_routine_free(struct routine *routine);

static inline bool exists(struct operand operand)
{
    return operand.offset >= 0;
}

#endif
