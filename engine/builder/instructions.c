// The nodes for each bytecode.
#include "builder/state.h"

#include "ir/js_params.h"
#include "ir/speculation.h"
#include "ir/type_test.h"
#include "language/literal.h"
#include "runtime/operators.h"

static Node *constant(Builder *builder, Value value) {
  return graph_constant(builder->graph, value);
}

// A C argument that is no Value.
static Node *word_operand(Builder *builder, uint32_t index) {
  return graph_int32(builder->graph, operand(builder, index));
}

static Node *build_context(Builder *builder, const ScopeDescription *scope, Value initial) {
  return BUILD_WITH(builder, OP_JSCreateContext, POINTER_PARAM(scope), current_context(builder),
                    constant(builder, initial));
}

static Param context_slot_operands(const Builder *builder) {
  return context_slot_param(operand(builder, 1), operand(builder, 2));
}

static Node *build_literal(Builder *builder) {
  SharedFunction *shared = builder->shared;
  Object *boilerplate = literal_boilerplate(shared, operand(builder, 0), operand(builder, 1));
  return build_node(builder, OP_JSCreateLiteral, POINTER_PARAM(boilerplate), 0, NULL);
}

static Node *build_arguments(Builder *builder, ArgumentsKind kind) {
  uint32_t count = builder->call ? builder->call->argument_count : 0;
  Node **inputs = ARENA_ARRAY(builder->graph->arena, Node *, 2 + count);
  inputs[0] = *register_slot(builder, REGISTER_CLOSURE);
  inputs[1] = current_context(builder);
  for (uint32_t i = 0; i < count; i++) inputs[2 + i] = builder->call->arguments[i];
  return build_node(builder, OP_JSCreateArguments, INTEGER_PARAM(kind), 2 + count, inputs);
}

static Node *build_delete(Builder *builder, bool strict) {
  return BUILD_WITH(builder, OP_JSCallRuntime, HELPER(operator_delete),
                    register_operand(builder, 0), accumulator(builder),
                    graph_int32(builder->graph, strict));
}

static Value require_initialized(Value value, Key name) {
  return is_hole(value) ? throw_uninitialized(name) : VALUE_UNDEFINED;
}

static Value require_unbound_this(Value this) {
  return is_hole(this) ? VALUE_UNDEFINED : throw_second_super_call();
}

// Throwing these errors is left to the interpreter, until that has happened.
static void build_hole_check(Builder *builder, bool wants_hole) {
  Node *value = accumulator(builder);
  if (wants_hole ? node_is_heap_value(value, VALUE_HOLE) : !type_maybe(value->type, TYPE_HOLE))
    return;
  bool is_first_try = may_speculate(builder->graph, TRIES_WITHOUT_FEEDBACK);
  if (is_first_try && wants_hole)
    BUILD_WITH(builder, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongValue),
               build_is_same(builder, value, VALUE_HOLE));
  else if (is_first_try)
    set_accumulator(builder, BUILD(builder, OP_CheckNotHole, value));
  else if (wants_hole)
    BUILD_WITH(builder, OP_JSCallRuntime, HELPER(require_unbound_this), value);
  else
    BUILD_WITH(builder, OP_JSCallRuntime, HELPER(require_initialized), value,
               constant(builder, constant_operand(builder, 0)));
}

static Node *for_in_integer(Builder *builder, uint32_t index) {
  return BUILD(builder, OP_CheckInt32, register_operand(builder, index));
}

