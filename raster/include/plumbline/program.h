/* Programs: what runs for each vertex or pixel.
 *
 * A program is a list of scalar instructions in single-assignment form. It is built once and read
 * three ways: as values (the picture), as ranges (the bounds), and as a trace of one pixel.
 * Uniforms are constants, so an instruction whose operands are known is worked out as it is
 * added, value and range both, and a loop over uniforms is a loop in the code that builds.
 *
 * Building never fails halfway. The first error sticks, later calls do nothing, and
 * plumb_program_check reports it. A finished program may be used by many threads at once.
 * <plumbline/vector.h> adds vectors and the functions that shading languages define by formula. */
#ifndef PLUMBLINE_PROGRAM_H
#define PLUMBLINE_PROGRAM_H

#include <plumbline/error.h>
#include <plumbline/profile.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PLUMB_MAX_INSTRUCTIONS = 1 << 20,
    PLUMB_MAX_NESTING = 64,         /* branches and loops inside one another */
    PLUMB_MAX_LOOP_STEPS = 1 << 22, /* instructions that loops may repeat for one pixel */
    PLUMB_MAX_ATTRIBUTES = 64,      /* scalars, as are the varyings */
    PLUMB_MAX_VARYINGS = 128,
    PLUMB_MAX_TARGETS = 4,
    PLUMB_MAX_CLIP_DISTANCES = 8,
};

/* An instruction's result: 32 bits that hold a float, an integer or a truth (0 or all ones).
 * Id 0 is the constant 0 in every program: 0.0, integer zero and false alike. */
typedef uint32_t plumb_id;

enum plumb_type { PLUMB_TYPE_FLOAT, PLUMB_TYPE_INT, PLUMB_TYPE_BOOL };

