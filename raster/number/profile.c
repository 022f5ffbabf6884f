/* The built-in profiles. Each allowance names its source: a section of the Direct3D 11.3 functional
 * specification (D3D), a chapter of the Vulkan specification, or a measurement. */
#include <plumbline/profile.h>

#include "number/scalar.h"
#include "nvidia/number/functions.h"

#include <stddef.h>
#include <string.h>

#define DESKTOP_ARITHMETIC                                                                   \
    .viewport_ulp = 3,             /* a reciprocal, two products and a sum */                \
        .clip_ulp = 2,             /* D3D 15.4: an interpolation in float32 */               \
        .interpolation_ulp = 2,    /* measured: no specification bounds it */                \
        .add_ulp = 1,              /* Vulkan, precision of operations: either neighbour */   \
        .multiply_ulp = 1,         /* likewise; it also covers fusion */                     \
        .divide_ulp = 3,           /* Vulkan: 2.5, from a quotient that is itself rounded */ \
        .root_ulp = 4,             /* D3D 3.1.3: relative 2^-21 */                           \
        .exp2_ulp = 4,             /* D3D 22.10: relative 2^-21 */                           \
        .log2_ulp = 4,             /* D3D 22.10: relative 2^-21 ... */                       \
        .log2_absolute = 0x1p-21f, /* ... and absolute near 1 */                             \
        .atan_ulp = 4096           /* Vulkan */

#define D3D_SINES .sine_absolute = 0.0008f /* D3D 22.10.20 */

#define DESKTOP                                                                                  \
    DESKTOP_ARITHMETIC, D3D_SINES,                                                               \
        .vertex_pixels = 0x1p-8f, /* D3D 3.4.1: 8 bits; Vulkan gives no direction of rounding */ \
        .tap_texels = 0x1p-8f,    /* D3D 7.18.16.1: 8 bits */                                    \
        .filter_codes = 1.5f,     /* measured: 1.43 on llvmpipe, 1.30 on NVIDIA */               \
        .cutting_filter = true,   /* llvmpipe without pmulhrsw, as on ARM: lp_bld_arit.c */      \
        .exact_centres = true,    /* D3D 19.1.2 */                                               \
        .srgb_filter_share = 0.009f, /* measured on NVIDIA */                                    \
        .lod_levels = 0x1p-4f,       /* lavapipe reports 4 bits */                               \
        .store_codes = 0.6f,         /* D3D 3.2.3.6 */                                           \
        .srgb_codes = 0.7f           /* measured: 0.65 on llvmpipe; D3D 3.2.3.8 allows 0.6 */

/* Specifications leave these open, and every compiler that was measured agrees on them. */
#define MEASURED_COMPILERS .literal_powers = true, .equal_edges = true, .repeatable = true

#define LEAST_PROMISED                                                                      \
    DESKTOP_ARITHMETIC, D3D_SINES,                                                          \
        .vertex_pixels = 0x1p-4f,    /* Vulkan, limits: subPixelPrecisionBits */            \
        .unclipped_pixels = 0x1p-4f, /* measured on SwiftShader */                          \
        .line_pixels = 1,            /* Vulkan, Bresenham Line Segment Rasterization */     \
        .tap_texels = 0x1p-4f,       /* subTexelPrecisionBits */                            \
        .lod_levels = 0x1p-4f,       /* mipmapPrecisionBits */                              \
        .lod_stretch = 0.4143f,      /* Vulkan, Scale Factor Operation: sqrt(2) */          \
        .filter_codes = 4,           /* no bound is specified; Khronos's tests allow 4 */   \
        .store_codes = 0.999f,       /* Vulkan, fixed-point conversion: either neighbour */ \
        .srgb_codes = 0.999f, .srgb_filter_share = 0.009f, /* as portable */                \
        .mediump_ulp = 0x1p13f /* GLSL ES, precision qualifiers: relative 2^-10 */

