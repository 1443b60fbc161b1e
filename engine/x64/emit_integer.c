// Arithmetic on 32-bit and 64-bit integers, plain and checked.
#include "x64/generator.h"

static int output_size(const CodeGenerator *gen) { return size_of_rep(current_node(gen)->rep); }

static X64Operand output(const CodeGenerator *gen) {
  return sized_register(output_size(gen), output_register(gen));
}

static X64Operand input(CodeGenerator *gen, uint32_t index) {
  return input_operand(gen, index, output_size(gen));
}

// Only a commutative operator can find its second input in the output's register.
static void emit_two_address(CodeGenerator *gen) {
  bool swapped = input_is_output(gen, 1);
  emit_move(gen, output_location(gen), input_location(gen, swapped));
  X64_OP(current_emitter(gen)->mnemonic, output(gen), input(gen, !swapped));
}

static void emit_add(CodeGenerator *gen) {
  X64Operand left = input(gen, 0), right = input(gen, 1);
  bool needs_copy = !input_is_output(gen, 0) && !input_is_output(gen, 1);
  if (needs_copy && left.kind == X64_REGISTER && right.kind == X64_IMMEDIATE)
    X64(LEA, output(gen), mem(8, left.base, (int32_t)right.value));
  else if (needs_copy && left.kind == X64_REGISTER && right.kind == X64_REGISTER)
    X64(LEA, output(gen), mem_indexed(8, left.base, right.base, 1, 0));
  else
    emit_two_address(gen);
}

static void emit_scaled_add(CodeGenerator *gen) {
  bool constant = input_is_constant(gen, 0);
  X64(LEA, output(gen),
      mem_indexed(8, constant ? NO_REGISTER : input_register(gen, 0), input_register(gen, 1),
                  1 << input_bits(gen, 2), constant ? (int32_t)input_bits(gen, 0) : 0));
}

static void emit_multiply(CodeGenerator *gen) {
  if (input(gen, 1).kind == X64_IMMEDIATE)
    X64(IMUL, output(gen), input(gen, 0), input(gen, 1));
  else
    emit_two_address(gen);
}

static X64Operand constant_shift_count(const CodeGenerator *gen) {
  return imm((int64_t)input_bits(gen, 1) & (8 * output_size(gen) - 1));
}

static void emit_shift(CodeGenerator *gen) {
  ZydisMnemonic mnemonic = current_emitter(gen)->mnemonic;
  if (input_is_constant(gen, 1)) {
    emit_move(gen, output_location(gen), input_location(gen, 0));
    X64_OP(mnemonic, output(gen), constant_shift_count(gen));
    return;
  }
  mnemonic = mnemonic == ZYDIS_MNEMONIC_SHL   ? ZYDIS_MNEMONIC_SHLX
             : mnemonic == ZYDIS_MNEMONIC_SHR ? ZYDIS_MNEMONIC_SHRX
                                              : ZYDIS_MNEMONIC_SARX;
  X64_OP(mnemonic, output(gen), input(gen, 0), input(gen, 1));
}

static void emit_rotate(CodeGenerator *gen) {
  if (input_is_constant(gen, 1)) {
    X64(RORX, output(gen), input(gen, 0), constant_shift_count(gen));
    return;
  }
  X64(MOV, r32(SCRATCH), input(gen, 1));
  X64(NEG, r32(SCRATCH));
  X64(SHLX, r32(SCRATCH), input(gen, 0), r32(SCRATCH));
  X64(SHRX, output(gen), input(gen, 0), input(gen, 1));
  X64(OR, output(gen), r32(SCRATCH));
}

static void emit_count_leading_zeros(CodeGenerator *gen) { X64(LZCNT, output(gen), input(gen, 0)); }

// ---- Division ----

static bool wants_remainder(const CodeGenerator *gen) {
  Opcode opcode = current_node(gen)->opcode;
  return opcode == OP_Int32Mod || opcode == OP_Uint32Mod || opcode == OP_CheckedInt32Mod;
}

