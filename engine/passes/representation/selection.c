// Representation selection: carries out each node's plan, and puts a change of representation
// wherever an input comes in another than the plan asks for.
#include "ir/js_params.h"
#include "number/number.h"
#include "passes/passes.h"
#include "passes/representation/changes.h"
#include "passes/representation/plan.h"

typedef struct {
  Changer changer;
  Plan *plans;
  Node **last_changes; // by id: the latest change made of each node, which the next use may share
} Selector;

static Representation output_of(const Selector *self, const Node *node) {
  return self->plans[node->id].output;
}

static Node *changed(Selector *self, Node *value, Representation to) {
  if (output_of(self, value) == to) return value;
  Node **last = &self->last_changes[value->id];
  if (!*last || (*last)->rep != to)
    *last = change_representation(&self->changer, value, output_of(self, value), to);
  return *last;
}

// These are no JavaScript values, and C functions take them as they are.
static bool is_raw_argument(const Node *call, const Node *input) {
  if (call->opcode != OP_JSCallRuntime && call->opcode != OP_CallPure &&
      call->opcode != OP_CallLeaf)
    return false;
  return input->opcode == OP_Int32Constant || input->opcode == OP_Int64Constant ||
         input->opcode == OP_ArgumentCount || input->opcode == OP_ArgumentVector;
}

// Frame states read a word32 as signed.
static Representation wanted_rep(const Selector *self, const Node *node, uint32_t index) {
  const Node *input = node_input(node, index);
  Representation given = output_of(self, input),
                 wanted = plan_use(&self->plans[node->id], index).rep;
  if (wanted != REP_NONE) return is_raw_argument(node, input) ? given : wanted;
  if (node->opcode == OP_TypeGuard) return given;
  return given == REP_WORD32 && word32_is_unsigned(input->type) ? REP_WORD64 : given;
}

// ---- Operators that take more than one machine operator ----

#define ADD(opcode, ...) GRAPH_ADD(graph, opcode, __VA_ARGS__)
#define BECOME(opcode, ...) graph_rewrite(graph, node, opcode, NO_PARAM, NODES(__VA_ARGS__))

static Node *choose(Graph *graph, Representation rep, Node *condition, Node *a, Node *b) {
  Node *choice = ADD(OP_Select, condition, a, b);
  graph_set_rep(graph, choice, rep);
  return choice;
}

static void expand_min_or_max(Graph *graph, Node *node, Representation rep) {
  Node *left = node_input(node, 0), *right = node_input(node, 1);
  Node *less = ADD(rep == REP_WORD32 ? OP_Int32LessThan : OP_Int64LessThan, left, right);
  bool minimum = node->opcode == OP_NumberMin;
  BECOME(OP_Select, less, minimum ? left : right, minimum ? right : left);
}

static void expand_int32_abs(Graph *graph, Node *node) {
  Node *value = node_input(node, 0), *sign = ADD(OP_Word32Sar, value, graph_int32(graph, 31));
  BECOME(OP_Int32Sub, ADD(OP_Word32Xor, value, sign), sign);
}

// Rounding up first keeps -0, and avoids the inexact sum in floor(x + 0.5).
static void expand_round(Graph *graph, Node *node) {
  Node *value = node_input(node, 0), *up = ADD(OP_Float64RoundUp, value);
  Node *too_far = ADD(OP_Float64LessThan, value, ADD(OP_Float64Sub, up, graph_float64(graph, 0.5)));
  BECOME(OP_Float64Sub, up, ADD(OP_ChangeInt32ToFloat64, ADD(OP_ChangeBitToInt32, too_far)));
}

// Of integers, by a positive divisor. A remainder of zero has the sign of the dividend.
static void expand_modulus(Graph *graph, Node *node) {
  Node *dividend = node_input(node, 0), *divisor = node_input(node, 1),
       *zero = graph_float64(graph, 0);
  Node *size = ADD(OP_Float64Abs, dividend);
  Node *quotient = ADD(OP_Float64RoundTruncate, ADD(OP_Float64Div, size, divisor));
  Node *rest = ADD(OP_Float64Sub, size, ADD(OP_Float64Mul, quotient, divisor));
  Node *unless_positive = choose(graph, REP_FLOAT64, ADD(OP_Float64LessThan, dividend, zero),
                                 ADD(OP_Float64Neg, rest), dividend);
  BECOME(OP_Select, ADD(OP_Float64LessThan, zero, dividend), rest, unless_positive);
}

static void expand_to_boolean(Graph *graph, Node *node, Representation rep) {
  Node *value = node_input(node, 0);
  if (rep == REP_WORD32) BECOME(OP_BooleanNot, ADD(OP_Word32Equal, value, graph_int32(graph, 0)));
  if (rep == REP_FLOAT64)
    BECOME(OP_Float64LessThan, graph_float64(graph, 0), ADD(OP_Float64Abs, value));
}

static void expand_oddball_to_number(Graph *graph, Node *node) {
  Node *value = node_input(node, 0);
  Node *is_true = ADD(OP_ReferenceEqual, value, graph_constant(graph, VALUE_TRUE));
  Node *is_undefined = ADD(OP_ReferenceEqual, value, graph_constant(graph, VALUE_UNDEFINED));
  Node *truth = choose(graph, REP_TAGGED, is_true, graph_number(graph, 1), graph_number(graph, 0));
  Node *converted = choose(graph, REP_TAGGED, is_undefined, graph_number(graph, NAN), truth);
  BECOME(OP_Select, ADD(OP_ObjectIsNumber, value), value, converted);
}

