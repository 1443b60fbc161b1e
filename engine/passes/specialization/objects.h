// The nodes that allocate objects and reach into them, for every rule that needs to.
#pragma once

#include "ir/access.h"
#include "ir/cursor.h"
#include "object/feedback.h"

extern const FieldAccess field_previous; // of a Context
extern const FieldAccess field_shared;   // of a Function

Node *emit_load_field(Cursor *at, const FieldAccess *field, Node *cell);
void emit_store_field(Cursor *at, const FieldAccess *field, Node *cell, Node *value);
void emit_store_element(Cursor *at, Node *elements, Node *index, Node *value);
Node *emit_check_shape(Cursor *at, Node *value, Shape *shape);
// A value that the path has shown to be of these kinds.
Node *emit_guard(Cursor *at, Node *value, uint64_t kinds);
// A call of a helper that runs no JavaScript and gives a value of these kinds.
Node *emit_leaf(Cursor *at, Param helper, uint64_t kinds, uint32_t count, Node *const *inputs);

const FieldAccess *property_field(Graph *graph, Key key, SlotLocation location);

Node *emit_allocate(Cursor *at, const char *what, size_t size, Cell header);
// NULL stands for a hole, or for all holes.
Node *emit_value_array(Cursor *at, uint32_t capacity, Node *const *values);
// The most that emit_value_array can hold.
enum { LARGEST_INLINE_CAPACITY = (HEAP_LARGEST_EXACT_SIZE - sizeof(ValueArray)) / sizeof(Value) };
// `values` has one for each of the shape's properties. `elements` is NULL if there are none.
Node *emit_object(Cursor *at, Shape *shape, Node *const *values, Node *elements);
Node *emit_array(Cursor *at, Node *elements, Node *length);
