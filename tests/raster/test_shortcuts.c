/* Generated code and the wide levels' shortcuts give the bits of the plainest interpreter.
 * PLUMB_ROUNDS=N does N times the work. */
#include "raster/support/numbers.h"
#include "raster/support/rig.h"

#include "program/routine.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 40, HEIGHT = 24, DEPTH = 2 };

static int repeats(void)
{
    const char *asked = getenv("PLUMB_ROUNDS");
    return asked ? (int)strtol(asked, NULL, 10) : 1;
}

/* The plainest level comes last. */
static int wide_levels(void)
{
    int count = 0;
    while (plumb_simd_level(count + 1))
        count++;
    return count;
}

static struct rig rig_at_level(int width, int height, int level, enum plumb_code code)
{
    struct rig rig = rig_open(width, height, PLUMB_RGBA32F, PLUMB_D32F);
    rig_use(&rig, (struct plumb_engine_options){.threads = 1,
                                                .simd = plumb_simd_level(level),
                                                .shade_everything = true,
                                                .code = code});
    return rig;
}

struct grower {
    struct plumb_program *program;
    struct test_random *random;
    plumb_id texel[4];
};

static plumb_id grow(struct grower *grower, enum plumb_type type, int depth);

/* Each shape that an operand can have: by pixel, by column, by row, uniform, and from a quad. */
static plumb_id float_leaf(struct grower *grower)
{
    const int kind = test_random_int(grower->random, 0, 8);
    return kind < 4    ? grower->texel[kind]
           : kind < 6  ? plumb_input(grower->program, PLUMB_IN_VARYING + kind % 2)
           : kind == 6 ? plumb_quad(grower->program, grower->texel[0], 1, 2)
                       : plumb_float(grower->program, some_float(grower->random));
}

// NOLINTNEXTLINE(misc-no-recursion): DEPTH bounds it
static plumb_id apply(struct grower *grower, enum plumb_op op, int depth)
{
    plumb_id in[3] = {0};
    for (int k = 0; k < plumb_op_info(op)->operands; k++)
        in[k] = grow(grower, operand_type(op, k), depth - 1);
    if (op == PLUMB_OP_COMPILED) /* two forms of one value */
        in[1] = in[0];
    return plumb_emit(grower->program, op, in[0], in[1], in[2]);
}

// NOLINTNEXTLINE(misc-no-recursion)
static plumb_id grow(struct grower *grower, enum plumb_type type, int depth)
{
    while (depth > 0) {
        const enum plumb_op op =
            (enum plumb_op)test_random_int(grower->random, 0, PLUMB_OP_BARE_ADD - 1);
        if (plumb_op_info(op)->type == type)
            return apply(grower, op, depth);
    }
    const plumb_id leaf = float_leaf(grower);
    return type == PLUMB_TYPE_FLOAT ? leaf
           : type == PLUMB_TYPE_INT
               ? plumb_emit(grower->program, PLUMB_OP_TO_INT, leaf, 0, 0)
               : plumb_emit(grower->program, PLUMB_OP_LESS, leaf, grower->texel[3], 0);
}

/* Four trees, whose roots take the operations in turn. One is in a branch. */
static struct plumb_program *random_program(const struct plumb_profile *profile, int seed)
{
    struct plumb_program *program = plumb_program_create(profile);
    struct grower grower = {program, &(struct test_random){(uint64_t)seed}, {0}};
    plumb_sample(program, 0, true, plumb_input(program, PLUMB_IN_VARYING),
                 plumb_input(program, PLUMB_IN_VARYING + 1), grower.texel);
    plumb_relax(program, seed % 5 == 0);
    const plumb_id taken =
        plumb_emit(program, PLUMB_OP_LESS, grower.texel[2], plumb_float(program, -20), 0);
    for (int i = 0; i < 4; i++) {
        const enum plumb_op op = (enum plumb_op)((4 * seed + i) % PLUMB_OP_BARE_ADD);
        if (i == 3)
            plumb_branch(program, taken);
        plumb_id result = apply(&grower, op, DEPTH);
        if (plumb_op_info(op)->type != PLUMB_TYPE_FLOAT)
            result = plumb_emit(program, PLUMB_OP_FROM_INT, result, 0, 0);
        if (i == 3) {
            plumb_branch_end(program);
            result = plumb_emit(program, PLUMB_OP_SELECT, taken, result, 0);
        }
        plumb_output(program, i, result);
    }
    return program;
}

