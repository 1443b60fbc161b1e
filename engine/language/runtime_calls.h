// The functions behind CallRuntime. bytecode/runtime_calls.def says what each one takes.
#pragma once

#include "bytecode/bytecode.h"
#include "object/value.h"

#define RUNTIME_FUNCTION(function) Value function(UNUSED Value *arguments, UNUSED uint32_t count)

typedef Value RuntimeFunction(Value *arguments, uint32_t count);

#define RUNTIME_CALL(name, function) RuntimeFunction function;
#include "bytecode/runtime_calls.def"
#undef RUNTIME_CALL

extern RuntimeFunction *const runtime_functions[RUNTIME_CALL_COUNT];
