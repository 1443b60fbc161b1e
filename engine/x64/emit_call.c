// Calls of JavaScript functions and of the engine's own. All follow the C convention.
#include "x64/generator.h"

#include "ir/compilation.h"
#include "ir/js_params.h"
#include "runtime/call.h"
#include "runtime/convert.h"

// What a call passes in registers, in order. A location of no kind is filled in by the caller.
typedef struct {
  Location items[COUNT_OF(argument_registers)];
} Arguments;

static Location input(const CodeGenerator *gen, uint32_t index) {
  return input_location(gen, index);
}
static Location word(CodeGenerator *gen, uint64_t bits) { return constant_location(gen, bits); }
static Location pointer(CodeGenerator *gen, const void *address) {
  return word(gen, (uint64_t)address);
}

// ---- Around every call ----

// A call that the allocator was not told of keeps the live registers on the stack meanwhile.
static void transfer_live_registers(CodeGenerator *gen, bool save) {
  const MachineInstruction *call = &gen->instruction->base;
  RegisterSet live = call->live_registers & CALLER_SAVED & ~call->clobbers;
  if (!live) return;
  int32_t size = (int32_t)ALIGN_UP(8 * __builtin_popcount(live), 16), offset = 0;
  if (save) X64(SUB, r64(RSP), imm(size));
  EACH_REGISTER (name, live) {
    asm_transfer(&gen->masm, name, mem(8, RSP, offset), save);
    offset += 8;
  }
  if (!save) X64(ADD, r64(RSP), imm(size));
}

static void begin_call(CodeGenerator *gen, Arguments arguments) {
  bool is_float = current_node(gen)->rep == REP_FLOAT64;
  Move moves[COUNT_OF(arguments.items)], *list = NULL;
  for (uint32_t i = COUNT_OF(moves); i-- > 0;) {
    if (arguments.items[i].kind == LOCATION_NONE) continue;
    Location to = location_of_register(is_float ? XMM0 + i : argument_registers[i]);
    moves[i] = (Move){to, arguments.items[i], list};
    list = &moves[i];
  }
  transfer_live_registers(gen, true);
  emit_parallel_moves(gen, list);
}

static void end_call(CodeGenerator *gen) {
  const Node *node = current_node(gen);
  uint32_t return_offset = asm_offset(&gen->masm);
  emit_move(gen, output_location(gen), location_of_register(node->rep == REP_FLOAT64 ? XMM0 : RAX));
  transfer_live_registers(gen, false);
  if (!node_has(node, MAY_THROW)) return;

  CallPoint call = {current_deopt_point(gen), return_offset, output_location(gen)};
  call.point.offset = asm_offset(&gen->masm) + ASM_CALL_SIZE;
  VECTOR_PUSH(&gen->calls, call);
  if (gen->block->terminator == node) return; // a branch to the handler follows
  X64(CMP, r64(output_register(gen)), imm(BITS_EXCEPTION));
  jump_if(gen, CC_EQUAL, gen->unwind);
}

static void call_function(CodeGenerator *gen, const void *function, Arguments arguments) {
  begin_call(gen, arguments);
  asm_call(&gen->masm, function);
  end_call(gen);
}

#define CALL(function, ...) call_function(gen, function, (Arguments){{__VA_ARGS__}})

// Stores the inputs from `first` on at the bottom of the frame. Returns their count.
static Location store_list(CodeGenerator *gen, uint32_t first) {
  uint32_t count = gen->instruction->base.input_count - first;
  for (uint32_t i = 0; i < count; i++)
    store_location(gen, mem(8, RBP, 8 * (int32_t)i - gen->frame_size), input(gen, first + i));
  return word(gen, count);
}

static void pass_list(CodeGenerator *gen, uint32_t argument) {
  X64(LEA, r64(argument_registers[argument]), mem(8, RBP, -gen->frame_size));
}

// ---- JavaScript functions ----