static uint64_t shaded(struct rig *rig, const struct plumb_program *program,
                       const struct plumb_image *operands)
{
    rig->undefined.count = 0;
    rig_shade(rig, program, &(struct plumb_texture){.low = operands, .high = operands}, 1);
    return rig_hash(rig) + (uint64_t)rig->undefined.count;
}

static void generated_code_matches_the_interpreter(void **state)
{
    (void)state;
    test_need_generator();
    struct plumb_image operands = image_of_floats(&(struct test_random){9}, WIDTH, HEIGHT);
    struct rig plain = rig_at_level(WIDTH, HEIGHT, wide_levels(), PLUMB_INTERPRETED);
    for (int level = 0; level < wide_levels(); level++) {
        struct rig rig = rig_at_level(WIDTH, HEIGHT, level, PLUMB_GENERATED);
        for (int seed = 0; 4 * seed < PLUMB_OP_BARE_ADD * repeats(); seed += TEST_STRIDE) {
            struct plumb_program *program = random_program(&rig.profile, seed);
            if (shaded(&rig, program, &operands) != shaded(&plain, program, &operands))
                fail_msg("program %d differs at %s", seed, plumb_simd_level(level));
            plumb_program_destroy(program);
        }
        rig_close(&rig);
    }
    rig_close(&plain);
    plumb_image_destroy(&operands);
}

/* Taps that lie in the image as a block, that run over its edge, and that are magnified. The long
 * sum of columns is a segment of one row, and each integer is divided by a constant. */
static struct plumb_program *nearest_taps(const struct plumb_profile *profile)
{
#define OP(name, a, b) plumb_emit(program, PLUMB_OP_##name, a, b, 0)
    struct plumb_program *program = plumb_program_create(profile);
    plumb_id uv[2] = {plumb_input(program, PLUMB_IN_VARYING),
                      plumb_input(program, PLUMB_IN_VARYING + 1)},
             sum[4] = {uv[0], 0, 0, 0}, texel[4];
    for (int i = 0; i < 20; i++)
        sum[0] = OP(SUB, uv[0], sum[0]);
    for (int tap = 0; tap < 3; tap++) {
        plumb_sample(program, 0, true, uv[0], uv[1], texel);
        for (int i = 0; i < 4; i++)
            sum[i] = OP(ADD, sum[i], texel[i]);
        for (int i = 0; i < 2; i++)
            uv[i] = tap ? OP(MUL, uv[i], plumb_float(program, 0.7f))
                        : OP(SUB, uv[i], plumb_float(program, 0.1f));
    }
    for (int i = 0; i < 4; i++)
        plumb_output(program, i,
                     i < 3 ? sum[i]
                           : OP(DIV, OP(FROM_INT, OP(TO_BITS, OP(ADD, sum[0], sum[3]), 0), 0),
                                plumb_float(program, 1023)));
    return program;
#undef OP
}

static void generated_taps_match_the_interpreter(void **state)
{
    (void)state;
    test_need_generator();
    const enum plumb_format formats[] = {PLUMB_RGBA8, PLUMB_R8, PLUMB_RGBA16F, PLUMB_R32F};
    struct test_random random = {11};
    struct rig plain = rig_at_level(WIDTH, HEIGHT, wide_levels(), PLUMB_INTERPRETED);
    struct plumb_program *program = nearest_taps(&plain.profile);
    for (int level = 0; level < wide_levels(); level++) {
        struct rig rig = rig_at_level(WIDTH, HEIGHT, level, PLUMB_GENERATED);
        for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
            struct plumb_image image;
            assert_succeeds(plumb_image_create(&image, formats[i], WIDTH, HEIGHT, &rig.error),
                            rig.error);
            for (int k = 0; k < HEIGHT * plumb_format_info(formats[i])->channels; k++) {
                float row[WIDTH];
                for (int x = 0; x < WIDTH; x++)
                    row[x] = test_random_float(&random, 0, 1);
                plumb_image_write_row(&image, k % HEIGHT, k / HEIGHT, row);
            }
            assert_int_equal(shaded(&rig, program, &image), shaded(&plain, program, &image));
            plumb_image_destroy(&image);
        }
        rig_close(&rig);
    }
    plumb_program_destroy(program);
    rig_close(&plain);
}

