/* A screen pass runs a program on every pixel, a block of 16 x 16 at a time.
 *
 * Most of an outline's frame is far from any outline. So the program is first run on ranges, with
 * each lane standing for a square of pixels and each tap reading a survey of its texture. A square
 * whose range stores as one colour is filled. The rest are split and tried again, then shaded. */
#ifndef PLUMB_PIPELINE_SCREEN_H
#define PLUMB_PIPELINE_SCREEN_H

#include "pipeline/engine.h"
#include "texture/survey.h"

#include <stdatomic.h>

/* A job is a strip of up to 16 large squares, each of 4 x 4 blocks. */
enum { SQUARE = 4 * ROW, STRIP = ROW * SQUARE };

struct screen_work {
    struct plumb_engine *engine;
    const struct plumb_pass *pass;
    const struct plumb_texture *textures;
    int width, height, strip_width;
    struct routine pixels, squares;
    struct routine refined; /* as `pixels`, for a block that gets a second pass: it has no grid */
    struct refinement refinement;
    const float *coordinates[2]; /* u and v up to one pixel past the end, or NULL: the ideal ones */
    bool surveyed;
    atomic_int *vain_surveys; /* since small squares were last filled */
    struct survey *surveys;   /* one for each texture that the routine samples */
};

void LEVEL(survey_textures)(void *context, int row, int thread);
void LEVEL(shade_screen)(void *context, int index, int thread);

/* The input that a screen pass gives in `slot`, at pixel number `pixel` along the slot's axis. */
LANE_FUNCTION vfloat screen_input(int slot, vint pixel, int width, int height)
{
    vfloat centre = to_float(pixel) + 0.5f;
    switch (slot) {
    case PLUMB_IN_X:
    case PLUMB_IN_Y: return centre;
    case PLUMB_IN_VARYING: return centre / (float)width;
    case PLUMB_IN_VARYING + 1: return centre / (float)height;
    case PLUMB_IN_INVERSE_W: return splat(1);
    case PLUMB_IN_FRONT: return (vfloat)splat_int(-1);
    default: return splat(0);
    }
}

/* The error of u and v: a GPU gets them from a plane through a triangle twice the screen's size. */
static inline float screen_noise(const struct plumb_allowances *allow)
{
    return 2 * allow->interpolation_ulp * ULP;
}

static inline int screen_input_axis(int slot)
{
    return slot == PLUMB_IN_Y || slot == PLUMB_IN_VARYING + 1;
}

#endif
