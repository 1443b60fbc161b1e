// A base constructor gets a fresh receiver, which stands in for a result that is no object. A
// derived one gets the hole, a native undefined, and both see to their own results.
#include "passes/inlining/construction.h"

#include "ir/frame_state.h"
#include "ir/js_params.h"
#include "ir/speculation.h"
#include "passes/matchers.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"
#include "runtime/call.h"

enum { CALLEE, NEW_TARGET, FIRST_ARGUMENT };

static bool is_base(const Target *target) {
  return !(target->shared->flags & (FUNCTION_DERIVED | FUNCTION_NATIVE));
}

static bool is_own_new_target(const Node *call) {
  return node_origin(node_input(call, NEW_TARGET)) == node_origin(node_input(call, CALLEE));
}

// NULL unless new.target is known, and its `prototype` can be relied on.
static Function *stable_new_target(Node *call, const Target *target) {
  Function *new_target = !is_own_new_target(call) ? known_function(node_input(call, NEW_TARGET))
                         : target->kind == TARGET_CLOSURE ? target->function
                                                          : NULL;
  bool is_stable = new_target && !is_hole(object_constant(&new_target->object, KEY("prototype"))) &&
                   function_instance_shape(new_target);
  return is_stable ? new_target : NULL;
}

const char *construction_obstacle(const Graph *graph, Node *call, const Target *target) {
  if (!(target->shared->flags & FUNCTION_CONSTRUCTOR)) return "it is not a constructor";
  if (!is_base(target) || stable_new_target(call, target)) return NULL;
  return may_speculate_at(graph, call->position, TRIES_WITH_FEEDBACK)
             ? NULL
             : "new.target is no ordinary constructor";
}

// The hole if making it could run JavaScript.
static Value try_construct_receiver(Value new_target) {
  bool is_plain = is_function(new_target) && function_instance_shape(as_function(new_target));
  return is_plain ? construct_receiver(new_target) : VALUE_HOLE;
}

static Node *emit_receiver(Cursor *at, Function *known, Node *new_target) {
  if (!known)
    return EMIT(at, OP_CheckNotHole,
                emit_leaf(at, HELPER(try_construct_receiver), TYPE_OTHER_OBJECT | TYPE_HOLE,
                          NODES(new_target)));
  rely_on_property(at->graph->compilation, &known->object, KEY("prototype"));
  Shape *shape = function_instance_shape(known);
  shape_finish_sizing(shape);
  return emit_object(at, shape, NULL, NULL);
}

Construction begin_construction(Cursor *at, Node *call, const Target *target, Node *closure) {
  Graph *graph = at->graph;
  Construction construction = {
      graph_constant(graph, target->shared->flags & FUNCTION_NATIVE ? VALUE_UNDEFINED : VALUE_HOLE),
      is_own_new_target(call) ? closure : node_input(call, NEW_TARGET),
      frame_state_after(graph, at->frame_state)};
  if (!is_base(target)) return construction;
  construction.receiver =
      emit_receiver(at, stable_new_target(call, target), construction.new_target);
  construction.state = frame_state_continuation(graph, "construct", continue_construct,
                                                construction.state, NODES(construction.receiver));
  return construction;
}

Node *finish_construction(Cursor *at, const Construction *construction, Node *result) {
  if (construction->receiver->opcode == OP_HeapConstant)
    return emit_guard(at, result, TYPE_RECEIVER);
  if (type_is(result->type, TYPE_PRIMITIVE)) return construction->receiver;
  Node *chosen =
      EMIT(at, OP_Select, EMIT(at, OP_ObjectIsReceiver, result), result, construction->receiver);
  graph_set_type(at->graph, chosen, type_of_kinds(TYPE_RECEIVER));
  return chosen;
}

Node *lower_construct(Reducer *self, Node *call) {
  Graph *graph = self->graph;
  Targets targets = find_targets(call);
  const Target *target = &targets.targets[0];
  if (targets.count != 1 || targets.saw_others || target->kind != TARGET_CLOSURE) return NULL;
  if (!may_speculate(graph, TRIES_WITH_FEEDBACK) || construction_obstacle(graph, call, target))
    return NULL;
  Cursor at = cursor_before(graph, call);
  Node *closure = graph_cell(graph, target->function);
  if (!targets.is_proven)
    EMIT_WITH(&at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongCallTarget),
              EMIT(&at, OP_ReferenceEqual, node_input(call, CALLEE), closure));
  Construction construction = begin_construction(&at, call, target, closure);
  NodeVector inputs = {.arena = graph->arena};
  VECTOR_PUSH(&inputs, closure);
  VECTOR_PUSH(&inputs, construction.receiver);
  VECTOR_PUSH(&inputs, construction.new_target);
  for (uint32_t i = FIRST_ARGUMENT; i < call->value_count; i++)
    VECTOR_PUSH(&inputs, node_input(call, i));
  at.frame_state = construction.state;
  Node *result = cursor_add(&at, OP_CallEntry, NO_PARAM, inputs.count, inputs.items);
  graph_set_site(graph, result, call->site);
  return reduced(self, RULE_ConstructDirectly,
                 cursor_replace(&at, call, finish_construction(&at, &construction, result)));
}
