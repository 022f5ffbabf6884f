/* Finds the pixels of each triangle, tests them if it can, and queues those that are to be shaded.
 *
 * A small triangle is a handful of stamps, and a loop over them would spend most of its time on
 * mispredicted branches. So the work is three flat loops, each of which makes a list for the next:
 * the stamps that each triangle may touch, 16 at a time; their pixels and tests; their varyings. */
#include "nvidia/pipeline/triangles.h"
#include "pipeline/depth_stencil.h"
#include "pipeline/setup.h"

/* A patch is 4 x 4 stamps. A triangle has at most STAMPS / ROW of them in a tile. */
enum { PATCH = STAMP * STAMP, PATCHES = 2 * STAMPS / ROW, ROWS_BEFORE_SHADING = 2 * STAMPS };

/* What stays the same for all of a batch's stamps. */
struct rules {
    struct depth_stencil tests;
    bool tests_late, queues, whole_quads;
    bool overwrites;   /* only a pixel's last fragment matters, so only that is shaded */
    bool windowed;     /* the window's edge cuts through stamps */
    bool queues_depth; /* and the facing */
    bool off_centre, shades_once;
    float sample[2];   /* from the centre, in pixels */
    int sample_number; /* if it shades once */

    bool plain; /* it tests and writes a depth or has no test, and does no more */
    int smooth; /* how many varyings it queues, if it overwrites and queues nothing else; or -1 */
};

static struct rules rules_of(const struct tile *tile)
{
    const struct batch *batch = tile->batch;
    const struct geometry_work *work = tile->work;
    const struct window window = tile->window;
    const struct operand *inputs = batch->fragment.inputs;
    struct rules rules = {
        .tests = depth_stencil_of(tile),
        .off_centre = work->geometry->sample_x || work->geometry->sample_y,
        .tests_late = batch->tests_late,
        .queues = batch->targets || batch->tests_late,
        .whole_quads = batch->fragment.uses_quads,
        .overwrites = !batch->tests_late && !batch->blend_program && !batch->fragment.uses_quads &&
                      !tile->sample_count,
        .shades_once = tile->sample_count,
        .windowed = window.left % STAMP || window.top % STAMP ||
                    ((window.right + 1) % STAMP && window.right + 1 < work->width) ||
                    ((window.bottom + 1) % STAMP && window.bottom + 1 < work->height),
        .queues_depth =
            batch->tests_late || exists(inputs[PLUMB_IN_DEPTH]) || exists(inputs[PLUMB_IN_FRONT]),
        .sample = {(float)work->geometry->sample_x / SUBPIXELS,
                   (float)work->geometry->sample_y / SUBPIXELS},
    };
    rules.plain = (rules.tests.write_depth || !rules.tests.depths) && !rules.tests.stencils &&
                  !rules.tests_late && !rules.windowed && !batch->draw->state.depth.clamp;
    rules.smooth = rules.overwrites && !rules.queues_depth && !exists(inputs[PLUMB_IN_INVERSE_W])
                       ? batch->varying_count
                       : -1;
    for (int i = 0; i < batch->varying_count; i++)
        if (interpolation_of(batch, i) >= PLUMB_FLAT)
            rules.smooth = -1;
    return rules;
}

struct plane {
    float at_anchor, per_x, per_y;
};

LANE_FUNCTION struct plane plane_of(const struct setup *setup, int field, int triangle)
{
    const struct planes *planes = &setup->fields[field];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes the setup for null
    return (struct plane){planes->at_anchor[triangle], planes->per_x[triangle],
                          planes->per_y[triangle]};
}

struct position {
    vfloat x, y;
};

LANE_FUNCTION vfloat plane_at(struct plane plane, struct position at)
{
    return (plane.at_anchor + plane.per_x * at.x) + plane.per_y * at.y;
}

