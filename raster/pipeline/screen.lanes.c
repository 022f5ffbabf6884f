#include "pipeline/screen.h"

#include "pipeline/output.h"
#include "refine/alternatives.h"

/* Blocks to a side of a large square, and to the top of a strip. */
enum { SPLIT = SQUARE / ROW, STRIP_BLOCKS = STRIP / ROW };

/* What a square that is one colour stores: by end of the bounds, target and plane. */
struct fill {
    bool known;
    int32_t words[2][PLUMB_MAX_TARGETS][4];
};

struct strip {
    const struct screen_work *work;
    struct workspace *workspace;
    struct machine pixels, squares;
    int x, y, end; /* pixels: its top left, and the column after its last */
    int ends;
    struct failures failures;
    const struct fill *blocks[SPLIT][STRIP_BLOCKS]; /* NULL: to be shaded */
};

void LEVEL(survey_textures)(void *context, int row, int thread)
{
    (void)thread;
    const struct screen_work *work = context;
    for (int i = 0; i < work->squares.texture_count; i++)
        if (row < work->surveys[i].rows)
            LEVEL(survey_row)(&work->textures[i], &work->surveys[i], row);
}

static struct interval listed_input(const struct screen_work *work, int axis, vint first, int side)
{
    vint end = splat_int(axis ? work->height : work->width);
    return (struct interval){
        (vfloat)gather(work->coordinates[axis], lesser_int(first, end)),
        (vfloat)gather(work->coordinates[axis], lesser_int(first + (side - 1), end))};
}

/* Fills a row of an input, whose lanes start at the pixels `origins` and are `side` pixels across.
 */
static void set_input(const struct screen_work *work, const struct routine *routine, int slot,
                      const int32_t *origins, int side, int32_t *to)
{
    float noise = work->pass->reading == PLUMB_BOUNDS ? screen_noise(&routine->allow) : 0;
    EACH_VECTOR (lane) {
        vint first = load_int(origins + lane);
        struct interval input = {screen_input(slot, first, work->width, work->height),
                                 screen_input(slot, first + (side - 1), work->width, work->height)};
        if (work->coordinates[0] && slot >= PLUMB_IN_VARYING && slot <= PLUMB_IN_VARYING + 1)
            input = listed_input(work, slot - PLUMB_IN_VARYING, first, side);
        if (slot == PLUMB_IN_VARYING || slot == PLUMB_IN_VARYING + 1)
            input = widen(input, splat(noise));
        store(to + lane, input.low);
        if (routine->ranges)
            store(to + ROW + lane, input.high);
    }
}

static void set_inputs(const struct strip *strip, const struct machine *machine, int row,
                       int32_t origins[2][ROW], int side)
{
    for (int slot = 0; slot < machine->routine->input_count; slot++)
        if (exists(machine->routine->inputs[slot]))
            set_input(strip->work, machine->routine, slot, origins[screen_input_axis(slot)], side,
                      input_row(machine, slot, row));
}

/* What a GPU would store for the lower (end 0) or upper ends of the first row of `colors`. */
static void pack_end(const struct strip *strip, enum plumb_format format, struct colors colors,
                     int end, struct packed packed[2])
{
    _Alignas(64) int32_t points[4][RANGE_ROW];
    for (int channel = 0; channel < 4; channel++) {
        EACH_VECTOR (lane)
            store_interval(points[channel] + lane,
                           point(load(colors.channels[channel] + end * ROW + lane)));
        colors.channels[channel] = points[channel];
    }
    const struct plumb_profile *profile = strip->work->pass->profile;
    if (strip->ends == 2)
        LEVEL(pack_ranges)(format, profile, colors, 1, NULL, packed);
    else
        LEVEL(pack_values)(format, profile->rules.store, colors, 1, packed);
}

/* Storing is monotonic: if both ends of a square's range store alike, so does all between. False
 * if no square does. */
