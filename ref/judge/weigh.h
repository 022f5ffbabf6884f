/* What weigh.c has beside plumb_weigh. */
#ifndef PLUMB_JUDGE_WEIGH_H
#define PLUMB_JUDGE_WEIGH_H

#include <plumbline/judge.h>

/* Whether its shares and its patch allow a pass. */
bool plumb_decides_enough(const struct plumb_verdict *verdict);

/* doubt.h's marks for each pixel, with no bounds. The caller frees them. NULL on failure. */
uint8_t *plumb_mark_differences(struct plumb_engine *engine, const struct plumb_image *picture,
                                const struct plumb_image *capture, struct plumb_error *error);

#endif