/* Entry ROW * p + n is stamp n of patch p. */
struct patches {
    _Alignas(64) int32_t edges[3][PATCHES * ROW]; /* at the stamp's first pixel */
    int32_t within[3][PATCHES * ROW];             /* from there to pixel n, for any of its stamps */
    int32_t x[PATCHES * ROW], y[PATCHES * ROW];   /* floats, from the anchor */
    int32_t stamps[PATCHES * ROW];
    int32_t list[(PATCHES + 1) * ROW]; /* entries; once tested, with their lanes << 16 */
    uint16_t samples[PATCHES * ROW][MOST_SAMPLES]; /* by place in the list: each one's lanes */
    int32_t triangles[PATCHES];
    int listed;
};

/* Lists the stamps of a patch that no edge rules out. (i, j) is from the triangle's first stamp. */
LANE_FUNCTION void add_patch(struct patches *patches, int *listed, int patch,
                             const struct setup *setup, int triangle, int i, int j)
{
    patches->triangles[patch] = triangle;
    EACH_VECTOR (lane) {
        int at = patch * ROW + lane;
        vint x = lane_x(lane) * STAMP + i, y = lane_y(lane) * STAMP + j;
        vint outside = (setup->last_x[triangle] - x) | (setup->last_y[triangle] - y);
#pragma GCC unroll 3
        for (int e = 0; e < 3; e++) {
            uint32_t per_x = (uint32_t)setup->per_x[e][triangle],
                     per_y = (uint32_t)setup->per_y[e][triangle];
            vuint within = (vuint)lane_x(lane) * per_x + (vuint)lane_y(lane) * per_y;
            vuint edge = within * STAMP + ((uint32_t)setup->at_first[e][triangle] +
                                           per_x * (uint32_t)i + per_y * (uint32_t)j);
            store_int(patches->within[e] + at, (vint)within);
            store_int(patches->edges[e] + at, (vint)edge);
            outside |= (vint)(edge + (uint32_t)setup->rise[e][triangle]);
        }
        store(patches->x + at, to_float(x) + setup->from_anchor[0][triangle]);
        store(patches->y + at, to_float(y) + setup->from_anchor[1][triangle]);
        store_int(patches->stamps + at,
                  y * (STAMPS_ACROSS / STAMP) + (x >> 2) + setup->first_stamp[triangle]);
        *listed +=
            append_bits(~mask_bits(outside) & ALL_LANES, patches->list + *listed, count_from(at));
    }
}

LANE_FUNCTION struct position position_of(const struct patches *patches, unsigned entry, int lane)
{
    return (struct position){to_float(lane_x(lane)) + float_of(patches->x[entry]),
                             to_float(lane_y(lane)) + float_of(patches->y[entry])};
}

LANE_FUNCTION vfloat depth_at(const struct rules *rules, const struct setup *setup, int triangle,
                              struct position at)
{
    if (rules->off_centre)
        at = (struct position){at.x + rules->sample[0], at.y + rules->sample[1]};
    struct plane plane = plane_of(setup, FIELD_DEPTH, triangle);
    if (rules->shades_once)
        plane.at_anchor = setup->sample_depths[rules->sample_number][triangle];
    return plane_at(plane, at);
}

/* The lanes of a stamp that pass. */
LANE_FUNCTION unsigned test_stamp(const struct tile *tile, const struct rules *rules,
                                  const struct setup *setup, const struct patches *patches,
                                  unsigned entry)
{
    const vint *moves = rules->shades_once ? setup->to_sample[rules->sample_number] : NULL;
    const unsigned patch = entry / ROW;
    const int stamp = patches->stamps[entry], triangle = patches->triangles[patch];
    unsigned lanes = 0, allowed = UINT16_MAX;
    if (rules->windowed)
        allowed = lanes_in_window(tile->window, tile->x + stamp % STAMPS_ACROSS * STAMP,
                                  tile->y + stamp / STAMPS_ACROSS * STAMP);
    EACH_VECTOR (lane) {
        vuint outside = {0};
#pragma GCC unroll 3
        for (int e = 0; e < 3; e++)
            outside |=
                (vuint)load_int(patches->within[e] + (size_t)patch * ROW + lane) +
                ((uint32_t)patches->edges[e][entry] + (moves ? (uint32_t)moves[e][triangle] : 0));
        unsigned covered = bits_at_most(allowed >> lane & ALL_LANES, outside, INT32_MAX);
        if (!rules->tests_late)
            covered =
                test_fragments(&rules->tests, stamp * ROW + lane, covered,
                               depth_at(rules, setup, triangle, position_of(patches, entry, lane)));
        lanes |= covered << lane;
    }
    return lanes;
}