// For a bytecode with one result. Returns NULL if the path has ended.
static Node *build_value(Builder *builder, Bytecode bytecode) {
  Graph *graph = builder->graph;
  Node *input = accumulator(builder);
  switch (bytecode) {
  case BC_LdaZero: return graph_number(graph, 0);
  case BC_LdaSmi: return graph_number(graph, operand(builder, 0));
  case BC_LdaUndefined:
  case BC_LdrUndefined: return constant(builder, VALUE_UNDEFINED);
  case BC_LdaNull: return constant(builder, VALUE_NULL);
  case BC_LdaTheHole: return constant(builder, VALUE_HOLE);
  case BC_LdaTrue: return constant(builder, VALUE_TRUE);
  case BC_LdaFalse: return constant(builder, VALUE_FALSE);
  case BC_LdaConstant: return constant(builder, constant_operand(builder, 0));
  case BC_Ldar:
  case BC_Mov: return register_operand(builder, 0);
  case BC_Star: return input;

  case BC_LdaGlobal:
  case BC_LdrGlobal:
  case BC_LdaGlobalInsideTypeof: return build_global_access(builder);
  case BC_LdaContextSlot:
  case BC_LdrContextSlot:
    return BUILD_WITH(builder, OP_JSLoadContext, context_slot_operands(builder),
                      register_operand(builder, 0));
  case BC_LdaNamedProperty:
  case BC_LdrNamedProperty:
  case BC_LdaKeyedProperty:
  case BC_LdrKeyedProperty:
  case BC_TestIn:
  case BC_LdaSuperProperty: return build_property_access(builder);
  case BC_LdaPrototype: return BUILD(builder, OP_JSLoadPrototype, register_operand(builder, 0));
  case BC_DeletePropertyStrict: return build_delete(builder, true);
  case BC_DeletePropertySloppy: return build_delete(builder, false);

  case BC_ToName: return BUILD(builder, OP_JSToName, input);
  case BC_ToObject: return BUILD(builder, OP_JSToObject, input);
  case BC_ToString: return build_to_string(builder);
  case BC_ToBooleanLogicalNot:
    return BUILD(builder, OP_BooleanNot, build_to_boolean(builder, input));
  case BC_LogicalNot: return BUILD(builder, OP_BooleanNot, input);
  case BC_TypeOf: return BUILD(builder, OP_JSTypeOf, input);
  case BC_TestTypeOf: return graph_type_test(builder->graph, input, operand(builder, 0));
  case BC_TestIterableArray: return build_iterable_test(builder);
  case BC_TestInstanceOf:
    return BUILD_WITH(builder, OP_JSInstanceOf, POINTER_PARAM(slot_operand(builder, 1)),
                      register_operand(builder, 0), input);

  case BC_Call: return build_call(builder, OP_JSCall);
  case BC_New: return build_call(builder, OP_JSConstruct);
  case BC_CallWithSpread: return build_call(builder, OP_JSCallWithSpread);
  case BC_NewWithSpread: return build_call(builder, OP_JSConstructWithSpread);
  case BC_CallRuntime: return build_runtime_call(builder);

  case BC_CreateFunctionContext:
    return build_context(builder, builder->function->scope, VALUE_UNDEFINED);
  case BC_CreateBlockContext:
    return build_context(builder, builder->function->constants[operand(builder, 0)].scope,
                         VALUE_HOLE);
  case BC_CreateClosure:
    return BUILD_WITH(builder, OP_JSCreateClosure,
                      (Param){.bits = constant_operand(builder, 0).bits}, current_context(builder));
  case BC_CreateArrayLiteral:
  case BC_CreateObjectLiteral: return build_literal(builder);
  case BC_CreateRegExpLiteral:
    return BUILD_WITH(builder, OP_JSCallRuntime, HELPER(literal_create_regexp),
                      graph_cell(graph, builder->shared), word_operand(builder, 0),
                      word_operand(builder, 1), word_operand(builder, 2));
  case BC_CreateMappedArguments: return build_arguments(builder, ARGUMENTS_MAPPED);
  case BC_CreateUnmappedArguments: return build_arguments(builder, ARGUMENTS_UNMAPPED);
  case BC_CreateRestParameter: return build_arguments(builder, ARGUMENTS_REST);

  case BC_ForInContinue:
    input = for_in_integer(builder, 0);
    return BUILD(builder, OP_NumberLessThan, input, for_in_integer(builder, 1));
  case BC_ForInStep:
    return BUILD(builder, OP_SpeculativeInt32Add, for_in_integer(builder, 0),
                 graph_number(graph, 1));
  case BC_ForInNext: return build_for_in_next(builder);
  case BC_LdaGeneratorField: return build_generator_field(builder);
  case BC_ResumeGenerator: return build_resume(builder);
  default: return build_operation(builder);
  }
}

// In the accumulator, in the register that is the last operand, or in both.
static void store_result(Builder *builder, Node *result) {
  const BytecodeInfo *info = &bytecode_infos[builder->instruction.bytecode];
  if (info->accumulator & ACCUMULATOR_WRITE) set_accumulator(builder, result);
  uint32_t last = info->operand_count - 1;
  if (info->operand_count && info->operands[last] == OPERAND_REG_OUT)
    *register_slot(builder, operand(builder, last)) = result;
}

void build_instruction(Builder *builder) {
  Bytecode bytecode = bytecode_without_constant_jump(builder->instruction.bytecode);
  Node *input = accumulator(builder), **context = register_slot(builder, REGISTER_CONTEXT);
  switch (bytecode) {
  case BC_StaGlobalSloppy:
  case BC_StaGlobalStrict: build_global_access(builder); break;
  case BC_StaNamedPropertySloppy:
  case BC_StaNamedPropertyStrict:
  case BC_StaKeyedPropertySloppy:
  case BC_StaKeyedPropertyStrict:
  case BC_DefineNamedProperty:
  case BC_DefineKeyedProperty: build_property_access(builder); break;
  case BC_StaContextSlot:
    BUILD_WITH(builder, OP_JSStoreContext, context_slot_operands(builder),
               register_operand(builder, 0), input);
    break;
  case BC_PushContext:
    *register_slot(builder, operand(builder, 0)) = *context;
    *context = input;
    break;
  case BC_PopContext: *context = register_operand(builder, 0); break;
  case BC_ThrowIfHole: build_hole_check(builder, false); break;
  case BC_ThrowIfNotHole: build_hole_check(builder, true); break;
  case BC_ForInPrepare: build_for_in_prepare(builder); break;

  case BC_Jump:
    build_jump(builder, instruction_target(builder->function, &builder->instruction, 0));
    break;
  case BC_JumpIfTrue: build_jump_if(builder, input, true); break;
  case BC_JumpIfFalse: build_jump_if(builder, input, false); break;
  case BC_JumpIfToBooleanTrue:
    build_jump_if(builder, build_to_boolean(builder, input), true);
    break;
  case BC_JumpIfToBooleanFalse:
    build_jump_if(builder, build_to_boolean(builder, input), false);
    break;
  case BC_JumpIfNull:
    build_jump_if(builder, build_is_same(builder, input, VALUE_NULL), true);
    break;
  case BC_JumpIfUndefined:
  case BC_JumpIfNotUndefined:
    build_jump_if(builder, build_is_same(builder, input, VALUE_UNDEFINED),
                  bytecode == BC_JumpIfUndefined);
    break;
  case BC_JumpLoop: build_back_edge(builder); break;
  case BC_SwitchOnSmi: build_switch(builder); break;
  case BC_Return: build_return(builder, input); break;
  case BC_SuspendGenerator: build_suspend(builder); break;
  case BC_Throw:
  case BC_ReThrow: build_throw(builder, input); break;

  case BC_StackCheck:
  case BC_Debugger:
  case BC_Nop: break;
  default: {
    Node *result = build_value(builder, bytecode);
    if (result) store_result(builder, result);
  }
  }
}
