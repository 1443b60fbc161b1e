// `typeof value === "..."` as simplified operators.
#pragma once

#include "bytecode/bytecode.h"
#include "ir/graph.h"

Node *graph_type_test(Graph *graph, Node *value, TypeTest test);
