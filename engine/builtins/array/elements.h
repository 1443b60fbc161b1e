// What the methods of arrays and typed arrays share: elements of any object, by 53-bit index.
// Dense elements are reached directly, so a generic algorithm is quick on an ordinary array.
#pragma once

#include "builtins/binary/binary.h"
#include "builtins/support.h"

#define MAX_ARRAY_LIKE_LENGTH ((int64_t)NUMBER_MAX_SAFE_INTEGER)

// In a method's variant: it is TypedArray.prototype's.
enum { ON_TYPED_ARRAY = 0x80 };
#define KIND_VARIANT (VARIANT & ~ON_TYPED_ARRAY)

// A method's receiver, with the length that it had at the start.
typedef struct {
  Object *object;
  int64_t length;
} Sequence;

MUST_USE Value sequence_open_slowly(const Function *callee, Value this, Sequence *sequence);

#define THIS_SEQUENCE()                                                                            \
  ({                                                                                               \
    Sequence sequence_;                                                                            \
    if (LIKELY(is_array(this) && !(VARIANT & ON_TYPED_ARRAY)))                                     \
      sequence_ = (Sequence){as_object(this), as_array(this)->length};                             \
    else                                                                                           \
      TRY(sequence_open_slowly(callee, this, &sequence_));                                         \
    sequence_;                                                                                     \
  })

// Whether its elements may be used directly: see array_is_fast.
static inline bool sequence_is_fast(Sequence sequence) {
  return array_is_fast(value_of(sequence.object)) &&
         ((Array *)sequence.object)->length == sequence.length;
}

ALWAYS_INLINE Value dense_element(const Object *object, int64_t index) {
  return index < object->elements->capacity ? object->elements->items[index] : VALUE_HOLE;
}

MUST_USE Value element_get_slowly(Object *object, int64_t index);
MUST_USE Value element_find_slowly(Object *object, int64_t index);

MUST_USE ALWAYS_INLINE Value element_get(Object *object, int64_t index) {
  Value element = dense_element(object, index);
  return LIKELY(!is_hole(element)) ? element : element_get_slowly(object, index);
}

// HasProperty, then Get: the hole if it is absent.
MUST_USE ALWAYS_INLINE Value element_find(Object *object, int64_t index) {
  Value element = dense_element(object, index);
  return LIKELY(!is_hole(element)) ? element : element_find_slowly(object, index);
}

// For a forward loop that has found nothing at `index`: how many of the indices after it, up to
// `end`, are known to be absent too. This keeps a loop over a sparse array short.
int64_t absent_after(const Object *object, int64_t index, int64_t end);

// These throw where the object refuses. Setting the hole deletes.
MUST_USE Value element_set(Object *object, int64_t index, Value value);
MUST_USE Value element_define_slowly(Object *object, int64_t index, Value value);
MUST_USE Value length_set(Object *object, int64_t length);

MUST_USE ALWAYS_INLINE Value element_define(Object *object, int64_t index, Value value) {
  Array *array = (Array *)object;
  if (object->cell.kind != CELL_ARRAY || index >= object->elements->capacity)
    return element_define_slowly(object, index, value);
  value_array_set(object->elements, (uint32_t)index, value);
  array->length = MAX(array->length, (uint32_t)index + 1);
  return VALUE_UNDEFINED;
}

// ArrayCreate, with room for its elements unless they are very many.
MUST_USE Value array_create(int64_t length);
bool array_has_default_species(const Object *object);
MUST_USE Value array_species_create(Object *original, int64_t length);
// For Array.from and the like: `new constructor(length)`, without the length if that is negative,
// or an array if it is no constructor.
MUST_USE Value array_create_by(Value constructor, int64_t length);
MUST_USE Value check_array_like_length(int64_t length);
// Refuses at once to fill an array with more elements than one can hold.
MUST_USE Value check_element_count(int64_t count);
// Of a fast array.
Array *array_copy_without_holes(const Array *array);

// The range that the arguments of `splice` and `toSpliced` give.
typedef struct {
  int64_t start, removed;
  uint32_t added;
} SpliceRange;

MUST_USE Value splice_range_from(int64_t length, uint32_t argc, const Value *argv,
                                 SpliceRange *range);
// A new array of the sequence's species.
MUST_USE Value array_slice_of(Sequence sequence, int64_t start, int64_t count);

// Sorts stably. The comparator may be undefined; no value may be, unless there is a comparator.
MUST_USE Value sort_values(Value *values, size_t count, Value comparator);
MUST_USE Value require_comparator(Value comparator);

// Each file's part of Array.prototype and of TypedArray.prototype.
extern const Member array_mutators[], array_copiers[], array_sorters[];
extern const Member array_visitors[], typed_array_visitors[];
extern const Member array_readers[], typed_array_readers[];
extern const Member array_iterator_makers[], typed_array_iterator_makers[];
void array_iterator_install(void);
Value array_from_async(BUILTIN_PARAMETERS);
