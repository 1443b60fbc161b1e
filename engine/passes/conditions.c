// Conditions are found from the value, through its uses, so nothing is kept for each place.
#include "passes/conditions.h"

#include "passes/matchers.h"
#include "passes/typing/number_types.h"

// Keeps the search short for values that are used everywhere.
enum { MOST_USES_SEARCHED = 128 };

bool condition_is_known(Dominators control_tree, const Node *condition, const Node *control,
                        bool *truth) {
  uint32_t searched = 0;
  EACH_USE (use, condition) {
    if (++searched > MOST_USES_SEARCHED) break;
    if (use->user->opcode != OP_Branch) continue;
    EACH_USE (side, use->user) {
      *truth = side->user->opcode == OP_IfTrue;
      if (dominates(control_tree, side->user, control)) return true;
    }
  }
  return false;
}

typedef struct {
  Dominators control_tree;
  const Node *control;
  uint32_t searched;
  Bounds bounds;
} Search;

static void add_bound(Search *search, const Edge *operand) {
  Node *comparison = operand->user;
  bool truth;
  if (search->bounds.count == COUNT_OF(search->bounds.items) ||
      !condition_is_known(search->control_tree, comparison, search->control, &truth))
    return;
  bool is_left = edge_index(operand) == 0, strict = comparison->opcode == OP_NumberLessThan;
  search->bounds.items[search->bounds.count++] =
      (Bound){node_input(comparison, is_left), is_left == truth, strict == truth};
}

static void search_uses(Search *search, const Node *value) {
  EACH_USE (use, value) {
    Node *user = use->user;
    if (++search->searched > MOST_USES_SEARCHED) return;
    if (user->opcode == OP_NumberLessThan || user->opcode == OP_NumberLessThanOrEqual)
      add_bound(search, use);
    else if (node_renames(user) && edge_index(use) == 0)
      search_uses(search, user);
  }
}

Bounds bounds_at(Dominators control_tree, Node *value, const Node *control) {
  Search search = {.control_tree = control_tree, .control = control};
  value = node_origin(value);
  if (value->opcode != OP_NumberConstant) search_uses(&search, value);
  return search.bounds;
}

Type bound_range(Bound bound) {
  Type limit = type_identify_zeros(bound.limit->type);
  if (type_is_none(limit)) return limit;
  if (limit.kinds != TYPE_INTEGER) return type_of_kinds(TYPE_INTEGER);
  return bound.is_upper ? type_range(-TYPE_MAX_INTEGER, limit.max - bound.is_strict)
                        : type_range(limit.min + bound.is_strict, TYPE_MAX_INTEGER);
}
