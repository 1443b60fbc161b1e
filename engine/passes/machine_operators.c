// Folding and strength reduction of machine operators. Types say nothing about words, so these
// rules look at operators and constants alone. Each makes the graph cheaper, so they end.
#include "ir/access.h"
#include "ir/cursor.h"
#include "number/number.h"
#include "passes/reducers.h"

#define ADD(opcode, ...) GRAPH_ADD(graph, opcode, __VA_ARGS__)

static bool is_word32_constant(const Node *node) { return node->opcode == OP_Int32Constant; }
static int32_t word32_of(const Node *constant) { return (int32_t)constant->param.integer; }
static bool is_word32(const Node *node, int32_t value) {
  return is_word32_constant(node) && word32_of(node) == value;
}
static bool is_power_of_two(uint32_t value) { return value && !(value & (value - 1)); }

// Whether the node is `opcode` with a constant on its right.
static bool with_constant(const Node *node, Opcode opcode, int32_t *constant) {
  if (node->opcode != opcode || !is_word32_constant(node_input(node, 1))) return false;
  *constant = word32_of(node_input(node, 1));
  return true;
}

static Node *by_constant(Graph *graph, Opcode opcode, Node *left, uint32_t constant) {
  return ADD(opcode, left, graph_int32(graph, (int32_t)constant));
}

static Node *bit_constant(Graph *graph, bool truth) {
  return graph_add(graph, OP_BitConstant, INTEGER_PARAM(truth), 0, NULL);
}

// ---- 32-bit integers ----

static uint32_t evaluate_word32(Opcode opcode, uint32_t a, uint32_t b) {
  int64_t signed_a = (int32_t)a, signed_b = (int32_t)b;
  switch (opcode) {
  case OP_Int32Add: return a + b;
  case OP_Int32Sub: return a - b;
  case OP_Int32Mul: return a * b;
  case OP_Int32Div: return b ? signed_a / signed_b : 0;
  case OP_Int32Mod: return b ? signed_a % signed_b : 0;
  case OP_Uint32Div: return b ? a / b : 0;
  case OP_Uint32Mod: return b ? a % b : 0;
  case OP_Word32And: return a & b;
  case OP_Word32Or: return a | b;
  case OP_Word32Xor: return a ^ b;
  case OP_Word32Shl: return a << b % 32;
  case OP_Word32Sar: return signed_a >> b % 32;
  case OP_Word32Shr: return a >> b % 32;
  case OP_Word32Ror: return a >> b % 32 | a << -b % 32;
  case OP_Word32Equal: return a == b;
  case OP_Int32LessThan: return signed_a < signed_b;
  case OP_Int32LessThanOrEqual: return signed_a <= signed_b;
  case OP_Uint32LessThan: return a < b;
  case OP_Uint32LessThanOrEqual: return a <= b;
  default: UNREACHABLE();
  }
}

static bool is_right_identity(Opcode opcode, int32_t constant) {
  switch (opcode) {
  case OP_Int32Add:
  case OP_Int32Sub:
  case OP_Word32Or:
  case OP_Word32Xor: return constant == 0;
  case OP_Int32Mul:
  case OP_Int32Div:
  case OP_Uint32Div: return constant == 1;
  case OP_Word32And: return constant == -1;
  case OP_Word32Shl ... OP_Word32Ror: return (constant & 31) == 0;
  default: return false;
  }
}

