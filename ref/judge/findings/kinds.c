/* What each kind of hazard is called, what it rests on, and its usual cure. */
#include <plumbline/judge.h>

#include "base/strings.h"

static const struct plumb_hazard_info kinds[PLUMB_HAZARD_KIND_COUNT] = {
    [PLUMB_HAZARD_UNWRITTEN] = {"unwritten", "A value is read before it is written",
                                "GLSL 4.60, 4.3: a variable with no initialiser is undefined",
                                "give it a value where it is declared, or on every path"},
    [PLUMB_HAZARD_UNWRITTEN_OUTPUT] =
        {"unwritten-output", "An output or a channel is not written",
         "GLSL 4.60, 4.3.6: an output that is not written is undefined",
         "write every channel, on every path"},
    [PLUMB_HAZARD_DOMAIN] =
        {"domain", "A function is used outside its domain", "GLSL 4.60, 5.9 and 8.1 to 8.5",
         "keep the argument inside, as with max(x, 0.0), clamp(x, -1.0, 1.0) or max(length, 1e-4)"},
    [PLUMB_HAZARD_NEAR_DOMAIN] =
        {"domain-by-rounding", "Rounding can take a function outside its domain",
         "GLSL 4.60, 4.7.1 and 8.1 to 8.2",
         "clamp the argument, as in pow(max(1.0 - d, 0.0), p) or acos(clamp(d, -1.0, 1.0))"},
    [PLUMB_HAZARD_SMOOTHSTEP] =
        {"smoothstep", "smoothstep has equal or reversed edges",
         "GLSL 4.60, 8.3: it is undefined if edge0 >= edge1",
         "write 1.0 - smoothstep(low, high, x), and keep the edges apart with max(width, 1e-4)"},
    [PLUMB_HAZARD_DIVERGENT] =
        {"divergent", "A derivative is taken in divergent flow",
         "GLSL 4.60, 8.9 and 8.14: derivatives are undefined in non-uniform control flow",
         "take the derivative or the tap before the branch or the discard, or use textureLod or "
         "textureGrad"},
    [PLUMB_HAZARD_INDEX] = {"index", "An index is out of range",
                            "GLSL 4.60, 5.11; OpenGL 4.6, 11.1.3.2 for texelFetch",
                            "clamp the index"},
    [PLUMB_HAZARD_LOOP_COUNTER] = {"loop-counter", "A float counts a loop",
                                   "GLSL 4.60, 4.7.1: the direction of rounding is undefined",
                                   "count with an integer, and work the float out from it"},
    [PLUMB_HAZARD_HALF_OVERFLOW] =
        {"half-overflow", "A half overflows",
         "GLSL ES 3.20, 4.7.1: mediump need only reach 2^14, or 16 bits for an integer",
         "use highp or float here, or scale the value down first"},
    [PLUMB_HAZARD_HALF_UNDERFLOW] = {"half-underflow", "A half vanishes",
                                     "GLSL ES 3.20, 4.7.1: mediump need hold nothing below 2^-14",
                                     "use highp or float here, or keep the value above 0.0001"},
    [PLUMB_HAZARD_SINE] =
        {"sine-hash", "A hash magnifies the error of sin",
         "Vulkan, Precision of GLSL.std.450 Instructions: sin and cos may be off by 2^-11",
         "use an integer hash or a noise texture; or, if the grain may differ, accept this line"},
    [PLUMB_HAZARD_LARGE_ANGLE] =
        {"large-angle", "An angle is too large for sin",
         "Vulkan bounds sin and cos from -pi to pi, and Direct3D 11.3, 22.10.20, up to 100 pi",
         "reduce the angle first, with mod(x, 6.2831853)"},
    [PLUMB_HAZARD_TEXEL_BORDER] = {"texel-border", "Nearest taps land on texel borders",
                                   "Direct3D 11.3, 7.18.16.1: a tap's position has 8 fraction bits",
                                   "aim at texel centres, with offsets of whole texels; or use "
                                   "texelFetch or a linear filter"},
    [PLUMB_HAZARD_DEPTH] =
        {"depth-fight", "Two surfaces are closer than depth can tell apart",
         "Vulkan, Rasterization and Invariance: depth is rounded, and only invariant positions "
         "repeat",
         "move them apart, add a depth offset, push the near plane out or reverse the depth; for "
         "one surface drawn twice, declare gl_Position invariant"},
    [PLUMB_HAZARD_HALF_PRECISION] = {"half-precision", "A half loses precision that shows",
                                     "GLSL ES 3.20, 4.7.1: mediump need only keep 10 bits",
                                     "use highp or float for this value, and for the uniforms, "
                                     "varyings and samplers that it comes from"},
    [PLUMB_HAZARD_DERIVATIVE] =
        {"derivative", "Fine and coarse derivatives differ",
         "GLSL 4.60, 8.14.1: dFdx and dFdy may be either",
         "take the difference of two taps, or name the method, as in dFdxFine"},
    [PLUMB_HAZARD_FILTER] = {"filter", "A linear tap's rounding is magnified",
                             "Direct3D 11.3, 7.18.16.1: a filter's weights have 8 bits",
                             "compare with a threshold such as 0.5, or use a nearest filter"},
    [PLUMB_HAZARD_ROUNDING] =
        {"rounding", "The picture hangs on the last bit of a float",
         "GLSL 4.60, 4.7.1: rounding, fusing and the order of operations are open",
         "compare with a margin, add 0.5 before floor or int, use flat for a varying that is a "
         "whole "
         "number, and keep large values out of differences"},
    [PLUMB_HAZARD_LEVEL] = {"level-of-detail", "GPUs choose different mip levels",
                            "Vulkan, Scale Factor Operation: the formula is open within a range",
                            "judge it without mipmaps, or larger"},
    [PLUMB_HAZARD_NAN] = {"nan", "A NaN reaches a tap or a target", "OpenGL 4.6, 2.3.4.1",
                          "guard what makes it"},
    [PLUMB_HAZARD_ZERO_NORMAL] = {"zero-normal", "A normal has no length",
                                  "GLSL 4.60, 8.5: normalize divides by the length",
                                  "work the mesh's normals out again, or guard the normalize"},
    [PLUMB_HAZARD_FEEDBACK] = {"feedback", "A pass reads what it writes",
                               "OpenGL 4.6, 9.3.1: a feedback loop is undefined",
                               "read a copy, or swap two textures"},
    [PLUMB_HAZARD_RACE] =
        {"race", "Invocations race for memory",
         "GLSL 4.60, 8.16 and 8.17: only a barrier orders invocations",
         "write to a second image or buffer, or put a barrier that all reach between the two"},
    [PLUMB_HAZARD_COVERAGE] = {"coverage", "GPUs may cover different pixels",
                               "Vulkan, Rasterization: vertices are snapped",
                               "move the camera a little, or draw a larger frame"},
    [PLUMB_HAZARD_WIDE_BOUNDS] =
        {"wide-bounds", "The bounds are wide, and no one line makes GPUs differ",
         "small allowances that add up, or a limit of the method",
         "judge an earlier pass, use a driver's own profile, or accept this line"},
    [PLUMB_HAZARD_COARSE_CAPTURE] = {"coarse-capture", "The capture holds less than the pass",
                                     "its format", "save an EXR or a DDS"},
};

