// What the files of String share.
#pragma once

#include "builtins/support.h"

// The receiver, converted.
#define THIS_STRING()                                                                              \
  (LIKELY(is_string(this)) ? as_string(this) : TRY_STRING(TRY(require_coercible(callee, this))))

// ToIntegerOrInfinity, held within what an int32 holds: no string is that long.
MUST_USE Value to_offset_slowly(Value value);
#define TRY_OFFSET(value) as_int32(LIKELY(is_int32(value)) ? (value) : TRY(to_offset_slowly(value)))

static inline uint32_t clamp_position(int64_t position, uint32_t length) {
  return position < 0 ? 0 : (uint32_t)MIN(position, length);
}

extern const Member string_search_methods[], string_pattern_methods[], string_unicode_methods[],
    string_html_methods[];
void string_iterator_install(void);
