/* What the back ends share in choosing a device, and what its limits mean for a profile. */
#include "driver/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool plumb_device_matches(const char *wanted, const char *name)
{
    if (!wanted)
        return true;
    for (; *name; name++)
        if (strncasecmp(name, wanted, strlen(wanted)) == 0)
            return true;
    return false;
}

void plumb_device_seen(char seen[SEEN_SIZE], const char *name)
{
    size_t used = strlen(seen);
    if (!strstr(seen, name))
        snprintf(seen + used, SEEN_SIZE - used, "%s%s", used ? ", " : "", name);
}

bool plumb_device_missing(const char *api, const char *wanted, const char *seen,
                          const char *package, struct plumb_error *error)
{
    if (wanted && *seen)
        return plumb_fail(error, PLUMB_NO_DRIVER, "no %s device is named '%s' (there are: %s)", api,
                          wanted, seen);
    return plumb_fail(error, PLUMB_NO_DRIVER, "there is no %s driver: install %s", api, package);
}

bool plumb_driver_widen(const struct plumb_driver_info *info, struct plumb_profile *profile)
{
    /* softpipe's weights are float32, though it reports 8 bits. */
    profile->allow.exact_centres &= !strstr(info->name, "softpipe");
    return plumb_profile_widen(profile, info->subpixel_bits, info->subtexel_bits, info->lod_bits);
}
