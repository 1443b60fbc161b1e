// Questions about nodes that many passes ask.
#pragma once

#include "ir/graph.h"

// True or false, tagged or as a bit.
static inline bool match_truth(const Node *node, bool *truth) {
  if (node->opcode == OP_BitConstant) {
    *truth = node->param.integer;
    return true;
  }
  if (node->opcode != OP_HeapConstant || !is_boolean(node_heap_value(node))) return false;
  *truth = is_true(node_heap_value(node));
  return true;
}

static inline bool node_is_number(const Node *node, double number) {
  return node->opcode == OP_NumberConstant && node->param.bits == (Param){.number = number}.bits;
}

static inline bool node_is_speculative(const Node *node) {
  return node->opcode >= OP_SpeculativeInt32Add && node->opcode <= OP_SpeculativeInt32Mod;
}

static inline bool node_is_state(const Node *node) {
  return node->opcode == OP_FrameState || node->opcode == OP_ObjectState;
}

// Whether the node's value is its first input's, with more known about it.
static inline bool node_renames(const Node *node) {
  switch (node->opcode) {
  case OP_CheckInt32:
  case OP_CheckNumber:
  case OP_CheckString:
  case OP_CheckSymbol:
  case OP_CheckReceiver:
  case OP_CheckShapes:
  case OP_CheckNotHole:
  case OP_CheckBounds:
  case OP_TypeGuard: return true;
  default: return false;
  }
}

// The node that first produced this value.
static inline Node *node_origin(Node *node) {
  while (node_renames(node)) node = node_input(node, 0);
  return node;
}

static inline bool node_predates_function(const Node *node) {
  return node->opcode == OP_HeapConstant || node->opcode == OP_Parameter ||
         node->opcode == OP_OsrValue;
}

// Whether two origins are certain to be different cells.
static inline bool origins_differ(const Node *a, const Node *b) {
  if (a == b) return false;
  if (a->opcode == OP_Allocate) return b->opcode == OP_Allocate || node_predates_function(b);
  if (b->opcode == OP_Allocate) return node_predates_function(a);
  return a->opcode == OP_HeapConstant && b->opcode == OP_HeapConstant;
}

static inline Node *graph_boolean(Graph *graph, bool truth) {
  return graph_constant(graph, value_from_bool(truth));
}

// Cheaper than ordering the graph, so a pass that seldom has work asks this first.
static inline bool graph_has(const Graph *graph, bool (*matches)(const Node *node)) {
  VECTOR_EACH (node, &graph->nodes) {
    if (!(*node)->removed && matches(*node)) return true;
  }
  return false;
}

// The one node that follows on the effect chain; NULL where the chain splits.
static inline Node *node_next_effect(const Node *node) {
  Node *next = NULL;
  EACH_USE (use, node) {
    if (edge_kind(use) != EDGE_EFFECT) continue;
    if (next) return NULL;
    next = use->user;
  }
  return next;
}

// Whether some user of the value may be computed as soon as the value is.
static inline bool node_has_floating_use(const Node *node) {
  EACH_USE (use, node) {
    const Node *user = use->user;
    if (!node_effect(user) && !node_is_state(user) && user->opcode != OP_Phi) return true;
  }
  return false;
}
