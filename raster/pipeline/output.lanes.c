#include "pipeline/output.h"

#include "program/ranges.h"

struct colors LEVEL(output_colors)(const struct machine *machine, int target)
{
#define EIGHT(x) x, x, x, x, x, x, x, x
    static const int32_t zeros[RANGE_ROW], ones[RANGE_ROW] = {EIGHT(0x3f800000), EIGHT(0x3f800000),
                                                              EIGHT(0x3f800000), EIGHT(0x3f800000)};
#undef EIGHT
    struct colors colors = {{zeros, zeros, zeros, ones}, {0}};
    for (int channel = 0; channel < 4; channel++) {
        struct operand output = machine->routine->outputs[PLUMB_OUT_COLOR + 4 * target + channel];
        if (exists(output)) {
            colors.channels[channel] = operand_row(machine, output, 0);
            colors.strides[channel] = output.stride;
        }
    }
    return colors;
}

LANE_FUNCTION void pack_as(struct plumb_format_info format, bool integers,
                           enum plumb_store_rule rule, struct colors colors, int rows,
                           struct packed *packed)
{
    for (int row = 0; row < rows; row++) {
        EACH_VECTOR (lane) {
            vint word = {0};
#pragma GCC unroll 4
            for (int index = 0; index < format.channels; index++) {
                struct channel channel = channel_of(&format, index);
                vint value = load_int(colors.channels[index] + row * colors.strides[index] + lane);
                vint code = integers ? encode_integer(channel, value)
                                     : encode(channel, rule, (vfloat)value);
                word = channel.shift ? word | code_to_word(channel, code) : code;
                if (index + 1 == format.channels || channel.shift + channel.bits == 32)
                    store_int(packed_row(packed, channel.plane, row) + lane, word);
            }
        }
    }
}

void LEVEL(pack_texels)(const struct plumb_format_info *format, bool integers,
                        enum plumb_store_rule rule, struct colors colors, int rows,
                        struct packed *packed)
{
    pack_as(*format, integers, rule, colors, rows, packed);
}

void LEVEL(pack_values)(enum plumb_format format, enum plumb_store_rule rule, struct colors colors,
                        int rows, struct packed *packed)
{
    /* The commonest formats get loops with no decision left in them. */
    if (format == PLUMB_RGBA8 && rule == PLUMB_STORE_RULE_NEAREST)
        pack_as((struct plumb_format_info){.encoding = PLUMB_UNORM, .channels = 4, .bits = 8},
                false, PLUMB_STORE_RULE_NEAREST, colors, rows, packed);
    else if (format == PLUMB_RGBA16F)
        pack_as((struct plumb_format_info){.encoding = PLUMB_HALF, .channels = 4, .bits = 16},
                false, rule, colors, rows, packed);
    else
        LEVEL(pack_texels)
    (plumb_format_info(format), plumb_shaded_as_integers(format), rule, colors, rows, packed);
}

LANE_FUNCTION void pack_ranges_as(struct plumb_format_info format, bool integers,
                                  const struct plumb_profile *profile, struct colors colors,
                                  int rows, const struct lane_set *unknown, struct packed packed[2])
{
    for (int row = 0; row < rows; row++) {
        EACH_VECTOR (lane) {
            vint words[2] = {{0}},
                 anything = bits_mask(unknown ? (unsigned)unknown->rows[row] >> lane : 0);
#pragma GCC unroll 4
            for (int index = 0; index < format.channels; index++) {
                struct channel channel = channel_of(&format, index);
                struct interval value =
                    load_interval(colors.channels[index] + row * colors.strides[index] + lane);
                struct range whole = any_int_unless(~anything, as_range(value));
                struct code_range codes =
                    integers ? encode_integer_range(channel, whole.low, whole.high)
                             : encode_range(channel, anything_where(anything, value), profile);
                words[0] = channel.shift ? words[0] | code_to_word(channel, codes.low) : codes.low;
                words[1] =
                    channel.shift ? words[1] | code_to_word(channel, codes.high) : codes.high;
                for (int end = 0; end < 2 && (index + 1 == format.channels ||
                                              channel.shift + channel.bits == 32);
                     end++)
                    store_int(packed_row(&packed[end], channel.plane, row) + lane, words[end]);
            }
        }
    }
}

void LEVEL(pack_ranges)(enum plumb_format format, const struct plumb_profile *profile,
                        struct colors colors, int rows, const struct lane_set *unknown,
                        struct packed packed[2])
{
    if (format == PLUMB_RGBA8)
        pack_ranges_as(
            (struct plumb_format_info){.encoding = PLUMB_UNORM, .channels = 4, .bits = 8}, false,
            profile, colors, rows, unknown, packed);
    else if (format == PLUMB_RGBA16F)
        pack_ranges_as(
            (struct plumb_format_info){.encoding = PLUMB_HALF, .channels = 4, .bits = 16}, false,
            profile, colors, rows, unknown, packed);
    else
        pack_ranges_as(*plumb_format_info(format), plumb_shaded_as_integers(format), profile,
                       colors, rows, unknown, packed);
}
