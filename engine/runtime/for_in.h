// The keys that for-in visits.
#pragma once

#include "runtime/errors.h"

// Fills the bytecode's three registers: a Shape, or undefined; a ValueArray of strings; their
// count. While the object has that shape, all the keys are still there.
MUST_USE Value for_in_prepare(Object *object, Value state[3]);
// The key if the object still has it, else undefined.
MUST_USE Value for_in_filter(Object *object, Value key);
