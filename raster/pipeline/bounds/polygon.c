#include "pipeline/bounds/polygon.h"

#include <math.h>

static int axis_of_plane(int plane)
{
    return AT_Z - plane / 2;
}

static double inside_by(const struct batch *batch, int plane, const double *at)
{
    if (plane >= ALL_PLANES)
        return at[AT_DISTANCES + plane - ALL_PLANES];
    int axis = axis_of_plane(plane);
    /* With the depth clamp, a clipper must still cut somewhere just in front of the eye. */
    if (axis == AT_Z && batch->draw->state.depth.clamp)
        return plane % 2 ? 1 : at[AT_W] - 0x1p-20 * (fabs(at[AT_X]) + fabs(at[AT_Y]));
    if (axis == AT_Z)
        return plane % 2 ? at[AT_W] - at[AT_Z] : at[AT_Z];
    return (double)batch->scale[axis] * at[AT_W] + (plane % 2 ? -at[axis] : at[axis]);
}

/* A cut follows its edge's ends, but stays on its plane. */
static void inherit_slides(const struct batch *batch, int plane, const struct clip_corner *a,
                           const struct clip_corner *b, double from, double to,
                           struct clip_corner *made)
{
    for (int i = 0; i < OWN_SLIDE; i++) {
        double *slide = made->slides[i];
        for (int axis = 0; axis < 4; axis++)
            slide[axis] = (a->slides[i][axis] * to - b->slides[i][axis] * from) / (to - from);
        const double back = plane < ALL_PLANES ? inside_by(batch, plane, slide) / (from - to) : 0;
        for (int axis = 0; axis < 4; axis++)
            slide[axis] += (b->at[axis] - a->at[axis]) * back;
    }
    if (plane < NEAR_AND_FAR_PLANES)
        memcpy(made->slides[2 * plane + (from < 0)], made->slides[OWN_SLIDE], sizeof *made->slides);
}

static int cut(const struct batch *batch, int plane, const double errors[4],
               const struct clip_corner *corners, int count, struct clip_corner kept[MAX_CORNERS])
{
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MAX_CORNERS; i++) {
        const double *a = corners[i].at, *b = corners[(i + 1) % count].at;
        double from = inside_by(batch, plane, a), to = inside_by(batch, plane, b);
        if (from >= 0)
            kept[kept_count++] = corners[i];
        if (!(from * to < 0) || kept_count == MAX_CORNERS)
            continue;
        double share = from / (from - to),
               doubt =
                   plane >= ALL_PLANES
                       ? 0
                       : (errors[axis_of_plane(plane)] + plane % 2 * errors[AT_W]) / (from - to);
        for (int axis = 0; axis < AT_DISTANCES + batch->clip_count; axis++)
            kept[kept_count].at[axis] = a[axis] + (b[axis] - a[axis]) * share;
        for (int axis = 0; axis < 4; axis++)
            kept[kept_count].slides[OWN_SLIDE][axis] = (b[axis] - a[axis]) * doubt;
        inherit_slides(batch, plane, &corners[i], &corners[(i + 1) % count], from, to,
                       &kept[kept_count++]);
    }
    return kept_count;
}

void plumb_clipped_polygon(const struct batch *batch, const struct clip_triangle *triangle,
                           enum clip_planes planes, const double origin[2], struct polygon *polygon)
{
    const double *errors = triangle->errors;
    struct clip_corner corners[2][MAX_CORNERS];
    for (int i = 0; i < 3; i++) {
        corners[0][i] = (struct clip_corner){0};
        memcpy(corners[0][i].at, triangle->corners[i],
               (size_t)(AT_DISTANCES + batch->clip_count) * sizeof(double));
    }
    int count = 3, plane_count = (int)planes + (planes == ALL_PLANES ? batch->clip_count : 0);
    for (int plane = 0; plane < plane_count; plane++)
        count = cut(batch, plane, errors, corners[plane % 2], count, corners[1 - plane % 2]);

    polygon->count = count;
    memcpy(polygon->origin, origin, sizeof polygon->origin);
    for (int i = 0; i < count; i++) {
        const struct clip_corner *corner = &corners[plane_count % 2][i];
        const double inverse_w = 1 / corner->at[AT_W], *slide = corner->slides[OWN_SLIDE];
        polygon->clip[i] = *corner;
        for (int axis = 0; axis < 2; axis++) {
            double pixels = corner->at[axis] * inverse_w;
            polygon->corners[i][axis] = pixels - origin[axis];
            polygon->errors[i][axis] = (fabs(slide[axis] - pixels * slide[AT_W]) + errors[axis] +
                                        fabs(pixels) * errors[AT_W]) *
                                       fabs(inverse_w);
        }
    }
}
