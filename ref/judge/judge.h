/* A judge's insides, for the files that drive its renderings themselves. */
#ifndef PLUMB_JUDGE_JUDGE_H
#define PLUMB_JUDGE_JUDGE_H

#include "judge/focus.h"

#include <plumbline/judge.h>

struct plumb_judge {
    struct plumb_engine *engine;
    const struct plumb_plan *plan;
    struct plumb_profile profile;
    struct plumb_judge_options options;
    struct plumb_rendering picture, bounds;
    /* Another surface that stands for a capture. */
    struct plumb_rendering stand_in_picture, stand_in_bounds;
    int stand_in, last_drawn;
    /* What the bounds were drawn for, if not for any capture; and the captures in hand. */
    struct focus focus;
    const struct plumb_captured *captures;
    int capture_count;
    bool needs_proof;  /* legal runs may vouch for nothing */
    uint8_t *left_out; /* of the latest capture, as in plumb_evidence; or NULL */
    bool *needs;       /* room for as many again */
    bool drawn[];      /* by surface */
};

/* Fills the capture's verdict, with no diagnosis. A blank picture does not change its outcome.
 * `left_out` is as in plumb_evidence. */
bool plumb_judge_weigh(struct plumb_judge *judge, struct plumb_captured *captured,
                       const uint8_t *left_out, struct plumb_error *error);

/* findings/reasons.c. For an inconclusive verdict: weighs it again without what its scene accepts;
 * and gives it its reasons. `stand_in` is the surface that the capture is, or PLUMB_NO_SURFACE. */
bool plumb_judge_leave_out(struct plumb_judge *judge, struct plumb_captured *captured,
                           struct plumb_error *error);
bool plumb_judge_explain(struct plumb_judge *judge, struct plumb_captured *captured, int stand_in,
                         struct plumb_error *error);

/* `defined` is whether nothing that a specification leaves undefined shows in the surface. */
bool plumb_judge_is_defined(struct plumb_judge *judge, const struct plumb_captured *captured,
                            bool *defined, struct plumb_error *error);

/* habits.c. Either may turn an inconclusive verdict into a pass. The second includes the first. */
bool plumb_judge_try_sample(struct plumb_judge *judge, struct plumb_captured *captured,
                            struct plumb_error *error);
bool plumb_judge_look_again(struct plumb_judge *judge, struct plumb_captured *captured,
                            struct plumb_error *error);

/* Gives the verdict the profile's name, and the undefined operations that the bounds have met. */
void plumb_judge_name_doubts(const struct plumb_judge *judge, struct plumb_verdict *verdict);

/* Makes it inconclusive, since this pass is not modelled. */
void plumb_verdict_set_aside(struct plumb_verdict *verdict, const struct plumb_plan_pass *pass);

#endif
