// What is known of memory at one point, as an immutable list that shares its tail with earlier
// points. The empty list, NULL, is always true. Old facts are dropped to keep lists short.
#pragma once

#include "ir/access.h"

typedef enum {
  FACT_FIELD,
  FACT_ELEMENT,
  FACT_TYPED_ELEMENT,
  FACT_SHAPES,
  FACT_ALLOCATED, // the facts after this one in the list are about older cells
} FactKind;

// Nodes in a place are origins: see node_origin.
typedef struct {
  FactKind kind;
  uint32_t detail; // a field's offset, or an ElementType
  Node *cell;
  union {
    uint64_t family;
    Node *index;
  };
} Place;

typedef struct Fact {
  const struct Fact *next;
  uint32_t length; // of the list from here on
  Place place;
  Node *value;            // what the place holds; for shapes, the checked cell or NULL
  const ShapeSet *shapes; // the cell has one of these
  bool needs_stability;   // it holds only while those shapes are stable
} Fact;

// The place that a load, a store, a test of shapes or MaybeGrowElements touches.
Place place_of(const Node *node);
bool places_may_overlap(Place a, Place b);
// Any other node that MAY_WRITE may write anywhere.
bool node_writes_one_place(const Node *node);

const Fact *facts_find(const Fact *facts, Place place);
const Fact *facts_add(Arena *arena, const Fact *facts, Place place, Node *value,
                      const ShapeSet *shapes);
// Without what a write to `place` could make false.
const Fact *facts_forget(Arena *arena, const Fact *facts, Place place);
// Without what a call could make false. Stable shapes stay.
const Fact *facts_after_call(Arena *arena, const Fact *facts);
// What holds in both.
const Fact *facts_intersect(Arena *arena, const Fact *a, const Fact *b);

bool shape_set_within(const ShapeSet *inner, const ShapeSet *outer);
bool shape_sets_overlap(const ShapeSet *a, const ShapeSet *b);
