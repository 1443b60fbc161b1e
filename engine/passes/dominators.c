// Loops have one entry, so one sweep finds the tree. Beside its parent each node has a jump to a
// farther ancestor, with the lengths of a skew-binary list, which makes walking up logarithmic.
#include "passes/dominators.h"

typedef struct DominatorLinks {
  uint32_t parent, jump, depth;
} Links;

static uint32_t ancestor_at(const Links *links, uint32_t id, uint32_t depth) {
  while (links[id].depth > depth)
    id = links[links[id].jump].depth >= depth ? links[id].jump : links[id].parent;
  return id;
}

static uint32_t common_ancestor(const Links *links, uint32_t a, uint32_t b) {
  a = ancestor_at(links, a, links[b].depth);
  b = ancestor_at(links, b, links[a].depth);
  while (a != b) {
    bool far = links[a].jump != links[b].jump;
    a = far ? links[a].jump : links[a].parent;
    b = far ? links[b].jump : links[b].parent;
  }
  return a;
}

static Links child_of(const Links *links, uint32_t parent) {
  const Links *near = &links[parent], *middle = &links[near->jump], *far = &links[middle->jump];
  bool doubles = near->depth - middle->depth == middle->depth - far->depth;
  return (Links){parent, doubles ? middle->jump : parent, near->depth + 1};
}

static uint32_t immediate_dominator(const Links *links, const Node *node, EdgeKind chain) {
  uint32_t first = chain == EDGE_CONTROL ? node->first_control : node->first_effect;
  uint32_t dominator = node_input(node, first)->id;
  const Node *merge = node->opcode == OP_EffectPhi ? node_control(node) : node;
  if (merge->opcode != OP_Merge) return dominator;
  for (uint32_t i = 1; i < merge->input_count; i++)
    dominator = common_ancestor(links, dominator, node_input(node, i)->id);
  return dominator;
}

Dominators dominators_compute(Graph *graph, NodeVector order, EdgeKind chain) {
  Links *links = ARENA_ARRAY(graph->arena, Links, graph_id_count(graph));
  uint32_t root = graph->start->id;
  links[root] = (Links){root, root, 0};
  OperatorTrait output = chain == EDGE_CONTROL ? CONTROL_OUT : EFFECT_OUT;
  VECTOR_EACH (node, &order) {
    if (node_has(*node, output) && (*node)->input_count)
      links[(*node)->id] = child_of(links, immediate_dominator(links, *node, chain));
  }
  return (Dominators){links};
}

bool dominates(Dominators tree, const Node *above, const Node *below) {
  return ancestor_at(tree.links, below->id, tree.links[above->id].depth) == above->id;
}