// Leaves the quotient in RAX and the remainder in RDX.
static void divide(CodeGenerator *gen) {
  emit_move(gen, location_of_register(RAX), input_location(gen, 0));
  if (current_emitter(gen)->mnemonic == ZYDIS_MNEMONIC_IDIV)
    ASM0(&gen->masm, CDQ);
  else
    X64(XOR, r32(RDX), r32(RDX));
  X64_OP(current_emitter(gen)->mnemonic, input(gen, 1));
}

static void take_division_result(CodeGenerator *gen) {
  emit_move(gen, output_location(gen), location_of_register(wants_remainder(gen) ? RDX : RAX));
}

// Divides, but without a trap: by 0, or if signed by -1, the remainder is 0 and the quotient is the
// wrapped product.
static void divide_safely(CodeGenerator *gen) {
  AsmLabel special = new_label(gen), done = new_label(gen);
  if (current_emitter(gen)->mnemonic == ZYDIS_MNEMONIC_IDIV) {
    X64(LEA, r32(SCRATCH), mem(8, input_register(gen, 1), 1));
    X64(CMP, r32(SCRATCH), imm(1));
  } else {
    X64(TEST, input(gen, 1), input(gen, 1));
  }
  jump_if(gen, CC_BELOW_EQUAL, special);
  divide(gen);
  bind(gen, done);
  begin_slow_path(gen, special);
  emit_move(gen, location_of_register(RAX), input_location(gen, 0));
  X64(IMUL, r32(RAX), input(gen, 1));
  X64(MOV, r32(RDX), imm(0));
  if (current_node(gen)->opcode == OP_CheckedInt32Div)
    deoptimize_if(gen, CC_OVERFLOW, DEOPT_Overflow);
  end_slow_path(gen, done);
}

static void emit_division(CodeGenerator *gen) {
  divide_safely(gen);
  take_division_result(gen);
}

static bool checks_minus_zero(const CodeGenerator *gen) {
  return current_node(gen)->param.integer == CHECK_MINUS_ZERO;
}

// A zero result is -0 if the operand is negative.
static void check_minus_zero(CodeGenerator *gen, X64Register result, X64Operand operand) {
  X64(TEST, r32(result), r32(result));
  AsmLabel resume = begin_slow_path_if(gen, CC_EQUAL);
  X64(CMP, operand, imm(0));
  deoptimize_if(gen, CC_LESS, DEOPT_MinusZero);
  end_slow_path(gen, resume);
}

static void emit_checked_division(CodeGenerator *gen) {
  X64(TEST, input(gen, 1), input(gen, 1));
  deoptimize_if(gen, CC_EQUAL, DEOPT_DivisionByZero);
  divide_safely(gen);
  if (!wants_remainder(gen)) {
    X64(TEST, r32(RDX), r32(RDX));
    deoptimize_if(gen, CC_NOT_EQUAL, DEOPT_LostPrecision);
  }
  if (checks_minus_zero(gen))
    check_minus_zero(gen, wants_remainder(gen) ? RDX : RAX, input(gen, !wants_remainder(gen)));
  take_division_result(gen);
}

// ---- Checked addition and multiplication ----

static void emit_checked_addition(CodeGenerator *gen) {
  emit_two_address(gen);
  if (!input_is_output(gen, 0) || !gen->instruction->base.restores_first_input) {
    deoptimize_if(gen, CC_OVERFLOW, DEOPT_Overflow);
    return;
  }
  bool adds = current_emitter(gen)->mnemonic == ZYDIS_MNEMONIC_ADD;
  begin_slow_path_if(gen, CC_OVERFLOW);
  X64_OP(adds ? ZYDIS_MNEMONIC_SUB : ZYDIS_MNEMONIC_ADD, output(gen), input(gen, 1));
  end_slow_path(gen, deopt_exit(gen, DEOPT_Overflow));
}

