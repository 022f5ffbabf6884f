/* What a back end must add steps for, against values worked out by hand. */
#include "cases.h"
#include "plan/owned.h"

#include <math.h>

static const float red[] = {1, 0, 0, 1};

/* Each texel is `first` plus `step` for each row. */
static const struct plumb_image *rows_of(struct rig *rig, enum plumb_format format, float first,
                                         float step)
{
    struct plumb_image *image = plumb_plan_own_image(&rig->plan);
    assert_succeeds(plumb_image_create(image, format, SIDE, SIDE, &rig->error), rig->error);
    for (int y = 0; y < SIDE; y++) {
        float values[SIDE];
        for (int x = 0; x < SIDE; x++)
            values[x] = first + step * (float)y;
        plumb_image_write_row(image, y, 0, values);
    }
    return image;
}

/* The GPU's row 0 is the picture's last. */
void overwritten_surfaces_are_kept_and_restored(void **state)
{
    struct rig *rig = rig_start(state);
    const struct plumb_slice slice = {
        rig_texture(rig, (struct plumb_plan_texture){.format = PLUMB_R16F,
                                                     .bottom_up = true,
                                                     .given = rows_of(rig, PLUMB_R16F, 10, 1)}),
        0, 0};
    int versions[2];
    for (int i = 0; i < 2; i++) {
        rig_draw(rig, slice.texture);
        rig_cover(rig, 0, red)->state = (struct plumb_state){
            .scissor = {0, 0, SIDE, 1}, .blend = {true, {PLUMB_ONE, PLUMB_ONE, PLUMB_BLEND_ADD}}};
        versions[i] = rig_name(rig, slice);
    }
    rig_fill(rig, slice.texture, red)->to.rect = (struct plumb_rect){2, SIDE - 1, 1, 1};
    rig_run(rig);
    assert_pixel(rig, versions[0], 0, 7, 18);
    assert_pixel(rig, versions[1], 0, 7, 19);
    assert_pixel(rig, versions[1], 2, 0, 10);
    assert_pixel(rig, slice.texture, 2, 0, 1);
    assert_pixel(rig, slice.texture, 3, 0, 10);
}

/* Adds 1 to the stencil wherever the depth is beyond 0.5. */
static void count_far(struct rig *rig, int depth, int stencil)
{
    rig_draw(rig, PLUMB_NONE)->depth.texture = depth;
    rig->draw->stencil.texture = stencil;
    rig_cover(rig, 0.5f, red)->state = (struct plumb_state){
        .depth = {true, false, PLUMB_LESS},
        .stencil = {true, PLUMB_ALWAYS, 0, 255, 255, .on_pass = PLUMB_STENCIL_INCREMENT}};
}

void depth_and_stencil_are_two_textures(void **state)
{
    for (enum plumb_command_kind kind = PLUMB_COPY; kind <= PLUMB_BLIT; kind++) {
        struct rig *rig = rig_start(state);
        int depth = rig_given(rig, rows_of(rig, PLUMB_D32F, 0.0625f, 0.125f), 1);
        int stencil = rig_given(rig, rows_of(rig, PLUMB_S8, 100, 1), 1);
        int second = rig_surface(rig, PLUMB_S8), near = rig_surface(rig, PLUMB_D32F);
        count_far(rig, depth, stencil);
        count_far(rig, depth, second);
        struct plumb_command *move = rig_move(rig, kind, near, depth);
        move->from.rect = move->to.rect = (struct plumb_rect){0, 0, 1, SIDE};
        move = rig_move(rig, kind, second, stencil);
        move->from.rect = move->to.rect = (struct plumb_rect){1, 0, 1, SIDE};
        rig_fill(rig, depth, red)->to.rect = (struct plumb_rect){2, 0, 1, SIDE};
        rig_fill(rig, stencil, (const float[4]){9})->to.rect = (struct plumb_rect){3, 0, 1, SIDE};
        if (!rig_run(rig))
            continue;
        for (int x = 0; x < 5; x++) {
            assert_pixel(rig, depth, x, 7, x == 0 ? 0 : x == 2 ? 1 : 0.9375f);
            assert_pixel(rig, stencil, x, 7, x == 1 ? 1 : x == 3 ? 9 : 108);
        }
        assert_pixel(rig, stencil, 4, 1, 101);
        assert_pixel(rig, second, 4, 1, 0);
    }
}

