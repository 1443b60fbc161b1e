// How both views follow the flow of blocks.
#include "layout/views.h"

enum { CROWDED_MERGE = 8, LONGEST_CROWDED_JUMP = 16, LONGEST_JUMP_TO_END = 2 };

void view_add_blocks(const Flow *flow, Layers *layers, void *view,
                     bool (*has_items)(void *view, const Block *block),
                     void (*add_items)(void *view, const Block *block)) {
  VECTOR(const Block *) open = {.arena = flow->arena};
  VECTOR_EACH (each, &flow->blocks) {
    const Block *block = *each;
    bool drawn = has_items(view, block);
    if (drawn && block->loop == block) {
      layers_open_band(layers, block->id);
      VECTOR_PUSH(&open, block);
    }
    if (drawn) add_items(view, block);
    for (; open.count && VECTOR_LAST(&open)->last == block; open.count--) layers_close_band(layers);
  }
}

const Block **view_placement_order(const Flow *flow) {
  const Block **order = ARENA_ARRAY(flow->arena, const Block *, flow->blocks.count);
  VECTOR_EACH (block, &flow->blocks) order[(*block)->visit] = *block;
  return order;
}

const Block *view_neighbour(const Block *block) {
  const Block *neighbour = block->parent;
  if (!neighbour) return NULL;
  for (const Block *loop = neighbour->loop; loop && loop->last->index < block->index;
       loop = loop->outer)
    neighbour = loop;
  return neighbour;
}

bool view_draws_jump(const Block *from, const Block *to, uint32_t span) {
  if (to->end) return !from->exit && span <= LONGEST_JUMP_TO_END;
  if (to->parent == from || to->predecessors.count <= CROWDED_MERGE) return true;
  return span <= LONGEST_CROWDED_JUMP;
}