// The code that is being generated is its function's entry for as long as it is valid.
static bool is_own_entry(const CodeGenerator *gen, const SharedFunction *shared) {
  const Compilation *compilation = gen->selection->schedule->graph->compilation;
  return shared == compilation->closure->shared && compilation->osr_offset == NO_OSR;
}

static void call_known_function(CodeGenerator *gen, SharedFunction *shared) {
  if (shared->flags & FUNCTION_NATIVE) {
    asm_call(&gen->masm, shared->entry);
  } else if (is_own_entry(gen, shared)) {
    asm_call_label(&gen->masm, gen->entry);
  } else {
    asm_load_constant(&gen->masm, RAX, (uint64_t)&shared->entry);
    X64(CALL, mem(8, RAX, 0));
  }
}

// call_from_code takes the same first four arguments as an entry, and deals with all that is no
// Function.
static void call_unknown_function(CodeGenerator *gen) {
  X64Register callee = argument_registers[INCOMING_CALLEE];
  AsmLabel other = new_label(gen), ready = new_label(gen);
  if (!type_is(input_type(gen, 0), TYPE_CELL)) {
    test_for_cell(gen, callee);
    jump_if(gen, CC_NOT_EQUAL, other);
  }
  X64(CMP, FIELD(callee, Cell, kind), imm(CELL_FUNCTION));
  jump_if(gen, CC_NOT_EQUAL, other);
  X64(MOV, r64(RAX), FIELD(callee, Function, shared));
  X64(MOV, r64(RAX), FIELD(RAX, SharedFunction, entry));
  bind(gen, ready);
  X64(CALL, r64(RAX));
  begin_slow_path(gen, other);
  asm_load_constant(&gen->masm, RAX, (uint64_t)call_from_code);
  end_slow_path(gen, ready);
}

static void emit_call(CodeGenerator *gen) {
  bool has_new_target = current_node(gen)->opcode == OP_CallEntry;
  Location count = store_list(gen, 2 + has_new_target);
  Location new_target = has_new_target ? input(gen, 2) : word(gen, BITS_UNDEFINED);
  begin_call(gen, (Arguments){{input(gen, 0), input(gen, 1), count, {0}, new_target}});
  pass_list(gen, INCOMING_ARGUMENT_VECTOR);
  Value callee = input_is_constant(gen, 0) ? (Value){input_bits(gen, 0)} : VALUE_UNDEFINED;
  if (!is_hole(callee) && is_function(callee))
    call_known_function(gen, as_function(callee)->shared);
  else
    call_unknown_function(gen);
  end_call(gen);
}

static void emit_construct(CodeGenerator *gen) {
  Location count = store_list(gen, 2);
  begin_call(gen, (Arguments){{input(gen, 0), count, {0}, input(gen, 1)}});
  pass_list(gen, 2);
  asm_call(&gen->masm, construct);
  end_call(gen);
}

// ---- The engine's functions ----

static void emit_helper_call(CodeGenerator *gen) {
  const Helper *helper = node_helper(current_node(gen));
  Arguments arguments = {0};
  if (helper->takes_list) {
    arguments.items[1] = store_list(gen, 0);
  } else {
    CHECK(gen->instruction->base.input_count <= COUNT_OF(arguments.items));
    for (uint32_t i = 0; i < gen->instruction->base.input_count; i++)
      arguments.items[i] = input(gen, i);
  }
  begin_call(gen, arguments);
  if (helper->takes_list) pass_list(gen, 0);
  asm_call(&gen->masm, helper->address);
  end_call(gen);
}

static void emit_convert_receiver(CodeGenerator *gen) {
  X64Register receiver = output_register(gen);
  AsmLabel primitive = new_label(gen), done = new_label(gen);
  emit_move(gen, output_location(gen), input(gen, 0));
  test_for_cell(gen, receiver);
  jump_if(gen, CC_NOT_EQUAL, primitive);
  X64(CMP, FIELD(receiver, Cell, kind), imm(CELL_OBJECT));
  jump_if(gen, CC_BELOW, primitive);
  bind(gen, done);
  begin_slow_path(gen, primitive);
  call_preserving(gen, convert_receiver, r64(receiver), imm(0));
  X64(MOV, r64(receiver), r64(SCRATCH));
  end_slow_path(gen, done);
}