/* Its carried values start uniform, by column or by row, and are mixed at random. With `whole`,
 * each starts the same but seems to vary by pixel. */
static struct plumb_program *random_loop(const struct plumb_profile *profile, int seed, bool whole)
{
#define OP(name, a, b) plumb_emit(program, PLUMB_OP_##name, a, b, 0)
#define ANY(values, count) (values)[test_random_int(random, 0, (count)-1)]
    enum { COUNT = 12 };
    struct plumb_program *program = plumb_program_create(profile);
    struct test_random *random = &(struct test_random){(uint64_t)seed};
    const plumb_id x = plumb_input(program, PLUMB_IN_X), y = plumb_input(program, PLUMB_IN_Y),
                   one = plumb_float(program, 1), never = OP(LESS, OP(ADD, x, y), 0);
    const plumb_id starts[] = {x, y, one, one, one, one, one, one};
    plumb_id now[COUNT], next[COUNT];
    for (int i = 0; i < COUNT; i++) {
        now[i] = i ? ANY(starts, 8) : one;
        now[i] = whole ? plumb_emit(program, PLUMB_OP_SELECT, never, x, now[i]) : now[i];
    }
    plumb_loop(program, COUNT, now);
    next[0] = OP(ADD, now[0], one);
    for (int i = 1; i < COUNT; i++) {
        const plumb_id a = ANY(now, COUNT), b = ANY(now, COUNT);
        next[i] = seed % 4 == 0                   ? now[1 + i % (COUNT - 1)] /* a long chain */
                  : test_random_int(random, 0, 1) ? OP(SUB, OP(ADD, a, now[0]), b)
                                                  : OP(ADD, now[i], one);
    }
    plumb_loop_end(program, COUNT, now, next, OP(LESS, next[0], plumb_float(program, 10)));
    for (int i = 0; i < 4; i++)
        plumb_output(program, i, OP(ADD, now[3 * i], OP(SUB, now[3 * i + 1], now[3 * i + 2])));
    return program;
}

static void a_loop_may_carry_one_row_for_all(void **state)
{
    (void)state;
    test_need_generator();
    struct plumb_image operands = image_of_floats(&(struct test_random){9}, WIDTH, HEIGHT);
    for (int generated = 0; generated < 2; generated++) {
        struct rig rig =
            rig_at_level(WIDTH, HEIGHT, 0, generated ? PLUMB_GENERATED : PLUMB_INTERPRETED);
        for (int seed = 0; seed < (generated ? 4 : 40); seed++) {
            struct plumb_program *narrow = random_loop(&rig.profile, seed, false),
                                 *whole = random_loop(&rig.profile, seed, true);
            if (shaded(&rig, narrow, &operands) != shaded(&rig, whole, &operands))
                fail_msg("loop %d differs", seed);
            plumb_program_destroy(narrow);
            plumb_program_destroy(whole);
        }
        rig_close(&rig);
    }
    plumb_image_destroy(&operands);
}

/* The first two differ in a number. The third's product folds away. */
static void routines_that_differ_in_numbers_share_their_steps(void **state)
{
    (void)state;
    const float factors[] = {2, 3, 1};
    struct plumb_program *programs[3];
    struct routine routines[3];
    struct routine_table table = {0};
    struct plumb_error error;
    for (int i = 0; i < 3; i++) {
        struct plumb_program *program = programs[i] = plumb_program_create(plumb_profile_at(0));
        plumb_output(program, 0,
                     plumb_emit(program, PLUMB_OP_MUL, plumb_input(program, PLUMB_IN_X),
                                plumb_float(program, factors[i]), 0));
        assert_succeeds(plumb_routine_compile(&routines[i], program,
                                              (struct routine_options){.table = &table}, &error),
                        error);
    }
    assert_ptr_equal(routines[1].steps.data, routines[0].steps.data);
    assert_ptr_not_equal(routines[2].steps.data, routines[0].steps.data);
    for (int i = 2; i >= 0; i--) {
        const struct step *product = routines[i].steps.data;
        if (i < 2)
            assert_int_equal(
                ((const int32_t *)routines[i].constants.data)[product->operands[1].offset],
                bits_of(factors[i]));
        plumb_routine_free(&routines[i]);
        plumb_program_destroy(programs[i]);
    }
}

