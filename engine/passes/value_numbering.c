// Global value numbering. Pure nodes float, so any equal node can stand in, wherever it was made.
#include "passes/reducers.h"

static bool can_be_shared(const Node *node) {
  if (node->opcode == OP_Phi) return node_control(node)->opcode == OP_Merge;
  if (node->opcode == OP_ObjectState) return false;
  return !node_has(node, ~COMMUTATIVE) && (node->input_count || node->opcode == OP_BitConstant);
}

// The sum ignores the order of the inputs, as commutative operators need.
static uint32_t hash_node(const Node *node) {
  uint64_t hash = node->param.bits + ((uint64_t)node->opcode << 48);
  EACH_INPUT (edge, node) hash += hash_word(edge->input->id);
  return (uint32_t)hash_word(hash);
}

static bool equivalent(const Node *a, const Node *b) {
  if (a->opcode != b->opcode || a->param.bits != b->param.bits || a->rep != b->rep ||
      a->input_count != b->input_count || b->removed)
    return false;
  if (node_has(a, COMMUTATIVE) && node_input(a, 0) == node_input(b, 1) &&
      node_input(a, 1) == node_input(b, 0))
    return true;
  for (uint32_t i = 0; i < a->input_count; i++)
    if (node_input(a, i) != node_input(b, i)) return false;
  return true;
}

// Returns an equivalent other node, or else makes sure that `node` is in the table.
static Node *find_or_add(ValueNumbering *self, Node *node) {
  bool present = false;
  uint32_t mask = self->capacity - 1, i = hash_node(node) & mask;
  for (; self->table[i]; i = (i + 1) & mask) {
    if (self->table[i] == node)
      present = true;
    else if (equivalent(node, self->table[i]))
      return self->table[i];
  }
  if (present) return NULL;
  self->table[i] = node;
  self->count++;
  return NULL;
}

static void grow(ValueNumbering *self) {
  Node **old = self->table;
  uint32_t old_capacity = self->capacity;
  self->capacity = old_capacity ? old_capacity * 4 : 128;
  self->table = ARENA_ARRAY(self->reducer.graph->arena, Node *, self->capacity);
  self->count = 0;
  for (uint32_t i = 0; i < old_capacity; i++)
    if (old[i] && !old[i]->removed) find_or_add(self, old[i]);
}

static Node *reduce(Reducer *reducer, Node *node) {
  ValueNumbering *self = (ValueNumbering *)reducer;
  if (!can_be_shared(node)) return NULL;
  if (self->count * 2 >= self->capacity) grow(self);
  Node *twin = find_or_add(self, node);
  if (!twin) return NULL;
  // One machine word can stand for several numbers, so only types of tagged values combine.
  if (node->rep == REP_TAGGED)
    graph_set_type(reducer->graph, twin, type_intersect(twin->type, node->type));
  return reduced(reducer, RULE_ShareEqualNode, twin);
}

ValueNumbering value_numbering_reducer(void) { return (ValueNumbering){.reducer.reduce = reduce}; }
