// Calls, and the frequencies that their nodes carry.
#include "builder/state.h"

#include "ir/js_params.h"
#include "language/runtime_calls.h"
#include "object/binding.h"

enum { CALLEE_OPERAND, LIST_OPERAND, COUNT_OPERAND, SLOT_OPERAND };

static CallSite *add_site(Compilation *compilation, SourcePosition position) {
  CallSite *site = ARENA_NEW(&compilation->arena, CallSite);
  const SharedFunction *caller = compilation->inlined.items[position.inlining_id].shared;
  site->id = compilation->call_sites.count;
  site->position = position;
  site->invocation_count = caller->feedback->words[FEEDBACK_INVOCATION_COUNT];
  site->node_id = NO_ID;
  VECTOR_PUSH(&compilation->call_sites, site);
  return site;
}

static Node *attach_site(Graph *graph, Node *call, CallSite *site) {
  graph_set_site(graph, call, site);
  site->node_id = (int32_t)call->id;
  return call;
}

Node *emit_implicit_call(Cursor *at, float frequency, uint32_t count, Node *const *inputs) {
  CallSite *site = add_site(at->graph->compilation, at->graph->position);
  site->frequency = frequency;
  if (vm.options.measure) measure_call(at, site);
  Node *call = cursor_add(at, OP_JSCall, INTEGER_PARAM(CALLEE_NOT_IN_FEEDBACK), count, inputs);
  return attach_site(at->graph, call, site);
}

// Calls for each invocation of the caller, times how often that is invoked for each invocation of
// the function being compiled.
static float call_frequency(const CallSite *site, float invocation_frequency) {
  if (!site->invocation_count) return 0;
  return (float)site->call_count / (float)site->invocation_count * invocation_frequency;
}

void add_call_sites(Builder *builder) {
  float invocation_frequency = builder->compilation->inlined.items[builder->inlining_id].frequency;
  BYTECODE_EACH (instruction, builder->function) {
    Bytecode bytecode = instruction.bytecode;
    bool is_construct = bytecode == BC_New || bytecode == BC_NewWithSpread;
    if (!is_construct && bytecode != BC_Call && bytecode != BC_CallWithSpread) continue;
    uint32_t offset = instruction.offset, slot = instruction.operands[SLOT_OPERAND];
    CallSite *site =
        add_site(builder->compilation,
                 (SourcePosition){(int32_t)bytecode_position_at(builder->function, offset),
                                  builder->inlining_id, (int32_t)offset});
    site->is_construct = is_construct;
    site->feedback = slot ? FEEDBACK_SLOT(CallSlot, builder->shared->feedback, slot) : NULL;
    site->call_count = slot ? site->feedback->count : 0;
    site->frequency = call_frequency(site, invocation_frequency);
    map_insert(&builder->sites, offset)->pointer = site;
  }
}

static Function *global_function(const Node *callee) {
  if (callee->opcode != OP_JSLoadGlobal) return NULL;
  const Binding *binding = global_binding(node_property(callee)->name);
  bool found = binding && !is_hole(binding->value) && is_function(binding->value);
  return found ? as_function(binding->value) : NULL;
}

// The registers of the list, after `room` inputs that the caller fills.
static Node **list_inputs(Builder *builder, uint32_t room) {
  uint32_t count = operand(builder, COUNT_OPERAND);
  Node **inputs = ARENA_ARRAY(builder->graph->arena, Node *, room + count);
  for (uint32_t i = 0; i < count; i++)
    inputs[room + i] = *register_slot(builder, operand(builder, LIST_OPERAND) + (Register)i);
  return inputs;
}

Node *build_call(Builder *builder, Opcode opcode) {
  CallSite *site = map_find(&builder->sites, builder->instruction.offset)->pointer;
  Node *callee = register_operand(builder, CALLEE_OPERAND);
  if (skip_unless_run(builder, !site->feedback || site->feedback->target)) {
    site->global_callee = global_function(callee);
    return NULL;
  }
  uint32_t room = site->is_construct ? 2 : 1;
  Node **inputs = list_inputs(builder, room);
  inputs[0] = callee;
  if (site->is_construct) inputs[1] = accumulator(builder);
  if (vm.options.measure) measure_call(&builder->at, site);
  Node *call = build_node(builder, opcode, INTEGER_PARAM(CALLEE_IN_FEEDBACK),
                          room + operand(builder, COUNT_OPERAND), inputs);
  return attach_site(builder->graph, call, site);
}

Node *build_runtime_call(Builder *builder) {
  static const Helper helpers[] = {
#define RUNTIME_CALL(name, function) {#name, function, true},
#include "bytecode/runtime_calls.def"
#undef RUNTIME_CALL
  };
  return build_node(builder, OP_JSCallRuntime, POINTER_PARAM(&helpers[operand(builder, 0)]),
                    operand(builder, COUNT_OPERAND), list_inputs(builder, 0));
}
