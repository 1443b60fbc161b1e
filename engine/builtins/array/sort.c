// A stable merge sort that makes use of runs that are already in order. Short arrays see the same
// comparisons as in V8, so that programs with sloppy comparators get the same order.
#include "builtins/array/elements.h"

enum { LONGEST_INSERTION_SORT = 64, DEEPEST_RUN_STACK = 64 };

typedef struct Sorter {
  Value (*is_less)(const struct Sorter *sorter, Value a, Value b); // true, false or an exception
  Value comparator;
  const Value *strings; // when the items are indices into these
  Value *items, *spare;
} Sorter;

#define IS_LESS(a, b) TRY_BOOL(sorter->is_less(sorter, a, b))

// Returns the end of the ordered run at `start`, having reversed it if it was descending.
static Value find_run(const Sorter *sorter, size_t start, size_t end) {
  Value *items = sorter->items;
  size_t at = start + 1;
  if (at == end) return value_from_int64((int64_t)end);
  bool descends = IS_LESS(items[at], items[at - 1]);
  for (at++; at < end && IS_LESS(items[at], items[at - 1]) == descends;) at++;
  for (size_t low = start, high = at - 1; descends && low < high; low++, high--) {
    Value lower = items[low];
    items[low] = items[high];
    items[high] = lower;
  }
  return value_from_int64((int64_t)at);
}

// Where in the ordered range `item` belongs, after those equal to it.
static Value find_place(const Sorter *sorter, Value item, size_t low, size_t high) {
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    bool is_before = IS_LESS(item, sorter->items[middle]);
    high = is_before ? middle : high;
    low = is_before ? low : middle + 1;
  }
  return value_from_int64((int64_t)low);
}

static Value extend_run(const Sorter *sorter, size_t start, size_t ordered_end, size_t end) {
  Value *items = sorter->items;
  for (size_t at = ordered_end; at < end; at++) {
    Value item = items[at];
    size_t place = (size_t)as_int32(TRY(find_place(sorter, item, start, at)));
    memmove(items + place + 1, items + place, (at - place) * sizeof(Value));
    items[place] = item;
  }
  return VALUE_UNDEFINED;
}

static Value merge_runs(const Sorter *sorter, size_t start, size_t middle, size_t end) {
  Value *items = sorter->items;
  start = (size_t)as_int32(TRY(find_place(sorter, items[middle], start, middle)));
  Value *left = sorter->spare, *left_end = left + (middle - start);
  Value *right = items + middle, *to = items + start;
  memcpy(left, to, (middle - start) * sizeof(Value));
  while (left < left_end && right < items + end) {
    bool takes_right = IS_LESS(*right, *left);
    *to++ = *(takes_right ? right : left);
    right += takes_right;
    left += !takes_right;
  }
  memcpy(to, left, (size_t)(left_end - left) * sizeof(Value));
  return VALUE_UNDEFINED;
}

// So that the number of runs is a power of two, or just under one.
static size_t shortest_run(size_t count) {
  size_t rounding = 0;
  for (; count >= LONGEST_INSERTION_SORT; count /= 2) rounding |= count & 1;
  return count + rounding;
}

// Waiting runs at least halve in length from each to the next, which keeps merges balanced.
static Value sort_items(Sorter *sorter, size_t count) {
  size_t starts[DEEPEST_RUN_STACK], depth = 0, shortest = shortest_run(count);
  if (shortest < count) sorter->spare = value_array_new((uint32_t)count)->items;
  for (size_t end = 0; end < count;) {
    size_t start = starts[depth++] = end;
    size_t ordered_end = (size_t)as_int32(TRY(find_run(sorter, start, count)));
    end = MAX(ordered_end, MIN(start + shortest, count));
    TRY(extend_run(sorter, start, ordered_end, end));
    for (; depth > 1; depth--) {
      size_t earlier = starts[depth - 1] - starts[depth - 2], later = end - starts[depth - 1];
      if (end < count && earlier >= 2 * later) break;
      TRY(merge_runs(sorter, starts[depth - 2], starts[depth - 1], end));
    }
  }
  return VALUE_UNDEFINED;
}

// Orders

