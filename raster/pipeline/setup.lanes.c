#include "pipeline/setup.h"

#include "pipeline/depth_stencil.h"
#include "pipeline/extent.h"

/* Below this many subpixels, a sum of two products of lengths fits in 32 bits. */
enum { SMALL = 1 << 15 };

/* (a * b + c * d - bias) >> shift, confined to 2^30 either way. A tile is too small for an edge
 * function that starts further from zero to change its sign. */
LANE_FUNCTION vint exact_products(vint a, vint b, vint c, vint d, vint bias, int shift,
                                  unsigned large)
{
    vint sum = (vint)((vuint)a * (vuint)b + (vuint)c * (vuint)d - (vuint)bias) >> shift;
    for (; large; large &= large - 1) {
        int i = __builtin_ctz(large);
        int64_t wide = ((int64_t)a[i] * b[i] + (int64_t)c[i] * d[i] - bias[i]) >> shift;
        sum[i] = (int32_t)(wide > 1 << 30 ? 1 << 30 : wide < -(1 << 30) ? -(1 << 30) : wide);
    }
    return sum;
}

LANE_FUNCTION vint spread_of(const vint corners[3])
{
    return greater_int(corners[0], greater_int(corners[1], corners[2])) -
           lesser_int(corners[0], lesser_int(corners[1], corners[2]));
}

/* (x, y) is from corner j, in subpixels. */
LANE_FUNCTION vint edge_at(const struct setup *setup, int j, vint x, vint y, unsigned large)
{
    return exact_products(setup->per_x[j], x, setup->per_y[j], y,
                          owns_ties(setup->per_x[j], setup->per_y[j]) + 1, SUBPIXEL_BITS, large);
}

/* The edge from corner j to corner k has the function (xk - xj) (y - yj) - (yk - yj) (x - xj),
 * which is positive inside a clockwise triangle. From one sample to the next it changes by whole
 * multiples of 256, so it can be divided by 256, rounding down, and keep its sign.
 *
 * Top-left rule (D3D 3.4.2.1): a sample on an edge is inside only if the triangle lies to the
 * edge's right, or below a level edge. The other edges lose 1, which turns their `>= 0` into `> 0`.
 */
LANE_FUNCTION void set_edges(const vint x[3], const vint y[3], vint anticlockwise, vint first_x,
                             vint first_y, unsigned large, struct setup *setup)
{
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++) {
        int k = (j + 1) % 3;
        vint per_x = ((y[j] - y[k]) ^ anticlockwise) - anticlockwise;
        vint per_y = ((x[k] - x[j]) ^ anticlockwise) - anticlockwise;
        setup->per_x[j] = per_x;
        setup->per_y[j] = per_y;
        setup->rise[j] =
            (greater_int(per_x, splat_int(0)) + greater_int(per_y, splat_int(0))) * (STAMP - 1);
        setup->at_first[j] = edge_at(setup, j, first_x - x[j], first_y - y[j], large);
    }
}

static void set_sample_edges(const struct tile *tile, const vint x[3], const vint y[3],
                             vint centre_x, vint centre_y, unsigned large, struct setup *setup)
{
    for (int j = 0; j < 3; j++) {
        vint most = {0};
        for (int s = 0; s < tile->sample_count; s++) {
            const struct plumb_geometry *geometry = tile[s].work->geometry;
            const vint at = edge_at(setup, j, centre_x + geometry->sample_x - x[j],
                                    centre_y + geometry->sample_y - y[j], large);
            setup->to_sample[s][j] = (vint)((vuint)at - (vuint)setup->at_first[j]);
            most = greater_int(most, setup->to_sample[s][j]);
        }
        setup->rise[j] += most;
    }
}

/* The snapped corners 1 and 2 from corner 0, in subpixels, and 256 over twice the area. */
struct frame {
    vfloat x1, y1, x2, y2, scale;
    unsigned large;
    vint anchor_x, anchor_y; /* from corner 0 */
};

/* A large triangle's terms are large and cancel, so its plane is worked out in double. */
static void large_plane(const struct frame *frame, int i, double d1, double d2,
                        struct planes *plane)
{
    double x1 = frame->x1[i], y1 = frame->y1[i], x2 = frame->x2[i], y2 = frame->y2[i],
           area = x1 * y2 - x2 * y1;
    double per_x = (d1 * y2 - d2 * y1) / area, per_y = (d2 * x1 - d1 * x2) / area;
    plane->at_anchor[i] = (float)((double)plane->at_anchor[i] +
                                  (per_x * frame->anchor_x[i] + per_y * frame->anchor_y[i]));
    plane->per_x[i] = (float)(per_x * SUBPIXELS);
    plane->per_y[i] = (float)(per_y * SUBPIXELS);
}

LANE_FUNCTION void plane_through(const struct frame *frame, const vfloat at[3],
                                 struct planes *plane)
{
    vfloat d1 = at[1] - at[0], d2 = at[2] - at[0];
    *plane = (struct planes){at[0], (d1 * frame->y2 - d2 * frame->y1) * frame->scale,
                             (d2 * frame->x1 - d1 * frame->x2) * frame->scale};
    for (unsigned lanes = frame->large; lanes; lanes &= lanes - 1) {
        int i = __builtin_ctz(lanes);
        large_plane(frame, i, (double)at[1][i] - (double)at[0][i],
                    (double)at[2][i] - (double)at[0][i], plane);
    }
}

