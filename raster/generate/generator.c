#include "generate/generator.h"

#include "base/hash.h"
#include "generate/llvm.h"
#include "generate/recipe.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

extern const char plumb_stencils_avx2_bc[], plumb_stencils_avx512_bc[];
extern const size_t plumb_stencils_avx2_bc_size, plumb_stencils_avx512_bc_size;

static const struct target targets[] = {
    {8, "+avx2,+fma,+f16c,+bmi", plumb_stencils_avx2_bc, &plumb_stencils_avx2_bc_size},
    {16, "+avx2,+fma,+f16c,+bmi,+avx512f,+avx512dq,+avx512vl,+avx512bw", plumb_stencils_avx512_bc,
     &plumb_stencils_avx512_bc_size}};

/* In nanoseconds, as docs/speed.md has them: loading LLVM; compiling a segment, and each step on
 * values and on ranges; and what that saves a step on a block. */
static const uint64_t LOAD_COST = 40000000, SEGMENT_COST = 3000000,
                      STEP_COSTS[2] = {100000, 1200000}, STEP_SAVINGS[2] = {8, 16};

/* One run in so many is counted, so that threads seldom meet at a counter. */
enum { SAMPLING = 32, BUCKETS = 1024, MOST_KERNELS = 1 << 14, MOST_REUSE = 1 << 20 };

/* What is known of a recipe, whose bytes follow it. */
struct kernel {
    struct kernel *next;
    segment_code *_Atomic code;
    atomic_uint_fast64_t forgone; /* what its code would have saved */
    bool failed;
};

struct own_generator {
    struct generator generator;
    const struct target *target;
    int reuse;
    atomic_uint_fast64_t forgone;
    atomic_int compiled;

    pthread_mutex_t table_lock;
    struct kernel *buckets[BUCKETS];
    int kernel_count;

    pthread_mutex_t compiler_lock;
    struct llvm *llvm;
    int names;
    atomic_bool lacks_llvm;
};

static const struct recipe *recipe_of(const struct kernel *kernel)
{
    return (const struct recipe *)(kernel + 1);
}

static struct kernel *kernel_for(struct own_generator *own, const struct recipe *recipe)
{
    const size_t size = recipe_size(recipe);
    uint64_t hash = 0;
    for (int i = 0; i < recipe->step_count; i++)
        hash = hash_word(hash, (uint64_t)recipe->steps[i].op << 32 |
                                   (uint32_t)recipe->steps[i].sources[0].at);
    struct kernel **bucket = &own->buckets[hash % BUCKETS], *kernel = *bucket;
    while (kernel &&
           (recipe_size(recipe_of(kernel)) != size || memcmp(kernel + 1, recipe, size) != 0))
        kernel = kernel->next;
    if (kernel || own->kernel_count == MOST_KERNELS || !(kernel = calloc(1, sizeof *kernel + size)))
        return kernel;
    own->kernel_count++;
    kernel->next = *bucket;
    memcpy(kernel + 1, recipe, size);
    return *bucket = kernel;
}

/* Without memory the segment stays as it is, and is interpreted. */
static struct kernel *bind(struct own_generator *own, const struct routine *routine,
                           const struct step *marker)
{
    struct segment *segment = segment_of(routine, marker);
    struct recipe recipe;
    int32_t parameters[MOST_PARAMETERS];
    const size_t size =
        (size_t)plumb_write_recipe(routine, marker, &recipe, parameters) * sizeof *parameters;
    pthread_mutex_lock(&own->table_lock);
    if (!segment->parameters && (segment->parameters = malloc(size + 1))) {
        memcpy(segment->parameters, parameters, size);
        segment->kernel = kernel_for(own, &recipe);
    }
    pthread_mutex_unlock(&own->table_lock);
    return segment->kernel;
}

/* With the compiler's lock. */
static bool has_llvm(struct own_generator *own)
{
    if (!own->llvm && !own->lacks_llvm)
        own->lacks_llvm = !(own->llvm = plumb_llvm_open(own->target));
    return own->llvm;
}

