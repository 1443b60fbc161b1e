// Linear-scan allocation with range splitting, after Wimmer and Mössenböck. Pieces are taken in the
// order in which they start. Spills and reloads move out of loops wherever no use is in the way.
#include "backend/register_allocator.h"

// Saving and restoring a callee-saved register pays once it spares this many loads for each call.
#define CALLEE_SAVED_PRICE 1.5F
// Puts a use after the current loop further away than any use inside it.
#define BEYOND_LOOP (1U << 30)
enum { MAX_SLOT_PROBES = 64 };

// Where instructions destroy one set of registers.
typedef struct {
  RegisterSet registers;
  Intervals intervals;
} Clobbers;

typedef VECTOR(RangePiece *) Pieces;

typedef struct {
  Lifetimes *lifetimes;
  Sequence *sequence;
  const RegisterFile *registers;
  VECTOR(Clobbers) clobbers;
  Pieces queue; // a binary heap by start

  LifePosition position;
  RegisterSet occupied;
  RangePiece *holder[MAX_REGISTERS];
  LifePosition held_until[MAX_REGISTERS]; // the end of the holder's current interval
  Pieces dormant;                         // assigned, but in a hole between two intervals

  // For the piece in hand: how far each register could keep it, were the register vacated.
  LifePosition limit[MAX_REGISTERS];
} Scan;

static bool starts_before(const RangePiece *a, const RangePiece *b) {
  return a->start != b->start ? a->start < b->start : a->range->value < b->range->value;
}

static void enqueue(Scan *scan, RangePiece *piece) {
  piece->assigned = IN_SPILL_SLOT;
  uint32_t index = scan->queue.count;
  VECTOR_PUSH(&scan->queue, piece);
  RangePiece **heap = scan->queue.items;
  for (; index > 0 && starts_before(piece, heap[(index - 1) / 2]); index = (index - 1) / 2)
    heap[index] = heap[(index - 1) / 2];
  heap[index] = piece;
}

static RangePiece *dequeue(Scan *scan) {
  RangePiece **heap = scan->queue.items;
  RangePiece *first = heap[0], *last = VECTOR_POP(&scan->queue);
  uint32_t index = 0, count = scan->queue.count;
  for (uint32_t child = 1; child < count; index = child, child = 2 * child + 1) {
    if (child + 1 < count && starts_before(heap[child + 1], heap[child])) child++;
    if (!starts_before(heap[child], last)) break;
    heap[index] = heap[child];
  }
  heap[index] = last;
  return first;
}

// Returns the part from the position on, which is the whole piece if it starts no earlier.
// The position must be before the end of the piece.
static RangePiece *split(Scan *scan, RangePiece *piece, LifePosition position) {
  if (position <= piece->start) return piece;
  const Interval *interval = intervals_find(&piece->range->intervals, position);
  RangePiece *tail = ARENA_NEW(scan->sequence->arena, RangePiece);
  *tail = (RangePiece){.range = piece->range,
                       .start = MAX(position, interval->from),
                       .end = piece->end,
                       .assigned = IN_SPILL_SLOT,
                       .previous = piece,
                       .next = piece->next};
  if (tail->next) tail->next->previous = tail;
  piece->next = tail;
  piece->end = interval->from < position ? position : interval[-1].to;
  return tail;
}

// ---- Which registers are taken at the current position ----

// Makes an assigned piece a holder or dormant. Returns whether it is dormant.
static bool place(Scan *scan, RangePiece *piece) {
  if (piece->end <= scan->position) return false;
  const Interval *interval = intervals_find(&piece->range->intervals, scan->position);
  if (interval->from > scan->position) return true;
  scan->occupied |= 1U << piece->assigned;
  scan->holder[piece->assigned] = piece;
  scan->held_until[piece->assigned] = MIN(interval->to, piece->end);
  return false;
}

static void advance(Scan *scan, LifePosition position) {
  scan->position = position;
  EACH_REGISTER (name, scan->occupied) {
    if (scan->held_until[name] > position) continue;
    scan->occupied &= ~(1U << name);
    if (scan->holder[name]->end > position) VECTOR_PUSH(&scan->dormant, scan->holder[name]);
  }
  uint32_t kept = 0;
  VECTOR_EACH (piece, &scan->dormant) {
    if (place(scan, *piece)) scan->dormant.items[kept++] = *piece;
  }
  scan->dormant.count = kept;
}

