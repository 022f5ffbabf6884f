/* Shader notation for built-in shaders, so that each reads like its formula.
 *
 * Every macro adds to the program of `s`, the function's `struct plumb_shading *`. An operand is a
 * `vec` or a C number. Control flow in C runs while the program is built, so a loop over a
 * parameter is unrolled, and a choice costs nothing. Include this after every other header. */
#ifndef PLUMB_RUN_NOTATION_H
#define PLUMB_RUN_NOTATION_H

#include <plumbline/edit.h>
#include <plumbline/run.h>

typedef struct plumb_vec vec;

static inline vec vec_from_vec(struct plumb_shading *s, vec value)
{
    (void)s;
    return value;
}

static inline vec vec_from_number(struct plumb_shading *s, double value)
{
    return plumb_scalar(plumb_float(s->program, (float)value));
}

static inline vec vec_from_uniform(struct plumb_shading *s, const char *name)
{
    const struct plumb_uniform *uniform = plumb_shading_uniform(s, name);
    if (uniform->count > 4)
        plumb_fail(s->error, PLUMB_BAD_INPUT, "the uniform '%s' may have 4 numbers at most", name);
    vec value = {uniform->count > 4 ? 4 : uniform->count, {0}};
    for (int i = 0; i < value.width; i++)
        value.at[i] = plumb_uniform_float(s->program, uniform->values[i]);
    return value;
}

/* A plan that was read from a file may hold any number here. */
static inline int vec_option(struct plumb_shading *s, const char *name)
{
    const float value = plumb_shading_uniform(s, name)->values[0];
    if (value >= 0 && value <= 64)
        return (int)value;
    plumb_fail(s->error, PLUMB_BAD_INPUT, "the uniform '%s' must be from 0 to 64", name);
    return 0;
}

static inline vec vec_transformed(struct plumb_shading *s, const char *matrix, vec value)
{
    const float *values = plumb_shading_uniform(s, matrix)->values;
    vec columns[4];
    for (int i = 0; i < value.width; i++)
        columns[i] = plumb_floats(s->program, value.width, values + (ptrdiff_t)i * value.width);
    return plumb_transform(s->program, columns, value);
}

static inline vec vec_size_of(struct plumb_shading *s, const char *input)
{
    struct plumb_binding image = plumb_shading_input(s, input);
    return plumb_floats(s->program, 2, (const float[]){(float)image.width, (float)image.height});
}

/* Zero stays zero, where normalize() would give NaN. */
static inline vec vec_direction(struct plumb_shading *s, vec value)
{
    vec floored[3] = {plumb_dot(s->program, value, value), vec_from_number(s, 1e-12)};
    vec squared[3] = {plumb_map(s->program, PLUMB_OP_MAX, floored)};
    vec scaled[3] = {value, plumb_map(s->program, PLUMB_OP_RSQRT, squared)};
    return plumb_map(s->program, PLUMB_OP_MUL, scaled);
}

/* An operation follows its last operand, which so tells an editor where it stands. */
static inline vec vec_marked(struct plumb_shading *s, vec value, const char *file, int line,
                             uint32_t position)
{
    plumb_mark_source(s->program, file, line, position);
    return value;
}

#define AS_VEC(x) _Generic((x), vec : vec_from_vec, default : vec_from_number)(s, (x))
#define V(x) vec_marked(s, AS_VEC(x), __FILE__, __builtin_LINE(), __COUNTER__)
#define STORED(x) plumb_edited_store(s->program, PLUMB_TYPE_FLOAT, V(x))
#define APPLY(op, ...) plumb_map(s->program, PLUMB_OP_##op, (const vec[3]){__VA_ARGS__})

