// Scheduling: from the sea of nodes to basic blocks with their nodes in order.
#pragma once

#include "backend/block.h"
#include "ir/graph.h"

typedef struct {
  Graph *graph;
  BlockList blocks;      // by index
  BlockList code_order;  // hot blocks, then deferred ones
  BasicBlock **block_of; // by node id
} Schedule;

// The graph must be trimmed, and its loops must have one entry each.
Schedule *schedule_graph(Graph *graph);
void schedule_record(const Schedule *schedule);

// The steps of schedule_graph, in order.
void schedule_build_blocks(Schedule *schedule);
void schedule_estimate_frequencies(Schedule *schedule);
void schedule_order_blocks(Schedule *schedule);
void schedule_place_nodes(Schedule *schedule);

// Sorts `blocks` into reverse postorder. Of a block's successors, deferred ones come first, so that
// the values they need are live for only a short stretch, and then the more frequent ones.
void schedule_sort_blocks(Schedule *schedule);
BasicBlock *block_common_dominator(BasicBlock *a, BasicBlock *b);
