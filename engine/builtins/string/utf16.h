// Passing strings to ICU and back.
#pragma once

#include "runtime/operators.h"

#include <unicode/utf16.h>
#include <unicode/utypes.h>

static inline const UChar *utf16_of(Chars chars) {
  if (chars.wide) return chars.data;
  UChar *units = scratch_new(chars.length * sizeof *units);
  chars_copy(units, true, chars);
  return units;
}

// The string that an ICU call writes, given `units`, `capacity` and `status`. The call is repeated
// if the guessed capacity was too small.
#define UTF16_RESULT(guess, ...)                                                                   \
  ({                                                                                               \
    int32_t capacity, length_ = (int32_t)(guess);                                                  \
    UChar *units;                                                                                  \
    do {                                                                                           \
      UErrorCode status = U_ZERO_ERROR;                                                            \
      units = scratch_new((size_t)(capacity = length_) * sizeof *units);                           \
      length_ = (__VA_ARGS__);                                                                     \
    } while (length_ > capacity && length_ <= STRING_MAX_LENGTH);                                  \
    length_ > capacity ? throw_invalid_string_length()                                             \
                       : value_of(string_new((Chars){units, (uint32_t)length_, true}));            \
  })

// A lone surrogate stands for itself.
static inline uint32_t code_point_at(Chars chars, uint32_t index) {
  uint32_t lead = chars_at(chars, index);
  if (!U16_IS_LEAD(lead) || index + 1 == chars.length || !U16_IS_TRAIL(chars_at(chars, index + 1)))
    return lead;
  return (uint32_t)U16_GET_SUPPLEMENTARY(lead, chars_at(chars, index + 1));
}
