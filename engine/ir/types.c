// Types of numbers, and types as text.
#include "ir/types.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

const char *representation_name(Representation representation) {
  static const char *const names[] = {
      [REP_NONE] = "none",     [REP_TAGGED] = "tagged", [REP_BIT] = "bit",
      [REP_WORD32] = "word32", [REP_WORD64] = "word64", [REP_FLOAT64] = "float64",
  };
  return names[representation];
}

Type type_of_number(double number) {
  if (isnan(number)) return type_of_kinds(TYPE_NAN);
  if (number == 0 && signbit(number)) return type_of_kinds(TYPE_MINUS_ZERO);
  if (fabs(number) > TYPE_MAX_INTEGER || number != (double)(int64_t)number)
    return type_of_kinds(TYPE_OTHER_NUMBER);
  return type_range((int64_t)number, (int64_t)number);
}

#define WITH_INTEGERS(kinds)                                                                       \
  { -TYPE_MAX_INTEGER, TYPE_MAX_INTEGER, kinds }
#define KINDS(kinds)                                                                               \
  { 0, 0, kinds }

// Larger sets come first, so that a type is printed in few words.
static const struct {
  const char *name;
  Type type;
} named_types[] = {
    {"Any", WITH_INTEGERS(TYPE_ANY)},
    {"NonInternal", WITH_INTEGERS(TYPE_VALUE)},
    {"Primitive", WITH_INTEGERS(TYPE_PRIMITIVE)},
    {"Number", WITH_INTEGERS(TYPE_NUMBER)},
    {"SafeInteger", WITH_INTEGERS(TYPE_INTEGER)},
    {"OtherNumber", KINDS(TYPE_OTHER_NUMBER)},
    {"MinusZero", KINDS(TYPE_MINUS_ZERO)},
    {"NaN", KINDS(TYPE_NAN)},
    {"Receiver", KINDS(TYPE_RECEIVER)},
    {"Boolean", KINDS(TYPE_BOOLEAN)},
    {"False", KINDS(TYPE_FALSE)},
    {"True", KINDS(TYPE_TRUE)},
    {"Undefined", KINDS(TYPE_UNDEFINED)},
    {"Null", KINDS(TYPE_NULL)},
    {"String", KINDS(TYPE_STRING)},
    {"Symbol", KINDS(TYPE_SYMBOL)},
    {"BigInt", KINDS(TYPE_BIGINT)},
    {"Array", KINDS(TYPE_ARRAY)},
    {"Function", KINDS(TYPE_FUNCTION)},
    {"Proxy", KINDS(TYPE_PROXY)},
    {"OtherObject", KINDS(TYPE_OTHER_OBJECT)},
    {"Hole", KINDS(TYPE_HOLE)},
    {"Internal", KINDS(TYPE_INTERNAL)},
    {"Signed32", {INT32_MIN, INT32_MAX, TYPE_INTEGER}},
    {"Unsigned32", {0, UINT32_MAX, TYPE_INTEGER}},
    {"None", KINDS(TYPE_NONE)},
};

static void print_range(Text *text, Type range) {
  for (size_t i = 0; i < COUNT_OF(named_types); i++) {
    if (!type_equal(named_types[i].type, range)) continue;
    text_add(text, named_types[i].name);
    return;
  }
  text_printf(text, "Range(%" PRId64 ",%" PRId64 ")", range.min, range.max);
}

void type_print(Text *text, Type type) {
  size_t start = text->length;
  bool some_integers =
      type_maybe(type, TYPE_INTEGER) && !type_within(type_of_kinds(TYPE_INTEGER), type);
  if (some_integers || type_is_none(type)) {
    print_range(text, type_only(type, TYPE_INTEGER));
    type = type_without(type, TYPE_INTEGER);
  }
  for (size_t i = 0; !type_is_none(type); i++) {
    if (!type_within(named_types[i].type, type)) continue;
    if (text->length > start) text_add_char(text, '|');
    text_add(text, named_types[i].name);
    type = type_without(type, named_types[i].type.kinds);
  }
}

static bool parse_range(const char **cursor, Type *range) {
  char *end;
  int64_t min = strtoll(*cursor + strlen("Range("), &end, 10);
  if (*end != ',') return false;
  int64_t max = strtoll(end + 1, &end, 10);
  if (*end != ')') return false;
  *range = type_range(min, max);
  *cursor = end + 1;
  return true;
}

static bool parse_part(const char **cursor, Type *part) {
  if (strncmp(*cursor, "Range(", strlen("Range(")) == 0) return parse_range(cursor, part);
  for (size_t i = 0; i < COUNT_OF(named_types); i++) {
    size_t length = strlen(named_types[i].name);
    if (strncmp(*cursor, named_types[i].name, length) != 0 || isalnum((*cursor)[length])) continue;
    *part = named_types[i].type;
    *cursor += length;
    return true;
  }
  return false;
}

bool type_parse(const char **cursor, Type *type) {
  *type = (Type){0};
  for (Type part; parse_part(cursor, &part); ++*cursor) {
    *type = type_union(*type, part);
    if (**cursor != '|') return true;
  }
  return false;
}
