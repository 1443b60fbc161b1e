// Adding, changing and removing nodes.
#include "ir/graph.h"

#include "ir/compilation.h"
#include "ir/recording.h"

// ---- Edges ----

static inline void link_edge(Edge *edge, Node *user, Node *input) {
  *edge = (Edge){input, user, input->first_use, &input->first_use};
  if (edge->next_use) edge->next_use->link = &edge->next_use;
  input->first_use = edge;
}

static inline void unlink_edge(Edge *edge) {
  *edge->link = edge->next_use;
  if (edge->next_use) edge->next_use->link = edge->link;
}

// Keeps its place among the uses, which a caller may be walking.
static void move_edge(Edge *to, const Edge *from) {
  *to = *from;
  *to->link = to;
  if (to->next_use) to->next_use->link = &to->next_use;
}

static void reserve_inputs(Graph *graph, Node *node, uint32_t count) {
  if (count <= node->input_capacity) return;
  node->input_capacity = MAX(count, 2 * node->input_capacity);
  Edge *inputs = ARENA_ARRAY(graph->arena, Edge, node->input_capacity);
  for (uint32_t i = 0; i < node->input_count; i++) move_edge(&inputs[i], &node->inputs[i]);
  node->inputs = inputs;
}

// Works out from the operator which inputs are of what kind.
static inline void classify_inputs(Node *node) {
  uint32_t count = node->input_count, traits = operators[node->opcode].traits;
  uint32_t states = !!(traits & FRAME_STATE_IN), effects = !!(traits & EFFECT_IN),
           controls = !!(traits & CONTROL_IN);
  switch (node->opcode) {
  case OP_End:
  case OP_Merge:
  case OP_Loop:
  case OP_LoopExit: controls = count; break;
  case OP_EffectPhi: effects = count - 1; break;
  case OP_FrameState: states = count && node_input(node, count - 1)->opcode == OP_FrameState; break;
  default: break;
  }
  CHECK(count >= states + effects + controls);
  node->first_control = count - controls;
  node->first_effect = node->first_control - effects;
  node->value_count = node->first_effect - states;
}

void graph_revisit(Graph *graph, Node *node) {
  if (node->visit_state == VISIT_READY) node->visit_state = VISIT_NOT_YET;
  if (!graph->revisits || node->visit_state != VISIT_DONE) return;
  node->visit_state = VISIT_QUEUED;
  VECTOR_PUSH(graph->revisits, node);
}

static void inputs_changed(Graph *graph, Node *node) {
  classify_inputs(node);
  graph->is_trimmed = false;
  graph_revisit(graph, node);
  if (UNLIKELY(graph->recording)) record_inputs(node);
}

// ---- Adding ----

Graph *graph_new(Arena *arena) {
  Graph *graph = ARENA_NEW(arena, Graph);
  graph->arena = graph->nodes.arena = arena;
  graph->numbers.arena = graph->heap_constants.arena = graph->int32s.arena = arena;
  graph->int64s.arena = graph->float64s.arena = graph->addresses.arena = arena;
  graph->position = NO_POSITION;
  return graph;
}

void graph_open(Graph *graph) {
  graph->start = graph_add(graph, OP_Start, NO_PARAM, 0, NULL);
  graph->end = graph_add(graph, OP_End, NO_PARAM, 0, NULL);
}

Node *graph_add(Graph *graph, Opcode opcode, Param param, uint32_t count, Node *const *inputs) {
  Node *node = arena_alloc(graph->arena, sizeof(Node) + count * sizeof(Edge));
  node->id = graph->nodes.count;
  node->opcode = opcode;
  node->rep = operators[opcode].rep;
  node->param = param;
  node->position = graph->position;
  node->type = type_any();
  node->inputs = (Edge *)(node + 1);
  node->input_count = node->input_capacity = count;
  for (uint32_t i = 0; i < count; i++) link_edge(&node->inputs[i], node, inputs[i]);
  classify_inputs(node);
  VECTOR_PUSH(&graph->nodes, node);
  graph->is_trimmed = false;
  if (UNLIKELY(graph->recording)) record_added(node);
  return node;
}

