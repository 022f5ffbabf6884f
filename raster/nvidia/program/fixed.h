/* NVIDIA's fixed functions that are built from instructions. Only the picture reads them: each
 * result is paired with the ideal one, which the bounds follow. */
#ifndef PLUMB_NVIDIA_PROGRAM_FIXED_H
#define PLUMB_NVIDIA_PROGRAM_FIXED_H

#include "program/program.h"
#include "program/shorthand.h"

#define FLOAT(value) plumb_float(program, (value))
#define INT(value) plumb_int(program, (value))

/* A legal run of another family borrows the bilinear filter and the store, and makes its own
 * choices in the rest. */
static inline bool has_nvidia_lookups(const struct plumb_profile *profile)
{
    return profile->rules.filter == PLUMB_FILTER_RULE_NVIDIA &&
           profile->rules.lod == PLUMB_LOD_RULE_IDEAL &&
           (!profile->rules.legal_run || profile->rules.arithmetic == PLUMB_ARITHMETIC_RULE_NVIDIA);
}

static inline plumb_id masked(struct plumb_program *program, plumb_id x, int32_t mask)
{
    return EMIT(FROM_BITS, EMIT(BIT_AND, EMIT(TO_BITS, x), INT(mask)));
}

/* Toward zero, to so many bits after the leading one. */
static inline plumb_id cut_to_bits(struct plumb_program *program, plumb_id x, int bits)
{
    return masked(program, x, -(1 << (23 - bits)));
}

/* The power of two at or below |x|, and no less than `least`. */
static inline plumb_id leading_bit(struct plumb_program *program, plumb_id x, float least)
{
    return EMIT(MAX, masked(program, x, 0x7f800000), FLOAT(least));
}

/* The copy keeps compilers' rules from looking inside. */
static inline plumb_id in_picture(struct plumb_program *program, plumb_id own, plumb_id ideal)
{
    return EMIT(COPY, EMIT(COMPILED, own, ideal));
}

struct nvidia_level {
    plumb_id lod;  /* in whole 256ths, before any bias */
    plumb_id line; /* of anisotropic taps, as nvidia/texture/line.h packs it; 0 for one tap */
};

/* For a read that has derivatives. Only a 2D texture or array has a line. */
struct nvidia_level plumb_nvidia_level(struct plumb_program *program,
                                       const struct plumb_binding *image,
                                       const struct plumb_read *read);

/* To the nearest half, with ties to even. */
plumb_id plumb_nvidia_nearest_half(struct plumb_program *program, plumb_id x);

/* a[0] * a[1] + b[0] * b[1], as the blender works it out in floats of 10 or 23 fraction bits. */
plumb_id plumb_nvidia_blend_sum(struct plumb_program *program, int bits, const plumb_id a[2],
                                const plumb_id b[2]);

#endif
