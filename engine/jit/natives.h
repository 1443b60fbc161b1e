// The functions of --allow-natives-syntax, which let a program steer the optimizer.
#pragma once

#include "object/value.h"

// `name` is without the %.
MUST_USE Value call_native(const char *name, Value *argv, uint32_t argc);
