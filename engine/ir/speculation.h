// Which bytecodes have made optimized code give up. Feedback ends most failed guesses by itself;
// this count ends the rest, so that no guess can fail for ever.
#pragma once

#include "ir/compilation.h"

// A guess that feedback refines gets enough tries to pass through every degree of polymorphism.
enum { TRIES_WITHOUT_FEEDBACK = 1, TRIES_WITH_FEEDBACK = MAX_POLYMORPHISM + 2 };

// For the deoptimizer, after a failed guard: the bytecode of the innermost interpreted frame.
void speculation_failed(const SharedFunction *shared, uint32_t bytecode_offset);
// Whether guards have failed fewer than `tries` times there.
bool may_speculate_at(const Graph *graph, SourcePosition at, uint32_t tries);

static inline bool may_speculate(const Graph *graph, uint32_t tries) {
  return may_speculate_at(graph, graph->position, tries);
}
