// What changed between two moments of a graph, in each pass, and in each step.
#pragma once

#include "base/vector.h"
#include "trace/replay.h"

typedef struct {
  const TraceNode *before, *after;
} NodeChange;

typedef VECTOR(const TraceNode *) TraceNodes;

// Of live nodes.
typedef struct {
  TraceNodes added, removed;
  VECTOR(NodeChange) changed;
} GraphDiff;

// The graphs are of one body, in either order, and must outlive the difference. Across passes that
// renumber, a node is the same as its origin if the opcode is.
GraphDiff graph_diff(const TraceGraph *before, const TraceGraph *after);
void graph_diff_free(GraphDiff *diff);

typedef struct {
  uint32_t nodes, added, removed, changed;
} PassCounts;

// One for each pass, in a malloc'ed array.
PassCounts *pass_counts(const TraceBody *body);

// The ids that a step adds, removes or replaces, and otherwise changes; indexed by Touch.
typedef struct {
  VECTOR(int32_t) ids[3];
  uint8_t *marks;
} StepChanges;

// `changes` starts as {0} and may be used for one step after another of the same body.
void step_changes(StepChanges *changes, const TraceBody *body, const TraceStep *step);
void step_changes_free(StepChanges *changes);
