// Listings for people.
#include "bytecode/printer.h"

#include "number/number.h"

enum { LONGEST_QUOTE = 60 };

void bytecode_print_escaped(Text *out, Chars chars) {
  static const char specials[] = "\n\r\t\"", letters[] = "nrt\"";
  for (uint32_t i = 0; i < chars.length; i++) {
    uint16_t unit = chars_at(chars, i);
    const char *special = unit && unit < 0x80 ? strchr(specials, unit) : NULL;
    if (special)
      text_printf(out, "\\%c", letters[special - specials]);
    else if (unit >= ' ' && unit <= '~' && unit != '\\')
      text_add_char(out, (char)unit);
    else
      text_printf(out, "\\u%04x", unit);
  }
}

static void print_quoted(Text *out, Chars chars) {
  text_add_char(out, '"');
  bytecode_print_escaped(out, chars_slice(chars, 0, MIN(chars.length, LONGEST_QUOTE)));
  text_add(out, chars.length > LONGEST_QUOTE ? "...\"" : "\"");
}

void bytecode_print_constant(Text *out, const Constant *constant) {
  static const char *const words[] = {
      [CONSTANT_HOLE] = "<hole>",
      [CONSTANT_UNDEFINED] = "undefined",
      [CONSTANT_NULL] = "null",
      [CONSTANT_FALSE] = "false",
      [CONSTANT_TRUE] = "true",
      [CONSTANT_BIGINT] = "<bigint>",
      [CONSTANT_ITERATOR_SYMBOL] = "Symbol.iterator",
      [CONSTANT_GLOBAL_OBJECT] = "<global object>",
      [CONSTANT_ARRAY] = "<array>",
      [CONSTANT_OBJECT] = "<object>",
      [CONSTANT_TEMPLATE] = "<template>",
      [CONSTANT_FUNCTION] = "<function>",
      [CONSTANT_EVAL_SCOPE] = "<eval scope>",
      [CONSTANT_MODULE_CONTEXT] = "<module context>",
      [CONSTANT_SCOPE] = "<scope>",
  };
  char digits[NUMBER_CHARS_MAX];
  switch (constant->kind) {
  case CONSTANT_INTEGER: text_printf(out, "%d", constant->integer); break;
  case CONSTANT_NUMBER: text_append(out, digits, number_to_chars(constant->number, digits)); break;
  case CONSTANT_STRING: print_quoted(out, constant->chars); break;
  default: text_add(out, words[constant->kind]);
  }
}

void bytecode_print_register(Text *out, Register r) {
  static const char *const names[] = {"<context>", "<closure>", "<new.target>", "<this>"};
  if (r >= 0)
    text_printf(out, "r%d", r);
  else if (r >= REGISTER_THIS)
    text_add(out, names[-1 - r]);
  else
    text_printf(out, "a%d", register_of_argument(0) - r);
}

static void print_registers(Text *out, Register first, uint32_t count) {
  if (!count) {
    text_add(out, "()");
    return;
  }
  bytecode_print_register(out, first);
  if (count > 1) text_printf(out, "-r%u", first + count - 1);
}

static void print_slot(Text *out, const BytecodeFunction *function, uint32_t index) {
  text_printf(out, "#%u", index);
  const SlotDescription *slot = bytecode_find_slot(function, index);
  if (!slot || slot->kind != SLOT_LOAD_GLOBAL) return;
  text_add_char(out, ' ');
  print_quoted(out, slot->name);
}

static void print_operand(Text *out, const BytecodeFunction *function,
                          const Instruction *instruction, uint32_t index) {
  OperandType type = bytecode_infos[instruction->bytecode].operands[index];
  int32_t operand = instruction->operands[index];
  if (operand_is_register(type)) {
    print_registers(out, operand, instruction_register_count(instruction, index));
  } else if (index == 0 && instruction_target_count(instruction)) {
    for (uint32_t i = 0; i < instruction_target_count(instruction); i++)
      text_printf(out, i ? " @%u" : "@%u", instruction_target(function, instruction, i));
  } else if (type == OPERAND_CONSTANT) {
    text_printf(out, "[%d] ", operand);
    bytecode_print_constant(out, &function->constants[operand]);
  } else if (type == OPERAND_SLOT) {
    print_slot(out, function, operand);
  } else if (type == OPERAND_RUNTIME_ID) {
    text_add(out, runtime_call_names[operand]);
  } else {
    text_printf(out, "%d", operand);
  }
}

void bytecode_print_instruction(Text *out, const BytecodeFunction *function,
                                const Instruction *instruction) {
  const BytecodeInfo *info = &bytecode_infos[instruction->bytecode];
  text_add(out, info->name);
  if (instruction->scale > 1) text_add(out, instruction->scale == 2 ? ".Wide" : ".ExtraWide");
  for (uint32_t i = 0; i < info->operand_count; i++) {
    if (info->operands[i] == OPERAND_REG_COUNT) continue; // its list shows it
    text_add(out, i ? ", " : " ");
    print_operand(out, function, instruction, i);
  }
}

static void print_instructions(Text *out, const BytecodeFunction *function) {
  const PositionEntry *position = function->positions, *end = position + function->position_count;
  BYTECODE_EACH (instruction, function) {
    if (position < end && position->offset == instruction.offset) {
      text_printf(out, "%7u %c>", position->position, position->is_statement ? 'S' : 'E');
      position++;
    } else {
      text_add(out, "          ");
    }
    text_printf(out, " %5u  ", instruction.offset);
    bytecode_print_instruction(out, function, &instruction);
    text_add_char(out, '\n');
  }
}

void bytecode_print_listing(Text *out, const BytecodeFunction *function) {
  text_printf(out, "parameters: %u, registers: %u, bytes: %u, feedback words: %u\n",
              function->parameter_count, function->register_count, function->length,
              function->feedback_length);
  print_instructions(out, function);
  if (function->constant_count) text_add(out, "constants:\n");
  for (uint32_t i = 0; i < function->constant_count; i++) {
    text_printf(out, "  [%u] ", i);
    bytecode_print_constant(out, &function->constants[i]);
    text_add_char(out, '\n');
  }
  if (function->handler_count) text_add(out, "handlers:\n");
  for (uint32_t i = 0; i < function->handler_count; i++) {
    const HandlerEntry *entry = &function->handlers[i];
    text_printf(out, "  from %u to %u: @%u\n", entry->start, entry->end, entry->handler);
  }
}
