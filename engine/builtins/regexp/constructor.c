// Making regular expressions, and reading back their source and flags.
#include "builtins/install.h"
#include "builtins/regexp/regexp.h"
#include "builtins/string/utf16.h"

#include <stdio.h>

Value regexp_is_like_one(Value value) {
  if (!is_object(value)) return VALUE_FALSE;
  Value matcher = TRY(object_get(as_object(value), SYMBOL(match)));
  return value_from_bool(is_undefined(matcher) ? is_instance(value, &regexp_class)
                                               : to_boolean(matcher));
}

static Value flag_letters(RegExpFlags flags) {
  char letters[sizeof REGEXP_FLAG_LETTERS];
  regexp_print_flags(flags, letters);
  return value_of(string_new(chars_of_ascii(letters)));
}

static Value compile(Value pattern, Value letters) {
  String *source = is_undefined(pattern) ? vm.empty_string : TRY_STRING(pattern);
  String *text = is_undefined(letters) ? vm.empty_string : TRY_STRING(letters);
  RegExpFlags flags;
  if (!regexp_parse_flags(string_chars(text), &flags))
    return throw_syntax_error("Invalid flags supplied to RegExp constructor '%s'",
                              string_to_utf8(text, NULL));
  return regexp_code_for(source, flags);
}

Value regexp_create(Value pattern, Value flags, Value new_target) {
  Object *prototype =
      as_object(TRY(prototype_from_constructor(new_target, vm.intrinsics.regexp_prototype)));
  return value_of(regexp_new_with_prototype(as_pointer(TRY(compile(pattern, flags))), prototype));
}

BUILTIN(regexp_construct) {
  Value pattern = ARG(0), flags = ARG(1);
  bool is_like_one = TRY_BOOL(regexp_is_like_one(pattern));
  if (is_undefined(new_target) && is_like_one && is_undefined(flags) &&
      is_same(TRY(value_get(pattern, KEY("constructor"))), value_of(callee)))
    return pattern;
  if (is_instance(pattern, &regexp_class)) {
    const RegExp *original = as_pointer(pattern);
    return regexp_create(value_of(original->code->source),
                         is_undefined(flags) ? flag_letters(regexp_flags(original)) : flags,
                         new_target);
  }
  if (!is_like_one) return regexp_create(pattern, flags, new_target);
  Value source = TRY(value_get(pattern, KEY("source")));
  return regexp_create(source, is_undefined(flags) ? TRY(value_get(pattern, KEY("flags"))) : flags,
                       new_target);
}

BUILTIN(regexp_method_compile) {
  RegExp *regexp = THIS(RegExp, &regexp_class);
  bool copies = is_instance(ARG(0), &regexp_class);
  if (copies && !is_undefined(ARG(1)))
    return throw_type_error("Cannot supply flags when constructing one RegExp from another");
  RegExpCode *code =
      copies ? ((RegExp *)as_pointer(argv[0]))->code : as_pointer(TRY(compile(ARG(0), ARG(1))));
  HEAP_STORE(regexp, code, code);
  TRY(regexp_set_last_index(&regexp->object, value_from_int32(0)));
  return this;
}

static void add_hex_escape(StringBuilder *out, uint32_t unit) {
  char text[16];
  snprintf(text, sizeof text, unit > 0xFF ? "\\u%04x" : "\\x%02x", unit);
  string_builder_add_ascii(out, text);
}

BUILTIN(regexp_escape) {
  if (!is_string(ARG(0)))
    return throw_type_error("RegExp.escape needs a string, not %s", describe(ARG(0)));
  Chars chars = string_chars(as_string(argv[0]));
  StringBuilder out = {0};
  for (uint32_t i = 0, c; i < chars.length; i += U16_LENGTH(c)) {
    c = code_point_at(chars, i);
    if (c >= '\t' && c <= '\r') {
      string_builder_add_unit(&out, '\\');
      string_builder_add_unit(&out, (uint8_t) "tnvfr"[c - '\t']);
    } else if ((i == 0 && number_digit_value(c) < 36) || unit_is_one_of(c, ",-=<>#&!%:;@~'`\"") ||
               number_is_space(c) || U_IS_SURROGATE(c)) {
      add_hex_escape(&out, c);
    } else {
      if (unit_is_one_of(c, "^$\\.*+?()[]{}|/")) string_builder_add_unit(&out, '\\');
      string_builder_add_code_point(&out, c);
    }
  }
  return string_builder_result(&out);
}

