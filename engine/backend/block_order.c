// The two orders of blocks. For register allocation each loop's blocks stay together. In the code,
// deferred blocks go to the end and loops are turned so that their test comes last.
#include "backend/schedule.h"

// A rare dead end counts as part of the loop that it leaves, so that it can stay beside its branch.
static void adopt_dead_ends(const Schedule *schedule) {
  VECTOR_EACH (item, &schedule->blocks) {
    BasicBlock *block = *item;
    if (block->deferred && !block->successors.count && block->predecessors.count == 1)
      block->loop = block->dominator->loop;
  }
}

// `members` has, by a header's index, the blocks and inner headers that are directly in its loop.
static void append_blocks(BlockList *order, const BlockList *blocks, const BlockList *members) {
  VECTOR_EACH (block, blocks) {
    VECTOR_PUSH(order, *block);
    if (!block_is_loop_header(*block)) continue;
    append_blocks(order, &members[(*block)->index], members);
    (*block)->loop_last = VECTOR_LAST(order);
  }
}

static void gather_loops(Schedule *schedule) {
  Arena *arena = schedule->graph->arena;
  BlockList *members = ARENA_ARRAY(arena, BlockList, schedule->blocks.count);
  BlockList outside = {.arena = arena};
  VECTOR_EACH (block, &schedule->blocks) {
    members[(*block)->index].arena = arena;
    BasicBlock *loop = block_is_loop_header(*block) ? (*block)->outer_loop : (*block)->loop;
    VECTOR_PUSH(loop ? &members[loop->index] : &outside, *block);
  }
  schedule->blocks.count = 0;
  append_blocks(&schedule->blocks, &outside, members);
  for (uint32_t i = 0; i < schedule->blocks.count; i++) schedule->blocks.items[i]->index = i;
}

// With the header after the loop's last block, an iteration takes one jump instead of two.
static bool is_rotated(const BasicBlock *header) {
  if (!block_is_loop_header(header) || header->successors.count != 2) return false;
  const BasicBlock *first = header->successors.items[0], *second = header->successors.items[1];
  bool leaves = first->deferred || second->deferred || first->loop != second->loop;
  return leaves && !header->deferred && !header->predecessors.items[1]->deferred;
}

static void find_code_order(Schedule *schedule) {
  BlockList *order = &schedule->code_order;
  VECTOR_EACH (item, &schedule->blocks) {
    BasicBlock *block = *item;
    if (block->deferred) continue;
    if (!is_rotated(block)) VECTOR_PUSH(order, block);
    if (block->loop && block->loop->predecessors.items[1] == block && is_rotated(block->loop))
      VECTOR_PUSH(order, block->loop);
  }
  VECTOR_EACH (block, &schedule->blocks) {
    if ((*block)->deferred) VECTOR_PUSH(order, *block);
  }
}

void schedule_order_blocks(Schedule *schedule) {
  schedule_sort_blocks(schedule);
  adopt_dead_ends(schedule);
  gather_loops(schedule);
  find_code_order(schedule);
}
