#include "pipeline/bounds/twins.h"

#include "base/hash.h"
#include "pipeline/depth_stencil.h"

/* In a writer's low bits: no other fragment of the batch has a lesser depth there, or a greater. */
enum { IS_LEAST = 1, IS_GREATEST = 2, ORDER_BITS = 3 };

static uint64_t hash_array(uint64_t hash, const void *words, size_t count)
{
    for (size_t i = 0; words && i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        hash = hash_word(hash, word);
    }
    return hash_word(hash, words != NULL);
}

static uint64_t hash_placing(const struct batch *batch)
{
    const struct plumb_state *state = &batch->draw->state;
    const struct plumb_depth_state *depth = &state->depth;
    const struct window window = batch->window;
    const float numbers[] = {batch->scale[0],         batch->scale[1],
                             batch->centre[0],        batch->centre[1],
                             depth->bias_units,       depth->bias_slope,
                             depth->bias_clamp,       batch->depth_range.near_depth,
                             batch->depth_range.scale};
    const int32_t others[] = {culled_sign(state), depth->clamp, depth->negative_one_to_one,
                              window.left,        window.top,   window.right,
                              window.bottom};
    return hash_array(hash_array(hash_array(1, numbers, sizeof numbers / sizeof *numbers), others,
                                 sizeof others / sizeof *others),
                      batch->draw->indices, 3 * (size_t)batch->draw->triangle_count);
}

bool plumb_sign_batch(const struct geometry_work *work, struct batch *batch,
                      struct plumb_error *error)
{
    const struct plumb_draw *draw = batch->draw;
    if (!work->geometry->depth_writers || !draw->state.depth.test || batch->corner_count < 3 ||
        batch->clip_count > 0 || exists(batch->fragment.outputs[PLUMB_OUT_DEPTH]))
        return true;
    uint64_t inputs[VERTEX_INPUTS] = {0}, position;
    for (int slot = 0; slot < VERTEX_INPUTS; slot++) {
        if (!batch->places[slot])
            continue;
        if (slot < PLUMB_MAX_ATTRIBUTES && draw->attribute_highs[slot])
            return true;
        inputs[slot] = hash_array(
            FNV_START + (slot < PLUMB_MAX_ATTRIBUTES ? is_loose_input(draw, slot) : (uint64_t)slot),
            vertex_input(draw, slot), draw->vertex_count);
    }
    if (!plumb_position_hash(&batch->vertex, inputs, &position))
        return plumb_fail_memory(error);
    batch->signature =
        position ? hash_word(position, hash_placing(batch)) & ~(uint64_t)ORDER_BITS : 0;
    return true;
}

static uint64_t *writer_at(const struct tile *tile, int stamp, int lane)
{
    const int x = stamp_origin(tile, stamp, false) + lane % STAMP,
              y = stamp_origin(tile, stamp, true) + lane / STAMP;
    return tile->work->geometry->depth_writers + (size_t)y * (size_t)tile->work->width + (size_t)x;
}

/* Whether the depth test is all that can turn a fragment away. */
static bool tests_only_depth(const struct batch *batch)
{
    const struct plumb_state *state = &batch->draw->state;
    return !exists(batch->fragment.outputs[PLUMB_OUT_DISCARD]) && !batch->alpha_to_coverage &&
           (!state->stencil.test || (state->stencil.compare == PLUMB_ALWAYS &&
                                     plumb_stencil_of(state, false)->compare == PLUMB_ALWAYS));
}

/* One fragment passes, though which may be in doubt. Without blending the last to pass is all that
 * shows, so the first that may pass can stand for it. With blending it must be the only one. */
void plumb_meet_twins(struct tile *tile)
{
    const struct batch *batch = tile->batch;
    const enum plumb_compare compare = batch->draw->state.depth.compare;
    const uint64_t beaten = compare == PLUMB_LESS      ? IS_LEAST
                            : compare == PLUMB_GREATER ? IS_GREATEST
                                                       : 0;
    const bool passes = compare & PLUMB_EQUAL && tests_only_depth(batch);
    uint16_t seen[STAMPS] = {0}, again[STAMPS] = {0};
    /* A page that is read before it is written costs a second fault, on every processor. */
    if (!batch->signature || !(tile->drawn_on || tile->work->geometry->keep_depth_stencil))
        return;
    for (struct queued *row = tile->rows; row < tile->rows + tile->row_count; row++) {
        for (unsigned lanes = row->covered; lanes; lanes &= lanes - 1) {
            const uint64_t writer = *writer_at(tile, row->stamp, __builtin_ctz(lanes));
            if ((writer & ~(uint64_t)ORDER_BITS) != batch->signature)
                continue;
            if (writer & beaten)
                row->hidden |= (uint16_t)(lanes & -lanes);
            if (passes)
                row->own_depth |= (uint16_t)(lanes & -lanes);
        }
        again[row->stamp] |= seen[row->stamp] & row->covered;
        seen[row->stamp] |= row->covered;
    }
    memset(tile->met, 0, sizeof tile->met);
    if (batch->blend_program || batch->draw->state.stencil.test)
        memcpy(tile->met, again, sizeof again);
}

void plumb_note_writers(const struct tile *tile, const struct queued *passed)
{
    const struct batch *batch = tile->batch;
    const int direction =
        tests_only_depth(batch) ? depth_direction(batch->draw->state.depth.compare) : 0;
    const uint64_t own = batch->signature ? batch->signature | (direction < 0   ? IS_LEAST
                                                                : direction > 0 ? IS_GREATEST
                                                                                : 0)
                                          : 0;
    for (unsigned lanes = passed->covered; lanes; lanes &= lanes - 1) {
        uint64_t *writer = writer_at(tile, passed->stamp, __builtin_ctz(lanes));
        *writer = passed->certain & lanes & -lanes || (*writer ^ own) <= ORDER_BITS ? own : 0;
    }
}
