// Traces hold UTF-8, while JavaScript's positions count UTF-16 code units.
#pragma once

#include "base/common.h"

// Puts '?' in place of each NUL and of each byte that is not part of a well-formed sequence.
void utf8_repair(char *bytes, size_t length);

// How many code units the character that starts with `byte` has; 0 for a continuation byte.
static inline int utf8_units(char byte) {
  return ((uint8_t)byte & 0xC0) == 0x80 ? 0 : (uint8_t)byte >= 0xF0 ? 2 : 1;
}

int32_t utf8_count_units(const char *start, const char *end);
// Stops at the terminator.
const char *utf8_skip_units(const char *text, int32_t units);
// The length of the longest prefix that has whole characters and at most `limit` bytes.
size_t utf8_prefix(const char *text, size_t length, size_t limit);

static inline size_t utf8_bom_length(const char *text) {
  return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
