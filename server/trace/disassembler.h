// x86-64 instructions as text.
#pragma once

#include "base/arena.h"

// Reads the instruction at `bytes`, as if its address were `offset`. Returns its length, or 0 if
// there is none.
uint32_t disassemble(Arena *arena, const void *bytes, size_t size, int32_t offset,
                     const char **text);
