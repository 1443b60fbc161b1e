// A thin x86-64 assembler: Zydis encodes, and this adds labels and references to the program's own
// data and functions. Operands come in Intel order:
//
//   ASM(masm, ADD, r32(RAX), mem(4, RDI, 8));
//   asm_jump_if(masm, CC_OVERFLOW, slow);
#pragma once

#include "base/map.h"
#include "base/vector.h"

#include <Zydis/Mnemonic.h>

// clang-format off
typedef enum {
  RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
  XMM0, XMM1, XMM15 = XMM0 + 15, NO_REGISTER
} X64Register;

// In the processor's order, so that the lowest bit negates.
typedef enum {
  CC_OVERFLOW, CC_NO_OVERFLOW, CC_BELOW, CC_ABOVE_EQUAL, CC_EQUAL, CC_NOT_EQUAL, CC_BELOW_EQUAL,
  CC_ABOVE, CC_SIGN, CC_NO_SIGN, CC_PARITY, CC_NO_PARITY, CC_LESS, CC_GREATER_EQUAL,
  CC_LESS_EQUAL, CC_GREATER
} Condition;
// clang-format on

static inline Condition condition_negate(Condition condition) { return condition ^ 1; }
// The condition that holds after the operands of the comparison change places.
Condition condition_commute(Condition condition);

typedef struct {
  uint32_t index; // from 1, so that a zeroed label is "none"
} AsmLabel;

typedef enum { X64_REGISTER, X64_IMMEDIATE, X64_MEMORY, X64_GLOBAL, X64_LABEL } X64OperandKind;

typedef struct {
  uint8_t kind, size; // in bytes
  uint8_t base, index, scale;
  int64_t value; // an immediate, a displacement, an address or a label's index
} X64Operand;

static inline X64Operand sized_register(int size, X64Register name) {
  return (X64Operand){.kind = X64_REGISTER, .size = size, .base = name};
}
static inline X64Operand r8(X64Register name) { return sized_register(1, name); }
static inline X64Operand r16(X64Register name) { return sized_register(2, name); }
static inline X64Operand r32(X64Register name) { return sized_register(4, name); }
static inline X64Operand r64(X64Register name) { return sized_register(8, name); }
static inline X64Operand xmm(X64Register name) { return sized_register(16, name); }

// Truncated to the size of the first operand, so unsigned values need no cast.
static inline X64Operand imm(int64_t value) {
  return (X64Operand){.kind = X64_IMMEDIATE, .value = value};
}

// `size` bytes at base + index * scale + offset. LEA takes a size of 8.
static inline X64Operand mem_indexed(int size, X64Register base, X64Register index, int scale,
                                     int32_t offset) {
  return (X64Operand){X64_MEMORY, size, base, index, scale, offset};
}
static inline X64Operand mem(int size, X64Register base, int32_t offset) {
  return mem_indexed(size, base, NO_REGISTER, 0, offset);
}
// A static variable of the program, which is always within reach of the code space.
static inline X64Operand mem_global(int size, const void *address) {
  return (X64Operand){.kind = X64_GLOBAL, .size = size, .value = (int64_t)address};
}
static inline X64Operand mem_label(int size, AsmLabel label) {
  return (X64Operand){.kind = X64_LABEL, .size = size, .value = label.index};
}

static inline bool fits_int32(int64_t value) { return value == (int32_t)value; }

// A 32-bit distance that is known only when the code has its place.
typedef struct {
  uint32_t at, from; // where it is stored, and the offset it is measured from
  AsmLabel label;    // the target, or else:
  const void *address;
} AsmFixup;

typedef VECTOR(uint8_t) AsmBytes;

typedef struct {
  AsmBytes bytes, other_section;
  bool in_cold_section;
  VECTOR(uint32_t) label_offsets;
  VECTOR(AsmFixup) fixups;
  Map literals; // bits to label
} Assembler;

// Everything that the assembler allocates is in the arena.
void asm_init(Assembler *masm, Arena *arena);
static inline uint32_t asm_offset(const Assembler *masm) { return masm->bytes.count; }

void asm_encode(Assembler *masm, ZydisMnemonic mnemonic, const X64Operand *operands, int count);
#define ASM_OP(masm, mnemonic, ...)                                                                \
  asm_encode(masm, mnemonic, (X64Operand[]){__VA_ARGS__},                                          \
             sizeof((X64Operand[]){__VA_ARGS__}) / sizeof(X64Operand))
#define ASM(masm, name, ...) ASM_OP(masm, ZYDIS_MNEMONIC_##name, __VA_ARGS__)
#define ASM0(masm, name) asm_encode(masm, ZYDIS_MNEMONIC_##name, NULL, 0)

AsmLabel asm_label(Assembler *masm);
void asm_bind(Assembler *masm, AsmLabel label);
AsmLabel asm_label_here(Assembler *masm);
uint32_t asm_label_offset(const Assembler *masm, AsmLabel label);

void asm_jump(Assembler *masm, AsmLabel target);
void asm_jump_if(Assembler *masm, Condition condition, AsmLabel target);
void asm_call_label(Assembler *masm, AsmLabel target);
// Calls a C function. May overwrite R11.
void asm_call(Assembler *masm, const void *function);
void asm_set_if(Assembler *masm, Condition condition, X64Register target);
void asm_move_if(Assembler *masm, Condition condition, X64Operand target, X64Operand source);
// The shortest move of a constant that leaves the flags alone.
void asm_load_constant(Assembler *masm, X64Register target, uint64_t bits);

// Stores 64 bits of a register of either kind, or loads them.
void asm_transfer(Assembler *masm, X64Register name, X64Operand memory, bool store);

// What is emitted between these two goes out of line. Until asm_append_cold puts it after the rest,
// only labels can tell where it is.
void asm_begin_cold(Assembler *masm);
void asm_end_cold(Assembler *masm);
void asm_append_cold(Assembler *masm);

// Pads with instructions that do nothing.
void asm_align(Assembler *masm, uint32_t alignment);
void asm_data(Assembler *masm, const void *bytes, size_t size);
// An entry of a jump table: the 32-bit distance from `table`, which is bound, to `target`.
void asm_table_entry(Assembler *masm, AsmLabel table, AsmLabel target);
// Eight constant bytes, stored after the code.
X64Operand asm_literal(Assembler *masm, uint64_t bits);

// Copies the code into the code space; asm_offset then gives the size that code_space_free wants.
// NULL when the space is full.
void *asm_install(Assembler *masm);

// Overwrites the five bytes at `code`, which are writable, with a call.
enum { ASM_CALL_SIZE = 5 };
void asm_patch_call(uint8_t *code, const uint8_t *target);
