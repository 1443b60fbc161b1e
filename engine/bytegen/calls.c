// Calls of every kind, `new`, and optional chains.
#include "bytegen/generate.h"

void begin_chain(Bytegen *gen, Chain *chain) {
  *chain = (Chain){.outer = gen->chain_end};
  gen->chain_end = &chain->end;
}

void end_chain(Bytegen *gen, Chain *chain, Bytecode load) {
  Label done = {0};
  gen->chain_end = chain->outer;
  JUMP(gen, Jump, &done);
  bind(gen, &chain->end);
  EMIT_BYTECODE(gen, load);
  bind(gen, &done);
}

// ---- Arguments

// Only a last argument can be spread by the call itself. Otherwise all go into one array.
static bool needs_argument_array(const Node *call) {
  if (!(call->flags & NODE_HAS_SPREAD)) return false;
  for (uint32_t i = 0; i + 1 < call->call.arguments.count; i++)
    if (call->call.arguments.items[i]->kind == NODE_SPREAD) return true;
  return false;
}

static uint32_t argument_register_count(const Node *call) {
  return needs_argument_array(call) ? 1 : call->call.arguments.count;
}

static NOINLINE void generate_spread_into(Bytegen *gen, Node *iterable, Register array) {
  Label is_array = {0};
  generate_into(gen, iterable, array);
  EMIT(gen, TestIterableArray, new_slot(gen, SLOT_ITERABLE));
  JUMP(gen, JumpIfTrue, &is_array);
  CALL_RUNTIME(gen, IterableToArray, FROM_REGISTER(array),
               FROM_CONSTANT(text_constant(gen, iterable)));
  EMIT(gen, Star, array);
  bind(gen, &is_array);
}

static void generate_list_into(Bytegen *gen, NodeList arguments, Register next) {
  NODE_EACH(argument, arguments) {
    if (argument->kind == NODE_SPREAD)
      generate_spread_into(gen, argument->operand, next++);
    else
      generate_into(gen, argument, next++);
  }
}

static void generate_arguments(Bytegen *gen, const Node *call, Register first) {
  if (needs_argument_array(call)) {
    generate_array_of(gen, call->call.arguments);
    EMIT(gen, Star, first);
  } else {
    generate_list_into(gen, call->call.arguments, first);
  }
}

// ---- Calls

// Loads the function, and puts its `this` in `receiver`.
static void generate_callee(Bytegen *gen, Node *callee, Register receiver) {
  Register mark = register_mark(gen);
  if (callee->kind == NODE_MEMBER) {
    generate_member(gen, callee, receiver);
  } else if (callee->kind == NODE_IDENTIFIER && identifier_is_dynamic(callee)) {
    generate_dynamic_callee(gen, callee, receiver);
  } else {
    EMIT(gen, LdaUndefined);
    EMIT(gen, Star, receiver);
    if (callee->kind == NODE_OPTIONAL_CHAIN) {
      Chain chain;
      begin_chain(gen, &chain);
      generate_callee(gen, callee->operand, receiver);
      end_chain(gen, &chain, BC_LdaUndefined);
    } else if (callee->kind == NODE_IDENTIFIER &&
               callee->reference.variable->location == LOCATION_GLOBAL) {
      generate_identifier(gen, callee, false); // V8 gives it no position
    } else {
      generate_value(gen, callee);
    }
  }
  release_registers(gen, mark);
}

// Replaces the real `eval` by a function made from its argument, in this very scope.
static NOINLINE void resolve_eval(Bytegen *gen, const Node *call, Register callee, Register first) {
  if (needs_argument_array(call) || call->call.arguments.items[0]->kind == NODE_SPREAD) {
    load_integer(gen, 0);
    EMIT(gen, LdaKeyedProperty, first, new_slot(gen, SLOT_KEYED_LOAD));
  } else {
    EMIT(gen, Ldar, first);
  }
  Constant scope = {CONSTANT_EVAL_SCOPE, .syntax = gen->scope};
  at_expression(gen, call);
  CALL_RUNTIME(gen, ResolveEval, FROM_REGISTER(callee), FROM_ACCUMULATOR,
               FROM_REGISTER(REGISTER_CONTEXT), FROM_REGISTER(REGISTER_CLOSURE),
               FROM_INTEGER(add_constant(gen, scope)), FROM_BOOLEAN(gen->is_strict));
  EMIT(gen, Star, callee);
}

