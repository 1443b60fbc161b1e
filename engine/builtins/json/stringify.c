// Values to JSON text.
#include "builtins/json/json.h"
#include "builtins/string/append.h"
#include "builtins/string/utf16.h"

#include <stdio.h>

#define GAP_MAX 10

typedef struct OpenObject {
  const struct OpenObject *outer;
  Object *object;
  bool has_members;
} OpenObject;

typedef struct {
  StringBuilder out;
  Value replacer;      // undefined without one
  Object *listed_keys; // from an array given as the replacer: it has those keys, and no others
  ValueList key_order;
  Chars gap;
  uint32_t depth;
  OpenObject *open;
  // A prototype that supplies no toJSON, for arrays and for other objects, while its watch holds.
  struct {
    Object *prototype;
    Watch *watch;
  } plain[2];
} Writer;

ALWAYS_INLINE void add_chars(Writer *writer, Chars chars) {
  string_builder_add_piece(&writer->out, chars);
}

ALWAYS_INLINE void add(Writer *writer, char c) {
  string_builder_add_unit(&writer->out, (uint8_t)c);
}

static void write_escape(Writer *writer, uint16_t unit) {
  int place = unit_place_in(unit, "\"\\\b\f\n\r\t");
  char text[8] = {'\\', "u\"\\bfnrt"[place + 1]};
  if (place < 0) snprintf(text, sizeof text, "\\u%04x", unit);
  add_chars(writer, chars_of_ascii(text));
}

// Shortens a run of `length` units to end at its first lone surrogate.
static uint32_t well_formed_run(Chars chars, uint32_t start, uint32_t length) {
  for (uint32_t i = 0, c; i < length; i += U16_LENGTH(c))
    if (U_IS_SURROGATE(c = code_point_at(chars, start + i))) return i;
  return length;
}

static void write_string(Writer *writer, Chars chars) {
  add(writer, '"');
  for (uint32_t at = 0, plain_end = json_plain_run(chars, 0); at < chars.length;) {
    uint32_t end = chars.wide ? at + well_formed_run(chars, at, plain_end - at) : plain_end;
    add_chars(writer, chars_slice(chars, at, end));
    if (end == chars.length) break;
    write_escape(writer, chars_at(chars, end));
    at = end + 1;
    if (at > plain_end) plain_end = at + json_plain_run(chars, at);
  }
  add(writer, '"');
}

static void write_number(Writer *writer, Value number) {
  char text[NUMBER_CHARS_MAX];
  if (!isfinite(as_number(number))) return add_chars(writer, chars_of_ascii("null"));
  size_t length = is_int32(number) ? number_int32_to_chars(as_int32(number), text)
                                   : number_to_chars(as_double(number), text);
  add_chars(writer, (Chars){text, (uint32_t)length, false});
}

// Whether it is known, without running anything, that the object has no toJSON.
static bool lacks_to_json(Writer *writer, Object *object) {
  const Shape *shape = shape_of(object);
  if (object->cell.kind > CELL_ARRAY || shape_find(shape, KEY("toJSON")) != SLOT_NONE) return false;
  __typeof__(writer->plain[0]) *known = &writer->plain[object->cell.kind == CELL_ARRAY];
  if (!shape->prototype || (shape->prototype == known->prototype && known->watch->valid))
    return true;
  for (Object *up = shape->prototype; up; up = shape_of(up)->prototype)
    if (up->cell.kind > CELL_ARRAY || object_find(up, KEY("toJSON")) != SLOT_NONE) return false;
  known->watch = object_watch(shape->prototype);
  known->prototype = shape->prototype;
  return true;
}

// Wrappers of numbers and strings are converted as the language would; others are just opened.
static Value unwrap(Value value) {
  Value primitive = is_kind(value, CELL_INSTANCE) ? unwrap_primitive(value) : value;
  if (is_same(primitive, value) || is_symbol(primitive)) return value;
  return is_number(primitive)   ? to_number(value)
         : is_string(primitive) ? to_string(value)
                                : primitive;
}

// What is to be written for a member, after toJSON and the replacer.
ALWAYS_INLINE Value prepare(Writer *writer, Object *holder, Key key, Value value) {
  if (is_object(value) ? !lacks_to_json(writer, as_object(value)) : is_bigint(value)) {
    Value to_json = TRY(value_get(value, KEY("toJSON")));
    if (is_callable(to_json)) value = TRY(call(to_json, value, ARGUMENTS(key_to_value(key))));
  }
  if (!is_undefined(writer->replacer))
    value = TRY(call(writer->replacer, value_of(holder), ARGUMENTS(key_to_value(key), value)));
  if (is_kind(value, CELL_INSTANCE)) return unwrap(value);
  return is_symbol(value) || is_callable(value) ? VALUE_UNDEFINED : value;
}

static void new_line(Writer *writer) {
  if (!writer->gap.length) return;
  add(writer, '\n');
  for (uint32_t i = 0; i < writer->depth && !writer->out.too_long; i++)
    add_chars(writer, writer->gap);
}

ALWAYS_INLINE void begin_member(Writer *writer) {
  if (writer->open->has_members) add(writer, ',');
  writer->open->has_members = true;
  new_line(writer);
}

static Value write_value(Writer *writer, Value value);

static Value write_elements(Writer *writer, Object *array) {
  int64_t length = is_array(value_of(array)) ? ((Array *)array)->length
                                             : (int64_t)as_number(TRY(length_of_array_like(array)));
  if (length > STRING_MAX_LENGTH / 2) return throw_invalid_string_length();
  for (uint32_t i = 0; i < length; i++) {
    Value element = object_element(array, i);
    if (is_hole(element)) element = TRY(object_get(array, key_from_index(i)));
    begin_member(writer);
    TRY(write_value(writer, TRY(prepare(writer, array, key_from_index(i), element))));
  }
  return VALUE_UNDEFINED;
}

