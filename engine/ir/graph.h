// The sea of nodes. Every change goes through the functions here, which is how the recorder and
// the reducer driver learn of it.
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "ir/node.h"
#include "object/value.h"

typedef VECTOR(Node *) NodeVector;

typedef struct Graph {
  Arena *arena;
  struct Compilation *compilation; // NULL in a graph parsed from text
  Node *start, *end;
  NodeVector nodes;        // by id, the removed ones too
  SourcePosition position; // given to new nodes; the driver sets it to the reduced node's

  Map numbers, heap_constants, int32s, int64s, float64s, addresses;
  Node *dead;
  uint32_t last_mark;
  NodeVector trimmed; // what the last graph_trim left
  uint32_t ids_when_trimmed;
  bool is_trimmed;      // no node or edge has changed since
  NodeVector *revisits; // while the reducer driver runs
  bool recording;
} Graph;

// Without nodes: graph_open adds Start, and an End that has no inputs yet.
Graph *graph_new(Arena *arena);
void graph_open(Graph *graph);

static inline uint32_t graph_id_count(const Graph *graph) { return graph->nodes.count; }

// A number that no node has in `mark`: a set of visited nodes that needs no clearing.
// graph_trim and graph_live_nodes use one; the reducer driver does not.
static inline uint32_t graph_new_mark(Graph *graph) { return ++graph->last_mark; }

// ---- Adding nodes. For nodes on the effect chain, ir/cursor.h is shorter. ----

// `inputs` are all of them, in order; the operator tells which is of what kind.
Node *graph_add(Graph *graph, Opcode opcode, Param param, uint32_t count, Node *const *inputs);

// Expands to a count and an array.
#define NODES(...) sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *), ((Node *[]){__VA_ARGS__})
#define GRAPH_ADD(graph, opcode, ...) graph_add(graph, opcode, NO_PARAM, NODES(__VA_ARGS__))
#define GRAPH_ADD_WITH(graph, opcode, param, ...)                                                  \
  graph_add(graph, opcode, param, NODES(__VA_ARGS__))

// With the same inputs, type, representation, position and call site.
Node *graph_clone(Graph *graph, const Node *node);

// Constants are shared.
Node *graph_number(Graph *graph, double number);
// A NumberConstant or a HeapConstant. The compilation keeps the value alive.
Node *graph_constant(Graph *graph, Value value);
// A HeapConstant for a cell of the engine's own, such as a context.
Node *graph_cell(Graph *graph, const void *cell);
Node *graph_int32(Graph *graph, int32_t value);
Node *graph_int64(Graph *graph, int64_t value);
Node *graph_float64(Graph *graph, double value);
Node *graph_address(Graph *graph, const void *address);
Node *graph_dead(Graph *graph);

// What a HeapConstant holds.
static inline Value node_heap_value(const Node *node) { return (Value){node->param.bits}; }
static inline bool node_is_heap_value(const Node *node, Value value) {
  return node->opcode == OP_HeapConstant && node->param.bits == value.bits;
}

// ---- Changing nodes ----

void graph_set_input(Graph *graph, Node *node, uint32_t index, Node *input);
// For operators with a varying number of inputs. A Phi's or EffectPhi's control input stays last.
void graph_insert_input(Graph *graph, Node *node, uint32_t index, Node *input);
void graph_remove_input(Graph *graph, Node *node, uint32_t index);
void graph_set_inputs(Graph *graph, Node *node, uint32_t count, Node *const *inputs);
// Adds a Return, Throw, Deoptimize or Terminate to End.
void graph_add_exit(Graph *graph, Node *exit);

// Gives the node another operator, and that operator's representation. The node keeps its id,
// type, call site and value inputs. It drops the frame state, effect and control inputs that the
// new operator lacks, and users of outputs that it lacks are rewired as by
// graph_replace_with_value.
void graph_set_operator(Graph *graph, Node *node, Opcode opcode, Param param);
// The same, with new value inputs.
void graph_rewrite(Graph *graph, Node *node, Opcode opcode, Param param, uint32_t value_count,
                   Node *const *values);
void graph_set_type(Graph *graph, Node *node, Type type);
void graph_set_rep(Graph *graph, Node *node, Representation rep);

// Redirects every use, of whatever kind.
void graph_replace_uses(Graph *graph, Node *node, Node *replacement);
// Redirects uses by their kind and removes the node. NULL for `effect` or `control` means the
// node's own input. The replacement cannot throw: IfSuccess is bypassed and IfException dies.
void graph_replace_with_value(Graph *graph, Node *node, Node *value, Node *effect, Node *control);
// Cuts a node that has no uses from its inputs.
void graph_remove(Graph *graph, Node *node);

// Makes the node the call of that site.
void graph_set_site(Graph *graph, Node *node, struct CallSite *site);

// Has the reducer driver visit a node again that a change did not touch.
void graph_revisit(Graph *graph, Node *node);

// Names the changes made since the last step. `subject` is the node that the rule fired on.
void graph_step(Graph *graph, Rule rule, const Node *subject);

// ---- The whole graph ----

// What End depends on. Inputs come before their users, except along the back edges of loops.
// The list is shared: do not change it.
NodeVector graph_live_nodes(Graph *graph);
// Removes every other node. Until then, such nodes still show among the uses of live ones.
void graph_trim(Graph *graph);
