// Objects' storage: slots for properties, and dense elements. Nothing here runs JavaScript or
// consults a class's hooks; runtime/property.h has the language's operations.
#pragma once

#include "object/shape.h"

struct Object {
  Cell cell;
  ValueArray *slots;    // the slots past the shape's inline capacity
  ValueArray *elements; // writable, enumerable and configurable; a hole is an absent element
  // A plain object's inline slots follow. Other classes put their own fields here.
};

// Elements at and past `length` are holes. `length` may exceed the elements' capacity.
struct Array {
  Object object;
  uint32_t length;
};

typedef struct Accessor {
  Cell cell;
  Value getter, setter; // undefined when absent; never changed once made
} Accessor;

// Which fields a descriptor has.
enum {
  HAS_WRITABLE = PROPERTY_WRITABLE,
  HAS_ENUMERABLE = PROPERTY_ENUMERABLE,
  HAS_CONFIGURABLE = PROPERTY_CONFIGURABLE,
  HAS_VALUE = 8,
  HAS_GETTER = 16,
  HAS_SETTER = 32,
};

typedef struct PropertyDescriptor {
  Value value, getter, setter;
  uint8_t has;
  PropertyFlags attributes; // of the three, those that are present and true
} PropertyDescriptor;

// A class of objects, and where it departs from ordinary behaviour. A NULL hook means ordinary.
// The hooks match the functions of runtime/property.h.
struct ObjectClass {
  const char *name; // "Date"
  CellKind kind;
  uint16_t size;
  uint8_t traced; // TRACE_THROUGH its last reference; `elements` at least

  // The six hooks that take a key see only keys for which this holds, and no private symbol. It is
  // required with them. A class that intercepts indices has no dense elements.
  bool (*intercepts)(Key key);
  Value (*get_own)(Object *object, Key key, PropertyDescriptor *found);
  Value (*define_own)(Object *object, Key key, const PropertyDescriptor *descriptor);
  Value (*has)(Object *object, Key key);
  Value (*get)(Object *object, Key key, Value receiver);
  Value (*set)(Object *object, Key key, Value value, Value receiver);
  Value (*remove)(Object *object, Key key);

  Value (*own_keys)(Object *object, ValueList *keys);
  Value (*get_prototype)(Object *object);
  Value (*set_prototype)(Object *object, Object *prototype);
  Value (*is_extensible)(Object *object);
  Value (*prevent_extensions)(Object *object);

  // For CELL_CALLABLE_PROXY. new_target is undefined in a call.
  Value (*call)(Object *object, Value this, uint32_t argc, Value *argv, Value new_target);
};

// Starts an ObjectClass: {CLASS_LAYOUT("Date", Date, object.elements), .get = ...}.
#define CLASS_LAYOUT(class_name, Type, last_reference)                                             \
  CLASS_LAYOUT_OF_KIND(CELL_INSTANCE, class_name, Type, last_reference)
#define CLASS_LAYOUT_OF_KIND(cell_kind, class_name, Type, last_reference)                          \
  .name = class_name, .kind = cell_kind, .size = sizeof(Type),                                     \
  .traced = TRACE_THROUGH(Type, last_reference)

// In an object's cell.flags.
enum { OBJECT_IS_CONSTRUCTOR = 1 };

enum { OBJECT_USUAL_INLINE_SLOTS = 5 }; // when nothing tells how many will be needed

extern const ObjectClass plain_class;

static inline bool is_instance(Value value, const ObjectClass *class) {
  return is_object(value) && shape_of(as_cell(value))->class == class;
}

// Whether the class's hooks apply to the key.
static inline bool shape_intercepts(const Shape *shape, Key key) {
  return shape->flags & SHAPE_EXOTIC && !key_is_private(key) && shape->class->intercepts(key);
}

static inline size_t object_size(const Shape *shape) {
  return shape->class->size + shape->inline_capacity * sizeof(Value);
}
static inline Cell object_header(const Shape *shape) {
  return (Cell){shape_id(shape), shape->class->kind, 0, shape->class->traced, AGE_YOUNG};
}

// Room is made for the shape's properties, which the caller must then fill. The class's own fields
// are zero.
void *object_allocate(Shape *shape);
Object *object_new(void); // {}
void *object_new_of_class(const ObjectClass *class, Object *prototype);
Accessor *accessor_new(Value getter, Value setter);

ALWAYS_INLINE Value *object_inline_slots(const Object *object) { return (Value *)(object + 1); }

// For a shape that is the target of a transition from the object's own, which is thus not stable.
ALWAYS_INLINE void object_follow_transition(Object *object, const Shape *shape) {
  HEAP_STORE(object, cell.shape_id, shape_id(shape));
}

static inline void object_set_shape(Object *object, const Shape *shape) {
  shape_note_left(shape_of(object));
  object_follow_transition(object, shape);
}

// Makes sure that `object->slots` has an item at `index`.
void object_reserve_slot(Object *object, uint32_t index);

// A slot's raw content: an Accessor or a Binding where the flags say so.
static inline Value object_slot(const Object *object, uint32_t slot) {
  uint32_t inline_capacity = shape_of(object)->inline_capacity;
  return slot < inline_capacity ? object_inline_slots(object)[slot]
                                : object->slots->items[slot - inline_capacity];
}
// Raw too, and unseen by watches: for objects with shared shapes.
void object_set_slot(Object *object, uint32_t slot, Value content);
// Gives the object a shape that shape_add made from its own, and fills the new slot.
void object_transition(Object *object, Shape *next, Value content);

// The slot of an own property that is not a dense element, or SLOT_NONE. It may change the shape.
int32_t object_find(Object *object, Key key);
// A data property's value, through its Binding if it has one.
Value object_read(const Object *object, uint32_t slot);
void object_write(Object *object, uint32_t slot, Value value);
// The value of an own data property or element; the hole if there is none.
Value object_own_value(Object *object, Key key);

// Adds or replaces an own property or element, without any check. With PROPERTY_ACCESSOR, `value`
// is an Accessor. An array's length grows to cover an index.
void object_put(Object *object, Key key, Value value, PropertyFlags flags);
void object_remove(Object *object, Key key);
void object_change_prototype(Object *object, Object *prototype);
// Copies all properties at once if the target has none and the source has only enumerable data.
bool object_try_copy_layout(Object *empty, const Object *source);
void object_forbid_extension(Object *object);
// Clears attributes on all own properties and elements, private ones aside.
void object_clear_attributes(Object *object, PropertyFlags attributes);
void object_add_shape_flags(Object *object, uint16_t flags);
void object_make_unique(Object *object);
void object_make_sparse(Object *object);
void object_make_prototype(Object *object);

// Valid until the object, which must have a unique shape, or one of its prototypes gains, loses or
// redefines a property, overwrites a constant one, or changes prototype.
Watch *object_watch(Object *object);
// The value of an own data property that object_watch guards; else the hole.
Value object_constant(Object *object, Key key);

// The dense element, or the hole.
ALWAYS_INLINE Value object_element(const Object *object, uint32_t index) {
  return index < object->elements->capacity ? object->elements->items[index] : VALUE_HOLE;
}
// The object must not be sparse; `capacity` is at most VALUE_ARRAY_MAX_CAPACITY.
void object_reserve_elements(Object *object, uint32_t capacity);
// Makes room for `index`, which is below that limit, and for more to come.
void object_grow_elements(Object *object, uint32_t index);
// Whether no prototype can supply or intercept an element.
bool shape_inherits_no_elements(const Shape *shape);
