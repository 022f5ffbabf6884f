/* Feeds queued rows to the fragment program and to blending, for the picture and the bounds alike.
 */
#include "pipeline/tile.h"

static const int built_in_fields[] = {[PLUMB_IN_DEPTH] = FIELD_DEPTH,
                                      [PLUMB_IN_INVERSE_W] = FIELD_INVERSE_W,
                                      [PLUMB_IN_FRONT] = FIELD_FRONT};

static void load_coordinate(const struct tile *tile, int slot, int row, int32_t *to)
{
    const int origin = stamp_origin(tile, tile->rows[row].stamp, slot == PLUMB_IN_Y);
    for (int end = 0; end < tile->row_words; end += ROW)
        EACH_VECTOR (lane)
            store(to + end + lane,
                  to_float((slot == PLUMB_IN_X ? lane_x(lane) : lane_y(lane)) + origin) + 0.5f);
}

/* Lanes that are not in use get zeros: what was left in them could be slow to compute with. */
static void load_field(struct tile *tile, int slot, int field, bool divide, int first, int rows)
{
    const ptrdiff_t row_words = tile->row_words, stride = tile->field_count * row_words;
    const int32_t *from = field_of(tile, first, field),
                  *inverse_w = field_of(tile, first, FIELD_INVERSE_W);
    int32_t *to = input_row(&tile->fragment, slot, 0);
    for (int row = 0; row < rows; row++, from += stride, inverse_w += stride, to += row_words) {
        unsigned taken = tile->rows[first + row].taken;
#pragma GCC unroll 4
        EACH_VECTOR (lane) {
            const vint mask = bits_mask(taken >> lane);
            const vfloat value =
                divide ? load(from + lane) / load(inverse_w + lane) : load(from + lane);
            store_int(to + lane, (vint)value & mask);
            if (row_words > ROW)
                store_int(to + ROW + lane, load_int(from + ROW + lane) & mask);
        }
    }
}

void LEVEL(run_fragments)(struct tile *tile, int first, int rows)
{
    const struct batch *batch = tile->batch;
    for (int slot = 0; slot < PLUMB_IN_VARYING; slot++) {
        if (!exists(batch->fragment.inputs[slot]))
            continue;
        if (slot == PLUMB_IN_X || slot == PLUMB_IN_Y)
            for (int row = 0; row < rows; row++)
                load_coordinate(tile, slot, first + row, input_row(&tile->fragment, slot, row));
        else
            load_field(tile, slot, built_in_fields[slot], false, first, rows);
    }
    bool divides = !tile->work->bounds && !batch->as_nvidia && batch->corner_count == 3;
    for (int i = 0; i < batch->varying_count; i++)
        load_field(tile, PLUMB_IN_VARYING + batch->varyings[i], FIELD_VARYINGS + i,
                   divides && interpolation_of(batch, i) == PLUMB_SMOOTH, first, rows);

    tile->fragment.rows = rows;
    for (int row = 0; row < rows; row++)
        tile->fragment.live.rows[row] = tile->rows[first + row].taken;
    LEVEL(run)(&tile->fragment);
}

struct queued_block {
    const struct tile *tile;
    int first;
    const struct colors *colors; /* for blending */
};

static int varying_field(const struct batch *batch, int slot)
{
    int varying = 0;
    while (batch->varyings[varying] != slot - PLUMB_IN_VARYING)
        varying++;
    return FIELD_VARYINGS + varying;
}

static const int32_t *queued_input(const struct refining *refining, int slot, int row,
                                   int32_t room[RANGE_ROW])
{
    const struct queued_block *block = refining->context;
    if (slot != PLUMB_IN_X && slot != PLUMB_IN_Y)
        return field_of(block->tile, block->first + row,
                        slot < PLUMB_IN_VARYING ? built_in_fields[slot]
                                                : varying_field(block->tile->batch, slot));
    load_coordinate(block->tile, slot, block->first + row, room);
    return room;
}

