// The type of one node, from its operator and the types that its inputs have now.
#pragma once

#include "passes/typing/number_types.h"

// For a node that has a value. It knows nothing of feedback: only checks narrow a type.
Type node_compute_type(const Node *node);

// The Number operator that a JS, SpeculativeInt32 or CheckedInt32 operator computes on numbers.
Opcode number_opcode_of(Opcode opcode);

// The kinds that an ObjectIs operator accepts, or that a check lets through.
uint64_t opcode_tested_kinds(Opcode opcode);

// Sets the node's type to what its inputs now give, if that is narrower. Returns the node.
Node *node_narrow_type(Graph *graph, Node *node);