static void compute_limits(Scan *scan, const RangePiece *piece, RegisterSet candidates) {
  const Intervals *intervals = &piece->range->intervals;
  EACH_REGISTER (name, candidates) scan->limit[name] = piece->end;
  VECTOR_EACH (clobbers, &scan->clobbers) {
    LifePosition hit =
        intervals_first_overlap(intervals, &clobbers->intervals, piece->start, piece->end);
    if (hit == POSITION_NEVER) continue;
    EACH_REGISTER (name, candidates & clobbers->registers)
      scan->limit[name] = MIN(scan->limit[name], hit);
  }
  VECTOR_EACH (item, &scan->dormant) {
    const RangePiece *other = *item;
    if (!(candidates >> other->assigned & 1)) continue;
    LifePosition *limit = &scan->limit[other->assigned];
    LifePosition hit = intervals_first_overlap(intervals, &other->range->intervals, piece->start,
                                               MIN(*limit, other->end));
    *limit = MIN(*limit, hit);
  }
}

// ---- Where to split ----

static LifePosition next_use_position(const LiveRange *range, LifePosition from) {
  const RegisterUse *use = range_next_use(range, from);
  return use ? use->position : POSITION_NEVER;
}

// A piece that must leave its register inside a loop does better to leave it before the loop,
// unless it is used on the way.
static LifePosition hoist_spill(const Scan *scan, const RangePiece *piece, LifePosition position) {
  for (const BasicBlock *loop = lifetimes_block_at(scan->lifetimes, position)->loop;
       loop && block_start(loop) > piece->start; loop = loop->outer_loop) {
    if (next_use_position(piece->range, block_start(loop)) < position) break;
    position = block_start(loop);
  }
  return position;
}

// Where to load a value that is in its slot at `after`: before the loops around its next use.
static LifePosition reload_position(const Scan *scan, const LiveRange *range, LifePosition after) {
  const RegisterUse *use = range_next_use(range, position_start(after) + POSITIONS_PER_INSTRUCTION);
  if (!use) return POSITION_NEVER;
  LifePosition position = position_start(use->position);
  bool hoisted = false;
  for (const BasicBlock *loop = lifetimes_block_at(scan->lifetimes, position)->loop;
       loop && block_start(loop) > after; loop = loop->outer_loop, hoisted = true)
    position = block_start(loop);
  bool read_once_in_place = !use->required && use == &VECTOR_LAST(&range->uses) && !hoisted;
  return read_once_in_place ? POSITION_NEVER : position;
}

// Keeps the piece in its slot at least through the instruction at `through`.
static void spill(Scan *scan, RangePiece *piece, LifePosition through) {
  piece->assigned = IN_SPILL_SLOT;
  LifePosition reload = reload_position(scan, piece->range, through);
  if (reload < piece->end) enqueue(scan, split(scan, piece, reload));
}

static void assign(Scan *scan, RangePiece *piece, uint32_t name) {
  LifePosition limit = scan->limit[name];
  if (limit < piece->end) {
    if (position_start(limit) > piece->start)
      enqueue(scan, split(scan, piece, hoist_spill(scan, piece, position_start(limit))));
    else
      spill(scan, split(scan, piece, limit), limit);
  }
  piece->assigned = (int16_t)name;
  scan->sequence->used_registers |= 1U << name;
  place(scan, piece);

  Bundle *bundle = piece->range->bundle;
  bool is_loop_phi = piece->range->is_phi && !piece->previous &&
                     lifetimes_block_at(scan->lifetimes, piece->start)->loop_last;
  if (bundle->preferred == NO_HINT || is_loop_phi) bundle->preferred = (int16_t)name;
}

// ---- Taking a free register ----

// The register that the value had last, or NO_HINT.
static int register_before(const Scan *scan, VirtualId value) {
  int found = NO_HINT;
  for (const RangePiece *piece = &scan->lifetimes->ranges[value].first;
       piece && piece->range && piece->start < scan->position; piece = piece->next)
    found = piece->assigned;
  return found;
}

static RegisterSet reaching_furthest(const Scan *scan, RegisterSet candidates) {
  RegisterSet best = 0;
  LifePosition furthest = 0;
  EACH_REGISTER (name, candidates) {
    if (scan->limit[name] > furthest) furthest = scan->limit[name], best = 0;
    if (scan->limit[name] == furthest) best |= 1U << name;
  }
  return best;
}

