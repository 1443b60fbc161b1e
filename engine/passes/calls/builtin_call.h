// What the reductions of built-ins share.
#pragma once

#include "ir/js_params.h"
#include "ir/speculation.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"

typedef struct {
  Graph *graph;
  Node *node; // a JSCall, or a JSConstruct if the reduction allows it
  Cursor at;
  Node *receiver;
  uint32_t argument_count;
  int variant; // from the table
} BuiltinCall;

// Builds the call's work and returns its result. Else returns NULL, before it has added a node
// to the effect chain. A reduction that rewrites call->node in place returns that.
typedef Node *Reduction(BuiltinCall *call);

// Each table ends with {0}.
typedef struct {
  const char *owner, *name; // as for is_builtin; a constructor has no owner
  Reduction *reduce;
  int variant;
  // How many failed guards at a call make it a plain call again; 0 if the reduction has none.
  uint8_t tries;
} BuiltinReduction;

extern const BuiltinReduction number_reductions[], string_reductions[], array_reductions[],
    array_loop_reductions[], collection_reductions[], iterator_reductions[], object_reductions[],
    data_view_reductions[], function_reductions[];

// Undefined if it was not passed.
static inline Node *call_argument(const BuiltinCall *call, uint32_t index) {
  return index < call->argument_count ? node_input(call->node, 2 + index)
                                      : graph_constant(call->graph, VALUE_UNDEFINED);
}

Node **call_arguments(const BuiltinCall *call);
// The receiver, checked for the shapes that it is expected to have. NULL, with nothing added,
// unless those are known and all of this class.
Node *emit_receiver_of_class(BuiltinCall *call, const ObjectClass *class);

// ---- arrays.c ----

// The receiver's likely shape, if that is of an extensible array with dense elements whose holes
// read as undefined. Else NULL.
Shape *expected_array_shape(const BuiltinCall *call);
// Deoptimizes if the array is too long to be dense.
Node *emit_small_length(Cursor *at, Node *array);
// Returns the new length.
Node *emit_append(Cursor *at, Node *array, uint32_t count, Node *const *values);
Node *emit_array_of_holes(Cursor *at, Node *length);

// ---- functions.c. Each returns NULL, or the node changed in place. ----

Node *forward_bound_call(Graph *graph, Node *call, const Function *bound);
Node *expand_spread(Graph *graph, Node *call);
