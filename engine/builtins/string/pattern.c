// The methods of String that hand over to a regular expression, or to any object with the right
// symbol, and otherwise treat their argument as plain text.
#include "builtins/regexp/regexp.h"
#include "builtins/string/find.h"
#include "builtins/string/replacement.h"
#include "builtins/string/string.h"

// Calls the pattern's method for `symbol`; returns the hole if it has none.
ALWAYS_INLINE Value delegate(Key symbol, RegExpOperation *standard, Value pattern, uint32_t argc,
                             Value this, Value argument) {
  if (!is_object(pattern)) return VALUE_HOLE;
  if (is_string(this) && regexp_is_unmodified(pattern))
    return standard(as_object(pattern), as_string(this), argument);
  Value method = TRY(value_get_method(pattern, symbol));
  return is_undefined(method) ? VALUE_HOLE : call(method, pattern, argc, (Value[]){this, argument});
}

static Value require_global(const Function *method, Value pattern) {
  bool global;
  if (regexp_is_unmodified(pattern)) {
    global = regexp_flags(as_pointer(pattern)) & REGEXP_GLOBAL;
  } else {
    if (!TRY_BOOL(regexp_is_like_one(pattern))) return VALUE_UNDEFINED;
    Value flags = TRY(value_get(pattern, KEY("flags")));
    global = !is_nullish(flags) && chars_contain_unit(string_chars(TRY_STRING(flags)), 'g');
  }
  if (global) return VALUE_UNDEFINED;
  return throw_type_error("String.prototype.%s called with a non-global RegExp argument",
                          string_to_utf8(method->shared->name, NULL));
}

// For the methods that make a regular expression of whatever else they get.
static Value apply_as_regexp(Key symbol, RegExpOperation *standard, Value pattern, Value flags,
                             Value this) {
  Value result = delegate(symbol, standard, pattern, 1, this, VALUE_UNDEFINED);
  if (!is_hole(result)) return result;
  Value subject = TRY(to_string(this));
  return invoke(TRY(regexp_create(pattern, flags, VALUE_UNDEFINED)), symbol, ARGUMENTS(subject));
}

BUILTIN(string_match) {
  return apply_as_regexp(SYMBOL(match), regexp_match_in, ARG(0), VALUE_UNDEFINED,
                         TRY(require_coercible(callee, this)));
}

BUILTIN(string_search) {
  return apply_as_regexp(SYMBOL(search), regexp_search_in, ARG(0), VALUE_UNDEFINED,
                         TRY(require_coercible(callee, this)));
}

BUILTIN(string_match_all) {
  TRY(require_coercible(callee, this));
  TRY(require_global(callee, ARG(0)));
  return apply_as_regexp(SYMBOL(match_all), regexp_match_all_in, ARG(0), STRING("g"), this);
}

enum { REPLACE_FIRST, REPLACE_ALL };

BUILTIN(string_replace) {
  TRY(require_coercible(callee, this));
  if (VARIANT == REPLACE_ALL) TRY(require_global(callee, ARG(0)));
  Value result = delegate(SYMBOL(replace), regexp_replace_in, ARG(0), 2, this, ARG(1));
  if (!is_hole(result)) return result;
  String *subject = TRY_STRING(this);
  Chars chars = string_chars(subject), needle = string_chars(TRY_STRING(ARG(0)));
  Replacement replacement;
  TRY(replacement_start(&replacement, subject, ARG(1)));
  for (uint32_t from = 0; from <= chars.length;) {
    int32_t at = chars_find(chars, needle, from), offsets[] = {at, at + (int32_t)needle.length};
    if (at == NOT_FOUND) break;
    TRY(replacement_add(&replacement,
                        &(ReplacedMatch){(uint32_t)at, 1, offsets, .groups = VALUE_UNDEFINED}));
    if (VARIANT == REPLACE_FIRST) break;
    from = (uint32_t)at + MAX(needle.length, 1);
  }
  return replacement_finish(&replacement);
}

static Value split_into_units(Chars chars, uint32_t count) {
  if (count > VALUE_ARRAY_MAX_CAPACITY) return throw_range_error("Invalid array length");
  Array *units = array_new(count);
  for (uint32_t i = 0; i < count; i++)
    value_array_set(units->object.elements, i, value_of(string_from_unit(chars_at(chars, i))));
  units->length = count;
  return value_of(units);
}

BUILTIN(string_split) {
  Value result = delegate(SYMBOL(split), regexp_split_in, ARG(0), 2,
                          TRY(require_coercible(callee, this)), ARG(1));
  if (!is_hole(result)) return result;
  String *subject = TRY_STRING(this);
  uint32_t limit = is_undefined(ARG(1)) ? UINT32_MAX : (uint32_t)TRY_INT32(argv[1]);
  Chars chars = string_chars(subject), separator = string_chars(TRY_STRING(ARG(0)));
  if (!separator.length) return split_into_units(chars, MIN(limit, chars.length));
  ValueList parts = {0};
  for (uint32_t from = 0; parts.count < limit;) {
    int32_t at = is_undefined(ARG(0)) ? NOT_FOUND : chars_find(chars, separator, from);
    value_list_push(&parts, value_of(string_slice(subject, from,
                                                  at == NOT_FOUND ? chars.length : (uint32_t)at)));
    if (at == NOT_FOUND) break;
    from = (uint32_t)at + separator.length;
  }
  return value_of(array_from_list(&parts));
}

const Member string_pattern_methods[] = {
    METHOD("match", string_match, 1),
    METHOD("matchAll", string_match_all, 1),
    METHOD_VARIANT("replace", string_replace, 2, REPLACE_FIRST),
    METHOD_VARIANT("replaceAll", string_replace, 2, REPLACE_ALL),
    METHOD("search", string_search, 1),
    METHOD("split", string_split, 2),
    {0},
};
