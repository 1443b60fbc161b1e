// The caller's part of `new`, whether or not the constructor is inlined.
#pragma once

#include "ir/cursor.h"
#include "ir/reducer.h"
#include "passes/inlining/targets.h"

typedef struct {
  Node *receiver, *new_target;
  Node *state; // what remains to be done when the constructor returns
} Construction;

// A clause that says why only the generic operation can construct this target, or NULL.
const char *construction_obstacle(const Graph *graph, Node *call, const Target *target);
// `closure` is the JSConstruct's callee, checked to be the target.
Construction begin_construction(Cursor *at, Node *call, const Target *target, Node *closure);
Node *finish_construction(Cursor *at, const Construction *construction, Node *result);

// For a JSConstruct that inlining has left.
Node *lower_construct(Reducer *self, Node *call);
