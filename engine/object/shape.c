#include "object/function.h"
#include "object/property_table.h"
#include "object/transitions.h"

enum {
  // Keys that come from data can branch without end. Keys in a program's text cannot, and still get
  // shapes when data has used up its share.
  MAX_COMPUTED_KEY_TRANSITIONS = 64,
  MAX_COMPUTED_KEY_PROPERTIES = 24,
  MAX_TRANSITIONS = 2048,
  MAX_PROPERTIES = 128,
  MAX_NAMED_TRANSITIONS = 32768,
};

Shape *shape_new(const ObjectClass *class, Object *prototype, uint32_t inline_capacity) {
  if (prototype) object_make_prototype(prototype);
  Shape *shape = heap_allocate(
      sizeof *shape, (Cell){.kind = CELL_SHAPE, .traced = TRACE_THROUGH(Shape, enum_keys)});
  shape->class = class;
  shape->prototype = prototype;
  shape->inline_capacity = (uint8_t)MIN(inline_capacity, SHAPE_MAX_INLINE_SLOTS);
  if (class->intercepts) shape->flags = SHAPE_EXOTIC;
  if (class->intercepts && class->intercepts(key_from_index(0)))
    shape->flags |= SHAPE_SPARSE | SHAPE_HAS_INDEX_KEYS;
  return shape;
}

Shape *shape_clone(const Shape *shape) {
  Shape *clone = heap_allocate(
      sizeof *clone, (Cell){.kind = CELL_SHAPE, .traced = TRACE_THROUGH(Shape, enum_keys)});
  clone->class = shape->class;
  clone->prototype = shape->prototype;
  clone->table = shape->table;
  clone->property_count = shape->property_count;
  clone->flags = shape->flags & ~SHAPE_LEFT;
  clone->inline_capacity = shape->inline_capacity;
  return clone;
}

Watch *shape_stability_watch(Shape *shape) {
  if (!shape->watch) HEAP_STORE(shape, watch, watch_new());
  return shape->watch;
}

void shape_note_left(Shape *shape) {
  if (!shape_is_stable(shape)) return;
  shape->flags |= SHAPE_LEFT;
  watch_invalidate(shape->watch, "an object left a shape that none had left before");
}

// A shape's `key` and `label` name the transition that leads to it: a property and its flags,
// KEY_NONE and shape flags, or, from a prototype to a root, a class and an inline capacity.

static Value *find_bucket(ValueArray *table, Key key, uint8_t label) {
  for (uint32_t i = key_hash(key) + label;; i++) {
    Value *bucket = &table->items[i & (table->capacity - 1)];
    const Shape *target = as_pointer(*bucket);
    if (!target || (key_equal(target->key, key) && target->label == label)) return bucket;
  }
}

static Shape *find_transition(const Shape *from, Key key, uint8_t label) {
  if (from->transition_count > 1)
    return as_pointer(*find_bucket((ValueArray *)from->transitions, key, label));
  Shape *only = (Shape *)from->transitions;
  return only && key_equal(only->key, key) && only->label == label ? only : NULL;
}

// The targets of a shape's transitions, among holes.
static Value *transition_targets(Shape *shape, uint32_t *count) {
  ValueArray *table = (ValueArray *)shape->transitions;
  *count = shape->transition_count > 1 ? table->capacity : shape->transition_count;
  return shape->transition_count > 1 ? table->items : (Value *)&shape->transitions;
}

static void place_in_table(ValueArray *table, const Shape *target) {
  *find_bucket(table, target->key, target->label) = value_of(target);
  heap_write_barrier(table);
}

static Shape *add_transition(Shape *from, Key key, uint8_t label, Shape *target) {
  shape_note_left(from);
  target->key = key;
  target->label = label;
  uint32_t capacity;
  Value *old = transition_targets(from, &capacity);
  if (!from->transition_count) {
    HEAP_STORE(from, transitions, &target->cell);
  } else if (from->transition_count < capacity / 2) {
    place_in_table((ValueArray *)from->transitions, target);
  } else {
    ValueArray *table = value_array_new(MAX(capacity * 2, 8));
    for (uint32_t i = 0; i < capacity; i++)
      if (!is_hole(old[i])) place_in_table(table, as_pointer(old[i]));
    place_in_table(table, target);
    HEAP_STORE(from, transitions, &table->cell);
  }
  from->transition_count++;
  return target;
}

// Holds the roots that have no prototype to hold them.
static Shape *null_prototype_shape(void) {
  static Shape *holder;
  if (!holder) {
    heap_add_roots(&holder, sizeof holder);
    holder = shape_new(&plain_class, NULL, 0);
  }
  return holder;
}

Shape *shape_root(const ObjectClass *class, Object *prototype, uint32_t inline_capacity) {
  if (prototype) object_make_prototype(prototype);
  Shape *holder = prototype ? shape_of(prototype) : null_prototype_shape();
  Key key = {(uintptr_t) class};
  // Cells are multiples of the granule, and an odd count of slots fills one.
  uint8_t capacity = class == &plain_class ? MIN(inline_capacity | 1, SHAPE_MAX_INLINE_SLOTS) : 0;
  Shape *root = find_transition(holder, key, capacity);
  return root ? root : add_transition(holder, key, capacity, shape_new(class, prototype, capacity));
}

