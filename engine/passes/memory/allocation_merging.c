// Where each path to a merge has just built a cell of the same kind, as the returns of an
// iterator's next() have, one cell is built after the merge from phis of their fields. None of
// the cells then meets another in a phi, so escape analysis can remove them.
#include "ir/cursor.h"
#include "passes/matchers.h"
#include "passes/memory/escapes.h"
#include "passes/passes.h"

enum { MOST_PATHS = 4, MOST_FIELDS = 16, LONGEST_WALK = 64 };

typedef struct {
  Node *store; // one of the paths' stores, as a model
  const FieldAccess *field;
  Node *values[MOST_PATHS + 1]; // by path; the last is room for the merge
} Field;

typedef struct {
  Graph *graph;
  Field fields[MOST_FIELDS];
  uint32_t field_count;
  Allocation allocations[MOST_PATHS]; // with the shapes that they end with
} Merger;

// Stores are met last first, so a value that is there stays. Returns false if there is no room.
static bool note_store(Merger *self, uint32_t path, Node *store) {
  const FieldAccess *access = accessed_field(self->graph, store);
  Field *field = self->fields, *end = self->fields + self->field_count;
  while (field < end && field->field->offset != access->offset) field++;
  if (field == end) {
    if (self->field_count++ == MOST_FIELDS) return false;
    *field = (Field){.store = store, .field = access};
  }
  if (!field->values[path]) field->values[path] = node_input(store, store->value_count - 1);
  return true;
}

// The cell must be built on this path alone, in straight code, so that only the phi has it later.
static bool read_path(Merger *self, uint32_t path, const Node *cell, Node *effect) {
  self->allocations[path] = *node_allocation(cell);
  bool has_shape = false;
  for (uint32_t steps = 0; steps < LONGEST_WALK; steps++, effect = node_effect(effect)) {
    if (node_effect_count(effect) != 1 || !node_next_effect(effect)) return false;
    if (effect == cell) return true;
    if (!node_has(effect, MAY_WRITE) || !effect->value_count ||
        node_origin(node_input(effect, 0)) != cell)
      continue;
    if (effect->opcode != OP_StoreShape) {
      if (!note_store(self, path, effect)) return false;
    } else if (!has_shape) {
      self->allocations[path].header.shape_id = shape_id(node_shapes(effect)->shapes[0]);
      has_shape = true;
    }
  }
  return false;
}

static bool are_alike(const Allocation *a, const Allocation *b) {
  return a->size == b->size && memcmp(&a->header, &b->header, sizeof(Cell)) == 0;
}

static bool read_paths(Merger *self, const Node *phi, const Node *effect_phi) {
  for (uint32_t path = 0; path < phi->value_count; path++) {
    const Node *cell = node_origin(node_input(phi, path));
    if (why_it_escapes(cell, phi) ||
        !read_path(self, path, cell, node_effect_at(effect_phi, path)) ||
        !are_alike(&self->allocations[path], &self->allocations[0]))
      return false;
  }
  return true;
}

static void store_merged_field(const Merger *self, Cursor *at, Node *cell, Field *field) {
  uint32_t count = at->control->input_count;
  for (uint32_t path = 0; path < count; path++)
    if (!field->values[path])
      field->values[path] = initial_value(self->graph, self->allocations, field->field);
  field->values[count] = at->control;
  Node *value = graph_add(self->graph, OP_Phi, NO_PARAM, count + 1, field->values),
       *model = field->store;
  if (model->opcode == OP_StoreField)
    EMIT_WITH(at, OP_StoreField, model->param, cell, value);
  else
    EMIT_WITH(at, OP_StoreElement, model->param, cell, node_input(model, 1), value);
}

static void allocate_after_merge(Merger *self, Node *phi, Node *effect_phi) {
  Graph *graph = self->graph;
  graph->position = node_origin(node_input(phi, 0))->position;
  Cursor at = {.graph = graph, .effect = effect_phi, .control = node_control(phi)};
  const Allocation *model = self->allocations;
  Node *cell = cursor_add(
      &at, OP_Allocate,
      POINTER_PARAM(allocation_new(graph, model->what, model->size, model->header)), 0, NULL);
  for (uint32_t i = 0; i < self->field_count; i++)
    store_merged_field(self, &at, cell, &self->fields[i]);
  EACH_USE (use, effect_phi) {
    if (use->user != cell) graph_set_input(graph, use->user, edge_index(use), at.effect);
  }
  graph_replace_with_value(graph, phi, cell, NULL, NULL);
  graph_step(graph, RULE_MergeAllocations, phi);
}

static bool is_phi_of_allocations(const Node *node) {
  if (node->opcode != OP_Phi || node->removed || node->value_count > MOST_PATHS ||
      node_control(node)->opcode != OP_Merge)
    return false;
  for (uint32_t i = 0; i < node->value_count; i++)
    if (node_origin(node_input(node, i))->opcode != OP_Allocate) return false;
  return true;
}

void merge_allocations(Graph *graph) {
  for (uint32_t id = 0, count = graph_id_count(graph); id < count; id++) {
    Node *phi = graph->nodes.items[id];
    if (!is_phi_of_allocations(phi)) continue;
    Node *effect_phi = node_projection(node_control(phi), OP_EffectPhi);
    Merger merger = {.graph = graph};
    if (effect_phi && read_paths(&merger, phi, effect_phi))
      allocate_after_merge(&merger, phi, effect_phi);
  }
}
