/* What generated code is made of. clang compiles this to LLVM's bitcode, once for each wide
 * instruction set, and the generator inlines calls of it. So an operation has one definition.
 *
 * A pointer is to a vector's first lane, in the layout of the machine's registers. */
#include "program/machine.h"
#include "program/ranges.h"
#include "texture/sample.h"

#define STENCIL __attribute__((always_inline))

#define STENCILS(NAME, name, operands, type)                                                     \
    STENCIL void value_##name(int32_t *to, const int32_t *a, const int32_t *b, const int32_t *c) \
    {                                                                                            \
        store_int(to, value_of(PLUMB_OP_##NAME, load_int(a), load_int(b), load_int(c)));         \
    }                                                                                            \
    STENCIL unsigned range_##name(int32_t *to, const int32_t *a, const int32_t *b,               \
                                  const int32_t *c, const struct plumb_allowances *allow)        \
    {                                                                                            \
        return apply_to_ranges(PLUMB_OP_##NAME, to, a, b, c, allow);                             \
    }
PLUMB_OPERATIONS(STENCILS)

LANE_FUNCTION vfloat decoded(enum plumb_encoding encoding, int bits, const int32_t *word,
                             const int32_t *shift)
{
    return decode_in((struct channel){.encoding = encoding, .bits = bits, .shift = *shift},
                     load_int(word));
}

STENCIL void value_from_byte(int32_t *to, const int32_t *word, const int32_t *shift,
                             const int32_t *c)
{
    store(to, decoded(PLUMB_UNORM, 8, word, shift));
}

STENCIL void value_from_halves(int32_t *to, const int32_t *word, const int32_t *shift,
                               const int32_t *c)
{
    store(to, decoded(PLUMB_HALF, 16, word, shift));
}

/* An integer a over a divisor of 20 bits or fewer, whose reciprocal is b + c. The quotient is at
 * least 2^-45 of itself from a tie, and this errs by under 2^-46 before it rounds. */
STENCIL void value_whole_quotient(int32_t *to, const int32_t *a, const int32_t *b, const int32_t *c)
{
    store(to, fused(load(a), load(b), load(a) * load(c)));
}

STENCIL const int32_t *find_texels(const struct texel_block *blocks, int64_t block, uint64_t vector)
{
    return blocks[block].words + (ptrdiff_t)(vector * LANES / ROW) * blocks[block].stride +
           vector * LANES % ROW;
}

STENCIL void value_move(int32_t *to, const int32_t *from)
{
    store_int(to, load_int(from));
}

STENCIL void range_move(int32_t *to, const int32_t *from)
{
    store_range(to, load_range(from));
}

STENCIL void splat_lanes(int32_t *to, int32_t word)
{
    store_int(to, splat_int(word));
}

/* A vector of a stamp holds whole quads. */
STENCIL void quad_lanes(int32_t *to, const int32_t *from, int32_t immediate)
{
    const struct quad_move move = quad_move_of(immediate, STAMP);
    store_int(to, permute(load_int(from), (count_from(0) & move.kept) | move.added));
}

STENCIL uint64_t any_live(unsigned lanes, const uint16_t *live, uint64_t vector)
{
    return (lanes << vector * LANES % ROW & live[vector * LANES / ROW]) != 0;
}
