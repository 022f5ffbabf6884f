/* Everything is homogeneous, as in edges.h. A corner that the near plane made is very uncertain on
 * the screen, but the shape of its piece is not. */
#include "pipeline/bounds/creases.h"

#include <math.h>

/* A side's function is line[0] * x + line[1] * y + line[2], and each is off by up to its error. */
struct side {
    double line[3], errors[3];
};

/* A corner as (x, y, w) from the polygon's origin. Its slides lie in the triangle's plane. */
struct place {
    double at[3], errors[3], slides[SLIDES][3];
    double reach[3]; /* the errors and all the slides */
};

static void from_origin(const struct polygon *polygon, const double *clip, double seen[3])
{
    for (int axis = 0; axis < 2; axis++)
        seen[axis] = clip[axis] - polygon->origin[axis] * clip[AT_W];
    seen[2] = clip[AT_W];
}

static struct place place_of(const struct polygon *polygon, int corner,
                             const struct corner_errors *errors)
{
    struct place place;
    from_origin(polygon, polygon->clip[corner].at, place.at);
    place.errors[2] = errors->place[AT_W];
    for (int axis = 0; axis < 2; axis++)
        place.errors[axis] = errors->place[axis] + fabs(polygon->origin[axis]) * place.errors[2] +
                             errors->pixels * fabs(place.at[2]);
    memcpy(place.reach, place.errors, sizeof place.reach);
    for (int i = 0; i < SLIDES; i++) {
        from_origin(polygon, polygon->clip[corner].slides[i], place.slides[i]);
        for (int axis = 0; axis < 3; axis++)
            place.reach[axis] += fabs(place.slides[i][axis]);
    }
    return place;
}

/* How far a corner's doubts may change its product with `line`. */
static double change_in(const struct place *place, const double line[3])
{
    double change = 0;
    for (int axis = 0; axis < 3; axis++)
        change += place->errors[axis] * fabs(line[axis]);
    for (int i = 0; i < SLIDES; i++)
        change += fabs(place->slides[i][0] * line[0] + place->slides[i][1] * line[1] +
                       place->slides[i][2] * line[2]);
    return change;
}

static struct side side_between(const struct place *a, const struct place *b)
{
    struct side side;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        double for_a[3] = {0}, for_b[3] = {0};
        for_a[j] = b->at[k];
        for_a[k] = -b->at[j];
        for_b[j] = a->at[k];
        for_b[k] = -a->at[j];
        side.line[i] = a->at[j] * b->at[k] - a->at[k] * b->at[j];
        side.errors[i] = change_in(a, for_a) + change_in(b, for_b) + a->reach[j] * b->reach[k] +
                         a->reach[k] * b->reach[j];
    }
    return side;
}

/* The distance outside a side, and all that it may be off by in the tile, with `beyond`
 * and with what snapping adds to a pixel. */
static struct limit limit_from(const struct side *side, double outward, double beyond)
{
    const double steepest =
        fmax(fabs(side->line[0]) + side->errors[0], fabs(side->line[1]) + side->errors[1]);
    const double scale = steepest > 0 ? 1 / steepest : 0,
                 doubt = beyond + side->errors[2] + (side->errors[0] + side->errors[1]) * TILE;
    return (struct limit){(float)(side->line[0] * outward * scale),
                          (float)(side->line[1] * outward * scale),
                          (float)(side->line[2] * outward * scale), (float)(doubt * scale + 0.125)};
}

/* A corner's weight, over w, is the opposite side's function over the determinant. */
static struct crease crease_of(const struct place *places[3], const double depth_errors[3])
{
    double determinant = 0, change = 0, slopes[2] = {0};
    struct side sides[3];
    for (int i = 0; i < 3; i++) {
        sides[i] = side_between(places[(i + 1) % 3], places[(i + 2) % 3]);
        determinant += sides[i].line[2] * places[i]->at[2];
        change += change_in(places[i], sides[i].line);
        for (int axis = 0; axis < 3; axis++)
            change += places[i]->reach[axis] * sides[i].errors[axis] / 2;
        for (int axis = 0; axis < 2; axis++)
            slopes[axis] += depth_errors[i] * (fabs(sides[i].line[axis]) + sides[i].errors[axis]);
    }
    const double least = fabs(determinant) - change;
    struct crease crease = {.slope =
                                least > 0 ? (float)(fmax(slopes[0], slopes[1]) / least) : INFINITY};
    /* A piece that may face either way reaches as far outside each side as it may be wide. */
    for (int i = 0; i < 3; i++)
        crease.sides[i] = limit_from(&sides[i], determinant < 0 ? 1 : -1,
                                     least > 0 ? 0 : 2 * change / fabs(places[i]->at[2]));
    return crease;
}

/* Which fan a GPU makes is its own affair, so any three corners may be a piece. */
bool plumb_add_creases(struct creases *creases, const struct polygon *polygon,
                       const struct corner_errors *errors)
{
    struct place places[MAX_CORNERS];
    double depths[MAX_CORNERS]; /* their errors, times w */
    for (int i = 0; i < polygon->count; i++) {
        places[i] = place_of(polygon, i, errors);
        const double w = fabs(places[i].at[2]) + places[i].reach[2];
        depths[i] = errors->clip + errors->fixed * w +
                    errors->share * (fabs(polygon->clip[i].at[AT_Z]) + errors->offset * w);
    }
    for (int i = 0; i < polygon->count; i++) {
        for (int j = i + 1; j < polygon->count; j++) {
            for (int k = j + 1; k < polygon->count; k++) {
                if (creases->count == MOST_CREASES)
                    return false;
                creases->at[creases->count++] =
                    crease_of((const struct place *[]){&places[i], &places[j], &places[k]},
                              (const double[]){depths[i], depths[j], depths[k]});
            }
        }
    }
    return true;
}
