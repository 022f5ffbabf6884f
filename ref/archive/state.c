/* What plans and frames share: samplers, fixed-function state, images, textures and profiles. */
#include "archive/archive.h"

#include <stdlib.h>

void plumb_archive_sampler(struct archive *archive, struct plumb_sampler *it)
{
    ENUM(it->filter, PLUMB_LINEAR);
    ENUM(it->min_filter, PLUMB_OTHER_LINEAR);
    ENUM(it->mip_filter, PLUMB_OTHER_LINEAR);
    ENUM(it->wrap_u, PLUMB_MIRROR_CLAMP);
    ENUM(it->wrap_v, PLUMB_MIRROR_CLAMP);
    ENUM(it->wrap_w, PLUMB_MIRROR_CLAMP);
    WORDS(it->border);
    WORDS(it->lod_bias);
    FLAG(it->clamps_lod);
    WORDS(it->min_lod);
    WORDS(it->max_lod);
    WORDS(it->max_anisotropy);
    FLAG(it->compares);
    ENUM(it->compare, PLUMB_ALWAYS);
    for (int i = 0; i < 4; i++)
        ENUM(it->swizzle[i], PLUMB_SWIZZLE_A);
}

void plumb_archive_vertex_format(struct archive *archive, struct plumb_vertex_format *it)
{
    ENUM(it->type, PLUMB_VERTEX_SINT);
    BYTE(it->components);
    BYTE(it->bits);
    FLAG(it->bgra);
}

void plumb_archive_rect(struct archive *archive, struct plumb_rect *it)
{
    SIGNED(it->x);
    SIGNED(it->y);
    SIGNED(it->width);
    SIGNED(it->height);
}

static void archive_depth(struct archive *archive, struct plumb_depth_state *it)
{
    FLAG(it->test);
    FLAG(it->write);
    ENUM(it->compare, PLUMB_ALWAYS);
    WORDS(it->bias_units);
    WORDS(it->bias_slope);
    WORDS(it->bias_clamp);
    FLAG(it->clamp);
    FLAG(it->negative_one_to_one);
    FLAG(it->has_range);
    WORDS(it->range);
}

static void archive_stencil(struct archive *archive, struct plumb_stencil_state *it)
{
    FLAG(it->test);
    ENUM(it->compare, PLUMB_ALWAYS);
    BYTE(it->reference);
    BYTE(it->read_mask);
    BYTE(it->write_mask);
    ENUM(it->on_fail, PLUMB_STENCIL_DECREMENT_WRAP);
    ENUM(it->on_depth_fail, PLUMB_STENCIL_DECREMENT_WRAP);
    ENUM(it->on_pass, PLUMB_STENCIL_DECREMENT_WRAP);
}

static void archive_equation(struct archive *archive, struct plumb_blend_equation *it)
{
    ENUM(it->source, PLUMB_ONE_MINUS_SOURCE1_ALPHA);
    ENUM(it->target, PLUMB_ONE_MINUS_SOURCE1_ALPHA);
    ENUM(it->op, PLUMB_BLEND_MAX);
}

static void archive_blend(struct archive *archive, struct plumb_blend_state *it)
{
    FLAG(it->enabled);
    archive_equation(archive, &it->color);
    archive_equation(archive, &it->alpha);
    BYTE(it->keep_channels);
}

void plumb_archive_state(struct archive *archive, struct plumb_state *it)
{
    ENUM(it->topology, PLUMB_POINT_LIST);
    FLAG(it->primitive_restart);
    FLAG(it->last_vertex_provokes);
    BYTE(it->clip_distances);
    ENUM(it->cull, PLUMB_CULL_BOTH);
    FLAG(it->clockwise_front);
    plumb_archive_rect(archive, &it->viewport);
    plumb_archive_rect(archive, &it->scissor);
    archive_depth(archive, &it->depth);
    archive_stencil(archive, &it->stencil);
    FLAG(it->two_sided_stencil);
    if (it->two_sided_stencil)
        archive_stencil(archive, &it->back_stencil);
    archive_blend(archive, &it->blend);
    FLAG(it->independent_blend);
    int others = it->independent_blend ? PLUMB_MAX_TARGETS - 1 : 0;
    WHOLE(others, 0, PLUMB_MAX_TARGETS - 1);
    for (int i = 0; i < others; i++)
        archive_blend(archive, &it->other_blends[i]);
    WORDS(it->blend_constant);
    FLAG(it->alpha_to_coverage);
    BYTE(it->masked_samples);
    FLAG(it->flip_y);
}

