// The basic blocks of any pass, with every node in one of them. A scheduled pass brings its own
// blocks. For any other they are cut from the control edges, and each floating node goes to the
// latest block that comes before all of its uses.
//
// The graph may be halfway through a rewrite, or damaged: nothing here relies on it being valid.
#pragma once

#include "layout/options.h"
#include "turboscope/trace.h"

typedef struct Block Block;
typedef VECTOR(Block *) BlockList;

struct Block {
  int32_t id;             // the trace's, or else that of its first node
  IdList anchors;         // the nodes that the trace or the control edges put here, in order
  IdList nodes;           // those and the rest, in order
  BlockList predecessors; // in the order of a phi's inputs
  BlockList successors;   // the likeliest first
  double frequency;       // the highest known of it or its calls, or NAN

  uint32_t index;   // in Flow.blocks: after all its predecessors, back edges aside
  uint32_t visit;   // in a depth-first walk that takes the likeliest successor first
  Block *parent;    // from which that walk came
  Block *dominator; // NULL for a block that has no predecessor
  Block *loop;      // the header of the innermost loop that holds it; a header's is itself
  Block *outer;     // of a header: the next loop out
  Block *last;      // of a header: the loop's last block in Flow.blocks
  bool hot;         // on the likeliest path through the function
  bool cold;        // deferred, or on the way to an exit
  bool exit;        // ends in a deoptimization or a throw
  bool end;         // holds End
};

typedef struct {
  const TraceGraph *graph;
  Arena *arena;
  bool *present;          // by node id: it is live, or dead nodes are wanted
  bool *anchored;         // by node id: it is one of a block's anchors
  bool *on_chain;         // by node id: control flows through it
  Block **block_of;       // by node id
  BlockList blocks;       // the blocks of a loop are neighbours
  bool has_control_edges; // Turboshaft's graphs have none
} Flow;

Flow *flow_build(const TraceGraph *graph, bool with_dead_nodes, Arena *arena);

// The later stages of flow_build.
void flow_order_blocks(Flow *flow);
void flow_place_nodes(Flow *flow);

// NULL when the input is not set or not present.
static inline const TraceNode *flow_input(const Flow *flow, const TraceNode *node, uint32_t index) {
  const TraceNode *input = trace_node(flow->graph, node->inputs[index]);
  return input && flow->present[input->id] ? input : NULL;
}

static inline uint32_t first_control_input(const TraceNode *node) {
  return node->input_count - node->input_counts[EDGE_CONTROL];
}

static inline bool node_is(const TraceNode *node, const char *opcode) {
  return strcmp(node->opcode, opcode) == 0;
}

// LoopExit's second control input only names its loop.
static inline bool carries_control(const TraceNode *node, uint32_t index) {
  return index == first_control_input(node) || !node_is(node, "LoopExit");
}

static inline bool opcode_ends_with(const TraceNode *node, const char *suffix) {
  size_t length = strlen(node->opcode), suffix_length = strlen(suffix);
  return length >= suffix_length && strcmp(node->opcode + length - suffix_length, suffix) == 0;
}

static inline bool is_back_edge(const Block *from, const Block *to) {
  return to->index <= from->index;
}

// Whether the edge from the block's parent is the likeliest way on.
static inline bool continues_parent(const Block *block) {
  return block->parent && block->parent->successors.items[0] == block;
}

// `a` may be NULL. Blocks with no dominator in common give a block that has none itself.
static inline Block *common_dominator(Block *a, Block *b) {
  while (a && a != b) {
    Block **later = a->index > b->index ? &a : &b;
    if (!(*later)->dominator) return *later;
    *later = (*later)->dominator;
  }
  return b;
}

#define EACH_PRESENT_NODE(node, flow)                                                              \
  for (const TraceNode *node = (flow)->graph->nodes;                                               \
       node < (flow)->graph->nodes + (flow)->graph->node_limit; node++)                            \
    if ((flow)->present[node - (flow)->graph->nodes])
