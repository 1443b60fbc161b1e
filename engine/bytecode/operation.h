// A bytecode on its way from the builder through the register optimizer and the peephole pass to
// the writer.
#pragma once

#include "bytecode/bytecode.h"

typedef enum { POSITION_NONE, POSITION_EXPRESSION, POSITION_STATEMENT } PositionKind;

typedef struct {
  uint32_t offset : 30, kind : 2;
} SourcePosition;

#define NO_POSITION ((SourcePosition){0, POSITION_NONE})

typedef struct {
  Bytecode bytecode;
  SourcePosition position;
  int32_t operands[MAX_OPERANDS];
} Operation;