static void expand_check_int32(Graph *graph, Node *node) {
  Node *value = node_input(node, 0);
  switch (value->rep) {
  case REP_TAGGED: BECOME(OP_CheckedTaggedToInt32, value); break;
  case REP_FLOAT64: BECOME(OP_CheckedFloat64ToInt32, value); break;
  case REP_WORD64: BECOME(OP_CheckedInt64ToInt32, value); break;
  case REP_WORD32: BECOME(OP_CheckedInt64ToInt32, ADD(OP_ChangeInt32ToInt64, value)); break;
  default: BECOME(OP_CheckedTaggedToInt32, ADD(OP_ChangeBitToTagged, value));
  }
}

// NaN fails both comparisons of a double, and so becomes 0.
static Node *clamp_to_byte(Graph *graph, Node *value, Representation rep) {
  bool integer = rep == REP_WORD32;
  Opcode less = integer ? OP_Int32LessThan : OP_Float64LessThan;
  Node *low = integer ? graph_int32(graph, 0) : graph_float64(graph, 0);
  Node *high = integer ? graph_int32(graph, UINT8_MAX) : graph_float64(graph, UINT8_MAX);
  value = choose(graph, rep, ADD(less, low, value), value, low);
  value = choose(graph, rep, ADD(less, value, high), value, high);
  return integer ? value : ADD(OP_TruncateFloat64ToWord32, ADD(OP_Float64RoundTiesEven, value));
}

static void expand(Graph *graph, Node *node, const Plan *plan) {
  switch (node->opcode) {
  case OP_NumberMin:
  case OP_NumberMax: expand_min_or_max(graph, node, plan->output); break;
  case OP_NumberModulus: expand_modulus(graph, node); break;
  case OP_NumberMath:
    (node->param.integer == MATH_Abs ? expand_int32_abs : expand_round)(graph, node);
    break;
  case OP_ToBoolean: expand_to_boolean(graph, node, plan->uses[0].rep); break;
  case OP_OddballToNumber: expand_oddball_to_number(graph, node); break;
  case OP_CheckInt32: expand_check_int32(graph, node); break;
  case OP_StoreTypedElement:
    if (node->param.integer == ELEMENT_UINT8_CLAMPED)
      graph_set_input(graph, node, 3, clamp_to_byte(graph, node_input(node, 3), plan->uses[3].rep));
    break;
  default: break;
  }
}

// ---- The pass ----

static Param machine_param(const Node *node, Opcode machine) {
  static const Helper math[] = {
#define MATH_UNARY(name, Name, function) {#name, function, false},
#include "number/math.def"
  };
  if (node->opcode == OP_CheckNumberOrOddball) return INTEGER_PARAM(NUMBERS_AND_ODDBALLS);
  if (machine != OP_Float64Call) return NO_PARAM;
  switch (node->opcode) {
  case OP_NumberModulus: return HELPER(number_modulo);
  case OP_NumberPow: return HELPER(number_power);
  case OP_NumberAtan2: return HELPER(atan2);
  default: return POINTER_PARAM(&math[node->param.integer]);
  }
}

static void change_inputs(Selector *self, Node *node) {
  for (uint32_t i = 0; i < node->value_count; i++)
    graph_set_input(self->changer.graph, node, i,
                    changed(self, node_input(node, i), wanted_rep(self, node, i)));
}

static void lower(Selector *self, Node *node) {
  Graph *graph = self->changer.graph;
  const Plan *plan = &self->plans[node->id];
  graph->position = node->position;
  if (plan->need == NEED_NOTHING && !node_is_essential(node)) {
    if (!node_has(node, EFFECT_OUT)) return;
    graph_replace_with_value(graph, node, graph_dead(graph), NULL, NULL);
    graph_step(graph, RULE_RemoveUnusedLoad, node);
    return;
  }
  if (node->opcode != OP_Phi) change_inputs(self, node);
  if (plan->opcode == node->opcode)
    expand(graph, node, plan);
  else
    graph_set_operator(graph, node, plan->opcode, machine_param(node, plan->opcode));
  graph_set_rep(graph, node, plan->output);
  graph_step(graph, RULE_SelectRepresentation, node);
}

void select_representations(Graph *graph) {
  NodeVector order = graph_live_nodes(graph), phis = {.arena = graph->arena};
  Selector self = {{graph, false},
                   plan_graph(graph, order),
                   ARENA_ARRAY(graph->arena, Node *, graph_id_count(graph))};
  VECTOR_EACH (each, &order) {
    Node *node = *each;
    Plan *plan = &self.plans[node->id];
    if (node->opcode == OP_TypeGuard) plan->output = output_of(&self, node_input(node, 0));
    if (node->opcode == OP_Phi && plan->need != NEED_NOTHING) VECTOR_PUSH(&phis, node);
    self.changer.impure_nans |= node->opcode == OP_LoadTypedElement && plan->output == REP_FLOAT64;
  }
  VECTOR_EACH (node, &order) lower(&self, *node);
  // These come last, because how a value is boxed depends on the machine operator that made it.
  VECTOR_EACH (phi, &phis) {
    graph->position = (*phi)->position;
    change_inputs(&self, *phi);
    graph_step(graph, RULE_SelectRepresentation, *phi);
  }
  graph_trim(graph);
}