/* Leaves in the list the stamps that have fragments to shade. */
LANE_FUNCTION void test_stamps(const struct tile *tile, struct rules rules,
                               const struct setup *setup, struct patches *patches)
{
    int kept = 0;
    rules.shades_once = false;
    for (int n = 0, listed = patches->listed; n < listed; n++) {
        const unsigned entry = (unsigned)patches->list[n],
                       lanes = test_stamp(tile, &rules, setup, patches, entry);
        if (rules.queues) {
            patches->list[kept] = (int32_t)(entry | lanes << 16);
            kept += lanes != 0;
        }
    }
    patches->listed = kept;
}

/* The same for each sample of a batch that shades once for them all. */
LANE_FUNCTION void test_samples(const struct tile *tile, struct rules rules,
                                const struct setup *setup, struct patches *patches)
{
    const int listed = patches->listed;
    memset(patches->samples, 0, (size_t)listed * sizeof *patches->samples);
    rules.off_centre = rules.shades_once = true;
    for (int s = 0; s < tile->sample_count; s++) {
        rules.sample_number = s;
        rules.tests.depths = rules.tests.depths ? tile[s].depth : NULL;
        rules.tests.stencils = rules.tests.stencils ? tile[s].stencil : NULL;
        rules.sample[0] = (float)tile[s].work->geometry->sample_x / SUBPIXELS;
        rules.sample[1] = (float)tile[s].work->geometry->sample_y / SUBPIXELS;
        for (int n = 0; n < listed; n++)
            patches->samples[n][s] =
                (uint16_t)test_stamp(tile, &rules, setup, patches, (unsigned)patches->list[n]);
    }
    int kept = 0;
    for (int n = 0; rules.queues && n < listed; n++) {
        unsigned lanes = 0;
        for (int s = 0; s < MOST_SAMPLES; s++)
            lanes |= patches->samples[n][s];
        memmove(patches->samples[kept], patches->samples[n], sizeof *patches->samples);
        patches->list[kept] = (int32_t)((unsigned)patches->list[n] | lanes << 16);
        kept += lanes != 0;
    }
    patches->listed = kept;
}

LANE_FUNCTION void store_field(int32_t *field, int lane, bool whole, unsigned taken, vfloat value)
{
    if (whole)
        store(field + lane, value);
    else
        store_bits(taken >> lane, field + lane, (vint)value);
}

/* `smooth` is the number of varyings if none is flat, or else -1. */
LANE_FUNCTION void queue_fields(const struct batch *batch, const struct rules *rules, int smooth,
                                bool whole, const struct setup *setup,
                                const struct patches *patches, unsigned entry, unsigned taken,
                                int32_t *fields)
{
#define QUEUE(field, value)                    \
    _Pragma("GCC unroll 4") EACH_VECTOR (lane) \
        store_field(fields + (ptrdiff_t)(field)*ROW, lane, whole, taken, value)
    const int triangle = patches->triangles[entry / ROW],
              varying_count = smooth < 0 ? batch->varying_count : smooth;
    struct position at[ROW / LANES];
    EACH_VECTOR (lane)
        at[lane / LANES] = position_of(patches, entry, lane);
    const struct plane inverse_w = plane_of(setup, FIELD_INVERSE_W, triangle);
    if (smooth != 0)
        QUEUE(FIELD_INVERSE_W, plane_at(inverse_w, at[lane / LANES]));
    if (rules->queues_depth) {
        QUEUE(FIELD_DEPTH, depth_at(rules, setup, triangle, at[lane / LANES]));
        QUEUE(FIELD_FRONT, (vfloat)splat_int(setup->front[triangle]));
    }
#pragma GCC unroll 3
    for (int i = 0; i < varying_count; i++) {
        const struct plane plane = plane_of(setup, FIELD_VARYINGS + i, triangle);
        if (smooth < 0 && interpolation_of(batch, i) >= PLUMB_FLAT)
            QUEUE(FIELD_VARYINGS + i, splat(plane.at_anchor));
        else
            QUEUE(FIELD_VARYINGS + i, plane_at(plane, at[lane / LANES]));
    }
#undef QUEUE
}

