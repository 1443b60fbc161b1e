// Machine code that tests units of a subject against sets, one at a time or sixteen bytes at once.
#pragma once

#include "regexp/program.h"
#include "x64/assembler.h"

// The first four hold the arguments of RegExpNativeCode, `last_start` after a move. RAX and RCX are
// scratch.
#define SUBJECT RDI
#define LENGTH RSI
#define POSITION RDX
#define LAST_START R10
#define TABLES RBX // the constants, which follow the code

typedef struct {
  Assembler masm;
  Arena arena;
  bool wide;
  VECTOR(uint8_t) tables;
  StringMap table_offsets; // by content
} RegExpEmitter;

// `size` bytes from the unit at `offset` from the position.
static inline X64Operand subject_at(const RegExpEmitter *emitter, int size, int32_t offset) {
  return mem_indexed(size, SUBJECT, POSITION, 1 << emitter->wide, offset * (1 << emitter->wide));
}

static inline void load_unit(RegExpEmitter *emitter, X64Register target, int32_t offset) {
  ASM(&emitter->masm, MOVZX, r32(target), subject_at(emitter, 1 << emitter->wide, offset));
}

// Jumps if whether the character in EAX is in the set equals `member`. Overwrites RCX.
void regexp_jump_on_member(RegExpEmitter *emitter, const RegExpSet *set, bool member,
                           AsmLabel target);

// Whether a few comparisons tell the set's members (or the other units) from the rest.
bool regexp_suits_vectors(RegExpEmitter *emitter, const RegExpSet *set, bool member);
// Advances the position, a vector at a time, until the filters all hold (or all fail, without
// `member`) or a whole vector no longer fits before `limit`.
void regexp_skip_by_vectors(RegExpEmitter *emitter, const RegExpFilter *filters, uint32_t count,
                            bool member, X64Register limit);
