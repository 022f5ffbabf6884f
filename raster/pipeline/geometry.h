/* A pass of triangles, in three stages, each shared among the threads:
 *
 *   vertex.lanes.c   runs the vertex programs, and projects and snaps each vertex;
 *   bin.lanes.c      culls triangles and lists, for each tile, those that may touch it;
 *   tile.lanes.c     draws each tile's triangles in order, in memory of its own.
 *
 * For the picture, a tile goes through cover.lanes.c and shade.lanes.c; for the bounds, through
 * the files in bounds/. Lines and points take segment.lanes.c in place of either's cover. */
#ifndef PLUMB_PIPELINE_GEOMETRY_H
#define PLUMB_PIPELINE_GEOMETRY_H

#include "pipeline/engine.h"

enum {
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    TILE_BITS = 6,
    TILE = 1 << TILE_BITS,
    /* Triangles are clipped to this band, in pixels, and not to the viewport. It is 2^23 subpixels
     * wide, so an edge function changes by less than 2^30 across a tile. */
    GUARD_LOW = -8190,
    GUARD_HIGH = PLUMB_MAX_SIDE + 8190,
    MOST_SAMPLES = 8,
    VERTICES_PER_JOB = 16 * BLOCK,
    VERTEX_INPUTS = PLUMB_IN_INSTANCE_INDEX + 1,
};

/* A shaded vertex is a record of words. For the picture: */
enum { RECORD_X, RECORD_Y, RECORD_DEPTH, RECORD_INVERSE_W, RECORD_VARYINGS };
/* For the bounds, x and y are the middle of the range, and pairs (low, high) follow: */
enum { RECORD_CLIP = 2, RECORD_VARYING_RANGES = RECORD_CLIP + 8 };
/* In x, for a vertex that cannot be placed on the screen as it is. */
#define UNPLACED INT32_MIN

/* Pixels left to right and top to bottom, both included. */
struct window {
    int left, top, right, bottom;
};

static inline struct window overlap(struct window a, struct window b)
{
    return (struct window){greatest(a.left, b.left), greatest(a.top, b.top),
                           least(a.right, b.right), least(a.bottom, b.bottom)};
}

static inline bool is_empty(struct window window)
{
    return window.left > window.right || window.top > window.bottom;
}

/* From z / w, which runs from 0 to 1, to the depth in the target. */
struct depth_range {
    bool maps; /* it is not the identity */
    float near_depth, scale;
    float low, high; /* its two ends, in order */
    /* A GPU rounds a depth that has an offset as if z / w were larger by this much. */
    float offset;
};

/* A draw with all that the stages need to know about it. */
struct batch {
    const struct plumb_draw *draw;
    struct routine vertex, fragment, blend;
    struct refinement refinement, blend_refinement;
    uint64_t signature;                  /* bounds/twins.h */
    struct plumb_program *blend_program; /* NULL if colours are simply written */
    unsigned targets;                    /* bit n: it writes colour target n */
    unsigned integer_targets;            /* bit n: that target takes integers */
    bool as_nvidia;                      /* the picture, by the nvidia rule for triangles */
    bool on_grid;                        /* by SwiftShader's: see grid.h */
    bool unsnapped_planes;               /* by llvmpipe's, for triangles */
    bool tests_late; /* fragments are queued untested, as when the program discards or writes depth
                      */
    bool alpha_to_coverage;
    bool shades_once; /* for all the samples that are drawn together */
    int color_count;  /* the fragment program's colours that matter: the targets', or more */
    int corner_count; /* of a primitive */

    /* A record carries the varyings that the fragment program reads, then the clip distances, and
     * then a point's size. A point's coordinates and a primitive's number count as varyings, whose
     * words in the record mean nothing. */
    int varying_count, clip_count, carried_count;
    uint8_t varyings[PLUMB_MAX_VARYINGS]; /* input slots, less PLUMB_IN_VARYING */
    uint8_t outputs[PLUMB_MAX_VARYINGS];  /* the vertex program's slots */
    uint8_t interpolation[PLUMB_MAX_VARYINGS];
    int primitive_varying;      /* or -1 */
    bool places[VERTEX_INPUTS]; /* bounds: the inputs that the position depends on */

