#include "object/string.h"

#include <unicode/utf16.h>

static void make_room(StringBuilder *builder, uint32_t length, bool wide) {
  Chars old = {builder->units, builder->length, builder->wide};
  if (length > builder->capacity)
    builder->capacity = MIN(MAX(MAX(length, builder->capacity * 2), 55U), STRING_MAX_LENGTH);
  builder->wide = wide;
  builder->units = scratch_new((size_t)builder->capacity << wide);
  if (old.length) chars_copy(builder->units, wide, old);
}

void string_builder_add_chars(StringBuilder *builder, Chars chars) {
  if (chars.length > STRING_MAX_LENGTH - builder->length) builder->too_long = true;
  if (builder->too_long || !chars.length) return;
  uint32_t length = builder->length + chars.length;
  bool wide = builder->wide || (chars.wide && !chars_fit_latin1(chars));
  if (length > builder->capacity || wide != builder->wide) make_room(builder, length, wide);
  chars_copy((char *)builder->units + ((size_t)builder->length << wide), wide, chars);
  builder->length = length;
}

void string_builder_add(StringBuilder *builder, String *string) {
  string_builder_add_chars(builder, string_chars(string));
}

void string_builder_add_ascii(StringBuilder *builder, const char *ascii) {
  string_builder_add_chars(builder, chars_of_ascii(ascii));
}

void string_builder_add_code_point(StringBuilder *builder, uint32_t code_point) {
  if (code_point > 0xFFFF) {
    string_builder_add_unit(builder, U16_LEAD(code_point));
    code_point = U16_TRAIL(code_point);
  }
  string_builder_add_unit(builder, (uint16_t)code_point);
}

String *string_builder_finish(StringBuilder *builder) {
  Chars chars = {builder->units, builder->length, builder->wide};
  bool is_worth_keeping = builder->length > 256 && builder->length > builder->capacity / 2;
  return is_worth_keeping ? string_borrowing(chars) : string_new(chars);
}
