// Entering a function, and the walk over its bytecode.
#include "builder/state.h"

#include "ir/access.h"
#include "object/vm.h"

static const Liveness *liveness_of(Compilation *compilation, SharedFunction *shared) {
  MapValue *entry = map_insert(&compilation->liveness, (uintptr_t)shared);
  if (!entry->pointer) {
    entry->pointer = liveness_analyze(&compilation->arena, shared->bytecode);
    if (RECORDING) record_listing(shared);
  }
  return entry->pointer;
}

static Builder builder_new(Graph *graph, uint32_t inlining_id) {
  Compilation *compilation = graph->compilation;
  SharedFunction *shared = compilation->inlined.items[inlining_id].shared;
  compilation_retain(compilation, shared);
  Builder builder = {.graph = graph,
                     .compilation = compilation,
                     .shared = shared,
                     .function = shared->bytecode,
                     .liveness = liveness_of(compilation, shared),
                     .inlining_id = inlining_id,
                     .sites = {.arena = graph->arena}};
  builder.value_count = liveness_accumulator_bit(builder.liveness) + 1;
  builder.values = ARENA_ARRAY(graph->arena, Node *, builder.value_count);
  builder.arrivals = ARENA_ARRAY(graph->arena, Path *, builder.function->length);
  Node *undefined = graph_constant(graph, VALUE_UNDEFINED);
  for (uint32_t i = 0; i < builder.value_count; i++) builder.values[i] = undefined;
  graph->position = (SourcePosition){(int32_t)shared->start, inlining_id, 0};
  add_call_sites(&builder);
  return builder;
}

// ---- The walk ----

static const BytecodeLoop *first_loop_from(const Liveness *liveness, uint32_t offset) {
  const BytecodeLoop *loop = liveness->loops;
  while (loop < liveness->loops + liveness->loop_count && loop->header < offset) loop++;
  return loop;
}

// Thousands of live variables make each frame state as large as a whole graph should be.
static bool is_too_large(Compilation *compilation) {
  enum { MOST_GRAPH_BYTES = 96 << 20 };
  if (compilation->arena.size > MOST_GRAPH_BYTES) compilation->bailout = "its graph is too large";
  return compilation->bailout;
}

static bool loop_is_open(const Builder *builder) {
  return builder->loop && builder->loop->bytecode->end == builder->instruction.next;
}

// Returns the function's length, or the header of a loop that must be built next. On-stack
// replacement starts inside the outer loops: the rest of their current iteration is built as
// straight code that leads to the header, and then the whole loop again, with a single entry.
static uint32_t build_from(Builder *builder, uint32_t offset) {
  const BytecodeFunction *function = builder->function;
  const BytecodeLoop *next_loop = first_loop_from(builder->liveness, offset);
  const BytecodeLoop *last_loop = builder->liveness->loops + builder->liveness->loop_count;
  for (; offset < function->length; offset = builder->instruction.next) {
    builder->instruction = bytecode_decode(function, offset);
    while (builder->loop && offset >= builder->loop->bytecode->end)
      builder->loop = builder->loop->outer;
    const BytecodeLoop *loop =
        next_loop < last_loop && next_loop->header == offset ? next_loop++ : NULL;
    if (!builder->at.control && !builder->arrivals[offset]) continue;
    if (is_too_large(builder->compilation)) return function->length;

    builder->graph->position = (SourcePosition){(int32_t)bytecode_position_at(function, offset),
                                                builder->inlining_id, (int32_t)offset};
    if (builder->arrivals[offset]) merge_arrivals(builder);
    if (loop) open_loop(builder, loop);
    if (builder->instruction.bytecode == BC_JumpLoop && !loop_is_open(builder))
      return instruction_target(function, &builder->instruction, 0);
    builder->at.frame_state = NULL;
    build_instruction(builder);
  }
  return offset;
}

// ---- Entries ----

static Node *context_of(Cursor *at, Node *closure) {
  if (closure->opcode == OP_JSCreateClosure) return node_input(closure, 0);
  if (closure->opcode == OP_HeapConstant)
    return graph_cell(at->graph, as_function(node_heap_value(closure))->context);
  return EMIT_WITH(at, OP_LoadField, POINTER_PARAM(&field_context), closure);
}

