// Hash maps to 64-bit values: Map from integers or pointers, StringMap from byte strings.
// Like vectors, they start as `{0}` and need freeing, or as `{.arena = arena}`.
#pragma once

#include "base/arena.h"

typedef union {
  void *pointer;
  uint64_t number;
} MapValue;

typedef struct {
  uint64_t key;
  MapValue value;
  uint32_t hash;   // 0 in a free entry
  uint32_t length; // of a StringMap's key
} MapEntry;

typedef struct {
  MapEntry *entries;
  uint32_t count, capacity;
  Arena *arena;
} Map;

// NULL when absent. The result is valid until the next insertion or removal.
MapValue *map_find(const Map *map, uint64_t key);
// Adds the key with a zero value when it is absent.
MapValue *map_insert(Map *map, uint64_t key);
void map_remove(Map *map, uint64_t key);
void map_free(Map *map);

#define MAP_EACH(entry, map)                                                                       \
  for (MapEntry *entry = (map)->entries; entry && entry < (map)->entries + (map)->capacity;        \
       entry++)                                                                                    \
    if (entry->hash)

// Keys are not copied: their bytes must outlive the map. An entry's `key` is their address.
typedef Map StringMap;
MapValue *string_map_find(const StringMap *map, const void *bytes, size_t length);
MapValue *string_map_insert(StringMap *map, const void *bytes, size_t length);

static inline uint64_t hash_word(uint64_t word) {
  __uint128_t product = (__uint128_t)(word ^ 0x2D358DCCAA6C78A5ULL) * 0x9E3779B97F4A7C15ULL;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}
uint64_t hash_bytes(const void *bytes, size_t length);
