// Constants, each made once for a graph.
#include "ir/compilation.h"

// A shared node belongs to no place in the source.
static Node *add_shared(Graph *graph, Opcode opcode, Param param) {
  SourcePosition position = graph->position;
  graph->position = NO_POSITION;
  Node *node = graph_add(graph, opcode, param, 0, NULL);
  graph->position = position;
  return node;
}

// A pass may have removed the cached node, or turned it into another.
static Node *cached(Graph *graph, Map *cache, Opcode opcode, Param param, Type type) {
  MapValue *entry = map_insert(cache, param.bits);
  Node *node = entry->pointer;
  if (node && !node->removed && node->opcode == opcode) return node;
  node = entry->pointer = add_shared(graph, opcode, param);
  graph_set_type(graph, node, type);
  return node;
}

Node *graph_number(Graph *graph, double number) {
  Param param = {.number = number == number ? number : __builtin_nan("")};
  return cached(graph, &graph->numbers, OP_NumberConstant, param, type_of_number(number));
}

static TypeKinds kind_of_cell(const Cell *cell) {
  switch (cell->kind) {
  case CELL_STRING: return TYPE_STRING;
  case CELL_SYMBOL: return TYPE_SYMBOL;
  case CELL_BIGINT: return TYPE_BIGINT;
  case CELL_ARRAY: return TYPE_ARRAY;
  case CELL_FUNCTION: return TYPE_FUNCTION;
  case CELL_PROXY:
  case CELL_CALLABLE_PROXY: return TYPE_PROXY;
  default: return cell->kind >= CELL_OBJECT ? TYPE_OTHER_OBJECT : TYPE_INTERNAL;
  }
}

static TypeKinds kind_of_value(Value value) {
  switch (value.bits) {
  case BITS_HOLE: return TYPE_HOLE;
  case BITS_NULL: return TYPE_NULL;
  case BITS_FALSE: return TYPE_FALSE;
  case BITS_TRUE: return TYPE_TRUE;
  case BITS_UNDEFINED: return TYPE_UNDEFINED;
  default: return is_cell(value) ? kind_of_cell(as_cell(value)) : TYPE_INTERNAL;
  }
}

Node *graph_constant(Graph *graph, Value value) {
  if (is_number(value)) return graph_number(graph, as_number(value));
  if (graph->compilation && is_cell(value) && !is_hole(value))
    compilation_retain(graph->compilation, as_cell(value));
  return cached(graph, &graph->heap_constants, OP_HeapConstant, (Param){.bits = value.bits},
                type_of_kinds(kind_of_value(value)));
}

Node *graph_cell(Graph *graph, const void *cell) { return graph_constant(graph, value_of(cell)); }

Node *graph_int32(Graph *graph, int32_t value) {
  return cached(graph, &graph->int32s, OP_Int32Constant, INTEGER_PARAM(value),
                type_range(value, value));
}

Node *graph_int64(Graph *graph, int64_t value) {
  return cached(graph, &graph->int64s, OP_Int64Constant, INTEGER_PARAM(value),
                type_of_number((double)value));
}

Node *graph_float64(Graph *graph, double value) {
  return cached(graph, &graph->float64s, OP_Float64Constant, (Param){.number = value},
                type_of_number(value));
}

Node *graph_address(Graph *graph, const void *address) {
  return cached(graph, &graph->addresses, OP_ExternalConstant, POINTER_PARAM(address),
                type_of_kinds(TYPE_INTERNAL));
}

Node *graph_dead(Graph *graph) {
  if (!graph->dead || graph->dead->removed) {
    graph->dead = add_shared(graph, OP_Dead, NO_PARAM);
    graph_set_type(graph, graph->dead, (Type){0});
  }
  return graph->dead;
}
