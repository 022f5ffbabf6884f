#include "pipeline/geometry.h"
#include "pipeline/screen.h"

#if LANES == 16
#define NAME "avx512"
#elif LANES == 8
#define NAME "avx2"
#elif defined(__SSE2__)
#define NAME "sse2"
#elif defined(__ARM_NEON)
#define NAME "neon"
#else
#define NAME "generic"
#endif

pool_job LEVEL(compute_job); /* compute/compute.h, which is above this folder */

const struct kernels LEVEL(kernels) = {
    .name = NAME,
    .lanes = LANES,
    .survey_textures = LEVEL(survey_textures),
    .shade_screen = LEVEL(shade_screen),
    .shade_vertices = LEVEL(shade_vertices),
    .bin_triangles = LEVEL(bin_triangles),
    .compute_job = LEVEL(compute_job),
    .draw_tile = LEVEL(draw_tile),
};
