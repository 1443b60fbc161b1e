// The virtual register of each node.
#pragma once

#include "backend/sequence.h"
#include "ir/graph.h"

typedef struct {
  Sequence *sequence;
  VirtualId *by_node; // 0 until something asks for the node's value
} NodeValues;

// Whether the node's value is its first input's, bit for bit.
bool node_is_alias(const Node *node);
// The node that really computes the value.
Node *node_behind_aliases(Node *node);
bool node_constant_bits(const Node *node, uint64_t *bits);

VirtualId node_value(NodeValues *values, Node *node);
