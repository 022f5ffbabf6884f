/* Runs a program an instruction at a time, value and range together, by the definitions that the
 * machine compiles. It reads the program and not a routine, which has forgotten the names. */
#include "trace/trace.h"

#include "texture/lookup.h"

#include <stdlib.h>

/* An instruction's result in each lane. */
struct cell {
    struct number lanes[QUAD];
    bool absent;      /* it depends on an input that the picture never needed */
    uint8_t channels; /* of a tap's first instruction: those that the picture reads */
    size_t next[2];   /* of a READ or an ATOMIC, for plumb_replay_read */
};

/* A bit for each lane that gets here in the picture, and for each that may on some GPU. */
struct path {
    unsigned taken, possible;
};

struct run {
    struct evaluation *evaluation;
    const struct plumb_program *program;
    struct suspect *suspect;
    struct cell *cells;
    struct path path;
    int taps;
    struct plumb_error *error;
};

static const struct plumb_allowances no_doubt = {.exact_arithmetic = true};

static bool is_on_path(const struct run *run)
{
    return run->path.taken >> run->evaluation->own & 1;
}

static struct plumb_step step_at(const struct run *run, enum plumb_step_kind kind, const char *file,
                                 int line)
{
    struct plumb_step step = run->evaluation->like;
    step.kind = kind;
    step.file = file;
    step.line = line;
    return step;
}

static bool report_label(const struct run *run, const struct label *label)
{
    const int own = run->evaluation->own;
    if (!is_on_path(run) || (label->when != NO_ID && !run->cells[label->when].lanes[own].value))
        return true;
    struct plumb_step step = step_at(run, PLUMB_STEP_VALUE, label->file, label->line);
    step.value = (struct plumb_value_step){label->name, label->type, label->count, {{0, 0, 0}}, 0};
    for (int i = 0; i < label->count; i++) {
        if (run->cells[label->ids[i]].absent)
            step.value.unused |= 1u << i;
        else
            step.value.at[i] = plumb_traced_of(run->cells[label->ids[i]].lanes[own], label->type);
    }
    return step.value.unused + 1 == 1u << label->count ||
           plumb_trace_add(run->evaluation->trace, step, run->error);
}

static bool take_tap(struct run *run, plumb_id id)
{
    const struct evaluation *evaluation = run->evaluation;
    const struct instruction *instruction = instruction_at(run->program, id);
    struct cell *cells = &run->cells[id];
    struct number *const rgba[4] = {cells[0].lanes, cells[1].lanes, cells[2].lanes, cells[3].lanes};
    for (int i = 1; i < 4; i++)
        cells[i].absent = cells->absent;

    bool counts = cells->channels && is_on_path(run), shown = counts && !run->suspect;
    struct plumb_step step = step_at(run, PLUMB_STEP_TAP, instruction->file, instruction->line);
    step.tap = (struct plumb_tap_step){.number = run->taps += counts, .channels = cells->channels};
    const bool exact = run->suspect && !(counts && run->suspect->tap == run->taps);
    const struct plumb_allowances *allow = exact ? &no_doubt : &run->program->profile.allow;
    const bool general = instruction->immediate & SAMPLE_LOOKUP;
    const struct number *operands[LOOKUP_OPERANDS];
    for (int i = 0; i < (general ? LOOKUP_OPERANDS : 2); i++) {
        const struct instruction *holder =
            general ? instruction_at(run->program, instruction->operands[i / 3]) : instruction;
        operands[i] = run->cells[holder->operands[i % 3]].lanes;
    }
    if (general)
        plumb_evaluate_lookup(evaluation, instruction->immediate, allow, exact, operands, rgba);
    else
        plumb_evaluate_tap(evaluation, instruction->immediate, allow, exact, operands, rgba,
                           shown ? &step.tap : NULL);

    if (shown && general)
        return plumb_report_lookup(evaluation, instruction->immediate, operands, rgba, step,
                                   run->error);
    return !shown || plumb_trace_add(evaluation->trace, step, run->error);
}

static bool admits_doubt(const struct run *run, const struct instruction *instruction)
{
    if (!run->suspect)
        return true;
    const struct plumb_doubt *doubt = &run->suspect->doubt;
    if (instruction->op == PLUMB_OP_INPUT)
        return doubt->kind == PLUMB_DOUBT_INPUTS;
    if (plumb_is_unwritten(run->program, (plumb_id)(instruction - instruction_at(run->program, 0))))
        return doubt->op == PLUMB_OP_UNWRITTEN && doubt->line == UNWRITTEN_LINE;
    return doubt->kind == PLUMB_DOUBT_LINE && doubt->file == instruction->file &&
           doubt->line == instruction->line;
}

static struct number with_allowances(const struct run *run, const struct instruction *instruction,
                                     const struct number operands[3], int lane)
{
    struct plumb_allowances allow =
        plumb_allowances_for(&run->program->profile.allow, instruction->op, instruction->immediate);
    struct number result = plumb_fold(instruction->op, operands, &allow);
    struct number rewritten = run->cells[instruction->rewritten].lanes[lane];
    return instruction->rewritten ? (struct number){result.value, rewritten.low, rewritten.high}
                                  : result;
}

