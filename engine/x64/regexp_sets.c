// A set is tested by comparisons if it has few ranges or few gaps, else by a table for Latin-1 and
// a tree of comparisons above it.
#include "x64/regexp_sets.h"

#define VECTOR_BYTES 16
#define COMPARED_RANGES_MAX 2
#define VECTOR_RANGES_MAX 3

// Adds constants, unless they are there already, and returns their offset from TABLES.
static int32_t add_table(RegExpEmitter *emitter, const void *bytes, uint32_t size) {
  MapValue *end =
      string_map_insert(&emitter->table_offsets, arena_copy(&emitter->arena, bytes, size), size);
  if (!end->number) {
    VECTOR_RESERVE(&emitter->tables, emitter->tables.count + size);
    memcpy(emitter->tables.items + emitter->tables.count, bytes, size);
    end->number = emitter->tables.count += size;
  }
  return (int32_t)(end->number - size);
}

// The set, or its complement, up to `highest`.
static CodeSet ranges_of(RegExpEmitter *emitter, const RegExpSet *set, bool member,
                         uint32_t highest) {
  CodeSet ranges = {.arena = &emitter->arena};
  for (uint32_t c = 0; c < 256; c++) {
    if (!regexp_set_has(set, c)) continue;
    if (ranges.count && VECTOR_LAST(&ranges).last + 1 == c)
      VECTOR_LAST(&ranges).last = c;
    else
      code_set_add(&ranges, c, c);
  }
  for (uint32_t i = 0; i < set->above_count; i++) VECTOR_PUSH(&ranges, set->above[i]);
  (member ? code_set_normalize : code_set_invert)(&ranges);
  while (ranges.count && VECTOR_LAST(&ranges).first > highest) ranges.count--;
  if (ranges.count) VECTOR_LAST(&ranges).last = MIN(VECTOR_LAST(&ranges).last, highest);
  return ranges;
}

static void jump_on_range(Assembler *masm, CodeRange range, bool inside, AsmLabel target) {
  bool single = range.first == range.last;
  if (!single) ASM(masm, LEA, r32(RCX), mem(8, RAX, -(int32_t)range.first));
  ASM(masm, CMP, r32(single ? RAX : RCX), imm(single ? range.first : range.last - range.first));
  Condition condition = single ? CC_EQUAL : CC_BELOW_EQUAL;
  asm_jump_if(masm, inside ? condition : condition_negate(condition), target);
}

// Never falls through.
static void search_ranges(Assembler *masm, const CodeRange *ranges, uint32_t count, AsmLabel inside,
                          AsmLabel outside) {
  for (uint32_t half; count > 3; ranges += half, count -= half) {
    half = count / 2;
    AsmLabel upper = asm_label(masm);
    ASM(masm, CMP, r32(RAX), imm(ranges[half].first));
    asm_jump_if(masm, CC_ABOVE_EQUAL, upper);
    search_ranges(masm, ranges, half, inside, outside);
    asm_bind(masm, upper);
  }
  for (uint32_t i = 0; i < count; i++) jump_on_range(masm, ranges[i], true, inside);
  asm_jump(masm, outside);
}

static void jump_by_table(RegExpEmitter *emitter, const RegExpSet *set, bool member,
                          AsmLabel target) {
  Assembler *masm = &emitter->masm;
  uint8_t table[256];
  for (uint32_t c = 0; c < 256; c++) table[c] = regexp_set_has(set, c);
  AsmLabel done = asm_label(masm), above = set->above_count ? asm_label(masm)
                                           : member         ? done
                                                            : target;
  if (emitter->wide) {
    ASM(masm, CMP, r32(RAX), imm(255));
    asm_jump_if(masm, CC_ABOVE, above);
  }
  ASM(masm, CMP, mem_indexed(1, TABLES, RAX, 1, add_table(emitter, table, sizeof table)), imm(0));
  asm_jump_if(masm, member ? CC_NOT_EQUAL : CC_EQUAL, target);
  if (set->above_count) {
    asm_jump(masm, done);
    asm_bind(masm, above);
    search_ranges(masm, set->above, set->above_count, member ? target : done,
                  member ? done : target);
  }
  asm_bind(masm, done);
}

