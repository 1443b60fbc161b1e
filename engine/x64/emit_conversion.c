// Changes of representation. TAG is also minus the offset of boxed doubles, so adding it unboxes a
// double and subtracting it boxes one.
#include "x64/generator.h"

_Static_assert(VALUE_INT32_TAG == -VALUE_DOUBLE_OFFSET, "one register serves for both");

static X64Register source(const CodeGenerator *gen) { return input_register(gen, 0); }
static X64Register target(const CodeGenerator *gen) { return output_register(gen); }

static void box_int32(CodeGenerator *gen, X64Register to, X64Register from) {
  X64(LEA, r64(to), mem_indexed(8, TAG, from, 1, 0));
}

static void box_double(CodeGenerator *gen, X64Register to, X64Register from) {
  X64(VMOVQ, r64(to), xmm(from));
  X64(SUB, r64(to), r64(TAG));
}

// Clearing the register first keeps the conversion from waiting for its old value.
static void integer_to_double(CodeGenerator *gen, X64Register to, X64Operand from) {
  X64(VXORPS, xmm(to), xmm(to), xmm(to));
  X64(VCVTSI2SD, xmm(to), xmm(to), from);
}

// Sets the zero flag if the double is exactly that int32, which rules out -0.
static void double_to_exact_int32(CodeGenerator *gen, X64Register to, X64Register from) {
  X64(VCVTTSD2SI, r32(to), xmm(from));
  X64(VCVTSI2SD, xmm(FLOAT_SCRATCH), xmm(from), r32(to));
  X64(VPXOR, xmm(FLOAT_SCRATCH), xmm(FLOAT_SCRATCH), xmm(from));
  X64(VPTEST, xmm(FLOAT_SCRATCH), xmm(FLOAT_SCRATCH));
}

static void emit_bit_to_tagged(CodeGenerator *gen) {
  X64(LEA, r32(target(gen)), mem(8, source(gen), BITS_FALSE));
}

static void emit_int32_to_tagged(CodeGenerator *gen) { box_int32(gen, target(gen), source(gen)); }

static void emit_int32_to_int64(CodeGenerator *gen) {
  X64(MOVSXD, r64(target(gen)), input_operand(gen, 0, 4));
}

static void emit_low_half(CodeGenerator *gen) {
  X64(MOV, r32(target(gen)), input_operand(gen, 0, 4));
}

static void emit_integer_to_float64(CodeGenerator *gen) {
  int size = current_node(gen)->opcode == OP_ChangeInt32ToFloat64 ? 4 : 8;
  integer_to_double(gen, target(gen), input_operand(gen, 0, size));
}

// Sets the zero flag if the 64-bit input fits in 32 bits.
static void test_fits_int32(CodeGenerator *gen) {
  X64(MOVSXD, r64(SCRATCH), r32(source(gen)));
  X64(CMP, r64(SCRATCH), r64(source(gen)));
}

static void emit_int64_to_tagged(CodeGenerator *gen) {
  AsmLabel large = new_label(gen), done = new_label(gen);
  test_fits_int32(gen);
  jump_if(gen, CC_NOT_EQUAL, large);
  X64(MOV, r32(SCRATCH), r32(source(gen)));
  box_int32(gen, target(gen), SCRATCH);
  bind(gen, done);
  begin_slow_path(gen, large);
  integer_to_double(gen, FLOAT_SCRATCH, r64(source(gen)));
  box_double(gen, target(gen), FLOAT_SCRATCH);
  end_slow_path(gen, done);
}

static void emit_checked_int64_to_int32(CodeGenerator *gen) {
  test_fits_int32(gen);
  deoptimize_if(gen, CC_NOT_EQUAL, DEOPT_Overflow);
  emit_low_half(gen);
}

static void emit_float64_to_int64(CodeGenerator *gen) {
  X64(VCVTTSD2SI, r64(target(gen)), float_operand(gen, 0));
}

static void emit_float64_to_tagged_double(CodeGenerator *gen) {
  box_double(gen, target(gen), source(gen));
}

static void emit_float64_to_tagged(CodeGenerator *gen) {
  box_double(gen, target(gen), source(gen));
  double_to_exact_int32(gen, SCRATCH, source(gen));
  AsmLabel resume = begin_slow_path_if(gen, CC_EQUAL);
  box_int32(gen, target(gen), SCRATCH);
  end_slow_path(gen, resume);
}

static void emit_checked_float64_to_int32(CodeGenerator *gen) {
  double_to_exact_int32(gen, target(gen), source(gen));
  deoptimize_if(gen, CC_NOT_EQUAL, DEOPT_NotASmi);
}

static void emit_truncate_float64(CodeGenerator *gen) {
  X64(VCVTTSD2SI, r64(SCRATCH), xmm(source(gen)));
  X64(CMP, r64(SCRATCH), imm(1)); // overflows for the lowest integer, which means "out of range"
  AsmLabel resume = begin_slow_path_if(gen, CC_OVERFLOW);
  X64(VMOVAPS, xmm(FLOAT_SCRATCH), xmm(source(gen)));
  asm_call(&gen->masm, gen->stubs->truncate_float);
  end_slow_path(gen, resume);
  X64(MOV, r32(target(gen)), r32(SCRATCH));
}

// ---- From tagged values ----

static bool is_checked(const CodeGenerator *gen) { return gen->instruction->frame; }

