// Constants and aliases need no instruction; every other value gets a virtual register on demand.
#include "backend/node_values.h"

bool node_is_alias(const Node *node) {
  switch (node->opcode) {
  case OP_TypeGuard:
  case OP_CheckString:
  case OP_CheckSymbol:
  case OP_CheckReceiver:
  case OP_CheckShapes:
  case OP_CheckNotHole:
  case OP_CheckBounds:
  // The upper half of a register that holds 32 bits is always zero.
  case OP_ChangeBitToInt32:
  case OP_ChangeUint32ToInt64: return true;
  default: return false;
  }
}

Node *node_behind_aliases(Node *node) {
  while (node_is_alias(node)) node = node_input(node, 0);
  return node;
}

bool node_constant_bits(const Node *node, uint64_t *bits) {
  switch (node->opcode) {
  case OP_NumberConstant: *bits = value_from_number(node->param.number).bits; return true;
  case OP_Int32Constant:
  case OP_BitConstant: *bits = (uint32_t)node->param.integer; return true;
  case OP_HeapConstant:
  case OP_Int64Constant:
  case OP_Float64Constant:
  case OP_ExternalConstant: *bits = node->param.bits; return true;
  case OP_Dead: *bits = BITS_UNDEFINED; return true;
  default: return false;
  }
}

VirtualId node_value(NodeValues *values, Node *node) {
  node = node_behind_aliases(node);
  VirtualId *value = &values->by_node[node->id];
  uint64_t bits;
  if (*value) return *value;
  if (node_constant_bits(node, &bits))
    return *value = sequence_new_constant(values->sequence, node, bits);
  return *value = sequence_new_virtual(values->sequence, node, node->rep == REP_FLOAT64);
}
