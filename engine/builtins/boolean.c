// Boolean.
#include "builtins/install.h"
#include "runtime/builtin.h"

BUILTIN(boolean_construct) {
  Value truth = value_from_bool(to_boolean(ARG(0)));
  if (is_undefined(new_target)) return truth;
  Value prototype = TRY(prototype_from_constructor(new_target, vm.intrinsics.boolean_prototype));
  return value_of(wrapper_new(truth, as_object(prototype)));
}

BUILTIN(boolean_value_of) {
  Value truth = unwrap_primitive(this);
  return is_boolean(truth) ? truth : throw_wrong_receiver(callee, this);
}

BUILTIN(boolean_to_string) {
  return to_string(TRY(boolean_value_of(callee, this, argc, argv, new_target)));
}

static const Member methods[] = {
    METHOD("toString", boolean_to_string, 0),
    METHOD("valueOf", boolean_value_of, 0),
    {0},
};

void boolean_install(void) {
  ConstructorSpec spec = {"Boolean", boolean_construct, 1, .methods = methods};
  builtin_add_constructor(&spec, vm.intrinsics.boolean_prototype);
}
