// Numbers and strings as compact bytes. Reading past the end gives zeros and sets `failed`, so a
// decoder checks once, when it is done.
#pragma once

#include "base/text.h"

static inline void bytes_put(Text *out, uint64_t value) {
  if (UNLIKELY(out->capacity - out->length <= 10)) text_reserve(out, 10);
  char *next = out->chars + out->length;
  for (; value >= 0x80; value >>= 7) *next++ = (char)(value | 0x80);
  *next++ = (char)value;
  *next = 0;
  out->length = (size_t)(next - out->chars);
}

static inline void bytes_put_signed(Text *out, int64_t value) {
  bytes_put(out, (uint64_t)value << 1 ^ (uint64_t)(value >> 63));
}

// Swapped, because round numbers end in zero bytes.
static inline void bytes_put_double(Text *out, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  bytes_put(out, __builtin_bswap64(bits));
}

void bytes_put_string(Text *out, const char *string);

typedef struct {
  char *next, *end;
  bool failed;
} ByteReader;

static inline size_t bytes_left(const ByteReader *reader) {
  return (size_t)(reader->end - reader->next);
}

static inline uint64_t bytes_get(ByteReader *reader) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && reader->next < reader->end; shift += 7) {
    uint8_t byte = (uint8_t)*reader->next++;
    value |= (uint64_t)(byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  reader->failed = true;
  return 0;
}

static inline int64_t bytes_get_signed(ByteReader *reader) {
  uint64_t value = bytes_get(reader);
  return (int64_t)(value >> 1 ^ -(value & 1));
}

static inline double bytes_get_double(ByteReader *reader) {
  uint64_t bits = __builtin_bswap64(bytes_get(reader));
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// A count of things that follow. Each takes a byte or more, which bounds what a count can claim.
static inline uint32_t bytes_get_count(ByteReader *reader) {
  uint64_t count = bytes_get(reader);
  if (count <= bytes_left(reader) && count <= UINT32_MAX) return (uint32_t)count;
  reader->failed = true;
  return 0;
}

// Points into the bytes, which it makes valid UTF-8.
const char *bytes_get_string(ByteReader *reader);

// Appends the zstd form of `bytes`, or what `packed` unpacks to if that is at most `limit` bytes.
void bytes_pack(Text *out, const void *bytes, size_t length, int level);
MUST_USE bool bytes_unpack(Text *out, const void *packed, size_t length, size_t limit);