static Shape *add_property(Shape *shape, Key key, PropertyFlags flags, bool is_named) {
  Shape *next = find_transition(shape, key, flags);
  if (next) return next;
  uint32_t count = shape->property_count;
  if (count >= (is_named ? SHAPE_MAX_SHARED_PROPERTIES : MAX_PROPERTIES) ||
      shape->transition_count >= (is_named ? MAX_NAMED_TRANSITIONS : MAX_TRANSITIONS))
    return NULL;
  next = shape_clone(shape);
  next->parent = shape;
  if (!shape->table || shape->table->count != count)
    next->table = table_copy(shape->table, count, count + 2);
  table_append(next->table, key, flags);
  next->property_count++;
  return add_transition(shape, key, flags, next);
}

Shape *shape_add(Shape *shape, Key key, PropertyFlags flags) {
  return add_property(shape, key, flags, false);
}

Shape *shape_add_named(Shape *shape, Key key) {
  return add_property(shape, key, PROPERTY_DEFAULT, true);
}

bool shape_suits_computed_key(const Shape *shape, Key key) {
  return (shape->property_count < MAX_COMPUTED_KEY_PROPERTIES &&
          shape->transition_count < MAX_COMPUTED_KEY_TRANSITIONS) ||
         find_transition(shape, key, PROPERTY_DEFAULT);
}

Shape *shape_with_flags(Shape *shape, uint8_t flags) {
  if ((shape->flags & flags) == flags) return shape;
  Shape *next = find_transition(shape, KEY_NONE, flags);
  if (next) return next;
  next = shape_clone(shape);
  next->parent = shape;
  next->flags |= flags;
  return add_transition(shape, KEY_NONE, flags, next);
}

Shape *shape_replay(const Shape *shape, Shape *root, const PropertyFlags *flags) {
  for (uint32_t slot = 0; root && slot < shape->property_count; slot++)
    root = shape_add(root, shape_key(shape, slot), flags[slot]);
  return root ? shape_with_flags(root, shape->flags & (SHAPE_NOT_EXTENSIBLE | SHAPE_SPARSE)) : NULL;
}

Shape *shape_tree_root(Shape *shape) {
  while (shape->parent) shape = shape->parent;
  return shape;
}

// Trees are no deeper than a shared shape has properties and flags.
static uint32_t most_properties(Shape *shape) {
  uint32_t most = shape->property_count, count;
  Value *targets = transition_targets(shape, &count);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t below = is_hole(targets[i]) ? 0 : most_properties(as_pointer(targets[i]));
    most = MAX(most, below);
  }
  return most;
}

static void set_inline_capacity(Shape *shape, uint8_t capacity) {
  shape->inline_capacity = capacity;
  uint32_t count;
  Value *targets = transition_targets(shape, &count);
  for (uint32_t i = 0; i < count; i++)
    if (!is_hole(targets[i])) set_inline_capacity(as_pointer(targets[i]), capacity);
}

// No property moves: each that was inline still is. The first instances just stay larger.
void shape_finish_sizing(Shape *instance_shape) {
  if (!instance_shape->constructions_left) return;
  instance_shape->constructions_left = 0;
  uint32_t needed = most_properties(instance_shape);
  needed = MAX(needed, instance_shape->expected_properties) | 1;
  if (needed < instance_shape->inline_capacity)
    set_inline_capacity(instance_shape, (uint8_t)needed);
}

String *shape_constructor_name(const Shape *shape) {
  for (Object *holder = shape->prototype; holder; holder = shape_of(holder)->prototype) {
    Value constructor = object_own_value(holder, KEY("constructor"));
    if (!is_hole(constructor) && is_function(constructor))
      return shared_display_name(as_function(constructor)->shared);
  }
  return NULL;
}

void shape_describe(Text *text, const Shape *shape) {
  enum { MOST_SHOWN = 12 };
  if (shape->class->kind < CELL_OBJECT) {
    text_add(text, shape->class->name);
    return;
  }
  String *name = shape_constructor_name(shape);
  if (name && name->length && !string_equals_ascii(name, "Object")) {
    text_add_chars(text, string_chars(name));
    if (!shape->property_count && shape->class != &plain_class) return;
    text_add_char(text, ' ');
  }
  text_add_char(text, '{');
  for (uint32_t slot = 0, shown = 0; slot < shape->property_count && shown <= MOST_SHOWN; slot++) {
    if (!shape_key(shape, slot).bits) continue;
    if (shown) text_add(text, ", ");
    if (shown++ == MOST_SHOWN)
      text_add(text, "...");
    else
      text_add_key(text, shape_key(shape, slot));
  }
  text_add_char(text, '}');
}
