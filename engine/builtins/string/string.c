// The String constructor, and the methods that take strings apart or put them together.
#include "builtins/string/string.h"

#include "builtins/install.h"
#include "builtins/string/utf16.h"

Value to_offset_slowly(Value value) {
  double position = TRY_INTEGER(value);
  return value_from_int32(position < INT32_MIN   ? INT32_MIN
                          : position > INT32_MAX ? INT32_MAX
                                                 : (int32_t)position);
}

static Value describe_symbol(const Symbol *symbol) {
  StringBuilder out = {0};
  string_builder_add_ascii(&out, "Symbol(");
  if (symbol->description) string_builder_add(&out, symbol->description);
  string_builder_add_unit(&out, ')');
  return string_builder_result(&out);
}

BUILTIN(string_construct) {
  if (is_undefined(new_target) && is_symbol(ARG(0))) return describe_symbol(as_symbol(argv[0]));
  Value string = argc ? TRY(to_string(argv[0])) : value_of(vm.empty_string);
  if (is_undefined(new_target)) return string;
  Value prototype = TRY(prototype_from_constructor(new_target, vm.intrinsics.string_prototype));
  return value_of(wrapper_new(string, as_object(prototype)));
}

BUILTIN(string_from_char_code) {
  if (argc == 1) return value_of(string_from_unit((uint16_t)TRY_INT32(argv[0])));
  uint16_t few[32], *units = argc <= COUNT_OF(few) ? few : scratch_new(argc * sizeof *units);
  for (uint32_t i = 0; i < argc; i++) units[i] = (uint16_t)TRY_INT32(argv[i]);
  return value_of(string_new((Chars){units, argc, true}));
}

BUILTIN(string_from_code_point) {
  StringBuilder out = {0};
  for (uint32_t i = 0; i < argc; i++) {
    double c = TRY_NUMBER(argv[i]);
    if (!(c >= 0 && c <= 0x10FFFF) || (uint32_t)c != c)
      return throw_range_error("Invalid code point %s", describe(argv[i]));
    if (argc == 1 && c <= 0xFFFF) return value_of(string_from_unit((uint16_t)c));
    string_builder_add_code_point(&out, (uint32_t)c);
  }
  return string_builder_result(&out);
}

BUILTIN(string_raw) {
  Object *parts = TRY_OBJECT(TRY(object_get(TRY_OBJECT(ARG(0)), KEY("raw"))));
  int64_t count = (int64_t)as_number(TRY(length_of_array_like(parts)));
  StringBuilder out = {0};
  for (int64_t i = 0; i < count && !out.too_long; i++) {
    if (i > 0 && i < argc) string_builder_add(&out, TRY_STRING(argv[i]));
    string_builder_add(&out, TRY_STRING(TRY(object_get(parts, key_from_integer(i)))));
  }
  return string_builder_result(&out);
}

BUILTIN(string_value_of) {
  Value string = unwrap_primitive(this);
  return is_string(string) ? string : throw_wrong_receiver(callee, this);
}

BUILTIN(string_at) {
  Chars chars = string_chars(THIS_STRING());
  int32_t position = TRY_OFFSET(ARG(0));
  uint32_t index = (uint32_t)position + (position < 0 ? chars.length : 0);
  return index < chars.length ? value_of(string_from_unit(chars_at(chars, index)))
                              : VALUE_UNDEFINED;
}

BUILTIN(string_char_at) {
  Chars chars = string_chars(THIS_STRING());
  uint32_t index = (uint32_t)TRY_OFFSET(ARG(0));
  return value_of(index < chars.length ? string_from_unit(chars_at(chars, index))
                                       : vm.empty_string);
}

BUILTIN(string_char_code_at) {
  Chars chars = string_chars(THIS_STRING());
  uint32_t index = (uint32_t)TRY_OFFSET(ARG(0));
  return index < chars.length ? value_from_int32(chars_at(chars, index)) : VALUE_NAN;
}

BUILTIN(string_code_point_at) {
  Chars chars = string_chars(THIS_STRING());
  uint32_t index = (uint32_t)TRY_OFFSET(ARG(0));
  return index < chars.length ? value_from_int32((int32_t)code_point_at(chars, index))
                              : VALUE_UNDEFINED;
}

BUILTIN(string_method_concat) {
  String *string = THIS_STRING();
  for (uint32_t i = 0; i < argc; i++)
    string = as_string(TRY(string_concat(string, TRY_STRING(argv[i]))));
  return value_of(string);
}

#define TRY_END(value) (is_undefined(value) ? INT32_MAX : TRY_OFFSET(value))

BUILTIN(string_method_slice) {
  String *string = THIS_STRING();
  uint32_t start = (uint32_t)TRY_POSITION(ARG(0), string->length, 0);
  uint32_t end = (uint32_t)TRY_POSITION(ARG(1), string->length, string->length);
  return value_of(string_slice(string, start, MAX(start, end)));
}

