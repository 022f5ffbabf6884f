/* Leaves the sheets of refine/sheets.h beside a depth target. A fragment's point waits in the
 * queue, in its last fields, until its depth test is known. */
#ifndef PLUMB_PIPELINE_BOUNDS_SHEETS_H
#define PLUMB_PIPELINE_BOUNDS_SHEETS_H

#include "pipeline/bounds/creases.h"
#include "pipeline/bounds/interpolate.h"

/* Here, n is a triangle. */
struct triangle_sheets {
    uint32_t numbers[LANES]; /* 0 for one that is too small to be a sheet, or too much in doubt */
    struct creases creases[LANES];
};

/* `entries` are the triangles' numbers in the pass, and those in `drawn` matter. */
void LEVEL(set_up_sheets)(const struct tile *tile, const struct triangle_ranges *ranges,
                          const struct edges *edges, const struct plane_ranges *planes,
                          const uint32_t *entries, unsigned drawn, struct triangle_sheets *sheets);

/* For the `taken` lanes of a row, from `lane` on. Only those in `clear` are well within. */
void LEVEL(queue_sheet)(const struct tile *tile, const struct triangle_sheets *sheets,
                        const struct sample_points *points, int row, int lane, unsigned taken,
                        unsigned clear);

/* After a row's depth test. `row` is its place in the queue, or NO_ROW if it has no fields. */
void LEVEL(note_sheets)(const struct tile *tile, const struct queued *passed, int row);

#endif
