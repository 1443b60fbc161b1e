// What the branches that lead to a place tell about the values there.
#pragma once

#include "passes/dominators.h"

// Whether a branch on `condition` lies on every path to `control`, and which way it went.
bool condition_is_known(Dominators control_tree, const Node *condition, const Node *control,
                        bool *truth);

// A comparison of a value with `limit`, whose outcome is known.
typedef struct {
  Node *limit;
  bool is_upper, is_strict; // value < limit, value <= limit, value > limit or value >= limit
} Bound;

typedef struct {
  Bound items[8];
  uint32_t count;
} Bounds;

// They come from comparisons that held or failed, so they mean nothing if either side is NaN.
Bounds bounds_at(Dominators control_tree, Node *value, const Node *control);
// The integers that satisfy the bound, given the type that its limit has now.
Type bound_range(Bound bound);