void regexp_jump_on_member(RegExpEmitter *emitter, const RegExpSet *set, bool member,
                           AsmLabel target) {
  uint32_t highest = emitter->wide ? CODE_POINT_MAX : 0xFF;
  CodeSet jumping = ranges_of(emitter, set, member, highest);
  if (jumping.count <= COMPARED_RANGES_MAX && (jumping.count < 2 || jumping.items[0].first > 0)) {
    VECTOR_EACH (range, &jumping) jump_on_range(&emitter->masm, *range, true, target);
    return;
  }
  CodeSet staying = ranges_of(emitter, set, !member, highest);
  if (staying.count == 1)
    jump_on_range(&emitter->masm, staying.items[0], false, target);
  else
    jump_by_table(emitter, set, member, target);
}

// Vectors

static CodeSet unit_ranges(RegExpEmitter *emitter, const RegExpSet *set, bool member) {
  return ranges_of(emitter, set, member, emitter->wide ? 0xFFFF : 0xFF);
}

bool regexp_suits_vectors(RegExpEmitter *emitter, const RegExpSet *set, bool member) {
  return unit_ranges(emitter, set, member).count <= VECTOR_RANGES_MAX;
}

static X64Operand in_every_lane(RegExpEmitter *emitter, uint32_t unit) {
  uint8_t lanes[VECTOR_BYTES];
  for (int i = 0; i < VECTOR_BYTES; i++)
    lanes[i] = (uint8_t)(emitter->wide && i % 2 ? unit >> 8 : unit);
  return mem(VECTOR_BYTES, TABLES, add_table(emitter, lanes, sizeof lanes));
}

#define ON_LANES(emitter, name, ...)                                                               \
  ASM_OP(&(emitter)->masm, (emitter)->wide ? ZYDIS_MNEMONIC_##name##W : ZYDIS_MNEMONIC_##name##B,  \
         __VA_ARGS__)

// Sets each lane of `result` to whether its unit is in one of the ranges.
static void compare_lanes(RegExpEmitter *emitter, X64Register result, const CodeSet *ranges,
                          uint32_t offset) {
  Assembler *masm = &emitter->masm;
  if (!ranges->count) ASM(masm, PXOR, xmm(result), xmm(result));
  VECTOR_EACH (range, ranges) {
    X64Operand lanes = xmm(range == ranges->items ? result : XMM15);
    ASM(masm, MOVDQU, lanes, subject_at(emitter, VECTOR_BYTES, (int32_t)offset));
    if (range->first != range->last) {
      ON_LANES(emitter, PSUB, lanes, in_every_lane(emitter, range->first));
      ON_LANES(emitter, PSUBUS, lanes, in_every_lane(emitter, range->last - range->first));
    }
    ON_LANES(emitter, PCMPEQ, lanes,
             in_every_lane(emitter, range->first == range->last ? range->first : 0));
    if (range != ranges->items) ASM(masm, POR, xmm(result), lanes);
  }
}

void regexp_skip_by_vectors(RegExpEmitter *emitter, const RegExpFilter *filters, uint32_t count,
                            bool member, X64Register limit) {
  Assembler *masm = &emitter->masm;
  int32_t lanes = VECTOR_BYTES >> emitter->wide;
  AsmLabel first = asm_label(masm), done = asm_label(masm);
  asm_jump(masm, first);
  AsmLabel next = asm_label_here(masm);
  ASM(masm, MOV, r32(POSITION), r32(RCX));
  asm_bind(masm, first);
  ASM(masm, LEA, r32(RCX), mem(8, POSITION, lanes));
  ASM(masm, CMP, r32(RCX), r32(limit));
  asm_jump_if(masm, CC_ABOVE, done);
  for (uint32_t i = 0; i < count; i++) {
    CodeSet ranges = unit_ranges(emitter, &filters[i].set, member);
    compare_lanes(emitter, i ? XMM1 : XMM0, &ranges, filters[i].offset);
    if (i) ASM(masm, PAND, xmm(XMM0), xmm(XMM1));
  }
  ASM(masm, PMOVMSKB, r32(RAX), xmm(XMM0));
  ASM(masm, TEST, r32(RAX), r32(RAX));
  asm_jump_if(masm, CC_EQUAL, next);
  ASM(masm, BSF, r32(RAX), r32(RAX));
  if (emitter->wide) ASM(masm, SHR, r32(RAX), imm(1));
  ASM(masm, ADD, r32(POSITION), r32(RAX));
  asm_bind(masm, done);
}
