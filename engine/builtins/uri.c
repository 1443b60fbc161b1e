// The global functions that percent-encode and decode.
#include "builtins/install.h"
#include "builtins/string/utf16.h"
#include "runtime/builtin.h"

#include <unicode/utf8.h>

#define URI_MARKS "-_.!~*'()"
#define URI_RESERVED ";/?:@&=+$,#"

enum { COMPONENT, WHOLE_URI };

static Value throw_malformed(void) {
  return throw_error(vm.intrinsics.uri_error_prototype, "URI malformed");
}

static bool is_kept(uint32_t c, const char *punctuation) {
  return number_digit_value(c) < 36 || unit_is_one_of(c, punctuation);
}

static void add_hex(StringBuilder *out, const char *prefix, uint32_t value, int digits) {
  for (; *prefix; prefix++) string_builder_add_unit(out, (uint8_t)*prefix);
  while (digits--)
    string_builder_add_unit(out, (uint8_t) "0123456789ABCDEF"[value >> 4 * digits & 15]);
}

// The value of hex digits after the character `marker`, or -1.
static int32_t read_hex(Chars chars, uint32_t at, char marker, uint32_t digits) {
  if (at + digits >= chars.length || chars_at(chars, at) != (uint8_t)marker) return -1;
  int32_t value = 0;
  for (uint32_t i = 1; i <= digits; i++) {
    uint32_t digit = number_digit_value(chars_at(chars, at + i));
    if (digit >= 16) return -1;
    value = value * 16 + (int32_t)digit;
  }
  return value;
}

BUILTIN(uri_encode) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  StringBuilder out = {0};
  for (uint32_t i = 0, c; i < chars.length; i += U16_LENGTH(c)) {
    c = code_point_at(chars, i);
    if (is_kept(c, VARIANT == WHOLE_URI ? URI_MARKS URI_RESERVED : URI_MARKS)) {
      string_builder_add_unit(&out, (uint16_t)c);
      continue;
    }
    if (U_IS_SURROGATE(c)) return throw_malformed();
    uint8_t bytes[U8_MAX_LENGTH];
    int count = 0;
    U8_APPEND_UNSAFE(bytes, count, c);
    for (int b = 0; b < count; b++) add_hex(&out, "%", bytes[b], 2);
  }
  return string_builder_result(&out);
}

// Reads the escapes of one code point at `*at`. Negative if they are malformed.
static UChar32 read_utf8(Chars chars, uint32_t *at) {
  uint8_t bytes[U8_MAX_LENGTH] = {0};
  int32_t count = 0, used = 0;
  do {
    int32_t byte = read_hex(chars, *at, '%', 2);
    if (byte < 0) return -1;
    bytes[count++] = (uint8_t)byte;
    *at += 3;
  } while (count <= U8_COUNT_TRAIL_BYTES(bytes[0]));
  UChar32 c;
  U8_NEXT(bytes, used, count, c);
  return c;
}

BUILTIN(uri_decode) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  StringBuilder out = {0};
  for (uint32_t i = 0; i < chars.length;) {
    if (chars_at(chars, i) != '%') {
      string_builder_add_unit(&out, chars_at(chars, i++));
      continue;
    }
    UChar32 c = read_utf8(chars, &i);
    if (c < 0) return throw_malformed();
    if (VARIANT == WHOLE_URI && unit_is_one_of((uint32_t)c, URI_RESERVED))
      string_builder_add_chars(&out, chars_slice(chars, i - 3, i));
    else
      string_builder_add_code_point(&out, (uint32_t)c);
  }
  return string_builder_result(&out);
}

BUILTIN(global_escape) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  StringBuilder out = {0};
  for (uint32_t i = 0; i < chars.length; i++) {
    uint16_t unit = chars_at(chars, i);
    if (is_kept(unit, "@*_+-./"))
      string_builder_add_unit(&out, unit);
    else
      add_hex(&out, unit > 0xFF ? "%u" : "%", unit, unit > 0xFF ? 4 : 2);
  }
  return string_builder_result(&out);
}

BUILTIN(global_unescape) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  StringBuilder out = {0};
  for (uint32_t i = 0; i < chars.length; i++) {
    int32_t unit = chars_at(chars, i), escaped;
    if (unit == '%' && (escaped = read_hex(chars, i + 1, 'u', 4)) >= 0)
      unit = escaped, i += 5;
    else if ((escaped = read_hex(chars, i, '%', 2)) >= 0)
      unit = escaped, i += 2;
    string_builder_add_unit(&out, (uint16_t)unit);
  }
  return string_builder_result(&out);
}

static const Member uri_functions[] = {
    METHOD_VARIANT("decodeURI", uri_decode, 1, WHOLE_URI),
    METHOD_VARIANT("decodeURIComponent", uri_decode, 1, COMPONENT),
    METHOD_VARIANT("encodeURI", uri_encode, 1, WHOLE_URI),
    METHOD_VARIANT("encodeURIComponent", uri_encode, 1, COMPONENT),
    METHOD("escape", global_escape, 1),
    METHOD("unescape", global_unescape, 1),
    {0},
};

void uri_install(void) { builtin_add_members(vm.global, "globalThis", uri_functions); }
