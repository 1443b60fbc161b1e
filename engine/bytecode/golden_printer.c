// Listings in the format of V8's .golden files, with V8's names for the types of constants.
#include "bytecode/printer.h"

static void print_register(Text *out, Register r, uint32_t size) {
  static const char *const names[] = {"context", "closure", "new_target", "this"};
  text_add(out, size == 1 ? "R(" : size == 2 ? "R16(" : "R32(");
  if (r >= 0)
    text_printf(out, "%d)", r);
  else if (r >= REGISTER_THIS)
    text_printf(out, "%s)", names[-1 - r]);
  else
    text_printf(out, "arg%d)", register_of_argument(0) - r);
}

static void print_instruction(Text *out, const Instruction *instruction) {
  const BytecodeInfo *info = &bytecode_infos[instruction->bytecode];
  if (instruction->scale > 1)
    text_add(out, instruction->scale == 2 ? "B(Wide), " : "B(ExtraWide), ");
  text_printf(out, "B(%s)", info->name);
  for (uint32_t i = 0; i < info->operand_count; i++) {
    uint32_t size = operand_size(info->operands[i], instruction->scale);
    text_add(out, ", ");
    if (operand_is_register(info->operands[i]))
      print_register(out, instruction->operands[i], size);
    else if (info->operands[i] == OPERAND_RUNTIME_ID)
      text_printf(out, "U16(Runtime::k%s)", runtime_call_names[instruction->operands[i]]);
    else
      text_printf(out, "U%u(%d)", size * 8, instruction->operands[i]);
  }
}

static void print_bytecodes(Text *out, const BytecodeFunction *function) {
  const PositionEntry *position = function->positions, *end = position + function->position_count;
  BYTECODE_EACH (instruction, function) {
    if (position < end && position->offset == instruction.offset) {
      text_printf(out, "  /* %4u %c> */ ", position->position, position->is_statement ? 'S' : 'E');
      position++;
    } else {
      text_add(out, "                ");
    }
    print_instruction(out, &instruction);
    text_add(out, ",\n");
  }
}

static void print_constant(Text *out, const Constant *constant) {
  switch (constant->kind) {
  case CONSTANT_INTEGER: text_printf(out, "Smi [%d]", constant->integer); break;
  case CONSTANT_NUMBER: text_printf(out, "HEAP_NUMBER_TYPE [%g]", constant->number); break;
  case CONSTANT_STRING:
    text_printf(out, "%sINTERNALIZED_STRING_TYPE [\"", constant->chars.wide ? "" : "ONE_BYTE_");
    bytecode_print_escaped(out, constant->chars);
    text_add(out, "\"]");
    break;
  case CONSTANT_BIGINT: text_add(out, "BIGINT_TYPE"); break;
  case CONSTANT_ITERATOR_SYMBOL: text_add(out, "SYMBOL_TYPE"); break;
  case CONSTANT_GLOBAL_OBJECT: text_add(out, "JS_GLOBAL_PROXY_TYPE"); break;
  case CONSTANT_FUNCTION: text_add(out, "SHARED_FUNCTION_INFO_TYPE"); break;
  case CONSTANT_HOLE: text_add(out, "ODDBALL_TYPE"); break;
  default: text_add(out, "FIXED_ARRAY_TYPE");
  }
}

void bytecode_print_golden(Text *out, const BytecodeFunction *function) {
  text_printf(out, "frame size: %u\nparameter count: %u\nbytecode array length: %u\nbytecodes: [\n",
              function->register_count, function->parameter_count + 1, function->length);
  print_bytecodes(out, function);
  text_add(out, "]\nconstant pool: [\n");
  for (uint32_t i = 0; i < function->constant_count; i++) {
    text_add(out, "  ");
    print_constant(out, &function->constants[i]);
    text_add(out, ",\n");
  }
  text_add(out, "]\nhandlers: [\n");
  for (uint32_t i = 0; i < function->handler_count; i++) {
    const HandlerEntry *entry = &function->handlers[i];
    text_printf(out, "  [%u, %u, %u],\n", entry->start, entry->end, entry->handler);
  }
  text_add(out, "]\n");
}
