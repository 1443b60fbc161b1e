// A view of JavaScript text: UTF-16 code units, stored as Latin-1 bytes unless `wide`.
// Source, identifiers, patterns and flat strings all share it, so none is converted for another.
#pragma once

#include "base/text.h"

typedef struct {
  const void *data;
  uint32_t length;
  bool wide;
} Chars;

static inline uint16_t chars_at(Chars chars, uint32_t index) {
  return chars.wide ? ((const uint16_t *)chars.data)[index] : ((const uint8_t *)chars.data)[index];
}

static inline Chars chars_slice(Chars chars, uint32_t start, uint32_t end) {
  return (Chars){(const char *)chars.data + ((size_t)start << chars.wide), end - start, chars.wide};
}

static inline Chars chars_of_ascii(const char *string) {
  return (Chars){string, (uint32_t)strlen(string), false};
}

// The place of a unit or code point in an ASCII string, or -1.
static inline int unit_place_in(uint32_t unit, const char *choices) {
  const char *found = unit && unit < 0x80 ? strchr(choices, (int)unit) : NULL;
  return found ? (int)(found - choices) : -1;
}
static inline bool unit_is_one_of(uint32_t unit, const char *choices) {
  return unit_place_in(unit, choices) >= 0;
}

// These look at code units alone, whichever way each side is stored.
bool chars_equal(Chars a, Chars b);
int chars_compare(Chars a, Chars b);
// Copying to narrow storage requires chars_fit_latin1.
void chars_copy(void *to, bool to_wide, Chars from);
bool chars_fit_latin1(Chars chars);

bool utf8_is_ascii(const char *bytes, size_t length);
// Decodes into malloc'ed storage, narrow where possible, with a zero unit after the end.
// Ill-formed bytes become U+FFFD.
Chars chars_from_utf8(const char *bytes, size_t length);
void text_add_chars(Text *text, Chars chars);
