// The blocks view: a box for each basic block, with a row for each of its nodes.
#include "layout/views.h"

#include "base/map.h"

enum {
  ROW_HEIGHT = 18,

  BLOCK_PADDING = 6,
  NARROWEST_BLOCK = 96,
  BLOCK_GAP = 32,
  RANK_GAP = 30,
  OPCODE_COLUMN = 6,
  MOST_INPUTS = 5,
  MOST_PREDECESSORS = 4,
};

// A link in and a link out never share an x, unless they are straight.
enum { BACK_PORT = 14, STRAIGHT_PORT = 28, IN_PORT = 42, OUT_PORT = 54 };

typedef struct {
  Writer *writer;
  const Scene *scene;
  Layers layers;
  uint32_t *item_of; // by block index; a block within a collapsed body has that body's item
  bool *own_item;    // by block index
  InputList inputs;
} BlocksView;

// ---- Rows ----

// The order of the rows and the arrows between blocks tell most effect and control inputs.
static bool is_listed(const TraceNode *node, Input input) {
  if (input.kind == EDGE_CONTROL) return node_is(node, "Merge") || node_is(node, "Loop");
  return input.kind != EDGE_EFFECT || node_is(node, "EffectPhi");
}

// A call's row is all in one ink, so brackets set its inputs apart. It has named its callee.
static void write_inputs(BlocksView *view, Label *label, const TraceNode *node) {
  bool is_call = wording_has_call(view->writer, node);
  scene_inputs(view->scene, node, &view->inputs);
  uint32_t count = 0;
  VECTOR_EACH (input, &view->inputs) {
    bool is_callee = is_call && input == view->inputs.items &&
                     view->scene->visibility[input->node->id] == NODE_FOLDED;
    if (is_callee || !is_listed(node, *input) || ++count > MOST_INPUTS) continue;
    label_pad(label, label->column + (count == 1 ? 2 : 1));
    if (is_call && count == 1) label_add(label, INK_FAINT, "(");
    wording_input(view->writer, label, *input);
  }
  if (count > MOST_INPUTS) {
    label_space(label);
    label_add_number(label, INK_FAINT, "+", count - MOST_INPUTS);
  }
  if (is_call && count) label_add(label, INK_FAINT, ")");
}

static int32_t add_row(BlocksView *view, const TraceNode *node, int32_t previous_body) {
  Writer *writer = view->writer;
  Label label = wording_begin(writer, node);
  wording_title(writer, &label, node, OPCODE_COLUMN);
  if (wording_has_call(writer, node)) {
    label_space(&label);
    wording_call(writer, &label, node);
  }
  write_inputs(view, &label, node);
  if (wording_has_type(writer, node)) {
    label_space(&label);
    wording_type(&label, node);
  }
  wording_body_tab(writer, &label, node, previous_body);
  VECTOR_PUSH(&writer->drawing->boxes, wording_box(writer, node, BOX_ROW, &label));
  return label_width(&label);
}

static int32_t add_caption(Drawing *drawing, const Block *block) {
  Label label = label_begin(drawing);
  label_add_number(&label, INK_FAINT, "B", block->id);
  if (block->loop == block) label_add(&label, INK_FAINT, " loop");
  if (block->cold) label_add(&label, INK_FAINT, block->exit ? " exit" : " cold");
  uint32_t count = block->end || block->predecessors.count < 2 ? 0 : block->predecessors.count;
  for (uint32_t i = 0; i < MIN(count, MOST_PREDECESSORS); i++)
    label_add_number(&label, INK_FAINT, i ? " B" : " ← B", block->predecessors.items[i]->id);
  if (count > MOST_PREDECESSORS)
    label_add_number(&label, INK_FAINT, " +", count - MOST_PREDECESSORS);
  VECTOR_PUSH(&drawing->boxes, (Box){BOX_CAPTION, block->id, .runs = label.runs});
  return label_width(&label);
}

// ---- Blocks ----

static bool has_items(void *context, const Block *block) {
  BlocksView *view = context;
  const Scene *scene = view->scene;
  uint32_t *item = &view->item_of[block->index];
  bool left_out = false;
  *item = NO_INDEX;
  VECTOR_EACH (id, &block->nodes) {
    if (scene_shows(scene, *id)) return view->own_item[block->index] = true;
    left_out |= scene->visibility[*id] == NODE_DISTANT || scene->group_of[*id];
    if (!scene->group_of[*id]) continue;
    const Block *home = scene->flow->block_of[scene->group_of[*id]->stand_in];
    if (home->index < block->index) *item = view->item_of[home->index];
  }
  return view->own_item[block->index] = !left_out;
}

static uint32_t rank_of(const BlocksView *view, const Block *block) {
  if (block->end) return view->layers.rank_count;
  uint32_t rank = 0;
  VECTOR_EACH (from, &block->predecessors) {
    uint32_t item = is_back_edge(*from, block) ? NO_INDEX : view->item_of[(*from)->index];
    if (item != NO_INDEX) rank = MAX(rank, view->layers.items.items[item].rank + 1);
  }
  return rank;
}

