#include "pipeline/engine.h"

#include "generate/generator.h"

#include <plumbline/fpu.h>

#include <stdlib.h>

extern const struct kernels plumb_kernels_base, plumb_kernels_avx2, plumb_kernels_avx512;

static const struct kernels *kernels_at(int index)
{
    const struct kernels *usable[3];
    int count = 0;
#ifdef PLUMB_X86_LEVELS
    /* Every processor with these has F16C too, for which clang 14 has no name. */
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi");
    if (avx2 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw"))
        usable[count++] = &plumb_kernels_avx512;
    if (avx2)
        usable[count++] = &plumb_kernels_avx2;
#endif
    usable[count++] = &plumb_kernels_base;
    return index >= 0 && index < count ? usable[index] : NULL;
}

const char *plumb_simd_level(int index)
{
    const struct kernels *kernels = kernels_at(index);
    return kernels ? kernels->name : NULL;
}

static const struct kernels *kernels_named(const char *name)
{
    const struct kernels *kernels;
    for (int i = 0; (kernels = kernels_at(i)); i++)
        if (!name || strcmp(kernels->name, name) == 0)
            break;
    return kernels;
}

struct plumb_engine *plumb_engine_create(const struct plumb_engine_options *options,
                                         struct plumb_error *error)
{
    const struct plumb_engine_options chosen =
        options ? *options : (struct plumb_engine_options){0};
    const struct kernels *kernels = kernels_named(chosen.simd);
    if (!kernels) {
        plumb_fail(error, PLUMB_BAD_INPUT, "this machine has no SIMD level '%s'; its best is '%s'",
                   chosen.simd, plumb_simd_level(0));
        return NULL;
    }
    if (chosen.threads < 0 || chosen.threads > PLUMB_MAX_THREADS) {
        plumb_fail(error, PLUMB_BAD_INPUT, "%d threads: the limit is %d", chosen.threads,
                   PLUMB_MAX_THREADS);
        return NULL;
    }

    struct plumb_engine *engine = calloc(1, sizeof *engine);
    if (engine) {
        engine->kernels = kernels;
        engine->shade_everything = chosen.shade_everything;
        if (chosen.code != PLUMB_INTERPRETED)
            engine->generator =
                plumb_generator_create(kernels->lanes, chosen.code == PLUMB_GENERATED);
        if (chosen.code == PLUMB_GENERATED && !plumb_generator_works(engine->generator)) {
            plumb_engine_destroy(engine);
            plumb_fail(error, PLUMB_NO_DRIVER,
                       "generated code needs AVX2, a build with clang, and libLLVM 15 to 23");
            return NULL;
        }
        engine->pool = plumb_pool_create(chosen.threads, PLUMB_MAX_THREADS);
        if (engine->pool &&
            plumb_buffer_reserve(&engine->workspaces, (size_t)plumb_engine_threads(engine),
                                 sizeof(struct workspace)))
            return engine;
    }
    plumb_engine_destroy(engine);
    plumb_fail_memory(error);
    return NULL;
}

void plumb_engine_destroy(struct plumb_engine *engine)
{
    if (!engine)
        return;
    for (int thread = 0; engine->workspaces.data && thread < plumb_engine_threads(engine);
         thread++) {
        struct workspace *own = workspace_of(engine, thread);
        struct buffer *buffers[] = {&own->registers,  &own->second_registers,
                                    &own->surveys,    &own->tile,
                                    &own->queue,      &own->rows,
                                    &own->shaded,     &own->doubts,
                                    &own->pair_tiles, &own->pair_entries,
                                    &own->pieces,     &own->refining,
                                    &own->choices,    NULL};
        for (struct buffer **buffer = buffers; *buffer; buffer++)
            plumb_buffer_free(*buffer);
    }
    for (int chunk = 0; chunk < MAX_CHUNKS; chunk++)
        plumb_buffer_free(&engine->bins[chunk]);
    plumb_buffer_free(&engine->cells);
    plumb_buffer_free(&engine->vertices);
    plumb_buffer_free(&engine->workspaces);
    plumb_pool_destroy(engine->pool);
    plumb_generator_destroy(engine->generator);
    free(engine);
}

int plumb_engine_threads(const struct plumb_engine *engine)
{
    return plumb_pool_threads(engine->pool);
}

void plumb_engine_expect_frames(struct plumb_engine *engine, int count)
{
    plumb_generator_expect(engine->generator, count);
}

int plumb_engine_generated(const struct plumb_engine *engine)
{
    return plumb_generator_segments(engine->generator);
}

const char *plumb_engine_simd(const struct plumb_engine *engine)
{
    return engine->kernels->name;
}

void plumb_engine_run(struct plumb_engine *engine, int count, pool_job *job, void *context)
{
    PLUMB_DEFAULT_FPU;
    plumb_pool_run(engine->pool, count, job, context);
}

struct attempt {
    struct plumb_engine *engine;
    bool (*job)(void *context, int index, struct plumb_error *error);
    void *context;
};

static void try_job(void *context, int index, int thread)
{
    const struct attempt *attempt = context;
    struct workspace *own = workspace_of(attempt->engine, thread);
    if (!own->failed_job && !attempt->job(attempt->context, index, &own->error))
        own->failed_job = index + 1;
}

bool plumb_engine_try(struct plumb_engine *engine, int count,
                      bool (*job)(void *context, int index, struct plumb_error *error),
                      void *context, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    plumb_engine_run(engine, count, try_job, &(struct attempt){engine, job, context});
    int first = count + 1;
    for (int thread = 0; thread < plumb_engine_threads(engine); thread++) {
        struct workspace *own = workspace_of(engine, thread);
        if (own->failed_job && own->failed_job < first) {
            first = own->failed_job;
            *error = own->error;
        }
        own->failed_job = 0;
    }
    return first > count;
}

bool plumb_run_stage(struct plumb_engine *engine, const struct plumb_pass *pass, int count,
                     pool_job *job, void *context, struct plumb_error *error)
{
    plumb_pool_run(engine->pool, count, job, context);

    const struct instruction *ran_away = NULL;
    bool out_of_memory = false, bad_index = false;
    for (int thread = 0; thread < plumb_engine_threads(engine); thread++) {
        struct workspace *own = workspace_of(engine, thread);
        out_of_memory |= own->out_of_memory;
        ran_away = ran_away ? ran_away : own->ran_away;
        bad_index |= own->bad_index;
        for (int i = 0; pass->undefined && i < own->undefined.count; i++)
            plumb_note_undefined(pass->undefined, own->undefined.uses[i]);
        own->out_of_memory = own->bad_index = false;
        own->ran_away = NULL;
        own->undefined.count = 0;
    }
    if (out_of_memory)
        return plumb_fail_memory(error);
    if (bad_index)
        return plumb_fail(error, PLUMB_BAD_INPUT, "a triangle's index is past the last vertex");
    if (!ran_away)
        return true;
    plumb_fail(error, PLUMB_BAD_INPUT, "a loop in the shader had not ended after %d steps",
               PLUMB_MAX_LOOP_STEPS);
    return ran_away->file && plumb_fail_at(error, "%s:%d", ran_away->file, ran_away->line);
}

bool plumb_check_target(const struct plumb_pass *pass, struct plumb_image_bounds target,
                        const struct plumb_image *first, struct plumb_error *error)
{
    const struct plumb_image *low = target.low,
                             *high = pass->reading == PLUMB_BOUNDS ? target.high : low;
    if (!low || !high || !low->words || !high->words ||
        (pass->reading == PLUMB_BOUNDS && low == high))
        return plumb_fail(error, PLUMB_BAD_INPUT, "a target needs an image, and for bounds two");
    if (low->width != first->width || low->height != first->height || high->width != first->width ||
        high->height != first->height || low->format != high->format)
        return plumb_fail(error, PLUMB_BAD_INPUT, "the targets of a pass must be the same size");
    return true;
}

bool plumb_check_textures(const struct routine *routine, int texture_count,
                          struct plumb_error *error)
{
    return routine->texture_count <= texture_count ||
           plumb_fail(error, PLUMB_BAD_INPUT, "a program samples texture %d, and only %d are bound",
                      routine->texture_count - 1, texture_count);
}
