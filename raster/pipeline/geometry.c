/* Prepares a pass of triangles, and runs its stages. */
#include "pipeline/geometry.h"

#include "refine/sheets.h"

#include "pipeline/bounds/twins.h"

#include <plumbline/fpu.h>

#include <stdlib.h>

/* Chunks are this long, or longer where the pass would have too many bins. */
enum { CHUNK_TRIANGLES = 4096, MAX_BINS = 1 << 21 };

static bool check_targets(struct geometry_work *work, struct plumb_error *error)
{
    const struct plumb_pass *pass = work->pass;
    const struct plumb_image_bounds depth = work->geometry->depth,
                                    stencil = work->geometry->stencil;
    if (pass->target_count < 0 || pass->target_count > PLUMB_MAX_TARGETS)
        return plumb_fail(error, PLUMB_BAD_INPUT, "a pass has at most %d colour targets",
                          PLUMB_MAX_TARGETS);
    const struct plumb_image *first = pass->target_count ? pass->targets[0].low
                                      : depth.low        ? depth.low
                                                         : stencil.low;
    if (!first)
        return plumb_fail(error, PLUMB_BAD_INPUT, "the pass has nothing to draw into");
    for (int i = 0; i < pass->target_count; i++)
        if (!plumb_check_target(pass, pass->targets[i], first, error))
            return false;
    if ((depth.low && !plumb_check_target(pass, depth, first, error)) ||
        (stencil.low && !plumb_check_target(pass, stencil, first, error)))
        return false;
    if ((depth.low && !plumb_format_info(depth.low->format)->depth) ||
        (stencil.low && stencil.low->format != PLUMB_S8))
        return plumb_fail(error, PLUMB_BAD_INPUT,
                          "the depth or stencil target has a colour format");
    if (abs(work->geometry->sample_x) > SUBPIXELS / 2 ||
        abs(work->geometry->sample_y) > SUBPIXELS / 2)
        return plumb_fail(error, PLUMB_BAD_INPUT, "the sample position is outside the pixel");
    if (work->geometry->sample < 0 ||
        work->geometry->sample >= greatest(work->geometry->sample_count, 1) ||
        work->geometry->sample_count > MOST_SAMPLES)
        return plumb_fail(error, PLUMB_BAD_INPUT, "there is no sample %d of %d",
                          work->geometry->sample, work->geometry->sample_count);

    work->width = first->width;
    work->height = first->height;
    work->tiles_across = divide_up(work->width, TILE);
    work->tile_count = work->tiles_across * divide_up(work->height, TILE);
    return true;
}

static bool compile_batch(void *context, int index, struct plumb_error *error)
{
    const struct geometry_work *work = context;
    return plumb_compile_batch(work, &work->batches[index], error) &&
           plumb_sign_batch(work, &work->batches[index], error);
}

static bool prepare_batches(struct geometry_work *work, struct plumb_error *error)
{
    for (int i = 0; i < work->geometry->draw_count; i++) {
        struct batch *batch = &work->batches[i];
        const struct plumb_draw *draw = batch->draw = &work->geometry->draws[i];
        if (draw->triangle_count > PLUMB_MAX_TRIANGLES - batch->first_triangle ||
            draw->vertex_count > 3u * PLUMB_MAX_TRIANGLES)
            return plumb_fail(error, PLUMB_BAD_INPUT, "a pass may draw at most %d triangles",
                              PLUMB_MAX_TRIANGLES);
        batch[1].first_triangle = batch->first_triangle + draw->triangle_count;
        batch[1].first_vertex_job =
            batch->first_vertex_job + divide_up((int)draw->vertex_count, VERTICES_PER_JOB);
    }
    struct routine_table routines = {0};
    work->routines = &routines;
    const bool ok =
        plumb_engine_try(work->engine, work->geometry->draw_count, compile_batch, work, error);
    work->routines = NULL;
    return ok;
}

/* Vertices are written a whole row at a time. */
static size_t padded_vertices(const struct plumb_draw *draw)
{
    return ((size_t)draw->vertex_count + ROW - 1) / ROW * ROW;
}

static bool place_vertices(struct geometry_work *work, struct plumb_error *error)
{
    size_t words = 4 /* records are read four words at a time */, clip_words = work->bounds ? 0 : 4;
    for (int i = 0; i < work->geometry->draw_count; i++)
        words += padded_vertices(&work->geometry->draws[i]) *
                 ((size_t)work->batches[i].record_words + clip_words);
    if (!plumb_buffer_reserve(&work->engine->vertices, words, sizeof(int32_t)))
        return plumb_fail_memory(error);
    int32_t *next = work->engine->vertices.data;
    for (int i = 0; i < work->geometry->draw_count; i++) {
        struct batch *batch = &work->batches[i];
        batch->records = next;
        next += padded_vertices(&work->geometry->draws[i]) * (size_t)batch->record_words;
        for (size_t k = 0; k < clip_words; k++, next += padded_vertices(&work->geometry->draws[i]))
            batch->clip[k] = next;
    }
    return true;
}

