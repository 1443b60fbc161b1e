// Map, Set and their iterators. A method's variant tells which of the two it belongs to.
#include "builtins/collections/collection.h"
#include "builtins/install.h"

enum { ON_MAP = 0, ON_SET = 0x80 };

const ObjectClass map_iterator_class = {
    CLASS_LAYOUT("Map Iterator", CollectionIterator, cursor.entries)};
const ObjectClass set_iterator_class = {
    CLASS_LAYOUT("Set Iterator", CollectionIterator, cursor.entries)};

#define BY_KIND(for_map, for_set) (VARIANT & ON_SET ? (for_set) : (for_map))
#define THIS_COLLECTION() THIS(Collection, BY_KIND(&map_class, &set_class))

// Constructing

typedef struct {
  Value object, adder;
} Adding;

static Value add_item(Value item, void *data) {
  const Adding *adding = data;
  return call(adding->adder, adding->object, 1, &item);
}

static Value add_entry(Value entry, void *data) {
  const Adding *adding = data;
  Value pair[2];
  TRY(entry_read(entry, &pair[0], &pair[1]));
  return call(adding->adder, adding->object, 2, pair);
}

Value add_from_iterable(Value object, Value iterable, bool takes_entries) {
  if (is_nullish(iterable)) return object;
  Adding adding = {object, TRY(value_get(object, takes_entries ? KEY("set") : KEY("add")))};
  TRY(require_callable(adding.adder));
  TRY(iterate(iterable, takes_entries ? add_entry : add_item, &adding));
  return object;
}

BUILTIN(collection_construct) {
  TRY(require_new(callee, new_target));
  Object *prototype = BY_KIND(vm.intrinsics.map_prototype, vm.intrinsics.set_prototype);
  if (as_function(new_target) != callee)
    prototype = as_object(TRY(prototype_from_constructor(new_target, prototype)));
  Collection *collection = collection_new(BY_KIND(&map_class, &set_class), prototype);
  return add_from_iterable(value_of(collection), ARG(0), VARIANT == ON_MAP);
}

static Value map_group(void *groups, Value key) {
  Value group = collection_get(groups, key);
  if (is_hole(group)) TRY(collection_put(groups, key, group = value_of(array_new(0))));
  return group;
}

BUILTIN(map_group_by) { return group_by(ARG(0), ARG(1), map_group, map_object_new()); }

// Methods

BUILTIN(map_get) { return hole_as_undefined(collection_get(THIS(Collection, &map_class), ARG(0))); }
BUILTIN(map_set) { return collection_put(THIS(Collection, &map_class), ARG(0), ARG(1)); }
BUILTIN(set_add) { return collection_put(THIS(Collection, &set_class), ARG(0), VALUE_UNDEFINED); }
BUILTIN(either_has) { return value_from_bool(collection_has(THIS_COLLECTION(), ARG(0))); }
BUILTIN(either_delete) { return value_from_bool(collection_delete(THIS_COLLECTION(), ARG(0))); }
BUILTIN(either_size) { return value_from_int32((int32_t)THIS_COLLECTION()->size); }

BUILTIN(either_clear) {
  collection_clear(THIS_COLLECTION());
  return VALUE_UNDEFINED;
}

BUILTIN(map_get_or_insert) {
  Collection *map = THIS(Collection, &map_class);
  if (VARIANT == VALUE_COMPUTED) TRY(require_callable(ARG(1)));
  Value key = canonical_key(ARG(0)), value = collection_get(map, key);
  if (!is_hole(value)) return value;
  value = VARIANT == VALUE_COMPUTED ? TRY(call(argv[1], VALUE_UNDEFINED, ARGUMENTS(key))) : ARG(1);
  TRY(collection_put(map, key, value));
  return value;
}

BUILTIN(either_for_each) {
  const Collection *collection = THIS_COLLECTION();
  TRY(require_callable(ARG(0)));
  CollectionCursor cursor = {0};
  for (const Value *entry; (entry = collection_next(collection, &cursor));)
    TRY(call(argv[0], ARG(1), ARGUMENTS(entry[collection->width - 1], entry[0], this)));
  return VALUE_UNDEFINED;
}

