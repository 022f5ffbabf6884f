/* Each version has images of its own, which a later one takes over if nothing else will read them.
 */
#include "run/run.h"

#include <stdlib.h>

static void free_images(struct contents *contents)
{
    for (int i = 0; i < 2 * contents->sample_count; i++)
        plumb_image_destroy(&contents->own[i / 2][i % 2]);
    free(contents->own);
    contents->own = NULL;
    contents->sample_count = 0;
}

static void free_storage(struct contents *contents)
{
    plumb_alternatives_destroy(contents->alternatives);
    free(contents->depth_writers);
    free(contents->sheets);
    free(contents->layers);
    free(contents->words);
    free(contents->bounds);
}

void plumb_contents_free(struct contents *contents)
{
    free_images(contents);
    free_storage(contents);
}

/* Keeps the images' memory. */
static void forget(struct contents *contents)
{
    free_storage(contents);
    *contents = (struct contents){.own = contents->own, .sample_count = contents->sample_count};
}

static void spare_images(struct plumb_versions *versions, struct contents *contents)
{
    for (int i = 0; i < 2 * contents->sample_count; i++)
        plumb_spare_image(versions, &contents->own[i / 2][i % 2]);
    free_images(contents);
}

/* Their images stay as spares. */
static void free_contents(struct plumb_versions *versions)
{
    for (int i = 0; i < versions->count; i++) {
        spare_images(versions, &versions->contents[i]);
        free_storage(&versions->contents[i]);
    }
    for (int i = 0; i < 2 * versions->surface_count; i++)
        plumb_image_destroy(&versions->surfaces[i / 2].upright[i % 2]);
    free(versions->contents);
    free(versions->surfaces);
    versions->contents = NULL;
    versions->surfaces = NULL;
    versions->count = versions->surface_count = 0;
}

void plumb_versions_destroy(struct plumb_versions *versions)
{
    if (!versions)
        return;
    free_contents(versions);
    for (int i = 0; i < versions->spare_count; i++)
        plumb_image_destroy(&versions->spares[i]);
    plumb_graph_destroy(&versions->graph);
    free(versions);
}

bool plumb_versions_start(const struct plumb_run *run)
{
    static const union plumb_clear_value zero;
    struct plumb_versions *versions = run->rendering->versions;
    const struct graph *graph = &versions->graph;
    versions->is_rerun = versions->count == graph->version_count &&
                         versions->surface_count == run->plan->surface_count;
    if (!versions->is_rerun) {
        free_contents(versions);
        versions->contents = calloc((size_t)graph->version_count + 1, sizeof *versions->contents);
        versions->surfaces =
            calloc((size_t)run->plan->surface_count + 1, sizeof *versions->surfaces);
        if (!versions->contents || !versions->surfaces)
            return plumb_fail_memory(run->error);
        versions->count = graph->version_count;
        versions->surface_count = run->plan->surface_count;
    }
    for (int i = 0; i < versions->surface_count; i++)
        versions->surfaces[i].ends = (struct plumb_texture){0};
    for (int i = 0; i < versions->count; i++) {
        const struct version *version = &graph->versions[i];
        struct plumb_slice slice = version->resource.slice;
        struct contents *contents = &versions->contents[i];
        if (version->writer >= 0 && !graph->nodes[version->writer].needed)
            spare_images(versions, contents);
        forget(contents);
        if (version->writer >= 0 || slice.texture == PLUMB_NONE)
            continue;
        const struct plumb_plan_texture *texture = texture_of(run, slice);
        if (texture->given)
            contents->given = &texture->given[slice.layer * texture->levels + slice.level];
        else if (texture->undefined)
            contents->undefined = true;
        else
            contents->cleared = &zero;
    }
    return true;
}

static int version_at(const struct plumb_run *run, struct plumb_slice slice, int command)
{
    return plumb_graph_version(&run->rendering->versions->graph, slice_resource(slice), command);
}

struct contents *plumb_contents_found(const struct plumb_run *run, struct resource resource)
{
    const struct plumb_versions *versions = run->rendering->versions;
    return &versions->contents[plumb_graph_version(&versions->graph, resource, run->number)];
}

