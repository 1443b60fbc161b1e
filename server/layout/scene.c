// Hides frame states, folds constants, cuts out a neighbourhood and collapses inlined bodies.
#include "layout/scene.h"

static bool describes_frame(const TraceNode *node) {
  return opcode_ends_with(node, "State") || opcode_ends_with(node, "StateValues") ||
         node_is(node, "Checkpoint") || node_is(node, "ObjectId") || node_is(node, "VirtualObject");
}

static Visibility usual_visibility(const Scene *scene, const TraceNode *node) {
  const bool *show = scene->options->show;
  if (scene->flow->on_chain[node->id]) return NODE_SHOWN;
  if (describes_frame(node)) return show[SHOW_FRAME_STATES] ? NODE_SHOWN : NODE_HIDDEN;
  bool constant = !node->input_count && opcode_ends_with(node, "Constant");
  return constant && !show[SHOW_CONSTANTS] ? NODE_FOLDED : NODE_SHOWN;
}

// Follows an input past hidden effects and into collapsed bodies.
static const TraceNode *drawn_input(const Scene *scene, const TraceNode *node, uint32_t index) {
  const TraceNode *input = flow_input(scene->flow, node, index);
  EdgeKind kind = trace_input_kind(node, index);
  if (kind == EDGE_CONTROL && !carries_control(node, index)) return NULL;
  if (kind == EDGE_CONTEXT && !scene->options->show[SHOW_FRAME_STATES]) return NULL;
  if (input && kind == EDGE_EFFECT && scene->visibility[input->id] == NODE_HIDDEN)
    input = trace_node(scene->flow->graph, scene->effect_of[input->id]);
  if (!input || scene->visibility[input->id] == NODE_HIDDEN) return NULL;
  const Group *group = scene->group_of[input->id];
  return group ? &scene->flow->graph->nodes[group->stand_in] : input;
}

// In the order of the blocks, where an input is met before its user.
static void trace_effects_and_bodies(Scene *scene, const Block *block) {
  int32_t body = 0;
  if (block->dominator && block->dominator->nodes.count)
    body = scene->inlining[VECTOR_LAST(&block->dominator->nodes)];
  VECTOR_EACH (id, &block->nodes) {
    const TraceNode *node = &scene->flow->graph->nodes[*id];
    // A node with no position of its own is counted with the one before it. One with no inputs is
    // shared by all bodies.
    int32_t own = node->position.inlining;
    bool tells = node->input_count && scene->visibility[*id] != NODE_HIDDEN;
    if (tells && own != NO_ID && own != body) {
      const TraceInlining *inlining = trace_inlining(scene->compilation, own);
      body = inlining ? own : 0;
      if (inlining && node->live) map_insert(&scene->inlined_sites, inlining->site);
    }
    scene->inlining[*id] = block->end ? 0 : body;
    if (!node->input_counts[EDGE_EFFECT] || scene->visibility[*id] != NODE_HIDDEN) continue;
    const TraceNode *effect = drawn_input(scene, node, first_control_input(node) - 1);
    if (effect) scene->effect_of[*id] = effect->id;
  }
}

// ---- The neighbourhood ----

static IdList *find_neighbours(const Scene *scene) {
  const Flow *flow = scene->flow;
  IdList *neighbours = ARENA_ARRAY(scene->arena, IdList, flow->graph->node_limit);
  EACH_PRESENT_NODE(node, flow) neighbours[node->id].arena = scene->arena;
  EACH_PRESENT_NODE(node, flow) {
    for (uint32_t i = 0; scene_shows(scene, node->id) && i < node->input_count; i++) {
      const TraceNode *input = drawn_input(scene, node, i);
      if (!input || !scene_shows(scene, input->id)) continue;
      VECTOR_PUSH(&neighbours[node->id], input->id);
      VECTOR_PUSH(&neighbours[input->id], node->id);
    }
  }
  return neighbours;
}

static void keep_neighbourhood(Scene *scene, IdList reached) {
  const IdList *neighbours = find_neighbours(scene);
  int32_t *distance = ARENA_ARRAY(scene->arena, int32_t, scene->flow->graph->node_limit); // from 1
  VECTOR_EACH (id, &reached) distance[*id] = 1;
  for (uint32_t i = 0; i < reached.count; i++) {
    int32_t id = reached.items[i];
    if (distance[id] > scene->options->depth) break;
    VECTOR_EACH (next, &neighbours[id]) {
      if (distance[*next]) continue;
      distance[*next] = distance[id] + 1;
      VECTOR_PUSH(&reached, *next);
    }
  }
  EACH_PRESENT_NODE(node, scene->flow) {
    if (scene_shows(scene, node->id) && !distance[node->id])
      scene->visibility[node->id] = NODE_DISTANT;
  }
}

static IdList reveal_focus(Scene *scene) {
  IdList found = {.arena = scene->arena};
  VECTOR_EACH (id, &scene->options->focus) {
    if (!trace_node(scene->flow->graph, *id) || !scene->flow->present[*id]) continue;
    scene->visibility[*id] = NODE_SHOWN;
    VECTOR_PUSH(&found, *id);
  }
  return found;
}

