// Questions about a node's uses.
#include "ir/node.h"

Node *node_projection(const Node *node, Opcode opcode) {
  EACH_USE (use, node) {
    if (use->user->opcode == opcode && edge_kind(use) == EDGE_CONTROL) return use->user;
  }
  return NULL;
}

bool node_has_value_uses(const Node *node) {
  EACH_USE (use, node) {
    if (edge_kind(use) == EDGE_VALUE) return true;
  }
  return false;
}