Node *graph_clone(Graph *graph, const Node *node) {
  Node **inputs = ARENA_ARRAY(graph->arena, Node *, node->input_count);
  for (uint32_t i = 0; i < node->input_count; i++) inputs[i] = node_input(node, i);
  SourcePosition position = graph->position;
  graph->position = node->position;
  Node *clone = graph_add(graph, node->opcode, node->param, node->input_count, inputs);
  graph->position = position;
  graph_set_type(graph, clone, node->type);
  graph_set_rep(graph, clone, node->rep);
  if (node->site) graph_set_site(graph, clone, node->site);
  return clone;
}

// ---- Changing ----

void graph_set_input(Graph *graph, Node *node, uint32_t index, Node *input) {
  Edge *edge = &node->inputs[index];
  if (edge->input == input) return;
  unlink_edge(edge);
  link_edge(edge, node, input);
  graph->is_trimmed = false;
  graph_revisit(graph, node);
  if (UNLIKELY(graph->recording)) recorder->node_input(node->id, index, input->id);
}

void graph_insert_input(Graph *graph, Node *node, uint32_t index, Node *input) {
  reserve_inputs(graph, node, node->input_count + 1);
  for (uint32_t i = node->input_count++; i > index; i--)
    move_edge(&node->inputs[i], &node->inputs[i - 1]);
  link_edge(&node->inputs[index], node, input);
  inputs_changed(graph, node);
}

void graph_remove_input(Graph *graph, Node *node, uint32_t index) {
  unlink_edge(&node->inputs[index]);
  node->input_count--;
  for (uint32_t i = index; i < node->input_count; i++)
    move_edge(&node->inputs[i], &node->inputs[i + 1]);
  inputs_changed(graph, node);
}

void graph_set_inputs(Graph *graph, Node *node, uint32_t count, Node *const *inputs) {
  EACH_INPUT (edge, node) unlink_edge(edge);
  node->input_count = 0;
  reserve_inputs(graph, node, count);
  node->input_count = count;
  for (uint32_t i = 0; i < count; i++) link_edge(&node->inputs[i], node, inputs[i]);
  inputs_changed(graph, node);
}

void graph_add_exit(Graph *graph, Node *exit) {
  graph_insert_input(graph, graph->end, graph->end->input_count, exit);
}

// For a node that can no longer throw: `control` takes the place of its IfSuccess.
static void remove_exception_edges(Graph *graph, Node *node, Node *control) {
  if (!node_has(node, MAY_THROW)) return;
  Node *success = NULL, *exception = NULL;
  EACH_USE (use, node) {
    if (use->user->opcode == OP_IfSuccess) success = use->user;
    if (use->user->opcode == OP_IfException && edge_kind(use) == EDGE_CONTROL)
      exception = use->user;
  }
  if (exception) {
    graph_replace_uses(graph, exception, graph_dead(graph));
    graph_remove(graph, exception);
  }
  if (success) {
    graph_replace_uses(graph, success, control);
    graph_remove(graph, success);
  }
}

// Uses of a kind whose replacement is the node itself stay.
static void redirect_uses(Graph *graph, Node *node, Node *value, Node *effect, Node *control) {
  EACH_USE (use, node) {
    EdgeKind kind = edge_kind(use);
    Node *replacement = kind == EDGE_EFFECT ? effect : kind == EDGE_CONTROL ? control : value;
    CHECK(replacement);
    graph_set_input(graph, use->user, edge_index(use), replacement);
  }
}