static const char *line_terminator_escape(uint16_t unit) {
  return unit == '\n'     ? "n"
         : unit == '\r'   ? "r"
         : unit == 0x2028 ? "u2028"
         : unit == 0x2029 ? "u2029"
                          : NULL;
}

// The source as it would stand in a literal.
static Value escape_source(Chars source) {
  if (!source.length) return STRING("(?:)");
  StringBuilder out = {0};
  bool escaped = false, in_class = false;
  for (uint32_t i = 0; i < source.length; i++) {
    uint16_t unit = chars_at(source, i);
    const char *spelled = line_terminator_escape(unit);
    if (!escaped && (spelled || (unit == '/' && !in_class))) string_builder_add_unit(&out, '\\');
    if (spelled)
      string_builder_add_ascii(&out, spelled);
    else
      string_builder_add_unit(&out, unit);
    if (!escaped && (unit == '[' || unit == ']')) in_class = unit == '[';
    escaped = !escaped && unit == '\\';
  }
  return string_builder_result(&out);
}

BUILTIN(regexp_get_source) {
  if (is_same(this, INTRINSIC_VALUE(regexp_prototype))) return STRING("(?:)");
  RegExpCode *code = THIS(RegExp, &regexp_class)->code;
  if (!code->escaped_source)
    HEAP_STORE(code, escaped_source, as_string(TRY(escape_source(string_chars(code->source)))));
  return value_of(code->escaped_source);
}

BUILTIN(regexp_get_flag) {
  if (is_same(this, INTRINSIC_VALUE(regexp_prototype))) return VALUE_UNDEFINED;
  return value_from_bool(regexp_flags(THIS(RegExp, &regexp_class)) & VARIANT);
}

#define FLAG(name, flag) ACCESSOR_VARIANT(name, regexp_get_flag, NULL, flag)

static const Member flag_accessors[] = {
    FLAG("hasIndices", REGEXP_HAS_INDICES),
    FLAG("global", REGEXP_GLOBAL),
    FLAG("ignoreCase", REGEXP_IGNORE_CASE),
    FLAG("multiline", REGEXP_MULTILINE),
    FLAG("dotAll", REGEXP_DOT_ALL),
    FLAG("unicode", REGEXP_UNICODE),
    FLAG("unicodeSets", REGEXP_UNICODE_SETS),
    FLAG("sticky", REGEXP_STICKY),
    {0},
};

BUILTIN(regexp_get_flags) {
  if (!is_object(this)) return throw_wrong_receiver(callee, this);
  if (regexp_is_unmodified(this)) return flag_letters(regexp_flags(as_pointer(this)));
  RegExpFlags flags = 0;
  for (const Member *flag = flag_accessors; flag->name; flag++)
    if (to_boolean(TRY(value_get(this, key_from_c(flag->name))))) flags |= flag->variant;
  return flag_letters(flags);
}

BUILTIN(regexp_to_string) {
  if (!is_object(this)) return throw_wrong_receiver(callee, this);
  StringBuilder out = {0};
  string_builder_add_unit(&out, '/');
  string_builder_add(&out, TRY_STRING(TRY(value_get(this, KEY("source")))));
  string_builder_add_unit(&out, '/');
  string_builder_add(&out, TRY_STRING(TRY(value_get(this, KEY("flags")))));
  return string_builder_result(&out);
}

static const Member regexp_statics[] = {METHOD("escape", regexp_escape, 1), SPECIES, {0}};

static const Member regexp_methods[] = {
    METHOD("compile", regexp_method_compile, 2),
    METHOD("toString", regexp_to_string, 0),
    GETTER("flags", regexp_get_flags),
    GETTER("source", regexp_get_source),
    {0},
};

void regexp_install(void) {
  Object *prototype = vm.intrinsics.regexp_prototype;
  ConstructorSpec spec = {"RegExp", regexp_construct, 2, .statics = regexp_statics,
                          .methods = regexp_methods};
  vm.intrinsics.regexp = &builtin_add_constructor(&spec, prototype)->object;
  builtin_add_members(vm.intrinsics.regexp, "RegExp", regexp_legacy_statics);
  builtin_add_members(prototype, "RegExp.prototype", flag_accessors);
  regexp_exec_install();
  regexp_operations_install();
  regexp_remember_originals();
}
