// Differences between graphs.
#include "insight/changes.h"

static const TraceNode *live_node(const TraceGraph *graph, int32_t id) {
  const TraceNode *node = trace_node(graph, id);
  return node && node->live ? node : NULL;
}

static bool is_earlier(const TraceGraph *a, const TraceGraph *b) {
  return a->pass != b->pass ? a->pass < b->pass : a->step < b->step;
}

// Maps each id of `late` to that of the node in `early` which it descends from, or to NO_ID.
// Returns NULL if no pass between them renumbers.
static int32_t *trace_origins(const TraceGraph *early, const TraceGraph *late) {
  int32_t *origins = NULL;
  TraceGraph *graph = NULL;
  for (int32_t pass = early->pass + (early->step > 0); pass < late->pass + (late->step > 0);
       pass++) {
    if (!early->body->passes.items[pass].renumbered) continue;
    if (!graph) graph = trace_graph_copy(early);
    trace_graph_advance(graph, pass, TRACE_ALL_STEPS);
    int32_t *next = xmalloc((graph->node_limit + 1UL) * sizeof *next);
    for (uint32_t id = 0; id < graph->node_limit; id++) {
      int32_t origin = graph->nodes[id].opcode ? graph->nodes[id].origin : NO_ID;
      next[id] = (uint32_t)origin >= graph->node_limit ? NO_ID : origins ? origins[origin] : origin;
    }
    free(origins);
    origins = next;
  }
  trace_graph_free(graph);
  return origins;
}

// An origin may be named by way of the last node made from it, so each input is compared by origin.
static bool same_but_for_numbers(const TraceNode *old, const TraceNode *node,
                                 const int32_t *origins, uint32_t limit) {
  if (old->input_count != node->input_count) return false;
  for (uint32_t i = 0; i < node->input_count; i++)
    if ((uint32_t)node->inputs[i] >= limit || origins[node->inputs[i]] != old->inputs[i])
      return false;
  return true;
}

static GraphDiff diff_forwards(const TraceGraph *before, const TraceGraph *after) {
  GraphDiff diff = {0};
  int32_t *origins = trace_origins(before, after);
  bool *kept = xcalloc(before->node_limit + 1UL, sizeof *kept);
  for (int32_t id = 0; (uint32_t)id < after->node_limit; id++) {
    const TraceNode *node = live_node(after, id);
    if (!node) continue;
    const TraceNode *old = live_node(before, origins ? origins[id] : id);
    if (!old || kept[old->id] || (origins && strcmp(old->opcode, node->opcode) != 0)) {
      VECTOR_PUSH(&diff.added, node);
      continue;
    }
    kept[old->id] = true;
    if (!(origins ? same_but_for_numbers(old, node, origins, after->node_limit)
                  : trace_node_equal(old, node)))
      VECTOR_PUSH(&diff.changed, ((NodeChange){old, node}));
  }
  for (int32_t id = 0; (uint32_t)id < before->node_limit; id++)
    if (live_node(before, id) && !kept[id]) VECTOR_PUSH(&diff.removed, &before->nodes[id]);
  free(kept);
  free(origins);
  return diff;
}

GraphDiff graph_diff(const TraceGraph *before, const TraceGraph *after) {
  if (!is_earlier(after, before)) return diff_forwards(before, after);
  GraphDiff reverse = diff_forwards(after, before), diff = reverse;
  diff.added = reverse.removed;
  diff.removed = reverse.added;
  VECTOR_EACH (change, &diff.changed) *change = (NodeChange){change->after, change->before};
  return diff;
}

void graph_diff_free(GraphDiff *diff) {
  VECTOR_FREE(&diff->added);
  VECTOR_FREE(&diff->removed);
  VECTOR_FREE(&diff->changed);
}

PassCounts *pass_counts(const TraceBody *body) {
  PassCounts *counts = xcalloc(body->passes.count + 1UL, sizeof *counts);
  if (!body->passes.count) return counts;
  TraceGraph *before = trace_replay(body, 0, 0), *after = trace_replay(body, 0, 0);
  for (int32_t pass = 0; (uint32_t)pass < body->passes.count; pass++) {
    counts[pass].nodes = after->live_count;
    if (!body->passes.items[pass].steps.count) continue;
    trace_graph_advance(before, pass, 0);
    trace_graph_advance(after, pass, TRACE_ALL_STEPS);
    GraphDiff diff = graph_diff(before, after);
    counts[pass] =
        (PassCounts){after->live_count, diff.added.count, diff.removed.count, diff.changed.count};
    graph_diff_free(&diff);
  }
  trace_graph_free(before);
  trace_graph_free(after);
  return counts;
}

// ---- Steps ----

static void note_touch(void *context, int32_t node, Touch touch) {
  StepChanges *changes = context;
  if (!changes->marks[node]) VECTOR_PUSH(&changes->ids[TOUCH_CHANGED], node);
  changes->marks[node] |= 1 << touch;
}

void step_changes(StepChanges *changes, const TraceBody *body, const TraceStep *step) {
  if (!changes->marks) changes->marks = xcalloc(body->node_limit + 1UL, 1);
  for (Touch touch = 0; touch < COUNT_OF(changes->ids); touch++) changes->ids[touch].count = 0;
  trace_step_touches(body, step, note_touch, changes);
  uint32_t touched = changes->ids[TOUCH_CHANGED].count;
  changes->ids[TOUCH_CHANGED].count = 0; // sorted in place: it never grows past what was read
  for (uint32_t i = 0; i < touched; i++) {
    int32_t node = changes->ids[TOUCH_CHANGED].items[i];
    bool added = changes->marks[node] & 1 << TOUCH_ADDED;
    bool removed = changes->marks[node] & 1 << TOUCH_REMOVED;
    changes->marks[node] = 0;
    if (!added || !removed)
      VECTOR_PUSH(&changes->ids[added     ? TOUCH_ADDED
                                : removed ? TOUCH_REMOVED
                                          : TOUCH_CHANGED],
                  node);
  }
}

void step_changes_free(StepChanges *changes) {
  for (Touch touch = 0; touch < COUNT_OF(changes->ids); touch++) VECTOR_FREE(&changes->ids[touch]);
  free(changes->marks);
}
