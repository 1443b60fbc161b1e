// Finds the basic blocks in the graph's control nodes, then their dominators and loops.
#include "backend/schedule.h"

enum { UNVISITED = UINT32_MAX };

static bool starts_block(const Node *node) {
  switch (node->opcode) {
  case OP_Merge:
  case OP_Loop:
  case OP_IfTrue:
  case OP_IfFalse:
  case OP_IfValue:
  case OP_IfDefault:
  case OP_IfSuccess:
  case OP_IfException: return true;
  default: return false;
  }
}

static bool continues_control(const Edge *use) {
  return edge_kind(use) == EDGE_CONTROL && node_has(use->user, CONTROL_OUT) &&
         use->user->opcode != OP_Terminate;
}

static BasicBlock *block_for_head(Schedule *schedule, Node *head) {
  if (schedule->block_of[head->id]) return schedule->block_of[head->id];
  BasicBlock *block = schedule->block_of[head->id] = block_new(schedule->graph->arena);
  block->head = head;
  block->predecessors.count = node_control_count(head);
  block->predecessors.items =
      ARENA_ARRAY(schedule->graph->arena, BasicBlock *, block->predecessors.count);
  VECTOR_PUSH(&schedule->blocks, block);
  return block;
}

// Links the block to those that start after `node`. Returns the next control node if there is none.
static Node *follow_control(Schedule *schedule, BasicBlock *block, Node *node) {
  EACH_USE (use, node) {
    if (!continues_control(use)) continue;
    if (!starts_block(use->user)) return use->user;
    BasicBlock *successor = block_for_head(schedule, use->user);
    successor->predecessors.items[edge_index(use) - use->user->first_control] = block;
    VECTOR_PUSH(&block->successors, successor);
    if (use->user->opcode != OP_Merge && use->user->opcode != OP_Loop) block->terminator = node;
  }
  if (!block->successors.count) block->terminator = node;
  return NULL;
}

// IfTrue and IfSuccess come before their twins.
static void order_successors(BasicBlock *block) {
  BasicBlock **successors = block->successors.items;
  if (block->successors.count != 2) return;
  BasicBlock *second = successors[1];
  if (second->head->opcode != OP_IfTrue && second->head->opcode != OP_IfSuccess) return;
  successors[1] = successors[0];
  successors[0] = second;
}

static void find_blocks(Schedule *schedule) {
  block_for_head(schedule, schedule->graph->start);
  for (uint32_t i = 0; i < schedule->blocks.count; i++) {
    BasicBlock *block = schedule->blocks.items[i];
    for (Node *node = block->head; node; node = follow_control(schedule, block, node))
      schedule->block_of[node->id] = block;
    order_successors(block);
  }
}

// ---- Order ----

typedef struct {
  BasicBlock *block;
  uint32_t visited; // successors
} Visit;

static bool comes_first(const BasicBlock *a, const BasicBlock *b) {
  return a->deferred != b->deferred ? a->deferred : a->frequency > b->frequency;
}

// What is visited last comes first in reverse postorder.
static BasicBlock *next_successor(Visit *visit) {
  const BlockList *successors = &visit->block->successors;
  uint32_t turn = visit->visited++;
  if (successors->count == 2 && comes_first(successors->items[1], successors->items[0]))
    return successors->items[turn];
  return successors->items[successors->count - 1 - turn];
}

void schedule_sort_blocks(Schedule *schedule) {
  BlockList *blocks = &schedule->blocks;
  VECTOR_EACH (block, blocks) (*block)->index = UNVISITED;
  Visit *stack = ARENA_ARRAY(schedule->graph->arena, Visit, blocks->count);
  uint32_t height = 1, next_index = blocks->count;
  stack[0].block = blocks->items[0];
  while (height) {
    Visit *top = &stack[height - 1];
    if (top->visited == top->block->successors.count) {
      top->block->index = --next_index;
      blocks->items[next_index] = top->block;
      height--;
      continue;
    }
    BasicBlock *successor = next_successor(top);
    if (successor->index != UNVISITED) continue;
    successor->index = 0;
    stack[height++] = (Visit){successor, 0};
  }
}

// ---- Dominators ----

// The far pointers form a skew-binary ladder: blocks of one depth all skip equally far.
static void set_dominator(BasicBlock *block, BasicBlock *dominator) {
  BasicBlock *far = dominator->far_dominator;
  block->dominator = dominator;
  block->depth = dominator->depth + 1;
  bool equal_steps = dominator->depth - far->depth == far->depth - far->far_dominator->depth;
  block->far_dominator = equal_steps ? far->far_dominator : dominator;
}

static BasicBlock *dominator_at_depth(BasicBlock *block, uint32_t depth) {
  while (block->depth > depth)
    block = block->far_dominator->depth >= depth ? block->far_dominator : block->dominator;
  return block;
}

BasicBlock *block_common_dominator(BasicBlock *a, BasicBlock *b) {
  a = dominator_at_depth(a, b->depth);
  b = dominator_at_depth(b, a->depth);
  while (a != b) {
    bool skip = a->far_dominator != b->far_dominator;
    a = skip ? a->far_dominator : a->dominator;
    b = skip ? b->far_dominator : b->dominator;
  }
  return a;
}

static void find_dominators(Schedule *schedule) {
  BasicBlock *entry = schedule->blocks.items[0];
  entry->far_dominator = entry;
  for (uint32_t i = 1; i < schedule->blocks.count; i++) {
    BasicBlock *block = schedule->blocks.items[i], *dominator = block->predecessors.items[0];
    VECTOR_EACH (predecessor, &block->predecessors) {
      CHECK(*predecessor); // Start reaches all control that End does
      if (block->head->opcode != OP_Loop)
        dominator = block_common_dominator(dominator, *predecessor);
    }
    CHECK(dominator->index < i);
    set_dominator(block, dominator);
  }
}

// ---- Loops ----

// Walks back from the end of the loop. Loops inside it are known already, and are stepped over.
static void find_loop_body(BasicBlock *header, BlockList *pending) {
  header->loop = header;
  VECTOR_PUSH(pending, header->predecessors.items[1]);
  while (pending->count) {
    BasicBlock *block = VECTOR_POP(pending), *outermost = block->loop;
    CHECK(block->index >= header->index); // the loop has no second entry
    while (outermost && outermost->outer_loop) outermost = outermost->outer_loop;
    if (outermost == header) continue;
    if (outermost) {
      outermost->outer_loop = header;
      VECTOR_PUSH(pending, outermost->predecessors.items[0]);
    } else {
      block->loop = header;
      VECTOR_EACH (predecessor, &block->predecessors) VECTOR_PUSH(pending, *predecessor);
    }
  }
}

void schedule_build_blocks(Schedule *schedule) {
  find_blocks(schedule);
  schedule_sort_blocks(schedule);
  find_dominators(schedule);
  BlockList pending = {.arena = schedule->graph->arena};
  for (uint32_t i = schedule->blocks.count; i-- > 0;)
    if (schedule->blocks.items[i]->head->opcode == OP_Loop)
      find_loop_body(schedule->blocks.items[i], &pending);
}
