// Replays only as far as each step that touches the node.
#include "insight/history.h"

typedef struct {
  History *history;
  TraceGraph *graph;
  int32_t id;
  bool touched;
  bool present; // it has been added, and not removed since
} Follower;

static void add_event(Follower *follower, Touch touch, const TraceNode *node, int32_t step,
                      const char *rule) {
  Arena *arena = &follower->history->arena;
  Text label = {0};
  trace_node_label(&label, node);
  NodeEvent event = {
      follower->graph->pass, step, touch, rule, arena_strdup(arena, label.chars), *node};
  text_free(&label);
  if (node->input_count)
    event.node.inputs = arena_copy(arena, node->inputs, node->input_count * sizeof(int32_t));
  VECTOR_PUSH(&follower->history->events, event);
  follower->present = touch != TOUCH_REMOVED;
}

static void note_removal(Follower *follower, int32_t step, const char *rule) {
  TraceNode last = VECTOR_LAST(&follower->history->events).node;
  if (last.id == follower->id) last.replaced_by = follower->graph->nodes[follower->id].replaced_by;
  add_event(follower, TOUCH_REMOVED, &last, step, rule);
}

static void note_step(Follower *follower, int32_t step, const char *rule) {
  const TraceNode *node = trace_node(follower->graph, follower->id);
  if (!node || node->replaced_by != NO_ID) {
    if (follower->present) note_removal(follower, step, rule);
  } else if (!follower->present) {
    add_event(follower, TOUCH_ADDED, node, step, rule ? rule : node->origin_rule);
  } else if (!trace_node_equal(&VECTOR_LAST(&follower->history->events).node, node)) {
    add_event(follower, TOUCH_CHANGED, node, step, rule);
  }
}

static void note_touch(void *context, int32_t node, UNUSED Touch touch) {
  Follower *follower = context;
  follower->touched |= node == follower->id;
}

static void follow_steps(Follower *follower, int32_t pass) {
  const TraceBody *body = follower->graph->body;
  const TracePassBody *contents = &body->passes.items[pass];
  for (int32_t step = 0; (uint32_t)step < contents->steps.count; step++) {
    follower->touched = false;
    trace_step_touches(body, &contents->steps.items[step], note_touch, follower);
    if (!follower->touched) continue;
    trace_graph_advance(follower->graph, pass, step + 1);
    note_step(follower, step, contents->steps.items[step].rule);
  }
  if (!follower->present || !contents->steps.count) return;
  // A node also goes when its last user does, without an edit of its own.
  trace_graph_advance(follower->graph, pass, TRACE_ALL_STEPS);
  if (!follower->graph->nodes[follower->id].live) note_removal(follower, NO_ID, NULL);
}

// Of the nodes made from this one, prefers one with its opcode. Turboshaft may name the operation
// after a call as the origin of the call's copy.
static const TraceNode *successor(const TraceGraph *graph, const TraceNode *old) {
  const TraceNode *found = NULL;
  for (const TraceNode *node = graph->nodes; node < graph->nodes + graph->node_limit; node++) {
    if (!node->opcode) continue;
    bool same_opcode = strcmp(node->opcode, old->opcode) == 0;
    bool same_call = same_opcode && old->site != NO_ID && node->site == old->site;
    if (same_opcode && node->origin == old->id) return node;
    if (!found && (same_call || node->origin == old->id)) found = node;
  }
  return found;
}

static void follow_renumbering(Follower *follower, int32_t pass) {
  trace_graph_advance(follower->graph, pass, TRACE_ALL_STEPS);
  TraceNode old = VECTOR_LAST(&follower->history->events).node;
  const TraceNode *node = successor(follower->graph, &old);
  if (node) follower->id = node->id;
  add_event(follower, node ? TOUCH_CHANGED : TOUCH_REMOVED, node ? node : &old, 0, NULL);
}

// Follows origins back through the passes that renumber. Returns the pass to start from.
static int32_t find_ancestor(const TraceBody *body, int32_t *id, int32_t pass) {
  for (; pass > 0; pass--) {
    if (!body->passes.items[pass].renumbered) continue;
    TraceGraph *before = trace_replay(body, pass, 0), *after = trace_graph_copy(before);
    trace_graph_advance(after, pass, TRACE_ALL_STEPS);
    const TraceNode *node = trace_node(after, *id);
    const TraceNode *origin = node ? trace_node(before, node->origin) : NULL;
    for (uint32_t i = 0; node && node->site != NO_ID && i < before->node_limit; i++)
      if (before->nodes[i].opcode && before->nodes[i].site == node->site &&
          successor(after, &before->nodes[i]) == node)
        origin = &before->nodes[i];
    bool descends = origin && successor(after, origin) == node;
    if (descends) *id = origin->id;
    trace_graph_free(before);
    trace_graph_free(after);
    if (!descends) return pass;
  }
  return 0;
}

void history_of_node(History *history, const TraceBody *body, int32_t id, int32_t pass) {
  *history = (History){.events.arena = &history->arena};
  if ((uint32_t)id >= body->node_limit || !body->passes.count) return;
  int32_t first = find_ancestor(body, &id, MIN(pass, (int32_t)body->passes.count - 1));
  Follower follower = {history, trace_replay(body, first, 0), id, false, false};
  for (pass = first; (uint32_t)pass < body->passes.count; pass++) {
    if (!body->passes.items[pass].renumbered || !history->events.count)
      follow_steps(&follower, pass);
    else if (follower.present)
      follow_renumbering(&follower, pass);
    else
      break;
  }
  trace_graph_free(follower.graph);
}