/* `large`: most stamps are whole, so it is worth asking. */
LANE_FUNCTION void queue_stamps(struct tile *tile, struct rules rules, int smooth, bool large,
                                const struct setup *setup, const struct patches *patches)
{
    const struct batch *batch = tile->batch;
    const ptrdiff_t row_words = (ptrdiff_t)tile->field_count * ROW;
    int32_t *const queue = tile->fields;
    for (int n = 0, listed = patches->listed; n < listed; n++) {
        const unsigned entry = (unsigned)patches->list[n] & UINT16_MAX,
                       lanes = (unsigned)patches->list[n] >> 16,
                       taken = rules.whole_quads ? whole_quads(lanes) : lanes;
        const int row = claim_row(tile, patches->stamps[entry], taken, rules.overwrites);
        tile->rows[row].covered |= (uint16_t)lanes;
        for (int s = 0; rules.shades_once && s < MOST_SAMPLES; s++)
            tile->rows[row].samples[s] |= patches->samples[n][s];
        if (LANES < ROW && large && taken == UINT16_MAX)
            queue_fields(batch, &rules, smooth, true, setup, patches, entry, taken,
                         queue + row * row_words);
        else
            queue_fields(batch, &rules, smooth, false, setup, patches, entry, taken,
                         queue + row * row_words);
    }
}

/* Most draws are plain. Saying so again lets the compiler drop the rest from their loops. */
LANE_FUNCTION void test_plainly(const struct tile *tile, const struct rules *rules,
                                enum plumb_encoding encoding, const struct setup *setup,
                                struct patches *patches)
{
    const struct depth_stencil tests = {
        .depths = rules->tests.depths,
        .write_depth = true,
        .most_depth = 1,
        .depth = rules->tests.depth,
        .depth_format = {.encoding = encoding, .bits = 24, .mask = rules->tests.depth_format.mask}};
    if (rules->shades_once)
        test_samples(tile, (struct rules){.tests = tests, .queues = rules->queues}, setup, patches);
    else if (rules->queues)
        test_stamps(tile, (struct rules){.tests = tests, .queues = true}, setup, patches);
    else
        test_stamps(tile, (struct rules){.tests = tests}, setup, patches);
}

static void draw_stamps(struct tile *tile, const struct rules *rules, const struct setup *setup,
                        struct patches *patches)
{
    const bool plain = rules->plain && (rules->shades_once || !rules->off_centre);
    if (plain && rules->tests.depths && rules->tests.depth_format.encoding == PLUMB_FLOAT)
        test_plainly(tile, rules, PLUMB_FLOAT, setup, patches);
    else if (plain && rules->tests.depths)
        test_plainly(tile, rules, PLUMB_UNORM, setup, patches);
    else if (rules->shades_once)
        test_samples(tile, *rules, setup, patches);
    else if (plain && rules->queues)
        test_stamps(tile, (struct rules){.queues = true}, setup, patches);
    else
        test_stamps(tile, *rules, setup, patches);

