// See writer.h.
#include "bytecode/writer.h"

enum {
  MAX_INSTRUCTION_SIZE = 2 + 4 * MAX_OPERANDS,
  // V8's register operands count from the frame pointer, so that they widen five registers early.
  // Doing the same keeps the listings equal.
  REGISTER_OPERAND_BIAS = 5,
};

void writer_init(Writer *writer, Arena *scratch) {
  *writer = (Writer){.bytes.arena = scratch, .positions.arena = scratch, .jumps.arena = scratch};
  constant_pool_init(&writer->pool, scratch);
}

static uint32_t signed_scale(int32_t value) {
  return value == (int8_t)value ? 1 : value == (int16_t)value ? 2 : 4;
}

static uint32_t operand_scale(OperandType type, int32_t value) {
  if (operand_is_register(type) && value > 0) return signed_scale(value + REGISTER_OPERAND_BIAS);
  if (operand_is_signed(type)) return signed_scale(value);
  return value <= UINT8_MAX ? 1 : value <= UINT16_MAX ? 2 : 4;
}

static uint32_t operation_scale(const Operation *operation) {
  const BytecodeInfo *info = &bytecode_infos[operation->bytecode];
  uint32_t scale = 1;
  for (uint32_t i = 0; i < info->operand_count; i++) {
    uint32_t needed = operand_scale(info->operands[i], operation->operands[i]);
    scale = MAX(scale, needed);
  }
  return scale;
}

static uint8_t *put_operand(uint8_t *at, int32_t value, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) *at++ = (uint32_t)value >> 8 * i;
  return at;
}

// Gives the offset of the opcode.
static uint32_t encode(Writer *writer, const Operation *operation, uint32_t scale) {
  uint32_t offset = writer->bytes.count;
  SourcePosition position = operation->position;
  if (position.kind)
    VECTOR_PUSH(&writer->positions,
                (PositionEntry){offset, position.offset, position.kind == POSITION_STATEMENT});

  const BytecodeInfo *info = &bytecode_infos[operation->bytecode];
  VECTOR_RESERVE(&writer->bytes, offset + MAX_INSTRUCTION_SIZE);
  uint8_t *at = writer->bytes.items + offset;
  if (scale > 1) *at++ = scale == 2 ? BC_Wide : BC_ExtraWide;
  *at++ = operation->bytecode;
  for (uint32_t i = 0; i < info->operand_count; i++)
    at = put_operand(at, operation->operands[i], operand_size(info->operands[i], scale));
  writer->bytes.count = at - writer->bytes.items;
  writer->is_unreachable = info->flags & BYTECODE_ENDS_BLOCK;
  return offset + (scale > 1);
}

void writer_write(Writer *writer, const Operation *operation) {
  if (!writer->is_unreachable) encode(writer, operation, operation_scale(operation));
}

void writer_write_jump(Writer *writer, Operation *jump, Label *target) {
  target->is_used = true;
  if (writer->is_unreachable) return;
  uint32_t scale = constant_pool_reserve(&writer->pool);
  VECTOR_PUSH(&writer->jumps, (PendingJump){encode(writer, jump, scale), scale, target->last_jump});
  target->last_jump = writer->jumps.count;
}

void writer_write_loop_jump(Writer *writer, Operation *jump, uint32_t header) {
  jump->operands[0] = (int32_t)(header - writer->bytes.count);
  if (operation_scale(jump) > 1) jump->operands[0]--; // the prefix moves the opcode
  writer_write(writer, jump);
}

void writer_write_switch(Writer *writer, Operation *operation, JumpTable *table) {
  if (writer->is_unreachable) {
    table->count = 0;
    return;
  }
  table->first_constant = constant_pool_add_table(&writer->pool, table->count);
  operation->operands[0] = (int32_t)table->first_constant;
  table->origin = encode(writer, operation, operation_scale(operation));
  for (uint32_t i = 0; i < table->count; i++) writer_bind_entry(writer, table, i);
}

uint32_t writer_start_block(Writer *writer) {
  writer->is_unreachable = false;
  return writer->bytes.count;
}

static void patch_jump(Writer *writer, const PendingJump *jump, uint32_t target) {
  uint8_t *opcode = writer->bytes.items + jump->origin;
  int32_t operand = (int32_t)(target - jump->origin);
  if (signed_scale(operand) <= jump->scale) {
    constant_pool_discard(&writer->pool, jump->scale);
  } else {
    operand = (int32_t)constant_pool_commit(&writer->pool, jump->scale, operand);
    ++*opcode; // its Constant twin
  }
  put_operand(opcode + 1, operand, jump->scale);
}

void writer_bind(Writer *writer, Label *label) {
  uint32_t target = writer_start_block(writer);
  // The list is turned round first, so that earlier jumps get earlier constants.
  uint32_t first = 0;
  while (label->last_jump) {
    PendingJump *jump = &writer->jumps.items[label->last_jump - 1];
    uint32_t earlier = jump->previous;
    jump->previous = first;
    first = label->last_jump;
    label->last_jump = earlier;
  }
  for (; first; first = writer->jumps.items[first - 1].previous)
    patch_jump(writer, &writer->jumps.items[first - 1], target);
}

void writer_bind_entry(Writer *writer, const JumpTable *table, uint32_t index) {
  if (index >= table->count) return; // the switch was unreachable
  constant_pool_at(&writer->pool, table->first_constant + index)->integer =
      (int32_t)(writer_start_block(writer) - table->origin);
}

void writer_finish(const Writer *writer, Arena *arena, BytecodeFunction *function) {
  function->length = writer->bytes.count;
  function->bytes = arena_copy(arena, writer->bytes.items, writer->bytes.count);
  function->position_count = writer->positions.count;
  function->positions =
      arena_copy(arena, writer->positions.items, writer->positions.count * sizeof(PositionEntry));
  constant_pool_finish(&writer->pool, arena, function);
}
