// The parts of the generator, which call each other as the tree nests. Unless a comment says
// otherwise, a value is taken from the accumulator and a result is left there.
#pragma once

#include "bytegen/bytegen.h"
#include "bytegen/emit.h"

struct Cleanup;

// ---- numbering.c

// What numbering leaves in Node.slots. Everything else gets its slot when it is emitted.
enum {
  OWN_SLOT = 0,     // of the node's operation; 0 in a literal that is constant
  STORE_SLOT = 1,   // of the target of an assignment, a count operation or a for-in
  LITERAL_SITE = 1, // of an array, an object or a regular expression
};

void number_function(Bytegen *gen, const FunctionBody *body);

// ---- expressions.c

void generate_value(Bytegen *gen, Node *node);
void generate_effect(Bytegen *gen, Node *node);
// Gives a new temporary.
Register generate_register(Bytegen *gen, Node *node);
void generate_into(Bytegen *gen, Node *node, Register destination);
void generate_value_or_undefined(Bytegen *gen, Node *node);
void generate_typeof_operand(Bytegen *gen, Node *operand);
// Evaluates a sequence up to its last expression, and gives that.
Node *generate_all_but_last(Bytegen *gen, const Node *sequence);
void emit_binary_operation(Bytegen *gen, SyntaxOperator op, Register left, uint32_t slot);

// ---- conditions.c

