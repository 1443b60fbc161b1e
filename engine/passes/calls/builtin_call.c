// A built-in's receiver and arguments.
#include "passes/calls/builtin_call.h"

Node **call_arguments(const BuiltinCall *call) {
  Node **arguments = ARENA_ARRAY(call->graph->arena, Node *, call->argument_count);
  for (uint32_t i = 0; i < call->argument_count; i++) arguments[i] = call_argument(call, i);
  return arguments;
}

// The types of typed arrays count as one class.
static bool is_of_class(const Shape *shape, const ObjectClass *class) {
  return class->kind == CELL_TYPED_ARRAY ? shape->class->kind == class->kind
                                         : shape->class == class;
}

Node *emit_receiver_of_class(BuiltinCall *call, const ObjectClass *class) {
  KnownShapes known = infer_shapes(call->receiver, call->at.effect);
  for (uint32_t i = 0; i < known.count; i++)
    if (!is_of_class(known.shapes[i], class)) return NULL;
  if (!known.count) return NULL;
  const ShapeSet *shapes = shape_set_new(call->graph, known.count, known.shapes);
  return EMIT_WITH(&call->at, OP_CheckShapes, POINTER_PARAM(shapes), call->receiver);
}
