// The uses that a cell can have without escaping.
#include "passes/memory/escapes.h"

#include "passes/matchers.h"
#include "passes/passes.h"

static const FieldAccess field_shape = {"shape", .storage = FIELD_SHAPE, .type = INTERNAL_TYPE};

static bool has_constant_index(const Node *access) {
  const Node *index = node_input(access, 1);
  return index->opcode == OP_NumberConstant &&
         type_within(index->type, type_range(0, MOST_VARIABLES));
}

// Why this use needs the cell to exist, or NULL.
static const char *escape_through(const Edge *use) {
  bool is_owner = edge_index(use) == 0;
  switch (use->user->opcode) {
  case OP_FrameState:
  case OP_ObjectState:
  case OP_ReferenceEqual:
  case OP_TypeGuard:
  case OP_CheckShapes:
  case OP_CompareShapes:
  case OP_StoreShape:
  case OP_LoadField: return NULL;
  case OP_StoreField: return is_owner ? NULL : "it is stored in an object that is kept";
  case OP_LoadElement:
  case OP_StoreElement:
    if (!is_owner) return "it is stored in an array that is kept";
    return has_constant_index(use->user) ? NULL : "it is indexed by a variable";
  case OP_MaybeGrowElements: return "it may have to grow";
  case OP_Return: return "it is returned";
  case OP_JSThrow: return "it is thrown";
  case OP_Phi:
  case OP_Select: return "it meets another value where paths join";
  case OP_JSCall:
  case OP_CallEntry:
  case OP_JSConstruct: return "it is passed to a call";
  default: return "it is used by a generic operation";
  }
}

const char *why_it_escapes(const Node *cell, const Node *ignored) {
  EACH_USE (use, cell) {
    if (edge_kind(use) != EDGE_VALUE || use->user == ignored) continue;
    const char *reason = escape_through(use);
    if (!reason && node_renames(use->user)) reason = why_it_escapes(use->user, ignored);
    if (reason) return reason;
  }
  return NULL;
}

void record_allocation(const Node *node, const char *why_kept) {
  RecordedPosition position = {(int32_t)node->position.inlining_id, node->position.offset};
  RECORD(allocation, &(RecordedAllocation){(int32_t)node->id, position, node_allocation(node)->what,
                                           !why_kept, why_kept});
}

void record_escapes(Graph *graph) {
  if (!RECORDING) return;
  VECTOR_EACH (node, &graph->nodes) {
    if ((*node)->opcode == OP_Allocate && !(*node)->removed)
      record_allocation(*node, why_it_escapes(*node, NULL) ?: "there were too many to follow");
  }
}

const FieldAccess *accessed_field(Graph *graph, const Node *access) {
  switch (access->opcode) {
  case OP_LoadField:
  case OP_StoreField: return node_field(access);
  case OP_LoadElement:
  case OP_StoreElement: {
    uint32_t offset = offsetof(ValueArray, items) + sizeof(Value) * node_input(access, 1)->type.min;
    return field_of_property(graph, FAMILY_ENGINE, "element", offset);
  }
  case OP_StoreShape:
  case OP_CheckShapes:
  case OP_CompareShapes: return &field_shape;
  default: return NULL;
  }
}

Node *initial_value(Graph *graph, const Allocation *allocation, const FieldAccess *field) {
  if (field == &field_shape) return graph_cell(graph, shape_from_id(allocation->header.shape_id));
  if (field->offset < sizeof(Cell)) // a byte of the header, such as the kind
    return graph_number(graph, ((const uint8_t *)&allocation->header)[field->offset]);
  return field_representation(field) == REP_WORD32 ? graph_number(graph, 0)
                                                   : graph_constant(graph, VALUE_HOLE);
}
