#include "heap/mark.h"

#include "base/map.h"

#include <stdio.h>

typedef struct {
  Cell *cell;
  size_t size;
} GrayCell;

static VECTOR(GrayCell) gray;
static VECTOR(Cell *) remembered;
// Cells that the stack holds and that have never been clean: they stay remembered, which is what
// lets their maker fill them without barriers.
static VECTOR(Cell *) under_construction;
// References that wait for a cell to be marked. The map gives the cell's latest, plus one.
typedef struct {
  const void *reference;
  uint32_t earlier;
} Waiting;
static VECTOR(Waiting) waiting;
static Map awaited;
static MarkTotals totals;
static bool is_full;

void heap_remember(void *cell) {
  if (UNLIKELY(((Cell *)cell)->traced == TRACE_INTERIOR)) {
    cell = blocks_find_cell(&blocks, (uintptr_t)cell).cell;
    if (((Cell *)cell)->age != AGE_OLD) return;
  }
  if (((Cell *)cell)->age == AGE_REMEMBERED) return;
  ((Cell *)cell)->age = AGE_REMEMBERED;
  VECTOR_PUSH(&remembered, cell);
}

// What marking a word reads and writes, apart so that the tracing loop can keep it in registers.
typedef struct {
  Blocks map;
  GrayCell *top; // of `gray`, which must have room
  size_t marked_bytes;
} Marker;

static Marker marker_open(size_t room) {
  VECTOR_RESERVE(&gray, gray.count + room);
  return (Marker){blocks, gray.items + gray.count, 0};
}

static void marker_close(Marker marker) {
  gray.count = (uint32_t)(marker.top - gray.items);
  totals.marked_bytes += marker.marked_bytes;
}

ALWAYS_INLINE void marker_visit(Marker *marker, uintptr_t word) {
  CellPlace place = blocks_find_cell(&marker->map, word);
  if (!place.block || block_is_marked(place.block, place.index)) return;
  size_t size = place.block->cell_size;
  place.block->marks[place.index / 64] |= 1ULL << place.index % 64;
  marker->marked_bytes += size;
  *marker->top++ = (GrayCell){place.cell, size};
}

static void mark_word(uintptr_t word) {
  Marker marker = marker_open(1);
  marker_visit(&marker, word);
  marker_close(marker);
}

void heap_mark(const void *reference) { mark_word((uintptr_t)reference); }

bool heap_is_marked(const void *reference) {
  CellPlace place = blocks_find_cell(&blocks, (uintptr_t)reference);
  return !place.block || block_is_marked(place.block, place.index);
}

void heap_mark_once_marked(const void *cell, const void *reference) {
  if (heap_is_marked(cell)) {
    heap_mark(reference);
  } else if (!heap_is_marked(reference)) {
    MapValue *latest = map_insert(&awaited, (uintptr_t)cell);
    VECTOR_PUSH(&waiting, (Waiting){reference, (uint32_t)latest->number});
    latest->number = waiting.count;
  }
}

static NOINLINE void mark_waiting_for(const Cell *cell) {
  const MapValue *latest = map_find(&awaited, (uintptr_t)cell);
  for (uint64_t at = latest ? latest->number : 0; at; at = waiting.items[at - 1].earlier)
    heap_mark(waiting.items[at - 1].reference);
}

void mark_words(const void *start, size_t size) {
  for (size_t i = 0; i < size / 8; i++) mark_word(((const uintptr_t *)start)[i]);
}

ALWAYS_INLINE size_t traced_words(const Cell *cell, size_t size) {
  size_t all = size / 8 - 1;
  if (cell->traced < TRACE_WEAK) return MIN(cell->traced, all);
  return cell->traced == TRACE_WEAK && is_full ? 0 : all;
}

ALWAYS_INLINE void trace(Marker *marker, GrayCell item) {
  Cell *cell = item.cell;
  size_t count = traced_words(cell, item.size);
  cell->age = AGE_OLD;
  if (UNLIKELY(waiting.count || marker->top + count >= gray.items + gray.capacity)) {
    marker_close(*marker);
    if (waiting.count) mark_waiting_for(cell);
    *marker = marker_open(count + 1);
  }
  if (cell->shape_id) marker_visit(marker, (uintptr_t)marker->map.base + cell->shape_id);
  for (const uintptr_t *word = (const uintptr_t *)cell + count; word > (uintptr_t *)cell; word--)
    marker_visit(marker, *word);
}

