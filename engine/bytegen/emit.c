// See emit.h.
#include "bytegen/emit.h"

#include "number/number.h"

enum { LONGEST_QUOTED_TEXT = 60 };

void emit(Bytegen *gen, Bytecode bytecode, int32_t a, int32_t b, int32_t c, int32_t d) {
  builder_emit(&gen->builder, &(Operation){.bytecode = bytecode, .operands = {a, b, c, d}});
}

Register save_accumulator(Bytegen *gen) {
  Register saved = new_register(gen);
  EMIT(gen, Star, saved);
  return saved;
}

uint32_t global_load_slot(Bytegen *gen, const Name *name) {
  MapValue *slot = map_insert(&gen->global_slots, (uintptr_t)name);
  if (!slot->number) slot->number = builder_new_global_load_slot(&gen->builder, name->chars);
  return slot->number;
}

// ---- Constants

uint32_t name_constant(Bytegen *gen, const Name *name) {
  return constant_pool_add_shared(&gen->builder.writer.pool, name,
                                  (Constant){CONSTANT_STRING, .chars = name->chars});
}

uint32_t word_constant(Bytegen *gen, const char *word) {
  return name_constant(gen, name_intern(&gen->function->program->names, chars_of_ascii(word)));
}

uint32_t unique_constant(Bytegen *gen, ConstantKind kind) {
  static const char identities[CONSTANT_SCOPE + 1];
  return constant_pool_add_shared(&gen->builder.writer.pool, &identities[kind],
                                  (Constant){.kind = kind});
}

uint32_t text_constant(Bytegen *gen, const Node *node) {
  if (!node) return word_constant(gen, "(intermediate value)");
  uint32_t end = MIN(node->end, node->start + LONGEST_QUOTED_TEXT);
  Chars text = chars_slice(gen->function->program->source, node->start, end);
  return add_constant(gen, (Constant){CONSTANT_STRING, .chars = text});
}

Constant number_description(double number) {
  return number_is_int32(number) ? (Constant){CONSTANT_INTEGER, .integer = (int32_t)number}
                                 : (Constant){CONSTANT_NUMBER, .number = number};
}

void load_integer(Bytegen *gen, int32_t integer) {
  EMIT_BYTECODE(gen, integer ? BC_LdaSmi : BC_LdaZero, integer);
}

void load_number(Bytegen *gen, double number) {
  if (number_is_int32(number))
    load_integer(gen, (int32_t)number);
  else
    EMIT(gen, LdaConstant, add_constant(gen, number_description(number)));
}

void load_boolean(Bytegen *gen, bool truth) {
  EMIT_BYTECODE(gen, truth ? BC_LdaTrue : BC_LdaFalse);
}

void load_word(Bytegen *gen, Register object, const char *word) {
  EMIT(gen, LdaNamedProperty, object, word_constant(gen, word), new_slot(gen, SLOT_LOAD));
}

// ---- Calls

static RegisterList gather_arguments(Bytegen *gen, const Argument *arguments, uint32_t count) {
  RegisterList list = new_registers(gen, count);
  for (uint32_t i = 0; i < count; i++)
    if (arguments[i].load == BC_Nop) EMIT(gen, Star, list.first + i);
  for (uint32_t i = 0; i < count; i++) {
    if (arguments[i].load == BC_Mov) {
      EMIT(gen, Mov, arguments[i].operand, list.first + i);
    } else if (arguments[i].load != BC_Nop) {
      EMIT_BYTECODE(gen, arguments[i].load, arguments[i].operand);
      EMIT(gen, Star, list.first + i);
    }
  }
  return list;
}

void call_runtime(Bytegen *gen, RuntimeCall call, const Argument *arguments, uint32_t count) {
  Register mark = register_mark(gen);
  EMIT(gen, CallRuntime, call, gather_arguments(gen, arguments, count).first, count);
  release_registers(gen, mark);
}

void call_function(Bytegen *gen, Register callee, const Argument *arguments, uint32_t count) {
  RegisterList list = gather_arguments(gen, arguments, count);
  EMIT(gen, Call, callee, list.first, list.count, new_slot(gen, SLOT_CALL));
  release_registers(gen, list.first);
}

void require_object(Bytegen *gen, Register value, BytecodeError error) {
  Label is_object = {0};
  EMIT(gen, Ldar, value);
  EMIT(gen, TestTypeOf, TYPE_TEST_RECEIVER);
  JUMP(gen, JumpIfTrue, &is_object);
  RAISE_ERROR(gen, error, FROM_REGISTER(value));
  bind(gen, &is_object);
}
