// Simplifies pairs of neighbouring operations within a block.
#pragma once

#include "bytecode/writer.h"

typedef struct {
  Writer *writer;
  Operation last; // held back until its successor is known
  bool has_last;
} Peephole;

void peephole_write(Peephole *peephole, Operation *operation);
// Passes on what is held back, and may simplify `jump`, which the caller then writes.
void peephole_prepare_jump(Peephole *peephole, Operation *jump);
void peephole_flush(Peephole *peephole);
