// See builder.h.
#include "bytecode/builder.h"

void builder_init(Builder *builder, Arena *scratch, uint32_t parameter_count,
                  uint32_t fixed_register_count) {
  *builder = (Builder){.peephole.writer = &builder->writer,
                       .next_register = (Register)fixed_register_count,
                       .handlers.arena = scratch,
                       .slots.arena = scratch,
                       .parameter_count = parameter_count,
                       .feedback_length = FEEDBACK_FIRST_SLOT};
  writer_init(&builder->writer, scratch);
  register_optimizer_init(&builder->optimizer, scratch, &builder->peephole, parameter_count,
                          fixed_register_count);
}

BytecodeFunction *builder_finish(Builder *builder, Arena *arena) {
  peephole_flush(&builder->peephole);
  BytecodeFunction *function = ARENA_NEW(arena, BytecodeFunction);
  *function = (BytecodeFunction){
      .register_count = builder->optimizer.register_count,
      .parameter_count = builder->parameter_count,
      .feedback_length = builder->feedback_length,
      .literal_count = builder->literal_count,
      .handler_count = builder->handlers.count,
      .handlers = arena_copy(arena, builder->handlers.items,
                             builder->handlers.count * sizeof(HandlerEntry)),
      .slot_count = builder->slots.count,
      .slots =
          arena_copy(arena, builder->slots.items, builder->slots.count * sizeof(SlotDescription)),
  };
  writer_finish(&builder->writer, arena, function);
  return function;
}

// ---- Registers and feedback

RegisterList builder_new_registers(Builder *builder, uint32_t count) {
  if (!count) return (RegisterList){0, 0};
  RegisterList list = {builder->next_register, count};
  register_optimizer_set_allocated(&builder->optimizer, list.first, count, true);
  builder->next_register += (Register)count;
  return list;
}

void builder_release_registers(Builder *builder, Register first) {
  if (first == builder->next_register) return;
  register_optimizer_set_allocated(&builder->optimizer, first, builder->next_register - first,
                                   false);
  builder->next_register = first;
}

void builder_flush_registers(Builder *builder) { register_optimizer_flush(&builder->optimizer); }

uint32_t builder_new_slot(Builder *builder, SlotKind kind) {
  uint32_t index = builder->feedback_length;
  builder->feedback_length += slot_kind_size(kind);
  VECTOR_PUSH(&builder->slots, (SlotDescription){.kind = kind, .index = index});
  return index;
}

uint32_t builder_new_global_load_slot(Builder *builder, Chars name) {
  uint32_t index = builder_new_slot(builder, SLOT_LOAD_GLOBAL);
  VECTOR_LAST(&builder->slots).name = name;
  return index;
}

// ---- Source positions

void builder_set_statement_position(Builder *builder, uint32_t offset) {
  builder->position = (SourcePosition){offset, POSITION_STATEMENT};
}

void builder_set_expression_position(Builder *builder, uint32_t offset) {
  if (builder->position.kind != POSITION_STATEMENT)
    builder_force_expression_position(builder, offset);
}

void builder_force_expression_position(Builder *builder, uint32_t offset) {
  builder->position = (SourcePosition){offset, POSITION_EXPRESSION};
}

static void attach_position(Builder *builder, Operation *operation) {
  if (builder->position.kind != POSITION_STATEMENT &&
      bytecode_is(operation->bytecode, BYTECODE_PURE))
    return;
  operation->position = builder->position;
  builder->position = NO_POSITION;
}

// ---- Instructions

void builder_emit(Builder *builder, Operation *operation) {
  attach_position(builder, operation);
  register_optimizer_write(&builder->optimizer, operation);
}

static void prepare_jump(Builder *builder, Operation *jump) {
  attach_position(builder, jump);
  register_optimizer_flush(&builder->optimizer);
  peephole_prepare_jump(&builder->peephole, jump);
}

static void end_block(Builder *builder) {
  register_optimizer_flush(&builder->optimizer);
  peephole_flush(&builder->peephole);
}

void builder_jump(Builder *builder, Bytecode jump, Label *target) {
  Operation operation = {.bytecode = jump};
  prepare_jump(builder, &operation);
  writer_write_jump(&builder->writer, &operation, target);
}

void builder_bind(Builder *builder, Label *label) {
  end_block(builder);
  writer_bind(&builder->writer, label);
}

void builder_bind_if_used(Builder *builder, Label *label) {
  if (label->is_used) builder_bind(builder, label);
}

uint32_t builder_mark(Builder *builder) {
  end_block(builder);
  return writer_start_block(&builder->writer);
}

void builder_jump_loop(Builder *builder, uint32_t header, uint32_t depth) {
  Operation operation = {.bytecode = BC_JumpLoop, .operands = {0, (int32_t)depth}};
  prepare_jump(builder, &operation);
  writer_write_loop_jump(&builder->writer, &operation, header);
}

JumpTable builder_switch(Builder *builder, int32_t first_case, uint32_t count) {
  Operation operation = {.bytecode = BC_SwitchOnSmi, .operands = {0, (int32_t)count, first_case}};
  JumpTable table = {.count = count};
  prepare_jump(builder, &operation);
  writer_write_switch(&builder->writer, &operation, &table);
  return table;
}

void builder_bind_entry(Builder *builder, const JumpTable *table, uint32_t index) {
  end_block(builder);
  writer_bind_entry(&builder->writer, table, index);
}

// ---- Exception handlers

uint32_t builder_begin_try(Builder *builder, Register context) {
  end_block(builder);
  VECTOR_PUSH(&builder->handlers,
              (HandlerEntry){.start = builder->writer.bytes.count, .context = context});
  return builder->handlers.count - 1;
}

void builder_end_try(Builder *builder, uint32_t number) {
  end_block(builder);
  builder->handlers.items[number].end = builder->writer.bytes.count;
}

void builder_begin_handler(Builder *builder, uint32_t number) {
  builder->handlers.items[number].handler = builder_mark(builder);
}