static const struct plumb_profile profiles[] = {
    /* Measured: llvmpipe computes GLSL ES's mediump and lowp in half precision. */
    {.name = "portable", .allow = {DESKTOP, .mediump_ulp = 0x1p13f, MEASURED_COMPILERS}},
    {
        .name = "nvidia",
        .rules = {.filter = PLUMB_FILTER_RULE_NVIDIA,
                  .store = PLUMB_STORE_RULE_NVIDIA,
                  .arithmetic = PLUMB_ARITHMETIC_RULE_NVIDIA,
                  .triangles = PLUMB_TRIANGLE_RULE_NVIDIA},
        /* Each is the error of the rules above, which were measured on an H200. */
        .allow =
            {
                PLUMB_NVIDIA_FUNCTION_ERRORS,
                .vertex_pixels = 0x1p-9f, /* it snaps to the nearest */
                .viewport_ulp = 3,        /* a reciprocal, two products and a sum */
                .clip_ulp = 2,            /* two weights, their products and their sum */
                .interpolation_ulp = 2,   /* slopes and sums are cut, not rounded */
                .tap_texels = 0x1p-9f, /* to the nearest; tap_position adds the coordinate's cut */
                .filter_codes = 1.01f, /* half a step in the fourth weight, times two ranges */
                .exact_centres = true, /* its weights have 8 bits */
                .srgb_filter_share = 0.009f, /* texels are cut to 7 bits of a shared exponent */
                .store_codes = 0,            /* the rule is exact */
                .srgb_codes = 0.7f,          /* the tables' distance from the curve */
                .add_ulp = 1, /* a compiler may fuse or regroup otherwise than the rule has it */
                .multiply_ulp = 1,      /* likewise */
                .lod_levels = 0x1p-4f,  /* not modelled: as portable */
                .atan_ulp = 4096,       /* likewise */
                .mediump_ulp = 0x1p13f, /* likewise */
                MEASURED_COMPILERS,
                .invariant_positions = true, /* measured on Godot's depth prepass */
            },
    },
    {.name = "minimum", .allow = {LEAST_PROMISED}},
    /* Mesa 22 and 26, through OpenGL and Vulkan. The files are Mesa's. */
    {
        .name = "llvmpipe",
        .rules = {.triangles = PLUMB_TRIANGLE_RULE_LLVMPIPE,
                  .lod = PLUMB_LOD_RULE_LLVMPIPE,
                  .derivatives = PLUMB_DERIVATIVE_RULE_FINE},
        .allow =
            {
                DESKTOP_ARITHMETIC, .sine_absolute = 0x1p-22f, /* measured by the probe */
                .float_srgb_filter = true, /* u_format.c: sRGB does not fit the 8-bit filter */
                .vertex_pixels = 0x1p-9f,  /* lp_setup_tri.c: to the nearest */
                .tap_texels = 0x1p-8f,     /* lp_bld_sample_aos.c: 8 bits */
                .filter_codes = 1.5f,      /* measured: 1.43 */
                .cutting_filter = true,    /* as portable */
                .exact_centres = true,     /* likewise */
                .lod_levels = 0x1p-8f,     /* lp_bld_sample_aos.c: the fraction is cut to 8 bits */
                .store_codes = 0.6f,       /* as portable */
                .srgb_codes = 0.7f,        /* measured: 0.65 */
                .mediump_ulp = 0x1p13f,    /* glsl_parser_extras.cpp: halves, in GLSL ES alone */
                MEASURED_COMPILERS,
                .invariant_positions = true, /* measured on Godot's depth prepass */
            },
    },
    /* As Chromium builds it, with 4 sub-pixel bits and linear filters in float32. The files are
     * SwiftShader's. */
    {
        .name = "swiftshader",
        .rules = {.arithmetic = PLUMB_ARITHMETIC_RULE_SWIFTSHADER,
                  .triangles = PLUMB_TRIANGLE_RULE_SWIFTSHADER,
                  .lod = PLUMB_LOD_RULE_SWIFTSHADER,
                  .derivatives = PLUMB_DERIVATIVE_RULE_FIRST_LINE},
        .allow =
            {
                DESKTOP_ARITHMETIC,
                .vertex_pixels = 0x1p-9f,  /* the picture's own, where its clipper cuts */
                .tap_texels = 0x1p-9f,     /* the picture's own weights */
                .filter_codes = 0x1p-6f,   /* SamplerCore.cpp: two levels blend in 16 bits */
                .lod_levels = 0x1p-10f,    /* there too: two reciprocals of 12 bits */
                .store_codes = 0.501f,     /* PixelRoutine.cpp: a product, rounded to the nearest */
                .srgb_codes = 0.7f,        /* as portable */
                .equal_edges = true,       /* measured on three.js's toon material */
                .short_coordinates = true, /* SamplerCore.cpp, address */
                .float_srgb_filter = true, /* as any other */
                .sine_absolute = 0x1p-21f, /* rounding; the rule adds the polynomial's own error */
            },
    },
    /* No phone was measured, so it has only what the specifications promise. */
    {.name = "mobile",
     .rules = {.arithmetic = PLUMB_ARITHMETIC_RULE_PHONE},
     .allow = {LEAST_PROMISED}},
};

const struct plumb_profile *plumb_profile_at(int index)
{
    return index >= 0 && (size_t)index < sizeof profiles / sizeof *profiles ? &profiles[index]
                                                                            : NULL;
}

const struct plumb_profile *plumb_profile_named(const char *name)
{
    const struct plumb_profile *profile;
    for (int i = 0; (profile = plumb_profile_at(i)); i++)
        if (strcmp(profile->name, name) == 0)
            break;
    return profile;
}

/* The portable allowances hold NVIDIA's fixed functions too, so any that are as wide may take them.
 * Arithmetic, taps and snapping look at the seed themselves. */
struct plumb_profile plumb_profile_legal_run(const struct plumb_profile *profile, uint32_t seed)
{
    const struct plumb_allowances *own = &profile->allow, *wide = &profiles[0].allow;
    struct plumb_profile run = *profile;
    uint32_t habits = scramble(~seed);
    run.rules.legal_run = seed;
    if (habits & 1 && own->filter_codes >= wide->filter_codes &&
        own->tap_texels >= wide->tap_texels && own->srgb_filter_share >= wide->srgb_filter_share &&
        own->srgb_codes >= wide->srgb_codes && !own->float_srgb_filter)
        run.rules.filter = PLUMB_FILTER_RULE_NVIDIA;
    if (habits & 2 && own->store_codes >= wide->store_codes && own->srgb_codes >= wide->srgb_codes)
        run.rules.store = PLUMB_STORE_RULE_NVIDIA;
    if (habits & 4 && run.rules.triangles == PLUMB_TRIANGLE_RULE_IDEAL &&
        own->viewport_ulp >= wide->viewport_ulp && own->clip_ulp >= wide->clip_ulp &&
        own->interpolation_ulp >= wide->interpolation_ulp)
        run.rules.triangles = PLUMB_TRIANGLE_RULE_NVIDIA;
    return run;
}
