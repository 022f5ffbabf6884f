/* One job: its machines, its shared memory and its barriers. */
#include "compute/compute.h"

/* An input for the BLOCK lanes from `first` on. `room` may be used for them. */
static const int32_t *input_lanes(const struct job *job, int slot, int first,
                                  int32_t room[BLOCK + LANES])
{
    const struct compute_work *work = job->work;
    if (slot < PLUMB_IN_GROUP_ID)
        return work->local_ids[slot - PLUMB_IN_LOCAL_ID] + first;
    const int size = least((int)work->group_size, BLOCK);
    for (int lane = 0, group = 0; lane < BLOCK; lane += size, group++) {
        const int32_t id =
            compute_input(work->dispatch, slot, job->first_group + (uint32_t)group, 0);
        for (int i = lane; i < least(lane + size, BLOCK); i += LANES)
            store_int(room + i, splat_int(id));
    }
    return room;
}

static void start_machine(struct job *job, int index, int32_t *registers)
{
    const struct compute_work *work = job->work;
    const struct routine *routine = &work->routine;
    int first = index * BLOCK, lanes = least((int)job->lane_count - first, BLOCK);
    struct machine *machine = &job->machines[index];
    *machine = (struct machine){.routine = routine,
                                .textures = work->dispatch->textures,
                                .rows = divide_up(lanes, ROW),
                                .quad_below = ROW,
                                .undefined = &job->workspace->undefined};
    machine->registers = registers + (size_t)index * routine->register_words;
    for (int row = 0; row < machine->rows; row++)
        machine->live.rows[row] = (uint16_t)((1u << least(lanes - row * ROW, ROW)) - 1);
    for (int slot = 0; slot < routine->input_count; slot++) {
        if (!exists(routine->inputs[slot]))
            continue;
        int32_t room[BLOCK + LANES];
        const int32_t *input = input_lanes(job, slot, first, room);
        int32_t *to = input_row(machine, slot, 0);
        for (int row = 0, rows = machine->rows, ends = 1 + routine->ranges; row < rows;
             row++, input += ROW)
            for (int end = 0; end < ends; end++, to += ROW)
                EACH_VECTOR (lane)
                    store_int(to + lane, load_int(input + lane));
    }
}

/* Shared words start as 0 in the picture, and as anything in the bounds. */
static bool start_shared(struct job *job, uint32_t groups)
{
    const struct compute_work *work = job->work;
    struct workspace *own = job->workspace;
    if (work->shared_memory < 0)
        return true;
    size_t count = (size_t)groups * memory_at(work->program, work->shared_memory)->cell_count;
    size_t each =
        work->bounds ? sizeof(struct plumb_word_bounds) + sizeof(struct history) : sizeof(uint32_t);
    void *room = reserve(own, &own->second_registers, count + 1, each);
    if (!room)
        return false;
    memset(room, 0, count * each);
    job->shared.is = (struct plumb_memory){.words = room, .shared = true};
    if (!work->bounds)
        return true;
    job->shared.is.bounds = room;
    job->histories = (void *)(job->shared.is.bounds + count);
    for (size_t i = 0; i < count; i++)
        job->shared.is.bounds[i] = (struct plumb_word_bounds){INT32_MIN, INT32_MAX, false};
    return true;
}

/* The lanes of a row that may get to the step or, with `end` 1, that certainly do. */
static unsigned lanes_at(const struct machine *machine, const struct step *step, int row, int end)
{
    return machine->live.rows[row] &
           row_bits(operand_row(machine, step->operands[1], row) + (ptrdiff_t)end * ROW);
}

/* A legal run may take the rows from last to first. */
static void touch(struct job *job, int index, const struct step *step)
{
    const struct compute_work *work = job->work;
    const struct machine *machine = &job->machines[index];
    struct visit visit = {.job = job,
                          .machine = machine,
                          .step = step,
                          .access = access_at(work->program, step->immediate)};
    visit.memory = visit.access->memory == work->shared_memory
                       ? &job->shared
                       : memory_at(work->program, visit.access->memory);
    const bool backward = work->pass->profile->rules.legal_run & 2;
    struct packed packed;
    if (step->op == PLUMB_OP_STORE && !work->bounds)
        LEVEL(pack_stored)(&visit, &packed);
    for (int i = 0; i < machine->rows; i++) {
        const int row = backward ? machine->rows - 1 - i : i;
        const unsigned lanes = lanes_at(machine, step, row, 0);
        visit.lane = (uint32_t)(index * BLOCK + row * ROW);
        if (work->bounds)
            plumb_touch_ranges(visit, row, lanes);
        else
            LEVEL(touch_values)(&visit, row, lanes, &packed);
    }
}

