// The nodes view: a box for each node. Control runs down a column, effects down the next, and
// values hang beside their users. A box names its inputs in its first line; a short edge is also
// drawn, and ends at that name.
#include "layout/views.h"

enum {
  NODE_GAP = 16,
  RANK_GAP = 18,
  NODE_PADDING = 3,
  NARROWEST_NODE = 64,
  EFFECT_INDENT = 160,
  FIRST_INPUT_COLUMN = 4,
  MOST_INPUTS = 8,
};

// How many ranks an edge may go down and still be drawn.
enum { LONGEST_EFFECT = 40, LONGEST_PHI_INPUT = 8, LONGEST_VALUE = 4, LONGEST_PIN = 1 };

// The value port is where an edge to the first named input ends.
enum { BACK_PORT = 8, CONTROL_PORT = 17, EFFECT_PORT = 28, VALUE_PORT = 46 };

typedef enum { ROLE_CONTROL, ROLE_EFFECT, ROLE_VALUE, ROLE_COUNT } Role;

// A block's first and last nodes that control flows through, and its lowest rank.
typedef struct {
  int32_t first, last;
  uint32_t end_rank;
} BlockEnds;

typedef struct {
  Writer *writer;
  const Scene *scene;
  const Flow *flow;
  Layers layers;
  uint32_t *item_of;   // by node id, from 1
  int32_t *runs_after; // by node id, where the graph has no control edges
  bool *used_in_block; // by node id
  BlockEnds *ends;     // by block index
  InputList inputs;
} NodesView;

static Item *item_of(const NodesView *view, int32_t id) {
  return view->item_of[id] ? &view->layers.items.items[view->item_of[id] - 1] : NULL;
}

// Without control edges, control flows through the nodes whose values their block does not use.
static Role role_of(const NodesView *view, const TraceNode *node) {
  const Flow *flow = view->flow;
  if (flow->has_control_edges ? flow->on_chain[node->id] : !view->used_in_block[node->id])
    return ROLE_CONTROL;
  return node->input_counts[EDGE_EFFECT] && !node_is(node, "Terminate") ? ROLE_EFFECT : ROLE_VALUE;
}

// Adds the control inputs that only the blocks tell of.
static const InputList *inputs_of(NodesView *view, const TraceNode *node) {
  scene_inputs(view->scene, node, &view->inputs);
  if (view->flow->has_control_edges || role_of(view, node) != ROLE_CONTROL) return &view->inputs;
  const TraceNode *nodes = view->flow->graph->nodes;
  const Block *block = view->flow->block_of[node->id];
  if (view->runs_after[node->id] != NO_ID) {
    VECTOR_PUSH(&view->inputs, (Input){&nodes[view->runs_after[node->id]], EDGE_CONTROL});
    return &view->inputs;
  }
  VECTOR_EACH (from, &block->predecessors) {
    int32_t last = view->ends[(*from)->index].last;
    if (last != NO_ID) VECTOR_PUSH(&view->inputs, (Input){&nodes[last], EDGE_CONTROL});
  }
  return &view->inputs;
}

#define EACH_SHOWN_NODE(node, view, block)                                                         \
  VECTOR_EACH (id_, &(block)->nodes)                                                               \
    for (const TraceNode *node = &(view)->flow->graph->nodes[*id_];                                \
         node && scene_shows((view)->scene, node->id); node = NULL)

// ---- Ranks ----

static void find_block_ends(NodesView *view, const Block *block) {
  BlockEnds *ends = &view->ends[block->index];
  *ends = (BlockEnds){.first = NO_ID, .last = NO_ID};
  EACH_SHOWN_NODE(node, view, block) {
    if (view->flow->has_control_edges || opcode_ends_with(node, "Phi")) continue;
    scene_inputs(view->scene, node, &view->inputs);
    VECTOR_EACH (input, &view->inputs) {
      view->used_in_block[input->node->id] |= view->flow->block_of[input->node->id] == block;
    }
  }
  EACH_SHOWN_NODE(node, view, block) {
    if (role_of(view, node) != ROLE_CONTROL) continue;
    view->runs_after[node->id] = ends->last;
    ends->last = node->id;
    if (ends->first == NO_ID) ends->first = node->id;
  }
}

