// Finding one text in another.
#pragma once

#include "base/chars.h"

#define NOT_FOUND (-1)

// The first place from `from` on, which is at most the haystack's length.
int32_t chars_find(Chars haystack, Chars needle, uint32_t from);
// The last place that is `from` or less.
int32_t chars_find_last(Chars haystack, Chars needle, uint32_t from);

static inline bool chars_occur_at(Chars haystack, Chars needle, uint32_t at) {
  return needle.length <= haystack.length - at &&
         chars_equal(chars_slice(haystack, at, at + needle.length), needle);
}

static inline bool chars_contain_unit(Chars haystack, uint16_t unit) {
  return chars_find(haystack, (Chars){&unit, 1, true}, 0) != NOT_FOUND;
}
