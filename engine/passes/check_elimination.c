// Check elimination. What a check has shown of a value holds for good, so a later check can go if
// the earlier one lies on every path to it. Shapes can change, and are left to load elimination.
#include "ir/access.h"
#include "passes/matchers.h"
#include "passes/reducers.h"
#include "passes/typing/node_types.h"

// Only the latest entries of a list are looked at, which keeps the pass linear.
enum { MOST_CANDIDATES = 12 };

typedef struct Entry {
  Node *node;
  struct Entry *next;
} Entry;

static Entry **list_for(CheckElimination *self, uint64_t key) {
  return (Entry **)&map_insert(&self->earlier, key)->pointer;
}

static void remember(CheckElimination *self, Entry **list, Node *node) {
  if (*list && (*list)->node == node) return;
  Entry *entry = ARENA_NEW(self->reducer.graph->arena, Entry);
  *entry = (Entry){node, *list};
  *list = entry;
}

typedef bool Matcher(const Node *earlier, const Node *node);

static Node *find_earlier(const CheckElimination *self, const Entry *entry, const Node *node,
                          Matcher *matches) {
  for (uint32_t i = 0; entry && i < MOST_CANDIDATES; entry = entry->next, i++) {
    Node *earlier = entry->node;
    if (earlier != node && !earlier->removed && matches(earlier, node) &&
        dominates(self->effect_tree, earlier, node))
      return earlier;
  }
  return NULL;
}

static Node *origin_of_input(const Node *node, uint32_t index) {
  return node_origin(node_input(node, index));
}

// ---- The same operation on the same values ----

static bool repeats(const Node *earlier, const Node *node) {
  if (earlier->opcode != node->opcode) return false;
  for (uint32_t i = 0; i < node->value_count; i++)
    if (origin_of_input(earlier, i) != origin_of_input(node, i)) return false;
  if (node->opcode == OP_LoadField)
    return node_field(earlier)->offset == node_field(node)->offset &&
           node_field(earlier)->immutable;
  return node->rep == REP_NONE || earlier->param.bits == node->param.bits;
}

static Node *reduce_repetition(CheckElimination *self, Node *node) {
  uint64_t key = (uint64_t)node->opcode << 48 ^ (uint64_t)origin_of_input(node, 0)->id << 24 ^
                 origin_of_input(node, node->value_count - 1)->id;
  Entry **list = list_for(self, key);
  Node *earlier = find_earlier(self, *list, node, repeats);
  if (!earlier) {
    remember(self, list, node);
    return NULL;
  }
  graph_replace_with_value(self->reducer.graph, node, earlier, NULL, NULL);
  return reduced(&self->reducer, RULE_RemoveRepetition, node);
}

// ---- Checks of what kind a value is ----

static bool proves(Type type, const Node *check) {
  switch (check->opcode) {
  case OP_CheckInt32: return type_is_int32(type);
  case OP_CheckShapes:
    return type_is(type, TYPE_CELL) && !type_is(node_input(check, 0)->type, TYPE_CELL);
  case OP_ConvertReceiver: return type_is(type, TYPE_RECEIVER);
  default: return type_is(type, opcode_tested_kinds(check->opcode));
  }
}

static bool tells_enough(const Node *earlier, const Node *check) {
  bool same_value =
      origin_of_input(earlier, 0) == origin_of_input(check, 0) && node_renames(earlier);
  return same_value && !type_is_none(earlier->type) && proves(earlier->type, check);
}

// Taking the earlier check's result as its input lets folding remove the check; a check of shapes
// at least need not test for a cell again.
static Node *reduce_kind_check(CheckElimination *self, Node *check) {
  Entry **list = list_for(self, origin_of_input(check, 0)->id);
  Node *earlier = find_earlier(self, *list, check, tells_enough);
  if (earlier && earlier != node_input(check, 0)) {
    graph_set_input(self->reducer.graph, check, 0, earlier);
    return reduced(&self->reducer, RULE_UseCheckedValue, check);
  }
  bool is_new = check->opcode != OP_CheckShapes || !type_is(node_input(check, 0)->type, TYPE_CELL);
  if (node_renames(check) && is_new) remember(self, list, check);
  return NULL;
}

// ---- What a bounds check tells of later arithmetic ----

static bool keeps_in_range(const Node *earlier, const Node *arithmetic) {
  if (earlier->opcode != OP_CheckBounds ||
      origin_of_input(earlier, 0) != origin_of_input(arithmetic, 0))
    return false;
  Type result = type_of_number_operation(number_opcode_of(arithmetic->opcode), earlier->type,
                                         node_input(arithmetic, 1)->type);
  return type_is_int32(result) && !type_is_none(result);
}

// As for `i + 1` after `array[i]`.
static Node *reduce_arithmetic(CheckElimination *self, Node *node) {
  Node *index =
      find_earlier(self, *list_for(self, origin_of_input(node, 0)->id), node, keeps_in_range);
  if (!index || index == node_input(node, 0)) return NULL;
  graph_set_input(self->reducer.graph, node, 0, index);
  return reduced(&self->reducer, RULE_UseCheckedValue, node);
}

static Node *reduce_bounds_check(CheckElimination *self, Node *check) {
  if (reduce_repetition(self, check)) return check;
  remember(self, list_for(self, origin_of_input(check, 0)->id), check);
  return NULL;
}

static Node *reduce(Reducer *reducer, Node *node) {
  CheckElimination *self = (CheckElimination *)reducer;
  switch (node->opcode) {
  case OP_CheckNumberOrOddball:
    return reduce_kind_check(self, node) ?: reduce_repetition(self, node);
  case OP_CheckInt32:
  case OP_CheckNumber:
  case OP_CheckString ... OP_CheckNotHole:
  case OP_ConvertReceiver: return reduce_kind_check(self, node);
  case OP_LoadField: return node_field(node)->immutable ? reduce_repetition(self, node) : NULL;
  case OP_DeoptimizeIf:
  case OP_DeoptimizeUnless:
  case OP_StringCharCodeAt: return reduce_repetition(self, node);
  case OP_CheckBounds: return reduce_bounds_check(self, node);
  case OP_CheckedInt32Add ... OP_CheckedInt32Mod:
    return reduce_repetition(self, node) ?: reduce_arithmetic(self, node);
  default: return NULL;
  }
}

CheckElimination check_elimination_reducer(Graph *graph) {
  return (CheckElimination){{.reduce = reduce},
                            dominators_compute(graph, graph_live_nodes(graph), EDGE_EFFECT),
                            {.arena = graph->arena}};
}