// ---- Collapsed bodies ----

// The outermost collapsed body that holds this one, or 0.
static int32_t collapsed_body(const Scene *scene, const Map *collapsed, int32_t id) {
  const TraceCompilation *compilation = scene->compilation;
  int32_t outermost = 0;
  for (uint32_t depth = 0; id > 0 && depth < compilation->inlinings.count; depth++) {
    const TraceInlining *inlining = trace_inlining(compilation, id);
    if (!inlining) break;
    if (scene->options->collapse_all || map_find(collapsed, id)) outermost = id;
    const TraceCall *call = trace_call(compilation, inlining->site);
    id = call ? call->position.inlining : 0;
  }
  return outermost;
}

// The first node of a body stands for it, or better the first that control flows through.
static void join_group(Scene *scene, Map *groups, int32_t id, int32_t body) {
  Group **group = (Group **)&map_insert(groups, body)->pointer;
  if (!*group) {
    *group = ARENA_NEW(scene->arena, Group);
    (*group)->stand_in = id;
    for (int kind = 0; kind < EDGE_KIND_COUNT; kind++) (*group)->inputs[kind].arena = scene->arena;
  }
  const bool *on_chain = scene->flow->on_chain;
  if (on_chain[id] && !on_chain[(*group)->stand_in]) (*group)->stand_in = id;
  (*group)->size++;
  scene->group_of[id] = *group;
  scene->inlining[id] = body;
}

static void gather_group_inputs(Scene *scene, const TraceNode *node, Map *seen) {
  Group *group = scene->group_of[node->id];
  if (group->stand_in != node->id) scene->visibility[node->id] = NODE_GROUPED;
  for (uint32_t i = 0; i < node->input_count; i++) {
    const TraceNode *input = drawn_input(scene, node, i);
    if (!input || input->id == group->stand_in || !scene_shows(scene, input->id)) continue;
    EdgeKind kind = trace_input_kind(node, i);
    uint64_t key = ((uint64_t)group->stand_in * EDGE_KIND_COUNT + kind) << 32 | input->id;
    if (!map_insert(seen, key)->number++) VECTOR_PUSH(&group->inputs[kind], input->id);
  }
}

static void collapse_bodies(Scene *scene) {
  Map collapsed = {.arena = scene->arena}, groups = collapsed, seen = collapsed;
  VECTOR_EACH (id, &scene->options->collapse) map_insert(&collapsed, *id);
  VECTOR_EACH (block, &scene->flow->blocks) {
    VECTOR_EACH (id, &(*block)->nodes) {
      int32_t body = collapsed_body(scene, &collapsed, scene->inlining[*id]);
      if (body && scene_shows(scene, *id)) join_group(scene, &groups, *id, body);
    }
  }
  EACH_PRESENT_NODE(node, scene->flow) {
    if (scene->group_of[node->id]) gather_group_inputs(scene, node, &seen);
  }
}

Scene *scene_build(const Trace *trace, const TraceCompilation *compilation, const Flow *flow,
                   const DrawOptions *options) {
  Arena *arena = flow->arena;
  uint32_t limit = flow->graph->node_limit;
  Scene *scene = ARENA_NEW(arena, Scene);
  *scene = (Scene){trace,
                   compilation,
                   options,
                   flow,
                   arena,
                   .visibility = ARENA_ARRAY(arena, uint8_t, limit),
                   .inlining = ARENA_ARRAY(arena, int32_t, limit),
                   .group_of = ARENA_ARRAY(arena, Group *, limit),
                   .effect_of = ARENA_ARRAY(arena, int32_t, limit),
                   .inlined_sites.arena = arena};
  EACH_PRESENT_NODE(node, flow) {
    scene->visibility[node->id] = usual_visibility(scene, node);
    scene->effect_of[node->id] = NO_ID;
  }
  IdList focus = reveal_focus(scene);
  VECTOR_EACH (block, &flow->blocks) trace_effects_and_bodies(scene, *block);
  if (focus.count) keep_neighbourhood(scene, focus);
  if (options->collapse_all || options->collapse.count) collapse_bodies(scene);
  return scene;
}

void scene_inputs(const Scene *scene, const TraceNode *node, InputList *inputs) {
  inputs->count = 0;
  const Group *group = scene->group_of[node->id];
  for (EdgeKind kind = 0; group && kind < EDGE_KIND_COUNT; kind++) {
    VECTOR_EACH (id, &group->inputs[kind]) {
      VECTOR_PUSH(inputs, (Input){&scene->flow->graph->nodes[*id], kind});
    }
  }
  for (uint32_t i = 0; !group && i < node->input_count; i++) {
    const TraceNode *input = drawn_input(scene, node, i);
    if (input) VECTOR_PUSH(inputs, (Input){input, trace_input_kind(node, i)});
  }
}