/* Runs a machine to its next barrier, or to its end, for which it returns NULL. */
static const struct step *run_to_barrier(struct job *job, int index, struct progress *progress)
{
    const struct step *step;
    while ((step = LEVEL(resume)(&job->machines[index], progress)) && step->op != PLUMB_OP_BARRIER)
        if (step->op != PLUMB_OP_ARGUMENTS)
            touch(job, index, step);
    return step;
}

/* A workgroup has passed the barrier if any of its lanes certainly has, since all must agree. Lanes
 * that certainly do not are reported. */
static void pass_barrier(struct job *job, const struct step *const steps[], int machine_count,
                         const struct step *barrier)
{
    const uint32_t group_size = job->work->group_size;
    bool passed[BLOCK] = {0}, missed[BLOCK] = {0};
    for (int index = 0; index < machine_count; index++) {
        const struct machine *machine = &job->machines[index];
        for (int row = 0; row < machine->rows; row++) {
            unsigned may = steps[index] ? lanes_at(machine, barrier, row, 0) : 0;
            unsigned must = may ? may & lanes_at(machine, barrier, row, 1) : 0;
            uint32_t first = (uint32_t)(index * BLOCK + row * ROW);
            for (uint32_t i = 0; i < ROW && first + i < job->lane_count; i++) {
                passed[(first + i) / group_size] |= must >> i & 1;
                missed[(first + i) / group_size] |= !(may >> i & 1);
            }
        }
    }
    for (uint32_t group = 0; group < job->work->groups_per_job; group++) {
        job->phases[group][0] = (uint16_t)(job->phases[group][0] + passed[group]);
        job->phases[group][1] =
            (uint16_t)(job->phases[group][1] + (passed[group] && barrier->immediate));
        if (passed[group] && missed[group])
            note_step(job->machines, barrier, PLUMB_OP_BARRIER);
    }
}

static void run_machines(struct job *job, int count)
{
    struct progress progress[MAX_MACHINES];
    const struct step *steps[MAX_MACHINES];
    for (int i = 0; i < count; i++)
        start_progress(&job->machines[i], &progress[i]);
    /* Where a barrier is in doubt, machines may stop at different ones. None orders anything then.
     */
    for (bool in_step = true, first = true;; first = false) {
        const struct step *barrier = NULL;
        for (int i = 0; i < count; i++) {
            steps[i] = first || steps[i] ? run_to_barrier(job, i, &progress[i]) : NULL;
            in_step &= !steps[i] || !barrier || steps[i] == barrier;
            barrier = steps[i] ? steps[i] : barrier;
        }
        if (!barrier)
            return;
        if (job->work->bounds && in_step)
            pass_barrier(job, steps, count, barrier);
    }
}

void LEVEL(compute_job)(void *context, int index, int thread)
{
    struct compute_work *work = context;
    struct workspace *own = workspace_of(work->engine, thread);
    struct job job = {.work = work,
                      .workspace = own,
                      .index = (uint32_t)index,
                      .first_group = (uint32_t)index * work->groups_per_job};
    uint32_t groups =
        (uint32_t)least((int)work->groups_per_job, (int)(work->group_count - job.first_group));
    job.lane_count = groups * work->group_size;
    int count = divide_up((int)job.lane_count, BLOCK);
    int32_t *registers = reserve(
        own, &own->registers, (size_t)count * work->routine.register_words + 1, sizeof *registers);
    if (!registers || own->ran_away || work->clashed || work->endless ||
        !start_shared(&job, groups))
        return;
    for (int i = 0; i < count; i++)
        start_machine(&job, i, registers);
    run_machines(&job, count);
    for (int i = 0; i < count; i++) {
        if (job.machines[i].ran_away && !work->bounds)
            own->ran_away = job.machines[i].ran_away;
        /* Later jobs are skipped, and which are later must not depend on the threads. */
        if (job.machines[i].ran_away && work->bounds)
            atomic_store(work->in_parallel ? &work->clashed : &work->endless, true);
    }
}
