// Building and searching the tables of shapes.
#pragma once

#include "object/shape.h"

// A table of the first `count` entries of `from`, which may be NULL if there are none.
PropertyTable *table_copy(const PropertyTable *from, uint32_t count, uint32_t capacity);
void table_append(PropertyTable *table, Key key, PropertyFlags flags);

static inline bool table_is_full(const PropertyTable *table) {
  return table->count == table->keys->capacity;
}

// Cells never move, so a key's bits are all that there is to hash.
static inline uint32_t key_hash(Key key) {
  return (uint32_t)(key.bits * 0x9E3779B97F4A7C15ULL >> 32);
}
