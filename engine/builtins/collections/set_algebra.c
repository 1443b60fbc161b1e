// The methods that combine a Set with any object that has `size`, `has` and `keys`. Where either
// side could be walked, the smaller one is.
#include "builtins/collections/collection.h"

typedef struct {
  Value object, has, keys;
  double size;
} SetLike;

static Value set_like_from(Value object, SetLike *other) {
  if (!is_object(object)) return throw_type_error("%s is not a set-like object", describe(object));
  double size = TRY_NUMBER(TRY(value_get(object, KEY("size"))));
  if (isnan(size)) return throw_type_error("The 'size' property must be a number");
  if (trunc(size) < 0) return throw_range_error("The 'size' property must not be negative");
  other->object = object;
  other->size = trunc(size);
  other->has = TRY(require_callable(TRY(value_get(object, KEY("has")))));
  return other->keys = require_callable(TRY(value_get(object, KEY("keys"))));
}

#define OTHER()                                                                                    \
  ({                                                                                               \
    SetLike other_;                                                                                \
    TRY(set_like_from(ARG(0), &other_));                                                           \
    other_;                                                                                        \
  })
#define OTHER_HAS(key) to_boolean(TRY(call(other.has, other.object, ARGUMENTS(key))))
#define OTHER_KEYS()                                                                               \
  ({                                                                                               \
    IteratorRecord keys_;                                                                          \
    TRY(iterator_open_with(other.object, other.keys, &keys_));                                     \
    keys_;                                                                                         \
  })

// The hole at the end.
static Value next_key(const Collection *set, CollectionCursor *cursor) {
  const Value *entry = collection_next(set, cursor);
  return entry ? *entry : VALUE_HOLE;
}

static Collection *copy_of(const Collection *set) {
  Collection *copy = set_object_new();
  collection_copy(copy, set);
  return copy;
}

static Value add(Collection *set, Value key) { return collection_put(set, key, VALUE_UNDEFINED); }

enum { UNION, SYMMETRIC_DIFFERENCE };

BUILTIN(set_merge) {
  const Collection *set = THIS(Collection, &set_class);
  SetLike other = OTHER();
  IteratorRecord keys = OTHER_KEYS();
  Collection *result = copy_of(set);
  for (Value key; !is_hole(key = TRY(iterator_next_value(&keys)));) {
    if (VARIANT == SYMMETRIC_DIFFERENCE && collection_has(set, key))
      collection_delete(result, key);
    else
      TRY(add(result, key));
  }
  return value_of(result);
}

BUILTIN(set_intersection) {
  const Collection *set = THIS(Collection, &set_class);
  SetLike other = OTHER();
  Collection *result = set_object_new();
  Value key;
  if (set->size <= other.size) {
    for (CollectionCursor cursor = {0}; !is_hole(key = next_key(set, &cursor));)
      if (OTHER_HAS(key)) TRY(add(result, key));
  } else {
    for (IteratorRecord keys = OTHER_KEYS(); !is_hole(key = TRY(iterator_next_value(&keys)));)
      if (collection_has(set, key)) TRY(add(result, key));
  }
  return value_of(result);
}

BUILTIN(set_difference) {
  const Collection *set = THIS(Collection, &set_class);
  SetLike other = OTHER();
  Collection *result = copy_of(set);
  Value key;
  if (set->size <= other.size) {
    for (CollectionCursor cursor = {0}; !is_hole(key = next_key(result, &cursor));)
      if (OTHER_HAS(key)) collection_delete(result, key);
  } else {
    for (IteratorRecord keys = OTHER_KEYS(); !is_hole(key = TRY(iterator_next_value(&keys)));)
      collection_delete(result, key);
  }
  return value_of(result);
}

// Whether the other's `has` gives `expected` for every key of the set.
static Value all_of_ours(const Collection *set, SetLike other, bool expected) {
  Value key;
  for (CollectionCursor cursor = {0}; !is_hole(key = next_key(set, &cursor));)
    if (OTHER_HAS(key) != expected) return VALUE_FALSE;
  return VALUE_TRUE;
}

// The same the other way round.
static Value all_of_theirs(const Collection *set, SetLike other, bool expected) {
  Value key;
  for (IteratorRecord keys = OTHER_KEYS(); !is_hole(key = TRY(iterator_next_value(&keys)));)
    if (collection_has(set, key) != expected) return iterator_close(keys.iterator, VALUE_FALSE);
  return VALUE_TRUE;
}

BUILTIN(set_is_subset_of) {
  const Collection *set = THIS(Collection, &set_class);
  SetLike other = OTHER();
  return set->size > other.size ? VALUE_FALSE : all_of_ours(set, other, true);
}

BUILTIN(set_is_superset_of) {
  const Collection *set = THIS(Collection, &set_class);
  SetLike other = OTHER();
  return set->size < other.size ? VALUE_FALSE : all_of_theirs(set, other, true);
}

BUILTIN(set_is_disjoint_from) {
  const Collection *set = THIS(Collection, &set_class);
  SetLike other = OTHER();
  return (set->size <= other.size ? all_of_ours : all_of_theirs)(set, other, false);
}

const Member set_algebra[] = {
    METHOD_VARIANT("union", set_merge, 1, UNION),
    METHOD("intersection", set_intersection, 1),
    METHOD("difference", set_difference, 1),
    METHOD_VARIANT("symmetricDifference", set_merge, 1, SYMMETRIC_DIFFERENCE),
    METHOD("isSubsetOf", set_is_subset_of, 1),
    METHOD("isSupersetOf", set_is_superset_of, 1),
    METHOD("isDisjointFrom", set_is_disjoint_from, 1),
    {0},
};
