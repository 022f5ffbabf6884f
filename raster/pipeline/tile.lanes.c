/* A tile's life: cleared or loaded, drawn batch by batch, and written back. */
#include "pipeline/tile.h"

enum { MAX_ATTACHMENTS = PLUMB_MAX_TARGETS + 2 };

struct attachment {
    struct plumb_image *images[2];
    int32_t **planes;
    bool kept;
    float clear[4];
};

static int list_attachments(struct tile *tile, struct attachment list[MAX_ATTACHMENTS])
{
    const struct plumb_pass *pass = tile->work->pass;
    const struct plumb_geometry *geometry = tile->work->geometry;
    int count = 0;
    for (; count < pass->target_count; count++) {
        list[count] = (struct attachment){{pass->targets[count].low, pass->targets[count].high},
                                          &tile->color[count],
                                          geometry->keep_color[count],
                                          {0}};
        memcpy(list[count].clear, geometry->clear_color[count], sizeof list[count].clear);
    }
    if (geometry->depth.low)
        list[count++] = (struct attachment){{geometry->depth.low, geometry->depth.high},
                                            &tile->depth,
                                            geometry->keep_depth_stencil,
                                            {confine(splat(geometry->clear_depth), 0, 1)[0]}};
    if (geometry->stencil.low)
        list[count++] = (struct attachment){{geometry->stencil.low, geometry->stencil.high},
                                            &tile->stencil,
                                            geometry->keep_depth_stencil,
                                            {geometry->clear_stencil}};
    return count;
}

/* A clear is a store like any other, by end and plane. */
static void clear_words(const struct tile *tile, const struct attachment *attachment,
                        int32_t words[2][4])
{
    const struct plumb_format_info *format = plumb_format_info(attachment->images[0]->format);
    memset(words, 0, 2 * sizeof *words);
    for (int index = 0; index < format->channels; index++) {
        struct channel channel = channel_of(format, index);
        vfloat value = splat(attachment->clear[index]);
        vint code = encode(channel, tile->work->pass->profile->rules.store, value);
        struct code_range codes = {code, code};
        if (tile->work->bounds && channel.encoding != PLUMB_UINT)
            codes = encode_range(channel, point(value), tile->work->pass->profile);
        if (plumb_shaded_as_integers(attachment->images[0]->format))
            codes.low = codes.high = encode_integer(channel, (vint)value);
        words[0][channel.plane] |= code_to_word(channel, codes.low)[0];
        words[1][channel.plane] |= code_to_word(channel, codes.high)[0];
    }
}

enum transfer { CLEAR_TILE, LOAD_TILE, STORE_TILE, CLEAR_IMAGE };

LANE_FUNCTION void transfer_plane(enum transfer transfer, const struct tile *tile,
                                  const struct plumb_image *image, int plane, int32_t *stamps,
                                  int32_t clear)
{
    const int columns = least(tile->width, image->stride - tile->x),
              rows = least(TILE, image->height - tile->y);
    const ptrdiff_t row_words = tile->row_words, stride = image->stride;
    uint32_t *line = plumb_image_row(image, plane, tile->y) + tile->x;
    for (int stamp = 0; transfer == CLEAR_TILE && stamp < STAMPS; stamp++)
        EACH_VECTOR (lane)
            store_int(stamps + stamp * row_words + lane, splat_int(clear));
    for (int y = 0; transfer != CLEAR_TILE && y < rows; y++, line += stride) {
        for (int x = 0; transfer == CLEAR_IMAGE && x < columns; x += LANES)
            store_int(line + x, splat_int(clear));
        for (int x = 0; transfer != CLEAR_IMAGE && x < columns; x += LANES) {
            int32_t *part = stamps + (y / STAMP * STAMPS_ACROSS + x / STAMP) * row_words +
                            (ptrdiff_t)(y % STAMP) * STAMP;
            if (transfer == STORE_TILE)
                store_int(line + x, load_quarters(part, row_words));
            for (int i = 0; transfer == LOAD_TILE && i < LANES; i += STAMP, part += row_words)
                memcpy(part, line + x + i, STAMP * sizeof *line);
        }
    }
}

LANE_FUNCTION void transfer_attachment(enum transfer transfer, const struct tile *tile,
                                       const struct attachment *attachment)
{
    int32_t words[2][4] = {{0}};
    if (transfer == CLEAR_TILE || transfer == CLEAR_IMAGE)
        clear_words(tile, attachment, words);
    for (int end = 0; end * ROW < tile->row_words; end++) {
        const struct plumb_image *image = attachment->images[end];
        for (int plane = 0; plane < plumb_format_info(image->format)->planes; plane++) {
            int32_t *stamps =
                transfer == CLEAR_IMAGE
                    ? NULL
                    : stamp_in(tile, *attachment->planes, plane, 0) + (ptrdiff_t)end * ROW;
            transfer_plane(transfer, tile, image, plane, stamps, words[end][plane]);
        }
    }
}

