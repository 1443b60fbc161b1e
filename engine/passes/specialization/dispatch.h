// From an inline cache to a chain of shape tests, with one case for each way to do the access.
#pragma once

#include "ir/js_params.h"
#include "ir/speculation.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/rules.h"

// Shapes that can share the code of an access.
typedef struct {
  const PropertyAccess *accesses[MAX_POLYMORPHISM];
  uint32_t count;
} AccessCase;

typedef struct {
  AccessCase cases[MAX_POLYMORPHISM];
  uint32_t count; // 0 if the access must stay generic
} AccessPlan;

// For a node whose first input is the receiver. `key` is KEY_NONE for elements.
AccessPlan plan_access(Graph *graph, Node *node, Key key, Stage stage);

// Builds the access for a receiver that has passed its test. Returns the value, or NULL for a
// store.
typedef Node *CaseBuilder(Cursor *at, const Node *node, const PropertyAccess *access,
                          Node *receiver);

// Depends on the plan's watches. A receiver that fits no case deoptimizes.
Node *emit_dispatch(Cursor *at, const Node *node, const AccessPlan *plan, CaseBuilder *build);

// The same two for access by name, in named_access.c. The node may be a keyed one.
AccessPlan plan_named_access(Graph *graph, Node *node, Key name, Stage stage);
Node *emit_named_access(Cursor *at, const Node *node, const AccessPlan *plan);
