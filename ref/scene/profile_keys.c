#include "scene/profile_keys.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define RULE(name, text, ...)                                                   \
    {                                                                           \
#name, PLUMB_KEY_CHOICE, PLUMB_FIELD(struct plumb_profile, rules.name), \
            .help = text, .choices = NAMES(__VA_ARGS__)                         \
    }
#define ALLOW(name, low, high, text)                                             \
    {                                                                            \
#name, PLUMB_KEY_NUMBERS, PLUMB_FIELD(struct plumb_profile, allow.name), \
            .help = (text), .least = (low), .most = (high)                       \
    }
#define FLAG(name, text)                                                                     \
    {                                                                                        \
#name, PLUMB_KEY_FLAG, PLUMB_FIELD(struct plumb_profile, allow.name), .help = (text) \
    }

const struct plumb_key plumb_rule_keys[] = {
    RULE(filter, "How a bilinear tap weighs its texels", "ideal", "nvidia"),
    RULE(store, "How a value becomes a code", "nearest", "nvidia"),
    RULE(arithmetic, "How a shader's operations round", "ieee", "fused", "nvidia", "swiftshader",
         "phone"),
    RULE(triangles, "How triangles are clipped, placed and interpolated", "ideal", "nvidia",
         "llvmpipe", "swiftshader"),
    RULE(lod, "How derivatives choose levels and anisotropic taps", "ideal", "llvmpipe",
         "swiftshader"),
    RULE(derivatives, "Which pixels of a quad dFdx, dFdy and fwidth subtract", "any", "fine",
         "first-line", "second-line"),
    {0},
};

/* Each least value is what the picture itself does under the ideal rules. The greatest vertex and
 * viewport errors are those that binning leaves a margin for. */
const struct plumb_key plumb_allowance_keys[] = {
    ALLOW(vertex_pixels, 0x1p-9, 0.25, "How far snapping may move a vertex along each axis"),
    ALLOW(unclipped_pixels, 0, 0.25, "The same for planes laid through corners behind the eye"),
    ALLOW(viewport_ulp, 2, 4, "The divide by w and the viewport transform"),
    ALLOW(clip_ulp, 1, 64, "A clipped vertex, relative to its edge's larger end"),
    ALLOW(interpolation_ulp, 1, 0x1p14, "A plane, relative to its terms across the viewport"),
    ALLOW(tap_texels, 0x1p-9, 0.5, "How far a tap may land from its coordinate"),
    ALLOW(filter_codes, 0x1p-10, 64, "A bilinear tap among unequal 8-bit texels, in 255ths"),
    ALLOW(srgb_filter_share, 0, 1, "How much less it gives among sRGB texels, of the brightest"),
    ALLOW(lod_levels, 0, 1, "The level of detail, beyond the specifications' bracket"),
    ALLOW(lod_stretch, 0, 1, "How far that bracket's top is raised, as a share of the scale"),
    ALLOW(store_codes, 0, 0.9995, "A store to a normalised format; 0: just as the rule has it"),
    ALLOW(srgb_codes, 0, 0.9995, "A conversion to or from sRGB; 0: just as the rule has it"),
    ALLOW(add_ulp, 1, 0x1p14, "An inexact sum, relative to its terms"),
    ALLOW(multiply_ulp, 1, 0x1p14, "An inexact product"),
    ALLOW(divide_ulp, 1, 0x1p14, "A quotient"),
    ALLOW(root_ulp, 1, 0x1p14, "sqrt and inversesqrt"),
    ALLOW(exp2_ulp, 1, 0x1p14, "exp2, to which the argument adds twice its size"),
    ALLOW(log2_ulp, 1, 0x1p14, "log2, relative to the result"),
    ALLOW(log2_absolute, 0, 0x1p-4, "log2, beyond that"),
    ALLOW(sine_absolute, 0x1p-23, 0x1p-4, "sin and cos, to which the argument adds its rounding"),
    ALLOW(atan_ulp, 2, 0x1p18, "atan"),
    ALLOW(mediump_ulp, 0, 0x1p16, "Each result that a shader declares mediump"),
    ALLOW(line_pixels, 0, 4, "How far a line may stray, and a step that points' sizes may have"),
    FLAG(exact_arithmetic, "Whether an operation on certain operands gives the picture's value"),
    FLAG(literal_powers,
         "Whether a scalar's pow(x, 1.0) or pow(x, 2.0) is defined for a negative x"),
    FLAG(short_coordinates, "Whether a nearest tap's coordinate may be cut to 16 fraction bits"),
    FLAG(float_srgb_filter, "Whether sRGB texels are filtered in float32"),
    FLAG(cutting_filter, "Whether each step of a filter may round 8-bit texels down"),
    FLAG(exact_centres, "Whether a linear tap at an 8-bit texel's centre is just that texel"),
    FLAG(equal_edges, "Whether smoothstep with equal edges is a step"),
    FLAG(repeatable, "Whether one expression of equal values gives results that compare as equal"),
    FLAG(invariant_positions, "Whether every vertex shader is as good as `invariant gl_Position`"),
    FLAG(other_gpus, "Whether the bounds hold the ideal rules beside llvmpipe's or SwiftShader's"),
    {0},
};

float plumb_least_allowance(const struct plumb_key *key, const struct plumb_rules *rules)
{
    const struct {
        const char *name;
        bool applies;
        float least;
    } errors[] = {
        {"store_codes", rules->store == PLUMB_STORE_RULE_NVIDIA, 0.5625f},
        {"store_codes", true, 0.5f},
        {"srgb_codes", true, 0.5f},
        {"filter_codes", rules->filter == PLUMB_FILTER_RULE_NVIDIA, 1.01f},
        {"srgb_filter_share", rules->filter == PLUMB_FILTER_RULE_NVIDIA, 0.009f},
    };
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (errors[i].applies && strcmp(errors[i].name, key->name) == 0)
            return errors[i].least;
    return (float)key->least;
}