// Multiplying by 2^shift / divisor, rounded up, gives the exact quotient of every 31-bit number.
// For a negative dividend the product rounds down, which its sign bit makes up for.
static Node *divide_by_constant(Graph *graph, Node *dividend, uint32_t divisor) {
  if (is_power_of_two(divisor)) {
    int shift = __builtin_ctz(divisor);
    Node *bias = by_constant(graph, OP_Word32Shr, by_constant(graph, OP_Word32Sar, dividend, 31),
                             32 - shift);
    return by_constant(graph, OP_Word32Sar, ADD(OP_Int32Add, dividend, bias), shift);
  }
  int shift = 31 + (32 - __builtin_clz(divisor - 1));
  Node *reciprocal = graph_int64(graph, (int64_t)((1ULL << shift) / divisor + 1));
  Node *product = ADD(OP_Int64Mul, ADD(OP_ChangeInt32ToInt64, dividend), reciprocal);
  Node *floor =
      ADD(OP_TruncateInt64ToWord32, ADD(OP_Word64Sar, product, graph_int64(graph, shift)));
  return ADD(OP_Int32Add, floor, by_constant(graph, OP_Word32Shr, dividend, 31));
}

static Node *cheaper_with_constant(Graph *graph, Opcode opcode, Node *left, int32_t constant) {
  uint32_t bits = constant;
  int32_t inner;
  switch (opcode) {
  case OP_Int32Sub: return by_constant(graph, OP_Int32Add, left, -bits);
  case OP_Int32Mul:
    return is_power_of_two(bits) ? by_constant(graph, OP_Word32Shl, left, __builtin_ctz(bits))
                                 : NULL;
  case OP_Uint32Div:
    return is_power_of_two(bits) ? by_constant(graph, OP_Word32Shr, left, __builtin_ctz(bits))
                                 : NULL;
  case OP_Uint32Mod:
    return is_power_of_two(bits) ? by_constant(graph, OP_Word32And, left, bits - 1) : NULL;
  case OP_Int32Div: return constant > 1 ? divide_by_constant(graph, left, bits) : NULL;
  case OP_Int32Mod:
    if (constant < 1) return NULL;
    return ADD(OP_Int32Sub, left,
               by_constant(graph, OP_Int32Mul, by_constant(graph, OP_Int32Div, left, bits), bits));
  case OP_Int32Add:
  case OP_Word32And:
  case OP_Word32Or:
  case OP_Word32Xor:
    if (!with_constant(left, opcode, &inner)) return NULL;
    return by_constant(graph, opcode, node_input(left, 0), evaluate_word32(opcode, inner, bits));
  case OP_Word32Shl ... OP_Word32Ror:
    return bits > 31 ? by_constant(graph, opcode, left, bits % 32) : NULL;
  case OP_Word32Equal:
    if (left->opcode != OP_ChangeBitToInt32 || bits > 1) return NULL;
    return bits ? node_input(left, 0) : ADD(OP_BooleanNot, node_input(left, 0));
  default: return NULL;
  }
}

// Whether `count` is 32 minus `other`.
static bool counts_complement(const Node *count, const Node *other) {
  if (is_word32_constant(count) && is_word32_constant(other))
    return (int64_t)word32_of(count) + word32_of(other) == 32;
  return count->opcode == OP_Int32Sub && is_word32(node_input(count, 0), 32) &&
         node_input(count, 1) == other;
}

// x << n | x >>> 32 - n
static Node *as_rotation(Graph *graph, const Node *left, const Node *right) {
  if (left->opcode != OP_Word32Shl || right->opcode != OP_Word32Shr ||
      node_input(left, 0) != node_input(right, 0))
    return NULL;
  Node *up = node_input(left, 1), *down = node_input(right, 1);
  if (!counts_complement(up, down) && !counts_complement(down, up)) return NULL;
  return ADD(OP_Word32Ror, node_input(left, 0), down);
}

static Node *reduce_word32(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Node *left = node_input(node, 0), *right = node_input(node, 1), *cheaper = NULL;
  if (is_word32_constant(left) && is_word32_constant(right)) {
    uint32_t result = evaluate_word32(node->opcode, word32_of(left), word32_of(right));
    return reduced(self, RULE_FoldConstants,
                   node->rep == REP_BIT ? bit_constant(graph, result)
                                        : graph_int32(graph, (int32_t)result));
  }
  if (is_word32_constant(right)) {
    if (is_right_identity(node->opcode, word32_of(right)))
      return reduced(self, RULE_RemoveIdentity, left);
    cheaper = cheaper_with_constant(graph, node->opcode, left, word32_of(right));
  } else if (node->opcode == OP_Word32Or) {
    cheaper = as_rotation(graph, left, right) ?: as_rotation(graph, right, left);
  }
  return cheaper ? reduced(self, RULE_ReduceStrength, cheaper) : NULL;
}