/* Its texels go as a GPU lays them out. */
void plumb_archive_image(struct archive *archive, struct plumb_image *it)
{
    /* Not stored: stride, words, allocation */
    ENUM(it->format, PLUMB_FORMAT_COUNT - 1);
    WHOLE(it->width, 1, PLUMB_MAX_SIDE);
    WHOLE(it->height, 1, PLUMB_MAX_SIDE);
    /* A row's size fits in any size_t. The whole image's may not, so that is asked last. */
    const int block =
        plumb_format_info(it->format)->block ? plumb_format_info(it->format)->block : 1;
    if (archive->failed ||
        !plumb_archive_expect(archive, (uint64_t)plumb_image_byte_count(it->format, it->width, 1) *
                                           (uint64_t)((it->height + block - 1) / block)))
        return;
    size_t size = plumb_image_byte_count(it->format, it->width, it->height);
    if (archive->reading) {
        if (archive_goes_on(
                archive, plumb_image_create(it, it->format, it->width, it->height, archive->error)))
            plumb_image_from_bytes(it, archive->at);
        archive->at += size;
        return;
    }
    void *bytes = malloc(size);
    if (bytes) {
        plumb_image_to_bytes(it, bytes);
        plumb_text_add(&archive->out, bytes, size);
    }
    archive_goes_on(archive, (bytes && !archive->out.failed) || plumb_fail_memory(archive->error));
    free(bytes);
}

void plumb_archive_texture(struct archive *archive, struct plumb_plan_texture *it)
{
    ENUM(it->dimension, PLUMB_3D);
    ENUM(it->format, PLUMB_FORMAT_COUNT - 1);
    SIGNED(it->width);
    SIGNED(it->height);
    WHOLE(it->layers, 0, PLUMB_MAX_SIDE);
    WHOLE(it->levels, 0, PLUMB_MAX_LEVELS);
    SIGNED(it->samples);
    FLAG(it->bottom_up);
    FLAG(it->undefined);
    if (!plumb_archive_flag(archive, it->given) ||
        !plumb_archive_expect(archive, 4 * (uint64_t)it->layers))
        return;
    if (archive->reading &&
        !(it->given = calloc((size_t)it->layers * (size_t)it->levels + 1, sizeof *it->given)))
        archive_goes_on(archive, plumb_fail_memory(archive->error));
    for (int i = 0; it->given && i < it->layers * it->levels && !archive->failed; i++)
        if (i / it->levels < plumb_layers_at(it->dimension, it->layers, i % it->levels))
            plumb_archive_image(archive, (struct plumb_image *)&it->given[i]);
}

static void archive_rules(struct archive *archive, struct plumb_rules *it)
{
    ENUM(it->filter, PLUMB_FILTER_RULE_NVIDIA);
    ENUM(it->store, PLUMB_STORE_RULE_NVIDIA);
    ENUM(it->arithmetic, PLUMB_ARITHMETIC_RULE_PHONE);
    ENUM(it->triangles, PLUMB_TRIANGLE_RULE_SWIFTSHADER);
    ENUM(it->lod, PLUMB_LOD_RULE_SWIFTSHADER);
    ENUM(it->derivatives, PLUMB_DERIVATIVE_RULE_SECOND_LINE);
    UNSIGNED(it->legal_run);
}

static void archive_allowances(struct archive *archive, struct plumb_allowances *it)
{
    WORDS(it->vertex_pixels);
    WORDS(it->unclipped_pixels);
    WORDS(it->viewport_ulp);
    WORDS(it->clip_ulp);
    WORDS(it->interpolation_ulp);
    WORDS(it->tap_texels);
    WORDS(it->filter_codes);
    WORDS(it->srgb_filter_share);
    WORDS(it->lod_levels);
    WORDS(it->lod_stretch);
    WORDS(it->store_codes);
    WORDS(it->srgb_codes);
    WORDS(it->add_ulp);
    WORDS(it->multiply_ulp);
    WORDS(it->divide_ulp);
    WORDS(it->root_ulp);
    WORDS(it->exp2_ulp);
    WORDS(it->log2_ulp);
    WORDS(it->log2_absolute);
    WORDS(it->sine_absolute);
    WORDS(it->atan_ulp);
    WORDS(it->mediump_ulp);
    WORDS(it->line_pixels);
    FLAG(it->exact_arithmetic);
    FLAG(it->literal_powers);
    FLAG(it->short_coordinates);
    FLAG(it->float_srgb_filter);
    FLAG(it->cutting_filter);
    FLAG(it->exact_centres);
    FLAG(it->equal_edges);
    FLAG(it->repeatable);
    FLAG(it->invariant_positions);
    FLAG(it->other_gpus);
}

void plumb_archive_profile(struct archive *archive, struct plumb_profile *it)
{
    CHARS(it->name);
    archive_rules(archive, &it->rules);
    archive_allowances(archive, &it->allow);
}
