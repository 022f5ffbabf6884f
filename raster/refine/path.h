/* One run of 16 lanes, each along a path of its own: the choices that it has been told to make. */
#ifndef PLUMB_REFINE_PATH_H
#define PLUMB_REFINE_PATH_H

#include "refine/alternatives.h"
#include "refine/forms.h"
#include "refine/identity.h"
#include "refine/refine.h"

enum {
    MOST_DECISIONS = 12,
    MOST_DOUBTS = 512,
    CONSTANT_FORMS = 8, /* kept for constants on which GPUs differ */
    SHEET_TEXTURES = 2,
    SHEET_FORMS = 3 * SHEET_TEXTURES, /* and for textures that have sheets */
    /* A loop that a lane may have left for so many turns is not followed further. */
    MOST_UNSURE_TURNS = 48,
};

/* Of a value's width. A choice that is owed less is not worth following. */
#define GOOD_PART 0x1p-5f

enum choice_kind {
    CHOICE_TRUTH,   /* a comparison */
    CHOICE_OPERAND, /* which side of a step in floor, fract and their like the operand is on */
    CHOICE_TEXEL_U, /* where a nearest tap lands */
    CHOICE_TEXEL_V,
    CHOICE_EARLIER, /* one that an earlier pass has left in a texel's alternatives */
};

/* A choice that a run has come to and could not make. */
struct doubt {
    _Alignas(
        64) int32_t range[RANGE_ROW]; /* of the operand or the texels; the two halves of a name */
    enum choice_kind kind;
    int step;
    uint32_t turn;
};

struct decision {
    enum choice_kind kind;
    int step;
    uint32_t turn;     /* of the loops around the step, hashed */
    int32_t low, high; /* the truth, the operand's range, or the first and last texel */
    choice_way name;
};

struct path {
    int count;
    struct decision decisions[MOST_DECISIONS];
};

/* Where each lane first met a sheet of one texture. */
struct anchors {
    const struct plumb_sheets *sheets; /* NULL if it is not in use */
    struct form *errors[3];            /* there, and its slopes along x and y: each from -1 to 1 */
    struct anchor {
        uint32_t sheet;
        int x, y;
        float slope, clear, radius;
    } by_lane[ROW];
};

struct walker {
    struct machine machine; /* first, so that it leads back here */
    struct forms
        forms; /* by register, then one for each operand, then the constants' and the anchors' */
    int register_count;
    int32_t constants[CONSTANT_FORMS]; /* their offsets, or -1 */
    struct anchors anchors[SHEET_TEXTURES];
    bool met_sheets; /* in any run since this was cleared */

    const struct path *paths[ROW];
    uint8_t *decided;    /* by step: some lane has a decision for it */
    unsigned impossible; /* lanes whose decisions contradict each other */
    unsigned abandoned;  /* lanes that were taken out of a loop */
    int32_t loop_blame[ROW];

    uint32_t turns[PLUMB_MAX_NESTING];
    uint8_t unsure_turns[PLUMB_MAX_NESTING][ROW];
    int doubt_count;
    struct doubt doubts[MOST_DOUBTS];
};

/* A step's operands, as they were before it wrote its result. */
struct operands {
    _Alignas(64) int32_t ranges[3][RANGE_ROW];
    int32_t identities[3][ROW];
    struct form *forms[3]; /* NULL for those that it does not take */
    int count;
    unsigned last_uses;
};

static inline uint32_t turn_of(const struct walker *walker, const struct step *step)
{
    uint32_t turn = 0;
    for (int i = 0; i < step->loop_depth; i++)
        turn = scramble(turn + 1) + walker->turns[i];
    return turn;
}

static inline int step_number(const struct walker *walker, const struct step *step)
{
    return (int)(step - (const struct step *)walker->machine.routine->steps.data);
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `lane` and `decision`
#define EACH_DECISION(walker, step_, lane, decision)                                           \
    for (int lane = 0, at_ = step_number(walker, step_); (walker)->decided[at_] && lane < ROW; \
         lane++)                                                                               \
        for (const struct decision *decision = (walker)->paths[lane]->decisions,               \
                                   *end_ = decision + (walker)->paths[lane]->count;            \
             decision < end_; decision++)                                                      \
            if (decision->step == at_ && decision->turn == turn_of(walker, step_))
// NOLINTEND(bugprone-macro-parentheses)

/* Anything: what stands for the range of an integer or a truth, which have no forms. */
static const int32_t no_range[RANGE_ROW] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                            -1, -1, -1, -1, -1, -1, -1, -1};

static inline struct form *register_form(struct walker *walker, int32_t offset)
{
    return &walker->forms.all[offset / RANGE_ROW];
}

/* For machine.run_steps. */
const struct step *LEVEL(walk)(const struct machine *machine, const struct step *step,
                               const struct step *end);
void LEVEL(walk_tap)(struct walker *walker, const struct step *step);

/* The lanes in which a tap read just one texel, and which. */
struct texels {
    unsigned lanes;
    int32_t at[2][ROW];
};

/* After a tap's results have their forms: those of depths may come to share a symbol. */
void LEVEL(tie_to_sheets)(struct walker *walker, const struct step *step,
                          const struct texels *read);

/* The form of an operand, which for a constant is made now. */
struct form *LEVEL(operand_form)(struct walker *walker, const struct step *step, int index);

/* Notes a doubt, and returns its number; or NO_BLAME if there are too many, or if a decision there
 * would reach a neighbouring pixel. `range` may be NULL. */
int LEVEL(note_doubt)(struct walker *walker, const struct step *step, enum choice_kind kind,
                      const int32_t *range);

/* How much of an operand's width is owed to its blame, from 0 to 1. */
LANE_FUNCTION vfloat owed_share(const struct form *form, int lane)
{
    const vfloat owed = load(form->owed + lane),
                 share = lesser(splat(1), owed / (radius_of(form, lane) + FLT_MIN));
    return pick(load_int(form->blame + lane) == NO_BLAME, splat(0),
                pick(load(form->own + lane) < INFINITY, share, splat(1)));
}

#endif