static bool has_items(void *context, const Block *block) {
  const NodesView *view = context;
  EACH_SHOWN_NODE(node, view, block) return true;
  return false;
}

static uint32_t first_rank(const NodesView *view, const Block *block) {
  if (block->end) return view->layers.rank_count;
  uint32_t rank = 0;
  VECTOR_EACH (from, &block->predecessors) {
    if (!is_back_edge(*from, block)) rank = MAX(rank, view->ends[(*from)->index].end_rank);
  }
  return rank;
}

static bool floats(const NodesView *view, const TraceNode *node) {
  return role_of(view, node) == ROLE_VALUE && !opcode_ends_with(node, "Phi");
}

// Moves each value down to just above its first user, and notes that user as its neighbour. One
// that its block does not use goes no higher than the block's top.
static void sink_values(NodesView *view, const Block *block, uint32_t top) {
  for (uint32_t i = block->nodes.count; i-- > 0;) {
    const TraceNode *node = &view->flow->graph->nodes[block->nodes.items[i]];
    Item *item = item_of(view, node->id);
    if (!item) continue;
    item->rank = item->beside == NO_INDEX ? MAX(item->rank, top)
                                          : view->layers.items.items[item->beside].rank - 1;
    VECTOR_EACH (input, inputs_of(view, node)) {
      Item *value = item_of(view, input->node->id);
      if (!value || value >= item || view->flow->block_of[input->node->id] != block) continue;
      if (!floats(view, input->node)) continue;
      if (value->beside == NO_INDEX || view->layers.items.items[value->beside].rank >= item->rank)
        value->beside = view->item_of[node->id] - 1;
    }
  }
}

// A phi or a pinned node may stand beside its control input, except where a focus wants every edge.
static uint32_t rank_after_inputs(NodesView *view, const TraceNode *node, uint32_t rank) {
  bool pinned = role_of(view, node) != ROLE_CONTROL && !view->scene->options->focus.count;
  VECTOR_EACH (input, inputs_of(view, node)) {
    const Item *source = item_of(view, input->node->id);
    bool beside = pinned && input->kind == EDGE_CONTROL;
    if (source) rank = MAX(rank, source->rank + !beside);
  }
  return rank;
}

// No node of a block is below the branch that ends it. Floating values may begin above their block.
// Each rank that a pass adds pushes down all that follows, so a block takes as few as it can.
static void rank_block(void *context, const Block *block) {
  NodesView *view = context;
  BlockEnds *ends = &view->ends[block->index];
  uint32_t top = first_rank(view, block), bottom = top;
  uint32_t top_of_values = view->flow->has_control_edges && ends->first != NO_ID ? 0 : top;
  EACH_SHOWN_NODE(node, view, block) {
    uint32_t rank = floats(view, node) ? top_of_values : top;
    if (node->id == ends->last && node->id != ends->first) rank = bottom;
    rank = rank_after_inputs(view, node, rank);
    view->item_of[node->id] = layers_add_item(&view->layers, rank) + 1;
    bottom = MAX(bottom, item_of(view, node->id)->rank);
  }
  ends->end_rank = bottom + 1;
  sink_values(view, block, top);
}

// ---- Boxes and edges ----

static uint32_t longest_drawn(const NodesView *view, const TraceNode *node, EdgeKind kind) {
  if (view->scene->options->focus.count || kind == EDGE_EFFECT) return LONGEST_EFFECT;
  if (kind == EDGE_CONTROL) return LONGEST_PIN;
  return opcode_ends_with(node, "Phi") ? LONGEST_PHI_INPUT : LONGEST_VALUE;
}

