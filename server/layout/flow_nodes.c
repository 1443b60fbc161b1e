// Gives a block to each node that has none yet, and orders the nodes of each block.
#include "layout/flow.h"

typedef struct {
  const TraceNode *node;
  uint32_t next;
} Cursor;

// Lists nodes after their inputs. It stays within `block`, unless that is NULL.
typedef struct {
  Flow *flow;
  bool *seen;
  const Block *block;
  VECTOR(Cursor) stack;
} Walk;

static bool is_phi(const TraceNode *node) { return opcode_ends_with(node, "Phi"); }

// A phi's inputs are left for later: all cycles of a valid graph pass through a phi or an anchor.
static void enter(Walk *walk, const TraceNode *node) {
  walk->seen[node->id] = true;
  VECTOR_PUSH(&walk->stack, (Cursor){node, is_phi(node) ? node->input_count : 0});
}

// The effect input comes first, so that a value is listed just before its use.
static const TraceNode *next_input(const Walk *walk, Cursor *cursor) {
  const TraceNode *node = cursor->node;
  uint32_t first_effect = first_control_input(node) - node->input_counts[EDGE_EFFECT];
  return flow_input(walk->flow, node, (first_effect + cursor->next++) % node->input_count);
}

static void list_after_inputs(Walk *walk, int32_t root, IdList *list) {
  if (walk->seen[root]) return;
  const Flow *flow = walk->flow;
  enter(walk, &flow->graph->nodes[root]);
  while (walk->stack.count) {
    Cursor *top = &VECTOR_LAST(&walk->stack);
    if (top->next == top->node->input_count) {
      VECTOR_PUSH(list, VECTOR_POP(&walk->stack).node->id);
      continue;
    }
    const TraceNode *input = next_input(walk, top);
    if (!input || walk->seen[input->id] || flow->anchored[input->id]) continue;
    if (!walk->block || flow->block_of[input->id] == walk->block) enter(walk, input);
  }
}

static Walk new_walk(Flow *flow) {
  return (Walk){flow, ARENA_ARRAY(flow->arena, bool, flow->graph->node_limit),
                .stack.arena = flow->arena};
}

// ---- Choosing blocks ----

// V8 gives Start as the control input of some nodes that are free to float.
static bool is_pinned(const Flow *flow, const TraceNode *node) {
  if (node->input_counts[EDGE_EFFECT] || node_is(node, "Parameter") || node_is(node, "OsrValue"))
    return true;
  if (!node->input_counts[EDGE_CONTROL]) return false;
  const TraceNode *control = flow_input(flow, node, first_control_input(node));
  return control && control->input_count;
}

static Block *earliest_block(const Flow *flow, const TraceNode *node) {
  Block *earliest = NULL;
  for (uint32_t i = is_phi(node) ? first_control_input(node) : 0; i < node->input_count; i++) {
    const TraceNode *input = flow_input(flow, node, i);
    Block *block = input ? flow->block_of[input->id] : NULL;
    if (block && (!earliest || block->index > earliest->index)) earliest = block;
  }
  return earliest ? earliest : flow->blocks.items[0];
}

// A phi uses each input at the end of the matching predecessor.
static void note_uses(const Flow *flow, const TraceNode *node, Block **latest) {
  Block *block = flow->block_of[node->id];
  uint32_t incoming = is_phi(node) ? block->predecessors.count : 0;
  for (uint32_t i = 0; i < node->input_count; i++) {
    const TraceNode *input = flow_input(flow, node, i);
    if (!input || flow->anchored[input->id]) continue;
    Block *use = i < incoming ? block->predecessors.items[i] : block;
    latest[input->id] = common_dominator(latest[input->id], use);
  }
}

static bool floats(const Flow *flow, const TraceNode *node) {
  return !flow->anchored[node->id] && !is_pinned(flow, node);
}

static void choose_blocks(Flow *flow) {
  const TraceNode *nodes = flow->graph->nodes;
  IdList order = {.arena = flow->arena};
  Walk walk = new_walk(flow);
  EACH_PRESENT_NODE(node, flow) {
    if (!flow->anchored[node->id]) list_after_inputs(&walk, node->id, &order);
  }
  VECTOR_EACH (id, &order) flow->block_of[*id] = earliest_block(flow, &nodes[*id]);

  Block **latest = ARENA_ARRAY(flow->arena, Block *, flow->graph->node_limit);
  EACH_PRESENT_NODE(node, flow) {
    if (!floats(flow, node)) note_uses(flow, node, latest);
  }
  while (order.count) {
    const TraceNode *node = &nodes[VECTOR_POP(&order)];
    if (!floats(flow, node)) continue;
    Block **block = &flow->block_of[node->id];
    if (latest[node->id] && latest[node->id]->index > (*block)->index) *block = latest[node->id];
    note_uses(flow, node, latest);
  }
}

// ---- Ordering within a block ----

static bool opens_block(const TraceNode *node) {
  return is_phi(node) || node_is(node, "Parameter") || node_is(node, "OsrValue");
}

static bool has_effect(const TraceNode *node) { return node->input_counts[EDGE_EFFECT]; }
static bool is_end(const TraceNode *node) { return node_is(node, "End"); }
static bool is_not_end(const TraceNode *node) { return !is_end(node); }

static void list_those(Walk *walk, Block *block, const IdList *ids,
                       bool (*wanted)(const TraceNode *)) {
  VECTOR_EACH (id, ids) {
    if (wanted(&walk->flow->graph->nodes[*id])) list_after_inputs(walk, *id, &block->nodes);
  }
}

// The first anchor, the phis, the other anchors with what they need, the rest, and the last
// anchor if it ends the block. A schedule leaves End out, so that follows.
static void order_nodes(Walk *walk, Block *block) {
  IdList others = block->nodes;
  block->nodes = (IdList){.arena = others.arena};
  walk->block = block;
  uint32_t count = block->anchors.count;
  const int32_t *anchors = block->anchors.items;
  bool ends = count > 1 && (block->successors.count != 1 || block->successors.items[0]->end);
  if (count) list_after_inputs(walk, anchors[0], &block->nodes);
  list_those(walk, block, &others, opens_block);
  for (uint32_t i = 1; i + ends < count; i++) list_after_inputs(walk, anchors[i], &block->nodes);
  list_those(walk, block, &others, has_effect);
  list_those(walk, block, &others, is_not_end);
  if (ends) list_after_inputs(walk, anchors[count - 1], &block->nodes);
  list_those(walk, block, &others, is_end);
}

void flow_place_nodes(Flow *flow) {
  choose_blocks(flow);
  EACH_PRESENT_NODE(node, flow) {
    if (!flow->anchored[node->id]) VECTOR_PUSH(&flow->block_of[node->id]->nodes, node->id);
  }
  Walk walk = new_walk(flow);
  VECTOR_EACH (block, &flow->blocks) order_nodes(&walk, *block);
}
