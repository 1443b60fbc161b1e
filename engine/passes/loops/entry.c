// Checks of the values that loop variables start with, such as parameters and the registers that
// on-stack replacement takes over.
#include "passes/loops/entry.h"

#include "ir/cursor.h"
#include "passes/matchers.h"
#include "passes/typing/node_types.h"

enum { MOST_PHIS_FOLLOWED = 24 };

#define BUILD(at, opcode, ...) node_narrow_type((at)->graph, EMIT(at, opcode, __VA_ARGS__))

// A loop variable: its phi, and the phis that its values pass through on their way round.
typedef struct {
  Type later_values;
  Opcode check; // the weakest check of a number that it meets, or Dead
} Variable;

// Only the checks that this file adds can come between the two.
Node *loop_after(const Node *entry) {
  Node *phi = node_next_effect(entry);
  while (phi && node_frame_state(phi) == node_frame_state(entry) && !node_has(phi, MAY_WRITE))
    phi = node_next_effect(phi);
  bool is_head = phi && phi->opcode == OP_EffectPhi && node_control(phi)->opcode == OP_Loop;
  return is_head && node_control(node_control(phi)) == node_control(entry) ? phi : NULL;
}

static void note_checks(Variable *variable, const Node *phi) {
  EACH_USE (use, phi) {
    Opcode opcode = use->user->opcode;
    if (opcode == OP_CheckNumber || (opcode == OP_CheckInt32 && variable->check == OP_Dead))
      variable->check = opcode;
  }
}

static Variable follow_variable(Graph *graph, Node *head) {
  Variable variable = {.check = OP_Dead};
  Node *phis[MOST_PHIS_FOLLOWED] = {head};
  uint32_t count = 1, mark = head->mark = graph_new_mark(graph);
  for (uint32_t i = 0; i < count; i++) {
    note_checks(&variable, phis[i]);
    for (uint32_t j = node_control(phis[i]) == node_control(head); j < phis[i]->value_count; j++) {
      Node *value = node_input(phis[i], j);
      if (value->mark == mark) continue;
      if (value->opcode == OP_Phi && count < MOST_PHIS_FOLLOWED) {
        value->mark = mark;
        phis[count++] = value;
      } else {
        variable.later_values = type_union(variable.later_values, value->type);
      }
    }
  }
  return variable;
}

// Hashes and checksums are often past the largest int32, and so count as doubles in feedback.
static Node *check_32_bits(Cursor *at, Node *boxed, Node *number) {
  Node *zero = graph_number(at->graph, 0);
  Node *as_signed = BUILD(at, OP_NumberBitwiseOr, number, zero);
  Node *as_unsigned = BUILD(at, OP_NumberShiftRightLogical, number, zero);
  Node *integer =
      BUILD(at, OP_Select, BUILD(at, OP_NumberLessThan, number, zero), as_signed, as_unsigned);
  EMIT_WITH(at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_LostPrecision),
            BUILD(at, OP_NumberEqual, integer, number));
  EMIT_WITH(at, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_MinusZero),
            BUILD(at, OP_ReferenceEqual, boxed, graph_number(at->graph, -0.0)));
  return integer;
}

static void check_first_value(Cursor *at, Node *phi) {
  Node *first = node_input(phi, 0);
  if (!type_maybe(first->type, TYPE_NUMBER) || type_is(first->type, TYPE_NUMBER)) return;
  Variable variable = follow_variable(at->graph, phi);
  if (variable.check == OP_Dead || !type_is(variable.later_values, TYPE_NUMBER)) return;
  Node *checked = BUILD(at, variable.check, first);
  if (variable.check == OP_CheckNumber &&
      type_within(variable.later_values, type_range(INT32_MIN, UINT32_MAX)))
    checked = check_32_bits(at, first, checked);
  graph_set_input(at->graph, phi, 0, checked);
}

// Inner loops have the later ids and come first, since their checks tell about outer variables.
void check_first_values(Graph *graph) {
  for (uint32_t id = graph_id_count(graph); id-- > 0;) {
    Node *entry = graph->nodes.items[id];
    Node *effect_phi = entry->opcode == OP_LoopEntry && !entry->removed ? loop_after(entry) : NULL;
    if (!effect_phi) continue;
    graph->position = entry->position;
    Cursor at = {graph, node_effect(effect_phi), node_control(entry), node_frame_state(entry),
                 NULL};
    EACH_USE (use, node_control(effect_phi)) {
      if (use->user->opcode == OP_Phi) check_first_value(&at, use->user);
    }
    graph_set_input(graph, effect_phi, 0, at.effect);
    graph_step(graph, RULE_CheckBeforeLoop, entry);
  }
}
