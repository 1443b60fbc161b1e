// Escape analysis. A cell that is only read, written and mentioned in frame states need not exist:
// each of its fields becomes a variable, and frame states say how to build it after all.
//
// A cell that is stored in another escapes. But once that other is gone, so is the store, and the
// next round finds the cell free. That is all that nested objects need.
#include "passes/matchers.h"
#include "passes/memory/escapes.h"
#include "passes/passes.h"

typedef struct {
  Node *allocation;
  VirtualObject *description;
  uint32_t first_variable, variable_count;
  bool has_clash; // a branch for another shape reads one of its words as another kind of data
} Candidate;

typedef struct {
  Candidate *candidate; // that the node is, or renames
  Node **values;        // of the variables after a node of the effect chain; NULL before allocation
  Node *rewritten;      // the latest form of a frame state, or of a candidate in one
  bool mentions_candidate;
} NodeState;

typedef struct {
  const FieldAccess *field;
  uint32_t stores_left;
} Variable;

typedef struct {
  Graph *graph;
  NodeState *states;
  uint32_t state_count;
  VECTOR(Variable) variables;
  NodeVector loops; // their EffectPhis
  NodeVector accesses;
} Analysis;

// ---- Fields as variables ----

// The end of the candidate's variables if it has none there.
static uint32_t variable_at(const Analysis *self, const Candidate *candidate, uint32_t offset) {
  uint32_t i = candidate->first_variable, end = i + candidate->variable_count;
  while (i < end && self->variables.items[i].field->offset != offset) i++;
  return i;
}

static void collect_variables(Analysis *self, Candidate *candidate, const Node *cell) {
  EACH_USE (use, cell) {
    if (edge_kind(use) != EDGE_VALUE) continue;
    if (node_renames(use->user)) collect_variables(self, candidate, use->user);
    const FieldAccess *field = accessed_field(self->graph, use->user);
    if (!field) continue;
    uint32_t variable = variable_at(self, candidate, field->offset);
    if (variable == self->variables.count) {
      VECTOR_PUSH(&self->variables, (Variable){field, 0});
      candidate->variable_count++;
    }
    candidate->has_clash |= self->variables.items[variable].field->storage != field->storage;
    self->variables.items[variable].stores_left += node_has(use->user, MAY_WRITE);
  }
}

static VirtualObject *describe_candidate(const Analysis *self, const Candidate *candidate) {
  uint32_t count = candidate->variable_count;
  VirtualObject *object =
      arena_alloc(self->graph->arena, sizeof *object + count * sizeof(FieldAccess *));
  object->id = candidate->allocation->id;
  object->allocation = *node_allocation(candidate->allocation);
  for (uint32_t i = 0; i < count; i++)
    object->fields[i] = self->variables.items[candidate->first_variable + i].field;
  return object;
}

static bool add_candidate(Analysis *self, Node *allocation) {
  Candidate *candidate = ARENA_NEW(self->graph->arena, Candidate);
  *candidate = (Candidate){allocation, .first_variable = self->variables.count};
  collect_variables(self, candidate, allocation);
  if (self->variables.count > MOST_VARIABLES || candidate->has_clash) {
    self->variables.count = candidate->first_variable;
    return false;
  }
  candidate->description = describe_candidate(self, candidate);
  if (!self->states) self->states = ARENA_ARRAY(self->graph->arena, NodeState, self->state_count);
  self->states[allocation->id].candidate = candidate;
  return true;
}

// Nodes made in this round have nothing to do with its candidates.
static NodeState *state_of(const Analysis *self, const Node *node) {
  static NodeState unrelated;
  return node->id < self->state_count ? &self->states[node->id] : &unrelated;
}

static Node **copy_values(const Analysis *self, Node *const *values) {
  return arena_copy(self->graph->arena, values, self->variables.count * sizeof(Node *));
}

// ---- Frame states ----

static bool has_inputs(const Node *node, uint32_t count, Node *const *inputs) {
  for (uint32_t i = 0; i < count; i++)
    if (node_input(node, i) != inputs[i]) return false;
  return true;
}

