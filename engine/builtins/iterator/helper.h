// Iterator helpers: lazy iterators that behave as generators would, with a C function for a body.
#pragma once

#include "builtins/support.h"

typedef struct Helper Helper;

typedef struct {
  Value (*step)(Helper *helper);                    // the next value, or the hole when done
  Value (*close)(Helper *helper, Value completion); // as iterator_close, for all that it has open
} HelperKind;

// A step that changes a reference in it needs no barrier: `next` has one.
struct Helper {
  Object object;
  IteratorRecord source, inner; // `inner.iterator` is the hole when there is none
  Value function;
  ValueList items;
  Value padding, keys; // zip's
  const HelperKind *kind;
  double count, limit;
  uint8_t mode;
  bool has_started, is_running, is_done;
};

Helper *helper_new(const HelperKind *kind);
// Closes `inner`, then `source`, of those that it has.
MUST_USE Value helper_close_sources(Helper *helper, Value completion);
void helper_install(void);

MUST_USE Value iterator_open_direct(Value iterator, IteratorRecord *record);
// GetIteratorFlattenable, for objects.
MUST_USE Value iterator_open_flattenable(Value value, IteratorRecord *record);
// Calls `next` without reading the value. Returns whether there was one.
MUST_USE Value iterator_skip(const IteratorRecord *record);

// The methods check their arguments before they read `next`, and close the iterator if that throws.
#define OR_CLOSE(iterator, ...)                                                                    \
  ({                                                                                               \
    Value checked_ = (__VA_ARGS__);                                                                \
    if (is_exception(checked_)) return iterator_close(iterator, checked_);                         \
    checked_;                                                                                      \
  })

extern const Member iterator_adapters[], iterator_combiners[];
