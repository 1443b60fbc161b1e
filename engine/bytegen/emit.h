// The state of one function's generation, and the smallest steps of it.
#pragma once

#include "bytecode/builder.h"
#include "syntax/parser.h"

#define NO_REGISTER INT32_MIN

// A context that this function has pushed.
typedef struct ContextLink {
  struct ContextLink *outer;
  Register saved; // holds its parent
} ContextLink;

// Where a generator's resume points are dispatched from: its entry, or the innermost loop's header.
typedef struct {
  JumpTable table;
  uint32_t first_point;
} ResumeDispatch;

// What a first run over a generator finds out, so that the second can size its jump tables.
typedef struct {
  uint32_t point_count;
  VECTOR(uint32_t) points_in_loop; // in the order of the loops' headers
} ResumePlan;

typedef struct {
  Builder builder;
  Arena *scratch, *output;
  FunctionNode *function;
  bool is_strict;

  Scope *scope;
  ContextLink *context;
  struct Control *control; // the innermost statement that a jump may leave
  Label *chain_end;        // where `?.` goes on undefined or null
  uint32_t loop_depth;
  Register completion; // the value of a script or an eval so far
  Register resources;  // of the innermost scope with `using`

  Map global_slots;     // from a Name to the slot that its loads share
  Map last_definitions; // from a Name to its last property in the object literal being numbered
  bool is_in_compound_assignment; // while numbering

  Register generator, resume_point;
  ResumePlan *plan;
  ResumeDispatch dispatch;
  uint32_t points_seen, loops_seen;
} Bytegen;

#define EMIT(gen, name, ...) EMIT_BYTECODE(gen, BC_##name, __VA_ARGS__)
#define EMIT_BYTECODE(gen, code, ...)                                                              \
  emit(gen, code, EMIT_OPERANDS(__VA_ARGS__ __VA_OPT__(, ) 0, 0, 0, 0, 0))
#define EMIT_OPERANDS(...) EMIT_FIRST_FOUR(__VA_ARGS__)
#define EMIT_FIRST_FOUR(a, b, c, d, ...) a, b, c, d
#define JUMP(gen, name, label) builder_jump(&(gen)->builder, BC_##name, label)

void emit(Bytegen *gen, Bytecode bytecode, int32_t a, int32_t b, int32_t c, int32_t d);

static inline void bind(Bytegen *gen, Label *label) { builder_bind_if_used(&gen->builder, label); }
static inline void jump_if_nullish(Bytegen *gen, Label *label) {
  JUMP(gen, JumpIfUndefined, label);
  JUMP(gen, JumpIfNull, label);
}

static inline void at_statement(Bytegen *gen, const Node *node) {
  builder_set_statement_position(&gen->builder, node->position);
}
static inline void at_expression(Bytegen *gen, const Node *node) {
  builder_set_expression_position(&gen->builder, node->position);
}

// ---- Temporaries. Each expression and statement releases its own when it ends.

static inline RegisterList new_registers(Bytegen *gen, uint32_t count) {
  return builder_new_registers(&gen->builder, count);
}
static inline Register new_register(Bytegen *gen) { return new_registers(gen, 1).first; }
static inline Register register_mark(const Bytegen *gen) { return gen->builder.next_register; }
static inline void release_registers(Bytegen *gen, Register mark) {
  builder_release_registers(&gen->builder, mark);
}
// A new temporary with the accumulator's value.
Register save_accumulator(Bytegen *gen);

// ---- Feedback

static inline uint32_t new_slot(Bytegen *gen, SlotKind kind) {
  return builder_new_slot(&gen->builder, kind);
}
// `numbered`, unless numbering left it 0.
static inline uint32_t slot_or_new(Bytegen *gen, uint32_t numbered, SlotKind kind) {
  return numbered ? numbered : new_slot(gen, kind);
}
uint32_t global_load_slot(Bytegen *gen, const Name *name);

// ---- Constants

static inline uint32_t add_constant(Bytegen *gen, Constant constant) {
  return constant_pool_add(&gen->builder.writer.pool, constant);
}
uint32_t name_constant(Bytegen *gen, const Name *name);
uint32_t word_constant(Bytegen *gen, const char *word);
// For the kinds that have no content.
uint32_t unique_constant(Bytegen *gen, ConstantKind kind);
// The start of an expression's source text, for an error message. `node` may be NULL.
uint32_t text_constant(Bytegen *gen, const Node *node);
Constant number_description(double number);

void load_integer(Bytegen *gen, int32_t integer);
void load_number(Bytegen *gen, double number);
void load_boolean(Bytegen *gen, bool truth);
// The accumulator = object.word
void load_word(Bytegen *gen, Register object, const char *word);

// ---- Calls that the source does not spell out

typedef struct {
  Bytecode load; // BC_Mov for a register, BC_Nop for the accumulator
  int32_t operand;
} Argument;

#define FROM_ACCUMULATOR ((Argument){BC_Nop, 0})
#define FROM_REGISTER(r) ((Argument){BC_Mov, r})
#define FROM_CONSTANT(index) ((Argument){BC_LdaConstant, (int32_t)(index)})
#define FROM_INTEGER(integer) ((Argument){BC_LdaSmi, integer})
#define FROM_BOOLEAN(truth) ((Argument){(truth) ? BC_LdaTrue : BC_LdaFalse, 0})
#define ARGUMENT_LIST(...) (Argument[]){__VA_ARGS__}, COUNT_OF(((Argument[]){__VA_ARGS__}))

#define CALL_RUNTIME(gen, name, ...) call_runtime(gen, RUNTIME_##name, ARGUMENT_LIST(__VA_ARGS__))
void call_runtime(Bytegen *gen, RuntimeCall call, const Argument *arguments, uint32_t count);
// The first argument is the receiver.
#define CALL_FUNCTION(gen, callee, ...) call_function(gen, callee, ARGUMENT_LIST(__VA_ARGS__))
void call_function(Bytegen *gen, Register callee, const Argument *arguments, uint32_t count);

// Takes a BytecodeError, and an Argument for each detail of its message.
#define RAISE_ERROR(gen, error, ...)                                                               \
  (CALL_RUNTIME(gen, CreateError, FROM_INTEGER(error), __VA_ARGS__), EMIT(gen, Throw))
// Raises the error unless the register holds an object.
void require_object(Bytegen *gen, Register value, BytecodeError error);