// Cells wait in a short queue between the prefetch and their turn, to overlap cache misses.
bool mark_drain(void) {
  enum { QUEUE_SIZE = 16 };
  GrayCell queue[QUEUE_SIZE];
  size_t head = 0, tail = 0;
  if (!gray.count) return false;
  Marker marker = marker_open(0);
  do {
    while (marker.top != gray.items && tail - head < QUEUE_SIZE) {
      __builtin_prefetch((--marker.top)->cell, 1);
      queue[tail++ % QUEUE_SIZE] = *marker.top;
    }
    trace(&marker, queue[head++ % QUEUE_SIZE]);
  } while (head != tail || marker.top != gray.items);
  marker_close(marker);
  return true;
}

static void mark_remembered(Cell *cell) {
  CellPlace place = blocks_find_cell(&blocks, (uintptr_t)cell);
  if (!block_is_marked(place.block, place.index)) {
    mark_word((uintptr_t)cell);
    return;
  }
  totals.rescanned_bytes += traced_words(cell, place.block->cell_size) * 8;
  VECTOR_PUSH(&gray, (GrayCell){cell, place.block->cell_size});
}

void mark_begin(bool full) {
  is_full = full;
  totals = (MarkTotals){0};
  if (full) {
    for (size_t i = 0; i < blocks.used_bytes >> BLOCK_SHIFT; i++)
      if (blocks.table[i].cell_count) memset(blocks.table[i].marks, 0, sizeof blocks.table->marks);
  } else {
    VECTOR_EACH (cell, &remembered) mark_remembered(*cell);
  }
  remembered.count = 0;
}

__attribute__((no_sanitize_address)) NOINLINE static void scan_stack(const uintptr_t *base) {
  for (const uintptr_t *word = __builtin_frame_address(0); word < base; word++) {
    CellPlace place = blocks_find_cell(&blocks, *word);
    if (!place.block) continue;
    if (place.cell->age != AGE_OLD) VECTOR_PUSH(&under_construction, place.cell);
    mark_word(*word);
  }
}

void mark_stack(const void *stack_base) {
  __builtin_unwind_init(); // puts the callee-saved registers in this frame
  scan_stack(stack_base);
  __asm__ volatile("" ::: "memory"); // and this keeps the frame: no tail call
}

MarkTotals mark_end(void) {
  VECTOR_EACH (cell, &under_construction) heap_remember(*cell);
  under_construction.count = 0;
  waiting.count = 0;
  map_free(&awaited);
  is_full = false;
  return totals;
}

static void verify_cell(const Cell *cell, size_t size) {
  // A weak cell that only a stale word on the stack kept was never cleared, and so proves nothing.
  if (cell->age != AGE_OLD || cell->traced == TRACE_WEAK) return;
  for (size_t i = 0; i <= traced_words(cell, size); i++) {
    const Cell *target = i ? ((Cell *const *)cell)[i] : (Cell *)(heap.base + cell->shape_id);
    if (heap_is_marked(target)) continue;
    target = blocks_find_cell(&blocks, (uintptr_t)target).cell;
    if (!target->kind || target->age == AGE_REMEMBERED) continue;
    fprintf(stderr, "word %zu of old cell %p (kind %d, %zu bytes) holds young cell %p (kind %d)\n",
            i, (const void *)cell, cell->kind, size, (const void *)target, target->kind);
    internal_error(__FILE__, __LINE__, "a write barrier is missing");
  }
}

void mark_verify_barriers(void) {
  for (size_t i = 0; i < blocks.used_bytes >> BLOCK_SHIFT; i++) {
    Block *block = &blocks.table[i];
    for (uint32_t index = 0; index < block->cell_count; index++)
      if (block_is_marked(block, index)) verify_cell(block_cell(block, index), block->cell_size);
  }
}
