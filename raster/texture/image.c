#include "base/hash.h"
#include "pool/memory.h"
#include "texture/codec.h"

#include <plumbline/fpu.h>

#include <stdlib.h>

float plumb_format_step(enum plumb_format format, int channel)
{
    const struct plumb_format_info *info = plumb_format_info(format);
    const struct channel stored = channel_of(info, least(channel, info->channels - 1));
    switch (stored.encoding) {
    case PLUMB_FLOAT: return ULP;
    case PLUMB_HALF: return 0x1p-10f;
    case PLUMB_UFLOAT: return stored.bits == 11 ? 0x1p-6f : 0x1p-5f;
    default: return holds_integers(stored) ? 1 : 1 / (float)top_code(stored);
    }
}

static size_t word_count(const struct plumb_image *image)
{
    return (size_t)image->stride * (size_t)image->height *
           (size_t)plumb_format_info(image->format)->planes;
}

bool plumb_image_create(struct plumb_image *image, enum plumb_format format, int width, int height,
                        struct plumb_error *error)
{
    *image = (struct plumb_image){0};
    if (width < 1 || height < 1 || width > PLUMB_MAX_SIDE || height > PLUMB_MAX_SIDE)
        return plumb_fail(error, PLUMB_BAD_INPUT,
                          "an image of %d x %d pixels: each side must be from 1 to %d", width,
                          height, PLUMB_MAX_SIDE);
    /* Rows are whole vectors long, and never a multiple of 1 KiB apart: a block's rows would
     * compete for the same few lines of the cache. */
    int stride = divide_up(width, ROW) * ROW;
    struct plumb_image made = {format, width, height, stride % 256 ? stride : stride + ROW,
                               NULL,   NULL};

    /* A vector may be loaded from any texel, the last included. */
    struct buffer buffer = {0};
    if (!plumb_buffer_reserve(&buffer, word_count(&made) + ROW, sizeof(uint32_t)))
        return plumb_fail_memory(error);
    made.words = buffer.data;
    made.allocation = buffer.allocation;
    *image = made;
    return true;
}

bool plumb_image_copy(struct plumb_image *copy, const struct plumb_image *image,
                      struct plumb_error *error)
{
    if (!plumb_image_create(copy, image->format, image->width, image->height, error))
        return false;
    memcpy(copy->words, image->words, word_count(image) * sizeof *image->words);
    return true;
}

void plumb_image_destroy(struct plumb_image *image)
{
    free(image->allocation);
    *image = (struct plumb_image){0};
}

/* What an image stores: so many rows of so many units, each with `size` bytes in its planes. The
 * unit is a texel, or a word of a block. */
struct extent {
    int columns, rows, size;
};

static struct extent extent_of(enum plumb_format format, int width, int height)
{
    const struct plumb_format_info *info = plumb_format_info(format);
    if (!info->block)
        return (struct extent){width, height, info->bytes};
    return (struct extent){divide_up(width, info->block) * info->bytes / 4,
                           divide_up(height, info->block), 4};
}

size_t plumb_image_byte_count(enum plumb_format format, int width, int height)
{
    struct extent extent = extent_of(format, width, height);
    return (size_t)extent.columns * (size_t)extent.rows * (size_t)extent.size;
}

void plumb_image_to_bytes(const struct plumb_image *image, void *bytes)
{
    const struct extent extent = extent_of(image->format, image->width, image->height);
    for (int y = 0; y < extent.rows; y++) {
        for (int first = 0; first < extent.size; first += 4) {
            const uint32_t *words = plumb_image_row(image, first / 4, y);
            uint8_t *to = (uint8_t *)bytes + (size_t)y * (size_t)(extent.columns * extent.size);
            for (int x = 0; x < extent.columns; x++, to += extent.size)
                for (int i = 0; i < least(extent.size, 4); i++)
                    to[first + i] = (uint8_t)(words[x] >> 8 * i);
        }
    }
}

void plumb_image_from_bytes(struct plumb_image *image, const void *bytes)
{
    const struct extent extent = extent_of(image->format, image->width, image->height);
    const int used = image->format == PLUMB_D24 ? 3 : least(extent.size, 4);
    for (int y = 0; y < extent.rows; y++) {
        for (int first = 0; first < extent.size; first += 4) {
            uint32_t *words = plumb_image_row(image, first / 4, y);
            const uint8_t *from =
                (const uint8_t *)bytes + (size_t)y * (size_t)(extent.columns * extent.size);
            for (int x = 0; x < extent.columns; x++, from += extent.size) {
                uint32_t word = 0;
                for (int i = 0; i < used; i++)
                    word |= (uint32_t)from[first + i] << 8 * i;
                words[x] = word;
            }
        }
    }
}

