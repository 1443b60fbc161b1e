// The declarations that scripts and evals add to the global scope.
#include "language/program.h"
#include "language/runtime_calls.h"
#include "object/binding.h"
#include "runtime/convert.h"
#include "runtime/inline_cache.h"
#include "runtime/property.h"

static bool has_lexical(Key name) { return object_find(vm.global_lexicals, name) != SLOT_NONE; }
static bool global_is_extensible(void) {
  return !(shape_of(vm.global)->flags & SHAPE_NOT_EXTENSIBLE);
}

static Value check_declaration(const Variable *variable) {
  Key name = key_from_name(variable->name);
  PropertyDescriptor existing;
  bool exists = ordinary_get_own(vm.global, name, &existing);
  bool is_permanent = exists && !(existing.attributes & PROPERTY_CONFIGURABLE);
  if (has_lexical(name) || (variable->kind != VARIABLE_VAR && is_permanent))
    return throw_syntax_error("Identifier '%s' has already been declared", describe_key(name));
  if (variable->kind == VARIABLE_VAR && !exists && !global_is_extensible())
    return throw_type_error("Cannot add property %s, object is not extensible", describe_key(name));
  if (variable->is_function && is_permanent &&
      existing.attributes != (PROPERTY_WRITABLE | PROPERTY_ENUMERABLE))
    return throw_type_error("Cannot redefine property: %s", describe_key(name));
  return VALUE_UNDEFINED;
}

static void declare(const Variable *variable, PropertyFlags attributes) {
  Key name = key_from_name(variable->name);
  if (variable->kind != VARIABLE_VAR) {
    global_declare_lexical(name, variable_is_constant(variable));
    return;
  }
  PropertyDescriptor existing;
  bool is_needed = ordinary_get_own(vm.global, name, &existing)
                       ? variable->is_function && existing.attributes & PROPERTY_CONFIGURABLE
                       : global_is_extensible() && !has_lexical(name);
  if (is_needed) object_put(vm.global, name, VALUE_UNDEFINED, attributes);
}

// A var that only Annex B asks for is dropped where it would be an error.
Value declare_globals(const Scope *scope) {
  SCOPE_EACH_VARIABLE(variable, scope)
  if (variable->location == LOCATION_GLOBAL && !variable->is_annex_b)
    TRY(check_declaration(variable));
  PropertyFlags attributes =
      scope->kind == SCOPE_EVAL ? PROPERTY_DEFAULT : PROPERTY_WRITABLE | PROPERTY_ENUMERABLE;
  SCOPE_EACH_VARIABLE(variable, scope)
  if (variable->location == LOCATION_GLOBAL) declare(variable, attributes);
  return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(runtime_initialize_global_lexical) {
  binding_set(global_binding(key_unpack(arguments[0])), arguments[1]);
  return arguments[1];
}

RUNTIME_FUNCTION(runtime_store_global_block_function) {
  Key name = key_unpack(arguments[0]);
  return has_lexical(name) ? VALUE_UNDEFINED
                           : value_set(value_of(vm.global), name, arguments[1], false);
}

RUNTIME_FUNCTION(runtime_delete_global) {
  Key name = key_unpack(arguments[0]);
  return has_lexical(name) ? VALUE_FALSE : object_delete(vm.global, name);
}