static void set_varyings(const struct batch *batch, const int32_t *corners[3][LANES],
                         const struct frame *frame, const vfloat inverse_w[3], struct setup *setup)
{
    for (int first = 0; first < batch->varying_count; first += 4) {
        vint words[3][4];
        for (int corner = 0; corner < 3; corner++)
            load_records(corners[corner], RECORD_VARYINGS + first, words[corner]);
        for (int i = 0; i < 4 && first + i < batch->varying_count; i++) {
            vfloat at[3] = {(vfloat)words[0][i], (vfloat)words[1][i], (vfloat)words[2][i]};
            for (int corner = 0; corner < 3 && interpolation_of(batch, first + i) == PLUMB_SMOOTH;
                 corner++)
                at[corner] *= inverse_w[corner];
            struct planes *plane = &setup->fields[FIELD_VARYINGS + first + i];
            if (interpolation_of(batch, first + i) >= PLUMB_FLAT)
                plane->at_anchor = at[0];
            else
                plane_through(frame, at, plane);
        }
    }
}

/* The depth plane's value at its anchor, for a sample that is `sample_x` subpixels from the centre.
 */
LANE_FUNCTION vfloat depth_anchor(const struct tile *tile, const vfloat depth[3],
                                  const struct planes *plane, int sample_x)
{
    const struct plumb_depth_state *state = &tile->batch->draw->state.depth;
    vfloat anchor = plane->at_anchor;
    if (depth_shift(tile->batch, sample_x) != 0)
        anchor += plane->per_x * depth_shift(tile->batch, sample_x);
    if (state->bias_units == 0 && state->bias_slope == 0)
        return anchor;
    vfloat unit = bias_unit(depth_stencil_of(tile).depth_format,
                            greater(depth[0], greater(depth[1], depth[2])));
    vfloat slope = greater(magnitude(plane->per_x), magnitude(plane->per_y));
    return anchor + clamp_bias(state, unit * state->bias_units + slope * state->bias_slope);
}

void LEVEL(set_up)(const struct tile *tile, const int32_t *corners[3][LANES], int count,
                   struct setup *setup)
{
    const struct batch *batch = tile->batch;
    const struct plumb_state *state = &batch->draw->state;
    vint x[3], y[3];
    vfloat depth[3], inverse_w[3];
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        vint words[4];
        load_records(corners[corner], 0, words);
        x[corner] = words[RECORD_X];
        y[corner] = words[RECORD_Y];
        depth[corner] = window_depth(batch, (vfloat)words[RECORD_DEPTH]);
        inverse_w[corner] = (vfloat)words[RECORD_INVERSE_W];
    }

    int sample_x = batch->sample[0], sample_y = batch->sample[1];
    struct extent across =
        extent_of(x, sample_x, batch->reach, tile->window.left, tile->window.right);
    struct extent down =
        extent_of(y, sample_y, batch->reach, tile->window.top, tile->window.bottom);
    vint left = across.first & -STAMP, top = down.first & -STAMP;
    setup->first_stamp = (top - tile->y) * (STAMPS_ACROSS / STAMP) + ((left - tile->x) >> 2);
    setup->last_x = across.last - left;
    setup->last_y = down.last - top;
    unsigned present =
        mask_bits((across.first <= across.last) & (down.first <= down.last)) & ((1u << count) - 1);
    unsigned large =
        present & mask_bits(greater_int(spread_of(x), spread_of(y)) >= SMALL - STAMP * SUBPIXELS);

    vint x1 = x[1] - x[0], y1 = y[1] - y[0], x2 = x[2] - x[0], y2 = y[2] - y[0];
    vfloat area = to_float(exact_products(x1, y2, -x2, y1, splat_int(0), 0, 0));
    for (unsigned lanes = large; lanes; lanes &= lanes - 1) {
        int i = __builtin_ctz(lanes);
        area[i] = (float)((int64_t)x1[i] * y2[i] - (int64_t)x2[i] * y1[i]);
    }
    setup->drawn = present & mask_bits((area != 0.0f) & (area * (float)culled_sign(state) <= 0.0f));
    setup->front = state->clockwise_front ? area > 0.0f : area < 0.0f;

    vint first_x = left * SUBPIXELS, first_y = top * SUBPIXELS;
    set_edges(x, y, area < 0.0f, first_x + sample_x, first_y + sample_y, large, setup);
    if (tile->sample_count)
        set_sample_edges(tile, x, y, first_x + sample_x, first_y + sample_y, large, setup);

    /* An anchor far out in the guard band would cost the planes their low bits. */
    struct window window = batch->window;
    vint moves = bits_mask(large);
    vint anchor_x =
        pick_int(moves, confine_int(x[0], window.left * SUBPIXELS, window.right * SUBPIXELS), x[0]);
    vint anchor_y =
        pick_int(moves, confine_int(y[0], window.top * SUBPIXELS, window.bottom * SUBPIXELS), y[0]);
    setup->from_anchor[0] = to_float(first_x + SUBPIXELS / 2 - anchor_x) * (1.0f / SUBPIXELS);
    setup->from_anchor[1] = to_float(first_y + SUBPIXELS / 2 - anchor_y) * (1.0f / SUBPIXELS);

    const struct frame frame = {to_float(x1),
                                to_float(y1),
                                to_float(x2),
                                to_float(y2),
                                (float)SUBPIXELS / area,
                                large & setup->drawn,
                                anchor_x - x[0],
                                anchor_y - y[0]};
    struct planes *depths = &setup->fields[FIELD_DEPTH];
    plane_through(&frame, depth, depths);
    for (int s = 0; s < tile->sample_count; s++)
        setup->sample_depths[s] =
            depth_anchor(tile, depth, depths, tile[s].work->geometry->sample_x);
    depths->at_anchor = depth_anchor(tile, depth, depths, sample_x - SUBPIXELS / 2);
    plane_through(&frame, inverse_w, &setup->fields[FIELD_INVERSE_W]);
    set_varyings(batch, corners, &frame, inverse_w, setup);
}
