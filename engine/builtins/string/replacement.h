// Building the result of `replace`, for plain text and for regular expressions alike.
#pragma once

#include "runtime/builtin.h"

typedef struct {
  String *subject;
  Value replacer; // a function or a string
  bool is_function, has_dollar;
  uint32_t copied; // how much of the subject is dealt with
  bool replaced_any;
  StringBuilder out;
} Replacement;

// A match's captures, the whole match first, come either as offsets or as strings and undefined.
typedef struct {
  uint32_t position, capture_count;
  const int32_t *offsets;
  const Value *captures;
  Value groups;
} ReplacedMatch;

MUST_USE Value replacement_start(Replacement *replacement, String *subject, Value replacer);
// Reads `offsets` before it runs any JavaScript that could match again.
MUST_USE Value replacement_add(Replacement *replacement, const ReplacedMatch *match);
MUST_USE Value replacement_finish(Replacement *replacement);

// Capture `index` of a match in `subject`.
static inline Value capture_from_offsets(String *subject, const int32_t *offsets, size_t index) {
  int32_t start = offsets[2 * index], end = offsets[2 * index + 1];
  return start < 0 ? VALUE_UNDEFINED
                   : value_of(string_slice(subject, (uint32_t)start, (uint32_t)end));
}
