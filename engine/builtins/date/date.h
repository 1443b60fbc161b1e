// Date objects.
#pragma once

#include "object/object.h"

typedef struct {
  Object object;
  double time; // NaN when invalid
} Date;

extern const ObjectClass date_class;
