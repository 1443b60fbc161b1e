// Looking for the needle's first unit with memchr needs no set-up and is the fastest way in most
// texts. Where that finds too many false starts, memmem takes over and keeps the time linear.
#include "builtins/string/find.h"

#define FREE_FALSE_STARTS 8
#define UNITS_PER_FALSE_START 32

// Searches the positions from `from` to `last`.
ALWAYS_INLINE int32_t find_unit(Chars haystack, uint16_t unit, uint32_t from, uint32_t last) {
  const uint8_t *bytes = haystack.data;
  if (haystack.wide) {
    for (; from <= last; from++) {
      const uint8_t *found = memchr(bytes + 2UL * from, unit & 0xFF ? unit & 0xFF : unit >> 8,
                                    2UL * (last - from + 1));
      if (!found) break;
      from = (uint32_t)((found - bytes) / 2);
      if (chars_at(haystack, from) == unit) return (int32_t)from;
    }
    return NOT_FOUND;
  }
  const uint8_t *found = unit > 0xFF ? NULL : memchr(bytes + from, unit, last - from + 1);
  return found ? (int32_t)(found - bytes) : NOT_FOUND;
}

static int32_t find_bytes(Chars haystack, const void *needle, size_t size, uint32_t from) {
  const char *bytes = haystack.data, *end = bytes + ((size_t)haystack.length << haystack.wide);
  for (const char *at = bytes + ((size_t)from << haystack.wide);
       (at = memmem(at, (size_t)(end - at), needle, size)); at++)
    if (!haystack.wide || (at - bytes) % 2 == 0) return (int32_t)((at - bytes) >> haystack.wide);
  return NOT_FOUND;
}

static int32_t find_in_linear_time(Chars haystack, Chars needle, uint32_t from) {
  size_t size = (size_t)needle.length << haystack.wide;
  if (needle.wide == haystack.wide) return find_bytes(haystack, needle.data, size, from);
  if (!chars_fit_latin1(needle)) return NOT_FOUND;
  void *converted = xmalloc(size);
  chars_copy(converted, haystack.wide, needle);
  int32_t found = find_bytes(haystack, converted, size, from);
  free(converted);
  return found;
}

// The needle has two units or more.
static NOINLINE int32_t find_text(Chars haystack, Chars needle, uint32_t from) {
  uint32_t last = haystack.length - needle.length, start = from;
  uint16_t first_unit = chars_at(needle, 0), last_unit = chars_at(needle, needle.length - 1);
  for (uint32_t false_starts = 0; from <= last; from++) {
    int32_t found = find_unit(haystack, first_unit, from, last);
    if (found == NOT_FOUND) return found;
    from = (uint32_t)found;
    if (chars_at(haystack, from + needle.length - 1) == last_unit &&
        chars_occur_at(haystack, needle, from))
      return found;
    if (++false_starts >
        FREE_FALSE_STARTS + (from - start) / MAX(UNITS_PER_FALSE_START, needle.length))
      return find_in_linear_time(haystack, needle, from);
  }
  return NOT_FOUND;
}

int32_t chars_find(Chars haystack, Chars needle, uint32_t from) {
  if (needle.length > haystack.length - from) return NOT_FOUND;
  if (needle.length > 1) return find_text(haystack, needle, from);
  return needle.length ? find_unit(haystack, chars_at(needle, 0), from, haystack.length - 1)
                       : (int32_t)from;
}

int32_t chars_find_last(Chars haystack, Chars needle, uint32_t from) {
  if (needle.length > haystack.length) return NOT_FOUND;
  int32_t at = (int32_t)MIN(from, haystack.length - needle.length);
  if (!needle.length) return at;
  uint16_t first_unit = chars_at(needle, 0);
  while (at >= 0 && (chars_at(haystack, (uint32_t)at) != first_unit ||
                     !chars_occur_at(haystack, needle, (uint32_t)at)))
    at--;
  return at;
}
