// What happened to one node, across all passes.
#pragma once

#include "base/vector.h"
#include "trace/replay.h"

typedef struct {
  int32_t pass, step;
  Touch touch;
  const char *rule, *label; // the node as it was after the event, or before it went
  TraceNode node;
} NodeEvent;

typedef struct {
  Arena arena; // the caller frees it; strings are also the body's
  VECTOR(NodeEvent) events;
} History;

// Where passes renumber, an id means a node only together with a pass; the history then follows
// origins in both directions. With NO_ID as `pass` it is the first node that had the id.
void history_of_node(History *history, const TraceBody *body, int32_t id, int32_t pass);