    float scale[2], centre[2]; /* the viewport transform */
    struct window window;      /* viewport, scissor and target */
    struct window scissor;     /* and target */
    struct depth_range depth_range;
    int sample[2];      /* from a pixel's top left corner, in subpixels */
    float to_centre[2]; /* from there, in pixels */
    float to_depth;     /* along x, from the sample to where its depth is taken */
    int reach;          /* subpixels from there to the samples that are drawn together */
    int margin;         /* bounds: subpixels that a placed vertex may be from its record */

    uint32_t first_triangle; /* triangles and vertex jobs are numbered through the pass */
    int first_vertex_job;
    int record_words;
    int32_t *records;
    int32_t *clip[4]; /* picture: each vertex's position before projection */
};

/* A batch's `to_depth`, for a sample that is so many subpixels from the centre. SwiftShader's
 * PixelRoutine.cpp subtracts that offset, where it should add it. */
static inline float depth_shift(const struct batch *batch, int sample_x)
{
    return batch->on_grid ? 2 * (float)-sample_x / SUBPIXELS : 0;
}

static inline const int32_t *record_of(const struct batch *batch, uint32_t vertex)
{
    return batch->records + (size_t)vertex * (size_t)batch->record_words;
}

/* For the bounds: one end of the range of what a record carries at `index`. */
static inline float carried_end(const int32_t *record, int index, int end)
{
    return float_of(record[RECORD_VARYING_RANGES + 2 * index + end]);
}

static inline enum plumb_interpolation interpolation_of(const struct batch *batch, int varying)
{
    return (enum plumb_interpolation)batch->interpolation[varying];
}

/* A vertex program's input for each vertex, or NULL if it is 0 or the vertex's own number. */
static inline const void *vertex_input(const struct plumb_draw *draw, int slot)
{
    if (slot < PLUMB_MAX_ATTRIBUTES)
        return draw->attributes[slot];
    return slot == PLUMB_IN_VERTEX_INDEX     ? draw->vertex_indices
           : slot == PLUMB_IN_INSTANCE_INDEX ? draw->instance_indices
                                             : NULL;
}

static inline int32_t vertex_input_at(const struct plumb_draw *draw, int slot, uint32_t vertex)
{
    const char *words = vertex_input(draw, slot);
    int32_t word = slot == PLUMB_IN_VERTEX_INDEX ? (int32_t)vertex : 0;
    if (words)
        memcpy(&word, words + sizeof word * vertex, sizeof word);
    return word;
}

/* Whether the bounds have more than one value for an input. */
static inline bool is_loose_input(const struct plumb_draw *draw, int slot)
{
    return slot < PLUMB_MAX_ATTRIBUTES &&
           (draw->rounded_attributes >> slot & 1 || draw->attribute_highs[slot]);
}

/* The bits of one end of an input's range. A code times a rounded reciprocal errs by up to three
 * half steps from the rounded quotient, but 0 and 1 are exact (Vulkan, Fixed-Point Data
 * Conversions). */
static inline int32_t vertex_input_end(const struct plumb_draw *draw, int slot, uint32_t vertex,
                                       int end)
{
    int32_t word = vertex_input_at(draw, slot, vertex);
    if (!is_loose_input(draw, slot))
        return word;
    if (!draw->attribute_highs[slot]) {
        const float x = float_of(word), error = fabsf(x) == 1 ? 0 : fabsf(x) * (2 * ULP);
        return bits_of(end ? x + error : x - error);
    }
    if (end)
        memcpy(&word, draw->attribute_highs[slot] + vertex, sizeof word);
    return word;
}

/* What gl_PrimitiveID is for the primitive that has these of the draw's indices. */
static inline int32_t primitive_number(const struct batch *batch, const uint32_t *indices)
{
    uint32_t number = (uint32_t)((indices - batch->draw->indices) / 3),
             each = batch->draw->instance_primitives;
    return (int32_t)(each ? number % each : number);
}