    const bool large = patches->listed > 8 * __builtin_popcount(setup->drawn);
    if (patches->listed > 0 && LEVEL(make_room)(tile, patches->listed)) {
        if (rules->smooth == 0)
            queue_stamps(tile, (struct rules){.overwrites = true}, 0, large, setup, patches);
        else if (rules->smooth == 3)
            queue_stamps(tile, (struct rules){.overwrites = true}, 3, large, setup, patches);
        else
            queue_stamps(tile, *rules, -1, large, setup, patches);
    }
    if (tile->row_count >= ROWS_BEFORE_SHADING)
        LEVEL(shade)(tile);
}

/* If the primitive's number is read, these are all pieces of the one that has `indices`. */
static void cover_triangles(struct tile *tile, const struct rules *rules,
                            const int32_t *corners[3][LANES], int count, const uint32_t *indices)
{
    for (int corner = 0; corner < 3; corner++)
        for (int i = count; i < LANES; i++)
            corners[corner][i] = corners[corner][0];
    struct setup setup;
    LEVEL(set_up)(tile, corners, count, &setup);
    if (tile->batch->primitive_varying >= 0)
        setup.fields[FIELD_VARYINGS + tile->batch->primitive_varying].at_anchor =
            (vfloat)splat_int(primitive_number(tile->batch, indices));

    struct patches patches;
    for (unsigned drawn = setup.drawn; drawn;) {
        int listed = 0;
        for (int patch = 0; drawn && patch <= PATCHES - STAMPS / ROW; drawn &= drawn - 1) {
            int triangle = __builtin_ctz(drawn);
            add_patch(&patches, &listed, patch++, &setup, triangle, 0, 0);
            if ((setup.last_x[triangle] | setup.last_y[triangle]) < PATCH)
                continue;
            for (int j = 0; j <= setup.last_y[triangle]; j += PATCH)
                for (int i = j ? 0 : PATCH; i <= setup.last_x[triangle]; i += PATCH)
                    add_patch(&patches, &listed, patch++, &setup, triangle, i, j);
        }
        patches.listed = listed;
        draw_stamps(tile, rules, &setup, &patches);
    }
}

/* The polygon that clipping leaves is drawn as a fan. */
static void cover_clipped(struct tile *tile, const struct rules *rules, const uint32_t indices[3])
{
    const ptrdiff_t words = tile->batch->record_words;
    int32_t *records =
        reserve(tile->own, &tile->own->pieces, MAX_CORNERS * (size_t)words, sizeof *records);
    int triangles = records ? plumb_clip(tile->batch, indices, records) - 2 : 0;
    for (int first = 0; first < triangles; first += LANES) {
        const int32_t *corners[3][LANES];
        int count = least(LANES, triangles - first);
        for (int i = 0; i < count; i++) {
            corners[0][i] = records;
            corners[1][i] = records + (first + i + 1) * words;
            corners[2][i] = records + (first + i + 2) * words;
        }
        cover_triangles(tile, rules, corners, count, indices);
    }
}

void LEVEL(cover)(struct tile *tile, const uint32_t *entries, int count)
{
    if (tile->batch->as_nvidia || tile->batch->corner_count < 3) {
        (tile->batch->as_nvidia ? LEVEL(nvidia_cover) : LEVEL(cover_segments))(tile, entries,
                                                                               count);
        return;
    }
    const struct batch *batch = tile->batch;
    const struct rules rules = rules_of(tile);
    const int32_t *corners[3][LANES];
    const int most = batch->primitive_varying < 0 ? LANES : 1;
    int held = 0;
    for (int i = 0; i < count; i++) {
        const uint32_t *indices = indices_of(batch, entries[i] & ~ENTRY_UNPLACED);
        bool clipped = entries[i] & ENTRY_UNPLACED;
        for (int corner = 0; corner < 3; corner++)
            corners[corner][held] = record_of(batch, indices[corner]);
        held += !clipped;
        if (held == most || (held > 0 && (clipped || i + 1 == count))) {
            cover_triangles(tile, &rules, corners, held, indices);
            held = 0;
        }
        if (clipped)
            cover_clipped(tile, &rules, indices);
    }
}
