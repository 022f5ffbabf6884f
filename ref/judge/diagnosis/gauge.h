/* Measures how near a picture comes to a capture. That is far cheaper than its bounds would be. */
#ifndef PLUMB_JUDGE_GAUGE_H
#define PLUMB_JUDGE_GAUGE_H

#include "judge/diagnosis/diagnosis.h"

struct gauge {
    struct comparison comparison;
    const struct plumb_image *picture; /* the scene's own */
    struct plumb_rect window;          /* where most of the detail is wrong */
    float most;                        /* that one pixel counts for */
    int columns;
    struct span_sums *sums; /* of the scene's own picture, for each span of each row */
    struct span window_rows[SPAN];
};

/* Start from all zeros, and free `sums` afterwards. */
bool plumb_gauge_init(struct gauge *gauge, const struct plumb_evidence *evidence,
                      struct plumb_error *error);

/* Adds to `compared` the number of pixels that had to be looked at one by one. */
struct misfit plumb_gauge_read(const struct gauge *gauge, const struct plumb_image *picture,
                               bool whole, double *compared);

/* The capture less `picture`, in the window; 0 at edges, where a GPU may be far off. */
bool plumb_gauge_errors(const struct gauge *gauge, const struct plumb_image *picture,
                        float errors[WINDOW_VALUES]);

#endif
