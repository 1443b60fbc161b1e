// Literals, closures and contexts, allocated inline where they are small.
#include "ir/js_params.h"
#include "language/literal.h"
#include "object/array.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"
#include "passes/specialization/rules.h"

static Node *allocated(Reducer *self, const Cursor *at, Node *node, Node *cell) {
  return reduced(self, RULE_AllocateInline, cursor_replace(at, node, cell));
}

static Node *left_to_helper(Reducer *self, Node *node, Param helper, uint64_t kinds, uint32_t count,
                            Node *const *inputs) {
  graph_rewrite(self->graph, node, OP_CallLeaf, helper, count, inputs);
  graph_set_type(self->graph, node, type_of_kinds(kinds));
  return reduced(self, RULE_CallHelper, node);
}

// ---- Literals ----

enum { MOST_INLINE_WORDS = 48, TOO_MANY_WORDS = MOST_INLINE_WORDS + 1 };

static bool is_nested(Value value) { return !is_hole(value) && is_object(value); }

// Counts the words to initialize, until there are too many.
static uint32_t count_words(const Object *boilerplate, uint32_t words) {
  const Shape *shape = shape_of(boilerplate);
  if (shape->flags & (SHAPE_UNIQUE | SHAPE_SPARSE)) return TOO_MANY_WORDS;
  const ValueArray *elements = boilerplate->elements;
  uint32_t count = shape->property_count;
  words += 2 + count + elements->capacity;
  for (uint32_t i = 0; words <= MOST_INLINE_WORDS && i < count + elements->capacity; i++) {
    Value value = i < count ? object_slot(boilerplate, i) : elements->items[i - count];
    if (is_nested(value)) words = count_words(as_object(value), words);
  }
  return words;
}

static Node *emit_copy(Cursor *at, Value boilerplate) {
  if (is_hole(boilerplate)) return NULL;
  if (!is_object(boilerplate)) return graph_constant(at->graph, boilerplate);
  const Object *object = as_object(boilerplate);
  Node *values[MOST_INLINE_WORDS];
  for (uint32_t i = 0; i < object->elements->capacity; i++)
    values[i] = emit_copy(at, object->elements->items[i]);
  Node *elements = emit_value_array(at, object->elements->capacity, values);
  if (is_array(boilerplate))
    return emit_array(at, elements, graph_number(at->graph, as_array(boilerplate)->length));
  for (uint32_t i = 0; i < shape_of(object)->property_count; i++)
    values[i] = emit_copy(at, object_slot(object, i));
  return emit_object(at, shape_of(object), values, elements);
}

Node *lower_literal(Reducer *self, Node *node) {
  Value boilerplate = {node->param.bits};
  if (count_words(as_object(boilerplate), 0) > MOST_INLINE_WORDS)
    return left_to_helper(self, node, HELPER(literal_copy),
                          is_array(boilerplate) ? TYPE_ARRAY : TYPE_OTHER_OBJECT,
                          NODES(graph_constant(self->graph, boilerplate)));
  Cursor at = cursor_before(self->graph, node);
  return allocated(self, &at, node, emit_copy(&at, boilerplate));
}

// ---- Closures and contexts ----

// Until there are two closures, function_new must count them.
Node *lower_closure(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  const SharedFunction *shared = node->param.pointer;
  Node *context = node_input(node, 0), *empty = graph_cell(graph, &empty_value_array);
  if (shared->closure_count < 2)
    return left_to_helper(self, node, HELPER(function_new), TYPE_FUNCTION,
                          NODES(graph_cell(graph, shared), context));
  Cell header = object_header(shared_closure_shape(shared));
  header.flags = shared->flags & FUNCTION_CONSTRUCTOR ? OBJECT_IS_CONSTRUCTOR : 0;
  Cursor at = cursor_before(graph, node);
  Node *closure = emit_allocate(&at, "closure", sizeof(Function), header);
  emit_store_field(&at, &field_slots, closure, empty);
  emit_store_field(&at, &field_elements, closure, empty);
  emit_store_field(&at, &field_shared, closure, graph_cell(graph, shared));
  emit_store_field(&at, &field_context, closure, context);
  return allocated(self, &at, node, closure);
}

static Value create_context(Context *previous, const ScopeDescription *scope, Value initial) {
  return value_of(context_new(previous, scope, scope->variable_count, initial));
}

Node *lower_context(Reducer *self, Node *node) {
  static const FieldAccess field_scope =
      ENGINE_FIELD(Context, scope, FIELD_ADDRESS, .no_barrier = true, .type = INTERNAL_TYPE);
  Graph *graph = self->graph;
  const ScopeDescription *scope = node->param.pointer;
  Node *previous = node_input(node, 0), *initial = node_input(node, 1);
  size_t size = sizeof(Context) + scope->variable_count * sizeof(Value);
  if (size > HEAP_LARGEST_EXACT_SIZE)
    return left_to_helper(self, node, HELPER(create_context), TYPE_INTERNAL,
                          NODES(previous, graph_address(graph, scope), initial));
  Cursor at = cursor_before(graph, node);
  Node *context =
      emit_allocate(&at, "context", size, (Cell){.kind = CELL_CONTEXT, .traced = TRACE_ALL});
  emit_store_field(&at, &field_previous, context, previous);
  emit_store_field(&at, &field_scope, context, graph_address(graph, scope));
  for (uint32_t i = 0; !node_is_heap_value(initial, VALUE_HOLE) && i < scope->variable_count; i++)
    emit_store_field(&at, field_of_context(graph, CONTEXT_FIRST_SLOT + i, false), context, initial);
  return allocated(self, &at, node, context);
}