const struct batch *plumb_batch_of(const struct geometry_work *work, uint32_t triangle)
{
    int first = 0, last = work->geometry->draw_count - 1;
    while (first < last) {
        int middle = (first + last) / 2;
        if (triangle < work->batches[middle + 1].first_triangle)
            last = middle;
        else
            first = middle + 1;
    }
    return &work->batches[first];
}

enum { CLEARED_AT_ONCE = 16 };

/* A thousand batches are over ten megabytes. */
static void clear_batches(void *context, int index, int thread)
{
    (void)thread;
    const struct geometry_work *work = context;
    const int first = index * CLEARED_AT_ONCE;
    memset(work->batches + first, 0,
           (size_t)least(CLEARED_AT_ONCE, work->geometry->draw_count + 1 - first) *
               sizeof *work->batches);
}

bool plumb_geometry_open(struct geometry_work *work, struct plumb_error *error)
{
    if (!check_targets(work, error))
        return false;
    const int count = work->geometry->draw_count + 1;
    if (!(work->batches = malloc((size_t)count * sizeof *work->batches)))
        return plumb_fail_memory(error);
    plumb_pool_run(work->engine->pool, divide_up(count, CLEARED_AT_ONCE), clear_batches, work);
    return prepare_batches(work, error) && place_vertices(work, error) &&
           plumb_run_stage(work->engine, work->pass,
                           work->batches[work->geometry->draw_count].first_vertex_job,
                           work->engine->kernels->shade_vertices, work, error);
}

static void free_batch(void *context, int index, int thread)
{
    (void)thread;
    struct batch *batch = (struct batch *)context + index;
    plumb_routine_free(&batch->vertex);
    plumb_routine_free(&batch->fragment);
    plumb_routine_free(&batch->blend);
    plumb_refinement_free(&batch->refinement);
    plumb_refinement_free(&batch->blend_refinement);
    plumb_program_destroy(batch->blend_program);
}

void plumb_geometry_close(struct geometry_work *work)
{
    if (work->batches)
        plumb_pool_run(work->engine->pool, work->geometry->draw_count, free_batch, work->batches);
    free(work->batches);
}

static bool run_stages(struct geometry_work *work, struct plumb_error *error)
{
    struct plumb_engine *engine = work->engine;
    const struct batch *end = &work->batches[work->geometry->draw_count];
    int triangles = (int)end->first_triangle,
        most_chunks = least(MAX_CHUNKS, MAX_BINS / work->tile_count);
    work->chunk_triangles = (uint32_t)greatest(CHUNK_TRIANGLES, divide_up(triangles, most_chunks));
    work->chunk_count = divide_up(triangles, (int)work->chunk_triangles);
    return plumb_run_stage(engine, work->pass, work->chunk_count, engine->kernels->bin_triangles,
                           work, error) &&
           plumb_run_stage(engine, work->pass, work->tile_count, engine->kernels->draw_tile, work,
                           error);
}

static bool draw(struct geometry_work *work, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    work->bounds = work->pass->reading == PLUMB_BOUNDS;
    bool ok = plumb_geometry_open(work, error) && run_stages(work, error);
    if (ok && work->geometry->sheets)
        work->geometry->sheets->count += work->batches[work->geometry->draw_count].first_triangle;
    plumb_geometry_close(work);
    return ok;
}

bool plumb_draw_triangles(struct plumb_engine *engine, const struct plumb_pass *pass,
                          const struct plumb_geometry *geometry, struct plumb_error *error)
{
    return draw(&(struct geometry_work){.engine = engine, .pass = pass, .geometry = geometry},
                error);
}

/* The bounds, lines and points are binned by what they are at one sample. */
static bool can_share_bins(const struct plumb_pass *pass, const struct plumb_geometry *geometry)
{
    for (int i = 0; i < geometry->draw_count; i++)
        if (plumb_topology_corners(geometry->draws[i].state.topology) < 3)
            return false;
    return pass->reading == PLUMB_PICTURE;
}

bool plumb_draw_samples(struct plumb_engine *engine, int count, const struct plumb_pass *passes,
                        const struct plumb_geometry *geometries, struct plumb_error *error)
{
    const bool together = count > 1 && count <= MOST_SAMPLES && can_share_bins(passes, geometries);
    struct geometry_work samples[MOST_SAMPLES];
    for (int i = 0; i < count; i++) {
        struct geometry_work work = {
            .engine = engine, .pass = &passes[i], .geometry = &geometries[i]};
        if (!(together ? check_targets(&work, error) : draw(&work, error)))
            return false;
        if (together)
            samples[i] = work;
    }
    if (!together)
        return true;
    struct plumb_geometry centre = *geometries;
    centre.sample_x = centre.sample_y = 0;
    return draw(&(struct geometry_work){.engine = engine,
                                        .pass = passes,
                                        .geometry = &centre,
                                        .samples = samples,
                                        .sample_count = count},
                error);
}