typedef enum { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;
typedef enum { FALL_IF_TRUE, FALL_IF_FALSE } Fallthrough;

Truth literal_truth(const Node *node);
// The label for the outcome that falls through must be bound right after.
void generate_test(Bytegen *gen, Node *node, Label *if_true, Label *if_false, Fallthrough fall);
void generate_comparison(Bytegen *gen, Node *node);
void generate_logical(Bytegen *gen, Node *node);
// An `if` or a conditional expression, whose arms are passed to `generate`.
void generate_branches(Bytegen *gen, const Node *node, void (*generate)(Bytegen *, Node *));
// Jumps if `op`, one of && || ??, would not evaluate its right side.
void jump_if_short_circuit(Bytegen *gen, SyntaxOperator op, Label *end);

// ---- scopes.c

typedef struct {
  Scope *scope, *outer;
  ContextLink link;
} ScopeEntry;

// `scope` may be NULL. Leaving keeps the accumulator and any temporaries.
void enter_scope(Bytegen *gen, ScopeEntry *entry, Scope *scope);
void leave_scope(Bytegen *gen, const ScopeEntry *entry);
void push_context(Bytegen *gen, ContextLink *link, Register saved);
// Gives the variables their first values, and instantiates the functions.
void initialize_scope(Bytegen *gen, const Scope *scope);
// Replaces the scope's context by a copy, for the next iteration of `for (let ...`.
void renew_scope(Bytegen *gen, const ScopeEntry *entry);

// ---- variables.c

// These two ignore `with`, the dead zone and constness. Storing keeps the accumulator.
void load_variable(Bytegen *gen, const Variable *variable);
void initialize_variable(Bytegen *gen, const Variable *variable);
void generate_identifier(Bytegen *gen, const Node *node, bool inside_typeof);

static inline bool identifier_is_dynamic(const Node *node) {
  return node->flags & NODE_IS_DYNAMIC || node->reference.variable->location == LOCATION_LOOKUP;
}
// Gives NO_REGISTER unless the identifier is dynamic; else a new temporary with the object that
// binds it, or undefined.
Register resolve_identifier(Bytegen *gen, const Node *node);
// Loads a dynamic identifier, and puts in `receiver` the `this` for calling it.
void generate_dynamic_callee(Bytegen *gen, const Node *node, Register receiver);
void load_identifier(Bytegen *gen, const Node *node, Register holder, bool inside_typeof);
void store_identifier(Bytegen *gen, const Node *node, Register holder, uint32_t slot);
void delete_identifier(Bytegen *gen, const Node *node);

// ---- references.c

// A target whose parts have been evaluated into temporaries.
typedef struct {
  Node *node;
  Register object; // also the `this` of `super.x`, and a dynamic identifier's holder
  Register key;
  Register super_base;
} Reference;

static inline bool key_is_name(const Node *key) {
  return key->kind == NODE_STRING && name_array_index(key->string) == NAME_NOT_AN_INDEX;
}
static inline bool member_is_super(const Node *member) {
  return member->member.object->kind == NODE_SUPER;
}

// `receiver`, unless NO_REGISTER, gets the object.
void generate_member(Bytegen *gen, Node *node, Register receiver);
// `key_register` holds the key unless that is a name. `slot` may be 0.
void emit_member_store(Bytegen *gen, Register object, const Node *key, Register key_register,
                       uint32_t slot);
// Takes any target, patterns included. Storing keeps the accumulator; `slot` may be 0.
Reference prepare_reference(Bytegen *gen, Node *target);
void store_reference(Bytegen *gen, const Reference *reference, uint32_t slot, const Node *source);
void generate_assignment(Bytegen *gen, Node *node);
void generate_count(Bytegen *gen, Node *node, bool is_used);
void generate_delete(Bytegen *gen, Node *operand);

// ---- calls.c

typedef struct {
  Label end, *outer;
} Chain;

void begin_chain(Bytegen *gen, Chain *chain);
// If the chain was cut short, its result is what `load` loads.
void end_chain(Bytegen *gen, Chain *chain, Bytecode load);
void generate_call(Bytegen *gen, Node *node);
void generate_new(Bytegen *gen, Node *node);
void generate_tagged_template(Bytegen *gen, Node *node);
void generate_native_call(Bytegen *gen, Node *node);

// ---- literals.c

bool is_constant_literal(const Node *node);
// How many leading elements or properties the boilerplate covers.
uint32_t boilerplate_length(const Node *literal);
void generate_array(Bytegen *gen, Node *node);
void generate_array_of(Bytegen *gen, NodeList elements);
void generate_object(Bytegen *gen, Node *node);
void generate_empty_object(Bytegen *gen, Register destination);
void generate_regexp(Bytegen *gen, Node *node);
void generate_template(Bytegen *gen, Node *node);

// ---- classes.c

// `home` is the object that `super.x` starts from, if the function uses it.
void generate_closure(Bytegen *gen, FunctionNode *function, Register home, ClosureFlags flags);
// Gives a new temporary with a property's key.
Register generate_key(Bytegen *gen, const Node *property);
// The value of a property or a field, named after `key` if need be.
void generate_property_value(Bytegen *gen, const Node *property, Register key, Register home);
// Defines a field, or a property that no boilerplate covers.
void define_value(Bytegen *gen, const Node *property, Register object);
// Defines a method or an accessor.
void define_method(Bytegen *gen, const Node *property, Register object, MemberFlags flags);
// `name`, unless NO_REGISTER, holds the key that an anonymous class is named after.
void generate_class(Bytegen *gen, const ClassNode *class, Register name);
void generate_member_initialization(Bytegen *gen, const Node *property);
// In a constructor: adds the class's fields and private methods, if it has any.
void initialize_instance(Bytegen *gen, Register instance);

// ---- patterns.c

// `source`, which may be NULL, is what to blame if the value cannot be taken apart.
void generate_pattern(Bytegen *gen, Node *pattern, Register value, const Node *source);
// Stores the register's value in a target that may have a default.
void assign_element(Bytegen *gen, Node *element, Register value);

// ---- iteration.c

// An array that nobody can tell from its iterator is walked by index: then `object` is the array.
typedef struct {
  Register object, next;
  Register is_array, index; // NO_REGISTER if the protocol is always followed
  bool is_async;
} Iteration;

typedef enum { ITERATE_SYNC, ITERATE_BY_PROTOCOL, ITERATE_ASYNC } IterationKind;

Iteration open_iteration(Bytegen *gen, IterationKind kind, const Node *source);
// Gives the next value if it is wanted, or jumps to `done`.
void step_iteration(Bytegen *gen, const Iteration *iteration, Label *done, bool wants_value);
// In a cleanup, which may be NULL, an exception on its way wins over one from closing.
void close_iteration(Bytegen *gen, const Iteration *iteration, const struct Cleanup *cleanup);
void increment_register(Bytegen *gen, Register counter);
// Takes what an iterator's method returned. Jumps to `done`, with that in `result`, if it says so.
void check_iterator_result(Bytegen *gen, const Iteration *iteration, Register result, Label *done);

// ---- control.c

typedef enum { EXIT_THROW, EXIT_RETURN, EXIT_BREAK, EXIT_CONTINUE } ExitKind;

typedef struct {
  ExitKind kind;
  const Node *statement; // for break and continue
} Exit;

// Where an exit leads, or with `cleanup`, code that every exit must run on its way.
typedef struct Control {
  struct Control *outer;
  ContextLink *context;
  Exit exit;
  Label label;
  struct Cleanup *cleanup;
} Control;

void push_control(Bytegen *gen, Control *control, ExitKind kind, const Node *statement);
// Pops the innermost control and binds its label.
void pop_control(Bytegen *gen);
// A return or a throw takes its value.
void generate_exit(Bytegen *gen, Exit exit);
void emit_return(Bytegen *gen);

// Both keep their temporary. The handler starts with the exception, and must bind `after`.
uint32_t begin_try(Bytegen *gen);
void begin_catch(Bytegen *gen, uint32_t handler, Label *after);

// A `finally`, the closing of an iterator or the disposal of resources.
typedef struct Cleanup {
  Control control;
  Register token; // an index in `exits`, where 0 is the throw; -1 after normal completion
  Register value; // returned or thrown
  Register context;
  uint32_t handler;
  VECTOR(Exit) exits;
} Cleanup;

// The guarded code comes after `begin`, and the cleaning code after `enter`.
Cleanup *begin_cleanup(Bytegen *gen);
void enter_cleanup(Bytegen *gen, Cleanup *cleanup);
void leave_cleanup(Bytegen *gen, const Cleanup *cleanup);
// The same in smaller steps, for guarding only a loop's body: `begin` is `push` and `guard`. The
// caller ends the handler's range, and never comes to the cleaning code by normal completion.
Cleanup *push_cleanup(Bytegen *gen);
void guard_cleanup(Bytegen *gen, Cleanup *cleanup);
void enter_cleanup_abruptly(Bytegen *gen, Cleanup *cleanup);
// In the cleaning code: whether an exception is on its way.
void load_is_throwing(Bytegen *gen, const Cleanup *cleanup);

typedef struct {
  uint32_t header, number, first_point;
  ResumeDispatch outer_dispatch;
} Loop;

void begin_loop(Bytegen *gen, Loop *loop);
void end_loop(Bytegen *gen, const Loop *loop);

// ---- resources.c

typedef struct {
  Cleanup *cleanup; // NULL if the scope has no `using`
  Register outer;
  bool is_async;
} Resources;

Resources begin_resources(Bytegen *gen, const Scope *scope);
void end_resources(Bytegen *gen, const Resources *resources);

// ---- statements.c, loops.c, switch.c

void generate_statement(Bytegen *gen, Node *node);
void generate_statements(Bytegen *gen, NodeList statements);
void generate_do_while(Bytegen *gen, Node *node);
void generate_while(Bytegen *gen, Node *node);
void generate_for(Bytegen *gen, Node *node);
void generate_for_in(Bytegen *gen, Node *node);
void generate_for_of(Bytegen *gen, Node *node);
void generate_switch(Bytegen *gen, Node *node);

// ---- suspension.c

void generate_resume_entry(Bytegen *gen);
// Continues the dispatch on the resume point, for the next `count` points.
void dispatch_resume_points(Bytegen *gen, uint32_t count);
void bind_resume_point(Bytegen *gen, uint32_t point);
// Hands out a value, and gives the one that is sent back.
void generate_suspension(Bytegen *gen);
void generate_await(Bytegen *gen);
void generate_yield(Bytegen *gen);
void generate_yield_star(Bytegen *gen, const Node *source);
