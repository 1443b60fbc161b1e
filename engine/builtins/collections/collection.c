#include "builtins/collections/collection.h"

#include "base/map.h"
#include "runtime/bigint.h"

enum { SMALLEST_CAPACITY = 4, LARGEST_CAPACITY = 1 << 25 };

const ObjectClass map_class = {CLASS_LAYOUT("Map", Collection, entries)};
const ObjectClass set_class = {CLASS_LAYOUT("Set", Collection, entries)};

Collection *collection_new(const ObjectClass *class, Object *prototype) {
  Collection *collection = object_new_of_class(class, prototype);
  collection->width = class == &map_class ? 2 : 1;
  return collection;
}

// Finding. Keys are canonical, so only strings and BigInts can be equal with different bits.

ALWAYS_INLINE uint32_t hash_key(Value key) {
  if (is_string(key))
    return as_string(key)->hash ? as_string(key)->hash : string_hash(as_string(key));
  return UNLIKELY(is_bigint(key)) ? bigint_hash(as_bigint(key)) : (uint32_t)hash_word(key.bits);
}

static inline uint32_t slot_mask(const Entries *entries) {
  return (uint32_t)entries->capacity * 2 - 1;
}

static inline Value *entry_at(const Collection *collection, const Slot *slot) {
  return collection->entries->items + (size_t)(slot->entry - 1) * collection->width;
}

// The key's slot, or the free one where it belongs.
ALWAYS_INLINE Slot *find_slot(const Collection *collection, Value key, uint32_t hash) {
  const Entries *entries = collection->entries;
  for (uint32_t mask = slot_mask(entries), at = hash & mask;; at = (at + 1) & mask) {
    Slot *slot = &entries->slots[at];
    if (!slot->entry) return slot;
    if (slot->hash != hash) continue;
    Value found = *entry_at(collection, slot);
    if (LIKELY(is_same(found, key)) || strict_equal(found, key)) return slot;
  }
}

Value collection_get(const Collection *collection, Value key) {
  if (!collection->size) return VALUE_HOLE;
  key = canonical_key(key);
  const Slot *slot = find_slot(collection, key, hash_key(key));
  return slot->entry ? entry_at(collection, slot)[collection->width - 1] : VALUE_HOLE;
}

// Growing and shrinking

static Entries *entries_new(uint64_t capacity, uint32_t width) {
  Entries *entries = heap_allocate(sizeof *entries + capacity * width * sizeof(Value),
                                   (Cell){.kind = CELL_RECORD, .traced = TRACE_ALL});
  entries->capacity = capacity;
  entries->slots = scratch_new(capacity * 2 * sizeof(Slot));
  return entries;
}

static void insert_slot(Entries *entries, Slot slot) {
  uint32_t mask = slot_mask(entries), at = slot.hash & mask;
  while (entries->slots[at].entry) at = (at + 1) & mask;
  entries->slots[at] = slot;
}

// Without holes, entries keep their numbers, and the old slots already have all the hashes.
static void copy_entries(Entries *to, const Collection *collection) {
  const Entries *from = collection->entries;
  size_t width = collection->width;
  if (from->used == collection->size) {
    to->used = from->used;
    memcpy(to->items, from->items, from->used * width * sizeof(Value));
    for (uint32_t i = 0; i <= slot_mask(from); i++)
      if (from->slots[i].entry) insert_slot(to, from->slots[i]);
    return;
  }
  for (const Value *entry = from->items; entry < from->items + from->used * width; entry += width) {
    if (is_hole(*entry)) continue;
    for (size_t i = 0; i < width; i++) to->items[to->used * width + i] = entry[i];
    insert_slot(to, (Slot){hash_key(*entry), (uint32_t)++to->used});
  }
}

static NOINLINE void rebuild(Collection *collection, uint64_t capacity) {
  Entries *entries = entries_new(capacity, collection->width), *old = collection->entries;
  if (old) {
    if (collection->size) copy_entries(entries, collection);
    old->slots = NULL;
    HEAP_STORE(old, successor, entries);
  }
  HEAP_STORE(collection, entries, entries);
}

