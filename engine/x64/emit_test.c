// Conditions. Each is written once, as a test, and serves branches, checks, selects and bits alike.
#include "x64/generator.h"

#include "runtime/convert.h"
#include "runtime/operators.h"

static void answer_if(CodeGenerator *gen, Condition condition, AsmLabel *exit) {
  jump_if(gen, condition, label_on_demand(gen, exit));
}

// ---- Integers, words and doubles ----

static Condition test_comparison(CodeGenerator *gen, UNUSED TestExits *exits) {
  int size = size_of_rep(node_input(gen->instruction->subject, 0)->rep);
  X64Operand left = input_operand(gen, 0, size), right = input_operand(gen, 1, size);
  if (right.kind == X64_IMMEDIATE && right.value == 0)
    X64(TEST, left, left);
  else
    X64(CMP, left, right);
  Condition condition = current_emitter(gen)->condition;
  return gen->instruction->reversed ? condition_commute(condition) : condition;
}

static Condition test_bit(CodeGenerator *gen, UNUSED TestExits *exits) {
  X64(CMP, input_operand(gen, 0, 4), imm(0));
  return CC_NOT_EQUAL;
}

static Condition test_mask(CodeGenerator *gen, UNUSED TestExits *exits) {
  X64(TEST, input_operand(gen, 0, 4), input_operand(gen, 1, 4));
  return CC_EQUAL;
}

static Condition test_bounds_in_memory(CodeGenerator *gen, UNUSED TestExits *exits) {
  const FieldAccess *length = node_field(node_input(current_node(gen), 1));
  X64(CMP, mem(4, input_register(gen, 1), (int32_t)length->offset), input_operand(gen, 0, 4));
  return CC_ABOVE;
}

// With the inputs turned round, "above" is false for a NaN.
static Condition test_float_order(CodeGenerator *gen, UNUSED TestExits *exits) {
  X64(VUCOMISD, float_operand(gen, 1), float_operand(gen, 0));
  return current_emitter(gen)->condition;
}

static Condition test_float_equal(CodeGenerator *gen, TestExits *exits) {
  X64(VUCOMISD, float_operand(gen, 0), float_operand(gen, 1));
  answer_if(gen, CC_PARITY, &exits->if_false);
  return CC_EQUAL;
}

// ---- Kinds of values ----

static Condition compare_with_bits(CodeGenerator *gen, uint64_t bits, Condition condition) {
  X64(CMP, input_operand(gen, 0, 8), imm((int64_t)bits));
  return condition;
}

static Condition test_true(CodeGenerator *gen, UNUSED TestExits *exits) {
  return compare_with_bits(gen, BITS_TRUE, CC_EQUAL);
}

static Condition test_not_hole(CodeGenerator *gen, UNUSED TestExits *exits) {
  X64(TEST, input_operand(gen, 0, 8), input_operand(gen, 0, 8));
  return CC_NOT_EQUAL;
}

static Condition test_not_exception(CodeGenerator *gen, UNUSED TestExits *exits) {
  return compare_with_bits(gen, BITS_EXCEPTION, CC_NOT_EQUAL);
}

static Condition test_number(CodeGenerator *gen, UNUSED TestExits *exits) {
  X64(TEST, input_operand(gen, 0, 8), r64(TAG));
  return CC_NOT_EQUAL;
}

// For two values that differ in one bit.
static Condition test_either(CodeGenerator *gen, int64_t first, int64_t second) {
  X64(MOV, r64(SCRATCH), input_operand(gen, 0, 8));
  X64(OR, r64(SCRATCH), imm(first ^ second));
  X64(CMP, r64(SCRATCH), imm(first | second));
  return CC_EQUAL;
}

static Condition test_boolean(CodeGenerator *gen, UNUSED TestExits *exits) {
  return test_either(gen, BITS_FALSE, BITS_TRUE);
}

static Condition test_nullish(CodeGenerator *gen, UNUSED TestExits *exits) {
  return test_either(gen, BITS_NULL, BITS_UNDEFINED);
}

static X64Register require_cell(CodeGenerator *gen, TestExits *exits) {
  X64Register value = input_register(gen, 0);
  if (type_is(input_type(gen, 0), TYPE_CELL)) return value;
  test_for_cell(gen, value);
  answer_if(gen, CC_NOT_EQUAL, &exits->if_false);
  return value;
}

