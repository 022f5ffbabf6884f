/* A recipe as LLVM's IR: a loop over vectors, which calls a stencil for each step. Each result has
 * a variable, which LLVM turns into registers once the stencils are inlined. */
#include "generate/recipe.h"

#include <stdio.h>
#include <stdlib.h>

struct ir {
    FILE *out;
    const struct recipe *recipe;
    const char *reading; /* the stencils' prefix */
    int lanes, ends;
    /* The vectors that one turn takes side by side, since one alone waits for its own results. The
     * two ends of a range do as well. */
    int strands;
};

#define WRITE(...) fprintf(ir->out, __VA_ARGS__)

/* Others are moves. */
static bool has_stencil(int32_t op)
{
    return op < PLUMB_OP_CONSTANT || op >= OP_FROM_BYTE;
}

static const struct plumb_op_info *stencil_of(int32_t op)
{
    static const struct plumb_op_info own[] = {{"from_byte", 2, PLUMB_TYPE_FLOAT},
                                               {"from_halves", 2, PLUMB_TYPE_FLOAT},
                                               {"whole_quotient", 3, PLUMB_TYPE_FLOAT}};
    return op >= OP_FROM_BYTE ? &own[op - OP_FROM_BYTE] : plumb_op_info((enum plumb_op)op);
}

static void declare(const struct ir *ir)
{
    const struct recipe *recipe = ir->recipe;
    bool declared[RECIPE_OPS] = {0}, has_allowances[PLUMB_OP_CONSTANT][8] = {{0}};
    WRITE("declare void @%s_move(ptr, ptr)\ndeclare void @splat_lanes(ptr, i32)\n"
          "declare void @quad_lanes(ptr, ptr, i32)\ndeclare i64 @any_live(i32, ptr, i64)\n"
          "declare ptr @find_texels(ptr, i64, i64)\ndeclare i64 @llvm.cttz.i64(i64, i1)\n",
          ir->reading);
    for (const struct recipe_step *step = recipe->steps; step < recipe->steps + recipe->step_count;
         step++) {
        if (!has_stencil(step->op))
            continue;
        if (!declared[step->op])
            WRITE(recipe->ranges ? "declare i32 @range_%s(ptr, ptr, ptr, ptr, ptr)\n"
                                 : "declare void @value_%s(ptr, ptr, ptr, ptr)\n",
                  stencil_of(step->op)->name);
        declared[step->op] = true;
        if (!recipe->ranges || has_allowances[step->op][step->immediate])
            continue;
        has_allowances[step->op][step->immediate] = true;
        const struct plumb_allowances allow =
            plumb_allowances_for(&recipe->allow, (enum plumb_op)step->op, step->immediate);
        WRITE("@allow.%d.%d = private constant [%zu x i8] c\"", step->op, step->immediate,
              sizeof allow);
        for (size_t i = 0; i < sizeof allow; i++)
            WRITE("\\%02x", ((const uint8_t *)&allow)[i]);
        WRITE("\", align 8\n");
    }
}

/* Variable %v.STEP.STRAND holds a result, and %in.STRAND.OPERAND a number that is spread. */
static void open_function(const struct ir *ir, const char *name)
{
    WRITE("define i64 @%s(ptr noalias %%registers, ptr %%parameters, ptr %%live, i64 %%vectors, "
          "ptr %%texels) nounwind {\nentry:\n",
          name);
    for (int strand = 0; strand < ir->strands; strand++) {
        for (int i = 0; i < ir->recipe->step_count; i++)
            WRITE("%%v.%d.%d = alloca [%d x i32], align 64\n", i, strand, RANGE_ROW);
        for (int i = 0; i < 3; i++)
            WRITE("%%in.%d.%d = alloca [%d x i32], align 64\n", strand, i, RANGE_ROW);
    }
    WRITE("br label %%turn\nturn:\n%%left.0 = phi i64 [%%vectors, %%entry], [%%left.%d, %%turn]\n"
          "%%misused.0 = phi i64 [0, %%entry], [%%misused.%d, %%turn]\n",
          ir->strands, ir->recipe->step_count);
}