/* A shortcut is taken only when a whole vector suits it, so these operands are ordinary. */
static void fill_with_powers(struct plumb_image *image, struct test_random *random)
{
    for (int y = 0; y < image->height; y++) {
        const float octaves = y % 4 == 0 ? 0.01f : y % 4 == 1 ? 120 : 6;
        for (int x = 0; x < image->width; x++) {
            const float both[2] = {exp2f(test_random_float(random, -octaves, octaves)),
                                   test_random_float(random, -130, 130) / octaves};
            uint32_t codes[2];
            memcpy(codes, both, sizeof codes);
            plumb_image_set_code(image, x, y, 0, codes[0]);
            plumb_image_set_code(image, x, y, 1, codes[1]);
        }
    }
}

static void quick_functions_match_plain_ones(void **state)
{
    (void)state;
    enum { SIDE = 256 };
    struct test_random random = {10};
    struct plumb_image operands = image_of_floats(&random, SIDE, SIDE);
    struct rig plain = rig_at_level(SIDE, SIDE, wide_levels(), PLUMB_INTERPRETED);
    for (int level = 0; level < wide_levels(); level++) {
        struct rig rig = rig_at_level(SIDE, SIDE, level, PLUMB_INTERPRETED);
        for (int round = 0; round < 2 * repeats(); round++) {
            struct plumb_program *program = plumb_program_create(&plain.profile);
            plumb_id texel[4];
            plumb_sample(program, 0, true, plumb_input(program, PLUMB_IN_VARYING),
                         plumb_input(program, PLUMB_IN_VARYING + 1), texel);
            const plumb_id gamma = plumb_float(program, test_random_float(&random, 0, 1));
            plumb_output(
                program, 0,
                plumb_emit(program, PLUMB_OP_POW, texel[0], round % 2 ? gamma : texel[1], 0));
            plumb_output(program, 1, plumb_emit(program, PLUMB_OP_LOG2, texel[0], 0, 0));
            plumb_output(program, 2, plumb_emit(program, PLUMB_OP_EXP2, texel[1], 0, 0));
            plumb_output(
                program, 3,
                plumb_emit(program, round % 2 ? PLUMB_OP_SIN : PLUMB_OP_COS, texel[1], 0, 0));
            fill_with_powers(&operands, &random);
            assert_int_equal(shaded(&rig, program, &operands), shaded(&plain, program, &operands));
            plumb_program_destroy(program);
        }
        rig_close(&rig);
    }
    rig_close(&plain);
    plumb_image_destroy(&operands);
}

static void every_byte_of_every_channel_decodes_to_its_quotient(void **state)
{
    (void)state;
    for (int level = 0; plumb_simd_level(level); level++) {
        struct rig rig = rig_at_level(256, 1, level, PLUMB_INTERPRETED);
        struct plumb_image bytes;
        assert_succeeds(plumb_image_create(&bytes, PLUMB_RGBA8, 256, 1, &rig.error), rig.error);
        struct plumb_program *program = plumb_program_create(&rig.profile);
        plumb_id texel[4];
        plumb_sample(program, 0, true, plumb_input(program, PLUMB_IN_VARYING), 0, texel);
        for (int i = 0; i < 4 * 256; i++)
            plumb_image_set_code(&bytes, i / 4, 0, i % 4, (uint32_t)((i / 4 + 64 * (i % 4)) % 256));
        for (int i = 0; i < 4; i++)
            plumb_output(program, i, texel[i]);
        shaded(&rig, program, &bytes);
        for (int i = 0; i < 4 * 256; i++)
            assert_true(plumb_image_value(&rig.picture[RIG_COLOR], i / 4, 0, i % 4) ==
                        (float)((i / 4 + 64 * (i % 4)) % 256) / 255);
        plumb_program_destroy(program);
        plumb_image_destroy(&bytes);
        rig_close(&rig);
    }
}

TEST_MAIN(cmocka_unit_test(generated_code_matches_the_interpreter),
          cmocka_unit_test(generated_taps_match_the_interpreter),
          cmocka_unit_test(routines_that_differ_in_numbers_share_their_steps),
          cmocka_unit_test(a_loop_may_carry_one_row_for_all),
          cmocka_unit_test(quick_functions_match_plain_ones),
          cmocka_unit_test(every_byte_of_every_channel_decodes_to_its_quotient))
