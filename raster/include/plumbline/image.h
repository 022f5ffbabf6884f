/* Images, as a GPU stores them, and the textures that programs read them through. */
#ifndef PLUMBLINE_IMAGE_H
#define PLUMBLINE_IMAGE_H

#include <plumbline/error.h>
#include <plumbline/profile.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PLUMB_MAX_SIDE = 16384, PLUMB_MAX_LEVELS = 15 };

enum plumb_format {
    PLUMB_RGBA8,
    PLUMB_SRGBA8, /* sRGB colour, linear alpha */
    PLUMB_R8,
    PLUMB_RGBA16,
    PLUMB_R16F,
    PLUMB_RG16F,
    PLUMB_RGBA16F,
    PLUMB_R32F,
    PLUMB_RG32F,
    PLUMB_RGBA32F,
    PLUMB_D16,
    PLUMB_D24,
    PLUMB_D32F,
    PLUMB_S8, /* stencil: reads as the whole number 0..255 */
    PLUMB_RG8,
    PLUMB_R16,
    PLUMB_RG16,
    PLUMB_R8_SNORM,
    PLUMB_RG8_SNORM,
    PLUMB_RGBA8_SNORM,
    PLUMB_R16_SNORM,
    PLUMB_RG16_SNORM,
    PLUMB_RGBA16_SNORM,
    PLUMB_R8UI,
    PLUMB_RG8UI,
    PLUMB_RGBA8UI,
    PLUMB_R16UI,
    PLUMB_RG16UI,
    PLUMB_RGBA16UI,
    PLUMB_R32UI,
    PLUMB_RG32UI,
    PLUMB_RGBA32UI,
    PLUMB_R8I,
    PLUMB_RG8I,
    PLUMB_RGBA8I,
    PLUMB_R16I,
    PLUMB_RG16I,
    PLUMB_RGBA16I,
    PLUMB_R32I,
    PLUMB_RG32I,
    PLUMB_RGBA32I,
    /* Packed into a word, red lowest: Vulkan's A2B10G10R10 and B10G11R11. */
    PLUMB_RGB10A2,
    PLUMB_RGB10A2UI,
    PLUMB_R11G11B10F,
    /* Compressed: these are sampled and copied, and never drawn to. */
    PLUMB_RGB9E5, /* Vulkan's E5B9G9R9; its blocks are single texels */
    PLUMB_BC1,    /* with one bit of alpha: Vulkan's BC1_RGBA */
    PLUMB_BC1_SRGB,
    PLUMB_BC2,
    PLUMB_BC2_SRGB,
    PLUMB_BC3,
    PLUMB_BC3_SRGB,
    PLUMB_BC4,
    PLUMB_BC4_SNORM,
    PLUMB_BC5,
    PLUMB_BC5_SNORM,
    PLUMB_BC6H, /* unsigned */
    PLUMB_BC6H_SIGNED,
    PLUMB_BC7,
    PLUMB_BC7_SRGB,
    PLUMB_FORMAT_COUNT
};

enum plumb_encoding {
    PLUMB_UNORM,
    PLUMB_SRGB,
    PLUMB_HALF,
    PLUMB_FLOAT,
    PLUMB_UINT,
    PLUMB_SNORM,  /* two's complement; the lowest two codes are both -1 */
    PLUMB_SINT,   /* two's complement */
    PLUMB_UFLOAT, /* a half with no sign and a shorter fraction */
};

struct plumb_format_info {
    const char *name; /* as scene files spell it: "rgba8" */
    enum plumb_encoding encoding;
    int channels;
    int bits;   /* of each channel; the last of a packed format has what is left of the word */
    int planes; /* 32-bit words to a texel */
    bool depth;
    int bytes; /* of a texel in a GPU's memory, or of a compressed format's block */
    /* Compressed formats only, where `encoding` and `bits` are those of `decompressed`. */
    int block; /* texels along a block's side; 0 if the format is not compressed */
    enum plumb_format decompressed;
};

const struct plumb_format_info *plumb_format_info(enum plumb_format format);

/* The step from one stored value to the next: for a format of floats, at most this share of the
 * value. sRGB's is that of its codes. */
float plumb_format_step(enum plumb_format format, int channel);

/* Shaders read and write these as integers, and no sampler filters them. */
static inline bool plumb_format_is_integer(enum plumb_format format)
{
    enum plumb_encoding encoding = plumb_format_info(format)->encoding;
    return encoding == PLUMB_UINT || encoding == PLUMB_SINT;
}