struct contents *plumb_contents_made(const struct plumb_run *run, struct resource resource)
{
    const struct plumb_versions *versions = run->rendering->versions;
    return (run->scratch ? run->scratch : versions->contents) +
           plumb_graph_version(&versions->graph, resource, run->number + 1);
}

bool plumb_may_take_over(const struct plumb_run *run, struct resource resource)
{
    const struct graph *graph = &run->rendering->versions->graph;
    return !run->rendering->keeps_versions &&
           !graph->versions[plumb_graph_version(graph, resource, run->number)].kept;
}

static struct contents *found(const struct plumb_run *run, struct plumb_slice slice)
{
    struct contents *contents = plumb_contents_found(run, slice_resource(slice));
    return contents->original ? contents->original : contents;
}

static struct contents *made(const struct plumb_run *run, struct plumb_slice slice)
{
    return plumb_contents_made(run, slice_resource(slice));
}

const struct version *plumb_version_made(const struct plumb_run *run, struct plumb_slice slice)
{
    return &run->rendering->versions->graph.versions[version_at(run, slice, run->number + 1)];
}

const union plumb_clear_value *plumb_slice_cleared(const struct plumb_run *run,
                                                   struct plumb_slice slice)
{
    return found(run, slice)->cleared;
}

static bool provide(const struct plumb_run *run, struct contents *contents,
                    struct plumb_slice slice, int sample_count)
{
    if (contents->sample_count != sample_count) {
        free_images(contents);
        if (!(contents->own = calloc((size_t)sample_count, sizeof *contents->own))) {
            plumb_fail_memory(run->error);
            return false;
        }
        contents->sample_count = sample_count;
    }
    for (int i = 0; i < sample_count; i++)
        if (!plumb_provide_ends(run, contents->own[i], texture_of(run, slice)->format,
                                whole_slice(run->plan, slice)))
            return false;
    return true;
}

static struct plumb_image_bounds own_ends(const struct contents *contents, int sample)
{
    struct plumb_image *ends = contents->own[sample];
    return (struct plumb_image_bounds){&ends[0], ends[1].words ? &ends[1] : NULL};
}

static bool decompress(const struct plumb_run *run, struct contents *contents,
                       struct plumb_texture *ends)
{
    const bool bounds = run->reading == PLUMB_BOUNDS;
    if (!contents->filled) {
        free_images(contents);
        if (!(contents->own = calloc(1, sizeof *contents->own)))
            return plumb_fail_memory(run->error);
        contents->sample_count = 1;
        struct plumb_image *own = contents->own[0];
        if (!plumb_image_decompress(
                contents->given, bounds ? NULL : own,
                (struct plumb_image_bounds){bounds ? own : NULL, bounds ? own + 1 : NULL},
                run->error))
            return false;
        contents->filled = true;
    }
    *ends = (struct plumb_texture){.low = contents->own[0], .high = &contents->own[0][bounds]};
    return true;
}

bool plumb_slice_read(const struct plumb_run *run, struct plumb_slice slice, int sample,
                      struct plumb_texture *ends)
{
    struct contents *contents = found(run, slice);
    const struct version *version =
        &run->rendering->versions->graph.versions[contents - run->rendering->versions->contents];
    const struct plumb_texture given = {.low = contents->given, .high = contents->given};
    slice = version->resource.slice;
    if (contents->given && plumb_format_info(contents->given->format)->block)
        return decompress(run, contents, ends);
    if (contents->given && !texture_of(run, slice)->bottom_up) {
        *ends = given;
        return true;
    }
    if (!contents->filled) {
        if (!contents->given && !contents->cleared && !contents->undefined)
            return plumb_fail(run->error, PLUMB_BAD_INPUT, "texture %d has not been drawn",
                              slice.texture);
        if (!provide(run, contents, slice, 1) ||
            (contents->cleared && !plumb_fill_ends(run, own_ends(contents, 0), contents->cleared)))
            return false;
        if (contents->undefined)
            plumb_open_ends(own_ends(contents, 0));
        if (contents->given)
            plumb_copy_ends(run, own_ends(contents, 0), 0, 0, given, whole_slice(run->plan, slice),
                            true);
        contents->filled = true;
    }
    struct plumb_image_bounds own =
        own_ends(contents, sample < contents->sample_count ? sample : 0);
    *ends = (struct plumb_texture){.low = own.low,
                                   .high = own.high && !contents->given ? own.high : own.low,
                                   .alternatives = contents->alternatives,
                                   .sheets = contents->sheets};
    return true;
}

