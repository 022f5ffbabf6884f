/* A dispatch is cut into jobs: one workgroup on up to four machines, or several small ones side by
 * side on one. A machine stops at each step that touches written memory, and the job does that step
 * lane by lane.
 *
 * A round runs every job. The first is on all threads, and each job claims the cells that it
 * touches. If no two claims clash, the result is that of the jobs in turn. Otherwise memory is put
 * back, and the jobs do run in turn. So the result never depends on the threads. */
#ifndef PLUMB_COMPUTE_COMPUTE_H
#define PLUMB_COMPUTE_COMPUTE_H

#include "pipeline/engine.h"
#include "pipeline/output.h"
#include "program/cells.h"

#include <plumbline/compute.h>

#include <stdatomic.h>

/* How a cell is used: an enum plumb_atomic that works in any order, or one of these. */
enum use_kind {
    USE_STORE = PLUMB_ATOMIC_EXCHANGE,
    USE_READ = PLUMB_ATOMIC_XOR + 1,
    USE_MIXED,
};

/* The reads or the writes that a cell has had, as far as a later use could race with them. */
struct uses {
    uint32_t invocation; /* one of them, plus one; 0 if there were none */
    uint16_t phase;      /* the barriers that its workgroup had passed */
    enum { BY_ONE, BY_ITS_GROUP, BY_MANY_GROUPS } spread : 2;
    unsigned kind : 4, kind_ever : 4; /* in this phase, and in all */
    unsigned certain : 1;             /* every GPU makes them */
};

struct history {
    struct uses reads, writes;
};

/* What a dispatch keeps beside a memory that it writes. */
struct shadow {
    /* In a round on all threads: a word for each cell. If a picture has one store and no other use
     * of the memory, a second claim to a cell is rare, and a bit for each is enough. */
    _Atomic uint32_t *claims;
    bool claims_are_bits;
    struct history *histories; /* by cell, for bounds */
    /* By cell, for bounds. Bit n: a read races with a write in phases n, n + 32 and so on. A round
     * that sets one may have read the cell already, so another follows. */
    uint32_t *races;
    void *saved; /* what it held at the start */
};

/* Writes to too many cells to visit. They reach the access's whole box when the round ends. */
struct flood {
    bool happened;
    struct ends values[4];
};

struct compute_work {
    struct plumb_engine *engine;
    const struct plumb_pass *pass;
    const struct plumb_dispatch *dispatch;
    const struct plumb_program *program;
    struct routine routine;
    bool bounds;
    uint32_t group_size, group_count, groups_per_job;
    int job_count, jobs_per_batch;
    int shared_memory;                          /* or -1 */
    int32_t local_ids[3][PLUMB_MAX_GROUP_SIZE]; /* by a job's lane */

    struct shadow *shadows; /* by memory */
    struct flood *floods;   /* by access */
    bool in_parallel;
    atomic_bool clashed, endless;
    bool found_race;
    struct watch *watch; /* or NULL */
};

enum { MAX_MACHINES = PLUMB_MAX_GROUP_SIZE / BLOCK };

struct job {
    struct compute_work *work;
    struct workspace *workspace;
    uint32_t index, first_group, lane_count;
    struct machine machines[MAX_MACHINES];
    struct memory shared;      /* its workgroups' words, one after another */
    struct history *histories; /* of those */
    uint16_t phases[BLOCK][2]; /* by workgroup: for shared memory, and for the rest */
};

/* One lane's part in a step that touches memory. */
struct visit {
    struct job *job;
    const struct machine *machine;
    const struct step *step;
    const struct access *access;
    const struct memory *memory;
    uint32_t lane;       /* of the job */
    uint32_t first_cell; /* of its workgroup's shared words, or 0 */
    bool certain;        /* every GPU gets here, and to one cell */
};

static inline uint32_t invocation_of(const struct visit *visit)
{
    return visit->job->first_group * visit->job->work->group_size + visit->lane;
}

static inline struct visit visit_of_lane(struct visit row, int lane)
{
    const struct compute_work *work = row.job->work;
    row.lane += (uint32_t)lane;
    if (row.memory->is.shared)
        row.first_cell =
            row.lane / work->group_size * memory_at(work->program, work->shared_memory)->cell_count;
    return row;
}

static inline void set_code(uint32_t *word, struct channel channel, int32_t code)
{
    uint32_t mask = (uint32_t)channel.mask << channel.shift;
    *word = (*word & ~mask) | ((uint32_t)code << channel.shift & mask);
}

static inline const int32_t *argument_row(const struct machine *machine, const struct step *step,
                                          int index, int count, int row)
{
    return operand_row(machine, argument_of(step, index, count), row);
}

void LEVEL(compute_job)(void *context, int index, int thread);

/* The words that a machine's STORE writes in the picture. */
void LEVEL(pack_stored)(const struct visit *visit, struct packed *packed);
/* A row of a READ, STORE or ATOMIC, from `visit.lane` on, for `lanes`. */
void LEVEL(touch_values)(const struct visit *visit, int row, unsigned lanes, struct packed *stored);
void plumb_touch_ranges(struct visit visit, int row, unsigned lanes);
/* Ends a round of bounds: spreads its floods. */
void plumb_finish_ranges(struct compute_work *work);

/* races.c. False if the cell is another job's: the round is then lost. */
bool plumb_claim(const struct visit *visit, uint32_t cell, int kind);
/* The same for a row of stores. */
bool plumb_claim_row(const struct visit *visit, unsigned lanes, const int32_t cells[ROW]);
/* Notes a read. True if it may race with a write. */
bool plumb_note_read(const struct visit *visit, uint32_t cell);
enum write_order {
    IN_ORDER,    /* it follows the earlier writes, or their order does not matter */
    MAY_BE_LOST, /* it is a store, and so are those that it races with */
    IN_ANY_ORDER,
};
/* `changes`: it does not store just what is there, which no order would show. */
enum write_order plumb_note_write(const struct visit *visit, uint32_t cell, int kind, bool changes);
/* Marks the cells as read in a race, whenever that is. */
void plumb_note_races(struct compute_work *work, int memory, struct box box);

/* A trace follows one invocation. The run that finds it leaves memory as it was. */
struct watch {
    int memory;
    uint32_t cell;
    int64_t invocation;  /* the picture's last to write that cell, or -1 */
    bool recording;      /* what that one reads, in place of finding it */
    struct buffer reads; /* struct watched_read */
    size_t read_count;
};

struct watched_read {
    plumb_id source;
    struct ends ends; /* a picture's value is at both */
};

void plumb_watch_read(const struct visit *visit, struct ends ends);
bool plumb_dispatch_watched(struct plumb_engine *engine, const struct plumb_pass *pass,
                            const struct plumb_dispatch *dispatch, struct watch *watch,
                            struct plumb_error *error);

/* The input that a dispatch gives in `slot`. */
static inline int32_t compute_input(const struct plumb_dispatch *dispatch, int slot, uint32_t group,
                                    uint32_t local)
{
    const uint32_t *sizes = slot < PLUMB_IN_GROUP_ID ? dispatch->group_size : dispatch->groups;
    uint32_t index = slot < PLUMB_IN_GROUP_ID ? local : group;
    for (int axis = 0; axis < slot % 3; axis++)
        index /= sizes[axis];
    return (int32_t)(index % sizes[slot % 3]);
}

#endif
