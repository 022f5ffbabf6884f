/* From SPIR-V to a program. Uniforms are constants, so the module is interpreted as the program is
 * built: each word of each value is the id of the instruction that computes it. Calls are inlined
 * by making them, and a branch whose condition is certain is simply followed.
 *
 * Nothing about the module is trusted. The first fault sticks, and later steps do nothing. */
#ifndef PLUMB_SHADER_LOWERING_H
#define PLUMB_SHADER_LOWERING_H

#include "shader/source/source.h"
#include "shader/spirv/module.h"

#include <plumbline/hazard.h>
#include <plumbline/memory.h>
#include <plumbline/run.h>

/* A word of the state that no pixel on this path will read. Where paths meet, the other's wins. */
#define UNSET UINT32_MAX

/* Some words of a variable. Each index that is not certain chooses among `count` places. */
struct pointer {
    uint32_t variable, type;
    const char *name; /* of the variable, or of the last member that was stepped into */
    /* Where they are: in the program's memory, or else among the variable's own words. */
    bool in_memory;
    struct plumb_address at;
    /* In a buffer, decorations give the layout. These are in words. */
    bool in_buffer;
    const struct plumb_block *blocks; /* it is at an array of blocks, which are bound to these */
    uint32_t column_stride, row_stride;
    uint32_t component, vector_width; /* if it is at one certain component of a vector */
};

/* What is known about an id only while it is being run. */
struct activity {
    uint32_t open; /* a block: how many constructs wait for it. A function: it is running */
    uint32_t seen; /* by the latest search */
    struct pointer *target;     /* a parameter that is a pointer */
    struct plumb_block *blocks; /* a variable that is bound: one, or one for each element */
    struct place stored;        /* a variable: the user's line that last wrote to it */
};

struct lowering {
    struct plumb_program *program;
    const struct spv_module *module;
    const struct source *source; /* NULL if the module names its own files */
    struct place place;
    uint32_t line_at;    /* its OpLine. Steps count from there, so defines elsewhere move none */
    struct place blamed; /* the last that was in the user's own text */
    const char *path_of_stage;
    struct plumb_error *error;
    bool failed;

    plumb_id *fixed, *state;
    struct activity *activities;
    const struct plumb_binding *images; /* by the number that an image's word holds */
    uint32_t image_count;
    plumb_id inverse_w;
    bool in_vertex; /* or in a compute shader, which has no quads either */
    bool in_compute;
    int shared_memory;
    bool fenced;      /* buffers and images have had a memory barrier, and no write since */
    bool needs_quads; /* a pixel's neighbours must keep up with it */

    bool demotes;       /* a discarded pixel runs on for its neighbours' sake, as in HLSL */
    plumb_id unwritten; /* a float that nothing has been stored in */

    struct path {
        plumb_id mask; /* the pixels that get here */
        /* The same, by only those conditions that can make a derivative undefined. */
        plumb_id in_step;
    } path;
    uint32_t function;
    struct loop *loop;
    int depth, nesting;
    uint32_t searches, choices;
    int64_t effort; /* left to spend */
};