/* `let` declares a value and `set` changes one. Both show in the stepper, with this line. */
#define here() plumb_locate(s->program, __FILE__, __builtin_LINE())
#define set(name, value)                     \
    (here(), (name) = STORED(value), here(), \
     plumb_name(s->program, #name, PLUMB_TYPE_FLOAT, (name).width, (name).at))
#define let(name, value)                               \
    vec name; /* NOLINT(bugprone-macro-parentheses) */ \
    set(name, value)

/* The stepper rests on this line, which made the colour. */
static inline void output_color(struct plumb_shading *s, int target, vec color, const char *file,
                                int line)
{
    plumb_locate(s->program, file, line);
    plumb_name(s->program, "output", PLUMB_TYPE_FLOAT, color.width, color.at);
    plumb_outputs(s->program, PLUMB_OUT_COLOR + 4 * target, color);
}

/* What the call provides. `option` is a C integer: a switch, or a whole number to loop over.
 * `number` is a C float, for leaving out what a uniform turns off. */
#define uniform(name) vec_from_uniform(s, name)
#define option(name) vec_option(s, name)
#define number(name) (plumb_shading_uniform(s, name)->values[0])
#define attribute(name) plumb_shading_attribute(s, #name)
#define varying(first, width) plumb_inputs(s->program, PLUMB_IN_VARYING + (first), width)
#define front_facing() plumb_inputs(s->program, PLUMB_IN_FRONT, 1)
#define pixel() plumb_inputs(s->program, PLUMB_IN_X, 2)
#define screen_uv() varying(0, 2)
#define tap(input, uv) plumb_texture(s->program, plumb_shading_picture(s, input), V(uv))
#define tap_top_level(input, uv) \
    plumb_texture_lod(s->program, plumb_shading_picture(s, input), V(uv), 0)
#define size_of(input) vec_size_of(s, input)
#define transform(matrix, value) vec_transformed(s, matrix, value)

#define out_position(value) (here(), plumb_outputs(s->program, PLUMB_OUT_POSITION, STORED(value)))
#define out_varying(first, value) \
    (here(), plumb_outputs(s->program, PLUMB_OUT_VARYING + (first), value))
#define out_color(target, value) \
    (here(), output_color(s, target, STORED(value), __FILE__, __builtin_LINE()))
#define discard_if(condition) (here(), plumb_outputs(s->program, PLUMB_OUT_DISCARD, condition))

#define part(value, letters) plumb_swizzle(value, #letters)
#define join(a, b) plumb_join(V(a), V(b))

#define add(a, b) APPLY(ADD, V(a), V(b))
#define sub(a, b) APPLY(SUB, V(a), V(b))
#define mul(a, b) APPLY(MUL, V(a), V(b))
#define over(a, b) APPLY(DIV, V(a), V(b))
#define minimum(a, b) APPLY(MIN, V(a), V(b))
#define maximum(a, b) APPLY(MAX, V(a), V(b))
#define mix(a, b, t) APPLY(MIX, V(a), V(b), V(t))
#define power(x, y) APPLY(POW, V(x), V(y))
#define absolute(x) APPLY(ABS, V(x))
#define ceiling(x) APPLY(CEIL, V(x))
#define sine(x) APPLY(SIN, V(x))
#define cosine(x) APPLY(COS, V(x))
#define root(x) APPLY(SQRT, V(x))
#define less(a, b) APPLY(LESS, V(a), V(b))
#define equal(a, b) APPLY(EQUAL, V(a), V(b))
#define both(a, b) APPLY(AND, a, b)
#define negate(a) APPLY(NOT, a)
#define choose(condition, yes, no) APPLY(SELECT, condition, V(yes), V(no))
#define clamp(x, low, high) plumb_clamp(s->program, V(x), V(low), V(high))
#define dot(a, b) plumb_dot(s->program, V(a), V(b))
#define length(a) plumb_length(s->program, a)
#define saturate(x) clamp(x, 0, 1)
#define direction(a) vec_direction(s, a)

/* For an effect's tables. */
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PARAMETERS(table) \
    .parameters = (table), .parameter_count = (int)(sizeof(table) / sizeof *(table))

#endif