void collection_copy(Collection *to, const Collection *from) {
  if (!from->size) return;
  rebuild(to, from->entries->capacity);
  copy_entries(to->entries, from);
  heap_write_barrier(to->entries);
  to->size = from->size;
}

static NOINLINE Value make_room(Collection *collection) {
  uint64_t capacity = collection->entries->capacity;
  if (collection->size >= capacity / 2) capacity *= 2;
  if (capacity > LARGEST_CAPACITY)
    return throw_range_error("%s maximum size exceeded", shape_of(collection)->class->name);
  rebuild(collection, capacity);
  return VALUE_UNDEFINED;
}

// Changing

Value collection_put(Collection *collection, Value key, Value value) {
  if (UNLIKELY(!collection->entries)) rebuild(collection, SMALLEST_CAPACITY);
  key = canonical_key(key);
  uint32_t hash = hash_key(key);
  Slot *slot = find_slot(collection, key, hash);
  if (!slot->entry) {
    if (UNLIKELY(collection->entries->used == collection->entries->capacity)) {
      TRY(make_room(collection));
      slot = find_slot(collection, key, hash);
    }
    *slot = (Slot){hash, (uint32_t)++collection->entries->used};
    *entry_at(collection, slot) = key;
    collection->size++;
  }
  if (collection->width == 2) entry_at(collection, slot)[1] = value;
  if (is_cell(key) || is_cell(value)) heap_write_barrier(collection->entries);
  return value_of(collection);
}

// Moves later slots back over the gap, so that no search has to step over deleted ones.
static void free_slot(Entries *entries, uint32_t gap) {
  Slot *slots = entries->slots;
  uint32_t mask = slot_mask(entries);
  for (uint32_t at = (gap + 1) & mask; slots[at].entry; at = (at + 1) & mask) {
    if (((at - slots[at].hash) & mask) < ((at - gap) & mask)) continue;
    slots[gap] = slots[at];
    gap = at;
  }
  slots[gap].entry = 0;
}

bool collection_delete(Collection *collection, Value key) {
  if (!collection->size) return false;
  key = canonical_key(key);
  Slot *slot = find_slot(collection, key, hash_key(key));
  if (!slot->entry) return false;
  Entries *entries = collection->entries;
  Value *entry = entry_at(collection, slot);
  entry[0] = entry[collection->width - 1] = VALUE_HOLE;
  free_slot(entries, (uint32_t)(slot - entries->slots));
  while (entries->first < entries->used &&
         is_hole(entries->items[entries->first * collection->width]))
    entries->first++;
  if (--collection->size < entries->capacity / 16) rebuild(collection, entries->capacity / 4);
  return true;
}

void collection_clear(Collection *collection) {
  if (!collection->size) return;
  collection->size = 0;
  collection->entries->first = collection->entries->used;
  rebuild(collection, SMALLEST_CAPACITY);
}

// Iterating

static void follow_successor(CollectionCursor *cursor, uint32_t width) {
  const Entries *old = cursor->entries;
  uint64_t survivors = 0;
  for (uint64_t i = old->first; i < cursor->index; i++)
    survivors += !is_hole(old->items[i * width]);
  *cursor = (CollectionCursor){old->successor, survivors};
}

const Value *collection_next(const Collection *collection, CollectionCursor *cursor) {
  if (UNLIKELY(!cursor->entries) && !(cursor->entries = collection->entries)) return NULL;
  while (UNLIKELY(cursor->entries->successor)) follow_successor(cursor, collection->width);
  const Entries *entries = cursor->entries;
  for (cursor->index = MAX(cursor->index, entries->first); cursor->index < entries->used;) {
    const Value *entry = entries->items + cursor->index++ * collection->width;
    if (!is_hole(*entry)) return entry;
  }
  return NULL;
}