uint32_t plumb_image_code(const struct plumb_image *image, int x, int y, int channel)
{
    struct channel place = channel_of(plumb_format_info(image->format), channel);
    return plumb_image_row(image, place.plane, y)[x] >> place.shift & (uint32_t)place.mask;
}

void plumb_image_set_code(struct plumb_image *image, int x, int y, int channel, uint32_t code)
{
    struct channel place = channel_of(plumb_format_info(image->format), channel);
    uint32_t *word = &plumb_image_row(image, place.plane, y)[x],
             mask = (uint32_t)place.mask << place.shift;
    *word = (*word & ~mask) | (code << place.shift & mask);
}

float plumb_image_value(const struct plumb_image *image, int x, int y, int channel)
{
    PLUMB_DEFAULT_FPU;
    const struct plumb_format_info *format = plumb_format_info(image->format);
    if (channel >= format->channels)
        return missing_channel(channel);
    return decode(channel_of(format, channel),
                  splat_int((int32_t)plumb_image_code(image, x, y, channel)))[0];
}

LANE_FUNCTION void read_channel(struct channel place, const uint32_t *words, int width,
                                float *values)
{
    int x = 0;
    for (; x + LANES <= width; x += LANES) {
        const vfloat some = decode(place, code_in(place, load_int(words + x)));
        memcpy(values + x, &some, sizeof some);
    }
    if (x < width) {
        const vfloat some = decode(place, code_in(place, load_int(words + x)));
        memcpy(values + x, &some, (size_t)(width - x) * sizeof *values);
    }
}

void plumb_image_read_channels(const struct plumb_image *image, int y, int first, int count,
                               float *values, size_t stride)
{
    PLUMB_DEFAULT_FPU;
    const struct plumb_format_info *format = plumb_format_info(image->format);
    for (int channel = first; channel < first + count; channel++, values += stride) {
        if (channel >= format->channels) {
            for (int x = 0; x < image->width; x++)
                values[x] = missing_channel(channel);
            continue;
        }
        const struct channel place = channel_of(format, channel);
        const uint32_t *words = plumb_image_row(image, place.plane, y);
        if (place.encoding == PLUMB_UNORM &&
            place.bits == 8) /* with no decision left in the loop */
            read_channel((struct channel){PLUMB_UNORM, 8, .shift = place.shift, .mask = 255}, words,
                         image->width, values);
        else
            read_channel(place, words, image->width, values);
    }
}

void plumb_image_read_row(const struct plumb_image *image, int y, int channel, float *values)
{
    plumb_image_read_channels(image, y, channel, 1, values, 0);
}

void plumb_image_write_row(struct plumb_image *image, int y, int channel, const float *values)
{
    PLUMB_DEFAULT_FPU;
    const struct plumb_format_info *format = plumb_format_info(image->format);
    if (channel >= format->channels)
        return;
    struct channel place = channel_of(format, channel);
    uint32_t *words = plumb_image_row(image, place.plane, y);
    for (int x = 0; x < image->width; x += LANES) {
        vfloat some = {0};
        if (x + LANES <= image->width)
            some = load(values + x);
        else
            memcpy(&some, values + x, (size_t)(image->width - x) * sizeof *values);
        vint others = load_int(words + x) & ~code_to_word(place, splat_int(place.mask));
        store_int(words + x,
                  others | code_to_word(place, encode(place, PLUMB_STORE_RULE_NEAREST, some)));
    }
}

uint64_t plumb_image_hash(const struct plumb_image *image)
{
    const struct plumb_format_info *format = plumb_format_info(image->format);
    uint64_t hash = hash_word(1, (uint64_t)image->width << 32 | (uint64_t)image->height);
    for (const char *letter = format->name; *letter; letter++)
        hash = hash_word(hash, (uint8_t)*letter);
    const struct extent extent = extent_of(image->format, image->width, image->height);
    for (int plane = 0; plane < format->planes; plane++) {
        for (int y = 0; y < extent.rows; y++) {
            const uint32_t *words = plumb_image_row(image, plane, y);
            for (int x = 0; x < extent.columns; x += 2)
                hash = hash_word(
                    hash, words[x] | (x + 1 < extent.columns ? (uint64_t)words[x + 1] << 32 : 0));
        }
    }
    return hash_word(hash, hash >> 32);
}
