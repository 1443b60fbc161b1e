// Spends the inlining budget. Calls wait as candidates until no other rule applies; then the best
// is inlined, the graph is reduced again, and the calls that this exposed compete with the rest.
#pragma once

#include "ir/compilation.h"
#include "ir/reducer.h"

typedef struct {
  Node *call;
  double priority;
  uint32_t arrival; // breaks ties
} Candidate;

typedef struct {
  Reducer reducer;
  Compilation *compilation;
  const struct InliningPolicy *policy;
  VECTOR(Candidate) queue; // a binary heap
  Map last_callee;         // by call node: the callee that it had when it was last considered
  uint32_t arrivals;
  int32_t inlined_count, budget_used;
} InliningHeuristic;

InliningHeuristic inlining_heuristic(Compilation *compilation);