void plumb_lower_refuse(struct lowering *l, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void plumb_lower_invalid(struct lowering *l, const struct spv_op *op);
/* False once the lowering has failed. */
bool plumb_lower_spend(struct lowering *l, int64_t effort);

/* Sets up `l`, whose fields up to `error` are given, with the constants and global variables. The
 * caller then fills the inputs, runs the entry point, reads the outputs, and ends it. */
bool plumb_lower_begin(struct lowering *l);
void plumb_lower_entry(struct lowering *l);
void plumb_lower_end(struct lowering *l);

/* Any instruction that neither starts nor ends a block. */
void plumb_lower_op(struct lowering *l, const struct spv_op *op);

/* Each of these returns false if the instruction is not one of its own. */
bool plumb_lower_memory(struct lowering *l, const struct spv_op *op);
bool plumb_lower_storage_op(struct lowering *l, const struct spv_op *op);
bool plumb_lower_composite(struct lowering *l, const struct spv_op *op);
bool plumb_lower_float(struct lowering *l, const struct spv_op *op);
bool plumb_lower_integer(struct lowering *l, const struct spv_op *op);
bool plumb_lower_matrix(struct lowering *l, const struct spv_op *op);
bool plumb_lower_image(struct lowering *l, const struct spv_op *op);
/* For these, `op` has had its set and its number taken off the operands. */
bool plumb_lower_function(struct lowering *l, uint32_t number, const struct spv_op *op);
bool plumb_lower_bits(struct lowering *l, uint32_t number, const struct spv_op *op);
void plumb_lower_inverse(struct lowering *l, bool determinant_only, const struct spv_op *op);
void plumb_lower_call(struct lowering *l, const struct spv_op *op);

/* ---- Values ---- */

struct words {
    plumb_id *at;
    uint32_t count;
};

/* Where an id's words are, whether they are set or not. */
struct words plumb_lower_storage(const struct lowering *l, uint32_t id);
/* An operand's words. Their count is 0 if it is not a value. */
struct words plumb_lower_words(struct lowering *l, const struct spv_op *op, uint32_t index);
/* An operand that must be a scalar or a vector. */
struct plumb_vec plumb_lower_operand(struct lowering *l, const struct spv_op *op, uint32_t index);
/* Sets the result, which must have `count` words. */
void plumb_lower_give(struct lowering *l, const struct spv_op *op, const plumb_id *ids,
                      uint32_t count);

/* `value`, which a GPU need not give unless `defined` holds. */
plumb_id plumb_lower_defined_if(struct lowering *l, plumb_id defined, plumb_id value);
/* A derivative that is taken here: undefined unless the whole quad has come this way. */
struct plumb_vec plumb_lower_derive(struct lowering *l, struct plumb_vec value, int axis,
                                    enum plumb_derivative kind);
/* What a word of this type may become in mediump. */
struct plumb_vec plumb_lower_mediump(struct lowering *l, uint32_t type, struct plumb_vec value);
plumb_id plumb_lower_select(struct lowering *l, enum plumb_type kind, plumb_id condition,
                            plumb_id yes, plumb_id no);

/* ---- hazards.c ---- */

/* Goes to a line of the source. */
void plumb_lower_locate(struct lowering *l, struct place place);
/* What the variable `id`, or an OpUndef, holds before anything is stored in it. */
plumb_id plumb_lower_undefined(struct lowering *l, enum plumb_type kind, uint32_t id);
/* Lists that as a hazard, if these words of it may still be so. */
void plumb_lower_note_read(struct lowering *l, uint32_t id, const char *name, const plumb_id *words,
                           uint32_t count);
/* A word of an output that the shader has no way to write. `id` is the output, or 0. */
plumb_id plumb_lower_left_out(struct lowering *l, uint32_t id, const char *name, plumb_id value);
/* `word`, which is read through `pointer`; or what a GPU may find past the array's end. */
plumb_id plumb_lower_if_indexed(struct lowering *l, const struct pointer *pointer,
                                enum plumb_type kind, plumb_id word);
/* `pointer`, or the nearest element, which a GPU may write to in place of one that is not there. */
struct pointer plumb_lower_aim_store(struct lowering *l, struct pointer pointer);
/* Runs what may have just been done another way, where its operands leave it undefined. */
void plumb_lower_vary(struct lowering *l, const struct spv_op *op);
void plumb_lower_vary_function(struct lowering *l, uint32_t number, const struct spv_op *op);
void plumb_lower_enter_function(struct lowering *l, uint32_t number);
/* A loop's `condition`, which a GPU may take either way if a float counter ties with its limit. */
plumb_id plumb_lower_loop_test(struct lowering *l, plumb_id condition);

bool plumb_lower_pointer(struct lowering *l, uint32_t id, struct pointer *pointer);
/* The truth that each of its indices is in range. */
plumb_id plumb_lower_inside(struct lowering *l, const struct pointer *pointer);
/* As many words as the pointer's type has. */
void plumb_lower_load(struct lowering *l, const struct pointer *pointer, plumb_id *into);
void plumb_lower_store(struct lowering *l, const struct pointer *pointer, const plumb_id *from);

/* Steps into the part that a certain index names, or with an `id` into the one that it chooses. */
void plumb_lower_step(struct lowering *l, struct pointer *pointer, uint32_t index,
                      const plumb_id *id);
/* The same two for a pointer into memory. */
void plumb_lower_load_memory(struct lowering *l, const struct pointer *pointer, plumb_id *into);
void plumb_lower_store_memory(struct lowering *l, const struct pointer *pointer,
                              const plumb_id *from);

/* A compute shader's built-in input. */
struct plumb_vec plumb_lower_compute_input(struct lowering *l, uint32_t builtin,
                                           const uint32_t groups[3]);

/* For a function that is given a pointer, or that returns a struct, for its second result. */
void plumb_lower_give_two(struct lowering *l, const struct spv_op *op, struct plumb_vec first,
                          struct plumb_vec second);

/* ---- steps.c ---- */

enum { MAX_EDITED = 64 };
/* The words of an operand that is stored at `to`, or for NULL returned. An editor may change them
 * into `room`. */
struct words plumb_lower_stored(struct lowering *l, const struct spv_op *op, uint32_t index,
                                const struct pointer *to, plumb_id room[MAX_EDITED]);
/* The condition of a choice or an `if`. */
struct plumb_vec plumb_lower_test(struct lowering *l, const struct spv_op *op);
/* Call it once the result is set, of a load `from` a variable, or for NULL of a part of a value. */
void plumb_lower_swizzled(struct lowering *l, const struct spv_op *op, const struct pointer *from);

#endif