/* X(NAME, name, operands, result type). Every operation is defined for every operand. */
#define PLUMB_OPERATIONS(X)                                                                       \
    X(ADD, add, 2, FLOAT)                                                                         \
    X(SUB, sub, 2, FLOAT)                                                                         \
    X(MUL, mul, 2, FLOAT)                                                                         \
    X(DIV, div, 2, FLOAT)                                                                         \
    X(SQUARE, square, 1, FLOAT)                                                                   \
    X(FMA, fma, 3, FLOAT)         /* a * b + c, rounded once */                                   \
    X(MUL_ADD, mul_add, 3, FLOAT) /* a * b + c, rounded twice */                                  \
    X(MIX, mix, 3, FLOAT)         /* a * (1 - c) + b * c */                                       \
    X(NEG, neg, 1, FLOAT)                                                                         \
    X(ABS, abs, 1, FLOAT)                                                                         \
    X(MIN, min, 2, FLOAT) /* min and max ignore one NaN */                                        \
    X(MAX, max, 2, FLOAT)                                                                         \
    X(FLOOR, floor, 1, FLOAT)                                                                     \
    X(CEIL, ceil, 1, FLOAT)                                                                       \
    X(TRUNC, trunc, 1, FLOAT)                                                                     \
    X(ROUND, round, 1, FLOAT) /* ties to even */                                                  \
    X(FRACT, fract, 1, FLOAT)                                                                     \
    X(SQRT, sqrt, 1, FLOAT)                                                                       \
    X(RSQRT, rsqrt, 1, FLOAT)                                                                     \
    X(SIN, sin, 1, FLOAT)                                                                         \
    X(COS, cos, 1, FLOAT)                                                                         \
    X(EXP2, exp2, 1, FLOAT)                                                                       \
    X(LOG2, log2, 1, FLOAT)                                                                       \
    X(POW, pow, 2, FLOAT) /* NaN where GLSL leaves it undefined */                                \
    X(ATAN2, atan2, 2, FLOAT)                                                                     \
    X(LESS, less, 2, BOOL)                                                                        \
    X(LESS_EQUAL, less_equal, 2, BOOL)                                                            \
    X(EQUAL, equal, 2, BOOL)                                                                      \
    X(AND, both, 2, BOOL)                                                                         \
    X(OR, any, 2, BOOL)                                                                           \
    X(NOT, negate, 1, BOOL)                                                                       \
    X(SELECT, select, 3, FLOAT)       /* a ? b : c */                                             \
    X(INT_SELECT, int_select, 3, INT) /* for truths too */                                        \
    X(INT_ADD, int_add, 2, INT)       /* integers wrap */                                         \
    X(INT_SUB, int_sub, 2, INT)                                                                   \
    X(INT_MUL, int_mul, 2, INT)                                                                   \
    X(INT_DIV, int_div, 2, INT) /* a / 0 has all bits set */                                      \
    X(UINT_DIV, uint_div, 2, INT)                                                                 \
    X(INT_MIN, int_min, 2, INT)                                                                   \
    X(INT_MAX, int_max, 2, INT)                                                                   \
    X(BIT_AND, bit_and, 2, INT)                                                                   \
    X(BIT_OR, bit_or, 2, INT)                                                                     \
    X(BIT_XOR, bit_xor, 2, INT)                                                                   \
    X(SHIFT_LEFT, shift_left, 2, INT) /* shifts use the count's low five bits */                  \
    X(INT_SHIFT_RIGHT, int_shift_right, 2, INT)                                                   \
    X(UINT_SHIFT_RIGHT, uint_shift_right, 2, INT)                                                 \
    X(INT_LESS, int_less, 2, BOOL)                                                                \
    X(UINT_LESS, uint_less, 2, BOOL)                                                              \
    X(INT_EQUAL, int_equal, 2, BOOL)                                                              \
    X(TO_INT, to_int, 1, INT) /* toward zero; saturates; NaN gives 0 */                           \
    X(TO_UINT, to_uint, 1, INT)                                                                   \
    X(FROM_INT, from_int, 1, FLOAT)                                                               \
    X(FROM_UINT, from_uint, 1, FLOAT)                                                             \
    X(TO_BITS, to_bits, 1, INT) /* every NaN gives the same bits */                               \
    X(FROM_BITS, from_bits, 1, FLOAT)                                                             \
    X(TO_HALF, to_half, 1, INT) /* the 16 bits of a half, toward zero */                          \
    X(FROM_HALF, from_half, 1, FLOAT)                                                             \
    X(SHORTEN, shorten, 2, FLOAT) /* a, with those of a half's losses that the integer b names */ \
    X(EITHER, either, 2, FLOAT)   /* a in the picture; a GPU may give a, b or anything between */ \
    X(MEDIUMP, mediump, 1, FLOAT) /* a in the picture; a GPU may keep fewer of its bits */        \
    X(MEDIUMP_INT, mediump_int, 2, INT) /* a; a GPU may wrap it into the 65,536 from b up */      \
    /* a, with a warning where the truth c holds and b fails. The first two are undefined there.  \
     */                                                                                           \
    X(DIVERGENT, derivative, 3, FLOAT)                                                            \
    X(UNWRITTEN, unwritten, 3, FLOAT)                                                             \
    X(NEGATIVE_BASE, negative_base, 3, FLOAT)                                                     \
    X(UNORDERED_EDGES, smoothstep, 3, FLOAT)                                                      \
    X(RANDOM, random, 2, FLOAT)     /* from -1 to 1, by a's value and the integer b */            \
    X(FLUSHED, flushed, 2, FLOAT)   /* 0 if a is smaller than b */                                \
    X(RESIDUAL, residual, 2, FLOAT) /* what a + b loses in rounding */                            \
    X(ROUNDED, rounded, 3, FLOAT)   /* a, which has lost b, rounded toward c's sign instead */    \
    X(COPY, copy, 1, INT)                                                                         \
    X(COMPILED, compiled, 2, FLOAT) /* a, in the picture, is what a GPU's compiler makes of b */  \
    X(NVIDIA_RECIPROCAL, nvidia_reciprocal, 1, FLOAT)                                             \
    X(NVIDIA_SQRT, nvidia_sqrt, 1, FLOAT)                                                         \
    X(NVIDIA_RSQRT, nvidia_rsqrt, 1, FLOAT)                                                       \
    X(NVIDIA_SIN, nvidia_sin, 1, FLOAT)                                                           \
    X(NVIDIA_COS, nvidia_cos, 1, FLOAT)                                                           \
    X(NVIDIA_EXP2, nvidia_exp2, 1, FLOAT)                                                         \
    X(NVIDIA_LOG2, nvidia_log2, 1, FLOAT)                                                         \
    X(NVIDIA_POW, nvidia_pow, 2, FLOAT)                                                           \
    X(NVIDIA_SRGB, nvidia_srgb, 1, FLOAT) /* a, once an sRGB target has stored it */              \
    X(NVIDIA_SRGB_ALPHA, nvidia_srgb_alpha, 1, FLOAT)                                             \
    /* The engine's own, for the range of a sum in any order. They have no value. */              \
    X(BARE_ADD, bare_add, 2, FLOAT)                                                               \
    X(TERMS, terms, 3, FLOAT)                                                                     \
    X(REGROUPED, regrouped, 3, FLOAT)                                                             \
    X(PIN, pin, 2, INT) /* one point of a's range; b says that it is a float */

