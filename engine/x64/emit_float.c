// Arithmetic on doubles.
#include "x64/generator.h"

#define SIGN_BIT (1ULL << 63)

// The immediate of VROUNDSD, with the bit that silences the precision exception.
enum { ROUND_TIES_EVEN = 8, ROUND_DOWN, ROUND_UP, ROUND_TRUNCATE };

static X64Operand output(const CodeGenerator *gen) { return xmm(output_register(gen)); }

static void emit_binary(CodeGenerator *gen) {
  X64_OP(current_emitter(gen)->mnemonic, output(gen), float_operand(gen, 0), float_operand(gen, 1));
}

static void emit_square_root(CodeGenerator *gen) {
  X64(VSQRTSD, output(gen), float_operand(gen, 0), float_operand(gen, 0));
}

static void emit_sign_change(CodeGenerator *gen) {
  bool negates = current_node(gen)->opcode == OP_Float64Neg;
  X64(VMOVSD, xmm(FLOAT_SCRATCH), asm_literal(&gen->masm, negates ? SIGN_BIT : ~SIGN_BIT));
  X64_OP(negates ? ZYDIS_MNEMONIC_VXORPD : ZYDIS_MNEMONIC_VANDPD, output(gen),
         float_operand(gen, 0), xmm(FLOAT_SCRATCH));
}

static int rounding_mode(Opcode opcode) {
  switch (opcode) {
  case OP_Float64RoundDown: return ROUND_DOWN;
  case OP_Float64RoundUp: return ROUND_UP;
  case OP_Float64RoundTruncate: return ROUND_TRUNCATE;
  default: return ROUND_TIES_EVEN;
  }
}

static void emit_round(CodeGenerator *gen) {
  X64(VROUNDSD, output(gen), float_operand(gen, 0), float_operand(gen, 0),
      imm(rounding_mode(current_node(gen)->opcode)));
}

static void emit_round_to_float32(CodeGenerator *gen) {
  X64(VCVTSD2SS, output(gen), float_operand(gen, 0), float_operand(gen, 0));
  X64(VCVTSS2SD, output(gen), output(gen), output(gen));
}

// The instructions get NaN and the two zeros wrong; both compare as "equal".
static void emit_extreme(CodeGenerator *gen) {
  X64Operand left = float_operand(gen, 0), right = float_operand(gen, 1);
  bool is_minimum = current_node(gen)->opcode == OP_Float64Min;
  AsmLabel equal = new_label(gen), unordered = new_label(gen), done = new_label(gen);
  X64(VUCOMISD, left, right);
  jump_if(gen, CC_EQUAL, equal);
  X64_OP(is_minimum ? ZYDIS_MNEMONIC_VMINSD : ZYDIS_MNEMONIC_VMAXSD, output(gen), left, right);
  bind(gen, done);
  begin_slow_path(gen, equal);
  jump_if(gen, CC_PARITY, unordered);
  X64_OP(is_minimum ? ZYDIS_MNEMONIC_VORPD : ZYDIS_MNEMONIC_VANDPD, output(gen), left, right);
  jump(gen, done);
  bind(gen, unordered);
  X64(VADDSD, output(gen), left, right);
  end_slow_path(gen, done);
}

static void emit_silence_nan(CodeGenerator *gen) {
  emit_move(gen, output_location(gen), input_location(gen, 0));
  X64(VUCOMISD, output(gen), output(gen));
  AsmLabel resume = begin_slow_path_if(gen, CC_PARITY);
  X64(VMOVSD, output(gen), asm_literal(&gen->masm, VALUE_NAN.bits - VALUE_DOUBLE_OFFSET));
  end_slow_path(gen, resume);
}

#define BINARY_ROW(name, instruction)                                                              \
  {                                                                                                \
    OP_##name, emit_binary, {IN_REGISTER, IN_OPERAND}, TWO_ADDRESS,                                \
        .mnemonic = ZYDIS_MNEMONIC_##instruction                                                   \
  }

const Emitter float_emitters[] = {
    BINARY_ROW(Float64Add, VADDSD),
    BINARY_ROW(Float64Sub, VSUBSD),
    BINARY_ROW(Float64Mul, VMULSD),
    BINARY_ROW(Float64Div, VDIVSD),
    {OP_Float64Min, emit_extreme, .inputs = {IN_REGISTER, IN_REGISTER}},
    {OP_Float64Max, emit_extreme, .inputs = {IN_REGISTER, IN_REGISTER}},
    {OP_Float64Neg, emit_sign_change, .inputs = {IN_REGISTER}},
    {OP_Float64Abs, emit_sign_change, .inputs = {IN_REGISTER}},
    {OP_Float64Sqrt, emit_square_root, .inputs = {IN_REGISTER}},
    {OP_Float64RoundDown, emit_round, .inputs = {IN_REGISTER}},
    {OP_Float64RoundUp, emit_round, .inputs = {IN_REGISTER}},
    {OP_Float64RoundTruncate, emit_round, .inputs = {IN_REGISTER}},
    {OP_Float64RoundTiesEven, emit_round, .inputs = {IN_REGISTER}},
    {OP_Float64RoundToFloat32, emit_round_to_float32, .inputs = {IN_REGISTER}},
    {OP_Float64SilenceNaN, emit_silence_nan, {IN_REGISTER}, .traits = TWO_ADDRESS},
    {0},
};
