// The trees of shared shapes: what object.c and function.c need beyond shape.h.
#pragma once

#include "object/object.h"

// Belongs to no tree of transitions.
Shape *shape_new(const ObjectClass *class, Object *prototype, uint32_t inline_capacity);
// The same layout and flags, with no parent, transitions or caches. It shares the table.
Shape *shape_clone(const Shape *shape);
// The shared shape that has these SHAPE_ flags, which fit in a byte, too.
Shape *shape_with_flags(Shape *shape, uint8_t flags);
// The shared shape that results from adding the same properties to `root`, with attributes from
// `flags`; NULL if there is none.
Shape *shape_replay(const Shape *shape, Shape *root, const PropertyFlags *flags);
Shape *shape_tree_root(Shape *shape);
