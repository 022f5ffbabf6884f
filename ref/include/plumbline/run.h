/* Runs a plan on the software GPU. */
#ifndef PLUMBLINE_RUN_H
#define PLUMBLINE_RUN_H

#include <plumbline/hazard.h>
#include <plumbline/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A plan's surfaces, as pictures or as bounds. Start from all zeros. Running into the same one
 * again does all the work again, and reuses only the memory. */
struct plumb_rendering {
    bool keeps_versions;  /* set it to step afterwards: no command then writes over an earlier
                             version */
    bool first_pass_only; /* set it for bounds that are quicker, and wider */
    const struct plumb_focus *focus; /* or set this, for a second pass over some pixels only */
    unsigned open_methods;           /* as plumb_program_open_methods, of all its draws */
    struct plumb_undefined undefined;
    unsigned unwritten_channels; /* of its last draw's first target, if that does not blend */
    const struct plumb_variation *variation; /* set it to build the shaders with one */
    int hazard_count;                        /* if that lists them */
    struct plumb_hazard *hazards;
    struct plumb_versions *versions;
};

/* Runs the commands that `surface` depends on. Only it, and the surfaces that it is made from, are
 * valid afterwards. */
bool plumb_run(struct plumb_engine *engine, const struct plumb_plan *plan,
               const struct plumb_profile *profile, enum plumb_reading reading, int surface,
               struct plumb_rendering *rendering, struct plumb_error *error);
void plumb_rendering_destroy(struct plumb_rendering *rendering);

/* The two ends of a surface, given or drawn. For a picture, both are the same image. One that is
 * not valid has an empty image. */
struct plumb_texture plumb_rendered(const struct plumb_plan *plan,
                                    const struct plumb_rendering *rendering, int surface);

/* What a shader's C function builds with. */
struct plumb_shading {
    struct plumb_program *program;
    const struct plumb_plan *plan;
    const struct plumb_call *call;
    uint8_t *interpolation; /* by varying, for the vertex half to set; NULL for a screen shader */
    struct plumb_error *error; /* a function that cannot build fills this */
    const struct plumb_run *run;
    const uint32_t *groups; /* the three counts of a dispatch */
};

/* These fail, through `shading`, if the call lacks the name. An attribute has as many components as
 * the call gives it. */
const struct plumb_uniform *plumb_shading_uniform(struct plumb_shading *shading, const char *name);
struct plumb_binding plumb_shading_input(struct plumb_shading *shading, const char *name);
/* The same, which also fails unless a sampler2D can read it. */
struct plumb_binding plumb_shading_picture(struct plumb_shading *shading, const char *name);
struct plumb_vec plumb_shading_attribute(struct plumb_shading *shading, const char *name);
/* The same for an input of integers. Each fails if the attribute's format is for the other. */
struct plumb_vec plumb_shading_integer_attribute(struct plumb_shading *shading, const char *name);

/* Whether the draw has this colour target, and it takes integers. */
bool plumb_shading_takes_integers(const struct plumb_shading *shading, int target);
/* Says that the output `name` gives integers, or floats, to a target. Fails if that takes the
 * other. */
void plumb_shading_target(struct plumb_shading *shading, const char *name, int target,
                          bool integers);

/* A storage image, as a memory of the program (<plumbline/memory.h>). */
int plumb_shading_image(struct plumb_shading *shading, const char *name);

/* The words of a memory that a block is bound to. `memory` is PLUMB_NONE if it is not bound. */
struct plumb_block {
    int memory;
    uint32_t first, end;
};

struct plumb_block plumb_shading_block(struct plumb_shading *shading, const char *name);

#ifdef __cplusplus
}
#endif
#endif
