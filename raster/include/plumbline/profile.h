/* A profile describes a family of GPUs. Its rules choose the arithmetic of the picture; its
 * allowances set the width of the bounds. docs/profiles.md gives the source of every figure. */
#ifndef PLUMBLINE_PROFILE_H
#define PLUMBLINE_PROFILE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum plumb_filter_rule {
    PLUMB_FILTER_RULE_IDEAL,  /* 8-bit weights along each axis, float32 interpolation */
    PLUMB_FILTER_RULE_NVIDIA, /* 21-bit coordinates, four 8-bit weights, fixed-point sums */
};

enum plumb_store_rule {
    PLUMB_STORE_RULE_NEAREST, /* floor(x * 255 + 0.5) */
    PLUMB_STORE_RULE_NVIDIA,  /* cut to four more bits, then round with ties down; blend codes */
};

enum plumb_arithmetic_rule {
    PLUMB_ARITHMETIC_RULE_IEEE,        /* each operation as written, rounded to nearest */
    PLUMB_ARITHMETIC_RULE_FUSED,       /* but a * b + c rounds once */
    PLUMB_ARITHMETIC_RULE_NVIDIA,      /* NVIDIA's compiler and special functions */
    PLUMB_ARITHMETIC_RULE_SWIFTSHADER, /* ieee, with its pow, sines and mediump inversesqrt */
    PLUMB_ARITHMETIC_RULE_PHONE, /* fused, with 16 bits for mediump; engines compile as for phones
                                  */
};

enum plumb_triangle_rule {
    PLUMB_TRIANGLE_RULE_IDEAL,    /* exact clipping, and float32 planes through snapped corners */
    PLUMB_TRIANGLE_RULE_NVIDIA,   /* NVIDIA's clipper, viewport, set-up and interpolators */
    PLUMB_TRIANGLE_RULE_LLVMPIPE, /* ideal, but planes pass through the unsnapped corners */
    PLUMB_TRIANGLE_RULE_SWIFTSHADER, /* corners go to the nearest sixteenth of a pixel */
};

enum plumb_lod_rule {
    PLUMB_LOD_RULE_IDEAL, /* the longer derivative's logarithm; the bounds hold any legal formula */
    PLUMB_LOD_RULE_LLVMPIPE,    /* that, with a logarithm that is straight from half level to half
                                   level */
    PLUMB_LOD_RULE_SWIFTSHADER, /* by quarter levels, with SwiftShader's cubes and anisotropy */
};

/* For dFdx and its like, where the shader leaves the method open. */
enum plumb_derivative_rule {
    PLUMB_DERIVATIVE_RULE_ANY,        /* fine in the picture; the bounds hold all three below */
    PLUMB_DERIVATIVE_RULE_FINE,       /* along the pixel's own line of its quad */
    PLUMB_DERIVATIVE_RULE_FIRST_LINE, /* coarse: along the quad's first row or column */
    PLUMB_DERIVATIVE_RULE_SECOND_LINE,
};

/* The rules that are named llvmpipe or SwiftShader bind the bounds too, as do those for
 * derivatives. */
struct plumb_rules {
    enum plumb_filter_rule filter;
    enum plumb_store_rule store;
    enum plumb_arithmetic_rule arithmetic;
    enum plumb_triangle_rule triangles;
    uint32_t legal_run; /* 0, or the seed of plumb_profile_legal_run */
    enum plumb_lod_rule lod;
    enum plumb_derivative_rule derivatives;
};

/* "ULP" is 2^-23 of the result's magnitude: between one and two steps of a float32. */
struct plumb_allowances {
    float vertex_pixels;     /* how far snapping may move a vertex along each axis */
    float unclipped_pixels;  /* the same for planes laid through corners behind the eye */
    float viewport_ulp;      /* the divide by w and the viewport transform */
    float clip_ulp;          /* a clipped vertex, relative to its edge's larger end */
    float interpolation_ulp; /* a plane equation, relative to its terms across the viewport */
    float tap_texels;        /* how far a tap may land from its coordinate */
    float filter_codes;      /* a bilinear tap among unequal 8-bit texels, in 255ths */
    float srgb_filter_share; /* how much less it gives among sRGB texels, of the brightest */
    float lod_levels;        /* the level of detail, beyond the specifications' bracket */
    float lod_stretch;       /* how far that bracket's top is raised, as a share of the scale */
    float store_codes;       /* a store to a normalised format; below 1 */
    float srgb_codes;        /* a conversion to or from sRGB, on the sRGB side; below 1 */
    float add_ulp;           /* an inexact sum, relative to its largest term */
    float multiply_ulp;
    float divide_ulp;
    float root_ulp; /* sqrt and inversesqrt */
    float exp2_ulp; /* to which the argument adds 2|x| */
    float log2_ulp;
    float log2_absolute;
    float sine_absolute; /* to which the argument adds its own rounding */
    float atan_ulp;
    float mediump_ulp;     /* each result that a shader declares mediump */
    float line_pixels;     /* how far a line may stray; also a step that points' sizes may have */
    bool exact_arithmetic; /* an operation on certain operands gives the picture's value */
    bool literal_powers; /* a scalar's pow(x, 1.0) or pow(x, 2.0) is defined for a negative x too */
    bool short_coordinates; /* a nearest tap's coordinate may be cut to 16 fraction bits */
    bool float_srgb_filter; /* sRGB texels are filtered in float32, and filter_codes spares them */
    bool cutting_filter;    /* each of a bilinear filter's two steps may round a code down */
    bool exact_centres;     /* a linear tap at an 8-bit texel's centre has none of its neighbours */
    bool equal_edges;       /* smoothstep with equal edges is a step */
    bool repeatable;        /* one expression of equal values gives results that compare as equal */
    bool invariant_positions; /* as if every vertex shader said `invariant gl_Position` */
    bool other_gpus; /* the bounds hold the ideal rules as well as llvmpipe's or SwiftShader's */
};

struct plumb_profile {
    char name[64];
    struct plumb_rules rules;
    struct plumb_allowances allow;
};

/* The built-in profiles, from index 0 until NULL. The first, "portable", is the default. */
const struct plumb_profile *plumb_profile_at(int index);

/* NULL if no built-in profile has this name. */
const struct plumb_profile *plumb_profile_named(const char *name);

/* The built-in profile for a driver that calls itself this, or "portable". `subpixel_bits` is what
 * it reports, or 0. With `any_gpu`, the bounds also hold all that those of "portable" do. */
struct plumb_profile plumb_profile_for_driver(const char *name, int subpixel_bits, bool any_gpu);

/* Widens the allowances to those of a driver that reports fewer bits than they assume, unless a
 * rule says what it does. 0 is no report. Returns true if any changed. */
bool plumb_profile_widen(struct plumb_profile *profile, int subpixel_bits, int subtexel_bits,
                         int lod_bits);

/* One GPU of the profile's family, made up from a seed that is not 0. Its picture takes each
 * freedom at random: either rounding, fused or not, sums regrouped, halves, flushed denormals,
 * snapping and so on. It has the same bits on every machine, and lies inside the bounds of
 * `profile`. Draw no bounds with the result itself. */
struct plumb_profile plumb_profile_legal_run(const struct plumb_profile *profile, uint32_t seed);

#ifdef __cplusplus
}
#endif
#endif
