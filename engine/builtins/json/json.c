// The JSON namespace: revivers and raw JSON.
#include "builtins/json/json.h"

#include "builtins/install.h"

const ObjectClass raw_json_class = {CLASS_LAYOUT("Object", Object, elements)};

static Value revive(Value reviver, Object *holder, Key key, const JsonSource *source);

static Value revive_member(Value reviver, Object *holder, Key key, const JsonSource *of_holder) {
  const JsonSource *source =
      of_holder ? as_pointer(object_own_value(of_holder->children, key)) : NULL;
  Value revived = TRY(revive(reviver, holder, key, source));
  if (is_undefined(revived)) return object_delete(holder, key);
  PropertyDescriptor descriptor = data_descriptor(revived, PROPERTY_DEFAULT);
  return object_define_own(holder, key, &descriptor);
}

static Value revive_members(Value reviver, Object *holder, const JsonSource *source) {
  if (TRY_BOOL(is_array_or_its_proxy(value_of(holder)))) {
    int64_t length = (int64_t)as_number(TRY(length_of_array_like(holder)));
    for (int64_t i = 0; i < length; i++)
      TRY(revive_member(reviver, holder, key_from_integer(i), source));
    return VALUE_UNDEFINED;
  }
  ValueList names = {0};
  TRY(enumerable_own_names(holder, &names));
  for (size_t i = 0; i < names.count; i++)
    TRY(revive_member(reviver, holder, key_from_string(as_string(value_list_items(&names)[i])),
                      source));
  return VALUE_UNDEFINED;
}

static Value revive(Value reviver, Object *holder, Key key, const JsonSource *source) {
  TRY(check_stack());
  Value value = TRY(object_get(holder, key));
  if (source && !same_value(source->value, value)) source = NULL; // the reviver has replaced it
  Object *context = object_new();
  if (is_object(value))
    TRY(revive_members(reviver, as_object(value), source));
  else if (source)
    object_put(context, KEY("source"), value_of(source->text), PROPERTY_DEFAULT);
  return call(reviver, value_of(holder), ARGUMENTS(key_to_value(key), value, value_of(context)));
}

BUILTIN(json_method_parse) {
  String *text = TRY_STRING(ARG(0));
  if (!is_callable(ARG(1))) return json_parse(text);
  const JsonSource *source = as_pointer(TRY(json_parse_with_sources(text)));
  Object *holder = object_new();
  object_put(holder, KEY(""), source->value, PROPERTY_DEFAULT);
  return revive(argv[1], holder, KEY(""), source);
}

BUILTIN(json_method_stringify) { return json_stringify(ARG(0), ARG(1), ARG(2)); }

BUILTIN(json_raw) {
  String *text = TRY_STRING(ARG(0));
  Chars chars = string_chars(text);
  if (number_trim_end(number_trim_start(chars)).length != chars.length ||
      is_object(TRY(json_parse(text))))
    return throw_syntax_error("Invalid value for JSON.rawJSON");
  Object *raw = object_new_of_class(&raw_json_class, NULL);
  object_put(raw, KEY("rawJSON"), value_of(text), PROPERTY_ENUMERABLE);
  object_forbid_extension(raw);
  return value_of(raw);
}

BUILTIN(json_is_raw) { return value_from_bool(is_instance(ARG(0), &raw_json_class)); }

static const Member json_members[] = {
    METHOD("parse", json_method_parse, 2),
    METHOD("stringify", json_method_stringify, 3),
    METHOD("rawJSON", json_raw, 1),
    METHOD("isRawJSON", json_is_raw, 1),
    TAG("JSON"),
    {0},
};

void json_install(void) { builtin_add_namespace("JSON", json_members); }
