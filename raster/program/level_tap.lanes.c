/* A SAMPLE step whose level is an operand, in both readings. A block seldom has more than two
 * levels, so it is tapped once for each, leaving out the vectors that have no lane there. */
#include "program/tap.h"
#include "texture/survey.h"

/* Notes each lane's level in `levels`, or -1 where it does not matter. Returns a bit for each. */
static unsigned find_levels(const struct machine *machine, const struct step *step,
                            int32_t levels[BLOCK])
{
    const float last = (float)sample_levels(step->immediate) - 1;
    const int32_t *wanted = operand_row(machine, step->operands[2], 0);
    vint present = {0};
    for (int row = 0, rows = machine->rows; row < rows;
         row++, wanted += step->operands[2].stride, levels += ROW) {
        const unsigned read = lanes_read(machine, row);
        EACH_VECTOR (lane) {
            const vint level = to_int(confine(load(wanted + lane), 0, last)),
                       matters = bits_mask(read >> lane);
            store_int(levels + lane, level | ~matters);
            present |= splat_int(1) << level & matters;
        }
    }
    unsigned all = 0;
    for (int i = 0; i < LANES; i++)
        all |= (unsigned)present[i];
    return all;
}

void LEVEL(tap_level_values)(const struct machine *machine, const struct step *step)
{
    _Alignas(64) int32_t levels[BLOCK], others[4][BLOCK];
    int32_t *results[4];
    struct tap tap;
    aim_tap(&tap, machine, step);
    memcpy(results, tap.results, sizeof results);
    const struct plumb_texture *const chain = tap.texture;
    const unsigned present = find_levels(machine, step, levels);
    for (unsigned left = present; left; left &= left - 1) {
        const int level = __builtin_ctz(left);
        uint64_t vectors = 0;
        EACH_VECTOR_OF (busy_vectors(machine), first)
            vectors |= (uint64_t)any_lane(load_int(levels + first) == level) << first / LANES;
        tap.texture = chain + level;
        tap.idle = ~vectors;
        LEVEL(sample_values)(&tap, &machine->routine->program->profile.rules);
        for (int i = 0; i < 4; i++) {
            int32_t *const result = results[i];
            EACH_VECTOR_OF (result &&left != present ? vectors : 0, first)
                store_int(result + first,
                          pick_int(load_int(levels + first) == level, load_int(others[i] + first),
                                   load_int(result + first)));
            tap.results[i] = result ? others[i] : NULL;
        }
    }
}

void LEVEL(tap_level_surveys)(const struct machine *machine, const struct step *step)
{
    _Alignas(64) int32_t one[4][SURVEY_ROWS * RANGE_ROW];
    struct tap tap;
    aim_tap(&tap, machine, step);
    for (int i = 0; i < 4; i++)
        tap.results[i] = tap.results[i] ? one[i] : NULL;
    for (int level = 0; level < sample_levels(step->immediate); level++, tap.texture++) {
        LEVEL(sample_survey)
        (&tap, &machine->surveys[sample_number(step->immediate) + level], &machine->routine->allow);
        EACH_VECTOR_OF (vectors_of_rows(machine->rows), first) {
            const struct interval levels = load_interval(
                operand_row(machine, step->operands[2], (int)(first / ROW)) + first % ROW);
            const vint there = ~((levels.low > (float)level) | (levels.high < (float)level));
            const size_t at = first / ROW * RANGE_ROW + first % ROW;
            for (int i = 0; i < 4; i++) {
                if (!tap.results[i])
                    continue;
                int32_t *result = machine->registers + step->results[i] + at;
                const struct interval all =
                    level ? load_interval(result)
                          : (struct interval){splat(INFINITY), splat(-INFINITY)};
                store_interval(result,
                               pick_interval(there, hull(all, load_interval(one[i] + at)), all));
            }
        }
    }
}