// The inlined body that holds the whole block, or 0.
static int32_t common_body(const Scene *scene, const Block *block) {
  int32_t body = block->nodes.count ? scene->inlining[block->nodes.items[0]] : 0;
  VECTOR_EACH (id, &block->nodes) {
    if (scene->inlining[*id] != body) return 0;
  }
  return body;
}

// The caption's box and the rows' follow the block's.
static void add_block(void *context, const Block *block) {
  BlocksView *view = context;
  Drawing *drawing = view->writer->drawing;
  uint32_t index = layers_add_item(&view->layers, rank_of(view, block));
  Item *item = &view->layers.items.items[index];
  view->item_of[block->index] = index;
  item->box = drawing->boxes.count;
  VECTOR_PUSH(&drawing->boxes,
              (Box){BOX_BLOCK, block->id, .fill = block->cold ? INK_COLD_PAPER : INK_PAPER,
                    .border = INK_BORDER, .dashed = block->cold});
  // A block that we cut ourselves is known by its first row.
  bool captioned = view->scene->flow->graph->block_count || block->cold;
  int32_t width = captioned ? add_caption(drawing, block) : 0;
  int32_t common = common_body(view->scene, block), body = block->nodes.count == 1 ? common : 0;
  if (common) drawing->boxes.items[item->box].fill = body_ink(common);
  VECTOR_EACH (id, &block->nodes) {
    if (!scene_shows(view->scene, *id)) continue;
    int32_t row_width = add_row(view, &view->scene->flow->graph->nodes[*id], body);
    width = MAX(width, row_width);
    body = view->scene->inlining[*id];
  }
  int32_t rows = (int32_t)(drawing->boxes.count - item->box - 1);
  item->rect = (Rect){0, 0, MAX(width, NARROWEST_BLOCK), rows * ROW_HEIGHT + 2 * BLOCK_PADDING};
}

static void link_blocks(BlocksView *view, const Block *from, const Block *to, Map *linked) {
  Layers *layers = &view->layers;
  Link link = {view->item_of[from->index], view->item_of[to->index], OUT_PORT, IN_PORT,
               .kind = EDGE_CONTROL};
  if (link.from == NO_INDEX || !view->own_item[to->index]) return;
  const Item *source = &layers->items.items[link.from], *target = &layers->items.items[link.to];
  bool back = source->rank >= target->rank;
  if (!layers_can_link(layers, link.from, link.to) || back != is_back_edge(from, to)) return;
  if (!back && !view_draws_jump(from, to, target->rank - source->rank)) return;
  if (map_insert(linked, (uint64_t)link.from << 32 | link.to)->number++) return;
  bool straight = to->parent == from && continues_parent(to) && source->below == NO_INDEX;
  if (back || straight) link.from_port = link.to_port = back ? BACK_PORT : STRAIGHT_PORT;
  link.strong = (back || straight) && from->hot && to->hot;
  layers_link(layers, link, straight);
}

static void link_and_queue(BlocksView *view) {
  const Flow *flow = view->scene->flow;
  const Block **order = view_placement_order(flow);
  Map linked = {.arena = flow->arena};
  for (uint32_t i = 0; i < flow->blocks.count; i++) {
    const Block *block = order[i], *neighbour = view_neighbour(block);
    VECTOR_EACH (to, &block->successors) link_blocks(view, block, *to, &linked);
    if (!view->own_item[block->index]) continue;
    uint32_t item = view->item_of[block->index];
    if (neighbour) view->layers.items.items[item].beside = view->item_of[neighbour->index];
    layers_queue(&view->layers, item);
  }
}

static void place_rows(Drawing *drawing) {
  Rect next = {0};
  VECTOR_EACH (box, &drawing->boxes) {
    Rect rect = box->rect;
    if (box->kind == BOX_BLOCK)
      next = (Rect){rect.x + 1, rect.y + BLOCK_PADDING, rect.width - 2, ROW_HEIGHT};
    if (box->kind != BOX_CAPTION && box->kind != BOX_ROW) continue;
    box->rect = next;
    next.y += ROW_HEIGHT;
  }
}

void draw_blocks_view(Writer *writer) {
  const Flow *flow = writer->scene->flow;
  BlocksView view = {writer,
                     writer->scene,
                     layers_new(flow->arena, BLOCK_GAP, RANK_GAP),
                     .item_of = ARENA_ARRAY(flow->arena, uint32_t, flow->blocks.count),
                     .own_item = ARENA_ARRAY(flow->arena, bool, flow->blocks.count),
                     .inputs.arena = flow->arena};
  view_add_blocks(flow, &view.layers, &view, has_items, add_block);
  link_and_queue(&view);
  layers_place(&view.layers);
  layers_route(&view.layers, writer->drawing);
  place_rows(writer->drawing);
}
