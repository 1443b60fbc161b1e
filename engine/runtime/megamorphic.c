// Accesses cached by shape and key in two global tables, for sites that have seen too many shapes.
#include "runtime/access.h"

typedef struct {
  uint32_t shape_id;
  uint32_t offset; // if not 0, the property is the receiver's inline field there
  Key key;
  PropertyAccess *access;
} Entry;

// Two entries to a cache line, the newer first. With one, two hot accesses that hash alike would
// evict each other for ever.
typedef struct {
  _Alignas(64) Entry entries[2];
} Bucket;

enum { BUCKET_BITS = 11 };
static Bucket megamorphic_loads[1 << BUCKET_BITS], megamorphic_stores[1 << BUCKET_BITS];

ALWAYS_INLINE Entry *bucket_for(Bucket *table, uint32_t shape_id, Key key) {
  return table[((key.bits << 32 | shape_id) * 0x9E3779B97F4A7C15ULL) >> (64 - BUCKET_BITS)].entries;
}

// The entry's watch may have become invalid.
ALWAYS_INLINE Entry *probe(Bucket *table, uint32_t shape_id, Key key) {
  Entry *entry = bucket_for(table, shape_id, key);
  if (LIKELY(entry->shape_id == shape_id && key_equal(entry->key, key))) return entry;
  return entry[1].shape_id == shape_id && key_equal(entry[1].key, key) ? entry + 1 : NULL;
}

// The tables are weak. A new access is remembered, so only full collections can free one.
static void drop_entries(void) {
  memset(megamorphic_loads, 0, sizeof megamorphic_loads);
  memset(megamorphic_stores, 0, sizeof megamorphic_stores);
}

void megamorphic_init(void) {
  static const HeapClient client = {.clear_dead = drop_entries};
  heap_add_client(&client);
}

NOINLINE static const PropertyAccess *fill(Bucket *table, Shape *shape, Value receiver, Key key,
                                           AccessMode mode) {
  PropertyAccess *access = access_lookup(shape, receiver, key, mode);
  heap_remember(access);
  Entry *entry = probe(table, shape_id(shape), key);
  if (!entry) {
    entry = bucket_for(table, shape_id(shape), key);
    entry[1] = entry[0];
  }
  bool is_inline_field = access->kind == ACCESS_FIELD && !access->holder && access->location > 0;
  *entry = (Entry){shape_id(shape), is_inline_field ? (uint32_t)access->location : 0, key, access};
  return access;
}

ALWAYS_INLINE const PropertyAccess *find(Bucket *table, Shape *shape, Value receiver, Key key,
                                         AccessMode mode) {
  const Entry *entry = probe(table, shape_id(shape), key);
  if (LIKELY(entry && entry->access->watch->valid)) return entry->access;
  return fill(table, shape, receiver, key, mode);
}

// An object in use as a table keeps changing, and caching would make each change replace its shape.
static bool is_table(const Shape *shape) {
  return (shape->flags & (SHAPE_UNIQUE | SHAPE_PROTOTYPE | SHAPE_EXOTIC)) == SHAPE_UNIQUE &&
         shape->class == &plain_class;
}

static Value load_from_table(Value receiver, Key key) {
  const Shape *shape = shape_of(as_cell(receiver));
  int32_t slot = shape_find(shape, key);
  if (slot != SLOT_NONE && !(shape_flags(shape, slot) & (PROPERTY_ACCESSOR | PROPERTY_BINDING)))
    return object_slot(as_object(receiver), slot);
  if (slot != SLOT_NONE || key_is_private(key)) return load_generic(receiver, key, receiver);
  return shape->prototype ? object_get_for(shape->prototype, key, receiver) : VALUE_UNDEFINED;
}

NOINLINE static Value load_after_miss(Value receiver, Key key) {
  enum { READS_TO_SETTLE = 64 };
  Shape *shape = shape_of_value(receiver);
  if (!shape) return load_generic(receiver, key, receiver);
  if (is_table(shape) && shape->quiet_reads < READS_TO_SETTLE) {
    shape->quiet_reads++;
    return load_from_table(receiver, key);
  }
  return access_load(find(megamorphic_loads, shape, receiver, key, ACCESS_MODE_LOAD), receiver,
                     receiver);
}

