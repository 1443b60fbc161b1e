// Searches in live ranges, and the bundling of ranges that phis join.
#include "backend/live_range.h"

// Merging is linear in the intervals of both sides; this keeps long chains of phis from making it
// quadratic.
enum { MAX_BUNDLE_INTERVALS = 512 };

const Interval *intervals_find(const Intervals *intervals, LifePosition position) {
  uint32_t low = 0, high = intervals->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (intervals->items[middle].to <= position)
      low = middle + 1;
    else
      high = middle;
  }
  return intervals->items + low;
}

LifePosition intervals_first_overlap(const Intervals *a, const Intervals *b, LifePosition from,
                                     LifePosition to) {
  while (from < to) {
    const Interval *in_a = intervals_find(a, from), *in_b = intervals_find(b, from);
    if (in_a == a->items + a->count || in_b == b->items + b->count) break;
    from = MAX(from, MAX(in_a->from, in_b->from));
    if (from < MIN(to, MIN(in_a->to, in_b->to))) return from;
  }
  return POSITION_NEVER;
}

const RegisterUse *range_next_use(const LiveRange *range, LifePosition position) {
  uint32_t low = 0, high = range->uses.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (range->uses.items[middle].position < position)
      low = middle + 1;
    else
      high = middle;
  }
  return low < range->uses.count ? &range->uses.items[low] : NULL;
}

const RangePiece *range_piece_at(const LiveRange *range, LifePosition position) {
  if (!range->first.next) return &range->first;
  uint32_t low = 0, high = range->piece_count - 1;
  while (low < high) {
    uint32_t middle = (low + high + 1) / 2;
    if (range->pieces[middle]->start <= position)
      low = middle;
    else
      high = middle - 1;
  }
  return range->pieces[low];
}

static Bundle *bundle_of(LiveRange *range) {
  while (range->bundle->merged_into) range->bundle = range->bundle->merged_into;
  return range->bundle;
}

static Intervals merge_intervals(Arena *arena, const Intervals *a, const Intervals *b) {
  Intervals merged = {.items = ARENA_ARRAY(arena, Interval, a->count + b->count)};
  for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
    bool from_a = j == b->count || (i < a->count && a->items[i].from < b->items[j].from);
    Interval next = from_a ? a->items[i++] : b->items[j++];
    if (merged.count && VECTOR_LAST(&merged).to == next.from)
      VECTOR_LAST(&merged).to = next.to;
    else
      merged.items[merged.count++] = next;
  }
  return merged;
}

static void try_merge(Lifetimes *lifetimes, VirtualId phi, VirtualId input) {
  if (sequence_virtual(lifetimes->sequence, input)->is_constant) return;
  Bundle *into = bundle_of(&lifetimes->ranges[phi]), *from = bundle_of(&lifetimes->ranges[input]);
  if (into == from || into->intervals.count + from->intervals.count > MAX_BUNDLE_INTERVALS) return;
  if (intervals_first_overlap(&into->intervals, &from->intervals, 0, POSITION_NEVER) !=
      POSITION_NEVER)
    return;
  into->intervals = merge_intervals(lifetimes->sequence->arena, &into->intervals, &from->intervals);
  from->merged_into = into;
}

void lifetimes_build_bundles(Lifetimes *lifetimes) {
  Sequence *sequence = lifetimes->sequence;
  Bundle *bundles = ARENA_ARRAY(sequence->arena, Bundle, sequence->virtuals.count);
  for (VirtualId value = 0; value < sequence->virtuals.count; value++) {
    LiveRange *range = &lifetimes->ranges[value];
    bundles[value] = (Bundle){.intervals = range->intervals, .preferred = NO_HINT};
    VirtualId original = sequence_virtual(sequence, value)->copy_of;
    if (original) bundles[value].home = (Location){LOCATION_CONSTANT, original};
    range->bundle = &bundles[value];
  }
  // Backwards, so that inner loops and back edges have the first choice.
  for (uint32_t index = sequence->blocks.count; index-- > 0;) {
    BasicBlock *block = sequence->blocks.items[index];
    VECTOR_EACH (phi, &block->phis) {
      for (uint32_t i = block->predecessors.count; i-- > 0;)
        try_merge(lifetimes, phi->output, phi->inputs[i]);
    }
  }
  for (VirtualId value = 0; value < sequence->virtuals.count; value++)
    bundle_of(&lifetimes->ranges[value]);
}
