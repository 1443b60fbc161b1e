// Finding the nodes that End depends on.
#include "ir/graph.h"

typedef struct {
  Node *node;
  uint32_t next_input;
} Visit;

// Marks the nodes with graph->last_mark. Back edges wait in `roots` until the stack is empty.
NodeVector graph_live_nodes(Graph *graph) {
  uint32_t mark = graph_new_mark(graph);
  NodeVector order = {.arena = graph->arena}, roots = {0};
  VECTOR(Visit) stack = {0};
  VECTOR_RESERVE(&order, graph_id_count(graph));
  VECTOR_PUSH(&roots, graph->start);
  VECTOR_PUSH(&roots, graph->end);
  for (uint32_t i = 0; i < roots.count; i++) {
    if (roots.items[i]->mark == mark) continue;
    roots.items[i]->mark = mark;
    VECTOR_PUSH(&stack, (Visit){roots.items[i], 0});
    while (stack.count) {
      Visit *top = &VECTOR_LAST(&stack);
      if (top->next_input == top->node->input_count) {
        VECTOR_PUSH(&order, VECTOR_POP(&stack).node);
        continue;
      }
      uint32_t index = top->next_input++;
      Node *input = node_input(top->node, index);
      if (input->mark == mark) continue;
      if (node_is_back_edge(top->node, index)) {
        VECTOR_PUSH(&roots, input);
      } else {
        input->mark = mark;
        VECTOR_PUSH(&stack, (Visit){input, 0});
      }
    }
  }
  VECTOR_FREE(&stack);
  VECTOR_FREE(&roots);
  return order;
}

static void mark_live_nodes(Graph *graph, uint32_t mark) {
  NodeVector stack = {0};
  graph->start->mark = graph->end->mark = mark;
  VECTOR_PUSH(&stack, graph->end);
  while (stack.count) {
    Node *node = VECTOR_POP(&stack);
    EACH_INPUT (edge, node) {
      if (edge->input->mark == mark) continue;
      edge->input->mark = mark;
      VECTOR_PUSH(&stack, edge->input);
    }
  }
  VECTOR_FREE(&stack);
}

void graph_trim(Graph *graph) {
  uint32_t mark = graph_new_mark(graph);
  mark_live_nodes(graph, mark);
  VECTOR_EACH (node, &graph->nodes) {
    if ((*node)->mark != mark && !(*node)->removed) graph_remove(graph, *node);
  }
  graph_step(graph, RULE_Trim, NULL);
}
