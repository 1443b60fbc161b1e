// The iteration protocol, for natives.
#pragma once

#include "runtime/errors.h"

typedef struct {
  Value iterator, next;
} IteratorRecord;

MUST_USE Value iterator_open(Value iterable, IteratorRecord *record);
MUST_USE Value iterator_open_with(Value iterable, Value method, IteratorRecord *record);
// The next value, or the hole when done.
MUST_USE Value iterator_next_value(const IteratorRecord *record);
// IteratorClose. Returns `completion`, which may be the exception sentinel, unless closing throws.
MUST_USE Value iterator_close(Value iterator, Value completion);
Value iterator_result(Value value, bool done);

// Optimized code makes iterator results itself. It passes the first as new.target to a built-in
// `next`, which then returns the bare value, or the second when it is done.
#define WANTS_BARE_STEP VALUE_NULL
#define BARE_STEP_DONE value_of(&empty_value_array)

// What a built-in `next` returns for this value, which is the hole when it is done.
static inline Value step_result(Value value, Value new_target) {
  if (is_same(new_target, WANTS_BARE_STEP)) return is_hole(value) ? BARE_STEP_DONE : value;
  return iterator_result(is_hole(value) ? VALUE_UNDEFINED : value, is_hole(value));
}

// Calls `visit` with each value, and closes the iterator if that throws.
MUST_USE Value iterate(Value iterable, Value (*visit)(Value value, void *data), void *data);
MUST_USE Value iterate_to_list(Value iterable, ValueList *list);
// Whether this is a fast array whose iteration nobody can observe.
bool array_iterates_plainly(Value value);
// The same, but it may be sparse or have inherited elements, so each must be read by a full load.
bool array_has_plain_iterator(Value value);
// Valid while that holds for all arrays of vm.array_shape; NULL if it does not now.
Watch *array_iteration_watch(void);
