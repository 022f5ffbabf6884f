/* Times a scene's frame, and beside it the same frame on llvmpipe. */
#include "cli/cli.h"
#include "os/clock.h"

#include <plumbline/driver.h>

#include <stdlib.h>

/* Ten seconds of a game. So code is generated in the first frame, as llvmpipe's is. */
enum { STEADY_FRAMES = 600 };

struct timing {
    double first_ms;                    /* with nothing warm; not among the rest */
    double median_ms, least_ms, cpu_ms; /* the last is the median of all threads' time */
};

struct bench {
    struct cli *cli;
    struct cli_scene scene;
    struct plumb_driver *driver;
    int frames;
    struct timing picture, bounds, peer;
    double peer_load_ms;
};

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double sorted_median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static bool measure(struct bench *bench, bool (*frame)(struct bench *), struct timing *timing)
{
    int count = bench->frames + 1;
    double *wall = calloc(2 * (size_t)count, sizeof *wall);
    if (!wall)
        return plumb_fail_memory(&bench->cli->error);
    double *cpu = wall + count;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        plumb_engine_expect_frames(bench->scene.engine, i ? 1 : STEADY_FRAMES);
        cpu[i] = -1e3 * plumb_processor_seconds();
        wall[i] = -1e3 * plumb_clock_seconds();
        ok = frame(bench);
        wall[i] += 1e3 * plumb_clock_seconds();
        cpu[i] += 1e3 * plumb_processor_seconds();
    }
    timing->first_ms = wall[0];
    timing->median_ms = sorted_median(wall + 1, bench->frames);
    timing->least_ms = wall[1];
    timing->cpu_ms = sorted_median(cpu + 1, bench->frames);
    free(wall);
    return ok;
}

static bool draw_picture(struct bench *bench)
{
    return cli_run(bench->cli, &bench->scene, PLUMB_PICTURE);
}

static bool draw_bounds(struct bench *bench)
{
    bench->scene.rendering.first_pass_only = cli_flag(bench->cli, "first-pass");
    return cli_run(bench->cli, &bench->scene, PLUMB_BOUNDS);
}

static bool draw_peer(struct bench *bench)
{
    return plumb_driver_run(bench->driver, &bench->cli->error);
}

static const char *peer_of(const struct bench *bench)
{
    return cli_flag(bench->cli, "device") ? cli_value(bench->cli, "device") : "llvmpipe";
}

static bool measure_peer(struct bench *bench)
{
    struct plumb_error *error = &bench->cli->error;
    const struct plumb_driver_options options = {.api = cli_value(bench->cli, "api"),
                                                 .device = peer_of(bench),
                                                 .threads =
                                                     plumb_engine_threads(bench->scene.engine)};
    if (!(bench->driver = plumb_driver_open(&options, error)))
        return false;
    double start = 1e3 * plumb_clock_seconds();
    if (!plumb_driver_load_for(bench->driver, &bench->scene.plan, bench->scene.surface, error))
        return false;
    bench->peer_load_ms = 1e3 * plumb_clock_seconds() - start;
    return measure(bench, draw_peer, &bench->peer);
}

