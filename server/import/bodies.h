// Converts a compilation's graphs and listings when they are first asked for, from V8's file.
#pragma once

#include "import/summary.h"
#include "trace/catalog.h"

BodySource *v8_bodies_new(void);
// Adds the next compilation, whose functions have their ids by now.
void v8_bodies_add(BodySource *source, const Summary *summary);
