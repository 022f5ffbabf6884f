/* The engine: a pool, the kernels of one instruction set, and memory that outlives a pass. */
#ifndef PLUMB_PIPELINE_ENGINE_H
#define PLUMB_PIPELINE_ENGINE_H

#include "pool/memory.h"
#include "pool/pool.h"
#include "refine/refine.h"

#include <plumbline/raster.h>

/* The jobs of each kind of pass. pipeline/kernels.lanes.c makes one for each instruction set.
 */
struct kernels {
    const char *name;
    int lanes;
    pool_job *survey_textures, *shade_screen;             /* context: struct screen_work */
    pool_job *shade_vertices, *bin_triangles, *draw_tile; /* context: struct geometry_work */
    pool_job *compute_job;                                /* context: struct compute_work */
};

/* One thread's memory, and what it has to report when the pass ends. */
struct workspace {
    _Alignas(CACHE_LINE) struct buffer registers;
    struct buffer
        second_registers; /* for a survey or a blend, which runs beside the main routine */
    struct buffer surveys, tile, queue, rows, shaded, doubts, pair_tiles, pair_entries, pieces,
        refining, choices;
    struct plumb_undefined undefined;
    const struct instruction *ran_away; /* a loop that did not end */
    bool out_of_memory, bad_index;
    int failed_job; /* plus one; a thread takes its jobs in rising order */
    struct plumb_error error;
};

enum { MAX_CHUNKS = 256 };

struct plumb_engine {
    struct pool *pool;
    const struct kernels *kernels;
    struct generator *generator; /* or NULL */
    bool shade_everything;
    struct buffer workspaces;
    struct buffer cells, vertices, bins[MAX_CHUNKS];
};

static inline struct workspace *workspace_of(const struct plumb_engine *engine, int thread)
{
    return (struct workspace *)engine->workspaces.data + thread;
}

/* For a job: NULL, and a note in the workspace, without memory. */
static inline void *reserve(struct workspace *workspace, struct buffer *buffer, size_t count,
                            size_t item_size)
{
    if ((buffer->data && count * item_size <= buffer->size) ||
        plumb_buffer_reserve(buffer, count, item_size))
        return buffer->data;
    workspace->out_of_memory = true;
    return NULL;
}

/* Runs one stage of a pass, and gathers what its jobs reported. */
bool plumb_run_stage(struct plumb_engine *engine, const struct plumb_pass *pass, int count,
                     pool_job *job, void *context, struct plumb_error *error);

/* Of a row's `lanes`, those in focus. They lie `across` to a line, from the pixel `origin`. */
unsigned plumb_lanes_in_focus(const struct refinement *refinement, const int origin[2], int across,
                              unsigned lanes);

/* refinement.c. `wanted` is by output slot. It has no aims unless the pass refines. Free it after a
 * failure too.
 */
bool plumb_refinement_compile(struct refinement *refinement, const struct plumb_program *program,
                              const bool *wanted, const struct plumb_pass *pass,
                              struct plumb_error *error);
void plumb_refinement_free(struct refinement *refinement);

/* Checks that `target` suits the pass and has the size of `first`. */
bool plumb_check_target(const struct plumb_pass *pass, struct plumb_image_bounds target,
                        const struct plumb_image *first, struct plumb_error *error);
bool plumb_check_textures(const struct routine *routine, int texture_count,
                          struct plumb_error *error);

#endif
