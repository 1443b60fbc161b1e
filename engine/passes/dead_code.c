// Dead code elimination. Only control is followed: a value or an effect that is dead has no user
// left once the paths that lead to it are gone.
#include "passes/reducers.h"

static bool is_dead(const Node *node) { return node->opcode == OP_Dead; }

static bool has_dead_input(const Node *node) {
  EACH_INPUT (edge, node) {
    if (is_dead(edge->input)) return true;
  }
  return false;
}

// Drops input i of `node` for each dead input i of `paths`.
static void drop_dead_paths(Graph *graph, Node *node, const Node *paths) {
  Node **kept = ARENA_ARRAY(graph->arena, Node *, node->input_count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < node->input_count; i++)
    if (i >= paths->input_count || !is_dead(node_input(paths, i)))
      kept[count++] = node_input(node, i);
  graph_set_inputs(graph, node, count, kept);
}

static void bypass(Graph *graph, Node *node, Node *replacement) {
  graph_replace_uses(graph, node, replacement);
  graph_remove(graph, node);
}

// The nodes that `control` is a control input of. They can be changed freely, unlike its uses.
static NodeVector attached_nodes(Graph *graph, Node *control) {
  NodeVector nodes = {.arena = graph->arena};
  EACH_USE (use, control) VECTOR_PUSH(&nodes, use->user);
  return nodes;
}

void remove_loop_exit(Graph *graph, Node *exit) {
  NodeVector users = attached_nodes(graph, exit);
  VECTOR_EACH (user, &users) {
    if ((*user)->opcode == OP_LoopExitValue || (*user)->opcode == OP_LoopExitEffect)
      bypass(graph, *user, node_input(*user, 0));
  }
  bypass(graph, exit, node_input(exit, 0));
}

// For a merge or a loop that is left with the one path `index`.
static Node *dissolve(Graph *graph, Node *merge, uint32_t index) {
  NodeVector users = attached_nodes(graph, merge);
  VECTOR_EACH (each, &users) {
    Node *user = *each;
    if (user->removed) continue;
    if (node_is_phi(user))
      bypass(graph, user, node_input(user, index));
    else if (user->opcode == OP_LoopExit && node_input(user, 1) == merge)
      remove_loop_exit(graph, user);
    else if (user->opcode == OP_Terminate)
      bypass(graph, user, graph_dead(graph));
  }
  return node_input(merge, index);
}

static Node *reduce_merge(Reducer *self, Node *merge) {
  uint32_t live_count = 0, last_live = 0;
  for (uint32_t i = 0; i < merge->input_count; i++) {
    if (is_dead(node_input(merge, i))) continue;
    live_count++;
    last_live = i;
  }
  if (live_count == 0 || (merge->opcode == OP_Loop && is_dead(node_input(merge, 0))))
    return reduced(self, RULE_RemoveUnreachable, graph_dead(self->graph));
  if (live_count == 1)
    return reduced(self, RULE_DissolveMerge, dissolve(self->graph, merge, last_live));
  if (live_count == merge->input_count) return NULL;
  NodeVector users = attached_nodes(self->graph, merge);
  VECTOR_EACH (user, &users) {
    if (node_is_phi(*user)) drop_dead_paths(self->graph, *user, merge);
  }
  drop_dead_paths(self->graph, merge, merge);
  return reduced(self, RULE_RemoveDeadPaths, merge);
}

static Node *reduce(Reducer *self, Node *node) {
  if (node->first_control == node->input_count) return NULL;
  switch (node->opcode) {
  case OP_End:
    if (!has_dead_input(node)) return NULL;
    drop_dead_paths(self->graph, node, node);
    return reduced(self, RULE_RemoveDeadPaths, node);
  case OP_Merge:
  case OP_Loop: return reduce_merge(self, node);
  default:
    if (!is_dead(node_control(node))) return NULL;
    return reduced(self, RULE_RemoveUnreachable, node_control(node));
  }
}

Reducer dead_code_reducer(void) { return (Reducer){.reduce = reduce}; }
