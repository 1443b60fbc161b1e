// Encoding through Zydis; jumps, whose targets come later, are written directly.
#include "x64/assembler.h"

#include "x64/code_space.h"
#include "x64/encoding.h"

#include <Zydis/Zydis.h>

#define UNBOUND UINT32_MAX
#define IN_COLD_SECTION (1U << 30) // marks an offset

enum {
  OPCODE_JUMP_IF_SHORT = 0x70,
  OPCODE_TWO_BYTES = 0x0F,
  OPCODE_JUMP_IF = 0x80,
  OPCODE_CALL = 0xE8,
  OPCODE_JUMP = 0xE9,
  OPCODE_JUMP_SHORT = 0xEB,
};

#define EACH_CONDITION(X)                                                                          \
  X(O) X(NO) X(B) X(NB) X(Z) X(NZ) X(BE) X(NBE) X(S) X(NS) X(P) X(NP) X(L) X(NL) X(LE) X(NLE)

Condition condition_commute(Condition condition) {
  switch (condition) {
  case CC_BELOW: return CC_ABOVE;
  case CC_ABOVE: return CC_BELOW;
  case CC_BELOW_EQUAL: return CC_ABOVE_EQUAL;
  case CC_ABOVE_EQUAL: return CC_BELOW_EQUAL;
  case CC_LESS: return CC_GREATER;
  case CC_GREATER: return CC_LESS;
  case CC_LESS_EQUAL: return CC_GREATER_EQUAL;
  case CC_GREATER_EQUAL: return CC_LESS_EQUAL;
  default: return condition;
  }
}

void asm_init(Assembler *masm, Arena *arena) {
  *masm = (Assembler){.bytes.arena = arena,
                      .other_section.arena = arena,
                      .label_offsets.arena = arena,
                      .fixups.arena = arena,
                      .literals.arena = arena};
  VECTOR_RESERVE(&masm->bytes, 1024);
  VECTOR_PUSH(&masm->label_offsets, UNBOUND);
}

static uint32_t section_mark(const Assembler *masm) {
  return masm->in_cold_section ? IN_COLD_SECTION : 0;
}

static uint32_t here(const Assembler *masm) { return asm_offset(masm) | section_mark(masm); }

// Writes all eight bytes, and keeps the first `size`.
static void add_low_bytes(Assembler *masm, const void *eight_bytes, uint32_t size) {
  memcpy(masm->bytes.items + masm->bytes.count, eight_bytes, 8);
  masm->bytes.count += size;
}

static void add_operand_fixup(Assembler *masm, const X64Operand *operand, uint32_t bytes_after) {
  AsmFixup fixup = {.at = here(masm), .from = here(masm) + 4 + bytes_after};
  if (operand->kind == X64_LABEL)
    fixup.label.index = operand->value;
  else
    fixup.address = (const void *)operand->value;
  VECTOR_PUSH(&masm->fixups, fixup);
}

void asm_encode(Assembler *masm, ZydisMnemonic mnemonic, const X64Operand *operands, int count) {
  Encoding encoding = encoding_for(mnemonic, operands, count);
  VECTOR_RESERVE(&masm->bytes, asm_offset(masm) + 3 * 8);
  add_low_bytes(masm, &encoding, encoding.head_size);
  for (const X64Operand *operand = operands; operand < operands + count; operand++) {
    if (operand->kind >= X64_GLOBAL) add_operand_fixup(masm, operand, encoding.immediate_size);
    if (operand->kind >= X64_MEMORY)
      add_low_bytes(masm, &operand->value, encoding.displacement_size);
  }
  if (encoding.immediate_size)
    add_low_bytes(masm, &operands[count - 1].value, encoding.immediate_size);
}

void asm_data(Assembler *masm, const void *bytes, size_t size) {
  VECTOR_RESERVE(&masm->bytes, asm_offset(masm) + size);
  memcpy(masm->bytes.items + asm_offset(masm), bytes, size);
  masm->bytes.count += size;
}

static void add_byte(Assembler *masm, int byte) { VECTOR_PUSH(&masm->bytes, byte); }

AsmLabel asm_label(Assembler *masm) {
  VECTOR_PUSH(&masm->label_offsets, UNBOUND);
  return (AsmLabel){masm->label_offsets.count - 1};
}

void asm_bind(Assembler *masm, AsmLabel label) {
  masm->label_offsets.items[label.index] = here(masm);
}

AsmLabel asm_label_here(Assembler *masm) {
  AsmLabel label = asm_label(masm);
  asm_bind(masm, label);
  return label;
}

uint32_t asm_label_offset(const Assembler *masm, AsmLabel label) {
  CHECK(masm->label_offsets.items[label.index] != UNBOUND);
  return masm->label_offsets.items[label.index];
}

static void add_distance(Assembler *masm, uint32_t from, AsmLabel label, const void *address) {
  VECTOR_PUSH(&masm->fixups, (AsmFixup){here(masm), from, label, address});
  asm_data(masm, &(int32_t){0}, 4);
}

static void add_jump_distance(Assembler *masm, AsmLabel label, const void *address) {
  add_distance(masm, here(masm) + 4, label, address);
}

static bool try_short_jump(Assembler *masm, int opcode, AsmLabel target) {
  uint32_t offset = masm->label_offsets.items[target.index];
  int64_t distance = (int64_t)offset - (here(masm) + 2);
  if (distance > 0 || distance < INT8_MIN) return false;
  add_byte(masm, opcode);
  add_byte(masm, (int)distance);
  return true;
}

void asm_jump(Assembler *masm, AsmLabel target) {
  if (try_short_jump(masm, OPCODE_JUMP_SHORT, target)) return;
  add_byte(masm, OPCODE_JUMP);
  add_jump_distance(masm, target, NULL);
}

