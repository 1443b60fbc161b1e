// Globals and captured variables.
#include "ir/js_params.h"
#include "object/binding.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"
#include "passes/specialization/rules.h"

// ---- Globals ----

// An initialized binding holds the hole again only once it is retired, which its watch reports.
static const FieldAccess initialized_binding =
    ENGINE_FIELD(Binding, value, FIELD_TAGGED, .family = FAMILY_BINDING,
                 .type = {-TYPE_MAX_INTEGER, TYPE_MAX_INTEGER, TYPE_VALUE});

static Binding *initialized_global(const Node *node) {
  Binding *binding = global_binding(node_property(node)->name);
  return binding && !is_hole(binding->value) ? binding : NULL;
}

Node *specialize_global_load(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Binding *binding = initialized_global(node);
  if (!binding) return NULL;
  compilation_depend_on(graph->compilation, binding_watch(binding));
  Cursor at = cursor_before(graph, node);
  if (binding->state != BINDING_MUTABLE)
    return reduced(self, RULE_FoldGlobal,
                   cursor_replace(&at, node, graph_constant(graph, binding->value)));
  Node *value = emit_load_field(&at, &initialized_binding, graph_cell(graph, binding));
  return reduced(self, RULE_AccessGlobalBinding, cursor_replace(&at, node, value));
}

Node *specialize_global_store(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Binding *binding = initialized_global(node);
  if (!binding || binding->state != BINDING_MUTABLE || binding->read_only) return NULL;
  compilation_depend_on(graph->compilation, binding_watch(binding));
  Cursor at = cursor_before(graph, node);
  emit_store_field(&at, &initialized_binding, graph_cell(graph, binding), node_input(node, 0));
  return reduced(self, RULE_AccessGlobalBinding, cursor_replace(&at, node, NULL));
}

// ---- Contexts ----

// Until a generator has restored its registers, the one that saves a context holds undefined. Paths
// that use it so are never taken, but are in the graph.
static const Context *known_context(const Node *node) {
  if (node->opcode != OP_HeapConstant || is_hole(node_heap_value(node))) return NULL;
  return is_kind(node_heap_value(node), CELL_CONTEXT) ? as_pointer(node_heap_value(node)) : NULL;
}

// NULL unless the graph shows it.
static Node *known_parent(Graph *graph, Node *context) {
  if (context->opcode == OP_JSCreateContext) return node_input(context, 0);
  const Context *known = known_context(context);
  return known ? graph_cell(graph, known->previous) : NULL;
}

// The hole unless the slot has its final value.
static Value final_value(const Context *context, uint32_t index) {
  const ScopeDescription *scope = context->scope;
  Value value = *context_slot(context, index);
  bool immutable =
      scope && index >= CONTEXT_FIRST_SLOT && scope->immutable[index - CONTEXT_FIRST_SLOT];
  return immutable && !is_undefined(value) ? value : VALUE_HOLE;
}

Node *specialize_context_access(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  ContextSlotParam slot = node_context_slot(node);
  Node *context = node_input(node, 0), *parent;
  while (slot.depth && (parent = known_parent(graph, context))) {
    context = parent;
    slot.depth--;
  }
  if (node->opcode == OP_JSLoadContext && known_context(context)) {
    Value value = final_value(known_context(context), slot.index);
    if (!is_hole(value)) {
      graph_replace_with_value(graph, node, graph_constant(graph, value), NULL, NULL);
      return reduced(self, RULE_FoldContextSlot, node);
    }
  }
  if (context == node_input(node, 0)) return NULL;
  graph_set_input(graph, node, 0, context);
  graph_set_operator(graph, node, node->opcode, context_slot_param(slot.index, slot.depth));
  return reduced(self, RULE_ShortenContextChain, node);
}

Node *lower_context_access(Reducer *self, Node *node) {
  ContextSlotParam slot = node_context_slot(node);
  Cursor at = cursor_before(self->graph, node);
  Node *context = node_input(node, 0), *value = NULL;
  for (uint32_t i = 0; i < slot.depth; i++)
    context = emit_load_field(&at, &field_previous, context);
  const FieldAccess *field = field_of_context(self->graph, slot.index, false);
  if (node->opcode == OP_JSLoadContext)
    value = emit_load_field(&at, field, context);
  else
    emit_store_field(&at, field, context, node_input(node, 1));
  return reduced(self, RULE_LowerContextAccess, cursor_replace(&at, node, value));
}
