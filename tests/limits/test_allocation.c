/* Fails each allocation in turn, from a scene's text to its picture, its bounds and a PNG. Every
 * run must give the right result or say that memory ran out, and must leave nothing allocated. */
#include "record/pack.h"
#include "step/session.h"
#include "support/support.h"

#include <plumbline/io.h>
#include <plumbline/render.h>
#include <plumbline/scene.h>

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_long until_failure = -1, live;

/* These stand in front of the allocator for the whole process, other libraries included. Under
 * ASan some blocks are made behind their backs, so leaks are left to it. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
enum { UNDER_ASAN = 1 };
#else
#define REAL(name) __libc_##name
enum { UNDER_ASAN = 0 };
#endif

#ifdef __GLIBC__
void *REAL(malloc)(size_t), *REAL(calloc)(size_t, size_t), *REAL(realloc)(void *, size_t);
void REAL(free)(void *);

static bool fails(void)
{
    if (until_failure < 0 || until_failure-- != 0)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    live += block != NULL;
    return block;
}

void *malloc(size_t size)
{
    return fails() ? NULL : counted(REAL(malloc)(size));
}

void *calloc(size_t nmemb, size_t size)
{
    return fails() ? NULL : counted(REAL(calloc)(nmemb, size));
}

void *realloc(void *ptr, size_t size)
{
    return !ptr ? malloc(size) : fails() ? NULL : REAL(realloc)(ptr, size + !size);
}

void free(void *ptr)
{
    live -= ptr != NULL;
    REAL(free)(ptr);
}
#endif

/* The second pass of the bounds is slow to start, so only one scene takes it. */
static bool refines;

struct job {
    const char *text, *path;
    int threads; /* 0: the stepper does the work */
};

static bool draw(struct plumb_engine *engine, const struct plumb_plan *plan, uint64_t hashes[3],
                 struct plumb_error *error)
{
    struct plumb_rendering rendering = {.first_pass_only = !refines};
    struct plumb_bytes png = {0};
    int last = plan->passes[plan->pass_count - 1].picture;
    bool ok =
        plumb_run(engine, plan, plumb_profile_at(0), PLUMB_PICTURE, last, &rendering, error) &&
        plumb_png_encode(&png, plumb_rendered(plan, &rendering, last).low, error);
    if (ok)
        hashes[0] = plumb_image_hash(plumb_rendered(plan, &rendering, last).low) + png.size;
    ok = ok && plumb_run(engine, plan, plumb_profile_at(0), PLUMB_BOUNDS, last, &rendering, error);
    if (ok) {
        hashes[1] = plumb_image_hash(plumb_rendered(plan, &rendering, last).low);
        hashes[2] = plumb_image_hash(plumb_rendered(plan, &rendering, last).high);
    }
    free(png.data);
    plumb_rendering_destroy(&rendering);
    return ok;
}

static bool step(const struct plumb_frame *frame, uint64_t hashes[3], struct plumb_error *error)
{
    struct plumb_bytes bytes;
    struct session session = {0};
    char *answers[3] = {NULL};
    bool ok =
        plumb_session_pack(&bytes, frame, plumb_profile_at(0), &session.stepper, &session.error) &&
        plumb_session_open(&session, bytes.data, bytes.size) &&
        (answers[0] = plumb_session_describe(&session)) &&
        (answers[1] =
             plumb_session_wires(&session, session.plan.passes[frame->pass_count - 1].picture)) &&
        (answers[2] = plumb_session_history(
             &session, session.plan.passes[frame->pass_count - 1].picture, 4, 3));
    for (int i = 0; i < 3; i++) {
        hashes[i] = ok ? strlen(answers[i]) : 0;
        free(answers[i]);
    }
    *error = session.error;
    plumb_session_close(&session);
    free(bytes.data);
    return ok;
}

