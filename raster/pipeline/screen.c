#include "pipeline/screen.h"

#include <plumbline/fpu.h>

#include "nvidia/pipeline/planes.h"
#include "texture/sample.h"

enum { STRIPS_PER_THREAD = 16 };

/* Gives each sampled texture room for its cells. Returns the most rows that any has, or -1. */
static int plan_surveys(struct screen_work *work)
{
    const struct step *steps = work->squares.steps.data;
    for (const struct step *step = steps; step < steps + work->squares.step_count; step++) {
        if (step->op != PLUMB_OP_SAMPLE)
            continue;
        struct survey *chain = &work->surveys[sample_number(step->immediate)];
        for (int level = 0; level < greatest(sample_levels(step->immediate), 1); level++)
            for (int channel = 0; channel < 4; channel++)
                chain[level].channels |= (unsigned)(step->results[channel] >= 0) << channel;
    }

    size_t cells = 0;
    int most_rows = 0;
    for (int i = 0; i < work->squares.texture_count; i++) {
        struct survey *survey = &work->surveys[i];
        survey->columns = survey->channels ? divide_up(work->textures[i].low->width, CELL) : 0;
        survey->rows = survey->channels ? divide_up(work->textures[i].low->height, CELL) : 0;
        cells += (size_t)survey->columns * (size_t)survey->rows;
        most_rows = greatest(most_rows, survey->rows);
    }
    if (!plumb_buffer_reserve(&work->engine->cells, cells, sizeof(struct cell)))
        return -1;
    struct cell *next = work->engine->cells.data;
    for (int i = 0; i < work->squares.texture_count; i++) {
        work->surveys[i].cells = next;
        next += (ptrdiff_t)work->surveys[i].columns * work->surveys[i].rows;
    }
    return most_rows;
}

static bool survey(struct screen_work *work, struct buffer *surveys, struct plumb_error *error)
{
    if (!plumb_buffer_reserve(surveys, (size_t)work->squares.texture_count, sizeof(struct survey)))
        return plumb_fail_memory(error);
    work->surveys = surveys->data;
    int rows = plan_surveys(work);
    if (rows < 0)
        return plumb_fail_memory(error);
    work->surveyed = true;
    return plumb_run_stage(work->engine, work->pass, rows, work->engine->kernels->survey_textures,
                           work, error);
}

static bool check_pass(const struct plumb_pass *pass, const struct plumb_program *program,
                       struct plumb_error *error)
{
    if (pass->target_count < 1 || pass->target_count > PLUMB_MAX_TARGETS)
        return plumb_fail(error, PLUMB_BAD_INPUT, "a screen pass needs 1 to %d targets",
                          PLUMB_MAX_TARGETS);
    for (int i = 0; i < pass->target_count; i++)
        if (!plumb_check_target(pass, pass->targets[i], pass->targets[0].low, error))
            return false;
    return program->outputs[PLUMB_OUT_DISCARD] == NO_ID ||
           program->outputs[PLUMB_OUT_DISCARD] == 0 ||
           plumb_fail(error, PLUMB_BAD_INPUT,
                      "a screen pass cannot discard: select the colour that was there");
}

static bool list_coordinates(struct screen_work *work, struct buffer *buffer,
                             struct plumb_error *error)
{
    if (work->pass->reading == PLUMB_BOUNDS ||
        work->pass->profile->rules.triangles != PLUMB_TRIANGLE_RULE_NVIDIA)
        return true;
    if (!plumb_buffer_reserve(buffer, (size_t)work->width + (size_t)work->height + 2,
                              sizeof(float)))
        return plumb_fail_memory(error);
    for (int axis = 0; axis < 2; axis++) {
        float *coordinates = (float *)buffer->data + (axis ? work->width + 1 : 0);
        plumb_nvidia_screen(work->width, work->height, axis, coordinates);
        work->coordinates[axis] = coordinates;
    }
    return true;
}