/* While one thread compiles, the others go on interpreting, unless later frames will gain. */
static void compile(struct own_generator *own, struct kernel *kernel)
{
    if ((own->reuse > 1 ? pthread_mutex_lock : pthread_mutex_trylock)(&own->compiler_lock))
        return;
    if (!kernel->code && !kernel->failed && has_llvm(own)) {
        char name[32];
        snprintf(name, sizeof name, "segment_%d", own->names++);
        char *ir = plumb_recipe_ir(recipe_of(kernel), own->target->lanes, name);
        kernel->code = ir ? (segment_code *)plumb_llvm_compile(own->llvm, ir, name) : NULL;
        kernel->failed = !kernel->code;
        own->compiled += !kernel->failed;
        free(ir);
    }
    pthread_mutex_unlock(&own->compiler_lock);
}

static bool has_earned(struct own_generator *own, struct kernel *kernel, int rows)
{
    const struct recipe *recipe = recipe_of(kernel);
    const uint64_t steps = (uint64_t)recipe->step_count,
                   saving = steps * STEP_SAVINGS[recipe->ranges] *
                            (uint64_t)(own->reuse > 1 ? own->reuse : SAMPLING) * (uint64_t)rows /
                            BLOCK_ROWS,
                   in_all = atomic_fetch_add(&own->forgone, saving) + saving,
                   own_share = atomic_fetch_add(&kernel->forgone, saving) + saving;
    return own_share >= SEGMENT_COST + steps * STEP_COSTS[recipe->ranges] &&
           in_all >= 2 * LOAD_COST;
}

static void attend(struct generator *generator, const struct routine *routine,
                   const struct step *marker, int rows)
{
    static _Thread_local uint32_t dice;
    struct own_generator *own = (struct own_generator *)generator;
    struct segment *segment = segment_of(routine, marker);
    struct kernel *kernel = segment->kernel;
    dice = dice * 1664525 + 1013904223;
    const bool counts = dice < UINT32_MAX / SAMPLING || own->reuse > 1;
    if (own->lacks_llvm ||
        (!kernel && (!(counts || own->compiled) || !(kernel = bind(own, routine, marker)))))
        return;
    if (counts && !kernel->code && (own->reuse == INT_MAX || has_earned(own, kernel, rows)))
        compile(own, kernel);
    if (kernel->code)
        segment->code = kernel->code;
}

struct generator *plumb_generator_create(int lanes, bool always)
{
    struct own_generator *own = lanes >= targets[0].lanes ? calloc(1, sizeof *own) : NULL;
    if (!own)
        return NULL;
    own->generator.attend = attend;
    own->target = &targets[lanes == targets[1].lanes];
    own->reuse = always ? INT_MAX : 1;
    pthread_mutex_init(&own->table_lock, NULL);
    pthread_mutex_init(&own->compiler_lock, NULL);
    return &own->generator;
}

void plumb_generator_expect(struct generator *generator, int reuse)
{
    struct own_generator *own = (struct own_generator *)generator;
    if (own && own->reuse != INT_MAX)
        own->reuse = least(greatest(reuse, 1), MOST_REUSE);
}

int plumb_generator_segments(const struct generator *generator)
{
    return generator ? ((const struct own_generator *)generator)->compiled : 0;
}

bool plumb_generator_works(struct generator *generator)
{
    return generator && has_llvm((struct own_generator *)generator);
}

void plumb_generator_destroy(struct generator *generator)
{
    struct own_generator *own = (struct own_generator *)generator;
    if (!own)
        return;
    for (int i = 0; i < BUCKETS; i++) {
        for (struct kernel *kernel = own->buckets[i], *next; kernel; kernel = next) {
            next = kernel->next;
            free(kernel);
        }
    }
    plumb_llvm_close(own->llvm);
    pthread_mutex_destroy(&own->table_lock);
    pthread_mutex_destroy(&own->compiler_lock);
    free(own);
}