// Iterators

BUILTIN(make_iterator) {
  Collection *collection = THIS_COLLECTION();
  CollectionIterator *iterator =
      BY_KIND(object_new_of_class(&map_iterator_class, vm.intrinsics.map_iterator_prototype),
              object_new_of_class(&set_iterator_class, vm.intrinsics.set_iterator_prototype));
  iterator->collection = collection;
  iterator->kind = VARIANT & ~ON_SET;
  return value_of(iterator);
}

// The hole when done.
static Value iterator_step(CollectionIterator *iterator) {
  const Collection *collection = iterator->collection;
  const Entries *before = iterator->cursor.entries;
  const Value *entry = collection ? collection_next(collection, &iterator->cursor) : NULL;
  if (!entry) {
    iterator->collection = NULL;
    iterator->cursor.entries = NULL;
    return VALUE_HOLE;
  }
  if (iterator->cursor.entries != before) heap_write_barrier(iterator);
  Value key = entry[0], value = entry[collection->width - 1];
  return iterator->kind == ITERATE_VALUES ? value
         : iterator->kind == ITERATE_KEYS ? key
                                          : entry_new(key, value);
}

BUILTIN(iterator_next) {
  return step_result(
      iterator_step(THIS(CollectionIterator, BY_KIND(&map_iterator_class, &set_iterator_class))),
      new_target);
}

// The tables

#define COMMON_METHODS(on)                                                                         \
  METHOD_VARIANT("has", either_has, 1, on), METHOD_VARIANT("delete", either_delete, 1, on),        \
      METHOD_VARIANT("clear", either_clear, 0, on),                                                \
      METHOD_VARIANT("forEach", either_for_each, 1, on),                                           \
      ACCESSOR_VARIANT("size", either_size, NULL, on),                                             \
      METHOD_VARIANT("entries", make_iterator, 0, on | ITERATE_ENTRIES),                           \
      METHOD_VARIANT("values", make_iterator, 0, on | ITERATE_VALUES)

static const Member map_statics[] = {METHOD("groupBy", map_group_by, 2), SPECIES, {0}};
static const Member set_statics[] = {SPECIES, {0}};

static const Member map_methods[] = {
    METHOD("get", map_get, 1),
    METHOD("set", map_set, 2),
    METHOD_VARIANT("getOrInsert", map_get_or_insert, 2, VALUE_GIVEN),
    METHOD_VARIANT("getOrInsertComputed", map_get_or_insert, 2, VALUE_COMPUTED),
    COMMON_METHODS(ON_MAP),
    METHOD_VARIANT("keys", make_iterator, 0, ON_MAP | ITERATE_KEYS),
    ALIAS("@@iterator", "entries"),
    TAG("Map"),
    {0},
};

static const Member set_methods[] = {
    METHOD("add", set_add, 1),
    COMMON_METHODS(ON_SET),
    ALIAS("keys", "values"),
    ALIAS("@@iterator", "values"),
    TAG("Set"),
    {0},
};

static const Member map_iterator_methods[] = {
    ITERATOR_NEXT(iterator_next, ON_MAP), TAG("Map Iterator"), {0}};
static const Member set_iterator_methods[] = {
    ITERATOR_NEXT(iterator_next, ON_SET), TAG("Set Iterator"), {0}};

void collections_install(void) {
  ConstructorSpec map = {"Map",  collection_construct, 0,
                         ON_MAP, map_statics,          .methods = map_methods};
  ConstructorSpec set = {"Set",  collection_construct, 0,
                         ON_SET, set_statics,          .methods = set_methods};
  builtin_add_constructor(&map, vm.intrinsics.map_prototype);
  builtin_add_constructor(&set, vm.intrinsics.set_prototype);
  builtin_add_members(vm.intrinsics.set_prototype, "Set.prototype", set_algebra);
  builtin_add_members(vm.intrinsics.map_iterator_prototype, "Map Iterator", map_iterator_methods);
  builtin_add_members(vm.intrinsics.set_iterator_prototype, "Set Iterator", set_iterator_methods);
}
