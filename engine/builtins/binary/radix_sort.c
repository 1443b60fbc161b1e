// Sorts a typed array without a comparator. Each element is turned into an unsigned integer of the
// same order; those are sorted byte by byte, and turned back.
#include "builtins/binary/binary.h"

enum { LONGEST_INSERTION_SORT = 96, RADIX = 256 };

ALWAYS_INLINE uint64_t load(const uint8_t *data, size_t index, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, data + index * size, size);
  return bits;
}

ALWAYS_INLINE void store(uint8_t *data, size_t index, uint64_t bits, size_t size) {
  memcpy(data + index * size, &bits, size);
}

static bool is_signed_integer(ElementType type) {
  return type == ELEMENT_INT8 || type == ELEMENT_INT16 || type == ELEMENT_INT32 ||
         type == ELEMENT_BIGINT64;
}

// Negative floats order backward, and every NaN goes last whatever its sign.
ALWAYS_INLINE void convert(uint8_t *data, size_t count, ElementType type, bool to_keys,
                           size_t size) {
  uint64_t sign = 1ULL << (size * 8 - 1);
  uint64_t infinity = size == 2 ? 0x7C00 : size == 4 ? 0x7F800000 : 0x7FF0000000000000;
  bool is_float = element_is_float(type);
  if (!is_float && !is_signed_integer(type)) return;
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = load(data, i, size);
    if (is_float && to_keys && (bits & ~sign) > infinity) bits &= ~sign;
    bool is_negative_float = is_float && !!(bits & sign) == to_keys;
    store(data, i, is_negative_float ? ~bits : bits ^ sign, size);
  }
}

ALWAYS_INLINE void insertion_sort(uint8_t *data, size_t count, size_t size) {
  for (size_t i = 1; i < count; i++) {
    uint64_t key = load(data, i, size);
    size_t at = i;
    for (; at && load(data, at - 1, size) > key; at--)
      store(data, at, load(data, at - 1, size), size);
    store(data, at, key, size);
  }
}

ALWAYS_INLINE void radix_sort(uint8_t *data, size_t count, size_t size) {
  uint32_t places[sizeof(uint64_t)][RADIX];
  memset(places, 0, size * sizeof places[0]);
  for (size_t i = 0; i < count; i++)
    for (size_t byte = 0; byte < size; byte++) places[byte][data[i * size + byte]]++;
  uint8_t *spare = xmalloc(count * size), *from = data, *to = spare;
  for (size_t byte = 0; byte < size; byte++) {
    uint32_t *place = places[byte];
    if (place[from[byte]] == count) continue;
    for (uint32_t digit = 0, before = 0; digit < RADIX; digit++) {
      before += place[digit];
      place[digit] = before - place[digit];
    }
    for (size_t i = 0; i < count; i++)
      store(to, place[from[i * size + byte]]++, load(from, i, size), size);
    uint8_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != data) memcpy(data, from, count * size);
  free(spare);
}

ALWAYS_INLINE void sort_sized(uint8_t *data, size_t count, ElementType type, size_t size) {
  convert(data, count, type, true, size);
  if (count <= LONGEST_INSERTION_SORT)
    insertion_sort(data, count, size);
  else
    radix_sort(data, count, size);
  convert(data, count, type, false, size);
}

void typed_array_sort_numerically(TypedArray *view, int64_t length) {
  WITH_ELEMENT_SIZE(view->type, sort_sized, view->data, (size_t)length, view->type);
}