/* A survey has the ideal values of sRGB codes, which are not those that NVIDIA's picture reads. */
static bool can_survey(const struct screen_work *work)
{
    if (work->pixels.uses_lookups)
        return false;
    const bool as_nvidia = work->pass->reading == PLUMB_PICTURE &&
                           work->pass->profile->rules.filter == PLUMB_FILTER_RULE_NVIDIA;
    for (int i = 0; i < work->pixels.texture_count; i++)
        if (!is_plain_texture(work->textures[i].low->format, &work->textures[i].sampler) ||
            (as_nvidia && work->textures[i].low->format == PLUMB_SRGBA8))
            return false;
    for (int target = 0; target < work->pass->target_count; target++)
        if (plumb_shaded_as_integers(work->pass->targets[target].low->format))
            return false;
    return !work->engine->shade_everything;
}

/* Returns how many. A long strip is cheaper to survey, and short ones keep many threads busy. The
 * second pass carries its budget along a strip, so there the threads have no say. */
static int plan_strips(struct screen_work *work)
{
    const int wanted = work->refinement.aim_count > 0
                           ? 0
                           : STRIPS_PER_THREAD * (plumb_engine_threads(work->engine) - 1);
    for (work->strip_width = STRIP;; work->strip_width /= 2) {
        const int count =
            divide_up(work->width, work->strip_width) * divide_up(work->height, SQUARE);
        if (count >= wanted || work->strip_width == SQUARE)
            return count;
    }
}

bool plumb_shade_screen(struct plumb_engine *engine, const struct plumb_pass *pass,
                        const struct plumb_program *program, const struct plumb_texture *textures,
                        int texture_count, struct plumb_error *error)
{
    PLUMB_DEFAULT_FPU;
    if (!check_pass(pass, program, error))
        return false;
    bool bounds = pass->reading == PLUMB_BOUNDS, wanted[PLUMB_OUT_COUNT] = {0};
    for (int target = 0; target < pass->target_count; target++)
        for (int i = 0; i < plumb_format_info(pass->targets[target].low->format)->channels; i++)
            wanted[PLUMB_OUT_COLOR + 4 * target + i] = true;

    const struct plumb_image *first = pass->targets[0].low;
    atomic_int vain_surveys = 0;
    struct screen_work work = {.engine = engine,
                               .pass = pass,
                               .textures = textures,
                               .vain_surveys = &vain_surveys,
                               .width = first->width,
                               .height = first->height};
    struct routine_options for_pixels = {.ranges = bounds,
                                         .grid = true,
                                         .generator = engine->generator,
                                         .textures = textures,
                                         .texture_count = texture_count,
                                         .wanted = wanted};
    struct routine_options for_squares = {
        .ranges = true, .picture_only = !bounds, .generator = engine->generator, .wanted = wanted};
    struct buffer surveys = {0}, coordinates = {0};
    bool ok = plumb_routine_compile(&work.pixels, program, for_pixels, error) &&
              plumb_check_textures(&work.pixels, texture_count, error) &&
              plumb_refinement_compile(&work.refinement, program, wanted, pass, error) &&
              list_coordinates(&work, &coordinates, error);
    for_pixels.grid = false;
    if (ok && work.refinement.aim_count > 0)
        ok = plumb_routine_compile(&work.refined, program, for_pixels, error);
    if (ok && can_survey(&work))
        ok = plumb_routine_compile(&work.squares, program, for_squares, error) &&
             survey(&work, &surveys, error);
    ok = ok && plumb_run_stage(engine, pass, plan_strips(&work), engine->kernels->shade_screen,
                               &work, error);
    plumb_buffer_free(&coordinates);
    plumb_buffer_free(&surveys);
    plumb_refinement_free(&work.refinement);
    plumb_routine_free(&work.refined);
    plumb_routine_free(&work.squares);
    plumb_routine_free(&work.pixels);
    return ok;
}
