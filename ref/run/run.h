/* One run of a plan, and the contents of its versions. All of it is in the GPU's own rows. */
#ifndef PLUMB_RUN_RUN_H
#define PLUMB_RUN_RUN_H

#include "plan/graph.h"

#include <plumbline/compute.h>
#include <plumbline/run.h>

enum { MAX_SAMPLES = 8, MAX_SPARES = 16 };

/* A clear or a whole copy makes no image unless something asks for one. */
struct contents {
    const union plumb_clear_value *cleared; /* it is this all over */
    const struct plumb_image *given;
    bool undefined;            /* it is anything */
    struct contents *original; /* it stands for this one */
    int stand_ins;             /* how many stand for it */
    bool superseded;           /* it is freed with the last of them */
    bool filled;               /* `own` holds it */
    int sample_count;
    struct plumb_image (*own)[2];            /* by sample: the two ends. Kept from run to run */
    struct plumb_image_bounds *layers;       /* of a storage image, in its first layer's contents */
    struct plumb_alternatives *alternatives; /* of a screen pass's first target, or NULL */
    uint64_t *depth_writers;                 /* sample after sample, or NULL */
    struct plumb_sheets *sheets;             /* or NULL */

    /* A buffer's. With no words, it is as it was given. */
    uint32_t *words;
    struct plumb_word_bounds *bounds;
    bool computed, uncertain; /* a dispatch has had a part in it; GPUs may differ on some word */
};

struct plumb_versions {
    struct graph graph;
    int count, surface_count;
    struct contents *contents;
    struct shown {
        struct plumb_texture ends;
        struct plumb_image upright[2]; /* of a texture that is bottom up */
    } * surfaces;
    /* Images that are done with, oldest first. Fresh pages cost more than a simple pass. */
    struct plumb_image spares[MAX_SPARES];
    int spare_count;
    bool is_rerun; /* so what an image was is likely to be wanted again */
};

struct plumb_run {
    struct plumb_engine *engine;
    const struct plumb_plan *plan;
    const struct plumb_profile *profile;
    enum plumb_reading reading;
    struct plumb_rendering *rendering;
    int number; /* of the command in hand */
    struct plumb_error *error;
    struct contents *scratch; /* if not NULL, by version: takes what the command writes */
    /* If it has a width, a draw under a scissor leaves the rest of its images as it finds them. */
    struct plumb_rect window;
    bool is_traced; /* its programs are for a trace */
};

static inline const struct plumb_command *command_of(const struct plumb_run *run)
{
    return run->rendering->versions->graph.nodes[run->number].command;
}

static inline const struct plumb_plan_texture *texture_of(const struct plumb_run *run,
                                                          struct plumb_slice slice)
{
    return &run->plan->textures[slice.texture];
}

static inline uint8_t stencil_value(const union plumb_clear_value *value)
{
    return value->floats[0] >= UINT8_MAX ? UINT8_MAX
           : value->floats[0] > 0        ? (uint8_t)value->floats[0]
                                         : 0;
}

/* The version that the command in hand makes. */
const struct version *plumb_version_made(const struct plumb_run *run, struct plumb_slice slice);

/* ---- versions.c. These read what the command in hand finds, and make what it leaves. ---- */

/* Makes room for the graph that the rendering has just been given. */
bool plumb_versions_start(const struct plumb_run *run);
/* Makes the surfaces that the command has finished readable; at -1, those that have no writer. */
bool plumb_versions_show(const struct plumb_run *run);
/* Frees what the command has written over, unless with `spare_shown` that is a valid surface. */
void plumb_versions_release(const struct plumb_run *run, bool spare_shown);
/* Forgets what the command has made, so that it can run again. The rendering must keep versions. */
void plumb_versions_undo(const struct plumb_run *run);
/* The surface, which the command has just made, becomes a copy of this upright image. */
bool plumb_versions_replace(const struct plumb_run *run, int surface,
                            const struct plumb_image *image);
void plumb_versions_destroy(struct plumb_versions *versions);

struct contents *plumb_contents_found(const struct plumb_run *run, struct resource resource);
struct contents *plumb_contents_made(const struct plumb_run *run, struct resource resource);
void plumb_contents_free(struct contents *contents);
/* Whether nothing else will read what the command finds. */
bool plumb_may_take_over(const struct plumb_run *run, struct resource resource);

/* The value that the slice was cleared to, if it has not been written since. */
const union plumb_clear_value *plumb_slice_cleared(const struct plumb_run *run,
                                                   struct plumb_slice slice);

/* Not for several threads at once: it may have to make the image. */
bool plumb_slice_read(const struct plumb_run *run, struct plumb_slice slice, int sample,
                      struct plumb_texture *ends);