static void drop_outputs(Graph *graph, Node *node, Opcode opcode) {
  Node *effect = opcode_has(opcode, EFFECT_OUT) ? node : node_effect(node);
  Node *control = opcode_has(opcode, CONTROL_OUT) ? node : node_control(node);
  if (!opcode_has(opcode, MAY_THROW)) remove_exception_edges(graph, node, control);
  if (operators[node->opcode].traits & ~operators[opcode].traits & (EFFECT_OUT | CONTROL_OUT))
    redirect_uses(graph, node, node, effect, control);
}

static void assign_operator(Graph *graph, Node *node, Opcode opcode, Param param) {
  node->opcode = opcode;
  node->param = param;
  node->rep = operators[opcode].rep;
  graph_revisit(graph, node);
  if (UNLIKELY(graph->recording)) record_operator(node);
}

void graph_rewrite(Graph *graph, Node *node, Opcode opcode, Param param, uint32_t value_count,
                   Node *const *values) {
  Node *inputs[value_count + 3];
  uint32_t count = value_count;
  for (uint32_t i = 0; i < value_count; i++) inputs[i] = values[i];
  if (opcode_has(opcode, FRAME_STATE_IN) && node_frame_state(node))
    inputs[count++] = node_frame_state(node);
  if (opcode_has(opcode, EFFECT_IN)) inputs[count++] = node_effect(node);
  if (opcode_has(opcode, CONTROL_IN)) inputs[count++] = node_control(node);
  drop_outputs(graph, node, opcode);
  assign_operator(graph, node, opcode, param);
  graph_set_inputs(graph, node, count, inputs);
}

void graph_set_operator(Graph *graph, Node *node, Opcode opcode, Param param) {
  enum { WIRING = FRAME_STATE_IN | EFFECT_IN | CONTROL_IN | EFFECT_OUT | CONTROL_OUT | MAY_THROW };
  if (!((operators[node->opcode].traits ^ operators[opcode].traits) & WIRING)) {
    assign_operator(graph, node, opcode, param);
    return;
  }
  Node *values[node->value_count + 1];
  for (uint32_t i = 0; i < node->value_count; i++) values[i] = node_input(node, i);
  graph_rewrite(graph, node, opcode, param, node->value_count, values);
}

void graph_set_type(Graph *graph, Node *node, Type type) {
  if (type_equal(node->type, type)) return;
  node->type = type;
  if (UNLIKELY(graph->recording)) record_type(node);
}

void graph_set_rep(Graph *graph, Node *node, Representation rep) {
  if (node->rep == rep) return;
  node->rep = rep;
  if (UNLIKELY(graph->recording) && node_is_phi(node)) record_operator(node);
}

void graph_set_site(Graph *graph, Node *node, CallSite *site) {
  node->site = site;
  if (UNLIKELY(graph->recording)) recorder->node_frequency(node->id, site->frequency, site->id);
}

void graph_replace_uses(Graph *graph, Node *node, Node *replacement) {
  if (UNLIKELY(graph->recording)) recorder->node_replaced(node->id, replacement->id);
  EACH_USE (use, node) graph_set_input(graph, use->user, edge_index(use), replacement);
}

void graph_replace_with_value(Graph *graph, Node *node, Node *value, Node *effect, Node *control) {
  if (!effect) effect = node_effect(node);
  if (!control) control = node_control(node);
  if (UNLIKELY(graph->recording) && value) recorder->node_replaced(node->id, value->id);
  remove_exception_edges(graph, node, control);
  redirect_uses(graph, node, value, effect, control);
  graph_remove(graph, node);
}

void graph_remove(Graph *graph, Node *node) {
  if (node->removed) return;
  EACH_INPUT (edge, node) unlink_edge(edge);
  node->value_count = node->first_effect = node->first_control = node->input_count = 0;
  node->removed = true;
  graph->is_trimmed = false;
  if (UNLIKELY(graph->recording)) recorder->node_remove(node->id);
}

void graph_step(Graph *graph, Rule rule, const Node *subject) {
  if (UNLIKELY(graph->recording))
    recorder->step(rules[rule].name, rules[rule].description,
                   subject ? (int32_t)subject->id : NO_ID);
}
