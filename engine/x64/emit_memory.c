// Allocation, and access to fields, elements and strings.
#include "x64/generator.h"

#include "object/vm.h"

static X64Operand output32(const CodeGenerator *gen) { return r32(output_register(gen)); }
static X64Operand output64(const CodeGenerator *gen) { return r64(output_register(gen)); }

// The item of `size` bytes whose index is that input.
static X64Operand item(CodeGenerator *gen, int size, X64Register base, int32_t offset,
                       uint32_t index) {
  if (input_is_constant(gen, index))
    return mem(size, base, offset + size * (int32_t)input_bits(gen, index));
  return mem_indexed(size, base, input_register(gen, index), size, offset);
}

static void emit_allocate(CodeGenerator *gen) {
  const Allocation *allocation = node_allocation(current_node(gen));
  int32_t size = (int32_t)ALIGN_UP(allocation->size, HEAP_GRANULE);
  HeapRun *run = &heap.runs[heap_size_class(size)];
  X64Register cell = output_register(gen);
  AsmLabel exhausted = new_label(gen), allocated = new_label(gen);
  X64(MOV, r64(cell), mem_global(8, &run->next));
  X64(LEA, r64(SCRATCH), mem(8, cell, size));
  X64(CMP, r64(SCRATCH), mem_global(8, &run->end));
  jump_if(gen, CC_ABOVE, exhausted);
  X64(MOV, mem_global(8, &run->next), r64(SCRATCH));
  bind(gen, allocated);
  uint64_t header;
  memcpy(&header, &allocation->header, sizeof header);
  store_location(gen, mem(8, cell, 0), constant_location(gen, header));
  begin_slow_path(gen, exhausted);
  call_preserving(gen, heap_allocate_slowly, imm(size), imm(0));
  X64(MOV, r64(cell), r64(SCRATCH));
  end_slow_path(gen, allocated);
}

// ---- Stores ----

static void remember_if_old(CodeGenerator *gen) {
  X64Register owner = input_register(gen, 0);
  X64(CMP, FIELD(owner, Cell, age), imm(AGE_OLD));
  AsmLabel resume = begin_slow_path_if(gen, CC_EQUAL);
  call_preserving(gen, heap_remember, r64(owner), imm(0));
  end_slow_path(gen, resume);
}

static void emit_barrier(CodeGenerator *gen, uint32_t value) {
  Type type = input_type(gen, value);
  if (!node_needs_barrier(current_node(gen)) || !type_maybe(type, TYPE_CELL)) return;
  // Without this, an old array of numbers would be traced by every young collection.
  bool may_be_number = type_maybe(type, TYPE_NUMBER) && !input_is_constant(gen, value);
  AsmLabel done = new_label(gen);
  if (may_be_number) {
    X64(TEST, input_operand(gen, value, 8), r64(TAG));
    jump_if(gen, CC_NOT_EQUAL, done);
  }
  remember_if_old(gen);
  bind(gen, done);
}

static X64Operand field_operand(const CodeGenerator *gen) {
  const FieldAccess *field = node_field(current_node(gen));
  int size = field->storage == FIELD_UINT8 ? 1 : field->storage == FIELD_UINT32 ? 4 : 8;
  return mem(size, input_register(gen, 0), (int32_t)field->offset);
}

static void emit_store_field(CodeGenerator *gen) {
  X64Operand field = field_operand(gen);
  X64(MOV, field, input_operand(gen, 1, field.size));
  if (node_field(current_node(gen))->storage == FIELD_TAGGED) emit_barrier(gen, 1);
}

static void emit_store_shape(CodeGenerator *gen) {
  const Shape *shape = node_shapes(current_node(gen))->shapes[0];
  X64(MOV, FIELD(input_register(gen, 0), Cell, shape_id), imm(shape_id(shape)));
  if (node_needs_barrier(current_node(gen))) remember_if_old(gen);
}

static X64Operand element(CodeGenerator *gen) {
  return item(gen, 8, input_register(gen, 0), offsetof(ValueArray, items), 1);
}

static void emit_store_element(CodeGenerator *gen) {
  X64(MOV, element(gen), input_operand(gen, 2, 8));
  emit_barrier(gen, 2);
}

static void emit_maybe_grow_elements(CodeGenerator *gen) {
  emit_move(gen, output_location(gen), input_location(gen, 1));
  X64(CMP, FIELD(output_register(gen), ValueArray, capacity), input_operand(gen, 2, 4));
  AsmLabel resume = begin_slow_path_if(gen, CC_BELOW_EQUAL);
  call_preserving(gen, elements_grow_for, input_operand(gen, 0, 8), input_operand(gen, 2, 8));
  X64(TEST, r64(SCRATCH), r64(SCRATCH));
  deoptimize_if(gen, CC_EQUAL, DEOPT_OutOfBounds);
  X64(MOV, output64(gen), r64(SCRATCH));
  end_slow_path(gen, resume);
}

// ---- Loads ----

static void load_unsigned(CodeGenerator *gen, X64Operand from) {
  X64_OP(from.size < 4 ? ZYDIS_MNEMONIC_MOVZX : ZYDIS_MNEMONIC_MOV,
         from.size == 8 ? output64(gen) : output32(gen), from);
}

static void emit_load_field(CodeGenerator *gen) { load_unsigned(gen, field_operand(gen)); }
static void emit_load_element(CodeGenerator *gen) { load_unsigned(gen, element(gen)); }

static void emit_load_argument(CodeGenerator *gen) {
  load_unsigned(gen, item(gen, 8, input_register(gen, 0), 0, 1));
}

