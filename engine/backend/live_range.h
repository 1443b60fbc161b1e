// Where each virtual register is live and, once registers are allocated, where it is kept.
#pragma once

#include "backend/sequence.h"

#define POSITION_NEVER UINT32_MAX

typedef struct {
  LifePosition from, to; // `to` is not included
} Interval;
typedef VECTOR(Interval) Intervals; // in order, disjoint

// A use that needs or prefers a register.
typedef struct {
  LifePosition position;
  bool required;
  float weight; // the frequency of this use and all later ones
} RegisterUse;

// Values joined by phis and never live together. They share a spill slot and try to share a
// register, so that the phis cost no moves.
typedef struct Bundle {
  Intervals intervals;
  struct Bundle *merged_into;
  int16_t preferred;
  Location home; // its spill slot, once it has one; for a copy of a constant, that constant
} Bundle;

enum { IN_SPILL_SLOT = -1 };

// A stretch of a live range that stays in one place.
typedef struct RangePiece {
  struct LiveRange *range;
  LifePosition start, end;
  int16_t assigned; // a register, or IN_SPILL_SLOT
  struct RangePiece *previous, *next;
} RangePiece;

typedef struct LiveRange {
  VirtualId value;
  Intervals intervals; // none for a constant or a value that is never defined
  VECTOR(RegisterUse) uses;
  Bundle *bundle;
  bool is_phi;
  RangePiece first;
  RangePiece **pieces; // in order, once all are assigned
  uint32_t piece_count;
} LiveRange;

typedef VECTOR(VirtualId) VirtualList;

typedef struct {
  Sequence *sequence;
  LiveRange *ranges;     // by virtual register
  BasicBlock **block_of; // by instruction
  // By block. Values that are live at the header of an enclosing loop may be left out.
  VirtualList *live_in;
} Lifetimes;

Lifetimes *lifetimes_analyze(Sequence *sequence);
void lifetimes_build_bundles(Lifetimes *lifetimes);

static inline BasicBlock *lifetimes_block_at(const Lifetimes *lifetimes, LifePosition position) {
  return lifetimes->block_of[position_instruction(position)];
}

// The first interval that ends after the position, or the end of the list.
const Interval *intervals_find(const Intervals *intervals, LifePosition position);
// The first position from `from` and below `to` that both cover, or POSITION_NEVER.
LifePosition intervals_first_overlap(const Intervals *a, const Intervals *b, LifePosition from,
                                     LifePosition to);
// The first use at the position or after it, or NULL.
const RegisterUse *range_next_use(const LiveRange *range, LifePosition position);
// The last piece that starts at the position or before it.
const RangePiece *range_piece_at(const LiveRange *range, LifePosition position);

static inline Location piece_location(const RangePiece *piece) {
  if (piece->assigned != IN_SPILL_SLOT) return location_of_register(piece->assigned);
  return piece->range->bundle->home;
}

static inline Location lifetimes_location(const Lifetimes *lifetimes, VirtualId value,
                                          LifePosition position) {
  if (sequence_virtual(lifetimes->sequence, value)->is_constant)
    return (Location){LOCATION_CONSTANT, value};
  return piece_location(range_piece_at(&lifetimes->ranges[value], position));
}