static bool is_anything(const struct instruction *instruction, struct number number)
{
    return instruction->type == PLUMB_TYPE_FLOAT && isnan(float_of(number.low));
}

/* A suspect is told which of its operations is the first to be undefined. */
static struct number doubted_result(const struct run *run, const struct instruction *instruction,
                                    const struct number operands[3], int lane)
{
    const struct number result = with_allowances(run, instruction, operands, lane);
    if (run->suspect && !run->suspect->doubt.undefined && is_anything(instruction, result) &&
        (has_domain(instruction->op) || instruction->op == PLUMB_OP_DIVERGENT ||
         instruction->op == PLUMB_OP_UNWRITTEN)) {
        run->suspect->doubt.undefined = true;
        run->suspect->doubt.op = instruction->op;
    }
    if (run->suspect && instruction->op == PLUMB_OP_UNORDERED_EDGES && !operands[1].low &&
        run->suspect->doubt.undefined)
        run->suspect->doubt.op = instruction->op;
    return result;
}

/* What is undefined on another line is not this suspect's doing, so there it counts as 0. */
static struct number exact_result(const struct instruction *instruction,
                                  const struct number operands[3])
{
    const struct number result = plumb_fold(instruction->op, operands, &no_doubt);
    const bool inherited = isnan(float_of(operands[0].low)) || isnan(float_of(operands[1].low));
    return has_domain(instruction->op) && is_anything(instruction, result) && !inherited
               ? certain(0)
               : result;
}

static struct number compute(const struct run *run, const struct instruction *instruction, int lane)
{
    struct number operands[3];
    for (int i = 0; i < 3; i++)
        operands[i] = run->cells[instruction->operands[i]].lanes[lane];
    bool doubted = admits_doubt(run, instruction);
    switch (instruction->op) {
    case PLUMB_OP_CONSTANT: return instruction->number;
    case PLUMB_OP_CARRY: return operands[0];
    case PLUMB_OP_INPUT: {
        struct number input = run->evaluation->inputs[instruction->immediate][lane];
        return doubted ? input : certain(input.value);
    }
    case PLUMB_OP_LOAD:
        return plumb_load_number(run->program, instruction->immediate, operands,
                                 doubted ? &run->program->profile.allow : NULL);
    case PLUMB_OP_QUAD: {
        int from = (lane & instruction->immediate & 3) | instruction->immediate >> 2;
        return run->cells[instruction->operands[0]].lanes[from];
    }
    default:
        if (instruction->op == PLUMB_OP_COMPILED && (run->suspect || !instruction->known))
            return (struct number){operands[0].value, operands[1].low, operands[1].high};
        if (only_widens(instruction->op) && !doubted)
            return operands[0];
        return doubted ? doubted_result(run, instruction, operands, lane)
                       : exact_result(instruction, operands);
    }
}

static void replay(struct run *run, plumb_id id)
{
    const struct instruction *instruction = instruction_at(run->program, id);
    struct cell *cell = &run->cells[id];
    struct number operands[3];
    for (int i = 0; i < 3; i++)
        operands[i] = run->cells[instruction->operands[i]].lanes[0];
    if (instruction->op == PLUMB_OP_READ || instruction->op == PLUMB_OP_ATOMIC) {
        cell->absent =
            !plumb_replay_read(run->evaluation, id, operands[1], cell->next, cell->lanes);
        if (!admits_doubt(run, instruction))
            cell->lanes[0] = certain(cell->lanes[0].value);
    }
    if ((instruction->op != PLUMB_OP_STORE && instruction->op != PLUMB_OP_ATOMIC) ||
        !plumb_replay_hits(run->evaluation, instruction, operands))
        return;
    struct replay *replay = run->evaluation->replay;
    int count = stored_value_count(memory_at(run->program, replay->watches->memory));
    const struct instruction *arguments = instruction - divide_up(count, 3);
    replay->has_stored = instruction->op == PLUMB_OP_STORE;
    for (int i = 0; i < count; i++)
        replay->stored[i] = run->cells[arguments[i / 3].operands[i % 3]].lanes[0];
}

static bool run_instruction(struct run *run, plumb_id id)
{
    const struct instruction *instruction = instruction_at(run->program, id);
    struct cell *cell = &run->cells[id];
    if (touches_written_memory(instruction->op)) {
        replay(run, id);
        return true;
    }
    if (instruction->op == PLUMB_OP_CARRY_ON) {
        run->cells[instruction->operands[0]] = run->cells[instruction->operands[1]];
        return true;
    }
    if (instruction->op == PLUMB_OP_SAMPLE && instruction->immediate & SAMPLE_CHANNEL)
        return true;
    cell->absent = instruction->op == PLUMB_OP_INPUT
                       ? !run->evaluation->given[instruction->immediate]
                       : instruction->op == PLUMB_OP_QUAD && run->evaluation->lanes == 1;
    for (int i = 0; i < 3; i++)
        cell->absent |= run->cells[instruction->operands[i]].absent;
    if (instruction->op == PLUMB_OP_SAMPLE)
        return take_tap(run, id);
    for (int lane = 0; instruction->op != PLUMB_OP_OPERANDS && lane < run->evaluation->lanes;
         lane++)
        cell->lanes[lane] = compute(run, instruction, lane);
    return true;
}