static const int32_t *queued_quad_error(const struct refining *refining, int slot, int row)
{
    const struct queued_block *block = refining->context;
    const struct batch *batch = block->tile->batch;
    const int field = slot < PLUMB_IN_VARYING ? 0 : varying_field(batch, slot);
    return field && quad_field_count(batch) &&
                   interpolation_of(batch, field - FIELD_VARYINGS) < PLUMB_FLAT
               ? field_of(block->tile, block->first + row, field + batch->varying_count)
               : NULL;
}

static void refine_rows(struct tile *tile, struct refining *refining, int first, int rows)
{
    if (refining->refinement->aim_count == 0)
        return;
    for (int row = 0; row < rows; row++) {
        for (int axis = 0; axis < 2; axis++)
            refining->origins[row][axis] = stamp_origin(tile, tile->rows[first + row].stamp, axis);
        refining->wanted.rows[row] = (uint16_t)plumb_lanes_in_focus(
            refining->refinement, refining->origins[row], STAMP, tile->rows[first + row].covered);
    }
    if (!LEVEL(refine)(refining, &tile->own->refining))
        tile->own->out_of_memory = true;
}

void LEVEL(refine_fragments)(struct tile *tile, int first, int rows,
                             struct texel_choices *(*found)[ROW])
{
    refine_rows(tile,
                &(struct refining){.refinement = &tile->batch->refinement,
                                   .machine = &tile->fragment,
                                   .failures = &tile->failures[0],
                                   .input = queued_input,
                                   .quad_error = queued_quad_error,
                                   .found = found,
                                   .context = &(struct queued_block){tile, first, NULL}},
                first, rows);
}

void LEVEL(load_target)(const struct tile *tile, int target, int index, int stamp, int32_t *to)
{
    const struct plumb_format_info *format =
        plumb_format_info(tile->work->pass->targets[target].low->format);
    struct channel channel = channel_of(format, index < format->channels ? index : 0);
    const int32_t *words = stamp_in(tile, tile->color[target], channel.plane, stamp);
    if (tile->batch->integer_targets >> target & 1) {
        for (int lane = 0; lane < tile->row_words; lane += LANES)
            store_int(to + lane, extend_code(channel, code_in(channel, load_int(words + lane))));
        return;
    }
    EACH_VECTOR (lane) {
        struct interval value = point(splat(missing_channel(index)));
        if (index < format->channels)
            value.low = decode(channel, code_in(channel, load_int(words + lane)));
        if (index < format->channels && tile->work->bounds) {
            value.high = decode(channel, code_in(channel, load_int(words + ROW + lane)));
            value = widen_decoded(channel, value, &tile->work->pass->profile->allow);
        }
        store(to + lane, value.low);
        if (tile->work->bounds)
            store(to + ROW + lane, value.high);
    }
}

static const int32_t *blend_input(const struct refining *refining, int slot, int row,
                                  int32_t room[RANGE_ROW])
{
    const struct queued_block *block = refining->context;
    const struct colors *source = &block->colors[slot / 8];
    if (slot & 4)
        LEVEL(load_target)
    (block->tile, slot / 8, slot % 4, block->tile->rows[block->first + row].stamp, room);
    else memcpy(room, source->channels[slot % 4] + row * source->strides[slot % 4],
                (size_t)block->tile->row_words * sizeof *room);
    return room;
}

/* The rows must be of different stamps. `colors` becomes the blended colours. */
void LEVEL(run_blend)(struct tile *tile, int first, int rows,
                      struct colors colors[PLUMB_MAX_TARGETS])
{
    struct machine *machine = &tile->blend;
    struct queued_block block = {tile, first, colors};
    struct refining refining = {.refinement = &tile->batch->blend_refinement,
                                .machine = machine,
                                .failures = &tile->failures[1],
                                .input = blend_input,
                                .context = &block};
    for (int slot = 0; slot < machine->routine->input_count; slot++)
        for (int row = 0; row < rows && exists(machine->routine->inputs[slot]); row++)
            blend_input(&refining, slot, row, input_row(machine, slot, row));
    machine->rows = rows;
    LEVEL(run)(machine);
    refine_rows(tile, &refining, first, rows);
    for (int target = 0; target < tile->work->pass->target_count; target++)
        colors[target] = LEVEL(output_colors)(machine, target);
}
