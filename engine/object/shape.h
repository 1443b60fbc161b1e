// A shape gives an object's class, prototype, and the keys and attributes of its properties.
// Property number i lives in the object's slot i.
//
// Objects built alike share shapes, which form trees of transitions. Prototypes, the global object,
// constructors and objects used as tables each have a unique shape instead. To a cache both kinds
// are immutable: a unique shape that a cache has seen is replaced, not edited.
#pragma once

#include "object/key.h"
#include "object/watch.h"

typedef uint8_t PropertyFlags;
enum {
  PROPERTY_WRITABLE = 1,
  PROPERTY_ENUMERABLE = 2,
  PROPERTY_CONFIGURABLE = 4,
  PROPERTY_ACCESSOR = 8, // the slot holds an Accessor
  PROPERTY_BINDING = 16, // the slot holds a Binding with the value: the global object's data
  // Unique shapes count overwrites, up to three. Until then a property counts as constant.
  PROPERTY_OVERWRITE = 32,
  PROPERTY_MUTABLE = 96,

  PROPERTY_ATTRIBUTES = 7,
  PROPERTY_DEFAULT = PROPERTY_WRITABLE | PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE,
  PROPERTY_HIDDEN = PROPERTY_WRITABLE | PROPERTY_CONFIGURABLE, // as built-in methods are
};

static inline bool property_is_mutable(PropertyFlags flags) {
  return (flags & PROPERTY_MUTABLE) == PROPERTY_MUTABLE;
}

// Keys in order of creation. Shapes along one line of transitions share a table, and each sees its
// first `property_count` entries. A deleted entry's key is KEY_NONE.
typedef struct PropertyTable {
  Cell cell;
  ValueArray *keys;
  PropertyFlags *flags;
  uint32_t *buckets; // entry numbers plus one; NULL in a small table
  uint32_t count, deleted, bucket_mask;
} PropertyTable;

enum {
  SHAPE_UNIQUE = 1 << 0,
  SHAPE_CACHED = 1 << 1, // unique, and seen by a cache
  SHAPE_NOT_EXTENSIBLE = 1 << 2,
  SHAPE_SPARSE = 1 << 3,           // elements are kept as properties, never densely
  SHAPE_HAS_INDEX_KEYS = 1 << 4,   // some property's key is or was an index
  SHAPE_EXOTIC = 1 << 5,           // the class intercepts some keys
  SHAPE_LAZY = 1 << 6,             // a function whose length, name and prototype are not made yet
  SHAPE_GLOBAL = 1 << 7,           // data properties live in Bindings
  SHAPE_READ_ONLY_LENGTH = 1 << 8, // an array; it is sparse too
  SHAPE_STALE = 1 << 9,            // unique, and replaced: no object has it any more
  SHAPE_PROTOTYPE = 1 << 10,       // unique and sparse
  SHAPE_LEFT = 1 << 11,            // shared, and some object has left it or may: see below
};

enum { SHAPE_MAX_INLINE_SLOTS = 61, SHAPE_MAX_SHARED_PROPERTIES = 1020 };

typedef struct ObjectClass ObjectClass;

struct Shape {
  Cell cell;
  Object *prototype; // or NULL
  const ObjectClass *class;
  PropertyTable *table;
  Shape *parent;     // shared: before the last transition
  Key key;           // shared: what that transition added
  Cell *transitions; // shared: one Shape or a hash table of them. Unique: its heirs' root shapes.
  Watch *watch;      // unique: see object_watch. Shared: see shape_stability_watch.
  ValueArray *enum_keys; // the for-in cache
  uint32_t property_count;
  uint16_t flags;
  uint16_t transition_count;
  uint8_t inline_capacity;     // only plain objects have inline slots
  uint8_t constructions_left;  // in a constructor's root shape: before inline_capacity is final
  uint8_t expected_properties; // there too: the least that inline_capacity may become
  uint8_t quiet_reads;         // unique: megamorphic reads since it last changed
  uint8_t label;               // with `key`, names the last transition
};

ALWAYS_INLINE uint32_t shape_id(const Shape *shape) {
  return (uint32_t)((char *)shape - heap.base);
}
ALWAYS_INLINE Shape *shape_from_id(uint32_t id) { return (Shape *)(heap.base + id); }
// Strings, symbols and BigInts have shapes too, so that one comparison checks any cell.
ALWAYS_INLINE Shape *shape_of(const void *cell) {
  return shape_from_id(((const Cell *)cell)->shape_id);
}

// To be called by whoever keeps a fact about the shape for later.
static inline void shape_note_cached(Shape *shape) {
  if (shape->flags & SHAPE_UNIQUE) shape->flags |= SHAPE_CACHED;
}

enum { SLOT_NONE = -1 };

int32_t shape_find(const Shape *shape, Key key); // the slot, or SLOT_NONE
static inline Key shape_key(const Shape *shape, uint32_t slot) {
  return key_unpack(shape->table->keys->items[slot]);
}
static inline PropertyFlags shape_flags(const Shape *shape, uint32_t slot) {
  return shape->table->flags[slot];
}

// The shared shape without properties. `prototype` may be NULL.
Shape *shape_root(const ObjectClass *class, Object *prototype, uint32_t inline_capacity);
// The shared shape with one more property, whose key is no index; NULL if there would be too many.
Shape *shape_add(Shape *shape, Key key, PropertyFlags flags);
// The same for a key from the program's text, which is given more chances.
Shape *shape_add_named(Shape *shape, Key key);
// False if adding this computed key suggests that the object is a table, and should be unique.
bool shape_suits_computed_key(const Shape *shape, Key key);
String *shape_constructor_name(const Shape *shape); // or NULL
// A shared shape is stable until it gets a transition, or an object leaves it in any other way.
// Till then, whatever had it once still has it.
static inline bool shape_is_stable(const Shape *shape) {
  return !(shape->flags & (SHAPE_UNIQUE | SHAPE_LEFT));
}
Watch *shape_stability_watch(Shape *shape);
void shape_note_left(Shape *shape);

// As "{x, y}" or "Point {x, y}", for people.
void shape_describe(Text *text, const Shape *shape);
