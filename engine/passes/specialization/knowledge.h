// What the graph and the heap tell of a value before the typer has run.
#pragma once

#include "ir/access.h"
#include "ir/compilation.h"
#include "ir/cursor.h"

// The object or function that the node is known to be, or NULL.
Object *known_object(Node *node);
Function *known_function(Node *node);
// Whatever becomes of its shape, its type, length and data stay.
const TypedArray *known_typed_array(Node *node);

// The value of an own data property, which the code then depends on; the hole if it may change.
Value rely_on_property(Compilation *compilation, Object *object, Key key);
// What loading `key` gives for everything of this shape, likewise.
Value rely_on_inherited(Compilation *compilation, Shape *shape, Key key);

typedef struct {
  Shape *shapes[MAX_POLYMORPHISM];
  uint32_t count; // 0 if nothing is known
  bool certain;   // nothing that could change the shape has run since
} KnownShapes;

// From the nearest allocation, check or transition of `object` on the effect chain. It says what to
// check for, and never replaces the check: load elimination removes those that are redundant.
KnownShapes infer_shapes(Node *object, Node *effect);
// The nearest check of `value` on the effect chain, whose type is narrower; else `value` itself.
Node *checked_value(Node *value, Node *effect);