static Node *rewritten_as(Analysis *self, const Node *original, Opcode opcode, Param param,
                          uint32_t count, Node *const *inputs) {
  Node **latest = &state_of(self, original)->rewritten;
  if (!*latest || !has_inputs(*latest, count, inputs))
    *latest = graph_add(self->graph, opcode, param, count, inputs);
  return *latest;
}

// A frame state or one of its inputs, with an ObjectState in place of each candidate.
static Node *without_candidates(Analysis *self, Node *node, Node *const *values) {
  const NodeState *state = state_of(self, node);
  const Candidate *candidate = state->candidate;
  if (candidate)
    return rewritten_as(self, candidate->allocation, OP_ObjectState,
                        POINTER_PARAM(candidate->description), candidate->variable_count,
                        values + candidate->first_variable);
  if (!state->mentions_candidate) return node;
  Node *inputs[node->input_count];
  for (uint32_t i = 0; i < node->input_count; i++)
    inputs[i] = without_candidates(self, node_input(node, i), values);
  return rewritten_as(self, node, node->opcode, node->param, node->input_count, inputs);
}

// ---- Following the effect chain ----

static Node *merge_variable(Analysis *self, const Node *effect_phi, uint32_t variable) {
  uint32_t count = node_effect_count(effect_phi);
  Node *inputs[count + 1];
  bool differ = false;
  for (uint32_t i = 0; i < count; i++) {
    inputs[i] = state_of(self, node_effect_at(effect_phi, i))->values[variable];
    if (!inputs[i]) return NULL;
    differ |= inputs[i] != inputs[0];
  }
  inputs[count] = node_control(effect_phi);
  return differ ? graph_add(self->graph, OP_Phi, NO_PARAM, count + 1, inputs) : inputs[0];
}

// In a loop, any variable with a store still to come gets a phi; see close_loop.
static Node **values_at_phi(Analysis *self, Node *effect_phi) {
  Node *merge = node_control(effect_phi);
  Node **values = copy_values(self, state_of(self, node_effect(effect_phi))->values);
  for (uint32_t i = 0; i < self->variables.count; i++) {
    if (!values[i]) continue;
    if (merge->opcode == OP_Merge)
      values[i] = merge_variable(self, effect_phi, i);
    else if (self->variables.items[i].stores_left)
      values[i] = GRAPH_ADD(self->graph, OP_Phi, values[i], values[i], merge);
  }
  if (merge->opcode == OP_Loop) VECTOR_PUSH(&self->loops, effect_phi);
  return values;
}

static void close_loop(Analysis *self, const Node *effect_phi) {
  Node **at_entry = state_of(self, node_effect_at(effect_phi, 0))->values;
  Node **at_head = state_of(self, effect_phi)->values;
  Node **at_end = state_of(self, node_effect_at(effect_phi, 1))->values;
  for (uint32_t i = 0; i < self->variables.count; i++)
    if (at_head[i] != at_entry[i]) graph_set_input(self->graph, at_head[i], 1, at_end[i]);
}

static Node *is_one_of(Graph *graph, Node *shape, const ShapeSet *set) {
  Node *found = graph_boolean(graph, false);
  for (uint32_t i = 0; i < set->count; i++) {
    Node *equal = GRAPH_ADD(graph, OP_ReferenceEqual, shape, graph_cell(graph, set->shapes[i]));
    found = i ? GRAPH_ADD(graph, OP_Select, found, found, equal) : equal;
  }
  return found;
}

static void replace_value_uses(Graph *graph, Node *node, Node *value) {
  EACH_USE (use, node) {
    if (edge_kind(use) == EDGE_VALUE) graph_set_input(graph, use->user, edge_index(use), value);
  }
}