// Leaves out callee-saved registers where a caller-saved one and a reload cost less.
static RegisterSet worth_taking(const Scan *scan, const RangePiece *piece, RegisterSet free) {
  RegisterSet callee_saved = scan->registers->callee_saved;
  RegisterSet cheap = reaching_furthest(scan, free & ~callee_saved);
  if (!cheap) return free;
  LifePosition limit = scan->limit[__builtin_ctz(cheap)];
  RegisterSet unpaid = callee_saved & ~scan->sequence->used_registers;
  if (limit == piece->end) return free & ~unpaid;
  const RegisterUse *later = range_next_use(piece->range, limit);
  if (!later) return free & ~callee_saved;
  return later->weight >= CALLEE_SAVED_PRICE ? free : free & ~unpaid;
}

static uint32_t choose_by_hints(const Scan *scan, const RangePiece *piece, RegisterSet choices) {
  const Virtual *value = sequence_virtual(scan->sequence, piece->range->value);
  int hints[] = {piece->previous ? piece->previous->assigned : NO_HINT,
                 piece->range->bundle->preferred,
                 value->twin && !piece->previous ? register_before(scan, value->twin) : NO_HINT,
                 value->preferred};
  for (size_t i = 0; i < COUNT_OF(hints); i++)
    if (hints[i] != NO_HINT && choices >> hints[i] & 1) return hints[i];
  RegisterSet callee_saved = scan->registers->callee_saved;
  if (choices & ~callee_saved) return __builtin_ctz(choices & ~callee_saved);
  RegisterSet paid = choices & scan->sequence->used_registers;
  return __builtin_ctz(paid ? paid : choices);
}

// Whether the piece only has to stay where it is to be read by the instruction that evicts it.
static bool can_linger(const Scan *scan, const RangePiece *piece, uint32_t name) {
  LifePosition late = piece->start + POSITION_OUTPUT;
  return piece->previous && piece->previous->assigned == (int)name &&
         scan->limit[name] == piece->start + POSITION_CLOBBER &&
         next_use_position(piece->range, piece->start) != late;
}

static bool has_required_use(const LiveRange *range, LifePosition from, LifePosition to) {
  const RegisterUse *use = range_next_use(range, from);
  for (; use && use <= &VECTOR_LAST(&range->uses) && use->position < to; use++)
    if (use->required) return true;
  return false;
}

// A register is of no use if it is lost in the middle of an instruction that needs it to the end.
static RegisterSet usable(const Scan *scan, const RangePiece *piece, RegisterSet candidates) {
  LifePosition clobber = position_start(piece->start) + POSITION_CLOBBER;
  if (piece->start > clobber || !has_required_use(piece->range, clobber, clobber + 2))
    return candidates;
  EACH_REGISTER (name, candidates) {
    if (scan->limit[name] == clobber) candidates &= ~(1U << name);
  }
  return candidates;
}

static bool try_free_register(Scan *scan, RangePiece *piece, RegisterSet free) {
  if (!free) return false;
  RegisterSet choices = reaching_furthest(scan, worth_taking(scan, piece, free));
  uint32_t name = choose_by_hints(scan, piece, choices);
  LifePosition limit = scan->limit[name];
  if (limit < piece->end && next_use_position(piece->range, piece->start) >= limit &&
      !can_linger(scan, piece, name))
    return false;
  assign(scan, piece, name);
  return true;
}

// ---- Taking a register from another piece ----

// How soon the value is wanted again, going round the current loop if need be.
static LifePosition distance_to_use(const Scan *scan, const LiveRange *range) {
  LifePosition next = next_use_position(range, scan->position);
  const BasicBlock *loop = lifetimes_block_at(scan->lifetimes, scan->position)->loop;
  if (!loop || next < block_end(loop->loop_last)) return next;
  LifePosition again = next_use_position(range, block_start(loop));
  if (again < scan->position && range->first.start < block_start(loop))
    return block_end(loop->loop_last) + again - block_start(loop);
  return next | BEYOND_LOOP;
}

static void evict(Scan *scan, uint32_t name) {
  RangePiece *victim = scan->holder[name];
  // To make room for an output, the victim may still serve as an input.
  LifePosition position = MIN(scan->position, position_start(scan->position) + POSITION_CLOBBER);
  spill(scan, split(scan, victim, hoist_spill(scan, victim, position)), scan->position);
  scan->occupied &= ~(1U << name);
}

static bool try_eviction(Scan *scan, RangePiece *piece, RegisterSet occupied) {
  LifePosition first_use = next_use_position(piece->range, piece->start);
  LifePosition next_instruction = position_start(piece->start) + POSITIONS_PER_INSTRUCTION;
  LifePosition furthest = MAX(distance_to_use(scan, piece->range), next_instruction - 1);
  int best = NO_HINT;
  EACH_REGISTER (name, occupied) {
    if (scan->limit[name] <= first_use) continue;
    LifePosition distance = distance_to_use(scan, scan->holder[name]->range);
    if (distance > furthest) furthest = distance, best = (int)name;
  }
  if (best == NO_HINT) return false;
  evict(scan, best);
  assign(scan, piece, best);
  return true;
}

