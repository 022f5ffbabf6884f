/* A DRAW command, made ready for the software GPU. */
#ifndef PLUMB_RUN_DRAW_H
#define PLUMB_RUN_DRAW_H

#include "base/arena.h"
#include "run/run.h"

struct ready_draw {
    struct plumb_engine *engine;
    struct plumb_pass pass;
    struct plumb_geometry geometry;
    /* One call over whole targets that have no depth: its program does all, with no triangle. */
    bool screen;
    struct plumb_draw *draws;
    struct plumb_texture *textures;
    struct arena arena; /* for vertices that the engine cannot read where they are */
};

/* Builds the programs of the command in hand, and binds what they read. The targets are left empty.
 * Free it after a failure too. */
bool plumb_draw_prepare(struct ready_draw *ready, const struct plumb_run *run);
void plumb_draw_free(struct ready_draw *ready);

/* Where the engine takes attachment `index` of the command. */
struct plumb_image_bounds *plumb_draw_target(struct ready_draw *ready, int index);
bool plumb_draw_uses(const struct plumb_run *run, int index);
/* Whether the engine must be given what that attachment held, and not clear it. */
bool plumb_draw_loads(const struct ready_draw *ready, int index);
void plumb_draw_choose_sample(struct ready_draw *ready, int sample, int sample_count);

/* Fails the building of a program, whose call has no `kind` of this name. */
void plumb_shading_lacks(struct plumb_shading *shading, const char *kind, const char *name);

/* screen.c. A screen pass has no fixed functions, so this makes blending and discarding part of its
 * program. What each target held is the texture `first_before` + its number, unless it was cleared.
 */
void plumb_finish_screen_program(const struct plumb_run *run, struct plumb_program *program,
                                 int first_before);

/* Whether a screen pass can do that for such a target. If not, the call is drawn as a triangle. */
bool plumb_screen_can_write(enum plumb_format format, const struct plumb_blend_state *blend);

/* hazards.c. An empty program for the command in hand, or NULL without memory; the hazards of a
 * finished program's depth and of its colour; and the gathering of a program's hazards into the
 * rendering. */
struct plumb_program *plumb_run_program(const struct plumb_run *run);
void plumb_run_vary_depth(const struct plumb_run *run, const struct plumb_call *call,
                          struct plumb_program *program);
void plumb_run_vary_nan(const struct plumb_run *run, const struct plumb_call *call,
                        struct plumb_program *program);
bool plumb_run_gather_hazards(const struct plumb_run *run, const struct plumb_program *program);

/* textures.c. How many of the engine's textures the call's inputs take, and the filling of those.
 */
int plumb_texture_count(const struct plumb_plan *plan, const struct plumb_call *call);
bool plumb_bind_textures(const struct plumb_run *run, const struct plumb_call *call,
                         struct plumb_texture *textures);

/* storage.c. Makes the call's blocks and storage images ready for its programs to be built. */
bool plumb_bind_storage(const struct plumb_run *run, const struct plumb_call *call);
int plumb_image_memory(const struct plumb_run *run, struct plumb_program *program,
                       const struct plumb_call_image *image);

/* dispatch.c. Builds the program of the command in hand. Free it after a failure too. */
bool plumb_dispatch_prepare(struct plumb_dispatch *ready, const struct plumb_run *run);
void plumb_dispatch_free(struct plumb_dispatch *ready);

/* vertices.c. Gives the draw its vertices; for a screen call, its triangle. */
bool plumb_bind_vertices(const struct plumb_run *run, const struct plumb_call *call,
                         struct arena *arena, struct plumb_draw *draw);
void plumb_screen_vertex(struct plumb_shading *shading);

#endif