static bool accepts_oddballs(const CodeGenerator *gen) {
  return is_checked(gen) && current_node(gen)->param.integer == NUMBERS_AND_ODDBALLS;
}

static void check_number_input(CodeGenerator *gen) {
  if (accepts_oddballs(gen)) {
    test_for_cell(gen, source(gen));
    deoptimize_if(gen, CC_EQUAL, DEOPT_NotANumberOrOddball);
  } else if (is_checked(gen)) {
    X64(TEST, r64(source(gen)), r64(TAG));
    deoptimize_if(gen, CC_EQUAL, DEOPT_NotANumber);
  }
}

static void emit_tagged_to_word32(CodeGenerator *gen) {
  bool is_exact = current_node(gen)->opcode == OP_CheckedTaggedToInt32;
  AsmLabel other = new_label(gen), done = new_label(gen);
  X64(CMP, r64(source(gen)), r64(TAG));
  jump_if(gen, CC_BELOW, other);
  emit_low_half(gen);
  bind(gen, done);
  begin_slow_path(gen, other);
  if (!is_exact) check_number_input(gen);
  X64(MOV, r64(SCRATCH), r64(source(gen)));
  asm_call(&gen->masm, is_exact ? gen->stubs->exact_int32 : gen->stubs->truncate_tagged);
  if (is_exact) deoptimize_if(gen, CC_NOT_EQUAL, DEOPT_NotASmi);
  X64(MOV, r32(target(gen)), r32(SCRATCH));
  end_slow_path(gen, done);
}

// Of the four, only true is odd.
static void oddball_to_double(CodeGenerator *gen, AsmLabel done) {
  X64(MOV, r32(SCRATCH), r32(source(gen)));
  X64(AND, r32(SCRATCH), imm(1));
  integer_to_double(gen, target(gen), r32(SCRATCH));
  X64(CMP, r32(source(gen)), imm(BITS_UNDEFINED));
  jump_if(gen, CC_NOT_EQUAL, done);
  X64(VMOVSD, xmm(target(gen)), asm_literal(&gen->masm, VALUE_NAN.bits - VALUE_DOUBLE_OFFSET));
}

static void emit_tagged_to_float64(CodeGenerator *gen) {
  AsmLabel other = new_label(gen), no_number = new_label(gen), done = new_label(gen);
  // Unboxing puts int32s and all that is no number above every double.
  X64(LEA, r64(SCRATCH), mem_indexed(8, TAG, source(gen), 1, 0));
  X64(CMP, r64(SCRATCH), asm_literal(&gen->masm, VALUE_INT32_TAG - VALUE_DOUBLE_OFFSET));
  jump_if(gen, CC_ABOVE_EQUAL, other);
  X64(VMOVQ, xmm(target(gen)), r64(SCRATCH));
  bind(gen, done);
  begin_slow_path(gen, other);
  check_number_input(gen);
  if (accepts_oddballs(gen)) {
    X64(CMP, r64(source(gen)), r64(TAG));
    jump_if(gen, CC_BELOW, no_number);
  }
  integer_to_double(gen, target(gen), r32(source(gen)));
  if (accepts_oddballs(gen)) {
    jump(gen, done);
    bind(gen, no_number);
    oddball_to_double(gen, done);
  }
  end_slow_path(gen, done);
}

#define ROW(name, emit, form)                                                                      \
  {                                                                                                \
    OP_##name, emit, .inputs = { form }                                                            \
  }
#define IN_PLACE_ROW(name, emit)                                                                   \
  { OP_##name, emit, {IN_REGISTER}, .traits = TWO_ADDRESS }

const Emitter conversion_emitters[] = {
    IN_PLACE_ROW(ChangeBitToTagged, emit_bit_to_tagged),
    IN_PLACE_ROW(ChangeInt32ToTagged, emit_int32_to_tagged),
    ROW(ChangeInt32ToInt64, emit_int32_to_int64, IN_MEMORY),
    ROW(ChangeInt32ToFloat64, emit_integer_to_float64, IN_MEMORY),
    ROW(ChangeInt64ToFloat64, emit_integer_to_float64, IN_MEMORY),
    ROW(ChangeInt64ToTagged, emit_int64_to_tagged, IN_REGISTER),
    ROW(ChangeFloat64ToInt64, emit_float64_to_int64, IN_OPERAND),
    ROW(ChangeFloat64ToTaggedDouble, emit_float64_to_tagged_double, IN_REGISTER),
    ROW(ChangeFloat64ToTagged, emit_float64_to_tagged, IN_REGISTER),
    ROW(ChangeTaggedToFloat64, emit_tagged_to_float64, IN_REGISTER),
    ROW(TruncateTaggedToWord32, emit_tagged_to_word32, IN_REGISTER),
    ROW(TruncateFloat64ToWord32, emit_truncate_float64, IN_REGISTER),
    ROW(TruncateInt64ToWord32, emit_low_half, IN_MEMORY),
    ROW(CheckedTaggedToInt32, emit_tagged_to_word32, IN_REGISTER),
    ROW(CheckedFloat64ToInt32, emit_checked_float64_to_int32, IN_REGISTER),
    ROW(CheckedInt64ToInt32, emit_checked_int64_to_int32, IN_REGISTER),
    ROW(CheckedTaggedToFloat64, emit_tagged_to_float64, IN_REGISTER),
    ROW(CheckedTruncateTaggedToWord32, emit_tagged_to_word32, IN_REGISTER),
    {0},
};
