// Every pair of representations has a change, since code that is never reached may ask for any.
#include "passes/representation/changes.h"

#include "number/number.h"
#include "passes/matchers.h"
#include "passes/typing/number_types.h"

bool word32_is_unsigned(Type type) {
  return type.min >= 0 && type.max > INT32_MAX && type.max <= UINT32_MAX;
}

static Node *change_constant(Graph *graph, const Node *value, Representation to) {
  bool truth;
  if (to == REP_BIT && match_truth(value, &truth))
    return graph_add(graph, OP_BitConstant, INTEGER_PARAM(truth), 0, NULL);
  if (value->opcode != OP_NumberConstant) return NULL;
  double number = value->param.number;
  if (to == REP_WORD32) return graph_int32(graph, number_to_int32(number));
  if (to == REP_WORD64 && type_is_integral(value->type)) return graph_int64(graph, (int64_t)number);
  return to == REP_FLOAT64 ? graph_float64(graph, number) : NULL;
}

// Testing a double for being an int32 costs more than boxing it, so it is left out where the
// answer is usually no.
static bool is_usually_fractional(const Node *value) {
  switch (value->opcode) {
  case OP_Float64Add ... OP_Float64Div:
  case OP_Float64Sqrt:
  case OP_Float64RoundToFloat32:
  case OP_LoadTypedElement: return type_maybe(value->type, TYPE_OTHER_NUMBER);
  default: return false;
  }
}

static Node *box_float64(const Changer *self, Node *value) {
  Opcode box =
      is_usually_fractional(value) ? OP_ChangeFloat64ToTaggedDouble : OP_ChangeFloat64ToTagged;
  // A NaN's payload survives negation, phis and much else, and would be taken for a pointer.
  if (self->impure_nans && type_maybe(value->type, TYPE_NAN))
    value = GRAPH_ADD(self->graph, OP_Float64SilenceNaN, value);
  return GRAPH_ADD(self->graph, box, value);
}

// The next operator on the way from one representation to another.
static Opcode next_change(Representation from, Representation to, Type type) {
  switch (from) {
  case REP_BIT: return to == REP_TAGGED ? OP_ChangeBitToTagged : OP_ChangeBitToInt32;
  case REP_WORD32:
    if (word32_is_unsigned(type)) return OP_ChangeUint32ToInt64;
    if (to == REP_WORD64) return OP_ChangeInt32ToInt64;
    return to == REP_FLOAT64 ? OP_ChangeInt32ToFloat64 : OP_ChangeInt32ToTagged;
  case REP_WORD64:
    if (to == REP_WORD32) return OP_TruncateInt64ToWord32;
    return to == REP_FLOAT64 ? OP_ChangeInt64ToFloat64 : OP_ChangeInt64ToTagged;
  case REP_FLOAT64:
    if (to == REP_WORD32) return OP_TruncateFloat64ToWord32;
    return to == REP_WORD64 ? OP_ChangeFloat64ToInt64 : OP_ChangeFloat64ToTagged;
  default:
    if (to == REP_BIT) return OP_ChangeTaggedToBit;
    return to == REP_WORD32 || type_is_int32(type) ? OP_TruncateTaggedToWord32
                                                   : OP_ChangeTaggedToFloat64;
  }
}

// An address is the same word whether it is called tagged or not.
static bool is_address(Type type, Representation from, Representation to) {
  return type_maybe(type, TYPE_INTERNAL) && (from == REP_TAGGED || from == REP_WORD64) &&
         (to == REP_TAGGED || to == REP_WORD64);
}

Node *change_representation(const Changer *self, Node *value, Representation from,
                            Representation to) {
  Type type = value->type;
  if (from == to || is_address(type, from, to)) return value;
  Node *constant = change_constant(self->graph, value, to);
  if (constant) return constant;
  for (; from != to; from = value->rep) {
    Opcode change = next_change(from, to, type);
    value = change == OP_ChangeFloat64ToTagged ? box_float64(self, value)
                                               : GRAPH_ADD(self->graph, change, value);
  }
  if (to == REP_TAGGED)
    graph_set_type(
        self->graph, value,
        type_of_kinds(value->opcode == OP_ChangeBitToTagged ? TYPE_BOOLEAN : TYPE_NUMBER));
  return value;
}