/* A strand with no vector left takes the first's again. */
static void take_vector(const struct ir *ir, int s)
{
    const int to_a_row = ROW / ir->lanes;
    WRITE("%%lowest.%d = call i64 @llvm.cttz.i64(i64 %%left.%d, i1 0)\n", s, s);
    WRITE("%%none.%d = icmp eq i64 %%left.%d, 0\n", s, s);
    WRITE("%%n.%d = select i1 %%none.%d, i64 %%lowest.0, i64 %%lowest.%d\n", s, s, s);
    WRITE("%%below.%d = sub i64 %%left.%d, 1\n", s, s);
    WRITE("%%left.%d = and i64 %%left.%d, %%below.%d\n", s + 1, s, s);
    WRITE("%%row.%d = udiv i64 %%n.%d, %d\n%%part.%d = urem i64 %%n.%d, %d\n", s, s, to_a_row, s, s,
          to_a_row);
    WRITE("%%lines.%d = getelementptr i32, ptr %%registers, i64 %%row.%d\n", s, s);
    WRITE("%%columns.%d = getelementptr [%d x i32], ptr %%registers, i64 %%part.%d\n", s, ir->lanes,
          s);
    if (ir->ends == 1)
        WRITE("%%block.%d = getelementptr [%d x i32], ptr %%registers, i64 %%n.%d\n", s, ir->lanes,
              s);
    else
        WRITE("%%block.%d = getelementptr [%d x i32], ptr %%columns.%d, i64 %%row.%d\n", s,
              RANGE_ROW, s, s);
}

/* Makes %NAME.ID point into the register whose offset is a parameter, from %BASE.STRAND. */
static void find_register(const struct ir *ir, const char *name, const char *id, const char *base,
                          int strand, int parameter)
{
    WRITE("%%at.%s = getelementptr i32, ptr %%parameters, i64 %d\n", id, parameter);
    WRITE("%%offset.%s = load i32, ptr %%at.%s, !invariant.load !{}\n", id, id);
    WRITE("%%%s.%s = getelementptr i32, ptr %%%s.%d, i32 %%offset.%s\n", name, id, base, strand,
          id);
}

/* `id` is STEP.STRAND.OPERAND. */
static void spread_end(const struct ir *ir, const char *id, struct source source, int end)
{
    const int32_t at = end ? source.high : source.at;
    WRITE("%%end.%s.%d = getelementptr i32, ptr %%p.%s, i64 %d\n", id, end, id, end * ROW);
    if (source.kind == FROM_LITERAL) {
        WRITE("call void @splat_lanes(ptr %%end.%s.%d, i32 %d)\n", id, end, at);
        return;
    }
    if (source.kind == FROM_LINES)
        WRITE("%%at.%s.%d = getelementptr i32, ptr %%line.%s, i64 %d\n", id, end, id, end * ROW);
    else
        WRITE("%%at.%s.%d = getelementptr i32, ptr %%parameters, i64 %d\n", id, end, at);
    WRITE("%%word.%s.%d = load i32, ptr %%at.%s.%d\n", id, end, id, end);
    WRITE("call void @splat_lanes(ptr %%end.%s.%d, i32 %%word.%s.%d)\n", id, end, id, end);
}

/* Makes %p.STEP.STRAND.OPERAND point at it. */
static void find_operand(const struct ir *ir, int index, int strand, int operand)
{
    const struct source source = ir->recipe->steps[index].sources[operand];
    char id[40];
    snprintf(id, sizeof id, "%d.%d.%d", index, strand, operand);
    if (source.kind == FROM_STEP) {
        WRITE("%%p.%s = getelementptr i32, ptr %%v.%d.%d, i64 0\n", id, source.at, strand);
    } else if (source.kind == FROM_TEXELS) {
        WRITE("%%p.%s = call ptr @find_texels(ptr %%texels, i64 %d, i64 %%n.%d)\n", id, source.at,
              strand);
    } else if (source.kind == FROM_BLOCK || source.kind == FROM_COLUMNS) {
        find_register(ir, "p", id, source.kind == FROM_BLOCK ? "block" : "columns", strand,
                      source.at);
    } else {
        if (source.kind == FROM_LINES)
            find_register(ir, "line", id, "lines", strand, source.at);
        WRITE("%%p.%s = getelementptr i32, ptr %%in.%d.%d, i64 0\n", id, strand, operand);
        for (int end = 0; end < ir->ends; end++)
            spread_end(ir, id, source, end);
    }
}

