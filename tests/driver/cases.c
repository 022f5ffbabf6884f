/* driver_cases API DEVICE [validate]: the cases that every driver must pass. */
#include "cases.h"

#include <stdio.h>
#include <string.h>

/* On ARM, lavapipe 22 aborts in LLVM when it widens a half. */
static bool aborts_on_halves(const char *device, const char *version)
{
#ifdef __aarch64__
    return strcmp(device, "lavapipe") == 0 && strstr(version, "Mesa 22.");
#else
    (void)device, (void)version;
    return false;
#endif
}

int main(int count, char **arguments)
{
    if (count < 3) {
        fputs("usage: driver_cases gl|vulkan DEVICE [validate]\n", stderr);
        return 2;
    }
    struct plumb_driver_options options = {
        .api = arguments[1], .device = arguments[2], .threads = 1, .validate = count > 3};
    static struct rig rig;
    if (!(rig.driver = plumb_driver_open(&options, &rig.error))) {
        puts(rig.error.message);
        return rig.error.cause == PLUMB_NO_DRIVER ? 77 : 1;
    }
    const struct plumb_driver_info *info = plumb_driver_info(rig.driver);
    printf("%s, %s; bits %d/%d/%d\n", info->name, info->version, info->subpixel_bits,
           info->subtexel_bits, info->lod_bits);
    const bool skips = aborts_on_halves(options.device, info->version);
    if (skips) {
        puts("skipped: attributes_are_converted, since a 16-bit float aborts this driver");
        cmocka_set_skip_filter("attributes_are_converted");
    }

#define LIST_CASE(name) cmocka_unit_test_prestate(name, &rig),
    const struct CMUnitTest tests[] = {DRIVER_CASES(LIST_CASE)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    plumb_driver_close(rig.driver);
    rig_clear(&rig);
    return skips && !failures ? 77 : test_status(failures);
}
