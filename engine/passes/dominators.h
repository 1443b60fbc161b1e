// Which nodes lie on every path to which, along the control chain or along the effect chain.
#pragma once

#include "ir/graph.h"

typedef struct {
  struct DominatorLinks *links; // by node id; only for the nodes that existed at the start
} Dominators;

// `order` is from graph_live_nodes, and `chain` is EDGE_CONTROL or EDGE_EFFECT.
Dominators dominators_compute(Graph *graph, NodeVector order, EdgeKind chain);

// Both must be on the chain. A node dominates itself. Takes logarithmic time.
bool dominates(Dominators tree, const Node *above, const Node *below);
