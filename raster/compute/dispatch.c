/* A dispatch's rounds, and the memory that they need. */
#include "compute/compute.h"

#include <plumbline/fpu.h>

#include <stdlib.h>

/* Each race that a round finds can uncover another. After this many, every read is taken to race.
 */
enum { PATIENT_ROUNDS = 4 };

enum { BATCHES_PER_THREAD = 32 };

static size_t move(bool restore, void *contents, char *saved, size_t at, size_t size)
{
    if (saved)
        memcpy(restore ? contents : saved + at, restore ? saved + at : contents, size);
    return at + size;
}

/* Copies a memory to `saved` or back, and returns its size. With NULL it only measures. */
static size_t save(const struct memory *memory, bool bounds, bool restore, char *saved)
{
    const struct plumb_memory *is = &memory->is;
    if (!memory->format && bounds)
        return move(restore, is->bounds, saved, 0, is->word_count * sizeof *is->bounds);
    if (!memory->format)
        return move(restore, is->words, saved, 0, is->word_count * sizeof *is->words);
    size_t size = 0;
    for (int layer = 0; layer < is->layer_count; layer++) {
        for (int end = 0; end <= bounds; end++) {
            struct plumb_image_bounds pair = is->layers[bounds][layer];
            struct plumb_image *image = end ? pair.high : pair.low;
            size = move(restore, image->words, saved, size,
                        (size_t)memory->format->planes * (size_t)image->height *
                            (size_t)image->stride * sizeof *image->words);
        }
    }
    return size;
}

static bool can_be_written(const struct memory *memory, bool bounds)
{
    const struct plumb_memory *is = &memory->is;
    if (!memory->format)
        return is->shared || (bounds ? is->bounds != NULL : is->words != NULL);
    for (int layer = 0; bounds && is->layers[1] && layer < is->layer_count; layer++)
        if (is->layers[1][layer].low == is->layers[1][layer].high)
            return false;
    return is->layers[bounds] != NULL;
}

/* How many steps do `op` to a memory, or with -1 to any. */
static int count_uses(const struct compute_work *work, int memory, enum plumb_op op)
{
    const struct step *steps = work->routine.steps.data;
    int count = 0;
    for (const struct step *step = steps; step < steps + work->routine.step_count; step++)
        count += step->op == op &&
                 (memory < 0 || access_at(work->program, step->immediate)->memory == memory);
    return count;
}

static bool only_stores(const struct compute_work *work, int memory)
{
    return count_uses(work, memory, PLUMB_OP_READ) + count_uses(work, memory, PLUMB_OP_ATOMIC) == 0;
}

static bool make_shadow(struct compute_work *work, int index, struct plumb_error *error)
{
    const struct memory *memory = memory_at(work->program, index);
    struct shadow *shadow = &work->shadows[index];
    size_t cells = (size_t)memory->cell_count + 1;
    if (!can_be_written(memory, work->bounds) || (memory->is.shared && work->shared_memory >= 0))
        return plumb_fail(error, PLUMB_BAD_INPUT, "a dispatch cannot write to memory %d", index);
    if (work->bounds && !(shadow->races = calloc(cells, sizeof *shadow->races)))
        return plumb_fail_memory(error);
    if (memory->is.shared) {
        work->shared_memory = index;
        return true;
    }
    shadow->claims_are_bits =
        !work->bounds && only_stores(work, index) && count_uses(work, index, PLUMB_OP_STORE) == 1;
    if ((work->bounds && !(shadow->histories = calloc(cells, sizeof *shadow->histories))) ||
        (work->in_parallel &&
         !(shadow->claims =
               calloc(shadow->claims_are_bits ? cells / 32 + 1 : cells, sizeof *shadow->claims))))
        return plumb_fail_memory(error);
    /* A picture that reads nothing back stores to the same cells in each round. */
    if (!work->bounds && !work->watch && (!work->in_parallel || only_stores(work, -1)))
        return true;
    if (!(shadow->saved = malloc(save(memory, work->bounds, false, NULL) + 1)))
        return plumb_fail_memory(error);
    save(memory, work->bounds, false, shadow->saved);
    return true;
}

static void start_again(struct compute_work *work, bool all_race)
{
    for (int i = 0; i < work->program->memory_count; i++) {
        const struct memory *memory = memory_at(work->program, i);
        struct shadow *shadow = &work->shadows[i];
        if (shadow->saved)
            save(memory, work->bounds, true, shadow->saved);
        if (shadow->histories)
            memset(shadow->histories, 0, memory->cell_count * sizeof *shadow->histories);
        if (shadow->races && all_race)
            memset(shadow->races, 0xff, memory->cell_count * sizeof *shadow->races);
    }
    memset(work->floods, 0, (size_t)work->program->access_count * sizeof *work->floods);
    work->clashed = work->endless = work->in_parallel = work->found_race = false;
}

/* A legal run may take the workgroups from last to first. */
static void run_in_turn(void *context, int index, int thread)
{
    const struct compute_work *work = context;
    bool backward = work->pass->profile->rules.legal_run % 2;
    for (index = 0; index < work->job_count; index++)
        work->engine->kernels->compute_job(context, backward ? work->job_count - 1 - index : index,
                                           thread);
}

