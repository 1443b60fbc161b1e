// A whole function: what happens on its entry, around its body, and on its return.
#include "bytegen/generate.h"

static bool is_constructor(const FunctionNode *function) {
  return function->kind == FUNCTION_BASE_CONSTRUCTOR ||
         function->kind == FUNCTION_DERIVED_CONSTRUCTOR;
}

static bool forwards_arguments(const FunctionNode *function) {
  return function->is_default_constructor && function->kind == FUNCTION_DERIVED_CONSTRUCTOR;
}

static bool makes_own_context(const FunctionNode *function) {
  return function->body->scope->has_context && function->kind != FUNCTION_MODULE;
}

// ---- Entry

static void copy_to_variable(Bytegen *gen, Register source, const Variable *variable) {
  if (!variable ||
      (variable->location != LOCATION_REGISTER && variable->location != LOCATION_CONTEXT))
    return;
  EMIT(gen, Ldar, source);
  initialize_variable(gen, variable);
}

// Of parameters with one name, the last one counts.
static void bind_simple_parameters(Bytegen *gen, NodeList parameters) {
  for (uint32_t i = 0; i < parameters.count; i++)
    copy_to_variable(gen, register_of_argument(i), parameters.items[i]->reference.variable);
}

static void bind_special_variables(Bytegen *gen) {
  const FunctionNode *function = gen->function;
  const FunctionBody *body = function->body;
  copy_to_variable(gen, REGISTER_THIS, body->this_);
  if (function->has_simple_parameters) bind_simple_parameters(gen, body->parameters);
  if (body->arguments) {
    bool is_sloppy = !function->is_strict && function->has_simple_parameters;
    EMIT_BYTECODE(gen, is_sloppy ? BC_CreateMappedArguments : BC_CreateUnmappedArguments);
    initialize_variable(gen, body->arguments);
  }
  copy_to_variable(gen, REGISTER_CLOSURE, body->constructor);
  copy_to_variable(gen, REGISTER_NEW_TARGET, body->new_target);
}

// Gives the register with the rest parameter's array, if there is one.
static Register generate_prologue(Bytegen *gen, ContextLink *link) {
  const FunctionNode *function = gen->function;
  const FunctionBody *body = function->body;
  if (makes_own_context(function)) {
    EMIT(gen, CreateFunctionContext, body->scope->context_slot_count);
    push_context(gen, link, (Register)body->register_count);
  }
  bind_special_variables(gen);
  Register rest = NO_REGISTER;
  if (function->has_rest_parameter || forwards_arguments(function)) {
    EMIT(gen, CreateRestParameter);
    rest = save_accumulator(gen);
  }
  if (function->kind != FUNCTION_MODULE) initialize_scope(gen, body->scope);
  builder_force_expression_position(&gen->builder, function->position);
  EMIT(gen, StackCheck);
  copy_to_variable(gen, REGISTER_CLOSURE, body->callee);
  return rest;
}

static void bind_parameters(Bytegen *gen, Register rest) {
  if (gen->function->has_simple_parameters) return;
  NodeList parameters = gen->function->body->parameters;
  for (uint32_t i = 0; i < parameters.count; i++)
    assign_element(gen, parameters.items[i],
                   parameters.items[i]->kind == NODE_SPREAD ? rest : register_of_argument(i));
}

static void create_generator(Bytegen *gen) {
  CALL_RUNTIME(gen, NewGenerator, FROM_REGISTER(REGISTER_CLOSURE));
  EMIT(gen, Star, gen->generator);
}

// ---- Bodies. Each leaves its result in the accumulator, unless it returns before its end.

static void generate_body(Bytegen *gen, Register rest) {
  const FunctionBody *body = gen->function->body;
  bind_parameters(gen, rest);
  ScopeEntry entry;
  enter_scope(gen, &entry, body->body_scope);
  if (gen->function->is_generator) {
    create_generator(gen);
    generate_suspension(gen);
  }
  Resources resources = begin_resources(gen, gen->scope);
  generate_statements(gen, body->statements);
  end_resources(gen, &resources);
  leave_scope(gen, &entry);
  if (gen->completion == NO_REGISTER)
    EMIT(gen, LdaUndefined);
  else
    EMIT(gen, Ldar, gen->completion);
}

// Every `return` comes to the end, where no handler of the body's can see what follows.
static void generate_body_with_one_exit(Bytegen *gen, Register rest) {
  Control exit;
  push_control(gen, &exit, EXIT_RETURN, NULL);
  generate_body(gen, rest);
  pop_control(gen);
}

static void generate_async_body(Bytegen *gen, Register rest) {
  Label completed = {0};
  create_generator(gen);
  uint32_t handler = begin_try(gen);
  generate_body_with_one_exit(gen, rest);
  begin_catch(gen, handler, &completed);
  CALL_RUNTIME(gen, RejectAsyncFunction, FROM_REGISTER(gen->generator), FROM_ACCUMULATOR);
  emit_return(gen);
  bind(gen, &completed);
  CALL_RUNTIME(gen, ResolveAsyncFunction, FROM_REGISTER(gen->generator), FROM_ACCUMULATOR);
}

