/* Shaders for a plan that is written by hand, on the software GPU and on both drivers. */
#include "support/support.h"

#include <plumbline/driver.h>
#include <plumbline/run.h>
#include <plumbline/shader.h>

#include <string.h>

static const char vertex_glsl[] = "#version 330\n"
                                  "in vec2 corner;\n"
                                  "void main() { gl_Position = vec4(corner, 0.0, 1.0); }\n";
static const char fragment_glsl[] =
    "#version 330\n"
    "uniform float bound = 0.1, initialised = 0.2, lacking;\n"
    "uniform int whole[2];\n"
    "out vec4 color;\n"
    "void main() { color = vec4(bound, initialised, lacking, float(whole[1]) / 255.0); }\n";
static const char both_hlsl[] =
    "struct Vertex { float2 corner : POSITION; };\n"
    "float bound; int whole[2];\n"
    "float4 vert(Vertex input) : SV_Position { return float4(input.corner, 0, 1); }\n"
    "float4 frag() : SV_Target { return float4(bound, 0.2, 0, whole[1] / 255.0); }\n";

static void check_picture(const struct plumb_image *picture)
{
    const int expected[] = {255, 51, 0, 7};
    for (int channel = 0; channel < 4; channel++)
        assert_int_equal(plumb_image_code(picture, 1, 2, channel), expected[channel]);
}

static void check_triangle(struct plumb_shader_stages stages)
{
    static const float numbers[] = {-1, 3, -1, -1, -1, 3};
    static const uint32_t indices[] = {0, 1, 2};
    uint32_t corners[6];
    memcpy(corners, numbers, sizeof corners);
    struct plumb_plan plan = {0};
    struct plumb_error error;
    const struct plumb_shader *shader = plumb_shader_create(&plan, &stages, &error);
    assert_succeeds(shader, error);
    assert_null(strstr(shader->vertex_glsl, "#error"));

    const struct plumb_vertex_format format = {
        .type = PLUMB_VERTEX_FLOAT, .bits = 32, .components = 1};
    int buffer = plumb_plan_add_buffer(&plan, (struct plumb_plan_buffer){sizeof corners, corners});
    const struct plumb_vertex_attribute attributes[] = {{"corner", 0, format, buffer, 0, 4, 0},
                                                        {"corner", 1, format, buffer, 12, 4, 0}};
    const struct plumb_vertex_input vertices = {
        2, attributes, 4,
        plumb_plan_add_buffer(&plan, (struct plumb_plan_buffer){sizeof indices, indices}), 0};
    plumb_plan_add_pass(&plan, "triangle");
    int texture = plumb_plan_add_texture(
        &plan, (struct plumb_plan_texture){.format = PLUMB_RGBA8, .width = 4, .height = 4});
    struct plumb_command *draw = plumb_plan_add_command(&plan, PLUMB_DRAW, NULL);
    draw->targets[draw->target_count++].texture = texture;
    struct plumb_uniform whole = {.name = "whole", .count = 2, .values = {3, 7}};
    struct plumb_uniform bound = {.next = &whole, .name = "bound", .count = 1, .values = {1}};
    struct plumb_call *call = plumb_plan_add_call(&plan, draw, shader);
    call->vertices = &vertices;
    call->count = 3;
    call->uniforms = &bound;
    int surface = plumb_plan_add_surface(&plan, "triangle", draw->targets[0]);

    struct plumb_rendering rendering = {0};
    /* A driver is forked, and could inherit the sanitizer's lock from a thread that is starting. */
    struct plumb_engine *engine =
        plumb_engine_create(&(struct plumb_engine_options){.threads = 1}, &error);
    assert_succeeds(
        plumb_run(engine, &plan, plumb_profile_at(0), PLUMB_PICTURE, surface, &rendering, &error),
        error);
    check_picture(plumb_rendered(&plan, &rendering, surface).low);
    bool skipped = false;
    for (int vulkan = 0; vulkan < 2; vulkan++) {
        struct plumb_driver_capture capture;
        const struct plumb_driver_options options = {.api = vulkan ? "vulkan" : "gl"};
        if (plumb_driver_capture(&options, &plan, surface, &capture, &error))
            check_picture(&capture.images[surface]);
        else if (!(skipped = error.cause == PLUMB_NO_DRIVER))
            fail_msg("%s", error.message);
        plumb_driver_capture_destroy(&capture);
    }
    plumb_rendering_destroy(&rendering);
    plumb_engine_destroy(engine);
    plumb_plan_destroy(&plan);
    if (skipped)
        test_skip(error.message);
}

static void glsl_is_bound_by_its_own_names(void **state)
{
    (void)state;
    check_triangle((struct plumb_shader_stages){.vertex = {"a.vert", vertex_glsl, NULL},
                                                .fragment = {"a.frag", fragment_glsl, NULL}});
}

static void hlsl_is_bound_by_its_own_names(void **state)
{
    (void)state;
    check_triangle((struct plumb_shader_stages){.vertex = {"a.hlsl", both_hlsl, "vert"},
                                                .fragment = {"a.hlsl", both_hlsl, "frag"}});
}

static void a_vertex_stage_alone_is_refused(void **state)
{
    (void)state;
    struct plumb_plan plan = {0};
    struct plumb_error error;
    assert_null(plumb_shader_create(
        &plan, &(struct plumb_shader_stages){.vertex = {"a.vert", vertex_glsl, NULL}}, &error));
    assert_non_null(strstr(error.message, "needs a fragment stage"));
    plumb_plan_destroy(&plan);
}

TEST_MAIN(cmocka_unit_test(glsl_is_bound_by_its_own_names),
          cmocka_unit_test(hlsl_is_bound_by_its_own_names),
          cmocka_unit_test(a_vertex_stage_alone_is_refused))
