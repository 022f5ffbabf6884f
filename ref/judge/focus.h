/* Where the second pass is worth its time, in a large and busy frame: on the pixels where the
 * capture is apart from the picture, which may be wrong; and on a sample of all, which shows a
 * faint fault that is everywhere, and how much the bounds would decide. */
#ifndef PLUMB_JUDGE_FOCUS_H
#define PLUMB_JUDGE_FOCUS_H

#include <plumbline/plan.h>

/* Start from all zeros. */
struct focus {
    struct plumb_focus pixels;
    bool is_settled; /* the first capture has said whether there is one */
};

/* NULL if every pixel is to get the second pass. */
static inline const struct plumb_focus *focus_of(const struct focus *focus)
{
    return focus->pixels.marks ? &focus->pixels : NULL;
}

/* False if it is too small for that, whatever it shows. */
bool plumb_focus_may_pay(const struct plumb_image *picture);
bool plumb_focus_add(struct focus *focus, struct plumb_engine *engine,
                     const struct plumb_plan *plan, const struct plumb_image *picture,
                     const struct plumb_image *capture, struct plumb_error *error);
void plumb_focus_destroy(struct focus *focus);

/* As plumb_evidence's `left_out`, for a picture: `left_out`, which may be NULL, and all that is not
 * in the sample. `share` is the sample's. The caller frees it. NULL without memory. */
uint8_t *plumb_focus_unsampled(const struct focus *focus, const struct plumb_image *picture,
                               const uint8_t *left_out, double *share, struct plumb_error *error);

#endif