enum plumb_op {
#define PLUMB_ENUMERATE(NAME, name, operands, type) PLUMB_OP_##NAME,
    PLUMB_OPERATIONS(PLUMB_ENUMERATE)
#undef PLUMB_ENUMERATE
    /* The rest are added by the functions of the same name below, not by plumb_emit. */
    PLUMB_OP_CONSTANT,
    PLUMB_OP_INPUT,
    PLUMB_OP_SAMPLE,
    PLUMB_OP_OPERANDS, /* three of the nine that a SAMPLE may have */
    PLUMB_OP_QUAD,
    PLUMB_OP_LOAD,
    PLUMB_OP_BRANCH,
    PLUMB_OP_BRANCH_END,
    PLUMB_OP_CARRY,
    PLUMB_OP_LOOP,
    PLUMB_OP_CARRY_ON,
    PLUMB_OP_LOOP_END,
    PLUMB_OP_READ, /* a load from memory that is written; this and the next four keep their order */
    PLUMB_OP_ARGUMENTS,
    PLUMB_OP_STORE,
    PLUMB_OP_ATOMIC,
    PLUMB_OP_BARRIER,
    PLUMB_OP_RACE, /* no instruction: what struct plumb_undefined calls one */
    PLUMB_OP_COUNT
};

struct plumb_op_info {
    const char *name;
    int operands;
    enum plumb_type type;
};

const struct plumb_op_info *plumb_op_info(enum plumb_op op);

/* A float operation on one or two numbers, for code outside programs whose bits reach a pixel: the
 * C library's sin and pow differ from one machine to the next, and these do not. */
float plumb_evaluate(enum plumb_op op, float a, float b);

/* Input slots. A vertex program reads attribute n from slot n. */
enum {
    PLUMB_IN_VERTEX_INDEX = PLUMB_MAX_ATTRIBUTES, /* an integer */
    PLUMB_IN_INSTANCE_INDEX,                      /* likewise */

    PLUMB_IN_X = 0, /* the pixel's centre: (0.5, 0.5) at the top left */
    PLUMB_IN_Y,
    PLUMB_IN_DEPTH,
    PLUMB_IN_INVERSE_W,
    PLUMB_IN_FRONT,   /* a truth */
    PLUMB_IN_VARYING, /* plus the varying's number; a screen pass has two, u and v */
    PLUMB_IN_POINT_COORD = PLUMB_IN_VARYING + PLUMB_MAX_VARYINGS, /* two, from 0 at the top left */
    PLUMB_IN_PRIMITIVE = PLUMB_IN_POINT_COORD + 2, /* an integer: its number within its instance */
    PLUMB_IN_COUNT
};

/* Output slots. Clip space is Vulkan's: y = -w is the top row, and z runs from 0 to w. */
enum {
    PLUMB_OUT_POSITION = 0,
    PLUMB_OUT_VARYING = 4,
    PLUMB_OUT_POINT_SIZE = PLUMB_OUT_VARYING + PLUMB_MAX_VARYINGS, /* 1 if it is not written */
    PLUMB_OUT_CLIP_DISTANCE,                                       /* plus its number */

    PLUMB_OUT_COLOR = 0,   /* plus 4 * target + channel */
    PLUMB_OUT_SOURCE1 = 4, /* dual-source blending's second colour takes the place of target 1 */
    PLUMB_OUT_DEPTH = 4 * PLUMB_MAX_TARGETS,
    PLUMB_OUT_DISCARD, /* a truth */
    PLUMB_OUT_COUNT = PLUMB_OUT_CLIP_DISTANCE + PLUMB_MAX_CLIP_DISTANCES
};

struct plumb_program;

/* The profile is copied. NULL without memory. */
struct plumb_program *plumb_program_create(const struct plumb_profile *profile);
void plumb_program_destroy(struct plumb_program *program);
const struct plumb_profile *plumb_program_profile(const struct plumb_program *program);
bool plumb_program_check(const struct plumb_program *program, struct plumb_error *error);
/* The instructions that were asked for, without those that the engine adds for the bounds. */
uint32_t plumb_program_length(const struct plumb_program *program);
/* Promises that no bounds will be drawn with it, which makes building quicker. */
void plumb_program_for_picture(struct plumb_program *program);
/* Promises also that it will not be traced, which makes mipmapped taps quicker. */
void plumb_program_for_picture_alone(struct plumb_program *program);

plumb_id plumb_float(struct plumb_program *program, float value);
/* The same for a number that a GPU's compiler would not see. */
plumb_id plumb_uniform_float(struct plumb_program *program, float value);
plumb_id plumb_int(struct plumb_program *program, int32_t value);
plumb_id plumb_bool(struct plumb_program *program, bool value);

/* A placeholder with an empty range: the side of a select that no pixel takes in the end. */
plumb_id plumb_nothing(struct plumb_program *program, enum plumb_type type);

