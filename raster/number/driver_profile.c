/* The profile that a driver's name and limits call for. */
#include <plumbline/profile.h>

#include <string.h>

static bool widen(float *allowance, int bits)
{
    /* Eight bits widen nothing: a profile that allows less than their step models such a GPU. */
    if (bits <= 0 || bits >= 8 || *allowance >= 1 / (float)(1 << bits))
        return false;
    *allowance = 1 / (float)(1 << bits);
    return true;
}

bool plumb_profile_widen(struct plumb_profile *profile, int subpixel_bits, int subtexel_bits,
                         int lod_bits)
{
    struct plumb_allowances *allow = &profile->allow;
    const bool vertices = profile->rules.triangles != PLUMB_TRIANGLE_RULE_SWIFTSHADER &&
                          widen(&allow->vertex_pixels, subpixel_bits);
    if (vertices) /* SwiftShader is the one such driver that was measured */
        widen(&allow->unclipped_pixels, subpixel_bits);
    const bool taps = widen(&allow->tap_texels, subtexel_bits);
    const bool levels =
        profile->rules.lod == PLUMB_LOD_RULE_IDEAL && widen(&allow->lod_levels, lod_bits);
    return vertices || taps || levels;
}

/* None of SwiftShader's numbers is above portable's. */
static struct plumb_profile swiftshader_or_other(void)
{
    struct plumb_profile profile = *plumb_profile_named("swiftshader");
    strcpy(profile.name, "swiftshader or portable");
    profile.allow = plumb_profile_named("portable")->allow;
    profile.allow.short_coordinates = profile.allow.other_gpus = true;
    profile.allow.exact_centres = false;
    profile.rules.derivatives = PLUMB_DERIVATIVE_RULE_ANY;
    return profile;
}

struct plumb_profile plumb_profile_for_driver(const char *name, int subpixel_bits, bool any_gpu)
{
    /* Builds of SwiftShader other than Chromium's have 8 bits. */
    if (strstr(name, "SwiftShader"))
        return any_gpu || subpixel_bits > 4 ? swiftshader_or_other()
                                            : *plumb_profile_named("swiftshader");
    if (strstr(name, "llvmpipe"))
        return *plumb_profile_named(any_gpu ? "portable" : "llvmpipe");
    /* "nvidia" is one GPU's, and much of what engines use was not measured on it. */
    struct plumb_profile profile = *plumb_profile_named("portable");
    /* ANGLE passes on Vulkan's figure. Over OpenGL it was measured to say 4 of a driver with 8. */
    if (!strstr(name, "ANGLE") || strstr(name, "Vulkan"))
        plumb_profile_widen(&profile, subpixel_bits, 0, 0);
    return profile;
}
