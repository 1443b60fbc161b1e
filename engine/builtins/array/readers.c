// Searching and joining, for arrays and typed arrays.
#include "builtins/array/elements.h"

BUILTIN(read_at) {
  Sequence sequence = THIS_SEQUENCE();
  double index = TRY_INTEGER(ARG(0)), length = (double)sequence.length;
  if (index < 0) index += length;
  return index < 0 || index >= length ? VALUE_UNDEFINED
                                      : element_get(sequence.object, (int64_t)index);
}

// Searching

// Each returns the first index from `at` on, by `step`, that holds the value; else `end`.

// A number has up to three boxed forms.
ALWAYS_INLINE int64_t search_forms(const Value *items, const Value *forms, int form_count,
                                   int64_t at, int64_t end, int step) {
#pragma GCC unroll 4
  for (; at != end; at += step)
    for (int form = 0; form < form_count; form++)
      if (is_same(items[at], forms[form])) return at;
  return end;
}

static int64_t search_string(const Value *items, String *wanted, int64_t at, int64_t end,
                             int step) {
  for (; at != end; at += step) {
    String *item = as_string(items[at]);
    if (item && is_string(items[at]) && item->length == wanted->length &&
        string_equal(item, wanted))
      break;
  }
  return at;
}

static int64_t search_dense(const Value *items, Value wanted, int64_t at, int64_t end, int step) {
  if (is_string(wanted)) return search_string(items, as_string(wanted), at, end, step);
  if (!is_number(wanted)) return search_forms(items, &wanted, 1, at, end, step);
  double number = as_number(wanted) + 0.0;
  Value forms[] = {value_from_number(number), value_from_double(number),
                   value_from_double(-number)};
  return number == 0 ? search_forms(items, forms, 3, at, end, step)
                     : search_forms(items, forms, 2, at, end, step);
}

static bool is_nan_value(Value value) { return is_double(value) && isnan(as_double(value)); }

static Value search(Sequence sequence, Value wanted, int64_t at, int64_t end, int step) {
  if (sequence_is_fast(sequence) && !is_nan_value(wanted) && !is_bigint(wanted)) {
    at = search_dense(sequence.object->elements->items, wanted, at, end, step);
    return value_from_int64(at == end ? -1 : at);
  }
  if (sequence.object->cell.kind == CELL_TYPED_ARRAY)
    return value_from_int64(
        typed_array_search((TypedArray *)sequence.object, wanted, at, end, step));
  for (; at != end; at += step) {
    Value element = TRY(element_find(sequence.object, at));
    if (!is_hole(element) && strict_equal(element, wanted)) return value_from_int64(at);
    if (is_hole(element) && step > 0) at += absent_after(sequence.object, at, end);
  }
  return value_from_int32(-1);
}

BUILTIN(read_index_of) {
  Sequence sequence = THIS_SEQUENCE();
  if (!sequence.length) return value_from_int32(-1);
  return search(sequence, ARG(0), TRY_POSITION(ARG(1), sequence.length, 0), sequence.length, 1);
}

BUILTIN(read_last_index_of) {
  Sequence sequence = THIS_SEQUENCE();
  if (!sequence.length) return value_from_int32(-1);
  double from = argc > 1 ? TRY_INTEGER(argv[1]) : -1, length = (double)sequence.length;
  return search(sequence, ARG(0),
                (int64_t)(from < 0 ? MAX(from + length, -1) : MIN(from, length - 1)), -1, -1);
}

BUILTIN(read_includes) {
  Sequence sequence = THIS_SEQUENCE();
  if (!sequence.length) return VALUE_FALSE;
  Value wanted = ARG(0);
  int64_t start = TRY_POSITION(ARG(1), sequence.length, 0);
  bool is_unobserved = sequence_is_fast(sequence) || sequence.object->cell.kind == CELL_TYPED_ARRAY;
  if (is_unobserved && !is_undefined(wanted) && !is_nan_value(wanted))
    return value_from_bool(TRY_INT64(search(sequence, wanted, start, sequence.length, 1)) >= 0);
  for (int64_t i = start; i < sequence.length; i++)
    if (same_value_zero(TRY(element_get(sequence.object, i)), wanted)) return VALUE_TRUE;
  return VALUE_FALSE;
}

// Joining

// An array that contains itself joins as empty there, as in all engines.
typedef struct Joining {
  const struct Joining *outer;
  const Object *object;
} Joining;

static const Joining *joining;

// `locale` is NULL, or the two arguments for each element's toLocaleString.
static Value add_element(StringBuilder *text, Value element, const Value *locale) {
  if (is_nullish(element)) return VALUE_UNDEFINED;
  if (locale)
    element = TRY(invoke(element, KEY("toLocaleString"), ARGUMENTS(locale[0], locale[1])));
  if (is_number(element)) {
    char digits[NUMBER_CHARS_MAX];
    size_t length = is_int32(element) ? number_int32_to_chars(as_int32(element), digits)
                                      : number_to_chars(as_double(element), digits);
    string_builder_add_chars(text, (Chars){digits, (uint32_t)length, false});
  } else {
    string_builder_add(text, TRY_STRING(element));
  }
  return VALUE_UNDEFINED;
}

static Value join_elements(Sequence sequence, String *separator, const Value *locale) {
  if ((double)(sequence.length - 1) * separator->length > STRING_MAX_LENGTH)
    return throw_invalid_string_length();
  StringBuilder text = {0};
  Chars between = string_chars(separator);
  for (int64_t i = 0; i < sequence.length && !text.too_long; i++) {
    if (i && between.length == 1)
      string_builder_add_unit(&text, chars_at(between, 0));
    else if (i && between.length)
      string_builder_add_chars(&text, between);
    TRY(add_element(&text, TRY(element_get(sequence.object, i)), locale));
  }
  return string_builder_result(&text);
}

static Value join(Sequence sequence, String *separator, const Value *locale) {
  for (const Joining *outer = joining; outer; outer = outer->outer)
    if (outer->object == sequence.object) return value_of(vm.empty_string);
  Joining current = {joining, sequence.object};
  joining = &current;
  Value result = join_elements(sequence, separator, locale);
  joining = current.outer;
  return result;
}

BUILTIN(read_join) {
  Sequence sequence = THIS_SEQUENCE();
  return join(sequence, is_undefined(ARG(0)) ? vm.unit_strings[','] : TRY_STRING(argv[0]), NULL);
}

BUILTIN(read_to_locale_string) {
  return join(THIS_SEQUENCE(), vm.unit_strings[','], (Value[]){ARG(0), ARG(1)});
}

BUILTIN(array_to_string) {
  Value object = TRY(to_object(this)), method = TRY(object_get(as_object(object), KEY("join")));
  return is_callable(method) ? call(method, object, 0, NULL) : object_to_tag_string(object);
}

#define READERS(on)                                                                                \
  METHOD_VARIANT("at", read_at, 1, on), METHOD_VARIANT("indexOf", read_index_of, 1, on),           \
      METHOD_VARIANT("lastIndexOf", read_last_index_of, 1, on),                                    \
      METHOD_VARIANT("includes", read_includes, 1, on), METHOD_VARIANT("join", read_join, 1, on),  \
      METHOD_VARIANT("toLocaleString", read_to_locale_string, 0, on)

const Member array_readers[] = {READERS(0), METHOD("toString", array_to_string, 0), {0}};
const Member typed_array_readers[] = {READERS(ON_TYPED_ARRAY), {0}};