static Node *exact_quotient(Cursor *at, Node *dividend, uint32_t divisor) {
  Graph *graph = at->graph;
  Node *rest =
      by_constant(graph, is_power_of_two(divisor) ? OP_Uint32Mod : OP_Int32Mod, dividend, divisor);
  EMIT_WITH(at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_LostPrecision),
            by_constant(graph, OP_Word32Equal, rest, 0));
  if (is_power_of_two(divisor))
    return by_constant(graph, OP_Word32Sar, dividend, __builtin_ctz(divisor));
  return by_constant(graph, OP_Int32Div, dividend, divisor);
}

// The remainder is -0 just when the dividend is negative and the remainder is not.
static Node *checked_remainder(Cursor *at, Node *dividend, uint32_t divisor, MinusZeroMode mode) {
  Graph *graph = at->graph;
  Node *rest = by_constant(graph, OP_Int32Mod, dividend, divisor);
  if (mode == IGNORE_MINUS_ZERO) return rest;
  Node *signs = ADD(OP_Word32And, dividend, by_constant(graph, OP_Word32Xor, rest, -1));
  EMIT_WITH(at, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_MinusZero),
            by_constant(graph, OP_Int32LessThan, signs, 0));
  return rest;
}

static Node *reduce_checked_division(Reducer *self, Node *node) {
  Node *dividend = node_input(node, 0), *divisor = node_input(node, 1);
  if (!is_word32_constant(divisor) || word32_of(divisor) < 1) return NULL;
  Cursor at = cursor_before(self->graph, node);
  Node *result = node->opcode == OP_CheckedInt32Div
                     ? exact_quotient(&at, dividend, word32_of(divisor))
                     : checked_remainder(&at, dividend, word32_of(divisor), node->param.integer);
  return reduced(self, RULE_ReduceStrength, cursor_replace(&at, node, result));
}

// ---- Doubles ----

static bool has_exact_reciprocal(double divisor) {
  int exponent;
  return fabs(frexp(divisor, &exponent)) == 0.5 && isnormal(1 / divisor);
}

static Node *cheaper_float64(Graph *graph, const Node *node) {
  Node *left = node_input(node, 0), *right = node_input(node, 1);
  if (right->opcode != OP_Float64Constant) return NULL;
  double constant = right->param.number;
  if (node->opcode == OP_Float64Div)
    return has_exact_reciprocal(constant)
               ? ADD(OP_Float64Mul, left, graph_float64(graph, 1 / constant))
               : NULL;
  if (constant == -1) return ADD(OP_Float64Neg, left);
  return constant == 2 ? ADD(OP_Float64Add, left, left) : NULL;
}

static bool is_float32(const Node *node) {
  return node->opcode == OP_Float64RoundToFloat32 ||
         (node->opcode == OP_LoadTypedElement && node->param.integer == ELEMENT_FLOAT32);
}

// ---- Changes that undo each other ----