static bool is_drawn(const NodesView *view, const TraceNode *node, Input input) {
  const Item *from = item_of(view, input.node->id), *to = item_of(view, node->id);
  const Item *items = view->layers.items.items;
  if (!from || !layers_can_link(&view->layers, from - items, to - items)) return false;
  bool flows = input.kind == EDGE_CONTROL && role_of(view, node) == ROLE_CONTROL;
  if (from->rank >= to->rank) return flows;
  if (!flows) return to->rank - from->rank <= longest_drawn(view, node, input.kind);
  const Block *source = view->flow->block_of[input.node->id];
  const Block *target = view->flow->block_of[node->id];
  return source == target || view_draws_jump(source, target, to->rank - from->rank);
}

static bool is_straight(const NodesView *view, const TraceNode *node, Input input) {
  Role role = role_of(view, node);
  if (role != role_of(view, input.node) || role == ROLE_VALUE) return false;
  if (input.kind != (role == ROLE_CONTROL ? EDGE_CONTROL : EDGE_EFFECT)) return false;
  const Block *from = view->flow->block_of[input.node->id], *to = view->flow->block_of[node->id];
  return from == to || (role == ROLE_CONTROL && to->parent == from && continues_parent(to));
}

static int32_t port_of(EdgeKind kind) {
  return kind == EDGE_CONTROL ? CONTROL_PORT : kind == EDGE_EFFECT ? EFFECT_PORT : VALUE_PORT;
}

static void add_edge(NodesView *view, const TraceNode *node, Input input, int32_t port) {
  Link link = {view->item_of[input.node->id] - 1, view->item_of[node->id] - 1, port_of(input.kind),
               port, .kind = input.kind};
  bool back = item_of(view, input.node->id)->rank >= item_of(view, node->id)->rank;
  bool straight = is_straight(view, node, input);
  if (back) link.from_port = link.to_port = BACK_PORT;
  link.strong =
      (back || straight) && input.kind == EDGE_CONTROL && view->flow->block_of[input.node->id]->hot;
  layers_link(&view->layers, link, straight);
}

// Of the node whose inputs were listed last. Frame states and contexts count too.
static uint32_t value_input_count(const NodesView *view) {
  uint32_t count = 0;
  VECTOR_EACH (input, &view->inputs) {
    if (input->kind >= EDGE_EFFECT || ++count > 1) break;
  }
  return count;
}

// An edge that is straight, goes back, or is the only one of its kind ends at its kind's port.
static bool needs_name(const NodesView *view, const TraceNode *node, Input input) {
  if (input.kind != EDGE_CONTROL && input.kind != EDGE_EFFECT)
    return input.kind != EDGE_VALUE || value_input_count(view) > 1;
  bool back = item_of(view, input.node->id)->rank >= item_of(view, node->id)->rank;
  return node->input_counts[input.kind] > 1 && !back && !is_straight(view, node, input);
}

// A node that is only pinned within its own block does not say so.
static bool goes_without_saying(const NodesView *view, const TraceNode *node, Input input) {
  return input.kind == EDGE_CONTROL && role_of(view, node) != ROLE_CONTROL &&
         !opcode_ends_with(node, "Phi") &&
         view->flow->block_of[node->id] == view->flow->block_of[input.node->id];
}

static void write_inputs(NodesView *view, Label *label, const TraceNode *node) {
  uint32_t named = 0;
  int32_t port = VALUE_PORT;
  VECTOR_EACH (input, inputs_of(view, node)) {
    bool drawn = is_drawn(view, node, *input);
    if (drawn && !needs_name(view, node, *input)) {
      add_edge(view, node, *input, port_of(input->kind));
    } else if (drawn || !goes_without_saying(view, node, *input)) {
      if (++named <= MOST_INPUTS + 1) {
        label_pad(label, MAX(label->column + 1, FIRST_INPUT_COLUMN));
        port = VALUE_PORT + (int32_t)((label->column - FIRST_INPUT_COLUMN) * COLUMN_WIDTH);
      }
      if (named <= MOST_INPUTS) wording_input(view->writer, label, *input);
      if (drawn) add_edge(view, node, *input, port);
    }
  }
  if (named > MOST_INPUTS) label_add_number(label, INK_FAINT, "+", named - MOST_INPUTS);
}