static void emit_hole_to_undefined(CodeGenerator *gen) {
  emit_move(gen, output_location(gen), input_location(gen, 0));
  X64(TEST, output64(gen), output64(gen));
  asm_move_if(&gen->masm, CC_EQUAL, output64(gen), asm_literal(&gen->masm, BITS_UNDEFINED));
}

// ---- Typed arrays ----

static ElementType element_type(const CodeGenerator *gen) {
  return (ElementType)current_node(gen)->param.integer;
}

static X64Operand typed_element(CodeGenerator *gen) {
  return item(gen, (int)element_size(element_type(gen)), input_register(gen, 1), 0, 2);
}

static void emit_load_typed_element(CodeGenerator *gen) {
  X64Operand from = typed_element(gen), as_float = xmm(output_register(gen));
  switch (element_type(gen)) {
  case ELEMENT_INT8:
  case ELEMENT_INT16: X64(MOVSX, output32(gen), from); break;
  case ELEMENT_FLOAT32:
    X64(VMOVSS, as_float, from);
    X64(VCVTSS2SD, as_float, as_float, as_float);
    break;
  case ELEMENT_FLOAT64: X64(VMOVSD, as_float, from); break;
  default: load_unsigned(gen, from);
  }
}

static void emit_store_typed_element(CodeGenerator *gen) {
  X64Operand to = typed_element(gen), value = input_operand(gen, 3, to.size);
  switch (element_type(gen)) {
  case ELEMENT_FLOAT32:
    X64(VCVTSD2SS, xmm(FLOAT_SCRATCH), value, value);
    X64(VMOVSS, to, xmm(FLOAT_SCRATCH));
    break;
  case ELEMENT_FLOAT64: X64(VMOVSD, to, value); break;
  default: X64(MOV, to, value);
  }
}

// ---- Strings ----

static void emit_string_length(CodeGenerator *gen) {
  load_unsigned(gen, FIELD(input_register(gen, 0), String, length));
}

static void load_unit(CodeGenerator *gen, int size) {
  X64(MOV, r64(SCRATCH), FIELD(input_register(gen, 0), String, units));
  load_unsigned(gen, item(gen, size, SCRATCH, 0, 1));
}

static void emit_char_code_at(CodeGenerator *gen) {
  X64Register string = input_register(gen, 0);
  AsmLabel retry = asm_label_here(&gen->masm);
  AsmLabel other = new_label(gen), rope = new_label(gen), done = new_label(gen);
  X64(TEST, FIELD(string, Cell, flags), imm(STRING_ROPE | STRING_WIDE));
  jump_if(gen, CC_NOT_EQUAL, other);
  load_unit(gen, 1);
  bind(gen, done);
  begin_slow_path(gen, other);
  X64(TEST, FIELD(string, Cell, flags), imm(STRING_ROPE));
  jump_if(gen, CC_NOT_EQUAL, rope);
  load_unit(gen, 2);
  jump(gen, done);
  bind(gen, rope);
  call_preserving(gen, string_flatten, r64(string), imm(0));
  end_slow_path(gen, retry);
}

static void emit_from_char_code(CodeGenerator *gen) {
  AsmLabel wide = new_label(gen), done = new_label(gen);
  X64(MOVZX, r32(SCRATCH), input_operand(gen, 0, 2));
  X64(CMP, r32(SCRATCH), imm(COUNT_OF(vm.unit_strings)));
  jump_if(gen, CC_ABOVE_EQUAL, wide);
  X64(LEA, output64(gen), mem_global(8, vm.unit_strings));
  X64(MOV, output64(gen), mem_indexed(8, output_register(gen), SCRATCH, 8, 0));
  bind(gen, done);
  begin_slow_path(gen, wide);
  call_preserving(gen, string_from_unit, r64(SCRATCH), imm(0));
  X64(MOV, output64(gen), r64(SCRATCH));
  end_slow_path(gen, done);
}

#define ROW(name, emit, ...)                                                                       \
  {                                                                                                \
    OP_##name, emit, .inputs = { __VA_ARGS__ }                                                     \
  }

const Emitter memory_emitters[] = {
    {OP_Allocate, .emit = emit_allocate},
    ROW(LoadField, emit_load_field, IN_REGISTER),
    ROW(StoreField, emit_store_field, IN_REGISTER, IN_IMMEDIATE),
    ROW(StoreShape, emit_store_shape, IN_REGISTER),
    ROW(LoadElement, emit_load_element, IN_REGISTER, IN_INDEX),
    ROW(LoadArgument, emit_load_argument, IN_REGISTER, IN_INDEX),
    ROW(StoreElement, emit_store_element, IN_REGISTER, IN_INDEX, IN_IMMEDIATE),
    {OP_ConvertHoleToUndefined, emit_hole_to_undefined, {IN_MEMORY}, .traits = TWO_ADDRESS},
    ROW(MaybeGrowElements, emit_maybe_grow_elements, IN_MEMORY | READ_LATE, IN_MEMORY,
        IN_IMMEDIATE | READ_LATE),
    ROW(LoadTypedElement, emit_load_typed_element, IN_ANYTHING, IN_REGISTER, IN_INDEX),
    ROW(StoreTypedElement, emit_store_typed_element, IN_ANYTHING, IN_REGISTER, IN_INDEX,
        IN_IMMEDIATE),
    ROW(StringLength, emit_string_length, IN_REGISTER),
    ROW(StringCharCodeAt, emit_char_code_at, IN_REGISTER, IN_INDEX),
    ROW(StringFromCharCode, emit_from_char_code, IN_MEMORY),
    {0},
};
