// The typer. It starts from the empty type everywhere and lets types grow until nothing changes.
// A loop's phi that keeps growing jumps to the next of a few wide ranges, so that this is soon.
#include "base/bitset.h"
#include "ir/reducer.h"
#include "passes/conditions.h"
#include "passes/matchers.h"
#include "passes/passes.h"
#include "passes/typing/node_types.h"

// A loop's phi to which each iteration adds `step`, and which has passed `bounds` by then.
typedef struct {
  Node *phi;
  int64_t step;
  Bounds bounds;
} Counter;

typedef struct {
  Type known; // from earlier passes
  uint32_t position, growths;
  const Counter *counter;
} NodeState;

typedef struct {
  NodeVector order;
  NodeState *states; // by id
  BitSet pending;    // positions in `order`
  VECTOR(Counter *) counters;
} Typer;

static bool is_loop_phi(const Node *node) {
  return node->opcode == OP_Phi && node_control(node)->opcode == OP_Loop;
}

static bool is_typed(const Node *node) { return node->rep != REP_NONE && node->input_count; }

// ---- Induction variables ----

// 0 unless the next value is the phi plus a small integer.
static int64_t step_of(const Node *phi) {
  const Node *next = node_origin(node_input(phi, 1));
  bool adds = next->opcode == OP_NumberAdd || next->opcode == OP_CheckedInt32Add;
  if (!adds && next->opcode != OP_NumberSubtract && next->opcode != OP_CheckedInt32Sub) return 0;
  const Node *step = node_input(next, 1);
  if (node_origin(node_input(next, 0)) != phi || step->opcode != OP_NumberConstant ||
      !type_is_int32(step->type))
    return 0;
  return adds ? step->type.min : -step->type.min;
}

static void find_counters(Typer *self, Graph *graph) {
  Dominators control_tree = {0};
  VECTOR_EACH (phi, &self->order) {
    int64_t step = is_loop_phi(*phi) ? step_of(*phi) : 0;
    if (!step) continue;
    if (!control_tree.links) control_tree = dominators_compute(graph, self->order, EDGE_CONTROL);
    Counter *counter = ARENA_NEW(graph->arena, Counter);
    *counter =
        (Counter){*phi, step, bounds_at(control_tree, *phi, node_input(node_control(*phi), 1))};
    self->states[(*phi)->id].counter = counter;
    VECTOR_PUSH(&self->counters, counter);
  }
}

// The counter moves one way from its first value, and stops within a step of its bounds.
static Type counter_limits(const Counter *counter) {
  Type first = node_input(counter->phi, 0)->type, passing = type_of_kinds(TYPE_INTEGER);
  if (first.kinds != TYPE_INTEGER) return type_is_none(first) ? first : type_any();
  passing =
      counter->step > 0 ? type_range(first.min, passing.max) : type_range(passing.min, first.max);
  for (uint32_t i = 0; i < counter->bounds.count; i++)
    passing = type_intersect(passing, bound_range(counter->bounds.items[i]));
  Type step = type_range(counter->step, counter->step);
  return type_union(first, type_of_number_operation(OP_NumberAdd, passing, step));
}

// ---- The fixed point ----

static Type widen(Type before, Type after) {
  static const int64_t maxima[] = {-1, INT32_MAX, UINT32_MAX, TYPE_MAX_INTEGER};
  static const int64_t minima[] = {0, -1, INT32_MIN, -TYPE_MAX_INTEGER};
  if (!type_maybe(before, TYPE_INTEGER)) return after;
  size_t high = 0, low = 0;
  while (maxima[high] < after.max) high++;
  while (minima[low] > after.min) low++;
  if (after.max > before.max) after.max = maxima[high];
  if (after.min < before.min) after.min = minima[low];
  return after;
}

static Type limits_of(const NodeState *state) {
  return state->counter ? type_intersect(state->known, counter_limits(state->counter))
                        : state->known;
}

// The first two types of a loop's phi are exact: many have just two values.
static Type next_type(NodeState *state, const Node *node) {
  Type type = type_intersect(node_compute_type(node), limits_of(state));
  if (!is_loop_phi(node)) return type;
  if (type_within(type, node->type)) return node->type;
  type = type_union(type, node->type);
  if (++state->growths <= 2) return type;
  type = widen(node->type, type);
  // Limits that depend on other counters could creep up for ever.
  enum { MOST_LIMITED_GROWTHS = 8 };
  if (state->growths > MOST_LIMITED_GROWTHS) state->counter = NULL;
  return type_union(node->type, type_intersect(type, limits_of(state)));
}

static bool retype(Typer *self, Node *node) {
  Type type = next_type(&self->states[node->id], node);
  if (type_equal(type, node->type)) return false;
  node->type = type;
  EACH_USE (use, node) {
    if (is_typed(use->user) && edge_kind(use) == EDGE_VALUE)
      bitset_add(self->pending, self->states[use->user->id].position);
  }
  return true;
}

// Returns whether any type changed.
static bool sweep(Typer *self) {
  bool changed = false;
  // A counter's limits are not among its inputs.
  VECTOR_EACH (counter, &self->counters) {
    bitset_add(self->pending, self->states[(*counter)->phi->id].position);
  }
  BITSET_EACH (position, self->pending) {
    bitset_remove(self->pending, position);
    changed |= retype(self, self->order.items[position]);
  }
  return changed;
}

void narrow_types(Graph *graph) {
  NodeVector order = graph_live_nodes(graph);
  VECTOR_EACH (node, &order) {
    if (is_typed(*node)) node_narrow_type(graph, *node);
  }
  graph_step(graph, RULE_InferTypes, NULL);
}

// Types are tried out on the nodes themselves, and only the final ones are recorded.
void infer_types(Graph *graph) {
  Typer self = {.order = graph_live_nodes(graph), .counters.arena = graph->arena};
  self.states = ARENA_ARRAY(graph->arena, NodeState, graph_id_count(graph));
  self.pending = bitset_new(graph->arena, self.order.count);
  find_counters(&self, graph);
  for (uint32_t position = 0; position < self.order.count; position++) {
    Node *node = self.order.items[position];
    if (!is_typed(node)) continue;
    self.states[node->id].known = node->type;
    self.states[node->id].position = position;
    node->type = (Type){0};
    bitset_add(self.pending, position);
  }
  while (sweep(&self)) continue;
  VECTOR_EACH (each, &self.order) {
    Node *node = *each;
    if (!is_typed(node)) continue;
    Type type = type_intersect(node->type, node_compute_type(node)); // takes back some widening
    node->type = self.states[node->id].known;
    if (type_equal(type, node->type)) continue;
    graph_set_type(graph, node, type);
    graph_revisit(graph, node);
    EACH_USE (use, node) graph_revisit(graph, use->user);
  }
  graph_step(graph, RULE_InferTypes, NULL);
}
