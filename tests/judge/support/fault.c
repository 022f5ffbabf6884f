#include "judge/support/fault.h"

#include "judge/spread.h"
#include "judge/support/random_scene.h"

#include <plumbline/io.h>
#include <plumbline/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool catalogue_open(struct catalogue *catalogue, const char *folder, struct plumb_error *error)
{
    char path[PATH_SIZE];
    struct plumb_bytes bytes;
    *catalogue = (struct catalogue){.folder = folder};
    snprintf(path, sizeof path, "%s/catalogue.yaml", folder);
    if (!plumb_file_read(&bytes, path, NULL, PLUMB_MAX_YAML_BYTES, error))
        return false;
    catalogue->faults = plumb_yaml_parse(&catalogue->yaml, (const char *)bytes.data, bytes.size,
                                         "catalogue.yaml", error);
    free(bytes.data);
    return catalogue->faults != NULL;
}

void catalogue_close(struct catalogue *catalogue)
{
    plumb_yaml_destroy(&catalogue->yaml);
}

const char *fault_text(const struct plumb_node *fault, const char *key)
{
    const struct plumb_node *node = plumb_node_find(fault, key);
    return node ? node->text : "";
}

bool fault_scene(const struct catalogue *catalogue, const struct plumb_node *fault, bool faulty,
                 struct plumb_frame *frame, struct plumb_error *error)
{
    enum { MOST_SETTINGS = 16 };
    char passes[256];
    snprintf(passes, sizeof passes, "passes=[{%s}]", fault_text(fault, "pass"));
    const char *settings[MOST_SETTINGS] = {passes};
    struct plumb_scene_options options = {.settings = settings, .setting_count = 1};
    for (int i = 0; i <= faulty; i++) {
        const struct plumb_node *list = plumb_node_find(fault, i ? "but" : "set");
        for (const struct plumb_node *item = list ? list->first : NULL;
             item && options.setting_count < MOST_SETTINGS; item = item->next)
            settings[options.setting_count++] = item->text;
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s.yaml", catalogue->folder, fault_text(fault, "scene"));
    return plumb_scene_load(frame, path, &options, error) || plumb_node_locate_error(fault, error);
}

/* ---- Faults in a pass's state ---- */

static bool set_samplers(struct plumb_call *call, int filter, int wrap)
{
    bool changed = false;
    for (struct plumb_call_input *input = call->inputs; input; input = input->next) {
        struct plumb_sampler old = input->sampler, *sampler = &input->sampler;
        if (filter >= 0)
            sampler->filter = (enum plumb_filter)filter;
        if (wrap >= 0)
            sampler->wrap_u = sampler->wrap_v = (enum plumb_wrap)wrap;
        changed |= old.filter != sampler->filter || old.wrap_u != sampler->wrap_u;
    }
    return changed;
}

#define CHANGE(field, value) ((field) != (value) && ((field) = (value), true))

static bool change_state(struct plumb_call *call, const char *name, bool *known)
{
    struct plumb_state *state = &call->state;
#define STATE(text, change)        \
    if (strcmp(name, text) == 0) { \
        return change;             \
    }
    STATE("nearest", set_samplers(call, PLUMB_NEAREST, -1))
    STATE("linear", set_samplers(call, PLUMB_LINEAR, -1))
    STATE("repeat", set_samplers(call, -1, PLUMB_REPEAT))
    STATE("border", set_samplers(call, -1, PLUMB_BORDER))
    STATE("cull-back", call->vertices && CHANGE(state->cull, PLUMB_CULL_BACK))
    STATE("cull-none", CHANGE(state->cull, PLUMB_CULL_NONE))
    STATE("other-winding",
          call->vertices && (state->clockwise_front = !state->clockwise_front, true))
    STATE("no-depth-test", CHANGE(state->depth.test, false))
    STATE("no-depth-write", CHANGE(state->depth.write, false))
    STATE("stencil-always", state->stencil.test && CHANGE(state->stencil.compare, PLUMB_ALWAYS))
    STATE("no-blending", CHANGE(state->blend.enabled, false))
    STATE("source-alpha",
          state->blend.enabled && CHANGE(state->blend.color.source, PLUMB_SOURCE_ALPHA))
#undef STATE
    return *known = false;
}

/* ---- Faults in a twin ---- */

/* Puts `text` in place of `length` characters at `at`, if that is not NULL. */
static bool splice(struct plumb_plan *plan, const char **source, const char *at, size_t length,
                   const char *text, bool *changed)
{
    if (!at)
        return true;
    size_t size = strlen(*source) + strlen(text) + 1;
    char *edited = plumb_plan_allocate(plan, size);
    if (!edited)
        return false;
    snprintf(edited, size, "%.*s%s%s", (int)(at - *source), *source, text, at + length);
    *source = edited;
    *changed = true;
    return true;
}

static bool edit_source(struct plumb_plan *plan, const char **source,
                        const struct plumb_node *fault, bool *changed)
{
    const char *find = fault_text(fault, "find");
    return !*source || !*find ||
           splice(plan, source, strstr(*source, find), strlen(find), fault_text(fault, "replace"),
                  changed);
}

static bool edit_twins(struct plumb_plan *plan, struct plumb_call *call,
                       const struct plumb_node *fault, bool *changed)
{
    struct plumb_shader *shader = plumb_plan_allocate(plan, sizeof *shader);
    if (!shader)
        return false;
    *shader = *call->shader;
    call->shader = shader;
    if (shader->fragment_glsl && *fault_text(fault, "append"))
        return splice(plan, &shader->fragment_glsl, strrchr(shader->fragment_glsl, '}'), 0,
                      fault_text(fault, "append"), changed);
    return edit_source(plan, &shader->vertex_glsl, fault, changed) &&
           edit_source(plan, &shader->fragment_glsl, fault, changed);
}

static bool scale_uniform(struct plumb_call *call, const struct plumb_node *fault)
{
    struct plumb_uniform *uniform = plumb_call_uniform(call, fault_text(fault, "uniform"));
    for (int i = 0; uniform && i < uniform->count; i++)
        uniform->values[i] *= strtof(fault_text(fault, "times"), NULL);
    return uniform != NULL;
}

bool fault_is_planted(const struct plumb_node *fault)
{
    return !plumb_node_find(fault, "but");
}

bool fault_plant(const struct plumb_node *fault, struct plumb_plan *plan, int *changed,
                 struct plumb_error *error)
{
    const char *shader = fault_text(fault, "shader"), *state = fault_text(fault, "state");
    *changed = 0;
    for (struct plumb_command *command = plan->commands; command; command = command->next) {
        for (struct plumb_call *call = command->calls; call; call = call->next) {
            bool known = true;
            if (*shader && strcmp(shader, call->shader->name) != 0)
                continue;
            bool here = *state ? change_state(call, state, &known) : scale_uniform(call, fault);
            if (!known)
                return plumb_node_fail(fault, error, "there is no state '%s'", state);
            if (!edit_twins(plan, call, fault, &here))
                return plumb_fail_memory(error);
            *changed += here;
        }
    }
    return true;
}

bool fault_capture(struct plumb_driver *driver, const struct plumb_frame *frame,
                   const struct plumb_node *fault, struct plumb_image *image,
                   struct plumb_error *error)
{
    struct plumb_plan plan;
    int changed = 1;
    *image = (struct plumb_image){0};
    if (!plumb_plan_create(&plan, frame, error))
        return false;
    int surface = plan.passes[frame->pass_count - 1].picture;
    bool ok = (!fault || fault_plant(fault, &plan, &changed, error)) &&
              (!changed || (plumb_driver_load_for(driver, &plan, surface, error) &&
                            plumb_driver_run(driver, error) &&
                            plumb_driver_read(driver, surface, image, error)));
    plumb_plan_destroy(&plan);
    return ok;
}

#define VISIBLE (2.5f / 255)

bool visibly_different(struct plumb_engine *engine, const struct plumb_image *a,
                       const struct plumb_image *b, bool *different, struct plumb_error *error)
{
    struct plumb_verdict verdict;
    bool ok =
        plumb_weigh(engine, &(struct plumb_evidence){.picture = a, .capture = b}, &verdict, error);
    *different = ok && verdict.largest_difference > VISIBLE;
    return ok;
}

bool fault_is_legal(struct plumb_engine *engine, const struct plumb_plan *plan,
                    const struct plumb_profile *profile, int surface,
                    const struct plumb_image *right, const struct plumb_image *faulty, bool *legal,
                    struct plumb_error *error)
{
    enum { RUNS = 64 };
    struct plumb_rendering run = {0};
    struct spread spread = {0};
    bool ok = true;
    for (uint32_t seed = 0; ok && seed <= RUNS; seed++) {
        const struct plumb_profile gpu = seed ? plumb_profile_legal_run(profile, seed) : *profile;
        ok = plumb_run(engine, plan, &gpu, PLUMB_PICTURE, surface, &run, error) &&
             plumb_spread_add(&spread, engine, plumb_rendered(plan, &run, surface).low, error);
    }
    *legal = ok;
    for (int i = 0; *legal && i < 4 * right->width * right->height; i++) {
        const int x = i / 4 % right->width, y = i / 4 / right->width, channel = i % 4;
        const float value = plumb_image_value(faulty, x, y, channel);
        *legal = !(fabsf(value - plumb_image_value(right, x, y, channel)) > VISIBLE) ||
                 (value >= plumb_image_value(&spread.low, x, y, channel) - 1.01f / 255 &&
                  value <= plumb_image_value(&spread.high, x, y, channel) + 1.01f / 255);
    }
    plumb_spread_destroy(&spread);
    plumb_rendering_destroy(&run);
    return ok;
}
