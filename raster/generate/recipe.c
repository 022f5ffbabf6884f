#include "generate/recipe.h"

struct recipe_writer {
    const struct routine *routine;
    struct recipe *recipe;
    int32_t *parameters;
    int parameter_count;
    int32_t results[MOST_VALUE_STEPS]; /* the register of each step that is written */
};

static int add_parameter(struct recipe_writer *writer, int32_t word)
{
    writer->parameters[writer->parameter_count] = word;
    return writer->parameter_count++;
}

/* Uniforms mostly meet these operations, whose code is no shorter for knowing a number. */
static bool takes_parameters(enum plumb_op op)
{
    return op <= PLUMB_OP_MIX || is_comparison(op) || op == PLUMB_OP_SELECT;
}

static struct source constant_source(struct recipe_writer *writer, enum plumb_op op,
                                     struct operand operand)
{
    const int32_t *words = (const int32_t *)writer->routine->constants.data + operand.offset;
    const int32_t low = words[0], high = words[writer->routine->ranges ? ROW : 0];
    if (!takes_parameters(op) || (low == 0 && high == 0) ||
        (op == PLUMB_OP_DIV && !(low & 0x7fffff))) /* a power of two makes it a product */
        return (struct source){FROM_LITERAL, low, high};
    const int first = add_parameter(writer, low);
    return (struct source){FROM_PARAMETER, first,
                           high == low ? first : add_parameter(writer, high)};
}

static struct source source_of(struct recipe_writer *writer, enum plumb_op op,
                               struct operand operand)
{
    if (operand.constant)
        return constant_source(writer, op, operand);
    for (int index = writer->recipe->step_count; index-- > 0;)
        if (writer->results[index] == operand.offset)
            return (struct source){FROM_STEP, index, 0};
    if (operand.stride == 0)
        return (struct source){op == OP_SPREAD ? FROM_LINES : FROM_COLUMNS,
                               add_parameter(writer, operand.offset), 0};
    return (struct source){FROM_BLOCK, add_parameter(writer, operand.offset), 0};
}

static void add_step(struct recipe_writer *writer, struct recipe_step written,
                     const struct step *step, int channel)
{
    written.result =
        step->notes & OUTLIVES_SEGMENT ? add_parameter(writer, step->results[channel]) : -1;
    writer->results[writer->recipe->step_count] = step->results[channel];
    writer->recipe->steps[writer->recipe->step_count++] = written;
}

static struct source literal(int32_t bits)
{
    return (struct source){FROM_LITERAL, bits, bits};
}

static void write_tap(struct recipe_writer *writer, const struct step *marker, int index)
{
    const struct step *tap = marker + index;
    const struct segment *segment = segment_of(writer->routine, marker);
    const struct plumb_format_info *format = format_tapped(writer->routine, tap);
    for (int i = 0, block = 0; i < 4; i++) {
        if (tap->results[i] < 0)
            continue;
        struct recipe_step written = {.op = PLUMB_OP_COPY,
                                      .sources = {literal(bits_of(missing_channel(i)))}};
        if (i < format->channels) {
            const struct channel channel = channel_of(format, i);
            while (segment->contents.texel_blocks[block].step != index ||
                   segment->contents.texel_blocks[block].plane != channel.plane)
                block++;
            written.op = channel.encoding == PLUMB_UNORM  ? OP_FROM_BYTE
                         : channel.encoding == PLUMB_HALF ? OP_FROM_HALVES
                                                          : PLUMB_OP_COPY;
            written.sources[0] = (struct source){FROM_TEXELS, block, 0};
            written.sources[1] = literal(channel.shift);
        }
        add_step(writer, written, tap, i);
    }
}

/* Hashes and packed colours end in an integer over a constant, and dividing is slow. */
static void shorten_quotient(struct recipe_writer *writer, struct recipe_step *quotient)
{
    const struct source dividend = quotient->sources[0], divisor = quotient->sources[1];
    if (dividend.kind != FROM_STEP || divisor.kind != FROM_PARAMETER)
        return;
    const int32_t made_by = writer->recipe->steps[dividend.at].op;
    const float by = float_of(writer->parameters[divisor.at]);
    if ((made_by != PLUMB_OP_FROM_INT && made_by != PLUMB_OP_FROM_UINT) ||
        !(by > 0x1p-40f && by < 0x1p40f) || bits_of(by) & 15)
        return;
    const float reciprocal = 1 / by;
    writer->parameters[divisor.at] = bits_of(reciprocal);
    const int rest = add_parameter(writer, bits_of((float)(1 / (double)by - (double)reciprocal)));
    quotient->op = OP_WHOLE_QUOTIENT;
    quotient->sources[2] = (struct source){FROM_PARAMETER, rest, rest};
}

static void write_operation(struct recipe_writer *writer, const struct step *step)
{
    const bool ranges = writer->routine->ranges;
    struct recipe_step written = {.op = (int32_t)step->op,
                                  .immediate =
                                      step->op == PLUMB_OP_QUAD ? step->immediate
                                      : ranges ? step->immediate & (IS_RELAXED | IS_NESTED_PRODUCT)
                                               : 0};
    for (int k = 0; k < 3; k++)
        written.sources[k] = source_of(writer, step->op, step->operands[k]);
    if (step->op == PLUMB_OP_DIV && !ranges)
        shorten_quotient(writer, &written);
    add_step(writer, written, step, 0);
}

int plumb_write_recipe(const struct routine *routine, const struct step *marker,
                       struct recipe *recipe, int32_t parameters[MOST_PARAMETERS])
{
    struct recipe_writer writer = {.routine = routine, .recipe = recipe, .parameters = parameters};
    memset(recipe, 0, offsetof(struct recipe, steps));
    recipe->ranges = routine->ranges;
    if (routine->ranges)
        memcpy(&recipe->allow, &routine->allow, sizeof recipe->allow);
    for (int i = 1; i <= segment_of(routine, marker)->contents.step_count; i++) {
        if (marker[i].op == PLUMB_OP_SAMPLE)
            write_tap(&writer, marker, i);
        else
            write_operation(&writer, marker + i);
    }
    return writer.parameter_count;
}
