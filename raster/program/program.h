/* What a program is made of. Only this folder and the trace look inside. */
#ifndef PLUMB_PROGRAM_PROGRAM_H
#define PLUMB_PROGRAM_PROGRAM_H

#include "number/scalar.h"
#include "pool/memory.h"

#include <plumbline/hazard.h>

#define NO_ID UINT32_MAX

/* A value with its range, as program/ranges.h describes them. */
struct number {
    int32_t value, low, high;
};

struct instruction {
    enum plumb_op op;
    enum plumb_type type;
    plumb_id operands[3];
    /* An operation: its manner. INPUT: the slot. SAMPLE: see below. QUAD: keep | set << 2.
     * CARRY: its CARRY_ON. What reaches memory: its access. BARRIER: it orders all memory. */
    int32_t immediate;
    plumb_id
        rewritten; /* 0, or an earlier instruction whose range the bounds take for this one's */
    uint32_t
        form; /* in a legal run or a variation: a hash of the expression, whatever its constants */
    bool known;     /* the same for every pixel: `number` holds it */
    bool disputed;  /* known, but it hangs on a choice that GPUs may make either way */
    bool open;      /* BRANCH, LOOP: not yet ended */
    bool auxiliary; /* added by the engine, to follow what a compiler may do */
    uint8_t traits;
    struct number number;
    plumb_id region; /* the innermost BRANCH or LOOP around it, or 0 */
    const char *file;
    int line;
};

/* What hazards need to know of a value. */
enum { MAY_BE_UNWRITTEN = 1, OF_UNIT_VECTOR = 2, IS_COSINE = 4 };

/* The manner of an operation that rounds. */
enum {
    IS_RELAXED = 1,
    IS_PRECISE = 2,
    IS_NESTED_PRODUCT = 4, /* a factor is itself a product */
};

/* The immediate of a constant. Only NVIDIA's rule tells one from a literal. */
enum { IS_UNIFORM = 1 };

/* A tap is four SAMPLE instructions in a row, one for each channel. With SAMPLE_LOOKUP, their
 * operands are the three OPERANDS instructions just before, and the number in place of the
 * texture's is that of one of the program's lookups. A program for the picture alone may also tap
 * a chain of textures, whose length is in the immediate; the third operand is then the level. */
enum {
    SAMPLE_CHANNEL = 3,
    SAMPLE_NEAREST = 4,
    SAMPLE_TEXTURE_SHIFT = 3,
    SAMPLE_LEVELS_SHIFT = 24,
    SAMPLE_LOOKUP = 1 << 30
};

static inline int sample_number(int32_t immediate)
{
    return (immediate & ((1 << SAMPLE_LEVELS_SHIFT) - 1)) >> SAMPLE_TEXTURE_SHIFT;
}

/* The length of the chain, or 0. */
static inline int sample_levels(int32_t immediate)
{
    return (immediate & ~SAMPLE_LOOKUP) >> SAMPLE_LEVELS_SHIFT;
}

/* A name that the source gave to some values, when `position` instructions had been added. */
struct label {
    const char *name, *file;
    int line, count;
    enum plumb_type type;
    plumb_id position, ids[4];
    plumb_id when; /* a truth: the pixels that get there; or NO_ID for all in its region */
};

/* The state of <plumbline/hazard.h>. */
struct varied {
    const struct plumb_variation *by;
    struct buffer hazards;
    int hazard_count;
    const char *file, *function;
    int line;
    uint64_t file_hash;
    bool pinned, is_total;
};

struct plumb_program {
    struct plumb_profile profile;
    struct varied varied;
    struct buffer instructions, labels, lookups;
    uint32_t length, auxiliary_count, label_count, lookup_count;
    struct buffer memories, accesses; /* program/memory.h */
    int memory_count, access_count;
    plumb_id outputs[PLUMB_OUT_COUNT]; /* NO_ID where nothing was written */
    plumb_id replaced_inputs[PLUMB_IN_COUNT];
    struct plumb_editor *editor; /* <plumbline/edit.h>, or NULL */

    struct buffer table; /* open addressing: finds an instruction that is already there */
    uint32_t table_size;
    plumb_id region;
    int nesting;
    bool relaxed, precise;
    bool auxiliary; /* so is what is added now */
    bool picture_only, untraced, invariant, follows_direct3d;
    unsigned open_methods;
    const char *file;
    int line;
    struct plumb_error error;
};

static inline struct instruction *instruction_at(const struct plumb_program *program, plumb_id id)
{
    return (struct instruction *)program->instructions.data + id;
}

/* Whether another program that works a position out alike must agree on it. */
static inline bool keeps_positions(const struct plumb_program *program)
{
    return program->invariant || program->profile.allow.invariant_positions;
}

/* Appends the instruction or, if it is pure and an equal one is in scope, returns that one. */
plumb_id plumb_program_add(struct plumb_program *program, struct instruction instruction);

/* Appends an operation just as it is, or its result if the operands are known. */
plumb_id plumb_operation(struct plumb_program *program, struct instruction operation);