static bool run(const struct job *job, uint64_t hashes[3], struct plumb_error *error)
{
    const struct plumb_scene_options options = {.settings = (const char *[]){"scene.size=[9, 6]"},
                                                .setting_count = 1};
    struct plumb_frame frame;
    struct plumb_plan plan = {0};
    struct plumb_engine *engine = NULL;
    bool ok = plumb_scene_parse(&frame, job->text, strlen(job->text), job->path, &options, error) &&
              (job->threads == 0
                   ? step(&frame, hashes, error)
                   : plumb_plan_create(&plan, &frame, error) &&
                         (engine = plumb_engine_create(
                              &(struct plumb_engine_options){.threads = job->threads}, error)) &&
                         draw(engine, &plan, hashes, error));
    plumb_engine_destroy(engine);
    plumb_plan_destroy(&plan);
    plumb_frame_destroy(&frame);
    return ok;
}

static void fail_each_at(const char *path, const char *text, int threads)
{
    const struct job job = {text, path, threads};
    uint64_t wanted[3] = {0}, hashes[3];
    struct plumb_error error;
    assert_succeeds(run(&job, wanted, &error), error);
    /* The time grows with the square of the allocations, so of many only a share is tried. */
    until_failure = LONG_MAX;
    assert_succeeds(run(&job, wanted, &error), error);
    const long count = LONG_MAX - atomic_exchange(&until_failure, -1),
               share = UNDER_ASAN || TEST_STRIDE > 1 ? 25 : 400,
               stride = getenv("PLUMB_EVERY_ALLOCATION") ? 1 : 1 + count / share;
    for (long turn = 0;; turn += stride) {
        long before = live;
        error = (struct plumb_error){0};
        until_failure = turn;
        bool ok = run(&job, hashes, &error), reached = atomic_exchange(&until_failure, -1) < 0;
        if (ok ? memcmp(hashes, wanted, sizeof hashes) != 0 : error.cause != PLUMB_NO_MEMORY)
            fail_msg("allocation %ld: %s, in:\n%s", turn, ok ? "another result" : error.message,
                     text);
        if (!UNDER_ASAN && live > before)
            fail_msg("allocation %ld: %ld blocks leak, in:\n%s", turn, live - before, text);
        if (!reached && turn == 0)
            test_skip("the allocator can be replaced only under glibc");
        if (!reached) {
            print_message("%ld allocations\n", turn);
            return;
        }
    }
}

static void fail_each(const char *text, int threads)
{
    fail_each_at(test_checkout("tests/fuzz/files/scene.yaml"), text, threads);
}

static void each_effect(void **state)
{
    (void)state;
    for (int i = 0; plumb_effect_at(i); i++) {
        char text[256];
        snprintf(
            text, sizeof text,
            "objects: [{shape: cube, stencil: 1}]\nimages: {art: art.png}\npasses: [{effect: %s}]",
            plumb_effect_at(i)->name);
        fail_each(text, 1);
    }
}

static void clipping_on_threads(void **state)
{
    (void)state;
    refines = true;
    fail_each("camera: {eye: [0, 0.5, 1]}\nobjects: [{shape: plane, scale: 50}, {shape: cone, "
              "detail: 4}]\n"
              "passes: [{effect: hull}, {effect: edges}]",
              UNDER_ASAN ? 1
                         : 3); /* ASan itself allocates as a thread starts, and dies if it cannot */
    refines = false;
}

static void spare_child(void)
{
    until_failure = -1;
}

/* The end of a reader's process is an error already. */
static void spare_children(void)
{
    pthread_atfork(NULL, NULL, spare_child);
}

static void checked_meshes(void **state)
{
    (void)state;
    static const char *const files[] = {"tile.obj",
                                        "../seeds/mesh/text.ply",
                                        "../seeds/mesh/little.ply",
                                        "../seeds/mesh/strip.ply",
                                        "../seeds/mesh/text.stl",
                                        "../seeds/mesh/binary.stl"};
    spare_children();
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        char text[256];
        snprintf(text, sizeof text, "objects: [{mesh: %s}]\npasses: [{effect: lit}]", files[i]);
        fail_each(text, 1);
    }
}