static bool take_over(const struct plumb_run *run, struct plumb_slice slice, struct contents *heir)
{
    struct contents *old = plumb_contents_found(run, slice_resource(slice));
    if (!plumb_may_take_over(run, slice_resource(slice)) || !old->filled ||
        old->sample_count != texture_of(run, slice)->samples)
        return false;
    const struct contents taken = *old;
    *old = (struct contents){.own = heir->own,
                             .sample_count = heir->sample_count,
                             .layers = old->layers,
                             .alternatives = old->alternatives,
                             .depth_writers = old->depth_writers,
                             .sheets = old->sheets};
    heir->own = taken.own;
    heir->sample_count = taken.sample_count;
    return true;
}

bool plumb_slice_write(const struct plumb_run *run, struct plumb_slice slice, bool load,
                       struct plumb_image_bounds targets[MAX_SAMPLES])
{
    struct contents *contents = made(run, slice);
    const int sample_count = texture_of(run, slice)->samples;
    if (!contents->filled && !(load && take_over(run, slice, contents))) {
        if (!provide(run, contents, slice, sample_count))
            return false;
        for (int i = 0; load && i < sample_count; i++) {
            const union plumb_clear_value *cleared = plumb_slice_cleared(run, slice);
            if (cleared && !run->window.width) {
                if (!plumb_fill_ends(run, own_ends(contents, i), cleared))
                    return false;
                continue;
            }
            struct plumb_texture before;
            if (!plumb_slice_read(run, slice, i, &before))
                return false;
            const struct plumb_rect rect =
                run->window.width ? run->window : whole_slice(run->plan, slice);
            plumb_copy_ends(run, own_ends(contents, i), rect.x, rect.y, before, rect, false);
        }
    }
    contents->filled = true;
    for (int i = 0; i < sample_count; i++)
        targets[i] = own_ends(contents, i);
    return true;
}

struct plumb_alternatives *plumb_slice_alternatives(const struct plumb_run *run,
                                                    struct plumb_slice slice)
{
    const struct plumb_rect size = whole_slice(run->plan, slice);
    struct contents *contents = made(run, slice);
    if (!(contents->alternatives =
              plumb_alternatives_create(size.width, size.height, (uint32_t)run->number + 1)))
        plumb_fail_memory(run->error);
    return contents->alternatives;
}

uint64_t *plumb_slice_depth_writers(const struct plumb_run *run, struct plumb_slice slice)
{
    const struct plumb_rect size = whole_slice(run->plan, slice);
    const size_t count =
        (size_t)size.width * (size_t)size.height * (size_t)texture_of(run, slice)->samples;
    struct contents *before = plumb_contents_found(run, slice_resource(slice)),
                    *contents = made(run, slice);
    if (before->depth_writers && !run->scratch) { /* no other command can draw over that version */
        contents->depth_writers = before->depth_writers;
        before->depth_writers = NULL;
    } else if (!(contents->depth_writers = calloc(count, sizeof *contents->depth_writers))) {
        plumb_fail_memory(run->error);
    }
    return contents->depth_writers;
}

/* They go with the images, if those were taken over. Else something may still read them. */
struct plumb_sheets *plumb_slice_sheets(const struct plumb_run *run, struct plumb_slice slice,
                                        bool load)
{
    const struct plumb_rect size = whole_slice(run->plan, slice);
    struct contents *before = found(run, slice), *contents = made(run, slice);
    if (load && before->sheets && !before->filled) {
        contents->sheets = before->sheets;
        before->sheets = NULL;
    } else if (!(contents->sheets =
                     plumb_sheets_create(size.width, size.height, load ? before->sheets : NULL))) {
        plumb_fail_memory(run->error);
    }
    return contents->sheets;
}