static void allocate_piece(Scan *scan, RangePiece *piece) {
  advance(scan, piece->start);
  const Virtual *value = sequence_virtual(scan->sequence, piece->range->value);
  if (value->copy_of && !piece->previous) {
    spill(scan, piece, piece->start); // it is loaded when first needed
    return;
  }
  RegisterSet candidates = value->is_float ? scan->registers->floating : scan->registers->general;
  compute_limits(scan, piece, candidates);
  candidates = usable(scan, piece, candidates);
  if (try_free_register(scan, piece, candidates & ~scan->occupied)) return;
  if (try_eviction(scan, piece, candidates & scan->occupied)) return;
  CHECK(!has_required_use(piece->range, piece->start,
                          position_start(piece->start) + POSITIONS_PER_INSTRUCTION));
  spill(scan, piece, piece->start);
}

// ---- Before and after the scan ----

static void note_clobbers(Scan *scan, RegisterSet registers, uint32_t instruction) {
  Clobbers *found = NULL;
  VECTOR_EACH (clobbers, &scan->clobbers) {
    if (clobbers->registers == registers) found = clobbers;
  }
  if (!found) {
    VECTOR_PUSH(&scan->clobbers, (Clobbers){registers, {.arena = scan->sequence->arena}});
    found = &VECTOR_LAST(&scan->clobbers);
  }
  LifePosition position = position_at(instruction, POSITION_CLOBBER);
  VECTOR_PUSH(&found->intervals, (Interval){position, position + 1});
}

typedef struct {
  VECTOR(LifePosition) busy_until; // by slot
  uint32_t cursor;
} SlotPool;

static void assign_slot(SlotPool *pool, Bundle *bundle) {
  uint32_t count = pool->busy_until.count, slot = count;
  for (uint32_t probe = 0; probe < MIN(count, MAX_SLOT_PROBES) && slot == count; probe++) {
    pool->cursor = (pool->cursor + 1) % count;
    if (pool->busy_until.items[pool->cursor] <= bundle->intervals.items[0].from)
      slot = pool->cursor;
  }
  if (slot == count) VECTOR_PUSH(&pool->busy_until, 0);
  pool->busy_until.items[slot] = VECTOR_LAST(&bundle->intervals).to;
  bundle->home = (Location){LOCATION_SLOT, slot};
}

static void finish_range(Arena *arena, SlotPool *pool, LiveRange *range) {
  for (RangePiece *piece = &range->first; piece; piece = piece->next) {
    range->piece_count++;
    if (piece->assigned == IN_SPILL_SLOT && range->bundle->home.kind == LOCATION_NONE)
      assign_slot(pool, range->bundle);
  }
  if (range->piece_count == 1) return;
  RangePiece **next = range->pieces = ARENA_ARRAY(arena, RangePiece *, range->piece_count);
  for (RangePiece *piece = &range->first; piece; piece = piece->next) *next++ = piece;
}

void linear_scan(Lifetimes *lifetimes, const RegisterFile *registers) {
  Sequence *sequence = lifetimes->sequence;
  Arena *arena = sequence->arena;
  Scan scan = {.lifetimes = lifetimes,
               .sequence = sequence,
               .registers = registers,
               .clobbers.arena = arena,
               .queue.arena = arena,
               .dormant.arena = arena};
  for (uint32_t i = 0; i < sequence->instructions.count; i++)
    if (sequence->instructions.items[i]->clobbers)
      note_clobbers(&scan, sequence->instructions.items[i]->clobbers, i);
  for (VirtualId value = 0; value < sequence->virtuals.count; value++)
    if (lifetimes->ranges[value].intervals.count) enqueue(&scan, &lifetimes->ranges[value].first);

  VECTOR(LiveRange *) by_start = {.arena = arena};
  while (scan.queue.count) {
    RangePiece *piece = dequeue(&scan);
    if (!piece->previous) VECTOR_PUSH(&by_start, piece->range);
    allocate_piece(&scan, piece);
  }

  SlotPool pool = {.busy_until.arena = arena};
  VECTOR_EACH (range, &by_start) finish_range(arena, &pool, *range);
  sequence->slot_count = pool.busy_until.count;
}
