/* Sampling, by hand and through every fast path. */
#include "raster/support/rig.h"

#include <math.h>

#define OP(name, a, b) plumb_emit(program, PLUMB_OP_##name, a, b, 0)
#define NUMBER(value) plumb_float(program, value)

/* One tap of a 2 x 2 image that holds 1, 2 above 3, 4, with a border of 9. */
static float tap(enum plumb_filter filter, enum plumb_wrap wrap, float u, float v)
{
    struct rig rig = rig_open(1, 1, PLUMB_R32F, PLUMB_D32F);
    struct plumb_image image;
    assert_succeeds(plumb_image_create(&image, PLUMB_R32F, 2, 2, &rig.error), rig.error);
    plumb_image_write_row(&image, 0, 0, (const float[]){1, 2});
    plumb_image_write_row(&image, 1, 0, (const float[]){3, 4});
    struct plumb_program *program = plumb_program_create(&rig.profile);
    plumb_id texel[4];
    plumb_sample(program, 0, false, NUMBER(u), NUMBER(v), texel);
    plumb_output(program, 0, texel[0]);
    rig_shade(&rig, program,
              &(struct plumb_texture){
                  .low = &image, .high = &image, .sampler = {filter, wrap, wrap, .border = {9}}},
              1);
    float value = rig_value(&rig, RIG_COLOR, 0, 0);
    plumb_program_destroy(program);
    plumb_image_destroy(&image);
    rig_close(&rig);
    return value;
}

static void taps_by_hand(void **state)
{
    (void)state;
    assert_true(tap(PLUMB_NEAREST, PLUMB_CLAMP, 0.49f, 0.5f) == 3);
    assert_true(tap(PLUMB_NEAREST, PLUMB_CLAMP, 7, -3) == 2);
    assert_true(tap(PLUMB_NEAREST, PLUMB_REPEAT, -0.25f, 1.25f) == 2);
    assert_true(tap(PLUMB_NEAREST, PLUMB_MIRROR, -0.25f, 1.25f) == 3);
    assert_true(tap(PLUMB_NEAREST, PLUMB_BORDER, -0.25f, 0.25f) == 9);
    assert_true(tap(PLUMB_NEAREST, PLUMB_CLAMP, NAN, INFINITY) == 3);
    assert_true(tap(PLUMB_LINEAR, PLUMB_CLAMP, 0.5f, 0.5f) == 2.5f);
    assert_true(tap(PLUMB_LINEAR, PLUMB_CLAMP, 0.375f, 0.625f) == 2.75f);
    assert_true(tap(PLUMB_LINEAR, PLUMB_REPEAT, 0, 0.25f) == 1.5f);
    assert_true(tap(PLUMB_LINEAR, PLUMB_BORDER, 0, 0.25f) == 5);
    /* 0.3 is 0.1 of a texel past the first centre, which is 25.6 of 256. */
    assert_true(tap(PLUMB_LINEAR, PLUMB_CLAMP, 0.3f, 0.25f) == 1 + 26.0f / 256);
}

/* Mostly empty, with patches of one colour and of noise. */
static struct plumb_image random_image(struct test_random *random)
{
    struct plumb_image image;
    struct plumb_error error;
    enum plumb_format format = (enum plumb_format)test_random_int(random, 0, PLUMB_S8);
    assert_succeeds(plumb_image_create(&image, format, test_random_int(random, 1, 150),
                                       test_random_int(random, 1, 100), &error),
                    error);
    for (int patch = 0; patch < 8; patch++) {
        int left = test_random_int(random, 0, image.width),
            top = test_random_int(random, 0, image.height), side = patch < 4 ? 40 : 6;
        float row[150], value = test_random_float(random, 0, 1);
        for (int y = top; y < top + side && y < image.height; y++) {
            plumb_image_read_row(&image, y, patch % 4, row);
            for (int x = left; x < left + side && x < image.width; x++)
                row[x] = patch < 4 ? value : test_random_float(random, 0, 1);
            plumb_image_write_row(&image, y, patch % 4, row);
        }
    }
    return image;
}

