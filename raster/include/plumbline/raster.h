/* The software GPU. An engine runs passes; a pass gives its picture or its bounds. Neither depends
 * on the thread count or the instruction set. */
#ifndef PLUMBLINE_RASTER_H
#define PLUMBLINE_RASTER_H

#include <plumbline/state.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PLUMB_MAX_THREADS = 256, PLUMB_MAX_TRIANGLES = 50000000 };

/* How programs run. The bits are the same. */
enum plumb_code { PLUMB_AS_IT_PAYS, PLUMB_INTERPRETED, PLUMB_GENERATED };

struct plumb_engine_options {
    int threads;           /* 0: one for each processor */
    const char *simd;      /* NULL: the best that the machine has */
    bool shade_everything; /* skip no block of a screen pass: slower, with the same picture */
    enum plumb_code code;
};

/* Threads and working memory. One engine serves one caller at a time. */
struct plumb_engine;

/* `options` may be NULL. */
struct plumb_engine *plumb_engine_create(const struct plumb_engine_options *options,
                                         struct plumb_error *error);
void plumb_engine_destroy(struct plumb_engine *engine);
int plumb_engine_threads(const struct plumb_engine *engine);
const char *plumb_engine_simd(const struct plumb_engine *engine);
/* How many pieces of programs it has generated code for. With 0, all was interpreted. */
int plumb_engine_generated(const struct plumb_engine *engine);

/* The work from now on will be done so many times, so code that pays over those is generated at
 * once. Set it back to 1 after the first. */
void plumb_engine_expect_frames(struct plumb_engine *engine, int count);

/* Calls `job` for each index below `count` on the engine's threads, and waits for them all.
 * `thread` is below plumb_engine_threads. A job must not use the engine. */
void plumb_engine_run(struct plumb_engine *engine, int count,
                      void (*job)(void *context, int index, int thread), void *context);

/* The same for jobs that can fail. If any does, `error` gets the one with the lowest index. */
bool plumb_engine_try(struct plumb_engine *engine, int count,
                      bool (*job)(void *context, int index, struct plumb_error *error),
                      void *context, struct plumb_error *error);

/* The instruction sets that this machine can run, best first, from index 0 until NULL. */
const char *plumb_simd_level(int index);

enum plumb_reading { PLUMB_PICTURE, PLUMB_BOUNDS };

/* The pixels of a large frame that get the bounds' second pass. It is stretched over a target of
 * any other size. */
struct plumb_focus {
    int width, height;
    uint8_t *marks; /* by pixel */
};

/* The second counts only in a target that a later pass reads. */
enum { PLUMB_IN_FOCUS = 1, PLUMB_NEAR_FOCUS = 2 };

static inline uint8_t *plumb_focus_at(const struct plumb_focus *focus, int x, int y, int width,
                                      int height)
{
    if (width != focus->width || height != focus->height) {
        x = (int)((int64_t)x * focus->width / width);
        y = (int)((int64_t)y * focus->height / height);
    }
    return focus->marks + (size_t)y * (size_t)focus->width + (size_t)x;
}

/* What every pass has. Its targets are all one size; a picture is written to `low` alone. A program
 * writes integers to a target for which plumb_shaded_as_integers holds. */
struct plumb_pass {
    enum plumb_reading reading;
    const struct plumb_profile *profile;
    int target_count;
    struct plumb_image_bounds targets[PLUMB_MAX_TARGETS];
    struct plumb_undefined *undefined; /* added to, if not NULL */
    /* Bounds take a second, slower pass over the pixels that ranges leave wide. It can leave later
     * passes the alternatives of the first target; start those as new. */
    bool refines;
    struct plumb_alternatives *alternatives;
    const struct plumb_focus *focus; /* NULL: every pixel */
};

/* Runs `program` once for each pixel. A target may be among the textures if each pixel reads only
 * itself there, which is how a screen pass blends. */
