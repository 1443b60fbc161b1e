// Sets of rules that several passes run together. Use them as in
//
//   Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
//   GRAPH_REDUCE(graph, &dead_code, &common);
//
// Dead code comes first, so that the others need not expect Dead inputs.
#pragma once

#include "ir/reducer.h"
#include "passes/dominators.h"

// Spreads Dead along control, and takes dead paths out of merges, loops and End.
Reducer dead_code_reducer(void);
// Branches and deoptimizations on constants, redundant phis, empty diamonds.
Reducer common_operator_reducer(void);
// Narrows each node's type from its inputs', and folds what types and constants decide. It also
// works before the typer has run. Not for use once representations are selected.
Reducer constant_folding_reducer(void);
// JavaScript's operators to simplified ones, from types and feedback.
Reducer typed_lowering_reducer(void);
// Folding and strength reduction of machine operators.
Reducer machine_operator_reducer(void);

// Shares pure nodes that compute the same thing.
typedef struct {
  Reducer reducer;
  Node **table; // open addressing; entries may have been changed or removed since
  uint32_t count, capacity;
} ValueNumbering;

ValueNumbering value_numbering_reducer(void);

// Removes checks, and loads of what never changes, that an earlier one has made redundant.
typedef struct {
  Reducer reducer;
  Dominators effect_tree;
  Map earlier; // lists of nodes, by a hash of what they look at
} CheckElimination;

// Rules that run with this one or the next must not add nodes to the effect chain.
CheckElimination check_elimination_reducer(Graph *graph);

// Removes loads, stores and tests of shapes whose outcome is known.
typedef struct {
  Reducer reducer;
  struct MemoryState *states; // after each node of the effect chain, by id
} LoadElimination;

LoadElimination load_elimination_reducer(Graph *graph);

// Rewires the uses of a LoopExit and of its values and effect to what they mark.
void remove_loop_exit(Graph *graph, Node *exit);
