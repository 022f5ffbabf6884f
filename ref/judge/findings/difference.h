/* How two pictures of one frame differ, on each pixel's own scale. */
#ifndef PLUMB_JUDGE_FINDINGS_DIFFERENCE_H
#define PLUMB_JUDGE_FINDINGS_DIFFERENCE_H

#include "judge/scale.h"

/* The picture that others are set beside. Each of the two arrays has a byte for each pixel. */
struct baseline {
    struct scale scale;
    double outline;     /* the sum of its pixels' contrasts, or -1 until that is needed */
    uint8_t *explained; /* pixels that earlier findings account for */
    uint8_t *marks;     /* those that differed in the latest comparison */
};

struct difference {
    uint32_t pixels; /* that visibly differ */
    uint32_t fresh;  /* of those, the ones that are not yet explained */
    uint32_t solid;  /* of those, the ones that no edge moving by a pixel explains, up to a limit */
    double outline;  /* the fresh pixels' share of the picture's contrast */
    double total;    /* the sum of all differences, visible or not */
    int x, y;        /* a fresh pixel */
};

/* The picture is borrowed. Destroy it after a failure too. */
bool plumb_baseline_create(struct baseline *baseline, struct plumb_engine *engine,
                           const struct plumb_image *picture, struct plumb_error *error);
void plumb_baseline_destroy(struct baseline *baseline);

/* `first` is the baseline's picture, or one much like it. Without `unexplained_only`, every pixel
 * that differs is fresh. */
struct difference plumb_difference(struct baseline *baseline, const struct plumb_image *first,
                                   const struct plumb_image *second, bool unexplained_only);

/* Adds the marked pixels and their neighbours to those that are explained. */
void plumb_baseline_explain(struct baseline *baseline, const uint8_t *marks);

#endif