static bool find_fills(const struct strip *strip, int row, struct fill fills[ROW])
{
    const struct plumb_pass *pass = strip->work->pass;
    unsigned open = strip->squares.endless.rows[row];
    for (int target = 0; target < pass->target_count; target++) {
        enum plumb_format format = pass->targets[target].low->format;
        struct colors colors = LEVEL(output_colors)(&strip->squares, target);
        for (int channel = 0; channel < 4; channel++) {
            colors.channels[channel] += row * colors.strides[channel];
            EACH_VECTOR (lane)
                open |= mask_bits(is_nan(load(colors.channels[channel] + lane))) << lane;
        }
        struct packed low[2], high[2];
        pack_end(strip, format, colors, 0, low);
        pack_end(strip, format, colors, 1, high);
        for (int end = 0; end < strip->ends; end++) {
            for (int plane = 0; plane < plumb_format_info(format)->planes; plane++) {
                const int32_t *from = packed_row(&low[end], plane, 0),
                              *to = packed_row(&high[end], plane, 0);
                EACH_VECTOR (lane)
                    open |= mask_bits(load_int(from + lane) != load_int(to + lane)) << lane;
                for (int lane = 0; lane < ROW; lane++)
                    fills[lane].words[end][target][plane] = from[lane];
            }
        }
    }
    for (int lane = 0; lane < ROW; lane++)
        fills[lane].known = !(open >> lane & 1);
    return strip->squares.live.rows[row] & ~open;
}

/* Places a row of squares, `across` to a line, with the first at pixel x. */
static void place_squares(struct strip *strip, int row, int x, int side, int across)
{
    _Alignas(64) int32_t origins[2][ROW];
    unsigned live = 0;
    for (int lane = 0; lane < ROW; lane++) {
        origins[0][lane] = x + lane % across * side;
        origins[1][lane] = strip->y + lane / across * side;
        live |= (unsigned)(origins[0][lane] < strip->end && origins[1][lane] < strip->work->height)
                << lane;
    }
    strip->squares.live.rows[row] = (uint16_t)live;
    set_inputs(strip, &strip->squares, row, origins, side);
}

static void run_squares(struct strip *strip, int rows)
{
    for (int i = 0; i < strip->work->squares.texture_count; i++)
        plumb_survey_forget(&strip->squares.surveys[i]);
    strip->squares.rows = rows;
    LEVEL(run)(&strip->squares);
}

/* In a frame full of detail the small squares are wasted work. After a run of failures only some
 * are tried, until one succeeds. A picture is the same either way. */
static bool is_worth_splitting(const struct strip *strip)
{
    enum { PATIENCE = 8 };
    const int failures = atomic_fetch_add(strip->work->vain_surveys, 1);
    return strip->ends == 2 || failures < PATIENCE || failures % PATIENCE == 0;
}

static void survey_strip(struct strip *strip, struct fill large[ROW], struct fill small[ROW][ROW])
{
    place_squares(strip, 0, strip->x, SQUARE, ROW);
    run_squares(strip, 1);
    find_fills(strip, 0, large);

    int open[ROW], open_count = 0;
    for (int square = 0; strip->x + square * SQUARE < strip->end; square++)
        if (!large[square].known)
            open[open_count++] = square;
    for (int first = 0; first < open_count; first += SURVEY_ROWS) {
        int rows = least(SURVEY_ROWS, open_count - first);
        if (!is_worth_splitting(strip)) {
            for (int i = 0; i < rows * ROW; i++)
                small[open[first + i / ROW]][i % ROW].known = false;
            continue;
        }
        for (int row = 0; row < rows; row++)
            place_squares(strip, row, strip->x + open[first + row] * SQUARE, ROW, SPLIT);
        run_squares(strip, rows);
        for (int row = 0; row < rows; row++)
            if (find_fills(strip, row, small[open[first + row]]))
                *strip->work->vain_surveys = 0;
    }

    for (int y = 0; y < SPLIT; y++) {
        for (int x = 0; strip->x + x * ROW < strip->end; x++) {
            const struct fill *fill = &large[x / SPLIT];
            fill = fill->known ? fill : &small[x / SPLIT][y * SPLIT + x % SPLIT];
            strip->blocks[y][x] = fill->known ? fill : NULL;
        }
    }
}

