/* From a fragment program's outputs to stored words, for both kinds of pass. */
#ifndef PLUMB_PIPELINE_OUTPUT_H
#define PLUMB_PIPELINE_OUTPUT_H

#include "program/machine.h"
#include "texture/codec.h"

/* A colour for each lane of some rows. */
struct colors {
    const int32_t *channels[4];
    ptrdiff_t strides[4];
};

/* A channel that the program does not write is 0, or 1 for alpha. */
struct colors LEVEL(output_colors)(const struct machine *machine, int target);

/* Rows of words: plane p of row r starts at words[(p * BLOCK_ROWS + r) * ROW]. */
struct packed {
    _Alignas(64) int32_t words[4 * BLOCK];
};

static inline int32_t *packed_row(struct packed *packed, int plane, int row)
{
    return packed->words + (ptrdiff_t)(plane * BLOCK_ROWS + row) * ROW;
}

void LEVEL(pack_values)(enum plumb_format format, enum plumb_store_rule rule, struct colors colors,
                        int rows, struct packed *packed);
/* The same in any format, for a shader that gives integers or floats. */
void LEVEL(pack_texels)(const struct plumb_format_info *format, bool integers,
                        enum plumb_store_rule rule, struct colors colors, int rows,
                        struct packed *packed);

/* Fills packed[0] and packed[1] with the lower and the upper bounds. The lanes of `unknown`, which
 * may be NULL, get all that the format can hold. */
void LEVEL(pack_ranges)(enum plumb_format format, const struct plumb_profile *profile,
                        struct colors colors, int rows, const struct lane_set *unknown,
                        struct packed packed[2]);

#endif
