// Counts of failed guards, by the address of their bytecode, which is never freed.
#include "ir/speculation.h"

#include "bytecode/bytecode.h"

static Map failures;

static uint64_t key_of(const SharedFunction *shared, uint32_t bytecode_offset) {
  return (uintptr_t)(shared->bytecode->bytes + bytecode_offset);
}

void speculation_failed(const SharedFunction *shared, uint32_t bytecode_offset) {
  map_insert(&failures, key_of(shared, bytecode_offset))->number++;
}

bool may_speculate_at(const Graph *graph, SourcePosition at, uint32_t tries) {
  if (!failures.count) return true;
  const SharedFunction *shared = graph->compilation->inlined.items[at.inlining_id].shared;
  const MapValue *count = map_find(&failures, key_of(shared, at.bytecode_offset));
  return !count || count->number < tries;
}
