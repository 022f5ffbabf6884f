/* A segment as plain data, without its registers and the numbers that differ from draw to draw.
 * Segments that have the same recipe share their code. */
#ifndef PLUMB_GENERATE_RECIPE_H
#define PLUMB_GENERATE_RECIPE_H

#include "program/segments.h"

enum source_kind {
    FROM_STEP,  /* `at` is an earlier step of the segment */
    FROM_BLOCK, /* parameter `at` is a register's offset, for this and the next two */
    FROM_COLUMNS,
    FROM_LINES,
    FROM_TEXELS,    /* `at` is one of the segment's texel blocks */
    FROM_LITERAL,   /* `at` and `high` are the bits */
    FROM_PARAMETER, /* they are indices, which are equal for a range of one number */
};

/* Steps that only generated code has, for values. A tap is a step for each channel: its word, or
 * one of the first two of these, whose second operand is the channel's shift. */
enum { OP_FROM_BYTE = OP_SEGMENT + 1, OP_FROM_HALVES, OP_WHOLE_QUOTIENT, RECIPE_OPS };

/* These have no padding, so that recipes compare as bytes. */
struct source {
    int32_t kind, at, high;
};

struct recipe_step {
    int32_t op, immediate;
    int32_t result; /* the parameter that has the register to store it in, or -1 */
    struct source sources[3];
};

struct recipe {
    int32_t ranges, step_count;
    struct plumb_allowances allow; /* zeros for values */
    struct recipe_step steps[MOST_VALUE_STEPS];
};

enum { MOST_PARAMETERS = 4 * MOST_VALUE_STEPS };

static inline size_t recipe_size(const struct recipe *recipe)
{
    return offsetof(struct recipe, steps) + (size_t)recipe->step_count * sizeof *recipe->steps;
}

/* Returns how many parameters it wrote. */
int plumb_write_recipe(const struct routine *routine, const struct step *marker,
                       struct recipe *recipe, int32_t parameters[MOST_PARAMETERS]);

/* A module of LLVM's IR with one function, a segment_code of this name. The caller frees it. NULL
 * without memory. */
char *plumb_recipe_ir(const struct recipe *recipe, int lanes, const char *name);

#endif
