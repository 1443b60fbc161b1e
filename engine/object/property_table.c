#include "object/property_table.h"

enum { LARGEST_UNHASHED = 8 };

// The bucket of a deleted entry is used again, or a key that comes and goes would grow its chain.
static bool is_vacant(const PropertyTable *table, uint32_t bucket) {
  return !bucket || (table->deleted && is_hole(table->keys->items[bucket - 1]));
}

static void add_to_buckets(PropertyTable *table, uint32_t entry) {
  uint32_t i = key_hash(key_unpack(table->keys->items[entry]));
  while (!is_vacant(table, table->buckets[i & table->bucket_mask])) i++;
  table->buckets[i & table->bucket_mask] = entry + 1;
}

static void allocate_storage(PropertyTable *table, uint32_t capacity) {
  ValueArray *keys = value_array_resized(table->keys, capacity);
  size_t bucket_count = capacity > LARGEST_UNHASHED ? 4UL << (31 - __builtin_clz(capacity - 1)) : 0;
  uint32_t *buckets = scratch_new(bucket_count * sizeof *buckets + capacity);
  PropertyFlags *flags = (PropertyFlags *)(buckets + bucket_count);
  if (table->count) memcpy(flags, table->flags, table->count);
  table->keys = keys;
  table->flags = flags;
  table->buckets = bucket_count ? buckets : NULL;
  table->bucket_mask = (uint32_t)bucket_count - 1;
  heap_write_barrier(table);
  for (uint32_t entry = 0; bucket_count && entry < table->count; entry++)
    if (!is_hole(keys->items[entry])) add_to_buckets(table, entry);
}

PropertyTable *table_copy(const PropertyTable *from, uint32_t count, uint32_t capacity) {
  PropertyTable *table = RECORD_NEW(PropertyTable, buckets);
  table->keys = count ? from->keys : &empty_value_array;
  table->flags = count ? from->flags : NULL;
  table->count = count;
  allocate_storage(table, MAX(capacity, 4));
  return table;
}

void table_append(PropertyTable *table, Key key, PropertyFlags flags) {
  if (table_is_full(table)) allocate_storage(table, table->count * 2);
  uint32_t entry = table->count++;
  value_array_set(table->keys, entry, key_pack(key));
  table->flags[entry] = flags;
  if (table->buckets) add_to_buckets(table, entry);
}

int32_t shape_find(const Shape *shape, Key key) {
  if (!shape->property_count) return SLOT_NONE;
  const PropertyTable *table = shape->table;
  const Value *keys = table->keys->items;
  if (!table->buckets) {
    for (uint32_t slot = 0; slot < shape->property_count; slot++)
      if (keys[slot].bits == key.bits) return (int32_t)slot;
    return SLOT_NONE;
  }
  for (uint32_t i = key_hash(key), bucket; (bucket = table->buckets[i & table->bucket_mask]); i++)
    if (keys[bucket - 1].bits == key.bits)
      return bucket <= shape->property_count ? (int32_t)bucket - 1 : SLOT_NONE;
  return SLOT_NONE;
}
