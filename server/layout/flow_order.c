// Orders blocks: finds loops, cold paths, each branch's likeliest way, and dominators.
#include "layout/flow.h"

#define UNVISITED UINT32_MAX

typedef struct {
  Block *block;
  uint32_t next;
} Cursor;

typedef struct {
  VECTOR(Cursor) stack;
  Block **order; // filled from the back
  uint32_t visited, unfinished;
} Walk;

static void enter(Walk *walk, Block *block, Block *parent) {
  if (block->visit != UNVISITED) return;
  block->visit = walk->visited++;
  block->parent = parent;
  VECTOR_PUSH(&walk->stack, (Cursor){block, 0});
}

static void walk_from(Walk *walk, Block *root) {
  enter(walk, root, NULL);
  while (walk->stack.count) {
    Cursor *top = &VECTOR_LAST(&walk->stack);
    Block *block = top->block;
    if (top->next < block->successors.count) {
      enter(walk, block->successors.items[top->next++], block);
    } else {
      block->index = --walk->unfinished;
      walk->order[block->index] = block;
      walk->stack.count--;
    }
  }
}

static void sort_in_reverse_postorder(Flow *flow) {
  Walk walk = {.stack.arena = flow->arena,
               .order = ARENA_ARRAY(flow->arena, Block *, flow->blocks.capacity),
               .unfinished = flow->blocks.count};
  VECTOR_EACH (block, &flow->blocks) (*block)->visit = UNVISITED;
  VECTOR_EACH (block, &flow->blocks) {
    if (!(*block)->predecessors.count) walk_from(&walk, *block);
  }
  VECTOR_EACH (block, &flow->blocks) walk_from(&walk, *block);
  flow->blocks.items = walk.order;
}

// ---- Loops ----

// The block, or the header of the outermost loop found so far that holds it.
static Block *outermost(Block *block) {
  if (block->loop) block = block->loop;
  while (block->outer) block = block->outer;
  return block;
}

// Walks back from the back edges. Inner loops are already whole.
static void gather_loop(Block *header, BlockList *pending) {
  VECTOR_EACH (from, &header->predecessors) {
    if (is_back_edge(*from, header)) VECTOR_PUSH(pending, *from);
  }
  if (pending->count) header->loop = header;
  while (pending->count) {
    Block *block = outermost(VECTOR_POP(pending));
    if (block->index <= header->index) continue;
    *(block->loop ? &block->outer : &block->loop) = header;
    VECTOR_EACH (from, &block->predecessors) VECTOR_PUSH(pending, *from);
  }
}

static void find_loops(Flow *flow) {
  BlockList pending = {.arena = flow->arena};
  VECTOR_EACH (block, &flow->blocks) (*block)->loop = (*block)->outer = NULL;
  for (uint32_t i = flow->blocks.count; i-- > 0;) gather_loop(flow->blocks.items[i], &pending);
}

// An exit is drawn beside its branch, so it counts as part of the branch's loop.
static void adopt_exits(Flow *flow) {
  VECTOR_EACH (each, &flow->blocks) {
    Block *block = *each;
    if (block->exit && !block->loop && block->predecessors.count == 1)
      block->loop = block->predecessors.items[0]->loop;
  }
}

static int compare_stages(const void *left, const void *right, void *stages) {
  uint32_t a = (*(Block *const *)left)->index, b = (*(Block *const *)right)->index;
  const uint32_t *stage = stages;
  return stage[a] != stage[b] ? (int)(stage[a] - stage[b]) : (int)(a - b);
}

// A loop has its ranks to itself, so whatever need not wait for it goes first. Headers get odd
// stages, and what follows them the next even one.
static void put_loops_last(Flow *flow) {
  uint32_t *stage = ARENA_ARRAY(flow->arena, uint32_t, flow->blocks.count);
  VECTOR_EACH (each, &flow->blocks) {
    const Block *block = *each;
    uint32_t latest = 0;
    VECTOR_EACH (from, &block->predecessors) latest = MAX(latest, stage[(*from)->index]);
    stage[block->index] = ALIGN_UP(latest, 2) + (block->loop == block);
  }
  qsort_r(flow->blocks.items, flow->blocks.count, sizeof(Block *), compare_stages, stage);
  for (uint32_t i = 0; i < flow->blocks.count; i++) flow->blocks.items[i]->index = i;
}

static Block *enclosing_loop(const Block *block) {
  return block->loop == block ? block->outer : block->loop;
}

// Moves each loop's blocks up behind their header, and otherwise keeps the order.
static void make_loops_contiguous(Flow *flow) {
  uint32_t count = flow->blocks.count, top_level = 0;
  uint32_t *size = ARENA_ARRAY(flow->arena, uint32_t, count);
  for (uint32_t i = count; i-- > 0;) {
    const Block *loop = enclosing_loop(flow->blocks.items[i]);
    size[i]++;
    if (loop) size[loop->index] += size[i];
  }
  Block **order = ARENA_ARRAY(flow->arena, Block *, flow->blocks.capacity);
  uint32_t *next_free = ARENA_ARRAY(flow->arena, uint32_t, count); // by a header's new index
  for (uint32_t i = 0; i < count; i++) {
    Block *block = flow->blocks.items[i], *loop = enclosing_loop(block);
    uint32_t *next = loop ? &next_free[loop->index] : &top_level;
    block->index = *next;
    *next += size[i];
    next_free[block->index] = block->index + 1;
    order[block->index] = block;
  }
  for (uint32_t i = 0; i < count; i++) {
    Block *block = flow->blocks.items[i];
    if (block->loop == block) block->last = order[block->index + size[i] - 1];
  }
  flow->blocks.items = order;
}