/* It is tile `place` of so many that are in memory at once. */
static bool load_tile(struct tile *tile, const struct attachment *attachments, int count,
                      size_t place, size_t places)
{
    size_t planes = 0, plane_words = STAMPS * (size_t)tile->row_words;
    for (int i = 0; i < count; i++)
        planes += (size_t)plumb_format_info(attachments[i].images[0]->format)->planes;
    int32_t *next =
        reserve(tile->own, &tile->own->tile, places * planes * plane_words, sizeof *next);
    if (next)
        next += place * planes * plane_words;
    for (int i = 0; next && i < count; i++) {
        *attachments[i].planes = next;
        next += (size_t)plumb_format_info(attachments[i].images[0]->format)->planes * plane_words;
        if (attachments[i].kept)
            transfer_attachment(LOAD_TILE, tile, &attachments[i]);
        else
            transfer_attachment(CLEAR_TILE, tile, &attachments[i]);
    }
    memset(tile->latest, 0xff, sizeof tile->latest);
    return next != NULL;
}

bool LEVEL(make_room)(struct tile *tile, int rows)
{
    if (tile->row_count + rows <= tile->row_limit)
        return true;
    struct workspace *own = tile->own;
    size_t limit = (size_t)tile->row_count * 2 + (size_t)rows;
    bool ok = reserve(own, &own->rows, limit, sizeof *tile->rows) &&
              reserve(own, &own->queue, limit * (size_t)(tile->field_count * tile->row_words),
                      sizeof *tile->fields);
    tile->rows = own->rows.data;
    tile->fields = own->queue.data;
    if (ok)
        tile->row_limit = (int)limit;
    return ok;
}

bool LEVEL(start_batch)(struct tile *tile, const struct batch *batch)
{
    struct workspace *own = tile->own;
    tile->batch = batch;
    tile->window =
        overlap(batch->corner_count < 3 ? batch->scissor : batch->window,
                (struct window){tile->x, tile->y, tile->x + TILE - 1, tile->y + TILE - 1});
    tile->fragment =
        (struct machine){.routine = &batch->fragment,
                         .textures = batch->draw->textures,
                         .quad_below = STAMP,
                         .undefined = &own->undefined,
                         .registers = reserve(own, &own->registers, batch->fragment.register_words,
                                              sizeof(int32_t))};
    tile->blend =
        (struct machine){.routine = &batch->blend,
                         .quad_below = STAMP,
                         .registers = reserve(own, &own->second_registers,
                                              batch->blend.register_words, sizeof(int32_t))};
    tile->field_count =
        FIELD_VARYINGS + batch->varying_count + quad_field_count(batch) + sheet_field_count(tile);
    tile->row_limit = 0;
    tile->failures[0] = tile->failures[1] = (struct failures){0};
    return LEVEL(make_room)(tile, STAMPS) && !own->out_of_memory && !own->ran_away;
}

/* A run of a tile's entries, all of one batch. */
struct entries {
    int chunk, count;
    const uint32_t *first;
};

/* Moves on to the next run, and returns its batch, or NULL after the last. */
static const struct batch *next_entries(const struct geometry_work *work, int tile,
                                        struct entries *run)
{
    for (; run->chunk < work->chunk_count; run->chunk++, run->first = NULL) {
        const uint32_t *bins = work->engine->bins[run->chunk].data, *end = bins + bins[tile];
        run->first = run->first ? run->first + run->count
                                : bins + (tile ? bins[tile - 1] : (uint32_t)work->tile_count);
        if (run->first == end)
            continue;
        const struct batch *batch = plumb_batch_of(work, *run->first & ~ENTRY_UNPLACED);
        for (run->count = 1; run->first + run->count < end &&
                             (run->first[run->count] & ~ENTRY_UNPLACED) < batch[1].first_triangle;)
            run->count++;
        return batch;
    }
    return NULL;
}

/* Draws the runs from `run` on that are of the batch `of`, as the tile's own batch says. Returns
 * the batch after it. */