/* Drops the lanes where `condition` fails. False if none is left. */
static bool narrow(struct run *run, plumb_id condition)
{
    for (int lane = 0; lane < run->evaluation->lanes; lane++) {
        struct number truth = run->cells[condition].lanes[lane];
        run->path.taken &= ~((unsigned)!truth.value << lane);
        run->path.possible &= ~((unsigned)!truth.low << lane);
    }
    return run->path.taken | run->path.possible;
}

/* Inputs and known values belong to no branch, so they are needed even where it is skipped. */
static plumb_id skip_branch(struct run *run, plumb_id id)
{
    for (int depth = 1;;) {
        const struct instruction *instruction = instruction_at(run->program, ++id);
        depth += (instruction->op == PLUMB_OP_BRANCH) - (instruction->op == PLUMB_OP_BRANCH_END);
        if (depth == 0)
            return id - 1;
        if (instruction->known || instruction->op == PLUMB_OP_INPUT)
            run_instruction(run, id);
    }
}

static bool run_program(struct run *run, bool *endless)
{
    const struct plumb_program *program = run->program;
    const struct label *label = program->labels.data,
                       *last_label = label ? label + program->label_count : NULL;
    struct {
        struct path path;
        plumb_id start;
        const struct label *label;
    } outer[PLUMB_MAX_NESTING] = {0};
    int depth = 0, repeated = 0;
    for (plumb_id id = 0;; id++, run->evaluation->effort++) {
        for (; label != last_label && label->position <= id; label++)
            if (!run->suspect && label->position == id && !report_label(run, label))
                return false;
        if (id == program->length)
            return true;
        const struct instruction *instruction = instruction_at(program, id);
        if (instruction->op == PLUMB_OP_BRANCH || instruction->op == PLUMB_OP_LOOP) {
            outer[depth].path = run->path;
            outer[depth].start = id;
            outer[depth++].label = label;
            if (instruction->op == PLUMB_OP_BRANCH && !narrow(run, instruction->operands[0]))
                id = skip_branch(run, id);
        } else if (instruction->op == PLUMB_OP_BRANCH_END || instruction->op == PLUMB_OP_LOOP_END) {
            bool again =
                instruction->op == PLUMB_OP_LOOP_END && narrow(run, instruction->operands[0]);
            /* The picture has been drawn, so its own loops end. Those of ranges may not. */
            bool exhausted =
                repeated > (run->path.taken ? 16 * PLUMB_MAX_LOOP_STEPS : RANGE_LOOP_STEPS);
            *endless |= again && exhausted;
            if (again && !exhausted) {
                repeated += (int)(id - outer[depth - 1].start);
                id = outer[depth - 1].start;
                label = outer[depth - 1].label;
            } else {
                run->path = outer[--depth].path;
            }
        } else if (!run_instruction(run, id)) {
            return false;
        }
    }
}

bool plumb_evaluate_program(struct evaluation *evaluation, struct suspect *suspect,
                            struct plumb_error *error)
{
    const struct plumb_program *program = evaluation->routine->program;
    if (program->untraced)
        return plumb_fail(error, PLUMB_BAD_INPUT, "the program was built for the picture alone");
    const unsigned all = (1u << evaluation->lanes) - 1;
    struct run run = {evaluation, program, suspect, calloc(program->length, sizeof(struct cell)),
                      {all, all}, 0,       error};
    if (!run.cells)
        return plumb_fail_memory(error);
    const struct step *steps = evaluation->routine->steps.data;
    for (int i = 0; i < evaluation->routine->step_count; i++)
        for (int channel = 0; steps[i].op == PLUMB_OP_SAMPLE && channel < 4; channel++)
            run.cells[steps[i].source].channels |=
                (uint8_t)((steps[i].results[channel] >= 0) << channel);

    bool endless = false;
    evaluation->effort = 0;
    bool ok = run_program(&run, &endless);
    for (int slot = 0; slot < PLUMB_OUT_COUNT; slot++) {
        struct number *output = &evaluation->outputs[slot];
        *output = program->outputs[slot] == NO_ID
                      ? certain(0)
                      : run.cells[program->outputs[slot]].lanes[evaluation->own];
        if (endless)
            output->low = output->high = CANONICAL_NAN;
    }
    free(run.cells);
    return ok;
}

void plumb_evaluated_color(const struct evaluation *evaluation, int target, struct number color[4])
{
    for (int i = 0, slot = PLUMB_OUT_COLOR + 4 * target; i < 4; i++, slot++)
        color[i] = evaluation->replay ? evaluation->replay->stored[i]
                   : evaluation->routine->program->outputs[slot] == NO_ID
                       ? certain(bits_of(missing_channel(i)))
                       : evaluation->outputs[slot];
}
