// Builds straight-line code and diamonds, threading effect and control.
#pragma once

#include "ir/graph.h"

typedef struct {
  Graph *graph;
  Node *effect, *control; // control is NULL where the code cannot be reached
  Node *frame_state;
  // Inside a try block: where the exceptions of nodes that MAY_THROW go. Else NULL.
  struct Join *exceptions;
} Cursor;

// Just before `node`, with its frame state and its exception handler.
Cursor cursor_before(Graph *graph, const Node *node);

// Takes the value inputs, supplies the others as the operator needs, and moves past the new node.
Node *cursor_add(Cursor *at, Opcode opcode, Param param, uint32_t count, Node *const *values);
#define EMIT(at, opcode, ...) cursor_add(at, opcode, NO_PARAM, NODES(__VA_ARGS__))
#define EMIT_WITH(at, opcode, param, ...) cursor_add(at, opcode, param, NODES(__VA_ARGS__))

// Moves `at` to the true side and returns the false side.
Cursor cursor_branch(Cursor *at, Node *condition, BranchHint hint);
// These end the path. `opcode` is Return, Throw or Deoptimize; only Return takes a value.
void cursor_exit(Cursor *at, Opcode opcode, Param param, Node *value);
void cursor_deoptimize(Cursor *at, DeoptReason reason);

// Replaces `node` by what was built since cursor_before. Returns what a reducer should return.
Node *cursor_replace(const Cursor *at, Node *node, Node *value);

// Paths that meet. Starts as `Join join = {0}`.
typedef struct Join {
  NodeVector controls, effects, values;
} Join;

// `value` is NULL on all paths or on none. A path that has ended adds nothing.
void join_add(Join *join, const Cursor *from, Node *value);
// Moves `at` to where the paths meet, and returns the value there. With no path, all is Dead.
Node *join_finish(Join *join, Cursor *at);
