// Puts each node in a block, and orders the nodes of each block.
//
// A node with an effect or control input is pinned: it goes to the first block where all its inputs
// are ready. Any other floats down to where its uses part, and from there up out of loops.
#include "backend/schedule.h"

typedef struct {
  Schedule *schedule;
  BasicBlock **block_of;
  NodeVector order;  // inputs before their users
  uint32_t appended; // the mark of nodes that are in their block's list
} Placement;

static bool is_pinned(const Node *node) { return node->input_count > node->first_effect; }

static bool generates_nothing(const Node *node) {
  return node->opcode == OP_End || node->opcode == OP_Terminate;
}

// What a call yields inside a try block is ready only where it has not thrown.
static BasicBlock *block_where_ready(const Placement *placement, const Node *node) {
  BasicBlock *block = placement->block_of[node->id];
  bool ends_block = block->terminator == node && block->successors.count;
  return ends_block ? block->successors.items[0] : block;
}

static BasicBlock *earliest_block(const Placement *placement, const Node *node) {
  if (node_is_phi(node)) return placement->block_of[node_control(node)->id];
  BasicBlock *earliest = placement->schedule->blocks.items[0];
  EACH_INPUT (edge, node) {
    BasicBlock *ready = edge_kind(edge) == EDGE_VALUE ? block_where_ready(placement, edge->input)
                                                      : placement->block_of[edge->input->id];
    if (ready->depth > earliest->depth) earliest = ready;
  }
  return earliest;
}

static BasicBlock *block_of_use(const Placement *placement, const Edge *use) {
  BasicBlock *block = placement->block_of[use->user->id];
  return use->user->opcode == OP_Phi ? block->predecessors.items[edge_index(use)] : block;
}

static BasicBlock *latest_block(const Placement *placement, const Node *node) {
  BasicBlock *latest = NULL;
  EACH_USE (use, node) {
    BasicBlock *block = block_of_use(placement, use);
    latest = latest && latest != block ? block_common_dominator(latest, block) : block;
  }
  return latest;
}

static BasicBlock *hoist_out_of_loops(BasicBlock *block, const BasicBlock *earliest) {
  for (BasicBlock *loop = block->loop; loop && loop->depth > earliest->depth;
       loop = loop->outer_loop)
    if (loop->dominator->frequency < block->frequency) block = loop->dominator;
  return block;
}

// Frame states only pass their uses on to their inputs.
static bool is_worth_hoisting(const Node *node) {
  return node->opcode != OP_FrameState && node->opcode != OP_ObjectState;
}

static void choose_blocks(Placement *placement) {
  VECTOR_EACH (node, &placement->order) {
    if (!placement->block_of[(*node)->id] && !generates_nothing(*node))
      placement->block_of[(*node)->id] = earliest_block(placement, *node);
  }
  for (uint32_t i = placement->order.count; i-- > 0;) {
    const Node *node = placement->order.items[i];
    if (is_pinned(node) || !node->input_count) continue;
    BasicBlock **block = &placement->block_of[node->id], *latest = latest_block(placement, node);
    *block = is_worth_hoisting(node) ? hoist_out_of_loops(latest, *block) : latest;
  }
}

static void append(Placement *placement, Node *node) {
  CHECK(node->mark != placement->appended);
  node->mark = placement->appended;
  VECTOR_PUSH(&placement->block_of[node->id]->nodes, node);
}

// A floating node comes just before its first user, which keeps its live range short.
static void append_after_inputs(Placement *placement, Node *node) {
  for (uint32_t i = 0; i < node->first_effect; i++) {
    Node *input = node_input(node, i);
    if (input->mark != placement->appended &&
        placement->block_of[input->id] == placement->block_of[node->id])
      append_after_inputs(placement, input);
  }
  append(placement, node);
}

static void append_remaining(Placement *placement, bool pinned) {
  VECTOR_EACH (item, &placement->order) {
    Node *node = *item;
    if (node->mark != placement->appended && is_pinned(node) == pinned &&
        !generates_nothing(node) && placement->block_of[node->id]->terminator != node)
      append_after_inputs(placement, node);
  }
}

static void order_nodes(Placement *placement) {
  placement->appended = graph_new_mark(placement->schedule->graph);
  VECTOR_EACH (block, &placement->schedule->blocks) {
    append(placement, (*block)->head);
    EACH_USE (use, (*block)->head) {
      if (node_is_phi(use->user) && edge_kind(use) == EDGE_CONTROL) append(placement, use->user);
    }
  }
  append_remaining(placement, true);
  append_remaining(placement, false);
  VECTOR_EACH (block, &placement->schedule->blocks) {
    if ((*block)->terminator) append(placement, (*block)->terminator);
  }
}

void schedule_place_nodes(Schedule *schedule) {
  Placement placement = {.schedule = schedule,
                         .block_of = schedule->block_of,
                         .order = graph_live_nodes(schedule->graph)};
  choose_blocks(&placement);
  order_nodes(&placement);
}