/* `scattered` hides from the engine that u follows x alone and v follows y alone. */
static struct plumb_program *mapped_taps(const struct plumb_profile *profile, const float map[6],
                                         bool scattered)
{
    struct plumb_program *program = plumb_program_create(profile);
    plumb_id uv[2], first[4], second[4];
    for (int axis = 0; axis < 2; axis++) {
        uv[axis] =
            OP(ADD, OP(MUL, plumb_input(program, PLUMB_IN_VARYING + axis), NUMBER(map[axis])),
               NUMBER(map[2 + axis]));
        if (scattered)
            uv[axis] =
                OP(MIN, uv[axis], OP(ADD, plumb_input(program, PLUMB_IN_Y - axis), NUMBER(100)));
    }
    plumb_sample(program, 0, false, uv[0], uv[1], first);
    plumb_sample(program, 0, false, OP(ADD, uv[0], NUMBER(map[4])), OP(ADD, uv[1], NUMBER(map[5])),
                 second);
    for (int channel = 0; channel < 4; channel++)
        plumb_output(program, channel, OP(MAX, first[channel], second[channel]));
    return program;
}

static void every_path_gives_the_same_picture(void **state)
{
    (void)state;
    struct test_random random = {6};
    for (int round = 0; round < 60; round++) {
        struct plumb_image image = random_image(&random);
        struct plumb_texture texture = {.low = &image,
                                        .high = &image,
                                        .sampler = {(enum plumb_filter)(round % 2),
                                                    (enum plumb_wrap)test_random_int(&random, 0, 3),
                                                    (enum plumb_wrap)test_random_int(&random, 0, 3),
                                                    .border = {1, 0, 1, 0}}};
        struct rig rig =
            rig_open(image.width, image.height,
                     (enum plumb_format)test_random_int(&random, 0, PLUMB_RGBA32F), PLUMB_D32F);
        rig.profile = *plumb_profile_at(round / 2 % 3);
        float map[6] = {1,
                        1,
                        0,
                        0,
                        test_random_float(&random, -0.1f, 0.1f),
                        test_random_float(&random, -0.1f, 0.1f)};
        for (int i = 0; i < 4 && round % 5 > 1; i++)
            map[i] = test_random_float(&random, -1.5f, 1.5f);

        uint64_t expected = 0;
        for (int path = 0; plumb_simd_level(path / 3); path++) {
            struct plumb_program *program = mapped_taps(&rig.profile, map, path % 3 == 2);
            rig_use(&rig, (struct plumb_engine_options){.threads = 1 + path % 2,
                                                        .simd = plumb_simd_level(path / 3),
                                                        .shade_everything = path % 3 == 0});
            rig_shade(&rig, program, &texture, 1);
            expected = path ? expected : plumb_image_hash(rig.picture);
            assert_int_equal(plumb_image_hash(rig.picture), expected);
            plumb_program_destroy(program);
        }
        rig_close(&rig);
        plumb_image_destroy(&image);
    }
}

static void levels_of_detail_by_hand(void **state)
{
    (void)state;
    struct rig rig = rig_open(4, 4, PLUMB_R32F, PLUMB_D32F);
    struct plumb_image levels[3];
    struct plumb_texture textures[3];
    for (int i = 0; i < 3; i++) {
        assert_succeeds(plumb_image_create(&levels[i], PLUMB_R32F, 4 >> i, 4 >> i, &rig.error),
                        rig.error);
        for (int y = 0; y < 4 >> i; y++)
            plumb_image_write_row(&levels[i], y, 0,
                                  (const float[]){(float)i, (float)i, (float)i, (float)i});
        textures[i] = (struct plumb_texture){
            .low = &levels[i], .high = &levels[i], .sampler = {.filter = PLUMB_LINEAR}};
    }
    /* Each level holds its own number, and a pixel spans `scale` texels. */
    const float scales[] = {0.5f, 2, 2.828427f, 64}, expected[] = {0, 1, 1.5f, 2};
    for (int i = 0; i < 4; i++) {
        struct plumb_program *program = plumb_program_create(&rig.profile);
        const struct plumb_vec factors[] = {plumb_inputs(program, PLUMB_IN_VARYING, 2),
                                            plumb_scalar(NUMBER(scales[i]))};
        struct plumb_binding chain = {0, 3, 4, 4, .sampler.filter = PLUMB_LINEAR};
        plumb_output(
            program, 0,
            plumb_texture(program, chain, plumb_map(program, PLUMB_OP_MUL, factors)).at[0]);
        rig_shade(&rig, program, textures, 3);
        assert_float_equal(rig_value(&rig, RIG_COLOR, 1, 2), expected[i], 1e-5f);
        plumb_program_destroy(program);
    }
    for (int i = 0; i < 3; i++)
        plumb_image_destroy(&levels[i]);
    rig_close(&rig);
}

