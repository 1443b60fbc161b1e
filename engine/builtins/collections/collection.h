// The ordered hash table in a Map or a Set.
//
// Entries lie in order of insertion, and an index of open-addressed slots leads to them. Deleting
// leaves a hole. When the entries are full they are copied without the holes; the old ones then
// point at the new, so that a cursor that was left behind can find its place again.
#pragma once

#include "builtins/support.h"

typedef struct {
  uint32_t hash;
  uint32_t entry; // its number plus one; 0 in a free slot
} Slot;

typedef struct Entries {
  Cell cell;
  struct Entries *successor;
  Slot *slots;             // twice the capacity
  uint64_t capacity, used; // in entries; `used` counts holes too
  uint64_t first;          // only holes come before this one
  Value items[];           // keys; in a Map, each followed by its value
} Entries;

typedef struct {
  Object object;
  Entries *entries; // NULL until something is added
  uint32_t size;
  uint8_t width; // items in an entry
} Collection;

extern const ObjectClass map_class, set_class;

Collection *collection_new(const ObjectClass *class, Object *prototype);
static inline Collection *map_object_new(void) {
  return collection_new(&map_class, vm.intrinsics.map_prototype);
}
static inline Collection *set_object_new(void) {
  return collection_new(&set_class, vm.intrinsics.set_prototype);
}

// The hole if the key is absent. A Set gives the key itself.
Value collection_get(const Collection *collection, Value key);
static inline bool collection_has(const Collection *collection, Value key) {
  return !is_hole(collection_get(collection, key));
}
// A Set ignores the value. Throws a RangeError when there are too many entries.
MUST_USE Value collection_put(Collection *collection, Value key, Value value);
bool collection_delete(Collection *collection, Value key);
void collection_clear(Collection *collection);
// The target must be empty, and of the same class.
void collection_copy(Collection *to, const Collection *from);

// A place in a collection, which may change meanwhile. It starts as {0}.
typedef struct {
  Entries *entries;
  uint64_t index;
} CollectionCursor;

// The next entry's items, valid until the collection changes; NULL at the end.
const Value *collection_next(const Collection *collection, CollectionCursor *cursor);

// -0 is stored as 0.
static inline Value canonical_key(Value key) {
  return is_double(key) ? value_from_number(as_double(key) + 0.0) : key;
}

typedef struct {
  Object object;
  Collection *collection; // NULL once it is done
  CollectionCursor cursor;
  uint8_t kind; // an IterationKind
} CollectionIterator;

extern const ObjectClass map_iterator_class, set_iterator_class;

// For the constructors, weak ones too: passes what the iterable yields to the object's `add`, or
// as entries to its `set`.
MUST_USE Value add_from_iterable(Value object, Value iterable, bool takes_entries);

enum { VALUE_GIVEN, VALUE_COMPUTED }; // the variants of getOrInsert

extern const Member set_algebra[];
