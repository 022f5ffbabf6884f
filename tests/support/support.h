/* What every test program needs: cmocka, seeded random numbers, paths and visible skips. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* SplitMix64. Start it with any seed: `struct test_random random = {42};` */
struct test_random {
    uint64_t state;
};

uint64_t test_random_bits(struct test_random *random);
int test_random_int(struct test_random *random, int least, int greatest);
float test_random_float(struct test_random *random, float low, float high);

/* Paths, which last until the program ends. The scratch folder starts empty and is removed then. */
const char *test_scratch(const char *name);
const char *test_checkout(const char *name);

/* Writes a file in the scratch folder, making its folders, and returns its path. */
const char *test_write(const char *name, const void *bytes, size_t size);
const char *test_write_text(const char *name, const char *text);

/* For a long list of like cases: a sanitizer's build or an emulated one, which is ten times as
 * slow, takes every fifth. */
#if defined(__SANITIZE_ADDRESS__) || defined(TEST_EMULATED)
enum { TEST_STRIDE = 5 };
#else
enum { TEST_STRIDE = 1 };
#endif

/* Ends the current test. Unless another fails, the program's status is 77, which CTest shows. */
void test_skip(const char *reason);
int test_status(int failures);

/* Skips the test unless code can be generated here. */
void test_need_generator(void);

/* Fails with the message that `error`, a struct plumb_error, holds. */
#define assert_succeeds(call, error)                                   \
    do {                                                               \
        if (!(call)) {                                                 \
            fail_msg("%s: %s", #call, (error).message);                \
            abort(); /* not reached, which the analyser cannot tell */ \
        }                                                              \
    } while (0)

/* TEST_MAIN(cmocka_unit_test(first), cmocka_unit_test(second)) */
#define TEST_MAIN(...)                                                 \
    int main(void)                                                     \
    {                                                                  \
        const struct CMUnitTest tests[] = {__VA_ARGS__};               \
        return test_status(cmocka_run_group_tests(tests, NULL, NULL)); \
    }

#endif
