/* A SAMPLE step whose level is an operand, in both readings. A block seldom has more than two
 * levels, so it is tapped once for each, leaving out the vectors that have no lane there. */
#include "program/tap.h"
#include "texture/survey.h"

/* The lanes of a vector that matter and may read `level`. */
LANE_FUNCTION unsigned lanes_at_level(const struct machine *machine, const struct step *step,
                                      size_t first, int level)
{
    const int32_t *levels =
        operand_row(machine, step->operands[2], (int)(first / ROW)) + first % ROW;
    const vint there = machine->routine->ranges
                           ? ~((load(levels) > (float)level) | (load(levels + ROW) < (float)level))
                           : load(levels) == (float)level;
    return mask_bits(there) & lanes_read(machine, (int)(first / ROW)) >> first % ROW;
}

/* Bit n is set if a lane that matters reads level n. */
static unsigned levels_read(const struct machine *machine, const struct step *step)
{
    const int count = sample_levels(step->immediate);
    vint levels = {0};
    EACH_VECTOR_OF (busy_vectors(machine), first) {
        const int row = (int)(first / ROW);
        const vfloat level = load(operand_row(machine, step->operands[2], row) + first % ROW);
        levels |= splat_int(1) << to_int(confine(level, 0, (float)count - 1)) &
                  bits_mask(lanes_read(machine, row) >> first % ROW);
    }
    unsigned all = 0;
    for (int i = 0; i < LANES; i++)
        all |= (unsigned)levels[i];
    return all;
}

void LEVEL(tap_level_values)(const struct machine *machine, const struct step *step)
{
    _Alignas(64) int32_t others[4][BLOCK];
    int32_t *results[4];
    struct tap tap;
    aim_tap(&tap, machine, step);
    memcpy(results, tap.results, sizeof results);
    const struct plumb_texture *const chain = tap.texture;
    const unsigned levels = levels_read(machine, step);
    for (unsigned left = levels; left; left &= left - 1) {
        const int level = __builtin_ctz(left);
        uint16_t lanes[BLOCK / LANES];
        uint64_t vectors = levels & (levels - 1) ? 0 : busy_vectors(machine);
        EACH_VECTOR_OF (busy_vectors(machine) & ~vectors, first) {
            lanes[first / LANES] = (uint16_t)lanes_at_level(machine, step, first, level);
            vectors |= (uint64_t)(lanes[first / LANES] != 0) << first / LANES;
        }
        tap.texture = chain + level;
        tap.idle = ~vectors;
        LEVEL(sample_values)(&tap, &machine->routine->program->profile.rules);
        for (int i = 0; i < 4; i++) {
            EACH_VECTOR_OF (results[i] && left != levels ? vectors : 0, first)
                store_bits(lanes[first / LANES], results[i] + first, load_int(others[i] + first));
            tap.results[i] = results[i] ? others[i] : NULL;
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
            const vint there = bits_mask(lanes_at_level(machine, step, first, level));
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
