// Dispatching on the callee, and building the frames and the receiver that a body needs.
#include "passes/inlining/inliner.h"

#include "builder/builder.h"
#include "ir/frame_state.h"
#include "ir/js_params.h"
#include "ir/speculation.h"
#include "passes/inlining/construction.h"
#include "passes/matchers.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"

enum { CALLEE, RECEIVER, FIRST_ARGUMENT };

const char *inlining_obstacle(const Graph *graph, Node *call, const Target *target) {
  uint32_t flags = target->shared->flags;
  if (flags & FUNCTION_NATIVE) return "it is a built-in";
  if (!target->shared->bytecode) return "it has never run";
  if (flags & FUNCTION_GENERATOR) return "it is a generator";
  if (flags & FUNCTION_ASYNC) return "it is an async function";
  if (flags & FUNCTION_NEVER_OPTIMIZE) return "it is never optimized";
  if (call->opcode == OP_JSConstruct) return construction_obstacle(graph, call, target);
  return call->opcode == OP_JSCall ? NULL : "the call spreads its arguments";
}

// ---- One body ----

static Node *emit_construction(Cursor *at, Node *call, const Target *target, InlinedCall body) {
  Construction construction = begin_construction(at, call, target, body.closure);
  body.receiver = construction.receiver;
  body.new_target = construction.new_target;
  body.outer_state = construction.state;
  return finish_construction(at, &construction, build_inlined_call(at, &body));
}

static Node *emit_body(Cursor *at, Node *call, const Target *target, Node *closure) {
  Graph *graph = at->graph;
  uint32_t count = call->value_count - FIRST_ARGUMENT;
  Node **arguments = ARENA_ARRAY(graph->arena, Node *, count);
  for (uint32_t i = 0; i < count; i++) arguments[i] = node_input(call, FIRST_ARGUMENT + i);
  InlinedCall body = {.shared = target->shared,
                      .site = call->site,
                      .closure = closure,
                      .new_target = graph_constant(graph, VALUE_UNDEFINED),
                      .arguments = arguments,
                      .argument_count = count};
  if (call->opcode == OP_JSConstruct) return emit_construction(at, call, target, body);
  body.outer_state = frame_state_after(graph, at->frame_state);
  body.receiver = checked_value(node_input(call, RECEIVER), node_effect(call));
  return build_inlined_call(at, &body);
}

// ---- Dispatch ----

// Where the callees that are not inlined go, or that they deoptimize.
typedef enum { OTHERS_IMPOSSIBLE, OTHERS_DEOPTIMIZE, OTHERS_GO_ON } Others;

static void require(Cursor *at, Node *condition, Others others, Join *rest) {
  if (others == OTHERS_DEOPTIMIZE) {
    EMIT_WITH(at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongCallTarget), condition);
  } else {
    Cursor failed = cursor_branch(at, condition, BRANCH_EITHER);
    join_add(rest, &failed, NULL);
  }
}

// Returns the closure for the target's body. Other callees join `rest`.
static Node *emit_callee_test(Cursor *at, Node *callee, const Target *target, Others others,
                              Join *rest) {
  Graph *graph = at->graph;
  if (target->kind == TARGET_CLOSURE) {
    Node *closure = graph_cell(graph, target->function);
    if (others != OTHERS_IMPOSSIBLE)
      require(at, EMIT(at, OP_ReferenceEqual, callee, closure), others, rest);
    return closure;
  }
  if (others == OTHERS_IMPOSSIBLE) return node_origin(callee);
  // A callable proxy has its target in that place, so it fails the second test.
  require(at, EMIT(at, OP_ObjectIsCallable, callee), others, rest);
  Node *closure = emit_guard(at, callee, TYPE_FUNCTION | TYPE_PROXY);
  Node *shared = emit_load_field(at, &field_shared, closure);
  require(at, EMIT(at, OP_ReferenceEqual, shared, graph_cell(graph, target->shared)), others, rest);
  return closure;
}

static Others others_at_last_target(const Graph *graph, const Targets *targets, uint32_t chosen) {
  if (chosen != (1U << targets->count) - 1 || targets->saw_others) return OTHERS_GO_ON;
  if (targets->is_proven) return OTHERS_IMPOSSIBLE;
  return may_speculate(graph, TRIES_WITH_FEEDBACK) ? OTHERS_DEOPTIMIZE : OTHERS_GO_ON;
}

static Node *emit_remaining_call(Cursor *at, Node *call) {
  Node **inputs = ARENA_ARRAY(at->graph->arena, Node *, call->value_count);
  for (uint32_t i = 0; i < call->value_count; i++) inputs[i] = node_input(call, i);
  Node *remaining = cursor_add(at, call->opcode, INTEGER_PARAM(CALLEE_NOT_IN_FEEDBACK),
                               call->value_count, inputs);
  graph_set_site(at->graph, remaining, call->site);
  return remaining;
}

Node *inline_call(Graph *graph, Node *call, const Targets *targets, uint32_t chosen) {
  graph->position = call->position;
  Cursor at = cursor_before(graph, call);
  Join results = {0};
  for (uint32_t left = chosen; left; left &= left - 1) {
    const Target *target = &targets->targets[__builtin_ctz(left)];
    Others others =
        left & (left - 1) ? OTHERS_GO_ON : others_at_last_target(graph, targets, chosen);
    Join rest = {0};
    Node *closure = emit_callee_test(&at, node_input(call, CALLEE), target, others, &rest);
    Node *result = emit_body(&at, call, target, closure);
    join_add(&results, &at, result);
    join_finish(&rest, &at);
  }
  Node *remaining = at.control ? emit_remaining_call(&at, call) : NULL;
  join_add(&results, &at, remaining);
  Node *result = join_finish(&results, &at);
  cursor_replace(&at, call, result);
  return remaining;
}