static Condition test_cell_kind(CodeGenerator *gen, TestExits *exits) {
  CellKindRange kinds = opcode_cell_kinds(gen->instruction->subject->opcode);
  X64Operand kind = FIELD(require_cell(gen, exits), Cell, kind);
  X64(CMP, kind, imm(kinds.first));
  if (kinds.last == kinds.first) return CC_EQUAL;
  CHECK(kinds.last == CELL_CALLABLE_PROXY); // the last kind
  return CC_ABOVE_EQUAL;
}

static Condition test_shapes(CodeGenerator *gen, TestExits *exits) {
  const ShapeSet *set = node_shapes(gen->instruction->subject);
  X64Operand actual = FIELD(require_cell(gen, exits), Cell, shape_id);
  for (uint32_t i = 0; i < set->count; i++) {
    if (i > 0) answer_if(gen, CC_EQUAL, &exits->if_true);
    X64(CMP, actual, imm(shape_id(set->shapes[i])));
  }
  CHECK(set->count > 0);
  return CC_EQUAL;
}

static X64Operand heap_base(void) { return mem_global(8, &heap.base); }

static Condition test_has_shape(CodeGenerator *gen, UNUSED TestExits *exits) {
  X64(MOV, r32(SCRATCH), FIELD(input_register(gen, 0), Cell, shape_id));
  X64(ADD, r64(SCRATCH), heap_base());
  X64(CMP, r64(SCRATCH), input_operand(gen, 1, 8));
  return CC_EQUAL;
}

static Condition test_prototype_chain(CodeGenerator *gen, TestExits *exits) {
  X64(MOV, r64(SCRATCH), r64(require_cell(gen, exits)));
  X64(CMP, FIELD(SCRATCH, Cell, kind), imm(CELL_OBJECT));
  answer_if(gen, CC_BELOW, &exits->if_false);
  AsmLabel next = asm_label_here(&gen->masm);
  X64(CMP, FIELD(SCRATCH, Cell, kind), imm(CELL_PROXY));
  AsmLabel ordinary = begin_slow_path_if(gen, CC_ABOVE_EQUAL);
  X64(CMP, FIELD(SCRATCH, Cell, kind), imm(CELL_FUNCTION));
  deoptimize_if(gen, CC_NOT_EQUAL, DEOPT_WrongShape);
  end_slow_path(gen, ordinary);
  X64(MOV, r32(SCRATCH), FIELD(SCRATCH, Cell, shape_id));
  X64(ADD, r64(SCRATCH), heap_base());
  X64(MOV, r64(SCRATCH), FIELD(SCRATCH, Shape, prototype));
  X64(CMP, r64(SCRATCH), input_operand(gen, 1, 8));
  answer_if(gen, CC_EQUAL, &exits->if_true);
  X64(TEST, r64(SCRATCH), r64(SCRATCH));
  jump_if(gen, CC_NOT_EQUAL, next);
  return CC_NOT_EQUAL;
}

// ---- Truth and equality ----

// A slow path that ends in the answer of a C function that returns a bool.
static void answer_by_call(CodeGenerator *gen, TestExits *exits, const void *function) {
  uint32_t last = gen->instruction->subject->value_count - 1;
  call_preserving(gen, function, r64(input_register(gen, 0)), r64(input_register(gen, last)));
  X64(TEST, r8(SCRATCH), r8(SCRATCH));
  answer_if(gen, CC_NOT_EQUAL, &exits->if_true);
  end_slow_path(gen, label_on_demand(gen, &exits->if_false));
}

static void answer_for_numbers(CodeGenerator *gen, TestExits *exits, X64Register value) {
  X64(CMP, r64(value), r64(TAG));
  answer_if(gen, CC_ABOVE, &exits->if_true);
  answer_if(gen, CC_EQUAL, &exits->if_false);
  X64(TEST, r64(value), r64(TAG));
  begin_slow_path_if(gen, CC_NOT_EQUAL);
  answer_by_call(gen, exits, to_boolean_slowly);
}

