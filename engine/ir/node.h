// A node of the graph and its edges. Read them freely; change them only through ir/graph.h.
#pragma once

#include "ir/operator.h"
#include "turboscope/recorder.h"

typedef struct Node Node;

// One input of `user`, and at the same time a link in the list of the uses of `input`.
typedef struct Edge {
  Node *input, *user;
  struct Edge *next_use, **link;
} Edge;

typedef struct {
  int32_t offset;       // in the source of the inlined function, or -1
  uint32_t inlining_id; // 0 is the function being compiled
  int32_t bytecode_offset;
} SourcePosition;

#define NO_POSITION ((SourcePosition){-1, 0, -1})

// Where a node stands with the reducer driver.
// A node that is READY has the inputs that it began with, so the driver's order has them first.
typedef enum { VISIT_NOT_YET, VISIT_READY, VISIT_QUEUED, VISIT_ON_STACK, VISIT_DONE } VisitState;

struct Node {
  uint32_t id;     // never reused, so side tables can be arrays of graph_id_count entries
  uint16_t opcode; // Opcode
  uint8_t rep;     // Representation of the value output
  bool removed;
  // Inputs are in the order: values, frame state, effects, controls.
  uint32_t value_count, first_effect, first_control, input_count;
  Edge *inputs, *first_use;
  Param param;
  uint32_t input_capacity;
  uint32_t mark : 29;       // see graph_new_mark
  uint32_t visit_state : 3; // a VisitState
  SourcePosition position;
  struct CallSite *site; // on a call from the source, down to the machine call; else NULL
  Type type;             // starts as type_any
};

static inline bool node_has(const Node *node, OperatorTrait traits) {
  return opcode_has(node->opcode, traits);
}

// Values come first, so this is also the value input of that index.
static inline Node *node_input(const Node *node, uint32_t index) {
  return node->inputs[index].input;
}
static inline Node *node_effect_at(const Node *node, uint32_t index) {
  return node_input(node, node->first_effect + index);
}
static inline Node *node_control_at(const Node *node, uint32_t index) {
  return node_input(node, node->first_control + index);
}
static inline uint32_t node_effect_count(const Node *node) {
  return node->first_control - node->first_effect;
}
static inline uint32_t node_control_count(const Node *node) {
  return node->input_count - node->first_control;
}

// These three give NULL if there is no such input.
static inline Node *node_frame_state(const Node *node) {
  return node->first_effect > node->value_count ? node_input(node, node->value_count) : NULL;
}
static inline Node *node_effect(const Node *node) {
  return node_effect_count(node) ? node_effect_at(node, 0) : NULL;
}
static inline Node *node_control(const Node *node) {
  return node_control_count(node) ? node_control_at(node, 0) : NULL;
}

static inline EdgeKind node_input_kind(const Node *node, uint32_t index) {
  if (index < node->value_count) return EDGE_VALUE;
  if (index < node->first_effect) return EDGE_FRAME_STATE;
  return index < node->first_control ? EDGE_EFFECT : EDGE_CONTROL;
}
static inline uint32_t edge_index(const Edge *edge) {
  return (uint32_t)(edge - edge->user->inputs);
}
static inline EdgeKind edge_kind(const Edge *edge) {
  return node_input_kind(edge->user, edge_index(edge));
}

#define EACH_INPUT(edge, node)                                                                     \
  for (Edge *edge = (node)->inputs; edge < (node)->inputs + (node)->input_count; edge++)

// The body may redirect `edge`, but no other use of the node.
#define EACH_USE(edge, node)                                                                       \
  for (Edge *edge = (node)->first_use, *edge##_next; edge && (edge##_next = edge->next_use, true); \
       edge = edge##_next)

static inline bool node_has_one_use(const Node *node) {
  return node->first_use && !node->first_use->next_use;
}
static inline bool node_is_phi(const Node *node) {
  return node->opcode == OP_Phi || node->opcode == OP_EffectPhi;
}

// Whether that input of a loop or of one of its phis comes from the end of the loop.
static inline bool node_is_back_edge(const Node *node, uint32_t index) {
  if (index != 1) return false;
  return node->opcode == OP_Loop || (node_is_phi(node) && node_control(node)->opcode == OP_Loop);
}

// The user with this opcode that has `node` as a control input, such as IfTrue, or NULL.
Node *node_projection(const Node *node, Opcode opcode);
bool node_has_value_uses(const Node *node);
