// Literals, closures, contexts and arguments objects, allocated inline where they are small.
#include "ir/js_params.h"
#include "language/arguments.h"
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

// ---- Arguments ----

static Value create_arguments(Value kind, Function *closure, Context *context, uint32_t argc,
                              const Value *arguments) {
  switch (as_int32(kind)) {
  case ARGUMENTS_MAPPED: return arguments_create_mapped(closure, context, argc, arguments);
  case ARGUMENTS_UNMAPPED: return arguments_create_unmapped(argc, arguments);
  default:
    return arguments_create_rest(closure->shared->bytecode->parameter_count, argc, arguments);
  }
}

// The list holds the kind, and then the inputs of JSCreateArguments.
static Value create_inlined_arguments(Value *list, uint32_t count) {
  return create_arguments(list[0], as_function(list[1]), as_pointer(list[2]), count - 3, list + 3);
}

static Node *call_arguments_helper(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  uint64_t kinds = node->param.integer == ARGUMENTS_REST ? TYPE_ARRAY : TYPE_OTHER_OBJECT;
  Node *kind = graph_number(graph, (double)node->param.integer);
  if (!node->position.inlining_id)
    return left_to_helper(self, node, HELPER(create_arguments), kinds,
                          NODES(kind, node_input(node, 0), node_input(node, 1),
                                GRAPH_ADD(graph, OP_ArgumentCount, graph->start),
                                GRAPH_ADD(graph, OP_ArgumentVector, graph->start)));
  Node **inputs = ARENA_ARRAY(graph->arena, Node *, node->value_count + 1);
  inputs[0] = kind;
  for (uint32_t i = 0; i < node->value_count; i++) inputs[i + 1] = node_input(node, i);
  return left_to_helper(self, node, LIST_HELPER(create_inlined_arguments), kinds,
                        node->value_count + 1, inputs);
}

static Node *emit_arguments_object(Cursor *at, const Node *node, Node *elements, Node *length) {
  Graph *graph = at->graph;
  bool is_strict = node->param.integer == ARGUMENTS_UNMAPPED;
  // Only `length`, and in a sloppy function `callee`, differ from one object to the next.
  const Object *model = as_object(arguments_create_unmapped(0, NULL));
  Node *callee = is_strict ? graph_constant(graph, object_slot(model, 1)) : node_input(node, 0);
  Node *values[] = {length, callee, graph_constant(graph, object_slot(model, 2))};
  return emit_object(at, arguments_shape(is_strict), values, elements);
}

Node *lower_arguments(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  uint32_t first = first_argument_input(graph, node), count = node->value_count - first;
  if (!arguments_are_inputs(graph, node) || count > LARGEST_INLINE_CAPACITY)
    return call_arguments_helper(self, node);
  Node *values[LARGEST_INLINE_CAPACITY];
  for (uint32_t i = 0; i < count; i++) values[i] = node_input(node, first + i);
  Cursor at = cursor_before(graph, node);
  Node *elements = emit_value_array(&at, count, values), *length = graph_number(graph, count);
  return allocated(self, &at, node,
                   node->param.integer == ARGUMENTS_REST
                       ? emit_array(&at, elements, length)
                       : emit_arguments_object(&at, node, elements, length));
}
