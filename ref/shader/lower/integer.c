/* SPIR-V's own instructions on integers. */
#include "shader/lower/formula.h"

#define SHIFT_DOWN(x, count) OP(UINT_SHIFT_RIGHT, x, INT(count))
#define MASKED(x, mask) OP(BIT_AND, x, INT(mask))

/* False in the picture, and a GPU's choice. Each has its own number, since equal instructions
 * are merged, and the second pass would make them choose alike. */
static vec at_will(struct lowering *l)
{
    return OP(LESS, FLOAT(1), OP(EITHER, FLOAT(0), FLOAT(2 + l->choices++)));
}

/* The limits change no value. They keep the range of an uncertain remainder inside its divisor. */
static vec signed_remainder(struct lowering *l, vec a, vec b)
{
    vec rest = OP(INT_SUB, a, OP(INT_MUL, b, OP(INT_DIV, a, b)));
    vec most = OP(INT_MAX, OP(INT_SUB, b, INT(1)), OP(INT_SUB, INT(-1), b));
    most = OP(INT_SELECT, OP(INT_EQUAL, b, INT(INT32_MIN)), INT(INT32_MAX), most);
    vec least = OP(INT_SELECT, OP(INT_LESS, a, INT(0)), OP(INT_SUB, INT(0), most), INT(0));
    return OP(INT_MAX, OP(INT_MIN, rest, most), least);
}

/* GLSL and Vulkan leave % undefined for a negative operand. GPUs give the dividend's sign or the
 * divisor's, and llvmpipe's OpenGL takes both operands as unsigned. */
static vec signed_modulus(struct lowering *l, vec a, vec b)
{
    vec rest = signed_remainder(l, a, b), zero = INT(0), backward = OP(INT_LESS, b, zero);
    vec opposed = OP(INT_SELECT, backward, OP(INT_LESS, zero, rest), OP(INT_LESS, rest, zero));
    vec modulus = OP(INT_SELECT, opposed, OP(INT_ADD, rest, b), rest);
    /* The factor undoes b's rounding. */
    vec most =
        OP(MUL, OP(FROM_INT, OP(INT_SELECT, backward, INT(INT32_MAX), b)), FLOAT(1 + 0x1p-22f));
    vec anything =
        OP(TO_INT, OP(EITHER, OP(EITHER, OP(FROM_INT, rest), OP(SUB, FLOAT(0), most)), most));
    vec undefined = OP(OR, OP(INT_LESS, a, zero), backward);
    return OP(INT_SELECT, OP(AND, undefined, at_will(l)), anything, modulus);
}

static vec unsigned_modulus(struct lowering *l, vec a, vec b)
{
    vec rest = OP(INT_SUB, a, OP(INT_MUL, b, OP(UINT_DIV, a, b)));
    vec limited = OP(INT_MAX, OP(INT_MIN, rest, OP(INT_SUB, b, INT(1))), INT(0));
    return OP(INT_SELECT, OP(INT_LESS, INT(0), b), limited, rest);
}

/* Sums of neighbouring bits, then of pairs, nibbles and bytes. */
vec plumb_lower_bit_count(struct lowering *l, vec x)
{
    static const int32_t masks[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0xffff};
    for (int i = 0; i < 5; i++)
        x = OP(INT_ADD, MASKED(x, masks[i]), MASKED(SHIFT_DOWN(x, 1 << i), masks[i]));
    return x;
}

static vec reverse_bits(struct lowering *l, vec x)
{
    for (int width = 1; width < 32; width *= 2) {
        uint32_t mask = UINT32_MAX / ((1u << width) + 1); /* runs of `width` ones and zeros */
        x = OP(BIT_OR, OP(SHIFT_LEFT, MASKED(x, mask), INT(width)),
               MASKED(SHIFT_DOWN(x, width), mask));
    }
    return x;
}

static vec extract_field(struct lowering *l, const struct spv_op *op, enum plumb_op shift_down)
{
    vec count = OPERAND(2), spare = OP(INT_SUB, INT(32), count);
    const vec at_top[] = {OP(SHIFT_LEFT, OPERAND(0), OP(INT_SUB, spare, OPERAND(1))), spare};
    return OP(INT_SELECT, OP(INT_EQUAL, count, INT(0)), INT(0),
              plumb_map(l->program, shift_down, at_top));
}

static vec insert_field(struct lowering *l, const struct spv_op *op)
{
    vec base = OPERAND(0), offset = OPERAND(2), count = OPERAND(3);
    vec ones = OP(INT_SELECT, OP(INT_EQUAL, count, INT(0)), INT(0),
                  OP(UINT_SHIFT_RIGHT, INT(-1), OP(INT_SUB, INT(32), count)));
    vec changes = OP(BIT_XOR, base, OP(SHIFT_LEFT, OPERAND(1), offset));
    return OP(BIT_XOR, base, OP(BIT_AND, changes, OP(SHIFT_LEFT, ones, offset)));
}

/* The upper word of a product, by long multiplication in 16-bit digits. */
static vec upper_product(struct lowering *l, vec a, vec b, bool is_signed)
{
    vec a0 = MASKED(a, 0xffff), a1 = SHIFT_DOWN(a, 16);
    vec b0 = MASKED(b, 0xffff), b1 = SHIFT_DOWN(b, 16);
    vec first = OP(INT_ADD, OP(INT_MUL, a1, b0), SHIFT_DOWN(OP(INT_MUL, a0, b0), 16));
    vec second = OP(INT_ADD, OP(INT_MUL, a0, b1), MASKED(first, 0xffff));
    vec upper = OP(INT_ADD, OP(INT_MUL, a1, b1),
                   OP(INT_ADD, SHIFT_DOWN(first, 16), SHIFT_DOWN(second, 16)));
    if (!is_signed)
        return upper;
    vec excess = OP(INT_ADD, OP(BIT_AND, OP(INT_SHIFT_RIGHT, a, INT(31)), b),
                    OP(BIT_AND, OP(INT_SHIFT_RIGHT, b, INT(31)), a));
    return OP(INT_SUB, upper, excess);
}