bool plumb_shade_screen(struct plumb_engine *engine, const struct plumb_pass *pass,
                        const struct plumb_program *program, const struct plumb_texture *textures,
                        int texture_count, struct plumb_error *error);

/* PLUMB_FLAT takes the first vertex's bits; only PLUMB_FLAT_INT may hold integers or truths. */
enum plumb_interpolation { PLUMB_SMOOTH, PLUMB_NO_PERSPECTIVE, PLUMB_FLAT, PLUMB_FLAT_INT };

/* The most primitives that `count` indices make. */
uint32_t plumb_most_primitives(const struct plumb_state *state, uint32_t count);

/* Turns the indices of any topology into three for each primitive, and returns how many primitives
 * there are. The first of the three is the provoking vertex. A triangle's follow in the order of
 * its winding, a line's are its start and its end, and a point's are its one vertex again.
 * `restart` is the index that ends a strip, if the state has primitive restart. */
uint32_t plumb_assemble(const struct plumb_state *state, const uint32_t *indices, uint32_t count,
                        uint32_t restart, uint32_t *primitives);

struct plumb_draw {
    struct plumb_state state;
    const struct plumb_program *vertex, *fragment;
    const struct plumb_texture *textures; /* for both programs */
    int texture_count;
    uint32_t vertex_count, triangle_count;         /* lines and points count as triangles */
    const float *attributes[PLUMB_MAX_ATTRIBUTES]; /* an array for each scalar; NULL reads as 0 */
    const uint32_t *indices; /* three to a primitive, as plumb_assemble lists them */
    uint8_t interpolation[PLUMB_MAX_VARYINGS]; /* enum plumb_interpolation */

    /* Instances are laid out one after another, each with vertices and primitives of its own. */
    const uint32_t *vertex_indices, *instance_indices; /* by vertex; NULL: its own number, and 0 */
    uint32_t instance_primitives; /* in each instance; 0 if there is only one */
    /* bit n: a GPU converts attribute n to a float, and may round it */
    uint64_t rounded_attributes;
    /* For the bounds of an attribute on which GPUs differ: its upper ends, with the lower in
     * `attributes`. */
    const float *attribute_highs[PLUMB_MAX_ATTRIBUTES];
};

struct plumb_geometry {
    struct plumb_image_bounds depth, stencil;               /* either may be absent: NULL */
    bool keep_color[PLUMB_MAX_TARGETS], keep_depth_stencil; /* draw over it, and do not clear */
    bool forget_depth; /* nothing will read the depth target afterwards, so it is left as it was */
    float clear_color[PLUMB_MAX_TARGETS]
                     [4]; /* for an integer target, these are the integers' bits */
    /* For bounds, or NULL: a word for each pixel, row by row, which passes over the same depth hand
     * on. Start it as zeros. Triangles that are drawn again are then known to find their own depth.
     */
    uint64_t *depth_writers;
    struct plumb_sheets
        *sheets; /* likewise, with one sample: for later passes that read the depth */
    float clear_depth;
    uint8_t clear_stencil;
    /* Coverage and depth are taken this far from the pixel's centre, in 256ths of a pixel, while
     * varyings stay at the centre. Each sample of a multisampled target is an image of its own. */
    int sample_x, sample_y;
    int sample, sample_count; /* which of how many that is; a count of 0 means 1 */
    const struct plumb_draw *draws;
    int draw_count;
};

/* Clears, then draws triangles, lines and points in order. One with a position that is not finite
 * is dropped; an index past the vertices is an error. */
bool plumb_draw_triangles(struct plumb_engine *engine, const struct plumb_pass *pass,
                          const struct plumb_geometry *geometry, struct plumb_error *error);

/* The same as that on each of the samples of a pass, which differ only in their images, sample and
 * forget_depth. It is quicker: where it can, it shades a triangle's pixel once for them all. */
bool plumb_draw_samples(struct plumb_engine *engine, int count, const struct plumb_pass *passes,
                        const struct plumb_geometry *geometries, struct plumb_error *error);

#ifdef __cplusplus
}
#endif
#endif
