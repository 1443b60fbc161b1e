// Map and Set: their tables are searched by the same functions as the built-ins', but called
// directly, so that nothing known about memory is lost across the call.
#include "builtins/collections/collection.h"
#include "passes/calls/builtin_call.h"

static const ObjectClass *const classes[] = {&map_class, &set_class};
enum { MAP, SET };

// NULL, with nothing added, unless the receiver is expected to be of that class.
static Node *emit_collection(BuiltinCall *call) {
  return emit_receiver_of_class(call, classes[call->variant]);
}

static Node *emit_lookup(BuiltinCall *call) {
  Node *collection = emit_collection(call);
  if (!collection) return NULL;
  return emit_leaf(&call->at, HELPER(collection_get), TYPE_VALUE | TYPE_HOLE,
                   NODES(collection, call_argument(call, 0)));
}

static Node *reduce_get(BuiltinCall *call) {
  Node *found = emit_lookup(call);
  return found ? EMIT(&call->at, OP_ConvertHoleToUndefined, found) : NULL;
}

static Node *reduce_has(BuiltinCall *call) {
  Node *found = emit_lookup(call), *hole = graph_constant(call->graph, VALUE_HOLE);
  return found ? EMIT(&call->at, OP_BooleanNot, EMIT(&call->at, OP_ReferenceEqual, found, hole))
               : NULL;
}

static Node *reduce_put(BuiltinCall *call) {
  Node *collection = emit_collection(call);
  if (!collection) return NULL;
  return EMIT_WITH(&call->at, OP_JSCallRuntime, HELPER(collection_put), collection,
                   call_argument(call, 0), call_argument(call, 1));
}

static Node *reduce_size(BuiltinCall *call) {
  static const FieldAccess size =
      ENGINE_FIELD(Collection, size, FIELD_UINT32, .type = {0, INT32_MAX, TYPE_INTEGER});
  Node *collection = emit_collection(call);
  return collection ? emit_load_field(&call->at, &size, collection) : NULL;
}

const BuiltinReduction collection_reductions[] = {
    {"Map.prototype", "get", reduce_get, MAP, 1},
    {"Map.prototype", "has", reduce_has, MAP, 1},
    {"Set.prototype", "has", reduce_has, SET, 1},
    {"Map.prototype", "set", reduce_put, MAP, 1},
    {"Set.prototype", "add", reduce_put, SET, 1},
    {"Map.prototype", "get size", reduce_size, MAP, 1},
    {"Set.prototype", "get size", reduce_size, SET, 1},
    {0}};
