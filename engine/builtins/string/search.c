// The methods of String that look for plain text.
#include "builtins/regexp/regexp.h"
#include "builtins/string/find.h"
#include "builtins/string/string.h"

BUILTIN(string_index_of) {
  Chars chars = string_chars(THIS_STRING()), needle = string_chars(TRY_STRING(ARG(0)));
  uint32_t from = argc > 1 ? clamp_position(TRY_OFFSET(argv[1]), chars.length) : 0;
  return value_from_int32(chars_find(chars, needle, from));
}

BUILTIN(string_last_index_of) {
  Chars chars = string_chars(THIS_STRING()), needle = string_chars(TRY_STRING(ARG(0)));
  double from = argc > 1 ? TRY_NUMBER(argv[1]) : NAN;
  return value_from_int32(chars_find_last(chars, needle,
                                          from < 0              ? 0
                                          : from < chars.length ? (uint32_t)from
                                                                : chars.length));
}

static Value to_needle(const Function *method, Value value) {
  if (is_object(value) && TRY_BOOL(regexp_is_like_one(value)))
    return throw_type_error(
        "First argument to String.prototype.%s must not be a regular expression",
        string_to_utf8(method->shared->name, NULL));
  return to_string(value);
}

BUILTIN(string_includes) {
  Chars chars = string_chars(THIS_STRING()),
        needle = string_chars(as_string(TRY(to_needle(callee, ARG(0)))));
  uint32_t from = argc > 1 ? clamp_position(TRY_OFFSET(argv[1]), chars.length) : 0;
  return value_from_bool(chars_find(chars, needle, from) != NOT_FOUND);
}

BUILTIN(string_starts_with) {
  Chars chars = string_chars(THIS_STRING()),
        needle = string_chars(as_string(TRY(to_needle(callee, ARG(0)))));
  uint32_t start = argc > 1 ? clamp_position(TRY_OFFSET(argv[1]), chars.length) : 0;
  return value_from_bool(chars_occur_at(chars, needle, start));
}

BUILTIN(string_ends_with) {
  Chars chars = string_chars(THIS_STRING()),
        needle = string_chars(as_string(TRY(to_needle(callee, ARG(0)))));
  uint32_t end =
      is_undefined(ARG(1)) ? chars.length : clamp_position(TRY_OFFSET(argv[1]), chars.length);
  return value_from_bool(end >= needle.length &&
                         chars_occur_at(chars, needle, end - needle.length));
}

const Member string_search_methods[] = {
    METHOD("endsWith", string_ends_with, 1),     METHOD("includes", string_includes, 1),
    METHOD("indexOf", string_index_of, 1),       METHOD("lastIndexOf", string_last_index_of, 1),
    METHOD("startsWith", string_starts_with, 1), {0},
};
