// Between strings and bytes, and searching in bytes. Base64 and hex are the standard's own.
#include "builtins/binary/binary.h"
#include "builtins/string/utf16.h"
#include "host/node/library.h"

#include <unicode/uidna.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

static size_t clamp_offset(Value offset, size_t fallback, size_t length) {
  return is_number(offset) ? (size_t)fmin(fmax(as_number(offset), 0), (double)length) : fallback;
}

Bytes bytes_of(Value view, Value start, Value end) {
  const TypedArray *array = as_pointer(view);
  bool is_view = is_kind(view, CELL_TYPED_ARRAY) || is_instance(view, &data_view_class);
  if (!is_view || view_length(array) <= 0) return (Bytes){(uint8_t *)"", 0};
  size_t length = (size_t)view_length(array) * element_size(array->type);
  size_t to = clamp_offset(end, length, length), from = clamp_offset(start, 0, to);
  return (Bytes){array->data + from, to - from};
}

static Bytes all_bytes_of(Value view) { return bytes_of(view, VALUE_UNDEFINED, VALUE_UNDEFINED); }

static uint32_t scalar_value_at(Chars chars, uint32_t index) {
  uint32_t c = code_point_at(chars, index);
  return U_IS_SURROGATE(c) ? 0xFFFD : c;
}

BUILTIN(utf8_length) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  if (!chars.wide && utf8_is_ascii(chars.data, chars.length)) return value_from_int64(chars.length);
  int64_t length = 0;
  for (uint32_t i = 0, c; i < chars.length; i += U16_LENGTH(c)) {
    c = scalar_value_at(chars, i);
    length += U8_LENGTH(c);
  }
  return value_from_int64(length);
}

// The writers take (string, view, start, end), write whole characters and give the count of bytes.

BUILTIN(utf8_write) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  Bytes to = bytes_of(ARG(1), ARG(2), ARG(3));
  size_t written = MIN(chars.length, to.length);
  if (!chars.wide && utf8_is_ascii(chars.data, written)) {
    memcpy(to.data, chars.data, written);
    return value_from_int64((int64_t)written);
  }
  written = 0;
  for (uint32_t i = 0, c; i < chars.length; i += U16_LENGTH(c)) {
    c = scalar_value_at(chars, i);
    if (written + U8_LENGTH(c) > to.length) break;
    U8_APPEND_UNSAFE(to.data, written, c);
  }
  return value_from_int64((int64_t)written);
}

// The variant is whether units take two bytes.
BUILTIN(units_write) {
  Chars chars = string_chars(TRY_STRING(ARG(0)));
  Bytes to = bytes_of(ARG(1), ARG(2), ARG(3));
  uint32_t count = (uint32_t)MIN(chars.length, to.length >> VARIANT);
  if (VARIANT)
    memcpy(to.data, utf16_of(chars_slice(chars, 0, count)), count * 2UL);
  else
    chars_copy(to.data, false, chars_slice(chars, 0, count));
  return value_from_int64((int64_t)count << VARIANT);
}

// The readers take (view, start, end).

BUILTIN(utf8_read) {
  Bytes from = bytes_of(ARG(0), ARG(1), ARG(2));
  return from.length > STRING_MAX_LENGTH
             ? throw_invalid_string_length()
             : value_of(string_from_utf8((const char *)from.data, from.length));
}

BUILTIN(units_read) {
  Bytes from = bytes_of(ARG(0), ARG(1), ARG(2));
  size_t count = from.length >> VARIANT;
  if (count > STRING_MAX_LENGTH) return throw_invalid_string_length();
  void *units;
  String *string = string_allocate((uint32_t)count, VARIANT, &units);
  memcpy(units, from.data, count << VARIANT);
  return value_of(string);
}

BUILTIN(is_utf8) {
  Bytes bytes = all_bytes_of(ARG(0));
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(NULL, 0, NULL, (const char *)bytes.data, (int32_t)MIN(bytes.length, INT32_MAX),
                &status);
  return value_from_bool(status != U_INVALID_CHAR_FOUND);
}

BUILTIN(compare_bytes) {
  Bytes a = all_bytes_of(ARG(0)), b = all_bytes_of(ARG(1));
  int order = memcmp(a.data, b.data, MIN(a.length, b.length));
  return value_from_int32(order ? (order > 0) - (order < 0)
                                : (a.length > b.length) - (a.length < b.length));
}

// (view, needle, start)
BUILTIN(find_bytes) {
  Bytes rest = bytes_of(ARG(0), ARG(2), VALUE_UNDEFINED), needle = all_bytes_of(ARG(1));
  const uint8_t *found = memmem(rest.data, rest.length, needle.data, needle.length);
  return value_from_int64(found ? found - all_bytes_of(ARG(0)).data : -1);
}

// A URL's host in ASCII, or null if it is invalid.
BUILTIN(domain_to_ascii) {
  Chars name = string_chars(TRY_STRING(ARG(0)));
  const UChar *source = utf16_of(name);
  UErrorCode opened = U_ZERO_ERROR;
  UIDNA *idna = uidna_openUTS46(
      UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, &opened);
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  Value ascii = UTF16_RESULT(name.length * 2, uidna_nameToASCII(idna, source, (int32_t)name.length,
                                                                units, capacity, &info, &status));
  uidna_close(idna);
  uint32_t tolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                       UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                       UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  return info.errors & ~tolerated && !is_exception(ascii) ? VALUE_NULL : ascii;
}

const Member native_bytes[] = {
    METHOD("utf8Length", utf8_length, 1),
    METHOD("utf8Write", utf8_write, 4),
    METHOD_VARIANT("latin1Write", units_write, 4, false),
    METHOD_VARIANT("utf16Write", units_write, 4, true),
    METHOD("utf8Read", utf8_read, 3),
    METHOD_VARIANT("latin1Read", units_read, 3, false),
    METHOD_VARIANT("utf16Read", units_read, 3, true),
    METHOD("isUtf8", is_utf8, 1),
    METHOD("compareBytes", compare_bytes, 2),
    METHOD("findBytes", find_bytes, 3),
    METHOD("domainToAscii", domain_to_ascii, 1),
    {0},
};