// Returns the values after it. The access stays on the effect chain until the round ends.
static Node **follow_access(Analysis *self, Node *access, const Candidate *candidate,
                            Node **values) {
  Graph *graph = self->graph;
  uint32_t variable = variable_at(self, candidate, accessed_field(graph, access)->offset);
  VECTOR_PUSH(&self->accesses, access);
  if (node_has(access, MAY_WRITE)) {
    self->variables.items[variable].stores_left--;
    values = copy_values(self, values);
    values[variable] = access->opcode == OP_StoreShape
                           ? graph_cell(graph, node_shapes(access)->shapes[0])
                           : node_input(access, access->value_count - 1);
  } else if (access->opcode == OP_CheckShapes) {
    graph_set_input(graph, access, 0, is_one_of(graph, values[variable], node_shapes(access)));
  } else if (access->opcode == OP_CompareShapes) {
    replace_value_uses(graph, access, is_one_of(graph, values[variable], node_shapes(access)));
  } else {
    replace_value_uses(graph, access, values[variable]);
  }
  return values;
}

static Node **follow_allocation(Analysis *self, const Candidate *candidate, Node **values) {
  values = copy_values(self, values);
  for (uint32_t i = 0; i < candidate->variable_count; i++)
    values[candidate->first_variable + i] = initial_value(
        self->graph, node_allocation(candidate->allocation), candidate->description->fields[i]);
  VECTOR_PUSH(&self->accesses, candidate->allocation);
  return values;
}

static Node **follow_effect(Analysis *self, Node *node, const Candidate *owner) {
  if (node->opcode == OP_EffectPhi) return values_at_phi(self, node);
  Node **values = state_of(self, node_effect(node))->values;
  Node *frame_state = node_frame_state(node);
  if (frame_state)
    graph_set_input(self->graph, node, node->value_count,
                    without_candidates(self, frame_state, values));
  if (owner) return follow_access(self, node, owner, values);
  const Candidate *candidate = state_of(self, node)->candidate;
  return candidate ? follow_allocation(self, candidate, values) : values;
}

static void follow(Analysis *self, Node *node) {
  NodeState *state = state_of(self, node);
  Candidate *owner = node->value_count ? state_of(self, node_input(node, 0))->candidate : NULL;
  if (node_renames(node)) state->candidate = owner;
  if (node_effect_count(node)) {
    state->values = follow_effect(self, node, owner);
  } else if (node->opcode == OP_ReferenceEqual) {
    const Candidate *other = state_of(self, node_input(node, 1))->candidate;
    if (owner || other)
      replace_value_uses(self->graph, node, graph_boolean(self->graph, owner == other));
  } else if (node_is_state(node)) {
    EACH_INPUT (edge, node) {
      const NodeState *input = state_of(self, edge->input);
      state->mentions_candidate |= input->candidate || input->mentions_candidate;
    }
  }
}

// A check of shapes has its condition as its input by now. Usually that is a constant.
static void remove_access(Graph *graph, Node *access) {
  if (access->opcode == OP_Allocate) record_allocation(access, NULL);
  if (access->opcode == OP_CheckShapes) {
    replace_value_uses(graph, access, graph_dead(graph));
    graph_set_operator(graph, access, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongShape));
  } else {
    graph_replace_with_value(graph, access, graph_dead(graph), NULL, NULL);
  }
}

bool replace_unescaped_objects(Graph *graph) {
  Arena *arena = graph->arena;
  Analysis self = {graph,           NULL, graph_id_count(graph), {.arena = arena}, {.arena = arena},
                   {.arena = arena}};
  bool found = false;
  for (uint32_t id = 0; id < self.state_count; id++) {
    Node *node = graph->nodes.items[id];
    if (node->opcode == OP_Allocate && !node->removed && !why_it_escapes(node, NULL))
      found |= add_candidate(&self, node);
  }
  if (!found) return false;
  self.states[graph->start->id].values = ARENA_ARRAY(arena, Node *, self.variables.count);
  NodeVector order = graph_live_nodes(graph);
  VECTOR_EACH (node, &order) follow(&self, *node);
  VECTOR_EACH (loop, &self.loops) close_loop(&self, *loop);
  VECTOR_EACH (access, &self.accesses) remove_access(graph, *access);
  graph_step(graph, RULE_ReplaceObjects, NULL);
  return true;
}
