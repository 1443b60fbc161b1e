// Generates the shared routines.
#include "x64/stubs.h"

#include "number/number.h"
#include "x64/selection.h"

static void transfer_registers(Assembler *masm, RegisterSet registers, bool save) {
  EACH_REGISTER (name, registers) asm_transfer(masm, name, mem(8, RSP, 8 * (int32_t)name), save);
}

static AsmLabel emit_preserving_call(Assembler *masm, RegisterSet kept) {
  asm_align(masm, 16);
  AsmLabel entry = asm_label_here(masm);
  ASM(masm, PUSH, r64(RBP));
  ASM(masm, MOV, r64(RBP), r64(RSP));
  ASM(masm, SUB, r64(RSP), imm(8 * MAX_REGISTERS));
  transfer_registers(masm, kept, true);
  ASM(masm, MOV, r64(RDI), mem(8, RBP, 16));
  ASM(masm, MOV, r64(RSI), mem(8, RBP, 24));
  ASM(masm, CALL, r64(SCRATCH));
  ASM(masm, MOV, r64(SCRATCH), r64(RAX));
  transfer_registers(masm, kept, false);
  ASM0(masm, LEAVE);
  ASM(masm, RET, imm(16));
  return entry;
}

static AsmLabel emit_exact_int32(Assembler *masm) {
  AsmLabel entry = asm_label_here(masm), no_number = asm_label(masm);
  X64Operand original = mem(8, RSP, -8), integer = mem(4, RSP, -16); // in the red zone
  ASM(masm, TEST, r64(SCRATCH), r64(TAG));
  asm_jump_if(masm, CC_EQUAL, no_number);
  ASM(masm, ADD, r64(SCRATCH), r64(TAG));
  ASM(masm, MOV, original, r64(SCRATCH));
  ASM(masm, VCVTTSD2SI, r32(SCRATCH), original);
  ASM(masm, MOV, integer, r32(SCRATCH));
  ASM(masm, VCVTSI2SD, xmm(FLOAT_SCRATCH), xmm(FLOAT_SCRATCH), r32(SCRATCH));
  ASM(masm, VMOVQ, r64(SCRATCH), xmm(FLOAT_SCRATCH));
  ASM(masm, CMP, r64(SCRATCH), original);
  ASM(masm, MOV, r32(SCRATCH), integer);
  ASM0(masm, RET);
  asm_bind(masm, no_number);
  ASM(masm, TEST, r64(TAG), r64(TAG));
  ASM0(masm, RET);
  return entry;
}

static int32_t truncate_bits(uint64_t bits) {
  double number;
  memcpy(&number, &bits, sizeof number);
  return number_to_int32(number);
}

// Falls through into the truncation of a float.
static AsmLabel emit_truncate_tagged(Assembler *masm) {
  AsmLabel oddball = asm_label_here(masm);
  ASM(masm, AND, r32(SCRATCH), imm(1)); // of the four, only true is odd
  ASM0(masm, RET);
  AsmLabel entry = asm_label_here(masm);
  ASM(masm, TEST, r64(SCRATCH), r64(TAG));
  asm_jump_if(masm, CC_EQUAL, oddball);
  ASM(masm, ADD, r64(SCRATCH), r64(TAG));
  ASM(masm, VMOVQ, xmm(FLOAT_SCRATCH), r64(SCRATCH));
  return entry;
}

static AsmLabel emit_truncate_float(Assembler *masm, AsmLabel call_keeping_all) {
  AsmLabel entry = asm_label_here(masm), out_of_range = asm_label(masm);
  ASM(masm, VCVTTSD2SI, r64(SCRATCH), xmm(FLOAT_SCRATCH));
  ASM(masm, CMP, r64(SCRATCH), imm(1));
  asm_jump_if(masm, CC_OVERFLOW, out_of_range);
  ASM0(masm, RET);
  asm_bind(masm, out_of_range);
  ASM(masm, VMOVQ, r64(SCRATCH), xmm(FLOAT_SCRATCH));
  for (int i = 0; i < 3; i++) ASM(masm, PUSH, r64(SCRATCH)); // one aligns the stack
  asm_load_constant(masm, SCRATCH, (uint64_t)truncate_bits);
  asm_call_label(masm, call_keeping_all);
  ASM(masm, ADD, r64(RSP), imm(8));
  ASM0(masm, RET);
  return entry;
}

static AsmLabel emit_deoptimize(Assembler *masm) {
  AsmLabel entry = asm_label_here(masm);
  ASM(masm, SUB, r64(RSP), imm(8 * MAX_REGISTERS));
  transfer_registers(masm, UINT32_MAX, true);
  ASM(masm, MOV, r64(RDI), r64(RSP));
  ASM(masm, MOV, r64(RSI), mem(8, RSP, 8 * MAX_REGISTERS + 8));
  ASM(masm, CALL, r64(SCRATCH));
  ASM(masm, ADD, r64(RSP), imm(8 * MAX_REGISTERS));
  ASM0(masm, RET);
  return entry;
}

static Stubs generate_stubs(void) {
  Arena arena = {0};
  Assembler masm;
  asm_init(&masm, &arena);
  AsmLabel keeping_general = emit_preserving_call(&masm, CALLER_SAVED & x64_registers.general);
  AsmLabel keeping_all = emit_preserving_call(&masm, CALLER_SAVED);
  AsmLabel exact_int32 = emit_exact_int32(&masm);
  AsmLabel truncate_tagged = emit_truncate_tagged(&masm);
  AsmLabel truncate_float = emit_truncate_float(&masm, keeping_all);
  AsmLabel deoptimize = emit_deoptimize(&masm);
  const uint8_t *code = asm_install(&masm);
  if (!code) out_of_memory();
  Stubs stubs = {.call_keeping_general = code + asm_label_offset(&masm, keeping_general),
                 .call_keeping_all = code + asm_label_offset(&masm, keeping_all),
                 .exact_int32 = code + asm_label_offset(&masm, exact_int32),
                 .truncate_tagged = code + asm_label_offset(&masm, truncate_tagged),
                 .truncate_float = code + asm_label_offset(&masm, truncate_float),
                 .deoptimize = code + asm_label_offset(&masm, deoptimize)};
  arena_free(&arena);
  return stubs;
}

const Stubs *stubs_get(void) {
  static Stubs stubs;
  if (!stubs.deoptimize) stubs = generate_stubs();
  return &stubs;
}
