// The passes between inlining and scheduling. Each takes a trimmed graph and leaves one.
#pragma once

#include "ir/graph.h"

typedef struct {
  const char *name;
  void (*run)(Graph *graph);
  const char *help;
} GraphPass;

// In order. The last has no name.
extern const GraphPass optimization_passes[];

// One sweep, which takes whatever comes round a loop to have the type that it had before.
void narrow_types(Graph *graph);
// Types every node afresh, within the type that it has, and round loops too.
void infer_types(Graph *graph);
void forward_checked_values(Graph *graph);
void defer_values(Graph *graph);
void settle_speculation(Graph *graph);
void peel_loops(Graph *graph);
void hoist_invariants(Graph *graph);
void merge_allocations(Graph *graph);
// Returns whether any allocation went. If so, those that it held may go in another round.
bool replace_unescaped_objects(Graph *graph);
// Tells the recorder why each allocation that is left had to stay.
void record_escapes(Graph *graph);
void thread_jumps(Graph *graph);
void eliminate_branches(Graph *graph);
void select_representations(Graph *graph);
void lower_generic_operators(Graph *graph);
void eliminate_stores(Graph *graph);
void build_switches(Graph *graph);
void optimize_memory(Graph *graph);