static const struct batch *draw_runs(struct tile *tile, const struct geometry_work *work, int index,
                                     const struct batch *of, struct entries *run)
{
    const struct batch *next = of;
    for (; next == of; next = next_entries(work, index, run))
        (work->bounds ? LEVEL(cover_bounds) : LEVEL(cover))(tile, run->first, run->count);
    if (!tile->own->out_of_memory)
        (work->bounds ? LEVEL(shade_bounds) : LEVEL(shade))(tile);
    return next;
}

static const struct batch *draw_by_sample(struct tile *tiles, const struct geometry_work *work,
                                          int index, const struct batch *batch, struct entries *run)
{
    const struct entries start = *run;
    const struct batch *next = NULL;
    struct batch aimed = *batch;
    struct plumb_error never;
    for (struct tile *tile = tiles; tile < tiles + work->sample_count; tile++) {
        *run = start;
        tile->sample_count = 0;
        plumb_aim_batch(tile->work, &aimed, &never);
        next = LEVEL(start_batch)(tile, &aimed) ? draw_runs(tile, work, index, batch, run) : NULL;
        tile->batch = NULL;
    }
    return next;
}

static void draw_entries(struct tile *tiles, const struct geometry_work *work, int index)
{
    struct entries run = {0};
    for (const struct batch *batch = next_entries(work, index, &run); batch;) {
        if (work->samples && !batch->shades_once) {
            batch = draw_by_sample(tiles, work, index, batch, &run);
            continue;
        }
        tiles->sample_count = work->sample_count;
        for (int sample = 1; sample < work->sample_count; sample++)
            tiles[sample].batch = batch;
        batch =
            LEVEL(start_batch)(tiles, batch) ? draw_runs(tiles, work, index, batch, &run) : NULL;
    }
}

static bool has_entries(const struct geometry_work *work, int index)
{
    for (int chunk = 0; chunk < work->chunk_count; chunk++) {
        const uint32_t *bins = work->engine->bins[chunk].data;
        if (bins[index] != (index ? bins[index - 1] : (uint32_t)work->tile_count))
            return true;
    }
    return false;
}

static bool is_forgotten(const struct tile *tile, const struct attachment *attachment)
{
    return attachment->planes == &tile->depth && tile->work->geometry->forget_depth;
}

static struct tile tile_at(const struct geometry_work *work, int index, int thread)
{
    return (struct tile){.work = work,
                         .own = workspace_of(work->engine, thread),
                         .x = index % work->tiles_across * TILE,
                         .y = index / work->tiles_across * TILE,
                         .width = TILE,
                         .row_words = work->bounds ? RANGE_ROW : ROW};
}

bool LEVEL(open_tile)(struct tile *tile, const struct geometry_work *work, int index)
{
    struct attachment attachments[MAX_ATTACHMENTS];
    *tile = tile_at(work, index, 0);
    return load_tile(tile, attachments, list_attachments(tile, attachments), 0, 1);
}

/* The first of a run of empty tiles clears them all: memory takes long rows faster. */
static void clear_empty(struct tile *tile, const struct geometry_work *work, int index)
{
    struct attachment attachments[MAX_ATTACHMENTS];
    if (tile->x > 0 && !has_entries(work, index - 1))
        return;
    while (tile->x + tile->width < work->width && !has_entries(work, index + tile->width / TILE))
        tile->width += TILE;
    for (int i = 0, count = list_attachments(tile, attachments); i < count; i++)
        if (!attachments[i].kept && !is_forgotten(tile, &attachments[i]))
            transfer_attachment(CLEAR_IMAGE, tile, &attachments[i]);
}

void LEVEL(draw_tile)(void *context, int index, int thread)
{
    const struct geometry_work *work = context;
    const size_t samples = (size_t)greatest(work->sample_count, 1);
    const bool empty = !has_entries(work, index);
    struct tile tiles[MOST_SAMPLES];
    struct attachment attachments[MOST_SAMPLES][MAX_ATTACHMENTS];
    int count = 0;
    for (size_t s = 0; s < samples; s++) {
        tiles[s] = tile_at(work->samples ? &work->samples[s] : work, index, thread);
        count = list_attachments(&tiles[s], attachments[s]);
        if (empty)
            clear_empty(&tiles[s], work, index);
        else if (!load_tile(&tiles[s], attachments[s], count, s, samples))
            return;
    }
    if (empty)
        return;
    draw_entries(tiles, work, index);
    for (size_t s = 0; s < samples; s++)
        for (int i = 0; i < count; i++)
            if (!is_forgotten(&tiles[s], &attachments[s][i]))
                transfer_attachment(STORE_TILE, &tiles[s], &attachments[s][i]);
}
