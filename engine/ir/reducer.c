// The reducer driver: a walk over the nodes in order, a depth-first search for new inputs, and a
// queue of nodes to visit again.
#include "ir/reducer.h"

typedef struct {
  Node *node;
  uint32_t next_input;
  bool descended; // so inputs that were passed may have been replaced since
} Visit;

typedef struct {
  Graph *graph;
  Reducer *const *reducers;
  uint32_t reducer_count;
  VECTOR(Visit) stack;
  NodeVector queue;
} Driver;

static void push(Driver *driver, Node *node) {
  node->visit_state = VISIT_ON_STACK;
  VECTOR_PUSH(&driver->stack, (Visit){node, 0, false});
}

// Returns whether it pushed an input. What comes round a loop waits, so that a loop's head is
// seen before its body.
static bool push_next_input(Driver *driver, Visit *visit) {
  Node *node = visit->node;
  for (; visit->next_input < node->input_count; visit->next_input++) {
    Node *input = node_input(node, visit->next_input);
    if (input->visit_state >= VISIT_ON_STACK) continue;
    if (!node_is_back_edge(node, visit->next_input)) {
      visit->descended = true;
      push(driver, input);
      return true;
    }
    if (input->visit_state == VISIT_NOT_YET) {
      input->visit_state = VISIT_QUEUED;
      VECTOR_PUSH(&driver->queue, input);
    }
  }
  return false;
}

static void revisit_users(Graph *graph, Node *node) {
  EACH_USE (use, node) graph_revisit(graph, use->user);
}

// Returns true if the node changed in place, and so must go round again.
static bool reduce_node(Driver *driver, Node *node) {
  Graph *graph = driver->graph;
  graph->position = node->position;
  for (uint32_t i = 0; i < driver->reducer_count; i++) {
    Reducer *reducer = driver->reducers[i];
    Node *result = reducer->reduce(reducer, node);
    if (!result) continue;
    if (result == node) {
      revisit_users(graph, node);
      if (reducer->rule == RULE_COUNT) continue;
    } else {
      graph_replace_uses(graph, node, result);
      graph_remove(graph, node);
    }
    graph_step(graph, reducer->rule, node);
    return !node->removed;
  }
  return false;
}

static void visit_top(Driver *driver) {
  Visit *visit = &VECTOR_LAST(&driver->stack);
  Node *node = visit->node;
  if (push_next_input(driver, visit)) return;
  if (visit->descended || (!node->removed && reduce_node(driver, node))) {
    *visit = (Visit){node, 0, false};
    return;
  }
  node->visit_state = VISIT_DONE;
  driver->stack.count--;
}

static void visit(Driver *driver, Node *node) {
  if (!node->first_use && node != driver->graph->end) {
    node->visit_state = VISIT_NOT_YET;
    return;
  }
  bool is_ready = node->visit_state == VISIT_READY;
  node->visit_state = VISIT_ON_STACK;
  if (is_ready && !reduce_node(driver, node)) {
    node->visit_state = VISIT_DONE;
    return;
  }
  push(driver, node);
  while (driver->stack.count) visit_top(driver);
}

static void drain_queue(Driver *driver) {
  for (uint32_t i = 0; i < driver->queue.count; i++) {
    Node *node = driver->queue.items[i];
    if (node->visit_state == VISIT_QUEUED) visit(driver, node);
  }
  driver->queue.count = 0;
}

static bool finalize(Driver *driver) {
  for (uint32_t i = 0; i < driver->reducer_count; i++) {
    Reducer *reducer = driver->reducers[i];
    if (reducer->finalize && reducer->finalize(reducer)) return true;
  }
  return driver->queue.count > 0;
}

static void start_queue(Graph *graph, VisitState state) {
  graph_trim(graph);
  VECTOR_EACH (node, &graph->trimmed) (*node)->visit_state = state;
  graph->revisits = ARENA_NEW(graph->arena, NodeVector);
  graph->revisits->arena = graph->arena;
}

void graph_follow_edits(Graph *graph) { start_queue(graph, VISIT_DONE); }

static void visit_in_order(Driver *driver, NodeVector order) {
  VECTOR_EACH (node, &order) {
    if ((*node)->visit_state != VISIT_DONE) visit(driver, *node);
  }
}

void graph_reduce(Graph *graph, uint32_t count, Reducer *const *reducers) {
  bool follows_edits = graph->revisits;
  if (!follows_edits) {
    start_queue(graph, VISIT_READY);
  } else if (!graph->revisits->count) {
    graph->revisits = NULL;
    return;
  }
  Driver driver = {
      .graph = graph, .reducers = reducers, .reducer_count = count, .queue = *graph->revisits};
  graph->revisits = &driver.queue;
  for (uint32_t i = 0; i < count; i++) reducers[i]->graph = graph;
  if (!follows_edits) visit_in_order(&driver, graph->trimmed);
  do drain_queue(&driver);
  while (finalize(&driver));
  graph->revisits = NULL;
  graph->position = NO_POSITION;
  VECTOR_FREE(&driver.stack);
  VECTOR_FREE(&driver.queue);
  graph_trim(graph);
}
