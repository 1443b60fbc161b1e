// The loop behind forEach, map, filter, some, every, the find family and the reduce pair. Its whole
// state is one struct of Values, so optimized code that has inlined a loop can hand it over midway.
#pragma once

#include "object/value.h"

// With VISIT_FROM_END, and with ON_TYPED_ARRAY (elements.h), this is the method's variant.
typedef enum {
  VISIT_FOR_EACH,
  VISIT_MAP,
  VISIT_FILTER,
  VISIT_SOME,
  VISIT_EVERY,
  VISIT_FIND,
  VISIT_FIND_INDEX,
  VISIT_REDUCE,
} VisitKind;

enum { VISIT_KIND_MASK = 7, VISIT_FROM_END = 8 };

typedef struct {
  Value variant; // an int32
  Value object, callback, this_argument;
  Value step;    // a number: how many indices are behind it, which going forward is the index
  Value length;  // a number
  Value result;  // the new array, or the total so far (the hole before there is one)
  Value kept;    // a number: how many elements `filter` has added
  Value element; // the one at `step`; read only by array_visit_resume
} ArrayVisit;

// Both run the rest of the loop, and return what the method returns. The first starts by reading
// the element at `step`; the second takes what the callback returned for it.
MUST_USE Value array_visit_run(ArrayVisit *visit);
MUST_USE Value array_visit_resume(ArrayVisit *visit, Value answer);
