/* How a program's instructions reach memory.
 *
 * A cell is a buffer's word or an image's texel. An access says which cells an instruction can
 * reach: a box of up to four dimensions. The instruction's first operand is the cell's distance
 * from the box's first, summed from indices that are clamped to the box. That sum is monotonic, so
 * the two ends of its range are two opposite corners, and give the smaller box that a GPU may
 * reach.
 *
 * LOAD, READ, STORE and ATOMIC take (distance, when, inside). READ is a load from memory that the
 * program writes. The values of a STORE or an ATOMIC are the operands of the ARGUMENTS before it.
 */
#ifndef PLUMB_PROGRAM_MEMORY_H
#define PLUMB_PROGRAM_MEMORY_H

#include "program/program.h"

#include <plumbline/memory.h>

struct memory {
    struct plumb_memory is;
    uint32_t cell_count;
    const struct plumb_format_info *format; /* NULL for a buffer */
    int layer_shift;                        /* a texel is layer << this, + y * stride + x */
    plumb_id *table;                        /* a table's ids: it owns them, its words and bounds */
};

/* An instruction's immediate numbers one. */
struct access {
    int32_t memory, channel;
    enum plumb_type type;
    enum plumb_atomic atomic;
    uint32_t first;
    int32_t rank;
    uint32_t strides[PLUMB_MAX_INDICES], counts[PLUMB_MAX_INDICES]; /* the longest stride first */
};

static inline const struct access *access_at(const struct plumb_program *program, int32_t index)
{
    return (const struct access *)program->accesses.data + index;
}

static inline const struct memory *memory_at(const struct plumb_program *program, int32_t index)
{
    return (const struct memory *)program->memories.data + index;
}

static inline bool is_flat_image(const struct memory *memory)
{
    return memory->format && memory->is.layer_count == 1;
}

static inline int stored_value_count(const struct memory *memory)
{
    return memory->format ? memory->format->channels : 1;
}

/* Both ends of a range, as program/ranges.h describes them. */
struct ends {
    int32_t low, high;
};

struct ends plumb_ends_anything(enum plumb_type type);
struct ends plumb_ends_hull(enum plumb_type type, struct ends a, struct ends b);

/* A part of an access's box, and a walk through its cells. */
struct box {
    const struct access *access;
    uint32_t low[PLUMB_MAX_INDICES], high[PLUMB_MAX_INDICES], at[PLUMB_MAX_INDICES];
    uint32_t size, cell; /* how many it has, and the one that the walk is at */
};

/* More cells than this are not looked at one by one. */
enum { SMALL_BOX = 256 };

struct box plumb_box_between(const struct access *access, struct ends distance);
struct box plumb_box_whole(const struct access *access);
/* Moves to the next cell. False after the last, when the walk is back at the first. */
bool plumb_box_step(struct box *box);

/* What a range is to hold: every GPU's value with these allowances, or for NULL the picture's. */
struct loader {
    const struct memory *memory;
    const struct access *access;
    const struct plumb_allowances *allow;
};

/* The range of one cell. */
struct ends plumb_load_cell(const struct loader *loader, uint32_t cell);

/* A sparse table of read-only cells: entry i of row n is the hull of the 2^n slices from i on, so
 * any span is the hull of two entries. An access with more slices than this has several in each
 * entry. The first thread to need one makes it, and `summary` keeps it for its owner to free. */
enum { SUMMARY_LENGTH = 1 << 14 };
const struct ends *plumb_summarise(const struct loader *loader, struct ends *_Atomic *summary);
/* The hull of a box of read-only cells. `summary` may be NULL, which is slower. */
struct ends plumb_load_box(const struct loader *loader, struct ends distance,
                           struct ends *_Atomic *summary);
/* One LOAD by access `index`, value and range together. */
struct number plumb_load_number(const struct plumb_program *program, int32_t index,
                                const struct number operands[3],
                                const struct plumb_allowances *allow);

void plumb_free_memories(struct plumb_program *program);

#endif
