// The parameters of the operators in js.def.
#pragma once

#include "ir/graph.h"

// What an arithmetic or comparing bytecode has seen. One that never ran gets no node.
typedef enum {
  HINT_SIGNED_SMALL,        // int32 inputs and results
  HINT_SIGNED_SMALL_INPUTS, // int32 inputs, but some result was not
  HINT_NUMBER,
  HINT_NUMBER_OR_ODDBALL,
  HINT_STRING,
  HINT_RECEIVER, // comparisons of objects
  HINT_ANY,
} OperationHint;

typedef struct {
  Value name;     // undefined for a computed key
  void *feedback; // the inline cache, in the feedback vector
  bool strict;
  bool inside_typeof;
} PropertyParam;

typedef struct {
  uint32_t index;
  uint16_t depth;
  bool immutable; // once initialized
} ContextSlotParam;

// A C function that takes one machine word for each input and returns a Value.
typedef struct {
  const char *name;
  void *address;
} Helper;

static inline OperationHint node_hint(const Node *node) {
  return (OperationHint)node->param.integer;
}
static inline const PropertyParam *node_property(const Node *node) { return node->param.pointer; }
static inline const Helper *node_helper(const Node *node) { return node->param.pointer; }

static inline Param context_slot_param(ContextSlotParam slot) {
  return PAIR_PARAM(slot.index, (uint32_t)slot.depth << 1 | slot.immutable);
}
static inline ContextSlotParam node_context_slot(const Node *node) {
  uint32_t rest = node->param.pair.second;
  return (ContextSlotParam){node->param.pair.first, (uint16_t)(rest >> 1), rest & 1};
}
