// eval, and the names that it and `with` bind at run time.
#include "language/install.h"
#include "language/program.h"
#include "language/runtime_calls.h"

static const ObjectClass eval_variables_class = {CLASS_LAYOUT("EvalVariables", Object, elements)};

// ---- eval

// Gives a sloppy eval's vars their home in the function that called it.
static void declare_in_function(const Scope *eval_scope, Context *context) {
  const Scope *home = scope_for_eval_vars(eval_scope->outer);
  for (uint32_t depth = scope_context_depth(eval_scope->outer, home); depth; depth--)
    context = context->previous;
  Value *holder = context_slot(context, home->object->index);
  SCOPE_EACH_VARIABLE(variable, eval_scope) {
    if (variable->location != LOCATION_LOOKUP) continue;
    if (is_undefined(*holder)) {
      *holder = value_of(object_new_of_class(&eval_variables_class, NULL));
      heap_write_barrier(context);
    }
    Key name = key_from_name(variable->name);
    if (object_find(as_object(*holder), name) == SLOT_NONE)
      object_put(as_object(*holder), name, VALUE_UNDEFINED, PROPERTY_DEFAULT);
  }
}

// A tagged template has to be a new object in each evaluation, so such code is never reused.
static bool can_reuse(Value earlier, String *source) {
  if (is_hole(earlier)) return false;
  const SharedFunction *shared = as_pointer(earlier);
  if (!string_equal(shared->script->source, source)) return false;
  Chars chars = string_chars(source);
  return !memchr(chars.data, '`', (size_t)chars.length << chars.wide);
}

// `caller` is NULL for an indirect eval.
static Value parse_eval(String *source, Script *caller, const ParseOptions *options) {
  Script *script = script_new(as_string(STRING("<eval>")), source);
  if (caller) {
    script->parent = &caller->cell;
    script->host = caller->host;
  }
  TRY(script_parse(script, options));
  return value_of(script_new_shared(script, ((Program *)script->program)->root));
}

// Declares the code's variables, and gives the function that runs it.
static Value instantiate_eval(SharedFunction *code, Context *context) {
  const FunctionNode *root = code->syntax;
  Scope *scope = root->body->scope;
  if (!root->is_strict && scope_for_eval_vars(scope))
    declare_in_function(scope, context);
  else
    TRY(declare_globals(scope));
  return value_of(function_new(code, context));
}

// The caller's constant for the scope remembers the last code that was compiled there.
RUNTIME_FUNCTION(runtime_resolve_eval) {
  if (!is_same(arguments[0], INTRINSIC_VALUE(eval)) || !is_string(arguments[1]))
    return arguments[0];
  String *source = as_string(arguments[1]);
  const SharedFunction *caller = as_function(arguments[3])->shared;
  uint32_t site = (uint32_t)as_number(arguments[4]);
  if (!can_reuse(caller->constants->items[site], source)) {
    ParseOptions options = {.goal = PARSE_EVAL,
                            .is_strict = is_true(arguments[5]),
                            .eval_scope = caller->bytecode->constants[site].syntax};
    value_array_set(caller->constants, site, TRY(parse_eval(source, caller->script, &options)));
  }
  return instantiate_eval(as_pointer(caller->constants->items[site]), as_pointer(arguments[2]));
}

static Value last_indirect_code;

BUILTIN(indirect_eval) {
  if (!is_string(ARG(0))) return ARG(0);
  String *source = as_string(argv[0]);
  if (!can_reuse(last_indirect_code, source))
    last_indirect_code = TRY(parse_eval(source, NULL, &(ParseOptions){.goal = PARSE_EVAL}));
  Value function = TRY(instantiate_eval(as_pointer(last_indirect_code), NULL));
  return call(function, value_of(vm.global), 0, NULL);
}

void install_eval(void) {
  static const Member members[] = {METHOD("eval", indirect_eval, 1), {0}};
  heap_add_roots(&last_indirect_code, sizeof last_indirect_code);
  builtin_add_members(vm.global, "globalThis", members);
  vm.intrinsics.eval = as_object(object_own_value(vm.global, KEY("eval")));
}

// ---- Dynamic bindings

static Value holder_binds(Object *holder, Key name, bool is_with) {
  if (!TRY_BOOL(object_has(holder, name))) return VALUE_FALSE;
  Value unscopables = is_with ? TRY(object_get(holder, SYMBOL(unscopables))) : VALUE_UNDEFINED;
  return value_from_bool(!is_object(unscopables) ||
                         !to_boolean(TRY(object_get(as_object(unscopables), name))));
}

RUNTIME_FUNCTION(runtime_find_holder) {
  const Context *context = as_pointer(arguments[0]);
  for (uint32_t left = (uint32_t)as_number(arguments[2]); left;
       left--, context = context->previous) {
    const ScopeDescription *scope = context->scope;
    if (!scope->holder_slot) continue;
    Value holder = *context_slot(context, scope->holder_slot);
    if (is_object(holder) &&
        TRY_BOOL(holder_binds(as_object(holder), key_unpack(arguments[1]), scope->is_with)))
      return holder;
  }
  return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(runtime_holder_as_receiver) {
  return is_instance(arguments[0], &eval_variables_class) ? VALUE_UNDEFINED : arguments[0];
}

// The binding may have gone since it was found. In strict code that is an error.
static Value still_binds(const Value *arguments) {
  Key name = key_unpack(arguments[1]);
  if (TRY_BOOL(object_has(as_object(arguments[0]), name))) return VALUE_TRUE;
  return is_true(arguments[2]) ? throw_reference_error("%s is not defined", describe_key(name))
                               : VALUE_FALSE;
}

RUNTIME_FUNCTION(runtime_load_dynamic_binding) {
  if (!TRY_BOOL(still_binds(arguments))) return VALUE_UNDEFINED;
  return object_get(as_object(arguments[0]), key_unpack(arguments[1]));
}

RUNTIME_FUNCTION(runtime_store_dynamic_binding) {
  TRY(still_binds(arguments));
  TRY(value_set(arguments[0], key_unpack(arguments[1]), arguments[3], is_true(arguments[2])));
  return arguments[3];
}