static Condition test_truth(CodeGenerator *gen, TestExits *exits) {
  X64Register value = input_register(gen, 0);
  Type type = input_type(gen, 0);
  if (type_maybe(type, TYPE_TRUE)) {
    X64(CMP, r64(value), imm(BITS_TRUE));
    answer_if(gen, CC_EQUAL, &exits->if_true);
  }
  X64(CMP, r64(value), imm(BITS_UNDEFINED)); // false and null are below it
  if (!type_maybe(type, TYPE_NUMERIC | TYPE_STRING)) return CC_ABOVE;
  answer_if(gen, CC_BELOW_EQUAL, &exits->if_false);
  if (type_maybe(type, TYPE_NUMBER)) answer_for_numbers(gen, exits, value);
  if (!type_is(type, TYPE_STRING | TYPE_ODDBALL | TYPE_NUMBER)) {
    X64(CMP, FIELD(value, Cell, kind), imm(CELL_OBJECT));
    answer_if(gen, CC_ABOVE_EQUAL, &exits->if_true);
    X64(CMP, FIELD(value, Cell, kind), imm(CELL_STRING));
    begin_slow_path_if(gen, CC_NOT_EQUAL);
    answer_by_call(gen, exits, to_boolean_slowly);
  }
  X64(CMP, FIELD(value, String, length), imm(0));
  return CC_NOT_EQUAL;
}

// For two different cells that are strings.
static Condition compare_strings(CodeGenerator *gen, TestExits *exits) {
  X64Register left = input_register(gen, 0), right = input_register(gen, 1);
  X64(MOVZX, r32(SCRATCH), FIELD(left, Cell, flags));
  X64(AND, r8(SCRATCH), FIELD(right, Cell, flags));
  X64(TEST, r8(SCRATCH), imm(STRING_ATOM));
  answer_if(gen, CC_NOT_EQUAL, &exits->if_false);
  X64(MOV, r32(SCRATCH), FIELD(left, String, length));
  X64(CMP, r32(SCRATCH), FIELD(right, String, length));
  begin_slow_path_if(gen, CC_EQUAL);
  answer_by_call(gen, exits, string_equal);
  return CC_EQUAL;
}

static Condition test_string_equal(CodeGenerator *gen, TestExits *exits) {
  X64(CMP, r64(input_register(gen, 0)), r64(input_register(gen, 1)));
  answer_if(gen, CC_EQUAL, &exits->if_true);
  return compare_strings(gen, exits);
}

// The slow path of ===, for when either side is a number.
static void compare_with_number(CodeGenerator *gen, TestExits *exits, AsmLabel general) {
  X64Register left = input_register(gen, 0), right = input_register(gen, 1);
  X64(MOV, r64(SCRATCH), r64(left));
  X64(AND, r64(SCRATCH), r64(right));
  X64(CMP, r64(SCRATCH), r64(TAG));
  jump_if(gen, CC_BELOW, general);
  X64(CMP, r64(left), r64(right));
  answer_if(gen, CC_EQUAL, &exits->if_true);
  jump(gen, label_on_demand(gen, &exits->if_false));
  bind(gen, general);
  answer_by_call(gen, exits, strict_equal);
}

static Condition test_strict_equal(CodeGenerator *gen, TestExits *exits) {
  X64Register left = input_register(gen, 0), right = input_register(gen, 1);
  AsmLabel general = new_label(gen);
  X64(MOV, r64(SCRATCH), r64(left));
  X64(OR, r64(SCRATCH), r64(right));
  X64(TEST, r64(SCRATCH), r64(TAG));
  begin_slow_path_if(gen, CC_NOT_EQUAL);
  compare_with_number(gen, exits, general);
  X64(CMP, r64(left), r64(right));
  answer_if(gen, CC_EQUAL, &exits->if_true);
  X64(TEST, r8(SCRATCH), imm(BITS_NULL)); // the bit that booleans, null and undefined share
  answer_if(gen, CC_NOT_EQUAL, &exits->if_false);
  X64(MOVZX, r32(SCRATCH), FIELD(left, Cell, kind));
  X64(CMP, r8(SCRATCH), imm(CELL_OBJECT));
  answer_if(gen, CC_ABOVE_EQUAL, &exits->if_false);
  X64(CMP, r8(SCRATCH), FIELD(right, Cell, kind));
  answer_if(gen, CC_NOT_EQUAL, &exits->if_false);
  X64(CMP, r8(SCRATCH), imm(CELL_STRING));
  jump_if(gen, CC_NOT_EQUAL, general);
  return compare_strings(gen, exits);
}