void a_given_depth_keeps_its_codes_beside_a_stencil(void **state)
{
    struct rig *rig = rig_start(state);
    const struct plumb_image *given = rows_of(rig, PLUMB_D24, 0.3807855f, 0.0773f);
    int depth = rig_given(rig, given, 1);
    count_far(rig, depth, rig_surface(rig, PLUMB_S8));
    if (rig_run(rig))
        assert_int_equal(plumb_image_hash(&rig->images[depth]), plumb_image_hash(given));
}

void a_resolve_of_depth_leaves_the_stencil(void **state)
{
    struct rig *rig = rig_start(state);
    int samples = rig_texture(rig, (struct plumb_plan_texture){.format = PLUMB_D32F, .samples = 4});
    int depth = rig_surface(rig, PLUMB_D32F),
        stencil = rig_given(rig, rows_of(rig, PLUMB_S8, 100, 1), 1);
    rig_fill(rig, samples, red);
    rig_move(rig, PLUMB_RESOLVE, samples, depth);
    count_far(rig, depth, stencil);
    if (rig_run(rig))
        assert_pixel(rig, stencil, 4, 1, 102);
}

void a_stencil_moves_between_depths(void **state)
{
    struct rig *rig = rig_start(state);
    int first = rig_given(rig, rows_of(rig, PLUMB_S8, 240, 1), 1),
        second = rig_surface(rig, PLUMB_S8);
    count_far(rig, rig_given(rig, rows_of(rig, PLUMB_D24, 1, 0), 1), first);
    rig_move(rig, PLUMB_BLIT, first, second)->mirror[1] = true;
    count_far(rig, rig_given(rig, rows_of(rig, PLUMB_D32F, 1, 0), 1), second);
    if (!rig_run(rig))
        return;
    assert_pixel(rig, second, 0, 0, 249);
    assert_pixel(rig, second, 0, 7, 242);
}

void a_draw_samples_the_depth_that_it_tests(void **state)
{
    struct rig *rig = rig_start(state);
    int depth = rig_given(rig, rows_of(rig, PLUMB_D32F, 0, 0.125f), 1),
        target = rig_surface(rig, PLUMB_R32F);
    rig_draw(rig, target)->depth.texture = depth;
    rig_screen(rig, GLSL(uniform sampler2D depth; in vec2 uv; out vec4 result;
                         void main() { result = texture(depth, uv) + 1.0; }))
        ->state.depth = (struct plumb_depth_state){.test = true, .compare = PLUMB_LESS};
    rig_input(rig, "depth", depth);
    rig_run(rig);
    assert_pixel(rig, target, 0, 0, 0);
    assert_pixel(rig, target, 0, 2, 1.25f);
}

void one_sample_goes_to_several(void **state)
{
    static const enum plumb_format formats[] = {PLUMB_D32F, PLUMB_S8, PLUMB_R16I};
    static const float firsts[] = {0.25f, 200, -300}, steps[] = {0.0625f, 1, 1};
    for (int i = 0; i < 3; i++) {
        struct rig *rig = rig_start(state);
        int source = rig_given(rig, rows_of(rig, formats[i], firsts[i], steps[i]), 1);
        int samples =
            rig_texture(rig, (struct plumb_plan_texture){.format = formats[i], .samples = 4});
        int resolved = rig_surface(rig, formats[i]);
        struct plumb_command *copy = rig_move(rig, PLUMB_COPY, source, samples);
        copy->from.rect = (struct plumb_rect){0, 3, 2, 2};
        copy->to.rect = (struct plumb_rect){4, 0, 2, 2};
        rig_move(rig, PLUMB_RESOLVE, samples, resolved);
        if (!rig_run(rig))
            return;
        assert_pixel(rig, resolved, 5, 1, firsts[i] + 4 * steps[i]);
        assert_pixel(rig, resolved, 6, 1, 0);
    }
}

/* No API fetches an attribute from an odd byte, or from two places. A copy writes its buffer every
 * other time. */
