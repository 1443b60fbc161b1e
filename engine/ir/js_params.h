// The parameters of the operators in js.def.
#pragma once

#include "ir/graph.h"
#include "runtime/inline_cache.h"

// An arithmetic or comparing node carries the word from its feedback slot: see feedback_left.
// A bytecode that never ran gets no node. This sums the word up.
typedef enum {
  OPERANDS_SMALL,        // int32 inputs and results
  OPERANDS_SMALL_INPUTS, // int32 inputs, but some result was not
  OPERANDS_NUMBER,
  OPERANDS_NUMBER_OR_ODDBALL,
  OPERANDS_STRING,
  OPERANDS_RECEIVER,
  OPERANDS_ANY,
} OperationHint;

static inline uint64_t node_feedback(const Node *node) { return node->param.bits; }
OperationHint node_hint(const Node *node);

typedef struct {
  Key name; // KEY_NONE for a computed key
  FeedbackVector *vector;
  union {
    InlineCache *cache;
    GlobalCache *global;
  };
  AccessMode mode;
  bool inside_typeof;
} PropertyParam;

typedef struct {
  uint32_t index;
  uint32_t depth;
} ContextSlotParam;

// Whether the site's slot tells of this node's callee: it does not once `f.call(x)` became `f()`.
typedef enum { CALLEE_IN_FEEDBACK, CALLEE_NOT_IN_FEEDBACK } CalleeFeedback;

typedef enum { ARGUMENTS_MAPPED, ARGUMENTS_UNMAPPED, ARGUMENTS_REST } ArgumentsKind;

// A C function that returns a Value. It takes one machine word for each input, or with
// `takes_list` an array of the inputs and their count.
typedef struct {
  const char *name;
  void *address;
  bool takes_list;
} Helper;

// The parameter for a call of that function.
#define HELPER(function) HELPER_WITH(function, false)
#define LIST_HELPER(function) HELPER_WITH(function, true)
#define HELPER_WITH(function, list)                                                                \
  ({                                                                                               \
    static const Helper helper_ = {#function, function, list};                                     \
    POINTER_PARAM(&helper_);                                                                       \
  })

static inline const PropertyParam *node_property(const Node *node) { return node->param.pointer; }
static inline const Helper *node_helper(const Node *node) { return node->param.pointer; }

static inline Param context_slot_param(uint32_t index, uint32_t depth) {
  return PAIR_PARAM(index, depth);
}
static inline ContextSlotParam node_context_slot(const Node *node) {
  return (ContextSlotParam){node->param.pair.first, node->param.pair.second};
}
