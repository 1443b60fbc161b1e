// A graph as text, for tests of passes and for debugging. One node to a line:
//
//   n3 = JSAdd[SignedSmall](n1, n2, n7, n0, n0) :tagged <Number>
//
// The parameter, inputs, representation and type are each optional; the representation is printed
// only where it is not the operator's own. Any word can name a node, and `;` starts a comment.
#pragma once

#include "ir/graph.h"

// Prints the live nodes. With `renumber` they are named by their order, so that graphs of the
// same form print the same; otherwise by id.
void graph_print(Text *out, Graph *graph, bool renumber);
void node_print(Text *out, const Node *node);
// To standard error. Handy in a debugger.
void graph_dump(Graph *graph);

// Returns NULL and describes the fault in `problem`.
Graph *graph_parse(Arena *arena, const char *text, Text *problem);
