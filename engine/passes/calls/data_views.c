// A DataView's integers, read and written byte by byte, so that neither alignment nor byte order
// needs an operator of its own.
#include "builtins/binary/binary.h"
#include "passes/calls/builtin_call.h"

typedef struct {
  Node *view, *data, *offset;
  uint32_t size;
  bool is_little_endian;
} ViewAccess;

// Returns false, with nothing added, unless the byte order is known and the receiver is a view.
static bool begin_access(BuiltinCall *call, Node *little_endian, ViewAccess *access) {
  Cursor *at = &call->at;
  bool is_order_known = type_is(little_endian->type, TYPE_TRUE) ||
                        type_is(little_endian->type, TYPE_FALSE | TYPE_NULLISH);
  if (!is_order_known || !vm.no_detached_buffers->valid) return false;
  Node *view = emit_receiver_of_class(call, &data_view_class);
  if (!view) return false;
  compilation_depend_on(call->graph->compilation, vm.no_detached_buffers);
  uint32_t size = element_size(call->variant);
  Node *length = emit_load_field(at, &field_typed_array_length, view);
  Node *offset = EMIT(at, OP_CheckBounds, EMIT(at, OP_CheckInt32, call_argument(call, 0)), length);
  Node *last = EMIT(at, OP_NumberAdd, offset, graph_number(call->graph, size - 1));
  if (size > 1) EMIT(at, OP_CheckBounds, EMIT(at, OP_CheckInt32, last), length);
  *access = (ViewAccess){view, emit_load_field(at, &field_typed_array_data, view), offset, size,
                         type_is(little_endian->type, TYPE_TRUE)};
  return true;
}

// Byte 0 is the least significant.
static Node *byte_index(Cursor *at, const ViewAccess *access, uint32_t byte) {
  uint32_t distance = access->is_little_endian ? byte : access->size - 1 - byte;
  Node *index = EMIT(at, OP_NumberAdd, access->offset, graph_number(at->graph, distance));
  return EMIT(at, OP_NumberBitwiseOr, index, graph_number(at->graph, 0));
}

static Node *reduce_get(BuiltinCall *call) {
  Cursor *at = &call->at;
  ViewAccess access;
  if (!begin_access(call, call_argument(call, 1), &access)) return NULL;
  bool is_signed = call->variant == ELEMENT_INT8 || call->variant == ELEMENT_INT16 ||
                   call->variant == ELEMENT_INT32;
  Node *zero = graph_number(call->graph, 0), *value = zero;
  for (uint32_t byte = 0; byte < access.size; byte++) {
    ElementType type = is_signed && byte == access.size - 1 ? ELEMENT_INT8 : ELEMENT_UINT8;
    Node *loaded = EMIT_WITH(at, OP_LoadTypedElement, INTEGER_PARAM(type), access.view, access.data,
                             byte_index(at, &access, byte));
    value = EMIT(at, OP_NumberBitwiseOr, value,
                 EMIT(at, OP_NumberShiftLeft, loaded, graph_number(call->graph, 8 * byte)));
  }
  return is_signed ? value : EMIT(at, OP_NumberShiftRightLogical, value, zero);
}

static Node *reduce_set(BuiltinCall *call) {
  Cursor *at = &call->at;
  ViewAccess access;
  if (!begin_access(call, call_argument(call, 2), &access)) return NULL;
  Node *value = EMIT(at, OP_CheckNumber, call_argument(call, 1));
  for (uint32_t byte = 0; byte < access.size; byte++)
    EMIT_WITH(at, OP_StoreTypedElement, INTEGER_PARAM(ELEMENT_UINT8), access.view, access.data,
              byte_index(at, &access, byte),
              EMIT(at, OP_NumberShiftRight, value, graph_number(call->graph, 8 * byte)));
  return graph_constant(call->graph, VALUE_UNDEFINED);
}

#define GET_AND_SET(name, type)                                                                    \
  {"DataView.prototype", "get" name, reduce_get, type, 1}, {                                       \
    "DataView.prototype", "set" name, reduce_set, type, 1                                          \
  }

const BuiltinReduction data_view_reductions[] = {GET_AND_SET("Int8", ELEMENT_INT8),
                                                 GET_AND_SET("Uint8", ELEMENT_UINT8),
                                                 GET_AND_SET("Int16", ELEMENT_INT16),
                                                 GET_AND_SET("Uint16", ELEMENT_UINT16),
                                                 GET_AND_SET("Int32", ELEMENT_INT32),
                                                 GET_AND_SET("Uint32", ELEMENT_UINT32),
                                                 {0}};
