// Adding many short pieces to a string builder, where the calls would cost more than the copying.
#pragma once

#include "object/string.h"

#define SHORT_PIECE_MAX 16

ALWAYS_INLINE void string_builder_add_piece(StringBuilder *builder, Chars piece) {
  uint32_t length = piece.length;
  if (builder->wide || piece.wide || length > SHORT_PIECE_MAX ||
      builder->capacity - builder->length < SHORT_PIECE_MAX)
    return string_builder_add_chars(builder, piece);
  char *to = (char *)builder->units + builder->length;
  const char *from = piece.data;
  builder->length += length;
  // Two moves that may overlap cover each range of lengths.
  if (length >= 8) {
    memcpy(to, from, 8);
    memcpy(to + length - 8, from + length - 8, 8);
  } else if (length >= 4) {
    memcpy(to, from, 4);
    memcpy(to + length - 4, from + length - 4, 4);
  } else if (length) {
    to[0] = from[0];
    to[length / 2] = from[length / 2];
    to[length - 1] = from[length - 1];
  }
}
