// Nameless native functions that are made often. Those with one entry share a SharedFunction.
#pragma once

#include "object/function.h"

Value native_closure_new(SharedFunction **cache, FunctionEntry *entry, uint32_t length,
                         Context *context);

#define NATIVE_CLOSURE(entry, length, context)                                                     \
  ({                                                                                               \
    static SharedFunction *cache_;                                                                 \
    native_closure_new(&cache_, entry, length, context);                                           \
  })

Context *context_from_values(uint32_t count, const Value *values);

// What a closure reads as CAPTURED(0), CAPTURED(1) and so on.
#define CAPTURE(...) context_from_values(COUNT_OF(((Value[]){__VA_ARGS__})), (Value[]){__VA_ARGS__})
