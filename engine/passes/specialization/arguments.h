// What can be known of an arguments object or a rest parameter: a JSCreateArguments.
#pragma once

#include "ir/graph.h"

// Whether the node is one, in an inlined function, and nothing can change its elements.
bool arguments_are_known(const Graph *graph, Node *arguments);
// Those elements are its inputs from this index on.
uint32_t first_argument_input(const Graph *graph, const Node *arguments);