/* A stencil is an integer format too, but programs have its numbers as floats. */
static inline bool plumb_shaded_as_integers(enum plumb_format format)
{
    return plumb_format_is_integer(format) && format != PLUMB_S8;
}

/* One level of one layer, face or slice of a texture.
 *
 * Texels are 32-bit words in planes, so that one code path serves every format and byte order.
 * Channel c starts at bit (c * bits) % 32 of plane (c * bits) / 32. Row 0 is the top. Texel (x, y)
 * of plane p is words[(p * height + y) * stride + x]; the words past `width` mean nothing.
 *
 * A compressed image has its size in texels too, and one plane, whose row y holds the words of row
 * y of blocks. It can be copied, hashed and turned into bytes; nothing here reads its texels. */
struct plumb_image {
    enum plumb_format format;
    int width, height;
    int stride;
    uint32_t *words;
    void *allocation;
};

/* Makes an image of zeros. Refuses sides outside 1..PLUMB_MAX_SIDE before it allocates. */
bool plumb_image_create(struct plumb_image *image, enum plumb_format format, int width, int height,
                        struct plumb_error *error);
bool plumb_image_copy(struct plumb_image *copy, const struct plumb_image *image,
                      struct plumb_error *error);
/* Leaves `image` zeroed; a zeroed image may be destroyed again. */
void plumb_image_destroy(struct plumb_image *image);

static inline uint32_t *plumb_image_row(const struct plumb_image *image, int plane, int y)
{
    return image->words +
           ((size_t)plane * (size_t)image->height + (size_t)y) * (size_t)image->stride;
}

/* The image as a GPU lays it out in memory, which is what drivers upload and read back: texels or
 * blocks of the format's `bytes` each, little-endian, in rows from row 0 with no gaps. D24 is in
 * the low bits of four bytes; the high ones are written as 0 and ignored when read. */
size_t plumb_image_byte_count(enum plumb_format format, int width, int height);
void plumb_image_to_bytes(const struct plumb_image *image, void *bytes);
void plumb_image_from_bytes(struct plumb_image *image, const void *bytes);

/* A channel's stored bits: the code of a normalised format, the bit pattern of a float. */
uint32_t plumb_image_code(const struct plumb_image *image, int x, int y, int channel);
void plumb_image_set_code(struct plumb_image *image, int x, int y, int channel, uint32_t code);

/* What a program reads from a channel. Channels that the format lacks read as (0, 0, 0, 1). */
float plumb_image_value(const struct plumb_image *image, int x, int y, int channel);

/* The same for a whole row, `width` values, and its inverse by the portable profile's rules. */
void plumb_image_read_row(const struct plumb_image *image, int y, int channel, float *values);
void plumb_image_write_row(struct plumb_image *image, int y, int channel, const float *values);
/* A row of `count` channels from `first` on. Each starts `stride` values after the last. */
void plumb_image_read_channels(const struct plumb_image *image, int y, int first, int count,
                               float *values, size_t stride);

/* Of the format, size and texels; the same on every machine. */
uint64_t plumb_image_hash(const struct plumb_image *image);

/* Bounds are two images of the picture's format: each channel's least and greatest stored value.
 * In a float format, NaN in both means that anything may be there, NaN included. An image that is
 * known exactly is its own bounds: both pointers are the same. */
struct plumb_image_bounds {
    struct plumb_image *low, *high;
};

/* Makes a compressed image's texels, and the bounds of what any decoder may give, in the format's
 * `decompressed`. Pass NULL for those that are not wanted. */
bool plumb_image_decompress(const struct plumb_image *image, struct plumb_image *texels,
                            struct plumb_image_bounds bounds, struct plumb_error *error);

/* What a texture's layers mean. A cube has six, in the order +X, -X, +Y, -Y, +Z, -Z, and an array
 * of cubes six for each; filtering always crosses their edges, whatever the wrap. A 3D texture's
 * layers are its slices, and only their number halves from level to level. */
enum plumb_dimension { PLUMB_2D, PLUMB_2D_ARRAY, PLUMB_CUBE, PLUMB_CUBE_ARRAY, PLUMB_3D };

static inline bool plumb_is_cube(enum plumb_dimension dimension)
{
    return dimension == PLUMB_CUBE || dimension == PLUMB_CUBE_ARRAY;
}