static void emit_checked_multiply(CodeGenerator *gen) {
  emit_multiply(gen);
  deoptimize_if(gen, CC_OVERFLOW, DEOPT_Overflow);
  if (!checks_minus_zero(gen) || (input_is_constant(gen, 1) && (int32_t)input_bits(gen, 1) > 0))
    return;
  X64(TEST, output(gen), output(gen));
  AsmLabel resume = begin_slow_path_if(gen, CC_EQUAL);
  X64(MOV, r32(SCRATCH), input(gen, 0));
  X64(OR, r32(SCRATCH), input(gen, 1));
  deoptimize_if(gen, CC_SIGN, DEOPT_MinusZero);
  end_slow_path(gen, resume);
}

#define ROW(name, emit, first, second, traits, instruction)                                        \
  { OP_##name, emit, {first, second}, traits, .mnemonic = ZYDIS_MNEMONIC_##instruction }
#define COMMUTATIVE_ROW(name, emit, instruction)                                                   \
  ROW(name, emit, IN_MEMORY, IN_OPERAND, TWO_ADDRESS, instruction)
#define SUBTRACTION_ROW(name, emit, traits)                                                        \
  ROW(name, emit, IN_OPERAND, IN_OPERAND | READ_LATE, TWO_ADDRESS | (traits), SUB)
#define SHIFT_ROW(name, emit, instruction)                                                         \
  ROW(name, emit, IN_MEMORY, IN_IMMEDIATE, TWO_ADDRESS, instruction)
#define DIVISION_ROW(name, emit, dividend, instruction)                                            \
  ROW(name, emit, dividend, IN_REGISTER | READ_LATE, DIVIDES, instruction)

const Emitter scaled_add_emitter = {.opcode = OP_Int32Add, .emit = emit_scaled_add};

const Emitter integer_emitters[] = {
    COMMUTATIVE_ROW(Int32Add, emit_add, ADD),
    COMMUTATIVE_ROW(Int64Add, emit_add, ADD),
    COMMUTATIVE_ROW(Int32Mul, emit_multiply, IMUL),
    COMMUTATIVE_ROW(Int64Mul, emit_multiply, IMUL),
    COMMUTATIVE_ROW(Word32And, emit_two_address, AND),
    COMMUTATIVE_ROW(Word32Or, emit_two_address, OR),
    COMMUTATIVE_ROW(Word32Xor, emit_two_address, XOR),
    SUBTRACTION_ROW(Int32Sub, emit_two_address, 0),
    SUBTRACTION_ROW(Int64Sub, emit_two_address, 0),
    SHIFT_ROW(Word32Shl, emit_shift, SHL),
    SHIFT_ROW(Word32Shr, emit_shift, SHR),
    SHIFT_ROW(Word32Sar, emit_shift, SAR),
    SHIFT_ROW(Word64Sar, emit_shift, SAR),
    SHIFT_ROW(Word32Ror, emit_rotate, RORX),
    {OP_Word32Clz, emit_count_leading_zeros, .inputs = {IN_MEMORY}},
    DIVISION_ROW(Int32Div, emit_division, IN_ANYTHING, IDIV),
    DIVISION_ROW(Int32Mod, emit_division, IN_ANYTHING, IDIV),
    DIVISION_ROW(Uint32Div, emit_division, IN_ANYTHING, DIV),
    DIVISION_ROW(Uint32Mod, emit_division, IN_ANYTHING, DIV),

    ROW(CheckedInt32Add, emit_checked_addition, IN_MEMORY, IN_OPERAND, TWO_ADDRESS | UNDOES_ITSELF,
        ADD),
    SUBTRACTION_ROW(CheckedInt32Sub, emit_checked_addition, UNDOES_ITSELF),
    ROW(CheckedInt32Mul, emit_checked_multiply, IN_MEMORY | READ_LATE, IN_OPERAND | READ_LATE, 0,
        IMUL),
    DIVISION_ROW(CheckedInt32Div, emit_checked_division, IN_MEMORY | READ_LATE, IDIV),
    DIVISION_ROW(CheckedInt32Mod, emit_checked_division, IN_MEMORY | READ_LATE, IDIV),
    {0},
};
