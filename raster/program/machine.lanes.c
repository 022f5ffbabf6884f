/* Control flow and moves between lanes, which are the same for values and for ranges. A truth's
 * first row is its value in one reading and "possibly" in the other, and both mean "go on". */
#include "program/machine.h"
#include "program/segments.h"

/* The second pass leaves none idle: what such lanes hold has a say in which errors it keeps apart,
 * and must not depend on the vectors' width. */
static void find_idle(struct machine *machine, int depth)
{
    machine->idle = depth > 0 && !machine->run_steps ? empty_vectors(machine->live.rows) : 0;
    if (machine->routine->uses_quads && machine->quad_below == ROW) {
        const uint64_t upper = LANES == ROW ? 0x5555 : 0x33333333,
                       both = machine->idle & machine->idle >> ROW / LANES & upper;
        machine->idle = both | both << ROW / LANES;
    }
}

/* Returns the last step that it ran: the marker itself, if the segment is left to the interpreter.
 */
static const struct step *run_segment(const struct machine *machine, const struct step *marker)
{
    const struct routine *routine = machine->routine;
    const struct segment *segment = segment_of(routine, marker);
    if (!segment->code)
        routine->generator->attend(routine->generator, routine, marker,
                                   marker->whole ? machine->rows : BLOCK_ROWS / 2);
    segment_code *code = segment->code;
    const uint64_t vectors = vectors_of_step(machine, marker);
    if (!code || !vectors)
        return marker;
    struct texel_block texels[MOST_TEXEL_BLOCKS];
    _Alignas(64) int32_t room[MOST_TEXEL_BLOCKS][BLOCK];
    for (int i = 0; i < segment->contents.texel_block_count; i++) {
        const struct step *tap = marker + segment->contents.texel_blocks[i].step;
        LEVEL(find_texel_block)
        (&machine->textures[sample_number(tap->immediate)], segment->contents.texel_blocks[i].plane,
         operand_row(machine, tap->operands[0], 0), operand_row(machine, tap->operands[1], 0),
         room[i], &texels[i]);
    }
    uint64_t misused =
        code(machine->registers, segment->parameters, machine->live.rows, vectors, texels);
    for (; misused; misused &= misused - 1) {
        const struct step *step = marker + 1 + __builtin_ctzll(misused);
        note_step(machine, step, step->op);
    }
    return marker + segment->contents.step_count;
}

/* Drops the lanes where `condition` fails. False if none is left. */
static bool narrow(struct machine *machine, struct operand condition)
{
    return narrow_rows(machine->live.rows, machine->rows, operand_row(machine, condition, 0),
                       condition.stride);
}

static void spread(const struct machine *machine, const struct step *step, int row_words)
{
    const int32_t *lines = operand_row(machine, step->operands[0], 0);
    int32_t *result = machine->registers + step->results[0];
    for (int row = 0; row < machine->rows; row++)
        for (int end = 0; end < row_words; end += ROW, result += ROW)
            EACH_VECTOR (lane)
                store_int(result + lane, splat_int(lines[end + row]));
}

static void read_quad(const struct machine *machine, const struct step *step, int row_words)
{
    /* A lane that stands for a rectangle already holds its pixels' neighbours. */
    const struct quad_move move =
        quad_move_of(machine->surveys ? 3 : step->immediate, machine->quad_below);
    const int kept = move.kept, added = move.added;
    const vint index = (count_from(0) & kept) | added;
    const int32_t *source = operand_row(machine, step->operands[0], 0);
    const ptrdiff_t stride = step->operands[0].stride;
    int32_t *result = machine->registers + step->results[0];
    for (int row = 0, rows = machine->rows; row < rows; row++) {
        for (int end = 0; end < row_words; end += ROW, result += ROW) {
            EACH_VECTOR (lane) {
                unsigned first = (unsigned)(((row * ROW + lane) & kept) | added);
                store_int(result + lane, permute(load_int(source + first / ROW * stride + end +
                                                          first % ROW / LANES * LANES),
                                                 index));
            }
        }
    }
}

const struct step *LEVEL(resume)(struct machine *machine, struct progress *progress)
{
    const struct routine *routine = machine->routine;
    const struct step *steps = routine->steps.data, *end = steps + routine->step_count;
    int row_words = routine->ranges ? RANGE_ROW : ROW;
    for (const struct step *step = progress->step;; step++) {
        step = machine->run_steps ? machine->run_steps(machine, step, end)
               : routine->ranges  ? LEVEL(run_ranges)(machine, step, end)
                                  : LEVEL(run_values)(machine, step, end);
        if (step == end)
            return NULL;
        if (touches_written_memory(step->op)) {
            progress->step = step + 1;
            return step;
        }
        if (step->op == OP_SEGMENT) {
            step = run_segment(machine, step);
        } else if (step->op == OP_SPREAD) {
            spread(machine, step, row_words);
        } else if (step->op == PLUMB_OP_QUAD) {
            read_quad(machine, step, row_words);
        } else if (step->op == PLUMB_OP_BRANCH || step->op == PLUMB_OP_LOOP) {
            progress->outer[progress->depth++] = machine->live;
            if (step->op == PLUMB_OP_BRANCH && !narrow(machine, step->operands[0]))
                step = &steps[step->immediate - 1];
            else if (step->op == PLUMB_OP_BRANCH)
                find_idle(machine, progress->depth);
        } else {
            bool again = step->op == PLUMB_OP_LOOP_END && narrow(machine, step->operands[0]);
            if (again && (progress->budget -= step - &steps[step->immediate]) > 0) {
                step = &steps[step->immediate];
                find_idle(machine, progress->depth);
                continue;
            }
            if (again)
                machine->ran_away = instruction_at(routine->program, steps[step->immediate].source);
            for (int row = 0; again && row < machine->rows; row++)
                machine->endless.rows[row] |= machine->live.rows[row];
            if (progress->depth > 0)
                machine->live = progress->outer[--progress->depth];
            find_idle(machine, progress->depth);
        }
    }
}

void LEVEL(run)(struct machine *machine)
{
    struct progress progress;
    start_progress(machine, &progress);
    LEVEL(resume)(machine, &progress);
}