static Value write_property(Writer *writer, Object *object, Key key, Value value) {
  value = TRY(prepare(writer, object, key, value));
  if (is_undefined(value)) return value;
  begin_member(writer);
  write_string(writer,
               string_chars(as_string(key_is_index(key) ? key_to_value(key) : key_pack(key))));
  add(writer, ':');
  if (writer->gap.length) add(writer, ' ');
  return write_value(writer, value);
}

// A shared shape never changes, so it is the list of keys that the standard takes beforehand.
static Value write_properties_of_shape(Writer *writer, Object *object, const Shape *shape) {
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    PropertyFlags flags = shape_flags(shape, slot);
    if (!(flags & PROPERTY_ENUMERABLE) || key_is_symbol(key)) continue;
    bool direct = shape_of(object) == shape && !(flags & PROPERTY_ACCESSOR);
    TRY(write_property(writer, object, key,
                       direct ? object_slot(object, slot) : TRY(object_get(object, key))));
  }
  return VALUE_UNDEFINED;
}

static Value write_properties(Writer *writer, Object *object) {
  const Shape *shape = shape_of(object);
  ValueList names = writer->key_order;
  if (!writer->listed_keys) {
    if (object->cell.kind == CELL_OBJECT &&
        !(shape->flags & (SHAPE_UNIQUE | SHAPE_HAS_INDEX_KEYS)) && !object->elements->capacity)
      return write_properties_of_shape(writer, object, shape);
    TRY(enumerable_own_names(object, &names));
  }
  for (size_t i = 0; i < names.count; i++) {
    Key key = key_from_string(as_string(value_list_items(&names)[i]));
    TRY(write_property(writer, object, key, TRY(object_get(object, key))));
  }
  return VALUE_UNDEFINED;
}

static Value write_object(Writer *writer, Object *object) {
  TRY(check_stack());
  if (shape_of(object)->class == &raw_json_class) {
    string_builder_add(&writer->out, as_string(object_own_value(object, KEY("rawJSON"))));
    return VALUE_UNDEFINED;
  }
  for (const OpenObject *open = writer->open; open; open = open->outer)
    if (open->object == object)
      return throw_type_error("Converting circular structure to JSON, at %s",
                              describe(value_of(object)));
  bool is_list = is_proxy(value_of(object)) ? TRY_BOOL(is_array_or_its_proxy(value_of(object)))
                                            : is_array(value_of(object));
  OpenObject *outer = writer->open, open = {outer, object, false};
  writer->open = &open;
  writer->depth++;
  add(writer, is_list ? '[' : '{');
  Value outcome = is_list ? write_elements(writer, object) : write_properties(writer, object);
  writer->open = outer;
  writer->depth--;
  if (open.has_members) new_line(writer);
  add(writer, is_list ? ']' : '}');
  return outcome;
}

static Value write_value(Writer *writer, Value value) {
  if (writer->out.too_long) return throw_invalid_string_length();
  if (is_object(value)) return write_object(writer, as_object(value));
  if (is_bigint(value)) return throw_type_error("Do not know how to serialize a BigInt");
  if (is_string(value))
    write_string(writer, string_chars(as_string(value)));
  else if (is_number(value))
    write_number(writer, value);
  else
    add_chars(writer, chars_of_ascii(is_true(value)      ? "true"
                                     : is_boolean(value) ? "false"
                                                         : "null"));
  return VALUE_UNDEFINED;
}

static Value read_key_list(Writer *writer, Object *list) {
  writer->listed_keys = object_new();
  int64_t length = (int64_t)as_number(TRY(length_of_array_like(list)));
  for (int64_t i = 0; i < length; i++) {
    Value item = TRY(object_get(list, key_from_integer(i))), primitive = unwrap_primitive(item);
    if (!is_string(primitive) && !is_number(primitive)) continue;
    String *name = TRY_STRING(item);
    Key key = key_from_string(name);
    if (is_hole(object_own_value(writer->listed_keys, key)))
      value_list_push(&writer->key_order, value_of(name));
    object_put(writer->listed_keys, key, VALUE_TRUE, PROPERTY_DEFAULT);
  }
  return VALUE_UNDEFINED;
}

static Chars gap_of(Value space) {
  if (is_number(space))
    return (Chars){"          ",
                   (uint32_t)fmin(fmax(number_to_integer(as_number(space)), 0), GAP_MAX), false};
  Chars text = string_chars(is_string(space) ? as_string(space) : vm.empty_string);
  return chars_slice(text, 0, MIN(text.length, GAP_MAX));
}

Value json_stringify(Value value, Value replacer, Value space) {
  Writer writer = {.replacer = is_callable(replacer) ? replacer : VALUE_UNDEFINED};
  if (!is_callable(replacer) && TRY_BOOL(is_array_or_its_proxy(replacer)))
    TRY(read_key_list(&writer, as_object(replacer)));
  writer.gap = gap_of(TRY(unwrap(space)));
  Object *holder = is_callable(replacer) ? object_new() : NULL;
  if (holder) object_put(holder, KEY(""), value, PROPERTY_DEFAULT);
  value = TRY(prepare(&writer, holder, KEY(""), value));
  if (is_undefined(value)) return value;
  TRY(write_value(&writer, value));
  return string_builder_result(&writer.out);
}