// ---- The likeliest way ----

static const TraceNode *anchor_at(const Flow *flow, const Block *block, bool last) {
  if (!block->anchors.count) return NULL;
  return &flow->graph->nodes[block->anchors.items[last ? block->anchors.count - 1 : 0]];
}

static bool anchor_is(const Flow *flow, const Block *block, bool last, const char *opcode) {
  const TraceNode *node = anchor_at(flow, block, last);
  return node && node_is(node, opcode);
}

static bool goes_against_hint(const Flow *flow, const Block *block) {
  if (anchor_is(flow, block, false, "IfException")) return true;
  if (block->predecessors.count != 1) return false;
  const TraceNode *branch = anchor_at(flow, block->predecessors.items[0], true);
  if (!branch || !branch->parameters || !node_is(branch, "Branch")) return false;
  if (strcasestr(branch->parameters, "true")) return anchor_is(flow, block, false, "IfFalse");
  return strcasestr(branch->parameters, "false") && anchor_is(flow, block, false, "IfTrue");
}

// Of a block that only leads to exits, or that only cold blocks lead to.
static void mark_cold_blocks(Flow *flow) {
  bool *doomed = ARENA_ARRAY(flow->arena, bool, flow->blocks.count);
  for (uint32_t i = flow->blocks.count; i-- > 0;) {
    const Block *block = flow->blocks.items[i];
    bool all = block->successors.count;
    VECTOR_EACH (to, &block->successors) all &= doomed[(*to)->index];
    doomed[i] = all || block->exit;
  }
  VECTOR_EACH (each, &flow->blocks) {
    Block *block = *each;
    bool all = block->predecessors.count, was_avoidable = false;
    VECTOR_EACH (from, &block->predecessors) {
      all &= (*from)->cold || is_back_edge(*from, block);
      was_avoidable |= !doomed[(*from)->index];
    }
    if (block->end) continue;
    block->cold |= all || (doomed[block->index] && was_avoidable) || goes_against_hint(flow, block);
  }
}

typedef struct {
  const Flow *flow;
  const Block *from;
} Choice;

static bool leaves_loop(const Block *from, const Block *to) {
  const Block *loop = to->loop;
  while (loop && loop != from->loop) loop = loop->outer;
  return loop != from->loop;
}

// Judges by what seldom changes from pass to pass, so that the picture does not flip.
static int compare_likelihood(const void *left, const void *right, void *context) {
  const Choice *choice = context;
  const Flow *flow = choice->flow;
  const Block *a = *(Block *const *)left, *b = *(Block *const *)right;
  int differences[] = {
      a->cold - b->cold,
      leaves_loop(choice->from, a) - leaves_loop(choice->from, b),
      (a->frequency < b->frequency) - (a->frequency > b->frequency),
      anchor_is(flow, a, true, "Return") - anchor_is(flow, b, true, "Return"),
      anchor_is(flow, a, false, "IfFalse") - anchor_is(flow, b, false, "IfFalse"),
  };
  for (size_t i = 0; i < COUNT_OF(differences); i++)
    if (differences[i]) return differences[i];
  return (a->id > b->id) - (a->id < b->id);
}

static void sort_successors(Flow *flow) {
  VECTOR_EACH (block, &flow->blocks) {
    BlockList *successors = &(*block)->successors;
    if (successors->count < 2) continue;
    qsort_r(successors->items, successors->count, sizeof(Block *), compare_likelihood,
            &(Choice){flow, *block});
  }
}

static void mark_hot_path(Flow *flow) {
  VECTOR_EACH (each, &flow->blocks) {
    Block *block = *each;
    const Block *parent = block->parent;
    bool follows =
        !parent || (parent->hot && (continues_parent(block) || leaves_loop(parent, block)));
    block->hot = follows && !block->cold;
  }
}

static void find_dominators(Flow *flow) {
  VECTOR_EACH (block, &flow->blocks) {
    Block *dominator = NULL;
    VECTOR_EACH (from, &(*block)->predecessors) {
      if (!is_back_edge(*from, *block)) dominator = common_dominator(dominator, *from);
    }
    (*block)->dominator = dominator;
  }
}

void flow_order_blocks(Flow *flow) {
  // The likeliest ways depend on the loops, and the final order on the likeliest ways.
  sort_in_reverse_postorder(flow);
  find_loops(flow);
  mark_cold_blocks(flow);
  sort_successors(flow);
  sort_in_reverse_postorder(flow);
  find_loops(flow);
  adopt_exits(flow);
  put_loops_last(flow);
  make_loops_contiguous(flow);
  mark_hot_path(flow);
  find_dominators(flow);
}