static bool extended(struct lowering *l, const struct spv_op *op)
{
    vec a = OPERAND(0), b = OPERAND(1), lower, upper;
    if (op->code == SpvOpIAddCarry || op->code == SpvOpISubBorrow) {
        bool adds = op->code == SpvOpIAddCarry;
        lower = adds ? OP(INT_ADD, a, b) : OP(INT_SUB, a, b);
        upper = OP(INT_SELECT, OP(UINT_LESS, adds ? lower : a, b), INT(1), INT(0));
    } else {
        lower = OP(INT_MUL, a, b);
        upper = upper_product(l, a, b, op->code == SpvOpSMulExtended);
    }
    plumb_lower_give_two(l, op, lower, upper);
    return true;
}

/* On 16 bits, a shift uses only the low four bits of its count. */
static vec or_short_shift(struct lowering *l, enum plumb_op shift, const vec operands[2],
                          vec result)
{
    if (plumb_program_profile(l->program)->allow.mediump_ulp == 0)
        return result;
    const vec shorter[] = {operands[0], MASKED(operands[1], 15)};
    vec differs = OP(AND, OP(UINT_LESS, INT(15), operands[1]), at_will(l));
    return OP(INT_SELECT, differs, plumb_map(l->program, shift, shorter), result);
}

bool plumb_lower_integer(struct lowering *l, const struct spv_op *op)
{
    static const struct {
        SpvOp code;
        enum plumb_op op;
        bool swapped, negated;
    } binary[] = {
        {SpvOpIAdd, PLUMB_OP_INT_ADD, false, false},
        {SpvOpISub, PLUMB_OP_INT_SUB, false, false},
        {SpvOpIMul, PLUMB_OP_INT_MUL, false, false},
        {SpvOpSDiv, PLUMB_OP_INT_DIV, false, false},
        {SpvOpUDiv, PLUMB_OP_UINT_DIV, false, false},
        {SpvOpBitwiseAnd, PLUMB_OP_BIT_AND, false, false},
        {SpvOpBitwiseOr, PLUMB_OP_BIT_OR, false, false},
        {SpvOpBitwiseXor, PLUMB_OP_BIT_XOR, false, false},
        {SpvOpShiftLeftLogical, PLUMB_OP_SHIFT_LEFT, false, false},
        {SpvOpShiftRightLogical, PLUMB_OP_UINT_SHIFT_RIGHT, false, false},
        {SpvOpShiftRightArithmetic, PLUMB_OP_INT_SHIFT_RIGHT, false, false},
        {SpvOpIEqual, PLUMB_OP_INT_EQUAL, false, false},
        {SpvOpINotEqual, PLUMB_OP_INT_EQUAL, false, true},
        {SpvOpSLessThan, PLUMB_OP_INT_LESS, false, false},
        {SpvOpSGreaterThan, PLUMB_OP_INT_LESS, true, false},
        {SpvOpSLessThanEqual, PLUMB_OP_INT_LESS, true, true},
        {SpvOpSGreaterThanEqual, PLUMB_OP_INT_LESS, false, true},
        {SpvOpULessThan, PLUMB_OP_UINT_LESS, false, false},
        {SpvOpUGreaterThan, PLUMB_OP_UINT_LESS, true, false},
        {SpvOpULessThanEqual, PLUMB_OP_UINT_LESS, true, true},
        {SpvOpUGreaterThanEqual, PLUMB_OP_UINT_LESS, false, true},
    };
    for (size_t i = 0; i < sizeof binary / sizeof *binary; i++) {
        if (binary[i].code != op->code)
            continue;
        const vec operands[] = {OPERAND(binary[i].swapped), OPERAND(!binary[i].swapped)};
        vec result = plumb_map(l->program, binary[i].op, operands);
        if (op->code >= SpvOpShiftRightLogical && op->code <= SpvOpShiftLeftLogical &&
            spv_id(l->module, op->result)->marks.relaxed)
            result = or_short_shift(l, binary[i].op, operands, result);
        return give(l, op, binary[i].negated ? OP(NOT, result) : result);
    }
    switch (op->code) {
    case SpvOpSNegate: return give(l, op, OP(INT_SUB, INT(0), OPERAND(0)));
    case SpvOpNot: return give(l, op, OP(INT_SUB, INT(-1), OPERAND(0)));
    case SpvOpSRem: return give(l, op, signed_remainder(l, OPERAND(0), OPERAND(1)));
    case SpvOpSMod: return give(l, op, signed_modulus(l, OPERAND(0), OPERAND(1)));
    case SpvOpUMod: return give(l, op, unsigned_modulus(l, OPERAND(0), OPERAND(1)));
    case SpvOpBitCount: return give(l, op, plumb_lower_bit_count(l, OPERAND(0)));
    case SpvOpBitReverse: return give(l, op, reverse_bits(l, OPERAND(0)));
    case SpvOpBitFieldSExtract: return give(l, op, extract_field(l, op, PLUMB_OP_INT_SHIFT_RIGHT));
    case SpvOpBitFieldUExtract: return give(l, op, extract_field(l, op, PLUMB_OP_UINT_SHIFT_RIGHT));
    case SpvOpBitFieldInsert: return give(l, op, insert_field(l, op));
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: return extended(l, op);
    default: return false;
    }
}