static Value is_less_by_comparator(const Sorter *sorter, Value a, Value b) {
  Value order = call(sorter->comparator, VALUE_UNDEFINED, ARGUMENTS(a, b));
  return value_from_bool(LIKELY(is_int32(order)) ? as_int32(order) < 0
                                                 : TRY_NUMBER(TRY(order)) < 0);
}

static Value is_less_string(UNUSED const Sorter *sorter, Value a, Value b) {
  return value_from_bool(chars_compare(string_chars(as_string(a)), string_chars(as_string(b))) < 0);
}

static Value is_less_by_string(const Sorter *sorter, Value a, Value b) {
  return is_less_string(sorter, sorter->strings[as_int32(a)], sorter->strings[as_int32(b)]);
}

// Converts each value once, not once for each comparison.
static Value sort_as_strings(Value *values, size_t count) {
  Value *strings = value_array_new((uint32_t)count)->items,
        *order = scratch_new(count * sizeof(Value));
  for (size_t i = 0; i < count; i++) {
    strings[i] = TRY(to_string(values[i]));
    order[i] = value_from_int32((int32_t)i);
  }
  TRY(sort_items(&(Sorter){is_less_by_string, .strings = strings, .items = order}, count));
  for (size_t i = 0; i < count; i++) order[i] = values[as_int32(order[i])];
  memcpy(values, order, count * sizeof(Value));
  return VALUE_UNDEFINED;
}

Value sort_values(Value *values, size_t count, Value comparator) {
  if (count < 2) return VALUE_UNDEFINED;
  if (!is_undefined(comparator))
    return sort_items(&(Sorter){is_less_by_comparator, comparator, .items = values}, count);
  for (size_t i = 0; i < count; i++)
    if (!is_string(values[i])) return sort_as_strings(values, count);
  return sort_items(&(Sorter){is_less_string, .items = values}, count);
}

// The methods

Value require_comparator(Value comparator) {
  if (is_undefined(comparator) || is_callable(comparator)) return comparator;
  return throw_type_error("The comparison function must be either a function or undefined: %s",
                          describe(comparator));
}

// Lists the elements in order, with any undefined ones last.
static Value list_sorted(Sequence sequence, Value comparator, bool skips_holes, ValueList *sorted) {
  size_t undefined_count = 0;
  sorted->storage =
      value_array_new((uint32_t)MIN(sequence.length, sequence.object->elements->capacity));
  for (int64_t i = 0; i < sequence.length; i++) {
    Value element =
        TRY(skips_holes ? element_find(sequence.object, i) : element_get(sequence.object, i));
    TRY(check_element_count((int64_t)(sorted->count + undefined_count) + 1));
    if (is_undefined(element))
      undefined_count++;
    else if (is_hole(element))
      i += absent_after(sequence.object, i, sequence.length);
    else
      value_list_push(sorted, element);
  }
  TRY(sort_values(value_list_items(sorted), sorted->count, comparator));
  while (undefined_count--) value_list_push(sorted, VALUE_UNDEFINED);
  return VALUE_UNDEFINED;
}

BUILTIN(array_sort) {
  Value comparator = TRY(require_comparator(ARG(0)));
  Sequence sequence = THIS_SEQUENCE();
  ValueList sorted = {0};
  TRY(list_sorted(sequence, comparator, true, &sorted));
  int64_t i = 0;
  for (; (size_t)i < sorted.count; i++)
    TRY(element_set(sequence.object, i, sorted.storage->items[i]));
  for (; i < sequence.length; i += 1 + absent_after(sequence.object, i, sequence.length))
    TRY(element_set(sequence.object, i, VALUE_HOLE));
  return value_of(sequence.object);
}

BUILTIN(array_to_sorted) {
  Value comparator = TRY(require_comparator(ARG(0)));
  Sequence sequence = THIS_SEQUENCE();
  TRY(check_element_count(sequence.length));
  ValueList sorted = {0};
  TRY(list_sorted(sequence, comparator, false, &sorted));
  return value_of(array_from_list(&sorted));
}

const Member array_sorters[] = {
    METHOD("sort", array_sort, 1), METHOD("toSorted", array_to_sorted, 1), {0}};
