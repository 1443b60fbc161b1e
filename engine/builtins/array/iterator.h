// The iterators that `keys`, `values` and `entries` make for arrays and typed arrays.
#pragma once

#include "builtins/support.h"

typedef struct {
  Object object;
  Object *target; // NULL once it is done
  int64_t index;
  uint8_t kind; // an IterationKind
} ArrayIterator;

extern const ObjectClass array_iterator_class;