/* The level changes from pixel to pixel, and u and v are a grid. */
static uint64_t chain_picture(struct rig *rig, struct plumb_binding chain,
                              const struct plumb_texture *textures, bool picture_only)
{
    struct plumb_program *program = plumb_program_create(&rig->profile);
    if (picture_only)
        plumb_program_for_picture_alone(program);
    const struct plumb_vec uv = plumb_inputs(program, PLUMB_IN_VARYING, 2);
    const plumb_id wave = OP(SIN, OP(MUL, OP(MUL, uv.at[0], uv.at[1]), NUMBER(20)), 0);
    plumb_outputs(
        program, 0,
        plumb_texture_lod(program, chain, uv, OP(MUL, wave, NUMBER((float)chain.levels))));
    const struct plumb_pass pass = {.reading = PLUMB_PICTURE,
                                    .profile = &rig->profile,
                                    .target_count = 1,
                                    .targets = {{rig->picture, NULL}}};
    assert_succeeds(
        plumb_shade_screen(rig->engine, &pass, program, textures, chain.levels, &rig->error),
        rig->error);
    plumb_program_destroy(program);
    return plumb_image_hash(rig->picture);
}

static void a_chain_tapped_directly_gives_what_climbing_it_does(void **state)
{
    (void)state;
    enum { LEVELS = 6, SIDE = 40 };
    struct test_random random = {7};
    struct plumb_image levels[LEVELS];
    struct plumb_texture textures[LEVELS];
    struct rig rig = rig_open(150, 70, PLUMB_RGBA32F, PLUMB_D32F);
    for (int round = 0; round < 16; round++) {
        const struct plumb_sampler sampler = {.filter = (enum plumb_filter)(round % 2),
                                              .mip_filter =
                                                  (enum plumb_other_filter)(round / 2 % 2 + 1),
                                              .wrap_u = (enum plumb_wrap)(round / 4)};
        for (int i = 0; i < LEVELS; i++) { /* some are one colour, which a survey then finds */
            assert_succeeds(
                plumb_image_create(&levels[i], PLUMB_RGBA8, SIDE >> i, SIDE >> i, &rig.error),
                rig.error);
            for (int k = 0; k < levels[i].stride * levels[i].height; k++)
                levels[i].words[k] =
                    round % 3 == 0 && i < 2 ? 0x80402010 : (uint32_t)test_random_bits(&random);
            textures[i] =
                (struct plumb_texture){.low = &levels[i], .high = &levels[i], .sampler = sampler};
        }
        const struct plumb_binding chain = {0, LEVELS, SIDE, SIDE, .sampler = sampler};
        const uint64_t climbed = chain_picture(&rig, chain, textures, false);
        for (int level = 0; plumb_simd_level(level); level++) {
            rig_use(&rig, (struct plumb_engine_options){.simd = plumb_simd_level(level)});
            assert_int_equal(chain_picture(&rig, chain, textures, true), climbed);
        }
        for (int i = 0; i < LEVELS; i++)
            plumb_image_destroy(&levels[i]);
    }
    rig_close(&rig);
}

TEST_MAIN(cmocka_unit_test(taps_by_hand), cmocka_unit_test(every_path_gives_the_same_picture),
          cmocka_unit_test(levels_of_detail_by_hand),
          cmocka_unit_test(a_chain_tapped_directly_gives_what_climbing_it_does))
