// Adding, redefining and removing properties, and the changes of shape that follow.
#include "object/reshape.h"

#include "object/binding.h"
#include "object/function.h"
#include "object/property_table.h"
#include "object/transitions.h"

static bool is_unique(const Object *object) { return shape_of(object)->flags & SHAPE_UNIQUE; }

static void materialize(Object *object) {
  if (shape_of(object)->flags & SHAPE_LAZY) function_materialize((Function *)object);
}

void object_make_unique(Object *object) {
  materialize(object);
  if (is_unique(object)) return;
  Shape *shape = shape_clone(shape_of(object));
  shape->flags |= SHAPE_UNIQUE;
  shape->table = table_copy(shape->table, shape->property_count, shape->property_count + 2);
  object_set_shape(object, shape);
}

static Shape *replace_cached_shape(Object *object) {
  Shape *old = shape_of(object), *shape = shape_clone(old);
  shape->flags &= ~SHAPE_CACHED;
  shape->transitions = old->transitions;
  shape->transition_count = old->transition_count;
  old->flags |= SHAPE_STALE;
  object_set_shape(object, shape);
  return shape;
}

Shape *object_edit_shape(Object *object, Key key, const char *event) {
  object_make_unique(object);
  Shape *shape = shape_of(object);
  if (key.bits)
    watch_invalidate_because(shape->watch, "the property `", key, event);
  else
    watch_invalidate(shape->watch, event);
  shape->enum_keys = NULL;
  shape->quiet_reads = 0;
  return shape->flags & SHAPE_CACHED ? replace_cached_shape(object) : shape;
}

void object_add_shape_flags(Object *object, uint16_t flags) {
  materialize(object);
  if ((shape_of(object)->flags & flags) == flags) return;
  if (!is_unique(object) && flags <= UINT8_MAX)
    object_set_shape(object, shape_with_flags(shape_of(object), (uint8_t)flags));
  else
    object_edit_shape(object, KEY_NONE, "an object changed its kind")->flags |= flags;
}

void object_make_prototype(Object *object) {
  if (shape_of(object)->flags & SHAPE_PROTOTYPE) return;
  object_make_unique(object);
  object_add_shape_flags(object, SHAPE_PROTOTYPE);
  // With its elements as properties, a prototype's watch notices when it gains one.
  object_make_sparse(object);
}

// The global object keeps its data in bindings.
static Value wrap_content(const Shape *shape, Key key, Value value, PropertyFlags *flags) {
  if (!(shape->flags & SHAPE_GLOBAL) || *flags & PROPERTY_ACCESSOR) return value;
  *flags |= PROPERTY_BINDING;
  return value_of(binding_new(key, value, !(*flags & PROPERTY_WRITABLE)));
}

void object_add_entry(Object *object, Key key, Value value, PropertyFlags flags) {
  if (!is_unique(object) && !key_is_index(key)) {
    Shape *next = shape_add(shape_of(object), key, flags);
    if (next) return object_transition(object, next, value);
  }
  Shape *shape = object_edit_shape(object, key, "` was added");
  object_set_slot(object, shape->property_count, wrap_content(shape, key, value, &flags));
  table_append(shape->table, key, flags);
  shape->property_count++;
  if (key_is_index(key)) shape->flags |= SHAPE_HAS_INDEX_KEYS;
}

// Moves an object with a shared shape to the one with these attributes and this root, if there is
// one.
static bool try_replay(Object *object, Shape *root, const PropertyFlags *flags) {
  Shape *shape = shape_replay(shape_of(object), root, flags);
  if (shape) object_set_shape(object, shape);
  return shape;
}

static bool try_change_shared_flags(Object *object, uint32_t slot, PropertyFlags changed) {
  Shape *shape = shape_of(object);
  if (shape_flags(shape, slot) == changed) return true;
  PropertyFlags flags[SHAPE_MAX_SHARED_PROPERTIES];
  memcpy(flags, shape->table->flags, shape->property_count);
  flags[slot] = changed;
  return try_replay(object, shape_tree_root(shape), flags);
}

static void retire_binding(const Object *object, uint32_t slot) {
  if (shape_flags(shape_of(object), slot) & PROPERTY_BINDING)
    binding_retire(as_pointer(object_slot(object, slot)));
}

static void redefine(Object *object, uint32_t slot, Value value, PropertyFlags flags) {
  PropertyFlags old =
      shape_flags(shape_of(object), slot) & (PROPERTY_ATTRIBUTES | PROPERTY_ACCESSOR);
  if (old == flags && !(flags & PROPERTY_ACCESSOR)) return object_write(object, slot, value);
  if (is_unique(object) || !try_change_shared_flags(object, slot, flags)) {
    Key key = shape_key(shape_of(object), slot);
    Shape *shape = object_edit_shape(object, key, "` was redefined");
    retire_binding(object, slot);
    value = wrap_content(shape, key, value, &flags);
    shape->table->flags[slot] = flags;
  }
  object_set_slot(object, slot, value);
}

