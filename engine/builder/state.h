// What the files of the graph builder share. It walks the bytecode once, in order, and keeps the
// node that each register holds.
#pragma once

#include "builder/builder.h"
#include "bytecode/liveness.h"

// The state in which control arrives somewhere ahead.
typedef struct Path {
  struct Path *next;
  Node *effect, *control;
  Node *values[];
} Path;

// A loop whose head is built, and whose back edge is not.
typedef struct OpenLoop {
  struct OpenLoop *outer;
  const BytecodeLoop *bytecode;
  bool is_innermost;
  Node *head, *effect_phi;
  Node **phis; // by liveness bit; NULL for registers that need none
} OpenLoop;

typedef struct {
  Graph *graph;
  Compilation *compilation;
  SharedFunction *shared;
  const BytecodeFunction *function;
  const Liveness *liveness;
  uint32_t inlining_id;
  const InlinedCall *call; // NULL in the function being compiled
  Map sites;               // by bytecode offset

  Instruction instruction;
  Cursor at;     // its frame state is NULL until the instruction needs one
  Node **values; // by liveness bit; those of dead registers are stale or NULL
  uint32_t value_count;

  Path **arrivals; // by bytecode offset
  Path *spare_paths;
  OpenLoop *loop;
  Join returns;           // of an inlined body
  Join *outer_exceptions; // the caller's handler, or NULL
} Builder;

static inline int32_t operand(const Builder *builder, uint32_t index) {
  return builder->instruction.operands[index];
}
static inline Node **register_slot(const Builder *builder, Register r) {
  return &builder->values[liveness_bit(builder->liveness, r)];
}
static inline Node *register_operand(const Builder *builder, uint32_t index) {
  return *register_slot(builder, operand(builder, index));
}
static inline Node *current_context(const Builder *builder) {
  return *register_slot(builder, REGISTER_CONTEXT);
}
static inline Node *accumulator(const Builder *builder) {
  return builder->values[builder->value_count - 1];
}
static inline void set_accumulator(Builder *builder, Node *value) {
  builder->values[builder->value_count - 1] = value;
}
static inline Value constant_operand(const Builder *builder, uint32_t index) {
  return builder->shared->constants->items[operand(builder, index)];
}

static inline void *slot_operand(const Builder *builder, uint32_t index) {
  return &builder->shared->feedback->words[operand(builder, index)];
}

// ---- nodes.c ----

// As cursor_add, with the instruction's frame state and exception handler.
Node *build_node(Builder *builder, Opcode opcode, Param param, uint32_t count, Node *const *values);
#define BUILD(builder, opcode, ...) build_node(builder, opcode, NO_PARAM, NODES(__VA_ARGS__))
#define BUILD_WITH(builder, opcode, param, ...)                                                    \
  build_node(builder, opcode, param, NODES(__VA_ARGS__))

// Ends the path with a soft deoptimization and returns true, unless the instruction has run.
bool skip_unless_run(Builder *builder, bool has_run);

// ---- control_flow.c ----

// These three end the path.
void build_jump(Builder *builder, uint32_t target);
void build_return(Builder *builder, Node *value);
void build_throw(Builder *builder, Node *exception);

// Jumps if the condition is `when`, and goes on if not.
void build_jump_if(Builder *builder, Node *condition, bool when);
void build_switch(Builder *builder);
bool has_handler(const Builder *builder);
// Joins the paths that arrive at the instruction with the one that falls into it.
void merge_arrivals(Builder *builder);
void open_loop(Builder *builder, const BytecodeLoop *bytecode);
void build_back_edge(Builder *builder);

// ---- instructions.c ----

void build_instruction(Builder *builder);

// ---- calls.c ----

// One for every call in the function, reachable or not.
void add_call_sites(Builder *builder);
Node *build_call(Builder *builder, Opcode opcode);
Node *build_runtime_call(Builder *builder);

// ---- generators.c ----

Node *build_generator_field(Builder *builder);
void build_suspend(Builder *builder);
Node *build_resume(Builder *builder);

// ---- measure.c ----

void measure_invocation(Cursor *at);
void measure_call(Cursor *at, const CallSite *site);

// ---- properties.c ----

// Each returns NULL if the instruction never ran.
Node *build_property_access(Builder *builder);
Node *build_global_access(Builder *builder);
void build_for_in_prepare(Builder *builder);
Node *build_for_in_next(Builder *builder);

// ---- operations.c ----

// An arithmetic or comparing bytecode. Returns NULL if it never ran.
Node *build_operation(Builder *builder);
Node *build_to_string(Builder *builder);
Node *build_iterable_test(Builder *builder);
Node *build_to_boolean(Builder *builder, Node *value);
Node *build_is_same(Builder *builder, Node *value, Value other);

// ---- listing.c ----

// Tells the recorder of the bytecode, and of its feedback as it is now.
void record_listing(SharedFunction *shared);
