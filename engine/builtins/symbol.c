// Symbol.
#include "builtins/collections/collection.h"
#include "builtins/install.h"
#include "builtins/support.h"

static Collection *registry; // description -> symbol

BUILTIN(symbol_construct) {
  if (!is_undefined(new_target)) return throw_type_error("Symbol is not a constructor");
  return value_of(symbol_new(is_undefined(ARG(0)) ? NULL : TRY_STRING(argv[0]), 0));
}

BUILTIN(symbol_for) {
  Value description = TRY(to_string(ARG(0))), symbol = collection_get(registry, description);
  if (!is_hole(symbol)) return symbol;
  symbol = value_of(symbol_new(as_string(description), SYMBOL_REGISTERED));
  TRY(collection_put(registry, description, symbol));
  return symbol;
}

BUILTIN(symbol_key_for) {
  if (!is_symbol(ARG(0))) return throw_type_error("%s is not a symbol", describe(ARG(0)));
  const Symbol *symbol = as_symbol(argv[0]);
  return symbol->cell.flags & SYMBOL_REGISTERED ? value_of(symbol->description) : VALUE_UNDEFINED;
}

static Value this_symbol(const Function *callee, Value this) {
  Value symbol = unwrap_primitive(this);
  return is_symbol(symbol) ? symbol : throw_wrong_receiver(callee, this);
}

BUILTIN(symbol_value_of) { return this_symbol(callee, this); }

BUILTIN(symbol_description) {
  const String *description = as_symbol(TRY(this_symbol(callee, this)))->description;
  return description ? value_of(description) : VALUE_UNDEFINED;
}

BUILTIN(symbol_to_string) {
  String *description = as_symbol(TRY(this_symbol(callee, this)))->description;
  StringBuilder text = {0};
  string_builder_add_ascii(&text, "Symbol(");
  if (description) string_builder_add(&text, description);
  string_builder_add_unit(&text, ')');
  return string_builder_result(&text);
}

static const Member statics[] = {
    METHOD("for", symbol_for, 1),
    METHOD("keyFor", symbol_key_for, 1),
    {0},
};

static const Member methods[] = {
    METHOD("toString", symbol_to_string, 0),
    METHOD("valueOf", symbol_value_of, 0),
    GETTER("description", symbol_description),
    METHOD("@@toPrimitive", symbol_value_of, 1),
    TAG("Symbol"),
    {0},
};

void symbol_install(void) {
  Object *prototype = vm.intrinsics.symbol_prototype;
  ConstructorSpec spec = {"Symbol", symbol_construct, 0, .statics = statics, .methods = methods};
  Object *constructor = &builtin_add_constructor(&spec, prototype)->object;
#define X(field, name) object_put(constructor, KEY(#name), key_pack(SYMBOL(field)), 0);
  WELL_KNOWN_SYMBOLS(X)
#undef X
  object_put(prototype, SYMBOL(to_primitive), object_own_value(prototype, SYMBOL(to_primitive)),
             PROPERTY_CONFIGURABLE);
  heap_add_roots(&registry, sizeof registry);
  registry = map_object_new();
}
