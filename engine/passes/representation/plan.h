// How each node is to be computed, given its inputs' types and how much of its value is needed.
#pragma once

#include "ir/access.h"

// How much of a value its users can see, from least to most.
typedef enum {
  NEED_NOTHING,
  NEED_LOW_BITS,      // of a number, only what ToInt32 keeps
  NEED_UNSIGNED_ZERO, // all but the sign of a zero
  NEED_EXACT,
} Need;

typedef struct {
  uint8_t rep : 4; // a Representation; REP_NONE takes the input in whichever it has
  uint8_t need : 4;
} Use;

enum { PLAN_USES = 4 };

// Small enough for a register.
typedef struct {
  // The machine operator; or the node's own, if that stays or needs several.
  uint16_t opcode;
  uint8_t output; // a Representation; for a TypeGuard it is that of the input
  uint8_t need;

  Use uses[PLAN_USES]; // the last is for all further inputs
} Plan;

static inline Use plan_use(const Plan *plan, uint32_t index) {
  return plan->uses[MIN(index, PLAN_USES - 1)];
}

// A greater need never asks less of the inputs.
Plan plan_node(const Node *node, Need need);

// Whether a node must run even when nothing needs its value.
bool node_is_essential(const Node *node);

// Truncation analysis: carries needs backward from the essential nodes, and returns the plan of
// each node by its id. `order` is from graph_live_nodes.
Plan *plan_graph(Graph *graph, NodeVector order);