void asm_jump_if(Assembler *masm, Condition condition, AsmLabel target) {
  if (try_short_jump(masm, OPCODE_JUMP_IF_SHORT + (int)condition, target)) return;
  add_byte(masm, OPCODE_TWO_BYTES);
  add_byte(masm, OPCODE_JUMP_IF + (int)condition);
  add_jump_distance(masm, target, NULL);
}

void asm_call_label(Assembler *masm, AsmLabel target) {
  add_byte(masm, OPCODE_CALL);
  add_jump_distance(masm, target, NULL);
}

void asm_call(Assembler *masm, const void *function) {
  if (code_space_reaches(function)) {
    add_byte(masm, OPCODE_CALL);
    add_jump_distance(masm, (AsmLabel){0}, function);
  } else {
    asm_load_constant(masm, R11, (uint64_t)function);
    ASM(masm, CALL, r64(R11));
  }
}

void asm_set_if(Assembler *masm, Condition condition, X64Register target) {
#define X(suffix) ZYDIS_MNEMONIC_SET##suffix,
  static const ZydisMnemonic mnemonics[] = {EACH_CONDITION(X)};
#undef X
  ASM_OP(masm, mnemonics[condition], r8(target));
}

void asm_move_if(Assembler *masm, Condition condition, X64Operand target, X64Operand source) {
#define X(suffix) ZYDIS_MNEMONIC_CMOV##suffix,
  static const ZydisMnemonic mnemonics[] = {EACH_CONDITION(X)};
#undef X
  ASM_OP(masm, mnemonics[condition], target, source);
}

void asm_load_constant(Assembler *masm, X64Register target, uint64_t bits) {
  ASM(masm, MOV, bits <= UINT32_MAX ? r32(target) : r64(target), imm((int64_t)bits));
}

void asm_transfer(Assembler *masm, X64Register name, X64Operand memory, bool store) {
  bool is_float = name >= XMM0;
  X64Operand held = is_float ? xmm(name) : r64(name);
  ASM_OP(masm, is_float ? ZYDIS_MNEMONIC_VMOVSD : ZYDIS_MNEMONIC_MOV, store ? memory : held,
         store ? held : memory);
}

static void switch_section(Assembler *masm, bool cold) {
  CHECK(masm->in_cold_section != cold);
  AsmBytes left = masm->bytes;
  masm->bytes = masm->other_section;
  masm->other_section = left;
  masm->in_cold_section = cold;
}

void asm_begin_cold(Assembler *masm) { switch_section(masm, true); }
void asm_end_cold(Assembler *masm) { switch_section(masm, false); }

static void rebase(uint32_t *offset, uint32_t cold_start) {
  if (*offset != UNBOUND && *offset & IN_COLD_SECTION) *offset += cold_start - IN_COLD_SECTION;
}

void asm_append_cold(Assembler *masm) {
  uint32_t start = asm_offset(masm);
  VECTOR_EACH (offset, &masm->label_offsets) rebase(offset, start);
  VECTOR_EACH (fixup, &masm->fixups) {
    rebase(&fixup->at, start);
    rebase(&fixup->from, start);
  }
  if (masm->other_section.count)
    asm_data(masm, masm->other_section.items, masm->other_section.count);
  masm->other_section.count = 0;
}

void asm_align(Assembler *masm, uint32_t alignment) {
  uint32_t start = asm_offset(masm), end = ALIGN_UP(start, alignment);
  VECTOR_RESERVE(&masm->bytes, end);
  CHECK(ZYAN_SUCCESS(ZydisEncoderNopFill(masm->bytes.items + start, end - start)));
  masm->bytes.count = end;
}

void asm_table_entry(Assembler *masm, AsmLabel table, AsmLabel target) {
  add_distance(masm, asm_label_offset(masm, table), target, NULL);
}

X64Operand asm_literal(Assembler *masm, uint64_t bits) {
  MapValue *label = map_insert(&masm->literals, bits);
  if (!label->number) label->number = asm_label(masm).index;
  return mem_label(8, (AsmLabel){label->number});
}

// In the order of first use, which unlike the map's does not depend on addresses.
static void add_literals(Assembler *masm) {
  if (!masm->literals.count) return;
  const MapEntry **by_label =
      ARENA_ARRAY(masm->bytes.arena, const MapEntry *, masm->label_offsets.count);
  MAP_EACH (literal, &masm->literals) by_label[literal->value.number] = literal;
  asm_align(masm, 8);
  for (uint32_t i = 0; i < masm->label_offsets.count; i++) {
    if (!by_label[i]) continue;
    asm_bind(masm, (AsmLabel){i});
    asm_data(masm, &by_label[i]->key, 8);
  }
}

static void store_distance(uint8_t *at, const uint8_t *from, const uint8_t *target) {
  CHECK(fits_int32(target - from));
  memcpy(at, &(int32_t){(int32_t)(target - from)}, 4);
}

void *asm_install(Assembler *masm) {
  add_literals(masm);
  uint32_t size = asm_offset(masm);
  uint8_t *code = code_space_allocate(size);
  if (!code) return NULL;
  code_space_make_writable(code, size);
  memcpy(code, masm->bytes.items, size);
  VECTOR_EACH (fixup, &masm->fixups) {
    const uint8_t *target =
        fixup->label.index ? code + asm_label_offset(masm, fixup->label) : fixup->address;
    store_distance(code + fixup->at, code + fixup->from, target);
  }
  code_space_make_executable(code, size);
  return code;
}

void asm_patch_call(uint8_t *code, const uint8_t *target) {
  code[0] = OPCODE_CALL;
  store_distance(code + 1, code + ASM_CALL_SIZE, target);
}