const Emitter bit_test = {.test = test_bit};
const Emitter mask_test = {.inputs = {IN_MEMORY, IN_IMMEDIATE}, .test = test_mask};
const Emitter exception_test = {.test = test_not_exception};
const Emitter bounds_in_memory_test = {.test = test_bounds_in_memory};

#define COMPARISON(name, emit, flags)                                                              \
  OP_##name, emit, {IN_REGISTER, IN_OPERAND}, REVERSIBLE, test_comparison, .condition = CC_##flags
#define TEST(name, function, ...) OP_##name, emit_bit, {__VA_ARGS__}, .test = function
#define CHECK_OF(name, function, why)                                                              \
  OP_##name, emit_check, {IN_REGISTER}, .test = function, .reason = DEOPT_##why

const Emitter test_emitters[] = {
    {COMPARISON(Word32Equal, emit_bit, EQUAL)},
    {COMPARISON(Word64Equal, emit_bit, EQUAL)},
    {COMPARISON(ReferenceEqual, emit_bit, EQUAL)},
    {COMPARISON(Int32LessThan, emit_bit, LESS)},
    {COMPARISON(Int64LessThan, emit_bit, LESS)},
    {COMPARISON(Int32LessThanOrEqual, emit_bit, LESS_EQUAL)},
    {COMPARISON(Int64LessThanOrEqual, emit_bit, LESS_EQUAL)},
    {COMPARISON(Uint32LessThan, emit_bit, BELOW)},
    {COMPARISON(Uint32LessThanOrEqual, emit_bit, BELOW_EQUAL)},
    {TEST(Float64Equal, test_float_equal, IN_REGISTER, IN_OPERAND)},
    {TEST(Float64LessThan, test_float_order, IN_OPERAND, IN_REGISTER), .condition = CC_ABOVE},
    {TEST(Float64LessThanOrEqual, test_float_order, IN_OPERAND, IN_REGISTER),
     .condition = CC_ABOVE_EQUAL},
    {OP_BooleanNot, .emit = emit_bit},
    {TEST(ChangeTaggedToBit, test_true, IN_MEMORY)},
    {TEST(ToBoolean, test_truth, IN_REGISTER)},
    {TEST(StrictEqual, test_strict_equal, IN_REGISTER, IN_REGISTER)},
    {TEST(StringEqual, test_string_equal, IN_REGISTER, IN_REGISTER)},
    {TEST(ObjectIsNumber, test_number, IN_MEMORY)},
    {TEST(ObjectIsBoolean, test_boolean, IN_MEMORY)},
    {TEST(ObjectIsNullish, test_nullish, IN_MEMORY)},
    {TEST(ObjectIsString, test_cell_kind, IN_REGISTER)},
    {TEST(ObjectIsSymbol, test_cell_kind, IN_REGISTER)},
    {TEST(ObjectIsBigInt, test_cell_kind, IN_REGISTER)},
    {TEST(ObjectIsReceiver, test_cell_kind, IN_REGISTER)},
    {TEST(ObjectIsCallable, test_cell_kind, IN_REGISTER)},
    {TEST(ObjectIsArray, test_cell_kind, IN_REGISTER)},
    {TEST(CompareShapes, test_shapes, IN_REGISTER)},
    {TEST(HasShape, test_has_shape, IN_REGISTER, IN_OPERAND)},
    {TEST(HasInPrototypeChain, test_prototype_chain, IN_REGISTER, IN_OPERAND)},

    {COMPARISON(CheckBounds, emit_check, BELOW), .reason = DEOPT_OutOfBounds},
    {CHECK_OF(CheckString, test_cell_kind, NotAString)},
    {CHECK_OF(CheckSymbol, test_cell_kind, WrongValue)},
    {CHECK_OF(CheckReceiver, test_cell_kind, NotAnObject)},
    {CHECK_OF(CheckShapes, test_shapes, WrongShape)},
    {CHECK_OF(CheckNotHole, test_not_hole, Hole)},
    {0},
};
