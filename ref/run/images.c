/* Pairs of images: the two ends of some bounds, of which a picture has only the first. */
#include "run/run.h"

#include <math.h>
#include <string.h>

static int end_count(const struct plumb_run *run)
{
    return run->reading == PLUMB_BOUNDS ? 2 : 1;
}

static struct plumb_image take_spare(struct plumb_versions *versions, int index)
{
    const struct plumb_image image = versions->spares[index];
    memmove(&versions->spares[index], &versions->spares[index + 1],
            (size_t)(--versions->spare_count - index) * sizeof image);
    return image;
}

void plumb_spare_image(struct plumb_versions *versions, struct plumb_image *image)
{
    if (!image->words)
        return;
    if (versions->spare_count == MAX_SPARES) {
        struct plumb_image oldest = take_spare(versions, 0);
        plumb_image_destroy(&oldest);
    }
    versions->spares[versions->spare_count++] = *image;
    *image = (struct plumb_image){0};
}

static double words_of(enum plumb_format format, int width, int height)
{
    return (double)plumb_format_info(format)->planes * width * height;
}

/* In a first run, a new image replaces as much of the spare ones, so they add little to its peak.
 */
static bool provide_image(const struct plumb_run *run, struct plumb_image *image,
                          enum plumb_format format, struct plumb_rect size)
{
    struct plumb_versions *versions = run->rendering->versions;
    for (int i = versions->spare_count; i-- > 0;) {
        const struct plumb_image *spare = &versions->spares[i];
        if (spare->format == format && spare->width == size.width && spare->height == size.height) {
            *image = take_spare(versions, i);
            return true;
        }
    }
    for (double words = words_of(format, size.width, size.height);
         words > 0 && versions->spare_count > 0 && !versions->is_rerun;) {
        struct plumb_image oldest = take_spare(versions, 0);
        words -= words_of(oldest.format, oldest.width, oldest.height);
        plumb_image_destroy(&oldest);
    }
    return plumb_image_create(image, format, size.width, size.height, run->error);
}

bool plumb_provide_ends(const struct plumb_run *run, struct plumb_image ends[2],
                        enum plumb_format format, struct plumb_rect size)
{
    for (int end = 0; end < 2; end++) {
        struct plumb_image *image = &ends[end];
        bool wanted = end < end_count(run);
        if (wanted && image->words && image->format == format && image->width == size.width &&
            image->height == size.height)
            continue;
        plumb_spare_image(run->rendering->versions, image);
        if (wanted && !provide_image(run, image, format, size))
            return false;
    }
    return true;
}

/* The engine clears before it draws, so this is a pass that draws nothing. */
bool plumb_fill_ends(const struct plumb_run *run, struct plumb_image_bounds ends,
                     const union plumb_clear_value *value)
{
    struct plumb_pass pass = {.reading = run->reading, .profile = run->profile};
    struct plumb_geometry geometry = {0};
    if (ends.low->format == PLUMB_S8) {
        geometry.stencil = ends;
        geometry.clear_stencil = stencil_value(value);
    } else if (plumb_format_info(ends.low->format)->depth) {
        geometry.depth = ends;
        geometry.clear_depth = value->floats[0];
    } else {
        pass.targets[pass.target_count++] = ends;
        memcpy(geometry.clear_color[0], value, sizeof *value);
    }
    return plumb_draw_triangles(run->engine, &pass, &geometry, run->error);
}

static void open_first_texel(struct plumb_image *image, bool high)
{
    const struct plumb_format_info *info = plumb_format_info(image->format);
    struct plumb_image texel = *image;
    texel.width = 1;
    for (int channel = 0; channel < info->channels; channel++) {
        const int left = 32 - channel * info->bits,
                  bits = info->bits % 8 && left < info->bits ? left : info->bits;
        const uint32_t all = UINT32_MAX >> (32 - bits);
        const bool floats = info->encoding == PLUMB_FLOAT || info->encoding == PLUMB_HALF ||
                            info->encoding == PLUMB_UFLOAT;
        if (info->encoding == PLUMB_UINT)
            plumb_image_set_code(&texel, 0, 0, channel, high ? all : 0);
        else if (info->encoding == PLUMB_SINT)
            plumb_image_set_code(&texel, 0, 0, channel, high ? all / 2 : all / 2 + 1);
        else
            plumb_image_write_row(&texel, 0, channel,
                                  &(float){info->depth ? high
                                           : floats    ? NAN
                                           : high      ? 1
                                                       : -1});
    }
}

void plumb_open_ends(struct plumb_image_bounds ends)
{
    for (struct plumb_image *end = ends.low; end; end = end == ends.low ? ends.high : NULL) {
        if (ends.high)
            open_first_texel(end, end == ends.high);
        for (int plane = 0; plane < plumb_format_info(end->format)->planes; plane++) {
            uint32_t *words = plumb_image_row(end, plane, 0), first = ends.high ? *words : 0;
            for (size_t i = 0; i < (size_t)end->height * (size_t)end->stride; i++)
                words[i] = first;
        }
    }
}

struct copy {
    struct plumb_image_bounds to;
    int x, y;
    struct plumb_texture from;
    struct plumb_rect rect;
    bool flip;
    int ends, band_rows;
};

static void copy_band(void *context, int band, int thread)
{
    (void)thread;
    const struct copy *copy = context;
    const struct plumb_rect rect = copy->rect;
    const int first = band * copy->band_rows;
    for (int end = 0; end < copy->ends; end++)
        for (int plane = 0; plane < plumb_format_info(copy->to.low->format)->planes; plane++)
            for (int row = first; row < first + copy->band_rows && row < rect.height; row++)
                memcpy(
                    plumb_image_row(end ? copy->to.high : copy->to.low, plane,
                                    copy->y + (copy->flip ? rect.height - 1 - row : row)) +
                        copy->x,
                    plumb_image_row(end ? copy->from.high : copy->from.low, plane, rect.y + row) +
                        rect.x,
                    (size_t)rect.width * sizeof(uint32_t));
}

void plumb_copy_ends(const struct plumb_run *run, struct plumb_image_bounds to, int x, int y,
                     struct plumb_texture from, struct plumb_rect rect, bool flip)
{
    enum { BAND_TEXELS = 1 << 16 };
    struct copy copy = {to,
                        x,
                        y,
                        from,
                        rect,
                        flip,
                        to.high ? end_count(run) : 1,
                        BAND_TEXELS / (rect.width + 1) + 1};
    plumb_engine_run(run->engine, (rect.height + copy.band_rows - 1) / copy.band_rows, copy_band,
                     &copy);
}

bool plumb_shade_with(const struct plumb_run *run, struct plumb_program *program,
                      const struct plumb_texture *textures, int texture_count,
                      struct plumb_image_bounds target)
{
    const struct plumb_pass pass = {
        .reading = run->reading, .profile = run->profile, .target_count = 1, .targets = {target}};
    bool ok = program ? plumb_shade_screen(run->engine, &pass, program, textures, texture_count,
                                           run->error)
                      : plumb_fail_memory(run->error);
    plumb_program_destroy(program);
    return ok;
}
