// The functions that a call may go to, from the graph or else from feedback.
#pragma once

#include "ir/compilation.h"

typedef enum {
  TARGET_CLOSURE,     // the callee is `function`
  TARGET_ANY_CLOSURE, // it is one of the closures of `shared`
} TargetKind;

typedef struct {
  TargetKind kind;
  SharedFunction *shared;
  Function *function; // NULL if the closure is made in this very graph
  int64_t count;      // of calls, or NO_ID
} Target;

typedef struct {
  Target targets[MAX_POLYMORPHISM]; // the most called first
  uint32_t count;
  bool is_proven;  // the graph shows that there are no others
  bool saw_others; // feedback met more than these
} Targets;

// For a JSCall or a JSConstruct, with or without a spread.
Targets find_targets(Node *call);
// The slot may be NULL.
Targets targets_in_slot(const CallSlot *slot);
Targets targets_from_graph(Node *callee);
