// The encodings of instructions, less their displacement and immediate. Zydis works each one out
// once: asking it for every instruction would be a fifth of all compile time.
#pragma once

#include "x64/assembler.h"

// The instruction is `head`, then the displacement, then the immediate.
typedef struct {
  uint8_t head[6];
  uint8_t head_size;
  uint8_t displacement_size : 4, immediate_size : 4;
} Encoding;

Encoding encoding_for(ZydisMnemonic mnemonic, const X64Operand *operands, int count);