static inline const uint32_t *indices_of(const struct batch *batch, uint32_t primitive)
{
    return batch->draw->indices + 3 * (size_t)(primitive - batch->first_triangle);
}

LANE_FUNCTION vfloat window_depth(const struct batch *batch, vfloat depth)
{
    const struct depth_range *range = &batch->depth_range;
    return range->maps ? depth * range->scale + range->near_depth : depth;
}

LANE_FUNCTION vfloat clamp_bias(const struct plumb_depth_state *state, vfloat bias)
{
    vfloat limit = splat(state->bias_clamp);
    return state->bias_clamp > 0   ? lesser(bias, limit)
           : state->bias_clamp < 0 ? greater(bias, limit)
                                   : bias;
}

/* The sign of the area of a triangle that is culled, or 0. Clockwise in the picture is positive. */
static inline int culled_sign(const struct plumb_state *state)
{
    if (state->cull == PLUMB_CULL_NONE)
        return 0;
    return (state->cull == PLUMB_CULL_FRONT) == state->clockwise_front ? 1 : -1;
}

/* A chunk of triangles has one list of bins: where each tile's entries end, then the entries. An
 * entry is a triangle's number, with this bit set if one of its vertices is UNPLACED. */
#define ENTRY_UNPLACED 0x80000000u

struct geometry_work {
    struct plumb_engine *engine;
    const struct plumb_pass *pass;
    const struct plumb_geometry *geometry;
    bool bounds;
    int width, height, tiles_across, tile_count;
    struct routine_table *routines; /* while its batches are compiled */
    struct batch
        *batches; /* with one more at the end, for its first_triangle and first_vertex_job */
    int chunk_count;
    uint32_t chunk_triangles;

    /* If samples are drawn together, this work is for a pixel's centre, and they share its batches
     * and bins. */
    const struct geometry_work *samples;
    int sample_count; /* or 0 */
};

/* Readies a batch that has its draw. */
bool plumb_compile_batch(const struct geometry_work *work, struct batch *batch,
                         struct plumb_error *error);

/* Sets what depends on the work's sample. It cannot fail for a batch that has been compiled. */
bool plumb_aim_batch(const struct geometry_work *work, struct batch *batch,
                     struct plumb_error *error);

/* Compiles the draws of a work that has its first four fields, and shades their vertices. Close it
 * after a failure too. */
bool plumb_geometry_open(struct geometry_work *work, struct plumb_error *error);
void plumb_geometry_close(struct geometry_work *work);

void LEVEL(shade_vertices)(void *context, int job, int thread);
void LEVEL(bin_triangles)(void *context, int chunk, int thread);
void LEVEL(draw_tile)(void *context, int index, int thread);

/* The batch that holds this triangle. */
const struct batch *plumb_batch_of(const struct geometry_work *work, uint32_t triangle);

/* The viewport transform, before snapping, in pixels. */
LANE_FUNCTION vfloat to_screen(const struct batch *batch, int axis, vfloat clip, vfloat inverse_w)
{
    return clip * inverse_w * batch->scale[axis] + batch->centre[axis];
}

/* To the nearest subpixel, ties to even (D3D 3.2.4.1). */
LANE_FUNCTION vint snap(vfloat pixels)
{
    return to_int(round_even(confine(pixels, GUARD_LOW - 1, GUARD_HIGH + 1) * (float)SUBPIXELS));
}

/* Clipping leaves a convex polygon: the triangle's corners, and one more for each plane at most. */
enum { MAX_CORNERS = 3 + 6 + PLUMB_MAX_CLIP_DISTANCES };

/* Writes the records of the polygon that is left of a triangle, and returns how many. */
int plumb_clip(const struct batch *batch, const uint32_t indices[3], int32_t *records);

/* The pixels that the polygon may touch. */
struct window plumb_clipped_window(const struct batch *batch, const uint32_t indices[3]);

#endif
