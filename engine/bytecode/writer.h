// The last stage of the pipeline: drops unreachable operations, encodes the rest, patches jumps.
#pragma once

#include "bytecode/constant_pool.h"
#include "bytecode/operation.h"

// The target of forward jumps. Starts as `{0}`.
typedef struct {
  uint32_t last_jump; // in the writer's `jumps`, plus one
  bool is_used;       // even by a jump that turned out to be unreachable
} Label;

// The targets of a SwitchOnSmi.
typedef struct {
  uint32_t first_constant, count;
  uint32_t origin; // the offset of its opcode
} JumpTable;

typedef struct {
  uint32_t origin, scale, previous;
} PendingJump;

typedef struct {
  VECTOR(uint8_t) bytes;
  VECTOR(PositionEntry) positions;
  VECTOR(PendingJump) jumps;
  ConstantPool pool;
  bool is_unreachable; // since the last label
} Writer;

void writer_init(Writer *writer, Arena *scratch);
void writer_write(Writer *writer, const Operation *operation);
// These three fill in the operation's first operand.
void writer_write_jump(Writer *writer, Operation *jump, Label *target);
void writer_write_loop_jump(Writer *writer, Operation *jump, uint32_t header);
void writer_write_switch(Writer *writer, Operation *operation, JumpTable *table);

// Makes the next operation reachable, and gives its offset.
uint32_t writer_start_block(Writer *writer);
void writer_bind(Writer *writer, Label *label);
// An entry that is never bound leads to the operation after the switch.
void writer_bind_entry(Writer *writer, const JumpTable *table, uint32_t index);

void writer_finish(const Writer *writer, Arena *arena, BytecodeFunction *function);
