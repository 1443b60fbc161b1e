// Finding the nodes that End depends on. Every pass needs them, so the list that trimming makes is
// kept until an edge changes.
#include "ir/graph.h"

typedef struct {
  Node *node;
  const Edge *next_input;
} Visit;

typedef struct {
  uint32_t mark;
  NodeVector order;
  NodeVector roots; // back edges wait here until the stack is empty
  Visit *stack;
} Walk;

static void walk_from(Walk *walk, Node *node) {
  const uint32_t mark = walk->mark;
  Visit *top = walk->stack;
  const Edge *edge = node->inputs;
  node->mark = mark;
  for (;;) {
    const Edge *end = node->inputs + node->input_count;
    while (edge < end && edge->input->mark == mark) edge++;
    if (edge == end) {
      walk->order.items[walk->order.count++] = node;
      if (top-- == walk->stack) return;
      node = top->node;
      edge = top->next_input;
    } else if (UNLIKELY(node_is_back_edge(node, edge - node->inputs))) {
      VECTOR_PUSH(&walk->roots, edge++->input);
    } else {
      *top++ = (Visit){node, edge + 1};
      node = edge->input;
      node->mark = mark;
      edge = node->inputs;
    }
  }
}

// Gives the nodes graph->last_mark.
static NodeVector find_live_nodes(Graph *graph) {
  uint32_t most = graph->trimmed.count + graph_id_count(graph) - graph->ids_when_trimmed;
  Walk walk = {.mark = graph_new_mark(graph),
               .order.arena = graph->arena,
               .stack = xmalloc(most * sizeof(Visit))};
  VECTOR_RESERVE(&walk.order, most);
  VECTOR_PUSH(&walk.roots, graph->start);
  VECTOR_PUSH(&walk.roots, graph->end);
  for (uint32_t i = 0; i < walk.roots.count; i++)
    if (walk.roots.items[i]->mark != walk.mark) walk_from(&walk, walk.roots.items[i]);
  CHECK(walk.order.count <= most); // no node has come back from removal
  free(walk.stack);
  VECTOR_FREE(&walk.roots);
  return walk.order;
}

NodeVector graph_live_nodes(Graph *graph) {
  return graph->is_trimmed ? graph->trimmed : find_live_nodes(graph);
}

static void remove_unmarked(Graph *graph, Node *const *nodes, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (nodes[i]->mark != graph->last_mark) graph_remove(graph, nodes[i]);
}

void graph_trim(Graph *graph) {
  if (graph->is_trimmed) return;
  NodeVector live = find_live_nodes(graph);
  remove_unmarked(graph, graph->trimmed.items, graph->trimmed.count);
  remove_unmarked(graph, graph->nodes.items + graph->ids_when_trimmed,
                  graph_id_count(graph) - graph->ids_when_trimmed);
  graph->trimmed = live;
  graph->ids_when_trimmed = graph_id_count(graph);
  graph->is_trimmed = true;
  graph_step(graph, RULE_Trim, NULL);
}