static void call_stencil(const struct ir *ir, int i, int s)
{
    const struct recipe_step *step = &ir->recipe->steps[i];
    const int operands = !has_stencil(step->op) ? 1
                         : ir->recipe->ranges   ? 3
                                                : stencil_of(step->op)->operands;
    for (int operand = 0; operand < operands; operand++)
        find_operand(ir, i, s, operand);
    if (step->op == OP_SPREAD) {
        WRITE("call void @%s_move(ptr %%v.%d.%d, ptr %%p.%d.%d.0)\n", ir->reading, i, s, i, s);
    } else if (step->op == PLUMB_OP_QUAD) {
        for (int end = 0; end < ir->ends; end++) {
            WRITE("%%from.%d.%d.%d = getelementptr i32, ptr %%p.%d.%d.0, i64 %d\n", i, s, end, i, s,
                  end * ROW);
            WRITE("%%to.%d.%d.%d = getelementptr i32, ptr %%v.%d.%d, i64 %d\n", i, s, end, i, s,
                  end * ROW);
            WRITE("call void @quad_lanes(ptr %%to.%d.%d.%d, ptr %%from.%d.%d.%d, i32 %d)\n", i, s,
                  end, i, s, end, step->immediate);
        }
    } else {
        if (ir->recipe->ranges)
            WRITE("%%lanes.%d = ", i);
        WRITE("call %s @%s_%s(ptr %%v.%d.%d", ir->recipe->ranges ? "i32" : "void", ir->reading,
              stencil_of(step->op)->name, i, s);
        for (int operand = 0; operand < 3; operand++)
            WRITE(", ptr %%p.%d.%d.%d", i, s, operand < operands ? operand : 0);
        if (ir->recipe->ranges)
            WRITE(", ptr @allow.%d.%d", step->op, step->immediate);
        WRITE(")\n");
    }
}

/* Two strands may have one vector, so both read before either stores. */
static void write_step(const struct ir *ir, int i)
{
    const struct recipe_step *step = &ir->recipe->steps[i];
    for (int s = 0; s < ir->strands; s++)
        call_stencil(ir, i, s);
    for (int s = 0; step->result >= 0 && s < ir->strands; s++) {
        char id[40];
        snprintf(id, sizeof id, "%d.%d.result", i, s);
        find_register(ir, "out", id, "block", s, step->result);
        WRITE("call void @%s_move(ptr %%out.%s, ptr %%v.%d.%d)\n", ir->reading, id, i, s);
    }
    if (ir->recipe->ranges && step->op < PLUMB_OP_CONSTANT) {
        WRITE("%%any.%d = call i64 @any_live(i32 %%lanes.%d, ptr %%live, i64 %%n.0)\n", i, i);
        WRITE("%%bit.%d = shl i64 %%any.%d, %d\n", i, i, i);
        WRITE("%%misused.%d = or i64 %%misused.%d, %%bit.%d\n", i + 1, i, i);
    } else {
        WRITE("%%misused.%d = or i64 %%misused.%d, 0\n", i + 1, i);
    }
}

char *plumb_recipe_ir(const struct recipe *recipe, int lanes, const char *name)
{
    char *text = NULL;
    size_t size;
    const struct ir *ir = &(struct ir){open_memstream(&text, &size),
                                       recipe,
                                       recipe->ranges ? "range" : "value",
                                       lanes,
                                       recipe->ranges ? 2 : 1,
                                       recipe->ranges ? 1 : 2};
    if (!ir->out)
        return NULL;
    declare(ir);
    open_function(ir, name);
    for (int strand = 0; strand < ir->strands; strand++)
        take_vector(ir, strand);
    for (int i = 0; i < recipe->step_count; i++)
        write_step(ir, i);
    WRITE("%%more = icmp ne i64 %%left.%d, 0\nbr i1 %%more, label %%turn, label %%done\n"
          "done:\nret i64 %%misused.%d\n}\n",
          ir->strands, recipe->step_count);
    const bool failed = ferror(ir->out);
    if (fclose(ir->out) == 0 && !failed)
        return text;
    free(text);
    return NULL;
}