static void generate_derived_body(Bytegen *gen, Register rest) {
  Label gives_this = {0};
  generate_body_with_one_exit(gen, rest);
  JUMP(gen, JumpIfUndefined, &gives_this);
  Register result = save_accumulator(gen);
  require_object(gen, result, ERROR_DERIVED_RESULT);
  EMIT(gen, Ldar, result);
  emit_return(gen);
  bind(gen, &gives_this);
  load_variable(gen, gen->function->body->this_);
  EMIT(gen, ThrowIfHole, word_constant(gen, "this"));
}

static void forward_to_parent(Bytegen *gen, Register rest) {
  EMIT(gen, LdaPrototype, REGISTER_CLOSURE);
  Register parent = save_accumulator(gen);
  EMIT(gen, Ldar, REGISTER_NEW_TARGET);
  EMIT(gen, NewWithSpread, parent, rest, 1, new_slot(gen, SLOT_CONSTRUCT));
  Register instance = save_accumulator(gen);
  initialize_instance(gen, instance);
  EMIT(gen, Ldar, instance);
}

static void generate_constructor_body(Bytegen *gen, Register rest) {
  const FunctionNode *function = gen->function;
  Label constructs = {0};
  EMIT(gen, Ldar, REGISTER_NEW_TARGET);
  JUMP(gen, JumpIfNotUndefined, &constructs);
  RAISE_ERROR(gen, ERROR_CLASS_CALLED, FROM_CONSTANT(name_constant(gen, function->name)));
  bind(gen, &constructs);
  if (forwards_arguments(function)) {
    forward_to_parent(gen, rest);
  } else if (function->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
    generate_derived_body(gen, rest);
  } else {
    initialize_instance(gen, REGISTER_THIS);
    generate_body(gen, rest);
  }
}

// ---- The whole

// After the variables come the function context's parent and a script's completion value.
static void start(Bytegen *gen, FunctionNode *function, Arena *scratch, ResumePlan *plan) {
  uint32_t fixed_registers = function->body->register_count + makes_own_context(function);
  bool has_completion = function->kind == FUNCTION_SCRIPT || function->kind == FUNCTION_EVAL;
  *gen = (Bytegen){.scratch = scratch,
                   .output = &function->program->arena,
                   .function = function,
                   .is_strict = function->is_strict,
                   .scope = function->body->scope,
                   .completion = has_completion ? (Register)fixed_registers : NO_REGISTER,
                   .resources = NO_REGISTER,
                   .global_slots.arena = scratch,
                   .last_definitions.arena = scratch,
                   .plan = plan};
  builder_init(&gen->builder, scratch, function->parameter_count, fixed_registers + has_completion);
}

static void generate_function(Bytegen *gen) {
  const FunctionNode *function = gen->function;
  ContextLink link;
  number_function(gen, function->body);
  if (gen->plan) generate_resume_entry(gen);
  Register rest = generate_prologue(gen, &link);
  if (is_constructor(function))
    generate_constructor_body(gen, rest);
  else if (function->is_async && !function->is_generator)
    generate_async_body(gen, rest);
  else
    generate_body(gen, rest);
  emit_return(gen);
  gen->context = NULL;
}

static const uint32_t *describe_parameter_slots(const Bytegen *gen) {
  NodeList parameters = gen->function->body->parameters;
  uint32_t *slots = ARENA_ARRAY(gen->output, uint32_t, parameters.count);
  bool *is_taken = ARENA_ARRAY(gen->scratch, bool, gen->scope->context_slot_count);
  for (uint32_t i = parameters.count; i--;) {
    uint32_t slot = parameters.items[i]->reference.variable->index;
    if (!is_taken[slot - CONTEXT_FIRST_SLOT]) slots[i] = slot;
    is_taken[slot - CONTEXT_FIRST_SLOT] = true;
  }
  return slots;
}

static const BytecodeFunction *finish(Bytegen *gen) {
  const FunctionNode *function = gen->function;
  const FunctionBody *body = function->body;
  BytecodeFunction *result = builder_finish(&gen->builder, gen->output);
  if (makes_own_context(function)) result->scope = bytegen_describe_scope(body->scope);
  if (body->has_mapped_arguments && body->parameters.count)
    result->parameter_slots = describe_parameter_slots(gen);
  NODE_EACH(parameter, body->parameters) {
    result->assigns_aliases |=
        result->parameter_slots && parameter->reference.variable->is_assigned;
  }
  result->uses_this =
      body->this_ || is_constructor(function) || function->kind == FUNCTION_INITIALIZER;
  result->uses_arguments =
      body->arguments || function->has_rest_parameter || forwards_arguments(function);
  return result;
}

const BytecodeFunction *bytegen_function(FunctionNode *function) {
  parser_load_body(function);
  Arena scratch = {0};
  ResumePlan plan = {.points_in_loop.arena = &scratch};
  bool can_suspend = function->is_generator || function->is_async;
  Bytegen gen;
  if (can_suspend) {
    start(&gen, function, &scratch, &plan);
    generate_function(&gen);
    plan.point_count = gen.points_seen;
  }
  start(&gen, function, &scratch, can_suspend ? &plan : NULL);
  generate_function(&gen);
  const BytecodeFunction *result = finish(&gen);
  arena_free(&scratch);
  return result;
}
