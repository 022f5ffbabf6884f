/* `plumbline render SCENE -o OUT` with llvmpipe in place of the software GPU, and nothing else:
 * the other side of the whole-process benchmark. */
#include <plumbline/driver.h>
#include <plumbline/io.h>
#include <plumbline/scene.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    struct plumb_error error = {.message = "usage: peer_render SCENE OUT.png [--set KEY=VALUE]..."};
    enum { MOST_SETTINGS = 8 };
    const char *settings[MOST_SETTINGS];
    struct plumb_scene_options options = {.settings = settings};
    for (int i = 4; i < argc && options.setting_count < MOST_SETTINGS; i += 2)
        settings[options.setting_count++] = argv[i];
    struct plumb_frame frame = {0};
    struct plumb_plan plan = {0};
    struct plumb_image picture = {0};
    struct plumb_driver *driver = NULL;
    int surface;
    bool ok =
        argc == 3 + 2 * options.setting_count &&
        plumb_scene_load(&frame, argv[1], &options, &error) &&
        plumb_plan_create(&plan, &frame, &error) &&
        plumb_plan_find(&plan, NULL, &surface, &error) &&
        (driver =
             plumb_driver_open(&(struct plumb_driver_options){.device = "llvmpipe"}, &error)) &&
        plumb_driver_load_for(driver, &plan, surface, &error) && plumb_driver_run(driver, &error) &&
        plumb_driver_read(driver, surface, &picture, &error) &&
        plumb_image_write(&picture, argv[2], &error);
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    plumb_image_destroy(&picture);
    plumb_driver_close(driver);
    plumb_plan_destroy(&plan);
    plumb_frame_destroy(&frame);
    return !ok;
}
