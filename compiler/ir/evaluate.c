#include "asterism_strict.h"

#include "ir/evaluate.h"

#include "ir/build.h"
#include "ir/fold.h"

#include "asterism_number.h"
#include "asterism_trig.h"

enum { MOST_SCALAR_OPERANDS = 7 };

bool same_bits(float left, float right)
{
    return ast_float_bits(left) == ast_float_bits(right);
}

static bool compare_constants(Program *program, const Expression *left, const Expression *right, bool by_bits)
{
    const Type *type = left->type;
    switch (type->kind) {
    case TYPE_FLOAT:
        return by_bits ? same_bits(left->constant.real, right->constant.real)
                       : left->constant.real == right->constant.real;
    case TYPE_TEXT:
    case TYPE_LITERAL:
        return string_equal(left->constant.text, right->constant.text);
    case TYPE_VECTOR:
    case TYPE_STRUCT:
    case TYPE_ARRAY: {
        size_t count = left->constant.items.count > 0 ? left->constant.items.count : right->constant.items.count;
        for (size_t at = 0; at < count; at++)
            if (!compare_constants(program, constant_item(program, left, at), constant_item(program, right, at),
                                   by_bits))
                return false;
        return true;
    }
    default:
        return left->constant.integer == right->constant.integer;
    }
}

bool same_constant(Program *program, const Expression *left, const Expression *right)
{
    bool same_type =
        left->type->kind == TYPE_ENTITY ? right->type->kind == TYPE_ENTITY : type_equal(left->type, right->type);
    return left == right || (same_type && compare_constants(program, left, right, true));
}

const char *constant_text(Program *program, const Expression *constant)
{
    char bytes[64];
    ast_writer writer = ast_write_to(bytes, sizeof bytes - 1);
    int32_t whole = constant->constant.integer;
    Strings parts = {0};
    switch (constant->type->kind) {
    case TYPE_BOOL:
        ast_write_bool(&writer, whole != 0);
        break;
    case TYPE_INT:
        ast_write_int(&writer, whole);
        break;
    case TYPE_FLOAT:
        ast_write_float(&writer, constant->constant.real);
        break;
    case TYPE_COLOR:
        ast_write_color(&writer, (uint32_t)whole);
        break;
    case TYPE_ENUM:
        return whole < constant->type->length ? constant->type->values.items[whole] : "";
    case TYPE_VECTOR:
        for (size_t at = 0; at < (size_t)constant->type->length; at++)
            PUSH(program->arena, parts, constant_text(program, constant_item(program, constant, at)));
        return string_format(program->arena, "(%s)", string_join(program->arena, parts, ", "));
    default:
        return constant->constant.text;
    }
    return string_format(program->arena, "%s", bytes);
}

static Expression *evaluate_floats(Program *program, const Expression *operation, ast_fault *fault)
{
    float x[MOST_SCALAR_OPERANDS] = {0};
    EACH (Expression *, operand, operation->operands)
        x[operand_index] = operand->constant.real;
    switch (operation->operation) {
    case OP_ADD:
        return make_float(program, x[0] + x[1]);
    case OP_SUBTRACT:
        return make_float(program, x[0] - x[1]);
    case OP_MULTIPLY:
        return make_float(program, x[0] * x[1]);
    case OP_DIVIDE:
        return make_float(program, x[0] / x[1]);
    case OP_MODULO:
        return make_float(program, ast_modulo_float(x[0], x[1]));
    case OP_NEGATE:
        return make_float(program, -x[0]);
    case OP_ABS:
        return make_float(program, ast_abs_float(x[0]));
    case OP_SIGN:
        return make_float(program, ast_sign_float(x[0]));
    case OP_MIN:
        return make_float(program, ast_min_float(x[0], x[1]));
    case OP_MAX:
        return make_float(program, ast_max_float(x[0], x[1]));
    case OP_SQRT:
        return make_float(program, ast_sqrt(x[0]));
    case OP_SIN:
        return make_float(program, ast_sin(x[0]));
    case OP_COS:
        return make_float(program, ast_cos(x[0]));
    case OP_ATAN2:
        return make_float(program, ast_atan2(x[0], x[1]));
    case OP_FLOOR:
        return make_int(program, ast_floor(fault, x[0], ""));
    case OP_CEIL:
        return make_int(program, ast_ceil(fault, x[0], ""));
    case OP_ROUND:
        return make_int(program, ast_round(fault, x[0], ""));
    case OP_RANK:
        return make_int(program, ast_rank(x[0]));
    case OP_LESS:
        return make_bool(program, x[0] < x[1]);
    case OP_LESS_EQUAL:
        return make_bool(program, x[0] <= x[1]);
    case OP_GREATER:
        return make_bool(program, x[0] > x[1]);
    case OP_GREATER_EQUAL:
        return make_bool(program, x[0] >= x[1]);
    case OP_OVERLAP:
        return make_bool(program, ast_overlap(x[0], x[1], x[2], x[3]));
    case OP_WITHIN:
        return make_bool(program, operation->operands.count == MOST_SCALAR_OPERANDS
                                      ? ast_within3(x[0], x[1], x[2], x[3], x[4], x[5], x[6])
                                      : ast_within2(x[0], x[1], x[2], x[3], x[4]));
    default:
        return NULL;
    }
}

