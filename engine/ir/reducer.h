// Applies rules to a graph until none applies.
#pragma once

#include "ir/graph.h"

// Embed it as the first member of a struct to give it state.
typedef struct Reducer {
  // Returns NULL if nothing changed, the node itself if it changed in place or was replaced
  // already, or else the node that is to take all its uses.
  Node *(*reduce)(struct Reducer *self, Node *node);
  // Optional. Runs when no rule applies anywhere. Returns true if it changed the graph.
  bool (*finalize)(struct Reducer *self);
  Graph *graph; // set by the driver
  Rule rule;    // the one that just fired
} Reducer;

// How a rule ends: `return reduced(self, RULE_FoldAdd, replacement)`.
static inline Node *reduced(Reducer *self, Rule rule, Node *result) {
  self->rule = rule;
  return result;
}

// Ends a `reduce` that changed only the reducer's own tables: the node's users are visited again,
// the other reducers still get their turn, and no step is recorded.
static inline Node *reduced_silently(Reducer *self, Node *node) {
  return reduced(self, RULE_COUNT, node);
}

// Visits inputs before their users, except along back edges. New nodes are visited too, and a
// node is visited again when it or one of its inputs changes. Trims the graph at the end.
void graph_reduce(Graph *graph, uint32_t count, Reducer *const *reducers);
#define GRAPH_REDUCE(graph, ...)                                                                   \
  graph_reduce(graph, sizeof((Reducer *[]){__VA_ARGS__}) / sizeof(Reducer *),                      \
               (Reducer *[]){__VA_ARGS__})

// Makes the next graph_reduce start from just the nodes that are edited from now on.
void graph_follow_edits(Graph *graph);
