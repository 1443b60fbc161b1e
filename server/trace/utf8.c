// Checking UTF-8 and counting it in UTF-16 code units.
#include "trace/utf8.h"

#include <unicode/utf8.h>

static bool is_plain_ascii(const char *eight_bytes) {
  uint64_t word;
  memcpy(&word, eight_bytes, sizeof word);
  return ((word | (word - 0x0101010101010101)) & 0x8080808080808080) == 0;
}

void utf8_repair(char *bytes, size_t length) {
  for (size_t i = 0; i < length;) {
    if (i + 8 <= length && is_plain_ascii(bytes + i)) {
      i += 8;
      continue;
    }
    size_t start = i;
    UChar32 c;
    U8_NEXT((const uint8_t *)bytes, i, length, c); // NOLINT: the macro is ICU's
    if (c <= 0) memset(bytes + start, '?', i - start);
  }
}

int32_t utf8_count_units(const char *start, const char *end) {
  int32_t units = 0;
  for (; start < end; start++) units += utf8_units(*start);
  return units;
}

const char *utf8_skip_units(const char *text, int32_t units) {
  for (; *text && (units > 0 || utf8_units(*text) == 0); text++) units -= utf8_units(*text);
  return text;
}

size_t utf8_prefix(const char *text, size_t length, size_t limit) {
  if (length <= limit) return length;
  while (limit > 0 && utf8_units(text[limit]) == 0) limit--;
  return limit;
}