static void emit_construction(Bytegen *gen, const Node *node, Register constructor,
                              RegisterList arguments) {
  at_expression(gen, node);
  EMIT_BYTECODE(gen, node->flags & NODE_HAS_SPREAD ? BC_NewWithSpread : BC_New, constructor,
                arguments.first, arguments.count, node->slots[OWN_SLOT]);
}

static NOINLINE void generate_super_call(Bytegen *gen, Node *node) {
  const Node *super = node->call.callee;
  Register parent = generate_register(gen, super->super.constructor);
  EMIT(gen, LdaPrototype, parent);
  EMIT(gen, Star, parent);
  RegisterList arguments = new_registers(gen, argument_register_count(node));
  generate_arguments(gen, node, arguments.first);
  generate_value(gen, super->super.new_target);
  emit_construction(gen, node, parent, arguments);

  release_registers(gen, parent);
  Register instance = save_accumulator(gen);
  const Variable *this_variable = super->super.this_->reference.variable;
  load_variable(gen, this_variable);
  EMIT(gen, ThrowIfNotHole);
  EMIT(gen, Ldar, instance);
  initialize_variable(gen, this_variable);
  initialize_instance(gen, instance);
  EMIT(gen, Ldar, instance);
}

void generate_call(Bytegen *gen, Node *node) {
  if (node->call.callee->kind == NODE_SUPER) {
    generate_super_call(gen, node);
    return;
  }
  Register callee = new_register(gen);
  RegisterList list = new_registers(gen, 1 + argument_register_count(node));
  generate_callee(gen, node->call.callee, list.first);
  if (node->flags & NODE_IS_OPTIONAL) jump_if_nullish(gen, gen->chain_end);
  EMIT(gen, Star, callee);
  generate_arguments(gen, node, list.first + 1);
  if (node->flags & NODE_IS_EVAL && list.count > 1) resolve_eval(gen, node, callee, list.first + 1);
  at_expression(gen, node);
  EMIT_BYTECODE(gen, node->flags & NODE_HAS_SPREAD ? BC_CallWithSpread : BC_Call, callee,
                list.first, list.count, node->slots[OWN_SLOT]);
}

void generate_new(Bytegen *gen, Node *node) {
  Register constructor = generate_register(gen, node->call.callee);
  RegisterList arguments = new_registers(gen, argument_register_count(node));
  generate_arguments(gen, node, arguments.first);
  EMIT(gen, Ldar, constructor);
  emit_construction(gen, node, constructor, arguments);
}

static Constant describe_template(Bytegen *gen, const Node *template) {
  uint32_t count = template->template_.substitutions.count + 1;
  Constant *items = ARENA_ARRAY(gen->output, Constant, 2 * count), *next = items;
  for (uint32_t i = 0; i < count; i++) {
    TemplateString string = template->template_.strings[i];
    *next++ = string.cooked ? (Constant){CONSTANT_STRING, .chars = string.cooked->chars}
                            : (Constant){.kind = CONSTANT_UNDEFINED};
    *next++ = (Constant){CONSTANT_STRING, .chars = string.raw->chars};
  }
  return (Constant){CONSTANT_TEMPLATE, .list = {items, 2 * count}};
}

void generate_tagged_template(Bytegen *gen, Node *node) {
  const Node *template = node->call.arguments.items[0];
  Register callee = new_register(gen);
  RegisterList list = new_registers(gen, 2 + template->template_.substitutions.count);
  generate_callee(gen, node->call.callee, list.first);
  EMIT(gen, Star, callee);
  EMIT(gen, LdaConstant, add_constant(gen, describe_template(gen, template)));
  EMIT(gen, Star, list.first + 1);
  generate_list_into(gen, template->template_.substitutions, list.first + 2);
  at_expression(gen, node);
  EMIT(gen, Call, callee, list.first, list.count, node->slots[OWN_SLOT]);
}

void generate_native_call(Bytegen *gen, Node *node) {
  RegisterList list = new_registers(gen, 1 + node->call.arguments.count);
  generate_into(gen, node->call.callee, list.first);
  generate_list_into(gen, node->call.arguments, list.first + 1);
  at_expression(gen, node);
  EMIT(gen, CallRuntime, RUNTIME_CallNative, list.first, list.count);
}
