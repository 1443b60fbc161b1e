#include "builtins/install.h"

#include "runtime/builtin.h"

static void install_global_values(void) {
  builtin_add_global("globalThis", value_of(vm.global));
  object_put(vm.global, KEY("Infinity"), value_from_double(INFINITY), 0);
  object_put(vm.global, KEY("NaN"), VALUE_NAN, 0);
  object_put(vm.global, KEY("undefined"), VALUE_UNDEFINED, 0);
}

// The order matters only where one takes a function from another, as typed arrays do from Array.
void builtins_install(void) {
  install_global_values();
  object_install();
  function_prototype_install();
  array_install();
  error_install();
  boolean_install();
  symbol_install();
  number_install();
  string_install();
  regexp_install();
  date_install();
  math_install();
  json_install();
  uri_install();
  iterator_install();
  promise_install();
  collections_install();
  weak_collections_install();
  weak_references_install();
  array_buffer_install();
  typed_array_install();
  data_view_install();
  atomics_install();
  reflect_install();
  proxy_install();
  disposable_stack_install();
}
