#include "program/segments.h"

#include <stdlib.h>

/* The results that wait for a segment, in rows of a block, should stay in the first-level cache. */
enum { MOST_WAITING_ROWS = 16 * BLOCK_ROWS };

enum { LEAST_ROW_STEPS = 16 };

struct former {
    struct routine *routine;
    struct routine_options options;
    struct step *steps; /* in their new order */
    int count, segment_count;
    struct step pending[MOST_VALUE_STEPS];
    int pending_count, result_count, texel_block_count, waiting_rows;
    int row_steps; /* the last so many of `steps` work on one row */
    int *made_in;  /* by value: the number of the run that wrote it last, from 1 */
    int run;
};

/* A nearest tap on a grid mostly reads a block of texels just as it lies. */
static bool is_simple_tap(const struct former *former, const struct step *step)
{
    if (step->op != PLUMB_OP_SAMPLE || !step->grid || former->options.ranges ||
        step->immediate >> SAMPLE_LEVELS_SHIFT ||
        sample_number(step->immediate) >= former->options.texture_count ||
        former->routine->program->profile.rules.filter == PLUMB_FILTER_RULE_NVIDIA)
        return false;
    const struct plumb_texture *texture = &former->options.textures[sample_number(step->immediate)];
    const struct plumb_format_info *format = plumb_format_info(texture->low->format);
    return (step->immediate & SAMPLE_NEAREST || texture->sampler.filter != PLUMB_LINEAR) &&
           !has_border(&texture->sampler) &&
           ((format->encoding == PLUMB_UNORM && format->bits == 8) ||
            format->encoding == PLUMB_HALF || format->encoding == PLUMB_FLOAT);
}

/* Bit n is set if the step is a tap that reads plane n. */
static unsigned planes_read(const struct routine *routine, const struct step *step)
{
    if (step->op != PLUMB_OP_SAMPLE)
        return 0;
    const struct plumb_format_info *format = format_tapped(routine, step);
    unsigned planes = 0;
    for (int i = 0; i < format->channels; i++)
        planes |= (unsigned)(step->results[i] >= 0) << channel_of(format, i).plane;
    return planes;
}

static bool works_by_lane(enum plumb_op op)
{
    return op < PLUMB_OP_CONSTANT && !is_called(op);
}

static bool fits_segment(const struct former *former, const struct step *step)
{
    return step->whole &&
           (works_by_lane(step->op) || step->op == OP_SPREAD ||
            (step->op == PLUMB_OP_QUAD && former->options.stamps) || is_simple_tap(former, step));
}

static bool is_pending_operand(const struct former *former, int32_t value)
{
    bool is = false;
    for (int i = 0; i < 3 * former->pending_count; i++)
        is |= former->pending[i / 3].operands[i % 3].offset == value;
    return is;
}

static bool can_go_ahead(const struct former *former, const struct step *step)
{
    bool can = step->op <= PLUMB_OP_LOAD || step->op == OP_SPREAD;
    can &= step->op != PLUMB_OP_OPERANDS &&
           !(step->op == PLUMB_OP_SAMPLE && step->immediate & SAMPLE_LOOKUP);
    if (step->op == PLUMB_OP_COPY) /* it may overwrite what a loop carries */
        can &= !is_pending_operand(former, step->results[0]);
    for (int i = 0; i < 3; i++)
        can &= former->made_in[step->operands[i].offset] != former->run;
    return can;
}

static struct step marker_for(struct former *former, bool whole, int step_count)
{
    return (struct step){.op = OP_SEGMENT,
                         .whole = whole,
                         .immediate = former->segment_count++,
                         .results = {-1, -1, -1, -1},
                         .source = (plumb_id)step_count};
}

/* Steps on one row are short, but in the interpreter each waits for the last one's store. */
static void end_row_run(struct former *former)
{
    if (former->row_steps >= LEAST_ROW_STEPS) {
        struct step *first = former->steps + former->count++ - former->row_steps;
        memmove(first + 1, first, (size_t)former->row_steps * sizeof *first);
        *first = marker_for(former, false, former->row_steps);
    }
    former->row_steps = 0;
}

static void end_run(struct former *former)
{
    end_row_run(former);
    if (former->pending_count > 1)
        former->steps[former->count++] = marker_for(former, true, former->pending_count);
    memcpy(former->steps + former->count, former->pending,
           (size_t)former->pending_count * sizeof *former->steps);
    former->count += former->pending_count;
    former->pending_count = former->result_count = former->texel_block_count =
        former->waiting_rows = 0;
    former->run++;
}

static void place(struct former *former, const struct step *step)
{
    const bool ranges = former->options.ranges;
    int results = 0;
    for (int i = 0; i < 4; i++)
        results += step->results[i] >= 0;
    if (fits_segment(former, step)) {
        const int planes = __builtin_popcount(planes_read(former->routine, step));
        if (former->result_count + results > (ranges ? MOST_RANGE_STEPS : MOST_VALUE_STEPS) ||
            former->texel_block_count + planes > MOST_TEXEL_BLOCKS)
            end_run(former);
        former->pending[former->pending_count++] = *step;
        former->result_count += results;
        former->texel_block_count += planes;
        for (int i = 0; i < 4; i++)
            if (step->results[i] >= 0)
                former->made_in[step->results[i]] = former->run;
        return;
    }
    const int rows = results * (step->whole ? BLOCK_ROWS : 1) * (ranges ? 2 : 1);
    if (!can_go_ahead(former, step) || former->waiting_rows + rows > MOST_WAITING_ROWS)
        end_run(former);
    const bool on_row = !ranges && !step->whole && works_by_lane(step->op);
    if (!on_row || former->row_steps == MOST_VALUE_STEPS)
        end_row_run(former);
    former->row_steps += on_row;
    former->steps[former->count++] = *step;
    former->waiting_rows += rows;
}

static void describe(const struct routine *routine, const struct step *marker,
                     struct segment_contents *segment)
{
    segment->step_count = (int)marker->source;
    for (int i = 1; i <= segment->step_count; i++) {
        for (unsigned planes = planes_read(routine, marker + i); planes; planes &= planes - 1) {
            segment->texel_blocks[segment->texel_block_count].step = (uint8_t)i;
            segment->texel_blocks[segment->texel_block_count++].plane =
                (uint8_t)__builtin_ctz(planes);
        }
    }
}

bool plumb_form_segments(struct routine *routine, struct routine_options options,
                         size_t value_count)
{
    const size_t most = (size_t)routine->step_count / 2 + 1;
    struct buffer steps = {0};
    struct former former = {.routine = routine,
                            .options = options,
                            .made_in = calloc(value_count, sizeof(int)),
                            .run = 1};
    const bool ok =
        former.made_in &&
        plumb_buffer_reserve(&steps, (size_t)routine->step_count + most, sizeof(struct step));
    former.steps = steps.data;
    for (int i = 0; ok && i < routine->step_count; i++)
        place(&former, (const struct step *)routine->steps.data + i);
    free(former.made_in);
    if (!ok)
        return false;
    end_run(&former);
    plumb_buffer_free(&routine->steps);
    routine->steps = steps;
    routine->step_count = former.count;
    if (!(routine->segments = calloc((size_t)former.segment_count + 1, sizeof(struct segment))))
        return false;
    for (struct step *step = former.steps; step < former.steps + former.count; step++)
        if (step->op == OP_SEGMENT)
            describe(routine, step, &routine->segments[routine->segment_count++].contents);
    return true;
}
