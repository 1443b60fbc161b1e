// Changes of representation. None can fail: whatever needs a check has had it.
#pragma once

#include "ir/graph.h"

typedef struct {
  Graph *graph;
  // Whether a double may have come from a typed array, and so be a NaN that must not be boxed.
  bool impure_nans;
} Changer;

// `value` is in representation `from`. A change to word32 keeps the low 32 bits.
Node *change_representation(const Changer *self, Node *value, Representation from,
                            Representation to);

// Whether a word32 of this type must be read as unsigned.
bool word32_is_unsigned(Type type);