BUILTIN(string_substring) {
  String *string = THIS_STRING();
  uint32_t start = clamp_position(TRY_OFFSET(ARG(0)), string->length);
  uint32_t end = clamp_position(TRY_END(ARG(1)), string->length);
  return value_of(string_slice(string, MIN(start, end), MAX(start, end)));
}

BUILTIN(string_substr) {
  String *string = THIS_STRING();
  uint32_t start = (uint32_t)TRY_POSITION(ARG(0), string->length, 0);
  return value_of(
      string_slice(string, start, start + clamp_position(TRY_END(ARG(1)), string->length - start)));
}

enum { AT_START = 1, AT_END = 2 };

BUILTIN(string_trim) {
  String *string = THIS_STRING();
  Chars chars = string_chars(string);
  if (VARIANT & AT_END) chars = number_trim_end(chars);
  uint32_t start = VARIANT & AT_START ? chars.length - number_trim_start(chars).length : 0;
  return value_of(string_slice(string, start, chars.length));
}

// `length` units of `filler` over and over. Neither is empty.
static String *fill(Chars filler, uint32_t length) {
  void *units;
  String *string = string_allocate(length, filler.wide, &units);
  size_t size = (size_t)length << filler.wide,
         done = MIN((size_t)filler.length << filler.wide, size);
  memcpy(units, filler.data, done);
  for (; done < size; done *= 2) memcpy((char *)units + done, units, MIN(done, size - done));
  return string;
}

BUILTIN(string_pad) {
  String *string = THIS_STRING();
  int32_t length = TRY_OFFSET(ARG(0));
  if (length <= (int32_t)string->length) return value_of(string);
  String *filler = is_undefined(ARG(1)) ? vm.unit_strings[' '] : TRY_STRING(argv[1]);
  if (!filler->length) return value_of(string);
  if (length > STRING_MAX_LENGTH) return throw_invalid_string_length();
  String *padding = fill(string_chars(filler), (uint32_t)length - string->length);
  return VARIANT == AT_START ? string_concat(padding, string) : string_concat(string, padding);
}

// Past this a repetition is a rope of doublings, which costs nothing unless it is read.
#define FLAT_REPEAT_MAX (1 << 16)

static String *repeat(String *string, uint32_t count) {
  if (count == 1) return string;
  if (string->length * count <= FLAT_REPEAT_MAX)
    return fill(string_chars(string), string->length * count);
  String *half = repeat(string, count / 2), *even = string_join(half, half);
  return count % 2 ? string_join(even, string) : even;
}

BUILTIN(string_repeat) {
  String *string = THIS_STRING();
  double count = TRY_INTEGER(ARG(0));
  if (count < 0 || isinf(count))
    return throw_range_error("Invalid count value: %s", describe(argv[0]));
  if (count == 0 || !string->length) return value_of(vm.empty_string);
  if (count * string->length > STRING_MAX_LENGTH) return throw_invalid_string_length();
  return value_of(repeat(string, (uint32_t)count));
}

static const Member string_statics[] = {
    METHOD("fromCharCode", string_from_char_code, 1),
    METHOD("fromCodePoint", string_from_code_point, 1),
    METHOD("raw", string_raw, 1),
    {0},
};

static const Member string_methods[] = {
    METHOD("at", string_at, 1),
    METHOD("charAt", string_char_at, 1),
    METHOD("charCodeAt", string_char_code_at, 1),
    METHOD("codePointAt", string_code_point_at, 1),
    METHOD("concat", string_method_concat, 1),
    METHOD_VARIANT("padEnd", string_pad, 1, AT_END),
    METHOD_VARIANT("padStart", string_pad, 1, AT_START),
    METHOD("repeat", string_repeat, 1),
    METHOD("slice", string_method_slice, 2),
    METHOD("substr", string_substr, 2),
    METHOD("substring", string_substring, 2),
    METHOD("toString", string_value_of, 0),
    METHOD_VARIANT("trim", string_trim, 0, AT_START | AT_END),
    METHOD_VARIANT("trimEnd", string_trim, 0, AT_END),
    METHOD_VARIANT("trimStart", string_trim, 0, AT_START),
    ALIAS("trimLeft", "trimStart"),
    ALIAS("trimRight", "trimEnd"),
    METHOD("valueOf", string_value_of, 0),
    {0},
};

void string_install(void) {
  Object *prototype = vm.intrinsics.string_prototype;
  builtin_add_constructor(&(ConstructorSpec){"String", string_construct, 1,
                                             .statics = string_statics, .methods = string_methods},
                          prototype);
  const Member *more[] = {string_search_methods, string_pattern_methods, string_unicode_methods,
                          string_html_methods};
  for (size_t i = 0; i < COUNT_OF(more); i++)
    builtin_add_members(prototype, "String.prototype", more[i]);
  string_iterator_install();
}