/* Pass 0 for the operands that `op` does not take. */
plumb_id plumb_emit(struct plumb_program *program, enum plumb_op op, plumb_id a, plumb_id b,
                    plumb_id c);

/* While this is on, each operation that rounds is followed by PLUMB_OP_MEDIUMP. */
void plumb_relax(struct plumb_program *program, bool relaxed);

/* The bounds allow for what compilers rewrite, such as the order of a sum, unless this is on: for
 * GLSL's `precise`, and for fixed functions. Returns the setting that it replaces. */
bool plumb_precise(struct plumb_program *program, bool precise);

/* GLSL's `invariant gl_Position`: any other such program that works its position out in the same
 * way gets the same bits. Without it, only a program that is wholly the same does. */
void plumb_program_make_invariant(struct plumb_program *program);

/* What a program leaves to a GPU's habits, which a narrower profile could settle. */
enum {
    PLUMB_OPEN_DERIVATIVES = 1,
    PLUMB_OPEN_LEVELS = 2,
    PLUMB_OPEN_HALVES = 4,
    PLUMB_OPEN_POSITIONS = 8
};

unsigned plumb_program_open_methods(const struct plumb_program *program);

/* For HLSL: a root, a logarithm or a power of a negative number is NaN, which min, max and so
 * saturate pass over. Other languages leave it undefined. */
void plumb_program_follow_direct3d(struct plumb_program *program);

/* `x`. A legal run (<plumbline/profile.h>) moves it by up to `most` either way. */
plumb_id plumb_nudge(struct plumb_program *program, plumb_id x, float most);

/* True if `id` has the same bits for every pixel on every GPU that the profile admits. */
bool plumb_certain(const struct plumb_program *program, plumb_id id, uint32_t *bits);

plumb_id plumb_input(struct plumb_program *program, int slot);
/* From now on plumb_input gives `id` for the slot, or the input again if `id` is 0. A tool can so
 * ask what a shader would do with other coordinates, without knowing the shader. */
void plumb_replace_input(struct plumb_program *program, int slot, plumb_id id);
void plumb_output(struct plumb_program *program, int slot, plumb_id id);
/* False if nothing was written to the slot. */
bool plumb_output_of(const struct plumb_program *program, int slot, plumb_id *id);

/* One tap of the draw's texture number `texture`. `nearest` overrides the sampler's filter. */
void plumb_sample(struct plumb_program *program, int texture, bool nearest, plumb_id u, plumb_id v,
                  plumb_id rgba[4]);

/* `id` as another pixel of the 2x2 quad has it. Pixels are numbered x + 2 * y, and pixel n reads
 * pixel (n & keep) | set. */
plumb_id plumb_quad(struct plumb_program *program, plumb_id id, int keep, int set);

/* A masked branch. What is computed inside is meaningful only where `condition` holds, and leaves
 * through a select. The engine skips the branch when no pixel in hand takes it. */
void plumb_branch(struct plumb_program *program, plumb_id condition);
void plumb_branch_end(struct plumb_program *program);

/* A loop that runs at least once, and again while `again` holds for any pixel in hand.
 *
 * plumb_loop replaces each of `carried` by a value that starts as it and takes `next` at the end
 * of each turn, the last included. A pixel that has left goes on computing with the others, so
 * carry a truth `running`, and carry each result as select(running && leaving, x, result),
 * starting from plumb_nothing. That form also keeps ranges tight when the exit is uncertain. */
void plumb_loop(struct plumb_program *program, int count, plumb_id *carried);
void plumb_loop_end(struct plumb_program *program, int count, const plumb_id *carried,
                    const plumb_id *next, plumb_id again);

/* Sets the source line of the instructions that follow. Strings are not copied, here or in
 * plumb_name: they must outlive the program. */
void plumb_locate(struct plumb_program *program, const char *file, int line);

/* Names one to four values for the trace. */
void plumb_name(struct plumb_program *program, const char *name, enum plumb_type type, int count,
                const plumb_id *ids);
/* The same for only those pixels where the truth `when` holds. The others in a branch or a loop
 * may be there just to keep their quad whole. */
void plumb_name_when(struct plumb_program *program, plumb_id when, const char *name,
                     enum plumb_type type, int count, const plumb_id *ids);

/* The places where bounds met an operation whose result a GPU need not define. */
enum { PLUMB_MAX_UNDEFINED = 16 };
struct plumb_undefined {
    int count;
    struct plumb_undefined_use {
        enum plumb_op op;
        const char *file; /* as given to plumb_locate, or NULL */
        int line;
    } uses[PLUMB_MAX_UNDEFINED];
};

#ifdef __cplusplus
}
#endif
#endif
