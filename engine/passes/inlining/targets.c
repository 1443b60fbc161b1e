// Finding a call's targets.
#include "passes/inlining/targets.h"

#include "ir/js_params.h"
#include "passes/matchers.h"
#include "passes/specialization/knowledge.h"

Targets targets_in_slot(const CallSlot *slot) {
  Targets found = {0};
  if (!slot) return found;
  CallTargets seen = call_slot_targets(slot);
  found.saw_others = seen.megamorphic;
  for (; found.count < seen.count; found.count++) {
    const CallTarget *target = &seen.targets[found.count];
    found.targets[found.count] =
        (Target){target->many_closures ? TARGET_ANY_CLOSURE : TARGET_CLOSURE,
                 target->function->shared, target->function, target->count};
  }
  return found;
}

// Returns false unless the node is a known closure and there is room for it.
static bool add_proven_target(Targets *found, Node *callee, bool is_only_one) {
  Function *function = known_function(callee);
  Target target = {TARGET_CLOSURE, function ? function->shared : NULL, function, NO_ID};
  if (is_only_one && node_origin(callee)->opcode == OP_JSCreateClosure)
    target = (Target){TARGET_ANY_CLOSURE, (SharedFunction *)node_origin(callee)->param.pointer,
                      NULL, NO_ID};
  for (uint32_t i = 0; function && i < found->count; i++)
    if (found->targets[i].function == function) return true;
  if (!target.shared || found->count == MAX_POLYMORPHISM) return false;
  found->targets[found->count++] = target;
  return true;
}

Targets targets_from_graph(Node *callee) {
  Targets found = {.is_proven = true};
  if (callee->opcode != OP_Phi)
    return add_proven_target(&found, callee, true) ? found : (Targets){0};
  for (uint32_t i = 0; i < callee->value_count; i++)
    if (!add_proven_target(&found, node_input(callee, i), false)) return (Targets){0};
  return found;
}

static void copy_counts(Targets *to, const Targets *seen) {
  for (uint32_t i = 0; i < to->count; i++)
    for (uint32_t j = 0; j < seen->count; j++)
      if (to->targets[i].shared == seen->targets[j].shared)
        to->targets[i].count = seen->targets[j].count;
}

static void sort_by_count(Targets *found) {
  for (uint32_t i = 1; i < found->count; i++) {
    for (Target *at = &found->targets[i]; at > found->targets && at[-1].count < at->count; at--) {
      Target later = at[-1];
      at[-1] = *at;
      *at = later;
    }
  }
}

Targets find_targets(Node *call) {
  Targets seen =
      targets_in_slot(call->param.integer == CALLEE_IN_FEEDBACK ? call->site->feedback : NULL);
  Targets found = targets_from_graph(node_input(call, 0));
  if (found.count)
    copy_counts(&found, &seen);
  else
    found = seen;
  sort_by_count(&found);
  return found;
}
