// Estimates how often each block runs, from loops, branch hints and the counts of calls.
#include "backend/schedule.h"

#include "ir/compilation.h"

#define LOOP_ITERATIONS 8.0F
#define RARE (1.0F / 64)
#define LOWEST_FREQUENCY 1e-9F
#define HIGHEST_FREQUENCY 1e12F

typedef struct {
  bool doomed;    // every path from here throws or deoptimizes
  float measured; // the frequency that the interpreter's counts imply, or 0
} BlockFacts;

static void find_doomed_blocks(const Schedule *schedule, BlockFacts *facts) {
  for (uint32_t i = schedule->blocks.count; i-- > 0;) {
    const BasicBlock *block = schedule->blocks.items[i];
    bool doomed = !block->terminator || block->terminator->opcode != OP_Return;
    VECTOR_EACH (successor, &block->successors) doomed &= facts[(*successor)->index].doomed;
    facts[i].doomed = doomed;
  }
}

static void find_measured_blocks(const Schedule *schedule, BlockFacts *facts) {
  NodeVector nodes = graph_live_nodes(schedule->graph);
  VECTOR_EACH (node, &nodes) {
    const BasicBlock *block = schedule->block_of[(*node)->id];
    if (block && (*node)->site) facts[block->index].measured = (*node)->site->frequency;
  }
}

// The chance of the first of two successors. `facts` is by block.
static float first_successor_chance(const BasicBlock *block, const BlockFacts *facts) {
  const BasicBlock *first = block->successors.items[0], *second = block->successors.items[1];
  const BlockFacts *of_first = &facts[first->index], *of_second = &facts[second->index];
  if (second->head->opcode == OP_IfException) return 1 - RARE;
  if (of_first->doomed != of_second->doomed) return of_first->doomed ? RARE : 1 - RARE;
  if (block->terminator->param.integer != BRANCH_EITHER)
    return block->terminator->param.integer == BRANCH_LIKELY_TRUE ? 1 - RARE : RARE;
  bool first_stays = block_is_in_loop(first, block->loop);
  if (first_stays != block_is_in_loop(second, block->loop))
    return first_stays ? 1 - 2 * RARE : 2 * RARE;

  float both = of_first->measured + of_second->measured, whole = facts[block->index].measured;
  if (of_first->measured > 0 && of_second->measured > 0) return of_first->measured / both;
  if (both > 0 && both < whole) return of_first->measured > 0 ? both / whole : 1 - both / whole;
  return 0.5F;
}

static void pass_on(const BasicBlock *from, BasicBlock *to, float chance) {
  float frequency = from->frequency * chance;
  // A loop is left about as often as it is entered.
  for (const BasicBlock *loop = from->loop; loop && !block_is_in_loop(to, loop) && chance > RARE;
       loop = loop->outer_loop)
    frequency = loop->dominator->frequency;
  to->frequency += frequency;
  to->deferred &= from->deferred || chance <= RARE;
}

static void share_among_successors(const BasicBlock *block, const BlockFacts *facts) {
  BasicBlock **successors = block->successors.items;
  if (block->successors.count == 2 && block->terminator->opcode != OP_Switch) {
    float chance = first_successor_chance(block, facts);
    pass_on(block, successors[0], chance);
    pass_on(block, successors[1], 1 - chance);
    return;
  }
  float share = MAX(1.0F / (float)block->successors.count, 2 * RARE);
  VECTOR_EACH (successor, &block->successors) {
    bool is_rare = facts[(*successor)->index].doomed && !facts[block->index].doomed;
    if ((*successor)->index > block->index) pass_on(block, *successor, is_rare ? RARE : share);
  }
}

static void settle_frequency(BasicBlock *block, BlockFacts *facts) {
  const BasicBlock *dominator = block->dominator;
  block->frequency = MAX(MIN(block->frequency, dominator->frequency), LOWEST_FREQUENCY);
  if (block_is_loop_header(block))
    block->frequency = MIN(block->frequency * LOOP_ITERATIONS, HIGHEST_FREQUENCY);
  else if (facts[block->index].measured == 0 && block->frequency == dominator->frequency)
    facts[block->index].measured = facts[dominator->index].measured;
}

void schedule_estimate_frequencies(Schedule *schedule) {
  BlockFacts *facts = ARENA_ARRAY(schedule->graph->arena, BlockFacts, schedule->blocks.count);
  find_doomed_blocks(schedule, facts);
  find_measured_blocks(schedule, facts);
  VECTOR_EACH (block, &schedule->blocks) (*block)->deferred = (*block)->index > 0;
  schedule->blocks.items[0]->frequency = facts[0].measured = 1;
  VECTOR_EACH (block, &schedule->blocks) {
    if ((*block)->dominator) settle_frequency(*block, facts);
    share_among_successors(*block, facts);
  }
}