const struct plumb_hazard_info *plumb_hazard_info(enum plumb_hazard_kind kind)
{
    return &kinds[kind];
}

static const char *outside_of(const char *function)
{
    static const char *const limits[][2] = {
        {"pow", "is given a negative base, or 0 to a power of 0 or less"},
        {"sqrt", "is given a negative number"},
        {"normalize", "is given a vector of no length"},
        {"acos", "is given a number beyond -1 or 1"},
        {"asin", "is given a number beyond -1 or 1"},
        {"atan", "is given 0 and 0"},
        {"log", "is given 0 or less"},
        {"log2", "is given 0 or less"},
        {"inversesqrt", "is given 0 or less"},
        {"a division", "has a divisor of 0"},
        {"an integer division", "has a divisor of 0"},
        {"%", "has a negative operand"},
        {"a shift", "is by 32 bits or more"},
        {"uint", "is given a negative number"},
        {"int", "is given a number that it cannot hold"},
        {"clamp", "has its limits the wrong way round"},
        {"tanh", "is given a number so large that it may give NaN"},
        {"inverse", "is given a matrix that has none"},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (strcmp(function, limits[i][0]) == 0)
            return limits[i][1];
    return "is outside its domain";
}

#define say(...) append_text(text, PLUMB_REASON_TEXT_SIZE, __VA_ARGS__)

static void say_variable(char *text, const char *name, const char *unnamed)
{
    say(*name ? "'%s'" : "%s", *name ? name : unnamed);
}

void plumb_reason_describe(const struct plumb_reason *reason, char text[PLUMB_REASON_TEXT_SIZE])
{
    const char *name = reason->name, *title = kinds[reason->kind].title;
    text[0] = '\0';
    switch (reason->kind) {
    case PLUMB_HAZARD_UNWRITTEN:
        say_variable(text, name, "a function's result");
        say(" is read before it is written");
        break;
    case PLUMB_HAZARD_UNWRITTEN_OUTPUT:
        say_variable(text, name, "an output");
        say(" is not wholly written");
        break;
    case PLUMB_HAZARD_DOMAIN: say("%s %s", name, outside_of(name)); break;
    case PLUMB_HAZARD_NEAR_DOMAIN: say("rounding can take %s outside its domain", name); break;
    case PLUMB_HAZARD_DIVERGENT:
        say("a derivative or a mipmapped tap is in a branch, or after a discard, that splits a 2x2 "
            "quad");
        break;
    case PLUMB_HAZARD_INDEX:
        say("an index of ");
        say_variable(text, name, "an array");
        say(" is out of range");
        break;
    case PLUMB_HAZARD_LOOP_COUNTER:
        say("a float counter ends on its limit, so rounding decides the number of turns");
        break;
    case PLUMB_HAZARD_HALF_OVERFLOW:
        say("%s overflows the 16 bits of mediump or half", *name ? name : "a value");
        break;
    case PLUMB_HAZARD_HALF_UNDERFLOW:
        say("a value is so small that mediump or half makes it 0");
        break;
    case PLUMB_HAZARD_HALF_PRECISION:
        say("a value needs more than the 10 bits of mediump or half");
        break;
    case PLUMB_HAZARD_SINE: say("the error of %s is magnified, as in a hash", name); break;
    case PLUMB_HAZARD_LARGE_ANGLE: say("%s is given an angle beyond 100 pi", name); break;
    case PLUMB_HAZARD_ZERO_NORMAL:
        say("normalize is given a normal of no length; the meshes have %s", name);
        break;
    case PLUMB_HAZARD_RACE: say("%s", name); break;
    case PLUMB_HAZARD_COVERAGE:
        say("edges or depths pass so near pixel centres that GPUs may draw different triangles");
        break;
    case PLUMB_HAZARD_WIDE_BOUNDS:
        say("the bounds grow wide at %s, %s", name,
            reason->pixels ? "and legal runs differ"
                           : "though no two legal runs were seen to differ");
        break;
    default: say("%c%s", title[1] == 'P' ? *title : lower_case(*title), title + 1);
    }
}
