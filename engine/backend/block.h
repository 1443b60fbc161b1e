// Basic blocks. The scheduler makes them and fills them with nodes; instruction selection adds
// instructions and phis.
#pragma once

#include "base/vector.h"

struct Node;

typedef uint32_t VirtualId; // a virtual register, from 1; 0 is none

typedef struct {
  VirtualId output;
  VirtualId *inputs; // one for each predecessor
} BlockPhi;

typedef struct BasicBlock BasicBlock;
typedef VECTOR(BasicBlock *) BlockList;

// No edge leads from a block with several successors to one with several predecessors.
struct BasicBlock {
  // In reverse postorder, with the blocks of each loop together.
  uint32_t index;
  BlockList predecessors, successors;

  BasicBlock *loop;       // the innermost loop's header, which for a header is itself
  BasicBlock *outer_loop; // of a header
  BasicBlock *loop_last;  // of a header

  BasicBlock *dominator;
  BasicBlock *far_dominator; // further up, so that a common dominator is found in few steps
  uint32_t depth;            // in the dominator tree

  float frequency; // runs for each run of the first block; never 0
  bool deferred;   // rarely runs

  struct Node *head;       // Start, Merge, IfTrue and the like
  struct Node *terminator; // NULL if the block just goes on to a Merge or a Loop
  VECTOR(struct Node *) nodes;

  VECTOR(BlockPhi) phis;
  uint32_t first, end; // instructions; the last has no output
};

static inline BasicBlock *block_new(Arena *arena) {
  BasicBlock *block = ARENA_NEW(arena, BasicBlock);
  block->predecessors.arena = block->successors.arena = arena;
  block->nodes.arena = block->phis.arena = arena;
  return block;
}

static inline void block_add_edge(BasicBlock *from, BasicBlock *to) {
  VECTOR_PUSH(&from->successors, to);
  VECTOR_PUSH(&to->predecessors, from);
}

static inline bool block_is_loop_header(const BasicBlock *block) { return block->loop == block; }

// Everything is in the loop NULL.
static inline bool block_is_in_loop(const BasicBlock *block, const BasicBlock *header) {
  const BasicBlock *loop = block->loop;
  while (loop && loop != header) loop = loop->outer_loop;
  return loop == header;
}
