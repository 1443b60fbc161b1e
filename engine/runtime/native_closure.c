#include "runtime/native_closure.h"

Value native_closure_new(SharedFunction **cache, FunctionEntry *entry, uint32_t length,
                         Context *context) {
  if (UNLIKELY(!*cache)) {
    heap_add_roots(cache, sizeof *cache);
    *cache = native_new(entry, NULL, length, 0, 0)->shared;
  }
  return value_of(function_new(*cache, context));
}

Context *context_from_values(uint32_t count, const Value *values) {
  Context *context = context_new(NULL, NULL, count, VALUE_HOLE);
  for (uint32_t i = 0; i < count; i++) context->slots[i] = values[i];
  return context;
}