static Expression *evaluate_wholes(Program *program, const Expression *operation, ast_fault *fault)
{
    int32_t x[MOST_SCALAR_OPERANDS] = {0};
    EACH (Expression *, operand, operation->operands)
        x[operand_index] = operand->constant.integer;
    switch (operation->operation) {
    case OP_ADD:
        return make_int(program, ast_add(fault, x[0], x[1], ""));
    case OP_SUBTRACT:
        return make_int(program, ast_subtract(fault, x[0], x[1], ""));
    case OP_MULTIPLY:
        return make_int(program, ast_multiply(fault, x[0], x[1], ""));
    case OP_DIV:
        return make_int(program, ast_div(fault, x[0], x[1], ""));
    case OP_MODULO:
        return make_int(program, ast_modulo(fault, x[0], x[1], ""));
    case OP_ABS:
        return make_int(program, ast_abs(fault, x[0], ""));
    case OP_SIGN:
        return make_int(program, ast_sign_int(x[0]));
    case OP_MIN:
        return make_int(program, ast_min_int(x[0], x[1]));
    case OP_MAX:
        return make_int(program, ast_max_int(x[0], x[1]));
    case OP_INDEX:
        return make_int(program, ast_index(fault, x[0], x[1], ""));
    case OP_COMPLEMENT:
        return make_int(program, ~x[0]);
    case OP_TO_FLOAT:
        return make_float(program, (float)x[0]);
    case OP_CAST:
        return make_whole(program, operation->type, x[0]);
    case OP_LESS:
        return make_bool(program, x[0] < x[1]);
    case OP_LESS_EQUAL:
        return make_bool(program, x[0] <= x[1]);
    case OP_GREATER:
        return make_bool(program, x[0] > x[1]);
    case OP_GREATER_EQUAL:
        return make_bool(program, x[0] >= x[1]);
    case OP_NOT:
        return make_bool(program, x[0] == 0);
    case OP_ALIVE:
    case OP_IN_TABLE:
        return make_bool(program, false);
    case OP_MAKE_COLOR:
        return make_whole(program, &type_color, (int32_t)ast_make_color(x[0], x[1], x[2], x[3]));
    case OP_COLOR_LEVEL:
        return make_int(program, ast_color_level((uint32_t)x[0], x[1]));
    default:
        return NULL;
    }
}

static Expression *evaluate_text(Program *program, const Expression *operation)
{
    Expression *text = operation->operands.items[0];
    ast_view view = ast_view_of(text->constant.text);
    switch (operation->operation) {
    case OP_TEXT_LENGTH:
        return make_int(program, view.length);
    case OP_CODE_POINT:
        return make_int(program, ast_view_code_point(view));
    case OP_TEXT_AT:
        view = ast_view_at(view, operation->operands.items[1]->constant.integer);
        return make_text(program, string_format(program->arena, "%.*s", view.size, view.bytes));
    case OP_TEXT_FITS:
        return view.size <= program->text_capacity ? text : NULL;
    case OP_TO_LITERAL:
    case OP_FROM_LITERAL:
        text = make_text(program, text->constant.text);
        text->type = operation->type;
        return text;
    default:
        return NULL;
    }
}

Expression *evaluate(Program *program, const Expression *operation, const char **problem)
{
    Expression **operands = operation->operands.items;
    TypeKind kind = operands[0]->type->kind;
    if (operation->operation == OP_EQUAL)
        return make_bool(program, compare_constants(program, operands[0], operands[1], false));
    if (kind == TYPE_TEXT || kind == TYPE_LITERAL)
        return evaluate_text(program, operation);
    ast_fault fault;
    fault.size = 0;
    Expression *value =
        kind == TYPE_FLOAT ? evaluate_floats(program, operation, &fault) : evaluate_wholes(program, operation, &fault);
    if (operation->form == FORM_FAILS)
        return make_bool(program, fault.size != 0);
    if (fault.size == 0)
        return value;
    *problem = string_format(program->arena, "%s", fault.message + sizeof ": " - 1);
    return NULL;
}

AST_STRICT_END
