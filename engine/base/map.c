// Open addressing with linear probing, at most half full.
#include "base/map.h"

#define INTEGER_KEY UINT32_MAX // in place of a length

uint64_t hash_bytes(const void *bytes, size_t length) {
  const uint8_t *next = bytes;
  uint64_t hash = length, word;
  for (; length >= 8; length -= 8, next += 8) {
    memcpy(&word, next, 8);
    hash = hash_word(hash ^ word);
  }
  for (word = 0; length; length--) word = word << 8 | *next++;
  return hash_word(hash ^ word);
}

static MapEntry integer_key(uint64_t key) {
  return (MapEntry){.key = key, .hash = (uint32_t)hash_word(key) | 1U << 31, .length = INTEGER_KEY};
}

static MapEntry string_key(const void *bytes, size_t length) {
  uint32_t hash = (uint32_t)hash_bytes(bytes, length) | 1U << 31;
  return (MapEntry){.key = (uintptr_t)bytes, .hash = hash, .length = (uint32_t)length};
}

ALWAYS_INLINE bool same_key(const MapEntry *entry, MapEntry wanted) {
  if (entry->hash != wanted.hash || entry->length != wanted.length) return false;
  if (entry->key == wanted.key) return true;
  return wanted.length != INTEGER_KEY &&
         memcmp((void *)entry->key, (void *)wanted.key, wanted.length) == 0;
}

// The entry with that key, or the free one where it belongs.
ALWAYS_INLINE MapEntry *probe(const Map *map, MapEntry wanted) {
  for (uint32_t i = wanted.hash;; i++) {
    MapEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->hash || same_key(entry, wanted)) return entry;
  }
}

static void grow(Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 8;
  map->entries = map->arena ? ARENA_ARRAY(map->arena, MapEntry, map->capacity)
                            : xcalloc(map->capacity, sizeof(MapEntry));
  MAP_EACH (entry, &old) *probe(map, *entry) = *entry;
  map_free(&old);
}

ALWAYS_INLINE MapValue *find(const Map *map, MapEntry wanted) {
  if (!map->count) return NULL;
  MapEntry *entry = probe(map, wanted);
  return entry->hash ? &entry->value : NULL;
}

ALWAYS_INLINE MapValue *insert(Map *map, MapEntry wanted) {
  if (map->count >= map->capacity / 2) grow(map);
  MapEntry *entry = probe(map, wanted);
  if (!entry->hash) {
    *entry = wanted;
    map->count++;
  }
  return &entry->value;
}

MapValue *map_find(const Map *map, uint64_t key) { return find(map, integer_key(key)); }
MapValue *map_insert(Map *map, uint64_t key) { return insert(map, integer_key(key)); }

MapValue *string_map_find(const StringMap *map, const void *bytes, size_t length) {
  return find(map, string_key(bytes, length));
}

MapValue *string_map_insert(StringMap *map, const void *bytes, size_t length) {
  return insert(map, string_key(bytes, length));
}

void map_remove(Map *map, uint64_t key) {
  if (!map->count) return;
  MapEntry *removed = probe(map, integer_key(key));
  if (!removed->hash) return;
  *removed = (MapEntry){0};
  map->count--;
  // Entries further along the run may have probed past the gap: place them again.
  for (uint32_t i = (uint32_t)(removed - map->entries) + 1;; i++) {
    MapEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->hash) return;
    MapEntry moved = *entry;
    *entry = (MapEntry){0};
    *probe(map, moved) = moved;
  }
}

void map_free(Map *map) {
  if (!map->arena) free(map->entries);
  *map = (Map){.arena = map->arena};
}