Value load_megamorphic(Value receiver, Key key) {
  if (UNLIKELY(!is_cell(receiver))) return load_after_miss(receiver, key);
  const Entry *entry = probe(megamorphic_loads, as_cell(receiver)->shape_id, key);
  if (UNLIKELY(!entry)) return load_after_miss(receiver, key);
  if (entry->offset) return *(Value *)((char *)as_pointer(receiver) + entry->offset);
  if (UNLIKELY(!entry->access->watch->valid)) return load_after_miss(receiver, key);
  return access_load(entry->access, receiver, receiver);
}

static inline Value load_by_computed_name(Value receiver, Key key) {
  bool is_in_table = is_cell(receiver) && is_table(shape_of(as_cell(receiver)));
  return is_in_table ? load_from_table(receiver, key) : load_megamorphic(receiver, key);
}

Value has_megamorphic(Object *object, Key key) {
  Shape *shape = shape_of(object);
  if (key_is_index(key) || is_table(shape)) return object_has(object, key);
  const PropertyAccess *access =
      find(megamorphic_loads, shape, value_of(object), key, ACCESS_MODE_LOAD);
  return access->kind == ACCESS_GENERIC ? object_has(object, key)
                                        : value_from_bool(access_finds_property(access));
}

static Value store_in_unique(Object *object, Key key, Value value, AccessMode mode) {
  const Shape *shape = shape_of(object);
  int32_t slot = shape_find(shape, key);
  if (slot == SLOT_NONE || !(shape_flags(shape, slot) & PROPERTY_WRITABLE) ||
      shape_intercepts(shape, key))
    return store_generic(value_of(object), key, value, mode);
  object_write(object, slot, value);
  return value;
}

NOINLINE static Value store_after_miss(Value receiver, Key key, Value value, AccessMode mode) {
  if (!is_object(receiver) || mode == ACCESS_MODE_DEFINE)
    return store_generic(receiver, key, value, mode);
  Shape *shape = shape_of(as_cell(receiver));
  if (shape->flags & SHAPE_UNIQUE) return store_in_unique(as_object(receiver), key, value, mode);
  return access_store(find(megamorphic_stores, shape, receiver, key, mode), receiver, value, mode);
}

Value store_megamorphic(Value receiver, Key key, Value value, AccessMode mode) {
  const Entry *entry = is_cell(receiver) && mode != ACCESS_MODE_DEFINE
                           ? probe(megamorphic_stores, as_cell(receiver)->shape_id, key)
                           : NULL;
  if (!entry || !entry->offset) return store_after_miss(receiver, key, value, mode);
  field_store(as_object(receiver), (SlotLocation)entry->offset, value);
  return value;
}

Value load_keyed_megamorphic(Value receiver, Value key) {
  if (is_ready_name(key)) return load_by_computed_name(receiver, key_unpack(key));
  Key name = is_int32(key) && as_int32(key) >= 0
                 ? key_unpack(key)
                 : key_unpack(TRY(key_for_access(receiver, key, ACCESS_MODE_LOAD)));
  if (!key_is_index(name)) return load_by_computed_name(receiver, name);
  Value element = element_load_directly(receiver, key_index(name));
  return is_hole(element) ? value_get(receiver, name) : element;
}

// An object that gets many properties by computed keys is a table, and deserves no shared shapes.
static void expect_computed_key(Value receiver, Key key) {
  if (!is_kind(receiver, CELL_OBJECT)) return;
  const Shape *shape = shape_of(as_cell(receiver));
  if (shape->flags & SHAPE_UNIQUE || key_is_symbol(key)) return;
  if (probe(megamorphic_stores, shape_id(shape), key)) return;
  if (shape_find(shape, key) == SLOT_NONE && !shape_suits_computed_key(shape, key))
    object_make_unique(as_object(receiver));
}

Value store_keyed_megamorphic(Value receiver, Value key, Value value, AccessMode mode) {
  bool is_ready = is_int32(key) ? as_int32(key) >= 0 : is_ready_name(key);
  Key name = key_unpack(is_ready ? key : TRY(key_for_access(receiver, key, mode)));
  if (!key_is_index(name)) {
    expect_computed_key(receiver, name);
    return store_megamorphic(receiver, name, value, mode);
  }
  if (!is_hole(element_store_directly(receiver, key_index(name), value, mode))) return value;
  return store_generic(receiver, name, value, mode);
}
