// The methods that change an array in place, sorting aside.
#include "builtins/array/elements.h"

enum { LONGEST_CHEAP_MOVE = 64 };

// Moves `count` elements, holes too, in the order that leaves an overlap intact.
static Value move_elements(Object *object, int64_t to, int64_t from, int64_t count, bool backward) {
  for (int64_t i = 0; i < count; i++) {
    int64_t offset = backward ? count - 1 - i : i;
    TRY(element_set(object, to + offset, TRY(element_find(object, from + offset))));
  }
  return VALUE_UNDEFINED;
}

// Closes a gap from the front, so that using a long array as a queue takes linear time.
static void close_gap_from_front(Array *array, uint32_t start, uint32_t gap) {
  ValueArray *elements = array->object.elements;
  memmove(elements->items + gap, elements->items, start * sizeof(Value));
  array->object.elements = value_array_without_first(elements, gap);
  array->length -= gap;
}

static void replace_dense_range(Array *array, uint32_t start, uint32_t removed, uint32_t added,
                                const Value *items) {
  uint32_t length = array->length - removed + added, tail = array->length - start - removed;
  if (length > array->object.elements->capacity) object_grow_elements(&array->object, length - 1);
  Value *range = array->object.elements->items + start;
  if (removed > added && tail > start + LONGEST_CHEAP_MOVE)
    close_gap_from_front(array, start, removed - added);
  else if (added != removed)
    memmove(range + added, range + removed, tail * sizeof(Value));
  for (uint32_t i = 0; i < added; i++) value_array_set(array->object.elements, start + i, items[i]);
  array_set_dense_length(array, length);
}

// Puts `added` items in the place of `removed` elements, and returns the new length.
static Value replace_range(Sequence sequence, int64_t start, int64_t removed, uint32_t added,
                           const Value *items) {
  Object *object = sequence.object;
  int64_t length = sequence.length - removed + added;
  if (sequence_is_fast(sequence)) {
    TRY(check_element_count(length));
    replace_dense_range((Array *)object, (uint32_t)start, (uint32_t)removed, added, items);
    return value_from_int64(length);
  }
  TRY(check_array_like_length(length));
  if (added != removed)
    TRY(move_elements(object, start + added, start + removed, sequence.length - start - removed,
                      added > removed));
  for (int64_t i = sequence.length; i > length; i--) TRY(element_set(object, i - 1, VALUE_HOLE));
  for (uint32_t i = 0; i < added; i++) TRY(element_set(object, start + i, items[i]));
  TRY(length_set(object, length));
  return value_from_int64(length);
}

BUILTIN(array_push) {
  if (LIKELY(argc == 1 && array_is_fast(this) &&
             as_array(this)->length < VALUE_ARRAY_MAX_CAPACITY)) {
    array_append(as_array(this), argv[0]);
    return value_from_int64(as_array(this)->length);
  }
  Sequence sequence = THIS_SEQUENCE();
  return replace_range(sequence, sequence.length, 0, argc, argv);
}

BUILTIN(array_unshift) { return replace_range(THIS_SEQUENCE(), 0, 0, argc, argv); }

static Value remove_element(Sequence sequence, int64_t index) {
  Value element = sequence.length ? TRY(element_get(sequence.object, index)) : VALUE_UNDEFINED;
  TRY(sequence.length ? replace_range(sequence, index, 1, 0, NULL)
                      : length_set(sequence.object, 0));
  return element;
}

BUILTIN(array_pop) {
  Sequence sequence = THIS_SEQUENCE();
  Value last = sequence.length ? dense_element(sequence.object, sequence.length - 1) : VALUE_HOLE;
  if (is_hole(last) || !is_array(this)) return remove_element(sequence, sequence.length - 1);
  sequence.object->elements->items[--as_array(this)->length] = VALUE_HOLE;
  return last;
}

BUILTIN(array_shift) { return remove_element(THIS_SEQUENCE(), 0); }

BUILTIN(array_splice) {
  Sequence sequence = THIS_SEQUENCE();
  SpliceRange range;
  TRY(splice_range_from(sequence.length, argc, argv, &range));
  Value removed = TRY(array_slice_of(sequence, range.start, range.removed));
  TRY(replace_range(sequence, range.start, range.removed, range.added, argv + 2));
  return removed;
}

BUILTIN(array_reverse) {
  Sequence sequence = THIS_SEQUENCE();
  Object *object = sequence.object;
  bool is_fast = sequence_is_fast(sequence);
  for (int64_t low = 0, high = sequence.length - 1; low < high; low++, high--) {
    if (is_fast) {
      Value *items = object->elements->items, lower = items[low];
      items[low] = items[high];
      items[high] = lower;
      continue;
    }
    Value lower = TRY(element_find(object, low)), upper = TRY(element_find(object, high));
    if (is_hole(lower) && is_hole(upper)) continue;
    TRY(element_set(object, low, upper));
    TRY(element_set(object, high, lower));
  }
  return value_of(object);
}

BUILTIN(array_fill) {
  Sequence sequence = THIS_SEQUENCE();
  Value value = ARG(0);
  int64_t start = TRY_POSITION(ARG(1), sequence.length, 0);
  int64_t end = TRY_POSITION(ARG(2), sequence.length, sequence.length);
  if (sequence_is_fast(sequence)) {
    ValueArray *elements = sequence.object->elements;
    for (int64_t i = start; i < end; i++) elements->items[i] = value;
    if (is_cell(value)) heap_write_barrier(elements);
  } else {
    if (is_array(this)) TRY(check_element_count(end - start));
    for (int64_t i = start; i < end; i++) TRY(element_set(sequence.object, i, value));
  }
  return value_of(sequence.object);
}

BUILTIN(array_copy_within) {
  Sequence sequence = THIS_SEQUENCE();
  int64_t length = sequence.length;
  int64_t to = TRY_POSITION(ARG(0), length, 0), from = TRY_POSITION(ARG(1), length, 0);
  int64_t end = TRY_POSITION(ARG(2), length, length), count = MIN(end - from, length - to);
  if (count > 0 && sequence_is_fast(sequence)) {
    Value *items = sequence.object->elements->items;
    memmove(items + to, items + from, (size_t)count * sizeof(Value));
  } else {
    TRY(move_elements(sequence.object, to, from, count, from < to && to < from + count));
  }
  return value_of(sequence.object);
}

const Member array_mutators[] = {
    METHOD("push", array_push, 1),
    METHOD("pop", array_pop, 0),
    METHOD("shift", array_shift, 0),
    METHOD("unshift", array_unshift, 1),
    METHOD("splice", array_splice, 2),
    METHOD("reverse", array_reverse, 0),
    METHOD("fill", array_fill, 1),
    METHOD("copyWithin", array_copy_within, 2),
    {0},
};
