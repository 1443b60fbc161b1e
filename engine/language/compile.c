// See compile.h and program.h.
#include "language/compile.h"

#include "bytegen/bytegen.h"
#include "language/program.h"
#include "object/array.h"
#include "object/feedback.h"
#include "runtime/bigint.h"
#include "runtime/call.h"
#include "runtime/property.h"

// ---- Functions

static uint32_t function_flags(const FunctionNode *function) {
  uint32_t flags = (function->is_strict ? FUNCTION_STRICT : 0) |
                   (function->is_generator ? FUNCTION_GENERATOR : 0) |
                   (function->is_async ? FUNCTION_ASYNC : 0);
  switch (function->kind) {
  case FUNCTION_SCRIPT:
  case FUNCTION_MODULE:
  case FUNCTION_EVAL: return flags | FUNCTION_TOP_LEVEL;
  case FUNCTION_NORMAL:
    return function->is_generator || function->is_async ? flags : flags | FUNCTION_CONSTRUCTOR;
  case FUNCTION_DERIVED_CONSTRUCTOR: flags |= FUNCTION_DERIVED; FALLTHROUGH;
  case FUNCTION_BASE_CONSTRUCTOR: return flags | FUNCTION_CONSTRUCTOR | FUNCTION_CLASS;
  default: return flags;
  }
}

static String *string_from_name(const Name *name) {
  return name ? string_intern_chars(name->chars) : NULL;
}

SharedFunction *script_new_shared(Script *script, FunctionNode *function) {
  SharedFunction *shared =
      shared_new(string_from_name(function->name), function->length, function_flags(function));
  shared->inferred_name = string_from_name(function->inferred_name);
  shared->syntax = function;
  shared->script = script;
  shared->start = function->start;
  shared->end = function->end;
  shared->expected_properties = (uint16_t)MIN(function->this_assignment_count, UINT16_MAX);
  return shared;
}

Function *script_new_closure(Script *script, FunctionNode *function, Context *context) {
  return function_new(script_new_shared(script, function), context);
}

// ---- Constants

Value primitive_from_constant(const Constant *constant) {
  switch (constant->kind) {
  case CONSTANT_UNDEFINED: return VALUE_UNDEFINED;
  case CONSTANT_NULL: return VALUE_NULL;
  case CONSTANT_FALSE: return VALUE_FALSE;
  case CONSTANT_TRUE: return VALUE_TRUE;
  case CONSTANT_INTEGER: return value_from_int32(constant->integer);
  case CONSTANT_NUMBER: return value_from_number(constant->number);
  case CONSTANT_STRING: return value_of(string_intern_chars(constant->chars));
  case CONSTANT_ITERATOR_SYMBOL: return key_pack(SYMBOL(iterator));
  default: return VALUE_HOLE;
  }
}

// Every other item of the template's list, from `first` on.
static Object *template_strings(const Constant *template, uint32_t first) {
  Array *strings = array_new(template->list.count / 2);
  for (uint32_t i = first; i < template->list.count; i += 2)
    array_append(strings, primitive_from_constant(&template->list.items[i]));
  return &strings->object;
}

static Value freeze(Object *object) {
  TRY(object_set_integrity(object, PROPERTY_CONFIGURABLE | PROPERTY_WRITABLE));
  return value_of(object);
}

static Value template_object(const Constant *template) {
  Object *cooked = template_strings(template, 0);
  object_put(cooked, KEY("raw"), TRY(freeze(template_strings(template, 1))), 0);
  return freeze(cooked);
}

static Value value_from_constant(Script *script, const Constant *constant) {
  switch (constant->kind) {
  case CONSTANT_BIGINT: return bigint_from_chars(constant->chars);
  case CONSTANT_GLOBAL_OBJECT: return value_of(vm.global);
  case CONSTANT_MODULE_CONTEXT: return value_of(constant->cell);
  case CONSTANT_TEMPLATE: return template_object(constant);
  case CONSTANT_FUNCTION: return value_of(script_new_shared(script, constant->syntax));
  default: return primitive_from_constant(constant);
  }
}

static size_t program_size(const Program *program) {
  return program->arena.size + program->trees.size;
}

Value language_compile(SharedFunction *shared) {
  const Program *program = shared->script->program;
  size_t size_before = program_size(program);
  const BytecodeFunction *bytecode = bytegen_function(shared->syntax);
  heap_add_external_bytes(program_size(program) - size_before);
  ValueArray *constants = value_array_new(bytecode->constant_count);
  for (uint32_t i = 0; i < bytecode->constant_count; i++)
    constants->items[i] = TRY(value_from_constant(shared->script, &bytecode->constants[i]));
  HEAP_STORE(shared, constants, constants);
  HEAP_STORE(shared, literals, value_array_new(bytecode->literal_count));
  HEAP_STORE(shared, feedback, feedback_new(shared, bytecode->feedback_length));
  if (bytecode->uses_this && !(shared->flags & FUNCTION_STRICT))
    shared->flags |= FUNCTION_CONVERTS_RECEIVER;
  shared->bytecode = bytecode;
  return VALUE_UNDEFINED;
}

// ---- Programs

static void free_program(void *script) { program_free(((Script *)script)->program); }

Value script_parse(Script *script, const ParseOptions *options) {
  ParseOptions all_options = *options;
  all_options.allow_natives = vm.options.allow_natives_syntax;
  ParseError error;
  Program *program = parser_parse(string_chars(script->source), &all_options, &error);
  if (!program)
    return throw_error_in_source(error.is_too_deep ? vm.intrinsics.range_error_prototype
                                                   : vm.intrinsics.syntax_error_prototype,
                                 error.message, script, error.start, error.end);
  script->program = program;
  heap_add_finalizer(script, free_program);
  heap_add_external_bytes(program_size(program));
  return value_of(script);
}

static FunctionNode *root_of(const Script *script) { return ((Program *)script->program)->root; }

Value script_run(Script *script) {
  TRY(script_parse(script, &(ParseOptions){.goal = PARSE_SCRIPT}));
  TRY(declare_globals(root_of(script)->body->scope));
  Function *function = script_new_closure(script, root_of(script), NULL);
  return call(value_of(function), value_of(vm.global), 0, NULL);
}

Value script_compile_commonjs(Script *script) {
  TRY(script_parse(script, &(ParseOptions){.goal = PARSE_COMMONJS}));
  return value_of(script_new_closure(script, root_of(script), NULL));
}

static bool parses_as(String *source, ParseGoal goal) {
  ParseError error;
  ParseOptions options = {goal, .allow_natives = vm.options.allow_natives_syntax};
  Program *program = parser_parse(string_chars(source), &options, &error);
  if (program) program_free(program);
  return program;
}

bool source_needs_module_goal(String *source) {
  return !parses_as(source, PARSE_COMMONJS) && parses_as(source, PARSE_MODULE);
}