void plumb_slice_clear(const struct plumb_run *run, struct plumb_slice slice,
                       const union plumb_clear_value *value)
{
    made(run, slice)->cleared = value;
}

void plumb_slice_copy(const struct plumb_run *run, struct plumb_slice slice,
                      struct plumb_slice from)
{
    struct contents *original = made(run, slice)->original = found(run, from);
    original->stand_ins += !run->scratch;
}

static void release(struct plumb_versions *versions, struct contents *contents)
{
    contents->superseded = true;
    if (contents->stand_ins > 0)
        return;
    struct contents *original = contents->original;
    spare_images(versions, contents);
    free_storage(contents);
    *contents = (struct contents){0};
    for (int i = 0; i < versions->surface_count; i++) {
        struct shown *shown = &versions->surfaces[i];
        if (versions->graph.surfaces[i] != contents - versions->contents)
            continue;
        plumb_image_destroy(&shown->upright[0]);
        plumb_image_destroy(&shown->upright[1]);
        shown->ends = (struct plumb_texture){0};
    }
    if (original && --original->stand_ins == 0 && original->superseded)
        release(versions, original);
}

void plumb_versions_release(const struct plumb_run *run, bool spare_shown)
{
    struct plumb_versions *versions = run->rendering->versions;
    const struct graph *graph = &versions->graph;
    const struct node *node = &graph->nodes[run->number];
    for (int i = node->first_version; i < node[1].first_version; i++)
        if (!spare_shown || !graph->versions[graph->versions[i].previous].shown)
            release(versions, &versions->contents[graph->versions[i].previous]);
}

void plumb_versions_undo(const struct plumb_run *run)
{
    const struct plumb_versions *versions = run->rendering->versions;
    const struct node *node = &versions->graph.nodes[run->number];
    for (int i = node->first_version; i < node[1].first_version; i++)
        forget(&versions->contents[i]);
}

bool plumb_versions_replace(const struct plumb_run *run, int surface,
                            const struct plumb_image *image)
{
    struct plumb_versions *versions = run->rendering->versions;
    const int version = versions->graph.surfaces[surface];
    struct plumb_image *copy = versions->surfaces[surface].upright;
    uint64_t *depth_writers = versions->contents[version].depth_writers;
    versions->contents[version].depth_writers = NULL;
    release(versions, &versions->contents[version]);
    versions->contents[version].depth_writers = depth_writers;
    if (!plumb_image_copy(copy, image, run->error))
        return false;
    versions->contents[version].given = copy;
    for (int i = 0; i < versions->surface_count; i++)
        if (versions->graph.surfaces[i] == version)
            versions->surfaces[i].ends = (struct plumb_texture){.low = copy, .high = copy};
    return true;
}

bool plumb_versions_show(const struct plumb_run *run)
{
    const struct plumb_versions *versions = run->rendering->versions;
    struct plumb_run after = *run;
    after.number++;
    for (int i = 0; i < versions->surface_count; i++) {
        const struct version *version = &versions->graph.versions[versions->graph.surfaces[i]];
        const struct plumb_surface *surface = &run->plan->surfaces[i];
        struct shown *shown = &versions->surfaces[i];
        if (version->writer != run->number || surface->given ||
            !(run->rendering->keeps_versions ? version->needed : version->shown))
            continue;
        if (!plumb_slice_read(&after, surface->slice, 0, &shown->ends))
            return false;
        if (!texture_of(run, surface->slice)->bottom_up)
            continue;
        struct plumb_rect whole = whole_slice(run->plan, surface->slice);
        struct plumb_image *upright = shown->upright;
        if (!plumb_provide_ends(run, upright, surface->format, whole))
            return false;
        plumb_copy_ends(run, (struct plumb_image_bounds){upright, upright + 1}, 0, 0, shown->ends,
                        whole, true);
        shown->ends = (struct plumb_texture){.low = upright,
                                             .high = upright + (run->reading == PLUMB_BOUNDS)};
    }
    return true;
}
