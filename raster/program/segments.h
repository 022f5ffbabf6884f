/* A segment is a run of steps that work lane by lane. Generated code takes each vector through all
 * of them in the processor's registers, where the interpreter stores every result. An OP_SEGMENT
 * step comes before the steps, which stay there for the interpreter. */
#ifndef PLUMB_PROGRAM_SEGMENTS_H
#define PLUMB_PROGRAM_SEGMENTS_H

#include "program/routine.h"
#include "texture/sample.h"

#include <stdatomic.h>

/* A bit of a word stands for each step on ranges. A tap counts once for each channel. */
enum { MOST_VALUE_STEPS = 192, MOST_RANGE_STEPS = 48, MOST_TEXEL_BLOCKS = 24 };

/* Runs on the vectors of a block that have a bit in `vectors`, of which there must be one. Returns
 * a bit for each step on ranges that is misused in a `live` lane. `texels` are the segment's
 * texel_blocks. */
typedef uint64_t segment_code(int32_t *registers, const int32_t *parameters, const uint16_t *live,
                              uint64_t vectors, const struct texel_block *texels);

struct segment_contents {
    int step_count;
    /* Each is a step of the segment, counted from its marker, and a plane. */
    int texel_block_count;
    struct {
        uint8_t step, plane;
    } texel_blocks[MOST_TEXEL_BLOCKS];
};

struct segment {
    struct segment_contents contents;
    segment_code *_Atomic code;    /* NULL while it is interpreted */
    struct kernel *_Atomic kernel; /* the generator's. It and the next are set once */
    int32_t *parameters;
};

struct generator {
    /* Told each time that a segment is about to be interpreted. It may give it its code. */
    void (*attend)(struct generator *generator, const struct routine *routine,
                   const struct step *marker, int rows);
};

/* Functions that are called would spill every register, and gain nothing. */
static inline bool is_called(enum plumb_op op)
{
    return (op >= PLUMB_OP_SIN && op <= PLUMB_OP_ATAN2) ||
           (op >= PLUMB_OP_NVIDIA_RECIPROCAL && op <= PLUMB_OP_NVIDIA_SRGB_ALPHA);
}

static inline struct segment *segment_of(const struct routine *routine, const struct step *marker)
{
    return &routine->segments[marker->immediate];
}

static inline const struct plumb_format_info *format_tapped(const struct routine *routine,
                                                            const struct step *tap)
{
    return plumb_format_info(routine->textures[sample_number(tap->immediate)].low->format);
}

/* While steps still name values, of which there are `value_count`: moves the steps that cannot be
 * in a segment ahead of those that can, and marks the segments. False without memory. */
bool plumb_form_segments(struct routine *routine, struct routine_options options,
                         size_t value_count);

#endif