static void enter_function(Builder *builder, Node *closure, Node *receiver, Node *new_target) {
  if (builder->shared->flags & FUNCTION_CONVERTS_RECEIVER)
    receiver = EMIT(&builder->at, OP_JSConvertReceiver, receiver);
  *register_slot(builder, REGISTER_CLOSURE) = closure;
  *register_slot(builder, REGISTER_CONTEXT) = context_of(&builder->at, closure);
  *register_slot(builder, REGISTER_THIS) = receiver;
  *register_slot(builder, REGISTER_NEW_TARGET) = new_target;
  build_from(builder, 0);
}

// A Parameter or an OsrValue.
static Node *incoming(Builder *builder, Opcode opcode, Register r) {
  if (r == REGISTER_CLOSURE && builder->compilation->specialized_to_closure)
    return graph_cell(builder->graph, builder->compilation->closure);
  return GRAPH_ADD_WITH(builder->graph, opcode, INTEGER_PARAM(r), builder->graph->start);
}

static void enter_from_caller(Builder *builder) {
  for (uint32_t i = 0; i < builder->function->parameter_count; i++) {
    Register r = register_of_argument(i);
    *register_slot(builder, r) = incoming(builder, OP_Parameter, r);
  }
  Node *closure = incoming(builder, OP_Parameter, REGISTER_CLOSURE);
  Node *receiver = incoming(builder, OP_Parameter, REGISTER_THIS);
  enter_function(builder, closure, receiver, incoming(builder, OP_Parameter, REGISTER_NEW_TARGET));
}

static bool makes_contexts(const BytecodeFunction *function) {
  BYTECODE_EACH (instruction, function) {
    if (instruction.bytecode == BC_PushContext) return true;
  }
  return false;
}

static void enter_at_loop(Builder *builder, uint32_t jump_offset) {
  Instruction jump = bytecode_decode(builder->function, jump_offset);
  uint32_t offset = instruction_target(builder->function, &jump, 0);
  BitSet live = liveness_in(builder->liveness, offset);
  CHECK(!liveness_has_accumulator(builder->liveness, live));
  BITSET_EACH (bit, live) {
    Register r = (Register)(bit - liveness_bit(builder->liveness, 0));
    builder->values[bit] = incoming(builder, OP_OsrValue, r);
  }
  Node *closure = *register_slot(builder, REGISTER_CLOSURE);
  if (closure->opcode == OP_HeapConstant && !makes_contexts(builder->function))
    *register_slot(builder, REGISTER_CONTEXT) = context_of(&builder->at, closure);
  while (offset < builder->function->length) offset = build_from(builder, offset);
}

void build_graph(Compilation *compilation) {
  Graph *graph = compilation->graph;
  graph_open(graph);
  Builder builder = builder_new(graph, 0);
  builder.at = (Cursor){.graph = graph, .effect = graph->start, .control = graph->start};
  if (vm.options.measure) measure_invocation(&builder.at);
  if (compilation->osr_offset == NO_OSR)
    enter_from_caller(&builder);
  else
    enter_at_loop(&builder, compilation->osr_offset);
  graph->position = NO_POSITION;
  graph_step(graph, RULE_BuildGraph, NULL);
}

static uint32_t add_inlined_function(Compilation *compilation, const InlinedCall *call) {
  uint32_t id = compilation->inlined.count;
  bool is_known = call->closure->opcode == OP_HeapConstant;
  VECTOR_PUSH(&compilation->inlined,
              (InlinedFunction){call->shared, call->site, call->site->frequency,
                                is_known ? as_function(node_heap_value(call->closure)) : NULL});
  RECORD(inlining, &(RecordedInlining){id, shared_record(call->shared), call->site->id});
  return id;
}

Node *build_inlined_call(Cursor *at, const InlinedCall *call) {
  Graph *graph = at->graph;
  if (!at->control) return graph_dead(graph);
  SourcePosition position = graph->position;
  Builder builder = builder_new(graph, add_inlined_function(graph->compilation, call));
  builder.call = call;
  builder.at = (Cursor){.graph = graph, .effect = at->effect, .control = at->control};
  builder.outer_exceptions = at->exceptions;
  for (uint32_t i = 0; i < MIN(call->argument_count, builder.function->parameter_count); i++)
    *register_slot(&builder, register_of_argument(i)) = call->arguments[i];
  enter_function(&builder, call->closure, call->receiver, call->new_target);
  graph->position = position;
  return join_finish(&builder.returns, at);
}