static struct plumb_image *image_at(const struct strip *strip, int target, int end)
{
    return end ? strip->work->pass->targets[target].high : strip->work->pass->targets[target].low;
}

static void fill_blocks(const struct strip *strip, const struct fill *fill, int x, int y,
                        int blocks)
{
    int rows = least(BLOCK_ROWS, strip->work->height - y);
    for (int target = 0; target < strip->work->pass->target_count; target++) {
        for (int end = 0; end < strip->ends; end++) {
            const struct plumb_image *image = image_at(strip, target, end);
            for (int plane = 0; plane < plumb_format_info(image->format)->planes; plane++) {
                vint word = splat_int(fill->words[end][target][plane]);
                uint32_t *words = plumb_image_row(image, plane, y) + x;
                for (int row = 0, stride = image->stride; row < rows; row++, words += stride)
                    for (int i = 0; i < blocks * ROW; i += LANES)
                        store_int(words + i, word);
            }
        }
    }
}

static const int32_t *block_input(const struct refining *refining, int slot, int row,
                                  int32_t room[RANGE_ROW])
{
    _Alignas(64) int32_t origins[ROW];
    const int axis = screen_input_axis(slot);
    EACH_VECTOR (lane)
        store_int(origins + lane, axis ? splat_int(refining->origins[row][1])
                                       : count_from(refining->origins[row][0] + lane));
    set_input(refining->context, &refining->refinement->routine, slot, origins, 1, room);
    return room;
}

/* False, with nothing run, if no pixel of the block gets a second pass. */
static bool run_refined(struct strip *strip, int x, int y, int rows, int columns)
{
    const struct refinement *refinement = &strip->work->refinement;
    struct refining refining = {.refinement = refinement,
                                .machine = &strip->pixels,
                                .failures = &strip->failures,
                                .input = block_input,
                                .context = (void *)strip->work,
                                .found = (struct texel_choices *[BLOCK_ROWS][ROW]){{NULL}}};
    unsigned any = 0;
    for (int row = 0; row < strip->pixels.rows; row++) {
        refining.origins[row][0] = x;
        refining.origins[row][1] = y + row;
        any |= refining.wanted.rows[row] = (uint16_t)plumb_lanes_in_focus(
            refinement, refining.origins[row], ROW, row < rows ? (1u << columns) - 1 : 0);
    }
    if (!any)
        return false;
    strip->pixels.routine = &strip->work->refined;
    for (int row = 0; row < strip->pixels.rows; row++)
        for (int slot = 0; slot < strip->pixels.routine->input_count; slot++)
            if (exists(strip->pixels.routine->inputs[slot]))
                block_input(&refining, slot, row, input_row(&strip->pixels, slot, row));
    LEVEL(run)(&strip->pixels);
    strip->workspace->out_of_memory |= !LEVEL(refine)(&refining, &strip->workspace->refining);
    for (int i = 0; refinement->alternatives && i < rows * columns; i++)
        plumb_alternatives_set(refinement->alternatives, x + i % columns, y + i / columns,
                               refining.found[i / columns][i % columns]);
    return true;
}

static void run_grid(struct strip *strip, int x, int y)
{
    _Alignas(64) int32_t origins[2][ROW];
    EACH_VECTOR (lane) {
        store_int(origins[0] + lane, count_from(x + lane));
        store_int(origins[1] + lane, count_from(y + lane));
    }
    strip->pixels.routine = &strip->work->pixels;
    set_inputs(strip, &strip->pixels, 0, origins, 1);
    LEVEL(run)(&strip->pixels);
}

