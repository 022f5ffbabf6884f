/* Converts an attribute on the GPU, for a buffer whose contents only a run knows. */
#include "driver/work/builder.h"

enum { GROUP_SIZE = 64 };

/* plumb_vertex_read, for one value an invocation. `format` is its type, components, bits and bgra.
 * unpackHalf2x16 would abort lavapipe 22 on a processor without F16C, whatever the format. */
static const struct plumb_shader converter = {
    .name = "convert",
    .compute_glsl =
        "#version 430 core\n"
        "layout(local_size_x = 64) in;\n"
        "layout(std430) readonly buffer Source { uint source[]; };\n"
        "layout(std430) writeonly buffer Target { uint target[]; };\n"
        "uniform ivec4 format;\n"
        "uniform uvec3 offset_stride_rows;\n"
        "uniform uvec2 first_of_width;\n"
        "uint widen(uint code)\n"
        "{\n"
        "    uint size = code & 0x7fffu;\n"
        "    uint wide = (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);\n"
        "    if (size < 0x400u)\n"
        "        wide = floatBitsToUint(float(size) * (1.0 / 16777216.0));\n"
        "    return (code & 0x8000u) << 16 | wide;\n"
        "}\n"
        "uint convert(uint code, int bits)\n"
        "{\n"
        "    int with_sign = bitfieldExtract(int(code), 0, bits);\n"
        "    uint most = 0xffffffffu >> (32 - bits);\n"
        "    switch (format.x) {\n"
        "    case 0: return bits == 16 ? widen(code) : code;\n"
        "    case 1: return floatBitsToUint(float(code) / float(most));\n"
        "    case 2: return floatBitsToUint(max(float(with_sign) / float(most >> 1), -1.0));\n"
        "    case 3: return floatBitsToUint(float(code));\n"
        "    case 4: return floatBitsToUint(float(with_sign));\n"
        "    case 5: return code;\n"
        "    }\n"
        "    return uint(with_sign);\n"
        "}\n"
        "void main()\n"
        "{\n"
        "    uint row = gl_GlobalInvocationID.x;\n"
        "    uint start = offset_stride_rows.x + row * offset_stride_rows.y;\n"
        "    for (int i = 0; row < offset_stride_rows.z && i < format.y; i++) {\n"
        "        int bits = format.z == 10 && i == 3 ? 2 : format.z;\n"
        "        int bit = int(start % 4u) * 8 + i * format.z;\n"
        "        uint word = start / 4u + uint(bit / 32);\n"
        "        uint code = source[word] >> (bit % 32);\n"
        "        if (bit % 32 + bits > 32)\n"
        "            code |= source[word + 1u] << (32 - bit % 32);\n"
        "        uint place = uint(format.w != 0 && i % 2 == 0 ? 2 - i : i) + first_of_width.x;\n"
        "        target[row * first_of_width.y + place] =\n"
        "            convert(code & (0xffffffffu >> (32 - bits)), bits);\n"
        "    }\n"
        "}\n"};

bool plumb_add_conversion(struct builder *builder, const struct plumb_vertex_attribute *part,
                          uint32_t rows, int width, int buffer)
{
    const struct plumb_vertex_format format = part->format;
    struct plumb_uniform uniforms[] = {
        {&uniforms[1], "format", 4, .is_integer = true,
         .integers = {format.type, format.components, format.bits, format.bgra}},
        {&uniforms[2], "offset_stride_rows", 3, .is_integer = true,
         .integers = {(uint32_t)part->offset, part->stride, rows}},
        {NULL, "first_of_width", 2, .is_integer = true,
         .integers = {(uint32_t)part->first_component, (uint32_t)width}}};
    struct plumb_call_buffer blocks[] = {
        {&blocks[1], "Source", part->buffer, 0, builder->own.buffers[part->buffer].size, false},
        {NULL, "Target", buffer, 0, builder->own.buffers[buffer].size, true}};
    struct plumb_call call = {.shader = &converter, .uniforms = uniforms, .buffers = blocks};
    return plumb_add_dispatch(
        builder, &(struct plumb_command){.kind = PLUMB_DISPATCH,
                                         .calls = &call,
                                         .groups = {(rows + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1}});
}