// ---- Properties ----

static bool is_megamorphic(const PropertyParam *property) {
  return property->cache->state & CACHE_MEGAMORPHIC;
}

static void emit_load_named(CodeGenerator *gen) {
  const PropertyParam *property = node_property(current_node(gen));
  Location name = word(gen, property->name.bits);
  if (is_megamorphic(property))
    CALL(load_megamorphic, input(gen, 0), name);
  else
    CALL(cache_load, input(gen, 0), name, pointer(gen, property->cache),
         pointer(gen, property->vector));
}

static void emit_store_named(CodeGenerator *gen) {
  const PropertyParam *property = node_property(current_node(gen));
  Location name = word(gen, property->name.bits), mode = word(gen, property->mode);
  if (is_megamorphic(property))
    CALL(store_megamorphic, input(gen, 0), name, input(gen, 1), mode);
  else
    CALL(cache_store, input(gen, 0), name, input(gen, 1), pointer(gen, property->cache),
         pointer(gen, property->vector), mode);
}

static void emit_load_keyed(CodeGenerator *gen) {
  const PropertyParam *property = node_property(current_node(gen));
  if (is_megamorphic(property))
    CALL(load_keyed_megamorphic, input(gen, 0), input(gen, 1));
  else
    CALL(cache_load_keyed, input(gen, 0), input(gen, 1), pointer(gen, property->cache),
         pointer(gen, property->vector));
}

static void emit_store_keyed(CodeGenerator *gen) {
  const PropertyParam *property = node_property(current_node(gen));
  Location mode = word(gen, property->mode);
  if (is_megamorphic(property))
    CALL(store_keyed_megamorphic, input(gen, 0), input(gen, 1), input(gen, 2), mode);
  else
    CALL(cache_store_keyed, input(gen, 0), input(gen, 1), input(gen, 2),
         pointer(gen, property->cache), pointer(gen, property->vector), mode);
}

static void emit_load_global(CodeGenerator *gen) {
  const PropertyParam *property = node_property(current_node(gen));
  CALL(cache_load_global, word(gen, property->name.bits), pointer(gen, property->global),
       pointer(gen, property->vector), word(gen, property->inside_typeof));
}

static void emit_store_global(CodeGenerator *gen) {
  const PropertyParam *property = node_property(current_node(gen));
  CALL(cache_store_global, word(gen, property->name.bits), input(gen, 0),
       pointer(gen, property->global), pointer(gen, property->vector),
       word(gen, property->mode == ACCESS_MODE_STORE_STRICT));
}

const Emitter call_emitters[] = {
    {OP_Call, emit_call, .traits = CALLS},
    {OP_CallEntry, emit_call, .traits = CALLS},
    {OP_Construct, emit_construct, .traits = CALLS},
    {OP_JSCallRuntime, emit_helper_call, .traits = CALLS},
    {OP_CallPure, emit_helper_call, .traits = CALLS},
    {OP_CallLeaf, emit_helper_call, .traits = CALLS},
    {OP_Float64Call, emit_helper_call, .traits = CALLS},
    {OP_ConvertReceiver, emit_convert_receiver, {IN_MEMORY}, .traits = TWO_ADDRESS},
    {OP_JSLoadNamed, emit_load_named, .traits = CALLS},
    {OP_JSStoreNamed, emit_store_named, .traits = CALLS},
    {OP_JSLoadProperty, emit_load_keyed, .traits = CALLS},
    {OP_JSStoreProperty, emit_store_keyed, .traits = CALLS},
    {OP_JSLoadGlobal, emit_load_global, .traits = CALLS},
    {OP_JSStoreGlobal, emit_store_global, .traits = CALLS},
    {0},
};