/* The layers at `level` of a texture that has `layers` at level 0. */
static inline int plumb_layers_at(enum plumb_dimension dimension, int layers, int level)
{
    return dimension != PLUMB_3D ? layers : layers >> level ? layers >> level : 1;
}

enum plumb_filter { PLUMB_NEAREST, PLUMB_LINEAR };
enum plumb_other_filter { PLUMB_SAME_FILTER, PLUMB_OTHER_NEAREST, PLUMB_OTHER_LINEAR };
enum plumb_wrap {
    PLUMB_CLAMP,
    PLUMB_REPEAT,
    PLUMB_MIRROR,
    PLUMB_BORDER,
    PLUMB_MIRROR_CLAMP, /* Vulkan's MIRROR_CLAMP_TO_EDGE */
};

/* Vulkan's order: bit 0 passes less, bit 1 equal, bit 2 greater. The new value, or a shadow tap's
 * reference, is on the left. */
enum plumb_compare {
    PLUMB_NEVER,
    PLUMB_LESS,
    PLUMB_EQUAL,
    PLUMB_LESS_EQUAL,
    PLUMB_GREATER,
    PLUMB_NOT_EQUAL,
    PLUMB_GREATER_EQUAL,
    PLUMB_ALWAYS,
};

/* VkComponentSwizzle, number for number. */
enum plumb_swizzle {
    PLUMB_SWIZZLE_IDENTITY,
    PLUMB_SWIZZLE_ZERO,
    PLUMB_SWIZZLE_ONE,
    PLUMB_SWIZZLE_R,
    PLUMB_SWIZZLE_G,
    PLUMB_SWIZZLE_B,
    PLUMB_SWIZZLE_A,
};

/* VkSamplerCreateInfo, and the swizzle of the view that it reads. A field that is left zero has no
 * effect. OpenGL's minification without mipmaps is a view of one level. */
struct plumb_sampler {
    enum plumb_filter filter; /* when magnifying */
    enum plumb_wrap wrap_u, wrap_v;
    float border[4]; /* before the swizzle; whole numbers for an integer format */
    enum plumb_wrap wrap_w;
    /* When minifying, and between levels. Read them with the two functions below. */
    enum plumb_other_filter min_filter, mip_filter;
    float lod_bias;
    float min_lod, max_lod;     /* only if `clamps_lod` */
    float max_anisotropy;       /* off unless it is above 1; at most 16 */
    enum plumb_compare compare; /* only if `compares`, which a shadow sampler needs */
    enum plumb_swizzle swizzle[4];
    bool clamps_lod, compares;
};

static inline enum plumb_filter plumb_min_filter(const struct plumb_sampler *sampler)
{
    return sampler->min_filter ? (enum plumb_filter)(sampler->min_filter - 1) : sampler->filter;
}

static inline enum plumb_filter plumb_mip_filter(const struct plumb_sampler *sampler)
{
    return sampler->mip_filter ? (enum plumb_filter)(sampler->mip_filter - 1) : sampler->filter;
}

/* For bounds: the texels that are one of a few quite different values, and nothing between. */
struct plumb_alternatives;

/* `serial` must differ among those that a frame has. NULL without memory. */
struct plumb_alternatives *plumb_alternatives_create(int width, int height, uint32_t serial);
void plumb_alternatives_destroy(struct plumb_alternatives *alternatives);

/* For bounds: the depths that lie on one large triangle, and so share most of their error. */
struct plumb_sheets;

/* A copy of `from`, or if that is NULL with no depth on any. The caller frees it. NULL without
 * memory. */
struct plumb_sheets *plumb_sheets_create(int width, int height, const struct plumb_sheets *from);

/* One image and the way to read it. Each level of a mip chain is a texture of its own. */
struct plumb_texture {
    const struct plumb_image *low, *high; /* the same image, except when bounds are computed */
    struct plumb_sampler sampler;
    const struct plumb_alternatives *alternatives; /* as the pass that drew it left them, or NULL */
    const struct plumb_sheets *sheets;             /* likewise */
    bool has_other_levels;
};

/* What a program knows about a texture. Its images are the draw's textures from `first` on: level
 * by level, within a level layer by layer, and within a layer sample by sample. Each of them has
 * this sampler. A compressed format's images are those of plumb_image_decompress. */
struct plumb_binding {
    int first, levels;
    int width, height;
    int layers, samples; /* 0 counts as 1 */
    enum plumb_dimension dimension;
    enum plumb_format format;
    struct plumb_sampler sampler;
};

#ifdef __cplusplus
}
#endif
#endif