/* Neighbouring jobs share lines of the cache, so a thread takes several. */
static void run_batch(void *context, int index, int thread)
{
    const struct compute_work *work = context;
    for (int job = index * work->jobs_per_batch;
         job < least((index + 1) * work->jobs_per_batch, work->job_count); job++)
        work->engine->kernels->compute_job(context, job, thread);
}

static void forget_reports(struct plumb_engine *engine)
{
    for (int thread = 0; thread < plumb_engine_threads(engine); thread++) {
        workspace_of(engine, thread)->undefined.count = 0;
        workspace_of(engine, thread)->ran_away = NULL;
    }
}

static bool run_rounds(struct compute_work *work, struct plumb_error *error)
{
    if (work->in_parallel) {
        plumb_pool_run(work->engine->pool, divide_up(work->job_count, work->jobs_per_batch),
                       run_batch, work);
        if (!work->clashed) /* a stage of no jobs gathers what those reported */
            return plumb_run_stage(work->engine, work->pass, 0, run_in_turn, work, error);
        forget_reports(work->engine);
        start_again(work, false);
    }
    for (int round = 1;; round++) {
        if (work->watch)
            work->watch->read_count = 0;
        if (!plumb_run_stage(work->engine, work->pass, 1, run_in_turn, work, error))
            return false;
        if (!work->found_race)
            return true;
        start_again(work, round >= PATIENT_ROUNDS);
    }
}

static bool run(struct compute_work *work, struct plumb_error *error)
{
    const struct plumb_program *program = work->program;
    work->shadows = calloc((size_t)program->memory_count + 1, sizeof *work->shadows);
    work->floods = calloc((size_t)program->access_count + 1, sizeof *work->floods);
    bool ok = work->shadows && work->floods;
    if (!ok)
        plumb_fail_memory(error);
    for (int i = 0; ok && i < program->memory_count; i++)
        ok = !memory_at(program, i)->is.written || make_shadow(work, i, error);
    ok = ok && run_rounds(work, error);
    if (ok && work->bounds)
        plumb_finish_ranges(work);
    if (ok && work->watch && !work->watch->recording)
        start_again(work, false);
    for (int i = 0; work->shadows && i < program->memory_count; i++) {
        free((void *)work->shadows[i].claims);
        free(work->shadows[i].histories);
        free(work->shadows[i].races);
        free(work->shadows[i].saved);
    }
    free(work->shadows);
    free(work->floods);
    return ok;
}

static double product(const uint32_t sizes[3])
{
    return (double)sizes[0] * sizes[1] * sizes[2];
}

bool plumb_dispatch_watched(struct plumb_engine *engine, const struct plumb_pass *pass,
                            const struct plumb_dispatch *dispatch, struct watch *watch,
                            struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    double group_size = product(dispatch->group_size), group_count = product(dispatch->groups);
    if (group_size < 1 || group_size > PLUMB_MAX_GROUP_SIZE ||
        group_size * group_count > PLUMB_MAX_INVOCATIONS)
        return plumb_fail(error, PLUMB_BAD_INPUT,
                          "a dispatch may have %d invocations, in workgroups of 1 to %d",
                          PLUMB_MAX_INVOCATIONS, PLUMB_MAX_GROUP_SIZE);
    struct compute_work work = {.engine = engine,
                                .pass = pass,
                                .dispatch = dispatch,
                                .program = dispatch->program,
                                .bounds = pass->reading == PLUMB_BOUNDS,
                                .group_size = (uint32_t)group_size,
                                .group_count = (uint32_t)group_count,
                                .groups_per_job = (uint32_t)greatest(BLOCK / (int)group_size, 1),
                                .shared_memory = -1,
                                .watch = watch};
    work.job_count = divide_up((int)group_count, (int)work.groups_per_job);
    work.in_parallel = work.job_count > 1 && plumb_engine_threads(engine) > 1 && !watch;
    work.jobs_per_batch =
        divide_up(work.job_count, BATCHES_PER_THREAD * plumb_engine_threads(engine));
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t lane = 0; lane < (uint32_t)greatest((int)work.group_size, BLOCK); lane++)
            work.local_ids[axis][lane] =
                compute_input(dispatch, PLUMB_IN_LOCAL_ID + axis, 0, lane % work.group_size);
    struct routine_options options = {
        .ranges = work.bounds, .stores = true, .generator = engine->generator};
    bool ok = plumb_routine_compile(&work.routine, work.program, options, error) &&
              plumb_check_textures(&work.routine, dispatch->texture_count, error) &&
              run(&work, error);
    plumb_routine_free(&work.routine);
    return ok;
}

bool plumb_dispatch(struct plumb_engine *engine, const struct plumb_pass *pass,
                    const struct plumb_dispatch *dispatch, struct plumb_error *error)
{
    return plumb_dispatch_watched(engine, pass, dispatch, NULL, error);
}

void plumb_watch_read(const struct visit *visit, struct ends ends)
{
    struct watch *watch = visit->job->work->watch;
    if (!watch->recording || invocation_of(visit) != watch->invocation)
        return;
    struct watched_read *reads =
        reserve(visit->job->workspace, &watch->reads, watch->read_count + 1, sizeof *reads);
    if (reads)
        reads[watch->read_count++] = (struct watched_read){visit->step->source, ends};
}
