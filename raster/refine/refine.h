/* The second pass of the bounds, over the lanes that ranges leave wide. docs/bounds.md has the
 * method.
 *
 * It reads the same routine, 16 lanes at a time. Each value keeps its range, and gains an affine
 * form (forms.h), so that errors which values share can cancel. Each also remembers which uncertain
 * choice it owes most of its width to. Where an output is still wide, the lane is run again for
 * each side of that choice, and so on up to a budget. */
#ifndef PLUMB_REFINE_REFINE_H
#define PLUMB_REFINE_REFINE_H

#include "number/interval.h"
#include "program/machine.h"

#include <plumbline/image.h>

/* How narrow an output must be for a lane to be left alone. */
struct aim {
    int slot;
    enum plumb_type type;
    float absolute, relative; /* its width may be their sum, the second times its magnitude */
    float least, most;        /* a store clamps it to these */
};

/* What the lanes of one routine share. */
struct refinement {
    struct routine routine; /* for one row */
    int aim_count;
    struct aim aims[4 * PLUMB_MAX_TARGETS + 2];
    const struct plumb_profile *profile;
    /* Where the first four aims go, if later passes are to be told their alternatives. */
    struct plumb_alternatives *alternatives;
    enum plumb_format format;
    const struct plumb_focus *focus; /* or NULL */
    int width, height;               /* of the targets */
};

/* Lanes that are visibly wide go first, and have a budget of their own. A great many that are only
 * a filter's error wide would else use it up. */
enum { TIERS = 2 };
#define COARSE_AIM 0x1p-4f

/* Of a job's blocks just before, those that gained nothing. Each halves the next one's budget. */
struct failures {
    int by_tier[TIERS];
};

/* Whether a float misses the aim, and `coarse` too. */
LANE_FUNCTION vint is_too_wide(const struct aim *aim, struct interval ends, float coarse)
{
    const vfloat low = confine(ends.low, aim->least, aim->most),
                 high = confine(ends.high, aim->least, aim->most);
    const vfloat allowed = fmaxf(aim->absolute, coarse) +
                           fmaxf(aim->relative, coarse) * lesser(magnitude(low), magnitude(high));
    return is_nan(ends.low) | ((low != high) & ~(high - low <= allowed));
}

/* A block that has just been run on ranges. */
struct refining {
    const struct refinement *refinement;
    struct machine *machine; /* its outputs, and `endless`, are narrowed in place */
    struct lane_set wanted;
    struct failures *failures;

    /* An input of the block, as it was before the run: RANGE_ROW words. */
    const int32_t *(*input)(const struct refining *refining, int slot, int row,
                            int32_t room[RANGE_ROW]);
    /* May be NULL, and give NULL. A row of an input's nominal values, and one of how far its error
     * may be from the error that its quad shares. */
    const int32_t *(*quad_error)(const struct refining *refining, int slot, int row);
    void *context;

    /* For alternatives: each row's first pixel. They are left in `found`, which starts as NULLs,
     * for the caller to store. */
    int origins[BLOCK_ROWS][2];
    struct texel_choices *(*found)[ROW];
};

/* `memory` is the thread's own. False without memory. */
bool LEVEL(refine)(struct refining *refining, struct buffer *memory);

#endif