static void add_box(NodesView *view, const TraceNode *node, int32_t previous_body) {
  Writer *writer = view->writer;
  Label label = wording_begin(writer, node);
  write_inputs(view, &label, node);
  label_break(&label);
  wording_title(writer, &label, node, 0);
  wording_body_tab(writer, &label, node, previous_body);
  label_break(&label);
  if (wording_has_call(writer, node)) wording_call(writer, &label, node);
  label_break(&label);
  if (wording_has_type(writer, node)) wording_type(&label, node);
  Item *item = item_of(view, node->id);
  item->rect = (Rect){.width = MAX(label_width(&label), NARROWEST_NODE),
                      .height = (int32_t)label.lines * LINE_HEIGHT + 2 * NODE_PADDING};
  item->box = writer->drawing->boxes.count;
  VECTOR_PUSH(&writer->drawing->boxes, wording_box(writer, node, BOX_NODE, &label));
}

// A body is named where it begins, on a node that has room for it.
static void add_boxes(NodesView *view) {
  int32_t body = 0;
  VECTOR_EACH (block, &view->flow->blocks) {
    EACH_SHOWN_NODE(node, view, *block) {
      int32_t own = view->scene->inlining[node->id];
      add_box(view, node, node->control ? own : body);
      if (!node->control) body = own;
    }
  }
}

// ---- Order ----

static uint32_t head_item(const NodesView *view, const Block *block) {
  int32_t first = block ? view->ends[block->index].first : NO_ID;
  return first == NO_ID ? NO_INDEX : view->item_of[first] - 1;
}

// Values go last to first, since each is placed beside its user.
static void queue_role(NodesView *view, const Block *block, Role role) {
  uint32_t count = block->nodes.count;
  for (uint32_t i = 0; i < count; i++) {
    int32_t id = block->nodes.items[role == ROLE_VALUE ? count - 1 - i : i];
    Item *item = item_of(view, id);
    if (!item || role_of(view, &view->flow->graph->nodes[id]) != role) continue;
    if (item->beside == NO_INDEX)
      item->beside = head_item(view, role == ROLE_CONTROL ? view_neighbour(block) : block);
    if (role == ROLE_EFFECT) item->indent = EFFECT_INDENT;
    layers_queue(&view->layers, view->item_of[id] - 1);
  }
}

// A whole path, with its effects and values, comes before the paths that branch off it.
static void queue_paths(NodesView *view) {
  const Block **order = view_placement_order(view->flow);
  uint32_t count = view->flow->blocks.count;
  for (uint32_t start = 0, end = 1; start < count; start = end++) {
    while (end < count && continues_parent(order[end])) end++;
    for (Role role = 0; role < ROLE_COUNT; role++)
      for (uint32_t i = start; i < end; i++) queue_role(view, order[i], role);
  }
}

void draw_nodes_view(Writer *writer) {
  const Flow *flow = writer->scene->flow;
  Arena *arena = flow->arena;
  uint32_t limit = flow->graph->node_limit;
  NodesView view = {writer,
                    writer->scene,
                    flow,
                    layers_new(arena, NODE_GAP, RANK_GAP),
                    .item_of = ARENA_ARRAY(arena, uint32_t, limit),
                    .runs_after = ARENA_ARRAY(arena, int32_t, limit),
                    .used_in_block = ARENA_ARRAY(arena, bool, limit),
                    .ends = ARENA_ARRAY(arena, BlockEnds, flow->blocks.count),
                    .inputs.arena = arena};
  VECTOR_EACH (block, &flow->blocks) find_block_ends(&view, *block);
  view_add_blocks(flow, &view.layers, &view, has_items, rank_block);
  add_boxes(&view);
  queue_paths(&view);
  layers_place(&view.layers);
  layers_route(&view.layers, writer->drawing);
}