/* Images for each sample, to write to. With `load`, they hold what the command found. */
bool plumb_slice_write(const struct plumb_run *run, struct plumb_slice slice, bool load,
                       struct plumb_image_bounds targets[MAX_SAMPLES]);

/* For refined bounds, beside a slice that is being written. Each is NULL after a failure. */
struct plumb_alternatives *plumb_slice_alternatives(const struct plumb_run *run,
                                                    struct plumb_slice slice);
uint64_t *plumb_slice_depth_writers(const struct plumb_run *run, struct plumb_slice slice);
struct plumb_sheets *plumb_slice_sheets(const struct plumb_run *run, struct plumb_slice slice,
                                        bool load);

/* The whole slice becomes `value`; or `from`, whose first sample stands for any that it lacks. */
void plumb_slice_clear(const struct plumb_run *run, struct plumb_slice slice,
                       const union plumb_clear_value *value);
void plumb_slice_copy(const struct plumb_run *run, struct plumb_slice slice,
                      struct plumb_slice from);

/* ---- buffers.c ---- */

/* The buffer's words, or NULL for zeros. */
const uint32_t *plumb_buffer_words(const struct plumb_run *run, int buffer);
/* The range of each, or NULL if every GPU has those words. */
const struct plumb_word_bounds *plumb_buffer_doubts(const struct plumb_run *run, int buffer);
/* Gives a buffer of zeros words too. Not for several threads at once. */
bool plumb_buffer_read(const struct plumb_run *run, int buffer);
/* The new version, holding what the command found; NULL after a failure. Settle it afterwards. */
struct contents *plumb_buffer_write(const struct plumb_run *run, int buffer, bool computed);
void plumb_buffer_settle(const struct plumb_run *run, int buffer);
/* The buffer, which the command has just written, becomes exactly these words. */
void plumb_buffer_replace(const struct plumb_run *run, int buffer, const uint32_t *words);
bool plumb_clear_buffer(const struct plumb_run *run);
bool plumb_copy_buffer(const struct plumb_run *run);

/* ---- images.c ---- */

/* Makes both ends, or for a picture the first, keeping their memory if they are already so. */
bool plumb_provide_ends(const struct plumb_run *run, struct plumb_image ends[2],
                        enum plumb_format format, struct plumb_rect size);
/* Takes the image for that to use again, and leaves it zeroed. */
void plumb_spare_image(struct plumb_versions *versions, struct plumb_image *image);
/* Stores the value in every texel, as a GPU's clear does. */
bool plumb_fill_ends(const struct plumb_run *run, struct plumb_image_bounds ends,
                     const union plumb_clear_value *value);
/* Makes them hold any value; a picture has zeros. */
void plumb_open_ends(struct plumb_image_bounds ends);
/* Copies `rect` to (x, y). With `flip`, its rows go in the opposite order. */
void plumb_copy_ends(const struct plumb_run *run, struct plumb_image_bounds to, int x, int y,
                     struct plumb_texture from, struct plumb_rect rect, bool flip);

/* ---- The commands ---- */

/* Gives the rendering the graph of `surface`, and leaves the run before its first command. */
bool plumb_run_start(struct plumb_run *run, int surface);
/* Runs the command in hand, and shows its surfaces. Messages have no place. */
bool plumb_run_command(const struct plumb_run *run);
/* Finds what that would refuse, but draws nothing: what it writes is then undefined. */
bool plumb_vet_command(const struct plumb_run *run);

bool plumb_run_draw(const struct plumb_run *run);
bool plumb_run_dispatch(const struct plumb_run *run);
bool plumb_run_clear(const struct plumb_run *run);
bool plumb_run_copy(const struct plumb_run *run);
bool plumb_run_blit(const struct plumb_run *run);
bool plumb_run_resolve(const struct plumb_run *run);

/* A sample's offset from the pixel's centre, x then y, in 256ths. */
const int *plumb_sample_position(int sample, int sample_count);
/* The program that resolves textures 0 to `sample_count` - 1, which have the format and size of
 * `shape`. NULL without memory. */
struct plumb_program *plumb_resolve_program(const struct plumb_profile *profile,
                                            const struct plumb_image *shape, int sample_count);
/* The program of the blit in hand, which reads texture 0 and fills its rectangle. */
struct plumb_program *plumb_blit_program(const struct plumb_run *run);

/* Runs a program over all of one target, and destroys it. It may be NULL, for want of memory. */
bool plumb_shade_with(const struct plumb_run *run, struct plumb_program *program,
                      const struct plumb_texture *textures, int texture_count,
                      struct plumb_image_bounds target);

#endif
