// Checks that a graph is well formed.
#pragma once

#include "ir/graph.h"

// Returns false and describes the first fault in `problem`.
MUST_USE bool graph_verify(Graph *graph, Text *problem);