/* The same in short, where `program` is at hand. */
#define EMIT(name, ...) \
    plumb_operation(program, (struct instruction){.op = PLUMB_OP_##name, .operands = {__VA_ARGS__}})

/* A tap of the chain of `levels` textures from `texture` on. `at` is u, v and a whole level. */
void plumb_sample_chain(struct plumb_program *program, int texture, int levels, bool nearest,
                        const plumb_id at[3], plumb_id rgba[4]);

/* The instruction as the shader wrote it. One from a branch or loop that has ended cannot be taken
 * apart, and passes for a copy. */
struct instruction plumb_as_written(const struct plumb_program *program, plumb_id id);

/* Looks through negations, which it counts in `negative`, and in a relaxed manner through the
 * rounding to mediump. */
plumb_id plumb_look_through(const struct plumb_program *program, plumb_id id, int32_t manner,
                            bool *negative);

static inline bool is_sum(enum plumb_op op)
{
    return op == PLUMB_OP_ADD || op == PLUMB_OP_SUB || op == PLUMB_OP_FMA;
}

static inline bool is_comparison(enum plumb_op op)
{
    return op >= PLUMB_OP_LESS && op <= PLUMB_OP_EQUAL;
}

static inline bool rounds(enum plumb_op op)
{
    return op <= PLUMB_OP_MIX || (op >= PLUMB_OP_FRACT && op <= PLUMB_OP_ATAN2) ||
           op == PLUMB_OP_FROM_INT || op == PLUMB_OP_FROM_UINT;
}

/* Operations on floats that some operands leave undefined. */
static inline bool has_domain(enum plumb_op op)
{
    return op == PLUMB_OP_DIV || op == PLUMB_OP_SQRT || op == PLUMB_OP_RSQRT ||
           op == PLUMB_OP_LOG2 || op == PLUMB_OP_POW || op == PLUMB_OP_ATAN2;
}

static inline bool only_warns(enum plumb_op op)
{
    return op == PLUMB_OP_NEGATIVE_BASE || op == PLUMB_OP_UNORDERED_EDGES;
}

/* Operations that give their first operand in the picture. */
static inline bool only_widens(enum plumb_op op)
{
    return op >= PLUMB_OP_EITHER && op <= PLUMB_OP_UNORDERED_EDGES;
}

/* Instructions that only a dispatch can run. */
static inline bool touches_written_memory(enum plumb_op op)
{
    return op >= PLUMB_OP_READ && op <= PLUMB_OP_BARRIER;
}

static inline bool is_constant(const struct plumb_program *program, plumb_id id, float value)
{
    const struct instruction *instruction = instruction_at(program, id);
    return instruction->op == PLUMB_OP_CONSTANT && instruction->number.value == bits_of(value);
}

/* What the three kinds of compiler make of an operation that is written. rewrites.c: an instruction
 * whose range holds all that any may make of it, or 0 if its own does. compilers.c: `id` by the
 * profile's arithmetic rule. legal_run.c: `id` with each freedom taken at random. */
plumb_id plumb_as_rewritten(struct plumb_program *program, struct instruction written);
plumb_id plumb_as_compiled(struct plumb_program *program, plumb_id id);
plumb_id plumb_as_legal_run(struct plumb_program *program, plumb_id id);

/* How one GPU does its arithmetic. The seed chooses all that is left open. */
struct habits {
    uint32_t seed;
    enum rounding { TO_NEAREST, TOWARD_ZERO, UPWARD, DOWNWARD, AT_RANDOM, ROUNDING_COUNT } rounding;
    bool flushes, halves, rewrites, reciprocates;
};

plumb_id plumb_with_habits(struct plumb_program *program, plumb_id id, struct habits habits);

/* hazards/. The same by the program's variation; those parts of it that others use; and `id` as one
 * point of its range. */
plumb_id plumb_as_varied(struct plumb_program *program, plumb_id id);
plumb_id plumb_outside_domain(struct plumb_program *program, struct instruction written,
                              plumb_id result);
plumb_id plumb_wrap_short(struct plumb_program *program, struct instruction integer);
plumb_id plumb_vary_nan_coordinate(struct plumb_program *program, plumb_id coordinate, int axis);
plumb_id plumb_pinned(struct plumb_program *program, plumb_id id);
/* Marks the dot product of two vectors if it is a cosine. */
void plumb_note_dot(struct plumb_program *program, plumb_id dot, const plumb_id *a,
                    const plumb_id *b, int count);

/* known_results.c. For a minimum or a maximum: the same, as the other operand where one is surely
 * NaN; or 0. */
plumb_id plumb_without_nan(struct plumb_program *program, struct instruction extreme);
/* For a selection of the lesser or greater of two: the same as a minimum or maximum; or 0. */
plumb_id plumb_as_extreme(struct plumb_program *program, struct instruction selection);
/* Whether it is t t (3 - 2 t) of a t that is clamped to 0..1. */
bool plumb_is_hermite(const struct plumb_program *program, struct instruction product);
/* It is at most 1 in size, if it is a component of a vector that is normalised with a guard. Else
 * 0. */
plumb_id plumb_as_unit_component(struct plumb_program *program, struct instruction written);
/* For the bounds of smoothstep's clamped `rise` over `width`, where its edges may be equal; or 0.
 */
plumb_id plumb_step_share(struct plumb_program *program, plumb_id from, plumb_id to, plumb_id rise,
                          plumb_id width);

/* The allowances for an operation in this manner. */
struct plumb_allowances plumb_allowances_for(const struct plumb_allowances *allow, enum plumb_op op,
                                             int32_t manner);

/* One operation on one number each, by the same definitions that run on lanes. */
struct number plumb_fold(enum plumb_op op, const struct number operands[3],
                         const struct plumb_allowances *allow);

#endif
