#include "base/chars.h"

#include <unicode/ustring.h>

bool chars_equal(Chars a, Chars b) {
  if (a.length != b.length) return false;
  if (a.wide == b.wide) return memcmp(a.data, b.data, (size_t)a.length << a.wide) == 0;
  return chars_compare(a, b) == 0;
}

int chars_compare(Chars a, Chars b) {
  uint32_t shared = MIN(a.length, b.length);
  int order = 0;
  if (!a.wide && !b.wide) {
    order = memcmp(a.data, b.data, shared);
  } else {
    for (uint32_t i = 0; i < shared && !order; i++) order = chars_at(a, i) - chars_at(b, i);
  }
  return order ? order : (a.length > b.length) - (a.length < b.length);
}

void chars_copy(void *to, bool to_wide, Chars from) {
  if (to_wide == from.wide) {
    memcpy(to, from.data, (size_t)from.length << from.wide);
  } else if (to_wide) {
    for (uint32_t i = 0; i < from.length; i++) ((uint16_t *)to)[i] = chars_at(from, i);
  } else {
    for (uint32_t i = 0; i < from.length; i++) ((uint8_t *)to)[i] = (uint8_t)chars_at(from, i);
  }
}

bool chars_fit_latin1(Chars chars) {
  if (!chars.wide) return true;
  for (uint32_t i = 0; i < chars.length; i++)
    if (chars_at(chars, i) > 0xFF) return false;
  return true;
}

static size_t ascii_prefix(const uint8_t *bytes, size_t length) {
  size_t i = 0;
  for (uint64_t word; i + 8 <= length; i += 8) {
    memcpy(&word, bytes + i, 8);
    if (word & 0x8080808080808080ULL) break;
  }
  while (i < length && bytes[i] < 0x80) i++;
  return i;
}

bool utf8_is_ascii(const char *bytes, size_t length) {
  return ascii_prefix((const uint8_t *)bytes, length) == length;
}

static Chars narrow_copy(Chars chars) {
  uint8_t *copy = xmalloc((size_t)chars.length + 1);
  chars_copy(copy, false, chars);
  copy[chars.length] = 0;
  return (Chars){copy, chars.length, false};
}

Chars chars_from_utf8(const char *bytes, size_t length) {
  if (length >= INT32_MAX) out_of_memory();
  if (utf8_is_ascii(bytes, length)) return narrow_copy((Chars){bytes, (uint32_t)length, false});
  uint16_t *units = xmalloc((length + 1) * sizeof *units);
  int32_t count = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(units, (int32_t)length + 1, &count, bytes, (int32_t)length, 0xFFFD, NULL,
                       &status);
  Chars chars = {units, (uint32_t)count, true};
  if (!chars_fit_latin1(chars)) return chars;
  chars = narrow_copy(chars);
  free(units);
  return chars;
}

void text_add_chars(Text *text, Chars chars) {
  if (chars.wide) {
    text_add_utf16(text, chars.data, chars.length);
    return;
  }
  size_t plain = ascii_prefix(chars.data, chars.length);
  text_append(text, chars.data, plain);
  for (uint32_t i = (uint32_t)plain; i < chars.length; i++)
    text_add_code_point(text, chars_at(chars, i));
}
