// The methods of strings that come down to reading one code unit.
#include "passes/calls/builtin_call.h"

typedef enum { AS_CODE, AS_STRING } UnitForm;

static Node *emit_unit(Cursor *at, Node *string, Node *index, UnitForm form) {
  Node *code = EMIT(at, OP_StringCharCodeAt, string, index);
  return form == AS_CODE ? code : EMIT(at, OP_StringFromCharCode, code);
}

static Node *index_argument(BuiltinCall *call) {
  if (!call->argument_count) return graph_number(call->graph, 0);
  return EMIT(&call->at, OP_CheckInt32, call_argument(call, 0));
}

// Scanners often read past the end on purpose, so the second try gives the answer for that.
static Node *reduce_unit_at(BuiltinCall *call) {
  Graph *graph = call->graph;
  Cursor *at = &call->at;
  Node *string = EMIT(at, OP_CheckString, call->receiver), *index = index_argument(call);
  Node *length = EMIT(at, OP_StringLength, string);
  if (may_speculate(graph, 1))
    return emit_unit(at, string, EMIT(at, OP_CheckBounds, index, length), call->variant);
  Node *unsigned_index = EMIT(at, OP_NumberShiftRightLogical, index, graph_number(graph, 0));
  Cursor outside =
      cursor_branch(at, EMIT(at, OP_NumberLessThan, unsigned_index, length), BRANCH_LIKELY_TRUE);
  Join join = {0};
  Node *unit = emit_unit(at, string, index, call->variant);
  join_add(&join, at, unit);
  join_add(&join, &outside,
           graph_constant(graph, call->variant == AS_CODE ? VALUE_NAN : value_of(vm.empty_string)));
  return join_finish(&join, at);
}

// Deoptimizes on the first unit of a surrogate pair.
static Node *reduce_code_point_at(BuiltinCall *call) {
  enum { SURROGATE_MASK = 0xFC00, LEAD_SURROGATE = 0xD800 };
  Graph *graph = call->graph;
  Node *unit = reduce_unit_at(call);
  Node *high_bits = EMIT(&call->at, OP_NumberBitwiseAnd, unit, graph_number(graph, SURROGATE_MASK));
  EMIT_WITH(&call->at, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_WrongValue),
            EMIT(&call->at, OP_NumberEqual, high_bits, graph_number(graph, LEAD_SURROGATE)));
  return unit;
}

static Node *reduce_from_char_code(BuiltinCall *call) {
  if (call->argument_count != 1) return NULL;
  return EMIT(&call->at, OP_StringFromCharCode,
              EMIT(&call->at, OP_CheckNumber, call_argument(call, 0)));
}

const BuiltinReduction string_reductions[] = {
    {"String.prototype", "charCodeAt", reduce_unit_at, AS_CODE, 2},
    {"String.prototype", "charAt", reduce_unit_at, AS_STRING, 2},
    {"String.prototype", "codePointAt", reduce_code_point_at, AS_CODE, 1},
    {"String", "fromCharCode", reduce_from_char_code, 0, 1},
    {0}};