void object_put(Object *object, Key key, Value value, PropertyFlags flags) {
  if (key_is_index(key)) {
    bool is_dense = elements_try_put(object, key_index(key), value, flags);
    Array *array = (Array *)object;
    if (object->cell.kind == CELL_ARRAY) array->length = MAX(array->length, key_index(key) + 1);
    if (is_dense) return;
  }
  int32_t slot = object_find(object, key);
  if (slot != SLOT_NONE && shape_of(object)->flags & SHAPE_LAZY) {
    materialize(object);
    slot = object_find(object, key);
  }
  if (slot != SLOT_NONE) return redefine(object, slot, value, flags);
  object_add_entry(object, key, value, flags);
  if (key_is_index(key) && table_is_full(shape_of(object)->table)) elements_try_make_dense(object);
}

void object_compact(Object *object) {
  Shape *shape = shape_of(object);
  const PropertyTable *old = shape->table;
  PropertyTable *table = table_copy(NULL, 0, (old->count - old->deleted) * 2);
  for (uint32_t slot = 0; slot < old->count; slot++) {
    if (is_hole(old->keys->items[slot])) continue;
    object_set_slot(object, table->count, object_slot(object, slot));
    table_append(table, shape_key(shape, slot), old->flags[slot]);
  }
  for (uint32_t slot = table->count; slot < old->count; slot++)
    object_set_slot(object, slot, VALUE_HOLE);
  shape->property_count = table->count;
  HEAP_STORE(shape, table, table);
}

void object_remove(Object *object, Key key) {
  if (key_is_index(key) && key_index(key) < object->elements->capacity) {
    object->elements->items[key_index(key)] = VALUE_HOLE;
    return;
  }
  materialize(object);
  int32_t slot = object_find(object, key);
  if (slot == SLOT_NONE) return;
  retire_binding(object, slot);
  object_set_slot(object, slot, VALUE_HOLE);
  Shape *shape = shape_of(object);
  if (shape->parent && key_equal(shape->key, key)) return object_set_shape(object, shape->parent);
  PropertyTable *table = object_edit_shape(object, key, "` was deleted")->table;
  table->keys->items[slot] = VALUE_HOLE;
  table->flags[slot] = 0;
  if (++table->deleted > table->count / 2 + 4) object_compact(object);
}

void object_change_prototype(Object *object, Object *prototype) {
  materialize(object);
  if (prototype) object_make_prototype(prototype);
  Shape *shape = shape_of(object);
  if (!is_unique(object)) {
    Shape *root = shape_root(shape->class, prototype, shape->inline_capacity);
    if (root->inline_capacity == shape->inline_capacity &&
        try_replay(object, root, shape->table ? shape->table->flags : NULL))
      return;
  }
  shape = object_edit_shape(object, KEY_NONE, "an object's prototype was replaced");
  HEAP_STORE(shape, prototype, prototype);
}

bool object_try_copy_layout(Object *empty, const Object *source) {
  const Shape *model = shape_of(source);
  Shape *shape = shape_of(empty);
  if (shape->property_count || shape->flags ||
      model->flags & ~SHAPE_NOT_EXTENSIBLE & ~SHAPE_SPARSE || source->elements->capacity)
    return false;
  for (uint32_t slot = 0; slot < model->property_count; slot++) {
    Key key = shape_key(model, slot);
    if ((shape_flags(model, slot) & (PROPERTY_ENUMERABLE | PROPERTY_ACCESSOR)) !=
            PROPERTY_ENUMERABLE ||
        key_is_private(key) || !(shape = shape_add(shape, key, PROPERTY_DEFAULT)))
      return false;
  }
  if (shape->property_count > shape->inline_capacity)
    HEAP_STORE(empty, slots, value_array_new(shape->property_count - shape->inline_capacity));
  object_set_shape(empty, shape);
  for (uint32_t slot = 0; slot < model->property_count; slot++)
    object_set_slot(empty, slot, object_slot(source, slot));
  return true;
}

void object_forbid_extension(Object *object) {
  object_make_sparse(object);
  object_add_shape_flags(object, SHAPE_NOT_EXTENSIBLE);
}

static PropertyFlags without(const Shape *shape, uint32_t slot, PropertyFlags attributes) {
  Key key = shape_key(shape, slot);
  return shape_flags(shape, slot) & ~(key.bits && key_is_private(key) ? 0 : attributes);
}

void object_clear_attributes(Object *object, PropertyFlags attributes) {
  object_make_sparse(object);
  Shape *shape = shape_of(object);
  if (!is_unique(object)) {
    PropertyFlags flags[SHAPE_MAX_SHARED_PROPERTIES];
    for (uint32_t slot = 0; slot < shape->property_count; slot++)
      flags[slot] = without(shape, slot, attributes);
    if (try_replay(object, shape_tree_root(shape), flags)) return;
  }
  shape = object_edit_shape(object, KEY_NONE, "an object was sealed or frozen");
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    PropertyFlags flags = without(shape, slot, attributes);
    if (flags & PROPERTY_BINDING)
      redefine(object, slot, object_read(object, slot), flags & PROPERTY_ATTRIBUTES);
    else
      shape->table->flags[slot] = flags;
  }
}