static Node *undo_change(Graph *graph, const Node *node) {
  Node *change = node_input(node, 0);
  if (!change->value_count) return NULL;
  Node *source = node_input(change, 0);
#define OF(outer, inner) ((outer)*OPCODE_COUNT + (inner))
  switch (OF(node->opcode, change->opcode)) {
  case OF(OP_ChangeTaggedToBit, OP_ChangeBitToTagged):
  case OF(OP_ChangeBitToTagged, OP_ChangeTaggedToBit):
  case OF(OP_TruncateTaggedToWord32, OP_ChangeInt32ToTagged):
  case OF(OP_TruncateFloat64ToWord32, OP_ChangeInt32ToFloat64):
  case OF(OP_TruncateInt64ToWord32, OP_ChangeInt32ToInt64):
  case OF(OP_TruncateInt64ToWord32, OP_ChangeUint32ToInt64):
  case OF(OP_ChangeTaggedToFloat64, OP_ChangeFloat64ToTagged):
  case OF(OP_ChangeTaggedToFloat64, OP_ChangeFloat64ToTaggedDouble): return source;
  case OF(OP_TruncateInt64ToWord32, OP_Int64Add):
    return ADD(OP_Int32Add, ADD(OP_TruncateInt64ToWord32, source),
               ADD(OP_TruncateInt64ToWord32, node_input(change, 1)));
  default: return NULL;
  }
#undef OF
}

static Node *reduce_store(Reducer *self, Node *store) {
  Node *value = node_input(store, 3);
  int32_t mask;
  uint32_t size = element_size(store->param.integer);
  bool rounds =
      store->param.integer == ELEMENT_FLOAT32 && value->opcode == OP_Float64RoundToFloat32;
  bool masks = size < 4 && with_constant(value, OP_Word32And, &mask) &&
               (~(uint32_t)mask & ((1U << 8 * size) - 1)) == 0;
  if (!rounds && !masks) return NULL;
  graph_set_input(self->graph, store, 3, node_input(value, 0));
  return reduced(self, RULE_RemoveIdentity, store);
}

static bool is_constant(const Node *node) {
  return node->opcode >= OP_NumberConstant && node->opcode <= OP_Float64Constant;
}

// The other rules, and the backend, then look for a constant on one side only.
static Node *move_constant_right(Reducer *self, Node *node) {
  Node *left = node_input(node, 0), *right = node_input(node, 1);
  if (!is_constant(left) || is_constant(right)) return NULL;
  graph_set_input(self->graph, node, 0, right);
  graph_set_input(self->graph, node, 1, left);
  return reduced(self, RULE_MoveConstantRight, node);
}

static Node *reduced_if(Reducer *self, Rule rule, Node *result) {
  return result ? reduced(self, rule, result) : NULL;
}

static Node *reduce(Reducer *self, Node *node) {
  if (node_has(node, COMMUTATIVE) && move_constant_right(self, node)) return node;
  switch (node->opcode) {
  case OP_Int32Add ... OP_Word32Ror:
  case OP_Word32Equal ... OP_Uint32LessThanOrEqual: return reduce_word32(self, node);
  case OP_CheckedInt32Div:
  case OP_CheckedInt32Mod: return reduce_checked_division(self, node);
  case OP_Float64Mul:
  case OP_Float64Div:
    return reduced_if(self, RULE_ReduceStrength, cheaper_float64(self->graph, node));
  case OP_Float64RoundToFloat32:
    if (!is_float32(node_input(node, 0))) return NULL;
    return reduced(self, RULE_RemoveIdentity, node_input(node, 0));
  case OP_TruncateInt64ToWord32:
    if (node_input(node, 0)->opcode == OP_Int64Constant)
      return reduced(self, RULE_FoldConstants,
                     graph_int32(self->graph, word32_of(node_input(node, 0))));
    FALLTHROUGH;
  case OP_ChangeBitToTagged ... OP_TruncateFloat64ToWord32:
    return reduced_if(self, RULE_UndoChange, undo_change(self->graph, node));
  case OP_StoreTypedElement: return reduce_store(self, node);
  // Nothing computed from a word can trap, so it may as well float.
  case OP_TypeGuard:
    return node->rep == REP_TAGGED ? NULL : reduced(self, RULE_RemoveIdentity, node_input(node, 0));
  default: return NULL;
  }
}

Reducer machine_operator_reducer(void) { return (Reducer){.reduce = reduce}; }
