// Each outcome of typeof as tests of what kind a value is.
#include "ir/type_test.h"

static Node *is_same_as(Graph *graph, Node *value, Value other) {
  return GRAPH_ADD(graph, OP_ReferenceEqual, value, graph_constant(graph, other));
}

Node *graph_type_test(Graph *graph, Node *value, TypeTest test) {
  static const Opcode tests[] = {
      [TYPE_TEST_NUMBER] = OP_ObjectIsNumber,    [TYPE_TEST_STRING] = OP_ObjectIsString,
      [TYPE_TEST_SYMBOL] = OP_ObjectIsSymbol,    [TYPE_TEST_BOOLEAN] = OP_ObjectIsBoolean,
      [TYPE_TEST_BIGINT] = OP_ObjectIsBigInt,    [TYPE_TEST_FUNCTION] = OP_ObjectIsCallable,
      [TYPE_TEST_RECEIVER] = OP_ObjectIsReceiver};
  if (test == TYPE_TEST_UNDEFINED) return is_same_as(graph, value, VALUE_UNDEFINED);
  if (test != TYPE_TEST_OBJECT) return GRAPH_ADD(graph, tests[test], value);
  Node *if_receiver = GRAPH_ADD(graph, OP_BooleanNot, GRAPH_ADD(graph, OP_ObjectIsCallable, value));
  Node *otherwise = is_same_as(graph, value, VALUE_NULL);
  return GRAPH_ADD(graph, OP_Select, GRAPH_ADD(graph, OP_ObjectIsReceiver, value), if_receiver,
                   otherwise);
}
