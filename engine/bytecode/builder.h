// Builds one function's bytecode. What is emitted here passes through the register optimizer and
// the peephole pass to the writer.
#pragma once

#include "bytecode/register_optimizer.h"

typedef struct {
  Register first;
  uint32_t count;
} RegisterList;

typedef struct {
  RegisterOptimizer optimizer;
  Peephole peephole;
  Writer writer;
  SourcePosition position; // waits for a bytecode that can take it
  Register next_register;  // temporaries are allocated as a stack
  VECTOR(HandlerEntry) handlers;
  VECTOR(SlotDescription) slots;
  uint32_t parameter_count, feedback_length, literal_count;
} Builder;

// The first `fixed_register_count` registers are variables. The builder must stay where it is.
void builder_init(Builder *builder, Arena *scratch, uint32_t parameter_count,
                  uint32_t fixed_register_count);
// Copies the result to `arena`.
BytecodeFunction *builder_finish(Builder *builder, Arena *arena);

// ---- Registers and feedback

RegisterList builder_new_registers(Builder *builder, uint32_t count);
// Frees `first` and all temporaries above it.
void builder_release_registers(Builder *builder, Register first);
// Makes temporaries really hold what was stored in them, as one that a handler reads must.
void builder_flush_registers(Builder *builder);
uint32_t builder_new_slot(Builder *builder, SlotKind kind);
uint32_t builder_new_global_load_slot(Builder *builder, Chars name);

// ---- Source positions

// Goes on the next bytecode.
void builder_set_statement_position(Builder *builder, uint32_t offset);
// Goes on the next bytecode that is not pure, unless a statement's position is waiting.
void builder_set_expression_position(Builder *builder, uint32_t offset);
// The same, even then.
void builder_force_expression_position(Builder *builder, uint32_t offset);

// ---- Instructions

// The operation has no position yet, and is no jump.
void builder_emit(Builder *builder, Operation *operation);
void builder_jump(Builder *builder, Bytecode jump, Label *target);
void builder_bind(Builder *builder, Label *label);
// Unlike builder_bind, leaves the block unbroken, or unreachable, if nothing jumps to the label.
void builder_bind_if_used(Builder *builder, Label *label);
// Starts a block, and gives its offset.
uint32_t builder_mark(Builder *builder);
void builder_jump_loop(Builder *builder, uint32_t header, uint32_t depth);
JumpTable builder_switch(Builder *builder, int32_t first_case, uint32_t count);
void builder_bind_entry(Builder *builder, const JumpTable *table, uint32_t index);

// ---- Exception handlers

// `context` already holds the handler's context. Gives the number for the next two.
uint32_t builder_begin_try(Builder *builder, Register context);
void builder_end_try(Builder *builder, uint32_t number);
void builder_begin_handler(Builder *builder, uint32_t number);
