// The tables made from bytecodes.def, and decoding.
#include "bytecode/bytecode.h"

// The short names that bytecodes.def uses.
enum {
  PURE = BYTECODE_PURE,
  LOADS = BYTECODE_LOADS,
  BOOLEAN = BYTECODE_BOOLEAN,
  JUMP = BYTECODE_JUMP,
  ENDS_BLOCK = BYTECODE_ENDS_BLOCK,

  FLAG8 = OPERAND_FLAG8,
  RUNTIME_ID = OPERAND_RUNTIME_ID,
  CONSTANT = OPERAND_CONSTANT,
  SLOT = OPERAND_SLOT,
  UIMM = OPERAND_UIMM,
  REG_COUNT = OPERAND_REG_COUNT,
  IMM = OPERAND_IMM,
  REG = OPERAND_REG,
  REG_PAIR = OPERAND_REG_PAIR,
  REG_LIST = OPERAND_REG_LIST,
  REG_OUT = OPERAND_REG_OUT,
  REG_OUT_TRIPLE = OPERAND_REG_OUT_TRIPLE,
  REG_OUT_LIST = OPERAND_REG_OUT_LIST,
};

const BytecodeInfo bytecode_infos[BYTECODE_COUNT] = {
#define BYTECODE(name, accumulator, flags, ...)                                                    \
  {#name, ACCUMULATOR_##accumulator, flags, sizeof((uint8_t[]){0, __VA_ARGS__}) - 1, {__VA_ARGS__}},
#include "bytecode/bytecodes.def"
#undef BYTECODE
};

const char *const runtime_call_names[RUNTIME_CALL_COUNT] = {
#define RUNTIME_CALL(name, function) #name,
#include "bytecode/runtime_calls.def"
#undef RUNTIME_CALL
};

const HandlerEntry *bytecode_find_handler(const BytecodeFunction *function, uint32_t offset) {
  const HandlerEntry *innermost = NULL;
  for (uint32_t i = 0; i < function->handler_count && function->handlers[i].start <= offset; i++)
    if (offset < function->handlers[i].end) innermost = &function->handlers[i];
  return innermost;
}

static int compare_with_slot(const void *index, const void *slot) {
  return (int)(*(const uint32_t *)index - ((const SlotDescription *)slot)->index);
}

const SlotDescription *bytecode_find_slot(const BytecodeFunction *function, uint32_t index) {
  return bsearch(&index, function->slots, function->slot_count, sizeof *function->slots,
                 compare_with_slot);
}

uint32_t bytecode_position_at(const BytecodeFunction *function, uint32_t offset) {
  if (!function->position_count) return 0;
  uint32_t low = 0, high = function->position_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (function->positions[middle].offset <= offset)
      low = middle;
    else
      high = middle;
  }
  return function->positions[low].position;
}

static int32_t read_operand(const uint8_t *bytes, uint32_t size, bool is_signed) {
  if (size == 1) return is_signed ? (int8_t)bytes[0] : bytes[0];
  uint32_t low = bytes[0] | (uint32_t)bytes[1] << 8;
  if (size == 2) return is_signed ? (int16_t)low : (int32_t)low;
  return (int32_t)(low | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

Instruction bytecode_decode(const BytecodeFunction *function, uint32_t offset) {
  Instruction instruction = {.offset = offset};
  if (offset >= function->length) return instruction;
  const uint8_t *at = function->bytes + offset;
  instruction.scale = *at == BC_Wide ? 2 : *at == BC_ExtraWide ? 4 : 1;
  if (instruction.scale > 1) at++;
  instruction.bytecode = *at++;
  const BytecodeInfo *info = &bytecode_infos[instruction.bytecode];
  for (uint32_t i = 0; i < info->operand_count; i++) {
    uint32_t size = operand_size(info->operands[i], instruction.scale);
    instruction.operands[i] = read_operand(at, size, operand_is_signed(info->operands[i]));
    at += size;
  }
  instruction.next = (uint32_t)(at - function->bytes);
  return instruction;
}

uint32_t instruction_target_count(const Instruction *instruction) {
  if (instruction->bytecode == BC_SwitchOnSmi) return instruction->operands[1];
  return bytecode_is(instruction->bytecode, BYTECODE_JUMP);
}

uint32_t instruction_target(const BytecodeFunction *function, const Instruction *instruction,
                            uint32_t index) {
  int32_t distance = instruction->operands[0];
  if (bytecode_infos[instruction->bytecode].operands[0] == OPERAND_CONSTANT)
    distance = function->constants[distance + index].integer;
  return instruction->offset + (instruction->scale > 1) + distance;
}

uint32_t instruction_register_count(const Instruction *instruction, uint32_t index) {
  return operand_register_count(instruction->bytecode, instruction->operands, index);
}
