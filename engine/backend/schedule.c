// The scheduler's steps, and its report to the recorder.
#include "backend/schedule.h"

Schedule *schedule_graph(Graph *graph) {
  Arena *arena = graph->arena;
  Schedule *schedule = ARENA_NEW(arena, Schedule);
  *schedule = (Schedule){.graph = graph,
                         .blocks.arena = arena,
                         .code_order.arena = arena,
                         .block_of = ARENA_ARRAY(arena, BasicBlock *, graph_id_count(graph))};
  schedule_build_blocks(schedule);
  schedule_estimate_frequencies(schedule);
  schedule_order_blocks(schedule);
  schedule_place_nodes(schedule);
  return schedule;
}

static void record_block(Arena *arena, const BasicBlock *block) {
  int32_t *predecessors = ARENA_ARRAY(arena, int32_t, block->predecessors.count);
  int32_t *nodes = ARENA_ARRAY(arena, int32_t, block->nodes.count);
  for (uint32_t i = 0; i < block->predecessors.count; i++)
    predecessors[i] = (int32_t)block->predecessors.items[i]->index;
  for (uint32_t i = 0; i < block->nodes.count; i++) nodes[i] = (int32_t)block->nodes.items[i]->id;
  RECORD(block, &(RecordedBlock){.id = (int32_t)block->index,
                                 .predecessors = predecessors,
                                 .predecessor_count = block->predecessors.count,
                                 .nodes = nodes,
                                 .node_count = block->nodes.count,
                                 .loop_header = block_is_loop_header(block),
                                 .deferred = block->deferred,
                                 .frequency = block->frequency});
}

void schedule_record(const Schedule *schedule) {
  VECTOR_EACH (block, &schedule->code_order) record_block(schedule->graph->arena, *block);
}
