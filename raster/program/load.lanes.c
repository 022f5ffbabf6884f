/* A LOAD step, in both readings. */
#include "program/cells.h"
#include "program/machine.h"

void LEVEL(load_values)(const struct machine *machine, const struct step *step)
{
    const struct access *access = access_at(machine->routine->program, step->immediate);
    const struct memory *memory = memory_at(machine->routine->program, access->memory);
    const uint64_t vectors = vectors_of_step(machine, step);
    const int32_t *distances = operand_row(machine, step->operands[0], 0),
                  *insides = operand_row(machine, step->operands[2], 0),
                  offset = (int32_t)access->first;
    const size_t strides[2] = {step->operands[0].stride, step->operands[2].stride};
#define CELLS(i) (load_int(distances + (i) / ROW * strides[0] + (i) % ROW) + offset)
#define INSIDE(i) load_int(insides + (i) / ROW * strides[1] + (i) % ROW)
    if (!is_flat_image(memory)) {
        EACH_VECTOR_OF (vectors, i)
            store_int(machine->registers + step->results[0] + i,
                      cell_values(memory, access, CELLS(i)) &
                          (memory->format ? INSIDE(i) : splat_int(-1)));
        return;
    }
    const uint32_t *texels =
        texel_word(memory, PICTURE_SIDE, channel_of(memory->format, access->channel).plane, 0);
    _Alignas(64) int32_t words[BLOCK];
    EACH_VECTOR_OF (vectors, i) /* a word of 0 gives 0 in every format */
        store_int(words + i, gather_texels(texels, CELLS(i)) & INSIDE(i));
    for (int k = 0; k < 4; k++) {
        if (step->results[k] < 0)
            continue;
        const struct channel channel = channel_of(memory->format, access->channel + k);
        int32_t *result = machine->registers + step->results[k];
        if (access->type == PLUMB_TYPE_FLOAT)
            EACH_VECTOR_OF (vectors, i)
                store(result + i, decode_in(channel, load_int(words + i)));
        else if (is_signed(channel))
            EACH_VECTOR_OF (vectors, i)
                store_int(result + i, extend_code(channel, code_in(channel, load_int(words + i))));
        else
            EACH_VECTOR_OF (vectors, i)
                store_int(result + i, code_in(channel, load_int(words + i)));
    }
#undef CELLS
#undef INSIDE
}

LANE_FUNCTION struct range entry_at(const struct ends *table, vint index)
{
    return (struct range){gather(&table->low, index + index), gather(&table->high, index + index)};
}

/* plumb_load_box for a plain array, whose cost does not depend on the array or on the span. */
LANE_FUNCTION struct range span_of(const struct access *access, const struct ends *table,
                                   struct range distance)
{
    const int32_t stride = (int32_t)access->strides[0];
    vint low = lesser_int(distance.low, distance.high) / stride;
    vint high = greater_int(distance.low, distance.high) / stride;
    vint exponent = (vint)to_float(high - low + 1) & 0x7f800000;
    vint row = ((exponent >> 23) - 127) * (int32_t)access->counts[0];
    struct range first = entry_at(table, row + low);
    struct range last = entry_at(table, row + high + 1 - to_int((vfloat)exponent));
    return access->type == PLUMB_TYPE_FLOAT ? as_range(hull(as_interval(first), as_interval(last)))
                                            : int_hull(first, last);
}

/* `uncertain` are the lanes that matter and may reach more than one cell. */
LANE_FUNCTION struct range ranges_at(const struct loader *loader, struct ends *_Atomic *summary,
                                     struct range distance, unsigned uncertain)
{
    const struct access *access = loader->access;
    const struct ends *table = uncertain && access->rank == 1 && access->counts[0] <= SUMMARY_LENGTH
                                   ? plumb_summarise(loader, summary)
                                   : NULL;
    if (table)
        return span_of(access, table, distance);
    struct range range = cell_ranges(loader, distance.low + (int32_t)access->first);
    for (; uncertain; uncertain &= uncertain - 1) {
        int i = __builtin_ctz(uncertain);
        struct ends ends =
            plumb_load_box(loader, (struct ends){distance.low[i], distance.high[i]}, summary);
        range.low[i] = ends.low;
        range.high[i] = ends.high;
    }
    return range;
}

void LEVEL(load_ranges)(const struct machine *machine, const struct step *step)
{
    const struct routine *routine = machine->routine;
    const struct access *access = access_at(routine->program, step->immediate);
    const struct loader loader = {memory_at(routine->program, access->memory), access,
                                  routine->picture_only ? NULL : &routine->allow};
    const struct ends ends = plumb_ends_anything(access->type);
    const struct range anything = {splat_int(ends.low), splat_int(ends.high)};
    int32_t *result = machine->registers + step->results[0];
    unsigned misused = 0;
    EACH_VECTOR_OF (vectors_of_step(machine, step), first) {
        const int row = (int)(first / ROW), lane = (int)(first % ROW);
        const unsigned live = step->whole ? machine->live.rows[row] : UINT16_MAX;
        struct range distance = load_range(operand_row(machine, step->operands[0], row) + lane);
        vint when = load_int(operand_row(machine, step->operands[1], row) + lane);
        struct range inside = load_range(operand_row(machine, step->operands[2], row) + lane);
        /* The picture's nearest element is as good as any other. */
        vint defined = inside.high | splat_int(-(!loader.allow && !loader.memory->format));
        struct range range = ranges_at(&loader, &routine->summaries[step->immediate], distance,
                                       mask_bits((distance.low != distance.high) & defined));
        store_range(result + (ptrdiff_t)row * RANGE_ROW + lane,
                    pick_range(defined, range, anything));
        misused |= mask_bits(when & ~inside.low) << lane & live;
    }
    if (misused)
        note_step(machine, step, PLUMB_OP_LOAD);
}