void attributes_are_converted(void **state)
{
    static const struct plumb_shader shader = {
        .name = "tone",
        .vertex_glsl = GLSL(in vec4 position; in vec4 tone; flat out vec4 paint; void main() {
            paint = tone + vec4(0, 0, 0, gl_InstanceID);
            gl_Position = position;
        }),
        .fragment_glsl = GLSL(flat in vec4 paint; out vec4 result; void main() { result = paint; })
    };
    static const uint32_t halves[] = {0x3800, 0x83ff, 0x0400, 0x7bff, 0xfc00};
    static const float values[] = {0.5f, -0x3ffp-24f, 0x1p-14f, 65504, -INFINITY};
    for (size_t turn = 0; turn < 2 * sizeof halves / sizeof *halves; turn++) {
        /* From byte 7: the shorts -2 and 3, and the half. */
        const uint32_t half = halves[turn / 2],
                       words[] = {0, 0xfe000000, half << 24 | 0x3ff, half >> 8};
        struct rig *rig = rig_start(state);
        int buffer = rig_buffer(rig, words, sizeof words), target = rig_surface(rig, PLUMB_RGBA32F);
        if (turn % 2) {
            struct plumb_command *copy = rig_move(rig, PLUMB_COPY, PLUMB_NONE, PLUMB_NONE);
            copy->from.buffer = buffer;
            copy->to.buffer = buffer = rig_buffer(rig, NULL, sizeof words);
            copy->from.size = copy->to.size = sizeof words;
        }
        rig_draw(rig, target);
        rig_cover(rig, 0, red);
        rig_cover(rig, 0, red)->shader = &shader;
        rig->call->state.scissor = (struct plumb_rect){0, 0, 4, 4};
        rig->call->first_instance = 1;
        rig_attribute(rig, (struct plumb_vertex_attribute){
                               "tone", 0, {PLUMB_VERTEX_SSCALED, 2, 16, false}, buffer, 1, 6, 1});
        rig_attribute(rig, (struct plumb_vertex_attribute){
                               "tone", 2, {PLUMB_VERTEX_FLOAT, 1, 16, false}, buffer, 11, 0, 0});
        if (!rig_run(rig))
            return;
        assert_pixel(rig, target, 0, 0, -2, 3);
        assert_true(plumb_image_value(&rig->images[target], 0, 0, 2) == values[turn / 2]);
        assert_true(plumb_image_value(&rig->images[target], 0, 0, 3) == 1);
        assert_pixel(rig, target, 5, 5, 1, 0, 0, 1);
    }
}

/* The block starts at byte 4, where few drivers can bind one. Each dispatch adds 1 to its word. */
void dispatches_see_what_came_before(void **state)
{
    static const struct plumb_shader shader = {
        .name = "count",
        .compute_glsl = "#version 430 core\n"
                        "layout(local_size_x = 1) in;\n"
                        "layout(std430) buffer Counts { uint counts[]; };\n"
                        "layout(r32f) uniform image2D target;\n"
                        "void main() {\n"
                        "    float before = imageLoad(target, ivec2(0)).r;\n"
                        "    imageStore(target, ivec2(0), vec4(before * 10.0 + ++counts[0]));\n"
                        "    imageStore(target, ivec2(1), vec4(counts.length()));\n"
                        "}\n"};
    struct rig *rig = rig_start(state);
    int target = rig_surface(rig, PLUMB_R32F);
    struct plumb_call_buffer block = {
        NULL, "Counts", rig_buffer(rig, (const uint32_t[4]){9, 4}, 16), 4, 8, true};
    for (int i = 0; i < 2; i++)
        rig_dispatch(rig, &shader, target)->buffers = &block;
    if (!rig_run(rig))
        return;
    assert_pixel(rig, target, 0, 0, 56);
    assert_pixel(rig, target, 1, 1, 2);
}

/* Both ends of every block are 255. */
void the_driver_decompresses(void **state)
{
    struct rig *rig = rig_start(state);
    struct plumb_image blocks[2];
    uint8_t bytes[4][8] = {{255, 255}, {255, 255}, {255, 255}, {255, 255}};
    for (int i = 0; i < 2; i++)
        assert_true(plumb_image_create(&blocks[i], PLUMB_BC4, SIDE, SIDE, &rig->error));
    plumb_image_from_bytes(&blocks[0], bytes);
    int full = rig_given(rig, &blocks[0], 1), empty = rig_given(rig, &blocks[1], 1),
        target = rig_surface(rig, PLUMB_R8);
    rig_move(rig, PLUMB_COPY, full, empty);
    rig_move(rig, PLUMB_BLIT, empty, target);
    rig_run(rig);
    for (int i = full; i <= target; i++)
        assert_pixel(rig, i, 5, 6, 1);
    plumb_image_destroy(&blocks[0]);
    plumb_image_destroy(&blocks[1]);
}
