// Strings: flat (their units inline, or a slice of another's) or ropes that flatten when read.
#pragma once

#include "base/chars.h"
#include "object/value.h"

enum { STRING_MAX_LENGTH = (1 << 29) - 24 };

// In cell.flags.
enum {
  STRING_WIDE = 1, // units take two bytes; a wide string may still hold Latin-1 alone
  STRING_ROPE = 2,
  STRING_ATOM = 4, // the one interned string with this text: equal atoms are the same cell
  STRING_KEY = 8,  // an atom that is known to spell no index, and so is its own Key
  STRING_IN_ROPE_BUFFER = 16, // flat, and once a rope
};

struct String {
  Cell cell;
  uint32_t length;
  uint32_t hash; // 0 until computed, then with the top bit set
  union {
    const void *units; // flat; not terminated
    String *left;      // rope
  };
  String *right; // rope; a flat string's inline units start here
};

// Lengths must be at most STRING_MAX_LENGTH.
String *string_new(Chars chars);
// Leaves the units, at *units, for the caller to fill.
String *string_allocate(uint32_t length, bool wide, void **units);
// Shares the units, which lie in a cell or are never freed, and must not change.
String *string_borrowing(Chars chars);
String *string_from_utf8(const char *bytes, size_t length);
String *string_from_c(const char *utf8);
String *string_from_unit(uint16_t unit);
String *string_slice(String *string, uint32_t start, uint32_t end);
// Does not check the length: see string_concat in runtime/operators.h.
String *string_join(String *left, String *right);

void string_flatten(String *rope);

// Flattens. The view keeps its storage alive while it is on the C stack.
ALWAYS_INLINE Chars string_chars(String *string) {
  if (UNLIKELY(string->cell.flags & STRING_ROPE)) string_flatten(string);
  return (Chars){string->units, string->length, string->cell.flags & STRING_WIDE};
}

bool string_equal(String *a, String *b);
bool string_equals_ascii(String *string, const char *ascii);
uint32_t string_hash(String *string);
void atoms_init(void);
String *string_intern(String *string);
String *string_intern_chars(Chars chars);

// Terminated, and collected once nothing points into it. `length` may be NULL.
const char *string_to_utf8(String *string, size_t *length);

// Starts as `{0}` and lives on the C stack. Its storage is collected, so dropping it is safe.
// Past STRING_MAX_LENGTH it ignores additions and sets `too_long`: see string_builder_result in
// runtime/operators.h.
typedef struct {
  void *units;
  uint32_t length, capacity;
  bool wide, too_long;
} StringBuilder;

void string_builder_add_chars(StringBuilder *builder, Chars chars);
void string_builder_add(StringBuilder *builder, String *string);
void string_builder_add_ascii(StringBuilder *builder, const char *ascii);
void string_builder_add_code_point(StringBuilder *builder, uint32_t code_point);
String *string_builder_finish(StringBuilder *builder);

static inline void string_builder_add_unit(StringBuilder *builder, uint16_t unit) {
  if (UNLIKELY(builder->length == builder->capacity || (unit > 0xFF && !builder->wide)))
    string_builder_add_chars(builder, (Chars){&unit, 1, true});
  else if (builder->wide)
    ((uint16_t *)builder->units)[builder->length++] = unit;
  else
    ((uint8_t *)builder->units)[builder->length++] = (uint8_t)unit;
}
