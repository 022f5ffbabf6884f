/* driver_cases API DEVICE [validate]: the cases that every driver must pass. */
#include "cases.h"

#include <stdio.h>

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

#define LIST_CASE(name) cmocka_unit_test_prestate(name, &rig),
    const struct CMUnitTest tests[] = {DRIVER_CASES(LIST_CASE)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    plumb_driver_close(rig.driver);
    rig_clear(&rig);
    return test_status(failures);
}