static void shade_block(struct strip *strip, int x, int y)
{
    const struct screen_work *work = strip->work;
    struct machine *machine = &strip->pixels;
    /* Whole quads run, even where the picture ends halfway through one. */
    int rows = least(BLOCK_ROWS, work->height - y), columns = least(ROW, work->width - x);
    machine->rows = rows + rows % 2;
    for (int row = 0; row < BLOCK_ROWS; row++)
        machine->live.rows[row] = (uint16_t)((1u << (columns + columns % 2)) - 1);
    if (work->refinement.aim_count == 0 || !run_refined(strip, x, y, rows, columns))
        run_grid(strip, x, y);
    if (strip->ends == 1)
        strip->workspace->ran_away = machine->ran_away;

    for (int target = 0; target < work->pass->target_count; target++) {
        enum plumb_format format = image_at(strip, target, 0)->format;
        struct colors colors = LEVEL(output_colors)(machine, target);
        struct packed packed[2];
        if (strip->ends == 2)
            LEVEL(pack_ranges)
        (format, work->pass->profile, colors, rows, &machine->endless, packed);
        else LEVEL(pack_values)(format, work->pass->profile->rules.store, colors, rows, packed);
        for (int end = 0; end < strip->ends; end++) {
            const struct plumb_image *image = image_at(strip, target, end);
            for (int plane = 0; plane < plumb_format_info(format)->planes; plane++) {
                uint32_t *words = plumb_image_row(image, plane, y) + x;
                for (int row = 0, stride = image->stride; row < rows; row++, words += stride)
                    EACH_VECTOR (lane)
                        store_int(words + lane,
                                  load_int(packed_row(&packed[end], plane, row) + lane));
            }
        }
    }
}

static bool start_machines(struct strip *strip)
{
    const struct screen_work *work = strip->work;
    struct workspace *own = strip->workspace;
    const size_t words = work->pixels.register_words > work->refined.register_words
                             ? work->pixels.register_words
                             : work->refined.register_words;
    strip->pixels =
        (struct machine){.textures = work->textures,
                         .quad_below = ROW,
                         .undefined = &own->undefined,
                         .registers = reserve(own, &own->registers, words, sizeof(int32_t))};
    size_t count = (size_t)work->squares.texture_count;
    strip->squares =
        (struct machine){.routine = &work->squares,
                         .textures = work->textures,
                         .quad_below = ROW,
                         .registers = reserve(own, &own->second_registers,
                                              work->squares.register_words, sizeof(int32_t)),
                         .surveys = reserve(own, &own->surveys, count, sizeof(struct survey))};
    for (size_t i = 0; strip->squares.surveys && i < count; i++)
        memcpy(&strip->squares.surveys[i], &work->surveys[i], offsetof(struct survey, first));
    return !own->out_of_memory && !own->ran_away;
}

void LEVEL(shade_screen)(void *context, int index, int thread)
{
    const struct screen_work *work = context;
    int across = divide_up(work->width, work->strip_width);
    struct strip strip = {.work = work,
                          .workspace = workspace_of(work->engine, thread),
                          .x = index % across * work->strip_width,
                          .end = least((index % across + 1) * work->strip_width, work->width),
                          .y = index / across * SQUARE,
                          .ends = work->pass->reading == PLUMB_BOUNDS ? 2 : 1};
    if (!start_machines(&strip))
        return;
    struct fill large[ROW], small[ROW][ROW];
    if (work->surveyed)
        survey_strip(&strip, large, small);

    int columns = divide_up(strip.end - strip.x, ROW);
    for (int y = 0; y < SPLIT && strip.y + y * ROW < work->height; y++) {
        for (int x = 0, run; x < columns && !strip.workspace->ran_away; x += run) {
            const struct fill *fill = strip.blocks[y][x];
            for (run = 1; fill && x + run < columns && strip.blocks[y][x + run] == fill;)
                run++;
            if (fill)
                fill_blocks(&strip, fill, strip.x + x * ROW, strip.y + y * ROW, run);
            else
                shade_block(&strip, strip.x + x * ROW, strip.y + y * ROW);
        }
    }
}
