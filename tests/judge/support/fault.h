/* The catalogue of faults, tests/judge/faults/catalogue.yaml, and their planting in a plan. */
#ifndef TESTS_JUDGE_FAULT_H
#define TESTS_JUDGE_FAULT_H

#include "scene/yaml.h"

#include <plumbline/driver.h>
#include <plumbline/judge.h>

struct catalogue {
    struct plumb_yaml yaml;
    const char *folder;
    const struct plumb_node *faults; /* a list */
};

bool catalogue_open(struct catalogue *catalogue, const char *folder, struct plumb_error *error);
void catalogue_close(struct catalogue *catalogue);

/* The text of one of a fault's keys, or "". */
const char *fault_text(const struct plumb_node *fault, const char *key);

/* The scene that shows the fault. With `faulty`, it also gets the fault's `but` settings. */
bool fault_scene(const struct catalogue *catalogue, const struct plumb_node *fault, bool faulty,
                 struct plumb_frame *frame, struct plumb_error *error);

/* False for a fault that is all in its `but` settings. */
bool fault_is_planted(const struct plumb_node *fault);

/* Changes what a driver will make of the plan, and counts the calls that were changed. */
bool fault_plant(const struct plumb_node *fault, struct plumb_plan *plan, int *changed,
                 struct plumb_error *error);

/* The frame's last picture from the driver, with `fault` planted unless it is NULL. The image stays
 * empty if the fault does not apply to this frame. */
bool fault_capture(struct plumb_driver *driver, const struct plumb_frame *frame,
                   const struct plumb_node *fault, struct plumb_image *image,
                   struct plumb_error *error);

/* Whether some channel of some pixel differs by more than 2 codes of 255. */
bool visibly_different(struct plumb_engine *engine, const struct plumb_image *a,
                       const struct plumb_image *b, bool *different, struct plumb_error *error);

/* Whether legal runs draw what `faulty` has, to within a code, wherever it visibly differs from
 * `right`. No judge can catch such a fault without failing some correct GPU. */
bool fault_is_legal(struct plumb_engine *engine, const struct plumb_plan *plan,
                    const struct plumb_profile *profile, int surface,
                    const struct plumb_image *right, const struct plumb_image *faulty, bool *legal,
                    struct plumb_error *error);

#endif