static void checked_bitmaps(void **state)
{
    (void)state;
    spare_children();
    fail_each("images: {a: ../seeds/bitmap/runs.tga, b: ../seeds/bitmap/palette.bmp}\n"
              "objects: [{shape: quad, image: a}, {shape: quad, image: b, position: [1, 0, 0]}]\n"
              "passes: [{effect: lit}]",
              1);
}

static void files_and_aliases(void **state)
{
    (void)state;
    spare_children();
    fail_each(
        "images: {z: {file: depth.dds, depth: standard}, art: {file: art.png, mipmaps: true},\n"
        "         hdr: art.exr}\n"
        "objects: [&a {mesh: corner.glb}, {<<: *a, image: art, color: #f80},\n"
        "          {mesh: ../seeds/mesh/skinned.gltf, time: 0.5}]\n"
        "passes: [{effect: lit}]",
        1);
}

static void users_shaders(void **state)
{
    (void)state;
    fail_each("images: {art: art.png}\nobjects: [{shape: quad}]\npasses:\n"
              "- {fragment: ../seeds/dialect/flow.frag, inputs: {t: art}, uniforms: {steps: 1}}\n"
              "- {fragment: plain.frag, defines: {A: 1}, name: a}\n"
              "- {vertex: hull.vert, fragment: plain.spv, over: a}",
              1);
}

static void the_stepper(void **state)
{
    (void)state;
    fail_each("samples: 4\nobjects: [{shape: cube}]\npasses: [{effect: hull}]", 0);
    fail_each(
        "images: {art: art.png}\n"
        "passes: [{fragment: ../seeds/dialect/flow.frag, inputs: {t: art}, uniforms: {steps: 1}}]",
        0);
}

static void engines_shaders(void **state)
{
    (void)state;
    static const char *const files[] = {"spatial.gdshader", "lab.shader", "node.usf", "toy.glsl"};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "images: {art: art.png}\nobjects: [{shape: quad}]\npasses: [{fragment: "
                 "../seeds/dialect/%s}]",
                 files[i]);
        fail_each(text, 1);
    }
}

static void fail_each_in_recording(const char *seed, const char *scene)
{
    struct plumb_bytes text;
    struct plumb_error error;
    assert_succeeds(plumb_file_read(&text, test_checkout(seed), NULL, 1 << 16, &error), error);
    text.data[text.size - 1] = 0; /* its last newline */
    const struct plumb_bytes file = pack_recording((const char *)text.data);
    test_write("frame.plumb", file.data, file.size);
    free(text.data);
    free(file.data);
    fail_each_at(test_scratch("scene.yaml"), scene, 1);
}

/* Jansson 2.14 overruns its buffer if that fails to grow just at a closing quote, as it would for
 * a first long string of 14 or 30 characters. These files have none. */
static void recordings(void **state)
{
    (void)state;
    test_write_text("dot.frag", "out vec4 target;\nuniform vec4 color;\n"
                                "void main() { target = color; }\n");
    test_write_text("old.frag", "uniform vec4 color;\nout vec4 target;\n"
                                "void main() { target = color; }\n");
    fail_each_in_recording("tests/fuzz/seeds/recording/squares",
                           "recording: {file: frame.plumb, uniforms: {color: [1, 0, 0, 0]},\n"
                           "            shaders: [{file: dot.frag, was: old.frag}]}\n"
                           "images: {x: {recorded: draw-4}}\n"
                           "passes: [{effect: sprite-outline, input: x}]");
    fail_each_in_recording("tests/fuzz/seeds/recording/transfers", "recording: frame.plumb");
}

TEST_MAIN(cmocka_unit_test(recordings), cmocka_unit_test(engines_shaders),
          cmocka_unit_test(the_stepper), cmocka_unit_test(users_shaders),
          cmocka_unit_test(each_effect), cmocka_unit_test(clipping_on_threads),
          cmocka_unit_test(files_and_aliases), cmocka_unit_test(checked_meshes),
          cmocka_unit_test(checked_bitmaps))
