/* For a build with no clang, or no x86-64. */
#include "generate/generator.h"

struct generator *plumb_generator_create(int lanes, bool always)
{
    (void)lanes, (void)always;
    return NULL;
}

void plumb_generator_destroy(struct generator *generator)
{
    (void)generator;
}

void plumb_generator_expect(struct generator *generator, int reuse)
{
    (void)generator, (void)reuse;
}

int plumb_generator_segments(const struct generator *generator)
{
    (void)generator;
    return 0;
}

bool plumb_generator_works(struct generator *generator)
{
    (void)generator;
    return false;
}
