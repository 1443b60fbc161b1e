// Finds a pass's blocks and the edges between them.
#include "layout/flow.h"

#include "base/map.h"

#include <math.h>

static Block *add_block(Flow *flow, int32_t id) {
  Block *block = ARENA_NEW(flow->arena, Block);
  block->id = id;
  block->frequency = NAN;
  block->anchors.arena = block->nodes.arena = flow->arena;
  block->predecessors.arena = block->successors.arena = flow->arena;
  VECTOR_PUSH(&flow->blocks, block);
  return block;
}

static void anchor(Flow *flow, Block *block, const TraceNode *node) {
  flow->anchored[node->id] = true;
  flow->block_of[node->id] = block;
  VECTOR_PUSH(&block->anchors, node->id);
  block->frequency = fmax(block->frequency, node->frequency);
  block->end |= node_is(node, "End") && block->anchors.count == 1;
  block->exit =
      node_is(node, "Deoptimize") || node_is(node, "Throw") || node_is(node, "Unreachable");
}

static void connect(Block *from, Block *to) {
  VECTOR_PUSH(&from->successors, to);
  VECTOR_PUSH(&to->predecessors, from);
}

static void copy_recorded_blocks(Flow *flow) {
  const TraceGraph *graph = flow->graph;
  Map by_id = {.arena = flow->arena};
  for (uint32_t i = 0; i < graph->block_count; i++) {
    const RecordedBlock *recorded = &graph->blocks[i];
    Block *block = map_insert(&by_id, recorded->id)->pointer = add_block(flow, recorded->id);
    block->cold = recorded->deferred;
    for (uint32_t j = 0; j < recorded->node_count; j++) {
      const TraceNode *node = trace_node(graph, recorded->nodes[j]);
      if (!node || flow->anchored[node->id]) continue;
      flow->present[node->id] = true;
      anchor(flow, block, node);
    }
  }
  for (uint32_t i = 0; i < graph->block_count; i++)
    for (uint32_t j = 0; j < graph->blocks[i].predecessor_count; j++) {
      const MapValue *from = map_find(&by_id, graph->blocks[i].predecessors[j]);
      if (from) connect(from->pointer, flow->blocks.items[i]);
    }
}

// Terminate only ties an endless loop to End: control does not flow through it.
static void mark_control_chain(Flow *flow) {
  EACH_PRESENT_NODE(node, flow) {
    flow->on_chain[node->id] |= node->control;
    for (uint32_t i = first_control_input(node); i < node->input_count; i++) {
      const TraceNode *input = flow_input(flow, node, i);
      if (input) flow->on_chain[input->id] = flow->has_control_edges = true;
    }
  }
  EACH_PRESENT_NODE(node, flow) {
    if (flow->on_chain[node->id] && node_is(node, "Terminate")) flow->on_chain[node->id] = false;
  }
}

typedef struct {
  uint32_t count;
  const TraceNode *last;
} ControlUses;

static const TraceNode *chain_input(const Flow *flow, const TraceNode *node, uint32_t index) {
  const TraceNode *input = carries_control(node, index) ? flow_input(flow, node, index) : NULL;
  return input && flow->on_chain[input->id] && flow->on_chain[node->id] ? input : NULL;
}

static ControlUses *find_control_uses(const Flow *flow) {
  ControlUses *uses = ARENA_ARRAY(flow->arena, ControlUses, flow->graph->node_limit);
  EACH_PRESENT_NODE(node, flow) {
    for (uint32_t i = first_control_input(node); i < node->input_count; i++) {
      const TraceNode *input = chain_input(flow, node, i);
      if (input) uses[input->id] = (ControlUses){uses[input->id].count + 1, node};
    }
  }
  return uses;
}

static bool starts_block(const Flow *flow, const TraceNode *node, const ControlUses *uses) {
  uint32_t count = node->input_counts[EDGE_CONTROL];
  if (!count || (count > 1 && !node_is(node, "LoopExit")) || node_is(node, "End")) return true;
  const TraceNode *input = chain_input(flow, node, first_control_input(node));
  return !input || uses[input->id].count != 1;
}

static void cut_block(Flow *flow, const TraceNode *node, const ControlUses *uses) {
  Block *block = add_block(flow, node->id);
  do {
    anchor(flow, block, node);
    node = uses[node->id].count == 1 ? uses[node->id].last : NULL;
  } while (node && !starts_block(flow, node, uses));
}

static void cut_blocks(Flow *flow) {
  const ControlUses *uses = find_control_uses(flow);
  EACH_PRESENT_NODE(node, flow) {
    if (flow->on_chain[node->id] && starts_block(flow, node, uses)) cut_block(flow, node, uses);
  }
  VECTOR_EACH (block, &flow->blocks) {
    const TraceNode *head = &flow->graph->nodes[(*block)->id];
    for (uint32_t i = first_control_input(head); i < head->input_count; i++) {
      const TraceNode *input = chain_input(flow, head, i);
      if (input && flow->block_of[input->id]) connect(flow->block_of[input->id], *block);
    }
  }
}

Flow *flow_build(const TraceGraph *graph, bool with_dead_nodes, Arena *arena) {
  uint32_t limit = graph->node_limit;
  Flow *flow = ARENA_NEW(arena, Flow);
  *flow = (Flow){.graph = graph,
                 .arena = arena,
                 .present = ARENA_ARRAY(arena, bool, limit),
                 .anchored = ARENA_ARRAY(arena, bool, limit),
                 .on_chain = ARENA_ARRAY(arena, bool, limit),
                 .block_of = ARENA_ARRAY(arena, Block *, limit),
                 .blocks.arena = arena};
  for (uint32_t id = 0; id < limit; id++)
    flow->present[id] = graph->nodes[id].opcode && (with_dead_nodes || graph->nodes[id].live);
  mark_control_chain(flow);
  if (graph->block_count)
    copy_recorded_blocks(flow);
  else
    cut_blocks(flow);
  if (!flow->blocks.count) add_block(flow, 0);
  flow_order_blocks(flow);
  flow_place_nodes(flow);
  return flow;
}