/* Adds the timing's figures to `object`, which it takes over. NULL without memory. */
static json_t *with_timing(json_t *object, const struct timing *timing)
{
    json_t *figures =
        json_pack("{s:f, s:f, s:f, s:f}", "frame_ms", timing->median_ms, "least_ms",
                  timing->least_ms, "cpu_ms", timing->cpu_ms, "first_frame_ms", timing->first_ms);
    if (json_object_update_new(object, figures) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_int_t triangles_of(const struct plumb_call *call)
{
    const enum plumb_topology topology = call->state.topology;
    const json_int_t count = call->vertices ? call->count : 0;
    return call->instance_count *
           (topology == PLUMB_TRIANGLE_LIST ? count / 3
            : (topology == PLUMB_TRIANGLE_STRIP || topology == PLUMB_TRIANGLE_FAN) && count > 2
                ? count - 2
                : 0);
}

/* Those of the objects, and all that a recording's draws are given. */
static json_int_t count_triangles(const struct plumb_frame *frame)
{
    json_int_t count = 0;
    for (int i = 0; i < frame->object_count; i++)
        count += frame->meshes[frame->objects[i].mesh].triangle_count;
    for (const struct plumb_command *command = frame->recording ? frame->recording->plan.commands
                                                                : NULL;
         command; command = command->next)
        for (const struct plumb_call *call = command->calls; call; call = call->next)
            count += triangles_of(call);
    return count;
}

static const char *code_of(const struct cli_scene *scene)
{
    return plumb_engine_generated(scene->engine) ? "generated" : "interpreted";
}

static json_t *as_json(const struct bench *bench)
{
    const struct cli_scene *scene = &bench->scene;
    json_t *result = with_timing(
        json_pack("{s:o, s:[ii], s:I, s:i, s:s, s:s, s:i}", "scene",
                  plumb_json_text(bench->cli->operands[0]), "size", scene->frame.width,
                  scene->frame.height, "triangles", count_triangles(&scene->frame), "threads",
                  plumb_engine_threads(scene->engine), "simd", plumb_engine_simd(scene->engine),
                  "code", code_of(scene), "frames", bench->frames),
        &bench->picture);
    int failed = 0;
    if (cli_flag(bench->cli, "bounds"))
        failed |= json_object_set_new(result, "bounds", with_timing(json_object(), &bench->bounds));
    if (bench->driver) {
        json_t *peer =
            json_pack("{s:o, s:f}", "name", plumb_json_text(plumb_driver_info(bench->driver)->name),
                      "load_ms", bench->peer_load_ms);
        failed |= json_object_set_new(result, "peer", with_timing(peer, &bench->peer));
        failed |= json_object_set_new(result, "ratio",
                                      json_real(bench->peer.median_ms / bench->picture.median_ms));
    }
    if (failed)
        json_decref(result);
    return failed ? NULL : result;
}

static void print_timing(const char *name, const struct timing *timing)
{
    printf("%-10s %9.3f %9.3f %9.3f %9.3f\n", name, timing->median_ms, timing->least_ms,
           timing->cpu_ms, timing->first_ms);
}

static int report(const struct bench *bench)
{
    const struct cli_scene *scene = &bench->scene;
    if (bench->cli->json)
        return cli_print_json(bench->cli, as_json(bench), CLI_PASS);
    plumb_progress_end();
    printf("%dx%d, %" JSON_INTEGER_FORMAT " triangles, %d threads, %s, %s, %d frames\n",
           scene->frame.width, scene->frame.height, count_triangles(&scene->frame),
           plumb_engine_threads(scene->engine), plumb_engine_simd(scene->engine), code_of(scene),
           bench->frames);
    printf("%-10s %9s %9s %9s %9s\n", "ms", "median", "least", "CPU", "first");
    print_timing("picture", &bench->picture);
    if (cli_flag(bench->cli, "bounds"))
        print_timing("bounds", &bench->bounds);
    if (bench->driver) {
        print_timing(peer_of(bench), &bench->peer);
        printf("The picture is %.2f times as fast as %s's.\n",
               bench->peer.median_ms / bench->picture.median_ms, peer_of(bench));
    }
    return CLI_PASS;
}

static int run(struct cli *cli)
{
    struct bench bench = {.cli = cli, .frames = 15};
    cli->engine.shade_everything = cli_flag(cli, "shade-everything");
    bool ok = cli_whole(cli, "frames", 1, 1000000, &bench.frames) &&
              cli_open(cli, cli->operands[0], &bench.scene) &&
              measure(&bench, draw_picture, &bench.picture) &&
              (!cli_flag(cli, "bounds") || measure(&bench, draw_bounds, &bench.bounds)) &&
              (!cli_flag(cli, "peer") || measure_peer(&bench));
    int status = ok ? report(&bench) : cli_fail(cli);
    if (bench.driver)
        plumb_driver_close(bench.driver);
    cli_close(&bench.scene);
    return status;
}

const struct cli_command cli_bench = {
    .name = "bench",
    .operands = "SCENE",
    .summary = "Time a scene's frame",
    .details = "Each timed frame builds its programs, clears and draws; no file is read or written "
               "in it. The first frame is reported apart from the rest.",
    .options =
        (const struct cli_option[]){
            {"frames", "N", .help = "How many to time after the first; 15 by default"},
            {"peer",
             .help = "Time the same stages on llvmpipe, with as many threads and no read-back"},
            CLI_API_OPTION,
            {"device", "NAME", "Part of another peer's name", .known_at = cli_device_at},
            {"bounds", .help = "Time the bounds too"},
            {"first-pass", .help = "Leave out the bounds' second pass"},
            {"shade-everything",
             .help = "Skip no block of a screen pass, even where its input is constant"},
            CLI_PASS_OPTION,
            {0}},
    .shared = CLI_RENDERS,
    .doing = "timing",
    .run = run};
